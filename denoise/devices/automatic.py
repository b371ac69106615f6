"""The device `auto`: frames run on the CPU until a worker process has a faster GPU ready, and again if it fails."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from denoise_kernels.backend import SURVEY_ONLY, Advance, BackendError, Frame, Survey

from ..models.choice import Model
from ..notices import Notice
from ..options import Options
from . import drivers
from .discovery import KINDS
from .engine import Engine, cpu_work_per_s, open_cpu
from .tiling import share_out

if TYPE_CHECKING:
    from .standby import Standby

GPU_STARTUP_S = 2.0
"""Importing wgpu, opening a device and building pipelines took 1.8 s warm and 2.6 s cold on an NVIDIA H100."""


class AutomaticDevice:
    """No GPU is looked for until the work done and announced takes the CPU longer than a GPU needs to start."""

    def __init__(self, options: Options) -> None:
        self._options, self._process = options, os.getpid()
        self._work_done = 0.0
        self._engine: Engine | None = None
        self._standby: Standby | None = None
        self._used_a_gpu = False

    def run(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice], frames: int) -> Survey | None:
        """`frames` says how many like this one are expected, itself included."""
        if (frame.peaks and frame.peaks.empty) or not (standby := self._standby_for(model, frame, frames)):
            return self._cpu().run(model, frame, advance)
        try:
            if standby.starting or standby.ready(model):
                return self._run_on_either(standby, model, frame, advance)
            return self._cpu().run(model, frame, advance)
        finally:
            while standby.notices:
                notices.append(standby.notices.popleft())

    def close(self) -> None:
        if self._standby and self._process == os.getpid():
            self._standby.close()
        self._standby = None
        self._close_cpu()

    @cached_property
    def _may_have_gpu(self) -> bool:
        return any(map(drivers.may_have, KINDS))

    def _standby_for(self, model: Model, frame: Frame, frames: int) -> "Standby | None":
        """Count the frame's work, and ask for a GPU once there is enough of it."""
        if self._process != os.getpid():  # a forked child has neither the parent's threads nor its workers
            self._process, self._standby, self._work_done = os.getpid(), None, 0.0
        work = model.network.graph.work(*frame.output[frame.region.slices if frame.region else ...].shape[:2])
        horizon, self._work_done = self._work_done + work * frames, self._work_done + work
        if not self._standby and horizon / cpu_work_per_s(self._options.threads) > GPU_STARTUP_S and self._may_have_gpu:
            from .standby import Standby

            self._standby = Standby(self._options)
        if self._standby:
            self._standby.request(model)
        return self._standby

    def _run_on_either(self, standby: "Standby", model: Model, frame: Frame, advance: Advance) -> Survey | None:
        """The CPU takes the survey, so that all parts of the frame share one exposure wherever they run."""
        survey = self._cpu().run(model, frame._replace(peaks=SURVEY_ONLY), advance) if frame.surveyed else None
        if frame.stops_at(survey):
            return survey
        frame = frame._replace(scale=survey.scale if survey and frame.scale is None else frame.scale, peaks=None)
        if standby.starting:  # a GPU that becomes ready takes over at the next tile
            for tile, advance_tile in share_out(self._cpu().tiles(model, frame), advance):
                self._run_part(standby, model, frame._replace(region=tile.output), advance_tile)
        else:
            self._run_part(standby, model, frame, advance)
        return survey

    def _run_part(self, standby: "Standby", model: Model, frame: Frame, advance: Advance) -> None:
        if remote := standby.ready(model):
            if not self._used_a_gpu:  # the CPU's scratch memory is not needed for surveys
                self._used_a_gpu = True
                self._close_cpu()
            try:
                return remote.run(model, frame, advance)
            except BackendError as error:
                standby.give_up(remote.gpu, error)
        self._cpu().run(model, frame, advance)

    def _cpu(self) -> Engine:
        self._engine = self._engine or open_cpu(self._options)
        return self._engine

    def _close_cpu(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = None
