"""Finds the machine's GPUs and opens them."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

import wgpu
from wgpu.backends.wgpu_native.extras import set_instance_extras

from ..backend import BackendError, OutOfDeviceMemory

PREFERENCE = "DiscreteGPU", "IntegratedGPU", "VirtualGPU", "Unknown", "CPU"
APIS = "Vulkan", "Metal", "D3D12"
"""The preferred API comes first. OpenGL is left out: it lists the same cards again, and computes worse."""

_lock = threading.Lock()


class Adapter(NamedTuple):
    name: str
    kind: str
    api: str
    driver: str
    handle: Any

    @property
    def software(self) -> bool:
        return self.kind == "CPU"

    @classmethod
    def of(cls, handle: Any) -> "Adapter":
        info = handle.info
        return cls(info["device"], info["adapter_type"], info["backend_type"], info["description"], handle)

    def open(self) -> Any:
        """A device with the adapter's own limits rather than WebGPU's defaults, and with float16 if it has that."""
        try:
            return self.handle.request_device_sync(required_features=list({"shader-f16"} & self.handle.features))
        except (wgpu.GPUError, RuntimeError) as error:
            if _is_lack_of_memory(error):
                raise OutOfDeviceMemory(f"{self.name} is full; free some of its memory, or use the CPU") from None
            raise BackendError(f"{self.name} cannot be opened ({summary(error)}); update its driver") from None


def summary(error: Exception) -> str:
    """wgpu's messages give the cause on their last line."""
    return str(error).strip().rpartition("\n")[2].strip()


def _is_lack_of_memory(error: Exception) -> bool:
    text = str(error).lower()
    return isinstance(error, wgpu.GPUOutOfMemoryError) or "not enough memory" in text or "out of memory" in text


@contextmanager
def gpu_errors(device: Any) -> Iterator[None]:
    try:
        yield
    except wgpu.GPUError as error:
        name = device.adapter.info["device"]
        if _is_lack_of_memory(error):
            raise OutOfDeviceMemory(f"{name} is out of memory; free some, or use the CPU") from None
        raise BackendError(f"{name} failed ({summary(error)}); use another device") from error


def adapters() -> list[Adapter]:
    """The likely fastest first, and software last."""
    with _lock:
        return _enumerate()


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Drivers for cards and displays that the machine lacks complain straight to the process's stderr."""
    with ExitStack() as undo:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123  # a windowed program has none
            saved = os.dup(2)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def _adapters_of_known_apis() -> list[Adapter]:
    with suppress(RuntimeError):  # the instance exists already
        set_instance_extras(backends=["Primary"])
    return [it for it in map(Adapter.of, wgpu.gpu.enumerate_adapters_sync()) if it.api in APIS]


@cache
def _enumerate() -> list[Adapter]:
    # Looking for OpenGL adapters unbinds the thread's EGL context, and aborts the process if it has a GLX one. We
    # leave OpenGL out of a new wgpu instance, and use a fresh thread because the caller may have made the instance.
    with _stderr_silenced(), ThreadPoolExecutor(1) as fresh_thread:
        found = fresh_thread.submit(_adapters_of_known_apis).result()
    first_api: dict[str, str] = {}  # Windows lists a card under both of its APIs
    usable = sorted(found, key=lambda it: APIS.index(it.api))
    distinct = [it for it in usable if first_api.setdefault(it.name, it.api) == it.api]
    return sorted(distinct, key=lambda it: PREFERENCE.index(it.kind if it.kind in PREFERENCE else "Unknown"))
