"""Fills pixels that hold no light worth keeping, bad ones and those outside a mask, from their surroundings."""

from itertools import product

import numpy as np

from ...arrays.checks import Array
from ...arrays.samples import lattice

ABSURD = 1e10
"""A sample is absurd beyond this, both outright and as a multiple of the picture's middle. The sun is about 1e7
times as bright as a room."""
BLOCK, REACH = 256, 32
"""Holes are filled block by block, so that a few cost little, and from at least this far away."""


def bad_pixels(values: Array) -> Array:
    """Those with a sample that is NaN, infinite or absurd."""
    sizes = abs(lattice(values, 64))
    lit = sizes[(sizes > 0) & (sizes < np.inf)]
    middle = float(np.quantile(lit, 0.5, method="lower")) if lit.size else 1.0
    limit = min(ABSURD * max(middle, 1), float(np.finfo(np.float32).max))
    if -limit <= values.min() and values.max() <= limit:
        return np.zeros(values.shape[:2], bool)
    sound = abs(values) <= limit
    return np.asarray(~(sound[..., 0] & sound[..., values.shape[2] // 2] & sound[..., -1]))


def fill(images: list[Array], holes: Array) -> None:
    """In place. A hole takes the pixel that mirrors it across the nearest edge, so that noise goes on as noise."""
    from scipy.ndimage import distance_transform_edt

    for top, left in product(*(range(0, size, BLOCK) for size in holes.shape)):
        y, x = np.nonzero(holes[top : top + BLOCK, left : left + BLOCK])
        if not y.size:
            continue
        spots = np.array([y + top, x + left])
        start, stop = np.maximum(spots.min(1) - REACH, 0), spots.max(1) + REACH + 1
        around = holes[start[0] : stop[0], start[1] : stop[1]]
        if around.all():
            for image in images:
                image[*spots] = 0
            continue
        inside = spots - start[:, None]
        nearest = distance_transform_edt(around, return_distances=False, return_indices=True)[:, *inside]
        mirrored = np.clip(2 * nearest - inside - np.sign(nearest - inside), 0, np.array(around.shape)[:, None] - 1)
        source = np.where(around[*mirrored], nearest, mirrored) + start[:, None]
        for image in images:
            image[*spots] = image[*source]


def chart_levels(values: Array, mask: Array) -> Array:
    """For each pixel of the mask, the mean colour of its chart, which is a connected region of the mask.

    With their levels divided out, neighbouring charts look alike, and neither can brighten the other.
    """
    from scipy.ndimage import label

    charts, count = label(mask)
    flat, areas = charts.ravel(), np.maximum(np.bincount(charts.ravel(), minlength=count + 1), 1)
    means = np.stack(
        [np.bincount(flat, abs(plane).ravel(), count + 1) / areas for plane in values.transpose(2, 0, 1)], 1
    )
    means[0] = 1
    return np.asarray(np.maximum(means, 0.05 * means.max(axis=1, keepdims=True)).astype(np.float32)[charts])
