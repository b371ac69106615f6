"""Signals, full disks and terminals, with the command as a process."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from denoise import denoise_files
from jobs.shots import contents, images, partials, render, shot
from support import command
from systems import WINDOWS, posix_only

TERMINATE = signal.SIGBREAK if WINDOWS else signal.SIGTERM
STUCK = """
import ctypes, os, signal, sys, threading, time
from denoise_cli import main, output

replace, fsync = os.replace, os.fsync
output.BAR_DELAY_S = 0

def stick_at(name):
    '''Like native code, this hears of no signal.'''
    if name.endswith({name!r}):
        os.name == "nt" or signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
        print("stuck", file=sys.__stdout__, flush=True)
        ctypes.windll.kernel32.Sleep(600_000) if os.name == "nt" else time.sleep(600)

def relay():
    '''Windows raises a signal on a new thread, but only for a program that has a console.'''
    while not (sent := [name for name in os.listdir() if name.startswith("signal-")]):
        time.sleep(0.02)
    signal.raise_signal(int(sent[0].removeprefix("signal-")))

os.replace = lambda source, target: (stick_at(str(target)), replace(source, target))
os.fsync = lambda descriptor: (stick_at("an open file"), fsync(descriptor))
os.name == "nt" and threading.Thread(target=relay, daemon=True).start()
main.main()
"""


@contextmanager
def running(*arguments, stuck_at="nothing", stderr=subprocess.PIPE):
    """The command, which says so on stdout and hangs when the file `stuck_at` is about to take its place."""
    program = [sys.executable, "-c", STUCK.format(name=stuck_at), *arguments]

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell turns it off for tests that run in the background

    prepare = None if WINDOWS else hear_ctrl_c
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=stderr, text=True, preexec_fn=prepare) as process:
        try:
            yield process
        finally:
            process.kill()


def send(process, number):
    Path(f"signal-{number:d}").mkdir() if WINDOWS else process.send_signal(number)


@pytest.mark.parametrize("output", ["out", "in"])
@pytest.mark.parametrize("stuck_at", ["shot.0003.exr", "shot.0003.exr.json"])
def test_kill_9_then_a_rerun(output, stuck_at):
    shot(frames=range(1, 9))
    denoise_files("in", "whole")
    noisy, clean = images("in"), images("whole")
    with running("in", "-o", output, "--overwrite", stuck_at=stuck_at) as process:
        assert process.stdout.readline() == "stuck\n"
    assert partials()
    for name in noisy:
        source, result = images("in")[name], images(output).get(name)
        assert source == noisy[name] or (output == "in" and source == clean[name])
        assert result in (clean[name], noisy[name] if output == "in" else None)
    assert denoise_files("in", output, overwrite=output == "in").ok
    assert images(output) == clean and not partials()


def test_one_file_clears_what_a_killed_run_left():
    render("a.exr")
    with running("a.exr", stuck_at="a.denoised.exr") as process:
        assert process.stdout.readline() == "stuck\n"
    assert partials()
    assert command("a.exr").returncode == 0
    assert set(contents()) == {"a.exr", "a.denoised.exr"}


@pytest.mark.parametrize(
    ("arguments", "number"),
    [
        ("in -o out --json", signal.SIGINT),
        ("in -o out --json", TERMINATE),
        ("in -o out --json --watch --frames 1-3", signal.SIGINT),
        ("in/shot.0003.exr -o out/shot.0003.exr", TERMINATE),
        ("oidn --hdr in/shot.0003.exr -o out/shot.0003.exr", signal.SIGINT),
    ],
)
def test_a_signal_ends_even_a_stuck_write_and_leaves_no_partial_file(arguments, number):
    shot()
    with running(*arguments.split(), stuck_at="shot.0003.exr") as process:
        assert process.stdout.readline() == "stuck\n"
        send(process, number)
        stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == 130 and "Traceback" not in stderr
    assert "shot.0003.exr" not in images() and not partials()
    if "--json" in arguments:
        report = json.loads(stdout)
        assert (report["ok"], report["error"]) == (False, "interrupted") and "Stopped after" in stderr


@pytest.mark.parametrize("arguments", ["in -o out", "in/a.exr -o out/a.exr"])
def test_ctrl_c_leaves_no_partial_file_though_it_is_still_open(arguments):
    render("in/a.exr")
    with running(*arguments.split(), stuck_at="an open file") as process:
        assert process.stdout.readline() == "stuck\n" and partials()
        send(process, signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == 130 and not contents("out")


@pytest.mark.parametrize("broken", [False, True])
def test_ctrl_c_is_the_usual_end_of_a_watch_and_tells_of_failures(broken):
    render("in/b.1.exr")
    if broken:
        Path("in/a.1.exr").write_text("the renderer crashed here")
    with running("in", "-o", "out", "--watch", "--json") as process:
        assert any("b.1.exr ->" in line for line in process.stderr)
        render("in/b.2.exr")
        assert any("b.2.exr ->" in line for line in process.stderr)
        send(process, signal.SIGINT)
        stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == int(broken)
    assert [file["status"] for file in json.loads(stdout)["files"]] == ["failed"] * broken + ["done"] * 2
    assert (f"error: {Path('in/a.1.exr')}" in stderr) == broken


@posix_only
def test_a_file_size_limit_then_a_rerun():
    import resource

    render("in/a.phm"), render("in/b.pfm"), render("in/c.phm")
    denoise_files("in", "whole")
    noisy, clean, room = images("in"), images("whole"), Path("in/a.phm").stat().st_size + 100
    full = command("in", "-o", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert full.returncode == 1 and "cannot write out/b.pfm" in full.stderr
    assert images() == {name: clean[name] for name in ("a.phm", "c.phm")} and images("in") == noisy
    assert command("in", "-o", "out").returncode == 0
    assert images() == clean


@posix_only
@pytest.mark.parametrize("arguments", ["in -o out", "in/[red]\x1b[2J.exr -o out/[red]\x1b[2J.exr"])
def test_a_terminal_gets_a_bar_and_its_cursor_back(arguments, monkeypatch):
    import pty

    monkeypatch.setenv("TERM", "xterm")
    render("in/[red]\x1b[2J.exr")
    screen, terminal = pty.openpty()
    shown = b""
    with running(*arguments.split(), stderr=terminal) as process, os.fdopen(screen, "rb", 0) as reader:
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := reader.read(4096):
                shown += chunk
        assert process.wait(60) == 0
    assert re.search(rb"\d+%.*[-\d]:[-\d]{2}:[-\d]{2}", shown)
    assert rb"in/[red]\x1b[2J.exr -> out/[red]\x1b[2J.exr" in shown and b"\x1b[2J" not in shown
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")
