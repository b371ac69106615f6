"""Measures one exposure from a small sample, for several images that must share it."""

import numpy as np

from denoise_kernels import pixels, reference
from denoise_kernels.expressions import SAMPLE

from .checks import Array, color_channels
from .samples import lattice, plain, values_of

METERED_SHARE, HEADROOM = 0.99, 16
"""No sample is metered as more than this many times that quantile, so that a small lamp hardly moves the exposure."""


def measured_scale(denoised: Array, noisy: Array) -> float:
    """The network's own metering, of a lattice of pixels. No small share of them decides it, however bright or dim."""
    sample, given = (np.abs(values_of(plain(lattice(image, 64)))) for image in (denoised, noisy))
    sample = np.nan_to_num(sample).astype(np.float64)
    lit = sample[(given > 0) & (sample > 0)]  # the network leaves a faint haze on a black background
    if not lit.size:
        return 1.0
    unit, highest = np.quantile(lit, [0.5, METERED_SHARE])
    relative = np.minimum(sample, min(highest * HEADROOM, unit * 1e30)) / unit
    return float(reference.exposure(color_channels(relative), pixels.metered(SAMPLE)) / unit)
