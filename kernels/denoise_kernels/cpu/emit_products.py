"""Emits the matrix products between Winograd's transforms, where most of the time goes."""

from itertools import product

from llvmlite import ir

from .builder import FLOAT, I16, I32, INT, POINTER, Kernel, Record, Value, Variable, vector
from .emit_quantize import emit_quantize
from .emit_tensors import LAYER_PARAMETERS, Tensor
from .packing import widest_panel
from .tables import (
    BLOCK_GROUP_BYTES,
    BLOCK_OFFSET,
    CELL_BYTES,
    FETCHES_OFFSET,
    GROUP,
    PATCH_BYTES,
    PRODUCT_ROWS,
    STEPS_OFFSET,
    Fetch,
)
from .target import VectorSet

UNROLL = 2


def emit_multiply(module: ir.Module, vectors: VectorSet) -> Kernel:
    """At each position, (patches x inputs) times (inputs x outputs), in place in the block.

    The memory bus is idle meanwhile, so each panel also prefetches one of the `fetches` listed in the scratch.
    """
    kinds = product(range(1, widest_panel(vectors) + 1), range(2 if vectors.pair_products else 1))
    panels = {kind: _emit_panel(module, vectors, *kind) for kind in kinds}
    quantize = emit_quantize(module, vectors) if vectors.pair_products else None
    k = Kernel(module, "multiply", **LAYER_PARAMETERS, layer=INT, patches=INT, fetches=INT)
    _, scratch, index, patches, fetches = k.arguments
    layer = Tensor(k, index).layer
    first, second = Tensor(k, layer.first_source).layer, Tensor(k, layer.second_source.max(0)).layer
    full_depth = (layer.second_source >= 0).choose(first.groups * GROUP + second.channels, first.channels)
    weights, fetched = k.variable("weights", layer.weights), k.variable("fetched", k.constant(0))
    passes, steps = patches.ceil_div(PRODUCT_ROWS), scratch + STEPS_OFFSET
    with k.loop("position", 0, (layer.patch + 2) * (layer.patch + 2)) as position:
        skipped = (layer.vanishing >> position & 1) * first.groups
        channels = full_depth - skipped * GROUP
        depth = channels + layer.integer >> layer.integer
        cells = scratch + BLOCK_OFFSET + position * CELL_BYTES
        inputs = cells + CELL_BYTES + skipped * BLOCK_GROUP_BYTES
        if quantize:
            with k.when(layer.integer > 0):
                k.call(quantize, inputs, channels.ceil_div(GROUP), patches, steps)
        with k.loop("group", 0, layer.groups, layer.panel_groups) as group:
            width = (layer.groups - group).min(layer.panel_groups)
            fetch = Record(Fetch, scratch + FETCHES_OFFSET, fetched.value)
            wanted = fetched.value < fetches
            ahead = wanted.choose(fetch.start, scratch)
            ahead_step = wanted.choose(fetch.size_bytes.ceil_div(depth * passes), 0)
            fetched.value += wanted.choose(k.constant(1), 0)
            outputs = cells + group * BLOCK_GROUP_BYTES
            for (known, integer), panel in panels.items():
                with k.when(width.equals(known) & layer.integer.equals(integer)):
                    k.call(panel, inputs, weights.value, outputs, steps, depth, patches, ahead, ahead_step)
            weights.value += (depth + layer.integer) * width * CELL_BYTES
    return k.finish()


