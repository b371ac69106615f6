"""Decodes and encodes one chunk of a deep part: a table of sample counts, and then the samples.

The libraries' Python interfaces make an object for each pixel or a call for each sample, which takes longer than
all else together. RLE and ZIPS treat any bytes alike, so the library decodes those as one row of a flat file. ZSTD
arranges deep samples in a way of its own, so the library's deep interface converts it.
"""

import struct
from collections.abc import Mapping

import numpy as np

from ...arrays.checks import Array
from . import library, zipped
from .container import Attribute
from .part import ExrPart

SIZES = struct.Struct("<3Q")
"""These follow a chunk's place: the bytes of its table, of its samples as stored, and of them decoded."""
ONE_HALF_CHANNEL = Attribute(b"chlist", b"Y\0" + struct.pack("<I4xii", 1, 1, 1) + b"\0")


class DeepChunk:
    """Damage is raised as a `ValueError` with the cause."""

    def __init__(self, part: ExrPart, chunk: bytes, place: tuple[slice, slice]) -> None:
        self._part, self._place, self._shape = part, chunk[: part.place_bytes], [it.stop - it.start for it in place]
        body = chunk[part.place_bytes :]
        if part.compression == "ZSTD":
            body = self._converted(part, body, "NO")
        table_bytes, _, size_bytes = SIZES.unpack_from(body)
        self._table, data = body[SIZES.size : SIZES.size + table_bytes], body[SIZES.size + table_bytes :]
        (height, width), padded_bytes = self._shape, 4 * part.chunk_size[0] * part.chunk_size[1]
        # The table of a tile at the edge may be stored plainly at a whole tile's size.
        table = self._table if table_bytes == padded_bytes else self._unpacked(self._table, 4 * height * width)
        totals = np.frombuffer(table, "<i4", height * width).reshape(height, width).astype(np.int64)
        self.counts: Array = np.diff(totals, prepend=0)
        """The samples in each pixel."""
        self._row_counts: list[int] = totals[:, -1].tolist()
        if self.counts.min() < 0 or sum(self._row_counts) * part.pixel_bytes != size_bytes:
            raise ValueError("its counts of deep samples do not match its samples")
        self._data = memoryview(self._unpacked(data, size_bytes))

    def __getitem__(self, name: str) -> Array:
        """One channel of all the samples. Each row is stored as one channel after another."""
        rows, at, channel = [], 0, self._part.channels[name]
        for count in self._row_counts:
            start = at + count * channel.offset_bytes
            rows.append(self._data[start : start + count * channel.dtype.itemsize])
            at += count * self._part.pixel_bytes
        return np.frombuffer(b"".join(rows), channel.dtype)

    def encoded(self, channels: Mapping[str, Array], part: ExrPart) -> bytes:
        """A chunk of `part` that has the same counts and these samples."""
        ends = np.cumsum(self._row_counts).tolist()
        rows = zip([0, *ends], ends, strict=False)
        data = b"".join(channels[name][start:end].data for start, end in rows for name in part.channels)
        stored = self._packed(data)
        body = b"".join([SIZES.pack(len(self._table), len(stored), len(data)), self._table, stored])
        if part.compression == "ZSTD":
            body = self._converted(part.with_compression("NO"), body, "ZSTD")
        return self._place + body

    def _unpacked(self, data: bytes, size_bytes: int) -> bytes:
        if len(data) == size_bytes:  # What would not shrink is stored as it is.
            return data
        layout = {name: self._part.layout[name] for name in (b"compression", b"lineOrder")}
        chunk, corners = struct.pack("<iI", 0, len(data)) + data, ((0, 0), (size_bytes // 2 - 1, 0))
        row = library.small_file(layout | {b"channels": ONE_HALF_CHANNEL}, corners, [chunk])
        return library.decode_planes(row)["Y"].tobytes()

    def _packed(self, data: bytes) -> bytes:
        if not data or self._part.compression in ("NO", "ZSTD"):
            return data
        if self._part.compression == "ZIPS":
            return zipped.packed(zipped.deltas_of(data))
        row = {"Y": np.frombuffer(data, np.float16)[None]}
        ((_, chunk),) = library.chunks_of(library.encode_planes(library.header_for("RLE"), row))
        return chunk[8:]

    def _converted(self, part: ExrPart, body: bytes, compression: str) -> bytes:
        """What follows a chunk's place, in another compression."""
        height, width = self._shape
        alone = library.small_file(part.layout, ((0, 0), (width - 1, height - 1)), [bytes(part.place_bytes) + body])
        header = library.header_for(compression, part.tile_size, deep=True)
        ((_, chunk),) = library.chunks_of(library.encode_planes(header, _typed(part, library.decode_planes(alone))))
        return chunk[part.place_bytes :]


def _typed(part: ExrPart, planes: dict[str, Array]) -> dict[str, Array]:
    """The library takes a channel's type from its first pixel, which it reads as `None` if that is empty."""
    for name, plane in planes.items():
        if plane[0, 0] is None:
            plane[0, 0] = np.empty(0, part.channels[name].dtype)
    return planes
