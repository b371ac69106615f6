"""Where tensors lie: stage results in the arena, the rest in each thread's ring buffers."""

from collections.abc import Mapping
from typing import NamedTuple

from ..arena import Lifetime, place
from ..graph import halves
from ..regions import Region, Span, source_span
from .stages import Stage, Staging
from .tables import BLOCK_GROUP_BYTES, BLOCK_OFFSET, CELL_BYTES, MARGIN, groups

STRIP_PIXELS = 432
"""A task's greatest width where its last layer convolves. Wider rings outgrow the cache; narrower ones spend
more on halos. Tuned on Zen 5."""


class Storage(NamedTuple):
    """The last fields of a `Layer`."""

    shared: int
    offset_bytes: int
    ring_rows: int
    group_bytes: int


def strip_width(stage: Stage) -> int:
    """The widest task, in pixels of the stage's result."""
    return STRIP_PIXELS >> halves(stage[-1])


def place_rings(staging: Staging, stage: Stage) -> tuple[dict[str, Storage], int]:
    """The stage's inner tensors, and the size of a thread's scratch up to their end."""
    graph, rings = staging.graph, {}
    inputs = (sum(groups(graph.shapes[s.name].channels) for s in node.sources) for node in stage)
    outputs = (groups(graph.shapes[node.name].channels) for node in stage)
    end = BLOCK_OFFSET + max(*inputs, *outputs) * BLOCK_GROUP_BYTES
    widest = staging.spans(stage, Span(0, strip_width(stage) + 2 * staging.period(stage)))  # off the grids too
    for reader in stage:
        step, phase = staging.grids[reader.name]
        for source in reader.sources:
            if graph[source.name] in stage:
                tops = range(phase, phase + staging.period(stage), step)
                reads = [source_span(reader, source, Span(top, top + step)) for top in tops]
                rows = max(read.rounded(*staging.grids[source.name]).stop - read.start for read in reads)
                group_bytes = _group_bytes(widest[source.name])
                rings[source.name] = Storage(0, end + MARGIN * CELL_BYTES, rows, group_bytes)
                end += rows * groups(graph.shapes[source.name].channels) * group_bytes
    return rings, end


def place_results(staging: Staging, regions: Mapping[str, Region]) -> tuple[dict[str, Storage], int]:
    """The result of every stage but the last, and the size of the arena."""
    graph, lifetimes = staging.graph, {}
    for step, stage in enumerate(staging.stages[:-1]):
        name = stage[-1].name
        rows, columns = regions[name]
        last_read = max(i for i, later in enumerate(staging.stages) if graph.readers(name)[-1] in later)
        size_bytes = rows.size * groups(graph.shapes[name].channels) * _group_bytes(columns)
        lifetimes[name] = Lifetime(size_bytes, step, last_read)
    offsets, arena_bytes = place(lifetimes)
    results = {}
    for name, offset in offsets.items():
        rows, columns = regions[name]
        results[name] = Storage(1, offset + (MARGIN - columns.start) * CELL_BYTES, rows.size, _group_bytes(columns))
    return results, arena_bytes


def _group_bytes(columns: Span) -> int:
    return (columns.size + 2 * MARGIN | 1) * CELL_BYTES  # an odd count spreads rows over the cache's sets
