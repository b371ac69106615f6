"""These tests need an adapter; a software one will do. With REQUIRE_WGPU set, its absence is a failure."""

import os

import pytest

from denoise_kernels.webgpu.adapters import adapters


@pytest.fixture(scope="session")
def adapter():
    if not adapters():
        reason = "wgpu finds no adapter; on Debian, install mesa-vulkan-drivers for a software one"
        (pytest.fail if os.environ.get("REQUIRE_WGPU") else pytest.skip)(reason)
    return adapters()[0]


@pytest.fixture(scope="session")
def plain_device(adapter):
    """With WebGPU's default limits and no optional feature."""
    limits = {
        "max-bind-groups": 4,
        "max-storage-buffers-per-shader-stage": 8,
        "max-uniform-buffers-per-shader-stage": 12,
        "max-uniform-buffer-binding-size": 65_536,
        "max-storage-buffer-binding-size": 128 << 20,
        "max-buffer-size": 256 << 20,
        "min-uniform-buffer-offset-alignment": 256,
        "min-storage-buffer-offset-alignment": 256,
        "max-compute-workgroup-storage-size": 16_384,
        "max-compute-invocations-per-workgroup": 256,
        "max-compute-workgroup-size-x": 256,
        "max-compute-workgroup-size-y": 256,
        "max-compute-workgroups-per-dimension": 65_535,
    }
    return adapter.handle.request_device_sync(required_limits=limits)


@pytest.fixture(autouse=True)
def compared_with_float32(float32):
    """A GPU's error is measured from the CPU's result, which must therefore have none of its own."""
