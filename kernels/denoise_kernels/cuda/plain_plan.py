"""Lays a convolution out as the matrix products of `sources/plain.py`.

A row of the product is a *block* of pixels side by side, and its columns are (pixel, output channel). Over an
upsampled source, a 3x3 convolution is a 2x2 one of the small tensor, with summed weights for each *phase*, the
parity of the output pixel. A *group* is one phase and one slice of the columns.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .launch import Constants, Launch, Pointer, ceil_div
from .layers import Binding, Layer, Prepared, SourceWeights

MOST_RESIDENT = 3
"""Programs that share a multiprocessor."""


class Gemm(NamedTuple):
    """Any layer. It reads each input once for each tap, and streams the weights from the cache."""

    columns: int
    block: int
    tile_rows: int = 8
    tile_blocks: int = 16
    stages: int = 3


class Stream(NamedTuple):
    """The weights stay in shared memory while a program walks down a strip, reading inputs two or three times."""

    columns: int
    block: int
    stages: int
    tile_rows: int = 1
    tile_blocks: int = 64


@dataclass(frozen=True)
class Window(Constants):
    """What a block reads of one source: `rows` runs of memory, each cut into `chunks` of `depth` elements."""

    rows: int
    chunks: int
    depth: int
    channels: int
    step_y: int
    step_x: int
    """Source pixels from one block to the next."""


@dataclass(frozen=True)
class Plain(Constants):
    columns: int
    block: int
    tile_rows: int
    tile_blocks: int
    phases_y: int
    phases_x: int
    shift: int
    """Where the first block starts. Pixels 2j - 1 and 2j see the same two small pixels, so they make a block."""
    slices: int
    groups: int
    windows: tuple[Window, ...]
    channels: int
    pooled: bool
    lag: int
    """Steps down a strip before the first output row is complete."""


def prepare_plain(layer: Layer, schedule: Gemm | Stream, shared_bytes: int) -> Prepared | None:
    """Plan the layer, or return None if it does not fit in shared memory."""
    columns, block = schedule.columns, schedule.block
    phases = (2, 2 // block) if layer.upsampled else (1, 1)
    shift, slices = -(layer.upsampled and block == 2), ceil_div(block * layer.channels, columns)
    windows, matrices = zip(*(_window(it, schedule, phases, shift, slices) for it in layer.sources), strict=True)
    groups, tile = phases[0] * phases[1] * slices, (schedule.tile_rows, schedule.tile_blocks)
    plan = Plain(
        columns,
        block,
        *tile,
        *phases,
        shift,
        slices,
        groups,
        windows,
        layer.channels,
        layer.pooled,
        2 - layer.upsampled,
    )
    elements = sum(w.chunks * w.depth * (w.rows * columns + w.step_y * tile[1] * schedule.stages) for w in windows)
    resident = min(MOST_RESIDENT, shared_bytes // (2 * (elements + columns * tile[1])))
    if isinstance(schedule, Stream) and not resident:
        return None
    lefts = [(shift - 1) // source.factor for source in layer.sources]

    def launch(binding: Binding) -> Launch:
        full, result, (bias, *weights) = binding.sources[-1], binding.result, binding.arrays
        steps, blocks = full.height // plan.phases_y, ceil_div(full.width - shift, plan.phases_x * block)
        across = ceil_div(blocks, plan.tile_blocks) * groups
        if isinstance(schedule, Gemm):
            kernel, rows = "conv_gemm", plan.tile_rows
        else:  # one wave of programs, each with an even number of rows
            kernel, rows = "conv_stream", 2 * ceil_div(steps, 2 * max(1, binding.multiprocessors * resident // across))
        sources = tuple(
            (Pointer(tensor.address + 2 * (left * tensor.channels - tensor.pitch)), tensor.pitch)
            for tensor, left in zip(binding.sources, lefts, strict=True)
        )
        output = result.pointer, result.pitch, Pointer(bias, "fp32"), result.height, result.width
        arguments = sources, tuple(map(Pointer, weights)), output, steps, blocks, rows, plan
        return Launch(kernel, (across, ceil_div(steps, rows)), arguments, stages=schedule.stages)

    return Prepared([layer.block_bias(block, columns), *matrices], launch)


def _window(
    source: SourceWeights, schedule: Gemm | Stream, phases: tuple[int, int], shift: int, slices: int
) -> tuple[Window, NDArray[np.float16]]:
    """The weights are laid out as [group][row and chunk][column][depth]."""
    (factor, weight), channels, block = source, source.channels, schedule.block
    left = (shift - 1) // factor
    rows, run = 4 - factor, ((shift + block) // factor - left + 1) * channels
    depth = 64 if -run % 64 <= 0.15 * run else 32 if run > 48 else 16
    chunks = ceil_div(run, depth)  # the last may run over into other pixels, which get zero weights
    matrix = np.zeros((*phases, slices * schedule.columns, rows, chunks * depth), np.float32)
    for y, x, pixel, tap_y, tap_x in product(*map(range, (*phases, block, 3, 3))):
        row, column = (y + tap_y - 1) // factor + 1 - y, (shift + x + pixel + tap_x - 1) // factor - left - x
        outputs, inputs = (slice(at * size, (at + 1) * size) for at, size in ((pixel, len(weight)), (column, channels)))
        matrix[y, x, outputs, row, inputs] += weight[:, :, tap_y, tap_x]
    packed = matrix.reshape(-1, schedule.columns, rows * chunks, depth).transpose(0, 2, 1, 3)
    window = Window(rows, chunks, depth, channels, phases[0] // factor, phases[1] * block // factor)
    return window, packed.astype(np.float16, order="C")
