"""Choosing a device, checking it, and what happens when it fails."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import denoise
from denoise.devices import choice, discovery, listing, self_test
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
    monkeypatch.setattr(WebGpuProgram, "run", lambda *args: (widths.append(args[1].output.shape[1]), run(*args)))
    return widths


@pytest.fixture
def fast_gpu(adapter, monkeypatch, color):
    """The adapter, passed off as hardware beside a CPU that takes 0.9 s for each frame of `color`."""
    pose(monkeypatch, software=False)
    monkeypatch.setattr(self_test, "TIMING_SIZE", (32, 32))
    work = denoise.Denoiser(quality="fast").steps(color.dtype, 0)[0].model.network.graph.work(*color.shape[:2])
    monkeypatch.setattr(choice, "cpu_work_per_s", lambda _: work / 0.9)
    examine = self_test.examine

    def examined(*args, **options):
        verdict = examine(*args, **options)
        return verdict._replace(work_per_s=1e15) if verdict.sound else verdict

    monkeypatch.setattr(self_test, "examine", examined)


@pytest.fixture
def wrong_kernels(monkeypatch):
    pack = schedule.Schedule.pack
    monkeypatch.setattr(schedule.Schedule, "pack", lambda *args: (pack(*args)[0] * 0.99, pack(*args)[1]))


def pose(monkeypatch, **traits):
    """As the machine's only GPU."""
    gpu = replace(discovery.wgpu_gpus()[0], **traits)
    monkeypatch.setattr(discovery, "wgpu_gpus", lambda: [gpu])
    monkeypatch.setattr(discovery, "usable_cuda_ordinals", list)


def on_cpu(color):
    return denoise.denoise(color, device="cpu", quality="fast")


def test_short_jobs_do_not_import_wgpu():
    program = "import sys, denoise, numpy; denoise.denoise(numpy.ones((64, 64))); sys.exit('wgpu' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_auto_never_takes_software(adapter, color, gpu_frames, monkeypatch):
    pose(monkeypatch, software=True)
    monkeypatch.setattr(choice, "cpu_work_per_s", lambda _: 1)
    np.testing.assert_array_equal(denoise.Denoiser(quality="fast")(color), on_cpu(color))
    assert not gpu_frames


def test_auto_moves_to_the_gpu_once_that_pays(fast_gpu, color, gpu_frames):
    counts = []
    with denoise.Denoiser(quality="fast") as auto:
        for _ in range(4):
            assert display_psnr(auto(color), on_cpu(color)) > 45
            counts.append(gpu_frames.count(color.shape[1]))
    assert counts == [0, 0, 1, 2]


def test_auto_passes_over_a_slow_gpu(fast_gpu, color, gpu_frames, monkeypatch):
    monkeypatch.setattr(self_test, "remembered", lambda *_: self_test.Verdict(90, 1.0))
    with denoise.Denoiser(quality="fast") as auto:
        auto.expect(100)
        auto(color)
    assert not gpu_frames


def test_a_gpu_is_checked_once_for_each_driver(adapter, color, gpu_frames, monkeypatch):
    for driver in "1.0", "1.0", "2.0":
        pose(monkeypatch, details=driver)
        with denoise.Denoiser(device="gpu", quality="fast") as gpu:
            gpu(color)
    assert gpu_frames.count(self_test.CHECK_SIZE[1]) == 2


def test_a_wrong_gpu_raises_if_chosen_and_is_left_by_auto(fast_gpu, wrong_kernels, color, gpu_frames):
    with pytest.raises(denoise.DeviceError, match="wrong picture"):
        denoise.Denoiser(device="gpu:0", quality="fast")(color)
    notices = []
    with denoise.Denoiser(quality="fast") as auto:
        auto.expect(100)
        for _ in range(2):
            np.testing.assert_array_equal(auto(color, notices=notices), on_cpu(color))
    assert [notice.code for notice in notices] == ["gpu-failed"]
    assert gpu_frames == [self_test.CHECK_SIZE[1]]
    assert "wrong picture" in listing.list_devices()[-1].use


def test_auto_finishes_on_the_cpu_when_the_device_is_lost(fast_gpu, color):
    fractions, notices = [], []
    with denoise.Denoiser(quality="fast", tile_size=16) as auto:
        auto.expect(100)

        def lose_device(progress):
            fractions.append(progress.fraction)
            if progress.region and backend_of(auto):
                backend_of(auto).device.destroy()

        result = auto(np.tile(color, (1, 2, 1)), progress=lose_device, notices=notices)
    assert display_psnr(result, on_cpu(np.tile(color, (1, 2, 1)))) > 90
    assert [notice.code for notice in notices] == ["gpu-failed"]
    assert fractions == sorted(fractions) and fractions[-1] == 1


def test_a_chosen_gpu_raises_when_lost_and_then_recovers(adapter, color):
    with denoise.Denoiser(device="gpu", quality="fast") as gpu:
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
    with denoise.Denoiser(device="gpu", quality="fast") as gpu:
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
    with denoise.Denoiser(device="gpu", quality="fast") as gpu:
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
