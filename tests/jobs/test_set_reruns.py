"""A set is finished whole, however often it is run, stopped or watched."""

import json
import os
from pathlib import Path

import pytest

from denoise import Cancelled, FileError, denoise_file, denoise_files
from denoise.jobs import records, staging
from denoise.jobs.file import FileJob
from formats.makers import changes
from jobs.pass_sets import LIGHT, path_of, write_layers, write_set
from jobs.shots import contents, images, shot, tally
from jobs.test_watch import watch  # noqa: F401

FAST = {"passes": True, "quality": "fast"}
IN_PLACE = {"overwrite": True, **FAST}


def beauties(report):
    return [it.status for it in report.files if it.status != "ignored"]


def hidden():
    return list(Path().rglob(".denoise-*"))


def rewrite(path):
    path.write_bytes(path_of("Environment", 2, "other").read_bytes())
    os.utime(path, (1, 1))


@pytest.fixture
def finished():
    write_set(), write_set("other", frames=[2], only=["Environment"])
    assert beauties(denoise_files("in", "out", **FAST)) == ["done"]
    return images("out")


def test_a_rerun_skips_a_set_and_makes_what_was_deleted(finished):
    path_of("Depth").unlink()
    assert beauties(denoise_files("in", "out", **FAST)) == ["skipped"]
    for name in "Emission", "Combined":
        path_of(name, folder="out").unlink()
        assert beauties(denoise_files("in", "out", **FAST)) == ["done"]
        assert images("out") == finished
    assert tally(denoise_files("out", "again")).keys() == {"ignored"}


@pytest.mark.parametrize("folder", ["in", "out"])
def test_a_changed_pass_makes_its_set_stale(finished, folder):
    rewrite(path := path_of("Emission", folder=folder))
    before = contents()
    (stale,) = (it for it in denoise_files("in", "out", **FAST).files if it.status != "ignored")
    assert stale.status == "stale" and str(path) in stale.reason and contents() == before
    assert beauties(denoise_files("in", "out", overwrite=True, **FAST)) == ["done"]
    assert beauties(denoise_files("in", "out", **FAST)) == ["skipped"]


@pytest.mark.parametrize("resume", [True, False])
def test_a_file_where_a_pass_would_go_is_kept(resume):
    write_set(), write_set("out", only=["Emission"])
    before = contents()
    (report,) = denoise_files(path_of("Combined"), "out", resume=resume, **FAST).files
    assert "Emission0001.exr" in report.reason and "--overwrite" in report.reason and contents() == before


def test_a_set_is_denoised_in_place_once(finished):
    data = {name: path_of(name).stat() for name in ("tint", "Depth", "Diffuse Color")}
    for status in "done", "skipped":
        assert beauties(denoise_files("in", "in", **IN_PLACE)) == [status]
        assert finished.items() <= images("in").items()
    assert all(path_of(name).stat().st_mtime_ns == it.st_mtime_ns for name, it in data.items())
    write_set(only=["Combined"])
    before, report = contents(), denoise_files("in", "in", **IN_PLACE)
    assert beauties(report) == ["failed"] and contents() == before
    write_set()
    assert beauties(denoise_files("in", "in", **IN_PLACE)) == ["done"]


def test_data_stays_untouched_beside_a_beauty_that_has_lost_its_noise():
    write_set()
    noisy = images("in")
    assert [beauties(denoise_files("in", "in", overwrite=True)) for _ in range(2)] == [["done"], ["skipped"]]
    assert [name for name, data in images("in").items() if data != noisy[name]] == ["Image0001.exr"]


def test_a_beauty_can_be_denoised_in_place_after_one_of_its_passes():
    write_set()
    noisy = images("in")
    runs = [denoise_files("in", "in", overwrite=True, quality="fast", **it) for it in [{"layer": "tint"}, {}, {}]]
    assert list(map(beauties, runs)) == [["done"], ["done"], ["skipped"]]
    assert {name for name, data in images("in").items() if data != noisy[name]} == {"Image0001.exr", "tint0001.exr"}


