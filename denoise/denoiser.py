"""`Denoiser`, and the function that keeps recent ones warm."""

import os
import threading
import time
import weakref
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Self, Unpack, cast

import numpy as np

from denoise_kernels.regions import Region

from .arrays.samples import Operand
from .averaging.arrays import averaged
from .devices.choice import DeviceChoice
from .devices.engine import device_errors
from .errors import DenoiseError, OptionError
from .futures import DenoiseFuture
from .models.choice import Models, Step
from .notices import Notice
from .options import AllArguments, AverageArguments, CallArguments, NoiseArguments, OptionArguments, Options
from .pipeline.call import Call, Prefiltered, ReadyGuides
from .progress import Monitor, ProgressCallback
from .viewport import Pacer

WARM_DENOISERS = 3


class Denoiser:
    """Denoises any number of images, of any size, keeping weights, code and scratch memory ready.

    The options are listed in docs/api.md. Calls from several threads take turns. A forked child can go on using
    it on the CPU. Pickling keeps the options alone.
    """

    def __init__(self, **options: Unpack[OptionArguments]) -> None:
        self.options = Options.of(options)
        self._models = Models(self.options)
        # For a lobe's colour, the base prefilter is as good as the large one, in less than half the time.
        folder = None if self._models.custom else self.options.weights
        self._base_models = Models(replace(self.options, quality="balanced", weights=folder))
        self._devices = DeviceChoice(self.options)
        self._pacer, self._closed = Pacer(), False
        self._forget_threads()
        _living.add(self)

    def __call__(self, color: Any, albedo: Any = None, normal: Any = None, **extras: Unpack[CallArguments]) -> Any:
        """Denoise `color`, and return when the result is complete.

        Images are (height, width) or (height, width, 1 | 3 | 4), of float16, float32, float64, uint8 or uint16,
        with any strides: numpy, buffer-protocol, DLPack or Pillow images, or wgpu textures and `BufferImage`s.
        Float colour is linear light from 0 up, float albedo linear 0..1, and float normals -1..1. Inputs are only
        read, and none is kept. The result has the colour's shape, type, kind and device.

        `out` receives the result, and may be or overlap an input. `region` is a pair of slices, rows and columns,
        outside which nothing is denoised. Pixels where `mask`, of shape (height, width), is zero are neither used
        nor changed. A fourth channel is alpha, premultiplied in floats and straight in integers unless
        `straight_alpha` says. `progress` is called on this thread with a `Progress`; returning `False` raises
        `Cancelled`. What was repaired or guessed is added to the list `notices`.
        """
        return self._fill(self._call(color, albedo, normal, extras), extras.get("progress"))

    def submit(
        self, color: Any, albedo: Any = None, normal: Any = None, **extras: Unpack[CallArguments]
    ) -> Future[Any]:
        """The same on a thread of the denoiser's, returning at once. Leave the images alone until it is done.

        Bad arguments raise here. `cancel()` also stops work that is under way, and returns when it has.
        """
        future = DenoiseFuture(partial(self._fill, self._call(color, albedo, normal, extras)), extras.get("progress"))
        with self._submitting:
            self._require_open()
            self._submitted.add(future)
            self._background.submit(future.run, self._lock)
        return future

    def tiles(
        self,
        color: Any,
        albedo: Any = None,
        normal: Any = None,
        *,
        budget_ms: float = 16,
        **extras: Unpack[CallArguments],
    ) -> Iterator[Region]:
        """Fill `out` from the centre outwards. Each step takes about `budget_ms`, and yields what it finished.

        `out` must be separate from the inputs, which must stay as they are between steps. Stop at any time.
        """
        if not budget_ms > 0 or extras.get("progress"):
            raise OptionError("tiles takes a budget_ms above 0, and no progress callback; it yields its progress")
        call = self._call(color, albedo, normal, extras)
        return self._paced(call.fill_stepwise(self._pacer.regions(call.region)), budget_ms / 1000)

    def prefilter(self, albedo: Any, normal: Any = None, *, notices: list[Notice] | None = None) -> Prefiltered:
        """Denoise guides once, to be given in place of the albedo while the colour converges. It copies them."""
        call = self._call(albedo, albedo, normal, {"notices": notices})
        with self._turn():
            return call.prefiltered()

    def ready_guides(
        self, color: Any, albedo: Any, normal: Any, mask: Any, monitor: Monitor, **noise: Unpack[NoiseArguments]
    ) -> ReadyGuides:
        """For the library's own use: judge and prefilter the guides once, for several images of one render."""
        call = self._call(color, albedo, normal, cast(CallArguments, {"mask": mask, **noise}))
        with self._turn():
            return call.ready_guides(monitor)

    def ready_color(self, image: Any, mask: Any, prefilter: bool, monitor: Monitor) -> Operand:
        """For the library's own use: a lobe's colour, to stand in for the albedo of `ready_guides`."""
        call = self._call(image, None, None, {"mask": mask})
        with self._turn():
            return call.ready_color(self._base_models.step("albedo") if prefilter else None, monitor)

    def reserved(self) -> AbstractContextManager[object]:
        """For the library's own use: within it, other threads wait, so that several calls make one turn."""
        return self._lock

    def profile(self, color: Any, albedo: Any = None, normal: Any = None) -> dict[str, float]:
        """Denoise twice, and return the seconds that each layer took the second time, in their order."""
        call = self._call(color, albedo, normal, {})
        self._fill(call, None)
        call.timings = {}
        self._fill(call, None)
        return call.timings

    def expect(self, images: int) -> None:
        """Announce how many images of about one size are coming, so that `auto` can start a GPU for the first."""
        self._devices.expected_frames = max(0, images - 1)

    def steps(self, dtype: np.dtype[np.generic], guide_count: int, correlated: bool = False) -> list[Step]:
        """The networks that a colour image of this type goes through: prefilters for guides, then its own."""
        return self._models.steps(dtype, guide_count, correlated=correlated)

    def close(self) -> None:
        """Cancel what was submitted, wait for a running call, then free the threads, the memory and the weights."""
        if self._running is threading.current_thread():
            raise DenoiseError("a progress callback cannot close its own Denoiser; return False to cancel")
        with self._submitting:
            self._closed, unfinished = True, list(self._submitted)
        for future in sorted(unfinished, key=DenoiseFuture.running):
            future.cancel()
        self._background.shutdown(wait=False)
        with self._lock:
            self._devices.close()
            self._models.forget()
            self._base_models.forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        if not isinstance(self.options.device, str):
            raise OptionError("a Denoiser on your own wgpu device cannot be pickled; make one in each process")
        return partial(Denoiser, **vars(self.options)), ()

    def _forget_threads(self) -> None:
        self._lock, self._submitting = threading.RLock(), threading.Lock()
        self._running: threading.Thread | None = None
        self._background = ThreadPoolExecutor(1, thread_name_prefix="denoise-submit")
        self._submitted: weakref.WeakSet[DenoiseFuture] = weakref.WeakSet()

    def _require_open(self) -> None:
        if self._closed:
            raise DenoiseError("this Denoiser is closed; make a new one")

    def _call(self, color: Any, albedo: Any, normal: Any, extras: CallArguments) -> Call:
        if unknown := extras.keys() - CallArguments.__optional_keys__:
            raise OptionError(f"a call takes no {min(unknown)!r}; give options when making the Denoiser")
        progress, notices = extras.get("progress"), extras.get("notices")
        if not (progress is None or callable(progress)) or not (notices is None or hasattr(notices, "append")):
            raise OptionError("progress must be a function and notices a list; give such, or leave them out")
        with device_errors():
            return Call(self.options, self._models, self._devices, (color, albedo, normal), extras)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock, device_errors():
            self._require_open()
            if self._running:
                raise DenoiseError("a progress callback called its own Denoiser; use another one there")
            self._running = threading.current_thread()
            try:
                yield
            finally:
                self._running = None

    def _fill(self, call: Call, progress: ProgressCallback | None) -> Any:
        with self._turn():
            try:
                return call.fill(progress)
            finally:
                self.expect(self._devices.expected_frames)

    def _paced(self, steps: Iterator[Region], budget_s: float) -> Iterator[Region]:
        while True:
            with self._turn():
                start = time.perf_counter()
                if (region := next(steps, None)) is None:
                    return
                self._pacer.record(region, time.perf_counter() - start, budget_s)
            yield region


