"""Remembers across runs how each GPU did: its checks, its speed, and its crashes.

Records are kept for one version of a driver. They also expire, because not every update can be seen and not every
failure is the driver's fault.
"""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from denoise_kernels.backend import BackendError
from denoise_kernels.digest import source_digest
from denoise_weights.store import cache_folder

from ..models.choice import Model
from ..options import Options
from . import drivers
from .discovery import GpuInfo, Kind
from .engine import precision
from .self_test import CheckResult

ABSENCE_LIFETIME_S = 3600
FAILURE_LIFETIME_S = 24 * 3600
SUCCESS_LIFETIME_S = 7 * 24 * 3600


def folder(gpu: GpuInfo) -> Path:
    return cache_folder() / "devices" / _digest(gpu.name, gpu.details, drivers.version(gpu.kind), source_digest())


def driver_of(kind: Kind) -> GpuInfo:
    """A stand-in for the GPUs of a kind, for what happens before any of them is known."""
    return GpuInfo(kind, f"the {'CUDA' if kind == 'cuda' else 'wgpu'} driver")


def check_result(gpu: GpuInfo, model: Model, options: Options) -> CheckResult | None:
    return _read_check(_check_path(gpu, model, options))


def check_results(gpu: GpuInfo) -> list[CheckResult]:
    return [result for path in folder(gpu).glob("check-*.json") if (result := _read_check(path))]


def record_check(gpu: GpuInfo, model: Model, options: Options, result: CheckResult) -> None:
    _write(_check_path(gpu, model, options), result)


def require_passed(gpu: GpuInfo, result: CheckResult) -> None:
    if not result.passed:
        raise BackendError(
            f"{gpu.name} computed a wrong picture in its check against the CPU ({result.agreement_db:.0f} dB); "
            f"update its driver or use another device. Deleting {folder(gpu)} repeats the check"
        )


def crash(gpu: GpuInfo) -> str | None:
    """A message about the GPU's crash or hang on this machine, if it had one lately."""
    if cause := _read(_local_path(gpu, "crash"), FAILURE_LIFETIME_S):
        return f"{cause}. It is tried again after a day, after a driver update, or once {folder(gpu)} is deleted"
    return None


def record_crash(gpu: GpuInfo, cause: str) -> None:
    _write(_local_path(gpu, "crash"), cause)


def absent(kind: Kind) -> bool:
    """Whether a worker lately found no usable GPU of this kind."""
    return _read(_local_path(driver_of(kind), "absent"), ABSENCE_LIFETIME_S) is True


def record_found(kind: Kind, found: list[GpuInfo]) -> None:
    _write(_local_path(driver_of(kind), "absent"), not any(gpu.eligible for gpu in found))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _check_path(gpu: GpuInfo, model: Model, options: Options) -> Path:
    """Each model has kernels of its own, and custom weights may overflow float16 where others do not."""
    digest = hashlib.sha256(precision(options).encode())
    for weight, bias in model.network.parameters.values():
        digest.update(weight.tobytes() + bias.tobytes())
    return folder(gpu) / f"check-{digest.hexdigest()[:24]}.json"


def _local_path(gpu: GpuInfo, topic: str) -> Path:
    """A record about one card in one machine, which says nothing of others of the same make."""
    return folder(gpu) / f"{topic}-{_digest(gpu.device, drivers.surroundings())}.json"


def _read_check(path: Path) -> CheckResult | None:
    try:
        agreement_db, work_per_s = _read(path, SUCCESS_LIFETIME_S)
        result = CheckResult(float(agreement_db), float(work_per_s) if work_per_s else None)
    except (ValueError, TypeError):
        return None
    return result if result.passed or _read(path, FAILURE_LIFETIME_S) else None


def _read(path: Path, lifetime_s: float) -> Any:
    """None for a record that is missing, damaged or too old."""
    try:
        return json.loads(path.read_bytes()) if abs(time.time() - path.stat().st_mtime) < lifetime_s else None
    except (OSError, ValueError):
        return None


def _write(path: Path, value: object) -> None:
    with suppress(OSError):  # a cache that cannot be written costs only time
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(value))
