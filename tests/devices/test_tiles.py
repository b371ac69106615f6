"""Tiles cover the image, respect their limits, and cannot be seen."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denoise import Denoiser, DeviceError
from denoise.devices.tiling import plan_tiles
from denoise_kernels.arena import Lifetime, place
from denoise_kernels.cpu import backend
from networks import noise, tiny_weights
from support import relative_error

sides = st.integers(1, 900)


@given(sides, sides, st.sampled_from([80, 96]), st.none() | st.integers(16, 500), st.integers(208**2, 700**2))
def test_tiles_cover_each_pixel_once_with_whole_halos(height, width, halo, tile_size, area):
    covered = np.zeros((height, width), int)
    for window, output in plan_tiles(height, width, halo, 16, tile_size, lambda h, w: h * w <= area):
        covered[output.slices] += 1
        assert window.area <= area
        for seen, kept, size in zip(window, output, (height, width), strict=True):
            assert seen.start % 16 == seen.stop % 16 == 0 and seen.stop < size + 16
            assert 0 <= seen.start <= max(kept.start - halo, 0) and seen.stop >= min(kept.stop + halo, size)
            assert kept.size <= (tile_size or size)
    assert (covered == 1).all()


def test_an_image_that_fits_is_one_tile():
    assert len(plan_tiles(1080, 1920, 80, 16, None, lambda h, w: h * w <= 1088 * 1920)) == 1


@given(st.lists(st.tuples(st.integers(1, 100), st.integers(0, 8), st.integers(0, 4)), max_size=12))
def test_tensors_alive_together_share_no_memory(rows):
    tensors = {str(i): Lifetime(size, first, first + steps) for i, (size, first, steps) in enumerate(rows)}
    offsets, size_bytes = place(tensors)
    extents = {name: range(offsets[name], offsets[name] + tensors[name].size_bytes) for name in tensors}
    assert all(extent.start >= 0 and extent.stop <= size_bytes for extent in extents.values())
    for a, b in combinations(tensors, 2):
        if tensors[a].first_step <= tensors[b].last_step and tensors[b].first_step <= tensors[a].last_step:
            assert not set(extents[a]) & set(extents[b])


def run(images, **options):
    """The result, and how many tiles made it."""
    regions = []
    with Denoiser(device="cpu", **options) as denoiser:
        result = denoiser(*images, progress=lambda progress: regions.append(progress.region))
    return result, len([region for region in regions if region])


@pytest.mark.parametrize("options", [{"exact": True}, {}, {"quality": "high", "guides": "clean", "exact": True}])
@pytest.mark.usefixtures("float32")
def test_tiles_share_one_exposure(options):
    color, *guides = noise(61, 421)
    gain = np.where(np.arange(421) < 210, 30, 0.03).astype(np.float32)[:, None]
    (whole, one), (tiled, many) = (run((color * gain, *guides), tile_size=size, **options) for size in (None, 112))
    assert (one, many) == (1, 4)
    assert relative_error(tiled / gain, whole / gain) < 2e-4


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(("shape", "count"), [((229, 19), 30), ((19, 229), 30)])
@pytest.mark.usefixtures("float32")
def test_the_smallest_tiles(large, shape, count):
    options = {"weights": tiny_weights(large=large), "mode": "hdr"}
    tiled, tiles = run(noise(*shape), tile_size=16, **options)
    assert tiles == count
    assert relative_error(tiled, run(noise(*shape), **options)[0]) < 2e-4


@pytest.mark.parametrize(
    "options",
    [{"quality": "fast", "threads": 2}, {"threads": 64}, {"quality": "high", "guides": "clean", "threads": 2}],
)
@pytest.mark.usefixtures("float32")
def test_32_megabytes_bound_the_scratch_that_is_allocated(monkeypatch, options):
    images, sizes, allocate = noise(570, 810), [], backend.allocate
    whole, _ = run(images, **options | {"threads": 2})
    monkeypatch.setattr(backend, "allocate", lambda size_bytes: sizes.append(size_bytes) or allocate(size_bytes))
    tiled, tiles = run(images, max_memory_mb=32, **options)
    assert tiles > 1
    assert 8e6 < max(sizes) <= 32e6
    assert relative_error(tiled, whole) < 1e-3


def test_too_little_memory_names_the_option():
    with pytest.raises(DeviceError, match="max_memory_mb"):
        run(noise(300, 300), max_memory_mb=1, quality="fast")
