"""Naming a wgpu device, checking it, and what happens when it fails. tests/devices covers `auto`."""

import json
import os
import shutil
import subprocess
import sys
from ctypes.util import find_library
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import denoise
from denoise.devices import discovery, self_test
from denoise_kernels.backend import OutOfDeviceMemory
from denoise_kernels.webgpu import schedule
from denoise_kernels.webgpu.backend import WebGpuBackend
from denoise_kernels.webgpu.program import WebGpuProgram
from support import SAMPLES, backend_of, command, cycles_render, display_psnr

NO_DRIVERS = {"VK_ICD_FILENAMES": os.devnull, "VK_DRIVER_FILES": os.devnull}


@pytest.fixture
def color():
    return cycles_render()[0][40:56, 60:100]


@pytest.fixture(autouse=True)
def no_verdicts(cache):
    shutil.rmtree(cache / "devices", ignore_errors=True)


@pytest.fixture
def gpu_frames(monkeypatch):
    """The width of each frame that reaches a GPU, checks included."""
    widths, run = [], WebGpuProgram.run
    monkeypatch.setattr(WebGpuProgram, "run", lambda *args: widths.append(args[1].output.shape[1]) or run(*args))
    return widths


@pytest.fixture
def wrong_kernels(monkeypatch):
    pack = schedule.Schedule.pack
    monkeypatch.setattr(schedule.Schedule, "pack", lambda *args: (pack(*args)[0] * 0.99, pack(*args)[1]))


def pose(monkeypatch, **traits):
    """Make the first adapter, with these traits, the machine's only GPU."""
    gpu = replace(discovery.wgpu_gpus()[0], **traits)
    monkeypatch.setattr(discovery, "wgpu_gpus", lambda: [gpu])


def on_cpu(color):
    return denoise.denoise(color, device="cpu", quality="draft")


@pytest.mark.parametrize(("frames", "looks"), [(1, False), (10**9, True)])
def test_short_jobs_do_not_look_for_a_gpu(frames, looks):
    program = f"""
import sys, denoise, numpy
from denoise.devices import drivers
drivers.may_have = lambda kind: print(kind)
auto = denoise.Denoiser(quality="draft")
auto.expect({frames})
auto(numpy.random.default_rng(0).random((64, 64)))
sys.exit("wgpu" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert bool(done.stdout) == looks


def test_a_gpu_is_checked_once_for_each_driver(adapter, color, gpu_frames, monkeypatch):
    for driver in "1.0", "1.0", "2.0":
        pose(monkeypatch, details=driver)
        with denoise.Denoiser(device="gpu", quality="draft") as gpu:
            gpu(color)
    assert gpu_frames.count(self_test.CHECK_SIZE[1]) == 2


def test_a_wrong_gpu_raises_and_is_remembered(adapter, wrong_kernels, color, gpu_frames):
    for _ in range(2):
        with pytest.raises(denoise.DeviceError, match="wrong picture"):
            denoise.Denoiser(device="gpu:0", quality="draft")(color)
    assert gpu_frames == [self_test.CHECK_SIZE[1]]


def test_a_full_gpu_says_so_when_it_is_opened(adapter):
    def refuse(**_):
        raise RuntimeError("Request device failed (3): Validation Error\n\nCaused by:\n  Not enough memory left.\n")

    with pytest.raises(OutOfDeviceMemory, match="is full"):
        adapter._replace(handle=SimpleNamespace(request_device_sync=refuse, features=set())).open()


@pytest.mark.parametrize("api", ["glx", "egl"])
@pytest.mark.parametrize("instance", ["new", "existing"])
def test_a_current_gl_context_is_left_alone(adapter, api, instance):
    display = ["xvfb-run", "-a"] if api == "glx" else []
    if (
        sys.platform != "linux"
        or not find_library("GL" if display else "EGL")
        or not all(map(shutil.which, display[:1]))
    ):
        pytest.skip("it needs Linux with libGL, libEGL and xvfb-run")
    script = Path(__file__).with_name("gl_host.py")
    done = subprocess.run(
        [*display, sys.executable, script, api, instance], capture_output=True, text=True, timeout=150
    )
    if "no context" in done.stdout:
        pytest.skip("no OpenGL context can be made")
    assert done.stdout.split() == ["current"], done.stderr


def test_a_chosen_gpu_raises_when_lost_and_then_recovers(adapter, color):
    with denoise.Denoiser(device="gpu", quality="draft") as gpu:
        expected = gpu(color)
        backend_of(gpu).device.destroy()
        with pytest.raises(denoise.DeviceError, match="lost"):
            gpu(color)
        np.testing.assert_array_equal(gpu(color), expected)


@pytest.mark.parametrize("largest_bytes", [2_000_000, 0])
def test_lack_of_memory_shrinks_the_tiles(adapter, color, monkeypatch, largest_bytes):
    import wgpu

    wide, regions = np.tile(color, (1, 50, 1)), []
    monkeypatch.setattr("denoise_kernels.webgpu.backend.SMALLEST_MEMORY_BYTES", 1_000_000)
    with denoise.Denoiser(device="gpu", quality="draft") as gpu:
        gpu(color)
        reserve = WebGpuBackend.reserve

        def scarce(backend, needs):
            buffers = reserve(backend, needs)
            if max(size for size, _ in needs.values()) > largest_bytes:
                raise wgpu.GPUOutOfMemoryError("Not enough memory left")
            return buffers

        monkeypatch.setattr(WebGpuBackend, "reserve", scarce)
        if not largest_bytes:
            with pytest.raises(denoise.DeviceError, match="memory"):
                gpu(wide)
            return
        assert display_psnr(gpu(wide, progress=lambda p: regions.append(p.region)), on_cpu(wide)) > 45
    assert sum(region is not None for region in regions) > 1


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_is_told_rather_than_left_hanging(adapter, color):
    with denoise.Denoiser(device="gpu", quality="draft") as gpu:
        gpu(color)
        if not (child := os.fork()):
            try:
                gpu(color)
            except denoise.DeviceError as error:
                os._exit("spawn" not in str(error))
            finally:
                os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_an_unknown_gpu_lists_the_known(adapter, color):
    with pytest.raises(denoise.DeviceError, match=r"no device gpu:99; choose from gpu:0"):
        denoise.denoise(color, device="gpu:99")


def test_devices_lists_each_without_noise(adapter):
    done = command("devices", "--json")
    listed = [device for device in json.loads(done.stdout) if not device["device"].startswith("cuda")]
    assert [device["device"] for device in listed[:2]] == ["cpu", "gpu:0"]
    assert listed[1]["name"] == adapter.name and ("software" in listed[1]["use"]) == adapter.software
    assert done.stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="hides the drivers from Vulkan's loader")
def test_a_machine_without_a_gpu(tmp_path):
    environment = os.environ | NO_DRIVERS
    listing = command("devices", env=environment)
    assert "wgpu finds no adapter" in listing.stdout and "gpu:0" not in listing.stdout and listing.stderr == ""
    done = command(SAMPLES / "fur.exr", "-o", tmp_path / "out.exr", "--device", "gpu", env=environment)
    assert done.returncode == 1 and done.stderr.startswith("error: there is no device gpu; install")
    assert not list(tmp_path.iterdir())
