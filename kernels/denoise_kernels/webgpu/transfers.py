"""Moves images between the caller's arrays and the device's buffers, on several threads."""

from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..backend import Image
from ..layouts import copy_pixels, in_memory_order
from ..regions import Region
from .arrays import WgpuImage

SAMPLE_TYPES = {"float32": 0, "float16": 1, "uint16": 2, "uint8": 3}
"""These numbers match those in common.wgsl."""
PIECE_BYTES = 8 << 20
"""One thread cannot fill the bus, so copies are cut into pieces of about this size."""


class View(NamedTuple):
    """This mirrors the struct in common.wgsl."""

    sample_type: int
    row_step: int
    pixel_step: int
    channel_step: int


def upload_type(image: Image) -> np.dtype[Any]:
    return np.dtype(np.float32) if image.dtype == np.float64 else image.dtype


def download_type(image: Image) -> np.dtype[Any]:
    return np.dtype(np.uint16) if image.dtype == np.uint8 else upload_type(image)


def upload_bytes(image: Image, pixels: int) -> int:
    return -(-pixels * int(image.shape[2]) // 4) * 4 * upload_type(image).itemsize


def upload(threads: Executor, queue: Any, buffer: Any, image: Image) -> tuple[View, Iterator[None]]:
    """Start the copy. Exhausting the iterator waits until it is queued, and the image is no longer needed."""
    height, width, channels = image.shape
    if isinstance(image, WgpuImage):
        WgpuImage(image.copier, buffer, image.shape, image.dtype)[...] = image
        return View(SAMPLE_TYPES[image.dtype.name], width * channels, channels, int(channels == 3)), iter(())
    dtype, (rows, planar) = upload_type(image), in_memory_order(image)
    row_bytes = width * channels * dtype.itemsize
    step = -(-PIECE_BYTES // row_bytes // 4) * 4  # four rows of any type are whole words

    def copy(top: int) -> None:
        piece = rows[top : top + step]
        if piece.dtype != dtype or not piece.flags.c_contiguous or piece.size * dtype.itemsize % 4:
            source, piece = piece, np.empty(-(-piece.size // 4) * 4, dtype)
            copy_pixels(piece[: source.size].reshape(source.shape), source)
        queue.write_buffer(buffer, top * row_bytes, piece.reshape(-1).view(np.uint8))

    steps = (1, width) if planar else (channels, 1)
    view = View(SAMPLE_TYPES[dtype.name], width * channels, steps[0], steps[1] * (channels == 3))
    return view, threads.map(copy, range(0, height, step))


def gathered(image: Any, rows: Any, columns: Any) -> Any:
    """`image[rows][:, columns]`, where each is a slice or an array of indices, on the host or on the device."""
    if not isinstance(image, WgpuImage) or (isinstance(rows, slice) and isinstance(columns, slice)):
        return image[rows][:, columns]
    down, across = (np.arange(size)[index] for size, index in zip(image.shape, (rows, columns), strict=False))
    result = image.empty((len(down), len(across), image.shape[2]), image.dtype)
    for (into_rows, from_rows), (into_columns, from_columns) in product(_runs(down), _runs(across)):
        result[into_rows, into_columns] = image[from_rows, from_columns]
    return result


def _runs(indices: NDArray[Any]) -> list[tuple[slice, slice]]:
    """Where each run of consecutive indices lies among them, and what it covers."""
    cuts = [0, *(np.flatnonzero(np.diff(indices) != 1) + 1).tolist(), len(indices)]
    return [(slice(a, b), slice(int(indices[a]), int(indices[b - 1]) + 1)) for a, b in pairwise(cuts)]


def deliver_resident(buffer: Any, kept: Region, wanted: Region, image: Any) -> None:
    """Copy from the packed RGB of `kept` into the image. Samples of 8 bits arrive as the low byte of 16."""
    step = download_type(image).itemsize
    shape, strides = (kept.rows.size, kept.columns.size, image.shape[2]), (3 * step * kept.columns.size, 3 * step, step)
    image[...] = WgpuImage(image.copier, buffer, shape, image.dtype, 0, strides)[wanted.within(kept).slices]


def deliver(threads: Executor, samples: NDArray[Any], image: Image) -> None:
    """Copy packed RGB into the caller's image."""
    step = -(-PIECE_BYTES // 4 // samples[0].nbytes)

    def copy(top: int) -> None:
        copy_pixels(image[top : top + step], samples[top : top + step, :, : image.shape[2]])

    list(threads.map(copy, range(0, len(image), step)))
