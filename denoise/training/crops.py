"""Cuts examples into varied crops, and encodes them as the denoiser does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, evaluate

from ..images import Array
from ..modes import MODES
from .examples import Example

EXPOSURE_SPREAD = 1.2
"""In stops, the standard deviation of a crop's exposure: parts of a frame lie far from its mean."""
THINNED_SHARE = 0.3
"""Of crops whose noise is scaled down, to stand for more samples than were rendered."""


class Crops(NamedTuple):
    """Float32, (crop, channel, height, width)."""

    inputs: Array
    targets: Array
    visibility: Array
    """How much a small error of each encoded sample would show on a display."""


def encoded(noisy: Array, clean: Array, mode: str) -> Crops:
    """Examples hold linear values, whichever of ldr and srgb they are for."""
    encoding = MODES["ldr" if mode == "srgb" else mode].encoding
    encodings = encoding, pixels.ALBEDO_GUIDE, pixels.NORMAL_GUIDE
    parts = np.split(noisy, noisy.shape[1] // 3, axis=1)
    inputs = np.concatenate([evaluate(it.encode(SAMPLE), part) for it, part in zip(encodings, parts, strict=False)], 1)
    light = clean.clip(0.003, None)
    visibility = 16 * np.sqrt(light) / (1 + light) if encoding.unbounded else np.ones_like(clean)
    return Crops(inputs, evaluate(encoding.encode(SAMPLE), clean), visibility)


def random_crops(
    examples: Sequence[Example], rng: np.random.Generator, shape: tuple[int, int, int], mode: str, dropped_share: float
) -> Crops:
    """`shape` is the number of crops, their channels and their side. A guide that is dropped encodes as zero."""
    count, channels, side = shape
    noisy, clean = np.empty((count, channels, side, side), np.float32), np.empty((count, 3, side, side), np.float32)
    for index in range(count):
        crop, target = _cut(examples[int(rng.integers(len(examples)))], rng, channels, side)
        if rng.random() < THINNED_SHARE:
            crop[: len(target)] = target + (crop[: len(target)] - target) * np.float32(0.7 * rng.random() ** 2)
        if MODES[mode].guided or MODES[mode].encoding.unbounded:
            exposure = np.float32(2 ** rng.normal(0, EXPOSURE_SPREAD))
            crop[:3] *= exposure
            target[:3] *= exposure
        crop[6:] *= rng.choice(np.array([-1, 1], np.float32), (3, 1, 1))[: len(crop[6:])]
        if rng.random() < dropped_share:
            crop[6:] = -1
            crop[3:6] *= rng.integers(2)
        noisy[index], clean[index] = crop, target[:3]
    return encoded(noisy, clean, mode)


def _cut(example: Example, rng: np.random.Generator, channels: int, side: int) -> tuple[Array, Array]:
    """Flipped and transposed, with the colours and the normal's axes shuffled."""
    top, left = (rng.integers(size - side + 1) for size in example.noisy.shape[1:])
    colors, (down, across, turn) = rng.permutation(3), rng.choice([-1, 1], 3)
    order = np.concatenate([colors, colors + 3, rng.permutation(3) + 6])[:channels]
    crop, target = (
        planes[order[: len(planes)], top : top + side, left : left + side][:, ::down, ::across]
        .transpose(0, *(1, 2)[::turn])
        .astype(np.float32, order="C")
        for planes in (example.noisy, example.target)
    )
    return crop, target


def middle(example: Example, channels: int, longest_side: int, alignment: int, mode: str) -> Crops:
    sides = [min(size, longest_side) // alignment * alignment for size in example.noisy.shape[1:]]
    rows, columns = (
        slice((size - side) // 2, (size + side) // 2) for size, side in zip(example.noisy.shape[1:], sides, strict=True)
    )
    noisy, clean = example.noisy[None, :channels, rows, columns], example.target[None, :3, rows, columns]
    return encoded(noisy.astype(np.float32), clean.astype(np.float32), mode)
