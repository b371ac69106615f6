"""Judges a guide by its content: it may be empty, clipped, or a normal stored as 0..1."""

from typing import Literal

import numpy as np

from .images import Array, color_channels

Verdict = Literal["usable", "unsigned", "clipped", "empty"]

SAMPLES_PER_SIDE = 32
UNIT_TOLERANCE = 0.1
FAULTS = {"empty": "is all zero", "clipped": "has lost its negative values"}


def _spread(image: Array, per_side: int) -> Array:
    height, width = image.shape[:2]
    return color_channels(image)[:: max(1, height // per_side), :: max(1, width // per_side)]


def judge_albedo(image: Array) -> Verdict:
    return "usable" if _spread(image, 8).any() or color_channels(image).any() else "empty"


def judge_normal(image: Array) -> Verdict:
    """An image without negatives may still be signed, as of a wall that faces the camera.

    So the reading under which more pixels are unit vectors decides, with the background left out.
    """
    floats = image.dtype.kind == "f"
    if floats and (_spread(image, 8) < -0.01).any():
        return "usable"
    sample = _spread(image, SAMPLES_PER_SIDE)
    if not sample.any():  # a small object on an empty background
        whole = color_channels(image)
        lit = whole[whole.any(axis=2)]
        if not lit.size:
            return "empty"
        sample = lit[:: max(1, len(lit) // SAMPLES_PER_SIDE**2)]
    if sample.shape[-1] != 3:
        return "usable"
    with np.errstate(all="ignore"):
        vectors = sample.reshape(-1, 3).astype(np.float32) / (1 if floats else np.iinfo(image.dtype).max)
        vectors = vectors[vectors.any(axis=1) & (abs(vectors - 0.5) > 0.01).any(axis=1)]
        if not vectors.size or (vectors < -0.01).any():
            return "usable"
        signed, unsigned = (np.linalg.norm(reading, axis=1) for reading in (vectors, vectors * 2 - 1))
        unit_signed, unit_unsigned = (np.mean(abs(length - 1) < UNIT_TOLERANCE) for length in (signed, unsigned))
    if unit_unsigned > max(unit_signed, 0.5):
        return "unsigned" if floats else "usable"
    # Edges shorten vectors too, but clipping also leaves exact zeros beside components that vary.
    cut = (signed < 1 - UNIT_TOLERANCE) & (vectors == 0).any(axis=1)
    return "clipped" if cut.mean() > 0.15 else "usable"
