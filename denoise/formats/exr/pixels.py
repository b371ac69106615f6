"""What the ways of decoding and encoding a part's pixels have in common: threads, and the spool."""

import io
import struct
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO

from ...arrays.checks import Array
from ...errors import FileError
from .container import Attribute, Chunk, Part, Reader
from .part import ExrPart

BAND_BYTES = 2 << 20
"""A thread decodes about this much at a time, unless one chunk, or one row of them, is larger."""
MOST_THREADS = 4
"""Each holds a few copies of a band, and a batch has several files under way."""
SPOOL_BYTES = 16 << 20
"""Rewritten chunks must wait until the table that precedes them is known. Beyond this size they wait on disk."""

Encoded = Mapping[int, bytes]
"""Chunks by their numbers in the table, in the order in which they are to lie in the file."""


class PartPixels(ABC):
    """The pixels of one part, in a file that is open. Damage is raised as a `ValueError` with the cause."""

    def __init__(self, part: ExrPart, chunks: Sequence[Chunk], reader: Reader, threads: int) -> None:
        part.check_chunks(chunks)
        self._part, self._chunks, self._reader, self._threads = part, chunks, reader, threads
        self._reading = threading.Lock()

    @abstractmethod
    def fill(self, targets: Sequence[tuple[str, Array]]) -> None:
        """Decode channels, by their full names, into planes of the part's size."""

    @abstractmethod
    def replaced(self, sources: Mapping[str, str], changes: Mapping[str, Array], spool: IO[bytes]) -> Part:
        """A part whose channels are copies of those that `sources` names, but for the `changes`.

        Its chunks are put in `spool`.
        """

    def _chunk(self, number: int) -> bytes:
        with self._reading:
            return self._reader.chunk(self._chunks[number])

    def _runs(self) -> list[list[int]]:
        """The chunks' numbers in the file's order, in runs that each decode to about a band's size."""
        runs, size_bytes = list[list[int]](), BAND_BYTES
        for number in sorted(range(len(self._chunks)), key=self._chunks.__getitem__):
            if size_bytes >= BAND_BYTES:
                runs.append([])
                size_bytes = 0
            runs[-1].append(number)
            size_bytes += self._part.decoded_bytes(number, self._chunks[number])
        return runs

    def _each(self, work: Callable[[Sequence[int]], None], runs: Sequence[Sequence[int]]) -> None:
        with self._pool() as pool:
            list(pool.map(work, runs))

    def _spooled(
        self, part: ExrPart, encode: Callable[[Sequence[int]], Encoded], runs: Sequence[Sequence[int]], spool: IO[bytes]
    ) -> Part:
        """The part with the chunks that `encode` makes of each run."""
        placed: dict[int, Chunk] = {}
        with self._pool() as pool:
            for encoded in pool.map(encode, runs):
                placed |= {number: _appended(data, spool) for number, data in encoded.items()}
        attributes = dict(part.header.attributes)
        if b"chunkCount" in attributes:
            attributes[b"chunkCount"] = Attribute(b"int", struct.pack("<i", len(placed)))
        return Part(attributes, [placed[number] for number in sorted(placed)], Reader(spool).chunk)

    @contextmanager
    def _pool(self) -> Iterator[ThreadPoolExecutor]:
        """The codecs let go of the GIL. After an error or Ctrl-C, the runs that are waiting are dropped."""
        pool = ThreadPoolExecutor(min(self._threads, MOST_THREADS), thread_name_prefix="denoise-exr")
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def open_spool() -> Iterator[IO[bytes]]:
    spool = tempfile.SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
    try:
        yield spool
    finally:
        with suppress(OSError):  # Closing would repeat the error of a full disk, and hide its explanation.
            spool.close()


def _appended(chunk: bytes, spool: IO[bytes]) -> Chunk:
    offset = spool.seek(0, io.SEEK_END)
    try:
        spool.write(chunk)
        spool.flush()
    except OSError as error:
        raise FileError(
            f"cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}. "
            "Make room there, or set TMPDIR to another folder"
        ) from None
    return Chunk(offset, len(chunk), ())
