"""JPEG and WebP, through Pillow, which hands their metadata over byte for byte."""

import io
import re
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
from . import marks
from .picture import Layer, Picture, Pieces, Raster, check_data_size, check_size, damaged, only_layer, upright
from .png_tiff_hdr import jpeg_is_cut_short
from .source import SourceFile

SETTINGS: dict[str, dict[str, Any]] = {
    "jpeg": {"quality": 97, "subsampling": "4:4:4"},
    "webp": {"lossless": True, "exact": True, "quality": 25, "method": 2},
}
METADATA = "icc_profile", "exif", "xmp", "comment", "dpi"
CHANNELS = {"L": "Y", "RGB": "RGB", "RGBA": "RGBA"}
JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
"""A marker that is followed by the length of its segment."""
FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
SCAN_MARKER, END_OF_IMAGE = 0xDA, b"\xff\xd9"
JPEG_PIXELS_PER_BYTE = 8 * 64
"""Each block of 8x8 pixels takes at least a bit."""
MARK_CHUNK = b"dnsd"
"""Readers of WebP skip the chunks that they do not know."""
WEBP_HAS_ALPHA = 0x10


class PhotoPicture(Picture):
    srgb = straight_alpha = True

    def __init__(self, path: Path, format: str) -> None:
        self.path, self.format = path, format
        with SourceFile(path).opened() as file:
            self._data = file.read()
        self._image = self._open_jpeg() if format == "jpeg" else self._open_webp()
        if getattr(self._image, "is_animated", False):
            raise FileError(f"{path} holds several images, which cannot be denoised. Save each as a file")
        if self._image.mode not in CHANNELS:
            raise FileError(f"{path} is {self._image.mode}, which cannot be denoised. Save it as RGB")
        self.layers = [only_layer(*self._size[::-1], CHANNELS[self._image.mode])]
        texts = self._image.info if format == "jpeg" else {"comment": dict(_riff_chunks(self._data)).get(MARK_CHUNK)}
        self.mark = marks.found_in(bytes(texts.get("comment") or b""))

    def _open_jpeg(self) -> Image.Image:
        """Pillow's limit on size is a global setting, so it is shown the header with a size of one pixel."""
        data = self._data
        with self._checked():
            size_at, scan_at = _jpeg_offsets(data)
            height, width = struct.unpack_from(">HH", data, size_at)
            image = JpegImageFile(io.BytesIO(data[:size_at] + b"\0\1\0\1" + data[size_at + 4 : scan_at]))
        self._size = width, height
        check_size(self.path, height, width, 4)
        if (end := data.rfind(END_OF_IMAGE, scan_at)) < 0:
            raise damaged(self.path, "it ends before its pixels do")
        check_data_size(self.path, height, width, end - scan_at, JPEG_PIXELS_PER_BYTE)
        return image

    def _open_webp(self) -> Image.Image:
        with self._checked():
            image = WebPImageFile(io.BytesIO(self._data))
        self._size = image.size
        check_size(self.path, image.height, image.width, 4)
        if self._is_lossy():
            check_data_size(self.path, image.height, image.width, len(self._data))
        return image

    def read(self, layer: Layer) -> Array:
        mode = self._image.mode
        if self.format == "jpeg" and jpeg_is_cut_short(self._data):
            raise damaged(self.path, "it ends before its pixels do")
        with self._checked():
            if self.format == "jpeg":
                return np.atleast_3d(np.asarray(Image.frombytes(mode, self._size, self._data, "jpeg", mode, "")))
            self._image.load()
        return np.atleast_3d(np.asarray(self._image))

    def lossy(self, layer: Layer) -> bool:
        return self._is_lossy()

    def _is_lossy(self) -> bool:
        return self.format == "jpeg" or b"VP8 " in dict(_riff_chunks(self._data))

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        info = self._image.info
        metadata = {name: info[name] for name in METADATA if info.get(name)}
        return _write(self.format, results[self.layers[0]], metadata, mark or self.mark)

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        with self._checked():
            orientation = self._image.getexif().get(ExifTags.Base.Orientation)
        return Raster(upright(pixels, orientation), True, True, self._image.info.get("icc_profile"))

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except Image.DecompressionBombError:
            raise FileError(f"{self.path} has more pixels than Pillow will read. Save it as PNG or TIFF") from None
        except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
            raise damaged(self.path, error) from None


def _jpeg_offsets(data: bytes) -> tuple[int, int]:
    """Where the height and width are stated, and where the compressed pixels begin."""
    at, sizes_at = 2, list[int]()
    while segment := JPEG_SEGMENT.search(data, at):
        at = segment.start(2) + int.from_bytes(segment[2])
        if segment[1][0] in FRAME_MARKERS:
            sizes_at.append(segment.end() + 1)
        elif segment[1][0] == SCAN_MARKER and len(sizes_at) == 1:
            return sizes_at[0], at
    raise ValueError("it does not state one size and then its pixels")


def _riff_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at = 12
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        yield kind, memoryview(data)[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def encode(format: str, raster: Raster, mark: str) -> Pieces:
    return _write(format, raster.pixels, {"icc_profile": raster.icc_profile} if raster.icc_profile else {}, mark)


def _write(format: str, pixels: Array, metadata: dict[str, Any], mark: str) -> Pieces:
    if mark and format == "jpeg":
        metadata["comment"] = marks.appended(metadata.get("comment", b"").decode("latin-1"), mark).encode("latin-1")
    stream = io.BytesIO()
    image = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    image.save(stream, format, **SETTINGS[format], **metadata)
    return [_marked_webp(stream.getvalue(), image, mark) if mark and format == "webp" else stream.getvalue()]


def _marked_webp(data: bytes, image: Image.Image, mark: str) -> bytes:
    """Only the extended layout, which begins with a VP8X chunk, may have further chunks."""
    body = data[12:] + _riff_chunk(MARK_CHUNK, marks.line(mark).encode())
    if not body.startswith(b"VP8X"):
        size = b"".join((side - 1).to_bytes(3, "little") for side in image.size)
        body = _riff_chunk(b"VP8X", struct.pack("<I", WEBP_HAS_ALPHA * (image.mode == "RGBA")) + size) + body
    return _riff_chunk(b"RIFF", b"WEBP" + body)


def _riff_chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)
