"""Rearranges a convolution's weights into the order in which its kernel reads them."""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..graph import Conv, Network
from ..winograd import Scheme
from .tables import CELL_BYTES, GROUP, PRODUCT_ROWS, Address, address, allocate, groups
from .target import VectorSet

INTEGER_CHANNELS = GROUP + 1
"""With fewer inputs or outputs, rounding a layer's samples costs more than integer products save."""
Transform = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 4, *[ctypes.c_int64] * 5)


class Packed(NamedTuple):
    weights: NDArray[np.float32]
    """In an integer layer, most of these words are pairs of 16-bit integers."""
    bias: NDArray[np.float32]
    panel_groups: int
    integer: bool


def widest_panel(vectors: VectorSet) -> int:
    """How many groups of output channels one matrix product can hold in registers."""
    return vectors.accumulators * vectors.lanes // (PRODUCT_ROWS * GROUP)


def pack(
    network: Network, conv: Conv, scheme: Scheme | None, vectors: VectorSet, integer: bool, transform: Address
) -> Packed:
    """With `integer`, a layer takes integer products if it is wide enough.

    `transform` is the compiled kernel of `emit_packing.py`, which describes the layouts.
    """
    weight, bias = network.parameters[conv.name]
    first = network.graph.shapes[conv.sources[0].name].channels
    if scheme is None:  # [group][row][column][output][16 inputs]
        weight = np.pad(weight, ((0, 0), (0, -first % GROUP), (0, 0), (0, 0)))
        return Packed(_aligned(weight.reshape(3, -1, GROUP, 3, 3).transpose(1, 3, 4, 0, 2)), _aligned(bias), 0, False)

    count, second = groups(conv.channels), weight.shape[1] - first
    second_start = groups(first) * GROUP if second else first
    integer = integer and min(second_start + second, conv.channels) >= INTEGER_CHANNELS
    inputs = second_start + second + integer * ((second_start + second) % 2)
    taps = np.zeros((count, inputs, 9, GROUP), np.float32)
    for group, own in enumerate(taps):
        outputs = weight[group * GROUP :][:GROUP].reshape(-1, first + second, 9).transpose(1, 2, 0)
        own = own[..., : outputs.shape[2]]
        own[:first], own[second_start:][:second] = outputs[:first], outputs[first:]

    skipped = np.multiply(scheme.vanishing, conv.sources[0].upsampled * min(groups(first) * GROUP, inputs))
    rows = int(((inputs - skipped >> integer) + integer).sum())
    panel_groups = -(-count // -(-count // widest_panel(vectors)))
    positions = np.column_stack([scheme.filter_transform, skipped])
    packed, spare = allocate(rows * count * CELL_BYTES), allocate(inputs * CELL_BYTES)
    pointers = map(address, (taps, positions, packed, spare))
    Transform(transform)(*pointers, len(positions), inputs, count, panel_groups, integer)
    return Packed(packed.view(np.float32), _aligned(np.pad(bias, (0, -conv.channels % GROUP))), panel_groups, integer)


def _aligned(values: NDArray[Any]) -> NDArray[np.float32]:
    copy = allocate(4 * values.size).view(np.float32)
    copy[:] = values.ravel()
    return copy
