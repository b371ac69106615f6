"""Noise that neighbouring pixels share."""

from pathlib import Path

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

import denoise
from denoise import metrics
from denoise.devices.choice import DeviceChoice
from denoise.pipeline import call, plan
from denoise.pipeline.repairs.correlated import correlated_share
from denoise_weights import builtin, store, tza
from support import SAMPLES, cycles_render, display_psnr, exr_layer, relative_error

RENDERS = Path(__file__).with_name("renders")


def mitsuba(name="mitsuba_balls", normal="nn", folder=SAMPLES):
    path = folder / f"{name}.exr"
    images = [exr_layer(path), exr_layer(path, "albedo"), exr_layer(path, normal, "XYZ")]
    return images, exr_layer(folder / f"{name}.reference.exr")


def as_bytes(image):
    return np.uint8(metrics.display(image) * 255 + 0.5)


def psnr(image, reference):
    return metrics.psnr(image / 255 if image.dtype == np.uint8 else metrics.display(image), metrics.display(reference))


def gain_db(images, reference, **options):
    """Over OIDN's result, with the notices' codes."""
    notices = []
    ours, theirs = denoise.denoise(*images, notices=notices, **options), denoise.denoise(*images, exact=True)
    return psnr(ours, reference) - psnr(theirs, reference), [notice.code for notice in notices]


def share_of(color):
    return correlated_share(call.plain(color))


@pytest.fixture
def runs(monkeypatch):
    names, run = [], DeviceChoice.run
    monkeypatch.setattr(DeviceChoice, "run", lambda *a: (names.append(a[1].name), run(*a))[1])
    return names


@pytest.mark.parametrize("quality", ["draft", "fast", "balanced", "high"])
@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("stored", [np.asarray, as_bytes])
def test_a_gaussian_filters_noise_goes_in_one_run(runs, stored, count, quality):
    (color, *guides), reference = mitsuba()
    gain, codes = gain_db([stored(color), *guides][:count], reference, quality=quality)
    assert gain > (1 if count < 3 else 2.8 if quality in ("draft", "fast") else 3.2) and codes == ["correlated-noise"]
    assert [".correlated" in name for name in runs] == [True, False]


def test_it_leaves_no_grid_and_independent_turns_it_off():
    images, reference = mitsuba()
    error = metrics.display(denoise.denoise(*images)) - metrics.display(reference)
    assert np.ptp([error[y:84:2, x::2].mean() for y, x in np.ndindex(2, 2)]) < 0.003
    assert gain_db(images, reference, noise="independent")[0] < 0.5


@pytest.mark.parametrize(
    "resized", [lambda image: image.repeat(2, 0).repeat(2, 1), lambda image: gaussian_filter(image, (1, 1, 0))]
)
def test_an_enlarged_or_widely_filtered_render_is_denoised(resized):
    images, reference = mitsuba("mitsuba_box", "sh_normal")
    gain, codes = gain_db(list(map(resized, images)), resized(reference))
    assert gain > 3 and codes == ["correlated-noise"]


def test_small_lamps_get_no_glow():
    images, reference = mitsuba("lamps", folder=RENDERS)
    assert gain_db(images, reference)[0] > 6
    lamps = reference.max(axis=2) > 4
    around = (gaussian_filter(np.float32(lamps), 2) > 0.005) & (reference.max(axis=2) < 1)
    assert denoise.denoise(*images)[around].mean() == pytest.approx(reference[around].mean(), rel=0.1)


def test_a_small_object_is_found_in_an_empty_sky():
    frame = np.linspace(0.3, 0.5, 1080, dtype=np.float32)[:, None, None] + np.zeros((1920, 3), np.float32)
    frame[560:645, 70:220] = mitsuba()[0][0]
    assert share_of(frame) == 1


def test_every_frame_of_a_pan_is_treated_alike():
    color = mitsuba("lamps", folder=RENDERS)[0][0]
    assert {share_of(color[:, left : left + 80]) for left in range(0, color.shape[1] - 80, 3)} == {1}


@pytest.mark.parametrize("name", ["still_life", "fur", "mitsuba_box", "dappled"])
@pytest.mark.parametrize("count", [1, 3])
def test_independent_noise_is_not_mistaken(name, count):
    if name in ("still_life", "fur"):
        images, reference = cycles_render(name), exr_layer(SAMPLES / f"{name}.reference.exr")
    else:
        images, reference = mitsuba(name, "sh_normal") if name == "mitsuba_box" else mitsuba(name, folder=RENDERS)
    gain, codes = gain_db(images[:count], reference)
    assert gain > -0.11 and not codes


def test_texture_is_not_mistaken_in_any_crop():
    color = cycles_render()[0]
    assert not any(share_of(color[18 * top :, 20 * left :][:60, :70]) for top, left in np.ndindex(3, 6))


@pytest.mark.parametrize("sky", [0, 0.02])
@pytest.mark.parametrize("density", [0.003, 0.01, 0.03])
def test_converged_stars_are_not_taken_for_splatted_fireflies(sky, density):
    rng = np.random.default_rng(0)
    points = (rng.random((400, 600)) < density / 16) * rng.uniform(2, 30, (400, 600))
    stars = gaussian_filter(points, 1.7).reshape(100, 4, 150, 4).mean(axis=(1, 3))
    assert share_of(np.float32(sky + stars)[..., None].repeat(3, 2)) == 0


