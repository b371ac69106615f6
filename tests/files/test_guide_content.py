"""Signed, 0..1, clipped and empty guides, in arrays and in files."""

import numpy as np
import pytest

from denoise import denoise_file
from denoise.arrays.guides import judge_albedo, judge_normal
from formats.makers import codes, guided_planes, planes, quantized, scene, srgb, write_exr, write_image
from support import SAMPLES, cycles_render, display_psnr, exr_layer
from support import denoise_at_high as denoise

REAL_NORMALS = [
    ("still_life", "ViewLayer.Denoising Normal"),
    ("still_life_single_part", "ViewLayer.Denoising Normal"),
    ("fur", "ViewLayer.Denoising Normal"),
    ("fur_two_layers", "Hero.Denoising Normal"),
    ("fur_two_layers", "Set.001.Denoising Normal"),
    ("mitsuba_balls", "nn"),
    ("mitsuba_box", "sh_normal"),
]


def on_black(normal):
    return np.where(normal.any(axis=2, keepdims=True), normal * 0.5 + 0.5, 0)


@pytest.mark.parametrize(("name", "layer"), REAL_NORMALS)
def test_real_normals_in_every_encoding(name, layer):
    normal = exr_layer(SAMPLES / f"{name}.exr", layer, "XYZ")
    assert judge_normal(normal) == judge_normal(normal.astype(np.float16)) == "usable"
    for unsigned in normal * 0.5 + 0.5, on_black(normal):
        assert (judge_normal(unsigned), judge_normal(quantized(unsigned))) == ("unsigned", "usable")
    if name != "mitsuba_box":  # its walls lie along the axes, and clip to what looks like background
        assert judge_normal(normal.clip(0)) == judge_normal(quantized(normal)) == "clipped"


@pytest.mark.parametrize(("name", "layer"), REAL_NORMALS)
def test_no_crop_of_a_real_normal_is_misjudged(name, layer):
    normal = exr_layer(SAMPLES / f"{name}.exr", layer, "XYZ")
    crops = [normal[y : y + 32, x : x + 32] for y in range(0, len(normal) - 31, 8) for x in range(0, 49, 8)]
    assert {judge_normal(crop) for crop in crops if crop.any()} == {"usable"}
    assert "clipped" not in {judge_normal(quantized(crop * 0.5 + 0.5)) for crop in crops}


@pytest.mark.parametrize("direction", [(0, 0, 1), (0, 0.6, 0.8), (0.577, 0.577, 0.577)])
def test_a_wall_has_no_negatives_and_is_still_signed(direction):
    wall = np.zeros((40, 40, 3), np.float32)
    wall[5:30] = direction
    assert (judge_normal(wall), judge_normal(wall * 0.5 + 0.5)) == ("usable", "unsigned")


@pytest.mark.parametrize(("name", "layer"), REAL_NORMALS)
def test_one_negative_pixel_does_not_make_a_normal_signed(name, layer):
    normal = on_black(exr_layer(SAMPLES / f"{name}.exr", layer, "XYZ"))
    normal[0, 0] = -1
    assert judge_normal(normal) == "unsigned"


def test_soft_edges_of_a_card_are_not_clipping():
    coverage = np.random.default_rng(0).random((40, 40, 1), np.float32)
    assert judge_normal(coverage * np.float32([0, 0, 1])) == "usable"


def test_a_small_object_is_not_overlooked():
    normal = np.zeros((1000, 1000, 3), np.float32)
    assert judge_normal(normal) == judge_albedo(normal) == "empty"
    normal[501:521, 501:521] = scene()[2][:20, :20]
    assert judge_normal(normal) == judge_albedo(normal) == "usable"
    assert judge_normal(normal * 0.5 + 0.5) == judge_normal(on_black(normal)) == "unsigned"


@pytest.mark.parametrize("name", ["still_life", "fur"])
def test_an_unsigned_array_gives_the_signed_result(name):
    (color, albedo, normal), notices = cycles_render(name), []
    result = denoise(color, albedo, normal * 0.5 + 0.5, notices=notices)
    assert display_psnr(result, denoise(color, albedo, normal)) > 80
    assert [notice.code for notice in notices] == ["normal-unsigned"]


@pytest.mark.parametrize("black", [False, True])
@pytest.mark.parametrize("dtype", ["float32", "uint16", "uint8"])
def test_an_unsigned_file_gives_the_signed_result(tmp_path, dtype, black):
    color, albedo, normal = cycles_render("fur")
    unsigned = on_black(normal) if black else normal * 0.5 + 0.5
    write_image(tmp_path / "a_normal.tif", unsigned if dtype == "float32" else quantized(unsigned, dtype))
    report = denoise_file(write_exr(tmp_path / "a.exr", planes("", color) | planes("albedo", albedo)))
    assert display_psnr(exr_layer(report.output), denoise(color, albedo, normal)) > (50 if dtype == "uint8" else 80)
    assert codes(report) == ["normal-unsigned"] * (dtype == "float32")


