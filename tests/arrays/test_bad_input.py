"""Bad options and arrays are refused by name, before generated code can see them."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import denoise
from denoise import Denoiser, ImageError, OptionError

GOOD = np.ones((6, 8, 3), np.float32)
BAD_OPTIONS = {
    "device": ["tpu", 0],
    "quality": ["finest", None, ["high"]],
    "guides": ["yes", True],
    "mode": ["HDR", np.zeros(2)],
    "exact": ["no", None],
    "linear_albedo": [2],
    "scale": [0, -1, float("nan"), float("inf"), "1", True],
    "threads": [0, -1, 1.5, 10**6, True],
    "max_memory_mb": [0, -5, float("nan"), "32"],
    "tile_size": [0, 15, 64.0, (64, 64)],
    "weights": [7, ["a.tza"]],
    "download_progress": ["bar"],
    "colour": [1],
}


@pytest.mark.parametrize(("name", "value"), [(name, bad) for name, values in BAD_OPTIONS.items() for bad in values])
def test_bad_option(name, value):
    options = {"device": "cpu", name: value}
    with pytest.raises(OptionError, match=name):
        Denoiser(**options)
    with pytest.raises(OptionError, match=name):
        denoise.denoise(GOOD, **options)


@pytest.mark.parametrize("role", ["color", "albedo", "normal"])
@pytest.mark.parametrize(
    ("image", "complaint"),
    [
        ("render.exr", "is a path"),
        ([[1.0, 2.0], [3.0]], "is not an array"),
        *((GOOD.astype(kind), "has type") for kind in (bool, np.int16, np.uint32, np.int64, np.complex64, object)),
        *((np.ones(shape), "has shape") for shape in [(), (6,), (6, 8, 0), (6, 8, 2), (3, 6, 8), (1, 6, 8, 3)]),
        (np.ones((1, 65_537), np.uint8), "is 65537x1, over the limit"),
    ],
)
def test_bad_image(role, image, complaint):
    with pytest.raises(ImageError, match=f"^{role} {complaint}"):
        denoise.denoise(**{"color": GOOD, "albedo": GOOD, "normal": GOOD, role: image}, device="cpu")


@pytest.mark.parametrize("role", ["albedo", "normal"])
@pytest.mark.parametrize("guide", [GOOD[1:], GOOD[:, 1:], GOOD.transpose(1, 0, 2), GOOD[:0]])
def test_guide_of_another_size(role, guide):
    with pytest.raises(ImageError, match=f"^{role} is .* but color is 8x6"):
        denoise.denoise(GOOD, **{"albedo": GOOD, "normal": GOOD, role: guide}, device="cpu")


@pytest.mark.parametrize(
    ("out", "complaint"),
    [
        (GOOD.tolist(), "is a list"),
        (GOOD[1:].copy(), "give one like the color"),
        (GOOD[..., :1].copy(), "give one like the color"),
        (GOOD.astype(np.float16), "give one like the color"),
        (np.frombuffer(GOOD.tobytes(), np.float32).reshape(GOOD.shape), "read-only"),
        (np.broadcast_arrays(GOOD[0].copy(), GOOD)[0], "share memory"),
        (as_strided(GOOD.copy(), strides=(48, 12, 4)), "share memory"),
    ],
)
def test_bad_output(out, complaint):
    with pytest.raises(ImageError, match=f"^out .*{complaint}"):
        denoise.denoise(GOOD, out=out, device="cpu")


@pytest.mark.parametrize("mode", ["albedo", "normal", "lightmap", "directional"])
def test_guides_in_a_mode_without_them(mode):
    with pytest.raises(ImageError, match="takes no guides"):
        denoise.denoise(GOOD, GOOD, device="cpu", mode=mode)


def test_a_normal_without_an_albedo_is_refused_when_exact_and_else_skipped():
    options, notices = {"device": "cpu", "quality": "fast"}, []
    with pytest.raises(ImageError, match="without an albedo"):
        denoise.denoise(GOOD, normal=GOOD, exact=True, **options)
    result = denoise.denoise(GOOD, normal=GOOD, notices=notices, **options)
    np.testing.assert_array_equal(result, denoise.denoise(GOOD, **options))
    assert notices[0].code == "guide-skipped"
