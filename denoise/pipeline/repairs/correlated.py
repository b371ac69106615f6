"""Decides how far a picture goes through the network for correlated noise rather than the usual one.

A renderer that splats each sample over several pixels, or a resize, leaves noise that neighbours share, and the usual
network takes that for detail. `models/correlation.py` judges the picture from small patches. Where it is unsure, both
networks run and their results are mixed, so that frames which look alike are treated alike.
"""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from denoise_weights import builtin, tza
from denoise_weights.store import cache_folder

from ...arrays.checks import Array, color_channels, native, on_host
from ...arrays.samples import Operand, plain, values_of
from ...models.correlation import BANDS, FAINTEST, HIDDEN, PATCH, SHAPES, counted, log_odds
from ...notices import Notice
from ..evidence import ramp

if TYPE_CHECKING:
    from denoise_kernels.cpu.patches import PatchJudge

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
    image = color_channels(color.image)
    # The kernel reads the patches where they lie, which settles most pictures without a copy of them.
    whole = image if on_host(image) and image.dtype.isnative and not masks else None
    corners, totals = _judge()(image.shape, *_neighbours(image, masks), whole)
    if whole is not None and counted(*totals) <= UNSURE[0]:
        return 0
    with np.errstate(all="ignore"):
        light, *inside = (_patches(image, corners) for image in (color, *map(plain, masks)))
        for patches in inside:
            light[~patches.all(axis=2)] = 0
        if not (share := _judged(light)):
            return 0
        if albedo is not None:
            surface = _patches(albedo, corners).clip(DARKEST_ALBEDO, 3)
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


@cache
def _judge() -> "PatchJudge":
    from denoise_kernels.cpu.patch_tables import PatchSpec
    from denoise_kernels.cpu.patches import PatchJudge

    spec = PatchSpec(PATCH, PATCH_ROWS, PATCH_COLUMNS, ROUGH, BRIGHTEST, FAINTEST, BANDS, HIDDEN)
    return PatchJudge(spec, _weights(), cache_folder() / "kernels")


def _brightness(image: Operand) -> Array:
    values = values_of(image)
    return np.asarray(np.fmin(np.fmax(sum(values.transpose(2, 0, 1)), 0), BRIGHTEST))


def _neighbours(image: Array, masks: Sequence[Array] = ()) -> tuple[Array, Array]:
    """A lattice, and the pixels to its right. The patches are spread over where they differ, to find a small object."""
    rows, step = image[:: image.shape[0] // SEARCH_SIDE or 1], (image.shape[1] - 1) // SEARCH_SIDE or 1
    left, right = native(np.asarray(rows[:, :-1:step])), native(np.asarray(rows[:, 1::step]))
    for mask in masks:
        inside = np.minimum(*_neighbours(color_channels(mask))) > 0
        left, right = np.where(inside, left, 0), np.where(inside, right, 0)
    return left, right


def _patches(image: Operand, corners: Sequence[int]) -> Array:
    """(row, column, pixel). An image on a GPU is read back in strips."""
    rows, columns = np.split(np.array(corners), [PATCH_ROWS])
    across = (columns[:, None] + np.arange(PATCH)).ravel()
    strips = [np.asarray(color_channels(image.image[top : top + PATCH]))[:, across] for top in rows.tolist()]
    light = _brightness(Operand(np.concatenate(strips), image.stored))
    return light.reshape(len(rows), PATCH, len(columns), PATCH).swapaxes(1, 2).reshape(len(rows), -1, PATCH**2)
