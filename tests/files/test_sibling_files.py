"""Guides that lie beside the colour, or that the user names."""

from pathlib import Path

import numpy as np
import pytest

from denoise import FileError, denoise_file, denoise_files
from denoise.files.siblings import parse_name
from formats.makers import codes, guided_planes, planes, quantized, scene, srgb, window, write_exr, write_image
from support import denoise_at_high as denoise
from support import exr_layer

# The colour, its albedo and its normal, then files that must be passed over.
SETS = [
    "shot.exr|shot_albedo.exr|shot_normal.exr|other_albedo.exr|shot_specular_albedo.exr|shot_albedo.denoised.exr",
    "shot_color.exr|shot_albedo.exr|shot_normal.exr|shot_albedo.png",
    "shot.0001.exr|shot.denoise_albedo.0001.exr|shot.N.0001.exr|shot.albedo.0001.exr|shot.N.0002.exr",
    "shot.1001.exr|shot.VRayDiffuseFilter.1001.exr|shot.VRayNormals.1001.exr|shot.VRayWireColor.1001.exr",
    "render0001.cxr|render_CShading_SourceColor0001.exr|render_CGeometry_NormalsShading0001.exr|"
    "render_CShading_Albedo0001.exr",
    "Image0001.exr|DiffCol0001.exr|Normal0001.exr|Vector0001.exr|CryptoObject000001.exr|Normal0002.exr",
    "0001.exr|Denoising Albedo0001.exr|Denoising Normal0001.exr|Denoising Specular Albedo0001.exr|Normal0001.exr",
    "Image0001_L.exr|Albedo0001_L.exr|Normal0001_L.exr|Albedo0001_R.exr|Normal0001_R.exr",
    "view1_0004spp.hdr.exr|view1_0004spp.alb.exr|view1_0004spp.nrm.exr|view1_0008spp.alb.exr",
    "RGB.exr|ALBEDO.exr|AVG_SHADING_NORMAL.exr|SHADING_NORMAL.exr",
    "s.FinalImage.0001.exr|s.FinalImageBaseColor.0001.exr|s.FinalImageMovieRenderQueue_WorldNormal.0001.exr",
    "s_beauty_v002.1001.exr|s_albedo_v002.1001.exr|s_N_v002.1001.exr|s_albedo_v001.1001.exr",
    "s.-003.exr|s.albedo.-003.exr|s.N.-003.exr|s.albedo.003.exr",
    "é[1] d.EXR|é[1] d_Albedo.EXR|é[1] d-normal.exr|._é[1] d_albedo.exr",
    "0001.exr|albedo/0001.exr|normal/0001.exr|albedo/0002.exr|depth/0001.exr",
    "beauty/s.0001.exr|albedo/s.0001.exr|N/s.0001.exr",
    "beauty/s_beauty.0001.exr|albedo/s_albedo.0001.exr|normal/s_normal.0001.exr",
    "s_beauty/s_beauty.1.exr|s_albedo/s_albedo.1.exr|s_normal/s_normal.1.exr|t_albedo/s_albedo.1.exr",
    "room_64spp.exr|room_albedo.exr|room_normal.exr|hall_albedo.exr",
    "room_noisy.0001.exr|room_albedo.0001.exr|room_normal.0001.exr|room_albedo.exr",
    "spp4.exr|albedo.exr|normal.exr",
    "Render0001.exr|Denoising Albedo0001.exr|Denoising Normal0001.exr",
    "Noisy Image0001.exr|Denoising Albedo0001.exr|Denoising Normal0001.exr",
    "color_room.exr|albedo_room.exr|normal_room.exr",
    "RGB_IMAGEPIPELINE_0.exr|ALBEDO_0.exr|AVG_SHADING_NORMAL_0.exr",
    "s.PathTracer.1.exr|s.FinalImageMovieRenderQueue_BaseColor.1.exr|s.FinalImageWorldNormal.1.exr",
    "s.1.exr|s.DifF.1.exr|s.ShN.1.exr",
    "forest_mist.1.exr|forest_mist_albedo.1.exr|forest_mist_normal.1.exr|forest_albedo.1.exr",
    "mist/s.1.exr|mist/s_albedo.1.exr|mist/s_normal.1.exr|albedo/s.1.exr",
]


def write(folder, text):
    paths = [folder / name for name in text.split("|")]
    for index, path in enumerate(paths):
        write_exr(path, planes("", scene()[index] if index < 3 else scene()[2][::-1]))
    return paths


@pytest.mark.parametrize("text", SETS, ids=lambda text: text.partition("|")[0])
def test_guides_are_paired_and_are_no_frames(tmp_path, text):
    color, albedo, normal, *_ = write(tmp_path, text)
    report = denoise_file(color, tmp_path / "out.exr")
    assert (report.layers[0].albedo, report.layers[0].normal) == (str(albedo), str(normal))
    np.testing.assert_array_equal(exr_layer(report.output), denoise(*scene()))
    statuses = {it.input: it.status for it in denoise_files(tmp_path, recursive=True, dry_run=True).files}
    assert [statuses[path] for path in (color, albedo, normal)] == ["planned", "ignored", "ignored"]


def test_pass_folders_are_found_from_inside_one(tmp_path, monkeypatch):
    color, *_ = write(tmp_path, "beauty/1.exr|albedo/1.exr|normal/1.exr|beauty/1_N.exr")
    monkeypatch.chdir(color.parent)
    (layer,) = denoise_file("1.exr").layers
    assert (Path(layer.albedo), Path(layer.normal)) == (Path("../albedo/1.exr"), Path("../normal/1.exr"))


