"""`Denoiser`, and the function that keeps recent ones warm."""

import os
import threading
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from denoise_kernels.backend import Advance, Frame
from denoise_kernels.regions import Region, Span

from .engine import device_errors
from .errors import DenoiseError, ImageError
from .guides import FAULTS, judge_albedo, judge_normal
from .images import Array, checked, checked_out, color_channels, native
from .models import Model, Models
from .modes import MODES, Stored, coding
from .notices import Notice
from .options import OptionArguments, Options
from .placement import place
from .progress import ProgressCallback, share

WARM_DENOISERS = 3


class Step(NamedTuple):
    """One run of a network."""

    mode: str
    model: Model


class Operand(NamedTuple):
    """An image, and how its numbers are to be read."""

    image: Array
    stored: Stored


class Denoiser:
    """Denoises any number of images, of any size, keeping weights, code and scratch memory ready.

    The options are listed in docs/api.md. Calls from several threads take turns.
    """

    def __init__(self, **options: Unpack[OptionArguments]) -> None:
        self.options = Options.of(options)
        self._models = Models(self.options)
        self._placement = place(self.options)
        self._lock = threading.RLock()
        self._running = self._closed = False

    def __call__(
        self,
        color: ArrayLike,
        albedo: ArrayLike | None = None,
        normal: ArrayLike | None = None,
        *,
        out: Array | None = None,
        progress: ProgressCallback | None = None,
        notices: list[Notice] | None = None,
    ) -> Array:
        """Denoise `color`, and return when the result is complete.

        Images are (height, width) or (height, width, 1 | 3 | 4), of float16, float32, float64, uint8 or
        uint16, with any strides. Float albedo is linear 0..1 and float normals are -1..1. Inputs are only
        read, and none is kept. The result has the colour's shape and type; a fourth channel is copied.

        `out` receives the result, and may be or overlap an input. `progress` is called on this thread with
        a `Progress`; returning `False` raises `Cancelled`. What was repaired or guessed is added to `notices`.
        """
        color = checked("color", color)
        given = {"albedo": albedo, "normal": normal}
        guides = [checked(name, image, color) for name, image in given.items() if image is not None]
        notices = [] if notices is None else notices
        if normal is not None and albedo is None:
            if self.options.exact:
                raise ImageError("no model takes a normal without an albedo; give both, or neither")
            # With a flat albedo in its place, every test render came out 0.1 to 0.8 dB worse than unguided.
            notices.append(Notice("guide-skipped", "a normal is of no use without an albedo, so no guide is used"))
            guides = []
        if out is not None:
            checked_out(out, color)
        with self._lock, device_errors():
            if self._closed:
                raise DenoiseError("this Denoiser is closed; make a new one")
            if self._running:
                raise DenoiseError("a progress callback called its own Denoiser; use another one there")
            self._running = True
            try:
                return self._denoise(color, self._sound(guides, notices), out, progress, notices)
            finally:
                self._running = False
                self._placement.expected_frames = max(0, self._placement.expected_frames - 1)

    def expect(self, images: int) -> None:
        """Announce how many images of about one size are coming, so that `auto` can start a GPU for the first."""
        self._placement.expected_frames = max(0, images - 1)

    def steps(self, dtype: np.dtype[np.generic], guide_count: int) -> list[Step]:
        """The networks that a colour image of this type goes through: prefilters for guides, then its own."""
        options = self.options
        mode = options.mode if options.mode != "auto" else "hdr" if dtype.kind == "f" else "srgb"
        if guide_count and not MODES[mode].guided:
            raise ImageError(f"mode {mode!r} takes no guides; give the one image that is to be denoised")
        guides = options.guides
        if guides == "auto":
            pays = options.quality == "high" and guide_count == 2 and self._models.custom is None
            guides = "prefilter" if pays and not options.exact else "noisy"
        prefiltered = ("albedo", "normal")[:guide_count] if guides == "prefilter" else ()
        main = Step(mode, self._models.main(mode, guide_count, guides != "noisy"))
        return [*(Step(name, self._models.official(name)) for name in prefiltered), main]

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

    def _operand(self, image: Array, mode: str) -> Operand:
        srgb = mode == "albedo" and not self.options.linear_albedo
        return Operand(image, Stored(image.dtype.newbyteorder("="), mode in ("normal", "directional"), srgb))

    def _sound(self, guides: list[Array], notices: list[Notice]) -> list[Operand]:
        """The guides that their content shows to be of use. Weights that need them get them anyway."""
        kept = []
        for image, role, judge in zip(guides, ("albedo", "normal"), (judge_albedo, judge_normal), strict=False):
            verdict, operand = (
                "usable" if self.options.exact or not image.size else judge(image),
                self._operand(image, role),
            )
            if verdict in FAULTS and self._models.custom is None:
                notices.append(Notice("guide-skipped", f"the {role} {FAULTS[verdict]}, so it is not used"))
                break
            if verdict == "unsigned":
                notices.append(Notice("normal-unsigned", "the normal is stored as 0..1, and was read as -1..1"))
                operand = Operand(image, operand.stored._replace(unsigned_floats=True))
            kept.append(operand)
        return kept

    def _denoise(
        self,
        color: Array,
        guides: list[Operand],
        out: Array | None,
        progress: ProgressCallback | None,
        notices: list[Notice],
    ) -> Array:
        *prefilters, main = self.steps(color.dtype, len(guides))
        count = len(prefilters) + 1
        # Later tiles read their halos from the inputs, so an output that overlaps one is filled at the end.
        direct = out is not None and out.dtype.isnative
        direct = direct and not any(
            np.may_share_memory(out, image) for image in (color, *(guide.image for guide in guides))
        )
        result = out if direct and out is not None else np.empty(color.shape, color.dtype.newbyteorder("="))
        share(progress, 0, count)(0, None)
        if color.size:
            for index, step in enumerate(prefilters):
                clean = self._operand(np.empty((*color.shape[:2], 3), np.float32), step.mode)
                self._run(step, [guides[index]], clean, None, share(progress, index, count, regions=False), notices)
                guides[index] = clean
            if color.shape[2:] == (4,):
                result[..., 3] = color[..., 3]
            advance = share(progress, count - 1, count)
            if out is not None and not direct:
                advance = _held_back(advance)
            self._run(
                main,
                [self._operand(color, main.mode), *guides],
                self._operand(result, main.mode),
                self.options.scale,
                advance,
                notices,
            )
        if out is None:
            result = result.astype(color.dtype, copy=False)
        elif not direct:
            out[...] = result
        if not color.size or (out is not None and not direct):
            share(progress, 0, 1)(1, Region(*(Span(0, size) for size in color.shape[:2])))
        return result if out is None else out

    def _run(
        self,
        step: Step,
        images: list[Operand],
        result: Operand,
        scale: float | None,
        advance: Advance,
        notices: list[Notice],
    ) -> None:
        options, inputs = self.options, tuple(color_channels(native(image)) for image, _ in images)
        arithmetic = coding(step.mode, tuple(stored for _, stored in images), not options.exact, result.stored)
        if scale is None and not MODES[step.mode].encoding.unbounded:
            scale = 1.0
        self._placement.run(
            step.model, Frame(inputs, color_channels(result.image), arithmetic, scale), advance, notices
        )


def _held_back(advance: Advance) -> Advance:
    """Without regions or the end, for a result that is yet to be copied to the output."""
    return lambda fraction, _: advance(fraction, None) if fraction < 1 else None


def denoise(
    color: ArrayLike,
    albedo: ArrayLike | None = None,
    normal: ArrayLike | None = None,
    *,
    out: Array | None = None,
    progress: ProgressCallback | None = None,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> Array:
    """`Denoiser(**options)(color, albedo, normal, ...)`, reusing the last few denoisers."""
    return warm_denoiser(options)(color, albedo, normal, out=out, progress=progress, notices=notices)


def warm_denoiser(arguments: OptionArguments) -> Denoiser:
    options, stamp = Options.of(arguments), None
    if isinstance(options.weights, str | os.PathLike):
        with suppress(OSError):  # a file that was exported again must be read again
            status = os.stat(options.weights)  # noqa: PTH116
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
    return _warm(options, stamp)


@lru_cache(WARM_DENOISERS)
def _warm(options: Options, _stamp: object) -> Denoiser:
    return Denoiser(**vars(options))
