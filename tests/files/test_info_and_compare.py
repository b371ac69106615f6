"""`denoise info`, `denoise compare`, and the measures behind it."""

import json
import re

import numpy as np
import pytest

from denoise import FileError, OptionError, denoise_file, metrics
from denoise_cli import compare, info
from formats.makers import planes, quantized, scene, srgb, write_config, write_exr, write_image
from jobs.pass_sets import path_of, write_set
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
    assert {it["layer"].removeprefix("ViewLayer."): it["role"] for it in layers if it["role"] != "data"} == {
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


def test_info_tells_light_by_names_and_by_sums(run, tmp_path):
    color, albedo, _ = scene()
    share = np.random.default_rng(0).uniform(0.2, 0.8, color.shape)
    passes = {"": color, "DiffDir": color * share / (albedo + 0.1), "DiffCol": albedo + 0.1, "tint": albedo[::-1]}
    given = {
        k: v for name, it in (passes | {"my_rest": color * (1 - share)}).items() for k, v in planes(name, it).items()
    }
    layers = run(info, write_exr(tmp_path / "a.exr", given | planes("Depth", color, "Z")), "--json")["layers"]
    assert {it["layer"]: it["role"] for it in layers} == {
        "RGB": "denoised", "DiffDir": "light", "DiffCol": "albedo, colour of light", "my_rest": "light",
        "tint": "kept", "Depth": "data",
    }  # fmt: skip


def test_info_lists_passes_in_other_files_and_what_denoised_them(run, tmp_path):
    write_set(tmp_path)
    beauty = path_of("Combined", folder=tmp_path)
    denoise_file(beauty, beauty, layer=["RGB", "Glossy Direct"], quality="draft", overwrite=True)
    found = run(info, beauty, "--json")
    rows = {it["layer"]: (it["role"], it.get("file")) for it in found["layers"]}
    assert rows["RGB"] == ("denoised before", None) and rows["Denoising Albedo"][0] == "albedo"
    assert rows["Glossy Direct"] == ("light, denoised before", str(path_of("Glossy Direct", folder=tmp_path)))
    assert found["denoised_by"].keys() == {"RGB", "Glossy Direct"} and "--again" in found["notices"][-1]["message"]
    assert "\ndenoised by: denoise " in run(info, beauty)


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


def test_the_page_replaces_nothing_unasked_and_never_a_picture(run, tmp_path):
    picture, page = write_exr(tmp_path / "a.exr", planes("", scene()[0])), tmp_path / "page.html"
    page.write_text("theirs")
    for arguments in [page], [picture, "--overwrite"]:
        with pytest.raises(FileError, match="exists"):
            run(compare, picture, picture, "--html", *arguments)
    run(compare, picture, picture, "--html", page, "--overwrite")
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_compare_applies_the_view_to_light_and_not_to_what_has_had_one(run, tmp_path):
    light = scene()[0].clip(0)
    exr, viewing = write_exr(tmp_path / "a.exr", planes("", light)), ("--ocio", write_config(tmp_path), "--exposure=-2")
    png = write_image(tmp_path / "b.png", quantized(np.sqrt(light / 4), "uint16"))
    assert run(compare, exr, png, "--json", *viewing)["psnr_db"] > 80 > 30 > run(compare, exr, png, "--json")["psnr_db"]
    with pytest.raises(FileError, match="already encoded for a display"):
        run(compare, png, png, *viewing)
    with pytest.raises(OptionError, match="has no view 'AgX'"):
        run(compare, exr, exr, "--view", "AgX", "--html", tmp_path / "new" / "page.html")
    assert not (tmp_path / "new").exists()


def flat_shot(folder, levels, size=(4, 6)):
    for frame, level in levels.items():
        write_image(folder / f"s.{frame:03}.png", np.full((*size, 3), level, np.uint8))
    return folder


def test_sequences_are_paired_by_frame_number_and_scored_together(run, tmp_path):
    a, b = (
        flat_shot(tmp_path / "a", {8: 9, 9: 0, 10: 0, 11: 0}),
        flat_shot(tmp_path / "b", {9: 0, 10: 51, 11: 0, 12: 9}),
    )
    scores = run(compare, a / "s.###.png", b, "--json")
    assert {it["frame"]: it["psnr_db"] for it in scores["frames"]} == {9: None, 10: pytest.approx(13.9794), 11: None}
    assert (scores["psnr_db"], scores["unpaired"]) == (pytest.approx(10 * np.log10(75)), [8, 12])
    assert "over 2 frames; frame 10 differs most, with PSNR 13.98 dB" in run(compare, a, b, "--frames", "9-10")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a", "b", "--frames", "1-3"], "a has no frame 3"),
        (["a", "later"], "a has frames 1, 2, and later has 5"),
        (["a", "b/s.001.png"], "a is a sequence, but b/s.001.png is not"),
        (["a", "b/t.###.png"], "has no numbered frames"),
        (["a", "nowhere"], "cannot read nowhere"),
        (["a", "mixed"], "mixed holds several sequences, such as those of s.001.png, t.007.png"),
        (["a", "resized"], r"s.001.png is 6x4, but resized.s.002.png is 6x5"),
        (["a", "cut"], r"cut.s.002.png is damaged"),
    ],
    ids=str,
)
def test_sequences_that_do_not_match_are_refused_and_leave_the_old_page(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    for name in "a", "b", "mixed", "resized", "cut":
        flat_shot(tmp_path / name, {1: 0, 2: 0})
    flat_shot(tmp_path / "later", {5: 0})
    flat_shot(tmp_path / "resized", {2: 0}, (5, 6))
    (tmp_path / "mixed" / "t.007.png").touch()
    (tmp_path / "cut" / "s.002.png").write_bytes(b"\x89PNG")
    (tmp_path / "page.html").write_text("theirs")
    with pytest.raises(FileError, match=cause.replace("/", ".")):
        run(compare, *arguments, "--html", "page.html", "--overwrite")
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["theirs"]
