"""Convolutions in plain Triton, with bias, ReLU and pooling: float16 tensors and float32 sums.

`plain_plan.py` explains blocks, phases and groups; P is its `Plain` and W one of its `Window`s. Each row of a
block's window is contiguous in memory, and tensors have a border, so loads need no masks. Do not switch to
tensor descriptors with 2-D tiles: under Triton 3.6 they gave wrong results.
"""

import triton
import triton.language as tl


@triton.jit
def pair_max(values):
    """The maximum over a middle axis of two. It compiles to far less than tl.max."""
    first, second = values.permute(0, 2, 1).split()
    return tl.maximum(first, second)


@triton.jit
def load_window(source, step, block, row, chunk, phase_x, W: tl.constexpr):
    """One chunk of one row of the windows of some blocks."""
    pointer, pitch = source
    start = pointer + (row * pitch + chunk * W.depth + phase_x * W.channels)
    return tl.load(start + (step * W.step_y * pitch + block * (W.step_x * W.channels) + tl.arange(0, W.depth)[None, :]))


@triton.jit
def load_weights(weights, group, index, W: tl.constexpr, P: tl.constexpr):
    column = (group * W.rows * W.chunks + index) * P.columns + tl.arange(0, P.columns)[None, :]
    return tl.load(weights + column * W.depth + tl.arange(0, W.depth)[:, None])


@triton.jit
def store(values, output, y, x, first_column, valid, BLOCK: tl.constexpr, P: tl.constexpr):
    result, pitch, _, height, width = output
    column = first_column + tl.arange(0, values.shape[1])[None, :]
    if P.channels == 3:
        pixel = column // 3
    else:  # in groups of 16, or the stores do not vectorise
        pixel = tl.max_constancy(column // 16, (1, 16)) // (P.channels // 16)
    inside = valid & (pixel < BLOCK) & (y < height) & (x + pixel >= 0) & (x + pixel < width)
    tl.store(result + y * pitch + x * P.channels + column, values, inside)


@triton.jit
def locate(rows, P: tl.constexpr):
    """This program's group, first step and first block, and the group's phases and first column."""
    group, first_step = tl.program_id(0) % P.groups, tl.program_id(1) * rows
    first_block = tl.program_id(0) // P.groups * P.tile_blocks
    phase_y, phase_x = group // (P.slices * P.phases_x), group // P.slices % P.phases_x
    return group, first_step, first_block, phase_y, phase_x, group % P.slices * P.columns


@triton.jit
def conv_gemm(sources, weights, output, steps, blocks, rows, P: tl.constexpr):
    """One tile of blocks, for one group."""
    group, first_step, first_block, phase_y, phase_x, first_column = locate(P.tile_rows, P)
    place = tl.arange(0, P.tile_rows * P.tile_blocks)[:, None]
    step, block = first_step + place // P.tile_blocks, first_block + place % P.tile_blocks
    sums = tl.zeros([P.tile_rows * P.tile_blocks, P.columns], tl.float32)
    for s in tl.static_range(len(sources)):
        for index in range(P.windows[s].rows * P.windows[s].chunks):
            inside_step, inside_block = tl.minimum(step, steps - 1), tl.minimum(block, blocks - 1)
            row, chunk = index // P.windows[s].chunks + phase_y, index % P.windows[s].chunks
            samples = load_window(sources[s], inside_step, inside_block, row, chunk, phase_x, P.windows[s])
            sums = tl.dot(samples, load_weights(weights[s], group, index, P.windows[s], P), sums)
    values = tl.maximum(sums + tl.load(output[2] + first_column + tl.arange(0, P.columns))[None, :], 0.0)
    if P.pooled:
        values = pair_max(values.to(tl.float16).reshape(P.tile_rows // 2, 2, P.tile_blocks * P.columns))
        quad = tl.arange(0, P.tile_rows * P.tile_blocks // 4)[:, None]
        values = pair_max(values.reshape(P.tile_rows * P.tile_blocks // 4, 2, P.columns))
        y, x = first_step // 2 + quad // (P.tile_blocks // 2), first_block // 2 + quad % (P.tile_blocks // 2)
        store(values, output, y, x, first_column, True, 1, P)
    else:
        y, x = step * P.phases_y + phase_y, block * (P.block * P.phases_x) + phase_x + P.shift
        store(values, output, y, x, first_column, True, P.block, P)


@triton.jit
def add_rows(sums, source, resident, step, block, phase_y, phase_x, W: tl.constexpr):
    """Add the input rows that a step brings to each `sums[age]`, which belongs to the output of step - age."""
    for row in tl.static_range(W.step_y):
        for chunk in tl.static_range(W.chunks):
            samples, updated = load_window(source, step, block, row + phase_y, chunk, phase_x, W), ()
            for age in tl.static_range(len(sums)):
                if age * W.step_y + row < W.rows:
                    updated += (tl.dot(samples, resident[(age * W.step_y + row) * W.chunks + chunk], sums[age]),)
                else:
                    updated += (sums[age],)
            sums = updated
    return sums


@triton.jit
def conv_stream(sources, weights, output, steps, blocks, rows, P: tl.constexpr):
    """Walk `rows` steps down a strip, with one accumulator for each unfinished output row."""
    group, first_step, first_block, phase_y, phase_x, first_column = locate(rows, P)
    block = first_block + tl.arange(0, P.tile_blocks)[:, None]
    bias = tl.load(output[2] + first_column + tl.arange(0, P.columns))[None, :]
    resident, open_rows, zero = (), (), tl.zeros([P.tile_blocks, P.columns], tl.float32)
    for s in tl.static_range(len(sources)):  # loaded outside the loop, the weights stay in shared memory
        matrices = ()
        for index in tl.static_range(P.windows[s].rows * P.windows[s].chunks):
            matrices += (load_weights(weights[s], group, index, P.windows[s], P),)
        resident += (matrices,)
    for _ in tl.static_range(P.lag):
        open_rows += (zero,)
    above = tl.zeros([P.tile_blocks, P.columns // P.block], tl.float16)
    for step in range(first_step, tl.minimum(first_step + rows, steps) + P.lag):
        sums = (zero,) + open_rows
        for s in tl.static_range(len(sources)):
            inside = tl.minimum(block, blocks - 1)
            sums = add_rows(sums, sources[s], resident[s], step, inside, phase_y, phase_x, P.windows[s])
        open_rows = ()
        for age in tl.static_range(P.lag):  # without this use, ptxas serialises every matrix instruction
            open_rows += (tl.maximum(sums[age], -3e38),)
        values, y = tl.maximum(sums[P.lag] + bias, 0.0), step - P.lag
        if not P.pooled:
            y_out, x_out = y * P.phases_y + phase_y, block * (P.block * P.phases_x) + phase_x + P.shift
            store(values, output, y_out, x_out, first_column, y >= first_step, P.block, P)
        elif P.block == 2:
            row = pair_max(values.to(tl.float16).reshape(P.tile_blocks, 2, P.columns // 2))
            store(tl.maximum(row, above), output, y >> 1, block, first_column, (y >= first_step) & (y % 2 == 1), 1, P)
            above = row
        else:
            pooled = pair_max(tl.maximum(values.to(tl.float16), above).reshape(P.tile_blocks // 2, 2, P.columns))
            y_out, x_out = y >> 1, first_block // 2 + tl.arange(0, P.tile_blocks // 2)[:, None]
            store(pooled, output, y_out, x_out, first_column, (y >= first_step) & (y % 2 == 1), 1, P)
            above = values.to(tl.float16)
