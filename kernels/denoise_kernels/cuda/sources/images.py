"""The kernels that `image_plan.py` launches. A view is (address, sample type, row, pixel and channel bytes)."""

import triton
import triton.language as tl

from ... import backend, pixels
from .. import image_plan

BIN = tl.constexpr(pixels.EXPOSURE_BIN)
BLACK, MIDDLE_GREY = tl.constexpr(pixels.BLACK), tl.constexpr(pixels.MIDDLE_GREY)
RED, GREEN, BLUE = map(tl.constexpr, pixels.LUMINANCE)
ZERO, WRAP = tl.constexpr(int(backend.Border.ZERO)), tl.constexpr(int(backend.Border.WRAP))
MIRROR, RIM_STEP = tl.constexpr(int(backend.Border.MIRROR)), tl.constexpr(backend.RIM_STEP)
FURTHEST_BEFORE = tl.constexpr(backend.FURTHEST_BEFORE)
RUN = tl.constexpr(image_plan.RUN_PIXELS)
CODES = {name: number for number, name in enumerate(image_plan.OPERATIONS)}
TYPE_COUNT = tl.constexpr(len(image_plan.SAMPLE_TYPES))
TYPES = tl.constexpr(tuple(getattr(tl, name) for name in image_plan.SAMPLE_TYPES))


@triton.constexpr_function
def code(operation):
    return CODES[operation]


@triton.jit
def operate(values, samples, scale, INSTRUCTION: tl.constexpr):
    if INSTRUCTION[0] == code("constant"):
        result = tl.full(samples.shape, INSTRUCTION[1], tl.float32)
    elif INSTRUCTION[0] == code("sample"):
        result = samples
    elif INSTRUCTION[0] == code("scale"):
        result = tl.zeros_like(samples) + scale
    elif INSTRUCTION[0] == code("add"):
        result = values[INSTRUCTION[1]] + values[INSTRUCTION[2]]
    elif INSTRUCTION[0] == code("mul"):
        result = values[INSTRUCTION[1]] * values[INSTRUCTION[2]]
    elif INSTRUCTION[0] == code("div"):
        result = values[INSTRUCTION[1]] / values[INSTRUCTION[2]]
    elif INSTRUCTION[0] == code("min"):
        result = tl.minimum(values[INSTRUCTION[1]], values[INSTRUCTION[2]])
    elif INSTRUCTION[0] == code("max"):
        result = tl.maximum(values[INSTRUCTION[1]], values[INSTRUCTION[2]])
    elif INSTRUCTION[0] == code("log2"):
        result = tl.log2(values[INSTRUCTION[1]])
    elif INSTRUCTION[0] == code("exp2"):
        result = tl.exp2(values[INSTRUCTION[1]])
    elif INSTRUCTION[0] == code("nan_to_zero"):
        result = tl.where(values[INSTRUCTION[1]] == values[INSTRUCTION[1]], values[INSTRUCTION[1]], 0.0)
    else:
        tl.static_assert(INSTRUCTION[0] == code("if_at_most"))
        at_most = values[INSTRUCTION[1]] <= values[INSTRUCTION[2]]
        result = tl.where(at_most, values[INSTRUCTION[3]], values[INSTRUCTION[4]])
    return result


@triton.jit
def evaluate(samples, scale, PROGRAM: tl.constexpr):
    values = ()
    for index in tl.static_range(len(PROGRAM)):
        values += (operate(values, samples, scale, PROGRAM[index]),)
    return values[len(PROGRAM) - 1]


@triton.jit
def apply(choice, samples, scale, MENU: tl.constexpr):
    """The chosen expression, or zero if there is none. All threads take the same branch."""
    result = tl.zeros_like(samples)
    for index in tl.static_range(len(MENU.programs)):
        if choice == index:
            result = evaluate(samples, scale, MENU.programs[index])
    return result


@triton.jit
def addresses(view, y, x, channel):
    start, _, row_bytes, pixel_bytes, channel_bytes = view
    return start + y * row_bytes + x * pixel_bytes + channel * channel_bytes


@triton.jit
def read(view, y, x, channel, inside):
    at = addresses(view, y, x, channel)
    samples = tl.zeros(at.shape, tl.float32)
    for index in tl.static_range(TYPE_COUNT):
        if view[1] == index:
            samples = tl.load(at.to(tl.pointer_type(TYPES[index])), inside, 0).to(tl.float32)
    return samples


@triton.jit
def measure_bins(color, choice, bins, height, width, METER: tl.constexpr):
    """The mean luminance of one bin."""
    column, row, columns, rows = tl.program_id(0), tl.program_id(1), tl.num_programs(0), tl.num_programs(1)
    top, bottom = row * height // rows, (row + 1) * height // rows
    left, right = column * width // columns, (column + 1) * width // columns
    y, x = top + tl.arange(0, BIN * BIN) // BIN, left + tl.arange(0, BIN * BIN) % BIN
    luminance = tl.zeros([BIN * BIN], tl.float32)
    for channel in tl.static_range(3):
        samples = read(color, y, x, channel, (y < bottom) & (x < right))
        luminance += apply(choice, samples, 1.0, METER) * (RED, GREEN, BLUE)[channel]
    total = tl.sum(tl.where((y < bottom) & (x < right), luminance, 0.0))
    tl.store(bins + row * columns + column, total / ((bottom - top) * (right - left)))


