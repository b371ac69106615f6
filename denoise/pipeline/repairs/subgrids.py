"""Removes noise that neighbouring pixels share, as a splatted pixel filter or an enlargement leaves it.

The network takes such noise for detail. In each of the four 2x2 sub-grids it is nearly independent again, so they
are denoised apart. That loses the finest detail, so part of what it took is put back, sharpened until its noise is
independent, and a plain pass over that gives the result.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from denoise_kernels.backend import Advance
from denoise_kernels.regions import Region, Span

from ...arrays.checks import Array
from ...arrays.samples import FLOATS, Operand, values_of
from ...progress import part
from ..runner import NetworkRunner

SUBGRIDS = [np.s_[y::2, x::2] for y, x in product((0, 1), repeat=2)]
PUT_BACK = 0.45
GUIDE_DETAIL = 1.0
"""Where the guides differ this much from their surroundings, half of what was taken goes back as it was."""
REACH = 104
"""How far the last pass reads the sub-grids' result: the widest halo, and the sharpening."""
BLUR = 0.25, 0.5, 0.25


def denoised(
    runner: NetworkRunner, values: Array, guides: Sequence[Operand], scale: float, sharing: float, advance: Advance
) -> Array:
    """Float32 values on the host, with `sharing` as `detection` found it."""
    source, result = (
        Operand(values, FLOATS),
        Operand((np.zeros_like if runner.region else np.empty_like)(values), FLOATS),
    )
    if sharing:
        around = runner.grown(REACH).region
        halved = replace(runner, region=around and Region(*(Span(start // 2, stop // 2 + 1) for start, stop in around)))
        for number, grid in enumerate(SUBGRIDS):
            quarter = part(advance, number / 10, (number + 1) / 10)
            halved.run([image.cut(grid) for image in (source, *guides)], result.cut(grid), scale, quarter)
        edges = ["wrap" if axis in (runner.options.wrap or "") else "reflect" for axis in "yx"]
        taken = values.clip(0 if runner.unbounded else -1, None if runner.unbounded else 1 / scale) - result.image
        back = _filtered(taken, _sharpening(sharing), edges) * PUT_BACK
        if guides:
            detail = _filtered(np.sum([_detail(guide, edges) for guide in guides], axis=0), BLUR, edges)
            back += (taken - back) * (detail / (detail + GUIDE_DETAIL))
        source, advance = Operand(result.image + back, FLOATS), part(advance, 0.6, 1)
    runner.run([source, *guides], result, scale, advance)
    return result.image


def _sharpening(sharing: float) -> Array:
    """Seven taps that undo the filter (sharing, 1 - 2 * sharing, sharing)."""
    centre = 1 - 2 * sharing
    decay = (np.sqrt(centre**2 - 4 * sharing**2) - centre) / (2 * sharing)
    taps = decay ** abs(np.arange(-3, 4))
    return np.asarray(taps / taps.sum())


def _detail(guide: Operand, edges: Sequence[str]) -> Array:
    values = np.nan_to_num(values_of(guide), copy=False).clip(-1, 1)
    total: Array = np.einsum("yxc->yx", abs(values - _filtered(values, BLUR, edges)))
    return total[..., None] * (3 / int(values.shape[2]))


def _filtered(image: Array, taps: Sequence[float] | Array, edges: Sequence[str]) -> Array:
    from scipy.ndimage import correlate1d

    for axis, edge in enumerate(edges):
        image = correlate1d(image, taps, axis, mode=edge)
    return image
