"""The command as a process: messages, JSON and exit statuses."""

import json
import re
import sys
from pathlib import Path
from typing import get_args

import pytest

from denoise.options import Alpha, Guides, Mode, Noise, Quality, Wrap
from formats.makers import changes, planes, write_exr
from jobs.pass_sets import write_set
from jobs.shots import contents, crop, images, render, shot
from support import ROOT, SAMPLES, command


def test_one_file():
    source = SAMPLES / "still_life.exr"
    result = command(source, "-o", "clean.exr", "--json")
    assert result.returncode == 0
    assert "albedo ViewLayer.Denoising Albedo, normal ViewLayer.Denoising Normal" in result.stderr
    layer = {
        "source": "ViewLayer.Combined",
        "destination": "ViewLayer.Combined",
        "albedo": "ViewLayer.Denoising Albedo",
        "normal": "ViewLayer.Denoising Normal",
        "model": "rt_hdr_calb_cnrm_large.tza",
        "parts": [f"{lobe} Direct" for lobe in ("Diffuse", "Glossy")],
    }
    file = {"input": str(source), "output": "clean.exr", "status": "done", "reason": None}
    assert json.loads(result.stdout) == {
        "ok": True,
        "error": None,
        "files": [file | {"layers": [layer], "notices": [], "pass_outputs": []}],
    }
    assert list(contents()) == ["clean.exr"]


def test_one_file_replaces_nothing_unasked():
    render("a.exr"), Path("a.denoised.exr").write_text("precious")
    refused = command("a.exr", "--json")
    assert refused.returncode == 1 and "--overwrite" in refused.stderr
    assert json.loads(refused.stdout)["files"][0]["status"] == "failed"
    assert Path("a.denoised.exr").read_text() == "precious"
    assert command("a.exr", "--overwrite").returncode == 0
    assert Path("a.denoised.exr").read_bytes() != b"precious"


def test_a_batch_through_its_life():
    def run(*flags):
        result = command("in/shot.####.exr", "-o", "out", "--frames", "1-4", "--json", *flags)
        report = json.loads(result.stdout)
        assert report["ok"] == (result.returncode == 0)
        return result.returncode, [file["status"] for file in report["files"]], result.stderr

    sources = shot()
    sources[1].write_bytes(sources[1].read_bytes()[:500])
    status, files, text = run("--dry-run")
    assert (status, files) == (1, ["planned", "failed", "planned", "missing"]) and not Path("out").exists()
    assert f"{sources[0]} -> {Path('out/shot.0001.exr')}" in text

    status, files, text = run()
    assert (status, files) == (1, ["done", "failed", "done", "missing"])
    assert f"error: {sources[1]}" in text and "2 denoised, 1 failed, 1 missing in" in text
    assert text.count("note: no albedo or normal") == 1

    render(sources[1], 1)
    assert run()[:2] == (1, ["skipped", "done", "skipped", "missing"])
    assert run("--quality", "fast")[:2] == (1, ["stale"] * 3 + ["missing"])
    assert run("--quality", "fast", "--overwrite")[:2] == (1, ["done"] * 3 + ["missing"])
    render("in/shot.0004.exr", 3)
    assert run("--quality", "fast")[:2] == (0, ["skipped"] * 3 + ["done"])


def test_nothing_to_do_is_a_failure_that_says_why():
    shot(frames=[1])
    assert command("in", "-o", "out").returncode == 0
    result = command("out", "-o", "again", "--json")
    assert result.returncode == 1 and not json.loads(result.stdout)["ok"]
    assert "0001.exr: it is the output of an earlier run" in result.stderr and "nothing to denoise" in result.stderr


def test_layer_is_repeatable_and_its_order_makes_nothing_stale():
    def run(*names):
        result = command("a.exr", "-o", "out/", "--json", *(f"--layer={name}" for name in names))
        return json.loads(result.stdout)["files"][0]

    write_exr(Path("a.exr"), planes("Key", crop(0)) | planes("Fill", crop(1)) | planes("Rim", crop(2)))
    assert [layer["destination"] for layer in run("Key", "Rim")["layers"]] == ["Key", "Rim"]
    assert changes("a.exr", "out/a.exr")[0] == {f"{name}.{channel}" for name in ("Key", "Rim") for channel in "RGB"}
    assert (run("Rim", "Key")["status"], run("Rim")["status"]) == ("skipped", "stale")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 2, "Usage"),
        ("a.exr --nonsense", 2, "No such option"),
        ("a.exr --quality finest", 2, "finest"),
        ("a.exr --threads 0", 2, "threads"),
        ("a.exr --frames=", 2, "frames"),
        ("a.exr --no-guides --albedo b.exr", 2, "contradicts"),
        ("a.exr b.exr -o c.exr", 2, "cannot all go to"),
        ("absent.exr", 1, "absent.exr"),
        ("a.exr -o c.gif", 1, "which format"),
        ("a.exr -o c.gif --dry-run", 1, "which format"),
        ("a.exr -o a.exr/c.exr", 1, "cannot write"),
        pytest.param("x" * 300 + ".exr", 1, "error:", id="too long"),
    ],
)
def test_refusals(arguments, status, words):
    render("a.exr"), render("b.exr")
    result = command(*arguments.split())
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr and "Traceback" not in result.stderr
    assert set(contents()) == {"a.exr", "b.exr"}


