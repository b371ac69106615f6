"""An OpenEXR file as headers and still-compressed chunks.

Working at this level keeps every attribute and every untouched part byte for byte, whatever its compression,
costs nothing for parts that are not needed, and finds a truncated file before the decoder sees it. What is wrong
with a file is raised as a `ValueError` that gives the cause.
"""

import os
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, NamedTuple

MAGIC = b"\x76\x2f\x31\x01"
TILED, LONG_NAMES, DEEP, MULTIPART = 0x200, 0x400, 0x800, 0x1000
MAX_NAME_BYTES, MAX_SHORT_NAME_BYTES = 255, 31
TRUNCATED = "it ends before its pixels do"


class Attribute(NamedTuple):
    kind: bytes
    value: bytes


class Header(NamedTuple):
    attributes: dict[bytes, Attribute]
    tiled: bool
    deep: bool


class Head(NamedTuple):
    """What precedes the tables of chunks."""

    version: int
    """The format's version, with the flags."""
    headers: list[Header]
    size_bytes: int


class Chunk(NamedTuple):
    """Where a block of pixels lies in a file, without the part number that may precede it."""

    offset: int
    size_bytes: int
    leader: tuple[int, ...]
    """The numbers that it starts with: its row, or its tile and level, and then the sizes of its data."""


class Part(NamedTuple):
    """A part that is to be written."""

    attributes: dict[bytes, Attribute]
    chunks: Sequence[Chunk]
    """These are in the order of the table. They are written in the order of their offsets."""
    read: Callable[[Chunk], bytes]


class Reader:
    """Reads fields, and never asks for more bytes than the file has."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.size_bytes, self.at = file, file.seek(0, os.SEEK_END), 0

    def take(self, count: int) -> bytes:
        if self.at + count > self.size_bytes:
            raise ValueError(TRUNCATED)
        self._file.seek(self.at)
        if len(data := self._file.read(count)) < count:
            raise ValueError(TRUNCATED)
        self.at += count
        return data

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def name(self) -> bytes:
        """The text up to the next zero byte."""
        self._file.seek(self.at)
        name, end, _ = self._file.read(MAX_NAME_BYTES + 1).partition(b"\0")
        if not end:
            raise ValueError("a name in its header has no end" if len(name) > MAX_NAME_BYTES else TRUNCATED)
        self.at += len(name) + 1
        return name

    def chunk(self, chunk: Chunk) -> bytes:
        self.at = chunk.offset
        return self.take(chunk.size_bytes)


def read_head(reader: Reader) -> Head:
    magic, version = reader.unpack("<4sI")
    if magic != MAGIC or version & ~(TILED | LONG_NAMES | DEEP | MULTIPART) != 2:
        raise ValueError("it is not of OpenEXR's format version 2")
    found = [_attributes(reader)]
    while version & MULTIPART and (attributes := _attributes(reader)):
        found.append(attributes)
    headers = []
    for number, attributes in enumerate(found):
        kind, count = (attributes.get(name, Attribute(b"", b"")).value for name in (b"type", b"chunkCount"))
        if version & MULTIPART and not (kind and len(count) == 4):
            raise ValueError(f"part {number} lacks its type or its chunk count")
        if version & (MULTIPART | DEEP):
            headers.append(Header(attributes, b"tile" in kind, kind.startswith(b"deep")))
        else:  # Old converters copied `type` from their input, so the flags decide, as they do for OpenEXR.
            headers.append(Header(attributes, bool(version & TILED), False))
    return Head(version, headers, reader.at)


def _attributes(reader: Reader) -> dict[bytes, Attribute]:
    attributes = {}
    while name := reader.name():
        attributes[name] = Attribute(reader.name(), reader.take(*reader.unpack("<I")))
    return attributes


def read_chunks(reader: Reader, head: Head) -> list[list[Chunk]]:
    """Each part's chunks, in the order of its table. All of them lie within the file."""
    reader.at, multipart = head.size_bytes, bool(head.version & MULTIPART)
    if multipart:
        counts = (int.from_bytes(header.attributes[b"chunkCount"].value, "little") for header in head.headers)
        tables: list[Sequence[int]] = [reader.unpack(f"<{count}Q") for count in counts]
    else:
        tables = [_offsets_up_to_first_chunk(reader)]
    if any(offset < reader.at for table in tables for offset in table):
        raise ValueError("its table of chunks has not been filled in")
    parts = [
        [_chunk(reader, offset, number if multipart else None, header) for offset in table]
        for number, (header, table) in enumerate(zip(head.headers, tables, strict=True))
    ]
    if sum(chunk.size_bytes for chunks in parts for chunk in chunks) > reader.size_bytes:
        raise ValueError("its chunks overlap")
    return parts


def _offsets_up_to_first_chunk(reader: Reader) -> list[int]:
    offsets, first_chunk = list[int](), reader.size_bytes + 1
    while reader.at < first_chunk:
        offsets += reader.unpack("<Q")
        first_chunk = min(first_chunk, offsets[-1])
    return offsets


def _chunk(reader: Reader, offset: int, owner: int | None, header: Header) -> Chunk:
    reader.at = offset
    if owner is not None and reader.unpack("<I") != (owner,):
        raise ValueError(f"a chunk of part {owner} is marked as another's")
    start = reader.at
    leader = reader.unpack(("<4i" if header.tiled else "<i") + ("3Q" if header.deep else "I"))
    end = reader.at + (sum(leader[-3:-1]) if header.deep else leader[-1])
    if end > reader.size_bytes:
        raise ValueError(TRUNCATED)
    return Chunk(start, end - start, leader)


def serialize(version: int, parts: Sequence[Part]) -> Iterator[bytes]:
    """The file's content. Each chunk is read only as its turn comes."""
    head = bytearray(MAGIC + struct.pack("<I", version))
    for part in parts:
        for name, (kind, value) in part.attributes.items():
            head += b"%b\0%b\0%b%b" % (name, kind, struct.pack("<I", len(value)), value)
        head += b"\0"
    head += b"\0" * bool(version & MULTIPART)
    at = len(head) + 8 * sum(len(part.chunks) for part in parts)
    markers = [struct.pack("<I", number) if version & MULTIPART else b"" for number in range(len(parts))]
    for marker, part in zip(markers, parts, strict=True):
        offsets = [0] * len(part.chunks)
        for index in sorted(range(len(offsets)), key=part.chunks.__getitem__):
            offsets[index] = at
            at += len(marker) + part.chunks[index].size_bytes
        head += struct.pack(f"<{len(offsets)}Q", *offsets)
    yield bytes(head)
    for marker, part in zip(markers, parts, strict=True):
        for chunk in sorted(part.chunks):
            yield marker + part.read(chunk)
