"""An OpenEXR file as headers and still-compressed chunks.

Working at this level keeps every attribute and every untouched part byte for byte, whatever its compression,
costs nothing for parts that are not needed, and finds a truncated file before the decoder sees it.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from ..picture import Pieces

MAGIC = b"\x76\x2f\x31\x01"
TILED, LONG_NAMES, DEEP, MULTIPART = 0x200, 0x400, 0x800, 0x1000
MAX_NAME_BYTES = 255


class Attribute(NamedTuple):
    kind: bytes
    value: bytes


class Part(NamedTuple):
    attributes: dict[bytes, Attribute]
    chunks: list[memoryview]
    """In the order of the offset table, without their part numbers."""
    order: list[int]
    """Indices of the chunks as they follow one another in the file."""
    tiled: bool
    deep: bool


class Container(NamedTuple):
    version: int
    """With the flags."""
    parts: list[Part]


def parse(data: bytes) -> Container:
    """Raises `ValueError` with the cause."""
    try:
        return _parse(data)
    except (struct.error, OverflowError, IndexError):
        raise ValueError("it ends before its pixels do") from None


def _parse(data: bytes) -> Container:
    magic, version = struct.unpack_from("<4sI", data)
    if magic != MAGIC or version & ~(TILED | LONG_NAMES | DEEP | MULTIPART) != 2:
        raise ValueError("it is not of OpenEXR's format version 2")
    headers: list[dict[bytes, Attribute]] = []
    at = 8
    while not headers or (version & MULTIPART and data[at]):
        attributes, at = _header(data, at)
        headers.append(attributes)
    at += bool(version & MULTIPART)
    parts = []
    for number, attributes in enumerate(headers):
        if version & MULTIPART:
            if b"chunkCount" not in attributes or b"type" not in attributes:
                raise ValueError(f"part {number} lacks its type or its chunk count")
            (count,) = struct.unpack("<I", attributes[b"chunkCount"].value)
            offsets = list(struct.unpack_from(f"<{count}Q", data, at))
        else:
            offsets = _offsets_up_to_first_chunk(data, at)
        at += 8 * len(offsets)
        kind = attributes.get(b"type", Attribute(b"", b"")).value
        tiled, deep = bool(version & TILED) or b"tile" in kind, kind.startswith(b"deep")
        owner = number if version & MULTIPART else None
        chunks = [_chunk(data, offset, at, owner, tiled, deep) for offset in offsets]
        parts.append(Part(attributes, chunks, sorted(range(len(offsets)), key=offsets.__getitem__), tiled, deep))
    if sum(len(chunk) for part in parts for chunk in part.chunks) > len(data):
        raise ValueError("its chunks overlap")
    return Container(version, parts)


def text_at(data: bytes, at: int) -> tuple[bytes, int]:
    """A name that ends in a zero byte, and the offset after it."""
    end = data.find(b"\0", at, at + MAX_NAME_BYTES + 1)
    if end < 0:
        raise ValueError("a name in its header has no end")
    return data[at:end], end + 1


def _header(data: bytes, at: int) -> tuple[dict[bytes, Attribute], int]:
    attributes = {}
    while data[at]:
        name, at = text_at(data, at)
        kind, at = text_at(data, at)
        (size,) = struct.unpack_from("<I", data, at)
        attributes[name] = Attribute(kind, data[at + 4 : at + 4 + size])
        at += 4 + size
    return attributes, at + 1


def _offsets_up_to_first_chunk(data: bytes, at: int) -> list[int]:
    offsets, first_chunk = [], len(data) + 1
    while at < first_chunk:
        offsets.append(struct.unpack_from("<Q", data, at)[0])
        first_chunk, at = min(first_chunk, offsets[-1]), at + 8
    return offsets


def _chunk(data: bytes, offset: int, tables_end: int, owner: int | None, tiled: bool, deep: bool) -> memoryview:
    if offset < tables_end:
        raise ValueError("its table of chunks has not been filled in")
    if owner is not None:
        if struct.unpack_from("<I", data, offset)[0] != owner:
            raise ValueError(f"a chunk of part {owner} is marked as another's")
        offset += 4
    sizes_at = offset + (16 if tiled else 4)
    if deep:
        end = sizes_at + 24 + sum(struct.unpack_from("<QQ", data, sizes_at))
    else:
        end = sizes_at + 4 + struct.unpack_from("<I", data, sizes_at)[0]
    if end > len(data):
        raise IndexError
    return memoryview(data)[offset:end]


def serialize(version: int, parts: Sequence[Part]) -> Pieces:
    head = bytearray(MAGIC + struct.pack("<I", version))
    for part in parts:
        for name, (kind, value) in part.attributes.items():
            head += b"%b\0%b\0%b%b" % (name, kind, struct.pack("<I", len(value)), value)
        head += b"\0"
    head += b"\0" * bool(version & MULTIPART)
    at = len(head) + 8 * sum(len(part.chunks) for part in parts)
    body: list[bytes | memoryview] = []
    for number, part in enumerate(parts):
        marker, offsets = struct.pack("<I", number) if version & MULTIPART else b"", [0] * len(part.chunks)
        for index in part.order:
            offsets[index] = at
            body += marker, part.chunks[index]
            at += len(marker) + len(part.chunks[index])
        head += struct.pack(f"<{len(offsets)}Q", *offsets)
    return [bytes(head), *body]
