"""Emits the kernels that spread patches over a picture's rough parts, and that let each patch vote on its noise."""

import math
from dataclasses import replace
from itertools import accumulate

from llvmlite import ir

from .builder import FLOAT, INT, Kernel, Record, Value, vector
from .emit_maps import arithmetic
from .emit_tensors import LAYER_PARAMETERS
from .patch_tables import LATTICE_SIDE, PatchJob, PatchSpec
from .tables import Job, View
from .target import VectorSet

PLANE_BYTES = 4 * LATTICE_SIDE**2
FLOOR_COUNT = 1e-3
"""Every row and column counts as this rough, so that a smooth picture is covered evenly."""


def emit_patches(module: ir.Module, vectors: VectorSet, spec: PatchSpec) -> None:
    place = _emit_place(Kernel(module, "place_patches", **LAYER_PARAMETERS), spec)
    vote = _emit_vote(Kernel(module, "vote_patches", **LAYER_PARAMETERS), vectors, spec)
    k = Kernel(module, "judge_patches", **LAYER_PARAMETERS, task=INT)
    k.call(place, *k.arguments[:2])
    with k.when(_job(k).view_count > 2):
        k.call(vote, *k.arguments[:2])
    k.finish()


def _load_brightness(
    k: Kernel, spec: PatchSpec, view: Record, window: tuple[Value, ...], plane: Value, spare: Value, lanes: int
) -> None:
    """Fill `plane` with the sum of the channels. The window is a top, left, height and width, and a row has `lanes`."""
    job, floats = _job(k), vector(lanes)
    k.call_address(job.load_plane, view.pointer, k.constant(0), *window, plane, k.constant(4 * lanes))
    with k.loop("channel", 1, view.channels) as channel:
        k.call_address(job.load_plane, view.pointer, channel, *window, spare, k.constant(4 * lanes))
        with k.loop("at", 0, window[2] * (4 * lanes), 4 * lanes) as at:
            (plane + at).store((plane + at).load(floats) + (spare + at).load(floats))
    with k.loop("at", 0, window[2] * (4 * lanes), 4 * lanes) as at:
        (plane + at).store((plane + at).load(floats).max(0).min(spec.brightest))


def _emit_place(k: Kernel, spec: PatchSpec) -> Kernel:
    job, scratch, floats = _job(k), k.arguments[1], vector(LATTICE_SIDE)
    views, spare = [Record(View, job.views, number) for number in range(2)], scratch + 2 * PLANE_BYTES
    height, width, zero = views[0].height, views[0].width, k.constant(0)
    for number, view in enumerate(views):
        window = zero, zero, height, width
        _load_brightness(k, spec, view, window, scratch + number * PLANE_BYTES, spare, LATTICE_SIDE)
    row_counts, column_counts = spare, spare + 4 * LATTICE_SIDE
    lanes = k.constant([float(lane) for lane in range(LATTICE_SIDE)], floats)
    inside = lanes < _float(width).splat(LATTICE_SIDE)
    column_counts.store(k.constant(0.0, floats))
    with k.loop("y", 0, height) as y:
        left, right = ((scratch + y * (4 * LATTICE_SIDE) + offset).load(floats) for offset in (0, PLANE_BYTES))
        is_rough = inside & ((left - right).max(right - left) > left * spec.rough)
        rough = is_rough.choose(k.constant(1.0, floats), 0)
        (row_counts + y * 4).store(_total(rough))
        column_counts.store(column_counts.load(floats) + rough)
    _spread(k, spec.side, row_counts, height, job.height, spec.rows, job.corners)
    _spread(k, spec.side, column_counts, width, job.width, spec.columns, job.corners + 8 * spec.rows)
    return k.finish()


def _spread(k: Kernel, side: int, counts: Value, length: Value, size: Value, wanted: int, corners: Value) -> None:
    """Centre the patches on equal steps of the running sum of the counts, along an axis of `size` pixels."""

    def count(at: Value) -> Value:
        return (counts + at * 4).load(FLOAT) + FLOOR_COUNT

    total, before = (k.variable(name, k.constant(0.0, FLOAT)) for name in ("total", "before"))
    with k.loop("at", 0, length) as at:
        total.value += count(at)
    line = k.variable("line", k.constant(0))
    with k.loop("patch", 0, wanted) as patch:
        goal = (_float(patch) + 0.5) * total.value / wanted
        with k.while_(lambda: (before.value + count(line.value) < goal) & (line.value < length - 1)):
            before.value += count(line.value)
            line.value += 1
        place = _float(line.value) - 0.5 + (goal - before.value) / count(line.value)
        corner = (place * _float(size) / _float(length) - side / 2).max(0).min(_float(size - side))
        (corners + patch * 8).store(corner.apply("fptosi", INT))


