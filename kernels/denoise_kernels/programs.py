"""Image programs: expressions over whole images, with several inputs and outputs. `interpret` defines them.

A program gives each output channel an expression of the pixel at hand. It may read its inputs there (`read`), take any
expression at a fixed offset (`Expr.at`), or read at a place that it computes (`gather`). Beyond its edges, an input
repeats its outermost pixels.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .expressions import NUMPY_OPERATIONS, Expr, Operation, ordered
from .regions import Region, Span

ROW, COLUMN = Expr("row"), Expr("column")
"""The place of the pixel at hand."""
Channel = tuple[int, int]
"""The number of an image, and that of one of its channels."""


def read(image: int, channel: int) -> Expr:
    """The stored number as a float."""
    return Expr("read", (), (image, channel))


def gather(image: int, channel: int, row: Expr, column: Expr) -> Expr:
    """The same at any place. Coordinates are rounded down, and NaN counts as zero."""
    return Expr("gather", (row, column), (image, channel))


def parameter(number: int) -> Expr:
    """A float that is given at run time, so that changing it compiles nothing."""
    return Expr("parameter", (), (number,))


def local(combine: Callable[[Expr, Expr], Expr], value: Expr, radius: int) -> Expr:
    """The sum, minimum or maximum over the square around the pixel."""
    offsets = range(-radius, radius + 1)
    vertical = reduce(combine, (value.at(down, 0) for down in offsets))
    return reduce(combine, (vertical.at(0, across) for across in offsets))


def filtered(value: Expr, taps: Sequence[Expr | float], step: int = 1) -> Expr:
    """Weighted by an odd number of taps, `step` pixels apart, down and then across."""
    offsets = [(index - len(taps) // 2) * step for index in range(len(taps))]
    vertical = reduce(Expr.__add__, (value.at(down, 0) * tap for down, tap in zip(offsets, taps, strict=True)))
    return reduce(Expr.__add__, (vertical.at(0, across) * tap for across, tap in zip(offsets, taps, strict=True)))


class Instruction(NamedTuple):
    operation: Operation
    operands: tuple[int, ...]
    """The numbers of earlier instructions."""
    detail: tuple[Any, ...]


class Reach(NamedTuple):
    """How many pixels beyond the wanted region a value is needed, on each side."""

    above: int = 0
    below: int = 0
    left: int = 0
    right: int = 0

    def shifted(self, down: int, across: int) -> "Reach":
        return Reach(self.above - down, self.below + down, self.left - across, self.right + across)

    def joined(self, other: "Reach") -> "Reach":
        return Reach(*map(max, self, other))

    def around(self, region: Region) -> Region:
        rows, columns = region
        return Region(
            Span(rows.start - self.above, rows.stop + self.below),
            Span(columns.start - self.left, columns.stop + self.right),
        )


@dataclass(frozen=True)
class ImageProgram:
    instructions: tuple[Instruction, ...]
    outputs: tuple[tuple[Channel, int], ...]
    """Each output channel with the instruction that it stores. An integer is truncated, and must be in range."""

    @classmethod
    def of(cls, outputs: Mapping[Channel, Expr]) -> "ImageProgram":
        instructions: list[Instruction] = []
        numbers: dict[Expr | float, int] = {}

        def add(node: Expr | float, instruction: Instruction) -> None:
            if node not in numbers:
                numbers[node] = len(instructions)
                instructions.append(instruction)

        for node in ordered(outputs.values()):
            for operand in node.operands:
                if not isinstance(operand, Expr):
                    add(operand, Instruction("constant", (), (float(operand),)))
            add(node, Instruction(node.operation, tuple(numbers[it] for it in node.operands), node.detail))
        return cls(tuple(instructions), tuple((channel, numbers[expr]) for channel, expr in outputs.items()))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.instructions, self.outputs))

    @cached_property
    def reaches(self) -> list[Reach]:
        """For each instruction. They follow from the offsets, as a network's halo follows from its graph."""
        found = {number: Reach() for _, number in self.outputs}
        for number, (operation, operands, detail) in reversed(list(enumerate(self.instructions))):
            needed = found[number].shifted(*detail) if operation == "shift" else found[number]
            for operand in operands:
                found[operand] = found.get(operand, needed).joined(needed)
        return [found[number] for number in range(len(self.instructions))]

    @cached_property
    def reach(self) -> Reach:
        """That of the whole program, apart from what it gathers."""
        return reduce(Reach.joined, self.reaches, Reach())

    @cached_property
    def input_channels(self) -> set[Channel]:
        return {detail for operation, _, detail in self.instructions if operation in ("read", "gather")}

    @cached_property
    def parameter_count(self) -> int:
        return max((detail[0] + 1 for operation, _, detail in self.instructions if operation == "parameter"), default=0)


def interpret(
    program: ImageProgram,
    inputs: Sequence[NDArray[Any]],
    outputs: Sequence[NDArray[Any]],
    parameters: Sequence[float],
    region: Region,
) -> None:
    """Fill that region of the outputs with plain numpy. Images are (height, width, channels)."""
    window, values = program.reach.around(region), list[Any]()
    rows, columns = np.mgrid[window.slices].astype(np.float32)

    def samples(image: int, channel: int, *place: Any) -> Any:
        sizes = inputs[image].shape
        y, x = (np.nan_to_num(at).clip(0, size - 1).astype(np.intp) for at, size in zip(place, sizes, strict=False))
        return inputs[image][y, x, channel].astype(np.float32)

    placed: dict[Operation, Callable[..., Any]] = {
        "constant": np.float32,
        "parameter": lambda number: np.float32(parameters[number]),
        "row": lambda: rows,
        "column": lambda: columns,
        "read": lambda image, channel: samples(image, channel, rows, columns),
        "gather": samples,
        # What rolls in from the far side lies outside the value's reach, and so is never used.
        "shift": lambda down, across, value: np.roll(value, (-down, -across), (0, 1)),
    }
    with np.errstate(all="ignore"):
        for operation, operands, detail in program.instructions:
            value = (NUMPY_OPERATIONS | placed)[operation](*detail, *(values[it] for it in operands))
            values.append(np.broadcast_to(value, rows.shape))
        for (image, channel), number in program.outputs:
            outputs[image][(*region.slices, channel)] = values[number][region.within(window).slices]
