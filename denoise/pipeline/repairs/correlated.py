"""Decides how far a picture goes through the network for correlated noise rather than the usual one.

A renderer that splats each sample over several pixels, or a resize, leaves noise that neighbours share, and the usual
network takes that for detail. `models/correlation.py` judges the picture from small patches. Where it is unsure, both
networks run and their results are mixed, so that frames which look alike are treated alike.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from denoise_weights import builtin, tza

from ...arrays.checks import Array, color_channels
from ...arrays.samples import Operand, lattice, plain, values_of
from ...models.correlation import PATCH, SHAPES, log_odds
from ...notices import Notice
from ..evidence import ramp

CORRELATED = Notice("correlated-noise", "neighbouring pixels share their noise, so the model for that was used")
PATCH_ROWS, PATCH_COLUMNS = 12, 20
SEARCH_SIDE = 32
ROUGH = 0.003
"""Adjacent pixels that differ by less than this share, as in a clear sky, have nothing to tell."""
UNSURE = 1, 3.5
"""Between these log odds, the share of the network for correlated noise rises from none to all. They lie above
even odds, since that network harms a converged picture more than the usual one misses on a faintly noisy one."""
CALM_SHARES = 0.45, 0.2
DARKEST_ALBEDO, BRIGHTEST = 0.1, 1e35


def correlated_share(
    color: Operand, albedo: Operand | None = None, masks: Sequence[Array] = (), srgb: bool = False
) -> float:
    """From 0 to 1. Only patches in which no mask has a zero have a say. With `srgb`, the colour has that curve.

    Converged detail can have the spectrum of such noise. Texture is told from it by dividing by the albedo, and
    stars by the calm sky between them.
    """
    if min(color.image.shape[:2]) < PATCH:
        return 0
    with np.errstate(all="ignore"):
        images = [color, *map(plain, masks)]
        corners = _corners(*images)
        light, *inside = (_patches(image, *corners) for image in images)
        for patches in inside:
            light[~patches.all(axis=2)] = 0
        if not (share := _judged(light)):
            return 0
        if albedo is not None:
            surface = _patches(albedo, *corners).clip(DARKEST_ALBEDO, 3)
            share = min(share, _judged((light**2.2 if srgb else light) / surface))
        return share * ramp(_calm(light), *CALM_SHARES)


def _judged(patches: Array) -> float:
    return ramp(float(log_odds(patches, _weights(), np)), *UNSURE)


def _calm(patches: Array) -> float:
    """A quarter of the patches that show anything have at least this share of pixels without noise."""
    above, below = patches[..., : -2 * PATCH], patches[..., 2 * PATCH :]
    shares = np.mean(abs(above - below) <= ROUGH * above, axis=2)
    return float(np.quantile(shares[shares < 1], 0.75)) if (shares < 1).any() else 1


@cache
def _weights() -> dict[str, Array]:
    tensors = tza.read(builtin.read(builtin.CORRELATION), builtin.CORRELATION)
    return {name: tensors[name].reshape(shape) for name, shape in SHAPES.items()}


def _brightness(image: Operand) -> Array:
    values = values_of(image)
    return np.asarray(np.fmin(np.fmax(sum(values.transpose(2, 0, 1)), 0), BRIGHTEST))


def _corners(color: Operand, *masks: Operand) -> list[Array]:
    """The rows and columns of a grid of patches, spread over the rough parts so that a small object is not missed."""
    height, width = color.image.shape[:2]

    def spots(image: Operand, offset: int) -> Array:
        shifted = image.image[:, offset : width - 1 + offset]
        return _brightness(Operand(lattice(shifted, SEARCH_SIDE), image.stored))

    left, right = spots(color, 0), spots(color, 1)
    rough = abs(left - right) > ROUGH * left
    for mask in masks:
        rough &= (spots(mask, 0) > 0) & (spots(mask, 1) > 0)
    corners = []
    for counts, size, wanted in (rough.sum(1), height, PATCH_ROWS), (rough.sum(0), width, PATCH_COLUMNS):
        running = np.cumsum(np.append(0, counts + 1e-3))
        places = np.interp((np.arange(wanted) + 0.5) * running[-1] / wanted, running, np.arange(len(running)) - 0.5)
        corners.append((places * (size / len(counts)) - PATCH / 2).clip(0, size - PATCH).astype(int))
    return corners


def _patches(image: Operand, rows: Array, columns: Array) -> Array:
    """(row, column, pixel). An image on a GPU is read back in strips."""
    across = (columns[:, None] + np.arange(PATCH)).ravel()
    strips = [np.asarray(color_channels(image.image[top : top + PATCH]))[:, across] for top in rows.tolist()]
    light = _brightness(Operand(np.concatenate(strips), image.stored))
    return light.reshape(len(rows), PATCH, len(columns), PATCH).swapaxes(1, 2).reshape(len(rows), -1, PATCH**2)
