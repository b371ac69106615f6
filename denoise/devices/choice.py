"""Decides which device runs each frame."""

from typing import Any

from denoise_kernels.backend import Advance, BackendError, Frame, Survey, UnsupportedNetwork

from ..arrays.checks import on_host
from ..errors import ImageError
from ..models.choice import Model
from ..notices import Notice
from ..options import Options
from . import discovery
from .automatic import AutomaticDevice
from .discovery import Gpu
from .engine import Engine, memory_bytes, open_cpu


class DeviceChoice:
    """A device that the user named, or that holds the images, runs in this process, and its failures are raised."""

    def __init__(self, options: Options) -> None:
        self._options = options
        kind, _, number = options.device.partition(":") if isinstance(options.device, str) else ("gpu", "", "")
        self._kind, self._ordinal = kind, int(number) if number else None
        self.expected_frames = 0
        """The caller has announced this many more frames like the next one."""
        self._automatic = AutomaticDevice(options)
        self._engines: dict[Gpu | None, Engine] = {}
        """The engines in this process. `None` stands for the CPU."""
        self._named: dict[Any, Gpu] = {}
        self._trusted: set[tuple[Gpu, str]] = set()
        """Each GPU with the name of a model for which it passed its check."""
        self._unsupported: set[str] = set()
        """The names of the models that CUDA has no kernels for."""

    def run(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> Survey | None:
        if not on_host(frame.output) and hasattr(frame.output, "card"):
            ordinal: int = frame.output.card.ordinal
            if self._kind not in ("auto", "cuda") or (self._kind == "cuda" and self._ordinal not in (None, ordinal)):
                raise ImageError(
                    f"the images lie on cuda:{ordinal}, but the device is {self._options.device!r}; use 'auto'"
                )
            return self._run_on(f"cuda:{ordinal}", model, frame, advance)
        if self._kind == "auto":
            return self._automatic.run(model, frame, advance, notices, 1 + self.expected_frames)
        if self._kind == "cpu":
            return self._engine(None).run(model, frame, advance)
        return self._run_on_named_gpu(model, frame, advance, notices)

    def close(self) -> None:
        self._automatic.close()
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

    def _require_trusted(self, gpu: Gpu, model: Model) -> None:
        if (gpu, model.name) in self._trusted:
            return
        from . import history, self_test

        if not (result := history.check_result(gpu, model, self._options)):
            result = self_test.CheckResult(self_test.agreement_db(self._engine(gpu).run, model, self._options))
            history.record_check(gpu, model, self._options, result)
        history.require_passed(gpu, result)
        self._trusted.add((gpu, model.name))

    def _run_on(self, device: Any, model: Model, frame: Frame, advance: Advance) -> Survey | None:
        if discovery.forked():
            raise BackendError("a GPU cannot be used after a fork; start the process with multiprocessing's 'spawn'")
        gpu = self._gpu(device)
        try:
            self._require_trusted(gpu, model)
            return self._engine(gpu).run(model, frame, advance)
        except BackendError as error:
            if not isinstance(error, UnsupportedNetwork):
                self._drop(gpu)  # the next frame opens it anew
            raise

    def _run_on_named_gpu(self, model: Model, frame: Frame, advance: Advance, notices: list[Notice]) -> Survey | None:
        """A model that CUDA has no kernels for runs through wgpu."""
        if model.name not in self._unsupported:
            try:
                return self._run_on(self._options.device, model, frame, advance)
            except UnsupportedNetwork as error:
                if self._gpu("gpu").software:
                    raise BackendError(f"{error}, and wgpu has no GPU to run {model.name} on; use the CPU") from None
                self._unsupported.add(model.name)
                notices.append(Notice("cuda-unsupported", f"{error}, so {model.name} runs through wgpu"))
        return self._run_on("gpu", model, frame, advance)
