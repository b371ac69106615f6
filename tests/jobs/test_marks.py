"""Outputs say in their header what denoised them, so that nothing is denoised twice by accident."""

import json
import shutil
from pathlib import Path

import numpy as np
import OpenEXR
import pytest

from denoise import FileError, __version__, denoise_file, denoise_files
from formats.makers import changes, planes, write_exr
from jobs.pass_sets import path_of, write_set
from jobs.shots import contents, crop, render, shot, statuses, tally
from support import SAMPLES, command, exr_planes

FAST = {"quality": "fast"}


def layered(path, seed=0):
    Path(path).parent.mkdir(exist_ok=True)
    return write_exr(
        Path(path), planes("", crop(seed)) | planes("Rim", crop(seed + 5)) | {"AO": crop(9)[..., 0].copy()}
    )


def mark(path):
    return OpenEXR.File(str(path), header_only=True).header().get("denoised")


@pytest.mark.parametrize("extension", ["exr", "png", "tif", "jpg", "webp", "hdr", "ppm", "tga"])
def test_an_output_is_refused_under_any_name_unless_again_is_given(extension):
    denoise_file(write_exr(Path("a.exr"), planes("View.Combined", crop())), f"b.{extension}", **FAST)
    moved = Path(f"b.{extension}").rename(f"c.{extension}")
    with pytest.raises(
        FileError, match=rf"{moved}: .* denoised \(denoise {__version__}, quality fast, rt_hdr.*--again"
    ):
        denoise_file(moved, **FAST)
    assert denoise_file(moved, again=True, **FAST).status == "done"


def test_other_layers_are_denoised_later_and_each_only_once():
    denoise_file(layered("a.exr"), "b.exr", **FAST)
    denoise_file("b.exr", "c.exr", layer="AO", quality="draft")
    report = denoise_file("c.exr", "d.exr", layer="*", **FAST)
    assert changes("b.exr", "c.exr")[0] == {"AO"} and changes("c.exr", "d.exr")[0] == {"Rim.R", "Rim.G", "Rim.B"}
    assert "already-denoised" in [notice.code for notice in report.notices]
    qualities = {label: text.split(", ")[1] for label, text in json.loads(mark("d.exr")).items()}
    assert qualities == {"RGB": "quality fast", "AO": "quality draft", "Rim": "quality fast"}
    denoise_file("a.exr", "e.exr", layer="Rim", **FAST)
    assert denoise_file("e.exr", "f.exr", **FAST).layers[0].destination == "RGB"


def test_a_strength_of_zero_converts_without_adding_or_losing_a_mark():
    denoise_file(render("a.exr"), "same.exr", strength=0, **FAST)
    denoise_file("same.exr", "b.exr", **FAST)
    denoise_file("b.exr", "b.png", strength=0, **FAST)
    assert mark("same.exr") is None
    with pytest.raises(FileError, match="--again"):
        denoise_file("b.png", **FAST)


@pytest.mark.parametrize("text", ["true", "by hand", '{"RGB": 1}', "[" * 5000], ids=range(4))
def test_another_programs_text_is_no_mark(text):
    assert denoise_file(write_exr(Path("a.exr"), planes("", crop()), denoised=text), **FAST).status == "done"


@pytest.mark.parametrize("dry_run", [False, True])
def test_frames_that_lost_their_records_are_not_denoised_twice(dry_run):
    shot()
    denoise_files("in", "in", overwrite=True, **FAST)
    shutil.rmtree("in/.denoise")
    render("in/shot.0002.exr", 7)
    for output, status in ("out", "ignored"), ("in", "skipped"):
        before = contents("in")
        report = denoise_files("in", output, overwrite=True, dry_run=dry_run, **FAST)
        assert tally(report) == {status: 2, "planned" if dry_run else "done": 1}
        assert contents("in")["shot.0001.exr"] == before["shot.0001.exr"]


def test_a_folder_of_outputs_is_taken_for_another_layer_or_again():
    layered("in/a.exr")
    denoise_files("in", "out", **FAST)
    for options, status in ({}, "ignored"), ({"layer": "RGB"}, "ignored"), ({"again": True}, "done"):
        assert statuses(denoise_files("out", "other", **FAST | options)) == {"a.exr": status}
    for status in "done", "skipped":
        assert statuses(denoise_files("out", layer="AO", **FAST))["a.exr"] == status
    assert changes("out/a.exr", "out/a.denoised.exr")[0] == {"AO"} and len(list(Path("out").glob("*.exr"))) == 2


def test_a_script_that_works_in_place_layer_by_layer_can_be_run_again():
    def run(**options):
        return statuses(denoise_files("in", "in", overwrite=True, **FAST | options))["a.exr"]

    denoise_file(layered("in/a.exr"), "both.exr", layer=["RGB", "AO"], **FAST)
    assert [run(), run(layer="AO"), run(), run(layer="AO")] == ["done", "done", "skipped", "skipped"]
    assert not changes("both.exr", "in/a.exr")[0]
    assert run(layer="AO", quality="draft") == "failed"
    assert [run(again=True), run(again=True)] == ["done", "skipped"]
    assert changes("both.exr", "in/a.exr")[0] == {"R", "G", "B"}


def test_keeping_the_noisy_picture_allows_other_settings_in_place():
    denoise_file(render("a.exr"), "direct.exr", keep_noisy=True, **FAST)
    for quality in "draft", "fast":
        assert denoise_file("a.exr", "a.exr", overwrite=True, keep_noisy=True, quality=quality).status == "done"
    assert not changes("direct.exr", "a.exr")[0]


@pytest.mark.parametrize("first", [{}, {"layer": "Diffuse Indirect"}, {"passes": True, "keep_noisy": True}])
def test_passes_are_not_matched_to_a_beauty_unless_all_are_noisy(first):
    denoise_file(SAMPLES / "still_life.exr", "a.exr", quality="draft", **first)
    with pytest.raises(FileError, match="can no longer be matched"):
        denoise_file("a.exr", passes=True, **FAST)


def test_denoised_frames_are_neither_averaged_nor_blended_in():
    sources = shot()
    denoise_file(sources[1], sources[1], overwrite=True, **FAST)
    with pytest.raises(FileError, match="--again"):
        denoise_file(sources[:2], "mean.exr", **FAST)
    report = denoise_file(sources[0], "steady.exr", temporal=True, **FAST)
    denoise_file(sources[0], "alone.exr", **FAST)
    assert "sequence-break" in [notice.code for notice in report.notices]
    assert np.array_equal(exr_planes("steady.exr")["R"], exr_planes("alone.exr")["R"])


def test_each_file_of_a_set_has_a_mark_of_its_own():
    write_set()
    denoise_files("in", "out", passes=True, quality="draft")
    light = path_of("Diffuse Indirect", folder="out")
    assert list(json.loads(mark(light))) == ["RGB"]
    with pytest.raises(FileError, match="--again"):
        denoise_file(light, "twice.exr", **FAST)
    assert denoise_file(path_of("tint", folder="out"), "once.exr", **FAST).status == "done"


def test_the_command_for_oidn_scripts_marks_its_output():
    assert command("oidn", "--hdr", render("a.pfm"), "-q", "fast", "-o", "b.exr").returncode == 0
    with pytest.raises(FileError, match="as oidnDenoise"):
        denoise_file("b.exr", **FAST)


def test_a_folder_of_outputs_is_converted_at_a_strength_of_zero():
    render("in/a.1.exr")
    denoise_files("in", "out", **FAST)
    assert statuses(denoise_files("out", "png/a.#.png", strength=0, **FAST)) == {"a.1.exr": "done"}
