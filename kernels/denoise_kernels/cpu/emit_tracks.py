"""Emits `follow`, which tracks the pixels of a run of blocks one frame further, 16 pixels at a time."""

from functools import reduce
from typing import NamedTuple

from llvmlite import ir

from .builder import FLOAT, I16, I32, INT, POINTER, Kernel, Record, Value, vector
from .warp_tables import AFTER, BEFORE, PLANE_BYTES, Band, Motion, Source

HALF = ir.HalfType()
FLOATS, INTEGERS = vector(16), vector(16, I32)
PIXEL_BYTES = 8
SHARPNESS = -0.75
CUBIC = (
    (SHARPNESS, SHARPNESS + 2, -SHARPNESS - 2, -SHARPNESS),
    (-2 * SHARPNESS, -SHARPNESS - 3, 2 * SHARPNESS + 3, SHARPNESS),
    (SHARPNESS, 0, -SHARPNESS, 0),
    (0, 1, 0, 0),
)
"""These are Keys' weights for four taps, by falling powers of the fraction."""
MISS_PIXELS = 1.0
"""Motion there and back that misses its start by this much halves the trust."""
TRACK_PLANES = 10


class Tracks(NamedTuple):
    """The addresses of planes in scratch memory, which say where each pixel lies in the neighbour."""

    x: Value
    y: Value
    trust: Value
    corner: Value
    """This is the number of the first pixel of the cubic lookup, within a packed layer."""
    nearest: Value
    across: Value
    """This is the fraction of `x`."""
    row_weights: list[Value]

    @classmethod
    def at(cls, first: Value) -> "Tracks":
        x, y, trust, corner, nearest, across, *rows = (first + plane * PLANE_BYTES for plane in range(TRACK_PLANES))
        return cls(x, y, trust, corner, nearest, across, rows)


def emit_follow(module: ir.Module) -> Kernel:
    k = Kernel(module, "follow", band=POINTER, source=POINTER, row=INT, start=INT, stop=INT, scratch=POINTER)
    band, source = Record(Band, k.arguments[0]), Record(Source, k.arguments[1])
    row, start, stop, scratch = k.arguments[2:]

    with k.when(source.adjacent > 0), k.loop("column", start, stop, 4) as column:
        tracks = Tracks.at(scratch + (column - start) * 16)
        across = k.constant([float(lane // 4 * 2 + lane % 2) for lane in range(16)], FLOATS)
        down = k.constant([float(lane // 2 % 2) for lane in range(16)], FLOATS)
        tracks.x.store((_floats(column * 2) + across).min(_floats(band.width - 1)))
        tracks.y.store((_floats(row * 2) + down).min(_floats(band.height - 1)))
        tracks.trust.store(k.constant(1.0, FLOATS))

    there, back = (_MotionReader(k, Record(Motion, source.motions, number)) for number in range(2))
    right, bottom = _floats(source.width - 1), _floats(source.height - 1)
    pitch = (source.width + (BEFORE + AFTER)).apply("trunc", I32).splat(16)
    with k.loop("column", start, stop, 4) as column:
        tracks = Tracks.at(scratch + (column - start) * 16)
        x, y = tracks.x.load(FLOATS), tracks.y.load(FLOATS)
        step = there.at(x, y)
        x, y = x + step[0], y + step[1]
        across, down = map(Value.__add__, step, back.at(x, y))
        miss = ((across * across + down * down) * MISS_PIXELS**-2).min(1e6)  # the limit also replaces a NaN
        inside = (x >= -0.5) & (y >= -0.5) & (x <= right + 0.5) & (y <= bottom + 0.5)
        tracks.trust.store(inside.choose(tracks.trust.load(FLOATS).min(k.constant(1.0, FLOATS) / (miss * miss + 1)), 0))
        tracks.x.store(x)
        tracks.y.store(y)

        x, y = _within(x, right), _within(y, bottom)
        tracks.corner.store(_whole(y) * pitch + _whole(x))
        tracks.nearest.store((_whole(y + 0.5) + BEFORE) * pitch + _whole(x + 0.5) + BEFORE)
        across, down = (it - _whole(it).apply("sitofp", FLOATS) for it in (x, y))
        tracks.across.store(across)
        for plane, powers in zip(tracks.row_weights, zip(*CUBIC, strict=True), strict=True):
            terms = [k.constant(float(it), FLOATS) for it in powers]
            plane.store(reduce(lambda total, term: total * down + term, terms))
    return k.finish()


class _MotionReader:
    def __init__(self, k: Kernel, motion: Record) -> None:
        self._k, self._vectors, self._width = k, motion.vectors, motion.width.apply("trunc", I32).splat(16)
        self._right, self._bottom = _floats(motion.width - 1), _floats(motion.height - 1)
        self._terms = [(motion.terms + 4 * number).load(FLOAT).splat(16) for number in range(4)]

    def at(self, x: Value, y: Value) -> list[Value]:
        """The motion of the nearest pixels, across and down."""
        numbers = _whole(_within(y, self._bottom) + 0.5) * self._width + _whole(_within(x, self._right) + 0.5)
        pairs = self._k.constant(0, INTEGERS)
        for lane in range(16):
            number = numbers.apply("extract_element", INT(lane)).apply("zext", INT)
            pairs = pairs.apply("insert_element", (self._vectors + number * 4).load(I32).raw, INT(lane))
        halves = (it.apply("trunc", vector(16, I16)).apply("bitcast", vector(16, HALF)) for it in (pairs, pairs >> 16))
        return [it.apply("fpext", FLOATS) * self._terms[n] + self._terms[n + 2] for n, it in enumerate(halves)]


def _within(position: Value, last: Value) -> Value:
    """A NaN becomes 0, so no motion can lead a read astray."""
    return position.max(0).min(last)


def _whole(position: Value) -> Value:
    return position.apply("fptosi", INTEGERS)


def _floats(number: Value) -> Value:
    return number.apply("sitofp", FLOAT).splat(16)
