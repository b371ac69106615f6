"""Scores the built-in model beside Open Image Denoise's `fast`, on the renders that have independent noise."""

from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np
import shots

import denoise
import inputs
from denoise import metrics
from denoise_kernels.pixels import LUMINANCE
from measure import heading, row

SAMPLE_GROUPS = {"1": (1,), "4-16": (4, 16), "32-64": (32, 64), "1024": (1024,)}
GUIDES = "none", "albedo", "both"


class Render(NamedTuple):
    name: str
    spp: int
    images: list
    reference: np.ndarray


def renders(folder, split, rendered):
    """The still scenes, and a frame of the one set that only the animations have."""
    for case in rendered:
        if not case.splatted:
            noisy, reference = map(np.load, case.paths(folder))
            images = [np.ascontiguousarray(noisy[role][..., :3]) for role in ("color", "albedo", "normal")]
            yield Render(case.scene.name, case.spp, images, reference["color"][..., :3])
    for scene, spp in product(("court",) * (split != "tune"), shots.SAMPLE_COUNTS):
        if (path := shots.passes_path(folder, scene, "reference")).exists():
            yield Render(
                scene, spp, inputs.cycles_images(shots.passes_path(folder, scene, spp)), inputs.cycles_images(path)[0]
            )


def results(render, mode, guides, oidn):
    """OIDN's and ours."""
    color, *rest = render.images[: guides + 1]
    images = [color if mode == "hdr" else color.clip(0, 1), *rest]
    return oidn(*images, mode=mode, quality="fast"), denoise.denoise(*images, mode=mode, quality="draft", device="cpu")


def print_table(found, oidn):
    columns = "Mode", "Guides", "Samples", "Cases", "PSNR OIDN fast", "PSNR draft", "Mean gain", "Worst gain"
    heading("The draft model", *columns, "Brightness OIDN", "Draft")
    rows = [("hdr", 2, label) for label in SAMPLE_GROUPS]
    for mode, guides, label in rows + [
        (*it, "4-16") for it in (("hdr", 1), ("hdr", 0), ("ldr", 2), ("ldr", 1), ("ldr", 0))
    ]:
        group = [render for render in found if render.spp in SAMPLE_GROUPS[label]]
        scores = np.array([[score(it, render) for it in results(render, mode, guides, oidn)] for render in group])
        psnrs, gains = scores[..., 0].mean(0), scores[:, 1, 0] - scores[:, 0, 0]
        cells = [f"{psnr:.2f}" for psnr in psnrs] + [f"{fmean(gains):+.2f}", f"{min(gains):+.2f}"]
        row(mode, GUIDES[guides], label, len(group), *cells, *(f"{shift:+.1%}" for shift in scores[..., 1].mean(0)))


def score(image, render):
    """PSNR, and how far the mean luminance up to white lies from the reference's."""
    ours, theirs = ((it.clip(0, 1) @ LUMINANCE).mean() for it in (image, render.reference))
    return metrics.psnr(metrics.display(image), metrics.display(render.reference)), ours / theirs - 1


def sheet_rows(found, oidn):
    for render in found:
        if render.spp == 4:
            images = render.images[0], *results(render, "hdr", 2, oidn), render.reference
            names = f"{render.name}, 4 spp, noisy", "OIDN fast", "draft", "reference"
            yield dict(zip(names, map(metrics.display, images), strict=True))
