"""The caller's own buffers and textures."""

import numpy as np
import pytest

import denoise
from denoise import BufferImage
from denoise_kernels.webgpu.arrays import WgpuImage
from support import cycles_render, display_psnr


@pytest.fixture(scope="module")
def gpu(plain_device):
    with denoise.Denoiser(device=plain_device, quality="draft", tile_size=32) as denoiser:
        yield denoiser


def crop():
    return [image[40:61, 60:97].copy() for image in cycles_render()]


def upload(device, values):
    data = values.tobytes()
    return device.create_buffer_with_data(data=data + bytes(-len(data) % 4), usage="STORAGE|COPY_SRC")


def download(device, buffer, like):
    return np.frombuffer(device.queue.read_buffer(buffer), like.dtype, like.size).reshape(like.shape)


def texture(device, values, format, usage="COPY_SRC|COPY_DST"):
    made = device.create_texture(size=(values.shape[1], len(values), 1), format=format, usage=usage)
    device.queue.write_texture({"texture": made}, values, {"bytes_per_row": values[0].nbytes}, made.size)
    return made


def read(device, made, like):
    data = device.queue.read_texture({"texture": made}, {"bytes_per_row": like[0].nbytes}, made.size)
    return np.frombuffer(data, like.dtype).reshape(like.shape)


@pytest.mark.parametrize("dtype", ["float32", "float16", "uint16", "uint8"])
def test_slices_of_one_buffer_in_place(plain_device, gpu, dtype):
    color, albedo, normal = crop()
    film = np.dstack([color, albedo, normal])
    if dtype[0] == "u":
        film = np.dstack([color, albedo, normal * 0.5 + 0.5]).clip(0, 1) * np.iinfo(dtype).max
    film = film.astype(dtype)
    buffer, (row, pixel, sample) = upload(plain_device, film), film.strides
    flipped = [
        BufferImage(buffer, color.shape, dtype, 20 * row + 3 * n * sample, (-row, pixel, sample)) for n in range(3)
    ]
    assert gpu(*flipped, out=flipped[0]) is flipped[0]
    expected = film.copy()
    expected[::-1, :, :3] = gpu(*np.split(film[::-1], 3, axis=2))
    np.testing.assert_array_equal(download(plain_device, buffer, film), expected)


@pytest.mark.parametrize(
    "options",
    [{"exact": True}, {"wrap": "xy"}, pytest.param({"exact": True, "guides": "prefilter"}, marks=pytest.mark.slow)],
)
def test_buffers_give_the_same_as_host_images(plain_device, options, monkeypatch):
    images = crop()
    given = [BufferImage(upload(plain_device, image), image.shape) for image in images]
    with denoise.Denoiser(device=plain_device, quality="fast", **options) as denoiser:
        expected = denoiser(*images)
        with monkeypatch.context() as patch:
            if options.get("exact"):  # nothing at all may come down
                patch.setattr(type(given[0].buffer), "map_async", None)
            result = denoiser(*given)
    np.testing.assert_array_equal(download(plain_device, result.buffer, expected), expected)


@pytest.mark.parametrize(("format", "dtype"), [("rgba32float", "f4"), ("rgba16float", "f2"), ("r32float", "f4")])
def test_textures(plain_device, gpu, format, dtype):
    color = np.dstack([crop()[0], np.ones((21, 37))])[..., : 1 if format == "r32float" else 4].astype(dtype)
    source, expected = texture(plain_device, color, format), gpu(color)
    np.testing.assert_array_equal(read(plain_device, gpu(source), color), expected)
    screen, region = texture(plain_device, np.zeros_like(color), format), np.s_[3:14, 5:30]
    list(gpu.tiles(source, out=screen, region=region))
    shown = read(plain_device, screen, color).copy()
    assert display_psnr(shown[region], expected[region]) > 60
    shown[region] = 0
    assert not shown.any()
    gpu(source, out=source)
    np.testing.assert_array_equal(read(plain_device, source, color), expected)


def test_a_sample_count_brings_no_image_to_the_host(plain_device, gpu, monkeypatch):
    given, sizes = [BufferImage(upload(plain_device, image), image.shape) for image in crop()], []
    fetch = WgpuImage.__array__
    monkeypatch.setattr(WgpuImage, "__array__", lambda self, *a, **k: sizes.append(self.size) or fetch(self, *a, **k))
    gpu(*given)
    plain, sizes[:] = list(sizes), []
    gpu(*given, samples=4096)
    assert sizes == plain


def test_a_buffer_that_needs_mending(plain_device, gpu):
    color = crop()[0]
    color[4, 5] = np.inf
    result = gpu(BufferImage(upload(plain_device, color), color.shape))
    np.testing.assert_array_equal(download(plain_device, result.buffer, color), gpu(color))


def test_what_cannot_be_used(adapter, plain_device, gpu):
    color = crop()[0]
    buffer = upload(plain_device, color)
    for image, words in (
        (buffer, "give denoise.BufferImage"),
        (BufferImage(buffer, (22, 37, 3)), "covers bytes"),
        (BufferImage(buffer, (2, 2, 3), strides=(-24, 12, 4)), "covers bytes -24"),
        (BufferImage(buffer, (2, 2, 3), offset=2), "not aligned"),
        (BufferImage(upload(adapter.open(), color), color.shape), "not one of the denoiser's device"),
        (BufferImage(plain_device.create_buffer(size=64, usage="COPY_SRC"), (2, 2)), "STORAGE"),
        (texture(plain_device, color[..., 0].copy(), "r32float", "COPY_DST"), "COPY_SRC"),
        (texture(plain_device, color[..., 0].copy(), "bgra8unorm"), "formats"),
    ):
        with pytest.raises(denoise.ImageError, match=words):
            gpu(image)
    with pytest.raises(denoise.ImageError, match="albedo is on the host"):
        gpu(BufferImage(buffer, color.shape), color)
    with pytest.raises(denoise.ImageError, match="`device` option"):
        denoise.denoise(BufferImage(buffer, color.shape))


def test_a_profile(gpu):
    profile = gpu.profile(*crop())
    assert len(profile) == 17 and min(profile.values()) > 0
