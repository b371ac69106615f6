"""Finished, stale and in-place outputs, and the records that tell them apart."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest

from denoise import denoise_files
from denoise.jobs.file import FileJob
from jobs.shots import contents, images, render, shot, statuses, tally

FORMAT_1 = """{
 "format": 1,
 "settings": {"quality": "fast", "exact": "True", "scale": "2.0", "layer": "Key", "normal": "bumps.exr"},
 "inputs": [
  {"name": "a.exr", "bytes": 1, "mtime_ns": 1700000000000000000,
   "sha256": "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"},
  {"name": "a_albedo.exr", "bytes": 1, "mtime_ns": 1700000000000000000,
   "sha256": "3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d"},
  {"name": "bumps.exr", "bytes": 1, "mtime_ns": 1700000000000000000,
   "sha256": "2e7d2c03a9507ae265ecf5b5356885a53393a2029d241394997265a1a25aefc6"}
 ],
 "output": {"name": "a.exr", "bytes": 1, "mtime_ns": 1700000001000000000,
  "sha256": "18ac3e7343f016890c510e93f935261169d9e3f565436429830faf0934f4f8e4"}
}"""
"""Users have such records on disk. Never edit this one: add another for a new format."""


def test_a_format_1_record_is_still_understood():
    Path("out/.denoise").mkdir(parents=True)
    files = {"a.exr": "a", "a_albedo.exr": "b", "bumps.exr": "c", "out/a.exr": "d", "out/.denoise/a.exr.json": FORMAT_1}
    for name, text in files.items():
        Path(name).write_text(text)
    options = {"quality": "fast", "exact": True, "scale": 2, "layer": "Key", "normal": "bumps.exr"}
    assert tally(denoise_files("a.exr", "out", **options)) == {"skipped": 1}
    Path("a_albedo.exr").write_text("x")
    assert tally(denoise_files("a.exr", "out", **options)) == {"stale": 1}


def test_the_record_that_is_written():
    def described(path):
        digest, status = hashlib.sha256(path.read_bytes()).hexdigest(), path.stat()
        return {"name": path.name, "bytes": status.st_size, "mtime_ns": status.st_mtime_ns, "sha256": digest}

    inputs = render("a.exr"), render("a_albedo.exr", 0, "albedo")
    denoise_files("a.exr", "out", scale=2, tile_size=512)
    assert json.loads(Path("out/.denoise/a.exr.json").read_text()) == {
        "format": 1,
        "settings": {"quality": "high", "scale": "2.0"},
        "inputs": list(map(described, inputs)),
        "output": described(Path("out/a.exr")),
        "set": [],
    }


@pytest.mark.parametrize("options", [{}, {"overwrite": True}, {"tile_size": 64, "device": "cpu", "threads": 1}])
def test_a_second_run_skips(options):
    shot()
    denoise_files("in", "out")
    before = [path.stat().st_mtime_ns for path in Path("out").rglob("*")]
    report = denoise_files("in", "out", **options)
    assert report.ok and tally(report) == {"skipped": 3}
    assert [path.stat().st_mtime_ns for path in Path("out").rglob("*")] == before


@pytest.mark.parametrize(("output", "options"), [("out", {}), ("in", {"overwrite": True})])
def test_the_default_quality_does_not_finish_a_shot_that_another_began(output, options):
    shot(), shot(name="other.{}.exr", frames=[1])
    denoise_files("in/shot.0001.exr", output, quality="balanced", **options)
    other, *frames = denoise_files("in", output, **options).files
    assert other.status == "done"
    assert all("--quality balanced" in frame.reason for frame in frames)
    finished = denoise_files("in/shot.####.exr", output, quality="balanced", **options)
    assert tally(finished) == {"skipped": 1, "done": 2}


@pytest.mark.parametrize(
    ("options", "expected"), [({"quality": "high"}, {"stale": 1, "done": 2}), ({"overwrite": True}, {"done": 3})]
)
def test_a_shot_goes_on_at_another_quality_if_that_is_asked_for(options, expected):
    shot()
    denoise_files("in/shot.0001.exr", "out", quality="balanced")
    assert tally(denoise_files("in", "out", **options)) == expected


def test_touched_and_copied_files_are_not_stale():
    shot("job/in"), render("job/flat.exr", 0, "albedo")
    denoise_files("job/in", "job/out", albedo="job/flat.exr")
    shutil.copytree("job", "copy")
    for path in Path("copy").rglob("*"):
        os.utime(path, (1, 1))
    assert tally(denoise_files("copy/in", "copy/out", albedo=Path("copy/flat.exr").absolute())) == {"skipped": 3}


def rewrite(path, *picture):
    """With the same size, and a time that differs however coarse the clock."""
    os.utime(render(path, *picture), (1, 1))


CHANGES = {
    "input": (lambda: rewrite("in/a.exr", 5), {}, "a.exr has changed"),
    "guide": (lambda: rewrite("in/a_albedo.exr", 5, "albedo"), {}, "a_albedo.exr has changed"),
    "new guide": (lambda: render("in/a_normal.exr", 0, "normal"), {}, "guide files"),
    "lost guide": (lambda: Path("in/a_albedo.exr").unlink(), {}, "guide files"),
    "output": (lambda: rewrite("out/a.exr", 5), {}, "no batch wrote it"),
    "quality": (lambda: None, {"quality": "fast"}, "quality"),
    "scale": (lambda: None, {"scale": 9.0}, "scale"),
    "no guides": (lambda: None, {"no_guides": True}, "no_guides"),
}


@pytest.mark.parametrize(("change", "options", "cause"), CHANGES.values(), ids=CHANGES)
def test_a_stale_output_is_replaced_only_with_overwrite(change, options, cause):
    render("in/a.exr"), render("in/a_albedo.exr", 0, "albedo")
    denoise_files("in/a.exr", "out")
    change()
    before, report = contents(), denoise_files("in/a.exr", "out", **options)
    assert not report.ok and tally(report) == {"stale": 1}
    assert cause in report.files[0].reason and "--overwrite" in report.files[0].reason
    assert contents() == before
    assert tally(denoise_files("in/a.exr", "out", overwrite=True, **options)) == {"done": 1}
    assert tally(denoise_files("in/a.exr", "out", **options)) == {"skipped": 1}
    denoise_files("in/a.exr", "fresh", **options)
    assert images("out") == images("fresh")


def test_a_file_that_was_filled_in_without_a_new_time_is_stale():
    os.utime(render("a.pfm"), (1, 1))
    denoise_files("a.pfm", "out")
    rewrite("a.pfm", 5)
    assert tally(denoise_files("a.pfm", "out")) == {"stale": 1}


def test_weights_count_by_their_content(cache):
    render("a.exr")
    shutil.copy(cache / "weights/rt_hdr.tza", "mine.tza")
    denoise_files("a.exr", "out", weights="mine.tza")
    assert tally(denoise_files("a.exr", "out", weights=Path("mine.tza").read_bytes())) == {"skipped": 1}
    shutil.copy(cache / "weights/rt_hdr_small.tza", "mine.tza")
    assert tally(denoise_files("a.exr", "out", weights="mine.tza")) == {"stale": 1}


@pytest.mark.parametrize(
    "text", ["", "[]", "null", '{"format": 2}', '{"format": 1, "settings": {}, "inputs": [3], "output": 3}', "\0\xff"]
)
def test_a_damaged_record_makes_its_output_stale(text):
    render("a.exr")
    denoise_files("a.exr", "out")
    Path("out/.denoise/a.exr.json").write_bytes(text.encode("latin-1"))
    assert tally(denoise_files("a.exr", "out")) == {"stale": 1}


def test_a_deleted_output_is_made_again():
    shot()
    denoise_files("in", "out")
    before = images()
    Path("out/shot.0002.exr").unlink()
    assert tally(denoise_files("in", "out")) == {"done": 1, "skipped": 2}
    assert images() == before


@pytest.mark.parametrize("inputs", ["in", "in/shot.####.exr", "in/shot.0001.exr"])
def test_in_place_denoises_once(inputs):
    shot(frames=[1])
    denoise_files("in", "once")
    noisy = contents("in")
    assert not denoise_files(inputs, "in").ok
    assert contents("in") == noisy
    assert tally(denoise_files(inputs, "in", overwrite=True)) == {"done": 1}
    assert tally(denoise_files(inputs, "in", overwrite=True)) == {"skipped": 1}
    assert tally(denoise_files(inputs, "in", overwrite=True, quality="fast")) == {"failed": 1}
    assert images("in") == images("once")


def test_in_place_takes_a_frame_that_was_rendered_again():
    first, _ = shot(frames=[1, 2])
    denoise_files("in", "in", overwrite=True)
    rewrite(first, 7)
    assert statuses(denoise_files("in", "in", overwrite=True)) == {"shot.0001.exr": "done", "shot.0002.exr": "skipped"}


def test_in_place_keeps_a_render_that_arrives_during_the_work(monkeypatch):
    source, newer, encode = render("in/a.exr"), render("newer.exr", 7).read_bytes(), FileJob.encode
    monkeypatch.setattr(FileJob, "encode", lambda job: rewrite(source, 7) or encode(job))
    (report,) = denoise_files("in", "in", overwrite=True).files
    assert report.status == "failed" and "changed while" in report.reason
    assert contents("in") == {"a.exr": newer}


@pytest.mark.parametrize(
    ("options", "quality"),
    [({"exact": True}, "balanced"), ({"weights": "few"}, "balanced"), ({"weights": "all"}, "high")],
)
def test_the_default_quality_spares_exact_results_and_folders_with_few_weights(cache, options, quality):
    render("a.exr"), render("a_albedo.exr", 0, "albedo"), render("a_normal.exr", 0, "normal")
    shutil.copytree(cache / "weights", "all")
    Path("few").mkdir()
    shutil.copy(cache / "weights/rt_hdr_alb_nrm.tza", "few")
    (report,) = denoise_files("a.exr", "out", **options).files
    assert ("large" in report.layers[0].model) == (quality == "high")
    assert json.loads(Path("out/.denoise/a.exr.json").read_text())["settings"]["quality"] == quality
