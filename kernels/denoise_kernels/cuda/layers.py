"""What the convolution planners share: a layer's description, its tensors, and what planning it yields."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..graph import Conv, Network
from .launch import Launch, Pitch, Pointer

INPUT_CHANNELS = 16
"""The input is padded to this many, so one first layer serves every choice of guides."""
ROWS_ABOVE, COLUMNS_LEFT, BORDER = 2, 4, 8


class Tensor(NamedTuple):
    """Height, width, channels in float16, inside a border of zeros that plain kernels read and nothing writes.

    The last layer's is float32 RGB with no border.
    """

    address: int
    """The address is that of the first pixel inside the border."""
    height: int
    width: int
    channels: int

    @property
    def bordered(self) -> bool:
        return self.channels != 3

    @property
    def pitch(self) -> int:
        return Pitch((self.width + BORDER) * self.channels) if self.bordered else self.width * 3

    @property
    def pointer(self) -> Pointer:
        return Pointer(self.address, "fp16" if self.bordered else "fp32")

    @property
    def size_bytes(self) -> int:
        return (self.height + BORDER) * self.pitch * 2 if self.bordered else self.height * self.pitch * 4

    def placed(self, start: int) -> "Tensor":
        """The same tensor, placed in the `size_bytes` that begin at `start`."""
        lead_bytes = 2 * (ROWS_ABOVE * self.pitch + COLUMNS_LEFT * self.channels) if self.bordered else 0
        return self._replace(address=start + lead_bytes)


class SourceWeights(NamedTuple):
    factor: int
    """2 if the source is upsampled, otherwise 1."""
    weight: NDArray[np.float32]
    """(out, stored channels, 3, 3)."""

    @property
    def channels(self) -> int:
        return int(self.weight.shape[1])


class Layer(NamedTuple):
    sources: list[SourceWeights]
    bias: NDArray[Any]
    pooled: bool
    level: int
    """The layer convolves at the image's resolution halved this many times."""

    @classmethod
    def of(cls, network: Network, conv: Conv) -> "Layer":
        graph, (weight, bias) = network.graph, network.parameters[conv.name]
        sources, first = [], 0
        for name, upsampled in conv.sources:
            channels = graph.shapes[name].channels
            padding = INPUT_CHANNELS - channels if name == graph.nodes[0].name else 0
            own = np.pad(weight[:, first : first + channels].astype(np.float32), ((0, 0), (0, padding), (0, 0), (0, 0)))
            sources.append(SourceWeights(1 + upsampled, own))
            first += channels
        return cls(sources, bias, conv.pooled, graph.shapes[conv.name].level - conv.pooled)

    @property
    def channels(self) -> int:
        return len(self.bias)

    @property
    def upsampled(self) -> bool:
        return self.sources[0].factor == 2

    def block_bias(self, block: int, columns: int) -> NDArray[np.float32]:
        """The bias of each column of a product whose rows are `block` pixels, padded to whole slices of `columns`."""
        return np.pad(np.tile(self.bias, block), (0, -self.channels * block % columns)).astype(np.float32)


class Binding(NamedTuple):
    """Where one launch finds its data."""

    sources: Sequence[Tensor]
    result: Tensor
    arrays: Sequence[int]
    """The addresses of `Prepared.arrays`."""
    multiprocessors: int


class Prepared(NamedTuple):
    """A layer with its schedule chosen, for images of any size."""

    arrays: list[NDArray[Any]]
    """These arrays are to be uploaded: the bias, then the rearranged weights."""
    launch: Callable[[Binding], Launch]
