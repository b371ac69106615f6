"""The extension, as a user installs it. Blender has no network but in the one test that gives it a server."""

import json
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import denoise
from support import ROOT, command, exr_layer, exr_planes

VARIANTS = {
    "shadow_catcher": {},
    "two_layers_in_tiles": {},
    "border": {},
    "panorama": {"wrap": "x"},
    "half_panorama": {},
    "stereo": {},
    "options": {"quality": "fast", "strength": 0.75, "passes": True},
}
"""Each is a function of `in_blender.py` that changes the scene, with the options that it should lead to."""


def assert_same(path, expected_path):
    """Blender has another numpy than the tests, so sums may round differently."""
    ours, expected = exr_planes(path), exr_planes(expected_path)
    assert ours.keys() == expected.keys()
    for name in (name for name in ours if not name.startswith("Composite")):
        np.testing.assert_allclose(ours[name], expected[name], 1e-5, 1e-6, err_msg=f"{path.name}: {name}")


def grain(image):
    """The mean of the smaller half of the second differences in lit pixels, which leaves edges out."""
    steps = np.sort(abs(np.diff(image, 2, axis=1))[image[:, 1:-1] > 0.06])
    return steps[: len(steps) // 2].mean()


def test_the_zip_is_small_and_leaves_out_what_blender_has(extension_zip):
    with zipfile.ZipFile(extension_zip) as archive:
        manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
    assert extension_zip.stat().st_size <= 130e6
    assert (manifest["version"], manifest["blender_version_min"]) == (denoise.__version__, "4.5.0")
    names = [Path(wheel).name.partition("-")[0].lower() for wheel in manifest["wheels"]]
    assert not {"numpy", "openimageio"} & set(names) and names.count("llvmlite") == 1
    assert {"cp311", "cp313"} <= {wheel.split("-")[-3] for wheel in manifest["wheels"] if "openexr" in wheel.lower()}


def test_one_tick_gives_the_commands_picture(blender, profile, tmp_path):
    library, _ = blender("tick")
    assert profile in Path(library).parents
    done = command(tmp_path / "plain.noisy.exr", "-o", tmp_path / "command.exr", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["files"][0]["layers"][0]["parts"], "the light passes should have been of use"
    noisy, expected = (exr_layer(tmp_path / it, "ViewLayer.Combined") for it in ("plain.noisy.exr", "command.exr"))
    assert grain(expected) < grain(noisy) / 3
    with pytest.raises(denoise.FileError, match="--again"):
        denoise.denoise_file(tmp_path / "plain.ticked.exr")
    for saved in (tmp_path / "plain.ticked.exr", tmp_path / "frame.0001.exr"):
        assert_same(saved, tmp_path / "command.exr")
        np.testing.assert_allclose(exr_layer(saved, "Composite.Combined"), 2 * expected, 1e-5, 1e-6)


def test_every_kind_of_render_gives_the_files_picture(blender, tmp_path):
    blender("variants", list(VARIANTS))
    changed = {}
    for name, options in VARIANTS.items():
        report = denoise.denoise_file(tmp_path / f"{name}.noisy.exr", **options)
        assert_same(tmp_path / f"{name}.ticked.exr", report.output)
        assert all(layer.albedo and layer.normal for layer in report.layers), name
        changed[name] = {layer.destination for layer in report.layers}
    assert changed["shadow_catcher"] == {"ViewLayer.Combined", "ViewLayer.Shadow Catcher"}
    assert changed["two_layers_in_tiles"] == {"ViewLayer.Combined", "Second.001.Combined"}
    assert len(changed["stereo"]) == 2 and len(changed["options"]) > 3


def test_unticking_restores_the_users_settings_in_a_reopened_file(blender):
    seen, _ = blender("restoring")
    guides = {"0.use_denoising": False, "4.denoising_store_passes": True, "6.denoising_store_passes": True}
    assert seen["fast"] == guides
    assert seen["ticked"].items() > (guides | {"3.use_pass_glossy_color": True, "5.use_pass_emit": True}).items()
    prepared = {"0.use_animated_seed": True, "5.use_pass_vector": True, "2.file_format": "OPEN_EXR_MULTILAYER"}
    assert seen["prepared"].items() >= (seen["ticked"] | prepared).items()
    assert seen["unticked"] == {}


def test_a_failure_keeps_the_render_and_tells_the_user(blender, tmp_path):
    seen, printed = blender("failures")
    assert_same(tmp_path / "failed.ticked.exr", tmp_path / "failed.noisy.exr")
    assert "ViewLayer is left noisy: RuntimeError: a fault of the test's" in printed
    assert seen == {"unwrapped": True, "cycles denoises": True} and "gives no access to Cycles' passes" in printed
    noisy, unhooked = (exr_layer(tmp_path / it, "ViewLayer.Combined") for it in ("failed.noisy.exr", "unhooked.exr"))
    assert grain(unhooked) < grain(noisy) / 2


def test_steadying_gives_the_librarys_frames(blender, tmp_path):
    seen, _ = blender("steadying")
    assert "frame.0001.exr does not exist" in seen["before"]
    assert "frame.0001.png is no noisy render" in seen["unprepared"]
    assert (seen["cancelled"], seen["done"]) == (["CANCELLED"], ["FINISHED"])
    assert "1 of 4 frames are not steadied" in seen["incomplete"] and "frame.0004.exr" in seen["incomplete"]
    report = denoise.denoise_files(
        tmp_path / "shot" / "frame.####.exr", tmp_path / "expected", temporal=True, quality="fast"
    )
    assert len(report.files) == 3
    for file in report.files:
        assert not {"motion-estimated", "fixed-seed", "no-guides"} & {notice.code for notice in file.notices}
        assert_same(tmp_path / "shot" / "steady" / file.input.name, file.output)


def test_lightmaps_are_denoised_and_weights_are_fetched_only_with_online_access(blender, cache, tmp_path):
    seen, _ = blender("lightmaps", str(cache / "weights"))
    assert "Choose the image" in seen["no image"]
    assert (seen["bytes"], seen["online"]) == ([], ["/rtlightmap_hdr.tza"])
    for name in ("offline", "bytes", "online"):
        with np.load(tmp_path / f"{name}.npz") as file:
            baked, clean, kept = file["baked"], file["clean"], file["kept"]
        outside = baked[..., 3] == 0
        assert 0.2 < outside.mean() < 0.3 and np.array_equal(clean[outside], baked[outside])
        assert np.array_equal(kept, baked) and grain(clean[..., :3]) < grain(baked[..., :3]) / 3
        assert abs(clean[..., :3].mean() / baked[..., :3].mean() - 1) < 0.05
    expected = denoise.denoise(baked[..., :3], mode="lightmap", mask=baked[..., 3])
    np.testing.assert_allclose(clean[..., :3], expected, 1e-5, 1e-6)


def test_the_example_gives_a_clean_picture_with_blenders_openimageio(blender, tmp_path):
    blender("example", str(ROOT / "examples" / "blender_render.py"))
    picture = np.asarray(Image.open(tmp_path / "out.png").convert("L"), float)
    assert picture.std() > 10 and np.median(abs(np.diff(picture, 2))) <= 1
