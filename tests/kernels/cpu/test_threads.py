"""Threads change neither the result nor the process around them."""

import os
import subprocess
import sys
import textwrap
import threading

import numpy as np
import pytest

from denoise import Denoiser
from networks import noise, tiny_weights

OPTIONS = {"device": "cpu", "weights": tiny_weights(), "mode": "hdr"}
PRELUDE = """
import os, threading
import numpy as np
from denoise import Denoiser
denoiser, image = Denoiser(device="cpu", quality="fast", threads=3), np.random.default_rng(0).random((90, 120))
expected = denoiser(image)
"""


def result_bytes(images, **options):
    with Denoiser(**options) as denoiser:
        return denoiser(*images).tobytes()


def printed(script):
    run = subprocess.run([sys.executable, "-c", PRELUDE + textwrap.dedent(script)], capture_output=True, timeout=60)
    assert run.returncode == 0 and run.stdout, run.stderr.decode()
    return run.stdout.decode().strip()


@pytest.mark.parametrize(
    ("options", "size", "counts"),
    [
        (OPTIONS, (301, 503), (1, 1, 2, 3, 5, 8, 16, 33, 64)),
        (OPTIONS | {"weights": tiny_weights(large=True), "exact": True}, (131, 203), (1, 2, 7, 64)),
        ({"device": "cpu"}, (150, 170), (1, 2, 16, 64)),
    ],
    ids=["base", "large", "official"],
)
def test_the_same_bytes_for_any_thread_count(options, size, counts):
    assert len({result_bytes(noise(*size), threads=threads, **options) for threads in counts}) == 1


def test_the_same_bytes_whatever_ran_before():
    with Denoiser(threads=4, **OPTIONS) as denoiser:
        first = denoiser(*noise(50, 70)).tobytes()
        for size in ((200, 90), (3, 3), (51, 71)):
            denoiser(*noise(*size))
            assert denoiser(*noise(50, 70)).tobytes() == first


def test_closing_ends_the_threads():
    before = set(threading.enumerate())
    with Denoiser(threads=4, **OPTIONS) as denoiser:
        denoiser(*noise(200, 200))
        assert 1 <= len(set(threading.enumerate()) - before) <= 4
    assert not set(threading.enumerate()) - before


def test_the_callers_denormals_survive():
    result_bytes(noise(9, 9), threads=1, **OPTIONS)
    assert (np.array([2], np.uint32).view(np.float32) / 2).view(np.uint32) == 1


@pytest.mark.parametrize("allowed", [0, 1])
def test_a_limit_on_threads_costs_only_time(monkeypatch, allowed):
    expected, start, started = result_bytes(noise(200, 200), threads=1, **OPTIONS), threading.Thread.start, []

    def limited(thread):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(start(thread))

    monkeypatch.setattr(threading.Thread, "start", limited)
    assert result_bytes(noise(200, 200), threads=8, **OPTIONS) == expected


def test_a_thread_that_outlives_the_main_one_can_denoise():
    script = """
        def later():
            threading.main_thread().join()
            print((denoiser(image) == expected).all())
        threading.Thread(target=later).start()
    """
    assert printed(script) == "True"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_has_threads_of_its_own():
    script = """
        denoiser(np.ones((600, 600)))
        if os.fork() == 0:
            same, helped = (denoiser(image) == expected).all(), threading.active_count() > 1
            print(same, helped, flush=True)
            os._exit(0)
        os.wait()
    """
    assert printed(script) == "True True"
