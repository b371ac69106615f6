"""`Denoiser`, and the function that keeps recent ones warm."""

import os
import threading
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .call import Call
from .engine import device_errors
from .errors import DenoiseError, ImageError, OptionError
from .images import checked, checked_mask, checked_out, new_like
from .models import Models, Step
from .notices import Notice
from .options import OptionArguments, Options
from .placement import Placement
from .progress import ProgressCallback

WARM_DENOISERS = 3
_warming = threading.Lock()


class Denoiser:
    """Denoises any number of images, of any size, keeping weights, code and scratch memory ready.

    The options are listed in docs/api.md. Calls from several threads take turns.
    """

    def __init__(self, **options: Unpack[OptionArguments]) -> None:
        self.options = Options.of(options)
        self._models = Models(self.options)
        self._placement = Placement(self.options)
        self._lock = threading.RLock()
        self._running = self._closed = False

    def __call__(
        self,
        color: ArrayLike,
        albedo: ArrayLike | None = None,
        normal: ArrayLike | None = None,
        *,
        out: Any = None,
        mask: ArrayLike | None = None,
        straight_alpha: bool | None = None,
        progress: ProgressCallback | None = None,
        notices: list[Notice] | None = None,
    ) -> Any:
        """Denoise `color`, and return when the result is complete.

        Images are (height, width) or (height, width, 1 | 3 | 4), of float16, float32, float64, uint8 or
        uint16, with any strides. Float albedo is linear 0..1 and float normals are -1..1. Inputs are only
        read, and none is kept. The result has the colour's shape and type. A fourth channel is alpha,
        which is taken as premultiplied in floats and straight in integers unless `straight_alpha` says.
        Pixels where `mask`, of shape (height, width), is zero are neither used nor changed.
        CUDA arrays stay on their card, and the result is one of their kind.

        `out` receives the result, and may be or overlap an input. `progress` is called on this thread with
        a `Progress`; returning `False` raises `Cancelled`. What was repaired or guessed is added to `notices`.
        """
        first = checked("color", color)
        guides = [
            None if image is None else checked(name, image, first)
            for name, image in (("albedo", albedo), ("normal", normal))
        ]
        if self.options.exact and normal is not None and albedo is None:
            raise ImageError("no model takes a normal without an albedo; give both, or neither")
        if self.options.exact and mask is not None:
            raise OptionError("exact allows no mask; drop one of them")
        valid = None if mask is None else checked_mask(mask, first)
        straight = first.dtype.kind == "u" if straight_alpha is None else straight_alpha
        result = new_like(color, first) if out is None else out
        target = checked_out(result, first)
        with self._lock, device_errors():
            if self._closed:
                raise DenoiseError("this Denoiser is closed; make a new one")
            if self._running:
                raise DenoiseError("a progress callback called its own Denoiser; use another one there")
            self._running = True
            try:
                call = Call(self.options, self._models, self._placement, progress, [] if notices is None else notices)
                call.fill(target, first, guides[0], guides[1], valid, straight)
                return result
            finally:
                self._running = False
                self._placement.expected_frames = max(0, self._placement.expected_frames - 1)

    def expect(self, images: int) -> None:
        """Announce how many images of about one size are coming, so that `auto` can start a GPU for the first."""
        self._placement.expected_frames = max(0, images - 1)

    def steps(self, dtype: np.dtype[np.generic], guide_count: int) -> list[Step]:
        """The networks that a colour image of this type goes through: prefilters for guides, then its own."""
        return self._models.steps(dtype, guide_count)

    def close(self) -> None:
        """Wait for a running call, then free the threads and the memory."""
        with self._lock:
            if self._running:
                raise DenoiseError("a progress callback cannot close its own Denoiser; return False to cancel")
            self._closed = True
            self._placement.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def denoise(
    color: ArrayLike,
    albedo: ArrayLike | None = None,
    normal: ArrayLike | None = None,
    *,
    out: Any = None,
    mask: ArrayLike | None = None,
    straight_alpha: bool | None = None,
    progress: ProgressCallback | None = None,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> Any:
    """`Denoiser(**options)(color, albedo, normal, ...)`, reusing the last few denoisers."""
    return warm_denoiser(options)(
        color, albedo, normal, out=out, mask=mask, straight_alpha=straight_alpha, progress=progress, notices=notices
    )


def warm_denoiser(arguments: OptionArguments) -> Denoiser:
    options, stamp = Options.of(arguments), None
    if isinstance(options.weights, str | os.PathLike):
        with suppress(OSError, ValueError):  # a file that was exported again must be read again
            status = os.stat(options.weights)  # noqa: PTH116
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
    with _warming:  # or threads that start together would each make one
        return _warm(options, stamp)


@lru_cache(WARM_DENOISERS)
def _warm(options: Options, _stamp: object) -> Denoiser:
    return Denoiser(**vars(options))
