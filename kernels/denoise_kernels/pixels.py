"""What happens to a sample on its way into and out of the network, and how exposure is measured."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .expressions import SCALE, Expr

FLOAT_MAX = float(np.finfo(np.float32).max)
HALF_MAX = 65504.0
LN2 = math.log(2)


class Curve(NamedTuple):
    forward: Callable[[Expr], Expr]
    inverse: Callable[[Expr], Expr]


# Intel's fit to the perceptually uniform encoding of Aydin et al. (2008): a line, a power, a logarithm.
PU_SLOPE = 1.41283765e3
PU_GAIN, PU_POWER, PU_OFFSET = 1.64593172, 4.31384981e-1, -2.94139609e-3
PU_LOG_GAIN, PU_LOG_SHIFT, PU_LOG_OFFSET = 1.92653254e-1, 6.26026094e-3, 9.98620152e-1
PU_LINEAR_KNEES = 1.57945760e-6, 3.22087631e-2
PU_ENCODED_KNEES = 2.23151711e-3, 3.70974749e-1
PU_MAX = PU_LOG_GAIN * math.log(HALF_MAX + PU_LOG_SHIFT) + PU_LOG_OFFSET


def _pu_forward(y: Expr) -> Expr:
    low, high = PU_LINEAR_KNEES
    log = y.if_at_most(high, y, y + PU_LOG_SHIFT).log2()  # one logarithm serves both pieces
    power = (log * PU_POWER).exp2() * PU_GAIN + PU_OFFSET
    upper = y.if_at_most(high, power, log * (PU_LOG_GAIN * LN2) + PU_LOG_OFFSET)
    return y.if_at_most(low, y * PU_SLOPE, upper) / PU_MAX


def _pu_inverse(x: Expr) -> Expr:
    low, high = PU_ENCODED_KNEES
    x = x * PU_MAX
    power = ((x - PU_OFFSET) / PU_GAIN).log2() / PU_POWER
    y = x.if_at_most(high, power, (x - PU_LOG_OFFSET) / (PU_LOG_GAIN * LN2)).exp2()
    return x.if_at_most(low, x / PU_SLOPE, x.if_at_most(high, y, y - PU_LOG_SHIFT))


PU = Curve(_pu_forward, _pu_inverse)
SRGB = Curve(
    lambda y: y.if_at_most(0.0031308, y * 12.92, y ** (1 / 2.4) * 1.055 - 0.055),
    lambda x: x.if_at_most(0.04045, x / 12.92, ((x + 0.055) / 1.055) ** 2.4),
)
LOG = Curve(lambda y: (y + 1).log2() / math.log2(HALF_MAX + 1), lambda x: (x * math.log2(HALF_MAX + 1)).exp2() - 1)
LINEAR = Curve(lambda y: y, lambda x: x)


@dataclass(frozen=True)
class Encoding:
    """A range of values and the curve that takes it to the network's 0..1."""

    curve: Curve
    unbounded: bool = False
    signed: bool = False

    def encode(self, value: Expr) -> Expr:
        value = value.nan_to_zero().at_least(-1 if self.signed else 0)
        value = value.at_most(FLOAT_MAX if self.unbounded else 1)
        return self.curve.forward(value * 0.5 + 0.5 if self.signed else value)

    def linearize(self, output: Expr) -> Expr:
        """The first half of decoding. A one-channel result is averaged between the halves."""
        return self.curve.inverse(output.nan_to_zero().at_least(0).at_most(FLOAT_MAX))

    def restore(self, value: Expr) -> Expr:
        if self.signed:
            value = (value * 2 - 1).at_least(-1)
        return (value if self.unbounded else value.at_most(1)) / SCALE


ALBEDO_GUIDE = Encoding(LINEAR)
NORMAL_GUIDE = Encoding(LINEAR, signed=True)

EXPOSURE_BIN = 16
LUMINANCE = 0.212671, 0.715160, 0.072169
METER_LIMIT = FLOAT_MAX / 2 / EXPOSURE_BIN**2
BLACK, MIDDLE_GREY = 1e-8, 0.18


def exposure_bins(size: int) -> int:
    """Along an axis of `size` pixels, bin `i` of `n` starts at pixel `i * size // n`."""
    return -(-size // EXPOSURE_BIN)


def metered(value: Expr) -> Expr:
    """A sample as the exposure counts it. The upper limit keeps a bin's sum finite."""
    return value.nan_to_zero().at_least(0).at_most(METER_LIMIT)


def flagged(value: Expr, lowest: float) -> Expr:
    """`metered`, but a sample that is NaN or below `lowest` counts as infinite, so that its bin stands out."""
    usual = metered(value)
    return (value - lowest).nan_to_zero().if_at_most(0, usual.at_least(METER_LIMIT), usual)


def exposure_scale(bin_luminances: NDArray[Any]) -> float:
    """The factor that takes the geometric mean of the bins that are not black to middle grey."""
    lit = bin_luminances[bin_luminances > BLACK]
    return MIDDLE_GREY / math.pow(2, np.add.reduce(np.log2(lit), dtype=np.float64) / lit.size) if lit.size else 1.0
