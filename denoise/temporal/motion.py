"""Reads a renderer's motion pass, whose direction, signs and units are found by warping with each."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from denoise_kernels.cpu.warps import Field
from denoise_kernels.expressions import Expr
from denoise_kernels.programs import COLUMN, ROW

from ..arrays.checks import Array
from ..devices.compute import Compute, Pixel
from . import probes
from .calibration import calibrated
from .frame import Frame

CLEARLY_BETTER = 0.93
"""A convention displaces a more usual one only if it leaves less than this share of the mismatch."""
CONFIRMED = 0.75
"""If the usual convention leaves less than this share of the mismatch without motion, no other is tried."""
PROBED = 768
LEAST_CORRECTION = 0.15
"""Reflections and defocus make an exact pass seem to be off by up to about this many pixels."""
CYCLES_BACK, CYCLES_ONWARD = (0, (1, -1)), (1, (-1, 1))
"""A convention names one direction of the pass, by its number, and the signs of its two axes."""


class Candidate(NamedTuple):
    field: Field
    mismatch: float
    """This is relative to the mismatch without any motion."""


def from_pass(compute: Compute, earlier: Frame, later: Frame) -> tuple[Field, Field]:
    """Returns the motion onward and back. A pass of two channels holds one, and the other is its inverse."""
    onward, back = _best(earlier, later, CYCLES_ONWARD), _best(later, earlier, CYCLES_BACK)
    if all(len(frame.motion) == 2 for frame in (earlier, later)):
        return onward.field, back.field
    if back.mismatch <= onward.mismatch:
        return _inverse(compute, back.field, onward.field, earlier), back.field
    return onward.field, _inverse(compute, onward.field, back.field, later)


def stillness(source: Frame, target: Frame) -> Field:
    return Field(np.zeros((1, 1, 2), np.float16), np.zeros(2, np.float32), source.origin - target.origin)


def _best(source: Frame, target: Frame, usual: tuple[int, tuple[int, int]]) -> Candidate:
    """Tries the conventions on the pixels that move, and calibrates the one that fits."""
    if not source.motion:
        return Candidate(stillness(source, target), np.inf)
    points = probes.spread(source, 32 * PROBED)
    numbers = points[1] * source.packed.width + points[0]
    moving = np.any([vectors.view(np.uint32).take(numbers) for vectors in source.motion], axis=0)
    points = points[:, np.argsort(~moving, kind="stable")[: min(PROBED, moving.sum() + 1)]]
    here = probes.features(source, points, source)
    shift = source.origin - target.origin
    unmoved = probes.mismatches(here, probes.features(target, points + shift[:, None], source))

    def scored(field: Field) -> Candidate:
        moved = points + probes.offsets(field, points)
        found = probes.mismatches(here, probes.features(target, moved, source))
        return Candidate(
            field, float(np.where(probes.inside(target, moved), found, unmoved).sum() / (unmoved.sum() + 1e-6))
        )

    first, *others = _fields(source.motion, usual, shift)
    best = scored(first)
    if best.mismatch >= CONFIRMED:
        other = min(map(scored, others), key=lambda it: it.mismatch)
        best = other if other.mismatch < CLEARLY_BETTER * best.mismatch else best
    everywhere = probes.spread(source, 3 * PROBED)  # so that one small moving thing cannot shift the whole picture
    return best._replace(field=calibrated(source, target, best.field, everywhere, LEAST_CORRECTION))


def _fields(directions: tuple[Array, ...], usual: tuple[int, tuple[int, int]], shift: Array) -> Iterator[Field]:
    """The usual convention comes first. Units are pixels, the picture's size, half of that, or half a frame's time."""
    height, width, _ = directions[0].shape
    units = (1, 1), (width, height), (width / 2, height / 2), (2, 2)
    first = directions[usual[0] % len(directions)], usual[1], units[0]
    for vectors, signs, unit in [first, *product(directions, product((1, -1), repeat=2), units)]:
        yield Field(vectors, np.multiply(signs, unit, dtype=np.float32), shift)


def _inverse(compute: Compute, field: Field, guess: Field, source: Frame) -> Field:
    """The opposite of the motion that is found where the guess leads from each pixel of `source`."""
    vectors = np.empty((*source.size[::-1], 2), np.float16)
    compute(_where_it_leads, [field.vectors, guess.vectors, *map(float, (*guess.factors, *guess.shift))], [vectors])
    return Field(vectors, -field.factors, -field.shift)


def _where_it_leads(field: Pixel, guess: Pixel, across: Expr, down: Expr, right: Expr, below: Expr) -> Expr:
    row, column = ROW + guess.channels[1] * down + below, COLUMN + guess.channels[0] * across + right
    return field.sampled(row + 0.5, column + 0.5)
