"""Plans one tile: which buffer holds each tensor, and what each dispatch covers. Pure functions."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arena import Lifetime, share_buffers
from ..graph import Graph, Node, halves
from ..regions import Region, Span, needed_spans
from .schedule import WORKGROUP, Schedule

UNIFORM_BYTES = 256
"""The spacing of uniform bindings that every device allows."""
ENCODE_WORKGROUP = 16


class Tensor(NamedTuple):
    """This mirrors the struct in common.wgsl. `pitch` and `plane` are in words."""

    width: int
    height: int
    pitch: int
    plane: int


class Plan(NamedTuple):
    steps: NDArray[np.uint32]
    """A `Step` of common.wgsl for each node."""
    workgroups: list[tuple[int, int]]
    buffer_bytes: list[int]
    kept: Region
    """What the last layer stores, which is the output grown to its blocks."""


def _tensor(graph: Graph, name: str, height: int, width: int) -> Tensor:
    level = graph.shapes[name].level
    pitch = Span(0, (width >> level) + 5).rounded(16).stop
    return Tensor(width >> level, height >> level, pitch, pitch * ((height >> level) + 2))


def _size_bytes(graph: Graph, name: str, height: int, width: int) -> int:
    # Whole groups are written, the loop fetches one plane ahead, and a block may overhang the last row.
    tensor, planes = _tensor(graph, name, height, width), -(-graph.shapes[name].channels // 8) * 4 + 1
    return 4 * (planes * tensor.plane + 4 * tensor.pitch)


def assign_buffers(graph: Graph) -> dict[str, int]:
    """The same for every size, so that bind groups outlive a change of size."""
    lifetimes = {
        node.name: Lifetime(
            _size_bytes(graph, node.name, 1024, 1024), step, graph.nodes.index(graph.readers(node.name)[-1])
        )
        for step, node in enumerate(graph.nodes[:-1])
    }
    return share_buffers(lifetimes)


def buffer_bytes(graph: Graph, buffers: Mapping[str, int], height: int, width: int) -> list[int]:
    sizes = [0] * (max(buffers.values()) + 1)
    for name, buffer in buffers.items():
        sizes[buffer] = max(sizes[buffer], _size_bytes(graph, name, height, width))
    return sizes


def plan_tile(
    graph: Graph, schedules: Mapping[str, Schedule], buffers: Mapping[str, int], height: int, width: int, output: Region
) -> Plan:
    """`output` is the part of a window of this size that is kept. Each layer makes only what that needs."""

    def spans(span: Span, size: int, block: str) -> dict[str, Span]:
        def computed(node: Node, needed: Span) -> Span:
            step = getattr(schedules[node.name], block) >> halves(node) if node.name in schedules else 1
            return needed.clipped(size >> graph.shapes[node.name].level).rounded(step)

        return needed_spans(graph.nodes, span, computed)

    rows, columns = spans(output.rows, height, "rows"), spans(output.columns, width, "columns")
    steps, workgroups = np.zeros((len(graph.nodes), UNIFORM_BYTES // 4), np.uint32), []
    for step, node in zip(steps, graph.nodes, strict=True):
        across, down = (Span(*(edge << halves(node) for edge in axis[node.name])) for axis in (columns, rows))
        names = node.name, *(source.name for source in node.sources)
        tensors = [field for name in names for field in _tensor(graph, name, height, width)]
        step[: 4 + len(tensors)] = across.start, down.start, across.stop, down.stop, *tensors
        if schedule := schedules.get(node.name):
            wide, high = WORKGROUP[0] * schedule.columns, WORKGROUP[1] * schedule.rows
            workgroups.append((-(-across.size // wide) * schedule.groups, -(-down.size // high)))
        else:
            workgroups.append((-(-across.size // ENCODE_WORKGROUP), -(-down.size // ENCODE_WORKGROUP)))
    last = graph.nodes[-1].name
    return Plan(steps, workgroups, buffer_bytes(graph, buffers, height, width), Region(rows[last], columns[last]))
