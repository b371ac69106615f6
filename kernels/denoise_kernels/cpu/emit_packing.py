"""Emits Winograd's transform of a layer's weights, which numpy would make the slowest part of starting up."""

from llvmlite import ir

from .builder import DOUBLE, I32, INT, POINTER, Kernel, Value, vector
from .emit_quantize import rounded
from .tables import CELL_BYTES, GROUP, WEIGHT_NORM

TAPS = 9
LARGEST_INTEGER = 32_767
LEAST_STEP = 1e-30


def emit_transform_weights(module: ir.Module) -> None:
    """From `taps`, [group][input][tap][16 outputs], to `packed`, [position][panel][row][output of the panel].

    A row is one input, or in an integer layer two, and there a last row tells what one integer stands for.
    `positions` holds for each position nine float64 coefficients, and the number of leading inputs to leave out.
    `spare` has a cell for each input.
    """
    pointers = dict.fromkeys(("taps", "positions", "packed", "spare"), POINTER)
    counts = dict.fromkeys(("position_count", "inputs", "groups", "panel_groups", "integer"), INT)
    k = Kernel(module, "transform_weights", **pointers, **counts)
    taps, positions, packed, spare, position_count, inputs, groups, panel_groups, integer = k.arguments
    cell, wide = vector(GROUP), vector(GROUP, DOUBLE)

    with k.loop("group", 0, groups) as group:
        panel, start = group - group % panel_groups, k.variable("start", packed)
        row_bytes = (groups - panel).min(panel_groups) * CELL_BYTES
        with k.loop("position", 0, position_count) as position:
            *coefficients, skipped = (
                (positions + (position * (TAPS + 1) + i) * 8).load(DOUBLE) for i in range(TAPS + 1)
            )
            first = skipped.apply("fptosi", INT)
            depth = (inputs - first) >> integer
            column = start.value + (panel * (depth + integer) + group - panel) * CELL_BYTES
            start.value += groups * (depth + integer) * CELL_BYTES
            target, stride = (
                (integer > 0).choose(spare, column),
                (integer > 0).choose(k.constant(CELL_BYTES), row_bytes),
            )
            squares, peak = (k.variable(name, k.constant(0.0, cell)) for name in ("squares", "peak"))
            with k.loop("input", first, inputs) as number:
                own = taps + (group * inputs + number) * (TAPS * CELL_BYTES)
                terms = [
                    (own + tap * CELL_BYTES).load(cell).apply("fpext", wide) * coefficient.splat(GROUP)
                    for tap, coefficient in enumerate(coefficients)
                ]
                weight = sum(terms[1:], terms[0]).apply("fptrunc", cell)
                (target + (number - first) * stride).store(weight)
                squares.value += weight * weight
                peak.value = peak.value.max(weight * weight)
            with k.when(integer > 0):
                step_squared = (squares.value * WEIGHT_NORM**-2).max(peak.value * LARGEST_INTEGER**-2)
                _store_pairs(k, spare, column, depth, row_bytes, k.sqrt(step_squared).max(LEAST_STEP))
    k.finish()


def _store_pairs(k: Kernel, weights: Value, column: Value, depth: Value, row_bytes: Value, step: Value) -> None:
    scale = k.constant(1.0, vector(GROUP)) / step
    with k.loop("row", 0, depth) as row:
        low, high = (rounded((weights + (row * 2 + i) * CELL_BYTES).load(vector(GROUP)) * scale) for i in range(2))
        pairs = low.shuffle(high, [lane + side for lane in range(GROUP) for side in (0, GROUP)])
        (column + row * row_bytes).store(pairs.apply("bitcast", vector(GROUP, I32)))
    (column + depth * row_bytes).store(step)
