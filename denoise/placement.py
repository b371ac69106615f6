"""Decides which device runs each frame."""

import math
from typing import TYPE_CHECKING

from denoise_kernels.backend import Advance, BackendError, Frame
from denoise_kernels.regions import Region

from .engine import Engine, cpu_work_per_s, open_cpu
from .models import Model
from .notices import Notice
from .options import Options

if TYPE_CHECKING:
    from denoise_kernels.webgpu.adapters import Adapter

GPU_STARTUP_S = 2.0
"""Importing wgpu, opening a device and building pipelines took 1.8 s warm and 2.6 s cold on an NVIDIA H100."""


class Placement:
    """Everything on the CPU."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._engine: Engine | None = None
        self.expected_frames = 0
        """How many more like the next one the caller has announced."""

    def run(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> None:
        self._engine = self._engine or open_cpu(self._options)
        self._engine.run(model, frame, advance)

    def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()


class ChosenGpu(Placement):
    """Everything on the GPU that the user named. A failure is raised, and the next frame opens it anew."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._trusted: set[str] = set()

    def run(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> None:
        from denoise_kernels.webgpu.adapters import Adapter

        from . import devices

        options, device = self._options, self._options.device
        adapter = devices.adapter_named(device) if isinstance(device, str) else Adapter.of(device.adapter)
        try:
            self._engine = self._engine or devices.open_gpu(adapter, options, not isinstance(device, str) and device)
            if model.name not in self._trusted:
                verdict = devices.remembered(adapter, model, options)
                verdict = verdict or devices.examine(self._engine, adapter, model, options, timed=False)
                if not verdict.sound:
                    raise devices.wrong_picture(adapter, verdict)
                self._trusted.add(model.name)
            self._engine.run(model, frame, advance)
        except BackendError:
            self.close()
            raise


class Automatic(Placement):
    """On the CPU until the work done and announced would have repaid a GPU's start-up, then on that GPU.

    Without knowing the future, that never takes more than twice as long as the best choice would have.
    """

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._work_done = 0.0
        self._gpu: tuple[Adapter, Engine] | None = None
        self._rejected: set[Adapter] = set()
        self._gpu_speeds: dict[tuple[Adapter, str], float] = {}

    def run(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> None:
        work, reached = model.network.graph.work(*frame.output.shape[:2]), 0.0

        def never_falling(fraction: float, finished: Region | None) -> None:
            nonlocal reached
            reached = max(reached, fraction)
            advance(reached, finished)

        horizon, self._work_done = self._work_done + work * (1 + self.expected_frames), self._work_done + work
        for adapter in self._candidates(horizon):
            try:
                if self._pays(adapter, model, horizon):
                    self._open(adapter).run(model, frame, never_falling)
                    super().close()
                    return
            except BackendError as error:
                self._rejected.add(adapter)
                self._close_gpu()
                notices.append(
                    Notice("gpu-failed", f"the GPU is no longer used, and the work went on without it: {error}")
                )
        super().run(model, frame, never_falling, notices)

    def close(self) -> None:
        self._close_gpu()
        super().close()

    def _candidates(self, horizon: float) -> "list[Adapter]":
        if self._gpu:
            return [self._gpu[0]]
        if horizon / cpu_work_per_s(self._options.threads) <= GPU_STARTUP_S:
            return []  # without importing wgpu
        from . import devices

        return [adapter for adapter in devices.adapters() if not adapter.software and adapter not in self._rejected][:1]

    def _pays(self, adapter: "Adapter", model: Model, horizon: float) -> bool:
        from . import devices

        if (adapter, model.name) not in self._gpu_speeds:
            verdict = devices.remembered(adapter, model, self._options)
            if not verdict or (verdict.sound and not verdict.work_per_s):
                verdict = devices.examine(self._open(adapter), adapter, model, self._options, timed=True)
            if not verdict.sound:
                raise devices.wrong_picture(adapter, verdict)
            self._gpu_speeds[adapter, model.name] = verdict.work_per_s or math.nan
        saved_s = horizon / cpu_work_per_s(self._options.threads) - horizon / self._gpu_speeds[adapter, model.name]
        return saved_s > (0 if self._gpu else GPU_STARTUP_S)

    def _open(self, adapter: "Adapter") -> Engine:
        from . import devices

        self._gpu = self._gpu or (adapter, devices.open_gpu(adapter, self._options))
        return self._gpu[1]

    def _close_gpu(self) -> None:
        gpu, self._gpu = self._gpu, None
        if gpu:
            gpu[1].close()


def place(options: Options) -> Placement:
    return (Automatic if options.device == "auto" else Placement if options.device == "cpu" else ChosenGpu)(options)
