"""Emits the code that touches the caller's images: exposure, encoding, and the last layer with decoding."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir

from ..backend import FURTHEST_BEFORE, RIM_STEP, Border
from ..pixels import EXPOSURE_BIN, LUMINANCE
from .builder import FLOAT, I8, I16, I32, INT, POINTER, Kernel, Operand, Record, Value, sum_lanes, vector
from .emit_tensors import LAYER_PARAMETERS, Tensor
from .tables import CELL_BYTES, GROUP, LINE_BYTES, LINE_PIXELS, LINES_OFFSET, SAMPLE_TYPES, Job, View
from .target import VectorSet

LINE_PARAMETERS = {"view": POINTER, "y": INT, "x": INT, "pixels": INT, "line": POINTER}
STORED = {"float32": FLOAT, "float16": ir.HalfType(), "float64": ir.DoubleType(), "uint8": I8, "uint16": I16}
PREFETCH_ROWS = 4


def each_sample_type(k: Kernel, view: Record) -> Iterator[tuple[ir.Type, np.dtype[Any]]]:
    for number, dtype in enumerate(SAMPLE_TYPES):
        with k.when(view.sample_type.equals(number)):
            yield STORED[dtype.name], dtype


def converted(value: Value, to: ir.Type, from_type: np.dtype[Any], to_type: np.dtype[Any]) -> Value:
    if from_type == to_type:
        return value
    if "u" in (from_type.kind, to_type.kind):
        return value.apply("uitofp" if from_type.kind == "u" else "fptoui", to)
    return value.apply("fpext" if from_type.itemsize < to_type.itemsize else "fptrunc", to)


def _scale(job: Record) -> Value:
    return job.field("scale_bits").load(FLOAT)


def emit_read_line(module: ir.Module) -> Kernel:
    """Copy pixels of any type and strides into a line."""
    k = Kernel(module, "read_line", **LINE_PARAMETERS)
    pointer, y, x, pixels, line = k.arguments
    view = Record(View, pointer)
    pixel_bytes, channel_bytes, ahead = view.pixel_bytes, view.channel_bytes, view.row_bytes * PREFETCH_ROWS
    start = view.data + y * view.row_bytes + x * pixel_bytes
    for stored, dtype in each_sample_type(k, view):
        packed = pixel_bytes.equals(3 * dtype.itemsize) & channel_bytes.equals(dtype.itemsize)
        whole = packed.choose(pixels - pixels % GROUP, 0)
        with k.loop("sample", 0, whole * 3, GROUP) as sample:
            at = start + sample * dtype.itemsize
            k.prefetch(at + ahead, level=2)
            samples = at.load(vector(GROUP, stored))
            (line + sample * 4).store(converted(samples, vector(GROUP), dtype, np.dtype("float32")))
        with k.loop("pixel", whole, pixels) as pixel:
            at, rgb = start + pixel * pixel_bytes, k.constant(None, vector(4, stored))
            k.prefetch(at + ahead, level=2)
            for channel in range(3):
                rgb = rgb.apply("insert_element", (at + channel_bytes * channel).load(stored).raw, I32(channel))
            (line + pixel * 12).store(converted(rgb, vector(4), dtype, np.dtype("float32")))
    return k.finish()


def _emit_write_line(module: ir.Module) -> Kernel:
    """The reverse of `read_line`. A one-channel view has all three samples, which are equal, stored alike."""
    k = Kernel(module, "write_line", **LINE_PARAMETERS)
    pointer, y, x, pixels, line = k.arguments
    view = Record(View, pointer)
    pixel_bytes, channel_bytes, ahead = view.pixel_bytes, view.channel_bytes, view.row_bytes * PREFETCH_ROWS
    start = view.data + y * view.row_bytes + x * pixel_bytes
    for stored, dtype in each_sample_type(k, view):
        with k.loop("pixel", 0, pixels) as pixel:
            at = start + pixel * pixel_bytes
            k.prefetch(at + ahead, level=2)
            rgb = converted((line + pixel * 12).load(vector(4)), vector(4, stored), np.dtype("float32"), dtype)
            for channel in range(3):
                (at + channel_bytes * channel).store(rgb.apply("extract_element", I32(channel)))
    return k.finish()


def emit_exposure(module: ir.Module, vectors: VectorSet, read_line: Kernel) -> None:
    """A task: the mean luminance of each bin in one row of bins."""
    k = Kernel(module, "measure_bins", **LAYER_PARAMETERS, task=INT)
    pointer, scratch, task = k.arguments
    job = Record(Job, pointer)
    view, kind = Record(View, job.views), vector(vectors.lanes)
    line, sums = scratch + LINES_OFFSET, scratch + (LINES_OFFSET + LINE_BYTES)
    top, bottom = (row * view.height // job.task_count for row in (task, task + 1))
    bins = view.width.ceil_div(EXPOSURE_BIN)

    def edge(index: Value) -> Value:
        return index * view.width // bins

    with k.loop("first_bin", 0, bins, LINE_PIXELS // EXPOSURE_BIN) as first:
        stop = (first + LINE_PIXELS // EXPOSURE_BIN).min(bins)
        left = edge(first)
        pixels = edge(stop) - left
        with k.loop("y", top, bottom) as y:
            k.call(read_line, view.pointer, y, left, pixels, line)
            k.call_address(view.map, line, pixels * 3, _scale(job))
            with k.loop("at", 0, pixels * 12, 4 * vectors.lanes) as at:
                (sums + at).store((y > top).choose((sums + at).load(kind), 0) + (line + at).load(kind))
        with k.loop("bin", first, stop) as index:
            start, end = edge(index), edge(index + 1)
            total = k.variable("total", k.constant(0.0, vector(4)))
            with k.loop("x", start - left, end - left) as x:
                total.value += (sums + x * 12).load(vector(4))
            r, g, b = (total.value.apply("extract_element", I32(i)) * w for i, w in enumerate(LUMINANCE))
            area = ((end - start) * (bottom - top)).apply("sitofp", FLOAT)
            (job.arena + (task * bins + index) * 4).store((r + g + b) / area)
    k.finish()


def _shown(position: Value, size: Value, border: Value) -> Value:
    """`Border.indices`."""
    folded = (position + size * (2 * FURTHEST_BEFORE)) % (size * 2)
    return (folded < size).choose(folded, border.equals(int(Border.WRAP)).choose(folded - size, size * 2 - 1 - folded))


def _is_rim(position: Value, size: Value, border: Value) -> Value:
    return border.equals(int(Border.MIRROR)) & (position.equals(-1) | position.equals(size))


def emit_encode(module: ir.Module, read_line: Kernel) -> Kernel:
    """Make rows [top, bottom) of the network's input, from the images and what their borders show."""
    k = Kernel(module, "encode", **LAYER_PARAMETERS, layer=INT, top=INT, bottom=INT)
    _, scratch, index, top, bottom = k.arguments
    tensor, cell = Tensor(k, index), vector(GROUP)
    job, left, right, channels = tensor.job, tensor.cursor.left, tensor.cursor.right, tensor.layer.channels
    size, lines = Record(View, job.views, 1), scratch + LINES_OFFSET
    lanes = k.constant(list(range(GROUP)), vector(GROUP, I32))
    used = lanes < channels.apply("trunc", I32).splat(GROUP)

    def read(view: Record, y: Value, x: Value, count: Operand, at: Value) -> Value:
        """Copy what the borders show from that place on, and return the first pixel, with NaN as zero."""
        source_y, source_x = _shown(y, size.height, job.border_down), _shown(x, size.width, job.border_across)
        k.call(read_line, view.pointer, source_y - job.top, source_x - job.left, count, at)
        pixel = at.load(vector(4))
        return pixel.equals(pixel).choose(pixel, 0)

    with k.loop("y", top, bottom) as y:
        row = tensor.cell(y, 0)
        rim_row = _is_rim(y + job.top, size.height, job.border_down)
        end = job.border_across.equals(int(Border.ZERO)).choose(right.min(size.width - job.left).max(left), right)
        end = (job.border_down.equals(int(Border.ZERO)) & (y + job.top >= size.height)).choose(left, end)
        with k.loop("first", left, end, LINE_PIXELS) as first:
            pixels = (end - first).min(LINE_PIXELS)
            with k.loop("input", 0, channels // 3) as number:
                view, line = Record(View, job.views, number + 1), lines + number * LINE_BYTES
                done = k.variable("done", k.constant(0))
                with k.while_(lambda: done.value < pixels):  # the run inside the image, and single pixels outside
                    x = first + done.value + job.left
                    inside = (x >= 0) & (x < size.width) & rim_row.equals(False)
                    count = inside.choose((pixels - done.value).min(size.width - x), 1)
                    at, rim_column = line + done.value * 12, _is_rim(x, size.width, job.border_across)
                    first_read = read(view, y + job.top, x, count, at)
                    with k.when(rim_row | rim_column):
                        down, across = (it.apply("zext", INT) * RIM_STEP for it in (rim_column, rim_row))
                        a, b = (read(view, y + job.top + down * n, x + across * n, 1, at) for n in (-1, 1))
                        at.store(first_read.min(a.max(b)).max(a.min(b)))
                    done.value += count
                k.call_address(view.map, line, pixels * 3, _scale(job))
            with k.loop("pixel", 0, pixels) as pixel:
                # Each load starts early enough for its three samples to land in their own lanes.
                color, albedo, normal = ((lines + pixel * 12 + i * (LINE_BYTES - 12)).load(cell) for i in range(3))
                joined = (lanes < 3).choose(color, (lanes < 6).choose(albedo, normal))
                (row + (first + pixel) * CELL_BYTES).store(used.choose(joined, 0))
        with k.loop("x", end, right) as x:
            (row + x * CELL_BYTES).store(k.constant(0.0, cell))
    tensor.clear_margins(top, bottom)
    return k.finish()


def emit_last_layer(module: ir.Module, vectors: VectorSet) -> Kernel:
    """Convolve rows [top, bottom) to three channels, decode them and store them in the output image."""
    convolve_line, write_line = _emit_convolve_line(module, vectors), _emit_write_line(module)
    k = Kernel(module, "last_layer", **LAYER_PARAMETERS, layer=INT, top=INT, bottom=INT)
    pointer, scratch, index, top, bottom = k.arguments
    tensor = Tensor(k, index)
    job, right = tensor.job, tensor.cursor.right
    view, line = Record(View, job.views), scratch + LINES_OFFSET
    with k.loop("y", top, bottom) as y, k.loop("first", tensor.cursor.left, right, LINE_PIXELS) as first:
        pixels = (right - first).min(LINE_PIXELS)
        k.call(convolve_line, pointer, scratch, index, y, first, pixels, line)
        k.call_address(job.linearize, line, pixels * 3, _scale(job))
        with k.when(view.channels.equals(1)), k.loop("at", 0, pixels * 12, 12) as at:
            r, g, b = ((line + at + 4 * channel).load(FLOAT) for channel in range(3))
            (line + at).store(((r + g + b) / 3).splat(3))
        k.call_address(view.map, line, pixels * 3, _scale(job))
        k.call(write_line, view.pointer, y, first, pixels, line)
    return k.finish()


def _emit_convolve_line(module: ir.Module, vectors: VectorSet) -> Kernel:
    """A direct convolution with input channels in the lanes: three outputs would leave most lanes idle.

    The ReLU is left to the decoding, which clamps at zero.
    """
    k = Kernel(module, "convolve_line", **LAYER_PARAMETERS, layer=INT, y=INT, x=INT, pixels=INT, line=POINTER)
    _, _, index, y, x, pixels, line = k.arguments
    layer = Tensor(k, index).layer
    source, lanes, run = Tensor(k, layer.first_source), vectors.lanes, vectors.accumulators // 3
    kind, weights, groups, stride = (vector(lanes), layer.weights, source.layer.groups, source.layer.group_bytes)
    above, middle, below = (source.cell(y + i, x - 1) for i in (-1, 0, 1))
    first_tap, stop_tap = k.constant(1) - y.min(1), (source.layer.height - y + 1).min(3)
    bias = layer.bias.load(vector(3))
    biases = [bias.shuffle(bias, [(at + i) % 3 for i in range(lanes)]) for at in range(0, 3 * run, lanes)]
    with k.loop("pixel", 0, pixels, run) as pixel:
        sums = [k.variable("sum", k.constant(0.0, kind)) for _ in range(3 * run)]
        with k.loop("tap", first_tap, stop_tap) as tap:
            row = (tap < 1).choose(above, (tap < 2).choose(middle, below)) + pixel * CELL_BYTES
            with k.loop("group", 0, groups) as group, k.loop("lane", 0, CELL_BYTES, 4 * lanes) as lane:
                cells, taps = (row + group * stride + lane, weights + (group * 3 + tap) * (9 * CELL_BYTES) + lane)
                with k.loop("column", 0, 3 * CELL_BYTES, CELL_BYTES) as column:
                    factors = [(taps + column * 3 + output * CELL_BYTES).load(kind) for output in range(3)]
                    for i in range(run):
                        samples = (cells + column + i * CELL_BYTES).load(kind)
                        for total, factor in zip(sums[3 * i : 3 * i + 3], factors, strict=True):
                            total.value += samples * factor
        for i, packed in enumerate(sum_lanes([total.value for total in sums], lanes)):
            (line + pixel * 12 + i * 4 * lanes).store(packed + biases[i])
    return k.finish()
