"""Decides which device runs each frame."""

from collections.abc import Iterator
from typing import Any

from denoise_kernels.backend import Advance, BackendError, Frame, OutOfDeviceMemory, Survey, UnsupportedNetwork

from ..arrays.checks import on_host
from ..errors import ImageError
from ..models.choice import Model
from ..notices import Notice
from ..options import Options
from . import discovery, self_test
from .discovery import Gpu
from .engine import Engine, cpu_work_per_s, memory_bytes, open_cpu

WGPU_STARTUP_S = 2.0
"""Importing wgpu, opening a device and building pipelines took 1.8 s warm and 2.6 s cold on an NVIDIA H100."""
CUDA_STARTUP_S = 1.0
"""An estimate, for making a context and loading the kernels."""


class Placement:
    """A device that the user named is never left, and its failures are raised.

    `auto` stays on the CPU until the work done and announced would have repaid a GPU's start-up. Without knowing
    the future, that takes at most about twice as long as the best choice would have.
    """

    def __init__(self, options: Options) -> None:
        self._options = options
        kind, _, number = options.device.partition(":") if isinstance(options.device, str) else ("gpu", "", "")
        self._kind, self._ordinal = kind, int(number) if number else None
        self.expected_frames = 0
        """How many more like the next one the caller has announced."""
        self._work_done = 0.0
        self._engines: dict[Gpu | None, Engine] = {}
        """`None` stands for the CPU."""
        self._named: dict[Any, Gpu] = {}
        self._verdicts: dict[tuple[Gpu, str], self_test.Verdict] = {}
        self._failed: set[Gpu] = set()
        self._unsupported: set[str] = set()
        """The models that CUDA has no kernels for."""

    def run(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> Survey | None:
        if not on_host(frame.output) and hasattr(frame.output, "card"):
            ordinal: int = frame.output.card.ordinal
            if self._kind not in ("auto", "cuda") or (self._kind == "cuda" and self._ordinal not in (None, ordinal)):
                raise ImageError(
                    f"the images lie on cuda:{ordinal}, but the device is {self._options.device!r}; use 'auto'"
                )
            return self._run_named(f"cuda:{ordinal}", model, frame, advance)
        if self._kind == "auto":
            return self._run_automatically(model, frame, advance, notices)
        if self._kind == "cpu":
            return self._engine(None).run(model, frame, advance)
        return self._run_chosen(model, frame, advance, notices)

    def close(self) -> None:
        for gpu in list(self._engines):
            if gpu is None or not discovery.forked():
                self._drop(gpu)

    def _engine(self, gpu: Gpu | None) -> Engine:
        if gpu not in self._engines:
            options = self._options
            self._engines[gpu] = Engine(gpu.backend(memory_bytes(options)), options) if gpu else open_cpu(options)
        return self._engines[gpu]

    def _drop(self, gpu: Gpu | None) -> None:
        if engine := self._engines.pop(gpu, None):
            engine.close()

    def _gpu(self, device: Any) -> Gpu:
        if device not in self._named:
            self._named[device] = discovery.gpu_named(device)
        return self._named[device]

    def _verdict(self, gpu: Gpu, model: Model, timed: bool) -> self_test.Verdict:
        """A sound one; anything else is raised."""
        verdict = self._verdicts.get((gpu, model.name)) or self_test.remembered(gpu, model, self._options)
        if not verdict or (timed and verdict.sound and not verdict.work_per_s):
            verdict = self_test.examine(self._engine(gpu), gpu, model, self._options, timed)
        self_test.require_sound(gpu, verdict)
        self._verdicts[gpu, model.name] = verdict
        return verdict

    def _run_named(self, device: Any, model: Model, frame: Frame, advance: Advance) -> Survey | None:
        if discovery.forked():
            raise BackendError("a GPU cannot be used after a fork; start the process with multiprocessing's 'spawn'")
        gpu = self._gpu(device)
        try:
            self._verdict(gpu, model, timed=False)
            return self._engine(gpu).run(model, frame, advance)
        except BackendError as error:
            if not isinstance(error, UnsupportedNetwork):
                self._drop(gpu)  # the next frame opens it anew
            raise

    def _run_chosen(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> Survey | None:
        if model.name not in self._unsupported:
            try:
                return self._run_named(self._options.device, model, frame, advance)
            except UnsupportedNetwork as error:
                if self._gpu("gpu").software:
                    raise BackendError(f"{error}, and wgpu has no GPU to run {model.name} on; use the CPU") from None
                self._unsupported.add(model.name)
                notices.append(Notice("cuda-unsupported", f"{error}, so {model.name} runs through wgpu"))
        return self._run_named("gpu", model, frame, advance)

    def _run_automatically(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> Survey | None:
        work = model.network.graph.work(*frame.output[frame.region.slices if frame.region else ...].shape[:2])
        horizon, self._work_done = self._work_done + work * (1 + self.expected_frames), self._work_done + work
        cpu_s = horizon / cpu_work_per_s(self._options.threads)

        for gpu, startup_s in self._candidates(cpu_s):
            if gpu in self._failed or (gpu.device.startswith("cuda") and model.name in self._unsupported):
                continue
            try:
                work_per_s = self._verdict(gpu, model, timed=True).work_per_s or 1
                if horizon / work_per_s + (0 if gpu in self._engines else startup_s) >= cpu_s:
                    break
                self._drop(None)
                return self._engine(gpu).run(model, frame, advance)
            except UnsupportedNetwork as error:
                self._unsupported.add(model.name)
                notices.append(Notice("cuda-unsupported", f"{error}, so {model.name} runs elsewhere"))
            except BackendError as error:
                if not isinstance(error, OutOfDeviceMemory):  # which may pass
                    self._failed.add(gpu)
                self._drop(gpu)
                notices.append(Notice("gpu-failed", f"the work went on without {gpu.device}: {error}"))
        return self._engine(None).run(model, frame, advance)

    def _candidates(self, cpu_s: float) -> Iterator[tuple[Gpu, float]]:
        """With their start-up times. A kind is not even looked for until the work could repay that."""
        started = any(self._engines)
        if discovery.forked():
            return
        if started or cpu_s > CUDA_STARTUP_S:
            for ordinal in sorted(discovery.usable_cuda_ordinals(), key=lambda ordinal: ordinal != self._ordinal):
                yield self._gpu(f"cuda:{ordinal}"), CUDA_STARTUP_S
        if started or cpu_s > WGPU_STARTUP_S:
            try:
                gpu = self._gpu("gpu")
            except BackendError:  # there is none, and `denoise devices` says why
                return
            if not gpu.software:
                yield gpu, WGPU_STARTUP_S
