"""Emits the Winograd F(4x4, 3x3) convolution: transform a block of patches, multiply, transform back.

Channel counts are run-time arguments, so these few functions serve every layer of every model.
"""

from collections.abc import Sequence

from llvmlite import ir

from .builder import FLOAT, I8, INT, POINTER, Kernel, Value, vector
from .emit_tensors import LAYER_PARAMETERS, Tensor
from .packing import VANISHING_POSITIONS, widest_panel
from .tables import (
    BLOCK_GROUP_BYTES,
    BLOCK_OFFSET,
    BLOCK_PATCHES,
    CELL_BYTES,
    GROUP,
    PATCH,
    PATCH_BYTES,
    POSITIONS,
    PRODUCT_ROWS,
    RUN_BYTES,
    SINK_OFFSET,
)
from .target import VectorSet

RUN_PARAMETERS = {**LAYER_PARAMETERS, "layer": INT, "y": INT, "x": INT, "patches": INT, "block": POINTER}
"""A run of patches side by side, whose first output pixel is at row `y`, column `x` before pooling."""


def forward(d: Sequence[Value]) -> list[Value]:
    p, q, r, s = d[4] - d[2] * 4, d[3] - d[1] * 4, d[4] - d[2], d[3] - d[1]
    return [(d[0] - d[2]) * 4 + r, p + q, p - q, r + s * 2, r - s * 2, (d[5] - d[3]) - s * 4]


def forward_upsampled(d: Sequence[Value]) -> list[Value]:
    """`forward` of d0 d1 d1 d2 d2 d3, without its third result, which is zero."""
    step = d[2] - d[1]
    return [(d[0] - d[1]) * 4 + step, d[2] * 2 - d[1] * 8, step * 3, d[1] - d[2], (d[3] - d[2]) - step * 4]


def inverse(m: Sequence[Value]) -> list[Value]:
    p, q, r, s = m[1] + m[2], m[1] - m[2], m[3] + m[4], m[3] - m[4]
    return [m[0] + p + r, q + s * 2, p + r * 4, q + s * 8 + m[5]]