def _emit_vote(k: Kernel, vectors: VectorSet, spec: PatchSpec) -> Kernel:
    """A layer's values are one long vector, which LLVM splits into registers."""
    job, scratch, pixels, shapes = _job(k), k.arguments[1], spec.side**2, spec.weight_shapes
    starts = dict(zip(shapes, accumulate((4 * math.prod(it) for it in shapes.values()), initial=0), strict=False))

    def row(name: str, number: Value) -> Value:
        return job.weights + starts[name] + number * (4 * shapes[name][1])

    def bias(name: str) -> Value:
        return (job.weights + starts[name]).load(vector(shapes[name][1]))

    def layer(values: Value, name: str) -> Value:
        """Even and odd inputs are summed apart, so that fewer multiply-adds wait for the one before."""
        inputs, outputs = shapes[name]
        assert inputs % 2 == 0
        scratch.store(values)
        # LLVM would carry a vector whose length is no power of two through the loop as scalars.
        lanes = outputs & -outputs
        sums = [[k.variable("sum", k.constant(0.0, vector(lanes))) for _ in range(outputs // lanes)] for _ in range(2)]
        with k.loop(name, 0, inputs, len(sums)) as first:
            for step, pieces in enumerate(sums):
                value = (scratch + (first + step) * 4).load(FLOAT).splat(lanes)
                for number, piece in enumerate(pieces):
                    piece.value += value * (row(name, first + step) + 4 * lanes * number).load(vector(lanes))
        for number, (even, odd) in enumerate(zip(*sums, strict=True)):
            (scratch + 4 * lanes * number).store(even.value + odd.value)
        return scratch.load(vector(outputs))

    def tanh(value: Value) -> Value:
        power = arithmetic(k, replace(vectors, lanes=2))["exp2"](value.min(20) * (2 / math.log(2)))
        return (power - 1) / (power + 1)

    weighted, weight = (k.variable(name, k.constant(0.0, FLOAT)) for name in ("weighted", "weight"))
    with k.loop("down", 0, spec.rows) as down, k.loop("across", spec.rows, spec.rows + spec.columns) as across:
        window = *((job.corners + at * 8).load(INT) for at in (down, across)), *[k.constant(spec.side)] * 2
        _load_brightness(k, spec, Record(View, job.views, 2), window, scratch, scratch + PLANE_BYTES, spec.side)
        patch = scratch.load(vector(pixels))
        level = (_total(patch) / pixels).splat(pixels)
        relative = (patch - level) / (level + 1e-30)
        variance = _total(relative * relative) / pixels + spec.faintest**2
        deviation = k.intrinsic("llvm.sqrt.f32", FLOAT, variance)
        skew = _total(relative * relative * relative) / pixels / (variance * deviation)
        responses = layer(relative, "filters")
        powers = layer(responses * responses, "bands") * spec.faintest**-2 + 1
        spectrum = arithmetic(k, replace(vectors, lanes=spec.bands))["log2"](powers) * (math.log(2) / 4)
        hidden = (layer(spectrum, "first") + skew.splat(spec.hidden) * bias("skew") + bias("first_bias")).max(0)
        hidden = (layer(hidden, "second") + bias("second_bias")).max(0)
        outputs = tanh(layer(hidden, "last") + bias("last_bias"))
        sureness, shown = _lane(outputs, 1) + 1, _lane(tanh((_total(spectrum) * (4 / spec.bands)).splat(2)), 0)
        weighted.value += _lane(outputs, 0) * sureness * sureness * shown
        weight.value += sureness * sureness * shown
    job.totals.store(weighted.value)
    (job.totals + 4).store(weight.value)
    return k.finish()


def _job(k: Kernel) -> Record:
    return Record(PatchJob, Record(Job, k.arguments[0]).arena)


def _float(number: Value) -> Value:
    return number.apply("sitofp", FLOAT)


def _lane(values: Value, lane: int) -> Value:
    return values.apply("extract_element", INT(lane))


def _total(values: Value) -> Value:
    """The sum of the lanes, by halves."""
    count = values.raw.type.count
    if count % 2:
        return sum((_lane(values, lane) for lane in range(1, count)), _lane(values, 0))
    return _total(values.shuffle(values, range(count // 2)) + values.shuffle(values, range(count // 2, count)))
