"""The wheel, used outside the checkout."""

import os
import subprocess
import sys
import zipfile

from support import ROOT, SAMPLES, display_psnr, exr_layer


def test_the_wheel_is_complete_and_denoises_a_sample_offline(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = wheel.namelist()
    packages = {name.partition("/")[0] for name in names if ".dist-info/" not in name}
    assert packages == {"denoise", "denoise_cli", "denoise_kernels", "denoise_weights"}
    assert {name.rpartition(".")[2] for name in names} >= {"wgsl", "zip", "tsv", "html", "typed"}
    starts = [f"{it}_alb_nrm{size}" for it in ("rt_hdr", "rt_ldr") for size in ("", "_small")]
    ours = ["correlation", "draft_hdr", "draft_ldr"]
    ours += [f"{start}.correlated" for start in (*starts, *ours[1:])]
    assert {name for name in names if name.endswith(".tza")} == {f"denoise_weights/{it}.tza" for it in ours}

    program = (
        "import sys, denoise, denoise_kernels, denoise_weights; "
        "denoise.denoise_file(sys.argv[1], 'clean.exr', quality='draft'); "
        "assert all('site' in m.__file__.split(sys.argv[2]) for m in (denoise, denoise_kernels, denoise_weights))"
    )
    environment, noisy = (
        os.environ | {"PYTHONPATH": str(tmp_path / "site"), "DENOISE_CACHE": str(tmp_path / "empty")},
        SAMPLES / "mitsuba_box.exr",
    )
    subprocess.run([sys.executable, "-c", program, noisy, os.sep], cwd=tmp_path, env=environment, check=True)
    reference = exr_layer(SAMPLES / "mitsuba_box.reference.exr")
    assert display_psnr(exr_layer(tmp_path / "clean.exr"), reference) > display_psnr(exr_layer(noisy), reference) + 5
