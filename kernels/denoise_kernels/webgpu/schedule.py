"""How one convolution is spread over threads, and the arithmetic schemes that save multiplications."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..graph import Conv, Graph, Parameters
from ..winograd import F4

WORKGROUP = 32, 4
THREADS = WORKGROUP[0] * WORKGROUP[1]
SHARED_BYTES = 16_384
"""WebGPU's default limit on workgroup memory."""
MAX_CHUNK_PAIRS = 16


class Scheme(NamedTuple):
    """One axis of a convolution as outputs = A ((B samples) * (G taps))."""

    B: ArrayLike
    G: ArrayLike
    A: ArrayLike


DIRECT = Scheme(np.eye(3), np.eye(3), [[1, 1, 1]])
# Over an upsampled source, two outputs depend on three samples. Summing taps takes four products...
UPSAMPLED = Scheme(
    [[1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1]],
    [[1, 0, 0], [0, 1, 1], [1, 1, 0], [0, 0, 1]],
    [[1, 1, 0, 0], [0, 0, 1, 1]],
)
# ... and working on the differences of neighbours takes three.
UPSAMPLED_DIFFERENCES = Scheme(
    [[-1, 1, 0], [0, 1, 0], [0, -1, 1]], [[-1, 0, 0], [1, 1, 1], [0, 0, 1]], [[1, 1, 0], [0, 1, 1]]
)
WINOGRAD = {
    2: Scheme(
        [[1, 0, -1, 0], [0, 1, 1, 0], [0, -1, 1, 0], [0, -1, 0, 1]],
        np.array([[2, 0, 0], [1, 1, 1], [1, -1, 1], [0, 0, 2]]) / 2,
        [[1, 1, 1, 0], [0, 1, -1, 1]],
    ),
    4: Scheme(F4.forward(list(np.eye(6))), F4.axis_transform, F4.inverse(list(np.eye(6)))),
}
RESUME: dict[int, list[list[float]]] = {
    2: [[1, 0], [0, 0], [0, 0], [0, 1]],
    4: [[1, 0, -1, 0], [0, 0.5, 0.5, 0], [0, -0.5, 0.5, 0], [0] * 4, [0] * 4, [0, -1, 0, 1]],
}
"""Right inverses of Winograd's A. They let the second source carry on from the first one's outputs, so that the
two sets of sums are never in registers together."""


class Product(NamedTuple):
    total: int
    value: int
    tap: int


class Axis(NamedTuple):
    """A scheme repeated along a thread's block: totals[total] += values[value] * taps[tap] for each product."""

    values: NDArray[np.float64]
    """Each value is this combination of samples."""
    taps: NDArray[np.float64]
    """Each tap is this combination of the filter's three."""
    products: list[Product]
    outputs: NDArray[np.float64]
    """Each output is this combination of totals."""


def repeated(scheme: Scheme, outputs: int, upsampled: bool) -> Axis:
    """Repeats share the values that are equal, and products that reach the same outputs share a total."""
    b, g, a = (np.array(matrix, float) for matrix in scheme)
    count, step = outputs // len(a), 1 if upsampled else len(a)
    values: dict[tuple[float, ...], int] = {}
    totals: dict[tuple[float, ...], int] = {}
    products = []
    for repeat, tap in product(range(count), range(len(g))):
        value = tuple(np.pad(b[tap], (repeat * step, (count - 1 - repeat) * step)))
        total = tuple(np.kron(np.eye(count)[repeat], a[:, tap]))
        products.append(Product(totals.setdefault(total, len(totals)), values.setdefault(value, len(values)), tap))
    return Axis(np.array(list(values)), g, products, np.array(list(totals)).T)


@dataclass(frozen=True)
class SourceSchedule:
    channels: int
    upsampled: bool
    down: Axis
    across: Axis
    vectors_per_pair: int
    """Four-channel weight vectors that a workgroup needs for each pair of input channels."""
    chunk_pairs: int
    """Pairs whose weights are in workgroup memory at once."""

    @property
    def pairs(self) -> int:
        return -(-self.channels // 2)


@dataclass(frozen=True)
class Schedule:
    """A thread keeps `rows` x `columns` pixels of `channels` outputs in registers.

    The blocks were chosen on an NVIDIA H200, where larger ones spill.
    """

    conv: Conv
    source_channels: tuple[int, ...]
    half_sums: bool
    last: bool

    @classmethod
    def of(cls, graph: Graph, conv: Conv, half_sums: bool) -> "Schedule":
        """The layers after the last upsampling always sum in float32: their errors reach the picture undamped."""
        final = graph.nodes.index(conv) >= graph.nodes.index(graph.readers(graph.nodes[0].name)[-1])
        channels = tuple(graph.shapes[source.name].channels for source in conv.sources)
        return cls(conv, channels, half_sums and not final, conv is graph.nodes[-1])

    @property
    def columns(self) -> int:
        return 2 if self.half_sums or self.last else 4

    @property
    def rows(self) -> int:
        return 8 // self.columns

    @property
    def channels(self) -> int:
        return 4 if self.last else 8

    @property
    def groups(self) -> int:
        return -(-self.conv.channels // self.channels)

    @cached_property
    def sources(self) -> list[SourceSchedule]:
        found = []
        for (_, upsampled), channels in zip(self.conv.sources, self.source_channels, strict=True):
            down = (UPSAMPLED if self.half_sums else UPSAMPLED_DIFFERENCES) if upsampled else DIRECT
            across = UPSAMPLED_DIFFERENCES if upsampled else WINOGRAD[self.columns]
            axes = repeated(down, self.rows, upsampled), repeated(across, self.columns, upsampled)
            vectors = 2 * len(axes[0].taps) * len(axes[1].taps) * self.channels // 4
            most = min(MAX_CHUNK_PAIRS, SHARED_BYTES // (vectors * (8 if self.half_sums else 16)))
            chunk = max(pairs for pairs in range(1, most + 1) if -(-channels // 2) % pairs == 0)
            found.append(SourceSchedule(channels, upsampled, *axes, vectors, chunk))
        return found

    def pack(self, parameters: Parameters) -> tuple[NDArray[np.generic], NDArray[np.float32]]:
        """Weights as [source][group][input][tap][output of the group], and the padded bias."""
        padding = -self.conv.channels % self.channels
        weight, blocks, first = parameters.weight.astype(np.float32), [], 0
        for source in self.sources:
            own = weight[:, first : first + source.channels].reshape(-1, source.channels, 9)
            own = np.pad(own, ((0, padding), (0, source.channels % 2), (0, 0)))
            taps = own @ np.kron(source.down.taps, source.across.taps).T
            blocks.append(taps.reshape(self.groups, self.channels, -1).transpose(0, 2, 1).ravel())
            first += source.channels
        with np.errstate(over="ignore"):
            packed = np.concatenate(blocks).astype(np.float16 if self.half_sums else np.float32)
        return packed, np.pad(parameters.bias.astype(np.float32), (0, padding))
