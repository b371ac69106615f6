"""Lays a convolution out for the Hopper kernel of `sources/ring.py`. Its terms are `plain_plan.py`'s.

Each step down a strip loads one *stage* of the ring. A *job* is one product, for one phase of the pooling or
the upsampling; its *taps* each multiply a tile of a stage by a resident matrix. Offsets into shared memory,
named `at`, are in units of 32 bytes.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from .launch import Constants, Descriptor, Launch, Pointer, ceil_div
from .layers import Binding, Layer, Prepared

UNIT_BYTES, UNIT_ELEMENTS = 32, 16
MOST_SLOTS = 9
RESERVED_BYTES = 1400
"""This much shared memory is set aside for barriers and alignment."""


class Ring(NamedTuple):
    """The weights stay in shared memory, and each input is read once."""

    columns: int
    block: int
    jobs_x: int
    tile_blocks: int
    consumers: int


@dataclass(frozen=True)
class Load(Constants):
    """One tile of a stage: a run of channels, at one row and column parity of a step."""

    descriptor: int
    step_y: int
    step_x: int
    y: int
    x: int
    channel: int
    width: int
    at: int


@dataclass(frozen=True)
class Tap(Constants):
    stage: int
    at: int
    width: int
    weight_at: int


@dataclass(frozen=True)
class Matrix(Constants):
    descriptor: int
    at: int
    width: int


@dataclass(frozen=True)
class RingPlan(Constants):
    columns: int
    stored_columns: int
    block: int
    tile_blocks: int
    phases_y: int
    phases_x: int
    slices: int
    groups: int
    pooled: bool
    last: bool
    consumers: int
    slots: int
    depth: int
    """Stages that one output row reads."""
    stage_units: int
    stage_bytes: int
    weight_bytes: int
    jobs: tuple[tuple[Tap, ...], ...]
    loads: tuple[Load, ...]
    matrices: tuple[Matrix, ...]


class Run(NamedTuple):
    """Channels of one source that are loaded together."""

    source: int
    channel: int
    width: int


Terms = tuple[tuple[int, ...], ...]
"""The (phase y, phase x, pixel of the block, tap y, tap x) whose weights add up to one matrix."""


def _runs(layer: Layer) -> list[Run]:
    """The widest first, which keeps all of them aligned."""
    counts = list(enumerate(source.channels for source in layer.sources))
    whole = [Run(source, channel, 64) for source, count in counts for channel in range(0, count - 63, 64)]
    return whole + [Run(n, count - count % (2 * w), w) for w in (32, 16) for n, count in counts if count & w]


def prepare_ring(layer: Layer, schedule: Ring, shared_bytes: int) -> Prepared | None:
    """Plan the layer, or return None if it does not fit in shared memory."""
    columns, block, jobs_x, tile_blocks, consumers = schedule
    steps = (2, 2) if layer.upsampled or layer.pooled else (1, block)
    phases, slices = (1 + layer.upsampled, steps[1] // (jobs_x * block)), ceil_div(block * layer.channels, columns)
    box = tile_blocks + 2
    jobs: dict[tuple[int, int], list[Tap]] = {job: [] for job in product(range(1 + layer.pooled), range(jobs_x))}
    descriptors = list(dict.fromkeys((run.source, run.width) for run in _runs(layer)))
    loads: list[Load] = []
    offsets: dict[tuple[Run, Terms], int] = {}  # jobs share equal matrices
    stage_units = weight_units = 0
    for run in _runs(layer):
        factor, units = layer.sources[run.source].factor, run.width // UNIT_ELEMENTS
        step_y, step_x, tiles = steps[0] // factor, steps[1] // factor, {}
        for y, x in product(range(step_y), range(step_x)):
            descriptor = descriptors.index((run.source, run.width))
            loads.append(Load(descriptor, step_y, step_x, y, x, run.channel, run.width, stage_units))
            tiles[y, x], stage_units = stage_units, stage_units + ceil_div(box, 8) * 8 * units
        for job, taps in jobs.items():
            for (row, column), terms in _terms_by_pixel(job, phases, block, factor):
                if (run, terms) not in offsets:
                    offsets[run, terms], weight_units = weight_units, weight_units + columns * units
                at = tiles[row % step_y, column % step_x] + column // step_x * units
                taps.append(Tap(row // step_y, at, run.width, offsets[run, terms]))

    depth = 1 + max(tap.stage for taps in jobs.values() for tap in taps)
    stage_units, stored_columns = ceil_div(stage_units, 32) * 32, columns // block if layer.pooled else columns
    free_bytes = shared_bytes - RESERVED_BYTES - weight_units * UNIT_BYTES - consumers * stored_columns * 128
    slots = min(MOST_SLOTS, free_bytes // (stage_units * UNIT_BYTES))
    if consumers > depth:  # a consumer that skips stages must meet each slot every time, or it can mistake the parity
        slots -= slots % consumers
    if slots < depth + consumers - 1:
        return None

    weights = np.zeros((*phases, slices * columns, len(offsets), 64), np.float32)
    for index, ((source, channel, width), terms) in enumerate(offsets):
        for y, x, pixel, tap_y, tap_x in terms:
            taken = layer.sources[source].weight[:, channel : channel + width, tap_y, tap_x]
            weights[y, x, pixel * len(taken) : (pixel + 1) * len(taken), index, :width] += taken
    packed = weights.reshape(-1, columns, len(offsets), 64).transpose(0, 2, 1, 3).astype(np.float16, order="C")
    widths = sorted({run.width for run, _ in offsets})
    plan = RingPlan(
        columns, stored_columns, block, tile_blocks, *phases, slices, len(packed), layer.pooled, layer.channels == 3,
        consumers, slots, depth, stage_units, sum(2 * box * load.width for load in loads), weight_units * UNIT_BYTES,
        tuple(map(tuple, jobs.values())), tuple(loads),
        tuple(Matrix(widths.index(run.width), at, run.width) for (run, _), at in offsets.items()),
    )  # fmt: skip
    source_steps, weight_rows = [steps[1] // source.factor for source in layer.sources], packed.size // 64

    def launch(binding: Binding) -> Launch:
        full, result, (bias, weights) = binding.sources[-1], binding.result, binding.arrays
        sources = []
        for source, width in descriptors:
            tensor, step = binding.sources[source], source_steps[source]
            shape = tensor.height, tensor.width // step, step, tensor.channels
            strides = tensor.pitch, step * tensor.channels, tensor.channels, 1
            sources.append(Descriptor(tensor.address, shape, strides, (1, 64, 1, width), (1, box, 1, width)))
        matrices = tuple(Descriptor(weights, (weight_rows, 64), (64, 1), (columns, w), (columns, w)) for w in widths)
        step, parities, channels = 1 if plan.pooled else steps[1], plan.phases_y, result.channels
        shape = result.height, result.width // step, parities, channels * step // parities
        boxes = (1, 64, 1, stored_columns), (1, tile_blocks, 1, stored_columns)
        stored = Descriptor(result.address, shape, (result.pitch, step * channels, channels, 1), *boxes)
        output = result.pointer if plan.last else stored, Pointer(bias, "fp32"), result.height, result.width
        period = full.height // steps[0] + depth - 1
        total = ceil_div(full.width // steps[1], tile_blocks) * period
        share = ceil_div(total, max(1, binding.multiprocessors // plan.groups))
        arguments = tuple(sources), matrices, output, period, total, share, plan
        return Launch("conv_ring", (plan.groups * ceil_div(total, share), 1), arguments)

    return Prepared([layer.block_bias(block, columns), packed], launch)


def _terms_by_pixel(
    job: tuple[int, int], phases: tuple[int, int], block: int, factor: int
) -> list[tuple[tuple[int, int], Terms]]:
    """For each source pixel that a job reads, the weights that multiply it."""
    found = defaultdict(list)
    for term in product(*map(range, (*phases, block, 3, 3))):
        y, x, pixel, tap_y, tap_x = term
        row, column = (y + job[0] + tap_y - 1) // factor + 1 - y, (x + job[1] + pixel + tap_x - 1) // factor + 1 - x
        found[row, column].append(term)
    return [(spot, tuple(terms)) for spot, terms in sorted(found.items())]
