"""Other libraries' images go in without a copy, and come back as their own kind."""

import array
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from PIL import Image

import denoise
from denoise import metrics
from support import cycles_render

OPTIONS = {"device": "cpu", "quality": "fast"}


def run(*images, **extras):
    return denoise.denoise(*images, **OPTIONS, **extras)


@pytest.fixture(scope="module")
def images():
    return [image[30:70, 50:110].copy() for image in cycles_render()]


class OnlyDlpack:
    def __init__(self, values):
        self.__dlpack__, self.__dlpack_device__ = values.__dlpack__, values.__dlpack_device__


def test_dlpack_and_buffer_objects(images):
    expected, out = run(*images), np.zeros_like(images[0])
    wrapped = OnlyDlpack(out)
    assert run(*map(OnlyDlpack, images), out=wrapped) is wrapped
    np.testing.assert_array_equal(out, expected)
    view = memoryview(array.array("f", images[0].ravel())).cast("B").cast("f", images[0].shape)
    run(view, *images[1:], out=view)
    np.testing.assert_array_equal(np.asarray(view), expected)
    with pytest.raises(denoise.ImageError, match="read-only"):
        run(*images, out=view.toreadonly())


@pytest.mark.parametrize("name", ["drjit.scalar", "torch", "jax.numpy"])
def test_arrays_come_back_as_their_own_kind(images, name):
    library = pytest.importorskip(name)
    given = list(map(getattr(library, "TensorXf", None) or library.asarray, [image.copy() for image in images]))
    result = run(*given)
    assert type(result) is type(given[0])
    np.testing.assert_array_equal(np.from_dlpack(result), run(*images))
    if name != "jax.numpy":  # whose arrays are immutable
        run(*given, out=given[0])
        np.testing.assert_array_equal(np.from_dlpack(given[0]), run(*images))


@pytest.mark.parametrize(("mode", "back"), [("RGB", "RGB"), ("RGBA", "RGBA"), ("L", "L"), ("P", "RGB"), ("LA", "RGBA")])
def test_pillow_images(images, mode, back):
    picture = Image.fromarray((metrics.display(images[0]) * 255).astype(np.uint8)).convert(mode)
    picture.info["dpi"] = 300, 300
    result = run(picture)
    assert (result.mode, result.info["dpi"]) == (back, (300, 300))
    np.testing.assert_array_equal(np.asarray(result), run(np.asarray(picture.convert(back))))


def test_no_array_library_is_imported():
    program = (
        "import sys, denoise, numpy; denoise.denoise(numpy.random.rand(20, 20, 3)); "
        "sys.exit(bool({'torch', 'jax', 'cupy', 'drjit', 'PIL', 'wgpu', 'scipy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_a_separate_out_takes_no_image_sized_allocation(dtype):
    color, albedo, normal = (np.tile(image, (8, 8, 1)) for image in cycles_render())
    film = np.dstack([color, np.ones_like(color[..., :1]), albedo, normal]).astype(dtype)[::-1]
    parts, out = (
        (film[..., :4], film[..., 4:7], film[..., 7:]),
        np.empty((4, *color.shape[:2]), dtype).transpose(1, 2, 0),
    )
    run(*parts, out=out, threads=2)
    tracemalloc.start()
    try:
        run(*parts, out=out, threads=2)
        assert tracemalloc.get_traced_memory()[1] < color[..., 0].size  # a byte for each pixel
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("mode", ["I", "I;16", "I;16L", "I;16B"])
def test_16_bit_pillow_images(mode):
    pixels = np.random.default_rng(0).integers(30000, 32000, (20, 30), np.uint16)
    picture = Image.fromarray(pixels.astype(np.int32)).convert(mode)
    np.testing.assert_array_equal(np.asarray(run(picture)), run(pixels))
    with pytest.raises(denoise.ImageError, match="outside 0"):
        run(Image.new("I", (4, 4), 70000))


def test_a_pillow_colour_key_becomes_alpha_and_a_profile_stays_only_where_it_fits():
    keyed, inked = Image.new("RGB", (20, 20), (9, 9, 9)), Image.new("CMYK", (20, 20))
    keyed.putpixel((3, 3), (1, 2, 3))
    keyed.info, inked.info = {"transparency": (1, 2, 3), "icc_profile": b"rgb"}, {"icc_profile": b"cmyk"}
    result = run(keyed)
    assert (result.getpixel((3, 3))[3], result.getpixel((4, 3))[3]) == (0, 255)
    assert result.info == {"icc_profile": b"rgb"} and not run(inked).info
