"""Decodes and encodes a part's pixels in bands of whole chunks, so that a part is never in memory at once.

The OpenEXR library works on whole files, so each band goes to it as a small file of its own.
"""

import io
import struct
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import numpy as np

from ...arrays.checks import Array
from ...errors import FileError
from ..pfm import narrowed
from . import container
from .container import Attribute, Chunk, Part, Reader
from .part import COMPRESSION_NUMBERS, LAYOUT, LOSSY, ExrPart

BAND_BYTES = 2 << 20
"""A band decodes to about this size, unless one row of chunks is larger."""
MOST_THREADS = 4
"""Each holds a few copies of a band, and a batch has several files under way."""
DECREASING_ORDER = 1
DECODER_DEFAULTS = {
    b"pixelAspectRatio": Attribute(b"float", struct.pack("<f", 1)),
    b"screenWindowCenter": Attribute(b"v2f", bytes(8)),
    b"screenWindowWidth": Attribute(b"float", struct.pack("<f", 1)),
}


class Band(NamedTuple):
    rows: slice
    """These count from the top of the part."""
    chunks: Sequence[Chunk]
    tile_row: int
    """How many rows of chunks lie above it."""


class Bands:
    """The pixels of one part, in a file that is open. Damage is raised as a `ValueError` with the cause."""

    def __init__(self, part: ExrPart, chunks: Sequence[Chunk], reader: Reader, threads: int) -> None:
        part.check_chunks(chunks)
        self._part, self._reader, self._threads, self._reading = part, reader, threads, threading.Lock()
        rows, columns = part.window
        width, height = part.chunk_size
        across, down = -(-columns.size // width), -(-rows.size // height)
        step = max(1, BAND_BYTES // max(1, height * columns.size * part.pixel_bytes))
        self._bands = [
            Band(
                slice(at * height, min(rows.size, (at + step) * height)), chunks[at * across : (at + step) * across], at
            )
            for at in range(0, down, step)
        ]

    def fill(self, targets: Sequence[tuple[str, Array]]) -> None:
        """Decode channels, by their full names, into planes of the part's size."""

        def fill_band(band: Band) -> None:
            planes = self._decoded(band)
            for name, target in targets:
                target[band.rows] = planes[name]

        with self._pool() as pool:
            list(pool.map(fill_band, self._bands))

    def degrades(self) -> bool:
        """Whether the part's own compression would change its values, were they written again."""
        if self._part.compression != "PXR24" or all(it.dtype != "f4" for it in self._part.channels.values()):
            return self._part.compression in LOSSY
        # PXR24 drops a float's last byte, except in chunks that it could not shrink.
        planes = (plane for band in self._bands for plane in self._decoded(band).values())
        return any((plane.view("u4") & 0xFF).any() for plane in planes if plane.dtype == "f4")

    def replaced(
        self, sources: Mapping[str, str], changes: Mapping[str, Array], compression: str, spool: IO[bytes]
    ) -> Part:
        """A part whose channels are copies of those that `sources` names, but for the `changes`.

        Its chunks are put in `spool`.
        """
        part, encoded = self._part.with_channels(sources), {}
        bands = self._bands[:: -1 if part.line_order == DECREASING_ORDER else 1]

        def encode(band: Band) -> bytes:
            stored = {} if changes.keys() == sources.keys() else self._decoded(band)
            planes = {name: stored[source] for name, source in sources.items() if name not in changes}
            planes |= {name: narrowed(it[band.rows], part.channels[name].dtype) for name, it in changes.items()}
            return encode_planes(self._header(band, compression), planes)

        with self._pool() as pool:
            for band, data in zip(bands, pool.map(encode, bands), strict=True):
                encoded[band.tile_row] = self._spooled(data, band, spool)
        chunks = [chunk for row in sorted(encoded) for chunk in encoded[row]]
        attributes = dict(part.header.attributes)
        attributes[b"compression"] = Attribute(b"compression", bytes([COMPRESSION_NUMBERS[compression]]))
        if b"chunkCount" in attributes:
            attributes[b"chunkCount"] = Attribute(b"int", struct.pack("<i", len(chunks)))
        return Part(attributes, chunks, Reader(spool).chunk)

    @contextmanager
    def _pool(self) -> Iterator[ThreadPoolExecutor]:
        """The library lets go of the GIL. After an error or Ctrl-C, the bands that are waiting are dropped."""
        pool = ThreadPoolExecutor(min(self._threads, MOST_THREADS), thread_name_prefix="denoise-exr")
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)

    def _decoded(self, band: Band) -> dict[str, Array]:
        import OpenEXR

        header = self._part.header
        # The decoder gets no attribute that it could trip over.
        attributes = {name: header.attributes[name] for name in (*LAYOUT, *[b"tiles"] * header.tiled)}
        top_left, bottom_right = self._corners(band)
        window = Attribute(b"box2i", struct.pack("<4i", *top_left, *bottom_right))
        attributes |= DECODER_DEFAULTS | {b"dataWindow": window, b"displayWindow": window}
        alone = Part(attributes, band.chunks, lambda chunk: self._moved(self._reader.chunk(chunk), -band.tile_row))
        with self._reading:
            data = b"".join(container.serialize(2 | container.LONG_NAMES | container.TILED * header.tiled, [alone]))
        try:
            parts = OpenEXR.File(io.BytesIO(data), separate_channels=True).parts
        except RuntimeError as error:
            raise ValueError(f"its pixels cannot be decoded ({error})") from None
        if not parts or parts[0].channels.keys() != self._part.channels.keys():  # The library drops a part that fails.
            raise ValueError("its pixels cannot be decoded")
        return {name: channel.pixels for name, channel in parts[0].channels.items()}

    def _header(self, band: Band, compression: str) -> dict[str, Any]:
        import OpenEXR

        header = {
            "compression": getattr(OpenEXR, f"{compression}_COMPRESSION"),
            "dataWindow": self._corners(band),
            "lineOrder": OpenEXR.LineOrder(self._part.line_order),
            "type": OpenEXR.tiledimage if self._part.header.tiled else OpenEXR.scanlineimage,
        }
        if self._part.header.tiled:
            header["tiles"] = tiles = OpenEXR.TileDescription()
            tiles.xSize, tiles.ySize = self._part.chunk_size
        return header

    def _spooled(self, encoded: bytes, band: Band, spool: IO[bytes]) -> list[Chunk]:
        """Append the chunks of a band's own file to `spool`, and return where they lie there."""
        reader = Reader(io.BytesIO(encoded))
        (chunks,) = container.read_chunks(reader, container.read_head(reader))
        shift = spool.seek(0, io.SEEK_END) - min(chunks).offset
        try:
            spool.writelines(self._moved(reader.chunk(chunk), band.tile_row) for chunk in sorted(chunks))
            spool.flush()
        except OSError as error:
            raise FileError(
                f"cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}. "
                "Make room there, or set TMPDIR to another folder"
            ) from None
        return [chunk._replace(offset=chunk.offset + shift) for chunk in chunks]

    def _corners(self, band: Band) -> tuple[tuple[int, int], tuple[int, int]]:
        rows, columns = self._part.window
        return (columns.start, rows.start + band.rows.start), (columns.stop - 1, rows.start + band.rows.stop - 1)

    def _moved(self, chunk: bytes, tile_rows: int) -> bytes:
        """A tile's number counts from the top of its file, whereas a scan line's is the same in any."""
        if not self._part.header.tiled:
            return chunk
        column, row = struct.unpack_from("<2i", chunk)
        return struct.pack("<2i", column, row + tile_rows) + chunk[8:]


def encode_planes(header: dict[str, Any], planes: Mapping[str, Array]) -> bytes:
    import OpenEXR

    stream = io.BytesIO()
    # The library ignores strides.
    OpenEXR.File(header, {name: np.ascontiguousarray(plane) for name, plane in planes.items()}).write(stream)
    return stream.getvalue()
