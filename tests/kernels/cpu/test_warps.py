"""The generated kernels, against numpy, on every target of this processor."""

import numpy as np
import pytest

from denoise_kernels.cpu.target import host_targets
from denoise_kernels.cpu.warp_tables import KNEE
from denoise_kernels.cpu.warps import Field, Warps

SIZE, ONES = (9, 13), np.ones(16, np.float32)


@pytest.fixture(params=host_targets(), ids=lambda target: target.vectors.name)
def warps(request, cache):
    return Warps(2, cache / "kernels", request.param)


def field(across, down):
    return Field(*(np.full(SIZE, it, np.float32) for it in (across, down)), ONES[:2], np.zeros(2))


def test_a_whole_pixel_shift_is_compared_and_blended_exactly(warps):
    planes = np.random.default_rng(0).uniform(0.5, 1, (2, 14, *SIZE)).astype(np.float32)
    here, there = (warps.pack(list(it), ONES)[0] for it in planes)
    tracked = warps.compare(here, there, ONES, None, field(2, -1), field(-2, 1))
    inside = np.zeros(SIZE)
    inside[1:, :-2] = 1
    np.testing.assert_array_equal(
        tracked.track[..., :3], np.dstack([np.indices(SIZE)[1] + 2, np.indices(SIZE)[0] - 1, inside])
    )
    a, b = planes[0], np.roll(planes[1], (1, -2), (1, 2))
    relative = (b - a)[:3, 2:4, 4:6] / np.sqrt((a + KNEE) * (b + KNEE))[:3, 2:4, 4:6]
    np.testing.assert_allclose(tracked.differences[:3, 1, 2], relative.mean((1, 2)), atol=1e-3)

    blended, merged = warps.blend(here, [tracked], [np.ones((7, 9, 4), np.float32)], ONES, 3)
    expected = ((a + b * inside) / (1 + inside)).transpose(1, 2, 0)
    np.testing.assert_allclose(np.dstack([blended, merged[..., :10]]), np.delete(expected, 3, 2), atol=1e-3)


def test_a_fraction_interpolates_and_motion_that_does_not_return_is_distrusted(warps):
    ramp = np.broadcast_to(np.arange(1, 14, dtype=np.float32), SIZE)
    here, there = (warps.pack([it] * 14, ONES)[0] for it in (ramp + 0.5, ramp))
    returning, stray = (warps.compare(here, there, ONES, None, field(0.5, 0), field(back, 0)) for back in (-0.5, 3))
    np.testing.assert_allclose(returning.differences[:4, :, 1:5], 0, atol=1e-3)
    assert returning.track[:, :-1, 2].min() == 1 and stray.track[..., 2].max() < 0.01


def test_memory_is_used_again_only_once_every_view_is_gone(warps):
    first = warps.empty((4, 5))
    view, place = first[1:].T, first.ctypes.data
    del first
    assert (second := warps.empty((4, 5))).ctypes.data != place
    del view
    assert warps.empty((5, 4)).ctypes.data == place != second.ctypes.data
