"""Cuts a fused graph into stages: runs of layers through which a task pulls rows without leaving the cache.

Only a stage's last tensor is stored whole. The big ones at full and half resolution live in ring buffers,
at the price of a few pixels computed twice where tasks meet. Below that, tensors are small and halos wide,
so each layer is a stage of its own.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..graph import Conv, Graph, Input, Node, halves
from ..regions import Span, needed_spans
from ..winograd import F4, F6

STREAMED_LEVELS = 2
LARGE_PATCH_LEVELS = 3
"""Larger patches take fewer products but more weights, which the few pixels of deeper levels do not repay."""

Stage = tuple[Node, ...]
"""It starts with the input if a layer reads that: encoding again is cheaper than storing."""


class Grid(NamedTuple):
    """A node makes its tensor in squares of `step` pixels, whose corners lie `phase` off multiples of it."""

    step: int
    phase: int


class Staging:
    """Nothing here depends on the image or the threads, so neither do the bits of the result."""

    def __init__(self, graph: Graph, precise: bool) -> None:
        """Large patches double the decoder's worst rounding errors, so `precise` keeps them to the encoder."""
        encoder = list(takewhile(lambda node: not any(source.upsampled for source in node.sources), graph.nodes))
        self.graph = graph
        self.stages = _cut(graph)
        self.schemes = {
            node.name: F6
            if _convolution_level(graph, node) < LARGE_PATCH_LEVELS and (node in encoder or not precise)
            else F4
            for node in graph.nodes[1:-1]
        }
        self.grids: dict[str, Grid] = {}
        for stage in self.stages:
            needed_spans(stage, Span(0, 4 * self.period(stage)), self._choose_grid)
        self._work_per_pixel = {
            name: round(work * 4 ** graph.shapes[name].level) for name, work in graph.work_per_pixel.items()
        }

    def spans(self, nodes: Sequence[Node], span: Span, size: int | None = None) -> dict[str, Span]:
        """What each node computes for the last to make `span`, in a window `size` long or far from an edge."""

        def computed(node: Node, needed: Span) -> Span:
            inside = needed if size is None else needed.clipped(size >> self.graph.shapes[node.name].level)
            return inside.rounded(*self.grids[node.name])

        return needed_spans(nodes, span, computed)

    def period(self, stage: Stage) -> int:
        """After how many pixels of its result all of a stage's grids repeat. Tasks are cut at multiples."""
        levels = {node.name: self.graph.shapes[node.name].level for node in stage}
        return math.lcm(*(self._step(node) << levels[node.name] for node in stage)) >> levels[stage[-1].name]

    def work(self, stage: Stage, rows: Mapping[str, Span], columns: Mapping[str, Span]) -> int:
        """In multiplications of a direct convolution."""
        return sum(self._work_per_pixel[n.name] * rows[n.name].size * columns[n.name].size for n in stage)

    def _step(self, node: Node) -> int:
        return self.schemes[node.name].patch >> halves(node) if node.name in self.schemes else 1

    def _choose_grid(self, node: Node, needed: Span) -> Span:
        """A layer inside a stage shifts its patches where that narrows its halo."""
        step = self._step(node)
        phases = range(0, step, 2 if any(source.upsampled for source in node.sources) else 1)
        self.grids[node.name] = Grid(step, min(phases, key=lambda phase: needed.rounded(step, phase).size))
        return needed.rounded(*self.grids[node.name])


def _convolution_level(graph: Graph, node: Node) -> int:
    return graph.shapes[node.name].level - halves(node)


def _cut(graph: Graph) -> list[Stage]:
    source, *convs = graph.nodes
    assert isinstance(source, Input) and all(isinstance(node, Conv) for node in convs), f"not fused:\n{graph}"
    stages: list[Stage] = []
    run: list[Node] = []
    for node in convs:
        run.append(node)
        if _convolution_level(graph, node) >= STREAMED_LEVELS or len(graph.readers(node.name)) != 1:
            encoding = [source] if any(reader in run for reader in graph.readers(source.name)) else []
            stages.append((*encoding, *run))
            run = []
    return stages
