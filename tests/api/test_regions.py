"""Regions of interest, steps for a viewport, kept guides and profiles."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import denoise
from denoise import Region
from denoise.viewport import Pacer
from denoise_kernels.cpu import backend
from denoise_kernels.regions import Span
from support import cycles_render, relative_error

REGION = np.s_[101:150, 213:290]


@pytest.fixture(scope="module")
def images():
    color, *guides = (np.tile(image, (3, 3, 1)) for image in cycles_render())
    color[:, :100] *= 30  # so that a region's own exposure would differ
    return color, *guides


def with_alpha(color, alpha):
    return np.dstack([color, np.broadcast_to(alpha, color.shape[:2])]).astype(np.float32)


def spoilt(color):
    color = color.copy()
    color[110, 220] = np.nan
    return color


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({}, None),
        ({"exact": True, "tile_size": 32}, None),
        ({"noise": "correlated"}, None),
        ({"guides": "prefilter", "strength": 0.5}, None),
        ({"wrap": "xy"}, None),
        ({}, spoilt),
        ({}, lambda color: with_alpha(color, 1)),
        ({}, lambda color: with_alpha(color, color[..., 0].clip(0, 1))),
    ],
)
@pytest.mark.usefixtures("float32")
def test_a_region_matches_the_whole_and_touches_nothing_else(images, options, change):
    color = change(images[0]) if change else images[0]
    with denoise.Denoiser(device="cpu", quality="fast", **options) as denoiser:
        whole, out = denoiser(color, *images[1:]), np.full_like(color, -1)
        denoiser(color, *images[1:], out=out, region=REGION)
        assert relative_error(out[REGION], whole[REGION]) < 2e-4
        fresh, expected = denoiser(color, *images[1:], region=REGION), color.copy()
    expected[REGION] = out[REGION]
    np.testing.assert_array_equal(fresh, expected)
    out[REGION] = -1
    assert (out == -1).all()


def test_a_region_costs_its_area_and_halo(images, monkeypatch):
    work, plan_tile = [], backend.plan_tile
    monkeypatch.setattr(
        backend, "plan_tile", lambda *a, **k: (work.append((p := plan_tile(*a, **k)).work_before[-1]), p)[1]
    )
    large = [np.tile(image, (3, 3, 1)) for image in images]
    with denoise.Denoiser(device="cpu", quality="fast") as denoiser:
        denoiser(*large, region=REGION)
        denoiser(*large)
    assert work[0] < work[1] / 30


def test_empty_and_bad_regions(images):
    np.testing.assert_array_equal(denoise.denoise(images[0], region=np.s_[5:5, 900:]), images[0])
    for region in np.s_[::2, :], np.s_[3, 4], "all", (np.s_[:],):
        with pytest.raises(denoise.ImageError, match="two slices"):
            denoise.denoise(images[0], region=region)


@given(st.integers(1, 900), st.integers(1, 900), st.integers(0, 70), st.lists(st.floats(1e-5, 1), min_size=1))
def test_steps_cover_each_pixel_once_whatever_they_take(height, width, start, seconds):
    pacer, covered = Pacer(), np.zeros((start + height, start + width), int)
    for number, region in enumerate(pacer.regions(Region(Span(start, start + height), Span(start, start + width)))):
        covered[region.slices] += 1
        assert number or covered[start + height // 2, start + width // 2]
        pacer.record(region, seconds[number % len(seconds)], 0.016)
    assert (covered[start:, start:] == 1).all() and covered.sum() == height * width


@pytest.mark.parametrize("pixels_per_s", [1e6, 1e8])
def test_steps_settle_near_the_budget(pixels_per_s):
    pacer = Pacer()
    for _ in range(3):
        steps = []
        for region in pacer.regions(Region(Span(0, 2160), Span(0, 3840))):
            steps.append(region.area / pixels_per_s)
            pacer.record(region, steps[-1], 0.016)
    assert np.quantile(steps, 0.75) > 0.008 and max(steps) < 0.02


@pytest.mark.parametrize(
    ("options", "change"), [({}, None), ({"exact": True}, None), ({}, spoilt), ({}, lambda c: with_alpha(c, 1))]
)
@pytest.mark.usefixtures("float32")
def test_tiles_add_up_to_the_whole(images, options, change):
    color = change(images[0]) if change else images[0]
    out, shown = np.zeros_like(color), np.zeros_like(color)
    with denoise.Denoiser(device="cpu", quality="fast", **options) as denoiser:
        whole, count = denoiser(color, *images[1:]), 0
        for region in denoiser.tiles(color, *images[1:], out=out, budget_ms=1):
            shown[region.slices], count = out[region.slices], count + 1
            denoiser(color[:8, :8])  # the denoiser is free between steps
    assert relative_error(shown, whole) < 2e-4 and count > 1


@pytest.mark.parametrize(("rows", "depth", "one_step"), [(1, 0.001, False), (20, 1, True)])
@pytest.mark.usefixtures("float32")
def test_negative_light_makes_one_step_and_ringing_does_not(images, rows, depth, one_step):
    color = images[0].copy()
    color[40 : 40 + rows, 41:61] = -depth
    out = np.zeros_like(color)
    with denoise.Denoiser(device="cpu", quality="fast") as denoiser:
        steps = list(denoiser.tiles(color, *images[1:], out=out, budget_ms=1))
        assert relative_error(out, denoiser(color, *images[1:])) < 2e-4 and (len(steps) == 1) == one_step


def test_tiles_can_be_abandoned_and_need_their_own_out(images):
    out = np.zeros_like(images[0])
    with denoise.Denoiser(device="cpu", quality="fast") as denoiser:
        (first,) = islice(denoiser.tiles(*images, out=out), 1)
        assert np.count_nonzero(out.any(axis=2)) == first.area
        for bad in {}, {"out": out}:
            with pytest.raises(denoise.ImageError, match="shares no memory"):
                next(denoiser.tiles(out, **bad))


def test_prefiltered_guides_are_kept(monkeypatch):
    color, albedo, normal = cycles_render()
    with denoise.Denoiser(device="cpu", quality="fast", guides="prefilter") as denoiser:
        expected, kept, runs = denoiser(color, albedo, normal), denoiser.prefilter(albedo, normal), []
        run = backend.CpuProgram.run
        monkeypatch.setattr(backend.CpuProgram, "run", lambda *args: runs.append(1) or run(*args))
        np.testing.assert_array_equal(denoiser(color, kept), expected)
        assert len(runs) == 1
        with pytest.raises(denoise.ImageError, match="albedo is 176x99"):
            denoiser(color[1:], kept)


def test_a_profile_names_each_layer(images):
    with denoise.Denoiser(device="cpu") as denoiser:
        profile = denoiser.profile(*images)
        assert list(profile) == [node.name for node in denoiser.steps(images[0].dtype, 2)[0].model.network.graph.nodes]
    assert min(profile.values()) > 0


def test_prefiltering_an_empty_albedo_leaves_no_guide():
    (color, albedo, normal), notices = cycles_render(), []
    with denoise.Denoiser(device="cpu", quality="fast") as denoiser:
        kept = denoiser.prefilter(albedo * 0, normal, notices=notices)
        np.testing.assert_array_equal(denoiser(color, kept), denoiser(color))
    assert [notice.code for notice in notices] == ["guide-skipped"]
