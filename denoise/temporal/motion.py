"""Reads a renderer's motion pass, whose direction, signs and units are found by warping with each."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from denoise_kernels.cpu.warps import Field

from ..arrays.checks import Array
from . import probes
from .frame import Prepared

CLEARLY_BETTER = 0.93
"""A reading displaces a more usual one only if it leaves less than this share of the mismatch."""
CONFIRMED = 0.75
"""If the usual reading leaves less than this share of the mismatch without motion, no other is tried."""
PROBED = 768
CYCLES_BACK, CYCLES_ONWARD = (0, (1, -1)), (2, (-1, 1))
"""The first channel and the signs."""


class Reading(NamedTuple):
    field: Field
    mismatch: float
    """Relative to that of no motion at all."""


def moves(frame: Prepared) -> bool:
    """Cycles writes a pass of zeros when it renders motion blur."""
    return frame.motion is not None and any(plane.any() for plane in frame.motion)


def from_pass(earlier: Prepared, later: Prepared) -> tuple[Field, Field]:
    """Onward and back. A pass of two channels holds only one of them, and the other is its inverse."""
    onward, back = _best(earlier, later, CYCLES_ONWARD), _best(later, earlier, CYCLES_BACK)
    if all(frame.motion is not None and len(frame.motion) == 4 for frame in (earlier, later)):
        return onward.field, back.field
    if back.mismatch <= onward.mismatch:
        return _inverse(back.field, onward.field), back.field
    return onward.field, _inverse(onward.field, back.field)


def stillness(source: Prepared, target: Prepared) -> Field:
    zeros = np.zeros(source.packed.shape[:2], np.float32)
    return Field(zeros, zeros, np.zeros(2, np.float32), source.origin - target.origin)


def _best(source: Prepared, target: Prepared, usual: tuple[int, tuple[int, int]]) -> Reading:
    if source.motion is None:
        return Reading(stillness(source, target), np.inf)
    planes, points = source.motion, probes.spread(source, 32 * PROBED)
    values = np.nan_to_num(planes[:, points[1], points[0]])
    centred = bool(0 < values.min() <= values.max() < 1 and abs(np.median(values) - 0.5) < 0.1)  # as Unreal's are
    if centred:
        planes, values = planes - np.float32(0.5), values - 0.5
    points = points[:, np.argsort(~values.any(axis=0), kind="stable")[: min(PROBED, values.any(axis=0).sum() + 1)]]
    here = probes.features(source, points, source)
    shift = source.origin - target.origin
    unmoved = probes.mismatches(here, probes.features(target, points + shift[:, None], source))

    def reading(field: Field) -> Reading:
        moved = points + probes.offsets(field, points)
        found = probes.mismatches(here, probes.features(target, moved, source))
        return Reading(
            field, float(np.where(probes.inside(target, moved), found, unmoved).sum() / (unmoved.sum() + 1e-6))
        )

    first, *others = _fields(planes, usual, shift)
    best = reading(first)
    if best.mismatch < CONFIRMED:
        return best
    other = min(map(reading, others), key=lambda it: it.mismatch)
    return other if other.mismatch < CLEARLY_BETTER * best.mismatch else best


def _fields(planes: Array, usual: tuple[int, tuple[int, int]], shift: Array) -> Iterator[Field]:
    """The usual reading first. Units are pixels, the picture's size, half of that, or half a frame's time."""
    _, height, width = planes.shape
    units = (1, 1), (width, height), (width / 2, height / 2), (2, 2)
    firsts, signs = range(0, len(planes), 2), product((1, -1), repeat=2)
    for (first, sign), unit in [
        ((usual[0] % len(planes), usual[1]), units[0]),
        *product(product(firsts, signs), units),
    ]:
        yield Field(planes[first], planes[first + 1], np.multiply(sign, unit, dtype=np.float32), shift)


def _inverse(field: Field, guess: Field) -> Field:
    """The opposite of the motion found where the guess leads."""
    (height, width), sizes = guess.across.shape, field.across.shape[::-1]
    axes = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    with np.errstate(all="ignore"):
        columns, rows = (
            (plane * factor + (axis + shift + 0.5)).astype(np.int32).clip(0, size - 1)
            for plane, factor, shift, axis, size in zip(guess[:2], guess.factors, guess.shift, axes, sizes, strict=True)
        )
    landing = rows.astype(np.intp) * sizes[0] + columns
    return Field(field.across.take(landing), field.down.take(landing), -field.factors, guess.shift)
