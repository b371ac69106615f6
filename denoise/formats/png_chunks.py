"""Carries a PNG's metadata over byte for byte. Encoders add colour chunks of their own and mangle text."""

import struct

from .picture import Pieces

SIGNATURE = b"\x89PNG\r\n\x1a\n"
PIXEL_CHUNKS = b"IHDR", b"IDAT", b"IEND"
TIED_TO_PIXEL_LAYOUT = b"PLTE", b"tRNS", b"sBIT", b"bKGD", b"hIST", b"iDOT"

Chunks = list[tuple[bytes, memoryview]]
"""Each chunk's type, and all its bytes."""


def parse(data: bytes) -> Chunks:
    """Raises `ValueError` unless the file is whole."""
    chunks: Chunks = []
    at = len(SIGNATURE)
    while at + 12 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks.append((kind, memoryview(data)[at : at + size + 12]))
        if kind == b"IEND":
            return chunks
        at += size + 12
    raise ValueError("it ends before its last chunk")


def with_metadata(encoded: bytes, original: Chunks) -> Pieces:
    header, *pixels = (chunk for kind, chunk in parse(encoded) if kind in PIXEL_CHUNKS)
    metadata = (chunk for kind, chunk in original if kind not in PIXEL_CHUNKS + TIED_TO_PIXEL_LAYOUT)
    return [SIGNATURE, header, *metadata, *pixels]
