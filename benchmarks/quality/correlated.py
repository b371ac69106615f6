"""Scores the choice between the usual networks and those for correlated noise, with and without guides."""

from itertools import product
from statistics import fmean

import numpy as np

import denoise
from denoise import metrics
from measure import heading, row

SAMPLE_GROUPS = {"4-16": (4, 16), "64": (64,)}
PAN_WIDTH, PAN_STEP = 112, 4
REACH = 3


def load(folder, case):
    noisy, reference = (np.load(path) for path in case.paths(folder))
    return [noisy[role][..., :3] for role in ("color", "albedo", "normal")], reference["color"][..., :3]


def gain(images, reference, oidn, eight_bits=False, **options):
    """Our PSNR less that of OIDN at the same quality."""
    truth, shown = metrics.display(reference), metrics.display
    if eight_bits:
        images = [np.float32(np.round(metrics.display(images[0]) * 255) / 255), *images[1:]]
        options, shown = options | {"mode": "srgb"}, np.asarray
    ours, theirs = denoise.denoise(*images, device="cpu", **options), oidn(*images, **options)
    return metrics.psnr(shown(ours), truth) - metrics.psnr(shown(theirs), truth)


def unsplatted_gain(folder, case, guided, oidn):
    """What OIDN would gain from the same samples before splatting, with its result filtered afterwards."""
    (images, reference), (unsplatted, sharp) = load(folder, case), load(folder, case._replace(filter="box"))
    count, taps = 3 if guided else 1, filter_taps(sharp, reference)

    def filtered(image):
        return metrics.display(neighbourhoods(image) @ taps)

    plain = metrics.psnr(metrics.display(oidn(*images[:count])), metrics.display(reference))
    return metrics.psnr(filtered(oidn(*unsplatted[:count])), filtered(sharp)) - plain


def neighbourhoods(image):
    padded = np.pad(image, ((REACH, REACH), (REACH, REACH), (0, 0)), "symmetric")
    return np.lib.stride_tricks.sliding_window_view(padded, (2 * REACH + 1,) * 2, (0, 1)).reshape(*image.shape, -1)


def filter_taps(sharp, splatted):
    """The filter that best turns one reference into the other, away from the lamps."""
    around = neighbourhoods(sharp)
    dim = around.max(axis=3) < 2
    return np.linalg.lstsq(around[dim], splatted[dim], rcond=None)[0]


def largest_jump(images, reference, oidn):
    """The largest change of the gain from one frame to the next, in a view that pans across the picture."""
    lefts = range(0, reference.shape[1] - PAN_WIDTH + 1, PAN_STEP)
    views = (np.s_[:, left : left + PAN_WIDTH] for left in lefts)
    return abs(np.diff([gain([image[view] for image in images], reference[view], oidn) for view in views])).max()


def print_table(folder, rendered, oidn):
    variants = {"Gain": {}, "8-bit": {"eight_bits": True}, "`fast`": {"quality": "fast"}}
    columns = *variants, "Worst gain", "Largest jump", "Unsplatted"
    heading("Correlated noise", "Filter", "Samples", "Guides", "Cases", *columns)
    kinds = {
        "Tent, Gaussian, Mitchell": lambda case: case.splatted and case.filter != "wide",
        "Gaussian, sigma 1": lambda case: case.filter == "wide",
        "Independent": lambda case: not case.splatted,
    }
    for (kind, belongs), (label, counts), guided in product(kinds.items(), SAMPLE_GROUPS.items(), (True, False)):
        cases = [case for case in rendered if belongs(case) and case.spp in counts]
        pairs = [load(folder, case) for case in cases]
        if pairs := [(images if guided else images[:1], reference) for images, reference in pairs]:
            gains = [[gain(*pair, oidn, **options) for pair in pairs] for options in variants.values()]
            jump = max(largest_jump(*pair, oidn) for pair in pairs)
            means = (f"{fmean(its):+.2f}" for its in gains)
            bounds = [unsplatted_gain(folder, case, guided, oidn) for case in cases if case.splatted]
            last = f"{min(gains[0]):+.2f}", f"{jump:.2f}", f"{fmean(bounds):+.2f}" if bounds else ""
            row(kind, label, "both" if guided else "none", len(pairs), *means, *last)
