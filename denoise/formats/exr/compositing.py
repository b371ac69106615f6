"""Flattens deep pixels by the rules of OpenEXR's "Interpreting Deep Pixels", and does the reverse.

A flat pixel is a sum of its samples' colours, each times a *visibility* that depends only on alphas and depths.
This holds in untidy pixels too, so samples are never reordered, split or merged.
"""

import numpy as np

from ...arrays.checks import Array
from ..pfm import narrowed

OPAQUE = 1e100
"""This stands for the infinite optical depth of an alpha of 1."""
DARK = 200.0
"""No light that a float can hold passes this optical depth. Sums stop at it, to keep their precision."""
TINY, LARGEST = np.finfo(np.float32).tiny, np.finfo(np.float32).max
LEAST_ALPHA = np.float32(1e-12)
"""Samples share light by at least this alpha, so that a pixel of nothing but clear samples can take some."""


class Lists:
    """Tells which samples belong to which pixel. A pixel's samples follow one another in a flat array."""

    def __init__(self, counts: Array) -> None:
        self.counts, self._filled = counts, np.flatnonzero(counts)
        self.starts = (np.cumsum(counts) - counts)[self._filled]
        """The first sample of each pixel that has any."""

    def sums(self, samples: Array) -> Array:
        sums = np.zeros(len(self.counts), samples.dtype)
        sums[self._filled] = np.add.reduceat(samples, self.starts)
        return sums

    def spread(self, pixels: Array) -> Array:
        """Each pixel's value is given to all its samples."""
        return pixels.repeat(self.counts)

    def transmitted(self, optical_depths: Array) -> Array:
        """The share of each sample's light that passes those listed before it."""
        before = np.zeros(len(optical_depths))
        np.cumsum(np.minimum(optical_depths[:-1], DARK), dtype=np.float64, out=before[1:])
        before -= before[self.starts].repeat(self.counts[self._filled])
        return np.exp(-before.astype(np.float32))


class Coverage:
    """How one alpha channel hides samples.

    Alpha is clipped to 0..1, and counts as 0 if it is NaN. A sample whose depth is NaN lies behind all others.
    """

    @np.errstate(all="ignore")
    def __init__(self, lists: Lists, alpha: Array, front: Array, back: Array) -> None:
        self._lists, self._alpha = lists, np.fmin(np.fmax(alpha.astype(np.float32), 0), 1)
        self._optical_depths = -np.log1p(-self._alpha)
        front = np.fmax(np.fmin(front.astype(np.float32), LARGEST), -LARGEST)
        back = np.fmin(np.fmax(back.astype(np.float32), front), LARGEST)
        clashes = np.zeros(len(front), bool)
        clashes[1:] = (front[1:] < back[:-1]) | (back[1:] == front[:-1])  # The second finds points at one depth.
        clashes[lists.starts] = False
        untidy = lists.sums(clashes)
        if 8 * lists.counts[untidy].sum() > 7 * len(front):  # Picking out so few tidy pixels would save nothing.
            self._visibility = _untidy(lists, self._alpha, front, back).astype(np.float32)
            return
        self._visibility = lists.transmitted(self._optical_depths)
        if untidy.any():
            which = lists.spread(untidy)
            self._visibility[which] = _untidy(
                Lists(lists.counts[untidy]), self._alpha[which], front[which], back[which]
            )

    def flat_alpha(self) -> Array:
        return -np.expm1(-self._lists.sums(self._optical_depths))

    @np.errstate(all="ignore")
    def flattened(self, color: Array) -> Array:
        """A hidden sample has no effect, even if it is NaN."""
        flat = self._lists.sums(self._visibility * color)
        if np.isfinite(flat).all():
            return flat
        return self._lists.sums(self._visibility * np.where(self._visibility > 0, color, 0))

    @np.errstate(all="ignore")
    def redistributed(self, color: Array, wanted: Array) -> Array:
        """The samples' colours, changed so that they flatten to `wanted` wherever a pixel has any.

        Each takes a share of the change in proportion to its own light, which keeps their ratios and their signs.
        A pixel that is far too dark has no ratios worth keeping, so light that it lacks is shared by alpha. Hidden
        samples stay as they are, since the flat picture says nothing of them.
        """
        lists, stored, given = self._lists, color, color.astype(np.float32)
        flat, color, alpha = self.flattened(given), given, self._alpha + LEAST_ALPHA
        unchanged = (wanted == flat) | (np.isnan(wanted) & np.isnan(flat))
        if not np.isfinite(given).all():
            color = np.where(np.isfinite(given), given, 0)
            flat = self.flattened(color)
        is_signed = bool((color < 0).any())
        above, below = (self.flattened(np.maximum(it, 0)) for it in (color, -color)) if is_signed else (flat, 0)
        lacking = np.maximum(np.abs(wanted) - above - below, 0)
        total = (above + below + lacking).clip(TINY, LARGEST)
        # Gains are used, since subtracting nearly all of a firefly would leave mostly its rounding error.
        gain = lists.spread((lacking + 2 * below + wanted) / total)
        if is_signed:
            gain = np.where(color < 0, lists.spread((lacking + 2 * above - wanted) / total), gain)
        added = np.where(lacking > 0, (wanted - flat) * (lacking / total) / self.flattened(alpha), 0)
        result = narrowed(
            np.where(self._visibility > 0, color * gain + alpha * lists.spread(added), color), stored.dtype
        )
        np.copyto(result, stored, where=lists.spread(unchanged))
        return result


