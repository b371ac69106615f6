"""Lists the machine's devices, and why `auto` does or does not take each. Only a worker process loads drivers."""

from contextlib import closing
from typing import NamedTuple

from denoise_kernels.backend import BackendError
from denoise_kernels.cpu.target import host_name, host_targets

from . import drivers, history
from .discovery import KINDS, GpuInfo, Kind
from .engine import thread_count
from .worker.process import WorkerDied
from .worker.remote import RemoteGpu


class DeviceInfo(NamedTuple):
    device: str
    name: str
    details: str
    use: str
    candidate: bool = True
    """Whether `auto` may take it."""
    gpu: GpuInfo | None = None


def list_devices() -> list[DeviceInfo]:
    """The CPU, then the GPUs in the order in which `auto` considers them."""
    details = f"{host_targets()[0].vectors.name}, {thread_count(None)} threads"
    cpu = DeviceInfo("cpu", host_name(), details, "by auto, unless a GPU would finish first")
    return [cpu, *(_described(gpu) for kind in KINDS for gpu in find_in_worker(kind))]


def find_in_worker(kind: Kind) -> list[GpuInfo]:
    """`discovery.find`, in a worker of its own. A failure becomes an entry that names the cause."""
    try:
        with closing(RemoteGpu()) as worker:
            found = worker.find(kind)
    except BackendError as error:
        if isinstance(error, WorkerDied):
            history.record_crash(history.driver_of(kind), str(error))
        return [GpuInfo(kind, unusable=f"it could not be listed: {error}")]
    history.record_found(kind, found)
    return found


def cards_for_auto() -> list[int]:
    """The CUDA cards that a batch could be spread over. No worker is started where there cannot be two."""
    if not drivers.may_have_several_cards() or history.absent("cuda") or history.crash(history.driver_of("cuda")):
        return []
    cards = (card for card in find_in_worker("cuda") if _described(card).candidate)
    return [int(card.device.removeprefix("cuda:")) for card in cards]


def _described(gpu: GpuInfo) -> DeviceInfo:
    known = history.check_results(gpu)
    if gpu.unusable:
        use = f"no: {gpu.unusable}"
    elif gpu.software:
        use = "never by auto: it is software, and slower than our CPU code"
    elif not drivers.may_have(gpu.kind):
        use = "only when named: auto sees no device file of a GPU"
    elif crash := history.crash(gpu):
        use = f"not by auto for now: {crash}"
    elif failed := sum(not result.passed for result in known):
        use = f"not for {failed} of the {len(known)} models checked: it computed a wrong picture"
    else:
        use = f"by auto where it repays its start-up; {'passed its check' if known else 'to be checked on first use'}"
        return DeviceInfo(gpu.device, gpu.name, gpu.details, use, gpu=gpu)
    return DeviceInfo(gpu.device, gpu.name, gpu.details, use, candidate=False, gpu=gpu)
