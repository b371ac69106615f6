"""`denoise_layers` gives what the same layers give in a file."""

import numpy as np
import pytest

import denoise
from support import SAMPLES, exr_planes

ORDER = "RGBAXYZWUV"


def layers_of(path):
    planes, names = exr_planes(path), {}
    for full in sorted(planes, key=lambda full: ORDER.index(full[-1].upper())):
        names.setdefault(full.rpartition(".")[0], []).append(planes[full])
    return {name: np.dstack(channels) for name, channels in names.items()}


class Lazy:
    def __init__(self, name, image, fetched):
        self.shape, self._name, self._image, self._fetched = image.shape, name, image, fetched

    def __array__(self, dtype=None, copy=None):
        self._fetched.append(self._name)
        return self._image


@pytest.mark.parametrize(
    ("name", "options"),
    [("still_life", {}), ("still_life", {"passes": True, "quality": "fast"}), ("fur_two_layers", {"strength": 0.5})],
)
def test_the_pixels_are_those_of_the_file(tmp_path, name, options):
    report = denoise.denoise_file(SAMPLES / f"{name}.exr", tmp_path / "out.exr", samples=8, **options)
    noisy, expected = layers_of(SAMPLES / f"{name}.exr"), layers_of(tmp_path / "out.exr")
    for image in noisy.values():
        image.flags.writeable = False
    result = denoise.denoise_layers(noisy, samples=8, **options)
    assert result.layers == report.layers and set(result.images) == {it.destination for it in report.layers}
    for layer, image in (noisy | result.images).items():
        np.testing.assert_array_equal(image, expected[layer], layer, strict=True)


def test_only_what_is_needed_is_fetched_and_each_once():
    fetched, noisy = [], layers_of(SAMPLES / "still_life.exr")
    denoise.denoise_layers({name: Lazy(name, image, fetched) for name, image in noisy.items()}, quality="draft")
    assert sorted(fetched) == [f"ViewLayer.{it}" for it in ("Combined", "Denoising Albedo", "Denoising Normal")]


@pytest.mark.parametrize("shape", [(24, 32), (24, 32, 4)])
def test_a_lone_image_of_integers_is_srgb(shape):
    noisy = np.random.default_rng(0).integers(60, 200, shape, np.uint8)
    result = denoise.denoise_layers({"bake": noisy}, quality="draft")
    np.testing.assert_array_equal(result.images["bake"], denoise.denoise(noisy, quality="draft"), strict=True)


def test_it_can_be_cancelled():
    with pytest.raises(denoise.Cancelled):
        denoise.denoise_layers(layers_of(SAMPLES / "fur.exr"), quality="draft", progress=lambda _: False)


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ({}, "no named image"),
        (np.ones((8, 8, 3)), "no named image"),
        ({"Combined": np.ones((8, 8, 5))}, r"'Combined' has shape \(8, 8, 5\)"),
        ({"Combined": np.ones((0, 8, 3))}, "'Combined' has shape"),
        ({"Combined": np.ones((8, 8, 3), np.int64)}, "'Combined' has type int64"),
        ({"Combined": np.ones((8, 8, 3)), "albedo": np.ones((8, 9, 3))}, "'Combined' and 'albedo' differ in size"),
        ({"one": np.ones((8, 8, 3)), "two": np.ones((8, 8, 3))}, "no layer that is known to be the beauty"),
    ],
)
def test_bad_layers_are_refused(layers, cause):
    with pytest.raises(denoise.ImageError, match=cause):
        denoise.denoise_layers(layers, quality="draft")


def test_two_sample_counts_are_refused():
    with pytest.raises(denoise.OptionError, match="give one"):
        denoise.denoise_layers({"Combined": np.ones((8, 8, 3))}, samples=4, max_samples=4)
