"""Denoises each case with Open Image Denoise and with this library, and compares both with the reference."""

from typing import NamedTuple

import flip_evaluator
import numpy as np
from cases import Case, scene_named

import denoise
from denoise import metrics

CONTENDERS = "noisy", "OIDN", "ours"
SHOWN_SAMPLES = 4
SHOWN_FILTERS = "gaussian", "blackman-harris"  # each renderer's default


class Result(NamedTuple):
    case: Case
    pictures: dict
    """Display images: each contender's, then the reference."""
    psnr: dict
    flip: dict
    notices: list
    """The codes of ours."""

    @property
    def gain(self):
        return self.psnr["ours"] - self.psnr["OIDN"]


def score_all(folder, rendered, oidn):
    """A scene with alpha is scored twice: as an opaque image of its colour alone, and composited over white."""
    opaque = [case._replace(scene=case.scene._replace(alpha=False)) for case in rendered if case.scene.alpha]
    return [score(folder, case, oidn) for case in rendered + opaque]


def score(folder, case, oidn):
    noisy_path, reference_path = case.paths(folder)
    channels = 4 if case.scene.alpha else 3
    with np.load(noisy_path) as noisy, np.load(reference_path) as converged:
        color, reference = (np.ascontiguousarray(file["color"][..., :channels]) for file in (noisy, converged))
        guides = noisy["albedo"], noisy["normal"]
    theirs = np.dstack([oidn(color[..., :3], *guides), color[..., 3:]])  # OIDN leaves alpha as it is
    notices = []
    ours = denoise.denoise(color, *guides, device="cpu", notices=notices)
    images = zip((*CONTENDERS, "reference"), (color, theirs, ours, reference), strict=True)
    pictures = {name: metrics.display(over_white(image)) for name, image in images}
    psnrs = {name: metrics.psnr(pictures[name], pictures["reference"]) for name in CONTENDERS}
    flips = {name: flip(pictures[name], pictures["reference"]) for name in CONTENDERS}
    return Result(case, pictures, psnrs, flips, [notice.code for notice in notices])


def sheet_rows(results):
    for case, pictures, psnrs, *_ in results:
        as_rendered = case.scene == scene_named(case.scene.name)
        if as_rendered and case.spp == SHOWN_SAMPLES and case.filter in SHOWN_FILTERS:
            captions = {name: f"{name}: {psnr:.1f} dB" for name, psnr in psnrs.items()}
            captions["noisy"] = f"{case.scene.name}, {case.filter}, {case.spp} spp, {captions['noisy']}"
            yield {captions.get(name, name): picture for name, picture in pictures.items()}


def over_white(image):
    return image[..., :3] + (1 - image[..., 3:]) if image.shape[2] == 4 else image


def flip(picture, reference):
    """The mean LDR-FLIP error of a display image: 0 is best, 1 worst."""
    return flip_evaluator.evaluate(reference, picture, "LDR", applyMagma=False)[1]
