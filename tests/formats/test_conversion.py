"""An output in another format looks the same, and says what it cannot hold."""

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from denoise import FileError, denoise_file
from formats.makers import (
    AP1,
    AP1_TO_REC_709,
    codes,
    guided_planes,
    linear,
    pfm_bytes,
    planes,
    quantized,
    read_image,
    scene,
    srgb,
    window,
    with_alpha,
    write_exr,
    write_image,
)
from support import SAMPLES, exr_layer
from support import denoise_at_high as denoise


@pytest.mark.parametrize(
    ("suffix", "levels"),
    [("png", 0.51), ("PNG", 0.51), *((it, 0.51) for it in ("webp", "ppm", "bmp", "tga")), ("jpg", 14)],
)
def test_exr_to_integers_is_srgb(tmp_path, suffix, levels):
    report = denoise_file(write_exr(tmp_path / "a.exr", guided_planes()), tmp_path / f"out.{suffix}")
    np.testing.assert_allclose(read_image(report.output), srgb(denoise(*scene())) * 255, atol=levels)
    assert codes(report) == ["layers-dropped"] and "N, albedo" in report.notices[0].message


def test_exr_to_floats_keeps_the_values(tmp_path):
    source, wanted = write_exr(tmp_path / "a.exr", guided_planes()), denoise(*scene())
    np.testing.assert_array_equal(read_image(denoise_file(source, tmp_path / "b.tif").output), wanted)
    assert denoise_file(source, tmp_path / "b.pfm").output.read_bytes() == pfm_bytes(wanted)
    assert denoise_file(source, tmp_path / "b.phm").output.read_bytes() == pfm_bytes(wanted, "<f2")


@pytest.mark.parametrize("dtype", ["<f4", ">f4"])
def test_an_upside_down_pfm_becomes_an_upright_exr(tmp_path, dtype):
    (tmp_path / "a.pfm").write_bytes(pfm_bytes(scene()[0], dtype))
    output = denoise_file(tmp_path / "a.pfm", tmp_path / "b.exr").output
    np.testing.assert_array_equal(exr_layer(output), denoise(scene()[0]))


@pytest.mark.parametrize(
    "header", [{"chromaticities": AP1}, {"colorInteropID": "lin_ap1_scene"}, {"oiio:ColorSpace": "ACEScg"}]
)
def test_acescg_is_shown_in_srgb_primaries(tmp_path, header):
    source = write_exr(tmp_path / "a.exr", planes("", scene()[0]), **header)
    shown = read_image(denoise_file(source, tmp_path / "b.png").output)
    np.testing.assert_allclose(shown, srgb(denoise(scene()[0]) @ AP1_TO_REC_709.T) * 255, atol=1)


def test_colours_outside_rgbe_are_clipped_rather_than_wrapped(tmp_path):
    source = write_exr(tmp_path / "a.exr", planes("", scene()[0] * (0, 1, 0)), chromaticities=AP1)
    red, green, _ = read_image(denoise_file(source, tmp_path / "b.hdr").output).mean(axis=(0, 1))
    assert red < 0.02 * green


def test_premultiplied_alpha_becomes_straight(tmp_path):
    color = with_alpha(scene()[0])
    color[..., :3] *= color[..., 3:]
    source, wanted = write_exr(tmp_path / "a.exr", planes("", color, "RGBA")), denoise(color)[:, 1:]
    result = read_image(denoise_file(source, tmp_path / "b.png").output)[:, 1:]
    np.testing.assert_allclose(result[..., :3], srgb(wanted[..., :3] / wanted[..., 3:]) * 255, atol=0.51)
    np.testing.assert_allclose(result[..., 3], wanted[..., 3] * 255, atol=0.51)
    report = denoise_file(source, tmp_path / "b.jpg")
    assert abs(read_image(report.output)[:, 1:] - srgb(wanted[..., :3]) * 255).mean() < 1.5
    assert report.notices[0] == ("layers-dropped", "b.jpg holds only RGB, and not A")


def test_straight_alpha_becomes_premultiplied_or_stays_straight(tmp_path):
    color = with_alpha(quantized(srgb(scene()[0]), "uint16"))
    source, wanted = write_image(tmp_path / "a.png", color), denoise(color) / 65535
    result = exr_layer(denoise_file(source, tmp_path / "b.exr").output, channels="RGBA")
    np.testing.assert_allclose(result[..., :3], linear(wanted[..., :3]) * wanted[..., 3:], atol=1e-5)
    np.testing.assert_allclose(result[..., 3], wanted[..., 3], atol=1e-6)
    np.testing.assert_array_equal(read_image(denoise_file(source, tmp_path / "b.tif").output), denoise(color))


