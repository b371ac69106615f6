"""Memory that the caller and a worker both map. It has no name in any file system, so nothing is left behind.

`multiprocessing.shared_memory` lives in /dev/shm, where a container often has 64 MB, and touching a page beyond
that kills the process with SIGBUS. Here every page is allocated before it is mapped, so a lack of room is an error.
"""

import math
import mmap
import os
import secrets
import sys
import tempfile
import weakref
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.backend import Image, OutOfDeviceMemory

HEADER_BYTES = 64
"""The first byte is the flag that cancels a frame. The rest keeps the images aligned."""
FILL_BYTES = 1 << 20


class Layout(NamedTuple):
    """The shape and type of a packed image."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    @property
    def size_bytes(self) -> int:
        return -(-math.prod(self.shape) * self.dtype.itemsize // HEADER_BYTES) * HEADER_BYTES


class Address(NamedTuple):
    """What either process needs in order to map the memory."""

    handle: int
    """An inherited file descriptor, or on Windows the random part of the mapping's name."""
    size_bytes: int


class Mapping:
    def __init__(self, address: Address) -> None:
        self.address = address
        if sys.platform == "win32":
            self._memory = mmap.mmap(-1, address.size_bytes, f"denoise-{address.handle}-{address.size_bytes}")
        else:
            self._memory = mmap.mmap(*address)

    @property
    def cancelled(self) -> bool:
        return bool(self._memory[0])

    @cancelled.setter
    def cancelled(self, value: bool) -> None:
        self._memory[0] = value

    def images(self, layouts: Sequence[Layout]) -> list[Image]:
        offsets = accumulate((layout.size_bytes for layout in layouts), initial=HEADER_BYTES)
        return [np.ndarray(*layout, self._memory, offset) for layout, offset in zip(layouts, offsets, strict=False)]


class SharedMemory:
    """The caller's end, which grows as frames need. It is freed with the last reference to it and to its images."""

    def __init__(self) -> None:
        self._mapping: Mapping | None = None
        self.descriptors: list[int] = []
        """The worker must inherit these."""
        if sys.platform == "win32":
            self._handle = secrets.randbits(128)
        else:
            import fcntl

            create = getattr(os, "memfd_create", None)  # macOS has none
            with os.fdopen(create("denoise"), "rb") if create else tempfile.TemporaryFile() as file:
                self._handle = fcntl.fcntl(file, fcntl.F_DUPFD_CLOEXEC, 3)  # clear of the worker's standard streams
            self.descriptors.append(self._handle)
            weakref.finalize(self, os.close, self._handle).atexit = False

    def reserve(self, layouts: Sequence[Layout]) -> Mapping:
        size_bytes = HEADER_BYTES + sum(layout.size_bytes for layout in layouts)
        if not self._mapping or self._mapping.address.size_bytes < size_bytes:
            self._mapping = None
            try:
                if sys.platform != "win32":
                    while (filled := os.fstat(self._handle).st_size) < size_bytes:
                        os.pwrite(self._handle, bytes(min(FILL_BYTES, size_bytes - filled)), filled)
                self._mapping = Mapping(Address(self._handle, size_bytes))
            except OSError as error:
                raise OutOfDeviceMemory(f"there is no room to share a frame with the worker ({error})") from None
        return self._mapping
