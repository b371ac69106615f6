"""Decodes and encodes a flat part in bands of whole chunks, so that a part is never in memory at once."""

import struct
from collections.abc import Mapping, Sequence
from typing import IO

from ...arrays.checks import Array
from ..pfm import narrowed
from . import library, pixels
from .container import Part
from .part import LOSSY
from .pixels import Encoded, PartPixels

DECREASING_ORDER = 1


class Bands(PartPixels):
    """Each band goes to the library as a file of its own. A band is given as the numbers of its chunks."""

    def fill(self, targets: Sequence[tuple[str, Array]]) -> None:
        def fill_band(band: Sequence[int]) -> None:
            planes = self._decoded(band)
            for name, target in targets:
                target[self._rows(band)] = planes[name]

        self._each(fill_band, self._bands())

    def degrades(self) -> bool:
        """Whether the part's own compression would change its values, were they written again."""
        if self._part.compression != "PXR24" or all(it.dtype != "f4" for it in self._part.channels.values()):
            return self._part.compression in LOSSY
        # PXR24 drops a float's last byte, except in chunks that it could not shrink.
        planes = (plane for band in self._bands() for plane in self._decoded(band).values())
        return any((plane.view("u4") & 0xFF).any() for plane in planes if plane.dtype == "f4")

    def replaced(
        self, sources: Mapping[str, str], changes: Mapping[str, Array], spool: IO[bytes], compression: str = ""
    ) -> Part:
        import OpenEXR

        part = self._part.with_channels(sources).with_compression(compression or self._part.compression)

        def encode(band: Sequence[int]) -> Encoded:
            rows, stored = self._rows(band), {} if changes.keys() == sources.keys() else self._decoded(band)
            planes = {name: stored[source] for name, source in sources.items() if name not in changes}
            planes |= {name: narrowed(it[rows], part.channels[name].dtype) for name, it in changes.items()}
            header = library.header_for(part.compression, part.tile_size)
            header |= {"dataWindow": self._corners(band), "lineOrder": OpenEXR.LineOrder(part.line_order)}
            chunks, above = library.chunks_of(library.encode_planes(header, planes)), rows.start // part.chunk_size[1]
            order = sorted(range(len(chunks)), key=chunks.__getitem__)
            return {above * part.across + at: self._moved(chunks[at][1], above) for at in order}

        return self._spooled(part, encode, self._bands()[:: -1 if part.line_order == DECREASING_ORDER else 1], spool)

    def _bands(self) -> list[range]:
        part = self._part
        row_bytes = part.chunk_size[1] * part.window.columns.size * part.pixel_bytes
        step = part.across * max(1, pixels.BAND_BYTES // max(1, row_bytes))
        return [range(len(self._chunks))[at : at + step] for at in range(0, len(self._chunks), step)]

    def _rows(self, band: Sequence[int]) -> slice:
        return slice(self._part.place(band[0])[0].start, self._part.place(band[-1])[0].stop)

    def _decoded(self, band: Sequence[int]) -> dict[str, Array]:
        chunks = [self._moved(self._chunk(number), -(band[0] // self._part.across)) for number in band]
        planes = library.decode_planes(library.small_file(self._part.layout, self._corners(band), chunks))
        if planes.keys() != self._part.channels.keys():
            raise ValueError("its pixels cannot be decoded")
        return planes

    def _corners(self, band: Sequence[int]) -> library.Corners:
        (rows, columns), own = self._part.window, self._rows(band)
        return (columns.start, rows.start + own.start), (columns.stop - 1, rows.start + own.stop - 1)

    def _moved(self, chunk: bytes, tile_rows: int) -> bytes:
        """A tile's number counts from the top of its file, whereas a scan line's is the same in any."""
        if not self._part.header.tiled:
            return chunk
        column, row = struct.unpack_from("<2i", chunk)
        return struct.pack("<2i", column, row + tile_rows) + chunk[8:]
