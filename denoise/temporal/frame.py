"""Packs a frame that has been denoised alone, so that its neighbours can borrow from it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.cpu.warp_tables import GREY
from denoise_kernels.cpu.warps import Packed
from denoise_kernels.expressions import Expr

from ..arrays.checks import Array, check_image, size_text
from ..arrays.metering import measured_scale
from ..arrays.samples import SampleFormat, lattice, plain
from ..devices.compute import Compute, Pixel
from ..errors import ImageError
from ..lights.found import Lights
from ..options import NoiseArguments
from .direct import DirectLight

LARGEST = pixels.HALF_MAX / 2
"""No packed value is larger."""


class Images(NamedTuple):
    """One frame's images, on the host."""

    color: Array
    albedo: Array | None = None
    normal: Array | None = None
    motion: Array | None = None
    straight_alpha: bool | None = None
    origin: tuple[int, int] = (0, 0)
    """This is the column and row of the first pixel, in files that store only a part of their picture."""
    display: object = None
    """This is that whole picture, if it is stated."""
    lights: Lights = Lights()
    noise: NoiseArguments = NoiseArguments()

    def check(self) -> None:
        """The denoiser checks the guides."""
        color, motion = self.color, self.motion
        check_image("color", color, color)
        if not color.size:
            raise ImageError(f"color is {size_text(color)}; a frame of a sequence needs pixels")
        shapes = [(*color.shape[:2], count) for count in (2, 3, 4)]
        if motion is not None and (motion.dtype.kind != "f" or motion.shape not in shapes):
            raise ImageError(
                f"motion is {motion.dtype} {motion.shape}, but color is {size_text(color)}; give floats of the same "
                "size with 2 to 4 channels, or none"
            )


@dataclass(frozen=True, eq=False)
class Frame:
    """What its neighbours need of a frame. It shares no memory with the caller, who may reuse the buffers."""

    packed: Packed
    exposure: float
    """This factor takes the caller's light to the packed light."""
    motion: tuple[Array, ...]
    """Each direction of the renderer's pass is (height, width, 2) float16. A pass of zeros counts as none."""
    origin: Array
    guided: bool
    kind: object
    """Only frames of one kind are blended: they agree in the picture's size, and in the types of their images."""
    direct: DirectLight | None

    @property
    def size(self) -> Array:
        """The width and the height."""
        return np.array([self.packed.width, self.packed.height])


def packed_frame(
    compute: Compute, images: Images, denoised: Array, scale: float | None, spare: Packed | None = None
) -> Frame:
    """`scale` is the option, which replaces the measured exposure. A `spare` of the right size is overwritten."""
    color, albedo, normal, motion, _, origin, display, lights, _ = images
    guides = [None if guide is None else plain(guide) for guide in (albedo, normal)]
    exposure = min((scale or measured_scale(denoised, color)) * GREY / pixels.MIDDLE_GREY, 1e37)
    packed = spare if spare and (spare.height, spare.width) == color.shape[:2] else Packed(*color.shape[:2])
    compute(_pack, [denoised, color, *guides, SampleFormat(denoised.dtype), float(exposure)], list(packed.layers))
    packed.pad()
    kind = display or color.shape[:2], color.shape[2:], [None if it is None else it.dtype.kind for it in images[:3]]
    vectors = () if motion is None else _vectors(compute, motion)
    direct = DirectLight(compute, lights, float(exposure), LARGEST) if lights.direct else None
    return Frame(packed, exposure, vectors, np.array(origin, np.float32), albedo is not None, kind, direct)


def _pack(
    denoised: Pixel, noisy: Pixel, albedo: Pixel | None, normal: Pixel | None, stored: SampleFormat, exposure: Expr
) -> tuple[list[Expr], ...]:
    """The layers of `warp_tables`. A noisy sample that is NaN or infinite gives way to the denoised one."""
    zero = exposure * 0

    def rgb(image: Pixel | None) -> list[Expr]:
        return (image.channels * 3)[:3] if image else [zero] * 3

    def rgba(image: Pixel) -> list[Expr]:
        return list(map(stored.value, [*rgb(image), *(image.channels[3:] or [zero])]))

    def bounded(values: list[Expr]) -> list[Expr]:
        return [value.nan_to_zero().clipped(-LARGEST, LARGEST) for value in values]

    def fitted(color: list[Expr]) -> tuple[list[Expr], Expr]:
        brightest = abs(color[0]).at_least(abs(color[1])).at_least(abs(color[2]))
        divisor = (brightest * exposure / LARGEST).clipped(1, LARGEST**2)
        return bounded([*(value * (exposure / divisor) for value in color[:3]), color[3]]), divisor.sqrt() - 1

    clean, given = rgba(denoised), rgba(noisy)
    given = [abs(value).if_at_most(pixels.FLOAT_MAX, value, other) for value, other in zip(given, clean, strict=True)]
    (clean, clean_excess), (given, given_excess) = fitted(clean), fitted(given)
    return clean, given, [*bounded(rgb(albedo)), clean_excess], [*bounded(rgb(normal)), given_excess]


def _vectors(compute: Compute, motion: Array) -> tuple[Array, ...]:
    """Half precision moves a vector of up to 64 pixels by at most 1/64 of a pixel."""
    sample = np.nan_to_num(lattice(motion, 64)[..., : motion.shape[2] // 2 * 2].astype(np.float64))
    centred = 0 < sample.min() <= sample.max() < 1 and abs(np.median(sample) - 0.5) < 0.1  # as Unreal's are
    pairs = (motion[..., first : first + 2] for first in range(0, motion.shape[2] - 1, 2))
    vectors = tuple(compute.new(_shifted, [pair, -0.5 if centred else 0.0], 2, np.float16) for pair in pairs)
    return vectors if any(it.view(np.uint32).max() for it in vectors) else ()


def _shifted(motion: Pixel, shift: Expr) -> Expr:
    """Adding also clears the sign of a negative zero, so that no motion is all zero bits."""
    return motion + shift
