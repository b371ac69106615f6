"""The Hopper convolution, in Gluon. `ring_plan.py` explains its terms; P is its `RingPlan`.

One program for each multiprocessor walks down strips. A producer warp copies rows into a ring of stages, with
the copy engine supplying the zero padding, and consumer warpgroups take turns at the output rows. A tap is the
same rows seen from an address one pixel further on. That relies on the hardware's swizzle being a function of
the address, and on Gluon's private `_reinterpret`, hence the pinned Triton.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia import hopper
from triton.experimental.gluon.language.nvidia.hopper import mbarrier, tma
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from .plain import pair_max


@gluon.constexpr_function
def swizzled(width, rank=2):
    return gl.NVMMASharedLayout(min(128, 2 * width), 16, rank)


@gluon.jit
def matrix(memory, at, ROWS: gl.constexpr, WIDTH: gl.constexpr):
    """The matrix that starts `at` units into `memory`."""
    units = memory._reinterpret(gl.float16, [memory.shape[0] * 32, 16], gl.SwizzledSharedLayout(1, 1, 1, [0]))
    return units.index(at)._reinterpret(gl.float16, [ROWS, WIDTH], swizzled(WIDTH))


@gluon.jit
def as_box(tile):
    return tile._reinterpret(gl.float16, [1, 64, 1, tile.shape[1]], swizzled(tile.shape[1], 4))


@gluon.jit
def load_matrix(weights, resident, ready, index, M: gl.constexpr, P: gl.constexpr):
    corner = [index * P.columns, 0]
    tma.async_copy_global_to_shared(weights[M.descriptor], corner, ready, matrix(resident, M.at, P.columns, M.width))


@gluon.jit
def load_tile(sources, ring, full, slot, row, block, phase_y, phase_x, L: gl.constexpr, P: gl.constexpr):
    x = phase_x + (L.x - 1 + L.step_x)  # kept positive, because // truncates
    corner = [row * L.step_y + phase_y + (L.y - 1), block + x // L.step_x - 1, x % L.step_x, L.channel]
    filled = full.index(slot)
    tile = as_box(matrix(ring, slot * P.stage_units + L.at, 64, L.width))
    tma.async_copy_global_to_shared(sources[L.descriptor], corner, filled, tile)


@gluon.jit
def producer(sources, weights, shared, work, P: gl.constexpr):
    ring, resident, _, full, empty = shared
    first, steps, period, group, phase_y, phase_x, _ = work
    mbarrier.expect(full.index(P.slots), P.weight_bytes)
    for k in gl.static_range(len(P.matrices)):
        load_matrix(weights, resident, full.index(P.slots), group * len(P.matrices) + k, P.matrices[k], P)
    gdc_wait()  # everything above overlaps the end of the previous layer
    gdc_launch_dependents()
    for step in range(steps + P.depth - 1):
        slot, row, block = step % P.slots, (first + step) % period, (first + step) // period * P.tile_blocks
        mbarrier.wait(empty.index(slot), (step // P.slots + 1) % 2)
        mbarrier.expect(full.index(slot), P.stage_bytes)
        for k in gl.static_range(len(P.loads)):
            load_tile(sources, ring, full, slot, row, block, phase_y, phase_x, P.loads[k], P)


@gluon.jit
def multiply_tap(ring, resident, step, zero, sums, ADD: gl.constexpr, T: gl.constexpr, P: gl.constexpr):
    samples = matrix(ring, (step + T.stage) % P.slots * P.stage_units + zero + T.at, 64, T.width)
    weights = matrix(resident, zero + T.weight_at, P.columns, T.width).permute([1, 0])
    return hopper.warpgroup_mma(samples, weights, sums, use_acc=ADD, is_async=True)


@gluon.jit
def relu_half(x):
    """Marked impure so that it stays put: sunk below the next job, it keeps the sums alive and they spill."""
    return gl.inline_asm_elementwise("cvt.rn.relu.f16x2.f32 $0, $2, $1;", "=r,r,r", [x], gl.float16, False, 2)


@gluon.jit
def consumer(output, shared, work, INDEX: gl.constexpr, P: gl.constexpr):
    result, biases, height, width = output
    ring, resident, staging, full, empty = shared
    first, steps, period, _, phase_y, phase_x, first_column = work
    MMA: gl.constexpr = gl.NVMMADistributedLayout([3, 0], [4, 1], [16, P.columns, 16])
    place = gl.arange(0, 64, gl.SliceLayout(1, MMA))[:, None]
    column = gl.arange(0, P.columns, gl.SliceLayout(0, MMA))[None, :]
    bias = gl.load(biases + first_column + column)
    mbarrier.wait(full.index(P.slots), 0)
    for step in range(INDEX, steps, P.consumers):
        row, block = (first + step) % period, (first + step) // period * P.tile_blocks
        for age in gl.static_range(P.depth):
            mbarrier.wait(full.index((step + age) % P.slots), (step + age) // P.slots % 2)
        for job in gl.static_range(len(P.jobs)):
            sums = gl.zeros([64, P.columns], gl.float32, MMA)
            # Opaque to LLVM, which would otherwise keep every tap's addresses in registers, and spill.
            zero = gl.inline_asm_elementwise("mov.u32 $0, 0;", "=r", [], gl.int32, False, 1)
            for k in gl.static_range(len(P.jobs[job])):
                sums = multiply_tap(ring, resident, step, zero, sums, k > 0, P.jobs[job][k], P)
            sums = hopper.warpgroup_mma_wait(0, [sums])
            if job == len(P.jobs) - 1:
                for age in gl.static_range(P.depth):
                    mbarrier.arrive(empty.index((step + age) % P.slots))
            if P.last:
                sample = (block + place) * (3 * P.block) + column
                inside = (column < 3 * P.block) & (sample < width * 3) & (row < height) & (place < P.tile_blocks)
                gl.store(result + row * width * 3 + sample, gl.maximum(sums + bias, 0.0), inside)
            elif P.pooled and job > 0:
                values = gl.maximum(values, relu_half(sums + bias))  # noqa: F821
            else:
                values = relu_half(sums + bias)
            if not P.last and (not P.pooled or job == len(P.jobs) - 1):
                if P.pooled and P.block == 2:
                    values = pair_max(values.reshape(64, 2, P.columns // 2))
                tma.store_wait(0)
                staging.index(INDEX).store(values)
                hopper.fence_async_shared()
                gl.thread_barrier()
                corner = [row * P.phases_y + phase_y, block, phase_x + (0 if P.pooled else job), first_column]
                tma.async_copy_shared_to_global(result, corner, as_box(staging.index(INDEX)))
    tma.store_wait(0)


@gluon.jit
def conv_ring(sources, weights, output, period, total, share, P: gl.constexpr):
    """The strips are stacked into one column of `total` steps, `period` to a strip, and shared out evenly."""
    group, first = gl.program_id(0) % P.groups, gl.program_id(0) // P.groups * share
    steps = gl.minimum(share, total - first)
    phase_y, phase_x = group // (P.slices * P.phases_x), group // P.slices % P.phases_x
    work = (first, steps, period, group, phase_y, phase_x, group % P.slices * P.columns)
    resident = gl.allocate_shared_memory(gl.float16, [(P.weight_bytes + 1023) // 1024, 8, 64], swizzled(64))
    ring = gl.allocate_shared_memory(gl.float16, [P.slots * P.stage_units // 32 + 1, 8, 64], swizzled(64))
    staging = gl.allocate_shared_memory(gl.float16, [P.consumers, 64, P.stored_columns], swizzled(P.stored_columns))
    full = gl.allocate_shared_memory(gl.int64, [P.slots + 1, 1], mbarrier.MBarrierLayout())
    empty = gl.allocate_shared_memory(gl.int64, [P.slots, 1], mbarrier.MBarrierLayout())
    mbarrier.init(full.index(P.slots), count=1)  # for the weights
    for slot in gl.static_range(P.slots):
        mbarrier.init(full.index(slot), count=1)
        mbarrier.init(empty.index(slot), count=P.depth)
    for slot in gl.static_range(P.depth - 1):  # the first stages have fewer readers
        mbarrier.arrive(empty.index(slot), count=P.depth - 1 - slot)
    hopper.fence_async_shared()
    shared = (ring, resident, staging, full, empty)
    # The lists give the warps and the registers of each partition after the first.
    if P.consumers == 2:
        gl.warp_specialize(
            [
                (consumer, (output, shared, work, 0, P)),
                (consumer, (output, shared, work, 1, P)),
                (producer, (sources, weights, shared, work, P)),
            ],
            [4, 1],
            [232, 40],
        )
    else:
        gl.warp_specialize(
            [
                (consumer, (output, shared, work, 0, P)),
                (consumer, (output, shared, work, 1, P)),
                (consumer, (output, shared, work, 2, P)),
                (producer, (sources, weights, shared, work, P)),
            ],
            [4, 4, 1],
            [152, 152, 40],
        )
