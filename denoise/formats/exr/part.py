"""One part of an OpenEXR file: what its header says, and its pixels through the OpenEXR library."""

import io
import struct
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.regions import Region, Span

from ...arrays.checks import MAX_SIDE, Array
from . import container
from .container import Attribute, Part

PIXEL_TYPES = tuple(map(np.dtype, ("uint32", "float16", "float32")))
COMPRESSIONS = (
    ("NO", 1), ("RLE", 1), ("ZIPS", 1), ("ZIP", 16), ("PIZ", 32), ("PXR24", 16), ("B44", 32), ("B44A", 32),
    ("DWAA", 32), ("DWAB", 256), ("HTJ2K256", 256), ("HTJ2K32", 32), ("LJ2K", 256), ("ZSTD", 1),
)  # fmt: skip
"""By their numbers in a header, with the rows in a chunk."""
LOSSY = "B44", "B44A", "DWAA", "DWAB", "LJ2K"
"""Compressing with these a second time changes the pixels again."""
RANDOM_ORDER = 2
DECODER_DEFAULTS = {
    b"pixelAspectRatio": Attribute(b"float", struct.pack("<f", 1)),
    b"screenWindowCenter": Attribute(b"v2f", bytes(8)),
    b"screenWindowWidth": Attribute(b"float", struct.pack("<f", 1)),
}
LAYOUT = {b"channels": b"chlist", b"compression": b"compression", b"dataWindow": b"box2i", b"lineOrder": b"lineOrder"}
"""The attributes that decoding needs, and their types."""


class Channel(NamedTuple):
    dtype: np.dtype[Any]
    subsampled: bool


