"""`denoise_passes`."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from ..arrays import interop
from ..arrays.checks import Array, check_image
from ..denoiser import warm_denoiser
from ..devices.engine import device_errors
from ..errors import ImageError
from ..notices import Notice
from ..options import OptionArguments
from ..progress import Monitor
from .split import Beauty, check_options, denoise_split


def denoise_passes(
    color: Any,
    passes: Mapping[str, Any],
    albedo: Any = None,
    normal: Any = None,
    *,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> tuple[Array, dict[str, Any]]:
    """Denoise the beauty and the light among `passes`, so that what added up before still does.

    `passes` holds images by the renderer's names, such as "DiffDir", with the colour passes that they are multiplied
    by. Returns the beauty and every pass: denoised light as new numpy arrays, and the rest as they were given.
    """
    denoiser = warm_denoiser(options)
    check_options(denoiser.options)
    if not isinstance(passes, Mapping) or not all(isinstance(name, str) for name in passes):
        raise ImageError(f"passes is a {type(passes).__name__}; give a dictionary of images by name")

    def on_host(name: str, image: Any) -> Any:
        with device_errors():
            return image if image is None else np.asarray(interop.as_array(name, image, denoiser.options.device))

    beauty = Beauty(on_host("color", color), on_host("albedo", albedo), on_host("normal", normal))
    check_image("color", beauty.color, color)
    images = {name: on_host(name, image) for name, image in passes.items() if image is not None}
    split = denoise_split(denoiser, beauty, images, Monitor(None, notices))
    return split.beauty, {**passes, **split.passes}
