"""What an image's stored numbers stand for, and small samples of their values."""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, Expr, evaluate

from .checks import Array, color_channels


class SampleFormat(NamedTuple):
    """How an image's numbers stand for values. Floats are the values; integers span a range."""

    dtype: np.dtype[Any]
    signed: bool = False
    srgb: bool = False
    unsigned_floats: bool = False
    """Signed values were mapped to 0..1 although they are floats."""

    def value(self, number: Expr = SAMPLE) -> Expr:
        if self.dtype.kind == "f":
            return number * 2 - 1 if self.unsigned_floats else number
        unit = number / np.iinfo(self.dtype).max
        return unit * 2 - 1 if self.signed else pixels.SRGB.inverse(unit) if self.srgb else unit

    def number(self, value: Expr, saturate: bool) -> Expr:
        if self.dtype.kind == "f":
            largest = min(float(np.finfo(self.dtype).max), pixels.FLOAT_MAX)
            return value.at_most(largest).at_least(-largest) if saturate else value
        unit = (value * 0.5 + 0.5 if self.signed else value).at_least(0).at_most(1)
        return (pixels.SRGB.forward(unit) if self.srgb else unit) * np.iinfo(self.dtype).max + 0.5

    def encoded(self, value: Expr) -> Expr:
        """The nearest number that can be stored, and zero for NaN."""
        return self.number(value.nan_to_zero(), saturate=True)


class Operand(NamedTuple):
    """An image, and how its numbers are to be read."""

    image: Array
    stored: SampleFormat

    def cut(self, index: object) -> "Operand":
        return Operand(self.image[index], self.stored)  # type: ignore[call-overload]


FLOATS = SampleFormat(np.dtype(np.float32))


def plain(image: Array) -> Operand:
    """Floats count as they are, and integers as 0..1, whatever their curve."""
    return Operand(image, SampleFormat(image.dtype.newbyteorder("=")))


def values_of(operand: Operand) -> Array:
    """A new array of one or three channels."""
    image, expr = np.asarray(color_channels(operand.image)), operand.stored.value()
    return image.copy() if expr is SAMPLE and image.dtype == FLOATS.dtype else evaluate(expr, image)


def numbers_of(values: Array, stored: SampleFormat) -> Array:
    return evaluate(stored.encoded(SAMPLE), values).astype(stored.dtype, copy=False)


def fetched(operand: Operand) -> Operand:
    """On the host."""
    return Operand(np.asarray(operand.image), operand.stored)


def lattice(image: Array, per_side: int, offset: int = 0) -> Array:
    """A view of evenly spread pixels, between `per_side` and twice as many along a side."""
    height, width = image.shape[:2]
    return image[:: height // per_side or 1, offset :: width // per_side or 1]


def sample_of(operand: Operand, per_side: int = 32) -> Array:
    return values_of(Operand(lattice(operand.image, per_side), operand.stored))


def middle(values: Array) -> float:
    """The median size of the finite values that are not zero, or zero. No lamp or bad pixel can move it far."""
    sizes = abs(values).ravel()
    sizes = sizes[(sizes > 0) & (sizes < np.inf)]
    if not sizes.size:
        return 0.0
    sizes.partition(half := (sizes.size - 1) // 2)
    return float(sizes[half])


def middle_of(operand: Operand, mask: Array | None = None) -> float:
    """That of a sample of an image on the host, or of all its lit pixels if the sample has none."""
    sample = sample_of(operand, 64)
    if found := middle(sample if mask is None else sample[lattice(mask, 64)]):
        return found
    lit = reduce(np.logical_or, color_channels(operand.image).transpose(2, 0, 1), np.zeros((1, 1), bool))
    return middle(values_of(operand.cut(tuple(at[None] for at in np.nonzero(lit if mask is None else lit & mask)))))


def keep_outside(mask: Array, result: Array, given: Array) -> None:
    """Give the pixels outside the mask their own bits back, which a formula's floats could not promise."""
    outside = ~mask
    for target, source in zip(*(np.atleast_3d(image).transpose(2, 0, 1) for image in (result, given)), strict=True):
        np.copyto(target, source, where=outside)  # by channel, since numpy is slow on inner loops of three
