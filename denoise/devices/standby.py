"""Finds, opens and checks GPUs for `auto` in worker processes, while the caller's frames go on on the CPU."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from denoise_kernels.backend import BackendError, OutOfDeviceMemory, UnsupportedNetwork

from ..models.choice import Model
from ..notices import Notice
from ..options import Options
from . import drivers, history, self_test
from .discovery import KINDS, GpuInfo, Kind
from .engine import cpu_work_per_s
from .self_test import CheckResult
from .worker.process import NoWorker, WorkerClosed, WorkerDied
from .worker.remote import RemoteGpu

FULL_RETRY_S = 60.0
"""A GPU that was out of memory is tried again after this time, as whatever filled it may have ended."""


class Standby:
    """While `starting` is true, a background thread owns the workers. Otherwise the caller's thread does."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._cpu_work_per_s = cpu_work_per_s(options.threads)
        self._thread: threading.Thread | None = None
        self._closed = False
        self._found: dict[Kind, list[GpuInfo]] = {}
        self._spare: RemoteGpu | None = None
        """A worker that has opened no GPU yet."""
        self._opened: dict[GpuInfo, RemoteGpu] = {}
        self._requested: set[str] = set()
        self._assigned: dict[str, RemoteGpu] = {}
        """The GPU that runs each model, by the model's name."""
        self._excluded_until: dict[GpuInfo, float] = {}
        self.notices: deque[Notice] = deque()
        """What has happened since the caller last emptied this."""

    @property
    def starting(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def request(self, model: Model) -> None:
        """Begin to get a GPU ready for the model, unless that has been tried. It returns at once."""
        if not self.starting:
            for gpu in [gpu for gpu, until in self._excluded_until.items() if until <= time.monotonic()]:
                del self._excluded_until[gpu]
                self._requested = set(self._assigned)
        if model.name not in self._requested and not self._closed:
            self._requested.add(model.name)
            thread = threading.Thread(target=self._prepare, args=(model, self._thread), name="denoise-gpu", daemon=True)
            with suppress(RuntimeError):  # there is no thread to be had, as while Python exits
                thread.start()
                self._thread = thread

    def ready(self, model: Model) -> RemoteGpu | None:
        """The GPU that is free to run the model now, and is faster at it than the CPU."""
        return None if self.starting else self._assigned.get(model.name)

    def give_up(self, gpu: GpuInfo, error: BackendError) -> None:
        """End the GPU's worker after a failure. Its models may be requested again, for the next GPU."""
        if remote := self._opened.pop(gpu, None):
            remote.close()
        for name in [name for name, assigned in self._assigned.items() if assigned is remote]:
            del self._assigned[name]
            self._requested.discard(name)
        self._excluded_until[gpu] = time.monotonic() + (
            FULL_RETRY_S if isinstance(error, OutOfDeviceMemory) else math.inf
        )
        if isinstance(error, WorkerDied):
            history.record_crash(gpu, str(error))
        if isinstance(error, WorkerClosed):
            self._closed = True
        else:
            self.notices.append(Notice("gpu-failed", f"the work went on without {gpu.device} ({gpu.name}): {error}"))

    def close(self) -> None:
        self._closed = True
        if self._thread:
            self._thread.join()
        self._assigned.clear()
        self._close_unused()

    def _require_open(self, *_: object) -> None:
        if self._closed:
            raise WorkerClosed("the denoiser was closed")

    def _prepare(self, model: Model, earlier: threading.Thread | None) -> None:
        if earlier:
            earlier.join()
        try:
            self._choose(model)
        except WorkerClosed:
            self._closed = True
        except NoWorker as error:
            self._closed = not self._assigned
            remedy = "to use one in this process, give the device 'gpu' or 'cuda'"
            self.notices.append(Notice("gpu-failed", f"the work went on without a GPU: {error}; {remedy}"))
        finally:
            self._close_unused()

    def _choose(self, model: Model) -> None:
        """Assign the model to the first GPU that passes its check, unless that one is slower than the CPU."""
        for kind in KINDS:
            for gpu in self._candidates(kind):
                try:
                    if self._is_faster(gpu, model):
                        self._assigned[model.name] = self._opened[gpu]
                    return
                except UnsupportedNetwork as error:
                    self.notices.append(Notice("cuda-unsupported", f"{error}, so {model.name} runs elsewhere"))
                    break
                except (NoWorker, WorkerClosed):
                    raise
                except BackendError as error:
                    self.give_up(gpu, error)

    def _candidates(self, kind: Kind) -> Iterator[GpuInfo]:
        self._require_open()
        if kind not in self._found:
            self._found[kind] = self._find(kind)
        preferred = str(self._options.device).replace("auto", "cuda")
        for gpu in sorted(self._found[kind], key=lambda gpu: gpu.device != preferred):
            if gpu.eligible and gpu not in self._excluded_until:
                yield gpu

    def _find(self, kind: Kind) -> list[GpuInfo]:
        if not drivers.may_have(kind) or history.absent(kind):
            return []
        driver = history.driver_of(kind)
        try:
            _require_no_crash(driver)
            self._spare = self._spare or RemoteGpu(self._require_open)
            found = self._spare.find(kind)
        except (NoWorker, WorkerClosed):
            raise
        except BackendError as error:
            self._close_spare()
            self.give_up(driver, error)
            return []
        history.record_found(kind, found)
        return found

    def _is_faster(self, gpu: GpuInfo, model: Model) -> bool:
        """If so, the GPU is open and has the model loaded. A GPU that cannot be trusted raises."""
        _require_no_crash(gpu)
        if result := history.check_result(gpu, model, self._options):
            history.require_passed(gpu, result)
            if result.work_per_s and result.work_per_s <= self._cpu_work_per_s:
                return False
        remote = self._open(gpu)
        if result:
            remote.warm_up(model)
        else:
            result = CheckResult(remote.check(model))
            history.record_check(gpu, model, self._options, result)
            history.require_passed(gpu, result)
        if not (work_per_s := result.work_per_s):
            work_per_s = self_test.work_per_s(remote.run, model, self._require_open)
            history.record_check(gpu, model, self._options, result._replace(work_per_s=work_per_s))
        return work_per_s > self._cpu_work_per_s

    def _open(self, gpu: GpuInfo) -> RemoteGpu:
        if gpu not in self._opened:
            self._opened[gpu], self._spare = self._spare or RemoteGpu(self._require_open), None
            self._opened[gpu].open(gpu, self._options)
        return self._opened[gpu]

    def _close_unused(self) -> None:
        """A GPU that runs no model gets its memory back."""
        self._close_spare()
        for gpu in [gpu for gpu, remote in self._opened.items() if remote not in self._assigned.values()]:
            self._opened.pop(gpu).close()

    def _close_spare(self) -> None:
        if self._spare:
            self._spare.close()
        self._spare = None


def _require_no_crash(gpu: GpuInfo) -> None:
    if cause := history.crash(gpu):
        raise BackendError(f"in an earlier run, {cause}")
