"""PNG, TIFF and Radiance HDR, through OpenImageIO, which reads them at full precision."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO as oiio

from ..arrays.checks import TYPES, Array
from ..errors import FileError
from . import marks, png_chunks
from .picture import (
    MAX_EXPANSION,
    Layer,
    Picture,
    Pieces,
    Raster,
    check_data_size,
    check_size,
    damaged,
    only_layer,
    upright,
)
from .source import SourceFile

CHANNELS = {1: "Y", 2: "YA", 3: "RGB", 4: "RGBA"}
OIIO_TYPES = dict(zip(("half", "float", "double", "uint8", "uint16"), TYPES, strict=True))
SETTINGS: dict[str, dict[str, str | int]] = {
    "tiff": {"compression": "zip", "planarconfig": "contig", "tiff:half": 1},
    "png": {"png:compressionLevel": 3, "png:filter": 16},  # the "sub" filter suits smooth pictures
}
LAYOUT_ATTRIBUTES = (
    "oiio:BitsPerSample", "tiff:Compression", "tiff:PhotometricInterpretation", "tiff:PlanarConfiguration",
    "tiff:ColorSpace", "tiff:Predictor", "tiff:RowsPerStrip",
)  # fmt: skip
"""These describe the input's storage, and a 1-bit or palette file must not be written as one again."""
PLAIN_COLOR_MODELS = None, "RGB", "palette", "YCbCr"
BOUNDED_COMPRESSIONS = "none", "packbits", "lzw", "zip", "deflate", "jpeg"
"""`MAX_EXPANSION` holds for these methods of TIFF. Others can store a flat picture in almost nothing."""
MARK_FIELDS = {"tiff": "Software", "tga": "targa:ImageID"}
"""The mark is the last line of this text."""
RGBE_MAX = 1e38
CUT_SHORT = "premature end of data segment"
"""This is libjpeg's warning."""


class FlatPicture(Picture):
    def __init__(self, path: Path, format: str) -> None:
        self.path, self.format = path, format
        with SourceFile(path).opened() as file:
            data = file.read()
        try:
            self._chunks = png_chunks.parse(data) if format == "png" else []
        except ValueError as error:
            raise damaged(path, error) from None
        self.attributes = png_chunks.texts(self._chunks)
        if self._chunks:
            check_size(path, *png_chunks.size(self._chunks))
            data = b"".join([png_chunks.SIGNATURE, *(chunk for _, chunk in self._chunks)])
        request = oiio.ImageSpec()
        request["oiio:UnassociatedAlpha"] = 1  # as stored, rather than multiplied by alpha
        with _temporary_path(format) as copy:
            copy.write_bytes(data)
            if not (reader := oiio.ImageInput.open(str(copy), request)):
                raise damaged(path, _first_line(oiio.geterror, copy))
            try:
                self._adopt_header(reader.spec(), len(data))
                pixels = reader.read_image(0, 0, 0, self._spec.nchannels, oiio.UNKNOWN)
                if pixels is None or reader.has_error:
                    raise damaged(path, _first_line(reader.geterror, copy))
                several = reader.seek_subimage(1, 0) or any(kind == b"acTL" for kind, _ in self._chunks)
                _first_line(reader.geterror, copy)  # there being no second image is no error
            finally:
                reader.close()
        self._refuse(several, "holds several images", "Save each as a file")
        self._pixels: Array = pixels[..., [0, 0, 0, 1]] if pixels.shape[2] == 2 else pixels
        if format in MARK_FIELDS:
            self.mark = marks.found_in(_text(self._spec, MARK_FIELDS[format]))
        elif format == "hdr":
            self.mark = marks.found_in(data[: data.find(b"\n\n")])
        else:
            self.mark = self.attributes.get(marks.NAME, "")

    def _adopt_header(self, stated: Any, data_bytes: int) -> None:
        self._spec = spec = oiio.ImageSpec(stated)
        model = spec.get("tiff:ColorSpace")
        self._refuse(spec.depth > 1, "holds a volume", "Save each slice as a file")
        self._refuse(model not in PLAIN_COLOR_MODELS, f"is {model}", "Save it as RGB")
        self._refuse(spec.nchannels not in CHANNELS, f"has {spec.nchannels} channels", "Save it as RGB or RGBA")
        self._refuse(str(spec.format) not in OIIO_TYPES, f"holds {spec.format} samples", "Save it as float")
        check_size(self.path, spec.height, spec.width, spec.pixel_bytes())
        if self.format == "png" or spec.get("compression") in BOUNDED_COMPRESSIONS:
            bits = png_chunks.depth(self._chunks) if self._chunks else spec.get_int_attribute("oiio:BitsPerSample", 8)
            check_data_size(self.path, spec.height, spec.width, data_bytes, MAX_EXPANSION * 8 / max(1, bits))
        self.layers = [only_layer(spec.height, spec.width, CHANNELS[spec.nchannels])]
        self.srgb = str(spec.format).startswith("uint") and not png_chunks.is_linear(self._chunks)
        self.straight_alpha = bool(spec.get("oiio:UnassociatedAlpha"))

    def read(self, layer: Layer) -> Array:
        return self._pixels

    def lossy(self, layer: Layer) -> bool:
        return "jpeg" in self._spec.get_string_attribute("compression")

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        pixels = results[self.layers[0]]
        stored = pixels[..., 1::2] if self._spec.nchannels == 2 else pixels
        encoded = _write(self.format, oiio.ImageSpec(self._spec), stored, mark or self.mark)
        if self.format == "png":
            return png_chunks.with_mark(png_chunks.with_metadata(encoded, self._chunks), mark)
        return [encoded]

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        pixels = upright(pixels, self._spec.get_int_attribute("Orientation"))
        profile = self._spec.getattribute("ICCProfile")
        return Raster(pixels, self.srgb, self.straight_alpha, None if profile is None else bytes(profile))

    def _refuse(self, condition: object, cause: str, remedy: str) -> None:
        if condition:
            raise FileError(f"{self.path} {cause}, which cannot be denoised. {remedy}")