def _untidy(lists: Lists, alpha: Array, front: Array, back: Array) -> Array:
    """The visibility of samples that may be in any order, and may overlap.

    The distinct depths of a pixel cut it into *cells*: the plane at each depth, where points lie, and the slab
    behind that, which volumes fill. A cell's samples are mixed evenly, so they are all dimmed alike.
    """
    volumes, pixel = np.flatnonzero(back > front), lists.spread(np.arange(len(lists.counts), dtype=np.int64) << 32)
    depths = np.concatenate([front, back[volumes]]) + np.float32(0)  # The sum turns -0 into 0.
    bits = depths.view(np.int32)
    ranks = bits ^ ((bits >> 31) & 0x7FFFFFFF)  # These integers are in the order of the floats.
    keys, plane_of = np.unique(np.concatenate([pixel, pixel[volumes]]) + ranks, return_inverse=True)
    planes = np.empty(len(keys))
    planes[plane_of] = depths
    first, end, thickness = plane_of[: len(front)], plane_of[len(front) :], np.diff(planes, append=-np.inf).clip(0)
    start = first[volumes]

    optical_depths = np.minimum(-np.log1p(-alpha.astype(np.float64)), OPAQUE)
    emission = np.where(alpha > 0, optical_depths / alpha, 1)
    # An opaque volume is infinitely dense, whatever its length.
    lengths = np.where(alpha < 1, back.astype(np.float64) - front, 1)[volumes]
    densities, optical_depths[volumes] = optical_depths[volumes] / lengths, 0
    in_planes = np.bincount(first, optical_depths, len(planes))
    in_slabs = _covering(start, end, densities, len(planes)) * thickness

    nearest = np.minimum.reduceat(first, lists.starts)
    reaching = Lists(np.diff(nearest, append=len(planes))).transmitted(in_planes + in_slabs)
    visibility: Array = reaching[first] * _mean_transmittance(in_planes[first])
    seen_lengths = reaching * np.exp(-in_planes.clip(0, DARK)) * _mean_transmittance(in_slabs) * thickness
    visibility[volumes] = _range_sums(start, end, seen_lengths) / lengths
    visibility *= emission
    return visibility


def _mean_transmittance(optical_depths: Array) -> Array:
    """The share of a cell's own light that leaves it."""
    exponents = np.minimum(-optical_depths, -TINY)
    shares: Array = np.expm1(exponents.clip(-DARK, 0).astype(np.float32)) / exponents
    return shares


def _covering(first: Array, end: Array, values: Array, size: int) -> Array:
    """For each slab, the sum of the values of the ranges that cover it.

    This and `_range_sums` take a range's odd ends singly, and the rest in pairs. Visiting each slab of each range
    would take quadratic time, and differences of running sums would lose a thin fog beside a dense one.
    """
    sums: Array = np.bincount(first, values, size).astype(np.float64, copy=False)
    sums[::2] = np.bincount(end, values, size + 1)[1::2]
    first, end = (first + 1) >> 1, end >> 1
    if len(rest := np.flatnonzero(first < end)):
        sums += _covering(first[rest], end[rest], values[rest], (size + 1) // 2).repeat(2)[:size]
    return sums


def _range_sums(first: Array, end: Array, slabs: Array) -> Array:
    sums: Array = slabs[first] * (first & 1) + slabs[end - 1] * (end & 1)
    first, end = (first + 1) >> 1, end >> 1
    if len(rest := np.flatnonzero(first < end)):
        sums[rest] += _range_sums(first[rest], end[rest], slabs[:-1:2] + slabs[1::2])
    return sums
