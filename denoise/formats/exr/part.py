"""What the header of one part of an OpenEXR file says."""

import io
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.regions import Region, Span

from ...arrays.checks import MAX_SIDE
from ..picture import MAX_EXPANSION
from .container import Attribute, Chunk, Header, Reader

PIXEL_TYPES = tuple(map(np.dtype, ("uint32", "float16", "float32")))
COMPRESSIONS = (
    ("NO", 1), ("RLE", 1), ("ZIPS", 1), ("ZIP", 16), ("PIZ", 32), ("PXR24", 16), ("B44", 32), ("B44A", 32),
    ("DWAA", 32), ("DWAB", 256), ("HTJ2K256", 256), ("HTJ2K32", 32), ("LJ2K", 256), ("ZSTD", 1),
)  # fmt: skip
"""Each method's name and the rows in one of its chunks, by its number in a header."""
COMPRESSION_NUMBERS = {name: number for number, (name, _) in enumerate(COMPRESSIONS)}
LOSSY = "B44", "B44A", "DWAA", "DWAB", "LJ2K"
"""Compressing with these a second time changes the pixels again."""
EXPANSIONS = {
    "NO": 1,
    **dict.fromkeys(("RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A"), MAX_EXPANSION),
    **dict.fromkeys(("DWAA", "DWAB"), 64 * MAX_EXPANSION),  # These reduce a flat block to a value, and deflate that.
}
"""A chunk decodes to at most this many times its size. The other methods have no such limit."""
RANDOM_ORDER = 2
NUMBER_FORMATS = {b"int": "<i", b"float": "<f"}
LAYOUT = {b"channels": b"chlist", b"compression": b"compression", b"dataWindow": b"box2i", b"lineOrder": b"lineOrder"}
"""The attributes that decoding needs, and their types."""


class Channel(NamedTuple):
    dtype: np.dtype[Any]
    subsampled: bool
    entry: bytes
    """These bytes follow its name in the header."""


class ExrPart:
    """Damage is raised as a `ValueError` with the cause."""

    def __init__(self, header: Header) -> None:
        self.header, attributes = header, header.attributes
        required = LAYOUT | {b"displayWindow": b"box2i"} | ({b"tiles": b"tiledesc"} if header.tiled else {})
        for name, kind in required.items():
            if name not in attributes or attributes[name].kind != kind:
                raise ValueError(f"a header lacks {name.decode()}")
        try:
            self.window, self.display = self._box(b"dataWindow"), self._box(b"displayWindow")
            self.channels = self._channels()
            self.mipmapped = header.tiled and bool(attributes[b"tiles"].value[8] & 0xF)
            tile = struct.unpack_from("<II", attributes[b"tiles"].value) if header.tiled else None
            (number,) = struct.unpack("B", attributes[b"compression"].value)
            (self.line_order,) = struct.unpack("B", attributes[b"lineOrder"].value)
        except (struct.error, IndexError, ValueError):
            raise ValueError("a header's windows, tiles, compression or channels cannot be read") from None
        self.compression, chunk_rows = COMPRESSIONS[number] if number < len(COMPRESSIONS) else ("", 1)
        self.chunk_size: tuple[int, ...] = tile or (self.window.columns.size, chunk_rows)
        """The width and height of a chunk that is not at an edge."""
        self.pixel_bytes = sum(channel.dtype.itemsize for channel in self.channels.values())

    def text(self, name: bytes) -> str:
        return self.header.attributes.get(name, Attribute(b"", b"")).value.decode(errors="replace")

    def texts(self, name: bytes) -> list[str]:
        data, found = self.header.attributes.get(name, Attribute(b"", b"")).value, []
        at = 0
        while at < len(data):
            end = at + 4 + int.from_bytes(data[at : at + 4], "little")
            found.append(data[at + 4 : end].decode(errors="replace"))
            at = end
        return found

    def plain_attributes(self) -> Iterator[tuple[str, str]]:
        """Yields the name of each string, integer and float, with its value as text."""
        for name, (kind, value) in self.header.attributes.items():
            if kind == b"string":
                yield name.decode(errors="replace"), self.text(name)
            elif kind in NUMBER_FORMATS and len(value) == 4:
                yield name.decode(errors="replace"), str(*struct.unpack(NUMBER_FORMATS[kind], value))

    def restate(self, name: bytes, number: int) -> None:
        """Changes a string or a number that the header has, and keeps its type."""
        kind = self.header.attributes.get(name, Attribute(b"", b"")).kind
        if kind == b"string":
            self.header.attributes[name] = Attribute(kind, b"%d" % number)
        elif kind in NUMBER_FORMATS:
            self.header.attributes[name] = Attribute(kind, struct.pack(NUMBER_FORMATS[kind], min(number, 2**31 - 1)))

    def with_channels(self, sources: Mapping[str, str]) -> "ExrPart":
        """This part with other channels. Each is stored as the channel of this part that `sources` names for it."""
        entries = {name.encode(): self.channels[source].entry for name, source in sources.items()}
        listed = b"".join(name + b"\0" + entries[name] for name in sorted(entries)) + b"\0"
        attributes = self.header.attributes | {b"channels": Attribute(b"chlist", listed)}
        return ExrPart(self.header._replace(attributes=attributes))

    @property
    def obstacle(self) -> str | None:
        """What keeps its pixels from being plain planes."""
        if self.header.deep or self.mipmapped:
            return "deep" if self.header.deep else "mipmapped"
        if not self.compression:
            return "compressed by an unknown method"
        if any(channel.subsampled for channel in self.channels.values()):
            return "subsampled (luminance and chroma)"
        return "labelled with channel names that are not UTF-8" if "\ufffd" in "".join(self.channels) else None

    def check_chunks(self, chunks: Sequence[Chunk]) -> None:
        """Find what damage can be found here, since the decoder prints its complaints and allocates before it looks."""
        rows, columns = self.window
        width, height = self.chunk_size
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE) or self.line_order > RANDOM_ORDER:
            raise ValueError("its tile size or its line order is impossible")
        across, down = -(-columns.size // width), -(-rows.size // height)
        if len(chunks) != across * down:
            raise ValueError(f"it has {len(chunks)} chunks of pixels, but its size takes {across * down}")
        for index, chunk in enumerate(chunks):
            row, column = divmod(index, across)
            place = (column, row, 0, 0) if self.header.tiled else (rows.start + row * height,)
            full = min(width, columns.size - column * width) * min(height, rows.size - row * height) * self.pixel_bytes
            least = max(1, full // EXPANSIONS.get(self.compression, full + 1))
            if chunk.leader[:-1] != place or not least <= chunk.leader[-1] <= full:
                raise ValueError(f"chunk {index} of its pixels is out of place or of the wrong size")

    def _box(self, name: bytes) -> Region:
        left, top, right, bottom = struct.unpack("<4i", self.header.attributes[name].value)
        return Region(Span(top, bottom + 1), Span(left, right + 1))

    def _channels(self) -> dict[str, Channel]:
        reader, channels = Reader(io.BytesIO(self.header.attributes[b"channels"].value)), {}
        while name := reader.name():
            kind, *sampling = struct.unpack("<I4xii", entry := reader.take(16))
            channels[name.decode(errors="replace")] = Channel(PIXEL_TYPES[kind], sampling != [1, 1], entry)
        return channels