@pytest.mark.parametrize(
    ("role", "factor", "fault"), [("albedo", 0, "all zero"), ("normal", 0, "all zero"), ("normal", 1, "negative")]
)
def test_a_bad_guide_is_said_and_the_next_or_none_is_used(tmp_path, role, factor, fault):
    (color, albedo, normal), notices = scene(), []
    bad = normal.clip(0) * factor
    report = denoise_file(write_exr(tmp_path / "a.exr", guided_planes() | planes(f"Denoising {role}", bad)))
    np.testing.assert_array_equal(exr_layer(report.output), denoise(color, albedo, normal))
    result = denoise(color, **{"albedo": albedo, "normal": normal, role: bad}, notices=notices)
    np.testing.assert_array_equal(result, denoise(color, albedo if role == "normal" else None))
    for said in report.notices, notices:
        assert said[0].code == "guide-skipped" and fault in said[0].message


def test_exact_judges_nothing(tmp_path):
    color, albedo, normal = scene()
    source = write_exr(tmp_path / "a.exr", guided_planes() | planes("N", normal.clip(0), "XYZ"))
    report = denoise_file(source, exact=True)
    np.testing.assert_array_equal(
        exr_layer(report.output), denoise(color, albedo, normal.clip(0), exact=True, quality="balanced")
    )
    assert not report.notices


@pytest.mark.parametrize(("name", "layer"), REAL_NORMALS)
def test_a_real_normal_is_no_albedo(name, layer):
    assert judge_albedo(exr_layer(SAMPLES / f"{name}.exr", layer, "XYZ")) == "swapped"


@pytest.mark.parametrize("color", [(0.79, 0.79, 0.79), (0.5, 0.5, 1), (0, 0, 1), (0.9, -0.15, 0)])
def test_one_colour_of_unit_length_or_outside_the_gamut_is_an_albedo(color):
    albedo = cycles_render()[1].copy()
    albedo[:40] = color
    assert judge_albedo(albedo) == judge_albedo(quantized(albedo[:40])) == "usable"


@pytest.mark.parametrize("suffix", [".exr", ".png"])
def test_swapped_guides_are_said_and_do_no_harm(tmp_path, suffix):
    color, albedo, normal = (
        exr_layer(SAMPLES / "mitsuba_balls.exr", *layer) for layer in [(), ("albedo",), ("nn", "XYZ")]
    )
    stored = (albedo, normal) if suffix == ".exr" else (quantized(srgb(albedo)), quantized(normal / 2 + 0.5))
    files = [write_image(tmp_path / f"{name}{suffix}", image) for name, image in zip("xy", stored, strict=True)]
    report, notices = (
        denoise_file(write_exr(tmp_path / "a.exr", planes("", color)), albedo=files[1], normal=files[0]),
        [],
    )
    for result in exr_layer(report.output), denoise(color, *stored[::-1], notices=notices):
        np.testing.assert_array_equal(result, denoise(color))
    assert "looks like a normal" in report.notices[0].message and "looks like a normal" in notices[0].message


@pytest.mark.parametrize("name", ["still_life", "fur"])
@pytest.mark.parametrize("linear", [False, True])
def test_an_albedos_bytes_are_read_as_the_colour_shows_them_to_be(tmp_path, name, linear):
    color, albedo, _ = cycles_render(name)
    stored = quantized(albedo if linear else srgb(albedo))
    write_image(tmp_path / "a_albedo.png", stored)
    report = denoise_file(write_exr(tmp_path / "a.exr", planes("", color)))
    assert ("albedo-linear" in codes(report)) == linear
    assert display_psnr(exr_layer(report.output), denoise(color, stored, linear_albedo=linear)) > 80


@pytest.mark.parametrize("grade", [lambda it: it[..., [1, 1, 1]], lambda it: it * 20], ids=["grey", "overexposed"])
def test_a_picture_that_has_lost_its_hues_does_not_make_an_albedo_linear(tmp_path, grade):
    color, albedo, _ = cycles_render()
    source = write_image(tmp_path / "a.png", quantized(srgb(grade(color))))
    report = denoise_file(source, albedo=write_image(tmp_path / "b.png", quantized(srgb(albedo))))
    assert report.layers[0].albedo and "albedo-linear" not in codes(report)
