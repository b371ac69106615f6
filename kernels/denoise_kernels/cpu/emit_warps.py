"""Emits `pack`, `compare` and `blend`. Each takes its record of `warp_tables` and a range of block rows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import product
from operator import add

from llvmlite import ir

from ..pixels import HALF_MAX
from .builder import FLOAT, INT, POINTER, Kernel, Record, Value, vector
from .warp_tables import ALPHA_KNEE, KNEE, LANES, PLANES, Blending, Comparison, Motion, Neighbour, Packing, Plane

PIXEL, HALVES, QUAD = vector(LANES), vector(LANES, ir.HalfType()), vector(4)
PIXEL_BYTES = 2 * LANES
SHARPNESS = -0.75
CUBIC = (
    (SHARPNESS, SHARPNESS + 2, -SHARPNESS - 2, -SHARPNESS),
    (-2 * SHARPNESS, -SHARPNESS - 3, 2 * SHARPNESS + 3, SHARPNESS),
    (SHARPNESS, 0, -SHARPNESS, 0),
    (0, 1, 0, 0),
)
"""Keys' weights for four taps, by falling powers of the fraction."""
MISS_PIXELS = 1.0
"""Motion there and back that misses its start by this much halves the trust."""


def emit_warps(module: ir.Module) -> None:
    for emit in (_emit_pack, _emit_compare, _emit_blend):
        emit(Kernel(module, emit.__name__.removeprefix("_emit_"), record=POINTER, first_row=INT, stop_row=INT))


def _emit_pack(k: Kernel) -> None:
    job = Record(Packing, k.arguments[0])
    factors, planes = job.factors.load(PIXEL), [Record(Plane, job.planes, lane) for lane in range(PLANES)]
    zeros = k.constant(0.0, PIXEL)
    with _blocks(k, job) as (block, corners):
        power = k.constant(0.0, FLOAT)
        for x, y in corners:
            samples = [(it.data + y * it.row_bytes + x * it.pixel_bytes).load(FLOAT) for it in planes]
            values = _gathered(k, samples, LANES) * factors
            # A bad or huge sample gives way: in the noisy colour to the denoised one, in a guide to zero.
            stand_ins = values.max(-HALF_MAX / 2).min(HALF_MAX / 2).shuffle(zeros, [0, 1, 2, 3] * 2 + [LANES] * 8)
            values = (_size(k, values) <= HALF_MAX / 2).choose(values, stand_ins)
            denoised, noisy = _quad(values, 0), _quad(values, 4)
            values = values.shuffle(_widened(noisy - denoised), [0, 1, 2, 3, 16, 17, 18, 19, *range(8, LANES)])
            (job.packed + (y * job.width + x) * PIXEL_BYTES).store(values.apply("fptrunc", HALVES))
            grain = _difference(k, noisy, denoised)
            power += _total(grain * grain)
        (job.noise + block * 4).store(power * (1 / 12))
    k.finish()


def _emit_compare(k: Kernel) -> None:
    job = Record(Comparison, k.arguments[0])
    other, height, width = Record(Neighbour, job.neighbour), job.height, job.width
    factors, onward, back = other.factors.load(QUAD), Record(Motion, job.motions), Record(Motion, job.motions, 1)

    def motion(field: Record, x: Value, y: Value) -> list[Value]:
        at, terms = _nearest(x, y, field) * 4, field.terms.load(QUAD)
        planes = enumerate((field.across, field.down))
        return [(plane + at).load(FLOAT) * _lane(terms, axis) + _lane(terms, axis + 2) for axis, plane in planes]

    own_place = job.earlier_track_bytes.equals(0).choose(k.constant(1.0, FLOAT), 0)
    right, bottom = _float(other.width) - 0.5, _float(other.height) - 0.5
    with _blocks(k, job) as (block, corners):
        colors, trusts = [], []
        for column, row in corners:
            index = row * width + column
            earlier = (job.earlier_track + index * job.earlier_track_bytes).load(QUAD)
            x, y = _lane(earlier, 0) + _float(column) * own_place, _lane(earlier, 1) + _float(row) * own_place
            step = motion(onward, x, y)
            x, y = x + step[0], y + step[1]
            miss = reduce(add, ((a + b) * (a + b) for a, b in zip(step, motion(back, x, y), strict=True)))
            miss = (miss * MISS_PIXELS**-2).min(1e6)  # which also takes the place of a NaN
            inside = (x >= -0.5) & (y >= -0.5) & (x <= right) & (y <= bottom)
            trust = inside.choose(_lane(earlier, 2).min(k.constant(1.0, FLOAT) / (miss * miss + 1)), 0)
            (other.track + index * 16).store(_gathered(k, [x, y, trust], 4))

            there = _warped(k, x, y, other, 4) * factors
            colors.append(_change(k, there, _load(job.packed + index * PIXEL_BYTES, 4)))
            trusts.append(trust)
        color = reduce(add, colors) * 0.25
        power = _total(reduce(add, (it * it for it in colors))) * (1 / 12)
        means = [*(_lane(color, lane) for lane in range(3)), power, reduce(add, trusts) * 0.25]
        for number, mean in enumerate(means):
            (job.differences + (height.ceil_div(2) * width.ceil_div(2) * number + block) * 4).store(mean)
    k.finish()


