"""`denoise info`, `denoise compare`, and the measures behind it."""

import base64
import html
import json
import re
import sys
import zlib

import numpy as np
import pytest

from denoise import FileError, metrics
from denoise_cli import compare, info
from formats.makers import planes, quantized, scene, srgb, write_exr, write_image
from support import SAMPLES, exr_layer

NOISY, REFERENCE = SAMPLES / "mitsuba_box.exr", SAMPLES / "mitsuba_box.reference.exr"


@pytest.fixture
def run(capsys):
    def run(module, *arguments):
        module.app(list(map(str, arguments)), standalone_mode=False)
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else printed

    return run


def test_info_gives_each_layer_its_role(run):
    layers = run(info, SAMPLES / "still_life_blender_denoised.exr", "--json")["layers"]
    assert layers[0] == {
        "layer": "ViewLayer.Combined",
        "channels": "R G B A",
        "size": "96x54",
        "role": layers[0]["role"],
    }
    assert {it["layer"].removeprefix("ViewLayer."): it["role"] for it in layers if it["role"] != "kept"} == {
        "Combined": "replaced by the result",
        "Noisy Image": "noisy input",
        "Denoising Albedo": "albedo",
        "Denoising Normal": "normal",
    }
    assert len(layers) == 7


def test_info_names_guide_files(run):
    source = SAMPLES / "png16" / "box_color.png"
    files = [{"role": role, "file": str(source.with_stem(f"box_{role}"))} for role in ("albedo", "normal")]
    assert run(info, source, "--json")["guide_files"] == files
    assert f"albedo: {files[0]['file']}\n" in run(info, source)


def test_info_lists_the_layers_of_a_file_that_would_be_refused(run, tmp_path):
    printed = run(info, write_exr(tmp_path / "a.exr", planes("key\x1b[2J", scene()[0]) | planes("fill", scene()[0])))
    assert re.search(r"fill +R G B +45x37 +kept", printed) and "name one with --layer" in printed
    assert "\x1b" not in printed


def test_info_shows_motion_and_what_a_batch_would_ignore(run):
    roles = {it["layer"]: it["role"] for it in run(info, SAMPLES / "yard" / "yard.0004.exr", "--json")["layers"]}
    assert roles["ViewLayer.Vector"] == "motion"
    for name, ignored in ("box_color", False), ("box_albedo", True), ("box_normal", True):
        notices = run(info, SAMPLES / "png8" / f"{name}.png", "--json")["notices"]
        assert ("pass-file" in [notice["code"] for notice in notices]) == ignored


def test_scores_equal_scikit_images(run):
    """From scikit-image, with Gaussian weights, sigma 1.5 and the population covariance."""
    assert run(compare, NOISY, REFERENCE, "--json") == pytest.approx({"psnr_db": 22.23645, "ssim": 0.490651}, abs=1e-5)


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 40, 3), (16, 16, 1)])
def test_scores_of_flat_images(shape):
    a, b = np.full(shape, 0.5), np.full(shape, 0.6)
    assert (metrics.psnr(a, b), metrics.ssim(a, b)) == pytest.approx((20, 0.6001 / 0.6101))


def test_compare_goes_by_what_is_displayed(run, tmp_path):
    color = scene()[0].copy()
    color[0, :2] = [[np.nan], [np.inf]]
    exr = write_exr(tmp_path / "a.exr", planes("lone", color))
    png = write_image(tmp_path / "b.png", quantized(srgb(np.nan_to_num(color)), "uint16"))
    assert run(compare, exr, png, "--json")["psnr_db"] > 90
    assert run(compare, exr, exr, "--json") == {"psnr_db": None, "ssim": pytest.approx(1)}


def test_compare_takes_a_layer_and_needs_one_size(run, tmp_path):
    albedo = write_exr(tmp_path / "a.exr", planes("albedo", exr_layer(NOISY, "albedo")))
    assert run(compare, NOISY, albedo, "--layer", "albedo") == "PSNR inf dB, SSIM 1.0000\n"
    with pytest.raises(FileError, match=r"is 128x128, but .* is 181x135"):
        run(compare, NOISY, SAMPLES / "fur.exr")


def test_the_page_holds_both_pictures_and_names_stay_text(run, tmp_path):
    name = "a&amp;'$width.exr" if sys.platform == "win32" else "<img src=x>\"&'$width.exr"
    page = tmp_path / "new" / "page.html"
    run(compare, write_exr(tmp_path / name, planes("", exr_layer(NOISY))), REFERENCE, "--html", page)
    content = page.read_text(encoding="utf-8")
    assert name not in content and html.escape(name) in content and "http" not in content.partition("packed")[0]
    for path, packed in zip((NOISY, REFERENCE), re.search(r'a: "(.*)", b: "(.*)"', content).groups(), strict=True):
        halves = np.frombuffer(zlib.decompress(base64.b64decode(packed)), "<f2")
        np.testing.assert_array_equal(halves, exr_layer(path).clip(0).ravel())


def test_the_page_replaces_nothing_unasked_and_never_a_picture(run, tmp_path):
    picture, page = write_exr(tmp_path / "a.exr", planes("", scene()[0])), tmp_path / "page.html"
    page.write_text("theirs")
    for arguments in [page], [picture, "--overwrite"]:
        with pytest.raises(FileError, match="exists"):
            run(compare, picture, picture, "--html", *arguments)
    run(compare, picture, picture, "--html", page, "--overwrite")
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")
