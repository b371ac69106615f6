"""The formats by name: files are read by what they hold, and written by their extension."""

import re
from pathlib import Path
from typing import NamedTuple

from ..arrays.checks import MAX_SIDE
from ..errors import FileError
from . import pfm, png_chunks
from .color import PLAIN, Viewing
from .convert import Capacity, converted
from .exr import container
from .exr import layers as exr
from .picture import Picture, Pieces, Raster, damaged, read_errors


class Format(NamedTuple):
    signature: bytes
    """This pattern matches a file's first bytes."""
    extensions: tuple[str, ...]
    capacity: Capacity
    max_side: int = MAX_SIDE


FORMATS = {
    "exr": Format(re.escape(container.MAGIC), (".exr", ".cxr", ".sxr"), Capacity(("float32", "float16"), True)),
    "pfm": Format(rb"P[Ff]\s", (".pfm",), Capacity(("float32",), False)),
    "phm": Format(rb"P[Hh]\s", (".phm",), Capacity(("float16",), False)),
    "png": Format(re.escape(png_chunks.SIGNATURE), (".png",), Capacity(("uint8", "uint16"), True)),
    "tiff": Format(rb"II[*+]\0|MM\0[*+]", (".tif", ".tiff"), Capacity(("float32", "uint16", "uint8"), True)),
    "jpeg": Format(rb"\xff\xd8\xff", (".jpg", ".jpeg"), Capacity(("uint8",), False), 65_500),
    "webp": Format(rb"RIFF....WEBP", (".webp",), Capacity(("uint8",), True, grey=False), 16_383),
    "hdr": Format(rb"#\?", (".hdr",), Capacity(("float32",), False, grey=False)),
}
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
            start = file.read(16)
        name = next((name for name, format in FORMATS.items() if re.match(format.signature, start, re.S)), None)
        if name is None and len(start) < 16:
            raise damaged(path, f"it has only {len(start)} bytes")
        if name is None:
            raise FileError(f"{path} is in no format that can be read; save it as one of {', '.join(EXTENSIONS)}")
        if name == "exr":
            return exr.ExrPicture(path)
        if name in ("pfm", "phm"):
            return pfm.PfmPicture(path)
        if name in ("jpeg", "webp"):
            from .jpeg_webp import PhotoPicture

            return PhotoPicture(path, name)
        from .png_tiff_hdr import FlatPicture

        return FlatPicture(path, name)


def output_format(path: Path) -> str:
    if path.suffix.lower() not in EXTENSIONS:
        raise FileError(f"cannot tell which format to write to {path}; end it in one of {', '.join(EXTENSIONS)}")
    return EXTENSIONS[path.suffix.lower()]


def is_conversion(picture: Picture, output: Path, viewing: Viewing, mode: str) -> bool:
    """Whether the output is made by `encode`, rather than by the picture. A viewing that cannot apply is refused."""
    name, options = output_format(output), "--view, --display, --ocio and --exposure"
    if not viewing:
        return name != picture.format
    if not FORMATS[name].capacity.display_types:
        raise FileError(f"{output} would hold linear light; write a display format such as PNG, or drop {options}")
    if picture.srgb or mode in NOT_LINEAR_LIGHT:
        cause = "is already encoded for a display" if picture.srgb else f"holds no linear light in mode {mode!r}"
        raise FileError(f"{picture.path} {cause}; give a linear render, or drop {options}")
    if output.exists() and output.samefile(picture.path):
        raise FileError(f"replacing {output} would lose its linear light; choose another output")
    return True


def encode(name: str, raster: Raster, signed: bool = False, viewing: Viewing = PLAIN) -> Pieces:
    raster = converted(raster, FORMATS[name].capacity, signed, viewing)
    if name == "exr":
        return exr.encode(raster)
    if name in ("pfm", "phm"):
        return pfm.encode(raster.pixels)
    if name in ("jpeg", "webp"):
        from . import jpeg_webp

        return jpeg_webp.encode(name, raster)
    from . import png_tiff_hdr

    data = png_tiff_hdr.encode(name, raster)
    return png_chunks.for_display(data, viewing.code_points()) if name == "png" else [data]
