"""Compiled code on disk saves time, and no state of it can change a result."""

import os
import subprocess
import sys

import pytest

from denoise_kernels.cpu import compiler
from denoise_kernels.cpu.target import host_targets
from denoise_kernels.expressions import SAMPLE
from denoise_weights import store

SCRIPT = """
import hashlib, sys, denoise, numpy
result = denoise.denoise(numpy.random.default_rng(0).random((40, 50, 3)), device="cpu", quality="fast")
print(hashlib.sha256(result).hexdigest(), "denoise_kernels.cpu.builder" in sys.modules)
"""


@pytest.fixture
def load(monkeypatch):
    """Loads a kernel as a new process would, and returns whether that compiled it."""
    compiled, compile_object = [], compiler.compile_object
    monkeypatch.setattr(compiler, "compile_object", lambda *given: compiled.append(1) or compile_object(*given))

    def load(folder, expr=SAMPLE * 3, target=None):
        compiled.clear()
        monkeypatch.setattr(compiler, "_loaded", {})
        monkeypatch.setattr(compiler, "_addresses", {})
        compiler.function_address(target or host_targets()[0], expr, "map", folder)
        return bool(compiled)

    return load


def test_the_key_holds_the_expression_the_processor_and_the_generators(monkeypatch, tmp_path, load):
    assert load(tmp_path) and not load(tmp_path)
    assert load(tmp_path, expr=SAMPLE * 4)
    assert all(load(tmp_path, target=target) for target in host_targets()[1:])
    assert not load(tmp_path)
    monkeypatch.setattr(compiler, "source_digest", lambda: b"a newer version")
    assert load(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:32],
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
    ],
    ids=["empty", "checksum alone", "cut", "longer", "one bit"],
)
def test_a_damaged_file_is_replaced(tmp_path, load, damage):
    load(tmp_path)
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert load(tmp_path) and not load(tmp_path)


def test_another_kernels_file_is_not_run(tmp_path, load):
    load(tmp_path / "a"), load(tmp_path / "b", expr=SAMPLE * 4)
    (ours,), (other,) = (tmp_path / "a").iterdir(), (tmp_path / "b").iterdir()
    other.replace(ours)
    assert load(tmp_path / "a")


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, load):
    (tmp_path / "file").touch()  # unlike permissions, a file in the way also stops root
    assert load(tmp_path / "file" / "kernels") and load(tmp_path / "file" / "kernels")


def test_several_processes_start_at_once(tmp_path):
    environment = os.environ | {"DENOISE_CACHE": str(tmp_path), "DENOISE_WEIGHTS": str(store.cached_path(""))}

    def outputs(count):
        command = [sys.executable, "-c", SCRIPT]
        processes = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(count)]
        return [process.communicate(timeout=120)[0].decode().split() for process in processes]

    cold, ((digest, generated),) = outputs(3), outputs(1)
    assert [output[0] for output in cold] == [digest] * 3
    assert "True" in [output[1] for output in cold] and generated == "False"
