"""Which files a batch takes, and where their results go."""

import os
from pathlib import Path

import numpy as np
import pytest

import denoise
from denoise import OptionError, denoise_files
from denoise.files.frames import parse_frames
from jobs.shots import contents, crop, images, render, shot, statuses, tally, write
from support import SAMPLES, exr_layer
from systems import HAS_LONG_PATHS, needs_long_paths


def planned(*arguments, **options):
    files = denoise_files(*arguments, dry_run=True, **options).files
    return {file.input.as_posix(): file.output.as_posix() for file in files if file.status == "planned"}


def test_each_output_is_its_own_frame_denoised_with_its_own_guides():
    for seed, path in enumerate(shot()):
        render(path.with_name(path.name.replace("shot", "shot.albedo")), seed, "albedo")
        render(path.parent / "normal" / path.name, seed, "normal")
    assert tally(denoise_files("in", "out", recursive=True)) == {"done": 3, "ignored": 6}
    assert len(images()) == 3
    for seed in range(3):
        expected = denoise.denoise(*(crop(seed, kind) for kind in ("color", "albedo", "normal")), quality="high")
        np.testing.assert_array_equal(exr_layer(f"out/shot.{seed + 1:04d}.exr"), expected)


def test_real_renders_come_out_as_they_do_one_by_one():
    sources = [SAMPLES / name for name in ("still_life.exr", "mitsuba_box.exr", "png8/box_color.png")]
    assert denoise_files(sources, "out").ok
    for source in sources:
        denoise.denoise_file(source, Path("alone", source.name))
    assert images("out") == images("alone")


def test_recursive_mirrors_the_tree_but_for_hidden_folders_and_the_output():
    for name in ("a.exr", "x/b.exr", "x/y/c.exr", ".hidden/d.exr", "clean/e.exr", "._a.exr"):
        render(Path("in", name))
    Path("in/notes.txt").write_text("no image")
    assert planned("in", "out") == {"in/a.exr": "out/a.exr"}
    assert planned("in", "in/clean", recursive=True) == {
        f"in/{name}": f"in/clean/{name}" for name in ("a.exr", "x/b.exr", "x/y/c.exr")
    }


def test_an_unreadable_subfolder_fails_alone(monkeypatch):
    render("in/a/1.exr"), render("in/b/1.exr"), render("in/c/1.exr")
    scandir = os.scandir

    def refusing(path):
        if Path(path) == Path("in/b"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    report = denoise_files("in", "out", recursive=True, dry_run=True)
    assert [(file.input.as_posix(), file.status) for file in report.files] == [
        ("in/a/1.exr", "planned"),
        ("in/b", "failed"),
        ("in/c/1.exr", "planned"),
    ]


@pytest.mark.parametrize(
    ("names", "pattern", "output", "expected"),
    [
        ("s.0009 s.0010 s.11 t.0012 s.0009.denoised", "s.####", "o.%03d", {"s.0009": "o.009", "s.0010": "o.010"}),
        ("s.1001 s.10000", "s.%04d", "o_##", {"s.1001": "o_1001", "s.10000": "o_10000"}),
        ("s9 s10 s011", "s#", "####", {"s9": "0009", "s10": "0010"}),
        ("s9 s10", "s%d", "o%d", {"s9": "o9", "s10": "o10"}),
        ("s.-001 s.0000", "s.####", "o.####", {"s.-001": "o.-001", "s.0000": "o.0000"}),
        ("s.-0002", "s.####", "o.#", {"s.-0002": "o.-2"}),
        ("s-0002", "s-####", "o.#", {"s-0002": "o.2"}),
        ("s.0002.v7", "s.####.v7", "o.#", {"s.0002.v7": "o.2"}),
        ("é[1]+.0002", "é[1]+.####", "o.#", {"é[1]+.0002": "o.2"}),
        ("take#2.0007", "take#2.####", "take#2.#", {"take#2.0007": "take#2.7"}),
        ("a#b.0007", "a#b.####", "a#b.#", {"a#b.0007": "a#b.7"}),
    ],
)
def test_patterns(names, pattern, output, expected):
    for name in names.split():
        render(f"{name}.exr")
    assert planned(f"{pattern}.exr", f"out/{output}.png") == {f"{a}.exr": f"out/{b}.png" for a, b in expected.items()}


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("take#2.exr", "out/take#2.exr", "out/take#2.exr"),
        ("take#2.exr", "clean#2.exr", "clean#2.exr"),
        ("a#.1.exr", "out/a#.1.exr", "out/a#.1.exr"),
        ("50%done.exr", "out/50%done.exr", "out/50%done.exr"),
        ("a.1.exr", "try#", "try#/a.1.exr"),
        ("a.1.exr", "beauty.exr/", "beauty.exr/a.1.exr"),
        ("a.1.exr", None, "a.1.denoised.exr"),
    ],
)
def test_names_that_only_look_like_patterns_or_files(source, output, expected):
    render(source)
    assert planned(source, output) == {source: expected}


