"""Views, displays, configurations and exposure."""

import json
from pathlib import Path

import numpy as np
import pytest

from denoise import FileError, OptionError, denoise_file, denoise_files
from denoise.files.request import Request
from denoise.formats.color import Viewing
from formats.makers import (
    AP1,
    AP1_TO_REC_709,
    planes,
    png_chunk,
    quantized,
    read_image,
    scene,
    srgb,
    write_config,
    write_exr,
    write_image,
)
from support import command

BLENDER = Path(__file__).with_name("blender")
"""Blender 5.0.1 wrote these files, from benchmarks/blender_views.py at a width of 64 in ACEScg."""
ACES = "ACES 2.0 - SDR 100 nits (Rec.709)"
LIGHT = scene()[0].clip(0)


@pytest.fixture(autouse=True)
def no_configuration(monkeypatch):
    monkeypatch.delenv("OCIO", raising=False)


@pytest.fixture
def source(tmp_path):
    return write_exr(tmp_path / "in" / "a.exr", planes("", LIGHT))


def shown(source, name="out.png", **options):
    """The picture before denoising, in 0..1."""
    pixels = read_image(denoise_file(source, source.with_name(name), strength=0, overwrite=True, **options).output)
    return pixels / np.iinfo(pixels.dtype).max


def assert_shows(pixels, wanted, levels=0.52):
    np.testing.assert_allclose(pixels, wanted.clip(0, 1), atol=levels / 255)


def test_the_command_writes_the_png_that_blender_does(tmp_path):
    """The built-in configuration has Blender's ACES 2.0 view. benchmarks/review.py checks AgX in Blender's own."""
    done = command(BLENDER / "acescg.exr", "-o", tmp_path / "a.png", "--strength=0", "--view", ACES, "--exposure=1.5")
    assert done.returncode == 0, done.stderr
    np.testing.assert_allclose(read_image(tmp_path / "a.png"), read_image(BLENDER / "aces_2_exposed.png"), atol=1)


@pytest.mark.parametrize("suffix", ["png", "webp", "ppm", "bmp", "tga", "tif"])
def test_exposure_comes_before_the_view(source, tmp_path, suffix):
    result = shown(source, f"out.{suffix}", ocio=write_config(tmp_path), view="cube root", exposure=-2)
    assert_shows(result, np.cbrt(LIGHT / 4), levels=0.02 if suffix == "tif" else 0.52)


def test_the_configuration_has_defaults_and_may_come_from_the_environment(source, tmp_path, monkeypatch):
    monkeypatch.setenv("OCIO", str(write_config(tmp_path)))
    assert_shows(shown(source, display="Monitor"), np.sqrt(LIGHT))
    assert_shows(shown(source, display="Projector"), LIGHT)
    assert_shows(shown(source, ocio="ocio://default", view="Raw"), LIGHT)


def test_the_environment_alone_changes_nothing(source, tmp_path, monkeypatch):
    for name in write_config(tmp_path), tmp_path / "missing.ocio":
        monkeypatch.setenv("OCIO", str(name))
        assert_shows(shown(source), srgb(LIGHT))
        assert_shows(shown(source, exposure=1), srgb(LIGHT * 2))


def test_a_file_without_primaries_is_rec_709_unless_a_configuration_is_named(source, tmp_path):
    assert_shows(shown(source, view="Un-tone-mapped"), srgb(LIGHT))
    assert_shows(shown(source, view="Un-tone-mapped", ocio="ocio://default"), srgb(LIGHT @ AP1_TO_REC_709.T), 0.6)
    stated = write_exr(tmp_path / "b.exr", planes("", LIGHT), colorInteropID="lin_rec709_scene")
    assert_shows(shown(stated, view="Un-tone-mapped", ocio="ocio://default"), srgb(LIGHT))
    assert_shows(shown(stated, ocio=write_config(tmp_path)), np.sqrt(LIGHT))


@pytest.mark.parametrize("options", [{}, {"view": "Un-tone-mapped"}])
def test_primaries_without_a_name_are_converted_too(tmp_path, options):
    swapped = (*AP1[2:4], *AP1[:2], *AP1[4:])
    source = write_exr(tmp_path / "a.exr", planes("", LIGHT[..., [1, 0, 2]]), chromaticities=swapped)
    assert_shows(shown(source, **options), srgb(LIGHT @ AP1_TO_REC_709.T), 0.6)


def test_bad_pixels_and_grey_go_through_a_view(tmp_path):
    source = write_exr(tmp_path / "a.exr", planes("", np.array([[[np.nan], [np.inf], [-1], [0.25]]]), "Y"))
    assert_shows(shown(source, "out.pgm", ocio=write_config(tmp_path))[0, 2:, 0], np.array([0, 0.5]))
    extremes = np.array([[[np.nan], [np.inf], [-np.inf]]], np.float32)
    assert_shows(Viewing(ACES).resolved().shown(extremes)[0, :, 0].clip(0, 1), np.array([0, 1, 0]))


