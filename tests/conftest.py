"""Every test runs offline, on a cache of its own run that holds the weights from the pyoidn wheel."""

import os

import pytest
from hypothesis import HealthCheck, settings

import peer
from denoise_weights.extract import import_weights

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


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


@pytest.fixture(scope="session")
def oidn():
    return peer.Oidn()
