"""Outputs that are open elsewhere, protected or badly named, which systems treat differently."""

import errno
import os
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

from denoise import FileError, denoise_file, denoise_files
from denoise.formats.output import write_errors
from denoise.formats.source import SourceFile
from denoise_weights import atomic
from jobs.shots import contents, partials, render
from systems import WINDOWS, windows_only

DRAFT = {"quality": "draft", "device": "cpu", "overwrite": True}


@pytest.fixture
def viewer(monkeypatch):
    """It holds b.exr from `open` until `close`, and `meanwhile` runs at each wait for it.

    Outside Windows, renames are refused as a Windows share refuses them.
    """
    held, replace = [], os.replace

    def refusing(source, target):
        if held and Path(target).name == "b.exr":
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        replace(source, target)

    def close():
        while held:
            held.pop().close()

    viewer = SimpleNamespace(open=lambda *_: held.append(Path("b.exr").open("rb")), close=close)  # noqa: SIM115
    viewer.meanwhile = lambda: None
    if not WINDOWS:
        monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda _: viewer.meanwhile()))
    render("a.exr"), Path("b.exr").write_text("old")
    yield viewer
    close()


def test_an_output_that_is_held_for_a_moment_is_written(viewer):
    viewer.meanwhile = viewer.close
    denoise_file("a.exr", "b.exr", progress=viewer.open, **DRAFT)
    assert Path("b.exr").read_bytes() == denoise_file("a.exr", "c.exr", **DRAFT).output.read_bytes()


def test_an_output_that_stays_open_is_kept_and_the_advice_is_to_close_it(viewer):
    with pytest.raises(FileError, match=r"b\.exr: another program has it open.*Close it there"):
        denoise_file("a.exr", "b.exr", progress=viewer.open, **DRAFT)
    assert Path("b.exr").read_text() == "old" and not partials()


def test_what_the_holder_saves_during_the_wait_is_kept(viewer):
    viewer.meanwhile = lambda: (Path("b.exr").write_text("retouched"), viewer.close())
    with pytest.raises(FileError, match="another program is saving it"):
        denoise_file("a.exr", "b.exr", progress=viewer.open, **DRAFT)
    assert Path("b.exr").read_text() == "retouched" and not partials()


@windows_only
def test_an_output_that_is_open_already_is_refused_before_the_work(viewer):
    viewer.open()
    with pytest.raises(FileError, match="another program has it open"):
        denoise_file("a.exr", "b.exr", progress=pytest.fail, **DRAFT)
    assert "has it open" in denoise_files("a.exr", "b.exr", dry_run=True, **DRAFT).files[0].reason


@windows_only
def test_a_read_only_output_is_refused_before_the_work():
    render("a.exr"), render("b.exr").chmod(stat.S_IREAD)
    with pytest.raises(FileError, match=r"it is read-only\. Change the permissions"):
        denoise_file("a.exr", "b.exr", progress=pytest.fail, **DRAFT)


def test_a_failed_rename_over_a_read_only_file_leaves_no_partial_file(viewer):
    viewer.open(), Path("b.exr").chmod(stat.S_IREAD)
    with pytest.raises(OSError, match="protected"), atomic.replacing(Path("b.exr")) as file:
        file.write(b"new")
    assert not partials()


def test_a_folder_that_refuses_files_is_asked_only_once(monkeypatch):
    """Windows calls such a folder writable, and there Python's temporary files try two billion names in it."""
    refusals, create = [], os.open

    def refusing(path, *arguments, **settings):
        if "locked" not in Path(path).parts:
            return create(path, *arguments, **settings)
        assert not refusals
        refusals.append(path)
        raise PermissionError(errno.EACCES, "Permission denied")

    render("a.exr")
    monkeypatch.setattr(os, "open", refusing)
    with pytest.raises(FileError, match=r"Permission denied\. Change the permissions"):
        denoise_file("a.exr", "locked/b.exr", progress=pytest.fail, **DRAFT)


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize(
    "name", ["n" * 300, *(["what?", "a<b", 'a"b', "a|b", "take:2"] if WINDOWS else [])], ids=lambda name: name[:6]
)
def test_a_name_that_the_system_forbids_is_refused_before_the_work(name, dry_run, monkeypatch):
    render("a.exr")
    monkeypatch.delattr("denoise.jobs.file.FileJob.denoise")
    (report,) = denoise_files("a.exr", f"{name}.exr", dry_run=dry_run, **DRAFT).files
    assert report.status == "failed" and "Give a shorter or plainer name" in report.reason
    assert set(contents()) == {"a.exr"}


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EACCES, errno.EROFS, errno.EBUSY, errno.EIO])
def test_only_a_full_disk_gets_the_advice_to_make_room(number):
    with pytest.raises(FileError) as caught, write_errors(Path("a.exr")):
        raise OSError(number, "The cause.")
    assert "a.exr: The cause. " in str(caught.value)
    assert ("Make room" in str(caught.value)) == (number == errno.ENOSPC)


def test_a_partial_file_can_be_taken_away_while_it_is_written():
    with pytest.raises(FileNotFoundError), atomic.replacing(Path("a.exr")) as file:
        file.write(b"half")
        atomic.remove_leftovers([Path("a.exr")])
    assert not contents()


def test_a_renderer_can_delete_a_frame_that_is_being_read():
    with SourceFile(render("a.exr")).opened() as file:
        Path("a.exr").unlink()
        assert file.read(4)
    assert not contents()