def emit_winograd(module: ir.Module, vectors: VectorSet) -> Kernel:
    """Make rows [top, bottom) of a layer, over the columns of its cursor."""
    zeros = ir.GlobalVariable(module, ir.ArrayType(I8, RUN_BYTES), "zero_row")
    zeros.initializer, zeros.align, zeros.linkage = ir.Constant(zeros.value_type, None), CELL_BYTES, "internal"
    transform_in = [_emit_transform_in(module, vectors, zeros, upsampled) for upsampled in (False, True)]
    transform_out = [_emit_transform_out(module, vectors, pooled) for pooled in (False, True)]
    multiply = _emit_multiply(module, vectors)

    k = Kernel(module, "convolve", **LAYER_PARAMETERS, layer=INT, top=INT, bottom=INT)
    job, scratch, index, top, bottom = k.arguments
    tensor = Tensor(k, index)
    layer, block = tensor.layer, scratch + BLOCK_OFFSET
    left = tensor.cursor.left << layer.pooled
    across = ((tensor.cursor.right << layer.pooled) - left) // PATCH
    total = across * (((bottom - top) << layer.pooled) // PATCH)
    blocks = total.ceil_div(BLOCK_PATCHES)
    size = total.ceil_div(blocks * PRODUCT_ROWS) * PRODUCT_ROWS

    def each_run(start: Value, stop: Value, calls: Sequence[tuple[Value, Kernel, Value, Value]]) -> None:
        """A block may wrap over several rows of patches. Each call is (if, function, layer, group)."""
        at = k.variable("patch", start)
        with k.while_(lambda: at.value < stop):
            column = at.value % across
            count = (across - column).min(stop - at.value)
            y, x = (top << layer.pooled) + at.value // across * PATCH, left + column * PATCH
            for condition, function, which, group in calls:
                cells = block + (at.value - start) * PATCH_BYTES + group * BLOCK_GROUP_BYTES
                with k.when(condition):
                    k.call(function, job, scratch, which, y, x, count, cells)
            at.value += count

    first, second, zero = layer.first_source, layer.second_source, k.constant(0)
    first_groups = Tensor(k, first).layer.groups
    with k.loop("block", 0, total, size) as start:
        stop = (start + size).min(total)
        reads = [(layer.upsampled.equals(up), f, first, zero) for up, f in enumerate(transform_in)]
        each_run(start, stop, [*reads, (second >= 0, transform_in[0], second, first_groups)])
        k.call(multiply, job, scratch, index, stop - start)
        each_run(start, stop, [(layer.pooled.equals(on), f, index, zero) for on, f in enumerate(transform_out)])
    tensor.clear_margins(top, bottom)
    return k.finish()


def _emit_transform_in(module: ir.Module, vectors: VectorSet, zeros: ir.Value, upsampled: bool) -> Kernel:
    k = Kernel(module, "transform_in_upsampled" if upsampled else "transform_in", **RUN_PARAMETERS)
    _, _, index, y, x, patches, block = k.arguments
    source, kind = Tensor(k, index), vector(vectors.lanes)
    transform, side, step = (forward_upsampled, 4, 2) if upsampled else (forward, 6, 4)
    positions = [p for p in range(POSITIONS) if not (upsampled and p in VANISHING_POSITIONS)]
    outside = Value(k.builder, zeros).apply("bitcast", POINTER)
    top, left = ((at >> int(upsampled)) - 1 for at in (y, x))
    rows = [source.run(top + i, left, outside) for i in range(side)]
    with k.loop("group", 0, source.layer.groups) as group:
        starts = [start + group * stride for start, stride in rows]
        with k.loop("patch", 0, patches) as patch, k.loop("lane", 0, CELL_BYTES, 4 * vectors.lanes) as lane:
            at = patch * (step * CELL_BYTES) + lane
            columns = [
                transform([(start + at + j * CELL_BYTES).load(kind) for start in starts]) for j in range(side)
            ]
            cells = block + group * BLOCK_GROUP_BYTES + patch * PATCH_BYTES + lane
            values = (value for row in zip(*columns, strict=True) for value in transform(row))
            for position, value in zip(positions, values, strict=True):
                (cells + (position + 1) * CELL_BYTES).store(value)
    return k.finish()


def _emit_transform_out(module: ir.Module, vectors: VectorSet, pooled: bool) -> Kernel:
    k = Kernel(module, "transform_out_pooled" if pooled else "transform_out", **RUN_PARAMETERS)
    _, scratch, index, y, x, patches, block = k.arguments
    tensor, kind, side = Tensor(k, index), vector(vectors.lanes), PATCH >> pooled
    rows = [tensor.run((y >> int(pooled)) + i, x >> int(pooled), scratch + SINK_OFFSET) for i in range(side)]
    biases = tensor.layer.bias
    with k.loop("group", 0, tensor.layer.groups) as group:
        starts = [start + group * stride for start, stride in rows]
        with k.loop("patch", 0, patches) as patch, k.loop("lane", 0, CELL_BYTES, 4 * vectors.lanes) as lane:
            cells = block + group * BLOCK_GROUP_BYTES + patch * PATCH_BYTES + lane
            halfway = []
            for i in range(6):
                products = [(cells + (6 * i + j) * CELL_BYTES).load(kind) for j in range(6)]
                if i == 1:  # position (1, 1) reaches all 16 outputs with weight one
                    products[1] += (biases + group * CELL_BYTES + lane).load(kind)
                halfway.append(inverse(products))
            columns = [inverse(column) for column in zip(*halfway, strict=True)]
            if pooled:
                columns = [
                    [a[i].max(a[i + 1]).max(b[i].max(b[i + 1])) for i in (0, 2)]
                    for a, b in (columns[:2], columns[2:])
                ]
            at = patch * (side * CELL_BYTES) + lane
            for j, column in enumerate(columns):
                for start, value in zip(starts, column, strict=True):
                    (start + at + j * CELL_BYTES).store(value.max(0))
    return k.finish()


def _emit_multiply(module: ir.Module, vectors: VectorSet) -> Kernel:
    """At each position, (patches x inputs) times (inputs x outputs), in place in the block."""
    panels = {width: _emit_panel(module, vectors, width) for width in range(1, widest_panel(vectors) + 1)}
    k = Kernel(module, "multiply", **LAYER_PARAMETERS, layer=INT, patches=INT)
    _, scratch, index, patches = k.arguments
    layer = Tensor(k, index).layer
    first, second = Tensor(k, layer.first_source).layer, Tensor(k, layer.second_source.max(0)).layer
    full_depth = (layer.second_source >= 0).choose(first.groups * GROUP + second.channels, first.channels)
    vanishing = k.constant(sum(1 << position for position in VANISHING_POSITIONS))
    weights = k.variable("weights", layer.weights)
    with k.loop("position", 0, POSITIONS) as position:
        skipped = (vanishing >> position & layer.upsampled) * first.groups
        depth = full_depth - skipped * GROUP
        cells = scratch + BLOCK_OFFSET + position * CELL_BYTES
        inputs = cells + CELL_BYTES + skipped * BLOCK_GROUP_BYTES
        with k.loop("group", 0, layer.groups, layer.panel_groups) as group:
            width = (layer.groups - group).min(layer.panel_groups)
            for known, panel in panels.items():
                with k.when(width.equals(known)):
                    k.call(panel, inputs, weights.value, cells + group * BLOCK_GROUP_BYTES, depth, patches)
            weights.value += depth * width * CELL_BYTES
    return k.finish()


def _emit_panel(module: ir.Module, vectors: VectorSet, width: int) -> Kernel:
    """One position's products for `width` groups of outputs, whose weights stay in the first-level cache."""
    k = Kernel(
        module, f"panel_{width}", inputs=POINTER, weights=POINTER, outputs=POINTER, depth=INT, patches=INT
    )
    inputs, weights, outputs, depth, patches = k.arguments
    kind, step_bytes = vector(vectors.lanes), width * CELL_BYTES
    # The passes over this panel share out the prefetching of the next, which follows it in memory.
    ahead = k.variable("ahead", weights + depth * step_bytes)
    ahead_step = k.constant(step_bytes).ceil_div(patches.ceil_div(PRODUCT_ROWS))

    def product(first: Value, rows: int, unroll: int) -> None:
        offsets = range(0, step_bytes, 4 * vectors.lanes)
        sums = [[k.variable("sum", k.constant(0.0, kind)) for _ in offsets] for _ in range(rows)]
        weight, cells = k.variable("weight", weights), k.variable("cells", inputs + first * PATCH_BYTES)

        def accumulate(samples: Value, count: int) -> None:
            totals = [[total.value for total in row] for row in sums]
            for channel in range(count):
                k.prefetch(ahead.value)
                ahead.value += ahead_step
                factors = [(weight.value + (channel * step_bytes + at)).load(kind) for at in offsets]
                for i, row in enumerate(totals):
                    sample = (samples + (i * PATCH_BYTES + 4 * channel)).load(FLOAT).splat(vectors.lanes)
                    row[:] = [total + sample * factor for total, factor in zip(row, factors, strict=True)]
            for variables, row in zip(sums, totals, strict=True):
                for variable, total in zip(variables, row, strict=True):
                    variable.value = total
            weight.value += count * step_bytes

        def prefetch_next_position() -> None:
            for i in range(rows):
                k.prefetch(cells.value + (i * PATCH_BYTES + CELL_BYTES))

        with k.loop("group", 0, depth // GROUP):
            prefetch_next_position()
            with k.loop("channel", 0, CELL_BYTES, 4 * unroll) as at:
                accumulate(cells.value + at, unroll)
            cells.value += BLOCK_GROUP_BYTES
        with k.when(depth % GROUP > 0):
            prefetch_next_position()
            with k.loop("channel", 0, depth % GROUP * 4, 4) as at:
                accumulate(cells.value + at, 1)
        results = outputs + first * PATCH_BYTES
        for i, row in enumerate(sums):
            for at, total in zip(offsets, row, strict=True):
                group, lane = divmod(at, CELL_BYTES)
                (results + (i * PATCH_BYTES + group * BLOCK_GROUP_BYTES + lane)).store(total.value)

    rest = patches % PRODUCT_ROWS
    with k.loop("patch", 0, patches - rest, PRODUCT_ROWS) as first:
        product(first, PRODUCT_ROWS, unroll=4)
    for rows in range(1, PRODUCT_ROWS):
        with k.when(rest.equals(rows)):
            product(patches - rest, rows, unroll=1)
    return k.finish()