def jpeg_is_cut_short(data: bytes) -> bool:
    """Whether the decoder had to make up the last pixels. Pillow keeps quiet about that, and leaves them grey."""
    with _temporary_path("jpeg") as copy:
        copy.write_bytes(data)
        if not (reader := oiio.ImageInput.open(str(copy))):
            return CUT_SHORT in _first_line(oiio.geterror, copy)
        try:
            reader.read_scanline(reader.spec().height - 1)
            return CUT_SHORT in _first_line(reader.geterror, copy)
        finally:
            reader.close()


def encode(format: str, raster: Raster, mark: str) -> bytes:
    """A PNG gets its mark afterwards, from `png_chunks`."""
    height, width, channels = raster.pixels.shape
    kind = next(name for name, dtype in OIIO_TYPES.items() if dtype == raster.pixels.dtype.name)
    spec = oiio.ImageSpec(width, height, channels, kind)
    spec["oiio:UnassociatedAlpha"] = int(raster.straight_alpha)
    if raster.icc_profile:
        size = len(raster.icc_profile)
        spec.attribute("ICCProfile", f"uint8[{size}]", np.frombuffer(raster.icc_profile, np.uint8))
    return _write(format, spec, raster.pixels, mark)


def _write(format: str, spec: Any, pixels: Array, mark: str) -> bytes:
    for name in LAYOUT_ATTRIBUTES:
        spec.erase_attribute(name)
    for name, value in SETTINGS.get(format, {}).items():
        spec[name] = value
    if format == "tiff" and "DateTime" not in spec:
        spec["DateTime"] = ""  # or the writer would put in the time, and no two runs would give the same bytes
    if mark and format in MARK_FIELDS:
        text = marks.appended(_text(spec, MARK_FIELDS[format]), mark)
        spec.attribute(MARK_FIELDS[format], text.encode(errors="surrogateescape"))
    if format == "hdr":  # the writer wraps around what RGBE cannot hold
        pixels = np.nan_to_num(pixels).clip(0, RGBE_MAX)
    writer: Any = oiio.ImageOutput.create(format)
    with _temporary_path(format) as path:
        if not (writer.open(str(path), spec) and writer.write_image(np.ascontiguousarray(pixels)) and writer.close()):
            raise OSError(0, _first_line(writer.geterror, path))
        data = path.read_bytes()
    return data.replace(b"\n", b"\n" + marks.comment(mark), 1) if format == "hdr" else data


def _text(spec: Any, name: str) -> str:
    """The bytes of an attribute that are not UTF-8 are kept as surrogates."""
    try:
        return str(spec.get_string_attribute(name))
    except UnicodeDecodeError as error:
        return error.object.decode(errors="surrogateescape")


@contextmanager
def _temporary_path(format: str) -> Iterator[Path]:
    """The Python binding works only on paths, takes them only in UTF-8, and goes by their extensions."""
    with tempfile.TemporaryDirectory(prefix="denoise-") as folder:
        yield Path(folder, f"image.{format}")


def _first_line(take_error: Callable[[], str], temporary: Path) -> str:
    try:
        message = take_error()
    except UnicodeDecodeError as error:  # it quotes the file
        message = error.object.decode(errors="replace")
    return message.partition("\n")[0].replace(str(temporary), "it") or "OpenImageIO gives no cause"
