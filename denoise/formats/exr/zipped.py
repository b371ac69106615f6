"""Reads and replaces a few of the many channels of a ZIP part, without decoding the others.

A chunk holds its rows, each with one channel after another. ZIP puts the even bytes of all that before the odd
ones, turns each byte into its difference from the one before plus 128, and deflates those deltas. A channel's
deltas therefore stay together, and depend on the other channels only through their first in each row.
"""

import platform
import struct
import sys
import zlib
from collections.abc import Collection, Mapping, Sequence
from types import ModuleType
from typing import IO

import numpy as np

from ...arrays.checks import Array
from ..pfm import narrowed
from .container import Part
from .part import ExrPart
from .pixels import Encoded, PartPixels

BIAS = np.uint8(128)
"""Adding it and subtracting it are the same, since bytes wrap around."""
LEAST_CHUNK_BYTES = 64 << 10
"""Smaller chunks are left to the library, since the calls for each would cost more than they save."""
LEVEL = 2
"""ISA-L's level 3 takes twice as long on renders, and makes them no smaller."""


def gains(part: ExrPart, channels: Collection[str]) -> bool:
    """Whether these channels are so few that leaving the others alone is faster than the library."""
    wanted_bytes = sum(part.channels[name].dtype.itemsize for name in channels)
    chunk_bytes = part.chunk_size[0] * part.chunk_size[1] * part.pixel_bytes
    is_zipped = part.compression in ("ZIP", "ZIPS")
    return is_zipped and chunk_bytes >= LEAST_CHUNK_BYTES and 2 * wanted_bytes <= part.pixel_bytes


class ZippedChannels(PartPixels):
    def fill(self, targets: Sequence[tuple[str, Array]]) -> None:
        def fill_run(run: Sequence[int]) -> None:
            for number in run:
                place = self._part.place(number)
                deltas = _Deltas(self._part, self._chunk(number), place)
                for name, target in targets:
                    target[place] = deltas.read(name)

        self._each(fill_run, self._runs())

    def replaced(self, sources: Mapping[str, str], changes: Mapping[str, Array], spool: IO[bytes]) -> Part:
        """No channel may be added."""
        part = self._part

        def encode(run: Sequence[int]) -> Encoded:
            return {number: encode_chunk(self._chunk(number), part.place(number)) for number in run}

        def encode_chunk(chunk: bytes, place: tuple[slice, slice]) -> bytes:
            deltas = _Deltas(part, chunk, place)
            if not deltas.replace({name: plane[place] for name, plane in changes.items()}):
                return chunk
            data = packed(deltas.rows)
            return b"".join([chunk[: part.place_bytes], struct.pack("<I", len(data)), data])

        return self._spooled(part, encode, self._runs(), spool)


class _Deltas:
    """One inflated chunk. A *segment* is the bytes of one channel in one of `rows`."""

    def __init__(self, part: ExrPart, chunk: bytes, place: tuple[slice, slice]) -> None:
        import deflate

        height, width = (it.stop - it.start for it in place)
        data, size_bytes = memoryview(chunk)[part.place_bytes + 4 :], height * width * part.pixel_bytes
        if len(data) == size_bytes:  # A chunk that would not shrink is stored as it is.
            deltas = deltas_of(data)
        else:
            try:
                deltas = np.frombuffer(deflate.zlib_decompress(data, size_bytes), np.uint8)
            except deflate.DeflateError:
                raise ValueError("its pixels cannot be decoded") from None
            if deltas.size != size_bytes:
                raise ValueError("a chunk holds too few pixels")
        self.rows = deltas.reshape(2 * height, -1)
        """Each row's even bytes, and then each row's odd bytes."""
        self._channels, self._numbers = part.channels, {name: at for at, name in enumerate(part.channels)}
        sizes = width * np.array([it.dtype.itemsize // 2 for it in part.channels.values()])
        self._ends = np.cumsum(sizes)
        self._starts = self._ends - sizes
        rises = np.add.reduceat(self.rows, self._starts, axis=1, dtype=np.uint8) + BIAS * sizes.astype(np.uint8)
        self._lasts = np.cumsum(rises, dtype=np.uint8).reshape(rises.shape) + BIAS
        """The last byte of each segment."""
        self._firsts = self._lasts - rises + self.rows[:, self._starts] + BIAS

    def read(self, name: str) -> Array:
        at = self._numbers[name]
        steps = self.rows[:, self._starts[at] : self._ends[at]] + BIAS
        steps[:, 0] = self._firsts[:, at]
        return _interleaved(np.cumsum(steps, axis=1, dtype=np.uint8)).view(self._channels[name].dtype)

    def replace(self, planes: Mapping[str, Array]) -> bool:
        """Returns whether any bit changed."""
        changed = False
        for name, plane in planes.items():
            at, values = self._numbers[name], _split(np.ascontiguousarray(narrowed(plane, self._channels[name].dtype)))
            old, new = self.rows[:, self._starts[at] + 1 : self._ends[at]], np.diff(values) + BIAS
            changed = changed or bool((values[:, 0] != self._firsts[:, at]).any() or (old != new).any())
            old[...], self._firsts[:, at], self._lasts[:, at] = new, values[:, 0], values[:, -1]
        before = np.append(BIAS, self._lasts)[:-1].reshape(self._lasts.shape)
        self.rows[:, self._starts] = self._firsts - before + BIAS
        return changed


def deltas_of(data: bytes | memoryview) -> Array:
    return np.diff(_split(np.frombuffer(data, np.uint8)[None]).ravel(), prepend=BIAS) + BIAS


def packed(deltas: Array) -> bytes:
    """A chunk's data, as it is stored. ISA-L deflates four times as fast as the library, to a few per cent more."""
    if sys.platform == "win32" and platform.machine() == "ARM64":  # ISA-L has no wheel there.
        codec: ModuleType = zlib
    else:
        from isal import isal_zlib as codec

    # The flush gives the noisy low bytes and the smooth high bytes a code each.
    stream, (even, odd) = codec.compressobj(LEVEL), deltas.reshape(2, -1)
    data = b"".join([stream.compress(even), stream.flush(codec.Z_SYNC_FLUSH), stream.compress(odd), stream.flush()])
    if len(data) < deltas.size:
        return data
    return _interleaved((np.cumsum(deltas + BIAS, dtype=np.uint8) + BIAS).reshape(2, -1)).tobytes()


def _split(rows: Array) -> Array:
    """The rows of even bytes above those of odd bytes."""
    pairs = rows.view("<u2")
    return np.concatenate([pairs, pairs >> 8], dtype=np.uint8, casting="unsafe")


def _interleaved(rows: Array) -> Array:
    even, odd = rows.reshape(2, -1, rows.shape[1])
    return np.left_shift(odd, 8, dtype="<u2") | even