def test_converged_texture_that_the_albedo_holds_is_not_taken_for_noise():
    albedo = np.float32(gaussian_filter(np.random.default_rng(0).gamma(1, 0.3, (96, 128, 1)), (0.5, 0.5, 0))).clip(0, 1)
    assert share_of(albedo / 2) == 1
    assert correlated_share(call.plain(albedo / 2), call.plain(albedo.repeat(3, 2))) == 0


def test_the_choice_moves_gradually_from_one_kind_of_noise_to_the_other():
    color = mitsuba("mitsuba_box", "sh_normal")[0][0]
    shares = [share_of(gaussian_filter(color, (sigma, sigma, 0))) for sigma in np.linspace(0.2, 0.6, 201)]
    assert (shares[0], shares[-1]) == (0, 1) and abs(np.diff(shares)).max() < 0.25


@pytest.mark.parametrize("quality", ["fast", "best"])
@pytest.mark.usefixtures("float32")
def test_an_unsure_choice_mixes_the_two_results_also_tile_by_tile(monkeypatch, quality):
    monkeypatch.setattr(plan, "plan_detail", lambda *_, **__: None)  # That repair is not linear.
    images, options = mitsuba()[0], {"quality": quality, "guides": "noisy", "device": "cpu"}
    usual, tuned = (denoise.denoise(*images, noise=noise, **options) for noise in ("independent", "correlated"))
    monkeypatch.setattr(call, "correlated_share", lambda *_: 0.25)
    with denoise.Denoiser(**options) as denoiser:
        out = np.zeros_like(usual)
        list(denoiser.tiles(*images, out=out))
        assert relative_error(denoiser(*images), 0.75 * usual + 0.25 * tuned) < 1e-3
    assert relative_error(out, 0.75 * usual + 0.25 * tuned) < 1e-3


@pytest.mark.usefixtures("float32")
def test_a_viewport_gets_it_in_several_steps():
    images = [np.tile(image, (4, 3, 1)) for image in mitsuba()[0]]
    with denoise.Denoiser(device="cpu", quality="fast") as denoiser:
        out = np.zeros_like(images[0])
        assert len(list(denoiser.tiles(*images, out=out, budget_ms=1e-3))) > 1
        assert relative_error(out, denoiser(*images)) < 1e-3


def test_masked_and_hidden_pixels_have_no_say():
    shared, own = mitsuba()[0][0], mitsuba("mitsuba_box", "sh_normal")[0][0][:85, :40]
    color, inside = np.hstack([shared, own]), np.zeros((85, 190), bool)
    inside[:, 150:] = True
    hidden = np.dstack([as_bytes(color), np.uint8(255 * inside)])
    for image, extras, expected in (color, {}, True), (color, {"mask": inside}, False), (hidden, {}, False):
        notices = []
        denoise.denoise(image, quality="draft", notices=notices, **extras)
        assert ("correlated-noise" in [notice.code for notice in notices]) == expected


@pytest.mark.parametrize("mode", ["lightmap", "albedo"])
def test_it_can_be_forced_in_the_modes_that_never_choose_it(mode):
    (color, *_), reference = mitsuba()
    usual, forced = (denoise.denoise(color, mode=mode, noise=noise) for noise in ("auto", "correlated"))
    assert display_psnr(forced, reference) > display_psnr(usual, reference) + 1


def test_a_users_own_weights_are_never_replaced(runs):
    weights = store.obtain("rt_hdr_alb_nrm_small.tza", None, None)
    denoise.denoise(*mitsuba()[0], weights=weights)
    assert runs == ["the weights given as bytes"]
    with pytest.raises(denoise.OptionError, match="drop noise, or weights"):
        denoise.Denoiser(weights=weights, noise="correlated")


@pytest.mark.parametrize("name", ["rt_hdr_alb_nrm", "rt_ldr_alb_nrm", "rt_hdr_alb_nrm_small", "rt_ldr_alb_nrm_small"])
def test_what_we_ship_is_a_difference_and_not_intels_weights(name):
    files = store.obtain(f"{name}.tza", None, None), builtin.read(builtin.difference_name(name))
    theirs, ours = (np.concatenate([it.ravel() for it in tza.read(data, name).values()]) for data in files)
    assert abs(np.corrcoef(theirs, ours)[0, 1]) < 0.2


def test_one_image_does_not_affect_the_next():
    with denoise.Denoiser(device="cpu") as denoiser:
        before = denoiser(*cycles_render())
        denoiser(*mitsuba()[0])
        np.testing.assert_array_equal(denoiser(*cycles_render()), before)


def test_a_files_report_names_the_model(tmp_path):
    report = denoise.denoise_file(SAMPLES / "mitsuba_balls.exr", tmp_path / "out.exr")
    assert report.layers[0].model == "rt_hdr_alb_nrm.correlated.tza with both guides"
