"""Turns an image into what another format can hold, so that it looks the same."""

from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate

from ..images import Array
from ..modes import Stored
from .pfm import narrowed
from .picture import Chromaticities, Raster

REC_709 = 0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])


class Capacity(NamedTuple):
    types: tuple[str, ...]
    """The first takes whatever the others do not."""
    alpha: bool
    grey: bool = True


def converted(raster: Raster, capacity: Capacity, signed: bool = False) -> Raster:
    """Integers come out as sRGB with straight alpha, floats as linear Rec. 709 with premultiplied alpha.

    Without room for alpha, the picture is put over black. `signed` values span -1..1 and get no curve.
    """
    pixels = raster.pixels
    dtype = np.dtype(pixels.dtype.name if pixels.dtype.name in capacity.types else capacity.types[0])
    integer = dtype.kind == "u"
    color = evaluate(Stored(pixels.dtype, signed, raster.srgb).value(), pixels[..., :3])
    if raster.chromaticities and color.shape[2] == 3 and not signed:
        color = _in_rec_709(color, raster.chromaticities)
    if color.shape[2] == 1 and not capacity.grey:
        color = color.repeat(3, axis=2)
    planes = []
    if pixels.shape[2] == 4:
        alpha = evaluate(Stored(pixels.dtype).value(), pixels[..., 3:])
        straight = integer and capacity.alpha
        if raster.straight_alpha and not straight:
            color = color * alpha
        elif straight and not raster.straight_alpha:
            color = np.divide(color, alpha, out=color.copy(), where=alpha > 1e-6)
        planes = [_stored(alpha, Stored(dtype))] if capacity.alpha else []
    result = np.concatenate([_stored(color, Stored(dtype, signed, srgb=True)), *planes], axis=2)
    return Raster(result, integer, integer, raster.icc_profile if integer and raster.srgb else None)


def _stored(values: Array, stored: Stored) -> Array:
    if stored.dtype.kind == "f":
        return narrowed(values, stored.dtype)
    return evaluate(stored.number(SAMPLE.nan_to_zero(), saturate=True), values).astype(stored.dtype)


def _in_rec_709(color: Array, chromaticities: Chromaticities) -> Array:
    if np.allclose(chromaticities, REC_709, atol=1e-3):
        return color
    with np.errstate(all="ignore"):
        try:
            matrix = np.linalg.solve(_to_adapted_cones(REC_709), _to_adapted_cones(chromaticities))
        except np.linalg.LinAlgError:  # primaries that span no colour space say nothing
            return color
        return color @ matrix.T.astype(np.float32) if np.isfinite(matrix).all() else color


def _to_adapted_cones(chromaticities: Chromaticities) -> Array:
    """From RGB to Bradford's cone responses, scaled so that white gives ones."""
    x, y = np.reshape(chromaticities, (4, 2)).T
    cones = BRADFORD @ np.array([x, y, 1 - x - y])
    primaries, white = cones[:, :3], cones[:, 3]
    return np.asarray(primaries * np.linalg.solve(primaries, white) / white[:, None])
