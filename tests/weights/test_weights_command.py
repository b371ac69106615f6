"""`denoise weights` and the fallback to a conda client."""

import os
import subprocess
import sys

import numpy as np
import pytest

from denoise import Denoiser, WeightsUnavailable
from denoise_weights import catalogue
from denoise_weights.catalogue import OFFICIAL
from networks import tiny_weights
from support import SAMPLES

NAME = "rt_hdr_small.tza"
CLIENT = """#!{python}
import pathlib, shutil, sys
pathlib.Path(__file__).with_name("arguments").write_text(" ".join(sys.argv[1:]), "utf-8")
library = pathlib.Path(sys.argv[sys.argv.index("--prefix") + 1], "lib", "libOpenImageDenoise_core.so.2.5.1")
library.parent.mkdir(parents=True)
{action}
"""


def command(*arguments):
    """The exit status, stdout and stderr of the command, with this process's download address."""
    start = f"from denoise_weights import catalogue; catalogue.ADDRESS = {catalogue.ADDRESS!r}"
    script = f"{start}; from denoise_cli.main import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=60,
    )
    return run.returncode, run.stdout, run.stderr


@pytest.fixture
def conda(tmp_path, cache, server):
    """Intel's address fails, and a fake client is on PATH. Returns the file where that notes its arguments."""
    server.status = 404

    def install(action=f"shutil.copy({str(cache / 'weights' / NAME)!r}, library)", name="micromamba"):
        client = tmp_path / "bin" / name
        client.parent.mkdir()
        client.write_text(CLIENT.format(python=sys.executable, action=action), encoding="utf-8")
        if os.name == "nt":  # Conda's own command is a batch file there too.
            client.with_suffix(".bat").write_text(f'@"{sys.executable}" "%~dp0{name}" %*')
        client.chmod(0o755)
        return client.with_name("arguments")

    return install


def test_import_then_list(cache, cached, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    status, _, said = command("weights", "import", cache / "weights" / NAME)
    assert status == 0 and "Imported 1 of 23" in said
    (cached / "rt_alb.tza").write_bytes(b"cut")
    status, table, _ = command("weights", "list")
    where = {name: place for name, _, place in (line.split(None, 2) for line in table.splitlines()[1:])}
    assert status == 0
    assert where == dict.fromkeys(OFFICIAL, "not fetched") | {NAME: str(cached), "rt_alb.tza": "damaged"}


def test_list_with_a_cache_that_cannot_be_searched(monkeypatch, tmp_path):
    monkeypatch.setenv("DENOISE_CACHE", str(tmp_path / ("n" * 5000)))
    status, table, _ = command("weights", "list")
    assert (status, table.count("not fetched")) == (0, 23)


def test_fetch_downloads_what_is_missing(server, cached):
    status, _, said = command("weights", "fetch", "rt_hdr_small", NAME)
    assert (status, server.asked) == (0, [NAME]) and "Apache-2.0" in said and "1 of 23" in said
    assert command("weights", "fetch")[0] == 0
    assert sorted(server.asked) == sorted(path.name for path in cached.iterdir()) == sorted(OFFICIAL)


def test_fetch_refuses_an_unknown_name(server):
    status, _, said = command("weights", "fetch", NAME, "../other")
    assert (status, server.asked) == (2, []) and "not an official file" in said


@pytest.mark.parametrize("name", ["rt_hdr_calb_cnrm_large.tza", "rt_hdr_calb_cnrm_large"])
def test_show_an_official_file(name):
    status, table, _ = command("weights", "show", name)
    words = " ".join(table.split())
    assert status == 0
    assert "official rt_hdr_calb_cnrm_large.tza takes colour, albedo and normal" in words and "halo 96 pixels" in words
    assert "dec_conv1a up(dec_conv2b), input" in words


def test_show_an_official_file_that_is_not_here(cached):
    status, _, said = command("weights", "show", NAME)
    assert status == 1 and "denoise weights fetch" in said


def test_show_a_custom_file(tmp_path):
    (tmp_path / "mine.tza").write_bytes(tiny_weights(inputs=3, widths=(5,)))
    status, table, _ = command("weights", "show", tmp_path / "mine.tza")
    words = " ".join(table.split())
    assert (
        status == 0 and "official no takes colour alone" in words and "enc_conv1 + pool enc_conv0 5 5 float32" in words
    )


@pytest.mark.parametrize("action", ["show", "import"])
@pytest.mark.parametrize("name", ["cut.tza", "absent.tza", "n" * 5000], ids=["cut", "absent", "too long"])
def test_a_bad_file_is_one_line_of_error(tmp_path, action, name):
    (tmp_path / "cut.tza").write_bytes(tiny_weights()[:-9])
    status, table, said = command("weights", action, tmp_path / name)
    assert (status, table, said.count("\n")) == (1, "", 1) and said.startswith("error: ") and name in said


@pytest.mark.parametrize("client", ["micromamba", "mamba", "conda"])
def test_fetch_falls_back_to_conda_forge_and_says_so(conda, cached, official, client):
    arguments = conda(name=client)
    status, _, said = command("weights", "fetch", NAME)
    assert status == 0 and f"{client} is fetching conda-forge's openimagedenoise=2.5.1" in said
    assert arguments.read_text("utf-8").endswith("--override-channels --channel conda-forge openimagedenoise=2.5.1")
    assert (cached / NAME).read_bytes() == official(NAME)


def test_denoising_a_file_falls_back_too(conda, cache, tmp_path):
    arguments, result = conda(f"shutil.copytree({str(cache / 'weights')!r}, library)"), tmp_path / "out.png"
    status, _, said = command(SAMPLES / "png8" / "box_color.png", "-o", result, "--quality", "fast", "--device", "cpu")
    assert status == 0, said
    assert arguments.exists() and result.exists()


@pytest.mark.parametrize(
    ("action", "complaint"), [("sys.exit('no such package')", "no such package"), ("library.touch()", "holds none")]
)
def test_a_failing_client_adds_its_cause_to_the_ways(conda, cached, action, complaint):
    conda(action)
    status, _, said = command("weights", "fetch", NAME)
    assert status == 1 and all(part in said for part in ("status 404", "weights import", complaint))
    assert not cached.exists()


def test_the_library_never_runs_a_client(conda):
    arguments = conda()
    with pytest.raises(WeightsUnavailable):
        Denoiser(device="cpu", quality="fast")(np.ones((4, 4)))
    assert not arguments.exists()


def test_offline_runs_no_client(monkeypatch, conda):
    arguments = conda()
    monkeypatch.setenv("DENOISE_OFFLINE", "1")
    status, _, said = command("weights", "fetch", NAME)
    assert status == 1 and "DENOISE_OFFLINE" in said and not arguments.exists()