def denoise(color: Any, albedo: Any = None, normal: Any = None, **arguments: Unpack[AllArguments]) -> Any:
    """`Denoiser(**options)(color, albedo, normal, **extras)`, reusing the last few denoisers."""
    options: dict[str, Any] = dict(arguments)
    extras = {name: options.pop(name) for name in CallArguments.__optional_keys__ & options.keys()}
    return warm_denoiser(cast(OptionArguments, options))(color, albedo, normal, **extras)


def denoise_average(
    renders: Iterable[Any], samples: float | Sequence[float] | None = None, **arguments: Unpack[AverageArguments]
) -> Any:
    """Denoise the mean of renders of one frame with different seeds, with their differences as the measure of noise.

    Each render is a colour image, or a tuple of the colour, albedo and normal. `samples` is the count of each, or a
    list of counts. The keywords are those of `denoise`, and the result is a numpy array unless `out` is given.
    """
    rest: dict[str, Any] = dict(arguments)
    options = {name: value for name, value in rest.items() if name not in CallArguments.__optional_keys__}
    mean = averaged(Options.of(cast(OptionArguments, options)), renders, samples, rest.get("straight_alpha"))
    if mean.passes:
        raise OptionError("denoise_average takes no passes; give what `average` returns to `denoise_beauty`")
    return denoise(mean.color, mean.albedo, mean.normal, **{**mean.noise, **rest})


def warm_denoiser(arguments: OptionArguments) -> Denoiser:
    options, stamp = Options.of(arguments), None
    if isinstance(options.weights, str | os.PathLike):
        with suppress(OSError, ValueError):  # a file that was exported again must be read again
            status = os.stat(options.weights)  # noqa: PTH116
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
    with _warming[0]:  # or threads that start together would each make one
        return _warm(options, stamp)


@lru_cache(WARM_DENOISERS)
def _warm(options: Options, _stamp: object) -> Denoiser:
    return Denoiser(**vars(options))


def _after_fork() -> None:
    """A forked child has only the thread that forked, so locks that others held must be made anew."""
    _warming[0] = threading.Lock()
    for denoiser in _living:
        denoiser._forget_threads()


_warming = [threading.Lock()]
_living: weakref.WeakSet[Denoiser] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
