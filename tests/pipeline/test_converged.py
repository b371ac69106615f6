"""Converged detail survives, noise and fireflies still go, and clean guides skip their prefilter."""

import numpy as np
import pytest

import denoise
from denoise.pipeline.runner import NetworkRunner
from support import SAMPLES, cycles_render, display_psnr, exr_layer

SIZE = 64
UP = np.broadcast_to(np.float32([0, 0, 1]), (SIZE, SIZE, 3))
STARS = np.s_[[3, 8, 14, 19, 11, 5], [6, 17, 30, 41, 55, 47]]


def noisy(clean, samples, seed=0):
    return (clean * np.random.default_rng(seed).gamma(samples, 1 / samples, clean.shape)).astype(np.float32)


def speckled(seed=1):
    """An albedo whose every pixel differs, as noise would."""
    return (np.random.default_rng(seed).uniform(0.2, 0.8, (SIZE, SIZE, 1)) * (1, 0.8, 0.6)).astype(np.float32)


def waves():
    """An albedo with texture that a pixel filter has smoothed."""
    rows, columns = np.mgrid[:SIZE, :SIZE, :1][:2]
    return ((0.5 + 0.2 * np.sin(rows * 0.9) * np.sin(columns * 0.7)) * (1, 0.8, 0.6)).astype(np.float32)


def landscape(sky=0.01):
    """Noisy ground under a sky without noise, where the guides show that nothing was hit."""
    color, albedo, normal = noisy(np.full((SIZE, SIZE, 3), 0.3), 4), np.full_like(UP, 0.5), UP.copy()
    color[:28], albedo[:28], normal[:28] = sky, 0, 0
    return color, albedo, normal


@pytest.fixture
def runs(monkeypatch):
    """The modes of the networks that ran over whole images."""
    modes, run = [], NetworkRunner.run

    def counted(self, images, *arguments, **keywords):
        modes.extend([self.step.mode] * (images[0].image.shape[:2] == (SIZE, SIZE)))
        return run(self, images, *arguments, **keywords)

    monkeypatch.setattr(NetworkRunner, "run", counted)
    return modes


@pytest.mark.parametrize("told", [{}, {"samples": 4096}, {"max_samples": 4096}])
@pytest.mark.parametrize("quality", ["balanced", "high"])
def test_texture_of_one_pixel_survives_under_converged_light(quality, told):
    albedo = speckled()
    color = noisy(albedo / 2, 4096)
    result = denoise.denoise(color, albedo, UP, quality=quality, **told)
    assert display_psnr(result, albedo / 2) > display_psnr(color, albedo / 2) - 1


def test_texture_of_one_pixel_survives_without_a_normal():
    albedo = speckled()
    color = noisy(albedo / 2, 4096)
    result = denoise.denoise(color, albedo, samples=4096)
    assert display_psnr(result, albedo / 2) > display_psnr(color, albedo / 2) - 1


def test_the_draft_model_keeps_texture_once_it_is_told_the_count():
    albedo = speckled()
    color = noisy(albedo / 2, 4096)
    result = denoise.denoise(color, albedo, UP, quality="draft", samples=4096)
    assert display_psnr(result, albedo / 2) > display_psnr(color, albedo / 2) - 1


@pytest.mark.parametrize(("light_samples", "told"), [(4096, {"samples": 4}), (16, {}), (16, {"max_samples": 4096})])
def test_an_albedo_that_may_be_noise_is_still_smoothed(light_samples, told):
    albedo = speckled()
    result = denoise.denoise(noisy(albedo / 2, light_samples), albedo, UP, quality="high", **told)
    assert result[..., 0].std() < albedo[..., 0].std() / 8


@pytest.mark.parametrize(("sky", "count"), [(0.01, 3), (0, 3), (0.01, 1)])
def test_stars_keep_their_light_while_the_ground_is_denoised(sky, count):
    images = landscape(sky)
    images[0][STARS] = 1
    result = denoise.denoise(*images[:count])
    assert result[STARS].min() > 0.95
    assert result[36:].std() < images[0][36:].std() / 5


def bokeh(samples, seed=0):
    """The clean and the noisy picture of a defocused lamp in the sky, which one sample in 200 hits."""
    rows, columns, _ = np.mgrid[:SIZE, :SIZE, :1]
    chance = (np.hypot(rows - 32, columns - 32) < 18) / 200
    hits = np.random.default_rng(seed).binomial(samples, chance) / samples
    return [np.float32([0.03, 0.05, 0.1]) + 20 * it.astype(np.float32) for it in (chance, hits)]


