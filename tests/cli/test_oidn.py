"""`denoise oidn` beside Intel's own oidnDenoise, on the same command lines."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import peer
from denoise import DenoiseError
from denoise_cli import oidn
from jobs.shots import crop, write
from support import command, exr_layer, relative_error


@pytest.fixture(autouse=True)
def inputs(in_empty_folder):
    for kind in ("color", "albedo", "normal"):
        for extension in ("pfm", "phm"):
            write(f"{kind[0]}.{extension}", crop(0, kind))
    write("grey.pfm", crop()[..., :1])
    write("small.pfm", crop()[:9])


def theirs(flags):
    return subprocess.run([peer.COMMAND, *flags.split()], capture_output=True, timeout=60).returncode == 0


def ours(flags):
    try:
        oidn.app(flags.split(), "denoise oidn")
    except (DenoiseError, SystemExit):
        return False
    return True


def read(path):
    """The header but for its scale, and the numbers."""
    tag, size, _, data = Path(path).read_bytes().split(b"\n", 3)
    return (tag, size), np.frombuffer(data, {b"F": "<f4", b"H": "<f2"}.get(tag[1:].upper(), "u1")).astype(np.float32)


def assert_same(ours, theirs, tolerance):
    (our_header, our_numbers), (their_header, their_numbers) = read(ours), read(theirs)
    assert our_header == their_header
    assert relative_error(our_numbers, their_numbers) <= tolerance


GUIDES = "--alb a.pfm --nrm n.pfm"


@pytest.mark.parametrize(
    "flags",
    [
        "--hdr c.pfm",
        "--hdr c.pfm --alb a.pfm",
        "--hdr c.pfm --alb a.pfm --clean_aux",
        f"--hdr c.pfm {GUIDES}",
        f"--hdr c.pfm {GUIDES} -q f",
        f"--hdr c.pfm {GUIDES} --clean_aux",
        f"--hdr c.pfm {GUIDES} --cleanAux --quality balanced",
        "--ldr c.pfm",
        f"--ldr c.pfm {GUIDES}",
        f"--ldr c.pfm --srgb {GUIDES}",
        "--alb a.pfm",
        "--alb a.pfm --srgb",
        "--nrm n.pfm -q b",
        "--hdr c.pfm --is 0.25",
        "--ldr c.pfm --input_scale 0.25",
        "--hdr grey.pfm",
        "--hdr c.pfm --alb grey.pfm",
        "--hdr c.pfm --alb a.phm --nrm n.phm",
        "--hdr a.pfm --ldr c.pfm",
        "--ldr a.pfm --hdr c.pfm",
        "--dir n.pfm",
        "-f RTLightmap --dir n.pfm",
        "-hdr c.pfm --dev CPU --threads 1 --affinity 0 --maxmem 0 --inplace --buffer host -n 2 -v 1",
        "--hdr c.pfm -w mine.tza",
    ],
)
def test_it_gives_oidns_result(flags, cache):
    shutil.copy(cache / "weights/rt_hdr_small.tza", "mine.tza")
    assert theirs(f"{flags} -o theirs.pfm") and ours(f"{flags} -o ours.pfm")
    assert_same("ours.pfm", "theirs.pfm", 2e-4)


@pytest.mark.parametrize("kind", ["--hdr", "--ldr"])
def test_godots_command_lines_replace_the_output(kind):
    flags = f"--device default --filter RTLightmap {kind} c.pfm --nrm n.pfm --output"
    Path("ours.pfm").write_text("the last bake")
    assert theirs(f"{flags} theirs.pfm") and command("oidn", *flags.split(), "ours.pfm").returncode == 0
    assert_same("ours.pfm", "theirs.pfm", 2e-4)


@pytest.mark.parametrize("extension", ["pfm", "phm"])
@pytest.mark.parametrize("flags", ["--hdr c.phm", "--hdr c.phm -t float", f"--hdr c.pfm {GUIDES} --type half"])
def test_half_types(flags, extension):
    assert theirs(f"{flags} -o theirs.{extension}") and ours(f"{flags} -o ours.{extension}")
    assert_same(f"ours.{extension}", f"theirs.{extension}", 1e-3)  # one step of a half
    assert np.mean(read(f"ours.{extension}")[1] == read(f"theirs.{extension}")[1]) > 0.9 or "float" in flags


@pytest.mark.parametrize("flags", ["--hdr c.pfm", "--ldr c.pfm --srgb", "--nrm n.pfm", "--hdr grey.pfm"])
def test_ppm(flags):
    assert theirs(f"{flags} -o theirs.ppm") and ours(f"{flags} -o ours.ppm")
    (our_header, our_levels), (their_header, their_levels) = read("ours.ppm"), read("theirs.ppm")
    assert our_header == their_header
    assert abs(our_levels - their_levels).max() <= 1 and np.mean(our_levels == their_levels) > 0.99


@pytest.mark.parametrize("flags", ["--hdr c.pfm", "--ldr c.pfm --srgb"])
def test_formats_that_this_build_of_oidn_lacks(flags):
    assert all(theirs(f"{flags} -o theirs.{extension}") for extension in ("pfm", "ppm"))
    assert all(ours(f"{flags} -o ours.{extension}") for extension in ("exr", "png"))
    assert relative_error(exr_layer("ours.exr")[::-1].ravel(), read("theirs.pfm")[1]) <= 2e-4
    with Image.open("ours.png") as png:
        assert abs(np.ravel(png) - read("theirs.ppm")[1]).max() <= 1


@pytest.mark.parametrize(
    ("flags", "factor", "spike", "accepted"),
    [
        ("--hdr c.pfm", 1.004, 0, True),
        ("--hdr c.pfm", 1.008, 0, False),
        ("--hdr c.pfm --maxerror 0.01", 1.008, 0, True),
        ("--hdr c.pfm --maxerr 0.001", 1.004, 0, False),
        ("--hdr c.pfm --maxerror 1", 1, 0.5, False),
        ("--hdr c.pfm", 1, 0.01, True),
        ("--nrm n.pfm", 1.05, 0, True),
        ("-f RTLightmap --dir n.pfm", 1.05, 0, True),
    ],
)
def test_a_reference_is_judged_alike(flags, factor, spike, accepted):
    assert theirs(f"{flags} -o exact.pfm")
    reference = read("exact.pfm")[1] * factor
    reference[abs(reference).argmin()] += spike
    write("ref.pfm", reference.reshape(crop().shape)[::-1])
    assert theirs(f"{flags} --ref ref.pfm -o theirs.pfm") == ours(f"{flags} --ref ref.pfm -o ours.pfm") == accepted
    assert Path("theirs.pfm").exists() == Path("ours.pfm").exists() == accepted


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--hdr absent.pfm",
        "--hdr c.pfm --srgb",
        "--hdr c.pfm --nrm n.pfm",
        "--hdr c.pfm --alb small.pfm",
        "--hdr c.pfm --ref small.pfm",
        "--hdr c.pfm -f rt",
        "--hdr c.pfm -w c.pfm",
        "--nrm n.pfm --srgb",
        GUIDES,
        "-f RTLightmap --alb a.pfm",
    ],
)
def test_both_refuse(flags):
    assert not theirs(f"{flags} -o theirs.pfm") and not ours(f"{flags} -o ours.pfm")
    assert not Path("ours.pfm").exists()


def test_every_flag_in_oidns_help_is_taken():
    usage = subprocess.run([peer.COMMAND, "--help"], capture_output=True, text=True, timeout=60).stdout
    flag = r"(?<![\w-])--?[a-z_]+"
    flags = set(re.findall(flag, usage))
    assert len(flags) > 30 and flags <= oidn._parser("oidn")._option_string_actions.keys()


@pytest.mark.parametrize(
    ("name", "device"),
    [("default", "auto"), ("cpu", "cpu"), ("cuda", "cuda"), *((gpu, "gpu") for gpu in ("hip", "sycl", "Metal"))],
)
def test_devices(name, device, monkeypatch):
    def refusing(**options):
        raise DenoiseError(options["device"])

    monkeypatch.setattr("denoise.Denoiser", refusing)
    with pytest.raises(DenoiseError, match=f"^{device}$"):
        oidn.app(["--hdr", "c.pfm", "--device", name], "denoise oidn")
