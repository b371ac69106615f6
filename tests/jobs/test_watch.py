"""`watch`, on a clock that moves only when the watch sleeps, beside a scripted renderer."""

from pathlib import Path

import pytest

from denoise import Cancelled, denoise_files
from denoise.jobs import watch as watching
from jobs.shots import images, render, shot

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


def test_progress_can_end_it_on_the_real_clock():
    render("in/s.1.exr")
    files = []
    with pytest.raises(Cancelled):
        denoise_files("in", "out", watch=True, on_file=files.append, progress=lambda _: not files)
    assert [file.status for file in files] == ["done"]
