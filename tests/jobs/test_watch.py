"""`watch`, on a clock that moves only when the watch sleeps, beside a scripted renderer."""

import os
from pathlib import Path

import numpy as np
import pytest

from denoise import Cancelled, denoise_files
from denoise.jobs import watch as watching
from denoise.jobs.file import FileJob
from formats.makers import codes, quantized, write_image
from jobs.shots import crop, images, render, shot, write

LAST_SECOND = 100


@pytest.fixture
def watch(monkeypatch):
    """Watches "in" while `script` says what happens at which second. Gives every (second, report) in order."""

    def run(script, output="out", stop_at=None, inputs="in", **options):
        now, events = 0, []

        def sleep(seconds):
            nonlocal now
            now += seconds
            if now == stop_at:
                raise KeyboardInterrupt
            assert now < LAST_SECOND, "the watch did not end"
            script.get(now, lambda: None)()

        monkeypatch.setattr(watching, "monotonic", lambda: now)
        monkeypatch.setattr(watching, "sleep", sleep)
        try:
            denoise_files(inputs, output, watch=True, on_file=lambda file: events.append((now, file)), **options)
        except KeyboardInterrupt:
            assert stop_at
        else:
            assert not stop_at, "the watch ended by itself"
        run.reports = [file for _, file in events]
        return [(second, file.input.name, file.status) for second, file in events]

    return run


def same_as_a_plain_batch():
    assert denoise_files("in", "plain").ok
    return images("out") == images("plain")


@pytest.mark.parametrize("inputs", ["in", "in/s.#.exr"])
def test_frames_are_taken_as_they_come_and_the_last_one_ends_it(watch, inputs):
    script = {2: lambda: render("in/s.1.exr"), 5: lambda: render("in/s.3.exr", 1)}
    assert watch(script, inputs=inputs, frames="1-3x2") == [(3, "s.1.exr", "done"), (6, "s.3.exr", "done")]
    assert same_as_a_plain_batch()


