"""What each system is asked to install, and how the product does without what a system cannot have."""

import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from denoise import FileError, denoise_file
from jobs.shots import contents, render
from support import ROOT, SAMPLES

DRAFT = {"quality": "draft", "device": "cpu"}


@pytest.mark.parametrize(
    ("system", "machine", "llvmlite", "openimageio"),
    [
        ("linux", "x86_64", "0.50.0", True),
        ("linux", "aarch64", "0.50.0", True),
        ("win32", "AMD64", "0.50.0", True),
        ("win32", "ARM64", "0.50.0", False),
        ("darwin", "arm64", "0.50.0", True),
        ("darwin", "x86_64", "0.45.1", True),
    ],
)
def test_each_system_is_asked_only_for_what_has_a_wheel_there(system, machine, llvmlite, openimageio):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    environment = {"sys_platform": system, "platform_machine": machine}
    wanted = [it for it in map(Requirement, listed) if not it.marker or it.marker.evaluate(environment)]
    (versions,) = (it.specifier for it in wanted if it.name == "llvmlite")
    assert list(versions.filter(["0.45.1", "0.46.0", "0.50.0"])) == [llvmlite]
    assert any(it.name == "OpenImageIO" for it in wanted) == openimageio


@pytest.fixture
def no_openimageio(monkeypatch):
    monkeypatch.setitem(sys.modules, "OpenImageIO", None)
    for name in "png_tiff_hdr", "jpeg_webp", "tga", "bmp":
        monkeypatch.delitem(sys.modules, f"denoise.formats.{name}", raising=False)


@pytest.mark.parametrize("suffix", [".exr", ".pfm", ".ppm", ".bmp"])
def test_these_formats_need_no_openimageio(no_openimageio, suffix):
    first = denoise_file(render("a.exr"), f"b{suffix}", **DRAFT).output
    assert denoise_file(first, "c.pfm", again=True, **DRAFT).status == "done"


@pytest.mark.parametrize(
    ("source", "output", "options"),
    [
        *(("a.exr", f"b.{suffix}", {}) for suffix in ("png", "tif", "jpg", "webp", "hdr", "tga")),
        (SAMPLES / "png8" / "box_color.png", "b.exr", {}),
        ("a.exr", "b.ppm", {"view": "Raw"}),
    ],
)
def test_the_rest_say_that_they_do_before_the_work(no_openimageio, source, output, options):
    render("a.exr")
    with pytest.raises(FileError, match="needs OpenImageIO, which is not installed"):
        denoise_file(source, output, progress=pytest.fail, **DRAFT, **options)
    assert set(contents()) == {"a.exr"}