def test_an_integer_tiff_is_premultiplied_after_its_curve(tmp_path):
    color = np.full((16, 16, 4), (20000, 20000, 20000, 32768), np.uint16)
    source = write_image(tmp_path / "a.tif", color, {"oiio:UnassociatedAlpha": 0})
    result = read_image(denoise_file(source, tmp_path / "b.png").output)
    np.testing.assert_allclose(result[..., :3], denoise(color)[..., :3] * 2.0, atol=3)


def test_srgb_floats_get_no_second_curve_and_normals_none(tmp_path):
    encoded, normal = srgb(scene()[0]).astype(np.float32), scene()[2]
    for mode, image, shift in ("srgb", encoded, 0), ("normal", normal, 0.5):
        (tmp_path / "a.pfm").write_bytes(pfm_bytes(image))
        result = read_image(denoise_file(tmp_path / "a.pfm", tmp_path / f"{mode}.png", mode=mode).output)
        np.testing.assert_allclose(result, (denoise(image, mode=mode) * (1 - shift) + shift) * 255, atol=0.51)


def test_the_display_window_is_what_is_shown(tmp_path):
    windows = {"dataWindow": window(-5, 4), "displayWindow": window(0, 0, 50, 30)}
    source = write_exr(tmp_path / "a.exr", planes("", scene()[0]), **windows)
    wanted = np.zeros((30, 50, 3), np.float32)
    wanted[4:, :40] = denoise(scene()[0])[:26, 5:]
    np.testing.assert_array_equal(read_image(denoise_file(source, tmp_path / "b.tif").output), wanted)


@pytest.mark.parametrize(
    ("name", "orientation"), [*(("a.png", n) for n in range(1, 9)), ("a.jpg", 6), ("a.webp", 8), ("a.tif", 3)]
)
def test_exif_rotation_is_applied(tmp_path, name, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    Image.fromarray(quantized(srgb(scene()[0]))).save(tmp_path / name, exif=exif)
    result = exr_layer(denoise_file(tmp_path / name, tmp_path / "b.exr").output)
    with Image.open(denoise_file(tmp_path / name).output) as kept:
        assert abs(srgb(result) * 255 - np.asarray(ImageOps.exif_transpose(kept))).mean() < 1.5


def test_a_profile_is_carried_over_or_said_to_be_dropped(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(quantized(srgb(scene()[0]))).save(tmp_path / "a.jpg", icc_profile=profile)
    for suffix in "png", "tif", "webp":
        report = denoise_file(tmp_path / "a.jpg", tmp_path / f"b.{suffix}")
        with Image.open(report.output) as result:
            assert result.info["icc_profile"] == profile and "profile-dropped" not in codes(report)
    for suffix in "exr", "ppm", "bmp", "tga":
        assert "profile-dropped" in codes(denoise_file(tmp_path / "a.jpg", tmp_path / f"b.{suffix}"))


@pytest.mark.parametrize("suffix", ["exr", "png", "tif", "jpg", "webp", "hdr", "ppm", "pgm", "bmp", "tga"])
def test_grey_stays_grey(tmp_path, suffix):
    grey = scene()[0][..., :1]
    (tmp_path / "a.pfm").write_bytes(pfm_bytes(grey))
    result = read_image(denoise_file(tmp_path / "a.pfm", tmp_path / f"b.{suffix}").output)
    shown = result / 255 if result.dtype == np.uint8 else srgb(result)
    assert abs(shown - srgb(denoise(grey))).mean() < 0.005


def test_several_beauties_need_a_choice(tmp_path):
    with pytest.raises(FileError, match=r"only one of Hero\.Combined, Set\.001\.Combined; name it with --layer"):
        denoise_file(SAMPLES / "fur_two_layers.exr", tmp_path / "b.png")
    report = denoise_file(SAMPLES / "fur_two_layers.exr", tmp_path / "b.png", layer="Set.001")
    assert [layer.albedo for layer in report.layers] == ["Set.001.Denoising Albedo"]


def test_an_output_that_drops_layers_never_replaces_its_input(tmp_path):
    source = write_exr(tmp_path / "really an exr.png", guided_planes())
    before = source.read_bytes()
    with pytest.raises(FileError, match="would lose N, albedo"):
        denoise_file(source, source, overwrite=True)
    assert source.read_bytes() == before


def test_a_picture_too_wide_for_the_format_is_refused_before_the_work(tmp_path):
    (tmp_path / "a.pfm").write_bytes(pfm_bytes(np.ones((1, 16_384, 1))))
    with pytest.raises(FileError, match="only 16383 pixels a side"):
        denoise_file(tmp_path / "a.pfm", tmp_path / "b.webp", progress=pytest.fail)
