"""Carries a PNG's metadata over byte for byte. Encoders add colour chunks of their own and mangle text."""

import struct
import zlib
from contextlib import suppress

from . import marks
from .picture import Pieces

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PIXEL_CHUNKS = b"IHDR", b"IDAT", b"IEND"
TIED_TO_PIXEL_LAYOUT = b"PLTE", b"tRNS", b"sBIT", b"bKGD", b"hIST", b"iDOT"
TEXT_CHUNKS = b"tEXt", b"zTXt", b"iTXt"
LINEAR_TRANSFER = b"\x08"
GAMMA_ONE = 100_000
COLOR_CHUNKS = b"cICP", b"iCCP", b"sRGB", b"gAMA", b"cHRM"
SRGB_CODE_POINTS = 1, 13
MAX_TEXT_BYTES = 4096
"""A compressed text is cut off at this size, so that a small file cannot fill the memory."""

Chunks = list[tuple[bytes, memoryview]]
"""Each chunk's type, and all its bytes."""


def parse(data: bytes) -> Chunks:
    """Raises `ValueError` unless the file is whole. Damaged metadata is left out, as viewers leave it."""
    chunks: Chunks = []
    at = len(SIGNATURE)
    while at + 12 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunk = memoryview(data)[at : at + size + 12]
        if len(chunk) < size + 12:
            break
        if not chunks and (kind, size) != (b"IHDR", 13):
            raise ValueError("it does not begin with a header")
        if not kind.isalpha() or (kind[:1].isupper() and kind not in (*PIXEL_CHUNKS, b"PLTE")):
            raise ValueError(f"it has a chunk of the unknown type {kind!r}")
        at += len(chunk)
        if zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:]):
            chunks.append((kind, chunk))
        elif kind in (*PIXEL_CHUNKS, b"PLTE", b"tRNS"):  # the decoder would print its complaint
            raise ValueError(f"its {kind.decode()} chunk fails its checksum")
        if kind == b"IEND":
            return chunks
    raise ValueError("it ends before its last chunk")


def size(chunks: Chunks) -> tuple[int, int, int]:
    """Height, width, and the least bytes that a decoded pixel takes."""
    width, height, bits, color_type = struct.unpack_from(">IIBB", chunks[0][1], 8)
    channels = (3 if color_type & 2 else 1) + bool(color_type & 4)
    return height, width, channels * (2 if bits == 16 else 1)


def depth(chunks: Chunks) -> int:
    """The bits that each sample is stored in."""
    return chunks[0][1][16]


def is_linear(chunks: Chunks) -> bool:
    """The colour chunk of the highest precedence decides."""
    contents = {kind: chunk[8:-4] for kind, chunk in chunks}
    if b"cICP" in contents:
        return contents[b"cICP"][1:2] == LINEAR_TRANSFER
    if b"iCCP" in contents or b"sRGB" in contents:
        return False
    return int.from_bytes(contents.get(b"gAMA", b"")) == GAMMA_ONE


def texts(chunks: Chunks) -> dict[str, str]:
    """The sound text chunks, by their keywords."""
    found = {}
    for kind, chunk in chunks:
        if kind in TEXT_CHUNKS:
            with suppress(ValueError, zlib.error):
                keyword, text = bytes(chunk[8:-4]).split(b"\0", 1)
                compressed = kind == b"zTXt" or (kind == b"iTXt" and text.startswith(b"\1"))
                if kind == b"iTXt":
                    _language, _translated_keyword, text = text[2:].split(b"\0", 2)
                if compressed:
                    text = zlib.decompressobj().decompress(text[kind == b"zTXt" :], MAX_TEXT_BYTES)
                found[keyword.decode("latin-1")] = text.decode("utf-8" if kind == b"iTXt" else "latin-1", "replace")
    return found


def for_display(encoded: bytes, code_points: tuple[int, int] | None) -> bytes:
    """States the primaries and the curve of a display that is not sRGB, so that viewers show the same colours."""
    if code_points is None or code_points == SRGB_CODE_POINTS:
        return encoded
    content = bytes([*code_points, 0, 1])  # The samples are RGB, and span their full range.
    header, *rest = (chunk for kind, chunk in parse(encoded) if kind not in COLOR_CHUNKS)
    return b"".join([SIGNATURE, header, _chunk(b"cICP", content), *rest])


def with_metadata(encoded: bytes, original: Chunks) -> bytes:
    header, *pixels = (chunk for kind, chunk in parse(encoded) if kind in PIXEL_CHUNKS)
    metadata = (chunk for kind, chunk in original if kind not in PIXEL_CHUNKS + TIED_TO_PIXEL_LAYOUT)
    return b"".join([SIGNATURE, header, *metadata, *pixels])


def with_mark(encoded: bytes, mark: str) -> Pieces:
    if not mark:
        return [encoded]
    header, *rest = (chunk for kind, chunk in parse(encoded) if marks.NAME not in texts([(kind, chunk)]))
    text = marks.NAME.encode() + bytes(5) + mark.encode(errors="replace")  # It has no compression and no language.
    return [SIGNATURE, header, _chunk(b"iTXt", text), *rest]


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
