"""No way of running a file loses work: a single file, the command, a batch and a watch have the same safeguards."""

import os
import shutil
import stat
import struct
import sys
from pathlib import Path

import pytest

from denoise import FileError, denoise_file, denoise_files
from denoise.jobs.file import FileJob
from denoise_cli import run
from jobs.shots import contents, images, partials, render, tally


def single(source, output, **options):
    try:
        return denoise_file(source, output, overwrite=True, **options).status
    except FileError as error:
        return str(error)


def batch(source, output, **options):
    (report,) = denoise_files(source, output, overwrite=True, **options).files
    return report.reason if report.status == "failed" else report.status


@pytest.fixture(params=[single, batch])
def way(request):
    """A function that denoises one file with --overwrite, and gives its status or the words of its failure."""
    return request.param


def meanwhile(monkeypatch, action):
    encode = FileJob.encode
    monkeypatch.setattr(FileJob, "encode", lambda job: (action(), encode(job))[1])


def save_unseen(path, seed):
    """Save another picture of the same size and time, as on a disk with a coarse clock."""
    before = Path(path).stat()
    os.utime(render(path, seed), ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("name", ["a.exr", "a.pfm"])
@pytest.mark.parametrize("save", [render, save_unseen])
def test_a_newer_render_is_not_replaced_in_place(way, monkeypatch, name, save):
    newer = render(f"newer/{name}", 7).read_bytes()
    os.utime(render(f"in/{name}"), (1, 1))
    meanwhile(monkeypatch, lambda: save(f"in/{name}", 7))
    assert "run again" in way(f"in/{name}", f"in/{name}")
    assert contents("in") == {name: newer}


def test_the_command_keeps_a_newer_render(monkeypatch):
    newer = render("newer.exr", 7).read_bytes()
    os.utime(render("a.exr"), (1, 1))
    meanwhile(monkeypatch, lambda: render("a.exr", 7))
    with pytest.raises(SystemExit) as end:
        run.app(["a.exr", "-o", "a.exr", "--overwrite"])
    assert end.value.code == 1 and Path("a.exr").read_bytes() == newer


def test_a_render_that_is_saved_while_the_record_is_written_is_kept(way, monkeypatch):
    newer, replace = render("newer.exr", 7).read_bytes(), os.replace
    os.utime(render("a.exr"), (1, 1))
    monkeypatch.setattr(os, "replace", lambda *paths: (render("a.exr", 7), replace(*paths)))
    assert "changed while" in way("a.exr", "a.exr")
    assert Path("a.exr").read_bytes() == newer


def test_a_guide_that_changes_during_the_work_fails_the_file(way, monkeypatch):
    render("a.exr"), os.utime(render("a_albedo.exr", 0, "albedo"), (1, 1))
    meanwhile(monkeypatch, lambda: render("a_albedo.exr", 7, "albedo"))
    assert "a_albedo.exr changed while" in way("a.exr", "b.exr")
    assert not Path("b.exr").exists()


@pytest.mark.parametrize("existed", [False, True])
def test_an_output_that_is_saved_during_the_work_is_kept(way, monkeypatch, existed):
    render("a.exr"), existed and Path("b.exr").write_text("old")
    meanwhile(monkeypatch, lambda: Path("b.exr").write_text("retouched"))
    assert "saved by another program" in way("a.exr", "b.exr")
    assert Path("b.exr").read_text() == "retouched" and not partials()


def test_an_unused_guide_is_not_replaced(way):
    render("a.exr"), render("a_albedo.exr", 0, "albedo")
    before = contents()
    assert "a_albedo.exr" in way("a.exr", "a_albedo.exr", no_guides=True)
    assert contents() == before


@pytest.mark.parametrize("second", [single, batch])
def test_in_place_denoises_once_whichever_way_comes_first(way, second):
    render("a.exr")
    assert way("a.exr", "a.exr") == "done"
    once = contents()
    assert second("a.exr", "a.exr") == "skipped"
    for name, value in {"passes": True, "quality": "fast"}.items():
        assert f"in place with another {name} setting, and cannot" in second("a.exr", "a.exr", **{name: value})
    assert contents() == once


def test_a_guide_that_comes_after_work_in_place_is_not_passed_over(way):
    render("a.exr"), way("a.exr", "a.exr")
    render("a_albedo.exr", 0, "albedo")
    assert "in place without a_albedo.exr" in way("a.exr", "a.exr")


def test_guides_may_be_deleted_after_work_in_place(way):
    render("a.exr"), render("a_albedo.exr", 0, "albedo"), way("a.exr", "a.exr")
    assert way("a.exr", "a.exr") == "skipped"
    Path("a_albedo.exr").unlink()
    assert way("a.exr", "a.exr") == "skipped"


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    "runs", ["view view, real real", "real real, view view", "real view, real real, view view"], ids=range(3)
)
def test_in_place_through_links_denoises_once(way, link, runs):
    real, view = render("real/a.exr").absolute(), Path("view/b.exr")
    view.parent.mkdir(), link(view, real)
    once, paths = denoise_file(real, "once.exr").output.read_bytes(), {"real": real, "view": view}
    for pair in runs.split(", "):
        assert way(*map(paths.get, pair.split())) in ("done", "skipped")
    assert real.read_bytes() == view.read_bytes() == once
    assert view.is_symlink() == (link is Path.symlink_to)


