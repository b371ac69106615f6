"""Plans one tile as the tables that the native queue runs. Pure functions returning data."""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dump import dump
from ..graph import Input, Node, halves
from ..regions import Region, Span
from .packing import Packed
from .stages import Stage, Staging
from .storage import Storage, place_results, place_rings, strip_width
from .tables import MAX_LAYERS, Address, Cursor, Kind, Layer, Task, address, groups, table

TASK_WORK = 16e9
"""The most work in a task: about 20 ms, which bounds the wait for progress and for Ctrl-C."""
TASK_OVERHEAD_PIXELS = 128
"""Fetching a stage's weights into a core's cache costs about as much as this many pixels of its result."""


class Plan(NamedTuple):
    layers: NDArray[np.int64]
    tasks: NDArray[np.int64]
    cursors: NDArray[np.int64]
    work_before: NDArray[np.int64]
    """For each task, and for the end, the work of all earlier tasks."""
    arena_bytes: int


def arena_bytes(staging: Staging, height: int, width: int) -> int:
    """For a window that is kept whole, which is the most that any window of that size needs."""
    whole = Region(Span(0, height), Span(0, width))
    return place_results(staging, _regions(staging, height, width, whole))[1]


def plan_tile(
    staging: Staging, packed: Mapping[str, Packed], height: int, width: int, output: Region, threads: int
) -> Plan:
    """`output` is the part of a window of this size that is kept."""
    regions = _regions(staging, height, width, output)
    results, size_bytes = place_results(staging, regions)
    layers: list[Layer] = []
    tasks: list[Task] = []
    cursors: list[Cursor] = []
    work = [0]
    indices: dict[str, int] = {}

    def layer(node: Node, stage: Stage, storage: Storage) -> Layer:
        level, channels = staging.graph.shapes[node.name]
        first, second, *_ = [indices[source.name] for source in node.sources] + [-1, -1]
        batch_rows = staging.grids[node.name].step if len(stage) > 1 else regions[node.name].rows.size
        tensor = batch_rows, channels, groups(channels), height >> level, width >> level, *storage
        if isinstance(node, Input):
            return Layer(Kind.ENCODE, first, second, 0, 0, 0, 0, Address(0), Address(0), 0, 0, *tensor)
        weights, bias, panel_groups, integer = packed[node.name]
        parameters = address(weights), address(bias), panel_groups, integer
        if node.name not in staging.schemes:
            return Layer(Kind.LAST, first, second, 0, 0, 0, 0, *parameters, *tensor)
        scheme, upsampled = staging.schemes[node.name], any(source.upsampled for source in node.sources)
        vanishing = sum(1 << at for at, vanishes in enumerate(scheme.vanishing) if vanishes and upsampled)
        fusions = upsampled, halves(node), scheme.patch, vanishing
        return Layer(Kind.WINOGRAD, first, second, *fusions, *parameters, *tensor)

    for stage in staging.stages:
        first_layer, ready_after = len(layers), len(tasks)
        storage = place_rings(staging, stage)[0] | results
        for node in stage:
            indices[node.name] = len(layers)
            layers.append(layer(node, stage, storage.get(node.name, Storage(0, 0, 0, 0))))
        bands, strips = _split(staging, stage, regions[stage[-1].name], threads)
        downs = [staging.spans(stage, band, height) for band in bands]
        acrosses = [staging.spans(stage, strip, width) for strip in strips]
        for down, across in product(downs, acrosses):
            tasks.append(Task(ready_after, first_layer, len(layers) - 1, len(cursors)))
            cursors.extend(Cursor(*down[node.name], *across[node.name]) for node in stage)
            work.append(work[-1] + staging.work(stage, down, across))
    dump(f"plan.{width}x{height}.txt", [*layers, *tasks, *cursors])
    assert len(layers) <= MAX_LAYERS, len(layers)
    return Plan(table(layers), table(tasks), table(cursors), np.array(work), size_bytes)


def _regions(staging: Staging, height: int, width: int, output: Region) -> dict[str, Region]:
    nodes = staging.graph.nodes
    rows, columns = staging.spans(nodes, output.rows, height), staging.spans(nodes, output.columns, width)
    return {name: Region(rows[name], columns[name]) for name in rows}


def _split(staging: Staging, stage: Stage, region: Region, threads: int) -> tuple[list[Span], list[Span]]:
    """Bands and strips whose crossings are the stage's tasks, chosen to finish soonest."""
    step = staging.period(stage)
    # A task of h by w pixels costs about (h + halo)(w + halo); two squares give the halo and the rate.
    small, large = (staging.spans(stage, Span(0, side)) for side in (96, 192))
    root_small, root_large = (math.sqrt(staging.work(stage, spans, spans)) for spans in (small, large))
    rate = (root_large - root_small) / 96
    halo = root_small / rate - 96
    down, across = (-(-span.size // step) for span in region)

    def duration(grid: tuple[int, int]) -> float:
        bands, strips = grid
        task = (-(-down // bands) * step + halo) * (across / strips * step + halo) + TASK_OVERHEAD_PIXELS
        # Cores differ in speed, so a part of one task's time is lost waiting at the stage's end.
        return task * (-(-bands * strips // threads) + (0.3 if threads > 1 else 0))

    grids = []
    fewest_tasks = math.ceil(region.area * rate**2 / TASK_WORK)
    fewest_strips = -(-across * step // strip_width(stage))
    for strips in range(fewest_strips, min(across, fewest_strips + math.isqrt(2 * threads)) + 1):
        for rounds in range(-(-fewest_tasks // threads), fewest_tasks // threads + 7):
            grids.append((min(down, max(1, rounds * threads // strips)), strips))
    bands, strips = min(grids, key=duration)
    return region.rows.split(bands, step), region.columns.split(strips, step)
