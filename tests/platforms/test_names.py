"""Case, wildcards and letters beyond the code page, as the command meets them."""

import json
import os
from pathlib import Path

import pytest

from denoise.files import frames
from jobs.shots import images, render, shot
from support import command
from systems import IGNORES_CASE

DRAFT = "--quality", "draft", "--device", "cpu"


def test_a_pattern_ignores_case_on_a_disk_that_does(monkeypatch):
    shot(name="yard.{:04d}.exr"), render("in/yard.5.exr")
    if not IGNORES_CASE:
        assert not frames.matches(Path("in/YARD.####.EXR"))
        monkeypatch.setattr(os.path, "lexists", lambda path: Path(str(path).lower()).exists())
    found = frames.matches(Path("in/YARD.####.EXR"))
    assert {frame: path.name for frame, path in found.items()} == {it: f"yard.000{it}.exr" for it in (1, 2, 3)}


@pytest.mark.skipif(IGNORES_CASE, reason="this disk cannot hold names that differ only in case")
def test_names_that_differ_only_in_case_are_two_sequences():
    render("a.1.exr"), render("A.1.exr"), render("A.2.exr")
    assert frames.matches(Path("a.#.exr")) == {1: Path("a.1.exr")}


def test_wildcards_and_any_letters_with_redirected_output():
    render("shots [v2]/森.exr"), render("shots [v2]/森_albedo.exr", 0, "albedo"), render("shots [v2]/b.exr")
    run = command(Path("shots [v2]", "*.exr"), "-o", f"清{os.sep}", "--json", *DRAFT)
    assert run.returncode == 0, run.stderr
    assert set(images("清")) == {"森.exr", "b.exr"}
    assert str(Path("清/森.exr")) in [file["output"] for file in json.loads(run.stdout)["files"]]
    for arguments in ("info", "shots [v2]/森.exr"), ("compare", "shots [v2]/森.exr", "清/森.exr"):
        run = command(*arguments, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
        assert run.returncode == 0 and run.stdout, run.stderr
