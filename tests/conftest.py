"""Every test runs offline, on a cache of its own run that holds the weights from the pyoidn wheel."""

import math
import os

import pytest
from hypothesis import HealthCheck, settings

import peer
import systems
from denoise import denoiser
from denoise_kernels.cpu import packing
from denoise_weights.extract import import_weights

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Where there are no symbolic links, a test is skipped when it asks for one."""
    with pytest.MonkeyPatch.context() as patch:
        if not systems.HAS_SYMLINKS:
            patch.setattr(os, "symlink", systems.skip_for_symlink)
        return (yield)


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("DENOISE_")]:
            patch.delenv(name)
        patch.setenv("DENOISE_CACHE", str(folder))
        patch.setenv("DENOISE_OFFLINE", "1")
        import_weights(peer.ROOT)
        yield folder


@pytest.fixture
def float32(monkeypatch):
    """The CPU takes no integer products, whose rounding would hide a small fault in the logic under test."""
    monkeypatch.setattr(packing, "INTEGER_CHANNELS", math.inf)
    denoiser._warm.cache_clear()
    yield
    denoiser._warm.cache_clear()


@pytest.fixture(scope="session")
def oidn():
    return peer.Oidn()