def test_a_single_output_is_made_again_and_not_recorded():
    render("a.exr")
    assert [single("a.exr", "b.exr") for _ in range(2)] == ["done", "done"]
    assert set(contents()) == {"a.exr", "b.exr"}
    assert batch("a.exr", "c.exr") == single("a.exr", "c.exr") == "done"


def test_a_record_that_cannot_be_read_is_not_taken_for_none(way, monkeypatch):
    def refusing(path, read=Path.read_bytes):
        if path.suffix == ".json":
            raise PermissionError(13, "Permission denied", str(path))
        return read(path)

    render("a.exr"), way("a.exr", "a.exr")
    monkeypatch.setattr(Path, "read_bytes", refusing)
    assert "a.exr.json: Permission denied" in way("a.exr", "a.exr")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_that_is_named_is_refused(way):
    os.mkfifo("a.exr")
    assert "not a regular file" in way("a.exr", "b.exr")


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give files away")
def test_the_owner_stays_and_can_keep_records(way):
    source = render("in/a.exr")
    for path, mode in (source, 0o440), (source.parent, 0o2770):
        os.chown(path, 1234, 5678), path.chmod(mode)
    assert way(source, source) == "done"
    for path, mode in (source, 0o440), (Path("in/.denoise"), 0o2770):
        assert (path.stat().st_uid, path.stat().st_gid, stat.S_IMODE(path.stat().st_mode)) == (1234, 5678, mode)


@pytest.mark.skipif(sys.platform != "linux", reason="Python has extended attributes only on Linux")
def test_extended_attributes_stay_and_the_time_is_new(way):
    source, anyone = render("a.exr"), 2**32 - 1
    entries = (1, 6, anyone), (2, 4, 1234), (4, 4, anyone), (16, 4, anyone), (32, 0, anyone)
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
    attributes = {"user.shot": b"42", "system.posix_acl_access": access}
    try:
        for name, value in attributes.items():
            os.setxattr(source, name, value)
    except OSError:
        pytest.skip("this file system has no extended attributes")
    os.utime(source, (1, 1))
    assert way(source, source) == "done"
    assert {name: os.getxattr(source, name) for name in attributes} == attributes and source.stat().st_mtime > 1


RELEASED = Path(__file__).parent / "released"
"""Version 0.2.0 wrote these outputs and records. Users have such on disk, so never make them anew."""


@pytest.mark.parametrize(
    ("source", "output", "options"),
    [
        ("guided/in/a.exr", "guided/out", {"layer": "Key", "quality": "fast", "strength": 0.5}),
        ("guided/in/a.exr", "guided/out", {"layer": ["Key"], "quality": "fast", "strength": 0.5}),
        ("in_place", "in_place", {}),
        ("linked/view", "linked/view", {}),
        ("temporal/in/s.1.exr", "temporal/out", {"temporal": True}),
    ],
)
def test_released_records_are_honoured(source, output, options):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    Path("linked/view/a.exr").symlink_to("../real/a.exr")
    before = images(".")
    (unasked,) = denoise_files(source, output, **options).files
    if "quality" not in options:  # Such a record means balanced, which is no longer the default.
        assert unasked.status in ("stale", "failed") and "--quality balanced" in unasked.reason
    options = {"quality": "balanced"} | options
    assert tally(denoise_files(source, output, overwrite=True, **options)) == {"skipped": 1}
    assert not denoise_files(source, output, scale=3, **options).ok
    assert images(".") == before


def test_another_pictures_guide_does_not_fail_work_that_was_done_in_place(way):
    render("a.exr"), way("a.exr", "a.exr")
    render("albedo.exr", 50, "albedo")
    assert way("a.exr", "a.exr") == "skipped"
