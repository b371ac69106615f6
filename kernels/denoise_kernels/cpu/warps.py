"""Runs the kernels that warp and blend frames, on numpy arrays and several threads."""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..regions import Span
from .compiler import function_address
from .tables import Address, address, allocate, table
from .target import Target, host_targets
from .warp_tables import AFTER, BEFORE, DIFFERENCE_PLANES, LAYERS, SCRATCH_BYTES, Band, Means, Motion, Source

Array = NDArray[Any]
T = TypeVar("T")
U = TypeVar("U")

Rows = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64, ctypes.c_void_p)
TASK_BLOCKS = 1 << 14
"""A thread takes about this many at a time."""


class Packed:
    """A frame as `warp_tables` lays it out. Fill `layers`, and then call `pad`."""

    def __init__(self, height: int, width: int) -> None:
        margin = BEFORE + AFTER
        assert height and width and (height + margin) * (width + margin) < 2**31, (height, width)
        self.height, self.width, self.blocks = height, width, (-(-height // 2), -(-width // 2))
        self.padded: Array = np.zeros((len(LAYERS), height + margin, width + margin, 4), np.float16)
        self.layers = self.padded[:, BEFORE:-AFTER, BEFORE:-AFTER]

    def pad(self, layers: slice = np.s_[:]) -> None:
        """A layer that is neither filled nor padded holds zeros, which take no memory."""
        for lines in self.padded[layers], self.padded[layers].swapaxes(1, 2):
            lines[:, :BEFORE], lines[:, -AFTER:] = lines[:, [BEFORE]], lines[:, [-AFTER - 1]]


class Field(NamedTuple):
    """How far each pixel's column and row are from those of its surface in another frame."""

    vectors: Array
    """These are (height, width, 2) float16. The edge repeats, so a single vector serves a whole frame."""
    factors: Array
    shift: Array
    """It is added after multiplying, as where the frames cover different parts of the picture."""


class Neighbour(NamedTuple):
    packed: Packed
    factor: float
    """This takes its light to the current frame's exposure."""
    distance: int
    """This counts frames, and is negative for the past. A neighbour beyond the first follows the one that is nearer."""
    there: Field
    """This leads from the nearer frame to this one."""
    back: Field


class Warps:
    """Kernels read raw memory, so every array is held to its shape and layout first. Nothing is kept between calls."""

    def __init__(self, threads: int, cache_folder: Path | None, target: Target | None = None) -> None:
        self._threads, self._target, self._cache_folder = threads, target or host_targets()[0], cache_folder

    def map(self, function: Callable[[T], U], items: Iterable[T]) -> list[U]:
        with ThreadPoolExecutor(self._threads, thread_name_prefix="denoise-warp") as pool:
            return list(pool.map(function, items))

    def compare(self, current: Packed, neighbours: Sequence[Neighbour], band: Span) -> tuple[Array, list[Array]]:
        """For those rows of blocks, returns the power of the frame's noise, and each neighbour's differences."""
        size = band.size, current.blocks[1]
        noise = np.empty(size, np.float32)
        differences = [np.empty((DIFFERENCE_PLANES, *size), np.float32) for _ in neighbours]
        self._run("compare", current, neighbours, differences, band, band, address(noise))
        return noise, [planes.transpose(1, 2, 0) for planes in differences]

    @staticmethod
    def empty_means(current: Packed) -> list[Array]:
        """One image for each layer, as `warp_tables.Means` describes them."""
        return [np.empty((*(2 * it for it in current.blocks), 4), dtype) for dtype in ("f4", "f4", "f2", "f2")]

    def blend(
        self,
        current: Packed,
        neighbours: Sequence[Neighbour],
        gates: Sequence[Array],
        band: Span,
        rows: Span,
        factor: float,
        means: Sequence[Array],
    ) -> None:
        """Fills some rows of blocks of the means. The gates cover the band around those rows."""
        for gate in gates:
            _check(gate, (band.size, current.blocks[1], 4), "f2")
        for mean, dtype in zip(means, ("f4", "f4", "f2", "f2"), strict=True):
            _check(mean, (*(2 * it for it in current.blocks), 4), dtype)
        number = np.array([factor], np.float32)
        record = table([Means._make(map(address, (number, *means)))])
        self._run("blend", current, neighbours, gates, band, rows, address(record))

    def _run(
        self,
        name: str,
        current: Packed,
        neighbours: Sequence[Neighbour],
        blocks: Sequence[Array],
        band: Span,
        rows: Span,
        output: Address,
    ) -> None:
        assert 0 <= band.start <= rows.start < rows.stop <= band.stop <= current.blocks[0], (band, rows)
        assert all(abs(first.distance) == 1 for first in neighbours[:1])
        fields = [field for it in neighbours for field in (it.there, it.back)]
        terms = np.array([[*it.factors, *it.shift] for it in fields], np.float32)
        motions = table([_motion(*pair) for pair in zip(fields, terms, strict=True)])
        factors = np.array([it.factor for it in neighbours]).clip(1e-30, 1e30).astype(np.float32)

        def source(number: int, neighbour: Neighbour) -> Source:
            adjacent, own_motions = abs(neighbour.distance) == 1, address(motions[2 * number])
            return Source(
                *_frame(neighbour.packed), address(factors[number:]), adjacent, own_motions, address(blocks[number])
            )

        sources = table([source(*it) for it in enumerate(neighbours)])
        record = table([Band(*_frame(current), address(sources), len(sources), band.start, band.size, output)])
        kernel = Rows(function_address(self._target, "warps", name, self._cache_folder))
        step = -(-TASK_BLOCKS // current.blocks[1])

        def run(first: int) -> None:
            scratch = allocate(SCRATCH_BYTES)
            kernel(address(record), first, min(first + step, rows.stop), address(scratch))

        self.map(run, range(rows.start, rows.stop, step))


def _check(array: Array, shape: tuple[int, ...], dtype: str) -> None:
    assert array.shape == shape and array.dtype == dtype and array.flags.c_contiguous, (array.shape, array.dtype, shape)


def _frame(packed: Packed) -> tuple[int, int, Address]:
    return packed.height, packed.width, address(packed.padded)


def _motion(field: Field, terms: Array) -> Motion:
    height, width, _ = field.vectors.shape
    assert height and width and terms.shape == (4,)
    _check(field.vectors, (height, width, 2), "f2")
    return Motion(height, width, address(field.vectors), address(terms))