@pytest.mark.parametrize(
    ("name", "role"),
    [("abnormal", None), ("a_normal_day", None), ("CryptoObject000001", "data"), ("Glossy Color1", "data")],
)
def test_names_are_matched_whole(name, role):
    assert parse_name(name).role == role


def test_two_files_of_one_rank_are_listed(tmp_path):
    color, *_ = write(tmp_path, "a.exr|a_albedo.exr|a_normal.exr")
    write_exr(tmp_path / "a.alb.exr", planes("", scene()[1]))
    with pytest.raises(FileError, match=r"any of .*a\.alb\.exr, .*a_albedo\.exr; name one with --albedo"):
        denoise_file(color)


def test_layers_outrank_files(tmp_path):
    write(tmp_path, "a.exr|a_denoising_albedo.exr")
    assert denoise_file(write_exr(tmp_path / "a.exr", guided_planes())).layers[0].albedo == "albedo"


def test_loosely_named_guides_of_another_view_are_only_offered(tmp_path):
    color, albedo, _ = write(tmp_path, "spp4.exr|albedo.exr|normal.exr")
    write_exr(albedo, planes("", scene()[1][::-1, ::-1]))
    report = denoise_file(color)
    assert (report.layers[0].albedo, report.layers[0].normal) == (None, None)
    assert f"--albedo {albedo}" in report.notices[0].message


def test_a_frame_takes_no_guide_of_another_frame_or_of_none(tmp_path):
    color, *_ = write(tmp_path, "s.0001.exr|s_albedo.exr|s_normal.exr")
    write(tmp_path, "t.exr|albedo.0002.exr|normal.0002.exr")
    assert denoise_file(color).layers[0].albedo is None


def test_a_file_called_diffuse_is_an_albedo_if_v_ray_wrote_it(tmp_path):
    color, diffuse = write(tmp_path, "s.1.exr|s.diffuse.1.exr")
    assert denoise_file(color).layers[0].albedo is None
    write_exr(diffuse, planes("", scene()[1]), **{"vrayInfo/vrayversion": "6"})
    assert denoise_file(color, overwrite=True).layers[0].albedo == str(diffuse)


@pytest.mark.parametrize(("albedo", "normal"), [("a.0007.exr", "b7.exr"), ("a.####.exr", "b%d.exr")])
def test_guides_named_as_files_or_patterns(tmp_path, albedo, normal):
    color, *_ = write(tmp_path, "s.0007.exr|a.0007.exr|b7.exr|s.albedo.0007.exr|a.0008.exr")
    report = denoise_file(color, albedo=str(tmp_path / albedo), normal=tmp_path / normal)
    np.testing.assert_array_equal(exr_layer(report.output), denoise(*scene()))


def test_a_pattern_needs_a_frame_that_exists(tmp_path):
    still, frame = write(tmp_path, "s.exr|s.0007.exr")
    with pytest.raises(FileError, match="no frame number"):
        denoise_file(still, albedo=tmp_path / "a.####.exr")
    with pytest.raises(FileError, match=r"a\.0007\.exr is not a file"):
        denoise_file(frame, albedo=tmp_path / "a.####.exr")


def test_a_named_layered_file_gives_the_layer_of_that_role(tmp_path):
    passes = write_exr(tmp_path / "passes.exr", guided_planes())
    report = denoise_file(write(tmp_path, "a.exr")[0], albedo=passes, normal=passes)
    np.testing.assert_array_equal(exr_layer(report.output), denoise(*scene()))


def test_a_guide_of_another_size_is_skipped_unless_it_was_named(tmp_path):
    (color,) = write(tmp_path, "a.exr")
    small = write_exr(tmp_path / "a_albedo.exr", planes("", scene()[1][:20]))
    with pytest.raises(FileError, match=r"is 45x20, but .* is 45x37"):
        denoise_file(color, albedo=small)
    assert codes(denoise_file(color)) == ["guide-skipped", "no-guides"]


def test_a_cropped_colour_is_lined_up_with_whole_guides(tmp_path):
    color, albedo, normal = scene()
    albedo, frame = quantized(srgb(albedo)), {"displayWindow": window(10, 20)}
    write_image(tmp_path / "a_albedo.png", albedo)
    write_exr(tmp_path / "a_N.exr", planes("", normal), dataWindow=window(10, 20), **frame)
    source = write_exr(tmp_path / "a.exr", planes("", color[4:, 6:]), dataWindow=window(16, 24, 39, 33), **frame)
    wanted = denoise(color[4:, 6:], albedo[4:, 6:], normal[4:, 6:])
    np.testing.assert_array_equal(exr_layer(denoise_file(source).output), wanted)


def test_a_loosely_named_albedo_takes_no_normal_of_another_name(tmp_path):
    color, albedo, _ = write(tmp_path, "room_64spp.exr|room_albedo.exr|normal.exr")
    (layer,) = denoise_file(color).layers
    assert (layer.albedo, layer.normal) == (str(albedo), None)


def test_two_loosely_named_albedos_do_not_fail_a_picture(tmp_path):
    color, albedo = write(tmp_path, "room.exr|alb.exr")
    write_exr(tmp_path / "albedo.exr", planes("", scene()[1]))
    assert denoise_file(color).layers[0].albedo == str(albedo)


def test_a_loosely_named_file_with_corrupt_pixels_does_not_fail_a_picture(tmp_path):
    color, albedo = write(tmp_path, "room.exr|albedo.exr")
    albedo.write_bytes(albedo.read_bytes()[:-200] + bytes(200))
    report = denoise_file(color)
    assert report.layers[0].albedo is None and "guide-skipped" in codes(report)