def test_an_aov_that_was_once_denoised_as_a_render_is_left_on_the_other_frames():
    write_set(frames=(1, 2))
    denoise_file(path_of("tint"), path_of("tint"), overwrite=True, quality="fast")
    without_set(Path("in/.denoise/tint0001.exr.json"))
    report = denoise_files("in", "in", overwrite=True, dry_run=True)
    assert [it.input.name for it in report.files if it.status != "ignored"] == ["Image0001.exr", "Image0002.exr"]


def without_set(record):
    record.write_text(json.dumps({key: it for key, it in json.loads(record.read_text()).items() if key != "set"}))


def killed_at(monkeypatch, owner, name, count, run):
    """Runs until that call of the function, and cleans nothing up, as a killed process does not."""
    calls, function = iter(range(100)), getattr(owner, name)

    def dying(*arguments):
        if next(calls) == count:
            raise Cancelled("killed")
        return function(*arguments)

    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr(owner, name, dying)
        patch.setattr(staging, "clear_leftovers", lambda _: None)
        run()


@pytest.mark.parametrize(("output", "options"), [("out2", FAST), ("in", IN_PLACE)])
@pytest.mark.parametrize(("step", "count"), [("stage", 3), ("save", 0), ("save", 4)])
def test_an_interrupted_set_is_finished(finished, monkeypatch, output, options, step, count):
    def run(**more):
        return denoise_files("in", output, **options, **more)

    killed_at(monkeypatch, staging if step == "stage" else records, step, count, run)
    assert beauties(run(dry_run=True)) == ["planned"]
    assert [beauties(run()) for _ in range(2)] == [["done"], ["skipped"]]
    assert finished.items() <= images(output).items() and not hidden()


def test_an_interrupted_single_set_is_finished_without_overwrite(finished, monkeypatch):
    def run():
        return denoise_file(path_of("Combined"), "one/Image0001.exr", **FAST)

    killed_at(monkeypatch, staging, "finish", 0, run)
    assert run().status == "done" and contents("one") == finished
    with pytest.raises(FileError, match="exists"):
        run()


def test_a_new_render_outlasts_an_interrupted_set_in_place(monkeypatch):
    write_set(), write_set("new", frames=[2])
    killed_at(monkeypatch, records, "save", 4, lambda: denoise_files("in", "in", **IN_PLACE))
    for path in Path("new").iterdir():
        Path("in", path.name.replace("0002.", "0001.")).write_bytes(path.read_bytes())
    assert denoise_files("in", "in", **IN_PLACE).ok and denoise_files("new", "out", **FAST).ok
    assert all(path_of(it).read_bytes() == path_of(it, 2, "out").read_bytes() for it in ("Combined", *LIGHT))


@pytest.mark.parametrize("folder", ["in", "out"])
def test_nothing_is_replaced_if_a_pass_is_saved_during_the_work(monkeypatch, folder):
    write_set(), write_set("other", frames=[2], only=["Environment"])
    encode = FileJob.encode
    monkeypatch.setattr(FileJob, "encode", lambda job: (rewrite(path_of("Emission", folder=folder)), encode(job))[1])
    assert beauties(denoise_files("in", "out", **FAST)) == ["failed"]
    assert list(contents("out")) == ["Emission0001.exr"] * (folder == "out")


@pytest.mark.parametrize("output", ["out", "in"])
def test_a_beauty_that_was_finished_before_passes_were_gathered_stays_so(output):
    write_set(only=["Combined", "Denoising Albedo", "Diffuse Color", "Denoising Normal"])
    denoise_files("in", output, overwrite=True)
    write_set(only=LIGHT)
    assert beauties(denoise_files("in", output, overwrite=output == "in")) == ["stale" if output == "out" else "failed"]
    without_set(Path(output, ".denoise/Image0001.exr.json"))
    assert beauties(denoise_files("in", output, overwrite=True)) == ["skipped"]


