"""Corrects motion that is slightly off everywhere: too long or too short, or shifted by a camera's jitter.

The error is fitted to a scatter of pixels by robust least squares, on the slopes of their features.
"""

import numpy as np

from denoise_kernels.cpu.warps import Field

from ..arrays.checks import Array
from . import probes
from .frame import Frame

STEPS, SETTLED_PIXELS = 12, 0.005
CERTAIN = 4.0
"""Motion is left as it is unless the picture disagrees by this many standard errors."""
MOST_STRETCH = 2.5
"""Motion whose length is off by a larger factor is not the picture's at all."""


def calibrated(source: Frame, target: Frame, field: Field, points: Array, least_pixels: float) -> Field:
    """Returns the field with the length and the shift that fit the picture at those pixels of `source`.

    A correction whose root mean square is below `least_pixels` is not made.
    """
    offsets = probes.offsets(field, points)
    seen = probes.inside(target, points + offsets)
    points, offsets = points[:, seen], offsets[:, seen]
    if not seen.any():
        return field
    # For each pixel, this is how it moves with each unknown: the stretch, and the shifts across and down.
    vectors = offsets - field.shift[:, None]
    moves = np.stack([vectors, *(np.broadcast_to(axis[:, None], vectors.shape) for axis in np.eye(2))], axis=2)
    here, slopes = probes.features(source, points, source), probes.slopes(source, points, source, 1)
    effects = np.einsum("apf,apu->pfu", slopes / 2, moves)

    def pixels(change: Array) -> float:
        return float(np.sqrt(np.square(moves @ change).sum(axis=0).mean()))

    correction = np.zeros(3)
    for step in range(STEPS):
        errors = here - probes.features(target, points + offsets + moves @ correction, source)
        weights = 1 / (np.square(errors).sum(axis=1) + probes.MISMATCH)
        pulls = np.einsum("pfu,pf,p->pu", effects, errors, weights)
        total = pulls.sum(axis=0)
        if not step and total @ np.linalg.pinv(pulls.T @ pulls) @ total < CERTAIN**2:
            return field
        weighted = (effects * np.sqrt(weights)[:, None, None]).reshape(-1, 3)
        correction += (change := np.linalg.solve(weighted.T @ weighted + np.eye(3), total))
        if pixels(change) < SETTLED_PIXELS:
            break

    stretch, *shift = correction
    if not 1 / MOST_STRETCH < 1 + stretch < MOST_STRETCH or pixels(correction) < least_pixels:
        return field
    return Field(field.vectors, field.factors * (1 + stretch), field.shift + shift)
