"""Slips that newcomers make get a message that names the slip, and harm nothing."""

from pathlib import Path

import numpy as np
import pytest

import denoise
from denoise import FileError, ImageError, OptionError, WeightsUnavailable, denoise_file, denoise_files
from formats.makers import planes, write_exr
from support import SAMPLES, command, cycles_render

BOX = SAMPLES / "mitsuba_box.exr"
IMAGE = np.random.default_rng(0).random((64, 64, 3), np.float32)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def without_weights(tmp_path, monkeypatch):
    for name, value in (
        {"DENOISE_OFFLINE": "1", "DENOISE_WEIGHTS": "", "DENOISE_CACHE": str(tmp_path / "cache")}
    ).items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: denoise.denoise(IMAGE.reshape(-1, 3)), ImageError, "flat list of pixels; reshape"),
        (lambda: denoise.denoise(IMAGE[None]), ImageError, "or 4 channels$"),
        (lambda: denoise.denoise(IMAGE.T), ImageError, "channels first"),
        (lambda: denoise.denoise("a.exr"), ImageError, "is a path.*denoise_file"),
        (lambda: denoise.Denoiser(samples=4), OptionError, "give it in a call"),
        (lambda: denoise.denoise_sequence(IMAGE), ImageError, "like one image"),
        (lambda: list(denoise.denoise_sequence([BOX])), ImageError, "is a path"),
        (lambda: list(denoise.denoise_sequence([{"color": IMAGE}])), ImageError, "has type dict"),
        (lambda: list(denoise.denoise_sequence([[IMAGE] * 3])), ImageError, "give a tuple"),
        (lambda: denoise_file(IMAGE, "a.exr"), OptionError, "input has type ndarray"),
        (lambda: denoise_file(BOX, IMAGE), OptionError, "output has type ndarray"),
        (lambda: denoise_file(BOX, "a.exr", albedo=IMAGE), OptionError, "albedo has type ndarray"),
        (lambda: denoise_files(None), OptionError, "inputs is None"),
        (lambda: denoise_files(BOX, "out", frames=1), OptionError, "frames is 1"),
        (lambda: denoise_files(BOX, "-"), OptionError, "standard output"),
    ],
)
def test_a_wrong_argument_is_named(call, error, words, tmp_path):
    with pytest.raises(error, match=words):
        call()
    assert not any(tmp_path.iterdir())


def test_a_narrow_grey_picture_is_still_taken():
    strip = IMAGE.reshape(-1, 3)
    assert denoise.denoise(strip[..., None], quality="draft").shape == (*strip.shape, 1)
    assert denoise.denoise(strip[:100], quality="draft").shape == (100, 3)


def test_converting_needs_no_weights(without_weights):
    done = command(BOX, "--strength", "0", "-o", "a.png")
    assert done.returncode == 0 and "not denoised" in done.stderr and "1 converted" in done.stderr


def test_a_dry_run_fails_where_weights_cannot_be_had(without_weights):
    done = command(BOX, "--dry-run", "-o", "a.exr")
    assert done.returncode == 1 and "`denoise weights fetch` without DENOISE_OFFLINE" in done.stderr
    assert command(BOX, "--dry-run", "-o", "a.exr", "--quality", "draft").returncode == 0


def test_missing_weights_name_the_folder_that_was_searched(without_weights, tmp_path):
    with pytest.raises(WeightsUnavailable, match=r"the folder of weights, .* has no rt_hdr\.tza"):
        denoise.denoise(IMAGE, weights=tmp_path)


def test_a_pattern_with_too_few_digits_says_so():
    (report,) = denoise_files(SAMPLES / "yard" / "yard.###.exr", "out").files
    assert "a # for each digit" in report.reason


def test_a_page_never_replaces_a_picture(tmp_path):
    (tmp_path / "other.exr").write_bytes(b"precious")
    done = command("compare", BOX, BOX, "--html", "other.exr", "--overwrite")
    assert "ends in .html" in done.stderr and (tmp_path / "other.exr").read_bytes() == b"precious"


def test_guides_that_were_saved_upside_down_are_not_used():
    color, albedo, _ = cycles_render()
    source, guide = (
        write_exr(Path("a.exr"), planes("", color)),
        write_exr(Path("a.albedo.exr"), planes("", albedo[::-1])),
    )
    with pytest.raises(FileError, match=r"a\.albedo\.exr is upside down"):
        denoise_file(source, albedo=guide, quality="draft")
    report = denoise_file(source, quality="draft")
    assert report.layers[0].albedo is None and "upside down" in report.notices[0].message