@pytest.mark.parametrize("guides", [0, 1, 2])
@pytest.mark.parametrize(("samples", "told"), [(8, True), (32, True), (32, False), (128, True)])
def test_the_rare_hits_of_a_defocused_lamp_are_not_stars(monkeypatch, samples, told, guides):
    clean, color = bokeh(samples)
    images = (color, color, np.zeros_like(color))[: 1 + guides]  # These are the guides that Cycles gives a lamp.
    result = denoise.denoise(*images, quality="high", max_samples=samples if told else None)
    monkeypatch.setattr("denoise.pipeline.plan.plan_detail", lambda *_, **__: None)
    plain = denoise.denoise(*images, quality="high", max_samples=samples if told else None)
    assert display_psnr(result, clean) > display_psnr(plain, clean) - 0.5


def test_averaged_renders_tell_a_firefly_in_the_sky_from_a_star():
    renders = [landscape()[0] for _ in range(4)]
    for seed, color in enumerate(renders):
        color[28:], color[10, 10] = noisy(color[28:], 4, seed), 1
    renders[0][10, 50] = 4
    result = denoise.denoise_average(renders)
    assert result[10, 10].min() > 0.95
    assert result[10, 50].max() < 0.5


@pytest.mark.parametrize("told", [{}, {"samples": 1024}])
def test_a_field_of_stars_survives(told):
    color = np.full_like(UP, 0.01)
    color[stars := np.random.default_rng(0).random((SIZE, SIZE)) < 0.01] = 1
    assert denoise.denoise(color, color, np.zeros_like(UP), **told)[stars].min() > 0.95


@pytest.mark.parametrize("told", [{}, {"samples": 4096}])
@pytest.mark.parametrize("level", [0, 0.2])
def test_fireflies_on_a_surface_without_other_noise_go(level, told):
    color, albedo = np.full_like(UP, level), np.full_like(UP, 0.5)
    color[40:] = noisy(np.full_like(UP[40:], 0.2), 4096)
    color[STARS] = 20
    result, plain = (denoise.denoise(color, albedo, UP, **it) for it in (told, {"exact": True}))
    assert result[STARS].max() < 1.2 * plain[STARS].max() + 0.05


@pytest.mark.parametrize(("side", "in_sky"), [(1, True), (3, True), (3, False), (5, False)])
@pytest.mark.parametrize("level", [1e5, 1e7])
def test_a_small_sun_keeps_its_light_and_does_not_glow(side, in_sky, level):
    color, albedo, normal = landscape(0.4)
    top = 12 if in_sky else 44
    color[top : top + side, 30 : 30 + side] = level
    result, near = denoise.denoise(color, albedo, normal), np.s_[top - 4 : top + 9, 26:39]
    assert result[near].sum() == pytest.approx(color[near].sum(), rel=0.02)
    assert np.count_nonzero(result[near] > 2 * color[near].clip(0.4)) == 0


def test_faint_bumps_survive():
    rows, columns = np.mgrid[:SIZE, :SIZE].astype(np.float32)
    slope = 0.03 * np.sin(rows * 1.9 + np.sin(columns)) * np.sin(columns * 1.7 + np.sin(rows * 0.6))
    normal = np.dstack([slope, slope * 0, np.sqrt(1 - slope**2)])
    albedo = np.broadcast_to(np.float32([0.7, 0.25, 0.1]), UP.shape)
    clean = albedo * (0.5 + 0.3 * slope[..., None])
    color = noisy(clean, 200_000)
    assert display_psnr(denoise.denoise(color, albedo, normal), clean) > display_psnr(color, clean) - 1


def test_thin_sticks_against_the_sky_survive_without_a_count():
    color, albedo, normal = landscape()
    sticks = np.s_[:20, 4::8]
    coverage = np.random.default_rng(2).uniform(0.2, 0.8, (20, 8, 1))
    albedo[sticks], normal[sticks], color[sticks] = 0.5 * coverage, UP[sticks] * coverage, 0.01 + 0.3 * coverage
    assert abs(denoise.denoise(color, albedo, normal)[sticks] / color[sticks] - 1).mean() < 0.01


def test_fireflies_on_the_skyline_go(monkeypatch):
    images, fireflies = landscape(), np.s_[29, 6::13]
    images[0][fireflies] = 300
    result = denoise.denoise(*images)
    monkeypatch.setattr("denoise.pipeline.plan.plan_detail", lambda *_, **__: None)
    assert (result[fireflies] < 1.1 * denoise.denoise(*images)[fireflies]).all()


def test_a_floor_that_is_blurred_against_the_sky_keeps_its_normal():
    coverage = np.linspace(0, 1, SIZE, dtype=np.float32)[:, None, None]
    color, notices = noisy(np.full_like(UP, 0.3), 4), []
    denoise.denoise(color, np.full_like(UP, 0.5), np.float32([0, 0.8, 0.6]) * coverage + UP * 0, notices=notices)
    assert "guide-skipped" not in [notice.code for notice in notices]


