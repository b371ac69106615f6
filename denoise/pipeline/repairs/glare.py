"""Deals with pixels far brighter than the network was trained for, which it may dim, multiply or make glow.

A cluster of such pixels is a lamp. The network sees it dimmed, and the result gets it back as it was.
"""

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import local

from ...arrays.samples import FLOATS, Operand
from ...devices.compute import Compute, Pixel
from ..formulas import mixed
from .bad_pixels import LAMP_PIXELS

CEILING = 100
"""Under glare, no result is brighter than both this exposed value and every pixel beside it in the input."""
DIMMED = 10
"""The network sees a lamp at this exposed value."""


def with_dimmed_lamps(compute: Compute, color: Operand, scale: float) -> Operand:
    return Operand(compute.new(_dimmed, [color, CEILING / scale], compute.channels(color)), FLOATS)


def under_glare(clean: Expr, given: Pixel, ceiling: Expr, lamps: bool) -> Expr:
    """Part of a formula. With `lamps`, they and the pixels beside them are taken from the input."""
    bounded = clean.at_most(local(Expr.at_least, given, 1).at_least(ceiling))
    return mixed(bounded, given, local(Expr.at_least, _lamp(given, ceiling), 1)) if lamps else bounded


def _lamp(color: Pixel, ceiling: Expr) -> Expr:
    bright = (color / ceiling - 1).clipped(0, 1)
    return bright * (local(Expr.__add__, bright, 1) - (LAMP_PIXELS - 1)).clipped(0, 1)


def _dimmed(color: Pixel, ceiling: Expr) -> Expr:
    return mixed(color, ceiling * (DIMMED / CEILING), _lamp(color, ceiling))
