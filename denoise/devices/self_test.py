"""Checks a GPU against the CPU before it is trusted, and remembers the outcome for each driver."""

import hashlib
import json
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from denoise_kernels.backend import BackendError, Border, Frame
from denoise_kernels.digest import source_digest
from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.pixels import PU
from denoise_weights.store import cache_folder

from ..metrics import psnr
from ..models.choice import Model
from ..models.modes import coding, stored_as
from ..options import Options
from .discovery import Gpu
from .engine import Engine, open_cpu, precision

CHECK_SIZE = 75, 141
AGREEMENT_DB = 60
"""Sound devices reach over 70 dB."""
MIRRORS = Border.MIRROR, Border.MIRROR
TIMING_SIZE = 512, 512


class Verdict(NamedTuple):
    agreement_db: float
    work_per_s: float | None = None
    """From host to host, in multiplications of a direct convolution. Measured only for `auto`."""

    @property
    def sound(self) -> bool:
        return self.agreement_db >= AGREEMENT_DB


def _folder(gpu: Gpu) -> Path:
    identity = repr((gpu.name, gpu.details)).encode() + source_digest()
    return cache_folder() / "devices" / hashlib.sha256(identity).hexdigest()[:24]


def _path(gpu: Gpu, model: Model, options: Options) -> Path:
    """Each model has kernels of its own, and custom weights may overflow float16 where others do not."""
    digest = hashlib.sha256(precision(options).encode())
    for weight, bias in model.network.parameters.values():
        digest.update(weight.tobytes() + bias.tobytes())
    return _folder(gpu) / f"{digest.hexdigest()[:24]}.json"


def _read(path: Path) -> Verdict | None:
    try:
        agreement_db, work_per_s = json.loads(path.read_bytes())
        return Verdict(float(agreement_db), float(work_per_s) if work_per_s else None)
    except (OSError, ValueError, TypeError):
        return None


def remembered(gpu: Gpu, model: Model, options: Options) -> Verdict | None:
    return _read(_path(gpu, model, options))


def all_remembered(gpu: Gpu) -> list[Verdict]:
    return [verdict for path in _folder(gpu).glob("*.json") if (verdict := _read(path))]


def examine(engine: Engine, gpu: Gpu, model: Model, options: Options, timed: bool) -> Verdict:
    """Run the model on a small noisy tile, exposure and curves included, there and on the CPU."""
    stored = [stored_as(role, np.dtype(np.float32)) for role in ("hdr", "albedo", "normal")[: model.guide_count + 1]]

    def run(on: Engine, size: tuple[int, int]) -> tuple[Frame, float]:
        random, ramp = np.random.default_rng(0), np.linspace(0.1, 0.7, size[1], dtype=np.float32)[:, None]
        inputs = tuple(ramp + 0.1 * random.random((*size, 3), np.float32) for _ in stored)
        inputs[0][1, 1] = np.nan
        frame = Frame(inputs, np.empty_like(inputs[0]), coding("hdr", tuple(stored), True, stored[0]), None, MIRRORS)
        start = time.perf_counter()
        on.run(model, frame, lambda *_: None)
        return frame, time.perf_counter() - start

    with closing(open_cpu(options)) as cpu, np.errstate(all="ignore"):
        verdict = Verdict(psnr(*(evaluate(PU.forward(SAMPLE), run(on, CHECK_SIZE)[0].output) for on in (engine, cpu))))
    if timed and verdict.sound:
        seconds = min(run(engine, TIMING_SIZE)[1] for _ in range(3))
        verdict = verdict._replace(work_per_s=model.network.graph.work(*TIMING_SIZE) / seconds)
    with suppress(OSError):  # a cache that cannot be written costs only time
        path = _path(gpu, model, options)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(verdict))
    return verdict


def require_sound(gpu: Gpu, verdict: Verdict) -> None:
    if not verdict.sound:
        raise BackendError(
            f"{gpu.name} computed a wrong picture in its check against the CPU ({verdict.agreement_db:.0f} dB); "
            f"update its driver or use another device. Deleting {_folder(gpu)} repeats the check"
        )
