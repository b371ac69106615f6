"""`temporal`, on files."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import denoise
from denoise.files import source
from denoise.files.frames import renumbered
from denoise.files.request import Request
from denoise.files.siblings import Siblings
from denoise.jobs import window as file_window
from denoise.jobs.discovery import item_of
from denoise.jobs.pacing import Pace
from denoise.jobs.sets import Needs, Sets
from denoise.pipeline.runner import NetworkRunner
from denoise.temporal import window
from formats.makers import part, planes, write_parts
from jobs.shots import images, statuses, tally
from support import command, exr_layer, exr_planes
from temporal import yard

CROP = np.s_[48:96, 24:88]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shot(numbers=range(1, 9), name="in/s.{:04}.exr", motion="Vector", channels="XYZW"):
    for number, (color, albedo, normal, vectors) in zip(numbers, yard.frames(), strict=False):
        layers = planes("", color[CROP]) | planes("albedo", albedo[CROP]) | planes("N", normal[CROP], "XYZ")
        write_parts(
            Path(name.format(number)), part(layers | (planes(motion, vectors[CROP], channels) if motion else {}))
        )


def expected(count=8, channels=4):
    frames = [
        (*(image[CROP] for image in frame[:3]), frame[3][CROP][..., :channels]) for frame in yard.frames()[:count]
    ]
    return list(denoise.denoise_sequence(frames, quality="high"))


def written(folder="out"):
    return [exr_layer(path) for path in sorted(Path(folder).glob("*.exr"))]


def codes(report):
    return [[notice.code for notice in file.notices] for file in report.files]


def test_the_command_steadies_blenders_files_and_keeps_their_other_parts():
    assert command(yard.FILES[0].parent, "-o", "out", "--temporal").returncode == 0
    assert command(yard.FILES[0].parent, "-o", "plain").returncode == 0
    ours, plain = ([exr_layer(Path(it, p.name), "ViewLayer.Combined") for p in yard.FILES] for it in ("out", "plain"))
    assert (yard.psnrs(ours, yard.references()) > yard.psnrs(plain, yard.references()) + 0.1).all()
    before, after = exr_planes(yard.FILES[3]), exr_planes(Path("out", yard.FILES[3].name))
    assert {name for name in before if (before[name] != after[name]).any()} == {
        f"ViewLayer.Combined.{c}" for c in "RGB"
    }


def test_a_run_its_chunks_and_single_files_give_the_arrays_pixels_and_prepare_each_frame_once(monkeypatch):
    shot()
    prepared, prepare = [], window.packed_frame
    monkeypatch.setattr(window, "packed_frame", lambda *it: (prepared.append(1), prepare(*it))[1])
    assert denoise.denoise_files("in", "out", temporal=True).ok and len(prepared) == 8
    np.testing.assert_array_equal(written(), expected())
    denoise.denoise_files("in/s.####.exr", "parts", temporal=True, frames="5-8")
    denoise.denoise_files("in", "parts", temporal=True, frames="1,3-4")
    denoise.denoise_file("in/s.0002.exr", "parts/s.0002.exr", temporal=True)
    assert images("parts") == images("out")


@pytest.mark.parametrize(("name", "numbers"), [("in/{}.exr", [98, 99, 100]), ("in/s_{:04}.exr", [-1, 0, 1])])
def test_numbers_that_change_their_length(name, numbers):
    shot(numbers, name)
    report = denoise.denoise_files("in", "out", temporal=True)
    np.testing.assert_array_equal([exr_layer(name.format(n).replace("in/", "out/")) for n in numbers], expected(3))
    assert codes(report) == [[]] * 3


def test_the_window_hands_each_job_the_file_that_it_has_read(monkeypatch):
    shot()
    opened, open_picture, request = [], source.open_picture, Request(temporal=True)
    monkeypatch.setattr(source, "open_picture", lambda path: (opened.append(path), open_picture(path))[1])
    frames, denoiser, results = file_window.Window(request), denoise.Denoiser(quality="high"), []
    for number, path in enumerate(paths := sorted(Path("in").iterdir()), 1):
        item = item_of(path, Path("out", path.name), number, Sets(Siblings(), Needs(temporal=True)))
        (inputs,) = frames.take(item, denoiser, Pace(None, 1)).inputs
        assert (inputs.albedo.label, inputs.color.dtype, inputs.color.size) == ("albedo", np.float32, 0)
        results.append(frames.steadied(item, inputs.target, denoiser, Pace(None, 1), 1, []))
    assert opened == paths
    np.testing.assert_array_equal(results, expected())


@pytest.mark.parametrize("alone", [False, True])
def test_progress_keeps_step_with_the_networks_runs(monkeypatch, alone):
    shot()
    runs, seen, run = [], [], NetworkRunner.run
    monkeypatch.setattr(NetworkRunner, "run", lambda *arguments: (run(*arguments), runs.append(1))[0])
    settings = {"temporal": True, "quality": "fast", "progress": lambda at: seen.append((len(runs), at.fraction))}
    if alone:
        denoise.denoise_file(sorted(Path("in").iterdir())[2], "out.exr", **settings)
    else:
        denoise.denoise_files("in", "out", **settings)
    done, shown = np.transpose(seen)
    assert (np.diff(shown) >= 0).all() and shown[-1] == 1
    assert abs(done - shown * len(runs)).max() <= 1.5


def test_a_padded_name_has_no_unpadded_neighbour():
    assert set(renumbered(Path("a.0010.exr"), 9)) == {Path("a.0009.exr")}


def test_a_pattern_says_which_number_is_the_frame():
    shot([1, 2, 3], "in/s.{:04}.v2.exr")
    denoise.denoise_files("in/s.####.v2.exr", "out", temporal=True)
    np.testing.assert_array_equal(written(), expected(3))


def test_motion_as_two_channels_a_named_layer_and_files_beside():
    shot([1, 2, 3], motion="motionvector", channels="uv")
    denoise.denoise_files("in", "out", temporal=True)
    np.testing.assert_array_equal(written(), expected(3, channels=2))
    shot([1, 2, 3], motion="mv")
    denoise.denoise_files("in", "named", temporal=True, motion="mv")
    shot([1, 2, 3], motion=None)
    for number in 1, 2, 3:
        write_parts(Path(f"in/s.Vector.{number:04}.exr"), part(planes("", yard.frames()[number - 1][3][CROP], "RGBA")))
    assert tally(denoise.denoise_files("in", "beside", temporal=True)) == {"done": 3, "ignored": 3}
    np.testing.assert_array_equal([written("named"), written("beside")], [expected(3)] * 2)
    assert codes(denoise.denoise_files("in/s.####.exr", "flow", temporal=True, motion="estimate"))[0] == [
        "motion-estimated"
    ]


def test_a_gap_and_a_damaged_frame_end_a_shot_and_mending_them_makes_the_neighbours_stale():
    shot()
    shutil.move("in/s.0008.exr", "8.exr")
    shutil.move("in/s.0004.exr", "4.exr")
    Path("in/s.0006.exr").write_text("the renderer crashed here")
    report = denoise.denoise_files("in", "out", temporal=True)
    assert tally(report) == {"done": 5, "failed": 1} and codes(report)[3] == ["sequence-break"]
    np.testing.assert_array_equal(written()[:3], expected(3))
    assert tally(denoise.denoise_files("in", "out", temporal=True)) == {"skipped": 5, "failed": 1}
    shot()
    assert statuses(denoise.denoise_files("in", "out", temporal=True))["s.0001.exr"] == "stale"
    assert denoise.denoise_files("in", "out", temporal=True, overwrite=True).ok
    np.testing.assert_array_equal(written(), expected())


def test_a_lone_frame_says_so():
    shot([1, 3])
    assert codes(denoise.denoise_files("in", "out", temporal=True)) == [["no-neighbours"]] * 2


def test_frames_that_others_need_are_never_replaced():
    shot([1, 2, 3])
    before = images("in")
    assert tally(denoise.denoise_files("in", "in", temporal=True, overwrite=True)) == {"failed": 3}
    for output in "in/s.0002.exr", "in/s.0003.exr":
        with pytest.raises(denoise.FileError, match="other frames need"):
            denoise.denoise_file("in/s.0002.exr", output, temporal=True, overwrite=True)
    assert images("in") == before


@pytest.mark.parametrize(
    "options", [{"motion": "v"}, {"temporal": True, "exact": True}, {"temporal": True, "mask": "alpha"}]
)
def test_contradictions_are_refused(options):
    with pytest.raises(denoise.OptionError, match="drop"):
        denoise.denoise_files("in", "out", **options)


@pytest.mark.parametrize("motion", [None, "estimate"])
def test_data_windows_that_move_and_grow_are_lined_up(motion):
    crops = [np.s_[10 + n : 100, 7 * n : 120 + 9 * n] for n in range(3)]
    for number, (rows, columns) in enumerate(crops):
        color, albedo, normal, vectors = (image[rows, columns] for image in yard.frames()[number])
        layers = (
            planes("", color)
            | planes("albedo", albedo)
            | planes("N", normal, "XYZ")
            | planes("Vector", vectors, "XYZW")
        )
        data = (columns.start, rows.start), (columns.stop - 1, rows.stop - 1)
        write_parts(Path(f"in/{number}.exr"), part(layers, dataWindow=data, displayWindow=((0, 0), (167, 111))))
    denoise.denoise_files("in", "out", temporal=True, motion=motion)
    denoise.denoise_files("in", "plain")
    wanted = [image[crop] for image, crop in zip(yard.references(), crops, strict=False)]
    assert (yard.psnrs(written(), wanted) - yard.psnrs(written("plain"), wanted)).min() > 0.2


def test_a_watch_does_not_wait_for_frames_beyond_its_range(monkeypatch):
    monkeypatch.setattr("denoise.jobs.watch.SETTLE_S", 0)
    monkeypatch.setattr("denoise.jobs.watch.PATIENCE_S", 1e9)
    shot([1, 2, 3, 4, 5])
    assert tally(denoise.denoise_files("in", "out", temporal=True, watch=True, frames="1-5")) == {"done": 5}
    np.testing.assert_array_equal(written(), expected(5))
