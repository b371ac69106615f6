"""The formats by name: files are read by what they hold, and written by their extension."""

import re
from pathlib import Path
from typing import NamedTuple

from ..arrays.checks import MAX_SIDE
from ..errors import FileError
from . import marks, pfm, png_chunks, pnm
from .color import PLAIN, VIEWING_OPTIONS, Viewing
from .convert import Capacity, converted
from .exr import container
from .exr import layers as exr
from .openimageio import require_openimageio
from .picture import Picture, Pieces, Raster, damaged, read_errors


class Format(NamedTuple):
    signature: bytes
    """This pattern matches a file's first bytes."""
    extensions: tuple[str, ...]
    capacity: Capacity
    max_side: int = MAX_SIDE


PNM_TAG = rb"(?:\xef\xbb\xbf)?P[%s][\s#]|\xff\xfeP\0[%s]\0"
"""The tag may follow the byte order mark of UTF-8 or UTF-16."""
TGA_HEADER = rb".(?:\x01[\x01\x09]|[\0\x01][\x02\x03\x0a\x0b]).{13}[\x08\x0f\x10\x18\x20][\0-\x3f]"
"""A TGA has no signature, so it is tried last, by its types of palette and image, its depth and its flags."""
SIGNATURE_BYTES = 18

FORMATS = {
    "exr": Format(re.escape(container.MAGIC), (".exr", ".cxr", ".sxr"), Capacity(("float32", "float16"), True)),
    "pfm": Format(rb"P[Ff]\s", (".pfm",), Capacity(("float32",), False)),
    "phm": Format(rb"P[Hh]\s", (".phm",), Capacity(("float16",), False)),
    "png": Format(re.escape(png_chunks.SIGNATURE), (".png",), Capacity(("uint8", "uint16"), True, profile=True)),
    "tiff": Format(
        rb"II[*+]\0|MM\0[*+]", (".tif", ".tiff"), Capacity(("float32", "uint16", "uint8"), True, profile=True)
    ),
    "jpeg": Format(rb"\xff\xd8\xff", (".jpg", ".jpeg"), Capacity(("uint8",), False, profile=True), 65_500),
    "webp": Format(rb"RIFF....WEBP", (".webp",), Capacity(("uint8",), True, grey=False, profile=True), 16_383),
    "hdr": Format(rb"#\?", (".hdr",), Capacity(("float32",), False, grey=False)),
    "ppm": Format(PNM_TAG % (b"36", b"36"), (".ppm", ".pnm"), Capacity(("uint8", "uint16"), False, grey=False)),
    "pgm": Format(PNM_TAG % (b"25", b"25"), (".pgm",), Capacity(("uint8", "uint16"), False, color=False)),
    "bmp": Format(rb"BM.{12}[\x0c-\x7c]\0\0\0", (".bmp",), Capacity(("uint8",), False)),
    "tga": Format(TGA_HEADER, (".tga",), Capacity(("uint8",), True), 65_535),
}
NEED_OPENIMAGEIO = "png", "tiff", "jpeg", "webp", "hdr", "tga"
NOT_LINEAR_LIGHT = "srgb", "normal", "directional"
"""These modes take numbers that have a curve already, or that are vectors."""
EXTENSIONS = {extension: name for name, format in FORMATS.items() for extension in format.extensions}


def check_regular(path: Path) -> None:
    """Refuse a folder, and a pipe, which would keep its reader waiting."""
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is {'a folder' if path.is_dir() else 'not a regular file'}; give an image file")


def open_picture(path: Path) -> Picture:
    with read_errors(path):
        check_regular(path)
        with path.open("rb") as file:
            start = file.read(SIGNATURE_BYTES)
        name = next((name for name, format in FORMATS.items() if re.match(format.signature, start, re.S)), None)
        if name is None and len(start) < SIGNATURE_BYTES:
            raise damaged(path, f"it has only {len(start)} bytes")
        if name is None:
            raise FileError(f"{path} is in no format that can be read; save it as one of {', '.join(EXTENSIONS)}")
        if name in NEED_OPENIMAGEIO:
            require_openimageio(path)
        if name == "exr":
            return exr.ExrPicture(path)
        if name in ("pfm", "phm"):
            return pfm.PfmPicture(path)
        if name in ("ppm", "pgm"):
            return pnm.PnmPicture(path, name)
        if name == "bmp":
            from .bmp import BmpPicture

            return BmpPicture(path)
        if name == "tga":
            from .tga import TgaPicture

            return TgaPicture(path)
        if name in ("jpeg", "webp"):
            from .jpeg_webp import PhotoPicture

            return PhotoPicture(path, name)
        from .png_tiff_hdr import FlatPicture

        return FlatPicture(path, name)


def output_format(path: Path) -> str:
    if path.suffix.lower() not in EXTENSIONS:
        raise FileError(f"cannot tell which format to write to {path}; end it in one of {', '.join(EXTENSIONS)}")
    if (name := EXTENSIONS[path.suffix.lower()]) in NEED_OPENIMAGEIO:
        require_openimageio(path)
    return name


def is_conversion(picture: Picture, output: Path, viewing: Viewing, mode: str) -> bool:
    """Whether the output is made by `encode`, rather than by the picture. What cannot be done is refused."""
    name = output_format(output)
    if not FORMATS[name].capacity.color and all(len(layer.colors) != 1 for layer in picture.layers):
        raise FileError(f"{output} can hold only grey, and {picture.path} is in colour; write a PPM")
    if not viewing:
        return name != picture.format
    if not FORMATS[name].capacity.display_types:
        raise FileError(f"{output} would hold linear light; write a format such as PNG, or drop {VIEWING_OPTIONS}")
    if picture.srgb or mode in NOT_LINEAR_LIGHT:
        cause = "is already encoded for a display" if picture.srgb else f"holds no linear light in mode {mode!r}"
        raise FileError(f"{picture.path} {cause}; give a linear render, or drop {VIEWING_OPTIONS}")
    if output.exists() and output.samefile(picture.path):
        raise FileError(f"replacing {output} would lose its linear light; choose another output")
    return True


def encode(name: str, raster: Raster, signed: bool = False, viewing: Viewing = PLAIN, mark: str = "") -> Pieces:
    raster = converted(raster, FORMATS[name].capacity, signed, viewing)
    if name == "exr":
        return exr.encode(raster, mark)
    if name in ("pfm", "phm"):
        return pfm.encode(raster.pixels)
    if name in ("ppm", "pgm"):
        return pnm.encode(raster.pixels, comments=marks.comment(mark))
    if name == "bmp":
        from . import bmp

        return bmp.encode(raster.pixels)
    if name in ("jpeg", "webp"):
        from . import jpeg_webp

        return jpeg_webp.encode(name, raster, mark)
    from . import png_tiff_hdr

    data = png_tiff_hdr.encode(name, raster, mark)
    return png_chunks.with_mark(png_chunks.for_display(data, viewing.code_points()), mark) if name == "png" else [data]
