"""Blends a result with its input, for the `strength` option."""

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX


def blended(given: Expr, clean: Expr, strength: Expr) -> Expr:
    """A formula, or part of one. Where the input is NaN or infinite, there is nothing to go back to."""
    return abs(given).if_at_most(FLOAT_MAX, given + (clean - given) * strength, clean)
