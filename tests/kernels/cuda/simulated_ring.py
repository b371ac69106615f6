"""Runs the source of the Hopper ring kernel on numpy, since Triton's interpreter cannot run Gluon.

This checks a plan's arithmetic, its shared-memory offsets, its byte counts and the order of its barriers. The
warps take turns in a seeded random order, and a deadlock is an error. Swizzling and fences are not modelled.
"""

import ast
import ctypes
import math
import random
import threading
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from denoise_kernels.cuda import archive


def _memory(address, dtype, count):
    return np.frombuffer((ctypes.c_char * (count * np.dtype(dtype).itemsize)).from_address(address), dtype)


class TensorMap(NamedTuple):
    """Axes are listed from the slowest, and strides are in bytes."""

    address: int
    shape: tuple
    strides: tuple
    box: tuple

    def overlap(self, corner):
        """The part of the tensor under a box at that corner, and where that part lies in the box."""
        count = 1 + sum((size - 1) * stride for size, stride in zip(self.shape, self.strides, strict=True)) // 2
        tensor = np.ndarray(self.shape, np.float16, _memory(self.address, np.float16, count), 0, self.strides)
        spans = [np.clip([at, at + box], 0, size) for at, box, size in zip(corner, self.box, self.shape, strict=True)]
        inside = (
            slice(*(span - at)) if span[1] > span[0] else slice(0) for span, at in zip(spans, corner, strict=True)
        )
        return tensor[tuple(slice(*span) for span in spans)], tuple(inside)


class Floats(NamedTuple):
    """A pointer, or an array of pointers, to float32."""

    address: int
    offsets: object = 0

    def __add__(self, offsets):
        return Floats(self.address, self.offsets + offsets)

    def load(self):
        return _memory(self.address, np.float32, self.offsets.max() + 1)[self.offsets]

    def store(self, values, mask):
        if mask.any():
            _memory(self.address, np.float32, self.offsets[mask].max() + 1)[self.offsets[mask]] = values[mask]


class Shared(NamedTuple):
    """A view of shared memory. `rest` runs from its start to the end of the allocation."""

    rest: np.ndarray
    shape: tuple

    @property
    def values(self):
        return self.rest[: math.prod(self.shape)].reshape(self.shape)

    def _reinterpret(self, _dtype, shape, _layout):
        return Shared(self.rest, tuple(shape))

    def index(self, number):
        assert 0 <= number < self.shape[0]
        return Shared(self.rest[number * math.prod(self.shape[1:]) :], self.shape[1:])

    def permute(self, order):
        return self.values.transpose(order)

    def store(self, values):
        self.values[...] = values


class Barrier:
    """A phase ends when all arrivals have been counted and all expected bytes have come."""

    def init(self, count):
        self.count, self.pending, self.bytes, self.phase = count, count, 0, 0

    def arrive(self, count=1, size_bytes=0):
        self.pending, self.bytes = self.pending - count, self.bytes + size_bytes
        assert self.pending >= 0 and self.bytes >= 0, "a barrier got more than it expected"
        if not self.pending and not self.bytes:
            self.pending, self.phase = self.count, self.phase + 1


class Warps:
    """Runs each partition on a thread, but only one at a time."""

    def __init__(self):
        self._random, self._turn = random.Random(0), threading.Condition()

    def specialize(self, partitions, *_):
        self._waiting, self._errors, self._running = {}, [], None
        threads = [threading.Thread(target=self._run, args=partition) for partition in partitions]
        self._waiting = {thread: lambda: True for thread in threads}
        for thread in threads:
            thread.start()
        with self._turn:
            self._pass_turn()
        for thread in threads:
            thread.join()
        if self._errors:
            raise self._errors[0]

    def wait(self, barrier, parity):
        self._waiting[threading.current_thread()] = lambda: barrier.phase % 2 != parity
        self._pass_turn()
        self._await_turn()

    def _run(self, function, arguments):
        with self._turn, np.errstate(all="ignore"):
            try:
                self._await_turn()
                function(*arguments)
            except Exception as error:
                self._errors.append(error)
            self._pass_turn()

    def _await_turn(self):
        self._turn.wait_for(lambda: self._errors or self._running is threading.current_thread())
        assert not self._errors

    def _pass_turn(self):
        if ready := [thread for thread, condition in self._waiting.items() if condition()]:
            self._running = self._random.choice(ready)
            del self._waiting[self._running]
        elif self._waiting:
            self._errors.append(AssertionError("the warps are deadlocked"))
        self._turn.notify_all()


def _allocate(dtype, shape, _layout):
    if dtype is np.int64:
        return SimpleNamespace(index=[Barrier() for _ in range(shape[0])].__getitem__)
    return Shared(np.full(math.prod(shape), np.nan, dtype), tuple(shape))


def _copy_in(tensor, corner, barrier, target):
    box, (values, inside) = Shared(target.rest, tensor.box).values, tensor.overlap(corner)
    box[...] = 0
    box[inside] = values
    barrier.arrive(0, -box.nbytes)


def _copy_out(tensor, corner, source):
    values, inside = tensor.overlap(corner)
    values[...] = Shared(source.rest, tensor.box).values[inside]


def _multiply(samples, weights, sums, use_acc, is_async):
    return samples.values.astype(np.float32) @ weights.astype(np.float32) + (sums if use_acc else 0)


def _assembly(text, _constraints, operands, *_):
    return {"mov.u32": lambda: 0, "cvt.rn.relu.f16x2.f32": lambda x: np.maximum(x, 0).astype(np.float16)}[
        text.split()[0]
    ](*operands)


def _nothing(*_):
    return None


@cache
def _code():
    path = Path(archive.__file__).with_name("sources") / "ring.py"
    functions = [node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.FunctionDef)]
    return compile(ast.Module(functions, []), path, "exec")


def run(grid, arguments):
    warps, layouts = Warps(), ("NVMMASharedLayout", "SwizzledSharedLayout", "NVMMADistributedLayout", "SliceLayout")
    gl = SimpleNamespace(
        **dict.fromkeys((*layouts, "constexpr", "thread_barrier"), _nothing),
        **{name: getattr(np, name) for name in ("float16", "float32", "int32", "int64", "maximum", "minimum")},
        static_range=range,
        arange=lambda start, stop, _: np.arange(start, stop),
        zeros=lambda shape, dtype, _: np.zeros(shape, dtype),
        load=Floats.load,
        store=Floats.store,
        inline_asm_elementwise=_assembly,
        allocate_shared_memory=_allocate,
        warp_specialize=warps.specialize,
    )
    kernel = {
        "gl": gl,
        "gluon": SimpleNamespace(jit=lambda function: function, constexpr_function=lambda function: function),
        "hopper": SimpleNamespace(
            warpgroup_mma=_multiply, warpgroup_mma_wait=lambda _, sums: sums[0], fence_async_shared=_nothing
        ),
        "mbarrier": SimpleNamespace(
            MBarrierLayout=_nothing,
            init=Barrier.init,
            arrive=Barrier.arrive,
            expect=lambda barrier, size_bytes: barrier.arrive(1, size_bytes),
            wait=warps.wait,
        ),
        "tma": SimpleNamespace(
            async_copy_global_to_shared=_copy_in, async_copy_shared_to_global=_copy_out, store_wait=_nothing
        ),
        "pair_max": lambda values: values.max(1),
        "gdc_wait": _nothing,
        "gdc_launch_dependents": _nothing,
    }
    exec(_code(), kernel)
    for program in range(grid[0]):
        gl.program_id = lambda _axis, program=program: program
        kernel["conv_ring"](*arguments)
