"""Buffers between guard bytes. The filling is NaN as any float, so a stray read shows as a stray write does."""

import numpy as np

from denoise_kernels.cpu import backend, packing
from denoise_kernels.cpu.tables import Address, address, allocate

FILL = 0xFF
GUARD_BYTES = 8192


def laid_out(values, order=(0, 1, 2), steps=(1, 1, 1), offset=0):
    """A copy with axes nested in this order, these steps, and a start this many bytes off; and its buffer."""
    order, steps = [axis for axis in order if axis < values.ndim], steps[: values.ndim]
    shape = [values.shape[axis] * abs(steps[axis]) for axis in order]
    buffer = np.full(2 * GUARD_BYTES + int(np.prod(shape)) * values.itemsize, FILL, np.uint8)
    whole = np.ndarray(shape, values.dtype, buffer, GUARD_BYTES + offset).transpose(np.argsort(order))
    view = whole[tuple(slice(None, None, step) for step in steps)]
    view[...] = values
    return view, buffer


def only_view_was_written(view, buffer):
    view[...] = np.full(view.itemsize, FILL, np.uint8).view(view.dtype)[0]
    return (buffer == FILL).all()


class GuardedScratch:
    """Gives each thread's scratch, the arena and the packed weights guards of their own, and poisons them."""

    def __init__(self, monkeypatch):
        self.guards = []
        monkeypatch.setattr(packing, "allocate", self._allocate)
        monkeypatch.setattr(backend.CpuBackend, "reserve", self._reserve)

    def _allocate(self, size_bytes):
        memory = allocate(size_bytes + 2 * GUARD_BYTES)
        memory[:] = FILL
        self.guards += memory[:GUARD_BYTES], memory[-GUARD_BYTES:]
        return memory[GUARD_BYTES:-GUARD_BYTES]

    def _reserve(self, threads, thread_bytes, shared_bytes):
        scratches = [address(self._allocate(thread_bytes)) for _ in range(threads)]
        return scratches, Address(address(self._allocate(shared_bytes)))

    def intact(self):
        assert self.guards, "nothing was allocated through the guards"
        return all((guard == FILL).all() for guard in self.guards)