def test_a_linear_file_of_a_display_format_gets_the_view_too(tmp_path):
    source = write_image(tmp_path / "a.tif", LIGHT)
    assert_shows(shown(source, "out.tif", ocio=write_config(tmp_path)), np.sqrt(LIGHT), 0.02)
    with pytest.raises(FileError, match="would lose its linear light"):
        denoise_file(source, source, overwrite=True, exposure=1)


def test_a_png_names_a_display_that_is_not_srgb(source):
    for display, named in ("Display P3 - Display", True), ("sRGB - Display", False):
        data = denoise_file(source, source.with_name(f"{named}.png"), display=display).output.read_bytes()
        assert (png_chunk(b"cICP", bytes([12, 13, 0, 1])) in data) == named


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"view": "AgX"}, r"built-in .* has no view 'AgX'; choose one of 'ACES 2\.0.*'Raw'"),
        ({"view": ""}, "has no view ''"),
        ({"ocio": "config.ocio", "display": "TV"}, "config.ocio has no display 'TV'; choose one of 'Monitor', 'Proj"),
        ({"ocio": "config.ocio", "view": "Film"}, r"'Film' of .*config\.ocio is broken: .*'lost\.cube' could not be"),
        ({"ocio": "missing.ocio"}, r"missing\.ocio: it does not exist"),
        ({"ocio": "."}, "it is not a file"),
        ({"ocio": "cut.ocio"}, r"cut\.ocio: yaml-cpp: error at line"),
        ({"ocio": "in/a.exr"}, r"cannot read the OpenColorIO configuration .*a\.exr"),
        ({"ocio": "blind.ocio"}, r"blind\.ocio has no display"),
        ({"ocio": "unlit.ocio"}, "scene_linear"),
        ({"ocio": "ocio://none"}, "Could not find 'none'"),
        ({"ocio": 3}, "ocio is 3"),
        *(({"exposure": stops}, "give a number of stops") for stops in (float("nan"), 1e9, "1")),
    ],
    ids=str,
)
def test_what_is_unknown_or_broken_is_named_before_any_work(source, tmp_path, monkeypatch, capfd, options, cause):
    monkeypatch.chdir(tmp_path)
    text = write_config(tmp_path).read_text()
    Path("cut.ocio").write_text(text[:-9])
    Path("blind.ocio").write_text(text[: text.index("displays:")] + text[text.index("colorspaces:") :])
    Path("unlit.ocio").write_text(text.replace("scene_linear", "data"))
    with pytest.raises(OptionError, match=cause):
        denoise_files([source.parent], "out/a.####.png", progress=pytest.fail, **options)
    assert not Path("out").exists() and capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "output", "mode", "cause"),
    [
        ("a.exr", "b.exr", "auto", "would hold linear light"),
        ("a.exr", "b.png", "srgb", "no linear light in mode 'srgb'"),
        ("a.png", "b.png", "auto", "already encoded for a display"),
    ],
)
def test_a_view_is_never_ignored_or_applied_twice(source, name, output, mode, cause):
    write_image(source.with_name("a.png"), quantized(srgb(LIGHT)))
    with pytest.raises(FileError, match=cause):
        denoise_file(source.with_name(name), source.with_name(output), view="Raw", mode=mode, progress=pytest.fail)


def test_a_request_names_what_a_worker_elsewhere_needs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OCIO", write_config(tmp_path).name)
    request = Request(display="monitor")
    assert (request.view, request.display, request.ocio) == ("Root", "Monitor", str(tmp_path / "config.ocio"))


def test_a_batch_remembers_the_view_and_the_content_of_the_configuration(source, tmp_path):
    def status(**options):
        (report,) = denoise_files([frame], tmp_path / "out" / "a.#.png", **options).files
        return report.status

    frame, config = source.rename(source.with_name("a.1.exr")), write_config(tmp_path)
    assert status() == "done"
    settings = json.loads((tmp_path / "out" / ".denoise" / "a.1.png.json").read_text())["settings"]
    assert not settings.keys() & {"view", "display", "ocio", "exposure"}
    assert [status(exposure=0), status(exposure=1), status(ocio=config)] == ["skipped", "stale", "stale"]
    assert status(ocio=config, overwrite=True) == "done"
    moved = config.rename(tmp_path / "moved.ocio")
    assert [status(ocio=str(moved), view="root"), status(ocio=moved, view="Cube root")] == ["skipped", "stale"]
    moved.write_text(moved.read_text().replace("0.5", "0.4"))
    assert status(ocio=moved) == "stale"
