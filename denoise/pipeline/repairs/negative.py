"""Tells regions of negative light from noise that rings below zero, which averages out."""

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import MIDDLE_GREY
from denoise_kernels.programs import local

from ...arrays.checks import Array
from ...arrays.samples import Operand
from ...devices.compute import Compute, Pixel

NEGATIVE_SHARE = 0.02
"""A neighbourhood is really negative if its mean lies this share of middle grey below zero."""
RADIUS = 2


def has_negative_light(compute: Compute, color: Operand, scale: float) -> bool:
    return any(compute.totals(_is_negative, [color, _threshold(scale)], compute.channels(color)))


def subtract_negative_light(compute: Compute, color: Operand, scale: float, above: Array, below: Array) -> None:
    """`above` is the denoised colour, which is changed in place. `below` is the denoised negation of the colour."""
    compute(_with_negative_light, [color, _threshold(scale), above, below], [above])


def _threshold(scale: float) -> float:
    return -NEGATIVE_SHARE * MIDDLE_GREY / scale


def _local_mean(color: Expr) -> Expr:
    return local(Expr.__add__, color / (2 * RADIUS + 1) ** 2, RADIUS)


def _is_negative(color: Pixel, threshold: Expr) -> Expr:
    return _local_mean(color).if_at_most(threshold, 1, 0)


def _with_negative_light(color: Pixel, threshold: Expr, above: Pixel, below: Pixel) -> Expr:
    near_negative = local(Expr.at_least, _is_negative(color, threshold), RADIUS)
    return above - below * _local_mean(color).if_at_most(0, near_negative, 0)
