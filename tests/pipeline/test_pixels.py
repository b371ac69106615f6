"""Inputs that users bring, with the right result for each."""

import io
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import denoise
from denoise import metrics
from denoise.arrays.samples import plain
from denoise.devices.compute import Compute
from denoise.options import Options
from denoise.pipeline.repairs import defocus
from support import SAMPLES, cycles_render, display_psnr, exr_layer, relative_error

RENDERS = Path(__file__).with_name("renders")


def run(*images, **options):
    notices = []
    return denoise.denoise(*images, device="cpu", notices=notices, **options), [notice.code for notice in notices]


def speckled(level, size=(64, 80), seed=0):
    return (np.random.default_rng(seed).gamma(8, 1 / 8, (*size, 3)) * level).astype(np.float32)


@pytest.fixture(scope="module")
def reference():
    return exr_layer(SAMPLES / "still_life.reference.exr")


@pytest.mark.parametrize("value", [np.inf, -np.inf, np.nan, 1e30])
@pytest.mark.parametrize("options", [{}, {"scale": 1.5}, {"mode": "ldr"}, {"tile_size": 48}])
def test_bad_pixels_are_filled_and_counted(reference, value, options):
    color, *guides = cycles_render()
    spoilt, notices = color.copy(), []
    spoilt[30, 41, 1], spoilt[76:84, 20:28] = value, np.nan
    result = denoise.denoise(spoilt, *guides, device="cpu", notices=notices, **options)
    assert np.isfinite(result).all()
    assert display_psnr(result, reference) > display_psnr(run(color, *guides, **options)[0], reference) - 0.2
    assert [notice.message.split()[0] for notice in notices if notice.code == "pixels-filled"] == ["65"]


def test_an_infinite_pixel_ruins_the_exact_result(reference):
    color, *guides = cycles_render()
    spoilt = color.copy()
    spoilt[30, 41] = np.inf
    assert (
        display_psnr(run(spoilt, *guides, exact=True)[0], reference)
        < display_psnr(run(spoilt, *guides)[0], reference) - 1
    )


def test_a_picture_of_nothing_but_nan_is_black():
    assert not run(np.full((300, 20, 3), np.nan, np.float32))[0].any()


@pytest.mark.parametrize("factor", [1e-10, 1e30])
@pytest.mark.usefixtures("float32")
def test_extreme_exposures_give_the_same_picture(factor):
    color, *guides = cycles_render()
    result, codes = run(color * np.float32(factor), *guides)
    assert relative_error(result / np.float32(factor), run(color, *guides)[0]) < 1e-3 and not codes


@pytest.mark.parametrize(("dtype", "value"), [("f2", 65504), ("f2", np.inf), ("f4", np.inf), ("f4", 1e20)])
def test_a_lamp_that_overflowed_saturates_and_a_lone_pixel_is_filled(dtype, value):
    color = speckled(1).astype(dtype)
    color[20:32, 20:32], color[50, 60] = value, np.inf
    result, codes = run(color)
    assert np.isfinite(result).all() and result[21:31, 21:31].min() > 30_000 and result[26, 26].min() > 50_000
    assert result[44:56, 54:66].max() < 1.3 and codes == ["pixels-filled"]


@pytest.mark.parametrize("brightness", [1e5, 1e7, 1e9])
def test_a_small_sun_gets_no_brighter(brightness):
    color = speckled(0.2)
    color[20:23, 30:33] = brightness
    assert brightness / 2 < run(color)[0].max() <= brightness


def test_a_large_hole_is_filled_smoothly_to_its_centre():
    color = speckled(0.5, (420, 400))
    color[30:390, 20:380] = np.nan
    np.testing.assert_allclose(run(color, quality="fast")[0][30:390, 20:380], 0.5, rtol=0.35)


def test_a_black_picture_and_a_lamp_get_the_right_notices():
    color, *guides = cycles_render()
    assert run(color * 0, *guides)[1] == ["all-black"]
    lit = color.copy()
    lit[20:60, 20:60] = 6e4
    assert run(lit, *guides)[1] == []


