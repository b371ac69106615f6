"""Transfer curves and exposure against their definitions."""

import numpy as np
import pytest

from denoise_kernels import pixels, reference
from denoise_kernels.expressions import SAMPLE, evaluate

CURVES = {"pu": (pixels.PU, 65504), "log": (pixels.LOG, 65504), "srgb": (pixels.SRGB, 1)}


@pytest.mark.parametrize(("curve", "top"), CURVES.values(), ids=CURVES)
def test_a_curve_rises_from_zero_to_one_and_inverts(curve, top):
    values = np.r_[0, np.geomspace(1e-8, top, 500)]
    encoded = evaluate(curve.forward(SAMPLE), values)
    assert encoded[0] == 0 and encoded[-1] == pytest.approx(1) and (np.diff(encoded) >= 0).all()
    np.testing.assert_allclose(evaluate(curve.inverse(SAMPLE), encoded), values, rtol=1e-5, atol=2e-7)


def test_exposure_takes_the_geometric_mean_of_lit_bins_to_middle_grey():
    image = np.repeat([2, 0, 8, np.nan, -5], 16)[None, :, None]
    assert reference.exposure(image, pixels.metered(SAMPLE)) == pytest.approx(0.18 / 4)
    assert reference.exposure(image * 0, pixels.metered(SAMPLE)) == 1
