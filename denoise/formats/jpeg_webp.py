"""JPEG and WebP, through Pillow, which hands their metadata over byte for byte."""

import io
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ExifTags, Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.WebPImagePlugin import WebPImageFile

from ..arrays.checks import Array
from ..errors import FileError
from .picture import Layer, Picture, Pieces, Raster, check_size, damaged, only_layer, upright

READERS = {"jpeg": JpegImageFile, "webp": WebPImageFile}
"""`Image.open` would apply a size limit of its own."""
SETTINGS: dict[str, dict[str, Any]] = {
    "jpeg": {"quality": 97, "subsampling": "4:4:4"},
    "webp": {"lossless": True, "exact": True, "quality": 25, "method": 2},
}
METADATA = "icc_profile", "exif", "xmp", "comment", "dpi"
CHANNELS = {"L": "Y", "RGB": "RGB", "RGBA": "RGBA"}


class PhotoPicture(Picture):
    srgb = straight_alpha = True

    def __init__(self, path: Path, format: str) -> None:
        self.path, self.format = path, format
        data = path.read_bytes()
        with self._checked():
            self._image = image = READERS[format](io.BytesIO(data))
        if getattr(image, "is_animated", False):
            raise FileError(f"{path} holds several images, which cannot be denoised. Save each as a file")
        if image.mode not in CHANNELS:
            raise FileError(f"{path} is {image.mode}, which cannot be denoised. Save it as RGB")
        self._lossy = format == "jpeg" or b"VP8 " in _riff_chunk_types(data)
        check_size(path, image.height, image.width, 4)
        self.layers = [only_layer(image.height, image.width, CHANNELS[image.mode])]

    def read(self, layer: Layer) -> Array:
        with self._checked():
            self._image.load()
        return np.atleast_3d(np.asarray(self._image))

    def lossy(self, layer: Layer) -> bool:
        return self._lossy

    def rewritten(self, results: Mapping[Layer, Array]) -> Pieces:
        info = self._image.info
        return _write(self.format, results[self.layers[0]], {name: info[name] for name in METADATA if info.get(name)})

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        with self._checked():
            orientation = self._image.getexif().get(ExifTags.Base.Orientation)
        return Raster(upright(pixels, orientation), True, True, self._image.info.get("icc_profile"))

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
            raise damaged(self.path, error) from None


def _riff_chunk_types(data: bytes) -> Iterator[bytes]:
    at = 12
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        yield kind
        at += 8 + size + size % 2


def encode(format: str, raster: Raster) -> Pieces:
    return _write(format, raster.pixels, {"icc_profile": raster.icc_profile} if raster.icc_profile else {})


def _write(format: str, pixels: Array, metadata: dict[str, Any]) -> Pieces:
    stream = io.BytesIO()
    image = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    image.save(stream, format, **SETTINGS[format], **metadata)
    return [stream.getvalue()]
