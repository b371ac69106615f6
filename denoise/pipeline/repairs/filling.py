"""Fills holes in an image from their surroundings: bad pixels, and those outside a mask.

A hole takes a pixel picked at random a little beyond the nearest known one. So noise goes on as noise, which the
network removes. Repeating or mirroring pixels would draw lines and pairs, which it keeps.
"""

from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import COLUMN, ROW

from ...arrays.checks import MAX_SIDE, Array
from ...devices.compute import Compute, Image, Pixel

RADIUS = 12
"""The nearest known pixel is searched for this far along each axis. Deeper holes are searched on a coarser grid."""
WIDEST_SPREAD = 24
SIDE = 32
"""A key holds the squared distance and both offsets as digits of this base, so that the least key is the nearest."""
NONE_NEAR = float(2 * RADIUS**2 + 1) * SIDE**2


class Sources(NamedTuple):
    """For each pixel, the row and column of the known pixel that it shows. A known pixel shows itself."""

    rows: Array
    columns: Array


class Mask:
    """The pixels that count. All the images of a call fill the others from the same sources."""

    def __init__(self, compute: Compute, inside: Array) -> None:
        self.inside, self._compute = inside, compute

    @cached_property
    def sources(self) -> Sources:
        return find_sources(self._compute, ~self.inside)


def find_sources(compute: Compute, holes: Array) -> Sources:
    """At least one pixel must be known."""
    keys = compute.new(_key, [holes])
    sources = Sources(*np.empty((2, *holes.shape), np.uint16))
    compute(_source, [holes, keys, _coarse_nearest(compute, keys[..., 0])], sources)
    return sources


def filled(compute: Compute, image: Image, sources: Sources, dtype: object = np.float32) -> Array:
    return compute.new(_taken, [*sources, image], Compute.channels(image), dtype)


def _taken(rows: Pixel, columns: Pixel, image: Pixel) -> Expr:
    return image.sampled(rows, columns)


def _key(holes: Pixel) -> Expr:
    offsets, barred = range(-RADIUS, RADIUS + 1), holes * NONE_NEAR
    vertical = reduce(Expr.at_most, (barred.at(y, 0) + (y * y * SIDE + y + RADIUS) * SIDE for y in offsets))
    return reduce(Expr.at_most, (vertical.at(0, x) + (x * x * SIDE**2 + x + RADIUS) for x in offsets))


def _offsets(key: Expr) -> list[Expr]:
    """Down and across, to the nearest known pixel."""
    upper = (key / SIDE).floor()
    return [upper - (upper / SIDE).floor() * SIDE - RADIUS, key - upper * SIDE - RADIUS]


def _coarse_nearest(compute: Compute, keys: Array) -> Array | None:
    """The row and column of a near known pixel for every `RADIUS`th pixel, if any pixel has none within `RADIUS`."""
    if keys.max() < NONE_NEAR:
        return None
    keys = keys[::RADIUS, ::RADIUS]
    nearest = compute.new(_offsets, [keys], 2) + np.indices(keys.shape, np.float32).transpose(1, 2, 0) * RADIUS
    return filled(compute, nearest, find_sources(compute, keys >= NONE_NEAR))


def _source(holes: Pixel, key: Pixel, coarse: Pixel | None) -> tuple[Expr, Expr]:
    down, across = _offsets(key)
    row, column = ROW + down, COLUMN + across
    if coarse is not None:
        cell = ROW / RADIUS + 0.5, COLUMN / RADIUS + 0.5
        row, column = (
            key.if_at_most(NONE_NEAR - 1, it, coarse.sampled(*cell, n)) for n, it in enumerate((row, column))
        )
    down, across = row - ROW, column - COLUMN
    distance = (down * down + across * across).sqrt().at_least(1)
    spread = (distance + 4).at_most(WIDEST_SPREAD) / distance
    beyond, aside = (
        _scatter(0.7548777, 0.5698403) * spread + 1 / distance,
        (_scatter(0.618034, 0.4142136) - 0.5) * spread,
    )
    picked_row, picked_column = (
        (it + 0.5).floor().clipped(0, MAX_SIDE - 1)
        for it in (row + down * beyond + across * aside, column + across * beyond - down * aside)
    )
    unusable = holes.sampled(picked_row, picked_column)
    return unusable.if_at_most(0, picked_row, row), unusable.if_at_most(0, picked_column, column)


def _scatter(per_row: float, per_column: float) -> Expr:
    """A number from 0 to 1 that depends only on the pixel's place, and is unlike its neighbours'."""

    def fraction(value: Expr) -> Expr:
        return value - value.floor()

    ramp = fraction(ROW * per_row) + fraction(COLUMN * per_column)
    return fraction(ramp * ramp * 97)
