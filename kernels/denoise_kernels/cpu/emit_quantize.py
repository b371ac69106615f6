"""Emits the rounding of Winograd's transformed inputs to 16-bit integers, whose products take half the time."""

from llvmlite import ir

from .builder import FLOAT, I16, I32, INT, POINTER, Kernel, Value, sum_lanes, vector
from .tables import BLOCK_GROUP_BYTES, BLOCK_PATCHES, CELL_BYTES, GROUP, INPUT_NORM, PATCH_BYTES
from .target import VectorSet

BATCH = 8
"""The norms of this many patches are found together."""
assert BLOCK_PATCHES % BATCH == 0
LEAST_SQUARE = 1e-30
"""This is added to each squared norm, to outweigh the squares that are too small for a float32."""
ROUNDER = 1.5 * 2**23
"""Adding this to a float32 rounds it to an integer, which its low bits then hold."""


def rounded(cell: Value) -> Value:
    """The nearest 16-bit integers, to floats that are within their range."""
    return (cell + ROUNDER).apply("bitcast", vector(GROUP, I32)).apply("trunc", vector(GROUP, I16))


def emit_quantize(module: ir.Module, vectors: VectorSet) -> Kernel:
    """Round one position's cells in place. Each patch has its own step, so how blocks are cut does not matter."""
    k = Kernel(module, "quantize", inputs=POINTER, groups=INT, patches=INT, steps=POINTER)
    inputs, groups, patches, steps = k.arguments
    kind, end = vector(vectors.lanes), groups * BLOCK_GROUP_BYTES
    scales = steps + 4 * BLOCK_PATCHES
    with k.loop("first", 0, patches, BATCH) as first:
        squares = [k.variable("squares", k.constant(0.0, kind)) for _ in range(BATCH)]
        with k.loop("group", 0, end, BLOCK_GROUP_BYTES) as group:
            cells = inputs + first * PATCH_BYTES + group
            for lane in range(0, CELL_BYTES, 4 * vectors.lanes):
                for i, total in enumerate(squares):
                    value = (cells + (i * PATCH_BYTES + lane)).load(kind)
                    total.value += value * value
        (sums,) = sum_lanes([total.value for total in squares], vectors.lanes)
        norms = k.sqrt(sums.shuffle(sums, range(BATCH)) + LEAST_SQUARE)
        step = norms * (1 / INPUT_NORM)
        (steps + first * 4).store(step)
        (scales + first * 4).store(k.constant(1.0, vector(BATCH)) / step)
    with k.loop("first", 0, patches, BATCH) as first:
        factors = [(scales + first * 4 + 4 * i).load(FLOAT).splat(GROUP) for i in range(BATCH)]
        with k.loop("group", 0, end, BLOCK_GROUP_BYTES) as group:
            for i, factor in enumerate(factors):
                cell = inputs + first * PATCH_BYTES + group + i * PATCH_BYTES
                cell.store(rounded(cell.load(vector(GROUP)) * factor))
    return k.finish()
