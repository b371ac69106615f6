"""Finds the samples that hold no usable light, and makes a copy of the colour without them."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX, HALF_MAX
from denoise_kernels.programs import ROW, local

from ...arrays.checks import Array
from ...arrays.samples import Operand, middle_of
from ...devices.compute import Compute, Pixel
from .charts import Charts
from .filling import Mask, find_sources

ABSURD = 1e10
"""A sample is absurd beyond this, both outright and as a multiple of the picture's middle. The sun is about 1e7
times as bright as a room."""
LAMP_PIXELS = 3
"""This many overflowed pixels within 3x3 are a lamp, which saturates. Fewer are accidents, which are filled."""


class BadPixels(NamedTuple):
    holes: int
    """How many pixels are to be filled."""
    overflowed: int
    negative: int
    """How many usable pixels have a sample below zero."""
    limit: float
    """The largest usable value."""


def usable_limit(middle: float) -> float:
    """The largest value that is not absurd, in a picture of this usual brightness."""
    return min(ABSURD * max(middle, 1.0), FLOAT_MAX)


def find_bad_pixels(compute: Compute, color: Operand, mask: Array | None) -> BadPixels:
    """Pixels outside the mask are not looked at."""
    limit = usable_limit(middle_of(color, mask))
    holes, overflowed, negative = map(round, compute.totals(_classified, [color, mask, limit], 3))
    return BadPixels(holes, overflowed, negative, limit)


def mended(compute: Compute, color: Operand, bad: BadPixels, mask: Mask | None, charts: Charts | None) -> Array:
    """Float32 values with the holes and all outside the mask filled, and any charts' levels divided out."""
    channels, inside = Compute.channels(color), mask.inside if mask else None
    if mask and not bad.holes:
        sources = mask.sources
    else:
        holes = compute.new(_classified, [color, inside, bad.limit], dtype=bool)[..., 0]
        if (holes := holes if inside is None else holes | ~inside).all():
            return np.zeros((*holes.shape, channels), np.float32)
        sources = find_sources(compute, holes)
    brightest = min(bad.limit / ABSURD * HALF_MAX, FLOAT_MAX)
    arguments = [*sources, color, bad.limit, brightest, *(charts or (None, None))]
    return compute.new(_mended, arguments, channels)


def _classified(color: Pixel, mask: Pixel | None, limit: Expr) -> list[Expr]:
    """Whether it is a hole, has overflowed, or is negative."""
    inside = 1 if mask is None else mask
    broken = reduce(Expr.at_least, ((-it).if_at_most(limit, 0, inside) for it in color.channels))
    overflowed = reduce(Expr.at_least, color.channels).if_at_most(limit, 0, inside) * (1 - broken)
    hole = broken + local(Expr.__add__, overflowed, 1).if_at_most(LAMP_PIXELS - 1, overflowed, 0)
    negative = (-reduce(Expr.at_most, color.channels)).if_at_most(0, 0, inside) * (1 - broken)
    return [hole, overflowed, negative]


def _mended(
    rows: Pixel, columns: Pixel, color: Pixel, limit: Expr, brightest: Expr, numbers: Pixel | None, levels: Pixel | None
) -> Expr:
    value = color.sampled(rows, columns)
    value = value.if_at_most(limit, value, brightest)
    if numbers is None or levels is None:
        return value
    return value / levels.sampled(numbers.sampled(rows, columns), ROW)
