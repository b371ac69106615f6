"""A worker leaves no process, file or message behind, however its caller ends, and runs in any host."""

import gc
import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

import denoise
from denoise_kernels.backend import OutOfDeviceMemory
from gpu_support import settle
from support import ROOT
from systems import WINDOWS, linux_only, posix_only

NOISE = np.random.default_rng(0).random((20, 24, 3), np.float32)
PROLOGUE = f"""
import os, pathlib, signal, sys, time, types
print("main", flush=True)
sys.path.append({str(ROOT / "tests")!r})
import denoise, numpy
from denoise.devices import automatic, drivers, self_test, standby
from denoise.devices.worker import process, remote
process.SERVICE, drivers.ROOT = "fake_gpus", pathlib.Path(os.environ["FAKE_GPUS"])
drivers.sys = types.SimpleNamespace(platform="linux")
automatic.GPU_STARTUP_S, standby.cpu_work_per_s, self_test.TIMING_SIZE = 0, lambda _: 1, (32, 32)
auto, notices = denoise.Denoiser(quality="draft", noise="independent"), []
def frame():
    auto(numpy.random.default_rng(0).random((20, 24, 3), "f4"), notices=notices)
def settle():
    auto._devices._automatic._standby._thread.join()
"""


def start(machine, program):
    """A script without a `__main__` guard, in a folder and a process group of its own, with warnings shown."""
    (folder := machine.folder / "work").mkdir()
    (script := machine.folder / "script.py").write_text(PROLOGUE + program, encoding="utf-8")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    flags = "-W", "always", "-W", "ignore:This process"
    environment = os.environ | {"TMPDIR": str(folder)}
    return subprocess.Popen(
        [sys.executable, *flags, script], cwd=folder, env=environment, text=True, start_new_session=True, **pipes
    )


def finish(machine, caller):
    """What the script printed after its first line, which a second import of it would have repeated."""
    output, errors = caller.communicate(timeout=120)
    machine.until(lambda: not machine.workers)
    assert not errors and not list((machine.folder / "work").iterdir())
    assert output.split()[0] == "main"
    return output.split()[1:]


def test_no_driver_is_loaded_in_the_callers_process(machine):
    machine.plan(real=True)
    program = """
from denoise.devices import discovery, listing
frame(); settle(); frame(); listing.list_devices(); discovery.spread("auto", 100)
print(*{"wgpu", "denoise_kernels.cuda.driver"} & sys.modules.keys())
"""
    assert finish(machine, caller := start(machine, program)) == [] and caller.returncode == 0


@pytest.mark.parametrize("stage", ["check", "frame"])
@pytest.mark.parametrize("ending", ["exit", "kill"])
def test_a_hung_worker_ends_with_its_caller_and_is_not_blamed(machine, cache, stage, ending):
    machine.plan(**{stage: "hold"})
    program = "import threading; threading.Thread(target=lambda: (frame(), settle(), frame()), daemon=True).start()"
    if ending == "exit":  # a daemon thread in a frame would go on to the CPU while Python shuts down
        program = "frame()" if stage == "check" else "frame(); settle(); job = auto.submit(numpy.eye(20, dtype='f4'))"
    caller = start(machine, f"{program}\nsys.stdin.read()\n" + "job.cancel()" * ("job" in program))
    machine.until(lambda: machine.reached(stage))
    if ending == "kill":
        caller.kill()
    assert finish(machine, caller) == [] and not list(cache.glob("devices/*/crash-*"))


def test_an_orphan_that_hangs_with_the_interpreter_lock_ends_itself(machine):
    machine.plan(find="freeze")
    caller = start(machine, "remote.FIND_LIMIT_S = 1; frame(); sys.stdin.read()")
    machine.until(lambda: machine.reached("find"))
    caller.kill()
    assert finish(machine, caller) == []


@posix_only
def test_ctrl_c_reaches_only_the_caller(machine):
    machine.plan(frame="hold")
    program = """
signal.signal(signal.SIGINT, signal.default_int_handler)
frame(); settle()
try:
    frame()
except KeyboardInterrupt:
    (drivers.ROOT / "next.json").write_text("{}")
    (drivers.ROOT / "next.json").replace(drivers.ROOT / "plan.json")
    frame()
    print(sum(notice.code == "gpu-failed" for notice in notices))
"""
    caller = start(machine, program)
    machine.until(lambda: machine.reached("frame"))
    os.killpg(caller.pid, signal.SIGINT)
    assert finish(machine, caller) == ["0"] and len(machine.reached("frame")) == 2


