"""Portable float and half maps: a tag, the size, a scale whose sign is the byte order, rows bottom to top."""

import math
import os
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..arrays.checks import Array
from .picture import Layer, Picture, Pieces, check_size, damaged, only_layer
from .source import SourceFile

HEADER = re.compile(rb"P([FfHh])\s+(?:#[^\n]*\n\s*)*(\d{1,12})\s+(\d{1,12})\s+([-+.\deE]{1,40})([ \t]*\r?\n|\s)")
MAX_TRAILING_BYTES = 2
"""A line end may follow the pixels. More bytes mean a wrong size in the header, or pixels that were copied as text."""


class PfmPicture(Picture):
    def __init__(self, path: Path) -> None:
        self.path, self._source = path, SourceFile(path)
        with self._source.opened() as file:
            header, size_bytes = HEADER.match(file.read(1024)), file.seek(0, os.SEEK_END)
        try:
            self._scale = float(header[4] if header else "")
        except ValueError:
            self._scale = 0
        if not header or not self._scale or not math.isfinite(self._scale):
            raise damaged(path, "its header is not a tag, a width, a height and a scale")
        tag, width, height = header[1], int(header[2]), int(header[3])
        self.format = "pfm" if tag in b"Ff" else "phm"
        self._type = np.dtype(("<" if self._scale < 0 else ">") + ("f4" if tag in b"Ff" else "f2"))
        self._shape = height, width, 3 if tag.isupper() else 1
        check_size(path, height, width, self._shape[2] * self._type.itemsize)
        self.layers = [only_layer(height, width, "RGB" if tag.isupper() else "Y")]
        # White space after the first is the beginning of the pixels unless the file has room for it.
        last_start = size_bytes - math.prod(self._shape) * self._type.itemsize
        self._start = min(header.end(), last_start)
        if last_start <= header.end(4):
            raise damaged(path, f"it ends before its {width}x{height} pixels do")
        if last_start - self._start > MAX_TRAILING_BYTES:
            raise damaged(path, f"it has {last_start - self._start} bytes more than {width}x{height} pixels take")

    def read(self, layer: Layer) -> Array:
        with self._source.opened() as file:
            samples = np.fromfile(file, self._type, math.prod(self._shape), offset=self._start)
        if abs(self._scale) != 1:
            with np.errstate(all="ignore"):
                samples = samples * np.float32(abs(self._scale))
        return samples.reshape(self._shape)[::-1]

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        return encode(narrowed(results[self.layers[0]], self._type))


def narrowed(image: Array, dtype: np.dtype[np.generic]) -> Array:
    """The image in another float type, saturating rather than overflowing."""
    if image.dtype.itemsize > dtype.itemsize:
        largest = np.finfo(dtype.name).max
        image = image.clip(-largest, largest)
    return image.astype(dtype, copy=False)


def encode(image: Array) -> Pieces:
    """The image is (height, width, 1 | 3), of float16 or float32."""
    height, width, channels = image.shape
    tag = "F" if image.itemsize == 4 else "H"
    header = f"P{tag if channels == 3 else tag.lower()}\n{width} {height}\n-1.0\n"
    return [header.encode(), np.ascontiguousarray(image[::-1], image.dtype.newbyteorder("<")).data]
