"""Finds the machine's GPUs by loading their drivers into this process. `auto` does that only inside a worker."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal

from denoise_kernels.backend import Backend, BackendError

if TYPE_CHECKING:
    from denoise_kernels.cuda.card import Card

SPREAD_FROM = {"cuda": 2, "auto": 16}
"""How many images a batch needs before the driver is asked for its cards, which takes time."""


Kind = Literal["cuda", "gpu"]
KINDS: tuple[Kind, ...] = "cuda", "gpu"
"""`auto` considers them in this order."""


@dataclass(frozen=True)
class GpuInfo:
    """A GPU's description, which can pass between processes."""

    device: str
    """What the `device` option calls it."""
    name: str = ""
    details: str = ""
    """The details include the versions of whatever could change its results."""
    api: str = ""
    software: bool = False
    unusable: str = ""
    """The reason why it cannot be used, if there is one."""

    @property
    def kind(self) -> Kind:
        return "cuda" if self.device.startswith("cuda") else "gpu"

    @property
    def eligible(self) -> bool:
        """Whether `auto` may try it."""
        return not (self.software or self.unusable)


@dataclass(frozen=True)
class Gpu(GpuInfo):
    backend: Callable[[int | None], Backend] = field(compare=False, kw_only=True)
    """Calling this opens the GPU, given a limit on memory in bytes."""

    @property
    def info(self) -> GpuInfo:
        return GpuInfo(*(getattr(self, it.name) for it in fields(GpuInfo)))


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
    """Raises `BackendError` with the cause if the card cannot be used."""
    cards = cuda_cards()
    if ordinal >= len(cards):
        raise BackendError(
            f"there is no device cuda:{ordinal}, but only {len(cards)} of that kind; see `denoise devices`"
        )
    from denoise_kernels.cuda.backend import CudaBackend

    card, cuda = cards[ordinal], f"{cards[0].driver.version // 1000}.{cards[0].driver.version % 1000 // 10}"
    details = f"compute capability {card.capability / 10}, CUDA {cuda}, {card.family.folder} {card.family.code}"
    return Gpu(f"cuda:{ordinal}", card.name, details, "CUDA", backend=partial(CudaBackend, card))


@cache
def usable_cuda_ordinals() -> list[int]:
    """The list is empty without a driver."""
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
    """The GPU of a `wgpu.GPUAdapter`. It runs on `device` if the caller has opened one."""
    from importlib.metadata import version

    from denoise_kernels.webgpu.adapters import Adapter
    from denoise_kernels.webgpu.backend import WebGpuBackend

    _start_driving()
    adapter = Adapter.of(handle)
    details = f"{adapter.kind}, {adapter.api}, {adapter.driver}, wgpu {version('wgpu')}"

    def backend(memory_bytes: int | None) -> Backend:
        return WebGpuBackend(device or adapter.open(), memory_bytes)

    return Gpu(label, adapter.name, details, adapter.api, adapter.software, backend=backend)


def gpu_named(device: Any) -> Gpu:
    """The GPU that a value of the `device` option means."""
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


def find(kind: Kind) -> list[GpuInfo]:
    """Every GPU of a kind. If there is none, one unusable entry says why."""
    try:
        if kind == "cuda":
            return [_card_info(card) for card in cuda_cards()] or [GpuInfo(kind, unusable="CUDA finds no card")]
        absent = GpuInfo(kind, unusable="wgpu finds no adapter; install the card's driver (Vulkan's on Linux)")
        return [gpu.info for gpu in wgpu_gpus()] or [absent]
    except BackendError as error:
        return [GpuInfo(kind, unusable=str(error))]


def _card_info(card: "Card") -> GpuInfo:
    try:
        return cuda_gpu(card.ordinal).info
    except BackendError as error:
        return GpuInfo(f"cuda:{card.ordinal}", card.name, unusable=str(error))


def spread(device: Any, images: int) -> list[Any]:
    """The values of the `device` option that put a batch on every CUDA card which this one allows."""
    if images < SPREAD_FROM.get(device, math.inf):
        return [device]
    from .listing import cards_for_auto

    ordinals = (usable_cuda_ordinals() if device == "cuda" else cards_for_auto())[:images]
    return [f"{device}:{ordinal}" for ordinal in ordinals] if len(ordinals) > 1 else [device]
