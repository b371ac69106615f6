"""One NVIDIA card: its primary context, our stream on it, its memory and the kernels loaded there."""

import ctypes
import os
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import byref, c_int, c_size_t, c_uint, c_uint64, c_void_p
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..backend import BackendError
from ..dump import dump
from . import archive
from . import driver as api
from .launch import Constants, Descriptor, Launch, Long, Pointer
from .schedules import Family, family_of

SAMPLE_BYTES = 4 << 20


class Call(NamedTuple):
    """A launch as the driver takes it."""

    config: api.LaunchConfig
    function: int
    pointers: Any
    values: list[Any]
    """The parameters, which must outlive the pointers to them."""


class Resource:
    """A hold on a card and, if `release` names a call, on one of the driver's objects there.

    It ends with `free`, or when the last reference to it goes.
    """

    def __init__(self, card: "Card", handle: int = 0, release: str = "", size_bytes: int = 0) -> None:
        self.handle, self.size_bytes = handle, size_bytes
        card.hold()
        self.free = weakref.finalize(self, card.let_go, release, handle)
        self.free.atexit = False  # the driver may be gone by then


class Card:
    """A card shares its primary context with PyTorch, CuPy and the like, and retains it only while it is held.

    Asking about a card opens nothing. Every back end, image and `Resource` holds its card.
    """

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
        self._holders, self._holders_lock = 0, threading.RLock()
        self._context, self._stream, self._process = 0, 0, os.getpid()
        self._image_calls = lru_cache(64)(self._image_call)
        self._image_keys: dict[str, str] = {}
        self._samples = 0
        self._own: list[tuple[str, int]] = []
        """The card's own stream, modules and memory, each with the call that releases it."""

    @property
    def supported(self) -> bool:
        return family_of(self.capability) is not None

    @property
    def family(self) -> Family:
        if not (family := family_of(self.capability)):
            raise BackendError(f"{self.name} is older than Ampere, which our CUDA kernels need; use the device 'gpu'")
        return family

    @property
    def stream(self) -> int:
        """All our kernels on this card run here, in order. The card must be held."""
        if not self._stream:
            with self.current(), self._lock:
                if not self._stream:
                    self._stream = self._keep(
                        "StreamDestroy_v2", self.driver.get("StreamCreate", api.NON_BLOCKING_STREAM)
                    )
        return self._stream

    @contextmanager
    def current(self) -> Iterator[None]:
        """Hold the card and make its context current, as the methods below need. The thread's own is put back."""
        self.hold()
        try:
            with self._pushed():
                yield
        finally:
            self.let_go()

    def hold(self) -> None:
        with self._holders_lock:
            if not self._holders:
                self._context = self.driver.get("DevicePrimaryCtxRetain", self._device)
            self._holders += 1

    def let_go(self, release: str = "", handle: int = 0) -> None:
        """End a hold, after releasing `handle` with that call. The last holder gives the context back."""
        if os.getpid() != self._process:  # a forked child must leave the parent's context alone
            return
        if release:
            self._release([(release, handle)])
        with self._holders_lock:
            self._holders -= 1
            if not self._holders:
                self._release(self._own[::-1])
                self._own, self._functions, self._stream, self._samples = [], {}, 0, 0
                self._image_calls.cache_clear()
                with suppress(BackendError):
                    self.driver.DevicePrimaryCtxRelease_v2(self._device)

    @contextmanager
    def _pushed(self) -> Iterator[None]:
        self.driver.CtxPushCurrent_v2(self._context)
        try:
            yield
        finally:
            self.driver.get("CtxPopCurrent_v2")

    def _keep(self, release: str, handle: int) -> int:
        self._own.append((release, handle))
        return handle

    def _release(self, objects: Sequence[tuple[str, int]]) -> None:
        with suppress(BackendError), self._pushed():  # a failed context has nothing left to free
            if self._stream:
                self.wait()
            for call, handle in objects:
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
            self._samples = self._samples or self._keep("MemFree_v2", self.driver.get("MemAlloc_v2", SAMPLE_BYTES))
            yield Resource(self, self._samples) if size_bytes <= SAMPLE_BYTES else self.allocate(size_bytes)

    def launch(self, launch: Launch, family: Family) -> None:
        """Launch an image kernel. A renderer's buffers recur, so their parameters are kept ready."""
        call = self._image_calls(launch, family)
        self.driver.LaunchKernelEx(call.config, call.function, call.pointers, None)

    def record(self, launches: Sequence[Launch], family: Family) -> Resource:
        """A graph that replays the launches in order.

        It is built node by node. Capturing a stream would fail any other thread that waited for the card meanwhile.
        """
        dump("launches.txt", list(launches))
        driver, graph, previous = self.driver, self.driver.get("GraphCreate", 0), c_void_p()
        try:
            for launch in launches:
                config, function, pointers, _values = self._call(launch, family, launch.key, 0)
                parameters = api.KernelNode(function, config.grid, config.block, config.shared_bytes, pointers)
                # A ring kernel may start before the previous kernel ends, because it waits for its input itself.
                early = (
                    previous.value and launch.kernel == "conv_ring" and driver.version >= api.EARLY_LAUNCHES_IN_GRAPHS
                )
                after = (previous, 1) if previous.value and not early else (None, 0)
                node = c_void_p(driver.get("GraphAddKernelNode_v2", graph, *after, parameters))
                if early:
                    edge = api.GraphEdge(from_port=api.PROGRAMMATIC_PORT, type=api.PROGRAMMATIC_DEPENDENCY)
                    driver.GraphAddDependencies_v2(graph, previous, node, edge, 1)
                previous = node
            return Resource(self, driver.get("GraphInstantiateWithFlags", graph, 0), "GraphExecDestroy")
        finally:
            driver.GraphDestroy(graph)

    def _image_call(self, launch: Launch, family: Family) -> Call:
        if launch.kernel not in self._image_keys:  # each has one key, which is slow to work out
            self._image_keys[launch.kernel] = launch.key
        return self._call(launch, family, self._image_keys[launch.kernel], self.stream)

    def _call(self, launch: Launch, family: Family, key: str, stream: int) -> Call:
        function, compiled = self._function(family, launch.kernel, key)
        values = [*self._parameters(launch.arguments), c_uint64(), c_uint64()]  # Triton's two scratch pointers
        assert list(map(ctypes.sizeof, values)) == compiled.parameter_bytes, f"{key} takes other parameters"
        config = api.LaunchConfig((*launch.grid, 1), (compiled.threads, 1, 1), compiled.shared_bytes, stream)
        return Call(config, function, (c_void_p * len(values))(*map(ctypes.addressof, values)), values)

    def _function(self, family: Family, kernel: str, key: str) -> tuple[int, archive.Compiled]:
        with self._lock:
            if (family, key) not in self._functions:
                compiled = archive.manifest().kernels[archive.entry_name(family, key)]
                module = self._keep("ModuleUnload", self.driver.get("ModuleLoadData", archive.read_code(family, key)))
                function = self.driver.get("ModuleGetFunction", module, kernel.encode())
                self.driver.FuncSetAttribute(function, api.MAX_DYNAMIC_SHARED_BYTES, compiled.shared_bytes)
                self._functions[family, key] = function, compiled
            return self._functions[family, key]

    def _parameters(self, arguments: tuple[Any, ...]) -> Iterator[Any]:
        """The kernel's parameters, in Triton's order."""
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
    """The cards in CUDA's order. Raises `BackendError` with the cause where there is no working driver."""
    driver = api.load()
    return [Card(driver, ordinal) for ordinal in range(driver.get("DeviceGetCount"))]
