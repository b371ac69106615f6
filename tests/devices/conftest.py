"""A machine whose GPUs are those of `fake_gpus`, in real worker processes."""

import json
import shutil
import time
from types import SimpleNamespace

import psutil
import pytest

from denoise.devices import automatic, drivers, self_test, standby
from denoise.devices.worker import process
from denoise_weights.atomic import move_over


class Machine:
    def __init__(self, folder):
        self.folder = folder
        (folder / "log").touch()
        (folder / "dev/dri").mkdir(parents=True)
        (folder / "dev/dri/renderD128").touch()
        self.plan()

    def plan(self, **plan):
        (self.folder / "next.json").write_text(json.dumps(plan))
        move_over(self.folder / "next.json", self.folder / "plan.json")

    def add_cuda(self, version="1"):
        (self.folder / drivers.NVIDIA_VERSION).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / drivers.NVIDIA_VERSION).write_text(version)

    @property
    def log(self):
        return [line.split() for line in (self.folder / "log").read_text().splitlines()]

    def reached(self, stage):
        """The device, for each time that a worker reached the stage."""
        return [device for _, reached, device in self.log if reached == stage]

    @property
    def workers(self):
        """The ids of those that are still running."""
        running = []
        for pid in {int(line[0]) for line in self.log}:
            try:
                running += [pid] * (psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
            except psutil.NoSuchProcess:
                continue
        return running

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)


@pytest.fixture
def machine(tmp_path, monkeypatch, cache, float32):
    """Any job is long enough for a GPU, and any GPU is faster than the CPU. No worker may outlive the test."""
    shutil.rmtree(cache / "devices", ignore_errors=True)
    monkeypatch.setenv("FAKE_GPUS", str(tmp_path))
    monkeypatch.setattr(process, "SERVICE", "fake_gpus")
    monkeypatch.setattr(drivers, "ROOT", tmp_path)
    monkeypatch.setattr(drivers, "sys", SimpleNamespace(platform="linux"))  # Its device files are Linux's.
    monkeypatch.setattr(automatic, "GPU_STARTUP_S", 0)
    monkeypatch.setattr(standby, "cpu_work_per_s", lambda _: 1)
    monkeypatch.setattr(self_test, "TIMING_SIZE", (32, 32))
    for name in *drivers.VULKAN_OVERRIDES, "CUDA_VISIBLE_DEVICES":
        monkeypatch.delenv(name, raising=False)
    yield (machine := Machine(tmp_path))
    assert not machine.workers