@pytest.mark.parametrize(("output", "options"), [("out", FAST), ("in", IN_PLACE), ("out", {})])
def test_a_watch_waits_until_a_set_is_complete(watch, output, options):  # noqa: F811
    late = "Glossy Direct"
    script = {
        1: lambda: write_set(only=["Diffuse Direct", "tint"]),
        4: lambda: write_set(without=[late]),
        8: lambda: write_set(only=[late]),
        12: lambda: write_set(frames=[2], only=["Combined"]),
        15: lambda: write_set(frames=[2], without=[late]),
        20: lambda: write_set(frames=[2], only=[late]),
    }
    events = watch(script, output, frames="1-2", **options)
    assert events == [(12, "Image0001.exr", "done"), (21, "Image0002.exr", "done")]
    write_set("whole", frames=(1, 2)), denoise_files("whole", "plain", **options)
    assert images("plain").items() <= images(output).items()


def test_a_watch_reports_a_set_that_stays_incomplete(watch):  # noqa: F811
    write_set(), write_set(frames=[2], without=["Emission"])
    assert watch({}, frames="2", **FAST) == [(30, "Image0002.exr", "failed")]
    assert "Emission" in watch.reports[0].reason


@pytest.mark.parametrize("options", [{}, {"overwrite": True}])
def test_frames_that_leave_out_the_old_ones_do_not_continue_them_at_another_quality(watch, options):  # noqa: F811
    first, *_ = shot()
    denoise_files(first, "out", quality="balanced")
    record = Path("out/.denoise/shot.0001.exr.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"settings": {}}))
    first.unlink()
    assert watch({}, frames="2-3", **options) == [(1, "shot.0002.exr", "failed"), (1, "shot.0003.exr", "failed")]
    reports = *watch.reports, *denoise_files("in", "out", frames="2-3", **options).files
    assert all("--quality balanced" in it.reason for it in reports) and list(images("out")) == ["shot.0001.exr"]
    assert tally(denoise_files("in", "out", frames="2-3", quality="balanced")) == {"done": 2}


def codes(report):
    return {notice.code for file in report.files for notice in file.notices}


def test_a_pass_that_is_noisy_again_after_work_in_place_is_not_called_up_to_date():
    write_set()
    assert beauties(denoise_files("in", "in", **IN_PLACE)) == ["done"]
    write_set(only=[LIGHT[0]])
    before = contents()
    assert beauties(denoise_files("in", "in", **IN_PLACE)) == ["failed"] and contents() == before


def test_a_pass_with_its_noisy_copy_is_made_again_in_place():
    write_set(), write_set("direct")
    options = {"overwrite": True, "keep_noisy": True, "layer": LIGHT[0]}
    for folder, quality in ("in", "draft"), ("in", "fast"), ("direct", "fast"):
        assert beauties(denoise_files(folder, folder, quality=quality, **options)) == ["done"]
    assert not changes(path_of(LIGHT[0]), path_of(LIGHT[0], folder="direct"))[0]


def test_noisy_passes_in_place_are_not_called_up_to_date_after_another_layer():
    write_layers("in")
    runs = [
        denoise_files("in", "in", overwrite=True, quality="fast", **it)
        for it in ({}, {"layer": "tint"}, {"passes": True})
    ]
    assert list(map(beauties, runs)) == [["done"], ["done"], ["failed"]]


def test_outputs_that_are_not_what_their_names_promise_are_pointed_out(finished):
    assert "passes-outdated" not in codes(denoise_files("in", "out", overwrite=True, passes=True, quality="draft"))
    report = denoise_files("in", "out", overwrite=True, layer=LIGHT[0], quality="draft")
    assert codes(report) >= {"passes-outdated", "beauty-copied"} and images("out").keys() == finished.keys()


def test_a_pass_without_its_noisy_copy_cannot_have_other_settings_in_place():
    write_set()
    runs = [denoise_files("in", "in", overwrite=True, layer=LIGHT[0], quality=it) for it in ("draft", "fast")]
    assert list(map(beauties, runs)) == [["done"], ["failed"]]


def test_a_pass_that_was_excluded_in_place_is_not_called_up_to_date():
    write_set()
    runs = [{"exclude": LIGHT[0]}, {}, {"layer": LIGHT[0], "passes": False}, {"exclude": LIGHT[0]}]
    statuses = [beauties(denoise_files("in", "in", **IN_PLACE | it)) for it in runs]
    assert statuses == [["done"], ["failed"], ["done"], ["skipped"]]
