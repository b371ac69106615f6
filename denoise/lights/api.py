"""`denoise_beauty` and `denoise_passes`."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from denoise_kernels.regions import Region, Span

from ..arrays import interop
from ..arrays.checks import Array, check_image, checked_region
from ..denoiser import warm_denoiser
from ..devices.engine import device_errors
from ..errors import ImageError
from ..notices import Notice
from ..options import NoiseArguments, OptionArguments, Options
from ..progress import Monitor, ProgressCallback
from .found import Lights, find_lights, wanted
from .parts import Beauty, denoise_in_parts
from .split import check_options, check_passes, denoise_split


def denoise_beauty(
    color: Any,
    passes: Mapping[str, Any],
    albedo: Any = None,
    normal: Any = None,
    *,
    region: tuple[slice, slice] | Region | None = None,
    mask: Any = None,
    samples: float | None = None,
    progress: ProgressCallback | None = None,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> Array:
    """Denoise the beauty with the help of its light passes, as a file's is, and return it as a new numpy array.

    `passes` is as for `denoise_passes`, and is only read. The quality is "high" unless it is given. The other keywords
    are those of `denoise`.
    """
    denoiser = warm_denoiser({"quality": "high", **options})
    check_options(denoiser.options)
    beauty, monitor = _beauty(denoiser.options, color, albedo, normal, mask, samples), Monitor(progress, notices)
    lights = lights_among(denoiser.options, beauty.color, passes, monitor.notices)
    inside = checked_region(region, Region(*(Span(0, size) for size in beauty.color.shape[:2])))
    result = denoise_in_parts(denoiser, beauty, lights, monitor, region=inside)
    monitor.advance(1)
    return result


def denoise_passes(
    color: Any,
    passes: Mapping[str, Any],
    albedo: Any = None,
    normal: Any = None,
    *,
    samples: float | None = None,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> tuple[Array, dict[str, Any]]:
    """Denoise the beauty and the light among `passes`, so that what added up before still does.

    `passes` holds images by the renderer's names, such as "DiffDir", with the colour passes that they are multiplied
    by. Returns the beauty and every pass: denoised light as new numpy arrays, and the rest as they were given.
    """
    denoiser = warm_denoiser(options)
    check_options(denoiser.options)
    beauty = _beauty(denoiser.options, color, albedo, normal, None, samples)
    split = denoise_split(denoiser, beauty, _passes(denoiser.options, passes), Monitor(None, notices))
    return split.beauty, {**passes, **split.passes}


def lights_among(options: Options, color: Array, passes: Mapping[str, Any], notices: list[Notice]) -> Lights:
    """The parts of a beauty that a caller's passes hold."""
    check_passes(color, images := _passes(options, passes))
    if not (names := wanted(images, options.quality == "best")):
        notices.append(Notice("no-passes", "no pass has the name of direct light, and no two those of light groups"))
    return find_lights(color, names, images.__getitem__, notices)


def _beauty(options: Options, color: Any, albedo: Any, normal: Any, mask: Any, samples: float | None) -> Beauty:
    named = ("color", color), ("albedo", albedo), ("normal", normal), ("mask", mask)
    images = [_on_host(options, name, image) for name, image in named]
    check_image("color", images[0], color)
    return Beauty(*images)._replace(noise=NoiseArguments(samples=samples))


def _passes(options: Options, passes: Mapping[str, Any]) -> dict[str, Array]:
    if not isinstance(passes, Mapping) or not all(isinstance(name, str) for name in passes):
        raise ImageError(f"passes is a {type(passes).__name__}; give a dictionary of images by name")
    return {name: _on_host(options, name, image) for name, image in passes.items() if image is not None}


def _on_host(options: Options, name: str, image: Any) -> Any:
    with device_errors():
        return image if image is None else np.asarray(interop.as_array(name, image, options.device))
