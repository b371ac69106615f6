"""Moves host images to and from a card. Each thread has a pinned buffer and a stream, so that one piece crosses
the bus while others are being copied."""

import ctypes
import queue
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..backend import Image
from ..layouts import copy_pixels, in_memory_order
from .arrays import CudaImage
from .card import Card, Resource

PIECE_BYTES = 4 << 20
THREADS = 8


class Lane(NamedTuple):
    pinned: Resource
    stream: Resource


class Staging:
    def __init__(self, card: Card) -> None:
        self._card = card
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="denoise-copy")
        self._idle: queue.SimpleQueue[Lane] = queue.SimpleQueue()
        self._resources: list[Resource] = []

    def twin(self, image: Image, memory: Resource) -> CudaImage:
        """An image of that shape and type in `memory`, with packed rows in the order that copies fastest."""
        rows, planar = in_memory_order(image)
        height, width, channels = image.shape
        steps = (width * channels, 1, width) if planar else (width * channels, channels, 1)
        strides = tuple(step * rows.itemsize for step in steps)
        return CudaImage(self._card, memory.handle, (height, width, channels), image.dtype, strides, memory)

    def move(self, pairs: Sequence[tuple[Image, CudaImage]], upload: bool) -> None:
        """Copy between images and their twins, and return when it is done."""
        pieces = []
        for image, twin in pairs:
            rows, row_bytes = in_memory_order(image)[0], twin.strides[0]
            step = PIECE_BYTES // row_bytes
            for top in range(0, len(rows), step):
                piece = rows[top : top + step], twin.address + top * row_bytes
                pieces.append(self._threads.submit(self._move_piece, *piece, upload, twin))
        try:
            for future in pieces:
                future.result()
        finally:
            wait([future for future in pieces if not future.cancel()])

    def close(self) -> None:
        self._threads.shutdown()
        for resource in self._resources:
            resource.free()

    def _move_piece(self, rows: NDArray[Any], address: int, upload: bool, _owner: object) -> None:
        card, driver = self._card, self._card.driver
        with card.current():
            try:
                lane = self._idle.get_nowait()
            except queue.Empty:
                lane = Lane(
                    Resource(card, driver.get("MemAllocHost_v2", PIECE_BYTES), "MemFreeHost"), card.new_stream()
                )
                self._resources += lane
            room = (ctypes.c_char * rows.nbytes).from_address(lane.pinned.handle)
            pinned = np.frombuffer(memoryview(room), rows.dtype).reshape(rows.shape)
            if upload:
                copy_pixels(pinned, rows)
                driver.MemcpyHtoDAsync_v2(address, lane.pinned.handle, rows.nbytes, lane.stream.handle)
            else:
                driver.MemcpyDtoHAsync_v2(lane.pinned.handle, address, rows.nbytes, lane.stream.handle)
            driver.StreamSynchronize(lane.stream.handle)
            if not upload:
                copy_pixels(rows, pinned)
            self._idle.put(lane)
