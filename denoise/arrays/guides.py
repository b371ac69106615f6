"""Judges a guide by its content: it may be empty, clipped, or a normal stored as 0..1."""

from typing import Literal

import numpy as np

from .checks import Array, color_channels, on_host

Verdict = Literal["usable", "unsigned", "clipped", "empty"]

SAMPLES_PER_SIDE = 32
ENOUGH_VECTORS = 64
NEGATIVE = -0.01
UNIT_TOLERANCE = 0.1
STRAY_SHARE = 0.05
"""Of pixels that may be too long under the right reading: ringing, JPEG artefacts, edges blended with black."""
CLIPPED_SHARE = 0.15
FAULTS = {"empty": "is all zero", "clipped": "has lost its negative values"}


def _spread(image: Array, per_side: int) -> Array:
    height, width = image.shape[:2]
    return color_channels(image)[:: max(1, height // per_side), :: max(1, width // per_side)]


def judge(role: str, image: Array) -> Verdict:
    """Of an image on a card, only a sample is fetched, unless that looks faulty."""
    judge_host = judge_albedo if role == "albedo" else judge_normal
    if not on_host(image) and (verdict := judge_host(np.asarray(_spread(image, SAMPLES_PER_SIDE)))) not in FAULTS:
        return verdict
    return judge_host(np.asarray(image))


def judge_albedo(image: Array) -> Verdict:
    return "usable" if _spread(image, 8).any() or color_channels(image).any() else "empty"


def judge_normal(image: Array) -> Verdict:
    """An image without negatives may still be signed, as of a wall that faces the camera.

    A normal is a unit vector, or shorter where a pixel averages several, and never longer. So the reading
    under which the lengths make more sense decides, with the background left out.
    """
    floats = image.dtype.kind == "f"
    if floats and (_spread(image, 8) < NEGATIVE).any():
        return "usable"
    vectors = _foreground(_spread(image, SAMPLES_PER_SIDE))
    if len(vectors) < ENOUGH_VECTORS:  # a small object
        if not color_channels(image).any():
            return "empty"
        vectors = _foreground(color_channels(image))
    if (
        vectors.shape[1] != 3
        or not vectors.size
        or (floats and np.fmin.reduce(color_channels(image), axis=None) < NEGATIVE)
    ):
        return "usable"
    with np.errstate(all="ignore"):
        signed, unsigned = (np.linalg.norm(reading, axis=1) for reading in (vectors, vectors * 2 - 1))
    long_signed, long_unsigned = (np.mean(length > 1 + UNIT_TOLERANCE) for length in (signed, unsigned))
    unit_signed, unit_unsigned = (np.mean(abs(length - 1) < UNIT_TOLERANCE) for length in (signed, unsigned))
    poorly_signed = long_signed > STRAY_SHARE or unit_signed < 0.5  # fur has few unit vectors under either reading
    if unit_unsigned > max(unit_signed, 0.5) or (poorly_signed and long_unsigned < STRAY_SHARE):
        return "unsigned" if floats else "usable"
    # Edges shorten vectors too, but clipping also leaves exact zeros beside components that vary.
    cut = vectors[(signed < 1 - UNIT_TOLERANCE) & (vectors == 0).any(axis=1)]
    faces_one_way = np.count_nonzero(vectors.any(axis=0)) == 1
    return "clipped" if len(cut) > CLIPPED_SHARE * len(vectors) and not faces_one_way else "usable"


def with_neutral_background(normal: Array) -> Array:
    """A normal stored as 0..1, with mid grey where it was black, which would read as (-1, -1, -1).

    Any other normal is returned as it is.
    """
    floats = normal.dtype.kind == "f"
    if normal.shape[2:] not in ((3,), (4,)) or _spread(normal, 4 * SAMPLES_PER_SIDE).any(axis=2).all():
        return normal
    if judge_normal(normal) != ("unsigned" if floats else "usable"):
        return normal
    black = (normal[..., 0] == 0) & (normal[..., 1] == 0) & (normal[..., 2] == 0)
    if not black.any():
        return normal
    neutral = normal.copy()
    neutral[black] = 0.5 if floats else np.iinfo(normal.dtype).max // 2 + 1
    return neutral


def _foreground(image: Array) -> Array:
    """Its pixels as rows, integers as 0..1, without the black and the mid grey that stand for no surface."""
    full = 1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max
    grey = (image > 0.49 * full) & (image < 0.51 * full)
    with np.errstate(all="ignore"):
        return np.asarray(image[image.any(axis=2) & ~grey.all(axis=2)].astype(np.float32) / full)
