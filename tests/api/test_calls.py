"""What a call promises about its output, its progress, and the denoiser's state afterwards."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import denoise
from denoise import Cancelled, DenoiseError, Denoiser
from networks import interpret, noise, tiny_weights
from support import cycles_render, relative_error

OPTIONS = {
    "device": "cpu",
    "weights": tiny_weights(),
    "mode": "hdr",
    "tile_size": 48,
    "threads": 3,
    "noise": "independent",
}


@pytest.fixture(scope="module")
def denoiser():
    with Denoiser(**OPTIONS) as denoiser:
        yield denoiser


@pytest.mark.parametrize("which", range(3), ids=["color", "albedo", "normal"])
def test_in_place(denoiser, which):
    images = noise(70, 130)
    expected = denoiser(*images)
    assert denoiser(*images, out=images[which]) is images[which]
    np.testing.assert_array_equal(images[which], expected)


@pytest.mark.parametrize("view", [np.s_[5:, 3:], np.s_[69::-1, 129::-1, ::-1]], ids=["shifted", "reversed"])
def test_overlapping_output(denoiser, view):
    canvas, (_, *guides) = noise(75, 133, channels=4)[0], noise(70, 130)
    color = canvas[:70, :130]
    expected = denoiser(color, *guides)
    denoiser(color, *guides, out=canvas[view])
    np.testing.assert_array_equal(canvas[view], expected)


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize("subclass", [np.asmatrix, np.ma.array])
def test_output_of_an_array_subclass(denoiser, subclass):
    images = [image[..., 0] for image in noise(9, 11)]
    out = subclass(np.zeros((9, 11), np.float32))
    assert denoiser(*images, out=out) is out
    np.testing.assert_array_equal(np.asarray(out), denoiser(*images))


@pytest.mark.parametrize("shape", [(0, 0), (0, 7, 3), (7, 0, 4), (0, 0, 1)])
def test_empty_images(denoiser, shape):
    empty, reports = np.zeros(shape, np.float16), []
    result = denoiser(empty, empty, empty, progress=reports.append)
    assert (result.shape, result.dtype, reports[-1].fraction) == (shape, np.float16, 1)


@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (1, 700), (700, 1), (15, 17), (16, 16), (17, 15)])
@pytest.mark.usefixtures("float32")
def test_tiny_images(shape):
    ours = denoise.denoise(*noise(*shape), **OPTIONS)
    assert relative_error(ours, interpret(tiny_weights(), *noise(*shape), exact=False)) < 2e-4


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("mode", ["hdr", "lightmap"])
def test_extreme_samples_give_finite_results(dtype, mode):
    info = np.finfo(dtype)
    extremes = np.array([0, np.nan, np.inf, -np.inf, info.max, info.min, info.smallest_subnormal, 1], dtype)
    for image in (np.random.default_rng(0).choice(extremes, (20, 23, 3)), np.full((5, 5), np.inf, dtype)):
        result = denoise.denoise(image, device="cpu", mode=mode)
        assert np.isfinite(result).all()


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("guides", ["noisy", "prefilter"])
def test_progress_rises_and_names_each_pixel_once_it_is_finished(in_place, guides):
    images = [image[:40, :70].copy() for image in cycles_render()]
    out = images[0] if in_place else np.zeros_like(images[0])
    fractions, shown, covered = [], np.zeros_like(out), np.zeros(out.shape, int)

    def show(progress):
        fractions.append(progress.fraction)
        if progress.region:
            shown[progress.region.slices] = out[progress.region.slices]
            covered[progress.region.slices] += 1

    denoise.denoise(*images, out=out, progress=show, device="cpu", quality="fast", guides=guides, tile_size=48)
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1) and len(set(fractions)) > 2
    assert (covered == 1).all()
    np.testing.assert_array_equal(shown, out)


@pytest.mark.parametrize("stop_at", [0, 0.1, 0.5, 0.9])
@pytest.mark.parametrize("error", [Cancelled, KeyboardInterrupt])
def test_a_stopped_call_keeps_the_input_and_leaves_the_denoiser_usable(denoiser, stop_at, error):
    images, calls_after = noise(90, 140), []
    expected = denoiser(*images)

    def stop(progress):
        if progress.fraction < stop_at:
            return True
        calls_after.append(progress)
        if error is KeyboardInterrupt:
            raise KeyboardInterrupt
        return False

    with pytest.raises(error):
        denoiser(*images, out=images[0], progress=stop)
    assert len(calls_after) == 1
    np.testing.assert_array_equal(images[0], noise(90, 140)[0])
    np.testing.assert_array_equal(denoiser(*images), expected)


def test_a_callback_cannot_enter_or_close_its_denoiser(denoiser):
    images = noise(8, 8)
    for misuse in (lambda _: denoiser(*images), lambda _: denoiser.close()):
        with pytest.raises(DenoiseError, match="progress callback"):
            denoiser(*images, progress=misuse)
    assert denoiser(*images).shape == (8, 8, 3)


def test_calls_from_several_threads_take_turns(denoiser):
    jobs = [noise(20 + 9 * i, 90 - 7 * i) for i in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda images: denoiser(*images), jobs))
    for images, result in zip(jobs, results, strict=True):
        np.testing.assert_array_equal(result, denoiser(*images))


def test_no_image_is_kept():
    with Denoiser(**OPTIONS) as denoiser:
        images = [image.copy() for image in noise(20, 20)]
        references = [weakref.ref(image) for image in (*images, denoiser(*images))]
        del images
        gc.collect()
        assert all(reference() is None for reference in references)


def test_a_closed_denoiser_refuses():
    with Denoiser(**OPTIONS) as denoiser:
        denoiser(*noise(4, 4))
    denoiser.close()
    with pytest.raises(DenoiseError, match="closed"):
        denoiser(*noise(4, 4))
