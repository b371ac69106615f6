"""Makes a frame's result from the means: it denoises the merged samples, and averages that with the blended results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from denoise_kernels.expressions import Expr

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat, plain
from ..denoiser import Denoiser
from ..devices.compute import Compute, Pixel
from ..lights.found import Lights
from ..lights.parts import Beauty, denoise_in_parts
from ..options import NoiseArguments, Options
from ..pipeline.repairs.strength import blended as blended_by_strength
from ..progress import Monitor
from .frame import Images

SECOND_RUN_SHARE = 0.45
"""The blend is the steadier of the two, and the second run finds detail that no single frame showed."""
SHARE_IN_PARTS = 0.7
"""A second run in parts is the mean of several runs, so it is steadier, and counts for more."""
CHANGED, UNCHANGED, SETTLED = range(3)
"""Denoising alone changes a pixel's alpha, or does not. If the unchanged alpha is empty or solid, it is settled."""


@dataclass
class Pending:
    """What only a frame's own result needs. It is dropped once that is made."""

    shape: tuple[int, ...]
    dtypes: list[np.dtype[Any] | None]
    """These are the types of the colour, the albedo and the normal."""
    straight_alpha: bool | None
    alone: Array | None
    """This is the result without neighbours, at full strength. It is dropped as soon as the frame has one."""
    color: Array | None
    """The input is kept only for a `strength` below 1."""
    alpha: Array | None
    exact_alpha: Array | bool
    """Where this is true, the given alpha is kept."""
    counts: NoiseArguments
    """The sample counts hold for the merged frames too, unlike a measured variance."""

    @classmethod
    def of(cls, options: Options, images: Images, alone: Array) -> "Pending":
        color = images.color
        alpha = color[..., 3].copy() if color.shape[2:] == (4,) else None
        exact: Array | bool = True
        if alpha is not None and options.alpha != "keep":
            states = Compute(options).new(_alpha_state, [plain(alpha), plain(alone[..., 3])], 1, np.uint8)
            exact = bool(states.min() > CHANGED) or states[..., 0] == SETTLED
        dtypes = [None if image is None else image.dtype.newbyteorder("=") for image in images[:3]]
        kept = color.copy() if options.strength != 1 else None
        counts = NoiseArguments(samples=images.noise.get("samples"), max_samples=images.noise.get("max_samples"))
        return cls(color.shape, dtypes, images.straight_alpha, alone, kept, alpha, exact, counts)


def denoised(denoiser: Denoiser, beauty: Beauty, lights: Lights, monitor: Monitor, out: Array | None = None) -> Array:
    """A plain call fills `out`, if that is given."""
    if lights.names:
        return denoise_in_parts(denoiser, beauty, lights, monitor)
    extras: Any = {"straight_alpha": beauty.straight_alpha, "progress": monitor.follow, **beauty.noise}
    out = np.empty(beauty.color.shape, beauty.color.dtype.newbyteorder("=")) if out is None else out
    denoiser(*beauty[:3], out=out, notices=monitor.notices, **extras)
    return out


def mixed(denoiser: Denoiser, pending: Pending, means: Sequence[Array], lights: Lights, monitor: Monitor) -> Array:
    """The result at full strength."""
    compute, channels = Compute(denoiser.options), (*pending.shape, 1)[2]
    blended = means[0][..., :channels]

    def as_given(mean: Array, dtype: np.dtype[Any] | None) -> Any:
        """Integers go through the network as integers, so that they are read with the same curve."""
        if dtype is None or dtype.kind == "f":
            return None if dtype is None else mean
        return compute.new(_as_16_bits, [mean], mean.shape[2], np.uint16)

    colors_and_guides = means[1][..., :channels], means[2][..., :3], means[3][..., :3]
    images = list(map(as_given, colors_and_guides, pending.dtypes))
    result = np.empty(pending.shape, pending.dtypes[0])
    out = result.reshape(images[0].shape) if result.dtype == images[0].dtype else None
    beauty = Beauty(*images)._replace(straight_alpha=pending.straight_alpha, noise=pending.counts)
    second = denoised(denoiser, beauty, lights, Monitor(monitor.follow), out)
    share = SHARE_IN_PARTS if lights.names else SECOND_RUN_SHARE
    compute(_mix, [blended, second, share, SampleFormat(second.dtype), SampleFormat(result.dtype)], [result])
    return result


def finished(options: Options, pending: Pending, result: Array) -> Array:
    """Applies the strength to the result, in place, and puts back the alpha that is exact."""
    if pending.color is not None and not options.strength:
        return pending.color
    if pending.color is not None:
        arguments = [pending.color, result, SampleFormat(result.dtype), float(options.strength)]
        Compute(options)(_weakened, arguments, [result])
    if pending.alpha is not None:
        np.copyto(result[..., 3], pending.alpha, where=pending.exact_alpha)
    return result


def _alpha_state(given: Pixel, denoised: Pixel) -> Expr:
    soft = given * (1 - given)
    return abs(given - denoised).if_at_most(0, soft.if_at_most(0, SETTLED, UNCHANGED), CHANGED)


def _as_16_bits(value: Pixel) -> Expr:
    return SampleFormat(np.dtype(np.uint16)).encoded(value)


def _mix(blended: Pixel, second: Pixel, share: Expr, second_format: SampleFormat, stored: SampleFormat) -> list[Expr]:
    pairs = zip(blended.channels, map(second_format.value, second.channels), strict=True)
    values = [a * (1 - share) + b * share for a, b in pairs]
    return [stored.encoded(value) for value in (*values[:3], *(alpha.clipped(0, 1) for alpha in values[3:]))]


def _weakened(given: Pixel, clean: Pixel, stored: SampleFormat, strength: Expr) -> Expr:
    return stored.encoded(blended_by_strength(stored.value(given), stored.value(clean), strength))
