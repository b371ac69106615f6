"""The generated kernels, against numpy, on every target of this processor."""

import numpy as np
import pytest

from denoise_kernels.cpu.target import host_targets
from denoise_kernels.cpu.warp_tables import ALBEDO, DENOISED, KNEE, NOISY, NORMAL, RUN_BLOCKS
from denoise_kernels.cpu.warps import Field, Neighbour, Packed, Warps
from denoise_kernels.regions import Span

SIZE = 9, 2 * RUN_BLOCKS + 13
BLOCKS = 5, RUN_BLOCKS + 7
ROWS = Span(0, BLOCKS[0])
KNEES = np.array([KNEE, KNEE, KNEE, 1])


@pytest.fixture(params=host_targets(), ids=lambda target: target.vectors.name)
def warps(request, cache):
    return Warps(2, cache / "kernels", request.param)


def packed(values):
    frame = Packed(*SIZE)
    frame.layers[...] = values
    frame.layers[ALBEDO:, ..., 3] = 0
    frame.pad()
    return frame


def random_frames(count):
    return list(map(packed, np.random.default_rng(0).uniform(0.5, 1, (count, 4, *SIZE, 4))))


def neighbour(frame, there, back=None, distance=1):
    steps = there, np.negative(there) if back is None else back
    fields = (Field(np.full((*SIZE, 2), step, "f2"), np.ones(2), np.zeros(2)) for step in steps)
    return Neighbour(frame, 1, distance, *fields)


def blended(warps, frame, neighbours, gate=1):
    means = warps.empty_means(frame)
    warps.blend(frame, neighbours, [np.full((*BLOCKS, 4), gate, "f2")] * len(neighbours), ROWS, ROWS, 1, means)
    return np.array(means)[:, : SIZE[0], : SIZE[1]]


def test_whole_pixel_shifts_are_followed_compared_and_blended_exactly(warps):
    frames = random_frames(4)
    others = [neighbour(frames[1], (2, -1)), neighbour(frames[2], (1, 0), distance=2), neighbour(frames[3], (-1, 2))]
    shifts, inside = [(0, 0), (1, -2), (1, -3), (-2, 1)], np.zeros((4, 1, *SIZE, 1))
    inside[0] = inside[1, :, 1:, :-2] = inside[2, :, 1:, :-3] = inside[3, :, :-2, 1:] = 1
    moved = np.array([np.roll(it.layers, shift, (1, 2)) for it, shift in zip(frames, shifts, strict=True)], np.float32)
    np.testing.assert_allclose(blended(warps, frames[0], others), (moved * inside).sum(0) / inside.sum(0), atol=1e-3)

    noise, differences = warps.compare(frames[0], others, Span(1, 4))
    block = moved[:, :, 2:4, -7:-5]
    a, noisy = block[0, DENOISED], block[0, NOISY]
    assert noise[0, -4] == pytest.approx(np.square((noisy - a) / ((noisy + a) / 2 + KNEES)).sum() / 12, rel=1e-4)
    for b, found in zip(block[1:, DENOISED], differences, strict=True):
        relative = (b - a) / np.sqrt((a + KNEES) * (b + KNEES))
        expected = [*relative.mean((0, 1))[:3], np.square(relative).sum() / 12, 1]
        np.testing.assert_allclose(found[0, -4], expected, atol=1e-5)


def test_a_fraction_is_looked_up_with_keys_cubic(warps):
    here, there = random_frames(2)
    across, down = [-0.10546875, 0.87890625, 0.26171875, -0.03515625], [-0.09375, 0.59375, 0.59375, -0.09375]
    taps = np.lib.stride_tricks.sliding_window_view(there.padded[ALBEDO].astype(np.float32), (4, 4), (0, 1))
    expected = (here.layers[ALBEDO] + np.maximum(taps @ across @ down, 0.75 * taps[..., 1:3, 1:3].min((3, 4)))) / 2
    found = blended(warps, here, [neighbour(there, (0.25, 0.5))])[ALBEDO]
    np.testing.assert_allclose(found[:-1, :-1], expected[:-1, :-1], atol=1e-3)


def test_a_fraction_interpolates_and_motion_that_does_not_return_is_distrusted(warps):
    ramp = np.arange(1, SIZE[1] + 1)[:, None]
    here, there = packed(ramp + 0.5), packed(ramp)
    _, (returning, stray) = warps.compare(here, [neighbour(there, (0.5, 0), (back, 0)) for back in (-0.5, 3)], ROWS)
    np.testing.assert_allclose(returning[:, 1:-2, :4], 0, atol=1e-3)
    assert returning[..., 4].min() == 1 and stray[..., 4].max() < 0.01


def test_gates_weigh_and_relight_the_colours_but_not_alpha_or_guides(warps):
    means = blended(warps, packed(1), [neighbour(packed(2), (0, 0))], gate=(2, 1, 0.5, 0.25))
    np.testing.assert_allclose(means[:ALBEDO], np.broadcast_to([1.6, 1.2, 1, 1.2], (2, *SIZE, 4)), atol=1e-3)
    np.testing.assert_allclose(means[ALBEDO:, ..., :3], 1.2, atol=1e-3)


def test_a_pixel_with_an_excess_keeps_its_light_and_lends_none(warps):
    here, there = packed(1), packed(3)
    here.layers[ALBEDO, 4, 4, 3], here.layers[NORMAL, 4, 4, 3], there.layers[ALBEDO, 4, 8, 3] = 9, 99, 9
    means = blended(warps, here, [neighbour(there, (0, 0))])
    np.testing.assert_allclose(means[:ALBEDO, 4, [4, 6, 8], 0], [[100, 2, 1], [10000, 2, 1]], rtol=1e-5)
