"""Emits the Winograd convolution: transform a block of patches, multiply, transform back.

Channel counts are run-time arguments, so these few functions serve every layer of every model.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from llvmlite import ir

from ..winograd import SCHEMES, Scheme
from .builder import I8, INT, POINTER, Kernel, Record, Value, vector
from .emit_products import emit_multiply
from .emit_tensors import LAYER_PARAMETERS, Tensor
from .tables import (
    BLOCK_GROUP_BYTES,
    BLOCK_OFFSET,
    BLOCK_PATCHES,
    CELL_BYTES,
    FETCHES_OFFSET,
    MAX_FETCHES,
    PATCH_BYTES,
    RUN_BYTES,
    SINK_OFFSET,
    Fetch,
    Kind,
    View,
)
from .target import VectorSet

RUN_PARAMETERS = {**LAYER_PARAMETERS, "layer": INT, "y": INT, "x": INT, "patches": INT, "block": POINTER}
"""A run of patches side by side, whose first output pixel is at row `y`, column `x` before pooling."""
PREFETCH_PATCHES = 2


def emit_convolve(module: ir.Module, vectors: VectorSet) -> Kernel:
    """Make rows [top, bottom) of a layer, over the columns of its cursor."""
    zeros = ir.GlobalVariable(module, ir.ArrayType(I8, RUN_BYTES), "zero_row")
    zeros.initializer, zeros.align, zeros.linkage = (ir.Constant(zeros.value_type, None), CELL_BYTES, "internal")
    variants = list(product(SCHEMES, (0, 1)))
    transform_in = {variant: _emit_transform_in(module, vectors, *variant, zeros) for variant in variants}
    transform_out = {variant: _emit_transform_out(module, vectors, *variant) for variant in variants}
    multiply, list_fetches = emit_multiply(module, vectors), _emit_list_fetches(module)

    k = Kernel(module, "convolve", **LAYER_PARAMETERS, layer=INT, top=INT, bottom=INT)
    job, scratch, index, top, bottom = k.arguments
    tensor = Tensor(k, index)
    layer, patch, left = tensor.layer, tensor.layer.patch, tensor.cursor.left << tensor.layer.pooled
    across = ((tensor.cursor.right << layer.pooled) - left) // patch
    total = across * (((bottom - top) << layer.pooled) // patch)
    blocks = total.ceil_div(BLOCK_PATCHES)

    @contextmanager
    def each_run(start: Value, stop: Value) -> Iterator[tuple[Value, Value, Value, Value]]:
        """A block may wrap over several rows of patches."""
        at = k.variable("patch", start)
        with k.while_(lambda: at.value < stop):
            column = at.value % across
            count = (across - column).min(stop - at.value)
            y, x = (top << layer.pooled) + at.value // across * patch, left + column * patch
            yield y, x, count, scratch + BLOCK_OFFSET + (at.value - start) * PATCH_BYTES
            at.value += count

    def transform(kernels: dict[tuple[Scheme, int], Kernel], resampled: Value, *arguments: Value) -> None:
        for (scheme, flag), kernel in kernels.items():
            with k.when(patch.equals(scheme.patch) & resampled.equals(flag)):
                k.call(kernel, job, scratch, *arguments)

    with k.loop("block", 0, blocks) as block:
        start, stop = total * block // blocks, total * (block + 1) // blocks
        fetches = k.variable("fetches", k.constant(0))
        with each_run(start, stop) as (y, x, count, cells):
            transform(transform_in, layer.upsampled, layer.first_source, y, x, count, cells)
            with k.when(layer.second_source >= 0):
                beyond = cells + Tensor(k, layer.first_source).layer.groups * BLOCK_GROUP_BYTES
                transform(transform_in, k.constant(0), layer.second_source, y, x, count, beyond)
            # What this run will write, and what the run below it will read that this one has not.
            for which, halved, row in (
                (index, layer.pooled, y),
                (layer.first_source, layer.upsampled, y + patch + 1 + layer.upsampled),
                (layer.second_source, 0, y + patch + 1),
            ):
                with k.when(which >= 0):
                    area = (size >> halved for size in (row, x, patch, count * patch))
                    fetches.value = k.call(list_fetches, job, scratch, which, *area, fetches.value)
        k.call(multiply, job, scratch, index, stop - start, fetches.value)
        with each_run(start, stop) as run:
            transform(transform_out, layer.pooled, index, *run)
    tensor.clear_margins(top, bottom)
    return k.finish()


def _emit_list_fetches(module: ir.Module) -> Kernel:
    """List what an area of a tensor takes from main memory, the arena or the images. Returns the new count."""
    area = dict.fromkeys(("y", "x", "rows", "columns"), INT)
    k = Kernel(module, "list_fetches", INT, **LAYER_PARAMETERS, layer=INT, **area, count=INT)
    _, scratch, index, top, x, rows, columns, listed = k.arguments
    tensor, count = Tensor(k, index), k.variable("count", listed)
    layer = tensor.layer

    def add(start: Value, size_bytes: Value) -> None:
        fetch = Record(Fetch, scratch + FETCHES_OFFSET, count.value)
        fetch.field("start").store(start)
        fetch.field("size_bytes").store(size_bytes)
        count.value = (count.value + 1).min(MAX_FETCHES)

    with k.when(layer.shared > 0), k.loop("y", top, top + rows) as y:
        start = tensor.cell(y, x)
        with k.loop("group", 0, layer.groups) as group:
            add(start + group * layer.group_bytes, (columns + 1) * CELL_BYTES)
    with k.when(layer.kind.equals(int(Kind.ENCODE))), k.loop("input", 0, layer.channels // 3) as number:
        view = Record(View, tensor.job.views, number + 1)
        with k.loop("y", top, top + rows) as y:
            add(view.data + y * view.row_bytes + x * view.pixel_bytes, (columns * view.pixel_bytes).max(0))
    return k.finish(count.value)


@contextmanager
def _each_vector(
    k: Kernel, vectors: VectorSet, tensor: Tensor, rows: list[tuple[Value, Value]], step: int
) -> Iterator[tuple[list[Value], Value, Value]]:
    """For each vector of each patch of a run: where it lies in the rows, in the block, and in a pixel."""
    *_, patches, block = k.arguments
    with k.loop("group", 0, tensor.layer.groups) as group:
        starts = [start + group * stride for start, stride in rows]
        with k.loop("patch", 0, patches) as patch, k.loop("lane", 0, CELL_BYTES, 4 * vectors.lanes) as lane:
            at = patch * (step * CELL_BYTES) + lane
            cells = block + group * BLOCK_GROUP_BYTES + patch * PATCH_BYTES + lane
            for start, column in product(starts, range(step)):  # the ring buffers outgrow the second-level cache
                k.prefetch(start + at + (PREFETCH_PATCHES * step + 2 + column) * CELL_BYTES)
            yield [start + at for start in starts], cells, group * CELL_BYTES + lane


def _emit_transform_in(
    module: ir.Module, vectors: VectorSet, scheme: Scheme, upsampled: int, zeros: ir.Value
) -> Kernel:
    k = Kernel(module, f"transform_in_{scheme.patch}{'_upsampled' * upsampled}", **RUN_PARAMETERS)
    _, _, index, y, x, _, _ = k.arguments
    source, kind, step = Tensor(k, index), vector(vectors.lanes), scheme.patch >> upsampled
    transform = scheme.forward_upsampled if upsampled else scheme.forward
    positions = [at for at, vanishes in enumerate(scheme.vanishing) if not (upsampled and vanishes)]
    outside = Value(k.builder, zeros).apply("bitcast", POINTER)
    runs = [source.run((y >> upsampled) - 1 + i, (x >> upsampled) - 1, outside) for i in range(step + 2)]
    with _each_vector(k, vectors, source, runs, step) as (rows, cells, _):
        columns = [transform([(row + j * CELL_BYTES).load(kind) for row in rows]) for j in range(step + 2)]
        values = (value for row in zip(*columns, strict=True) for value in transform(row))
        for position, value in zip(positions, values, strict=True):
            (cells + (position + 1) * CELL_BYTES).store(value)
    return k.finish()


def _emit_transform_out(module: ir.Module, vectors: VectorSet, scheme: Scheme, pooled: int) -> Kernel:
    k = Kernel(module, f"transform_out_{scheme.patch}{'_pooled' * pooled}", **RUN_PARAMETERS)
    _, scratch, index, y, x, _, _ = k.arguments
    tensor, kind, step = Tensor(k, index), vector(vectors.lanes), scheme.patch >> pooled
    runs = [tensor.run((y >> pooled) + i, x >> pooled, scratch + SINK_OFFSET) for i in range(step)]
    biases = tensor.layer.bias
    with _each_vector(k, vectors, tensor, runs, step) as (rows, cells, channel):
        halfway = []
        for i in range(scheme.side):
            products = [(cells + (scheme.side * i + j) * CELL_BYTES).load(kind) for j in range(scheme.side)]
            halfway.append(scheme.inverse(products))
        bias, waiting = (biases + channel).load(kind), None
        for j, sums in enumerate(zip(*halfway, strict=True)):
            column = scheme.inverse([sums[0], sums[1] + bias, *sums[2:]])  # the point 1 reaches every output
            if pooled:
                column = [a.max(b) for a, b in zip(column[::2], column[1::2], strict=True)]
                if j % 2 == 0:
                    waiting = column
                    continue
                column = [a.max(b) for a, b in zip(column, waiting or (), strict=True)]
            for row, value in zip(rows, column, strict=True):
                (row + (j >> pooled) * CELL_BYTES).store(value.max(0))
    return k.finish()
