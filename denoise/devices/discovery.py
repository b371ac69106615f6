"""The machine's GPUs, whichever back end drives them."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from denoise_kernels.backend import Backend, BackendError

if TYPE_CHECKING:
    from denoise_kernels.cuda.card import Card

SPREAD_FROM = {"cuda": 2, "auto": 16}
"""How many images a batch needs before the driver is asked for its cards, which takes time."""


@dataclass(frozen=True)
class Gpu:
    device: str
    """What the `device` option calls it."""
    name: str
    details: str
    """With the versions of whatever could change its results."""
    software: bool
    backend: Callable[[int | None], Backend] = field(compare=False)
    """Opens it, given a limit on memory in bytes."""


_driving_process: list[int] = []


def forked() -> bool:
    """Whether a parent process started a GPU driver, whose threads and handles a child does not get."""
    return bool(_driving_process) and _driving_process[0] != os.getpid()


def _start_driving() -> None:
    _driving_process[:] = _driving_process or [os.getpid()]


def cuda_cards() -> "list[Card]":
    from denoise_kernels.cuda import driver

    driver.load()  # before the imports that a machine without one has no use for
    from denoise_kernels.cuda.card import cards

    _start_driving()
    return cards()


def cuda_gpu(ordinal: int) -> Gpu:
    """Raises `BackendError` with the cause if it cannot be used."""
    cards = cuda_cards()
    if ordinal >= len(cards):
        raise BackendError(
            f"there is no device cuda:{ordinal}, but only {len(cards)} of that kind; see `denoise devices`"
        )
    from denoise_kernels.cuda.backend import CudaBackend

    card, cuda = cards[ordinal], f"{cards[0].driver.version // 1000}.{cards[0].driver.version % 1000 // 10}"
    details = f"compute capability {card.capability / 10}, CUDA {cuda}, {card.family.folder} {card.family.code}"
    return Gpu(f"cuda:{ordinal}", card.name, details, False, partial(CudaBackend, card))


@cache
def usable_cuda_ordinals() -> list[int]:
    """None at all without a driver."""
    try:
        return [card.ordinal for card in cuda_cards() if card.supported]
    except BackendError:
        return []


def wgpu_gpus() -> list[Gpu]:
    """The likely fastest first, and software last."""
    try:
        from denoise_kernels.webgpu.adapters import adapters

        return [wgpu_gpu(f"gpu:{number}", adapter.handle) for number, adapter in enumerate(adapters())]
    except OSError as error:
        raise BackendError(f"wgpu's library cannot be loaded ({error}); reinstall it, or use the CPU") from None


def wgpu_gpu(label: str, handle: Any, device: Any = None) -> Gpu:
    """For a `wgpu.GPUAdapter`, on the caller's own device of it if there is one."""
    from denoise_kernels.webgpu.adapters import Adapter
    from denoise_kernels.webgpu.backend import WebGpuBackend

    _start_driving()
    adapter = Adapter.of(handle)
    details = f"{adapter.kind}, {adapter.api}, {adapter.driver}, wgpu {version('wgpu')}"
    return Gpu(
        label, adapter.name, details, adapter.software, lambda limit: WebGpuBackend(device or adapter.open(), limit)
    )


def gpu_named(device: Any) -> Gpu:
    """From a value of the `device` option."""
    if not isinstance(device, str):
        return wgpu_gpu("the given device", device.adapter, device)
    kind, _, number = device.partition(":")
    if kind == "cuda":
        return cuda_gpu(int(number or 0))
    found = wgpu_gpus()
    if int(number or 0) >= len(found):
        known = ", ".join(f"{gpu.device} ({gpu.name})" for gpu in found)
        remedy = f"choose from {known}" if found else "install the card's driver (Vulkan's on Linux), or use the CPU"
        raise BackendError(f"there is no device {device}; {remedy}")
    return found[int(number or 0)]


def spread(device: Any, images: int) -> list[Any]:
    """The values of the `device` option that put a batch on every CUDA card which this one allows."""
    ordinals = usable_cuda_ordinals()[:images] if images >= SPREAD_FROM.get(device, math.inf) else []
    return [f"{device}:{ordinal}" for ordinal in ordinals] if len(ordinals) > 1 else [device]
