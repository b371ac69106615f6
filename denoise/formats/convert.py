"""Turns an image into what another format can hold, so that it looks the same."""

from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.pixels import SRGB

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from .pfm import narrowed
from .picture import Chromaticities, Raster

REC_709 = 0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])


class Capacity(NamedTuple):
    types: tuple[str, ...]
    """The sample types that it can store. Any other type is converted to the first."""
    alpha: bool
    grey: bool = True


@np.errstate(all="ignore")
def converted(raster: Raster, capacity: Capacity, signed: bool = False) -> Raster:
    """Integers come out as sRGB with straight alpha, floats as linear Rec. 709 with premultiplied alpha.

    Without room for alpha, the picture is put over black. `signed` values span -1..1 and get no curve.
    """
    pixels = raster.pixels
    dtype = np.dtype(pixels.dtype.name if pixels.dtype.name in capacity.types else capacity.types[0])
    integer = dtype.kind == "u"
    color = evaluate(SampleFormat(pixels.dtype, signed).value(), pixels[..., :3])
    alpha = evaluate(SampleFormat(pixels.dtype).value(), pixels[..., 3:]) if pixels.shape[2] == 4 else None
    is_straight = raster.straight_alpha
    if raster.srgb and not signed:
        if alpha is not None and not is_straight:  # it was multiplied after the curve
            color, is_straight = _divided(color, alpha), True
        color = evaluate(SRGB.inverse(SAMPLE.nan_to_zero()), color)
    if raster.chromaticities and color.shape[2] == 3 and not signed:
        color = _in_rec_709(color, raster.chromaticities)
    if color.shape[2] == 1 and not capacity.grey:
        color = color.repeat(3, axis=2)
    planes = []
    if alpha is not None:
        straight = integer and capacity.alpha
        if is_straight and not straight:
            color = color * alpha
        elif straight and not is_straight:
            color = _divided(color, alpha)
        planes = [_stored(alpha, SampleFormat(dtype))] if capacity.alpha else []
    result = np.concatenate([_stored(color, SampleFormat(dtype, signed, srgb=not signed)), *planes], axis=2)
    return Raster(result, integer, integer, raster.icc_profile if keeps_profile(raster, capacity) else None)


def keeps_profile(raster: Raster, capacity: Capacity) -> bool:
    """An ICC profile describes the numbers only while they keep their curve and their channels."""
    stays_integer = raster.pixels.dtype.kind == "u" and any(name.startswith("uint") for name in capacity.types)
    grey_profile = (raster.icc_profile or b"")[16:20] == b"GRAY"
    return raster.srgb and stays_integer and grey_profile == (raster.pixels.shape[2] == 1 and capacity.grey)


def _divided(color: Array, alpha: Array) -> Array:
    return np.divide(color, np.minimum(alpha, 1), out=color.copy(), where=alpha > 1e-6)


def _stored(values: Array, stored: SampleFormat) -> Array:
    if stored.dtype.kind == "f":
        return narrowed(values, stored.dtype)
    return evaluate(stored.number(SAMPLE.nan_to_zero(), saturate=True), values).astype(stored.dtype)


def _in_rec_709(color: Array, chromaticities: Chromaticities) -> Array:
    if np.allclose(chromaticities, REC_709, atol=1e-3):
        return color
    try:
        matrix = np.linalg.solve(_to_adapted_cones(REC_709), _to_adapted_cones(chromaticities))
    except np.linalg.LinAlgError:  # primaries that span no colour space say nothing
        return color
    return color @ matrix.T.astype(np.float32) if np.isfinite(matrix).all() else color


def _to_adapted_cones(chromaticities: Chromaticities) -> Array:
    """The matrix from RGB to Bradford's cone responses, scaled so that white gives ones."""
    x, y = np.reshape(chromaticities, (4, 2)).T
    cones = BRADFORD @ np.array([x, y, 1 - x - y])
    primaries, white = cones[:, :3], cones[:, 3]
    return np.asarray(primaries * np.linalg.solve(primaries, white) / white[:, None])
