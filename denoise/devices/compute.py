"""Computes on images. A formula is a Python function of one pixel, which is traced once into an image program.

    def blend(given: Pixel, clean: Pixel, strength: Expr) -> Expr:
        return given + (clean - given) * strength

    compute(blend, [color, denoised, 0.5], [result])

Each image reaches the formula as a `Pixel` and each float as an `Expr`. Anything else reaches it as it is, and each
distinct value of it compiles another program. The formula returns a value for each output, as a tuple if there are
several. It is traced for every channel, unless the value is a list with one expression for each channel.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from denoise_kernels import programs
from denoise_kernels.expressions import Expr
from denoise_kernels.regions import Region
from denoise_weights.store import cache_folder

from ..arrays.checks import Array, color_channels, native, on_host, whole_region
from ..arrays.samples import Operand, SampleFormat
from ..options import Options
from .engine import memory_bytes, thread_count

if TYPE_CHECKING:
    from denoise_kernels.cpu.programs import CompiledProgram

Image = Array | Operand
"""An operand stands for its colour channels, whose values are decoded when read, and encoded and saturated when stored.
One on a GPU goes through the host. A plain array has any number of channels, and its numbers are taken as they are,
with booleans as 0 and 1."""
Formula = Callable[..., Any]
IMAGE_TYPES, FLOAT_TYPES = (np.ndarray, Operand), (float, np.floating)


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
        targets, layouts = zip(*map(_viewed, outputs), strict=True)
        results = [it if on_host(it) else np.empty(it.shape, it.dtype) for it in targets]
        region = region or whole_region(*results[0].shape[:2])
        self._run(formula, arguments, layouts, results, region)
        for target, result in zip(targets, results, strict=True):
            if result is not target:
                target[region.slices] = result[region.slices]

    @staticmethod
    def channels(image: Image) -> int:
        return _viewed(image)[1].channels

    def new(self, formula: Formula, arguments: Sequence[Any], channels: int = 1, dtype: Any = np.float32) -> Array:
        """The formula's one result, in a new array of the size of the first argument."""
        result = np.empty((*_size(arguments[0]), channels), dtype)
        self(formula, arguments, [result])
        return result

    def totals(self, formula: Formula, arguments: Sequence[Any], channels: int = 1) -> list[float]:
        """Each channel of the formula's one result, summed over the first argument's pixels. No image is made."""
        height, width = _size(arguments[0])
        rows = np.zeros((height, 1, channels), np.float32)
        self._run(formula, arguments, (_layout(channels, None),), [rows], whole_region(height, width), summed=True)
        return list(np.add.reduce(rows, 0, np.float64).tolist()[0])

    def _run(
        self,
        formula: Formula,
        arguments: Sequence[Any],
        layouts: tuple[Layout, ...],
        outputs: Sequence[Array],
        region: Region,
        summed: bool = False,
    ) -> None:
        signature: list[Hashable] = []
        inputs, parameters = [], []
        for argument in arguments:
            if isinstance(argument, IMAGE_TYPES):
                array, argument = _viewed(argument)
                inputs.append(native(np.asarray(array)))
            elif isinstance(argument, FLOAT_TYPES):
                parameters.append(float(argument))
                argument = float
            signature.append(argument)
        program = _compiled(formula, tuple(signature), layouts, summed)
        program.run(
            inputs, outputs, parameters, region, thread_count(self._options.threads), memory_bytes(self._options)
        )


@lru_cache(256)
def _compiled(
    formula: Formula, signature: tuple[Hashable, ...], outputs: tuple[Layout, ...], summed: bool
) -> "CompiledProgram":
    from denoise_kernels.cpu.programs import CompiledProgram

    return CompiledProgram(trace(formula, signature, outputs), cache_folder() / "kernels", summed)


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


def _viewed(image: Image) -> tuple[Array, Layout]:
    """The image with three dimensions, and its layout."""
    if isinstance(image, Operand):
        array, stored = color_channels(image.image), image.stored
    else:
        array, stored = image.view(np.uint8) if image.dtype.kind == "b" else image, None
        array = array[..., None] if array.ndim == 2 else array
    return array, _layout(array.shape[2], stored)


_layout = cache(Layout)


def _size(image: Image) -> tuple[int, ...]:
    return (image.image if isinstance(image, Operand) else image).shape[:2]
