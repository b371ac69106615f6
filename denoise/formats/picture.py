"""What the rest of the library sees of an image file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

import numpy as np

from denoise_kernels.regions import Region, Span

from ..arrays.checks import MAX_SIDE, Array
from ..errors import FileError
from ..notices import Notice

Pieces = Iterable[bytes | memoryview]
"""A file's content, in order. It can be iterated only once, and may do its encoding, and fail, meanwhile."""

Chromaticities = tuple[float, ...]
"""x and y of red, green, blue and white."""

CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
MAX_EXPANSION = 2560
"""No stream of LZW, deflate, run lengths or Huffman codes decodes to more than this many times its size."""
ORIENTATIONS: dict[object, tuple[int, int, int]] = {
    2: (0, 1, -1), 3: (0, -1, -1), 4: (0, -1, 1), 5: (1, 1, 1), 6: (1, 1, -1), 7: (1, -1, -1), 8: (1, -1, 1),
}  # fmt: skip
"""For each EXIF orientation: whether to swap the axes, then the steps down and across."""


@dataclass(frozen=True)
class Layer:
    name: str
    """The name is empty for a file's bare channels."""
    view: str
    """The stereo view, if any."""
    channels: tuple[str, ...]
    """Every channel's name, without the layer's."""
    colors: tuple[str, ...]
    """The three channels that make an image, or the one of a grey image. Empty for other data."""
    window: Region
    """The pixels that it covers, in the file's coordinates."""
    part: int = 0
    whole: "Layer | None" = None
    """The file's layer that this is one channel of, if `only` made it."""

    @property
    def label(self) -> str:
        channel = self.channels[0] if self.whole and len(self.whole.channels) > 1 else ""
        return ".".join(filter(None, (self.name, self.view, channel))) or "".join(self.colors or self.channels)

    def only(self, channel: str) -> "Layer":
        """One channel of an EXR's layer as a grey image, such as the Z of a mist pass."""
        if self.channels == self.colors == (channel,):
            return self
        return replace(self, channels=(channel,), colors=(channel,), whole=self)


@dataclass(frozen=True)
class Raster:
    """One layer as it is displayed, apart from any format."""

    pixels: Array
    """(height, width, 1 | 3 | 4). A fourth channel is alpha."""
    srgb: bool = False
    straight_alpha: bool = False
    icc_profile: bytes | None = None
    chromaticities: Chromaticities | None = None


class Picture(ABC):
    """An image file. Its pixels may be decoded only when they are asked for, so reading can raise `FileError`."""

    path: Path
    format: str
    layers: Sequence[Layer]
    software: str = ""
    """Header text that may tell which renderer wrote it."""
    attributes: Mapping[str, str] = MappingProxyType({})
    """The header's text and plain numbers, as text, by their names."""
    mark: str = ""
    """The text that `rewritten` or `encode` left in the header, which says what denoised the file."""
    srgb: bool = False
    """Whether its numbers are display-encoded rather than linear."""
    straight_alpha: bool = False
    display: Region | None = None
    """The frame, in formats whose layers may cover more or less than it."""
    threads: int = 1
    """How many threads its codec may use. Whoever opened it may set this."""

    @abstractmethod
    def read(self, layer: Layer) -> Array:
        """The layer's `colors`, and its alpha if it has one: (height, width, 1 | 3 | 4), to be read only."""

    def read_vectors(self, layer: Layer) -> Array:
        """Up to four channels in their natural order, such as X, Y, Z, W, whether or not they make an image."""
        return self.read(layer)

    def preload(self, layers: Iterable[Layer], vectors: Iterable[Layer] = ()) -> None:
        """Announce what `read` and `read_vectors` will be asked for, and hold it until then.

        Layers that are compressed together, as in a single-part EXR, are then decoded in one pass and not one each.
        """
        return None

    @abstractmethod
    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        """This file, with those layers replaced by images shaped as `read` gives them.

        A `mark` takes the place of the file's own, if the format has room for text.
        """

    def added_layer(self, like: Layer, name: str) -> Layer:
        """A new layer that is stored as `like` is. `rewritten` adds it to the file if the results hold it."""
        raise FileError(
            f"{self.path} is a {self.format.upper()} file, which holds only one layer, so {name} cannot be added "
            "to it. Render to EXR, or keep the input beside the output"
        )

    def restate(self, attribute: str, number: int) -> None:
        """Have `rewritten` give one of the `attributes` another value, if the format allows."""
        return None

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        return Raster(pixels, self.srgb, self.straight_alpha)

    def lossy(self, layer: Layer) -> bool:
        """Whether the layer is stored with a compression that changes pixels visibly, as JPEG's does."""
        return False

    def is_deep(self, layer: Layer) -> bool:
        """Whether each pixel is a list of samples, which `read` flattens and `rewritten` changes to match."""
        return False

    def obstacle(self, layer: Layer) -> str | None:
        """What keeps this layer from being read and replaced."""
        return None

    def check_rewritable(self, layer: Layer) -> None:
        if obstacle := self.obstacle(layer):
            raise FileError(
                f"{self.path}: the part that holds {layer.label} is {obstacle}, which cannot be denoised. "
                "Save it as a flat RGB image"
            )

    def side_effects(self, layer: Layer) -> list[Notice]:
        """What else `rewritten` changes when it replaces this layer."""
        return []


