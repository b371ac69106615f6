"""Every official model on the GPU, against the CPU, in the network's domain."""

from contextlib import closing

import pytest

import denoise
from denoise.models.modes import MODES
from denoise_kernels.webgpu.backend import WebGpuBackend
from denoise_weights.catalogue import OFFICIAL
from gpu_support import SETTINGS, agreements_db
from support import cycles_render, display_psnr

SMALL = "rt_hdr_small.tza", "hdr"


@pytest.fixture(scope="module")
def plain(plain_device):
    with closing(WebGpuBackend(plain_device, None, checked=True)) as backend:
        yield backend


@pytest.fixture(scope="module")
def full(adapter):
    if "shader-f16" not in adapter.handle.features:
        pytest.skip("the adapter has no float16 arithmetic")
    with closing(WebGpuBackend(adapter.open(), None)) as backend:
        yield backend


def test_the_settings_reach_every_official_file():
    assert {name for name, _ in SETTINGS} == OFFICIAL.keys()


def keys(chosen, *usual):
    """Lavapipe takes up to a minute for a model, so only the `usual` ones run by default."""
    return [pytest.param(key, id="-".join(key), marks=[pytest.mark.slow] * (key not in usual)) for key in chosen]


@pytest.mark.parametrize("key", keys(SETTINGS, SMALL, ("rt_ldr_small.tza", "ldr")))
def test_float32_sums_under_default_limits(plain, key):
    """Bounded modes fill 0..1, where rounding the stored values to float16 alone leaves 78 to 83 dB."""
    assert min(agreements_db(plain, "normal", *SETTINGS[key])) >= (85 if MODES[key[1]].encoding.unbounded else 77)


@pytest.mark.parametrize("key", keys([key for key in SETTINGS if "small" in key[0]], SMALL))
def test_float16_sums(full, key):
    assert min(agreements_db(full, "fast", *SETTINGS[key])) >= 72


@pytest.mark.parametrize("mode", ["hdr", "ldr"])
def test_the_draft_model(plain_device, mode):
    images = [image[40:72, 60:108] for image in cycles_render()]
    ours, expected = (denoise.denoise(*images, quality="draft", mode=mode, device=it) for it in (plain_device, "cpu"))
    assert display_psnr(ours, expected) > 55


def test_only_fast_sums_in_float16(full):
    setting = SETTINGS[SMALL]
    assert next(agreements_db(full, "fast", *setting)) < 85 <= next(agreements_db(full, "normal", *setting))
