"""Where `denoise_file` writes, and what it will not write over."""

import os
import sys

import numpy as np
import pytest

from denoise import Cancelled, FileError, denoise_file
from formats.makers import guided_planes, quantized, scene, write_exr, write_image
from support import denoise_at_high as denoise
from support import exr_layer
from systems import needs_long_paths

STEMS = ["A", "c d.0001", "é[1]", "-x", "100% #1 {a}", "x.hdr", pytest.param("n" * 235, marks=needs_long_paths)]
STEMS += [os.fsdecode(b"caf\xe9"), "a\nb"] if sys.platform == "linux" else []


@pytest.fixture
def source(tmp_path):
    return write_exr(tmp_path / "a.exr", guided_planes())


@pytest.mark.parametrize("suffix", [".EXR", ".cxr", ".png", ".JPG"])
@pytest.mark.parametrize("stem", STEMS, ids=lambda stem: ascii(stem[:12]))
def test_odd_names(tmp_path, source, stem, suffix):
    plain = source if "XR" in suffix.upper() else write_image(tmp_path / f"b{suffix}", quantized(scene()[0]))
    wanted = denoise_file(plain).output.read_bytes()
    (tmp_path / stem).mkdir()
    odd = plain.rename(tmp_path / stem / f"{stem}{suffix}")
    denoise_file(str(odd))
    assert odd.with_name(f"{stem}.denoised{suffix}").read_bytes() == wanted


def test_nothing_is_replaced_without_overwrite(source):
    before = source.read_bytes()
    with pytest.raises(FileError, match="exists; give --overwrite"):
        denoise_file(source, source, progress=pytest.fail)
    assert source.read_bytes() == before
    denoise_file(source, source, overwrite=True)
    np.testing.assert_array_equal(exr_layer(source), denoise(*scene()))


def test_a_file_that_appears_during_the_work_is_kept(tmp_path, source):
    output = tmp_path / "out.exr"
    with pytest.raises(FileError, match="appeared during the work"):
        denoise_file(source, output, progress=lambda _: output.write_text("theirs"))
    assert output.read_text() == "theirs" and len(list(tmp_path.iterdir())) == 2


def test_a_guide_is_never_replaced(tmp_path, source):
    guide = write_image(tmp_path / "guide.png", quantized(scene()[1]))
    with pytest.raises(FileError, match="would replace the guide"):
        denoise_file(source, guide, albedo=guide, overwrite=True)


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("a.exr/b/out.exr", "is a file, not a folder"),
        ("folder.exr", "not a regular file"),
        ("out.gif", "which format"),
        ("n" * 300 + ".exr", "cannot write"),
        ("new/" + "n" * 300 + ".png", "cannot write"),
        pytest.param(
            "/proc/out.exr", "cannot write", marks=pytest.mark.skipif(sys.platform != "linux", reason="/proc")
        ),
    ],
    ids=lambda text: text[:16],
)
def test_an_unwritable_output_is_refused_before_the_work(tmp_path, source, output, message):
    (tmp_path / "folder.exr").mkdir()
    with pytest.raises(FileError, match=message):
        denoise_file(source, tmp_path / output, overwrite=True, progress=pytest.fail)


@pytest.mark.parametrize(
    ("name", "message"), [("gone.exr", "cannot read"), ("", "is a folder"), ("n" * 300, "cannot read")], ids=range(3)
)
def test_a_bad_input_leaves_nothing_behind(tmp_path, name, message):
    with pytest.raises(FileError, match=message):
        denoise_file(tmp_path / name, tmp_path / "new" / "out.exr")
    assert not list(tmp_path.iterdir())


def test_cancelling_leaves_no_file(tmp_path, source):
    with pytest.raises(Cancelled):
        denoise_file(source, progress=lambda _: False)
    assert list(tmp_path.iterdir()) == [source]
