"""Formats that hold one image, through OpenImageIO: PNG, TIFF, JPEG, WebP and Radiance HDR."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO as oiio

from ..errors import FileError
from ..images import TYPES, Array
from . import png_chunks
from .picture import Layer, Picture, Pieces, Raster, check_size, damaged, only_layer

CHANNELS = {1: "Y", 2: "YA", 3: "RGB", 4: "RGBA"}
OIIO_TYPES = dict(zip(("half", "float", "double", "uint8", "uint16"), TYPES, strict=True))
SETTINGS: dict[str, dict[str, str | int]] = {
    "jpeg": {"compression": "jpeg:97", "jpeg:subsampling": "4:4:4"},
    "webp": {"compression": "lossless:25"},
    "tiff": {"compression": "zip"},
    "png": {"png:compressionLevel": 3, "png:filter": 16},  # the "sub" filter suits smooth pictures
}
LAYOUT_ATTRIBUTES = (
    "oiio:BitsPerSample|tiff:(Compression|Photometric.*|ColorSpace|Predictor|RowsPerStrip)|ICCProfile:.*"
)
# For each EXIF orientation: whether to swap the axes, then the steps down and across.
ORIENTATIONS = {
    2: (0, 1, -1),
    3: (0, -1, -1),
    4: (0, -1, 1),
    5: (1, 1, 1),
    6: (1, 1, -1),
    7: (1, -1, -1),
    8: (1, -1, 1),
}


class FlatPicture(Picture):
    def __init__(self, path: Path, format: str) -> None:
        self.path, self.format = path, format
        data = path.read_bytes()
        try:
            self._chunks = png_chunks.parse(data) if format == "png" else []
        except ValueError as error:
            raise damaged(path, error) from None
        request = oiio.ImageSpec()
        request["oiio:UnassociatedAlpha"] = 1  # as stored, rather than multiplied by alpha
        with _temporary_path(format) as copy:
            copy.write_bytes(data)
            if not (reader := oiio.ImageInput.open(str(copy), request)):
                raise damaged(path, _first_line(oiio.geterror(), copy))
            try:
                self._adopt_header(reader)
                pixels, complaint = reader.read_image(0, 0, 0, self._spec.nchannels, oiio.UNKNOWN), reader.geterror()
            finally:
                reader.close()
        if pixels is None or complaint:  # a truncated JPEG gives pixels as well
            raise damaged(path, _first_line(complaint, copy))
        self._pixels: Array = pixels[..., [0, 0, 0, 1]] if pixels.shape[2] == 2 else pixels

    def _adopt_header(self, reader: Any) -> None:
        self._spec = spec = oiio.ImageSpec(reader.spec())
        several = reader.seek_subimage(1, 0) or any(kind == b"acTL" for kind, _ in self._chunks)
        reader.geterror()  # there being no second image is no error
        self._refuse(several or spec.depth > 1, "holds several images", "Save each as a file")
        inked = "CMYK" in (spec.get("jpeg:ColorSpace"), spec.get("tiff:ColorSpace"))
        self._refuse(inked or spec.get("jpeg:ColorSpace") == "YCbCrK", "is CMYK", "Save it as RGB")
        self._refuse(spec.nchannels not in CHANNELS, f"has {spec.nchannels} channels", "Save it as RGB or RGBA")
        self._refuse(str(spec.format) not in OIIO_TYPES, f"holds {spec.format} samples", "Save it as float")
        check_size(self.path, spec.height, spec.width, spec.pixel_bytes())
        self.layers = [only_layer(spec.height, spec.width, CHANNELS[spec.nchannels])]
        linear = str(spec.get("oiio:ColorSpace", "")).lower().startswith("lin") and self.format == "png"
        self.srgb = str(spec.format).startswith("uint") and not linear
        self.straight_alpha = bool(spec.get("oiio:UnassociatedAlpha"))

    def read(self, layer: Layer) -> Array:
        return self._pixels

    def rewritten(self, results: Mapping[Layer, Array]) -> Pieces:
        pixels = results[self.layers[0]]
        encoded = _write(
            self.format, oiio.ImageSpec(self._spec), pixels[..., 1::2] if self._spec.nchannels == 2 else pixels
        )
        return png_chunks.with_metadata(encoded, self._chunks) if self.format == "png" else [encoded]

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        swap, down, across = ORIENTATIONS.get(self._spec.get_int_attribute("Orientation"), (0, 1, 1))
        upright = (pixels.transpose(1, 0, 2) if swap else pixels)[::down, ::across]
        profile = self._spec.getattribute("ICCProfile")
        return Raster(upright, self.srgb, self.straight_alpha, None if profile is None else bytes(profile))

    def _refuse(self, condition: object, cause: str, remedy: str) -> None:
        if condition:
            raise FileError(f"{self.path} {cause}, which cannot be denoised. {remedy}")


def encode(format: str, raster: Raster) -> Pieces:
    height, width, channels = raster.pixels.shape
    kind = next(name for name, dtype in OIIO_TYPES.items() if dtype == raster.pixels.dtype.name)
    spec = oiio.ImageSpec(width, height, channels, kind)
    spec["oiio:UnassociatedAlpha"] = int(raster.straight_alpha)
    if raster.icc_profile:
        size = len(raster.icc_profile)
        spec.attribute("ICCProfile", f"uint8[{size}]", np.frombuffer(raster.icc_profile, np.uint8))
    return [_write(format, spec, raster.pixels)]


def _write(format: str, spec: Any, pixels: Array) -> bytes:
    spec.erase_attribute(LAYOUT_ATTRIBUTES)
    for name, value in SETTINGS.get(format, {}).items():
        spec[name] = value
    spec["tiff:half"] = 1
    writer: Any = oiio.ImageOutput.create(format)
    with _temporary_path(format) as path:
        if not (writer.open(str(path), spec) and writer.write_image(np.ascontiguousarray(pixels)) and writer.close()):
            raise OSError(0, _first_line(writer.geterror(), path))
        return path.read_bytes()


@contextmanager
def _temporary_path(format: str) -> Iterator[Path]:
    """The Python binding works only on paths, takes them only in UTF-8, and goes by their extensions."""
    with tempfile.TemporaryDirectory(prefix="denoise-") as folder:
        yield Path(folder, f"image.{format}")


def _first_line(message: str, temporary: Path) -> str:
    return message.partition("\n")[0].replace(str(temporary), "it")
