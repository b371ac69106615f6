"""Futures, threads, forks, pickles and long lives."""

import asyncio
import gc
import os
import pickle
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np
import psutil
import pytest

import denoise
from networks import noise, tiny_weights

OPTIONS = {"device": "cpu", "weights": tiny_weights(), "mode": "hdr", "threads": 2}


@pytest.fixture
def denoiser():
    with denoise.Denoiser(**OPTIONS, tile_size=32) as denoiser:
        yield denoiser


def test_submit(denoiser):
    images = noise(40, 50)
    future = denoiser.submit(*images)
    assert isinstance(future, Future)
    np.testing.assert_array_equal(future.result(60), denoiser(*images))
    assert not future.cancel()
    with pytest.raises(denoise.ImageError):
        denoiser.submit(images[0], images[1][1:])
    with pytest.raises(denoise.WeightsError):
        denoiser.submit(images[0]).result(60)

    async def awaited():
        return await asyncio.wrap_future(denoiser.submit(*images))

    np.testing.assert_array_equal(asyncio.run(awaited()), future.result())


@pytest.mark.parametrize("ending", ["cancel", "close"])
def test_running_and_waiting_futures_are_stopped_and_leave_an_in_place_image(denoiser, ending):
    images, started, futures = noise(90, 140), threading.Event(), []
    before = images[0].copy()

    def hold(progress):
        if progress.fraction > 0.3:
            started.set()
            while not futures[0]._stop:
                threading.Event().wait(0.001)

    futures += [denoiser.submit(*images, out=images[0], progress=hold)]
    futures += [denoiser.submit(*images, out=images[0])]
    assert started.wait(60) and futures[0].running() and not futures[1].running()
    if ending == "cancel":
        assert futures[1].cancel() and futures[0].cancel()
        assert denoiser.submit(*images).result(60).shape == before.shape
    else:
        denoiser.close()
    assert not wait(futures, 60).not_done and all(future.cancelled() for future in futures)
    np.testing.assert_array_equal(images[0], before)


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("at", [0, 0.5, 1])
def test_cancelling_at_the_start_middle_and_end_then_running_again(denoiser, at, in_place):
    images = noise(70, 100)
    before, expected = images[0].copy(), denoiser(*images)
    out = images[0] if in_place else np.empty_like(before)
    with pytest.raises(denoise.Cancelled):
        denoiser(*images, out=out, progress=lambda progress: progress.fraction < at)
    np.testing.assert_array_equal(images[0], before)
    np.testing.assert_array_equal(denoiser(*images, out=out), expected)


def test_sizes_going_up_and_down(denoiser):
    for size in (0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (90, 200), (17, 3), (200, 90), (2, 2):
        with denoise.Denoiser(**OPTIONS, tile_size=32) as fresh:
            np.testing.assert_array_equal(denoiser(*noise(*size)), fresh(*noise(*size)))


@pytest.mark.parametrize("shared", [True, False])
def test_eight_threads_get_right_results(denoiser, shared):
    jobs = [noise(20 + 7 * n, 90 - 5 * n) for n in range(16)]

    def run(images):
        return (denoiser if shared else denoise.Denoiser(**OPTIONS, tile_size=32))(*images)

    with ThreadPoolExecutor(8) as pool:
        for images, result in zip(jobs, list(pool.map(run, jobs)), strict=True):
            np.testing.assert_array_equal(result, denoiser(*images))


def test_pickling_keeps_the_options(denoiser):
    expected = denoiser(*noise(20, 30))
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(denoiser))(*noise(20, 30)), expected)


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_another_thread_is_in_a_call(denoiser):
    images, inside, forked = noise(70, 100), threading.Event(), threading.Event()
    expected = denoiser(*images)
    future = denoiser.submit(*images, progress=lambda at: at.fraction < 0.3 or inside.set() or forked.wait(60))
    assert inside.wait(60)
    if not (child := os.fork()):
        try:
            os._exit(not np.array_equal(denoiser.submit(*images).result(60), expected))
        finally:
            os._exit(2)
    forked.set()
    assert os.waitpid(child, 0)[1] == 0
    np.testing.assert_array_equal(future.result(60), expected)


def test_closing_frees_threads_and_memory():
    before = set(threading.enumerate())
    with denoise.Denoiser(**OPTIONS) as denoiser:
        denoiser.submit(*noise(200, 300)).result(60)
        started, backend = set(threading.enumerate()) - before, denoiser._devices._engines[None]._backend
        assert started and backend.memory.size
    for thread in started:
        thread.join(60)
    assert not any(thread.is_alive() for thread in started) and not backend.memory.size
    with pytest.raises(denoise.DenoiseError, match="closed"):
        denoiser.submit(*noise(2, 2))


def test_memory_is_flat_over_thousands_of_calls():
    images, resident = noise(16, 24), []
    with denoise.Denoiser(**OPTIONS | {"threads": 1}) as denoiser:
        for count in 400, 3000:
            for number in range(count):
                denoiser(*(image[: 2 + number % 15, : 2 + number % 23] for image in images))
            gc.collect()
            resident.append(psutil.Process().memory_info().rss)
    assert resident[1] - resident[0] < 1.5e6


def test_a_future_that_waits_for_its_turn_is_cancelled_at_once(denoiser):
    images, answers = noise(20, 30), []

    def submit_and_cancel(at):
        if not answers:
            future = denoiser.submit(*images)
            wait([future], 0.1)
            answers.append(future.cancel())

    denoiser(*images, progress=submit_and_cancel)
    assert answers == [True]


def test_a_numpy_false_cancels_and_odd_arguments_are_refused(denoiser):
    images = noise(20, 30)
    with pytest.raises(denoise.Cancelled):
        denoiser(*images, progress=lambda at: np.float32(at.fraction) < 0.5)
    for extras in {"progress": 3}, {"notices": ()}:
        with pytest.raises(denoise.OptionError):
            denoiser(*images, **extras)
    with pytest.raises(denoise.ImageError, match="out"):
        denoiser.tiles(*images)
