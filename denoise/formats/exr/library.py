"""Hands pixels to the OpenEXR library and takes them back. It works on whole files, so it is given small ones."""

import io
import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...arrays.checks import Array
from . import container
from .container import Attribute, Chunk, Part, Reader

Corners = tuple[tuple[int, int], tuple[int, int]]
"""The column and row of a window's first pixel, and of its last."""

DECODER_DEFAULTS = {
    b"pixelAspectRatio": Attribute(b"float", struct.pack("<f", 1)),
    b"screenWindowCenter": Attribute(b"v2f", bytes(8)),
    b"screenWindowWidth": Attribute(b"float", struct.pack("<f", 1)),
}


def small_file(attributes: Mapping[bytes, Attribute], corners: Corners, chunks: Sequence[bytes]) -> bytes:
    """A file of one part, in which the chunks fill that window."""
    window = Attribute(b"box2i", struct.pack("<4i", *corners[0], *corners[1]))
    header = {**attributes, **DECODER_DEFAULTS, b"dataWindow": window, b"displayWindow": window}
    flag = container.DEEP if b"type" in header else container.TILED * (b"tiles" in header)
    table = [Chunk(number, len(chunk), ()) for number, chunk in enumerate(chunks)]
    part = Part(header, table, lambda chunk: chunks[chunk.offset])
    return b"".join(container.serialize(2 | container.LONG_NAMES | flag, [part]))


def chunks_of(data: bytes) -> list[tuple[Chunk, bytes]]:
    """The chunks of a small file in the order of its table, each with its content."""
    reader = Reader(io.BytesIO(data))
    (chunks,) = container.read_chunks(reader, container.read_head(reader))
    return [(chunk, reader.chunk(chunk)) for chunk in chunks]


def decode_planes(data: bytes) -> dict[str, Array]:
    """Damage is raised as a `ValueError`. In a deep file, each element is an array of samples or `None`."""
    import OpenEXR

    try:
        parts = OpenEXR.File(io.BytesIO(data), separate_channels=True).parts
    except RuntimeError as error:
        raise ValueError(f"its pixels cannot be decoded ({error})") from None
    if not parts or not parts[0].channels:  # The library drops a part that fails.
        raise ValueError("its pixels cannot be decoded")
    return {name: channel.pixels for name, channel in parts[0].channels.items()}


def encode_planes(header: dict[str, Any], planes: Mapping[str, Array]) -> bytes:
    import OpenEXR

    stream = io.BytesIO()
    # The library ignores strides.
    OpenEXR.File(header, {name: np.ascontiguousarray(plane) for name, plane in planes.items()}).write(stream)
    return stream.getvalue()


def header_for(compression: str, tile_size: Sequence[int] | None = None, deep: bool = False) -> dict[str, Any]:
    import OpenEXR

    kinds = (OpenEXR.deepscanline, OpenEXR.deeptile) if deep else (OpenEXR.scanlineimage, OpenEXR.tiledimage)
    header = {"compression": getattr(OpenEXR, f"{compression}_COMPRESSION"), "type": kinds[bool(tile_size)]}
    if tile_size:
        header["tiles"] = tiles = OpenEXR.TileDescription()
        tiles.xSize, tiles.ySize = tile_size
    return header