@pytest.mark.parametrize("normal", [None, np.zeros((64, 96, 3), np.float32)], ids=["absent", "zero"])
def test_an_albedo_alone_is_prefiltered_at_high(oidn, normal):
    """Fog and defocus put the same noise into the colour and the albedo, and fog has no normal."""
    clean = np.full((64, 96, 3), 0.4, np.float32)
    albedo = clean * np.random.default_rng(0).gamma(30, 1 / 30, (64, 96, 1)).astype(np.float32)
    ours = denoise.denoise(albedo * 0.5, albedo, normal, quality="high", samples=8)
    blenders = oidn(albedo * 0.5, albedo, np.zeros_like(albedo), quality="high", guides="prefilter")
    unfiltered = denoise.denoise(albedo * 0.5, albedo, quality="high", samples=8, guides="noisy")
    assert display_psnr(ours, clean / 2) > max(
        display_psnr(blenders, clean / 2) - 0.5, display_psnr(unfiltered, clean / 2) + 3
    )


def test_regions_and_steps_give_the_pixels_of_the_whole():
    images = landscape()
    images[0][STARS] = 1
    with denoise.Denoiser() as denoiser:
        whole, region, stepped = denoiser(*images), np.s_[7:40, 15:44], np.empty_like(UP)
        assert np.allclose(denoiser(*images, region=region)[region], whole[region], atol=1e-4)
        list(denoiser.tiles(*images, out=stepped))
    assert np.allclose(stepped, whole, atol=1e-4)


def test_a_variance_decides_what_is_texture_and_what_is_noise():
    color = speckled() / 2
    variance = np.zeros((SIZE, SIZE), np.float32)
    variance[:, 32:] = color.var(axis=(0, 1)).mean()
    result = denoise.denoise(color, variance=variance)
    assert np.allclose(result[:, :24], color[:, :24], atol=1e-4)
    assert result[:, 40:, 0].std() < color[..., 0].std() / 2


def test_a_variance_that_is_not_a_number_keeps_no_noise():
    color = noisy(np.full_like(UP, 0.3), 4)
    for unknown in (np.nan, -1, np.inf):
        assert np.allclose(
            denoise.denoise(color, variance=np.full_like(UP, unknown)), denoise.denoise(color), atol=1e-4
        )


@pytest.mark.parametrize(
    ("albedo", "told", "prefiltered"),
    [
        (waves(), {}, True),
        (waves(), {"samples": 16}, True),
        (waves(), {"samples": 128}, False),
        (waves(), {"max_samples": 128}, False),
        (speckled(), {"samples": 4096}, False),
        (speckled(), {"max_samples": 4096}, True),
        (noisy(np.full_like(UP, 0.5), 1000), {"samples": 256}, True),
        (waves(), {"samples": 4096, "guides": "prefilter"}, True),
    ],
)
def test_only_well_sampled_guides_that_look_clean_skip_the_prefilter(runs, albedo, told, prefiltered):
    denoise.denoise(noisy(albedo / 2, 16), albedo, UP, quality="high", noise="independent", **told)
    assert runs == ["albedo", "normal"] * prefiltered + ["hdr"]


def test_the_picture_does_not_jump_at_the_count_that_skips_the_prefilter():
    albedo = speckled()
    color = noisy(albedo / 2, 16)
    results = {n: denoise.denoise(color, albedo, UP, quality="high", samples=n) for n in (4, 255, 256, 4096)}
    assert abs(results[255] - results[256]).max() < 0.002 < 0.05 < abs(results[4] - results[4096]).max()
    albedo = waves()
    before, after = (denoise.denoise(noisy(albedo, 16), albedo, UP, quality="high", samples=n) for n in (127, 128))
    assert abs(before - after).max() < 0.002


def test_fur_is_not_harmed_by_a_limit_that_the_render_never_reached():
    images, reference = cycles_render("fur"), exr_layer(SAMPLES / "fur.reference.exr")
    plain, told = (denoise.denoise(*images, quality="high", **it) for it in ({}, {"max_samples": 4096}))
    assert display_psnr(told, reference) > display_psnr(plain, reference) - 0.1


@pytest.mark.parametrize(
    ("told", "words"),
    [
        ({"samples": 0}, "samples is 0"),
        ({"samples": "64"}, "samples is '64'"),
        ({"max_samples": float("nan")}, "max_samples is nan"),
        ({"samples": 4, "max_samples": 4}, "contradicts"),
        ({"variance": np.zeros((3, 3), np.float32)}, "variance is 3x3"),
        ({"albedo_variance": np.zeros((SIZE, SIZE), np.uint8)}, "give floats"),
    ],
)
def test_bad_counts_and_variances_are_refused(told, words):
    with pytest.raises(denoise.DenoiseError, match=words):
        denoise.denoise(speckled(), **told)
