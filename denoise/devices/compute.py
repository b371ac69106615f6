"""Computes on images. A formula is a Python function of one pixel, which is traced once into an image program.

    def blend(given: Pixel, clean: Pixel, strength: Expr) -> Expr:
        return given + (clean - given) * strength

    compute(blend, [color, denoised, 0.5], [result])

Each image reaches the formula as a `Pixel` and each float as an `Expr`. Anything else reaches it as it is, and each
distinct value of it compiles another program. The formula returns a value for each output, as a tuple if there are
several. It is traced for every channel, unless the value is a list with one expression for each channel.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels import programs
from denoise_kernels.expressions import Expr
from denoise_kernels.regions import Region, Span
from denoise_weights.store import cache_folder

from ..arrays.checks import Array, color_channels, native, on_host
from ..arrays.samples import Operand, SampleFormat
from ..options import Options
from .engine import memory_bytes, thread_count

Image = Array | Operand
"""An operand stands for its colour channels, whose values are decoded when read, and encoded and saturated when stored.
One on a GPU goes through the host. A plain array has any number of channels, and its numbers are taken as they are,
with booleans as 0 and 1."""
Formula = Callable[..., Any]


class Layout(NamedTuple):
    """What a program depends on of an image. Its size and strides, and a plain array's type, are free."""

    channels: int
    stored: SampleFormat | None

    def decoded(self, number: Expr) -> Expr:
        return self.stored.value(number) if self.stored else number

    def encoded(self, value: Expr) -> Expr:
        return self.stored.encoded(value) if self.stored else value


class Pixel(Expr):
    """An input image at the pixel at hand. As an expression, it is the channel being computed, or its only one."""

    def __init__(self, image: int, layout: Layout, channel: int) -> None:
        self._image, self._layout, self._channel = image, layout, min(channel, layout.channels - 1)
        self.channels = [layout.decoded(programs.read(image, number)) for number in range(layout.channels)]
        own = self.channels[self._channel]
        super().__init__(own.operation, own.operands, own.detail)

    def sampled(self, row: Expr, column: Expr, channel: int | None = None) -> Expr:
        """The value at any place in this image. Coordinates are rounded down, and kept within it."""
        number = programs.gather(self._image, self._channel if channel is None else channel, row, column)
        return self._layout.decoded(number)


class Compute:
    """Runs formulas within the threads and the memory that the options allow. It holds nothing between runs."""

    def __init__(self, options: Options) -> None:
        self._options = options

    def __call__(
        self, formula: Formula, arguments: Sequence[Any], outputs: Sequence[Image], region: Region | None = None
    ) -> None:
        """Fill the outputs, which have one size, or just that region of them.

        An output may also be an input, if the formula reads that only at the pixel at hand.
        """
        results = [it if on_host(it) else np.empty(it.shape, it.dtype) for it in map(_array, outputs)]
        region = region or _whole(results[0])
        self._run(formula, arguments, tuple(map(_layout, outputs)), results, region)
        for target, result in zip(map(_array, outputs), results, strict=True):
            if not on_host(target):
                target[region.slices] = result[region.slices]

    @staticmethod
    def channels(image: Image) -> int:
        return _layout(image).channels

    def new(self, formula: Formula, arguments: Sequence[Any], channels: int = 1, dtype: Any = np.float32) -> Array:
        """The formula's one result, in a new array of the size of the first argument."""
        result = np.empty((*_array(arguments[0]).shape[:2], channels), dtype)
        self(formula, arguments, [result])
        return result

    def totals(self, formula: Formula, arguments: Sequence[Any], channels: int = 1) -> list[float]:
        """Each channel of the formula's one result, summed over the first argument's pixels. No image is made."""
        region = _whole(_array(arguments[0]))
        rows = np.zeros((region.rows.size, 1, channels), np.float32)
        self._run(formula, arguments, (Layout(channels, None),), [rows], region, summed=True)
        return list(rows.sum(axis=(0, 1), dtype=np.float64).tolist())

    def _run(
        self,
        formula: Formula,
        arguments: Sequence[Any],
        layouts: tuple[Layout, ...],
        outputs: Sequence[Array],
        region: Region,
        summed: bool = False,
    ) -> None:
        from denoise_kernels.cpu.programs import CpuPrograms

        signature = tuple(_layout(it) if _is_image(it) else float if _is_float(it) else it for it in arguments)
        inputs = [native(np.asarray(_array(it))) for it in arguments if _is_image(it)]
        cpu = CpuPrograms(thread_count(self._options.threads), memory_bytes(self._options), cache_folder() / "kernels")
        cpu.run(trace(formula, signature, layouts), inputs, outputs, [*filter(_is_float, arguments)], region, summed)


@lru_cache(256)
def trace(formula: Formula, signature: tuple[Hashable, ...], outputs: tuple[Layout, ...]) -> programs.ImageProgram:
    """In `signature`, a `Layout` stands for an image and the type `float` for a parameter."""
    results: dict[programs.Channel, Expr] = {}
    for channel in range(max(layout.channels for layout in outputs)):
        images, floats = iter(range(len(signature))), map(programs.parameter, range(len(signature)))
        arguments = [
            Pixel(next(images), it, channel) if isinstance(it, Layout) else next(floats) if it is float else it
            for it in signature
        ]
        values = formula(*arguments)
        values = values if isinstance(values, tuple) else (values,)
        for number, (layout, value) in enumerate(zip(outputs, values, strict=True)):
            if channel < layout.channels:
                results[number, channel] = layout.encoded(value[channel] if isinstance(value, list) else value)
    return programs.ImageProgram.of(results)


def _is_image(argument: object) -> bool:
    return isinstance(argument, np.ndarray | Operand)


def _is_float(argument: object) -> bool:
    return isinstance(argument, float | np.floating)


def _array(image: Image) -> Array:
    if isinstance(image, Operand):
        return color_channels(image.image)
    array = image.view(np.uint8) if image.dtype == np.bool_ else image
    return array[..., None] if array.ndim == 2 else array


def _whole(image: Array) -> Region:
    return Region(Span(0, image.shape[0]), Span(0, image.shape[1]))


def _layout(image: Image) -> Layout:
    return Layout(_array(image).shape[2], image.stored if isinstance(image, Operand) else None)