class ExrPart:
    """Raises `ValueError` with the cause where the part is damaged."""

    def __init__(self, stored: Part) -> None:
        self.stored = stored
        required = LAYOUT | {b"displayWindow": b"box2i"} | ({b"tiles": b"tiledesc"} if stored.tiled else {})
        for name, kind in required.items():
            if name not in stored.attributes or stored.attributes[name].kind != kind:
                raise ValueError(f"a header lacks {name.decode()}")
        try:
            self.window, self.display = self._box(b"dataWindow"), self._box(b"displayWindow")
            self.channels = self._channels()
            self.mipmapped = stored.tiled and bool(stored.attributes[b"tiles"].value[8] & 0xF)
            self._tile = struct.unpack_from("<II", stored.attributes[b"tiles"].value) if stored.tiled else None
            (number,) = struct.unpack("B", stored.attributes[b"compression"].value)
            (self._line_order,) = struct.unpack("B", stored.attributes[b"lineOrder"].value)
        except (struct.error, IndexError):
            raise ValueError("a header's windows, tiles, compression or channels cannot be read") from None
        self.compression, self._chunk_rows = COMPRESSIONS[number] if number < len(COMPRESSIONS) else ("", 1)

    def text(self, name: bytes) -> str:
        return self.stored.attributes.get(name, Attribute(b"", b"")).value.decode(errors="replace")

    def texts(self, name: bytes) -> list[str]:
        data, found = self.stored.attributes.get(name, Attribute(b"", b"")).value, []
        at = 0
        while at < len(data):
            end = at + 4 + int.from_bytes(data[at : at + 4], "little")
            found.append(data[at + 4 : end].decode(errors="replace"))
            at = end
        return found

    @property
    def obstacle(self) -> str | None:
        """What keeps its pixels from being plain planes."""
        if self.stored.deep or self.mipmapped:
            return "deep" if self.stored.deep else "mipmapped"
        if not self.compression:
            return "compressed by an unknown method"
        if any(channel.subsampled for channel in self.channels.values()):
            return "subsampled (luminance and chroma)"
        return "labelled with channel names that are not UTF-8" if "\ufffd" in "".join(self.channels) else None

    @cached_property
    def planes(self) -> dict[str, Array]:
        import OpenEXR

        self._check_layout()
        # The decoder gets a file of this part alone, with no attribute that it could trip over.
        kept = *LAYOUT, *[b"tiles"] * self.stored.tiled
        attributes = {name: self.stored.attributes[name] for name in kept} | DECODER_DEFAULTS
        attributes[b"displayWindow"] = attributes[b"dataWindow"]
        version = 2 | container.LONG_NAMES | container.TILED * self.stored.tiled
        alone = b"".join(container.serialize(version, [self.stored._replace(attributes=attributes)]))
        try:
            parts = OpenEXR.File(io.BytesIO(alone), separate_channels=True).parts
        except RuntimeError as error:
            raise ValueError(f"its pixels cannot be decoded ({error})") from None
        if not parts or parts[0].channels.keys() != self.channels.keys():  # it drops a part that fails
            raise ValueError("its pixels cannot be decoded")
        return {name: channel.pixels for name, channel in parts[0].channels.items()}

    @property
    def degrades(self) -> bool:
        """Whether its own compression would change its values, were they written again."""
        if self.compression == "PXR24":  # it drops a float's last byte, except in chunks that it could not shrink
            return any((plane.view("u4") & 0xFF).any() for plane in self.planes.values() if plane.dtype == "f4")
        return self.compression in LOSSY

    def replaced(self, planes: Mapping[str, Array]) -> Part:
        """The part with these channels changed, and every other value as it was."""
        import OpenEXR

        attributes = dict(self.stored.attributes)
        rows, columns = self.window
        header = {
            "compression": getattr(OpenEXR, f"{'ZIP' if self.degrades else self.compression}_COMPRESSION"),
            "dataWindow": ((columns.start, rows.start), (columns.stop - 1, rows.stop - 1)),
            "lineOrder": OpenEXR.LineOrder(self._line_order),
            "type": OpenEXR.tiledimage if self.stored.tiled else OpenEXR.scanlineimage,
        }
        if self._tile:
            header["tiles"] = tiles = OpenEXR.TileDescription()
            tiles.xSize, tiles.ySize = self._tile
        (fresh,) = container.parse(encode_planes(header, self.planes | dict(planes))).parts
        attributes[b"compression"] = fresh.attributes[b"compression"]
        if b"chunkCount" in attributes:
            attributes[b"chunkCount"] = Attribute(b"int", struct.pack("<i", len(fresh.chunks)))
        return fresh._replace(attributes=attributes)

    def _check_layout(self) -> None:
        """Find what can be found here, since the decoder prints its complaints and allocates before it looks."""
        rows, columns = self.window
        width, height = self._tile or (columns.size, self._chunk_rows)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE) or self._line_order > RANDOM_ORDER:
            raise ValueError("its tile size or its line order is impossible")
        across, down = -(-columns.size // width), -(-rows.size // height)
        if len(self.stored.chunks) != across * down:
            raise ValueError(f"it has {len(self.stored.chunks)} chunks of pixels, but its size takes {across * down}")
        pixel_bytes = sum(channel.dtype.itemsize for channel in self.channels.values())
        for index, chunk in enumerate(self.stored.chunks):
            row, column = divmod(index, across)
            place = (column, row, 0, 0) if self._tile else (rows.start + row * height,)
            *stated, size = struct.unpack_from(f"<{len(place) + 1}i", chunk)
            full = min(width, columns.size - column * width) * min(height, rows.size - row * height) * pixel_bytes
            if tuple(stated) != place or not (full if self.compression == "NO" else 1) <= size <= full:
                raise ValueError(f"chunk {index} of its pixels is out of place or of the wrong size")

    def _box(self, name: bytes) -> Region:
        left, top, right, bottom = struct.unpack("<4i", self.stored.attributes[name].value)
        return Region(Span(top, bottom + 1), Span(left, right + 1))

    def _channels(self) -> dict[str, Channel]:
        data, at, channels = self.stored.attributes[b"channels"].value, 0, {}
        while data[at]:
            name, at = container.text_at(data, at)
            kind, *sampling = struct.unpack_from("<I4xii", data, at)
            channels[name.decode(errors="replace")] = Channel(PIXEL_TYPES[kind], sampling != [1, 1])
            at += 16
        return channels


def encode_planes(header: dict[str, Any], planes: Mapping[str, Array]) -> bytes:
    import OpenEXR

    stream = io.BytesIO()
    # The library ignores strides.
    OpenEXR.File(header, {name: np.ascontiguousarray(plane) for name, plane in planes.items()}).write(stream)
    return stream.getvalue()
