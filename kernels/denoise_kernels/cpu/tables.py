"""The memory layouts that Python and generated code share. Every field of a record is 64 bits.

A tensor is stored as [row][channel group][column][16 channels], so one *cell*, a pixel's group, is a cache
line on every processor and neighbouring columns lie at constant offsets whatever the tensor's shape.
"""

from collections.abc import Sequence
from ctypes import c_size_t
from enum import IntEnum
from typing import NamedTuple, NewType

import numpy as np
from numpy.typing import NDArray

Address = NewType("Address", int)

GROUP = 16
CELL_BYTES = 4 * GROUP
MAX_PATCH = 6
MARGIN = MAX_PATCH
"""Columns stored on each side of a tensor's span. Where they lie outside the window, they hold zeros."""

PRODUCT_ROWS = 6
"""Patches whose sums a matrix product holds in registers."""
BLOCK_PATCHES = 24
"""Patches transformed and multiplied together. More reuse each weight; fewer keep the block in cache."""
PATCH_BYTES = ((MAX_PATCH + 2) ** 2 + 1) * CELL_BYTES
BLOCK_GROUP_BYTES = BLOCK_PATCHES * PATCH_BYTES
"""A block is [channel group][patch][cell]. Position p is read from cell p + 1 and its product is written
to cell p, which the previous position has just left in the first-level cache."""

INPUT_NORM, WEIGHT_NORM = 32_760, 65_000
"""For integer products, the vectors over the input channels are scaled to these lengths. By the Cauchy-Schwarz
inequality no sum then passes 2^31, even after rounding a few thousand channels."""

LINE_PIXELS = 512
"""A line holds a run of one image row as packed float32 RGB."""
LINE_BYTES = 12 * LINE_PIXELS + 4 * CELL_BYTES
MAX_LAYERS = 32
MAX_FETCHES = 255

# A thread's scratch memory starts with these; the block and the ring buffers follow.
SINK_OFFSET = 4 * 8 * MAX_LAYERS
"""Before it, a `Cursor` for each layer. Rows outside the window are written here."""
RUN_BYTES = (MAX_PATCH * BLOCK_PATCHES + 2) * CELL_BYTES
FETCHES_OFFSET = SINK_OFFSET + RUN_BYTES
STEPS_OFFSET = FETCHES_OFFSET + 2 * 8 * (MAX_FETCHES + 1)
"""For each patch of a block, the value that one integer stands for; then the reciprocals of those."""
LINES_OFFSET = STEPS_OFFSET + 2 * 4 * BLOCK_PATCHES
BLOCK_OFFSET = LINES_OFFSET + 3 * LINE_BYTES

SAMPLE_TYPES = tuple(map(np.dtype, ("float32", "float16", "float64", "uint8", "uint16")))


class Kind(IntEnum):
    ENCODE = 0
    WINOGRAD = 1
    LAST = 2


class Layer(NamedTuple):
    """One node of one stage, and the tensor that it fills."""

    kind: int
    first_source: int
    """An index into the layers, or -1."""
    second_source: int
    upsampled: int
    """Whether the first source is."""
    pooled: int
    patch: int
    vanishing: int
    """A bit for each position at which the first source is zero."""
    weights: Address
    bias: Address
    panel_groups: int
    integer: int
    """Whether its products are taken in 16-bit integers."""
    batch_rows: int
    """Rows made between one demand on the sources and the next."""
    channels: int
    groups: int
    height: int
    width: int
    shared: int
    """A stage's result lies in the arena. Other tensors are ring buffers in each thread's scratch."""
    offset_bytes: int
    """Of column 0 in the arena, or of the task's first column in the scratch."""
    ring_rows: int
    group_bytes: int


class Cursor(NamedTuple):
    """What a task has yet to make of one layer."""

    top: int
    bottom: int
    left: int
    right: int


class Fetch(NamedTuple):
    """Memory that will be needed soon."""

    start: Address
    size_bytes: int


class Task(NamedTuple):
    ready_after: int
    """It may start once this many tasks are done, which are those of the earlier stages."""
    first_layer: int
    last_layer: int
    first_cursor: int


class View(NamedTuple):
    """An image in the caller's memory. One channel reads as three through a stride of zero."""

    data: Address
    sample_type: int
    height: int
    width: int
    channels: int
    row_bytes: int
    pixel_bytes: int
    channel_bytes: int
    map: Address
    """The compiled expression between the stored numbers and the network's, or the meter's."""


class Job(NamedTuple):
    """A queue of tasks and what they work on."""

    run_task: Address
    tasks: Address
    task_count: int
    claimed: int = 0
    done: int = 0
    stopped: int = 0
    views: Address = Address(0)
    """The output, then the inputs; for the exposure, only its input."""
    top: int = 0
    left: int = 0
    """Of the window in the image. The views' addresses are those of this corner."""
    border_down: int = 0
    border_across: int = 0
    ticks: Address = Address(0)
    profiled: int = 0
    """Whether to add each layer's clock ticks to `ticks`."""
    scale_bits: int = 0
    linearize: Address = Address(0)
    layers: Address = Address(0)
    cursors: Address = Address(0)
    arena: Address = Address(0)
    """For the exposure, the bins."""


def table(records: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    return np.array(records, np.int64)


def address(array: NDArray[np.generic]) -> Address:
    """This reads the field that C's `PyArray_DATA` does. Asking numpy takes five times as long, in every small call."""
    assert isinstance(array, np.ndarray)
    return c_size_t.from_address(id(array) + object.__basicsize__).value  # type: ignore[return-value]


def groups(channels: int) -> int:
    return -(-channels // GROUP)


def allocate(size_bytes: int) -> NDArray[np.uint8]:
    """Zeroed memory that starts on a cache line."""
    raw = np.zeros(size_bytes + CELL_BYTES, np.uint8)
    return raw[-address(raw) % CELL_BYTES :][:size_bytes]
