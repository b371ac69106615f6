"""Moves images between the caller's arrays and the device's buffers, on several threads."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..backend import Image

SAMPLE_TYPES = {"float32": 0, "float16": 1, "uint16": 2, "uint8": 3}
"""As in common.wgsl."""
PIECE_BYTES = 8 << 20
"""One thread cannot fill the bus, so copies are cut into pieces of about this size."""


class View(NamedTuple):
    """As in common.wgsl."""

    sample_type: int
    row_step: int
    pixel_step: int
    channel_step: int


def upload_type(image: Image) -> np.dtype[Any]:
    return np.dtype(np.float32) if image.dtype == np.float64 else image.dtype


def download_type(image: Image) -> np.dtype[Any]:
    return np.dtype(np.uint16) if image.dtype == np.uint8 else upload_type(image)


def upload_bytes(image: Image) -> int:
    return -(-image.size * upload_type(image).itemsize // 4) * 4


def upload(threads: Executor, queue: Any, buffer: Any, image: Image) -> tuple[View, Iterator[None]]:
    """Start the copy. Exhausting the iterator waits until it is queued, and the image is no longer needed."""
    height, width, channels = image.shape
    dtype, planar = upload_type(image), abs(image.strides[2]) > abs(image.strides[1])
    rows = image.transpose(0, 2, 1) if planar else image  # whichever makes the inner loop of the copy long
    row_bytes = width * channels * dtype.itemsize
    step = -(-PIECE_BYTES // row_bytes // 4) * 4  # four rows of any type are whole words

    def copy(top: int) -> None:
        with np.errstate(over="ignore"):
            piece = np.ascontiguousarray(_by_pixel(rows[top : top + step], dtype)).reshape(-1).view(np.uint8)
        queue.write_buffer(buffer, top * row_bytes, np.pad(piece, (0, -piece.size % 4)) if piece.size % 4 else piece)

    steps = (1, width) if planar else (channels, 1)
    view = View(SAMPLE_TYPES[dtype.name], width * channels, steps[0], steps[1] * (channels == 3))
    return view, threads.map(copy, range(0, height, step))


def deliver(threads: Executor, samples: NDArray[Any], image: Image) -> None:
    """Copy packed RGB into the caller's image."""
    step = -(-PIECE_BYTES // 4 // samples[0].nbytes)

    def copy(top: int) -> None:
        source, target = samples[top : top + step, :, : image.shape[2]], image[top : top + step]
        if source.dtype == target.dtype and target.strides[2] == target.itemsize:
            source, target = _by_pixel(source, source.dtype), _by_pixel(target, target.dtype)
        np.copyto(target, source, casting="unsafe")

    list(threads.map(copy, range(0, len(image), step)))


def _by_pixel(image: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """With the last axis as one opaque element where it is dense, since numpy is slow on inner loops of three."""
    image = image.astype(dtype, copy=False)
    return image.view(f"V{image.shape[2] * image.itemsize}") if image.strides[2] == image.itemsize else image