def _emit_blend(k: Kernel) -> None:
    job, first_row, stop_row = Record(Blending, k.arguments[0]), *k.arguments[1:]
    width, gate_row_bytes, factors = job.width, (job.width.ceil_div(2) + 2) * 16, job.factors.load(PIXEL)
    with k.loop("row", first_row * 2, (stop_row * 2).min(job.height)) as row, k.loop("column", 0, width) as column:
        index = row * width + column
        total, weights = (
            k.variable("total", _load(job.packed + index * PIXEL_BYTES)),
            k.variable("weights", k.constant(1.0, FLOAT)),
        )
        lowest = k.variable("lowest", _lowest(total.value).min(0))
        own_gate = ((row >> 1) + 1) * gate_row_bytes + ((column >> 1) + 1) * 16
        sideways, upright = ((column & 1) * 2 - 1) * 16, ((row & 1) * 2 - 1) * gate_row_bytes
        with k.loop("neighbour", 0, job.neighbour_count) as number:
            other = Record(Neighbour, job.neighbours, number)
            gates = [
                (other.gates + own_gate + offset).load(QUAD) for offset in (0, sideways, upright, sideways + upright)
            ]
            gate = gates[0] * (9 / 16) + (gates[1] + gates[2]) * (3 / 16) + gates[3] * (1 / 16)
            track = (other.track + index * 16).load(QUAD)
            weight = _lane(gate, 3) * _lane(track, 2)
            with k.when(weight > 1e-3):
                x, y = _lane(track, 0), _lane(track, 1)
                # Grain moves by whole pixels: the network expects neighbours not to share it.
                smooth, grainy = (_warped(k, x, y, other), _load(other.packed + _nearest(x, y, other) * PIXEL_BYTES))
                lowest.value = lowest.value.min(_lowest(grainy * other.factors.load(PIXEL)))
                values = smooth.shuffle(grainy, [0, 1, 2, 3, 20, 21, 22, 23, *range(8, LANES)])
                values *= other.factors.load(PIXEL)
                lit = values.shuffle(_size(k, values) + KNEE, [16, 17, 18, *range(3, LANES)])
                values += lit * (gate - 1).shuffle(k.constant(0.0, QUAD), [0, 1, 2, 4] * 2 + [4] * 8)
                total.value += values * weight.splat(LANES)
                weights.value += weight
        # Warping and relighting must not make up negative light.
        mean, floor = total.value * factors / weights.value.splat(LANES), lowest.value * _quad(factors, 0)
        with k.loop("channel", 0, job.channels) as channel:
            value = _quad(mean, 0).max(floor).apply("extract_element", channel.raw)
            (job.blended + (index * job.channels + channel) * 4).store(value)
        (job.merged + index * 48).store((_quad(mean, 0) + _quad(mean, 4)).max(floor))
        (job.merged + index * 48 + 16).store(mean.shuffle(mean, range(8, LANES)))
    k.finish()


@contextmanager
def _blocks(k: Kernel, job: Record) -> Iterator[tuple[Value, list[tuple[Value, Value]]]]:
    """Each block's number, and the column and row of its pixels."""
    across = job.width.ceil_div(2)
    with k.loop("row", *k.arguments[1:]) as row, k.loop("column", 0, across) as column:
        rows, columns = ([at * 2, (at * 2 + 1).min(size - 1)] for at, size in ((row, job.height), (column, job.width)))
        yield row * across + column, [(x, y) for y, x in product(rows, columns)]