@pytest.mark.parametrize("blur", [2, 6])
def test_sharp_guides_under_defocus_are_no_worse_than_none(blur):
    rows, columns = np.mgrid[:128, :128]
    albedo = np.where((rows // 10 + columns // 10) % 2, 0.6, 0.2).astype(np.float32)[..., None].repeat(3, 2)
    soft, normal = albedo, np.broadcast_to(np.float32([0, 0, 1]), albedo.shape)
    for _ in range(blur):
        soft = sum(np.roll(soft, shift, (0, 1)) for shift in product(range(-2, 3), repeat=2)) / 25
    color = soft * speckled(1, (128, 128))
    result, codes = run(color, albedo, normal)
    assert codes == ["guides-too-sharp"]
    np.testing.assert_array_equal(result, run(color)[0])
    assert display_psnr(result, soft) > display_psnr(run(color, albedo, normal, guides="noisy")[0], soft) + 1
    assert run(color, soft, normal)[1] == []


def test_a_few_soft_rows_do_not_cost_a_large_picture_its_guides():
    rows, columns = np.mgrid[:1024, :1024]
    albedo = np.where(np.minimum(rows // 10 % 2, columns // 10 % 2), 0.6, 0.2).astype(np.float32)[..., None]
    color, sampled = albedo.copy(), np.s_[:: albedo.size // defocus.SAMPLED_PIXELS]
    soft = sum(np.roll(albedo, shift, (0, 1)) for shift in product(range(-2, 3), repeat=2)) / 25
    color[sampled] = soft[sampled]
    verdicts = [defocus.guides_are_too_sharp(Compute(Options()), plain(it), plain(albedo)) for it in (color, soft)]
    assert verdicts == [False, True]


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (1, 5000), (40, 50)])
@pytest.mark.parametrize(
    "flat", [np.float32([0, 0, 0]), np.float32([0.3, 7, 0.01]), np.uint8([0, 200, 31]), np.uint16([20000] * 3)]
)
def test_black_and_flat_stay_so(size, flat):
    color = np.broadcast_to(flat, (*size, 3))
    np.testing.assert_array_equal(run(color)[0], color)


def test_a_thin_noisy_image_keeps_its_level():
    np.testing.assert_allclose(run(speckled(0.5, (1, 5000)))[0].mean(), 0.5, rtol=0.03)


def test_borders_are_not_darkened():
    ours, theirs = (run(speckled(1, (70, 90)) * 0.1 + 0.9, exact=exact)[0] for exact in (False, True))
    assert abs(ours[-1] - 1).mean() < abs(theirs[-1] - 1).mean()


@pytest.mark.parametrize("quality", ["fast", "balanced"])
def test_fireflies_on_the_frames_edge_go_as_well_as_under_exact(quality):
    path, beauty = RENDERS / "border_fireflies.exr", "ViewLayer.Noisy Image"
    images = exr_layer(path, beauty), exr_layer(path, "ViewLayer.Denoising Albedo")
    images += (exr_layer(path, "ViewLayer.Denoising Normal", "XYZ"),)
    reference = metrics.display(exr_layer(RENDERS / "border_fireflies.reference.exr", beauty))
    ours, exact = (metrics.display(run(*images, quality=quality, exact=it)[0]) - reference for it in (False, True))
    ours[2:-2, 2:-2] = exact[2:-2, 2:-2] = 0
    assert ours.max() <= exact.max()


def test_grey_noise_gets_no_tint():
    color, *guides = cycles_render()
    result = run(color[..., [1, 1, 1]], *guides)[0]
    np.testing.assert_array_equal(result, result[..., [0, 0, 0]])
    assert np.diff(result, axis=1).std() < np.diff(color[..., 1], axis=1).std()


def test_negative_regions_stay_negative():
    truth = np.full((64, 80, 3), 0.5, np.float32)
    truth[:, 40:, 2] = -0.2
    result, codes = run(truth * speckled(1))
    np.testing.assert_allclose(result[:, 46:, 2].mean(), -0.2, rtol=0.05)
    assert abs(result - truth)[:, 46:].mean() < 0.02 and "negative-kept" in codes


@pytest.mark.parametrize(("mode", "top"), [("auto", 255), ("srgb", 255), ("ldr", 255), ("ldr", 20)])
def test_values_beyond_one_give_no_white_picture(mode, top):
    ramp = np.linspace(0.04, 0.4, 80, dtype=np.float32)
    color = (speckled(1) * ramp[:, None]).clip(0, 1) * top
    result, codes = run(color, mode=mode)
    np.testing.assert_allclose(result.mean(axis=(0, 2))[10:], ramp[10:] * top, rtol=0.2)
    assert ("range-scaled" in codes) == (mode != "auto")


def test_a_jpeg_without_render_noise_says_so(reference):
    stream = io.BytesIO()
    picture = Image.fromarray((metrics.display(reference) * 255).round().astype(np.uint8))
    picture.resize((528, 297), Image.Resampling.BICUBIC).save(stream, "jpeg", quality=90)
    assert run(np.asarray(Image.open(stream)))[1] == ["little-removed"]
    assert run(*cycles_render())[1] == []


@pytest.mark.parametrize("channels", [(1, 3), (4, 1), (3, 4)])
def test_guides_of_any_channels_and_a_bright_albedo(reference, channels):
    color, albedo, normal = cycles_render()
    picks = {1: [2], 3: [0, 1, 2], 4: [0, 1, 2, 0]}
    result = run(color, albedo[..., picks[channels[0]]] * 1.5, normal[..., picks[channels[1]]])[0]
    assert display_psnr(result, reference) > display_psnr(color, reference) + 2


def test_strength():
    color, *guides = cycles_render()
    odd = color.astype(np.float64) + 1e-12
    odd[0, 0] = np.nan
    assert run(odd, *guides, strength=0)[0].tobytes() == odd.tobytes()
    assert relative_error(run(color, *guides, strength=0.25)[0], 0.75 * color + 0.25 * run(color, *guides)[0]) < 1e-3


@pytest.mark.parametrize(("wrap", "shift"), [("x", (0, 32)), ("xy", (16, 48))])
@pytest.mark.parametrize(
    "options", [{"noise": "independent"}, {"noise": "independent", "tile_size": 32}, {"noise": "correlated"}]
)
@pytest.mark.usefixtures("float32")
def test_wrapped_edges_are_like_any_other_place(wrap, shift, options):
    images = [image[:96, :160] for image in cycles_render()]
    shift, options = (2 * shift[0], 2 * shift[1]), options | {"scale": 1.0}
    expected = np.roll(
        run(*(np.roll(image, shift, (0, 1)) for image in images), wrap=wrap, **options)[0], np.negative(shift), (0, 1)
    )
    seam = np.s_[:, [0, -1]]
    wrapped, plain = (abs(run(*images, wrap=it, **options)[0] - expected)[seam].mean() for it in (wrap, None))
    assert wrapped < 1e-3 * plain


def charts(right_level):
    """Two charts, two texels apart."""
    mask = np.zeros((64, 80), bool)
    mask[6:58, 5:39] = mask[6:58, 41:75] = True
    truth = (
        np.where(np.arange(80)[:, None] < 40, np.float32([0.2, 0.2, 0.1]), right_level).astype(np.float32)
        * mask[..., None]
    )
    return truth * speckled(1), truth, mask


@pytest.mark.parametrize("mode", ["lightmap", "hdr"])
def test_charts_get_no_dark_rim_and_do_not_bleed(mode):
    color, truth, mask = charts(np.float32([0.3, 0.2, 0.4]))
    color[~mask] = 7
    result = run(color, mode=mode, mask=mask)[0]
    for rim in np.s_[6, 5:39], np.s_[6:58, 38], np.s_[6:58, 41]:
        np.testing.assert_allclose(result[rim].mean(axis=0), truth[rim][0], rtol=0.08)
    assert (result[~mask] == 7).all() and abs(result - truth)[mask].mean() < 0.3 * abs(color - truth)[mask].mean()
    beside_a_lamp = run(charts(np.float32([300, 200, 400]))[0], mode=mode, mask=mask)[0]
    np.testing.assert_allclose(beside_a_lamp[6:58, 5:39], result[6:58, 5:39], rtol=1e-3)


def test_a_baked_lightmap_gets_no_streaks_from_its_charts_edges():
    light, reference = exr_layer(RENDERS / "lightmap.exr", "", "RGBA"), exr_layer(RENDERS / "lightmap.reference.exr")
    result = run(light[..., :3], mode="lightmap", mask=light[..., 3])[0]
    floor_rim = np.s_[117:127, 2:87]
    assert abs(np.diff(result[floor_rim], axis=1) / reference[floor_rim][:, 1:]).max() < 0.08


def test_scale_applies_under_a_mask():
    color, _, mask = charts(np.float32([0.3, 0.2, 0.4]))
    usual, dim = (run(color, mask=mask, scale=scale)[0] for scale in (1.0, 1e-4))
    assert relative_error(dim, usual) > 0.02
    assert relative_error(run(color * 1e-4, mask=mask, scale=1.0)[0] * 1e4, dim) < 1e-3


def test_bad_masks_and_contradictions():
    color = speckled(1)
    np.testing.assert_array_equal(run(color, mask=np.zeros((64, 80), bool))[0], color)
    with pytest.raises(denoise.ImageError, match=r"mask is .* \(64, 80\)"):
        run(color, mask=np.ones((80, 64), bool))
    for options in {"mask": np.ones((64, 80))}, {"wrap": "x"}, {"strength": 0.5}, {"noise": "correlated"}:
        with pytest.raises(denoise.OptionError, match="exact allows no"):
            run(color, exact=True, **options)


@pytest.mark.parametrize("source", ["alpha", "file"])
def test_masks_of_files(tmp_path, source):
    from denoise.formats.picture import Raster
    from denoise.formats.registry import encode

    color, _, mask = charts(np.float32([3, 2, 4]))
    (tmp_path / "light.exr").write_bytes(b"".join(encode("exr", Raster(np.dstack([color, mask]).astype(np.float32)))))
    Image.fromarray(mask).save(tmp_path / "charts.png")
    named = "alpha" if source == "alpha" else tmp_path / "charts.png"
    assert denoise.denoise_files(tmp_path / "light.exr", tmp_path / "out", mode="lightmap", mask=named).ok
    assert relative_error(exr_layer(tmp_path / "out" / "light.exr"), run(color, mode="lightmap", mask=mask)[0]) < 1e-4
