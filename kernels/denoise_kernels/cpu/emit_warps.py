"""Emits `compare` and `blend`. Each takes a `Band`, a range of block rows, and scratch memory.

Both go through the neighbours for one run of blocks at a time. They first follow the motion from every pixel of the run
(`emit_tracks`), and then look the neighbour up there. A vector holds a block: four pixels of four channels.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import add

from llvmlite import ir

from .builder import FLOAT, I32, INT, POINTER, Kernel, Record, Value, vector
from .emit_tracks import CUBIC, FLOATS, HALF, PIXEL_BYTES, TRACK_PLANES, Tracks, emit_follow
from .warp_tables import (
    AFTER,
    ALBEDO,
    ALPHA_KNEE,
    BEFORE,
    DENOISED,
    KNEE,
    LAYERS,
    NOISY,
    NORMAL,
    PLANE_BYTES,
    RUN_BLOCKS,
    Band,
    Means,
    Source,
)

QUAD = vector(4)
KNEES = [KNEE, KNEE, KNEE, ALPHA_KNEE] * 4
PREFETCH_BYTES = 256
LEAST_WEIGHT = 1e-3
"""A neighbour that counts for less is left out, so that a bright lamp leaves no trace."""


def emit_warps(module: ir.Module) -> None:
    follow = emit_follow(module)
    for name, emit in ("compare", _emit_compare), ("blend", _emit_blend):
        emit(Kernel(module, name, band=POINTER, first_row=INT, stop_row=INT, scratch=POINTER), follow)


class _Packed:
    """Reads blocks of a packed frame."""

    def __init__(self, k: Kernel, record: Record) -> None:
        self._k, self._data = k, record.packed
        self._row_bytes = (record.width + (BEFORE + AFTER)) * PIXEL_BYTES
        self._layer_bytes = (record.height + (BEFORE + AFTER)) * self._row_bytes

    def block(self, layer: int, row: Value, column: Value) -> Value:
        first = self._layer(layer) + (row * 2 + BEFORE) * self._row_bytes + (column * 2 + BEFORE) * PIXEL_BYTES
        return _widened(_joined([at.load(vector(8, HALF)) for at in (first, first + self._row_bytes)]))

    def nearest(self, layer: int, tracks: Tracks) -> Value:
        return _widened(_joined([(self._layer(layer) + at).load(vector(4, HALF)) for at in _offsets(tracks.nearest)]))

    def cubic(self, layer: int, tracks: Tracks) -> Value:
        """The undershoot is limited, so that lamps get no dark ring."""
        columns, inner = [], []
        for pixel, offset in enumerate(_offsets(tracks.corner)):
            first = self._layer(layer) + offset
            rows = [_widened((first + self._row_bytes * n).load(vector(16, HALF))) for n in range(4)]
            weights = [(plane + 4 * pixel).load(FLOAT).splat(16) for plane in tracks.row_weights]
            columns.append(reduce(add, map(Value.__mul__, rows, weights)))
            inner.append(rows[1].min(rows[2]))
        for n in 2, 3:  # the rows above are still in the cache from the last row of blocks
            self._k.prefetch(first + self._row_bytes * n + PREFETCH_BYTES)
        fraction = _spread(tracks.across.load(QUAD))
        terms = (self._k.constant([*map(float, powers)] * 4, FLOATS) for powers in CUBIC)
        across = reduce(lambda total, term: total * fraction + term, terms)
        value = reduce(add, (taps * _channel(across, n) for n, taps in enumerate(_transposed(columns))))
        lowest = reduce(Value.min, _transposed(inner)[1:3])
        return value.max(lowest - _size(self._k, lowest) * 0.25)

    def _layer(self, layer: int) -> Value:
        return self._data + self._layer_bytes * layer


def _emit_compare(k: Kernel, follow: Kernel) -> None:
    band, scratch = Record(Band, k.arguments[0]), k.arguments[3]
    own, columns, knees = _Packed(k, band), band.width.ceil_div(2), k.constant(KNEES, FLOATS)
    plane_bytes, noise = band.rows * columns * 4, band.output
    with _runs(k, band) as (row, start, stop):
        row_bytes = (row - band.top) * columns * 4
        with k.loop("column", start, stop) as column:
            noisy, denoised = (own.block(layer, row, column) for layer in (NOISY, DENOISED))
            # This is close to the difference of the logarithms, but stays within -2..2.
            grain = (noisy - denoised) / ((_size(k, noisy) + _size(k, denoised)) * 0.5 + knees)
            (noise + row_bytes + column * 4).store(_total(grain * grain) * (1 / 12))
        with k.loop("source", 0, band.source_count) as number:
            source = Record(Source, band.sources, number)
            k.call(follow, band.pointer, source.pointer, row, start, stop, scratch)
            other, factors, differences = _Packed(k, source), _light_factors(k, source.factor), source.blocks
            with k.loop("column", start, stop) as column:
                tracks = Tracks.at(scratch + (column - start) * 16)
                there, here = other.cubic(DENOISED, tracks) * factors, own.block(DENOISED, row, column)
                # This difference is unbounded, so that no noise can excuse a much brighter neighbour.
                product = (_size(k, there) + knees) * (_size(k, here) + knees)
                change = (there - here) / k.sqrt(product)
                color = _folded(_folded(change)) * 0.25
                means = [color.apply("extract_element", INT(channel)) for channel in range(3)]
                means += [_total(change * change) * (1 / 12), _total(tracks.trust.load(QUAD)) * 0.25]
                for plane, mean in enumerate(means):
                    (differences + plane_bytes * plane + row_bytes + column * 4).store(mean)
    k.finish()


def _emit_blend(k: Kernel, follow: Kernel) -> None:
    band, scratch = Record(Band, k.arguments[0]), k.arguments[3]
    own, means, ones = _Packed(k, band), Record(Means, band.output), k.constant(1.0, FLOATS)

    def sums(block: Value) -> tuple[list[Value], Value, Value, Value]:
        """The addresses of a block's sum for each layer, its lowest light, its summed weights, and its gates."""
        first = scratch + TRACK_PLANES * PLANE_BYTES + block * (5 * 64 + 32)
        return [first + 64 * layer for layer in LAYERS], first + 256, first + 320, first + 336

    with _runs(k, band) as (row, start, stop):
        with k.loop("column", start, stop) as column:
            totals, lowest, weights, limit = sums(column - start)
            values = [own.block(layer, row, column) for layer in LAYERS]
            for total, value in zip(totals, values, strict=True):
                total.store(value)
            lowest.store(values[DENOISED].min(values[NOISY]).min(0))
            weights.store(k.constant(1.0, QUAD))
            limit.store(_lacks_excess(k, values).choose(k.constant(1.0, QUAD), 0))

        with k.loop("source", 0, band.source_count) as number:
            source = Record(Source, band.sources, number)
            k.call(follow, band.pointer, source.pointer, row, start, stop, scratch)
            other, factors = _Packed(k, source), _light_factors(k, source.factor)
            gate_rows, last = _gate_rows(band, source, row), band.width.ceil_div(2) - 1
            with k.loop("column", start, stop) as column:
                tracks = Tracks.at(scratch + (column - start) * 16)
                totals, lowest, weights, limit = sums(column - start)
                gates = _gates(gate_rows, column, last)
                smooth, albedo, normal = (other.cubic(layer, tracks) for layer in (DENOISED, ALBEDO, NORMAL))
                denoised, noisy = (other.nearest(layer, tracks) * factors for layer in (DENOISED, NOISY))
                # The noise moves by whole pixels, because the network expects adjacent pixels not to share it.
                smooth, grain = smooth * factors, noisy - denoised
                gains = (gates - 1).shuffle(k.constant(0.0, FLOATS), _without_alpha())
                smooth += (_size(k, smooth) + KNEE) * gains
                values = [smooth, smooth + grain + grain * gains, albedo, normal]
                weight = _alphas(gates) * tracks.trust.load(QUAD) * limit.load(QUAD)
                weight = ((weight > LEAST_WEIGHT) & _lacks_excess(k, values)).choose(weight, 0)
                weights.store(weights.load(QUAD) + weight)
                counts, floor = _spread(weight) > 0, lowest.load(FLOATS)
                lowest.store(counts.choose(floor.min(denoised.min(noisy)), floor))
                for total, value in zip(totals, values, strict=True):
                    total.store(total.load(FLOATS) + counts.choose(value * _spread(weight), 0))

        factors, width = _light_factors(k, means.factor), band.width.ceil_div(2) * 2
        with k.loop("column", start, stop) as column:
            totals, lowest, weights, _ = sums(column - start)
            share = ones / _spread(weights.load(QUAD))
            values = [total.load(FLOATS) * share for total in totals]
            for color, guide in (DENOISED, ALBEDO), (NOISY, NORMAL):
                # Warping and relighting must not make up negative light.
                root = (_channel(values[guide], 3) + 1).shuffle(ones, _without_alpha())
                values[color] = values[color].max(lowest.load(FLOATS)) * factors * root * root
                values[guide] = values[guide].apply("fptrunc", vector(16, HALF))
            images = (means.denoised, 16), (means.noisy, 16), (means.albedo, 8), (means.normal, 8)
            for value, (image, pixel_bytes) in zip(values, images, strict=True):
                for line in range(2):
                    pair = value.shuffle(value, range(8 * line, 8 * line + 8))
                    (image + ((row * 2 + line) * width + column * 2) * pixel_bytes).store(pair)
    k.finish()


