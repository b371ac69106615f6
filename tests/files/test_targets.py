"""What is denoised in a file, and what is left alone, goes by the pixels."""

import numpy as np
import pytest

from denoise import FileError, denoise_file
from denoise.files.plain import read_values
from denoise.formats.exr.bands import Bands
from formats.makers import codes, guided_planes, planes, quantized, scene, srgb, write_exr, write_image
from support import SAMPLES, cycles_render, exr_layer
from support import denoise_at_high as denoise


def made(report):
    return [(layer.source, layer.destination) for layer in report.layers]


def guides(prefix="V."):
    return planes(f"{prefix}Denoising Albedo", scene()[1]) | planes(f"{prefix}Denoising Normal", scene()[2], "XYZ")


def catcher():
    """The share of a plate's light that is left under a soft shadow, at four samples."""
    shadow = np.linspace(0.2, 1, scene()[0].shape[1])[:, None]
    return (shadow * np.random.default_rng(0).gamma(4, 1 / 4, scene()[0].shape)).astype(np.float32)


@pytest.mark.parametrize(("name", "noisy"), [("Image", "Noisy Image"), ("Shadow Catcher", "Noisy Shadow Catcher")])
@pytest.mark.parametrize(
    "stranger",
    [lambda raw: raw * 0 + 0.8, lambda raw: raw * 0 + raw.mean(), np.zeros_like, np.flipud, lambda raw: raw * 1.5],
    ids=["constant", "its mean", "black", "another picture", "before grading"],
)
def test_no_layer_is_replaced_from_one_that_is_not_its_noisy_self(tmp_path, name, noisy, stranger):
    color = cycles_render()[0]
    channels = planes("Image", color) | planes(name, color) | planes(noisy, stranger(color))
    report = denoise_file(write_exr(tmp_path / "a.exr", channels))
    assert (name, name) in made(report) and "noisy-layer-skipped" in codes(report)
    np.testing.assert_array_equal(exr_layer(report.output, name), denoise(color))


@pytest.mark.parametrize("title", [None, 0, 5])
def test_a_title_that_was_composited_over_the_image_is_not_lost(tmp_path, title):
    raw = cycles_render()[0]
    image = denoise(raw)
    if title is not None:
        image[88:94, 10:40] = title
    report = denoise_file(write_exr(tmp_path / "a.exr", planes("Image", image) | planes("Noisy Image", raw)))
    assert made(report) == [("Noisy Image" if title is None else "Image", "Image")]


def test_a_shadow_catcher_is_denoised_with_the_beauty(tmp_path):
    source = write_exr(
        tmp_path / "a.exr", planes("V.Combined", scene()[0]) | planes("V.Shadow Catcher", catcher()) | guides()
    )
    output = denoise_file(source).output
    np.testing.assert_array_equal(exr_layer(output, "V.Combined"), denoise(*scene()))
    np.testing.assert_array_equal(exr_layer(output, "V.Shadow Catcher"), denoise(catcher(), *scene()[1:]))
    np.testing.assert_allclose(read_values(source, None), scene()[0])
    for options, count in (
        ({"layer": "Combined"}, 1),
        ({"layer": "V"}, 2),
        ({"passes": True}, 2),
        ({"temporal": True}, 2),
    ):
        report = denoise_file(source, overwrite=True, **options)
        assert [it.destination for it in report.layers] == ["V.Combined", "V.Shadow Catcher"][:count]
        assert codes(report).count("no-passes") == ("passes" in options)
    converted = denoise_file(source, tmp_path / "a.pfm")
    assert made(converted) == [("V.Combined", "V.Combined")] and "layers-dropped" in codes(converted)


def test_a_shadow_catcher_that_blender_denoised_is_made_from_its_raw_render(tmp_path):
    channels = planes("V.Shadow Catcher", denoise(catcher())) | planes("V.Noisy Shadow Catcher", catcher())
    channels |= planes("V.Combined", np.dstack([scene()[0], np.ones_like(scene()[0])]), "RGBA")
    report = denoise_file(write_exr(tmp_path / "a.exr", channels), mask="alpha")
    assert made(report)[1] == ("V.Noisy Shadow Catcher", "V.Shadow Catcher")


@pytest.mark.parametrize("layer", ["CryptoObject00", "CryptoMaterial00", "Denoising Normal"])
@pytest.mark.parametrize("exact", [False, True])
def test_data_is_refused_even_by_name(tmp_path, layer, exact):
    with pytest.raises(FileError, match=rf"{layer} holds .* would destroy"):
        denoise_file(SAMPLES / "still_life.exr", tmp_path / "a.exr", layer=layer, exact=exact)
    assert not list(tmp_path.iterdir())


def test_data_under_a_neutral_name_is_refused_unless_the_user_insists(tmp_path):
    normal = write_exr(tmp_path / "a.exr", planes("", cycles_render()[2]))
    counts = write_exr(tmp_path / "b.exr", planes("", np.round(scene()[0] * 40), "Y"))
    for source, held in (normal, "signed vectors"), (counts, "whole numbers"):
        with pytest.raises(FileError, match=held):
            denoise_file(source)
    assert made(denoise_file(normal, mode="normal")) == [("RGB", "RGB")]
    assert made(denoise_file(counts, layer="Y")) == [("Y", "Y")]


