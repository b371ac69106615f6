"""Timing and memory measurement, and tables in Markdown."""

import statistics
import subprocess
import sys
import time

from denoise.devices.engine import thread_count
from denoise_kernels.cpu.target import host_name, host_targets
from inputs import workspace

COMMAND = sys.executable, "-m", "denoise_cli", "--device", "cpu"
BALANCED = *COMMAND, "--quality", "balanced"
"""This runs the network that OIDN does by default on noisy guides."""
# A small process starts the command, since a child inherits its parent's peak memory.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
peak_mb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(time.perf_counter() - start, peak_mb, usage.ru_utime + usage.ru_stime)
sys.exit(bool(status))
"""


def run_sections(sections, usage):
    """Run those that the command line names, or all. Each is given a scratch folder."""
    by_name = {section.__name__: section for section in sections}
    if not by_name.keys() >= {*sys.argv[1:]}:
        sys.exit(f"{usage}\nSections: {', '.join(by_name)}")
    print(f"{host_name()}, {host_targets()[0].vectors.name}, {thread_count(None)} threads")
    with workspace() as folder:
        for name in sys.argv[1:] or by_name:
            by_name[name](folder)


def race(contenders, budget_s=6.0):
    """Median seconds of each function. They take turns after a warm-up, so that noise falls on all alike."""
    for run in contenders:
        run()
    times, end = [[] for _ in contenders], time.perf_counter() + budget_s
    while len(times[0]) < 3 or time.perf_counter() < end:
        for run, samples in zip(contenders, times, strict=True):
            start = time.perf_counter()
            run()
            samples.append(time.perf_counter() - start)
    return [statistics.median(samples) for samples in times]


def process(*command):
    """Seconds, peak resident MB and CPU seconds of a command."""
    done = subprocess.run([sys.executable, "-c", LAUNCHER, *map(str, command)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return tuple(map(float, done.stdout.split()))


def race_processes(commands, repeats=5):
    runs = [[process(*command) for command in commands] for _ in range(repeats + 1)][1:]
    return [[statistics.median(values) for values in zip(*samples, strict=True)] for samples in zip(*runs, strict=True)]


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