def only_layer(height: int, width: int, channels: str) -> Layer:
    return Layer("", "", tuple(channels), tuple(channels.rstrip("A")), Region(Span(0, height), Span(0, width)))


def aligned(image: Array, window: Region, target: Region) -> Array:
    """An image that covers `window`, moved by pixel coordinates onto `target`. What it lacks is zero."""
    if window == target:
        return image
    result = np.zeros((target.rows.size, target.columns.size, image.shape[2]), image.dtype)
    common = [Span(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(window, target, strict=True)]
    if all(span.size > 0 for span in common):
        into, out_of = (
            tuple(slice(*span.moved(-origin.start)) for span, origin in zip(common, region, strict=True))
            for region in (target, window)
        )
        result[into] = image[out_of]
    return result


def upright(image: Array, exif_orientation: object) -> Array:
    swap, down, across = ORIENTATIONS.get(exif_orientation, (0, 1, 1))
    return (image.transpose(1, 0, 2) if swap else image)[::down, ::across]


def check_size(path: Path, height: int, width: int, pixel_bytes: int) -> None:
    """Refuse what a header claims, before anything of that size is filled."""
    if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
        raise FileError(
            f"{path} claims to be {width}x{height}, outside the limit of 1 to {MAX_SIDE} pixels a side. If it "
            "really is that large, render it in parts"
        )
    size_bytes = 2 * height * width * pixel_bytes  # the pixels and the result
    try:
        for setting in CONTAINER_LIMITS:  # a container's limit kills the process rather than failing it
            with suppress(OSError, ValueError):
                if size_bytes > int(Path(setting).read_text()):
                    raise MemoryError
        np.empty(size_bytes, np.uint8)  # This takes only addresses, which are denied if they cannot be backed.
    except MemoryError:
        raise FileError(
            f"{path} claims to be {width}x{height}, which needs {size_bytes / 1e9:.1f} GB, more memory than "
            "this process may have. Use a larger machine, or render it in parts"
        ) from None


def check_data_size(
    path: Path, height: int, width: int, data_bytes: int, pixels_per_byte: float = MAX_EXPANSION
) -> None:
    """Refuse a size that the data cannot hold. Decoders fill all of it before they notice, if they ever do."""
    if height * width > data_bytes * pixels_per_byte:
        raise damaged(path, f"its {data_bytes} bytes cannot hold the {width}x{height} pixels that it claims")


@contextmanager
def read_errors(path: Path) -> Iterator[None]:
    try:
        with memory_errors(path):
            yield
    except OSError as error:
        cause = f"{error.filename or path}: {error.strerror}"
        raise FileError(f"cannot read {cause}. Check the path and its permissions") from None


@contextmanager
def memory_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise FileError(
            f"{path} needs more memory than this process may have. Use a larger machine, or render it in parts"
        ) from None


def changed(path: Path) -> FileError:
    return FileError(f"{path} changed while it was being denoised; run again when it is finished")


def damaged(path: Path, cause: object) -> FileError:
    return FileError(f"{path} is damaged or incomplete: {cause}. If it is still being written, try again later")
