"""Quality "best" on a bare picture: the mean of several turned runs."""

import numpy as np
import pytest

import denoise
from denoise import metrics
from support import SAMPLES, cycles_render, display_psnr, exr_layer, relative_error

CROP = np.s_[25:75, 50:121]


@pytest.fixture(scope="module")
def images():
    return [image[CROP] for image in cycles_render()]


@pytest.fixture(scope="module")
def best(images):
    return denoise.denoise(*images, quality="best")


def test_best_is_nearer_the_reference_than_high(images, best):
    reference = exr_layer(SAMPLES / "still_life.reference.exr")[CROP]
    assert display_psnr(best, reference) > display_psnr(denoise.denoise(*images, quality="high"), reference) + 0.1


def test_a_region_and_a_viewports_steps_give_the_same_pixels(images, best):
    region, out = np.s_[3:20, 40:66], np.zeros_like(best)
    denoise.denoise(*images, quality="best", region=region, out=out)
    assert relative_error(out[region], best[region]) < 2e-3
    out[region] = 0
    assert not out.any()
    with denoise.Denoiser(quality="best") as denoiser:
        assert list(denoiser.tiles(*images, out=out))
    assert relative_error(out, best) < 2e-3


@pytest.mark.usefixtures("float32")
def test_integers_are_rounded_once_and_alpha_keeps_its_place(images):
    shown = np.round(metrics.display(images[0]) * 255).astype(np.uint8)
    ours = denoise.denoise(np.dstack([shown, np.full_like(shown[..., 0], 255)]), quality="best")
    floats = denoise.denoise(shown / np.float32(255), quality="best", mode="srgb")
    assert abs(ours[..., :3] - floats * 255).max() < 0.55 and (ours[..., 3] == 255).all()


def test_a_bad_pixel_in_a_grey_picture_is_filled(images):
    grey = images[0][..., 1].copy()
    expected = denoise.denoise(grey, quality="best")
    grey[5, 7] = np.nan
    best, high = (display_psnr(denoise.denoise(grey, quality=it), expected) for it in ("best", "high"))
    assert best > max(45, high + 3)


def test_only_the_finished_mean_is_reported(images, best):
    out, seen = np.zeros_like(best), []

    def follow(progress):
        seen.append(progress.fraction)
        assert progress.region is None or np.array_equal(out[progress.region.slices], best[progress.region.slices])

    denoise.denoise(*images, quality="best", out=out, progress=follow)
    assert seen == sorted(seen) and seen.count(1) == 1 and any(0.5 < it < 1 for it in seen)


def test_exact_turns_nothing(images):
    np.testing.assert_array_equal(*(denoise.denoise(*images, quality=it, exact=True) for it in ("best", "high")))
