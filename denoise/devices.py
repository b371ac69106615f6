"""The machine's devices: listing them, opening them, and checking a GPU against the CPU before it is trusted."""

import hashlib
import json
import time
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from denoise_kernels.backend import BackendError, Coding, Frame
from denoise_kernels.expressions import SAMPLE, SCALE
from denoise_kernels.source import source_digest
from denoise_weights.store import cache_folder

from .engine import Engine, memory_bytes, open_cpu, precision
from .metrics import psnr
from .models import Model
from .options import Options

if TYPE_CHECKING:
    from denoise_kernels.webgpu.adapters import Adapter

CHECK_SIZE = 75, 141
AGREEMENT_DB = {"exact": 65, "normal": 65, "fast": 55}
"""Sound devices reach 15 dB more; a wrong kernel reaches far less."""
TIMING_SIZE = 512, 512
AS_IS = SAMPLE * SCALE


class Verdict(NamedTuple):
    agreement_db: float
    sound: bool
    work_per_s: float | None = None
    """From host to host, in multiplications of a direct convolution. Measured only for `auto`."""


def adapters() -> "list[Adapter]":
    from denoise_kernels.webgpu import adapters

    return adapters.adapters()


def adapter_named(device: str) -> "Adapter":
    found, number = adapters(), int(device.partition(":")[2] or 0)
    if number >= len(found):
        known = ", ".join(f"gpu:{n} ({adapter.name})" for n, adapter in enumerate(found))
        remedy = f"choose from {known}" if found else "install the card's driver (Vulkan's on Linux), or use the CPU"
        raise BackendError(f"there is no device {device}; {remedy}")
    return found[number]


def open_gpu(adapter: "Adapter", options: Options, device: object = None) -> Engine:
    """On the caller's own `device` of that adapter, if there is one."""
    from denoise_kernels.webgpu.backend import WebGpuBackend

    return Engine(WebGpuBackend(device or adapter.open(), memory_bytes(options)), options)


def verdict_folder(adapter: "Adapter") -> Path:
    """A new driver, or a new version of our kernels or of wgpu, starts afresh."""
    identity = repr((adapter.name, adapter.api, adapter.driver, version("wgpu"))).encode() + source_digest()
    return cache_folder() / "devices" / hashlib.sha256(identity).hexdigest()[:24]


def _verdict_path(adapter: "Adapter", model: Model, options: Options) -> Path:
    """Each model has kernels of its own, and custom weights may overflow float16 where others do not."""
    digest = hashlib.sha256(precision(options).encode())
    for weight, bias in model.network.parameters.values():
        digest.update(weight.tobytes() + bias.tobytes())
    return verdict_folder(adapter) / f"{digest.hexdigest()[:24]}.json"


def _read_verdict(path: Path) -> Verdict | None:
    try:
        agreement_db, sound, work_per_s = json.loads(path.read_bytes())
        return Verdict(float(agreement_db), sound is True, float(work_per_s) if work_per_s else None)
    except (OSError, ValueError, TypeError):
        return None


def remembered(adapter: "Adapter", model: Model, options: Options) -> Verdict | None:
    return _read_verdict(_verdict_path(adapter, model, options))


def examine(engine: Engine, adapter: "Adapter", model: Model, options: Options, timed: bool) -> Verdict:
    """Run the model on a small noisy tile, there and on the CPU, and remember the outcome."""

    def run(on: Engine, size: tuple[int, int]) -> tuple[Frame, float]:
        random = np.random.default_rng(0)
        ramp = np.linspace(0.1, 0.7, size[1], dtype=np.float32)[:, None]
        inputs = tuple(ramp + 0.1 * random.random((*size, 3), np.float32) for _ in range(model.guide_count + 1))
        coding = Coding(SAMPLE, (AS_IS,) * len(inputs), SAMPLE.at_least(0), AS_IS)
        frame, start = Frame(inputs, np.empty_like(inputs[0]), coding, 1.0), time.perf_counter()
        on.run(model, frame, lambda *_: None)
        return frame, time.perf_counter() - start

    with closing(open_cpu(options)) as cpu, np.errstate(all="ignore"):
        agreement_db = psnr(run(engine, CHECK_SIZE)[0].output, run(cpu, CHECK_SIZE)[0].output)
    verdict = Verdict(agreement_db, agreement_db >= AGREEMENT_DB[precision(options)])
    if timed and verdict.sound:
        seconds = min(run(engine, TIMING_SIZE)[1] for _ in range(3))
        verdict = verdict._replace(work_per_s=model.network.graph.work(*TIMING_SIZE) / seconds)
    with suppress(OSError):  # a cache that cannot be written costs only time
        path = _verdict_path(adapter, model, options)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(verdict))
    return verdict


def wrong_picture(adapter: "Adapter", verdict: Verdict) -> BackendError:
    return BackendError(
        f"{adapter.name} computed a wrong picture in its check against the CPU ({verdict.agreement_db:.0f} dB); "
        f"update its driver or use the CPU. Deleting {verdict_folder(adapter)} repeats the check"
    )


class DeviceInfo(NamedTuple):
    device: str
    """What the `device` option calls it."""
    name: str
    details: str
    use: str
    """Why `auto` does or does not take it."""


def list_devices() -> list[DeviceInfo]:
    """The CPU, then each GPU. It opens none of them."""
    from denoise_kernels.cpu.target import host_name, host_targets

    from .engine import thread_count

    details = f"{host_targets()[0].vectors.name}, {thread_count(None)} threads"
    gpus = []
    for number, adapter in enumerate(adapters()):
        verdicts = [verdict for path in verdict_folder(adapter).glob("*.json") if (verdict := _read_verdict(path))]
        if adapter.software:
            use = "never by auto: it is software, and slower than our CPU code"
        elif failed := sum(not verdict.sound for verdict in verdicts):
            use = f"not for {failed} of the {len(verdicts)} models checked: it computed a wrong picture"
        else:
            checked = "passed its check" if verdicts else "to be checked on first use"
            use = f"by auto where it repays its start-up; {checked}"
        gpus.append(DeviceInfo(f"gpu:{number}", adapter.name, f"{adapter.kind}, {adapter.api}, {adapter.driver}", use))
    rivalled = any(not adapter.software for adapter in adapters())
    use = "by auto for short jobs, and if a GPU fails" if rivalled else "always by auto: no GPU was found"
    return [DeviceInfo("cpu", host_name(), details, use), *gpus]