def _warped(k: Kernel, x: Value, y: Value, frame: Record, lanes: int = LANES) -> Value:
    """A cubic lookup of the first lanes, with its undershoot limited so that lamps get no dark ring."""
    (columns, across), (rows, down) = _taps(k, x, frame.width), _taps(k, y, frame.height)
    lines = [frame.packed + row * (frame.width * PIXEL_BYTES) for row in rows]
    offsets = [column * PIXEL_BYTES for column in columns]
    taps = [[_load(line + offset, lanes) for offset in offsets] for line in lines]
    value = _weighted([_weighted(line, across) for line in taps], down)
    lowest = taps[1][1].min(taps[1][2]).min(taps[2][1].min(taps[2][2]))
    return value.max(lowest - _size(k, lowest) * 0.25)


def _taps(k: Kernel, position: Value, size: Value) -> tuple[list[Value], Value]:
    position = _within(position, size)
    whole = position.apply("fptosi", INT)
    fraction = (position - _float(whole)).splat(4)
    weights = reduce(lambda total, c: total * fraction + c, (k.constant([*map(float, c)], QUAD) for c in CUBIC))
    return [(whole - 1).max(0), whole, (whole + 1).min(size - 1), (whole + 2).min(size - 1)], weights


def _weighted(taps: Sequence[Value], weights: Value) -> Value:
    return reduce(
        add, (tap * weights.shuffle(weights, [number] * tap.raw.type.count) for number, tap in enumerate(taps))
    )


def _within(position: Value, size: Value) -> Value:
    """A NaN becomes 0, so no motion can lead a read astray."""
    return position.max(0).min(_float(size - 1))


def _nearest(x: Value, y: Value, frame: Record) -> Value:
    axes = (x, frame.width), (y, frame.height)
    column, row = ((_within(at, size) + 0.5).apply("fptosi", INT) for at, size in axes)
    return row * frame.width + column


def _difference(k: Kernel, a: Value, b: Value) -> Value:
    """Of RGBA colours. It is close to that of their logarithms, but within -2..2."""
    return (a - b) / ((_size(k, a) + _size(k, b)) * 0.5 + k.constant([KNEE] * 3 + [ALPHA_KNEE], QUAD))


def _change(k: Kernel, a: Value, b: Value) -> Value:
    """The same for small differences, but unbounded, so that no noise can excuse a much brighter neighbour."""
    knees = k.constant([KNEE] * 3 + [ALPHA_KNEE], QUAD)
    return (a - b) / k.intrinsic("llvm.sqrt.v4f32", QUAD, (_size(k, a) + knees) * (_size(k, b) + knees))


def _load(pixel: Value, lanes: int = LANES) -> Value:
    return pixel.load(vector(lanes, ir.HalfType())).apply("fpext", vector(lanes))


def _lowest(pixel: Value) -> Value:
    """Of its denoised and noisy colours."""
    return _quad(pixel, 0).min(_quad(pixel, 0) + _quad(pixel, 4))


def _size(k: Kernel, values: Value) -> Value:
    return k.intrinsic(f"llvm.fabs.v{values.raw.type.count}f32", values.raw.type, values)


def _total(quad: Value) -> Value:
    pairs = quad + quad.shuffle(quad, [2, 3, 0, 1])
    return _lane(pairs, 0) + _lane(pairs, 1)


def _quad(values: Value, first: int) -> Value:
    return values.shuffle(values, range(first, first + 4))


def _widened(quad: Value) -> Value:
    return quad.shuffle(quad, [0, 1, 2, 3] * (LANES // 4))


def _lane(values: Value, lane: int) -> Value:
    return values.apply("extract_element", INT(lane))


def _gathered(k: Kernel, scalars: Sequence[Value], lanes: int) -> Value:
    values = k.constant(0.0, vector(lanes))
    for lane, scalar in enumerate(scalars):
        values = values.apply("insert_element", scalar.raw, INT(lane))
    return values


def _float(index: Value) -> Value:
    return index.apply("sitofp", FLOAT)