@posix_only
def test_a_forked_child_has_a_worker_of_its_own(machine):
    program = """
frame(); settle()
if not (child := os.fork()):
    frame(); settle(); frame(); auto.close()
    sys.exit()
os.waitpid(child, 0); frame()
print(sum(notice.code == "gpu-failed" for notice in notices), flush=True)
if not os.fork():
    sys.stdin.read()
    os._exit(0)
os.kill(os.getpid(), signal.SIGKILL)
"""
    caller = start(machine, program)
    caller.wait(120)
    machine.until(lambda: not machine.workers)  # while the second child still lives
    assert finish(machine, caller) == ["0"]
    assert len({pid for pid, stage, _ in machine.log if stage == "frame"}) == 2


@linux_only
def test_a_worker_that_was_killed_while_idle_raises_no_fatal_sigpipe(machine):
    program = """
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
frame(); settle()
os.kill(pid := int((drivers.ROOT / "log").read_text().split()[0]), signal.SIGKILL)
os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
frame()
print(sum(notice.code == "gpu-failed" for notice in notices))
"""
    assert finish(machine, start(machine, program)) == ["1"]


def open_descriptors():
    return psutil.Process().num_handles() if WINDOWS else psutil.Process().num_fds()


@pytest.mark.parametrize("closed", [True, False])
def test_closing_or_dropping_a_denoiser_ends_its_worker(machine, closed):
    gc.collect()
    descriptors = open_descriptors()
    machine.plan(check="hold" if closed else None)
    auto = denoise.Denoiser(quality="draft")
    auto(NOISE)
    machine.until(lambda: machine.reached("check"))
    if closed:
        auto.close()
    else:
        settle(auto)
        del auto
        gc.collect()
    assert not machine.workers
    machine.until(lambda: open_descriptors() <= descriptors)


@pytest.mark.parametrize("executable", [None, "blender", "missing/python", "python3"])
def test_a_host_that_is_no_plain_python_gets_the_cpu(machine, monkeypatch, cache, executable):
    for name in "blender", "python3":
        (machine.folder / name).write_text(f"#!/bin/sh\necho words; touch {machine.folder}/ran-{name}\n", "utf-8")
        (machine.folder / name).chmod(0o755)
    monkeypatch.setattr(sys, "executable", executable and str(machine.folder / executable))
    notices = []
    with denoise.Denoiser(quality="draft") as auto:
        for _ in range(3):
            result = auto(NOISE, notices=notices)
            settle(auto)
    np.testing.assert_array_equal(result, denoise.denoise(NOISE, device="cpu", quality="draft"))
    assert [notice.code for notice in notices].count("gpu-failed") == 1
    assert not (machine.folder / "ran-blender").exists() and not list(cache.glob("devices/*/*"))


@linux_only
@pytest.mark.parametrize("anonymous", [True, False])
def test_shared_memory_is_allocated_before_it_is_touched(monkeypatch, anonymous):
    import resource

    from denoise.devices.worker.shared import Layout, Mapping, SharedMemory

    if not anonymous:  # as on macOS
        monkeypatch.delattr(os, "memfd_create")
    memory, layouts = SharedMemory(), [Layout((1000, 1000), np.dtype(np.float32))]
    mapping = memory.reserve(layouts)
    status = os.fstat(memory.descriptors[0])
    assert status.st_nlink == 0 and "/dev/shm" not in os.readlink(f"/proc/self/fd/{memory.descriptors[0]}")  # noqa: PTH115
    assert not anonymous or status.st_blocks * 512 >= 4_000_000
    mapping.images(layouts)[0][...] = 7
    assert (Mapping(mapping.address).images(layouts)[0] == 7).all()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, limits[1]))
    try:
        with pytest.raises(OutOfDeviceMemory, match="no room"):
            memory.reserve(layouts * 2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
