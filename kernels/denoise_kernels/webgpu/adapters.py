"""Finds the machine's GPUs and opens them."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

import wgpu

from ..backend import BackendError, OutOfDeviceMemory

PREFERENCE = "DiscreteGPU", "IntegratedGPU", "VirtualGPU", "Unknown", "CPU"
APIS = "Vulkan", "Metal", "D3D12"
"""In order of preference. OpenGL is left out: it lists the same cards again, and computes worse."""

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
        """With its own limits rather than WebGPU's defaults, and float16 arithmetic if it has that."""
        try:
            return self.handle.request_device_sync(required_features=list({"shader-f16"} & self.handle.features))
        except (wgpu.GPUError, RuntimeError) as error:
            raise BackendError(f"{self.name} cannot be opened ({summary(error)}); update its driver") from None


def summary(error: Exception) -> str:
    """wgpu's messages give the cause on their last line."""
    return str(error).strip().rpartition("\n")[2].strip()


@contextmanager
def gpu_errors(device: Any) -> Iterator[None]:
    try:
        yield
    except wgpu.GPUError as error:
        name = device.adapter.info["device"]
        if isinstance(error, wgpu.GPUOutOfMemoryError) or "not enough memory" in str(error).lower():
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


@cache
def _enumerate() -> list[Adapter]:
    with _stderr_silenced():
        found = [Adapter.of(handle) for handle in wgpu.gpu.enumerate_adapters_sync()]
    first_api: dict[str, str] = {}  # Windows lists a card under both of its APIs
    usable = sorted((it for it in found if it.api in APIS), key=lambda it: APIS.index(it.api))
    distinct = [it for it in usable if first_api.setdefault(it.name, it.api) == it.api]
    return sorted(distinct, key=lambda it: PREFERENCE.index(it.kind if it.kind in PREFERENCE else "Unknown"))
