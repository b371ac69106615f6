"""Runs the kernels that warp and blend frames, on numpy arrays and several threads."""

import ctypes
import math
import weakref
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .compiler import function_address
from .tables import address, allocate, table
from .target import Target, host_targets
from .warp_tables import DIFFERENCE_PLANES, LANES, PLANES, Blending, Comparison, Motion, Neighbour, Packing, Plane

Floats = NDArray[Any]
"""Float32."""
Packed = NDArray[np.float16]
T = TypeVar("T")
U = TypeVar("U")

Rows = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64)
BAND_BLOCKS = 1 << 15
"""A thread takes about this many at a time."""
SPARE_SIZES = 16
START = np.array([0, 0, 1, 0], np.float32)
"""A track that has not moved, and is trusted."""


class Field(NamedTuple):
    """How far each pixel's column and row are from those of its surface in another frame."""

    across: Floats
    down: Floats
    factors: Floats
    shift: Floats
    """It is added after multiplying, where the frames cover different parts of the picture."""


class Tracked(NamedTuple):
    """Another frame, as seen from the current one. `warp_tables.Neighbour` describes the arrays."""

    packed: Packed
    factors: Floats
    track: Floats
    differences: Floats


class Warps:
    """Kernels read raw memory, so every array is held to its shape and layout first."""

    def __init__(self, threads: int, cache_folder: Path | None, target: Target | None = None) -> None:
        self._threads, self._target, self._cache_folder = threads, target or host_targets()[0], cache_folder
        self._spare: Callable[[int], list[NDArray[np.uint8]]] = lru_cache(SPARE_SIZES)(lambda _size_bytes: [])

    def empty(self, shape: Sequence[int], dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """Its memory is used again once it is dropped. New pages for each frame would cost as much as the kernels."""
        size_bytes = math.prod(shape) * np.dtype(dtype).itemsize
        spare = self._spare(size_bytes)
        try:
            memory = spare.pop()
        except IndexError:
            memory = allocate(size_bytes)
        flat = np.frombuffer(memory.data, dtype)  # every view of it keeps it alive
        weakref.finalize(flat, spare.append, memory)
        return flat.reshape(shape)

    def map(self, function: Callable[[T], U], items: Iterable[T]) -> list[U]:
        with ThreadPoolExecutor(self._threads, thread_name_prefix="denoise-warp") as pool:
            return list(pool.map(function, items))

    def pack(self, planes: Sequence[Floats], factors: Floats) -> tuple[Packed, Floats]:
        """Each plane is (height, width), with any strides. Returns the packed frame and its blocks' noise."""
        size = planes[0].shape
        assert len(planes) == PLANES and all(it.shape == size and it.dtype == np.float32 for it in planes)
        packed, noise = self.empty((*size, LANES), np.float16), self.empty(_blocks(size))
        sources = table([Plane(address(it), *it.strides) for it in planes])
        self._run(
            "pack", Packing(size[0], size[1], address(sources), _at(factors, LANES), address(packed), address(noise))
        )
        return packed, noise

    def compare(
        self, current: Packed, other: Packed, factors: Floats, earlier: Floats | None, onward: Field, back: Field
    ) -> Tracked:
        """`earlier` is the track to the frame that `onward` leads from, unless that is the current one."""
        height, width, _ = current.shape
        differences = self.empty((DIFFERENCE_PLANES, *_blocks((height, width))))
        tracked = Tracked(other, factors, self.empty((height, width, 4)), differences)
        neighbour = table([_neighbour(tracked, current, None)])
        start, start_bytes = (address(START), 0) if earlier is None else (_at(earlier, height, width, 4), 16)
        terms = np.array([[*it.factors, *it.shift] for it in (onward, back)], np.float32)
        motions = table([_motion(onward, terms[0]), _motion(back, terms[1])])
        frames = _packed_at(current), address(neighbour)
        job = Comparison(height, width, *frames, start, start_bytes, address(motions), address(differences))
        self._run("compare", job)
        return tracked

    def blend(
        self, current: Packed, others: Sequence[Tracked], gates: Sequence[Floats], factors: Floats, channels: int
    ) -> tuple[Floats, Floats]:
        """The two means of `warp_tables.Blending`."""
        assert 0 < channels <= 4
        height, width, _ = current.shape
        neighbours = table([_neighbour(other, current, gate) for other, gate in zip(others, gates, strict=True)])
        blended, merged = (self.empty((height, width, lanes)) for lanes in (channels, 12))
        sources = _packed_at(current), address(neighbours), len(others), _at(factors, LANES)
        self._run("blend", Blending(height, width, *sources, address(blended), channels, address(merged)))
        return blended, merged

    def _run(self, name: str, job: Packing | Comparison | Blending) -> None:
        kernel, record = Rows(function_address(self._target, "warps", name, self._cache_folder)), table([job])
        rows, columns = _blocks((job.height, job.width))
        step = -(-BAND_BLOCKS // columns)
        self.map(lambda first: kernel(address(record), first, min(first + step, rows)), range(0, rows, step))


def _blocks(size: Sequence[int]) -> tuple[int, int]:
    return -(-size[0] // 2), -(-size[1] // 2)


def _at(array: NDArray[Any], *shape: int, dtype: type = np.float32) -> Any:
    assert array.shape == shape and array.dtype == dtype and array.flags.c_contiguous, (array.shape, array.dtype, shape)
    return address(array)


def _packed_at(packed: Packed) -> Any:
    assert packed.size
    return _at(packed, *packed.shape[:2], LANES, dtype=np.float16)


def _motion(field: Field, terms: Floats) -> Motion:
    height, width = field.across.shape
    assert height and width
    return Motion(height, width, _at(field.across, height, width), _at(field.down, height, width), _at(terms, 4))


def _neighbour(other: Tracked, current: Packed, gates: Floats | None) -> Neighbour:
    rows, columns = _blocks(current.shape)
    gates_at: Any = 0 if gates is None else _at(gates, rows + 2, columns + 2, 4)
    track_at = _at(other.track, *current.shape[:2], 4)
    height, width, _ = other.packed.shape
    return Neighbour(height, width, _packed_at(other.packed), _at(other.factors, LANES), track_at, gates_at)
