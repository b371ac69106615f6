"""Rearranges a convolution's weights into the order in which its kernel reads them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..graph import Conv, Network
from ..winograd import Scheme
from .tables import GROUP, PRODUCT_ROWS, allocate, groups
from .target import VectorSet


class Packed(NamedTuple):
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]
    panel_groups: int


def widest_panel(vectors: VectorSet) -> int:
    """How many groups of output channels one matrix product can hold in registers."""
    return vectors.accumulators * vectors.lanes // (PRODUCT_ROWS * GROUP)


def pack(network: Network, conv: Conv, scheme: Scheme | None, vectors: VectorSet) -> Packed:
    weight, bias = network.parameters[conv.name]
    first = network.graph.shapes[conv.sources[0].name].channels
    if scheme is None:  # [group][row][column][output][16 inputs]
        weight = np.pad(weight, ((0, 0), (0, -first % GROUP), (0, 0), (0, 0)))
        return Packed(_aligned(weight.reshape(3, -1, GROUP, 3, 3).transpose(1, 3, 4, 0, 2)), _aligned(bias), 0)

    padding = -conv.channels % GROUP
    taps = np.pad(weight.astype(np.float32).transpose(2, 3, 1, 0), ((0, 0), (0, 0), (0, 0), (0, padding)))
    if len(conv.sources) == 2:  # the second source starts a new group
        taps = np.insert(taps, [first] * (-first % GROUP), 0, axis=2)
    count = groups(conv.channels)
    panel_groups = -(-count // -(-count // widest_panel(vectors)))
    skipped = groups(first) * GROUP if conv.sources[0].upsampled else 0
    return Packed(_transform(taps, scheme, panel_groups, skipped), _aligned(np.pad(bias, (0, padding))), panel_groups)


def _transform(taps: NDArray[Any], scheme: Scheme, panel_groups: int, skipped: int) -> NDArray[np.float32]:
    """(3, 3, inputs, outputs) to [position][panel][input][output of the panel].

    The first `skipped` inputs are left out at the vanishing positions.
    """
    step = panel_groups * GROUP
    panels = [taps[..., at : at + step] for at in range(0, taps.shape[3], step)]
    whole, partial = (
        np.concatenate([panel[:, :, start:].reshape(9, -1) for panel in panels], axis=1, dtype=np.float64)
        for start in (0, skipped)
    )
    sources = [partial if vanishes else whole for vanishes in scheme.vanishing]
    packed = allocate(4 * sum(source.shape[1] for source in sources)).view(np.float32)
    at = 0
    for coefficients, source in zip(scheme.filter_transform, sources, strict=True):
        with np.errstate(over="ignore"):  # weights so large overflow in the network too, whose output is sanitised
            packed[at : at + source.shape[1]] = coefficients @ source
        at += source.shape[1]
    return packed


def _aligned(values: NDArray[Any]) -> NDArray[np.float32]:
    copy = allocate(4 * values.size).view(np.float32)
    copy[:] = values.ravel()
    return copy
