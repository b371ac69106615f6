"""The small parts that the pipeline's formulas share."""

from collections.abc import Sequence
from functools import reduce

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import local

from ..devices.compute import Pixel

RADIUS = 3
TINY = 1e-18


def mixed(first: Expr, second: Expr, share: Expr) -> Expr:
    """Either end is reached exactly, however far apart the two are."""
    return first * (1 - share) + second * share


def mean(values: Sequence[Expr]) -> Expr:
    return reduce(Expr.__add__, (value / len(values) for value in values))


def around(value: Expr, radius: int = RADIUS) -> Expr:
    """The mean over the square around the pixel."""
    return local(Expr.__add__, value, radius) / (2 * radius + 1) ** 2


def neighbours(value: Expr) -> list[Expr]:
    return [value.at(0, 1), value.at(0, -1), value.at(1, 0), value.at(-1, 0)]


def beside(value: Expr) -> Expr:
    """The mean of the four neighbours."""
    return reduce(Expr.__add__, neighbours(value)) / 4


def roughness(value: Expr) -> Expr:
    """How far a positive value stands out from its neighbours, from -1 to 1."""
    return (value - beside(value)) / (value + beside(value))


def variance_of(image: Pixel) -> Expr:
    """One that is negative or not a number is unknown, and so counts as huge."""
    value = mean(image.channels)
    return (-value).if_at_most(0, value.at_most(1e30), 1e30)
