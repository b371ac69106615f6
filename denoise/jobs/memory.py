"""`denoise_layers`: a render's passes in memory, taken the way of a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Unpack, cast

import numpy as np

from denoise_kernels.regions import Region, Span

from ..arrays.checks import Array, check_image, native
from ..denoiser import warm_denoiser
from ..errors import FileError, ImageError, OptionError
from ..files.guides import Guide
from ..files.items import Item
from ..files.request import Request
from ..files.source import Source
from ..formats.picture import Layer, Picture, Pieces
from ..notices import Notice
from ..options import NoiseArguments, OptionArguments, Options, check_samples
from ..progress import ProgressCallback
from .file import FileJob, check_request
from .processor import default_quality
from .report import LayerReport

CHANNELS = {1: "Y", 2: "UV", 3: "RGB", 4: "RGBA"}
NAME = Path("the render")
"""Messages give this where they would name a file."""


@dataclass(frozen=True)
class DenoisedLayers:
    images: dict[str, Array]
    """The layers that changed, by name, as new arrays of the given shapes and types."""
    layers: tuple[LayerReport, ...]
    notices: tuple[Notice, ...]
    mark: str
    """A file that is saved with these images should have this text in its header, under the name `denoised`."""


def denoise_layers(
    layers: Mapping[str, Any],
    *,
    passes: bool = False,
    samples: float | None = None,
    max_samples: float | None = None,
    progress: ProgressCallback | None = None,
    **options: Unpack[OptionArguments],
) -> DenoisedLayers:
    """Denoise a render's named layers, with the pixels that `denoise_file` gives for an EXR of them.

    The names are the renderer's, such as "Combined" or "ViewLayer.Denoising Albedo". Each image is (height, width) or
    (height, width, 1 to 4), with its top row first, and is only read. It may be any object that has a `shape` and
    that `numpy.asarray` takes, and is then fetched only if it is needed. The keywords are those of `denoise_file`,
    and `max_samples` that of `denoise`.
    """
    check_samples(samples)
    check_samples(max_samples, "max_samples")
    if samples and max_samples:
        raise OptionError("samples and max_samples contradict each other; give one of them")
    denoiser = warm_denoiser({"quality": default_quality(Options.of(options)), **options})
    check_request(request := Request(passes=passes), denoiser.options)
    picture, counts = HeldPicture(layers), {"samples": samples, "max_samples": max_samples}
    opener: Any = partial(HeldSource, picture, {name: count for name, count in counts.items() if count})
    item = Item(NAME, NAME.with_suffix(".exr"), {}, None, opener=opener)
    try:
        job = FileJob(item, request, denoiser, progress=progress)
        job.denoise()
        job.encode()
    except FileError as error:
        raise ImageError(str(error)) from None
    report = job.report()
    return DenoisedLayers(picture.results, report.layers, report.notices, picture.mark)


class HeldSource(Source):
    def __init__(self, picture: Picture, noise: Any, item: Item, request: Request, options: Options) -> None:
        self._held, self._noise = picture, cast(NoiseArguments, noise)
        super().__init__(item, request, options)

    def noise(self, color: Layer, guides: Sequence[Guide | None], is_beauty: bool) -> NoiseArguments:
        return self._noise

    def _open(self, options: Options) -> Picture:
        return self._held


class HeldPicture(Picture):
    """It acts as an EXR whose layers are the caller's images. Rewriting it keeps the results and makes no bytes."""

    path, format = NAME, "exr"

    def __init__(self, images: Mapping[str, Any]) -> None:
        if not isinstance(images, Mapping) or not images:
            raise ImageError("layers holds no named image; give a dictionary such as {'Combined': color}")
        self._images = images
        self.layers = [_layer(name, image) for name, image in images.items()]
        first = self.layers[0]
        if other := next((layer for layer in self.layers if layer.window != first.window), None):
            raise ImageError(f"the layers {first.name!r} and {other.name!r} differ in size; render them alike")
        self.srgb = self.straight_alpha = all(
            np.dtype(getattr(it, "dtype", float)).kind == "u" for it in images.values()
        )
        self.results: dict[str, Array] = {}

    def read(self, layer: Layer) -> Array:
        given = self._images[layer.name]
        check_image(f"the layer {layer.name!r}", image := np.asarray(given), given)
        return native(image.reshape(*image.shape[:2], -1))

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        self.results = {it.name: image.reshape(np.shape(self._images[it.name])) for it, image in results.items()}
        self.mark = mark
        return ()


def _layer(name: str, image: Any) -> Layer:
    shape = tuple(np.shape(image))
    channels = CHANNELS.get(shape[2] if len(shape) == 3 else 1)
    if not (isinstance(name, str) and channels and len(shape) in (2, 3) and all(shape)):
        raise ImageError(f"the layer {name!r} has shape {shape}; give a name to each (height, width, 1 to 4) image")
    colors = channels.rstrip("A") * (len(channels) != 2)
    return Layer(name, "", tuple(channels), tuple(colors), Region(Span(0, shape[0]), Span(0, shape[1])))