def test_json_tells_what_ended_a_batch(monkeypatch):
    shot()
    monkeypatch.setenv("DENOISE_CACHE", "empty")
    result = command("in", "-o", "out", "--json")
    report = json.loads(result.stdout)
    assert result.returncode == 1 and not report["ok"] and "DENOISE_OFFLINE" in report["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_stay_text():
    names = ["[bold red]a.exr", "\x1b[2Jb.exr", "c\nerror: d.exr", "\udcff.exr"]
    for name in names:
        Path("in").mkdir(exist_ok=True)
        Path("in", name).write_bytes(render("frame.exr").read_bytes())
    lines = command("in", "-o", "out", "--dry-run").stderr.splitlines()
    shown = ["\\x1b[2Jb.exr", "[bold red]a.exr", "c\\nerror: d.exr", "\\udcff.exr"]
    assert lines[:-1] == [f"in/{name} -> out/{name}" for name in shown]
    report = json.loads(command("in", "-o", "out", "--json").stdout)
    assert {Path(file["output"]).name for file in report["files"] if file["status"] == "done"} == set(names)
    assert set(images()) == set(names)


def test_help_imports_no_numpy(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = command("--help")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported and not imported & {"numpy", "rich", "wgpu", "llvmlite", "distributed"}
    assert all(f"denoise {name} " in result.stdout for name in ("info", "compare", "devices", "weights", "oidn"))


def test_the_manual_has_every_option():
    manual = (ROOT / "docs/command.md").read_text()
    options = set(re.findall(r"--[a-z][-a-z]+", command("--help").stdout))
    assert "--scheduler" in options and not {option for option in options if f"`{option}" not in manual}


def test_help_has_groups_examples_and_names_for_values():
    text = command("--help").stdout
    assert text.index("\nGuides:") < text.index("  --albedo LAYER|FILE") < text.index("\nPicture:")
    assert "\nExamples:\n  denoise render.exr" in text and max(map(len, text.splitlines())) <= 80
    choices = (choice for kind in (Quality, Guides, Mode, Noise, Alpha, Wrap) for choice in get_args(kind))
    assert not [choice for choice in choices if not re.search(rf"\s{choice}\b", text)]
    for name in "", "info", "compare", "train", "weights show":
        assert not re.search(r"<\w+|\{|None", command(*name.split(), "--help").stdout)


def test_wildcards_that_no_shell_expanded_stand_for_inputs_alone():
    shot("take[1]")
    result = command(Path("take[1]", "*.000?.exr"), "-o", "out", "--json")
    assert [file["status"] for file in json.loads(result.stdout)["files"]] == ["done"] * 3
    result = command("*.png")
    assert result.returncode == 1 and "*.png" in result.stderr


def test_names_beyond_the_code_page_are_escaped(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = command("info", write_exr(Path("a.exr"), planes("主光", crop())))
    assert result.returncode == 0 and "\\u4e3b\\u5149" in result.stdout


def test_the_passes_of_a_render_take_one_line():
    write_set()
    lines = command("in", "-o", "out", "--passes", "--quality", "draft").stderr.splitlines()
    count = len(list(Path("out").glob("*.exr"))) - 1
    assert lines[0] == f"{Path('in/Image0001.exr')} -> {Path('out/Image0001.exr')} and {count} files of passes"
    assert re.fullmatch(r"    and \d+ more passes: Diffuse Direct, .*, \.\.\.", lines[2])
    assert sum("draft" in line for line in lines) == 1


def test_strength_is_a_number_or_else_a_matte():
    write_exr(Path("a.exr"), planes("", crop()) | {"none.Y": crop()[..., 0] * 0})
    for strength, changed in ("0", False), ("1e-1", True), ("none", False):
        assert command("a.exr", "-o", "b.exr", "--overwrite", "--strength", strength).returncode == 0
        assert bool(changes("a.exr", "b.exr")[0]) == changed


def test_a_run_through_openimageio_ends_with_its_summary():
    result = command(render("a.exr"), "-o", "a.tif", "--quality", "draft")
    assert result.stderr.splitlines()[-1].startswith("1 denoised in")


def test_a_set_s_passes_do_not_hide_why_its_beauty_is_ignored():
    write_set()
    assert command("in", "-o", "in", "--overwrite", "--quality", "draft").returncode == 0
    assert "Image0001.exr: it is the output of an earlier run" in command("in", "-o", "out").stderr
