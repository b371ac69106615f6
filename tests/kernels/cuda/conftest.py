"""Without a card, the back end runs on `simulated_card`. test_real_card.py needs a real one."""

import gc
import os
from importlib.util import find_spec

import pytest

from denoise.devices import discovery
from denoise_kernels.cuda import archive, card, driver

os.environ["TRITON_INTERPRET"] = "1"  # before the kernels are imported


@pytest.fixture(scope="session")
def wanted():
    import build_cuda

    return build_cuda.wanted()


@pytest.fixture(scope="session")
def launches_by_code(wanted):
    return {
        archive.read_code(family, key): (launch, archive.entry_name(family, key))
        for (family, key), launch in wanted[1].items()
    }


@pytest.fixture
def simulate(launches_by_code, monkeypatch, tmp_path):
    """Installs a simulated driver and returns it. Unless `checked`, its cards are trusted without a check."""
    if not find_spec("triton"):
        pytest.skip("Triton, whose interpreter runs the kernels, is published only for Linux")
    from simulated_card import Library

    from denoise.devices import history, self_test

    def forget():
        gc.collect()
        card.cards.cache_clear()
        discovery.usable_cuda_ordinals.cache_clear()

    def install(checked=False, **traits):
        library = Library(launches_by_code, monkeypatch, **traits)
        loaded = driver.Driver(library)
        monkeypatch.setattr(driver, "load", lambda: loaded)
        monkeypatch.setattr(history, "folder", lambda _: tmp_path / "history")
        if not checked:
            monkeypatch.setattr(history, "check_result", lambda *_: self_test.CheckResult(90))
        forget()
        return library

    yield install
    forget()


@pytest.fixture(autouse=True)
def compared_with_float32(float32):
    """A GPU's error is measured from the CPU's result, which must therefore have none of its own."""
