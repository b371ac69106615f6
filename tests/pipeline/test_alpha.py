"""Soft alpha, on real renders."""

import numpy as np
import pytest

import denoise
from denoise import metrics
from denoise.devices import discovery
from denoise.pipeline.runner import NetworkRunner
from support import SAMPLES, cycles_render, display_psnr, exr_layer


@pytest.fixture(scope="module")
def fur():
    noisy, reference = (
        exr_layer(SAMPLES / "fur.exr", "ViewLayer.Combined", "RGBA"),
        exr_layer(SAMPLES / "fur.reference.exr", "", "RGBA"),
    )
    return noisy, cycles_render("fur")[1:], reference


def over_white(image):
    return image[..., :3] + 1 - image[..., 3:]


def test_soft_alpha_is_denoised_and_solid_alpha_stays_exact(fur):
    noisy, guides, reference = fur
    kept, clean = (denoise.denoise(noisy, *guides, alpha=alpha) for alpha in ("keep", "denoise"))
    np.testing.assert_array_equal(kept[..., 3], noisy[..., 3])
    assert (
        display_psnr(over_white(clean), over_white(reference))
        > display_psnr(over_white(kept), over_white(reference)) + 5
    )
    around = np.lib.stride_tricks.sliding_window_view(noisy[..., 3], (5, 5))
    for solid in 0, 1:
        inside = (around == solid).all(axis=(2, 3))
        assert inside.any() and (clean[2:-2, 2:-2, 3][inside] == solid).all()


def test_straight_alpha_gives_the_same_composite_whatever_lies_under_zero(fur):
    noisy, guides, _ = fur
    alpha = noisy[..., 3:]
    straight = np.dstack(
        [np.divide(noisy[..., :3], alpha, out=np.full_like(noisy[..., :3], 9), where=alpha > 0), alpha]
    )
    result = denoise.denoise(straight, *guides, straight_alpha=True)
    result[..., :3] *= result[..., 3:]
    assert display_psnr(over_white(result), over_white(denoise.denoise(noisy, *guides))) > 50


def test_hard_alpha_costs_no_run_of_the_network_and_soft_alpha_one(fur, monkeypatch):
    noisy, guides, _ = fur
    hard, runs, run = np.dstack([noisy[..., :3], noisy[..., 3] > 0.5]), [], NetworkRunner.run
    monkeypatch.setattr(NetworkRunner, "run", lambda *it, **options: runs.append(1) or run(*it, **options))
    result = denoise.denoise(hard, *guides)
    assert len(runs) == 1
    denoise.denoise(noisy, *guides)
    assert len(runs) == 3
    np.testing.assert_array_equal(result, np.dstack([denoise.denoise(hard[..., :3], *guides), hard[..., 3]]))


@pytest.mark.parametrize("options", [{}, {"wrap": "xy"}, {"wrap": "x", "tile_size": 32}, {"noise": "correlated"}])
def test_repairs_on_a_gpu(fur, options):
    if not discovery.wgpu_gpus():
        pytest.skip("wgpu finds no adapter")
    images, steps = [image[50:71, 5:60].copy() for image in (fur[0], *fur[1])], []
    images[0][3, 4, 0] = np.inf
    on_gpu = denoise.denoise(*images, device="gpu", quality="draft", progress=steps.append, **options)
    assert display_psnr(on_gpu, denoise.denoise(*images, device="cpu", quality="draft", **options)) > 55
    fractions = [step.fraction for step in steps]
    assert fractions == sorted(fractions) and fractions.count(1) == 1 and steps[-1].region.area == 21 * 55


def test_colour_hidden_by_hard_straight_alpha_has_no_effect():
    image = np.random.default_rng(0).integers(100, 156, (40, 60, 4), np.uint8)
    image[..., 3] = np.arange(60) < 30
    image[..., 3] *= 255
    other = image.copy()
    other[:, 30:, :3] = 255
    result = denoise.denoise(image)
    np.testing.assert_array_equal(result[:, :30], denoise.denoise(other)[:, :30])
    np.testing.assert_array_equal(result[:, 30:], image[:, 30:])
    assert abs(result[:, 29, :3].mean() - 128) < 5
    image[..., 3] = 0
    np.testing.assert_array_equal(denoise.denoise(image)[..., :3], denoise.denoise(image[..., :3]))


def test_noisy_straight_alpha_adds_no_noise_to_a_plain_colour():
    image = np.zeros((40, 60, 4), np.uint8) + np.uint8([128, 102, 76, 0])
    image[..., 3] = np.random.default_rng(0).binomial(8, np.linspace(0, 0.3, 60), (40, 60)) * 255 // 8
    result = denoise.denoise(image)
    np.testing.assert_array_equal(result[..., :3], image[..., :3])
    assert np.diff(result[..., 3].astype(int)).std() < np.diff(image[..., 3].astype(int)).std() / 2


@pytest.mark.parametrize(("dtype", "value"), [("f2", np.nan), ("f4", np.nan), ("f4", -np.inf), ("f8", 1 - 1e-12)])
def test_one_odd_value_in_solid_alpha(fur, dtype, value):
    image = fur[0].astype(dtype)
    image[..., 3], image[9, 9, 3] = 1, value
    np.testing.assert_allclose(denoise.denoise(image)[..., 3], 1)


@pytest.mark.parametrize("straight", [False, True])
def test_nothing_outside_a_mask_is_used_or_changed(fur, straight):
    images, mask = [image.astype(float) for image in (fur[0], *fur[1])], np.zeros(fur[0].shape[:2], bool)
    mask[:, : mask.shape[1] // 2] = True
    options = {"mask": mask, "straight_alpha": straight, "guides": "prefilter", "quality": "fast"}
    expected = denoise.denoise(*images, **options)
    images[0][~mask], images[1][~mask], images[2][~mask] = (np.nan, 0.1, 0.2, np.nan), 0, 0
    np.testing.assert_array_equal(denoise.denoise(*images, **options), np.where(mask[..., None], expected, images[0]))


@pytest.mark.parametrize("straight", [True, False])
def test_an_srgb_cut_out_keeps_its_coverage(fur, straight):
    color, alpha = fur[0][..., :3], fur[0][..., 3:].clip(0, 1)
    image = (np.dstack([metrics.display(color / np.maximum(alpha, 1e-4)), alpha]) * 255 + 0.5).astype(np.uint8)
    if not straight:
        image[..., :3] = image[..., :3] * alpha
    assert denoise.denoise(image, straight_alpha=straight)[..., 3].mean() == pytest.approx(
        image[..., 3].mean(), rel=0.02
    )
