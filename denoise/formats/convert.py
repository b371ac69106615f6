"""Turns an image into what another format can hold, so that it looks the same."""

from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.pixels import SRGB

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from .color import PLAIN, Viewing, in_rec_709
from .pfm import narrowed
from .picture import Raster


class Capacity(NamedTuple):
    types: tuple[str, ...]
    """The sample types that it can store. Any other type is converted to the first."""
    alpha: bool
    grey: bool = True
    color: bool = True
    profile: bool = False
    """Whether it has room for an ICC profile."""

    @property
    def display_types(self) -> tuple[str, ...]:
        """The types for a picture that a view has been applied to."""
        return tuple(name for name in self.types if name.startswith("uint"))


@np.errstate(all="ignore")
def converted(raster: Raster, capacity: Capacity, signed: bool = False, viewing: Viewing = PLAIN) -> Raster:
    """Integers come out as `viewing` shows them, with straight alpha, and floats as premultiplied linear Rec. 709.

    Without room for alpha, the picture is put over black. `signed` values span -1..1 and get no curve.
    """
    types = capacity.display_types if viewing else capacity.types
    dtype = np.dtype(raster.pixels.dtype.name if raster.pixels.dtype.name in types else types[0])
    integer = dtype.kind == "u"
    color, alpha = decoded(raster, integer and capacity.alpha, signed)
    if not signed:
        color = (viewing.shown if integer else in_rec_709)(color, raster.chromaticities)
    if color.shape[2] == 1 and not capacity.grey:
        color = color.repeat(3, axis=2)
    if color.shape[2] == 3 and not capacity.color:  # Grey with alpha, or through a view, has three channels by now.
        color = color.mean(axis=2, keepdims=True)
    planes = [_stored(alpha, SampleFormat(dtype))] if alpha is not None and capacity.alpha else []
    result = np.concatenate([_stored(color, SampleFormat(dtype, signed)), *planes], axis=2)
    return Raster(result, integer, integer, raster.icc_profile if keeps_profile(raster, capacity) else None)


@np.errstate(all="ignore")
def decoded(raster: Raster, straight: bool = False, signed: bool = False) -> tuple[Array, Array | None]:
    """The linear colour in the raster's own primaries, premultiplied unless `straight`, and the alpha."""
    pixels = raster.pixels
    color = evaluate(SampleFormat(pixels.dtype, signed).value(), pixels[..., :3])
    alpha = evaluate(SampleFormat(pixels.dtype).value(), pixels[..., 3:]) if pixels.shape[2] == 4 else None
    is_straight = raster.straight_alpha
    if raster.srgb and not signed:
        if alpha is not None and not is_straight:  # it was multiplied after the curve
            color, is_straight = _divided(color, alpha), True
        color = evaluate(SRGB.inverse(SAMPLE.nan_to_zero()), color)
    if alpha is not None and straight != is_straight:
        color = _divided(color, alpha) if straight else color * alpha
    return color, alpha


def keeps_profile(raster: Raster, capacity: Capacity) -> bool:
    """An ICC profile describes the numbers only while they keep their curve and their channels."""
    stays_integer = raster.pixels.dtype.kind == "u" and capacity.profile
    grey_profile = (raster.icc_profile or b"")[16:20] == b"GRAY"
    return raster.srgb and stays_integer and grey_profile == (raster.pixels.shape[2] == 1 and capacity.grey)


def _divided(color: Array, alpha: Array) -> Array:
    return np.divide(color, np.minimum(alpha, 1), out=color.copy(), where=alpha > 1e-6)


def _stored(values: Array, stored: SampleFormat) -> Array:
    if stored.dtype.kind == "f":
        return narrowed(values, stored.dtype)
    return evaluate(stored.number(SAMPLE.nan_to_zero(), saturate=True), values).astype(stored.dtype)
