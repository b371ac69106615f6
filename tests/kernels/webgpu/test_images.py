"""Images of every type, layout and size through the public API on the GPU."""

import gc
from contextlib import closing

import numpy as np
import psutil
import pytest

import denoise
from denoise.devices.engine import Engine
from denoise.options import Options
from denoise_kernels.webgpu import backend, program, transfers
from gpu_support import check_surveys
from networks import tiny_weights
from support import backend_of, cycles_render, display_psnr


@pytest.fixture(scope="module")
def gpu(plain_device):
    with denoise.Denoiser(device=plain_device, quality="draft") as denoiser:
        yield denoiser


def on_cpu(*images, **options):
    return denoise.denoise(*images, device="cpu", quality="draft", **options)


def crop(height=21, width=37):
    return [image[40 : 40 + height, 60 : 60 + width] for image in cycles_render()]


def opaque(dtype):
    return np.iinfo(dtype).max if dtype.kind == "u" else 1


LAYOUTS = {
    "flipped": lambda image: image[::-1, ::-1].copy()[::-1, ::-1],
    "planar": lambda image: np.ascontiguousarray(image.transpose(2, 0, 1)).transpose(1, 2, 0),
    "rgba": lambda image: np.concatenate([image, np.full_like(image[..., :1], opaque(image.dtype))], 2),
    "grey": lambda image: image[..., 1],
    "columns first": np.asfortranarray,
}


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "uint8", "uint16"])
def test_types_and_layouts(gpu, dtype, monkeypatch):
    monkeypatch.setattr(transfers, "PIECE_BYTES", 500)  # several pieces, of rows that are not whole words
    color, albedo, normal = crop()
    top = opaque(np.dtype(dtype))
    images = [color.clip(0, 1), albedo.clip(0, 1), normal * 0.5 + 0.5] if top > 1 else [color, albedo, normal]
    for name, layout in LAYOUTS.items():
        given = [layout((image * top).astype(dtype)) for image in images]
        result, expected = gpu(*given, out=layout(np.zeros(color.shape, dtype))), on_cpu(*given)
        np.testing.assert_allclose(result / top, expected / top, rtol=0.01, atol=0.005, err_msg=name)


def test_bad_samples_are_treated_as_on_the_cpu(gpu):
    images = [image.copy() for image in crop()]
    for image in images:
        image[3, 5], image[7, 9], image[11, 2] = np.nan, -np.inf, -3
    assert display_psnr(gpu(*images), on_cpu(*images)) > 55


def test_float16_saturates(gpu):
    color = np.full((16, 16, 3), 65504, np.float16)
    assert 50_000 < gpu(color).min() <= gpu(color).max() <= 65504


def test_exposure_is_measured_over_all_tiles(plain_device):
    color = np.tile(crop(19, 20)[0], (7, 1, 1))
    color[:60] *= 1000
    with denoise.Denoiser(device=plain_device, quality="draft", tile_size=64) as tiled:
        np.testing.assert_allclose(tiled(color), on_cpu(color), rtol=0.02, atol=1e-3)


@pytest.mark.parametrize("tile_size", [None, 16])
def test_the_survey_is_returned_and_can_stop_the_frame(plain_device, tile_size):
    with closing(Engine(backend.WebGpuBackend(plain_device, None), Options(tile_size=tile_size))) as engine:
        check_surveys(engine.run)


def test_old_contents_of_buffers_change_nothing(gpu):
    """Borders and overhanging blocks would read them."""
    for size in (17, 50), (1, 1), (40, 70):
        images = crop(*size)
        first, state = gpu(*images), backend_of(gpu)
        for name in [name for name in state._buffers if name.startswith("tensor")]:
            junk = np.full(state._buffers[name].size // 2, np.nan, np.float16)
            state._buffers[name] = state.device.create_buffer_with_data(data=junk, usage=state._buffers[name].usage)
        np.testing.assert_array_equal(gpu(*images), first)
        assert display_psnr(first, on_cpu(*images)) > 55


def test_cancelling_leaves_the_denoiser_usable(plain_device):
    color = crop(20, 100)[0]
    with denoise.Denoiser(device=plain_device, quality="draft", tile_size=32) as tiled:
        expected = tiled(color)
        with pytest.raises(denoise.Cancelled):
            tiled(color, progress=lambda progress: progress.region is None)
        np.testing.assert_array_equal(tiled(color), expected)


def test_work_is_split_into_short_submissions(gpu, monkeypatch):
    images, counts = crop(), []
    expected, submit = gpu(*images), backend.WebGpuBackend.submit
    monkeypatch.setattr(program, "SUBMISSION_WORK", 1e7)
    monkeypatch.setattr(backend.WebGpuBackend, "submit", lambda *args: (counts.append(len(args[1])), submit(*args)))
    np.testing.assert_array_equal(gpu(*images), expected)
    assert len(counts) > 2


def test_memory_limit_is_kept(plain_device):
    color = np.tile(crop(16, 100)[0], (1, 20, 1))
    with denoise.Denoiser(device=plain_device, quality="draft", max_memory_mb=8) as limited:
        assert display_psnr(limited(color), on_cpu(color)) > 55
        assert 4e6 < sum(buffer.size for buffer in backend_of(limited)._buffers.values()) <= 8e6


@pytest.mark.slow
def test_a_thousand_frames_of_changing_sizes_compile_and_leak_nothing(plain_device, monkeypatch):
    import wgpu

    def live_objects():
        gc.collect()
        return wgpu.diagnostics.object_counts.get_dict()["total"]["count"]

    gpu = denoise.Denoiser(device=plain_device, mode="hdr", weights=tiny_weights(inputs=3, widths=(4,)))
    random, color = np.random.default_rng(0), crop(16, 32)[0]
    for _ in range(50):
        gpu(color)
    monkeypatch.setattr(backend, "compile_pipeline", None)
    objects, resident = live_objects(), psutil.Process().memory_info().rss
    for _ in range(1000):
        gpu(color[: random.integers(1, 17), : random.integers(1, 21)])
    assert live_objects() <= objects
    assert psutil.Process().memory_info().rss - resident < 20e6
