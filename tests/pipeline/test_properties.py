"""What holds for any lamp and any exposure, and for any pattern of holes and charts."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import denoise
from denoise.arrays.samples import FLOATS, Operand
from denoise.devices.compute import Compute
from denoise.options import Options
from denoise.pipeline.repairs import filling
from denoise.pipeline.repairs.charts import find_charts
from support import cycles_render, relative_error

REACH = 96
VARIANTS = st.sampled_from(["plain", "alpha", "straight", "strength", "hole", "negative"])


def scene(variant):
    color, *guides = (np.tile(image[30:78], (1, 2, 1))[:, :240] for image in cycles_render())
    options = {"quality": "fast", "device": "cpu", "strength": 0.5 if variant == "strength" else 1}
    if variant in ("alpha", "straight"):
        color = np.dstack([color, np.random.default_rng(0).uniform(0.5, 1, color.shape[:2]).astype(np.float32)])
    if variant == "hole":
        color[30:34, 200:204] = np.nan
    if variant == "negative":
        color[20:40, 190:220, 2] -= 1
    return color, guides, options | {"straight_alpha": variant == "straight"}


@settings(max_examples=25)
@given(VARIANTS, st.integers(1, 30), st.sampled_from([1e2, 6e4, 1e7, 5e9, 1e20, np.inf]), st.integers(0, 17))
@pytest.mark.usefixtures("float32")
def test_a_lamp_changes_nothing_beyond_the_networks_reach(variant, side, brightness, corner):
    color, guides, options = scene(variant)
    lit = color.copy()
    lit[corner : corner + side, corner : corner + side, :3] = brightness
    ours, without = (denoise.denoise(it, *guides, scale=1.0, **options) for it in (lit, color))
    far = np.s_[:, corner + side + REACH :]
    assert np.isfinite(ours).all() and relative_error(ours[far], without[far]) < 1e-3


@settings(max_examples=25)
@given(VARIANTS, st.integers(-12, 25), st.booleans())
@pytest.mark.usefixtures("float32")
def test_scaling_the_input_scales_the_output(variant, exponent, lamp):
    color, guides, options = scene(variant)
    color[5:8, 5:8, :3] += 1e7 * lamp
    factor = np.float32([10.0**exponent] * 3 + [1])[: color.shape[2]]
    scaled = denoise.denoise(color * factor, *guides, **options)
    assert relative_error((scaled / factor)[:, 20:], denoise.denoise(color, *guides, **options)[:, 20:]) < 5e-3


@given(st.tuples(st.integers(1, 70), st.integers(1, 70)), st.sampled_from([0.0, 0.002, 0.1, 0.9]), st.integers(0, 99))
def test_every_hole_shows_a_known_pixel_near_the_nearest(size, known_share, seed):
    random = np.random.default_rng(seed)
    known = random.random(size) < known_share
    known[tuple(random.integers(size))] = True
    sources = (
        np.stack(filling.find_sources(Compute(Options()), ~known)).astype(int).clip(0, np.c_[[size]].T[..., None] - 1)
    )
    places = np.indices(size)
    nearest = np.hypot(*(places[..., None] - np.argwhere(known).T[:, None, None])).min(axis=2)
    assert known[*sources].all() and (sources == places)[:, known].all()
    slack = np.where(nearest <= filling.RADIUS, 2, 4 * filling.RADIUS) + 1.2 * filling.WIDEST_SPREAD
    assert (np.hypot(*(sources - places)) <= nearest + slack).all()


@given(st.tuples(st.integers(1, 30), st.integers(1, 30)), st.sampled_from([0.3, 0.6, 0.9]), st.integers(0, 99))
def test_charts_are_the_connected_parts_of_the_mask(size, share, seed):
    mask = np.random.default_rng(seed).random(size) < share
    mask[-1, -1] = True
    expected = np.arange(1, mask.size + 1).reshape(size) * mask
    for _ in range(mask.size):
        padded = np.pad(expected, 1)
        expected = mask * np.max(
            [expected, padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]], 0
        )
    numbers, levels = find_charts(Compute(Options()), Operand(expected.astype(np.float32), FLOATS), mask, 1e10)
    assert len({*zip(numbers[mask], expected[mask], strict=True)}) == len(levels) == len({*expected[mask]})
    normalised = expected[mask] / levels[numbers[mask].astype(int), 0, 0]
    np.testing.assert_allclose(normalised, normalised[0], 1e-4)


@pytest.mark.parametrize(
    ("variant", "limit"),
    [("plain", 4), ("strength", 16), ("hole", 28), ("alpha", 20), ("straight", 44), ("negative", 44), ("mask", 52)],
)
def test_repairs_take_few_bytes_a_pixel(variant, limit):
    color, guides, options = scene(variant)
    color, *guides = (np.tile(image, (14, 4, 1)) for image in (color, *guides))
    extras = {"straight_alpha": options.pop("straight_alpha"), "out": np.empty_like(color)}
    extras["mask"] = color[..., 0] > 0.01 if variant == "mask" else None
    with denoise.Denoiser(**options | {"quality": "draft", "threads": 1}) as denoiser:
        denoiser(color, *guides, **extras)
        tracemalloc.start()
        try:
            denoiser(color, *guides, **extras)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak / color[..., 0].size < limit
