"""The launches that touch images: exposure, encoding, decoding and copying.

Kernels are compiled ahead of time, so each holds every pixel expression that it may be asked for, and is told
by number which to apply. Sample types and strides are run-time arguments too.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..backend import Coding
from ..expressions import Expr, Operation, fold
from ..pixels import exposure_bins
from ..regions import Region
from .launch import Constants, Launch, Long, Pointer, ceil_div
from .layers import Tensor

SAMPLE_TYPES = "float32", "float16", "float64", "uint8", "uint16"
TYPE_NUMBERS = {np.dtype(name): number for number, name in enumerate(SAMPLE_TYPES)}
RUN_PIXELS = 128
"""Each program handles this many pixels of one row."""
MOST_GRID_ROWS = 65_535


class Placed(Protocol):
    """An image in device memory, with three axes."""

    @property
    def address(self) -> int: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def strides(self) -> tuple[int, ...]: ...
    @property
    def dtype(self) -> np.dtype[Any]: ...


PRINTED: tuple[Operation, ...] = (
    *("sample", "scale", "add", "mul", "div", "min", "max"),
    *("log2", "exp2", "nan_to_zero", "if_at_most"),
)
"""The operations that the compiled kernels know, in the order that numbers them."""
OPERATIONS = "constant", *PRINTED
Instruction = tuple[float, ...]
"""An index into `OPERATIONS`, then the positions of its operands among earlier instructions, or the constant."""


@dataclass(frozen=True)
class Menu(Constants):
    programs: tuple[tuple[Instruction, ...], ...]

    def __hash__(self) -> int:
        return len(self.programs)  # launches are looked up on every frame, and a full hash is slow

    def number(self, expr: Expr) -> int:
        return self.programs.index(instructions(expr))


class Menus(NamedTuple):
    meter: Menu
    color: Menu
    albedo: Menu
    normal: Menu
    linearize: Menu
    store: Menu

    @classmethod
    def of(cls, codings: Iterable[Coding]) -> "Menus":
        found: list[set[Expr]] = [set() for _ in cls._fields]
        for meter, encode, linearize, store in codings:
            for slot, expr in (*enumerate((meter, *encode)), (4, linearize), (5, store)):
                found[slot].add(expr)
        return cls(*(Menu(tuple(sorted(map(instructions, exprs), key=repr))) for exprs in found))

    def choices(self, coding: Coding) -> tuple[int, ...]:
        """The number of each of its expressions, or -1 for a guide that it lacks."""
        guides = [*coding.encode[1:], None, None][:2]
        exprs = coding.meter, coding.encode[0], *guides, coding.linearize, coding.store
        return tuple(-1 if expr is None else menu.number(expr) for menu, expr in zip(self, exprs, strict=True))


def instructions(expr: Expr) -> tuple[Instruction, ...]:
    program: list[Instruction] = []

    def emit(operation: str, *operands: float) -> int:
        program.append((OPERATIONS.index(operation), *operands))
        return len(program) - 1

    operations = {name: partial(emit, name) for name in PRINTED}
    fold(expr, lambda number: emit("constant", float(np.float32(number))), operations)
    return tuple(program)


def _view(image: Placed) -> tuple[int, ...]:
    row_bytes, pixel_bytes, channel_bytes = image.strides
    strides = row_bytes, pixel_bytes, channel_bytes * (image.shape[2] > 1)
    return Long(image.address), TYPE_NUMBERS[image.dtype], *map(Long, strides)


def exposure(menus: Menus, choices: Sequence[int], color: Placed, bins: int, survey: int) -> list[Launch]:
    height, width, _ = color.shape
    grid, bins_pointer = (exposure_bins(width), exposure_bins(height)), Pointer(bins, "fp32")
    return [
        Launch("measure_bins", grid, (_view(color), choices[0], bins_pointer, height, width, menus.meter), warps=1),
        Launch("reduce_bins", (1, 1), (bins_pointer, Pointer(survey, "fp32"), grid[0] * grid[1]), warps=32),
    ]


def encode(
    menus: Menus,
    choices: Sequence[int],
    images: Sequence[Placed],
    scale: int,
    tensor: Tensor,
    corner: Sequence[int] = (0, 0),
    borders: Sequence[int] = (0, 0),
) -> Launch:
    """`corner` is where the window starts in the images."""
    views = tuple(map(_view, [*images, images[0], images[0]][:3]))
    output = tensor.pointer, tensor.pitch, tensor.width
    arguments = (
        views,
        tuple(choices[1:4]),
        Pointer(scale, "fp32"),
        output,
        *zip(corner, images[0].shape, borders, strict=False),
        *menus[1:4],
    )
    return Launch("encode", (ceil_div(tensor.width, RUN_PIXELS), tensor.height), arguments)


def decode(menus: Menus, choices: Sequence[int], tensor: Tensor, kept: Region, scale: int, image: Placed) -> Launch:
    height, width, channels = image.shape
    source = tensor.pointer, tensor.pitch, kept.rows.start, kept.columns.start
    arguments = source, Pointer(scale, "fp32"), _view(image), tuple(choices[4:]), width, channels, *menus[4:]
    return Launch("decode", (ceil_div(width, RUN_PIXELS), height), arguments)


def copy(target: Placed, source: Placed) -> Launch:
    """The two images must have the same type and shape."""
    height, width, channels = target.shape
    grid = ceil_div(width, RUN_PIXELS), min(height, MOST_GRID_ROWS)
    return Launch("copy", grid, (_view(target), _view(source), height, width, channels))
