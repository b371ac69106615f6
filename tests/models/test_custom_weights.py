"""The `weights` option: networks of any width, and files that do not suit the call."""

import numpy as np
import pytest

import denoise
from denoise import Denoiser, OptionError, WeightsError
from denoise_weights import store, tza
from networks import interpret, noise, tiny_tensors, tiny_weights
from support import relative_error


@pytest.mark.parametrize("large", [False, True], ids=["base", "large"])
@pytest.mark.parametrize(
    ("count", "dtype", "widths"),
    [(1, np.float32, (1, 2)), (2, np.float16, (15, 16, 17)), (3, np.float32, range(1, 90)), (3, np.float16, (5, 150))],
)
@pytest.mark.usefixtures("float32")
def test_any_widths(large, count, dtype, widths):
    weights, images = tiny_weights(count, 3 * count, large, dtype, widths), noise(27, 43, count)
    for exact in (False, True):
        expected = interpret(weights, *images, mode="srgb", exact=exact)
        assert expected.std(axis=(0, 1)).min() > 0.005
        with Denoiser(
            device="cpu", weights=weights, mode="srgb", exact=exact, scale=1, noise="independent"
        ) as denoiser:
            assert relative_error(denoiser(*images), expected) < 1e-4


def test_weights_that_overflow_give_finite_results_and_no_warning():
    tensors = tiny_tensors()
    tensors["enc_conv1.weight"][:] = 3e38
    with Denoiser(device="cpu", weights=tza.write(tensors), mode="hdr") as denoiser:
        assert np.isfinite(denoiser(*noise(9, 9))).all()


def test_a_file_that_is_exported_again_is_read_again(tmp_path):
    path, images = tmp_path / "mine.tza", noise(9, 9)
    for seed in (1, 2):
        path.write_bytes(tiny_weights(seed))
        result = denoise.denoise(*images, device="cpu", weights=path, mode="ldr", exact=True)
        assert relative_error(result, interpret(tiny_weights(seed), *images, mode="ldr")) < 2e-4


def test_custom_weights_need_a_mode():
    with pytest.raises(OptionError, match="give its mode"):
        Denoiser(device="cpu", weights=tiny_weights())


def test_an_official_file_needs_no_mode_but_refuses_another():
    data, images = store.obtain("rt_hdr_small.tza"), noise(9, 9, 1)
    expected = denoise.denoise(*images, device="cpu", quality="fast")
    np.testing.assert_array_equal(denoise.denoise(*images, device="cpu", weights=data), expected)
    with pytest.raises(WeightsError, match=r"official rt_hdr_small\.tza, which is not for mode 'lightmap'"):
        denoise.denoise(*images, device="cpu", weights=data, mode="lightmap")


@pytest.mark.parametrize(("inputs", "count"), [(9, 1), (9, 2), (3, 3), (6, 3)])
def test_weights_for_other_guides(inputs, count):
    with pytest.raises(WeightsError, match=r"takes colour.* but was given colour"):
        denoise.denoise(*noise(9, 9, count), device="cpu", weights=tiny_weights(inputs=inputs), mode="hdr")


@pytest.mark.parametrize("name", ["absent.tza", "n" * 5000, "nul\0.tza"], ids=["absent", "too long", "nul"])
def test_a_path_that_cannot_be_read(tmp_path, name):
    with pytest.raises(WeightsError, match="cannot read the weights"):
        Denoiser(device="cpu", weights=tmp_path / name, mode="hdr")
