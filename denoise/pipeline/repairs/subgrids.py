"""Removes noise that neighbouring pixels share, as a splatted pixel filter or an enlargement leaves it.

The network takes such noise for detail. In each of the four 2x2 sub-grids it is nearly independent again, so they
are denoised apart. That loses the finest detail, so part of what it took is put back, sharpened until its noise is
independent, and a plain pass over that gives the result.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import product

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX
from denoise_kernels.programs import filtered
from denoise_kernels.regions import Region, Span, halo

from ...arrays.checks import Array, color_channels
from ...arrays.samples import FLOATS, Operand
from ...devices.compute import Pixel
from ..runner import NetworkRunner

SUBGRIDS = [np.s_[y::2, x::2] for y, x in product((0, 1), repeat=2)]
PUT_BACK = 0.45
GUIDE_DETAIL = 1.0
"""Where the guides differ this much from their surroundings, half of what was taken goes back as it was."""
SHARPENING_RADIUS = 3
BLUR = 0.25, 0.5, 0.25


def denoised(runner: NetworkRunner, color: Operand, guides: Sequence[Operand], scale: float, sharing: float) -> Array:
    """New float32 values from images on the host, with `sharing` as `correlated.assess` found it."""
    shape = color_channels(color.image).shape
    result = Operand((np.zeros if runner.region else np.empty)(shape, np.float32), FLOATS)
    if sharing:
        around = runner.grown(halo(runner.step.model.network.graph) + 2 * SHARPENING_RADIUS).region
        halved = replace(runner, region=around and Region(*(Span(start // 2, stop // 2 + 1) for start, stop in around)))
        for number, grid in enumerate(SUBGRIDS):
            images = [image.cut(grid) for image in (color, *guides)]
            halved.part(number / 10, (number + 1) / 10).run(images, result.cut(grid), scale)
        limits = (0.0, FLOAT_MAX) if runner.unbounded else (-1.0, 1 / scale)
        wrap = [(SHARPENING_RADIUS * (axis in (runner.options.wrap or "")),) * 2 for axis in "yx"] + [(0, 0)]
        images = [
            Operand(np.pad(color_channels(image), wrap, "wrap") if runner.options.wrap else image, stored)
            for image, stored in (color, result, *guides)
        ]
        arguments = [*images[:2], *limits, *_sharpening(sharing), *images[2:]]
        joined = runner.compute.new(_put_back, arguments, shape[2])[wrap[0][0] :, wrap[1][0] :]
        color, runner = Operand(joined[: shape[0], : shape[1]], FLOATS), runner.part(0.6, 1)
    runner.run([color, *guides], result, scale)
    return result.image


def _sharpening(sharing: float) -> Array:
    """The taps that undo the filter (sharing, 1 - 2 * sharing, sharing)."""
    centre = 1 - 2 * sharing
    decay = (np.sqrt(centre**2 - 4 * sharing**2) - centre) / (2 * sharing)
    taps = decay ** abs(np.arange(-SHARPENING_RADIUS, SHARPENING_RADIUS + 1))
    return np.asarray(taps / taps.sum())


def _put_back(given: Pixel, smooth: Pixel, low: Expr, high: Expr, *rest: Expr) -> Expr:
    """`rest` is the taps that sharpen, and then the guides."""
    taps, guides = rest[: 2 * SHARPENING_RADIUS + 1], [it for it in rest if isinstance(it, Pixel)]
    taken = given.clipped(low, high) - smooth
    back = filtered(taken, taps) * PUT_BACK
    if guides:
        detail = filtered(reduce(Expr.__add__, map(_detail, guides)), BLUR)
        back += (taken - back) * (detail / (detail + GUIDE_DETAIL))
    return smooth + back


def _detail(guide: Pixel) -> Expr:
    values = [channel.nan_to_zero().clipped(-1, 1) for channel in guide.channels]
    return reduce(Expr.__add__, (abs(value - filtered(value, BLUR)) for value in values)) * (3 / len(values))