@pytest.mark.parametrize(("light", "noise"), [(1, 2), (0, 1e-7)])
def test_light_with_many_negative_samples_is_no_data(tmp_path, light, noise):
    """Spectral renderers and sharp pixel filters give such samples, and so does rounding in an empty pass."""
    color = scene()[0] * (light + noise * np.random.default_rng(0).standard_normal(scene()[0].shape))
    assert made(denoise_file(write_exr(tmp_path / "a.exr", planes("", color)))) == [("RGB", "RGB")]


@pytest.mark.parametrize("in_a_file", [False, True])
@pytest.mark.parametrize("light", [scene()[0] * 0.6, scene()[0] / (scene()[1] + 0.01)], ids=["lit", "raw"])
def test_light_called_diff_is_no_albedo(tmp_path, in_a_file, light):
    source = write_exr(tmp_path / "a.exr", planes("", scene()[0]) | ({} if in_a_file else planes("diff", light)))
    if in_a_file:
        write_exr(tmp_path / "a_diff.exr", planes("", light))
    np.testing.assert_array_equal(exr_layer(denoise_file(source).output), denoise(scene()[0]))


def lightmap(outside):
    inside = np.zeros((*scene()[0].shape[:2], 1), bool)
    inside[4:30, 5:20] = inside[10:35, 26:42] = True
    return np.dstack([np.where(inside, scene()[0], outside), inside]).astype(np.float32)


@pytest.mark.parametrize("mode", ["lightmap", "directional"])
def test_a_lightmaps_alpha_is_its_mask(tmp_path, mode):
    source = write_exr(tmp_path / "a.exr", planes("", lightmap(0), "RGBA"))
    report, masked = denoise_file(source, mode=mode), denoise_file(source, tmp_path / "b.exr", mode=mode, mask="alpha")
    np.testing.assert_array_equal(exr_layer(report.output), exr_layer(masked.output))
    assert "mask-from-alpha" in codes(report)
    assert not denoise_file(source, tmp_path / "c.exr", mode=mode, exact=True).notices


def test_an_alpha_over_baked_light_is_no_mask(tmp_path):
    image = lightmap(scene()[0])
    output = denoise_file(write_exr(tmp_path / "a.exr", planes("", image, "RGBA")), mode="lightmap").output
    np.testing.assert_array_equal(exr_layer(output), denoise(image, mode="lightmap")[..., :3])


def test_one_clear_pixel_does_not_make_a_painted_masks_alpha_the_mask(tmp_path):
    inside = lightmap(0)[..., 3]
    painted = np.dstack([inside] * 3 + [np.ones_like(inside)])
    painted[0, 0, 3] = 0
    mask = write_image(tmp_path / "painted.png", quantized(painted))
    output = denoise_file(write_exr(tmp_path / "a.exr", planes("", scene()[0])), mask=mask).output
    np.testing.assert_array_equal(exr_layer(output), denoise(scene()[0], mask=inside))


@pytest.mark.parametrize(("suffix", "lossy"), [(".jpg", True), (".png", False)])
def test_a_jpeg_render_is_said_to_limit_the_result(tmp_path, suffix, lossy):
    notices = dict(denoise_file(write_image(tmp_path / f"a{suffix}", quantized(srgb(scene()[0])))).notices)
    assert ("PNG or EXR" in notices.get("lossy-input", "")) == lossy


def test_pbrt_is_known_by_its_attributes(tmp_path):
    source = write_exr(tmp_path / "a.exr", planes("", scene()[0]), samplesPerPixel=4, renderTimeSeconds=1.5)
    assert '"gbuffer" film' in dict(denoise_file(source).notices)["no-guides"]


def test_only_the_needed_layers_are_decoded_in_one_pass_and_the_light_in_another(tmp_path, monkeypatch):
    decoded, fill = [], Bands.fill
    monkeypatch.setattr(Bands, "fill", lambda self, pairs: (decoded.append([n for n, _ in pairs]), fill(self, pairs)))
    unused = planes("DiffCol", scene()[1]) | planes("DiffDir", scene()[0]) | planes("Vector", scene()[2], "XYZ")
    denoise_file(write_exr(tmp_path / "a.exr", guided_planes() | unused), tmp_path / "a.pfm")
    light = [f"{name}.{channel}" for name in ("DiffCol", "DiffDir") for channel in "BGR"]
    assert [sorted(names) for names in decoded] == [sorted(guided_planes()), light]


def test_sparks_on_black_are_not_vectors_for_their_filters_negative_lobes(tmp_path):
    mitchell, color = np.array([-0.035, 0.27, 0.53, 0.27, -0.035]), np.zeros((64, 64, 3))
    for at in (4, 20, 44):
        color[at : at + 5, at : at + 5] = np.outer(mitchell, mitchell)[..., None]
    assert made(denoise_file(write_exr(tmp_path / "a.exr", planes("", color)))) == [("RGB", "RGB")]


def test_halves_too_bright_for_fractions_are_not_counts(tmp_path):
    luminance = planes("", 2000 + 1000 * scene()[0].clip(0, 10), "Y", "float16")
    assert made(denoise_file(write_exr(tmp_path / "a.exr", luminance))) == [("Y", "Y")]
