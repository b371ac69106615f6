"""Scores `--temporal` on the rendered shots, beside Open Image Denoise (OIDN) frame by frame."""

import shutil
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
import shots

import denoise
import inputs
from denoise import metrics
from measure import heading, row

VARIANTS = {
    "4": (4, None),
    "32": (32, None),
    "4, motion estimated": (4, "estimate"),
    "4, fixed seed": (shots.FIXED_SEED, None),
}
"""The frames' label, and the `motion` option."""


class Result(NamedTuple):
    name: str
    variant: str
    pictures: dict
    """Display images of every frame: noisy, OIDN, ours and reference."""

    def psnrs(self, who):
        return np.array(list(map(metrics.psnr, self.pictures[who], self.pictures["reference"])))

    def flicker(self, who):
        """The mean error of the change from frame to frame."""
        return np.abs(np.diff(self.pictures[who] - self.pictures["reference"], axis=0)).mean()

    @property
    def gains(self):
        return self.psnrs("ours") - self.psnrs("OIDN")

    @property
    def flicker_change(self):
        return self.flicker("ours") / self.flicker("OIDN") - 1


def sources(split):
    """For each animation, the shot that each of its frames comes from."""
    names = [shot.name for shot in shots.SHOTS if split in ("all", shot.split)]
    half = len(shots.FRAMES) // 2
    cuts = {name: [first] * half + [second] * half for name, (first, second) in shots.CUTS.items() if first in names}
    return {name: [name] * len(shots.FRAMES) for name in names} | cuts


def score_all(folder, split, oidn, scratch):
    results = []
    for name, parts in sources(split).items():

        def paths(label, parts=parts):
            return [shots.frame_path(folder, part, label, n) for part, n in zip(parts, shots.FRAMES, strict=True)]

        if all(map(Path.exists, paths("reference") + paths(shots.FIXED_SEED))):
            references = [
                oidn(*inputs.cycles_images(path), quality="high", guides="clean") for path in paths("reference")
            ]
            for variant, (label, motion) in VARIANTS.items():
                noisy = list(map(inputs.cycles_images, paths(label)))
                frames = {"noisy": [images[0] for images in noisy], "OIDN": [oidn(*images) for images in noisy]}
                frames |= {"ours": steadied(paths(label), motion, scratch / "shot"), "reference": references}
                results.append(
                    Result(name, variant, {who: metrics.display(np.array(it)) for who, it in frames.items()})
                )
    return results


def steadied(paths, motion, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for path in paths:
        shutil.copy(path, folder)
    options = {"quality": "balanced", "device": "cpu"}  # The peer runs its base model here too.
    report = denoise.denoise_files(folder, folder / "clean", temporal=True, motion=motion, **options)
    return [inputs.cycles_images(file.output)[0] for file in report.files]


def print_table(results):
    heading("Animations", "Shot", "Samples", "PSNR OIDN", "PSNR ours", "Mean gain", "Worst frame", "Flicker")
    for variant in VARIANTS:
        group = [result for result in results if result.variant == variant]
        for name, members in [*((it.name, [it]) for it in group if variant.isdigit()), ("All", group)]:
            psnrs = (f"{fmean(it.psnrs(who).mean() for it in members):.2f}" for who in ("OIDN", "ours"))
            gains = np.concatenate([it.gains for it in members])
            flicker = fmean(it.flicker_change for it in members)
            row(name, variant, *psnrs, f"{gains.mean():+.2f}", f"{gains.min():+.2f}", f"{flicker:+.0%}")


def sheet_rows(results):
    """The frame that gains least."""
    for result in results:
        if result.variant == "4":
            at = int(result.gains.argmin())
            yield {f"{result.name} {at + 1}, {who}": frames[at] for who, frames in result.pictures.items()}