@contextmanager
def _runs(k: Kernel, band: Record) -> Iterator[tuple[Value, Value, Value]]:
    """Loops over runs of blocks, and gives each one's row, first column and stop."""
    columns = band.width.ceil_div(2)
    with k.loop("row", *k.arguments[1:3]) as row, k.loop("start", 0, columns, RUN_BLOCKS) as start:
        yield row, start, (start + RUN_BLOCKS).min(columns)


def _gate_rows(band: Record, source: Record, row: Value) -> list[Value]:
    """The addresses of the gates above, in and below this row of blocks."""
    rows = ((row - band.top + step).max(0).min(band.rows - 1) for step in (-1, 0, 1))
    return [source.blocks + it * band.width.ceil_div(2) * PIXEL_BYTES for it in rows]


def _gates(rows: Sequence[Value], column: Value, last: Value) -> Value:
    """Interpolates the gates of the blocks around at each pixel of this one."""
    left, middle, right = (it * PIXEL_BYTES for it in ((column - 1).max(0), column, (column + 1).min(last)))

    def load(lines: Sequence[Value], offsets: Sequence[Value]) -> Value:
        return _widened(_joined([(line + offset).load(vector(4, HALF)) for line in lines for offset in offsets]))

    near, far, under, beside = [rows[1]] * 2, rows[::2], [middle] * 2, [left, right]
    edges = load(near, beside) + load(far, under)
    return load(near, under) * (9 / 16) + edges * (3 / 16) + load(far, beside) * (1 / 16)


