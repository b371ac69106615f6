"""Runs every model and mode on each device, against the CPU's exact result, for `denoise devices --check`."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import product
from typing import NamedTuple

from denoise_kernels.backend import BackendError, Frame, Image
from denoise_weights.store import DownloadProgress

from ..models.choice import Model, Models
from ..models.modes import MODES
from ..options import Options, Quality
from . import self_test
from .discovery import GpuInfo
from .engine import open_cpu
from .worker.remote import RemoteGpu

SIZE = 720, 1280
SOFTWARE_SIZE = 96, 160
"""A software adapter would take an hour at full size."""
QUALITIES: tuple[Quality, ...] = "draft", "fast", "balanced", "high"
RUNS = 3


class Case(NamedTuple):
    model: Model
    mode: str
    options: Options


class Outcome(NamedTuple):
    agreement_db: float = math.nan
    seconds: float = math.nan
    """This is the fastest run, from arrays in the host's memory to an array there."""
    error: str = ""

    @property
    def passed(self) -> bool:
        return self.agreement_db >= self_test.AGREEMENT_DB


def cases(download_progress: DownloadProgress | None = None) -> Iterator[Case]:
    """Each model that some options lead to comes once for each of its modes. The built-in ones come first."""
    seen = set()
    for quality in QUALITIES:
        options = Options(quality=quality, download_progress=download_progress)
        models = Models(options)
        for (mode, spec), guides, kind in product(MODES.items(), range(3), ("noisy", "clean", "correlated")):
            if not spec.guided and (guides or quality == "draft" or kind == "correlated"):
                continue
            model = (
                models.correlated(mode, guides)
                if kind == "correlated"
                else models.official(mode, guides, kind == "clean")
            )
            if (model.name, mode) not in seen:
                seen.add((model.name, mode))
                yield Case(model, mode, options)


def size_for(gpus: Sequence[GpuInfo]) -> tuple[int, int]:
    return SOFTWARE_SIZE if any(gpu.software for gpu in gpus) else SIZE


def outcomes(case: Case, gpus: Sequence[GpuInfo]) -> list[Outcome]:
    """The CPU's comes first. Each GPU gets a worker of its own, so that a crash costs only this one result."""
    frame = self_test.sample_frame(case.model, size_for(gpus), case.mode)._replace(scale=1.0)
    with closing(open_cpu(Options(exact=True))) as cpu:
        cpu.run(case.model, frame, lambda *_: None)
    expected = frame.output.copy()
    with closing(open_cpu(case.options)) as cpu:
        found = [_measured(cpu.run, case, frame, expected)]
    for gpu in gpus:
        try:
            with closing(RemoteGpu()) as worker:
                worker.open(gpu, case.options)
                with_exposure = worker.check(case.model)
                outcome = _measured(worker.run, case, frame, expected)
                found.append(outcome._replace(agreement_db=min(with_exposure, outcome.agreement_db)))
        except BackendError as error:
            found.append(Outcome(error=str(error)))
    return found


def _measured(run: self_test.Run, case: Case, frame: Frame, expected: Image) -> Outcome:
    times = []
    for _ in range(RUNS):
        frame.output[...] = 0
        start = time.perf_counter()
        run(case.model, frame, lambda *_: None)
        times.append(time.perf_counter() - start)
    return Outcome(self_test.psnr_in_network(frame.output, expected, case.mode), min(times))
