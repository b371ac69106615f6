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
DEEP_COMPRESSIONS = "NO", "RLE", "ZIPS", "ZSTD"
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
DEEP_DEFAULTS = {
    b"version": Attribute(b"int", struct.pack("<i", 1)),
    b"chunkCount": Attribute(b"int", struct.pack("<i", 1)),
}
"""The library needs these in a deep file of one chunk."""


class Channel(NamedTuple):
    dtype: np.dtype[Any]
    subsampled: bool
    offset_bytes: int
    """The channels before it take this much for each pixel or deep sample."""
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
            self.tile_size = struct.unpack_from("<II", attributes[b"tiles"].value) if header.tiled else None
            (number,) = struct.unpack("B", attributes[b"compression"].value)
            (self.line_order,) = struct.unpack("B", attributes[b"lineOrder"].value)
        except (struct.error, IndexError, ValueError):
            raise ValueError("a header's windows, tiles, compression or channels cannot be read") from None
        self.compression, chunk_rows = COMPRESSIONS[number] if number < len(COMPRESSIONS) else ("", 1)
        self.chunk_size: tuple[int, ...] = self.tile_size or (self.window.columns.size, chunk_rows)
        """The width and height of a chunk that is not at an edge."""
        self.pixel_bytes = sum(channel.dtype.itemsize for channel in self.channels.values())
        """In a deep part, this is the size of a sample."""
        self.across = -(-self.window.columns.size // max(1, self.chunk_size[0]))
        """How many chunks lie side by side."""
        self.place_bytes = 16 if header.tiled else 4
        """A chunk begins with its row or its tile, in this many bytes."""

    @property
    def layout(self) -> dict[bytes, Attribute]:
        """The attributes that a decoder needs. It gets no others, which it could trip over."""
        names = *LAYOUT, *[b"tiles"] * self.header.tiled, *[b"type"] * self.header.deep
        needed = {name: self.header.attributes[name] for name in names}
        return needed | (DEEP_DEFAULTS if self.header.deep else {})

    def place(self, number: int) -> tuple[slice, slice]:
        """The rows and columns of a chunk, counted from the part's corner."""
        (row, column), (width, height), (rows, columns) = divmod(number, self.across), self.chunk_size, self.window
        top, left = row * height, column * width
        return slice(top, min(top + height, rows.size)), slice(left, min(left + width, columns.size))

    def decoded_bytes(self, number: int, chunk: Chunk) -> int:
        if self.header.deep:
            return chunk.leader[-1]
        rows, columns = self.place(number)
        return int((rows.stop - rows.start) * (columns.stop - columns.start) * self.pixel_bytes)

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
        return self._with(b"channels", listed)

    def with_compression(self, name: str) -> "ExrPart":
        return self._with(b"compression", bytes([COMPRESSION_NUMBERS[name]]))

    def _with(self, name: bytes, value: bytes) -> "ExrPart":
        attributes = self.header.attributes | {name: Attribute(LAYOUT[name], value)}
        return ExrPart(self.header._replace(attributes=attributes))

    @property
    def obstacle(self) -> str | None:
        """What keeps its pixels from being read as planes."""
        if self.mipmapped:
            return "mipmapped"
        if not self.compression:
            return "compressed by an unknown method"
        if self.header.deep and self.compression not in DEEP_COMPRESSIONS:
            return f"deep with {self.compression} compression, against OpenEXR's rules"
        if any(channel.subsampled for channel in self.channels.values()):
            return "subsampled (luminance and chroma)"
        return "labelled with channel names that are not UTF-8" if "\ufffd" in "".join(self.channels) else None

    def check_chunks(self, chunks: Sequence[Chunk]) -> None:
        """Find what damage can be found here, since the decoder prints its complaints and allocates before it looks."""
        width, height = self.chunk_size
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE) or self.line_order > RANDOM_ORDER:
            raise ValueError("its tile size or its line order is impossible")
        count = self.across * -(-self.window.rows.size // height)
        if len(chunks) != count:
            raise ValueError(f"it has {len(chunks)} chunks of pixels, but its size takes {count}")
        for number, chunk in enumerate(chunks):
            row, column = divmod(number, self.across)
            place = (column, row, 0, 0) if self.header.tiled else (self.window.rows.start + row * height,)
            if chunk.leader[: len(place)] != place or not self._has_room(number, chunk):
                raise ValueError(f"chunk {number} of its pixels is out of place or of the wrong size")

    def _has_room(self, number: int, chunk: Chunk) -> bool:
        stored, full = chunk.leader[-2 if self.header.deep else -1], self.decoded_bytes(number, chunk)
        least = max(not self.header.deep, full // EXPANSIONS.get(self.compression, full + 1))
        return least <= stored <= full

    def _box(self, name: bytes) -> Region:
        left, top, right, bottom = struct.unpack("<4i", self.header.attributes[name].value)
        return Region(Span(top, bottom + 1), Span(left, right + 1))

    def _channels(self) -> dict[str, Channel]:
        """They are in the order in which their pixels are stored, which is that of their names."""
        reader, entries = Reader(io.BytesIO(self.header.attributes[b"channels"].value)), {}
        while name := reader.name():
            entries[name] = reader.take(16)
        channels, offset_bytes = {}, 0
        for name, entry in sorted(entries.items()):
            kind, *sampling = struct.unpack("<I4xii", entry)
            channels[name.decode(errors="replace")] = Channel(
                PIXEL_TYPES[kind], sampling != [1, 1], offset_bytes, entry
            )
            offset_bytes += PIXEL_TYPES[kind].itemsize
        return channels
