"""Bad files, full disks, cancelling, and what stays in memory."""

import errno
import os
import threading
import weakref
from collections import Counter
from pathlib import Path

import pytest

from denoise import Cancelled, DeviceError, OptionError, WeightsUnavailable, denoise_files
from denoise.devices.engine import Engine
from denoise.jobs.file import FileJob
from denoise.jobs.threads import lane_count
from denoise_kernels.backend import BackendError
from jobs.shots import contents, images, partials, render, shot, statuses, tally
from systems import needs_prompt_deletion


def join_lanes():
    for thread in threading.enumerate():
        if thread.name.startswith("denoise-file"):
            thread.join(60)


def test_bad_files_are_reported_in_silence_and_the_rest_go_on(capfd):
    sources = shot(frames=range(1, 7))
    sources[0].write_bytes(sources[0].read_bytes()[:-100])
    sources[1].write_bytes(b"")
    sources[2].write_text("this is no image, whatever its name")
    Path("out/shot.0004.exr").mkdir(parents=True)
    Path("in/dangling.exr").symlink_to("nowhere.exr")
    Path("empty").mkdir()
    report = denoise_files(["absent.exr", "empty", "in", "in/other.####.exr", "gone/a.#.exr"], "out")
    assert not report.ok and tally(report) == {"failed": 9, "done": 2}
    assert set(images()) == {"shot.0005.exr", "shot.0006.exr"}
    for file in report.files:
        assert file.status == "done" or file.input.name in file.reason or "gone" in file.reason
    assert capfd.readouterr() == ("", "")


class Panic(BaseException):
    """Rust's libraries raise such."""


@pytest.mark.parametrize("step", ["denoise", "encode"])
@pytest.mark.parametrize("kind", [MemoryError, DeviceError, ZeroDivisionError, OSError, Panic])
def test_any_error_of_one_file_fails_it_alone(monkeypatch, step, kind):
    shot()
    original = getattr(FileJob, step)

    def faulty(job, *arguments):
        if job.output.name == "shot.0001.exr":
            raise kind("the cause")
        return original(job, *arguments)

    monkeypatch.setattr(FileJob, step, faulty)
    report = denoise_files("in", "out")
    assert list(statuses(report).values()) == ["failed", "done", "done"] and "shot.0001.exr" in report.files[0].reason
    assert kind is MemoryError or "the cause" in report.files[0].reason


def test_a_device_that_can_denoise_nothing_ends_the_batch(monkeypatch):
    def broken(*_):
        raise BackendError("the card is gone")

    shot()
    monkeypatch.setattr(Engine, "run", broken)
    with pytest.raises(DeviceError, match="the card is gone"):
        denoise_files("in", "out", device="cpu")
    join_lanes()


def test_an_unwritable_output_is_refused_before_the_work(monkeypatch):
    shot()
    Path("out").write_text("a file")
    monkeypatch.delattr(FileJob, "denoise")
    assert tally(denoise_files("in", "out")) == {"failed": 3}


def test_what_is_wrong_for_every_file_is_raised_once(monkeypatch):
    shot()
    for options in ({"quality": "finest"}, {"watch": True, "dry_run": True}, {"scheduler": ""}):
        with pytest.raises(OptionError):
            denoise_files("in", "out", **options)
    monkeypatch.setenv("DENOISE_CACHE", "empty")
    with pytest.raises(WeightsUnavailable):
        denoise_files("in", "out", tile_size=4321)  # an option that no warm denoiser has


@pytest.mark.parametrize("output", ["out", "in"])
@pytest.mark.parametrize("room", range(4))
def test_a_disk_that_fills_at_any_write(monkeypatch, output, room):
    shot()
    denoise_files("in", "whole")
    noisy, clean, writes, fsync = images("in"), images("whole"), iter(range(room)), os.fsync

    def filling(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        report = denoise_files("in", output, overwrite=True)
    done = {file.input.name for file in report.files if file.status == "done"}
    assert all("No space left" in file.reason for file in report.files if file.status != "done")
    assert not report.ok and not partials()
    assert images(output) == (noisy if output == "in" else {}) | {name: clean[name] for name in done}
    assert denoise_files("in", output, overwrite=output == "in").ok
    assert images(output) == clean


def test_callbacks_come_on_this_thread_and_progress_only_rises():
    shot(frames=range(8))
    fractions, files, threads = [], [], set()

    def noting(values):
        return lambda value: (values.append(value), threads.add(threading.current_thread()))

    report = denoise_files("in", "out", progress=noting(fractions), on_file=noting(files))
    fractions = [progress.fraction for progress in fractions]
    assert fractions == sorted(fractions) and fractions[-1] == 1 and any(0 < it < 1 for it in fractions)
    assert sorted(files, key=lambda file: file.input) == list(report.files)
    assert threads == {threading.current_thread()}


def test_cancelling_stops_the_batch_and_a_rerun_finishes_it():
    shot(frames=range(30))
    with pytest.raises(Cancelled):
        denoise_files("in", "out", progress=lambda progress: progress.fraction < 0.05)
    join_lanes()
    finished = len(images())
    assert finished < 30 and not partials()
    assert tally(denoise_files("in", "out")) == Counter(skipped=finished, done=30 - finished)


@pytest.mark.parametrize("step", ["encode", pytest.param("fsync", marks=needs_prompt_deletion)])
def test_cancelling_does_not_wait_for_a_stuck_file_which_then_never_appears(monkeypatch, step):
    render("in/a.exr")
    stuck, released = threading.Event(), threading.Event()
    owner = FileJob if step == "encode" else os
    original = getattr(owner, step)

    def blocking(argument):
        stuck.set()
        released.wait(30)
        return original(argument)

    monkeypatch.setattr(owner, step, blocking)
    with pytest.raises(Cancelled):
        denoise_files("in", "out", progress=lambda _: not stuck.is_set())
    left = contents("out")
    released.set()
    join_lanes()
    assert left == {} and images() == {} and not partials()


def test_files_overlap_but_only_a_few_are_in_memory(monkeypatch):
    shot(frames=range(24))
    alive, counts, read = weakref.WeakSet(), [], FileJob.__init__
    first_two = threading.Barrier(2, timeout=30)

    def counting(job, item, *rest):
        alive.add(job)
        counts.append(len(alive))
        if item.frame < 2:
            first_two.wait()
        read(job, item, *rest)

    monkeypatch.setattr(FileJob, "__init__", counting)
    assert tally(denoise_files("in", "out")) == {"done": 24}
    assert 2 <= max(counts) <= lane_count(None) <= 8
    assert not alive
