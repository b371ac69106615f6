"""One NVIDIA card: its primary context, our stream on it, its memory and the kernels loaded there."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import byref, c_int, c_size_t, c_uint, c_uint64, c_void_p
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from ..backend import BackendError
from ..dump import dump
from . import archive
from . import driver as api
from .launch import Constants, Descriptor, Launch, Long, Pointer
from .schedules import Family, family_of

SAMPLE_BYTES = 4 << 20
CAPTURE_ATTEMPTS = 4


class Call(NamedTuple):
    """A launch as the driver takes it."""

    config: api.LaunchConfig
    function: int
    pointers: Any
    values: list[Any]
    """What they point to."""


class Resource:
    """Something of the driver's, released by `free` or when the last reference to it goes."""

    def __init__(self, card: "Card", handle: int, release: str, size_bytes: int = 0) -> None:
        self.handle, self.size_bytes = handle, size_bytes
        self.free = weakref.finalize(self, card.release, release, handle)
        self.free.atexit = False  # the driver may be gone by then


class Card:
    """Asking about it opens nothing. It shares the primary context with PyTorch, CuPy and the like."""

    def __init__(self, driver: api.Driver, ordinal: int) -> None:
        self.driver, self.ordinal = driver, ordinal
        self._device = device = driver.get("DeviceGet", ordinal)
        name = ctypes.create_string_buffer(256)
        driver.DeviceGetName(name, len(name), device)
        self.name = name.value.decode()
        asked = api.CAPABILITY_MAJOR, api.CAPABILITY_MINOR, api.MULTIPROCESSOR_COUNT
        major, minor, self.multiprocessors = (driver.get("DeviceGetAttribute", number, device) for number in asked)
        self.capability: int = 10 * major + minor
        self._functions: dict[tuple[Family, str], tuple[int, archive.Compiled]] = {}
        self._lock = threading.RLock()
        self._stream, self._process = 0, os.getpid()
        self._image_calls: Callable[[Launch, Family], Call] = lru_cache(64)(self._image_call)
        self._image_keys: dict[str, str] = {}
        self._samples: Resource | None = None

    @property
    def supported(self) -> bool:
        return family_of(self.capability) is not None

    @property
    def family(self) -> Family:
        if not (family := family_of(self.capability)):
            raise BackendError(f"{self.name} is older than Ampere, which our CUDA kernels need; use the device 'gpu'")
        return family

    @cached_property
    def _context(self) -> int:
        return int(self.driver.get("DevicePrimaryCtxRetain", self._device))

    @property
    def stream(self) -> int:
        """All our kernels on this card run here, in order."""
        if not self._stream:
            with self.current(), self._lock:
                self._stream = self._stream or self.driver.get("StreamCreate", api.NON_BLOCKING_STREAM)
        return self._stream

    @contextmanager
    def current(self) -> Iterator[None]:
        """The methods below need this. The thread's own context is put back afterwards."""
        self.driver.CtxPushCurrent_v2(self._context)
        try:
            yield
        finally:
            self.driver.get("CtxPopCurrent_v2")

    def release(self, call: str, handle: int) -> None:
        if os.getpid() != self._process:  # a forked child must leave the parent's context alone
            return
        with suppress(BackendError), self.current():  # a failed context has nothing left to free
            self.driver.StreamSynchronize(self.stream)
            getattr(self.driver, call)(handle)

    def free_bytes(self) -> int:
        total = c_size_t()
        return int(self.driver.get("MemGetInfo_v2", byref(total)))

    def allocate(self, size_bytes: int) -> Resource:
        return Resource(self, self.driver.get("MemAlloc_v2", max(size_bytes, 1)), "MemFree_v2", size_bytes)

    def new_stream(self) -> Resource:
        return Resource(self, self.driver.get("StreamCreate", api.NON_BLOCKING_STREAM), "StreamDestroy_v2")

    def wait(self) -> None:
        self.driver.StreamSynchronize(self.stream)

    @contextmanager
    def borrow(self, size_bytes: int) -> Iterator[Resource]:
        """Memory for a short while. A small amount is kept, since freeing waits for the whole card."""
        with self._lock:
            self._samples = self._samples or self.allocate(SAMPLE_BYTES)
            yield self._samples if size_bytes <= SAMPLE_BYTES else self.allocate(size_bytes)

    def launch(self, launch: Launch, family: Family) -> None:
        """An image kernel. A renderer's buffers recur, so their parameters are kept ready."""
        call = self._image_calls(launch, family)
        self.driver.LaunchKernelEx(call.config, call.function, call.pointers, None)

    def record(self, launches: Sequence[Launch], family: Family) -> Resource:
        """A graph that replays the launches."""
        dump("launches.txt", list(launches))
        stream, overlapping = self.new_stream(), self.driver.version >= api.EARLY_LAUNCHES_IN_GRAPHS
        calls = [
            self._call(
                launch, family, launch.key, stream.handle, overlapping and index > 0 and launch.kernel == "conv_ring"
            )
            for index, launch in enumerate(launches)
        ]
        for _ in range(CAPTURE_ATTEMPTS - 1):
            with suppress(BackendError):  # another thread that waits for the whole card spoils a capture
                return self._capture(calls, stream.handle)
        return self._capture(calls, stream.handle)

    def _capture(self, calls: Sequence[Call], stream: int) -> Resource:
        graph = c_void_p()
        self.driver.StreamBeginCapture_v2(stream, api.RELAXED_CAPTURE)
        try:
            for call in calls:
                self.driver.LaunchKernelEx(call.config, call.function, call.pointers, None)
        finally:
            self.driver.StreamEndCapture(stream, byref(graph))
        try:
            return Resource(self, self.driver.get("GraphInstantiateWithFlags", graph, 0), "GraphExecDestroy")
        finally:
            self.driver.GraphDestroy(graph)

    def _image_call(self, launch: Launch, family: Family) -> Call:
        if launch.kernel not in self._image_keys:  # each has one key, which is slow to work out
            self._image_keys[launch.kernel] = launch.key
        return self._call(launch, family, self._image_keys[launch.kernel], self.stream, early=False)

    def _call(self, launch: Launch, family: Family, key: str, stream: int, early: bool) -> Call:
        """An `early` kernel starts before the previous one ends, and waits for it itself."""
        function, compiled = self._function(family, launch.kernel, key)
        values = [*self._parameters(launch.arguments), c_uint64(), c_uint64()]  # Triton's two scratch pointers
        assert list(map(ctypes.sizeof, values)) == compiled.parameter_bytes, f"{key} takes other parameters"
        attribute = api.LaunchAttribute(api.PROGRAMMATIC_SERIALIZATION, 0, (1,))
        shape = (*launch.grid, 1), (compiled.threads, 1, 1), compiled.shared_bytes
        config = api.LaunchConfig(*shape, stream, ctypes.pointer(attribute), early)
        return Call(config, function, (c_void_p * len(values))(*map(ctypes.addressof, values)), values)

    def _function(self, family: Family, kernel: str, key: str) -> tuple[int, archive.Compiled]:
        with self._lock:
            if (family, key) not in self._functions:
                compiled = archive.manifest().kernels[archive.entry_name(family, key)]
                module = self.driver.get("ModuleLoadData", archive.read_code(family, key))
                function = self.driver.get("ModuleGetFunction", module, kernel.encode())
                self.driver.FuncSetAttribute(function, api.MAX_DYNAMIC_SHARED_BYTES, compiled.shared_bytes)
                self._functions[family, key] = function, compiled
            return self._functions[family, key]

    def _parameters(self, arguments: tuple[Any, ...]) -> Iterator[Any]:
        """In Triton's order."""
        for argument in arguments:
            if isinstance(argument, int):
                yield c_uint64(argument) if isinstance(argument, Long) else c_int(argument)
            elif isinstance(argument, tuple):
                yield from self._parameters(argument)
            elif isinstance(argument, Pointer):
                yield c_uint64(argument.address)
            elif not isinstance(argument, Constants):
                yield from (self._tensor_map(argument), *map(c_int, argument.shape), *map(c_uint64, argument.strides))

    def _tensor_map(self, tensor: Descriptor) -> Any:
        """The driver lists axes from the fastest, and takes the other axes' strides in bytes."""
        rank, room = len(tensor.shape), ctypes.create_string_buffer(256)
        tensor_map = (ctypes.c_char * 128).from_buffer(room, -ctypes.addressof(room) % 128)
        shape = (c_uint64 * rank)(*tensor.shape[::-1])
        strides = (c_uint64 * rank)(*(2 * stride for stride in tensor.strides[-2::-1]))
        box, steps = (c_uint * rank)(*tensor.box[::-1]), (c_uint * rank)(*[1] * rank)
        layout = 0, api.TENSOR_MAP_SWIZZLES[tensor.box[-1]], api.TENSOR_MAP_PROMOTE_128, 0
        self.driver.TensorMapEncodeTiled(
            tensor_map, api.TENSOR_MAP_FLOAT16, rank, tensor.address, shape, strides, box, steps, *layout
        )
        return tensor_map


@cache
def cards() -> list[Card]:
    """In CUDA's order. Raises `BackendError` with the cause where there is no working driver."""
    driver = api.load()
    return [Card(driver, ordinal) for ordinal in range(driver.get("DeviceGetCount"))]