@triton.jit
def reduce_bins(bins, survey, count):
    """To the scale, and the brightest bin."""
    peak = tl.zeros([8192], tl.float32)
    logs, lit = tl.zeros([8192], tl.float32), tl.zeros([8192], tl.float32)
    for start in range(0, count, 8192):
        at = start + tl.arange(0, 8192)
        mean = tl.load(bins + at, at < count, 0.0)
        logs += tl.log2(tl.where(mean > BLACK, mean, 1.0))
        lit += mean > BLACK
        peak = tl.maximum(peak, mean)
    lit_count = tl.sum(lit)
    tl.store(survey + 1, tl.max(peak))
    tl.store(survey, tl.where(lit_count > 0, MIDDLE_GREY / tl.exp2(tl.sum(logs) / tl.maximum(lit_count, 1.0)), 1.0))


@triton.jit
def shown(position, axis):
    """`Border.indices`, and whether there is such a pixel."""
    start, size, border = axis
    folded = (position + start + 2 * FURTHEST_BEFORE * size) % (2 * size)
    index = tl.where(folded < size, folded, tl.where(border == WRAP, folded - size, 2 * size - 1 - folded))
    return index, (position + start < size) | (border != ZERO)


@triton.jit
def rim_step(position, axis):
    """`RIM_STEP` on a mirror's rim, and otherwise zero."""
    start, size, border = axis
    return tl.where(((position + start == -1) | (position + start == size)) & (border == MIRROR), RIM_STEP, 0)


@triton.jit
def median(a, b, c):
    """NaN counts as zero."""
    a, b, c = tl.where(a == a, a, 0.0), tl.where(b == b, b, 0.0), tl.where(c == c, c, 0.0)
    return tl.maximum(tl.minimum(a, tl.maximum(b, c)), tl.minimum(b, c))


@triton.jit
def encode(
    views, choices, scale, output, down, across, COLOR: tl.constexpr, ALBEDO: tl.constexpr, NORMAL: tl.constexpr
):
    """Up to three images into the 16 channels of the input. An axis is (window's start, size, border)."""
    tensor, pitch, tensor_width = output
    y, x = tl.program_id(1), tl.program_id(0) * RUN + tl.arange(0, RUN)[:, None]
    source_y, has_row = shown(y, down)
    source_x, has_column = shown(x, across)
    lane, factor, inside = tl.arange(0, 8)[None, :], tl.load(scale), has_row & has_column & (x < tensor_width)
    step_y, step_x = rim_step(x, across), rim_step(y, down)
    before_y, before_x = shown(y - step_y, down)[0], shown(x - step_x, across)[0]
    after_y, after_x = shown(y + step_y, down)[0], shown(x + step_x, across)[0]
    rim = step_y + step_x > 0
    first_eight = tl.zeros([RUN, 8], tl.float32)
    for channel in tl.static_range(9):
        view, wanted = views[channel // 3], inside & (choices[channel // 3] >= 0)
        samples = read(view, source_y, source_x, channel % 3, wanted)
        before = read(view, before_y, before_x, channel % 3, wanted & rim)
        after = read(view, after_y, after_x, channel % 3, wanted & rim)
        samples = tl.where(rim, median(samples, before, after), samples)
        if channel < 3:
            values = apply(choices[0], samples, factor, COLOR)
        elif channel < 6:
            values = apply(choices[1], samples, factor, ALBEDO)
        else:
            values = apply(choices[2], samples, factor, NORMAL)
        values = tl.where(inside, values, 0.0)
        first_eight = tl.where(lane == channel, values, first_eight)
    halves = tl.join(first_eight.to(tl.float16), tl.where(lane == 0, values, 0.0).to(tl.float16))
    pixel = tensor + y * pitch + x * 16 + tl.arange(0, 16)[None, :]
    tl.store(pixel, halves.permute(0, 2, 1).reshape(RUN, 16), x < tensor_width)


@triton.jit
def decode(source, scale, view, choices, width, channels, LINEARIZE: tl.constexpr, STORE: tl.constexpr):
    """From the kept part of the last layer's output into the image."""
    tensor, pitch, top, left = source
    y, x, factor = tl.program_id(1), tl.program_id(0) * RUN + tl.arange(0, RUN), tl.load(scale)
    linear = ()
    for channel in tl.static_range(3):
        outputs = tl.load(tensor + (top + y) * pitch + (left + x) * 3 + channel, x < width, 0.0)
        linear += (apply(choices[0], outputs, factor, LINEARIZE),)
    for channel in tl.static_range(3):
        values = tl.where(channels == 1, (linear[0] + linear[1] + linear[2]) / 3, linear[channel])
        values, at = apply(choices[1], values, factor, STORE), addresses(view, y, x, channel)
        for index in tl.static_range(TYPE_COUNT):
            if view[1] == index:
                pointers = at.to(tl.pointer_type(TYPES[index]))
                tl.store(pointers, values.to(TYPES[index]), (x < width) & (channel < channels))


@triton.jit
def copy(target, source, height, width, channels):
    x, channel = tl.program_id(0) * RUN + tl.arange(0, RUN)[:, None], tl.arange(0, 4)[None, :]
    inside = (x < width) & (channel < channels)
    for y in range(tl.program_id(1), height, tl.num_programs(1)):
        for index in tl.static_range(TYPE_COUNT):
            if target[1] == index:
                samples = tl.load(addresses(source, y, x, channel).to(tl.pointer_type(TYPES[index])), inside)
                tl.store(addresses(target, y, x, channel).to(tl.pointer_type(TYPES[index])), samples, inside)
