"""Samples the views into tables, so that the page shows what OpenColorIO would without knowing any of its formulas."""

from dataclasses import replace

import numpy as np

from denoise import OptionError
from denoise.arrays.checks import Array
from denoise.formats.color import PLAIN, Viewing, in_rec_709
from denoise.formats.picture import Chromaticities

from ..output import say

CURVE_SIZE = 16384
STEPS_PER_STOP, STOPS, OFFSET = 4, 18, 2.0**-9
"""A cube's nodes are the light, plus this offset, in even steps within each stop. They reach from 0 to 512."""
CUBE_SIDE = STEPS_PER_STOP * STOPS + 1


def offered(viewing: Viewing) -> list[Viewing]:
    """The views of the display that work."""
    sound = []
    for it in viewing.alternatives():
        try:
            it.shown(np.ones((1, 1, 3), np.float32))
            sound.append(replace(it, exposure=0))
        except OptionError as error:
            say(f"Left off the page: {error}")
    return sound


def curve() -> bytes:
    """The plain view's levels for light from 0 to 1."""
    light = np.linspace(0, 1, CURVE_SIZE, dtype=np.float32).reshape(1, -1, 1)
    return bytes((PLAIN.shown(light) * 255 + 0.5).astype(np.uint8))


def matrix(chromaticities: Chromaticities | None) -> list[float]:
    """The plain view's conversion of primaries, row by row."""
    return list(in_rec_709(np.eye(3, dtype=np.float32)[None], chromaticities)[0].T.ravel().tolist())


def cube(viewing: Viewing, chromaticities: Chromaticities | None) -> Array:
    """An image of the view at each node, where blue changes fastest.

    It is not clipped to the display's range, since the corner that clipping makes could not be interpolated.
    """
    stop, step = np.divmod(np.arange(CUBE_SIDE), STEPS_PER_STOP)
    light = (OFFSET * (2.0**stop * (1 + step / STEPS_PER_STOP) - 1)).astype(np.float32)
    nodes = np.stack(np.meshgrid(light, light, light, indexing="ij"), axis=-1).reshape(CUBE_SIDE, -1, 3)
    return np.nan_to_num(viewing.shown(nodes, chromaticities)).clip(-1, 2)
