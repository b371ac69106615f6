"""Finishes one frame: blends its neighbours' results, denoises their merged samples, and averages the two."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from denoise_kernels.cpu.warps import Tracked, Warps

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat, numbers_of
from ..notices import Notice
from ..options import Options
from ..progress import ProgressCallback
from . import weights
from .frame import Prepared, Tools
from .links import Link

SECOND_PASS_SHARE = 0.45
"""The blend is the steadier of the two, and the second pass finds detail that no single frame showed."""

Side = Iterable[tuple[Link | Notice, Prepared]]
"""From the nearest frame outwards, each with the link that leads to it."""


def steadied(
    tools: Tools,
    frame: Prepared,
    before: Side,
    after: Side,
    notices: list[Notice],
    progress: ProgressCallback | None = None,
) -> Array:
    """A new image of the colour's shape and type."""
    if not (means := _means(tools.kernels, frame, before, after, notices)):
        return _finished(tools.options, frame, tools.copied(frame.alone))
    blended, merged = means[0].reshape(frame.color.shape), means[1]
    second = _second_pass(tools, frame, merged, progress)
    blended *= np.float32(1 - SECOND_PASS_SHARE)
    blended += np.multiply(second, np.float32(SECOND_PASS_SHARE), out=second)
    return _finished(tools.options, frame, _stored(blended, frame.color.dtype))


def _means(
    kernels: Warps, frame: Prepared, before: Side, after: Side, notices: list[Notice]
) -> tuple[Array, Array] | None:
    """Those of `Warps.blend`, unless there are no neighbours."""
    others = dict(pair for side in ((before, -1), (after, 1)) for pair in _tracks(kernels, frame, *side, notices))
    if not others:
        return None
    noise = weights.noise_power(frame.grain, kernels.map(weights.unrest, (it.differences for it in others.values())))

    def gate(at: int) -> Array:
        return weights.gate(others[at].differences, noise, abs(at), -at in others, kernels.empty)

    found = kernels.map(gate, others)
    return kernels.blend(
        frame.packed, list(others.values()), found, 1 / frame.factors, np.atleast_3d(frame.color).shape[2]
    )


def _tracks(
    kernels: Warps, frame: Prepared, side: Side, direction: int, notices: list[Notice]
) -> Iterator[tuple[int, Tracked]]:
    """By how many frames later each is. Only the frame's own two links give notices."""
    track = None
    for distance, (link, other) in enumerate(side, 1):
        if distance == 1:
            notices += [link] if isinstance(link, Notice) else link.notices
        if isinstance(link, Notice):
            return
        there, back = (link.onward, link.back)[::direction]
        tracked = kernels.compare(frame.packed, other.packed, frame.factors / other.factors, track, there, back)
        track = tracked.track
        yield direction * distance, tracked


def _second_pass(tools: Tools, frame: Prepared, merged: Array, progress: ProgressCallback | None) -> Array:
    """In float32. Integers go through it as integers, so that they are read as they were."""

    def given(values: Array, dtype: np.dtype[Any] | None) -> Any:
        return None if dtype is None else _stored(values, np.dtype(np.uint16)) if dtype.kind == "u" else values

    shape = frame.color.shape
    color = given(merged[..., : shape[2]] if shape[2:] else merged[..., 0], frame.color.dtype)
    guides, out = map(given, (merged[..., 4:7], merged[..., 7:10]), frame.guide_types), tools.kernels.empty(shape)
    extras: Any = {"straight_alpha": frame.straight_alpha, "progress": progress}
    if color.dtype.kind == "u":
        out[...] = tools.denoiser(color, *guides, **extras) / np.float32(np.iinfo(color.dtype).max)
    else:
        tools.denoiser(color, *guides, out=out, **extras)
    return out


def _stored(values: Array, dtype: np.dtype[Any]) -> Array:
    return values.astype(dtype, copy=False) if dtype.itemsize > 2 else numbers_of(values, SampleFormat(dtype))


def _finished(options: Options, frame: Prepared, result: Array) -> Array:
    given = frame.color
    if options.strength != 1:
        with np.errstate(all="ignore"):
            mixed = given + (result.astype(np.float64) - given) * float(options.strength)
            mixed = np.where(np.isfinite(given), mixed + 0.5 * (given.dtype.kind == "u"), result)
        result = mixed.astype(given.dtype) if options.strength else given.copy()
    if given.shape[2:] == (4,):
        own, solid = frame.alone[..., 3], 1 if given.dtype.kind == "f" else np.iinfo(given.dtype).max
        if options.alpha == "keep" or np.array_equal(own, given[..., 3]):  # alpha that needed no denoising is exact
            result[..., 3] = given[..., 3]
        else:
            result[..., 3] = np.where(
                (own == given[..., 3]) & ((own <= 0) | (own >= solid)), own, result[..., 3].clip(0, solid)
            )
    return result