def _lacks_excess(k: Kernel, layers: Sequence[Value]) -> Value:
    """A pixel that is too bright to be packed as it is neither borrows nor lends."""
    return _alphas(_size(k, layers[ALBEDO]) + _size(k, layers[NORMAL])) <= 0


def _light_factors(k: Kernel, factor: Value) -> Value:
    return factor.load(FLOAT).splat(16).shuffle(k.constant(1.0, FLOATS), _without_alpha())


def _without_alpha() -> list[int]:
    """The lanes that take R, G and B from a shuffle's first block, and alpha from its second."""
    return [lane + 16 * (lane % 4 == 3) for lane in range(16)]


def _offsets(plane: Value) -> list[Value]:
    """The byte offsets of the four pixels whose numbers stand at this address."""
    return [(plane + 4 * pixel).load(I32).apply("zext", INT) * PIXEL_BYTES for pixel in range(4)]


def _transposed(blocks: Sequence[Value]) -> list[Value]:
    """Result n holds pixel n of each of the four blocks."""

    def pixels(a: Value, b: Value, *numbers: int) -> Value:
        return a.shuffle(b, [4 * number + channel for number in numbers for channel in range(4)])

    halves = [[pixels(blocks[n], blocks[n + 1], *order) for n in (0, 2)] for order in ((0, 1, 4, 5), (2, 3, 6, 7))]
    return [pixels(a, b, *order) for a, b in halves for order in ((0, 2, 4, 6), (1, 3, 5, 7))]


def _joined(parts: Sequence[Value]) -> Value:
    if len(parts) == 1:
        return parts[0]
    first, second = _joined(parts[: len(parts) // 2]), _joined(parts[len(parts) // 2 :])
    return first.shuffle(second, range(2 * first.raw.type.count))


def _widened(halves: Value) -> Value:
    return halves.apply("fpext", FLOATS)


def _spread(quad: Value) -> Value:
    """Gives one number for each pixel to all of its channels."""
    return quad.shuffle(quad, [lane // 4 for lane in range(16)])


def _channel(block: Value, channel: int) -> Value:
    """Gives one channel of each pixel to all of its channels."""
    return block.shuffle(block, [lane // 4 * 4 + channel for lane in range(16)])


def _alphas(block: Value) -> Value:
    return block.shuffle(block, range(3, 16, 4))


def _size(k: Kernel, block: Value) -> Value:
    return k.intrinsic("llvm.fabs.v16f32", FLOATS, block)


def _folded(values: Value) -> Value:
    """Adds the second half of the lanes to the first."""
    count = values.raw.type.count
    return values.shuffle(values, range(count // 2)) + values.shuffle(values, range(count // 2, count))


def _total(values: Value) -> Value:
    return values.apply("extract_element", INT(0)) if values.raw.type.count == 1 else _total(_folded(values))
