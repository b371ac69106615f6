"""The small parts that the pipeline's formulas share."""

from collections.abc import Sequence
from functools import reduce

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import local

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
