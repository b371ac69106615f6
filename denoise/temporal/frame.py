"""A frame that has been denoised alone, and packed so that its neighbours can borrow from it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from denoise_kernels import pixels, reference
from denoise_kernels.cpu.warp_tables import DENOISED, GRAIN, GREY, LANES
from denoise_kernels.cpu.warps import Warps
from denoise_kernels.expressions import SAMPLE
from denoise_weights.store import cache_folder

from ..arrays.checks import Array, check_image, color_channels, size_text
from ..arrays.samples import lattice
from ..denoiser import Denoiser, warm_denoiser
from ..devices.engine import thread_count
from ..errors import ImageError, OptionError
from ..notices import Notice
from ..options import Options
from ..progress import ProgressCallback


class Images(NamedTuple):
    """On the host."""

    color: Array
    albedo: Array | None = None
    normal: Array | None = None
    motion: Array | None = None
    straight_alpha: bool | None = None
    origin: tuple[int, int] = (0, 0)
    """The column and row of the first pixel, in files that store only a part of their picture."""
    display: object = None
    """That whole picture, if it is stated."""


@dataclass(frozen=True, eq=False)
class Prepared:
    """It shares no memory with the caller, who may be drawing the next frame into the same buffers."""

    color: Array
    alone: Array
    """The result without neighbours, at full strength."""
    guide_types: tuple[np.dtype[Any] | None, ...]
    straight_alpha: bool | None
    packed: Array
    factors: Array
    """For each lane, from the caller's units to the packed ones."""
    grain: Array
    """The relative power of the noise, for each block."""
    motion: Array | None
    """The renderer's pass, as float32 planes."""
    origin: Array
    display: object

    def resembles(self, other: "Prepared") -> bool:
        """In size and in the kinds of its images."""
        own, others = (
            (it.display, it.color.shape[2:], it.color.dtype.kind, [getattr(t, "kind", "") for t in it.guide_types])
            for it in (self, other)
        )
        return own == others


class Tools(NamedTuple):
    """What one sequence works with. Dropping it frees the memory that it keeps."""

    options: Options
    denoiser: Denoiser
    """At full strength, since that option applies once, to the finished frame."""
    kernels: Warps

    @classmethod
    def of(cls, denoiser: Denoiser, kernels: Warps | None = None) -> "Tools":
        options = denoiser.options
        if options.exact:
            raise OptionError("exact allows no blending of frames; drop one of them")
        arguments: Any = vars(options) | {"strength": 1}
        whole = denoiser if options.strength == 1 else warm_denoiser(arguments)
        return cls(options, whole, kernels or Warps(thread_count(options.threads), cache_folder() / "kernels"))

    def copied(self, image: Array, dtype: Any = None) -> Array:
        copy: Array = self.kernels.empty(image.shape, dtype or image.dtype)
        with np.errstate(over="ignore"):
            copy[...] = image
        return copy


def prepare(
    tools: Tools, images: Images, notices: list[Notice] | None, progress: ProgressCallback | None = None
) -> Prepared:
    color, albedo, normal, motion, straight, origin, display = images
    check_image("color", color, color)
    if not color.size:
        raise ImageError(f"color is {size_text(color)}; a frame of a sequence needs pixels")
    alone, extras = tools.kernels.empty(color.shape, color.dtype), {"straight_alpha": straight, "notices": notices}
    tools.denoiser(color, albedo, normal, out=alone, progress=progress, **cast(Any, extras))
    zero = np.broadcast_to(np.float32(0), color.shape[:2])
    denoised, noisy = (_planes(tools, image, [zero], 4) for image in (alone, color))
    guides = [plane for it in (albedo, normal) for plane in ([zero] * 3 if it is None else _planes(tools, it, [], 3))]
    factors = np.ones(LANES, np.float32)
    factors[DENOISED][:3] = factors[GRAIN][:3] = _exposure(denoised[:3]) * GREY / pixels.MIDDLE_GREY
    packed, grain = tools.kernels.pack([*denoised, *noisy, *guides], factors)
    types = tuple(None if guide is None else guide.dtype for guide in (albedo, normal))
    planes, place = _motion_planes(tools, motion, color), (np.array(origin, np.float32), display or color.shape[:2])
    return Prepared(tools.copied(color), alone, types, straight, packed, factors, grain, planes, *place)


def _planes(tools: Tools, image: Array, padding: list[Array], count: int) -> list[Array]:
    """Float32, with integers as 0..1. Blending needs no more decoding than that."""
    values = image if image.dtype == np.float32 else tools.copied(image, np.float32)
    if image.dtype.kind == "u":
        values /= np.iinfo(image.dtype).max
    colors = np.broadcast_to(color_channels(values), (*image.shape[:2], 3))
    return [*colors.transpose(2, 0, 1), *([values[..., 3]] if image.shape[2:] == (4,) else padding)][:count]


def _exposure(planes: list[Array]) -> float:
    sample = np.abs(np.dstack([lattice(plane, 64) for plane in planes]))
    unit = max(float(sample.max()), 1e-30)  # so that a dim picture does not count as black
    return min(reference.exposure(sample / unit, pixels.metered(SAMPLE)) / unit, 1e30)


def _motion_planes(tools: Tools, motion: Array | None, color: Array) -> Array | None:
    if motion is None:
        return None
    if motion.dtype.kind != "f" or motion.shape not in [(*color.shape[:2], count) for count in (2, 3, 4)]:
        raise ImageError(
            f"motion is {motion.dtype} {motion.shape}, but color is {size_text(color)}; give floats of the same "
            "size with 2 to 4 channels, or none"
        )
    return tools.copied(motion.transpose(2, 0, 1)[: motion.shape[2] // 2 * 2], np.float32)
