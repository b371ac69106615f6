"""Cuts examples into varied crops, and encodes them as the denoiser does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, evaluate

from ..arrays.checks import Array
from ..models.modes import MODES
from .examples import Example

EXPOSURE_SPREAD = 1.2
"""In stops, the standard deviation of a crop's exposure: parts of a frame lie far from its mean."""
HALVED_SHARE = 0.25
"""Of crops that are reduced to half their size, which gives finer detail and a cleaner target."""
TEXTURED_SHARE = 0.15
"""Of crops whose colour and albedo are multiplied by a fine random pattern."""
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
        if channels > 3 and rng.random() < TEXTURED_SHARE:
            pattern = _pattern(rng, side)
            for image in crop[:3], crop[3:6], target[:3]:
                image *= pattern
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
    zoom = 2 if rng.random() < HALVED_SHARE else 1
    sides = [min(side, size // zoom) for size in example.noisy.shape[1:]]
    corner = [rng.integers(size - it * zoom + 1) for size, it in zip(example.noisy.shape[1:], sides, strict=True)]
    rows, columns = (slice(at, at + it * zoom) for at, it in zip(corner, sides, strict=True))
    colors, (down, across, turn) = rng.permutation(3), rng.choice([-1, 1], 3)
    order = np.concatenate([colors, colors + 3, rng.permutation(3) + 6])[:channels]

    def cut(planes: Array) -> Array:
        part: Array = planes[order[: len(planes)], rows, columns].astype(np.float32)
        if zoom == 2:
            part = (part[:, ::2, ::2] + part[:, ::2, 1::2] + part[:, 1::2, ::2] + part[:, 1::2, 1::2]) / 4
        if min(sides) < side:
            part = np.pad(part, [(0, 0), *((0, side - it) for it in sides)], "symmetric")
        return np.ascontiguousarray(part[:, ::down, ::across].transpose(0, *(1, 2)[::turn]))

    return cut(example.noisy), cut(example.target)


def _pattern(rng: np.random.Generator, side: int) -> Array:
    """Grey or coloured cells of a few pixels, a little blurred, as a texture comes out of a pixel filter."""
    height, width = rng.integers(1, 5, 2)
    cells = rng.random((rng.choice([1, 3]), side // height + 2, side // width + 2), np.float32)
    sharp = cells.repeat(height, 1).repeat(width, 2)[:, : side + 1, : side + 1]
    shift = np.float32(rng.uniform(0, 0.5))
    soft = sharp[:, 1:] + (sharp[:, :-1] - sharp[:, 1:]) * shift
    return np.asarray(
        1 - np.float32(rng.uniform(0.2, 0.95)) * (soft[..., 1:] + (soft[..., :-1] - soft[..., 1:]) * shift)
    )


def middle(example: Example, channels: int, longest_side: int, alignment: int, mode: str) -> Crops:
    sides = [min(size, longest_side) // alignment * alignment for size in example.noisy.shape[1:]]
    rows, columns = (
        slice((size - side) // 2, (size + side) // 2) for size, side in zip(example.noisy.shape[1:], sides, strict=True)
    )
    noisy, clean = example.noisy[None, :channels, rows, columns], example.target[None, :3, rows, columns]
    return encoded(noisy.astype(np.float32), clean.astype(np.float32), mode)
