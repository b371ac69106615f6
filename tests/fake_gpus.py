"""A worker's service whose GPUs are the CPU in disguise, and which really abort or hang when told to.

The folder that FAKE_GPUS names holds `plan.json`, which is read at every stage, and `log`, which lists the stages
that workers reached. With `real` in the plan, wgpu's first adapter is used, passed off as hardware.
"""

import ctypes
import json
import math
import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from denoise.devices import discovery, self_test
from denoise.devices.worker import service
from denoise_kernels.backend import BackendError, OutOfDeviceMemory, UnsupportedNetwork
from denoise_kernels.cpu import packing
from denoise_kernels.cpu.backend import CpuBackend
from denoise_weights.store import cache_folder

packing.INTEGER_CHANNELS = math.inf  # as under the fixture `float32`
ERRORS = {"full": OutOfDeviceMemory, "raise": BackendError, "unsupported": UnsupportedNetwork}


def plan():
    while True:
        with suppress(PermissionError):  # Windows says this while the file is being replaced.
            return json.loads(Path(os.environ["FAKE_GPUS"], "plan.json").read_bytes())


def reach(stage, device):
    """Do what the plan says for this stage. `hold` lasts until the plan changes, and `freeze` holds the GIL."""

    def fault():
        return plan().get(stage) if device.startswith(plan().get("only", "")) else None

    with Path(os.environ["FAKE_GPUS"], "log").open("a") as log:
        log.write(f"{os.getpid()} {stage} {device}\n")
    os.write(1, b"drivers print\n")
    while fault() == "hold":
        time.sleep(0.01)
    if fault() == "abort":
        os.abort()
    if fault() == "freeze":
        ctypes.PyDLL("kernel32").Sleep(1_000_000) if os.name == "nt" else ctypes.PyDLL(None).sleep(1000)
    if fault() in ERRORS:
        raise ERRORS[fault()](f"it is {fault()}")
    return fault()


class Backend(CpuBackend):
    def __init__(self, device):
        reach("open", device)
        super().__init__(1, None, cache_folder() / "kernels")
        self.device = device

    def load(self, network, precision):
        program = super().load(network, precision)
        run = program.run

        def faulty(frame, tiles, advance):
            stages = {self_test.CHECK_SIZE: "check", (32, 32): "timing"}
            stage = stages.get(frame.output.shape[:2], "frame")
            fault = reach(stage, self.device)

            def advanced(fraction, finished):
                if finished and fault == "wrong":
                    frame.output[finished.slices] *= 2
                advance(fraction, finished)
                if finished and stage == "frame":
                    reach("tile", self.device)

            return run(frame, tiles, advanced)

        program.run = faulty
        return program


def gpu_named(device, real=discovery.gpu_named):
    if plan().get("real"):
        return replace(real(device), software=False)
    traits = plan().get("details", ""), plan().get("api", ""), plan().get("software", False)
    return discovery.Gpu(device, f"Fake {device}", *traits, backend=lambda _: Backend(device))


def find(kind):
    reach("find", kind)
    return [gpu_named(device).info for device in plan().get("devices", ["gpu:0"]) if device.startswith(kind)]


discovery.find, discovery.gpu_named, Service = find, gpu_named, service.Service