def _emit_panel(module: ir.Module, vectors: VectorSet, width: int, integer: int) -> Kernel:
    """One position's products for `width` groups of outputs, whose weights stay in the first-level cache.

    `depth` counts 32-bit words of input, each of which is one float or two integers.
    """
    pointers = dict.fromkeys(("inputs", "weights", "outputs", "steps"), POINTER)
    k = Kernel(
        module,
        f"panel_{width}{'_integer' * integer}",
        **pointers,
        depth=INT,
        patches=INT,
        fetch=POINTER,
        fetch_step=INT,
    )
    inputs, weights, outputs, steps, depth, patches, fetch_start, fetch_step = k.arguments
    word, group_words = (I32, GROUP // 2) if integer else (FLOAT, GROUP)
    kind, step_bytes = vector(vectors.lanes, word), width * CELL_BYTES
    offsets = range(0, step_bytes, 4 * vectors.lanes)
    passes = k.variable("passes", patches.ceil_div(PRODUCT_ROWS))
    # The passes over this panel share out the prefetching of the next, which follows it in memory.
    ahead, fetch = k.variable("ahead", weights + (depth + integer) * step_bytes), k.variable("fetch", fetch_start)
    ahead_step = k.constant(step_bytes).ceil_div(passes.value)

    def times(sample: Value, factor: Value) -> Value:
        if not (integer and vectors.pair_products):
            return sample * factor
        halves = (it.apply("bitcast", vector(2 * vectors.lanes, I16)) for it in (sample, factor))
        return k.intrinsic(vectors.pair_products, kind, *halves)

    def accumulate(sums: list[list[Variable]], samples: Value, weight: Variable, channels: int) -> None:
        totals = [[total.value for total in row] for row in sums]
        for channel in range(channels):
            k.prefetch(ahead.value + ahead_step * channel)
            if channel % 2 == 0:
                k.prefetch(fetch.value + fetch_step * channel, level=2)
            factors = [(weight.value + (channel * step_bytes + at)).load(kind) for at in offsets]
            for i, row in enumerate(totals):
                sample = (samples + (i * PATCH_BYTES + 4 * channel)).load(word).splat(vectors.lanes)
                row[:] = [total + times(sample, factor) for total, factor in zip(row, factors, strict=True)]
        for variables, row in zip(sums, totals, strict=True):
            for variable, total in zip(variables, row, strict=True):
                variable.value = total
        weight.value += channels * step_bytes
        ahead.value += ahead_step * channels
        fetch.value += fetch_step * channels

    def multiply_rows(first: Value, rows: int) -> None:
        unroll = UNROLL if rows >= PRODUCT_ROWS - 1 else 1  # fewer rows are rare
        sums = [[k.variable("sum", k.constant(0, kind)) for _ in offsets] for _ in range(rows)]
        weight, cells = k.variable("weight", weights), k.variable("cells", inputs + first * PATCH_BYTES)

        def group(channels: Value, unroll: int) -> None:
            for i in range(rows):
                k.prefetch(cells.value + (i * PATCH_BYTES + CELL_BYTES))  # for the next position
            with k.loop("channel", 0, channels * 4, 4 * unroll) as at:
                accumulate(sums, cells.value + at, weight, unroll)
            cells.value += BLOCK_GROUP_BYTES

        with k.loop("group", 0, depth // group_words):
            group(k.constant(group_words), unroll)
        with k.when(depth % group_words > 0):
            group(depth % group_words, 1)
        floats = vector(vectors.lanes)
        weight_steps = [(weight.value + at).load(floats) if integer else None for at in offsets]
        results = outputs + first * PATCH_BYTES
        for i, row in enumerate(sums):
            step = (steps + first * 4 + 4 * i).load(FLOAT).splat(vectors.lanes)
            for at, total, weight_step in zip(offsets, row, weight_steps, strict=True):
                place = i * PATCH_BYTES + at // CELL_BYTES * BLOCK_GROUP_BYTES + at % CELL_BYTES
                result = (
                    total.value if weight_step is None else total.value.apply("sitofp", floats) * weight_step * step
                )
                (results + place).store(result)

    done = k.variable("done", k.constant(0))
    with k.while_(lambda: passes.value > 0):
        # Passes of 5 and 5 patches keep more sums in flight than passes of 6 and 4.
        count = (patches - done.value > passes.value * (PRODUCT_ROWS - 1)).choose(
            k.constant(PRODUCT_ROWS), (patches - done.value).min(PRODUCT_ROWS - 1)
        )
        for rows in range(1, PRODUCT_ROWS + 1):
            with k.when(count.equals(rows)):
                multiply_rows(done.value, rows)
        done.value += count
        passes.value -= 1
    return k.finish()