def test_frames_with_steps_and_gaps():
    shot(frames=(-2, 0, 1, 2, 6, 8))
    report = denoise_files("in/shot.####.exr", "out", frames="-2-6x2")
    assert not report.ok
    assert statuses(report)["shot.0004.exr"] == "missing"
    assert set(images()) == {f"shot.{n}.exr" for n in ("-002", "0000", "0002", "0006")}
    assert list(planned("in", "other", frames=[-2, 8])) == ["in/shot.-002.exr", "in/shot.0008.exr"]
    assert not denoise_files("in/shot.####.exr", "out", frames="20-30").ok


def test_frames_that_a_folder_lacks_are_missing():
    shot(frames=[7, 8, 10]), render("in/shot_normal.0009.exr", 0, "normal")
    found = statuses(denoise_files("in", "out", frames="7-11", dry_run=True))
    assert [name for name in found if found[name] == "missing"] == ["shot.0009.exr", "shot.0011.exr"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="FIFOs")
@pytest.mark.parametrize("source", ["in", "in/shot.####.exr", "in/shot.0001.exr"])
def test_fifos_and_loops_of_links_are_passed_over(source):
    shot(frames=[1])
    for name in ("d.exr", "shot.0002.exr", "shot_albedo.0001.exr"):
        os.mkfifo(f"in/{name}")
    for name in ("loop", "normal", "loop.exr", "shot.0003.exr", "shot_normal.0001.exr"):
        Path("in", name).symlink_to(name)
    assert statuses(denoise_files(source, "out", recursive=True)) == {"shot.0001.exr": "done"}


def test_frame_lists():
    assert parse_frames("9, 1-7x3,-3--2,4") == [-3, -2, 1, 4, 7, 9]


@pytest.mark.parametrize("text", ["", "5-1", "1-5x0", "a", "1-", "1,,2", "1.5", "0-99999999999"])
def test_bad_frame_lists(text):
    with pytest.raises(OptionError, match="frames"):
        denoise_files("in", frames=text)


def test_odd_names():
    names = ["A.EXR", "c d.0001.exr", "é[1].exr", "corona.cxr", "take#2.exr", "-x.exr"]
    names += ["l" * 240 + ".exr"] * HAS_LONG_PATHS
    for name in names:
        render(Path("in", name))
    assert tally(denoise_files("in", "out")) == {"done": len(names)}
    assert set(images()) == set(names)
    assert tally(denoise_files("in", "out")) == {"skipped": len(names)}


@needs_long_paths
def test_the_longest_names_have_records_too():
    render(Path("in", "l" * 251 + ".exr"))
    assert tally(denoise_files("in", "out")) == {"done": 1}
    assert tally(denoise_files("in", "out")) == {"skipped": 1}


@pytest.mark.parametrize("wildcard", [False, True])
def test_guides_and_data_are_not_frames(wildcard):
    colors = ["shot.png", "shot.0001.exr", "x.exr"]
    for name in colors:
        render(name)
    render("shot_albedo.png", 0, "albedo"), render("shot.N.0001.exr", 0, "normal"), render("x.alb.exr", 0, "albedo")
    write("shot.depth.0001.exr", crop(0, "normal")[..., [2, 2, 2]].copy() + 2)
    assert set(planned(sorted(Path().iterdir()) if wildcard else ".", "out")) == set(colors)


