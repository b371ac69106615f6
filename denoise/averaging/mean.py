"""The weighted mean of any number of images and its variance, taken one image at a time."""

from functools import reduce

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX, Curve

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from ..devices.compute import Compute, Pixel

NO_VARIANCE = -1.0
"""This stands for the variance of a pixel that fewer than two images measured."""


class Mean:
    """A pixel that is NaN or infinite in some images is the mean of the others.

    Values with the `srgb` curve are averaged as light, and colour with `straight_alpha` counts by its alpha.
    """

    def __init__(self, compute: Compute, srgb: bool = False, straight_alpha: bool = False) -> None:
        self._compute, self._curve, self._straight = compute, pixels.SRGB if srgb else pixels.LINEAR, straight_alpha
        self._first: tuple[tuple[int, ...], np.dtype[np.generic]] | None = None
        self._weights: list[float] = []

    def add(self, image: Array, weight: float) -> None:
        """All images have one shape, and lie on the host. None is kept."""
        if self._first is None:
            self._first = image.shape, image.dtype.newbyteorder("=")
            self._mean = np.zeros(np.atleast_3d(image).shape, np.float32)
            self._state = np.zeros((*image.shape[:2], 3), np.float32)
        self._weights.append(float(weight))
        reading = _plain(image.dtype), self._curve, self._straight
        self._compute(_added, [image, self._mean, self._state, float(weight), *reading], [self._mean, self._state])

    def image(self) -> Array:
        """A new image of the first one's type."""
        assert self._first
        shape, dtype = self._first
        writing = _plain(dtype), self._curve, self._straight
        return self._compute.new(_stored, [self._mean, *writing], Compute.channels(self._mean), dtype).reshape(shape)

    def variance(self) -> Array | None:
        """That of the mean, over its colour channels. Equal images measure nothing, and give `None`."""
        variance = self._compute.new(_variance, [self._state, self._mean, self._curve, _margin(self._weights)])
        return variance if (variance > 0).any() else None


def _margin(counts: list[float]) -> float:
    """Renders of different lengths may have one seed unnoticed, so that the longer holds the shorter one's samples.

    Their difference then understates the variance by this factor. Two of one length are known to have two seeds.
    """
    if len(set(counts)) < len(counts) or len(counts) < 2:
        return 1.0
    return (max(counts) + 3 * min(counts)) / (max(counts) - min(counts))


def _plain(dtype: np.dtype[np.generic]) -> SampleFormat:
    return SampleFormat(dtype.newbyteorder("="))


def _added(
    image: Pixel, mean: Pixel, state: Pixel, weight: Expr, stored: SampleFormat, curve: Curve, straight: bool
) -> tuple[list[Expr], list[Expr]]:
    """This is West's update. The state is the sum of the weights, the count, and the weighted squared deviations."""
    values = [stored.value(channel) for channel in image.channels]
    colors, alpha = [curve.inverse(value) for value in values[:3]], values[3:]
    values = [color * alpha[0] for color in colors] + alpha if straight and alpha else colors + alpha
    total, count, squares = state.channels
    finite = reduce(Expr.__mul__, (abs(value).if_at_most(FLOAT_MAX, 1, 0) for value in values))
    share = weight / (total + weight)
    pairs = list(zip(values, mean.channels, strict=True))
    means = [count.if_at_most(0, new, finite.if_at_most(0, old, old + (new - old) * share)) for new, old in pairs]
    squared = reduce(Expr.__add__, ((new - old) * (new - old) for new, old in pairs[:3])) / len(colors)
    added = (count * finite).if_at_most(0, 0, squared * total * share)
    return means, [total + weight * finite, count + finite, squares + added]


def _stored(mean: Pixel, stored: SampleFormat, curve: Curve, straight: bool) -> list[Expr]:
    colors, alpha = mean.channels[:3], mean.channels[3:]
    if straight and alpha:
        colors = [alpha[0].if_at_most(0, 0, color / alpha[0]) for color in colors]
    return [stored.number(value, saturate=False) for value in (*map(curve.forward, colors), *alpha)]


def _variance(state: Pixel, mean: Pixel, curve: Curve, margin: Expr) -> Expr:
    total, count, squares = state.channels
    variance = squares * margin / (total * (count - 1))
    if curve is not pixels.LINEAR:
        level, spread = reduce(Expr.__add__, mean.channels[:3]) / len(mean.channels[:3]), variance.sqrt()
        half_range = (curve.forward(level + spread) - curve.forward((level - spread).at_least(0))) / 2
        variance = half_range * half_range
    return count.if_at_most(1, NO_VARIANCE, variance)
