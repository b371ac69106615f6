"""Windows bitmaps, through Pillow, which unlike OpenImageIO follows every header's channel masks."""

import io
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PIL.BmpImagePlugin import BmpImageFile

from ..arrays.checks import Array
from .picture import Layer, Picture, Pieces, check_data_size, check_size, damaged, only_layer
from .source import SourceFile

CHANNELS = {"1": "Y", "L": "Y", "P": "RGB", "RGB": "RGB", "RGBA": "RGBA"}
PIXELS_PER_BYTE = 128
"""A run of 255 pixels takes two bytes."""


class BmpPicture(Picture):
    format = "bmp"
    srgb = straight_alpha = True

    def __init__(self, path: Path) -> None:
        self.path = path
        with SourceFile(path).opened() as file:
            self._data = file.read()
        try:
            image = BmpImageFile(io.BytesIO(self._data))
            check_size(path, image.height, image.width, 4)
            check_data_size(path, image.height, image.width, len(self._data), PIXELS_PER_BYTE)
            self._storage: Any = image.tile[0]
            channels = CHANNELS[image.mode]
            self._pixels = np.atleast_3d(np.asarray(image.convert(channels.replace("Y", "L"))))
        except (OSError, SyntaxError, ValueError, OverflowError, struct.error) as error:
            raise damaged(path, error) from None
        self.layers = [only_layer(image.height, image.width, channels)]

    def read(self, layer: Layer) -> Array:
        return self._pixels

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        """Pixels of 24 or 32 bits are put back where they lay, which keeps the header and any fourth byte."""
        pixels, (codec, _, offset_bytes, layout) = results[self.layers[0]], self._storage
        if codec != "raw" or not set("RGB") <= set(layout[0]) <= set("RGBAX"):
            return encode(pixels)
        (order, row_bytes, direction), content = layout, bytearray(self._data)
        shape, strides = (*pixels.shape[:2], len(order)), (row_bytes, len(order), 1)
        stored = np.ndarray(shape, np.uint8, content, offset_bytes, strides)[::direction]
        for index, channel in enumerate(self.layers[0].channels):
            stored[..., order.index(channel)] = pixels[..., index]
        return [memoryview(content)]


def encode(pixels: Array) -> Pieces:
    stream = io.BytesIO()
    Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels).save(stream, "bmp")
    return [stream.getvalue()]
