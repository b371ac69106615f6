"""The network's intermediate representation: an ordered tuple of nodes, each naming the tensor it makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from numpy.typing import NDArray


class Source(NamedTuple):
    """A tensor that a node reads, optionally through 2x nearest upsampling."""

    name: str
    upsampled: bool = False

    def __repr__(self) -> str:
        return f"up({self.name})" if self.upsampled else self.name


@dataclass(frozen=True)
class Input:
    name: str
    channels: int
    sources: tuple[()] = ()


@dataclass(frozen=True)
class Conv:
    """3x3 cross-correlation of the concatenated sources with zero padding, then bias, ReLU and pooling."""

    name: str
    sources: tuple[Source, ...]
    channels: int
    pooled: bool = False


@dataclass(frozen=True)
class Pool:
    """2x2 max-pooling."""

    name: str
    sources: tuple[Source]


@dataclass(frozen=True)
class Upsample:
    """2x nearest upsampling."""

    name: str
    sources: tuple[Source]


@dataclass(frozen=True)
class Concat:
    name: str
    sources: tuple[Source, ...]


Node = Input | Conv | Pool | Upsample | Concat


class Shape(NamedTuple):
    """A tensor is (height >> level, width >> level, channels) for an input of height by width."""

    level: int
    channels: int


def halves(node: Node) -> bool:
    """Whether the node's tensor has half the resolution at which the node reads its sources."""
    return isinstance(node, Pool) or (isinstance(node, Conv) and node.pooled)


@dataclass(frozen=True)
class Graph:
    """Nodes in the order in which they run. The first is the input and the last the output."""

    nodes: tuple[Node, ...]

    def __str__(self) -> str:
        return "".join(f"{node}\n" for node in self.nodes)

    def __getitem__(self, name: str) -> Node:
        return next(node for node in self.nodes if node.name == name)

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        shapes: dict[str, Shape] = {}
        for node in self.nodes:
            assert node.name not in shapes, f"{node.name} is defined twice"
            if isinstance(node, Input):
                shapes[node.name] = Shape(0, node.channels)
                continue
            assert all(s.name in shapes for s in node.sources), f"{node} reads an undefined tensor"
            levels = {shapes[s.name].level - s.upsampled for s in node.sources}
            assert len(levels) == 1, f"{node} mixes levels {levels}"
            level = levels.pop() + halves(node) - isinstance(node, Upsample)
            joined = sum(shapes[s.name].channels for s in node.sources)
            shapes[node.name] = Shape(level, node.channels if isinstance(node, Conv) else joined)
        return shapes

    @property
    def alignment(self) -> int:
        """Input sizes and tile origins are multiples of this, so that every pooling sees whole pairs."""
        return 1 << max(shape.level for shape in self.shapes.values())

    @cached_property
    def work_per_pixel(self) -> dict[str, float]:
        """For each node, the multiplications of a direct convolution per pixel of the input."""
        work = dict.fromkeys(self.shapes, 0.0)
        for node in self.nodes:
            if isinstance(node, Conv):
                inputs = sum(self.shapes[source.name].channels for source in node.sources)
                work[node.name] = 9 * inputs * node.channels / 4 ** (self.shapes[node.name].level - node.pooled)
        return work

    def work(self, height: int, width: int) -> float:
        return height * width * sum(self.work_per_pixel.values())

    def readers(self, name: str) -> list[Node]:
        return list(self._readers.get(name, ()))

    @cached_property
    def _readers(self) -> dict[str, list[Node]]:
        readers: dict[str, list[Node]] = {}
        for node in self.nodes:
            for name in {source.name for source in node.sources}:
                readers.setdefault(name, []).append(node)
        return readers

    def verify(self) -> None:
        assert self.shapes[self.nodes[-1].name].level == 0, "the output is not at full resolution"
        unread = [node.name for node in self.nodes[:-1] if not self.readers(node.name)]
        assert not unread, f"nothing reads {unread}"


class Parameters(NamedTuple):
    weight: NDArray[Any]
    """(out, in, 3, 3), float16 or float32."""
    bias: NDArray[Any]


@dataclass(frozen=True)
class Network:
    graph: Graph
    parameters: Mapping[str, Parameters]
    """By the name of the convolution."""
