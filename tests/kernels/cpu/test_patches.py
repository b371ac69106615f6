"""The compiled judge of correlated noise, against the numpy code that training runs."""

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from denoise.models import correlation
from denoise.models.correlation import BANDS, FAINTEST, HIDDEN, PATCH, SHAPES
from denoise_kernels.cpu import launcher
from denoise_kernels.cpu.patch_tables import PatchSpec
from denoise_kernels.cpu.patches import PatchJudge
from denoise_kernels.cpu.tables import SAMPLE_TYPES, address
from denoise_kernels.cpu.target import host_targets
from kernels.cpu.guards import GuardedScratch, laid_out

ROWS, COLUMNS = 3, 5
SPEC = PatchSpec(PATCH, ROWS, COLUMNS, 0.003, 1e35, FAINTEST, BANDS, HIDDEN)
RNG = np.random.default_rng(0)
WEIGHTS = {name: np.float32(RNG.normal(size=shape) / shape[0] ** 0.5) for name, shape in SHAPES.items()}


def judged(image, target=None):
    corners, totals = PatchJudge(SPEC, WEIGHTS, None, target)(image.shape, image[:, :-1], image[:, 1:], image)
    return corners[:ROWS], corners[ROWS:], correlation.counted(*totals)


def expected_odds(image, tops, lefts):
    light = np.fmin(np.fmax(image.astype(np.float32).sum(axis=2), 0), 1e35)
    patches = [[light[top : top + PATCH, left : left + PATCH].ravel() for left in lefts] for top in tops]
    return correlation.log_odds(np.array(patches), WEIGHTS, np)


@pytest.mark.parametrize("target", host_targets(), ids=lambda target: target.vectors.name)
@pytest.mark.parametrize("dtype", SAMPLE_TYPES)
@pytest.mark.parametrize("shape", [(8, 8, 3), (9, 65, 1), (64, 40, 3)])
def test_it_gives_the_odds_that_numpy_does_and_stays_in_bounds(monkeypatch, target, dtype, shape):
    scratch = GuardedScratch(monkeypatch)
    monkeypatch.setattr(launcher, "uncleared", lambda size: (memory := scratch._allocate(size), address(memory)))
    values = gaussian_filter(np.random.default_rng(1).uniform(0, 250, shape), (0.5, 0.5, 0)).astype(dtype)
    tops, lefts, odds = judged(laid_out(values, (2, 0, 1), (-1, 2, 1))[0], target)
    assert odds == pytest.approx(expected_odds(values, tops, lefts), abs=1e-3)
    assert scratch.intact()


def test_bad_samples_and_black_patches_leave_the_odds_finite():
    image = np.random.default_rng(1).random((24, 40, 3), np.float32)
    image[:9], image[12::5, ::7, 0] = 0, np.resize([np.nan, np.inf, -np.inf, -5], (3, 6))
    tops, lefts, odds = judged(image)
    assert odds == pytest.approx(expected_odds(image, tops, lefts), abs=1e-3)


def test_patches_cover_a_smooth_picture_evenly_and_gather_on_its_rough_part():
    image = np.ones((60, 61, 1), np.float32)
    tops, lefts, _ = judged(image)
    assert (list(tops), list(lefts)) == ([5, 25, 45], [1, 13, 25, 38, 50])
    image[40:50, 10:20] = np.random.default_rng(1).random((10, 10, 1))
    tops, lefts, _ = judged(image)
    assert all(36 <= top <= 46 for top in tops) and all(5 <= left <= 16 for left in lefts)
