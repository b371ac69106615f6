"""Compiled image programs against the numpy interpreter, which is itself held to results worked out directly."""

import gc
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denoise_kernels import pixels
from denoise_kernels.cpu import launcher
from denoise_kernels.cpu import programs as cpu_programs
from denoise_kernels.cpu.programs import CompiledProgram
from denoise_kernels.cpu.tables import SAMPLE_TYPES, address
from denoise_kernels.cpu.target import host_targets
from denoise_kernels.expressions import SAMPLE, Expr, evaluate
from denoise_kernels.programs import COLUMN, ROW, ImageProgram, filtered, gather, interpret, local, parameter, read
from denoise_kernels.regions import Region, Span
from kernels.cpu.guards import GuardedScratch, laid_out, only_view_was_written

RED, GREEN, OTHER = read(0, 0), read(0, 1), read(1, 0)
BLURRED = filtered(RED * GREEN, (0.25, 0.5, 0.25), step=2)
PROGRAM = ImageProgram.of(
    {
        (0, 0): local(Expr.at_most, BLURRED - OTHER.at(-3, 5), 1).clipped(0, 200),
        (0, 1): gather(0, 2, ROW + GREEN.floor() - 4, COLUMN.at(0, 2) * parameter(0)).at(1, 0),
        (0, 2): (abs(RED - BLURRED) + 1).sqrt().if_at_most(2, ROW / (COLUMN + 1), 7 - GREEN.log2().at_least(0)),
        (1, 0): RED.at(0, -1),
        (1, 1): parameter(1),
        (1, 2): GREEN,
    }
)


def whole(image):
    return Region(*(Span(0, size) for size in image.shape[:2]))


def both(program, inputs, shapes, parameters=(), threads=2, target=None):
    results = [[np.zeros(shape, np.float32) for shape in shapes] for _ in range(2)]
    CompiledProgram(program, None, target=target).run(inputs, results[0], parameters, whole(results[0][0]), threads)
    interpret(program, inputs, results[1], parameters, whole(results[1][0]))
    return results


def test_the_interpreter_shifts_repeats_edges_and_gathers():
    image = np.arange(12, dtype=np.float32).reshape(3, 4, 1)
    program = ImageProgram.of({(0, 0): RED.at(1, -1), (0, 1): gather(0, 0, 2 - ROW, COLUMN * 1.5), (0, 2): RED})
    assert program.reach == (0, 1, 1, 0)
    for (result,) in both(program, [image], [(3, 4, 3)]):
        assert result[..., 0].tolist() == [[4, 4, 5, 6], [8, 8, 9, 10], [8, 8, 9, 10]]
        assert result[..., 1].tolist() == [[8, 9, 11, 11], [4, 5, 7, 7], [0, 1, 3, 3]]


@pytest.mark.parametrize("target", host_targets(), ids=lambda target: target.vectors.name)
def test_tiles_and_threads_change_nothing(target, monkeypatch):
    monkeypatch.setattr(cpu_programs, "TASK_PIXELS", 1)
    inputs = [np.random.default_rng(n).uniform(1, 9, (70, 1100, 3)).astype(np.float32) for n in (0, 1)]
    ours, expected = both(PROGRAM, inputs, [(70, 1100, 3)] * 2, (0.5, 3.0), 3, target)
    np.testing.assert_allclose(ours, expected, 1e-5, 1e-4)
    np.testing.assert_array_equal(both(PROGRAM, inputs, [(70, 1100, 3)] * 2, (0.5, 3.0), 1, target)[0], ours)


@given(
    size=st.tuples(st.integers(1, 40), st.integers(1, 40)),
    dtype=st.sampled_from(SAMPLE_TYPES),
    channels=st.sampled_from([3, 4]),
    order=st.permutations(range(3)),
    steps=st.tuples(*[st.sampled_from([1, 1, -1, 2])] * 3),
    corner=st.tuples(st.integers(0, 5), st.integers(0, 5)),
)
def test_any_layout_and_region_stays_in_bounds(size, dtype, channels, order, steps, corner):
    values = np.random.default_rng(0).integers(1, 9, (*size, channels)).astype(dtype)
    inputs = [laid_out(values, order, steps)[0], values[:3, :2]]
    outputs = [laid_out(np.zeros_like(values), order, steps, offset) for offset in (0, 1)]
    region, expected = Region(*map(Span, corner, size)), [np.zeros_like(values) for _ in outputs]
    with pytest.MonkeyPatch.context() as patch:
        scratch = GuardedScratch(patch)
        patch.setattr(launcher, "uncleared", lambda size: (memory := scratch._allocate(size), address(memory)))
        CompiledProgram(PROGRAM, None).run(inputs, [view for view, _ in outputs], (0.5, 3.0), region, 2)
    if min(span.size for span in region) > 0:
        interpret(PROGRAM, inputs, expected, (0.5, 3.0), region)
        assert scratch.intact()
    for (view, buffer), wanted in zip(outputs, expected, strict=True):
        np.testing.assert_allclose(view, wanted, 2e-3, 1 if dtype.kind == "u" else 1e-4)
        assert only_view_was_written(view, buffer)


def test_rows_can_be_summed_instead_of_stored():
    image, totals = np.random.default_rng(0).random((70, 1101, 2), np.float32), np.zeros((70, 1, 1), np.float32)
    CompiledProgram(ImageProgram.of({(0, 0): RED * GREEN}), None, True).run([image], [totals], (), whole(image), 2)
    np.testing.assert_allclose(totals.ravel(), image.prod(axis=2).sum(axis=1), 1e-5)


def test_an_address_is_the_one_that_numpy_reports():
    image = np.zeros((5, 7, 3), np.float16)
    for view in image, image[::-1, 2:, 1], np.broadcast_to(image[3, 1], (4, 3)), np.frombuffer(b"abcd", np.uint8)[1:]:
        assert address(view) == view.ctypes.data


def test_wild_coordinates_read_the_edges():
    places = np.float32([[[np.nan], [np.inf], [-np.inf], [1e30], [1.9]]])
    program = ImageProgram.of({(0, 0): gather(1, 0, RED, RED)})
    for (result,) in both(program, [places, np.arange(9, dtype=np.uint8).reshape(3, 3, 1)], [(1, 5, 1)]):
        assert result.ravel().tolist() == [0, 8, 0, 8, 4]


def test_a_long_program_may_overwrite_its_input():
    value, early = RED, [RED * number for number in range(40)]
    for number in range(1500):
        value = value * 0.5 + early[number % 40]
    program = ImageProgram.of({(0, 0): GREEN, (0, 1): value})
    image = np.random.default_rng(0).random((9, 600, 2), np.float32)
    expected = both(program, [image], [image.shape])[1][0]
    CompiledProgram(program, None).run([image], [image], (), whole(image))
    np.testing.assert_allclose(image, expected, 1e-5)


def test_deep_expressions_that_were_built_twice_are_computed_once():
    def squared_often():
        value = RED
        for _ in range(2000):
            value = value * value
        return value

    assert len(ImageProgram.of({(0, 0): squared_often(), (0, 1): squared_often()}).instructions) == 2001


def test_evaluating_a_curve_takes_little_more_than_its_result():
    samples = np.ones((500, 500, 3), np.float32)
    gc.disable()
    tracemalloc.start()
    try:
        result = evaluate(pixels.PU.inverse(pixels.PU.forward(SAMPLE)), samples)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        gc.enable()
    assert peak < 1.5 * samples.nbytes
    np.testing.assert_allclose(result, 1, 1e-4)