def test_a_slow_writer(watch):
    data = render("whole.exr").read_bytes()
    Path("in").mkdir()
    sizes = {1: 0, 4: 200, 20: len(data) // 2, 45: len(data)}
    script = {second: lambda size=size: Path("in/s.1.exr").write_bytes(data[:size]) for second, size in sizes.items()}
    assert watch(script, frames="1") == [(46, "s.1.exr", "done")]
    assert same_as_a_plain_batch()


def test_late_guides_redo_the_first_frame_and_hold_back_the_last(watch):
    script = {
        1: lambda: render("in/s.1.exr"),
        5: lambda: render("in/s.albedo.1.exr", 0, "albedo"),
        10: lambda: render("in/s.2.exr", 1),
        15: lambda: render("in/s.albedo.2.exr", 1, "albedo"),
    }
    assert watch(script, frames="1-2") == [(2, "s.1.exr", "done"), (6, "s.1.exr", "done"), (16, "s.2.exr", "done")]
    assert same_as_a_plain_batch()


def test_guides_that_never_come_are_given_up(watch):
    shot(name="s.{}.exr", frames=[1, 2]), render("in/s.albedo.1.exr", 0, "albedo")
    assert watch({}, frames="1-2") == [(1, "s.1.exr", "done"), (30, "s.2.exr", "done")]


def test_a_named_guide_is_waited_for_and_is_no_frame(watch):
    script = {1: lambda: render("in/s.1.exr"), 9: lambda: render("in/flat.1.exr", 0, "albedo")}
    assert watch(script, frames="1", albedo="in/flat.#.exr") == [(10, "s.1.exr", "done")]


def test_a_guide_that_was_half_written_is_no_failure(watch):
    data = render("whole.exr", 0, "normal").read_bytes()
    guide = render("in/s.1.exr").with_name("s.normal.1.exr")
    guide.write_bytes(data[:200])
    assert watch({5: lambda: guide.write_bytes(data)}, stop_at=50) == [(6, "s.1.exr", "done")]


def test_a_guide_that_comes_first_does_not_end_it(watch):
    render("in/s.albedo.1.exr", 0, "albedo")
    assert watch({5: lambda: render("in/s.1.exr")}, frames="1") == [(6, "s.1.exr", "done")]


@pytest.mark.parametrize(("stop_at", "reported_at"), [(None, 30), (5, 5)])
def test_a_bad_frame_is_reported_after_a_while_or_at_ctrl_c(watch, stop_at, reported_at):
    render("in/s.1.exr"), Path("in/s.2.exr").write_text("the renderer crashed here")
    events = watch({}, stop_at=stop_at, frames="1-2")
    assert events == [(1, "s.1.exr", "done"), (reported_at, "s.2.exr", "failed")]


def test_a_temporary_file_that_goes_away_is_no_failure(watch):
    Path("in").mkdir(), Path("in/tmp.exr").touch()
    assert watch({5: Path("in/tmp.exr").unlink}, stop_at=40) == []


@pytest.mark.parametrize("output", [None, "in"])
def test_its_own_outputs_are_not_new_frames(watch, output):
    script = {1: lambda: render("in/s.1.exr"), 9: lambda: render("in/s.2.exr", 1)}
    events = watch(script, output, frames="1-2", overwrite=True)
    assert events == [(2, "s.1.exr", "done"), (10, "s.2.exr", "done")]


def test_frames_that_clash_fail_and_it_still_ends(watch):
    render("in/a.1.exr"), render("in/b.1.exr")
    assert watch({}, "out/o.#.exr", frames="1") == [(0, "a.1.exr", "failed"), (0, "b.1.exr", "failed")]


def test_it_replaces_no_output_of_another_run(watch):
    shot(name="s.{}.exr", frames=[1, 2])
    denoise_files("in", "out")
    before = images()
    render("in/s.2.exr", 8)
    assert sorted(watch({}, frames="1-2")) == [(1, "s.1.exr", "skipped"), (1, "s.2.exr", "stale")]
    assert images() == before


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_retouched_output_is_kept_when_its_input_is_only_touched(watch, overwrite):
    render("in/s.1.exr")
    script = {3: lambda: Path("out/s.1.exr").write_text("retouched"), 5: lambda: os.utime("in/s.1.exr", (1, 1))}
    assert watch(script, stop_at=10, overwrite=overwrite) == [(1, "s.1.exr", "done")]
    assert images() == {"s.1.exr": b"retouched"}


def test_a_retouched_output_is_stale_when_its_input_changes(watch):
    os.utime(render("in/s.1.exr"), (1, 1))
    script = {3: lambda: Path("out/s.1.exr").write_text("retouched"), 5: lambda: render("in/s.1.exr", 7)}
    assert watch(script, stop_at=10) == [(1, "s.1.exr", "done"), (6, "s.1.exr", "stale")]
    assert images() == {"s.1.exr": b"retouched"}


def fill_in(path, data, count):
    """Write the first bytes of a file of full size. Its time stays, as it may through a memory map."""
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(data[:count].ljust(len(data), b"\0"))
    os.utime(path, (1, 1))


@pytest.mark.parametrize("output", ["out", "in"])
@pytest.mark.parametrize("suffix", [".pfm", ".phm", ".tif", ".hdr", ".jpg", ".webp"])
def test_a_preallocated_frame_is_waited_for(watch, suffix, output):
    whole = Path(f"whole/s.1{suffix}")
    pixels = quantized(crop()) if suffix in (".jpg", ".webp") else crop()
    whole = write(whole, pixels) if suffix in (".pfm", ".phm") else write_image(whole, pixels, {"compression": "none"})
    data, source = whole.read_bytes(), f"in/{whole.name}"
    fill_in(source, data, len(data) // 2)
    script = {20: lambda: fill_in(source, data, len(data) - 300), 45: lambda: fill_in(source, data, len(data))}
    ((second, _, status),) = watch(script, output, frames="1", overwrite=True)
    assert second > 45 and status == "done"
    assert denoise_files("whole", "plain").ok and images(output) == images("plain")


def test_a_frame_that_changes_unseen_is_made_again(watch):
    os.utime(render("in/s.1.pfm"), (1, 1))
    events = watch({5: lambda: os.utime(render("in/s.1.pfm", 7), (1, 1))}, stop_at=20)
    assert events == [(1, "s.1.pfm", "done"), (9, "s.1.pfm", "done")] and same_as_a_plain_batch()


def test_a_frame_that_is_truly_black_in_part_is_taken_in_the_end(watch):
    write("in/s.1.pfm", crop() * (np.arange(24) > 5)[:, None, None])
    assert watch({}, frames="1") == [(30, "s.1.pfm", "done")] and "partly-blank" in codes(watch.reports[0])


@pytest.mark.skipif(not hasattr(os, "SEEK_HOLE"), reason="needs sparse files")
def test_a_frame_that_was_abandoned_half_written_fails(watch):
    source = write("in/s.1.pfm", np.tile(crop(), (8, 8, 1)))
    size_bytes = source.stat().st_size
    os.truncate(source, size_bytes // 3), os.truncate(source, size_bytes)
    if source.stat().st_blocks * 512 >= size_bytes:
        pytest.skip("this file system has no sparse files")
    assert watch({}, frames="1") == [(30, "s.1.pfm", "failed")] and "never been written" in watch.reports[0].reason


def test_a_frame_that_changes_during_the_work_after_a_long_wait_is_tried_again(watch, monkeypatch):
    shot(name="s.{}.exr", frames=[1, 2]), render("in/s.albedo.1.exr", 0, "albedo")
    saves, encode = [lambda: os.utime(render("in/s.2.exr", 7), (1, 1))], FileJob.encode
    monkeypatch.setattr(
        FileJob, "encode", lambda job: (job.output.name == "s.2.exr" and saves and saves.pop()(), encode(job))[1]
    )
    assert watch({}, frames="1-2") == [(1, "s.1.exr", "done"), (60, "s.2.exr", "done")]


@pytest.mark.parametrize("inputs", ["in", "in/s.#.exr"])
def test_frames_that_are_there_but_ignored_end_it(watch, inputs):
    render("in/s.1.exr"), render("noisy/s.2.exr", 1)
    denoise_files("noisy", "in")
    assert watch({}, inputs=inputs, frames="1-2") == [(1, "s.1.exr", "done"), (31, "s.2.exr", "missing")]
    assert "the output of an earlier run" in watch.reports[1].reason


def test_named_guides_that_are_there_long_before_do_not_end_it(watch):
    render("in/flat.1.exr", 0, "albedo"), render("in/flat.2.exr", 1, "albedo"), render("in/s.1.exr")
    events = watch({50: lambda: render("in/s.2.exr", 1)}, frames="1-2", albedo="in/flat.#.exr")
    assert events == [(1, "s.1.exr", "done"), (51, "s.2.exr", "done")]


def test_a_render_that_is_named_like_a_pass_waits_only_once(watch):
    render("in/forest_albedo.1.exr")
    events = watch({40: lambda: render("in/forest_albedo.2.exr", 1)}, frames="1-2")
    assert events == [(30, "forest_albedo.1.exr", "done"), (41, "forest_albedo.2.exr", "done")]


def test_frames_that_are_left_undone_at_ctrl_c_are_failures(watch):
    script = {1: lambda: render("in/s.1.exr"), 4.5: lambda: render("in/s.2.exr", 1)}
    assert watch(script, stop_at=5) == [(2, "s.1.exr", "done"), (5, "s.2.exr", "failed")]


def test_a_watch_that_only_ignored_files_says_so_at_its_end(watch):
    render("noisy/s.1.exr"), denoise_files("noisy", "in")
    assert watch({}, stop_at=5) == [(5, "s.1.exr", "ignored")]


def test_progress_can_end_it_on_the_real_clock():
    render("in/s.1.exr")
    files = []
    with pytest.raises(Cancelled):
        denoise_files("in", "out", watch=True, on_file=files.append, progress=lambda _: not files)
    assert [file.status for file in files] == ["done"]
