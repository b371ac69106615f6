"""The few calls of NVIDIA's driver library that we need, through ctypes."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_ubyte, c_uint, c_uint64, c_void_p
from functools import cache
from typing import Any

from ..backend import BackendError, OutOfDeviceMemory

OUT_OF_MEMORY = 2
KERNEL_FAULTS = 700, 702, 710, *range(714, 720)
"""After one of these errors, CUDA does no more work until the process is restarted."""
OLDEST_VERSION = 12_000
"""CUDA 12.0, which is driver 525."""
EARLY_LAUNCHES_IN_GRAPHS = 12_030

# Values of the driver's enumerations.
MULTIPROCESSOR_COUNT, CAPABILITY_MAJOR, CAPABILITY_MINOR = 16, 75, 76
MAX_DYNAMIC_SHARED_BYTES = 8
NON_BLOCKING_STREAM = 1
PROGRAMMATIC_PORT = PROGRAMMATIC_DEPENDENCY = 1
TENSOR_MAP_FLOAT16, TENSOR_MAP_PROMOTE_128 = 6, 2
TENSOR_MAP_SWIZZLES = {16: 1, 32: 2, 64: 3}
"""This gives the swizzle mode for each number of float16 elements in a row."""


class KernelNode(ctypes.Structure):
    """`CUDA_KERNEL_NODE_PARAMS_v2`."""

    _fields_ = (
        ("function", c_void_p),
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("parameters", POINTER(c_void_p)),
        ("extra", c_void_p),
        ("kernel", c_void_p),
        ("context", c_void_p),
    )


class GraphEdge(ctypes.Structure):
    """`CUgraphEdgeData`."""

    _fields_ = (("from_port", c_ubyte), ("to_port", c_ubyte), ("type", c_ubyte), ("reserved", c_ubyte * 5))


class LaunchConfig(ctypes.Structure):
    """`CUlaunchConfig`."""

    _fields_ = (
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("stream", c_void_p),
        ("attributes", c_void_p),
        ("attribute_count", c_uint),
    )


HANDLE, ADDRESS = c_void_p, c_uint64
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "Init": (c_uint,),
    "DriverGetVersion": (POINTER(c_int),),
    "GetErrorName": (c_int, POINTER(c_char_p)),
    "DeviceGetCount": (POINTER(c_int),),
    "DeviceGet": (POINTER(c_int), c_int),
    "DeviceGetName": (c_void_p, c_int, c_int),
    "DeviceGetAttribute": (POINTER(c_int), c_int, c_int),
    "DevicePrimaryCtxRetain": (POINTER(HANDLE), c_int),
    "DevicePrimaryCtxRelease_v2": (c_int,),
    "CtxPushCurrent_v2": (HANDLE,),
    "CtxPopCurrent_v2": (POINTER(HANDLE),),
    "StreamCreate": (POINTER(HANDLE), c_uint),
    "StreamDestroy_v2": (HANDLE,),
    "StreamSynchronize": (HANDLE,),
    "MemGetInfo_v2": (POINTER(c_size_t), POINTER(c_size_t)),
    "MemAlloc_v2": (POINTER(ADDRESS), c_size_t),
    "MemFree_v2": (ADDRESS,),
    "MemAllocHost_v2": (POINTER(HANDLE), c_size_t),
    "MemFreeHost": (HANDLE,),
    "MemsetD8Async": (ADDRESS, c_ubyte, c_size_t, HANDLE),
    "MemsetD32Async": (ADDRESS, c_uint, c_size_t, HANDLE),
    "MemcpyHtoDAsync_v2": (ADDRESS, c_void_p, c_size_t, HANDLE),
    "MemcpyDtoHAsync_v2": (c_void_p, ADDRESS, c_size_t, HANDLE),
    "ModuleLoadData": (POINTER(HANDLE), c_void_p),
    "ModuleUnload": (HANDLE,),
    "ModuleGetFunction": (POINTER(HANDLE), HANDLE, c_char_p),
    "FuncSetAttribute": (HANDLE, c_int, c_int),
    "TensorMapEncodeTiled": (
        *(c_void_p, c_int, c_uint, ADDRESS, POINTER(c_uint64), POINTER(c_uint64), POINTER(c_uint), POINTER(c_uint)),
        *(c_int, c_int, c_int, c_int),
    ),
    "LaunchKernelEx": (POINTER(LaunchConfig), HANDLE, POINTER(c_void_p), c_void_p),
    "GraphCreate": (POINTER(HANDLE), c_uint),
    "GraphAddKernelNode_v2": (POINTER(HANDLE), HANDLE, POINTER(HANDLE), c_size_t, POINTER(KernelNode)),
    "GraphAddDependencies_v2": (HANDLE, POINTER(HANDLE), POINTER(HANDLE), POINTER(GraphEdge), c_size_t),
    "GraphInstantiateWithFlags": (POINTER(HANDLE), HANDLE, c_uint64),
    "GraphDestroy": (HANDLE,),
    "GraphLaunch": (HANDLE, HANDLE),
    "GraphExecDestroy": (HANDLE,),
}


class Driver:
    """`driver.Name(...)` is `cuName(...)`, raising `BackendError` where that fails."""

    def __init__(self, library: Any) -> None:
        self._library = library
        self.fault = ""
        """The name of the error, once a kernel has faulted in this process."""
        self.version: int = self.get("DriverGetVersion")
        if self.version < OLDEST_VERSION:
            raise BackendError("the NVIDIA driver is older than CUDA 12; update it to version 525 or later")
        self.Init(0)

    def __getattr__(self, name: str) -> Callable[..., None]:
        try:
            function = getattr(self._library, f"cu{name}")
        except AttributeError:
            raise BackendError(f"the NVIDIA driver lacks cu{name}; update it, or use another device") from None
        function.argtypes = PROTOTYPES[name]

        def call(*arguments: object) -> None:
            if code := function(*arguments):
                raise self._error(name, code)

        setattr(self, name, call)
        return call

    def get(self, name: str, *arguments: object) -> Any:
        """The result of a call that returns it through its first parameter."""
        result = PROTOTYPES[name][0]._type_()
        getattr(self, name)(byref(result), *arguments)
        return result.value

    def _error(self, name: str, code: int) -> BackendError:
        if code == OUT_OF_MEMORY:
            return OutOfDeviceMemory("the CUDA device is out of memory; free some, or use the CPU")
        text = c_char_p()
        self._library.cuGetErrorName(code, byref(text))
        cause = text.value.decode() if text.value else f"error {code}"
        if code in KERNEL_FAULTS:
            self.fault = self.fault or cause
        return BackendError(f"cu{name} failed with {cause}; check the card with nvidia-smi, or use another device")


@cache
def load() -> Driver:
    try:
        library = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        raise BackendError("no NVIDIA driver is installed; install it, or use another device") from None
    return Driver(library)
