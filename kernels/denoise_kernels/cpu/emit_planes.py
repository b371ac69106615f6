"""Emits the moves between one channel of an image, of any type and strides, and a program's float32 planes."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from llvmlite import ir

from .builder import FLOAT, I32, INT, POINTER, Kernel, Record, Value, vector
from .emit_images import converted, each_sample_type
from .tables import View

PARAMETERS = {
    "view": POINTER, "channel": INT, "top": INT, "left": INT, "height": INT, "width": INT, "plane": POINTER,
    "pitch": INT,
}  # fmt: skip
FLOAT32 = np.dtype(np.float32)
RUN = 8
"""Samples that are converted together."""
INTERLEAVINGS = 1, 3, 4
"""For pixels this many samples apart, a run is picked out of one wide load."""
PREFETCH_ROWS = 2


def emit_planes(module: ir.Module) -> None:
    _emit_load(Kernel(module, "load_plane", **PARAMETERS))
    _emit_gather(Kernel(module, "gather_plane", **PARAMETERS, rows=POINTER, columns=POINTER))
    _emit_store(Kernel(module, "store_plane", **PARAMETERS))
    _emit_sum(Kernel(module, "sum_plane", **PARAMETERS))


@contextmanager
def _rows(k: Kernel) -> Iterator[tuple[Value, Value]]:
    """For each row, the address of the image's first pixel in it and that of the plane's. The edges repeat."""
    pointer, channel, top, _, height, _, plane, pitch = k.arguments
    view = Record(View, pointer)
    with k.loop("y", 0, height) as y:
        row = (top + y).max(0).min(view.height - 1)
        yield view.data + channel * view.channel_bytes + row * view.row_bytes, plane + y * pitch


def _emit_load(k: Kernel) -> None:
    view, left, width = Record(View, k.arguments[0]), k.arguments[3], k.arguments[5]
    step, last, ahead = view.pixel_bytes, view.width - 1, view.row_bytes * PREFETCH_ROWS
    # A wide load runs on into the next pixel, so runs stop short of the image's last one.
    start = (left * -1).max(0).min(width)
    stop = start + ((last - left).min(width) - start).max(0) // RUN * RUN
    for stored, dtype in each_sample_type(k, view):
        with _rows(k) as (row, line):
            picked = k.variable("picked", start)
            for gap in INTERLEAVINGS:
                with k.when(step.equals(gap * dtype.itemsize)):
                    with k.loop("x", start, stop, RUN) as x:
                        k.prefetch(row + (left + x) * step + ahead, level=2)
                        run = _picked(row + (left + x) * step, stored, gap)
                        (line + x * 4).store(converted(run, vector(RUN), dtype, FLOAT32))
                    picked.value = stop
            for first, end in (0, start), (picked.value, width):
                with k.loop("x", first, end) as x:
                    sample = (row + (left + x).max(0).min(last) * step).load(stored)
                    (line + x * 4).store(_scalar(sample, FLOAT, dtype, FLOAT32))
    k.finish()


def _emit_gather(k: Kernel) -> None:
    """Most runs read one pixel, as from a table, or consecutive ones, as beside holes, so those have short cuts."""
    pointer, channel, _, _, height, width, plane, pitch, rows, columns = k.arguments
    view = Record(View, pointer)
    origin, row_bytes, step, last = (
        view.data + channel * view.channel_bytes,
        view.row_bytes,
        view.pixel_bytes,
        view.width - 1,
    )
    limits = [(size - 1).apply("sitofp", FLOAT).splat(RUN) for size in (view.height, view.width)]
    lanes = k.constant(list(range(RUN)), vector(RUN, I32))

    def everywhere(condition: Value) -> Value:
        return condition.apply("bitcast", ir.IntType(RUN)).equals(-1)

    for stored, dtype in each_sample_type(k, view):
        with k.loop("y", 0, height) as y, k.loop("x", 0, width, RUN) as x:
            at = y * pitch + x * 4
            # `max` turns a NaN into zero, so no coordinate can lead a read astray.
            down, across = (
                (source + at).load(vector(RUN)).max(0).min(limit).apply("fptosi", vector(RUN, I32))
                for source, limit in zip((rows, columns), limits, strict=True)
            )

            def address(lane: int, down: Value = down, across: Value = across) -> Value:
                row, column = (it.apply("extract_element", I32(lane)).apply("zext", INT) for it in (down, across))
                return origin + row * row_bytes + column * step

            in_a_row, onward = down.equals(down.shuffle(down, [0] * RUN)), across - across.shuffle(across, [0] * RUN)
            done = k.variable("done", everywhere(in_a_row & onward.equals(0)))
            run = k.variable("run", address(0).load(stored).splat(RUN))
            consecutive = everywhere(in_a_row & onward.equals(lanes) & (across < last.apply("trunc", I32).splat(RUN)))
            for gap in INTERLEAVINGS:
                with k.when(consecutive & step.equals(gap * dtype.itemsize)):
                    run.value, done.value = _picked(address(0), stored, gap), consecutive
            with k.when(done.value.equals(False)):
                for lane in range(1, RUN):
                    run.value = run.value.apply("insert_element", address(lane).load(stored).raw, I32(lane))
            (plane + at).store(converted(run.value, vector(RUN), dtype, FLOAT32))
    k.finish()


def _picked(start: Value, stored: ir.Type, gap: int) -> Value:
    wide = start.load(vector(RUN * gap, stored))
    return wide.shuffle(wide, range(0, RUN * gap, gap))


def _emit_store(k: Kernel) -> None:
    view, left, width = Record(View, k.arguments[0]), k.arguments[3], k.arguments[5]
    step, whole = view.pixel_bytes, width // RUN * RUN
    for stored, dtype in each_sample_type(k, view):
        with _rows(k) as (row, line):
            for packed in True, False:
                wanted = step.equals(dtype.itemsize).equals(packed)
                with k.when(wanted), k.loop("x", 0, whole, RUN) as x:
                    run = converted((line + x * 4).load(vector(RUN)), vector(RUN, stored), FLOAT32, dtype)
                    parts = [run] if packed else [run.apply("extract_element", I32(lane)) for lane in range(RUN)]
                    for lane, part in enumerate(parts):
                        (row + (left + x + lane) * step).store(part)
            with k.loop("x", whole, width) as x:
                (row + (left + x) * step).store(_scalar((line + x * 4).load(FLOAT), stored, FLOAT32, dtype))
    k.finish()


def _emit_sum(k: Kernel) -> None:
    """In place of storing, this adds each row's total to a float32 image that is one pixel wide."""
    width, lanes = k.arguments[5], k.constant(list(range(RUN)), vector(RUN, INT))
    with _rows(k) as (row, line):
        totals = k.variable("totals", k.constant(0.0, vector(RUN)))
        with k.loop("x", 0, width, RUN) as x:
            totals.value += (lanes < (width - x).splat(RUN)).choose((line + x * 4).load(vector(RUN)), 0)
        row.store(sum((totals.value.apply("extract_element", I32(lane)) for lane in range(RUN)), row.load(FLOAT)))
    k.finish()


def _scalar(value: Value, to: ir.Type, from_type: np.dtype[np.generic], to_type: np.dtype[np.generic]) -> Value:
    """Converts as a vector, because some targets would call the C library for a single half."""
    return converted(value.splat(4), vector(4, to), from_type, to_type).apply("extract_element", I32(0))
