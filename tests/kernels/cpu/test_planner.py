"""Plans are data, so their safety and their scaling are checked without running them."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denoise.devices.tiling import plan_tiles
from denoise_kernels.cpu import planner
from denoise_kernels.cpu.packing import Packed
from denoise_kernels.cpu.stages import Staging
from denoise_kernels.cpu.storage import place_rings
from denoise_kernels.cpu.tables import CELL_BYTES, MARGIN, Cursor, Layer, Task
from denoise_kernels.regions import Region, Span, halo
from denoise_kernels.winograd import SCHEMES
from networks import network_of

MODELS = "rt_hdr_alb_nrm_small.tza", "rt_hdr_alb_nrm.tza", "rt_hdr_calb_cnrm_large.tza"


@cache
def staging_of(name, precise):
    return Staging(network_of(name).graph, precise)


def plan_of(staging, height, width, output, threads):
    packed = {node.name: Packed(np.zeros(1), np.zeros(1), 1, False) for node in staging.graph.nodes}
    return planner.plan_tile(staging, packed, height, width, output, threads)


@pytest.mark.parametrize("precise", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_splitting_1080p_for_many_threads_adds_little_work(name, precise):
    staging, output = staging_of(name, precise), Region(Span(0, 1080), Span(0, 1920))
    plans = {threads: plan_of(staging, 1088, 1920, output, threads) for threads in (1, 16, 64)}
    for threads, limit in ((16, 1.15), (64, 1.35)):
        plan = plans[threads]
        assert plan.work_before[-1] <= limit * plans[1].work_before[-1]
        # With a barrier after each stage, and tasks going to whichever thread is free, few threads idle.
        busy = np.zeros(threads)
        for index, (task, work) in enumerate(zip(map(Task._make, plan.tasks), np.diff(plan.work_before), strict=True)):
            if task.ready_after == index:
                busy[:] = busy.max()
            busy[busy.argmin()] += work
        assert plan.work_before[-1] / (threads * busy.max()) > 0.8


@given(
    name=st.sampled_from(MODELS),
    precise=st.booleans(),
    size=st.tuples(st.integers(1, 1500), st.integers(1, 2500)),
    tile_size=st.sampled_from([None, 200, 1000]),
    choice=st.integers(0, 1000),
    threads=st.integers(1, 64),
)
def test_tasks_partition_each_result_and_stay_inside_their_storage(name, precise, size, tile_size, choice, threads):
    staging = staging_of(name, precise)
    tiles = plan_tiles(*size, halo(staging.graph), 16, tile_size, lambda *_: True)
    window, kept = tiles[choice % len(tiles)]
    output = Region(*(span.moved(-seen.start) for span, seen in zip(kept, window, strict=True)))
    height, width = window.rows.size, window.columns.size
    plan = plan_of(staging, height, width, output, threads)
    assert plan.arena_bytes <= planner.arena_bytes(staging, height, width)
    layers, cursors = [Layer(*row) for row in plan.layers.tolist()], [Cursor(*row) for row in plan.cursors.tolist()]
    tasks = [Task(*row) for row in plan.tasks.tolist()]
    firsts = sorted({task.first_layer for task in tasks})
    for stage, first in zip(staging.stages, firsts, strict=True):
        own, last = [task for task in tasks if task.first_layer == first], layers[first + len(stage) - 1]
        assert {task.ready_after for task in own} == {sum(task.first_layer < first for task in tasks)}
        for offset, ring in enumerate(layers[first : first + len(stage) - 1]):
            widest = max(c.right - c.left for c in (cursors[task.first_cursor + offset] for task in own))
            assert (widest + 2 * MARGIN) * CELL_BYTES <= ring.group_bytes
            end = ring.offset_bytes - MARGIN * CELL_BYTES + ring.ring_rows * ring.groups * ring.group_bytes
            assert end <= place_rings(staging, stage)[1]
        parts = [cursors[task.first_cursor + len(stage) - 1] for task in own]
        top, bottom = min(part.top for part in parts), max(part.bottom for part in parts)
        left, right = min(part.left for part in parts), max(part.right for part in parts)
        covered = np.zeros((bottom - top, right - left), np.uint8)
        for part in parts:
            covered[part.top - top : part.bottom - top, part.left - left : part.right - left] += 1
        assert (covered == 1).all()
        if last.shared:
            start = last.offset_bytes + (left - MARGIN) * CELL_BYTES
            assert bottom - top <= last.ring_rows and (right - left + 2 * MARGIN) * CELL_BYTES <= last.group_bytes
            assert 0 <= start <= plan.arena_bytes - last.ring_rows * last.groups * last.group_bytes
        else:
            assert Region(Span(top, bottom), Span(left, right)) == output


@pytest.mark.parametrize("scheme", SCHEMES, ids=lambda scheme: f"F{scheme.patch}")
def test_winograd_is_a_correlation(scheme):
    rng = np.random.default_rng(0)
    taps, samples = rng.normal(size=(3, 3)), rng.normal(size=(scheme.side, scheme.side))

    def along_both_axes(transform, square):
        return np.array(transform(np.array(transform(square)).T)).T

    weights = (scheme.filter_transform @ taps.ravel()).reshape(samples.shape)
    result = along_both_axes(scheme.inverse, weights * along_both_axes(scheme.forward, samples))
    windows = np.lib.stride_tricks.sliding_window_view(samples, (3, 3))
    np.testing.assert_allclose(result, np.einsum("yxij,ij->yx", windows, taps), atol=1e-11)
    small = samples[0, : scheme.patch // 2 + 2]
    doubled = scheme.forward(small.repeat(2)[1:-1])
    np.testing.assert_allclose(np.insert(scheme.forward_upsampled(small), 2, 0), doubled, atol=1e-12)
