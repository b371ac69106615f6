"""The built-in model."""

import numpy as np
import pytest

import denoise
from denoise import metrics
from denoise.models.choice import draft_weights
from denoise_weights import builtin
from support import SAMPLES, cycles_render, display_psnr, exr_layer, relative_error


def test_it_is_under_500_kb():
    assert sum(len(builtin.read(name)) for name in builtin.BY_FAMILY.values()) < 500_000


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("mode", ["hdr", "ldr"])
def test_it_is_near_oidns_fast_model_and_oidn_runs_it(oidn, mode, count):
    color, *guides = cycles_render()[:count]
    images, reference = (
        [color if mode == "hdr" else color.clip(0, 1), *guides],
        exr_layer(SAMPLES / "still_life.reference.exr"),
    )
    ours = denoise.denoise(*images, mode=mode, quality="draft")
    assert display_psnr(ours, reference) > display_psnr(oidn(*images, mode=mode, quality="fast"), reference) - 1
    weights = draft_weights(mode, count - 1)
    exact = denoise.denoise(*images, mode=mode, weights=weights, exact=True)
    assert relative_error(exact, oidn(*images, mode=mode, weights=weights)) < 1e-3


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("tint", [(0.3, 0.3, 0.3), (0.6, 0.3, 0.1), (0.02, 0.05, 0.2)])
def test_a_noisy_wall_gets_no_tint_brightness_shift_or_grid(tint, count):
    grain = np.random.default_rng(0).gamma(4, 1 / 4, (192, 192, 1)) * np.random.default_rng(1).gamma(
        99, 1 / 99, (192, 192, 3)
    )
    guides = np.broadcast_to(tint, grain.shape), np.broadcast_to([0, -0.6, 0.8], grain.shape)
    wall = denoise.denoise(*(grain * tint, *guides)[:count], quality="draft")
    assert wall.mean((0, 1)) == pytest.approx(tint, rel=0.03)
    phases = metrics.display(wall).reshape(24, 8, 24, 8, 3).mean((0, 2))
    assert np.ptp(phases, axis=(0, 1)).max() < 1 / 255


def test_it_needs_no_download_and_is_offered_but_never_chosen(monkeypatch, tmp_path):
    monkeypatch.setenv("DENOISE_CACHE", str(tmp_path))
    with denoise.Denoiser() as default, pytest.raises(denoise.WeightsUnavailable, match="--quality draft"):
        default(*cycles_render())
    report = denoise.denoise_file(SAMPLES / "png8/box_color.png", tmp_path / "out.png", quality="draft")
    assert report.layers[0].model == "draft_ldr.tza with both guides"


@pytest.mark.parametrize("options", [{"mode": "lightmap"}, {"exact": True}, {"guides": "prefilter"}])
def test_what_it_cannot_do_names_the_remedy(options):
    with pytest.raises(denoise.OptionError, match="'fast'"):
        denoise.denoise(cycles_render()[0], quality="draft", **options)