def test_named_guides_are_not_frames():
    shot(frames=[1, 2])
    render("in/flat.0001.exr", 0, "albedo"), render("in/flat.0002.exr", 1, "albedo")
    report = denoise_files("in", "out", albedo="in/flat.####.exr")
    assert set(images()) == {"shot.0001.exr", "shot.0002.exr"}
    assert [Path(file.layers[0].albedo).name for file in report.files[2:]] == ["flat.0001.exr", "flat.0002.exr"]


@pytest.mark.parametrize("output", [None, "in/clean.####.exr", "in/shot.####.png", "in/clean"])
@pytest.mark.parametrize("wildcard", [False, True])
def test_earlier_outputs_are_not_frames(output, wildcard):
    sources = shot(frames=[1, 2])
    denoise_files("in", output)
    again = sorted(Path("in").glob("[!.]*.*")) if wildcard else "in"
    assert list(planned(again, "second", recursive=True)) == [source.as_posix() for source in sources]


def test_two_inputs_never_share_an_output():
    render("a/1.exr"), render("b/1.exr", 1), render("b/2.exr"), render("a/X.exr"), render("b/x.exr")
    report = denoise_files(["a", "b", "b/2.exr", Path("b/2.exr").absolute()], "out", overwrite=True)
    assert tally(report) == {"failed": 4, "done": 1}
    assert list(images()) == ["2.exr"]


def test_two_sequences_do_not_share_a_pattern_or_a_file():
    shot(name="a.{}.exr", frames=[1]), shot(name="b.{}.exr", frames=[1]), render("in/still.exr")
    assert tally(denoise_files("in", "out/o.#.exr")) == {"failed": 3}
    with pytest.raises(OptionError, match="3 inputs"):
        denoise_files("in", "out/o.exr")
    assert not Path("out").exists()


def test_outputs_that_are_links_to_one_file_clash():
    shot(frames=[1, 2])
    Path("out").mkdir()
    Path("out/shot.0002.exr").symlink_to("shot.0001.exr")
    assert tally(denoise_files("in", "out", overwrite=True)) == {"failed": 2}


@pytest.mark.parametrize("options", [{}, {"no_guides": True}])
def test_no_output_replaces_a_guide_or_another_input(options):
    shot(frames=[1], name="shot.{}.exr"), render("in/shot_albedo.1.exr", 0, "albedo")
    render("a/1.exr"), render("a/b/1.exr")
    before = contents()
    assert tally(denoise_files("in/shot.#.exr", "in/shot_albedo.#.exr", overwrite=True, **options)) == {"failed": 1}
    assert not denoise_files(["a/1.exr", "a/b/1.exr"], "a/b", overwrite=True, **options).ok
    assert contents() == before


def test_a_dry_run_writes_nothing_and_foretells_the_real_one():
    sources = shot()
    denoise_files(sources[:2], "out")
    render(sources[1], 9)
    before = sorted(Path().rglob("*")), contents()
    assert list(statuses(denoise_files("in", "out", dry_run=True)).values()) == ["skipped", "stale", "planned"]
    assert tally(denoise_files("in", "new/deep", dry_run=True, overwrite=True)) == {"planned": 3}
    assert (sorted(Path().rglob("*")), contents()) == before
    assert list(statuses(denoise_files("in", "out")).values()) == ["skipped", "stale", "done"]


@pytest.mark.parametrize(
    ("output", "options"),
    [
        ("out", {}),
        ("out", {"temporal": True}),
        ("out", {"layer": "absent"}),
        ("out", {"albedo": "absent.exr"}),
        ("out", {"temporal": True, "motion": "absent.exr"}),
        ("out/#.png", {"passes": True}),
        ("in/shot.0001.exr/out", {}),
    ],
    ids=str,
)
def test_a_dry_run_fails_where_the_real_one_does(output, options):
    damaged = shot()[2]
    damaged.write_bytes(damaged.read_bytes()[:-50])
    render("in/vectors.7.exr", 0, "normal")
    before, dry = sorted(Path().rglob("*")), denoise_files("in", output, dry_run=True, **options)
    assert sorted(Path().rglob("*")) == before
    real = denoise_files("in", output, **options)
    assert tally(dry)["failed"] >= 2
    assert [it.reason for it in dry.files] == [it.reason for it in real.files]
