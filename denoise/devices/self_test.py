"""Checks a GPU against the CPU before it is trusted with a model, and measures its speed."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.random import default_rng

from denoise_kernels.backend import Advance, Border, Frame, Image
from denoise_kernels.expressions import SAMPLE, evaluate

from ..metrics import psnr
from ..models.choice import Model
from ..models.modes import MODES, coding, stored_as
from ..options import Options
from .engine import open_cpu

CHECK_SIZE = 75, 141
AGREEMENT_DB = 60
"""Sound devices reach over 70 dB."""
TIMING_SIZE = 512, 512
TIMING_RUNS = 5
"""The fastest counts, since the CPU is busy with the caller's frame meanwhile."""

Run = Callable[[Model, Frame, Advance], object]


class CheckResult(NamedTuple):
    agreement_db: float
    work_per_s: float | None = None
    """The speed, in multiplications of a direct convolution. Only `auto` measures it."""

    @property
    def passed(self) -> bool:
        return self.agreement_db >= AGREEMENT_DB


def agreement_db(run: Run, model: Model, options: Options) -> float:
    """Compare a device with the CPU on a small noisy tile, exposure and curves included."""
    with closing(open_cpu(options)) as cpu:
        return psnr_in_network(run_sample(run, model, CHECK_SIZE), run_sample(cpu.run, model, CHECK_SIZE))


def psnr_in_network(result: Image, expected: Image, mode: str = "hdr") -> float:
    """Both are taken through the mode's curve, where an error counts about as much as it shows."""
    with np.errstate(all="ignore"):
        return psnr(*(evaluate(MODES[mode].encoding.encode(SAMPLE), image) for image in (result, expected)))


def work_per_s(run: Run, model: Model, advance: Advance) -> float:
    """The speed from the caller's arrays to the caller's array, with every copy that `run` makes on the way."""
    frame, times = sample_frame(model, TIMING_SIZE)._replace(scale=1.0), []
    for _ in range(TIMING_RUNS):
        start = time.perf_counter()
        run(model, frame, advance)
        times.append(time.perf_counter() - start)
    return model.network.graph.work(*TIMING_SIZE) / min(times)


def run_sample(run: Run, model: Model, size: tuple[int, int]) -> Image:
    frame = sample_frame(model, size)
    run(model, frame, lambda *_: None)
    return frame.output


def sample_frame(model: Model, size: tuple[int, int], mode: str = "hdr") -> Frame:
    stored = tuple(
        stored_as(role, np.dtype(np.float32)) for role in (mode, "albedo", "normal")[: model.guide_count + 1]
    )
    random, ramp = default_rng(0), np.linspace(0.1, 0.7, size[1], dtype=np.float32)[:, None]
    inputs = tuple(ramp + 0.1 * random.random((*size, 3), np.float32) for _ in stored)
    inputs[0][1, 1] = np.nan
    return Frame(inputs, np.empty_like(inputs[0]), coding(mode, stored, True, stored[0]), None, (Border.MIRROR,) * 2)
