"""Each device, and why `auto` does or does not take it. Listing opens none of them."""

from typing import NamedTuple

from denoise_kernels.backend import BackendError
from denoise_kernels.cpu.target import host_name, host_targets

from . import discovery, self_test
from .engine import thread_count


class DeviceInfo(NamedTuple):
    device: str
    name: str
    details: str
    use: str
    candidate: bool = True
    """Whether `auto` may take it."""


def list_devices() -> list[DeviceInfo]:
    """The CPU, then the GPUs in the order in which `auto` considers them."""
    gpus = []
    try:
        for card in discovery.cuda_cards():
            try:
                gpus.append(_described(discovery.cuda_gpu(card.ordinal)))
            except BackendError as error:
                gpus.append(DeviceInfo(f"cuda:{card.ordinal}", card.name, "", f"no: {error}", False))
    except BackendError as error:
        gpus.append(DeviceInfo("cuda", "", "", f"no: {error}", False))
    absent = DeviceInfo(
        "gpu", "", "", "no: wgpu finds no adapter; install the card's driver (Vulkan's on Linux)", False
    )
    gpus += [_described(gpu) for gpu in discovery.wgpu_gpus()] or [absent]
    details = f"{host_targets()[0].vectors.name}, {thread_count(None)} threads"
    return [DeviceInfo("cpu", host_name(), details, "by auto, unless a GPU would finish first"), *gpus]


def _described(gpu: discovery.Gpu) -> DeviceInfo:
    known = self_test.all_remembered(gpu)
    if gpu.software:
        use = "never by auto: it is software, and slower than our CPU code"
    elif failed := sum(not verdict.sound for verdict in known):
        use = f"not for {failed} of the {len(known)} models checked: it computed a wrong picture"
    else:
        use = f"by auto where it repays its start-up; {'passed its check' if known else 'to be checked on first use'}"
    return DeviceInfo(
        gpu.device, gpu.name, gpu.details, use, not gpu.software and all(verdict.sound for verdict in known)
    )
