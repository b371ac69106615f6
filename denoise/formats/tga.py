"""Truevision TGA, through OpenImageIO, which unlike Pillow follows runs across the ends of rows."""

import struct
from pathlib import Path

from .picture import check_data_size, check_size, only_layer
from .png_tiff_hdr import FlatPicture
from .source import SourceFile

PIXELS_PER_BYTE = 64
"""A run of 128 pixels takes at least two bytes."""
PREMULTIPLIED = 4
"""This is a value of the extension area's type of alpha."""


class TgaPicture(FlatPicture):
    def __init__(self, path: Path) -> None:
        with SourceFile(path).opened() as file:
            width, height = struct.unpack("<12xHH", file.read(16))
            check_size(path, height, width, 4)
            check_data_size(path, height, width, path.stat().st_size, PIXELS_PER_BYTE)
        super().__init__(path, "tga")
        # Renderers often store 32 bits without declaring an alpha. It is padding if they leave it all zero.
        if self._spec.nchannels == 4 and not self.straight_alpha and not self._pixels[..., 3].any():
            self._pixels, self.layers = self._pixels[..., :3], [only_layer(height, width, "RGB")]
            self._spec.nchannels = 3
            self._spec.default_channel_names()
        self.straight_alpha = self._spec.get("targa:alpha_type") != PREMULTIPLIED
        self._spec["oiio:UnassociatedAlpha"] = int(self.straight_alpha)
