"""Finds a lightmap's charts, which are the connected parts of its mask, and how bright each is.

With their levels divided out, neighbouring charts look alike, and neither can brighten the other.
"""

from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr

from ...arrays.checks import Array
from ...arrays.samples import Operand
from ...devices.compute import Compute, Pixel

SAMPLES_PER_RUN = 8
FAINTEST_CHANNEL = 0.05
"""No channel's level is below this share of the chart's brightest channel."""
UNLIT = 1e-4
"""The level of a chart whose samples are all black."""


class Charts(NamedTuple):
    numbers: Array
    """For each pixel of the mask, its chart's number, as a float."""
    levels: Array
    """(charts, 1, channels). Their geometric mean is about 1, so dividing by them keeps the picture's exposure."""


class Runs(NamedTuple):
    """The unbroken stretches of the mask within its rows, in order. Each row is followed by one empty position."""

    starts: Array
    stops: Array
    pitch: int

    @classmethod
    def of(cls, mask: Array) -> "Runs":
        flat = np.concatenate([[False], np.pad(mask, ((0, 0), (0, 1))).ravel()])
        edges = np.flatnonzero(flat[1:] != flat[:-1])
        return cls(edges[::2], edges[1::2], mask.shape[1] + 1)


def find_charts(compute: Compute, color: Operand, mask: Array, limit: float) -> Charts:
    """The mask is not empty. Samples beyond `limit` count as black."""
    runs = Runs.of(mask)
    numbers = _connected(runs)
    lengths = np.diff(runs.starts[1:], prepend=0, append=len(mask) * runs.pitch)  # each up to the next run
    plane = np.repeat(numbers.astype(np.float32), lengths).reshape(len(mask), runs.pitch)[:, :-1]
    return Charts(plane, _levels(_run_peaks(compute, color, runs, limit), runs.stops - runs.starts, numbers)[:, None])


def _connected(runs: Runs) -> Array:
    """For each run, its chart's number. Runs that share a column in consecutive rows are joined."""
    first = np.searchsorted(runs.stops, runs.starts - runs.pitch, "right")
    counts = np.searchsorted(runs.starts, runs.stops - runs.pitch) - first
    lower = np.repeat(np.arange(len(first)), counts)
    upper, roots = first[lower] + _places(counts), np.arange(len(first))
    while (apart := roots[lower] != roots[upper]).any():
        lower, upper = lower[apart], upper[apart]
        np.minimum.at(roots, np.maximum(roots[lower], roots[upper]), np.minimum(roots[lower], roots[upper]))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
    return np.unique(roots, return_inverse=True)[1]


def _places(counts: Array) -> Array:
    """Counts from zero within each group, for groups of these sizes."""
    return np.asarray(np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts))


def _run_peaks(compute: Compute, color: Operand, runs: Runs, limit: float) -> Array:
    lengths = runs.stops - runs.starts
    counts = np.minimum(lengths, SAMPLES_PER_RUN)
    steps = ((_places(counts) + 0.5) * np.repeat(lengths / counts, counts)).astype(np.intp)
    rows, columns = np.divmod(np.repeat(runs.starts, counts) + steps, runs.pitch)
    sizes = compute.new(
        _sizes, [rows[None].astype(np.uint16), columns[None].astype(np.uint16), color, limit], compute.channels(color)
    )
    return np.stack([np.maximum.reduceat(channel, np.cumsum(counts) - counts) for channel in sizes[0].T], dtype=float)


def _sizes(row: Pixel, column: Pixel, color: Pixel, limit: Expr) -> Expr:
    size = abs(color.sampled(row, column))
    return size.if_at_most(limit, size, 0)


def _levels(peaks: Array, lengths: Array, numbers: Array) -> Array:
    """Geometric means over the lit runs, which a lamp cannot dominate.

    They go by each run's brightest sample. By its mean, the fireflies of a dark chart would outshine its neighbours.
    """
    areas, levels = np.bincount(numbers, lengths), []
    for channel in peaks:
        lit = np.bincount(numbers, lengths * (channel > 0))
        logarithms = np.bincount(numbers, lengths * np.log(channel, out=np.zeros_like(channel), where=channel > 0))
        levels.append(np.exp(logarithms / np.maximum(lit, 1)) * (lit > 0))
    table = np.stack(levels, 1)
    table = np.maximum(table, FAINTEST_CHANNEL * table.max(axis=1, keepdims=True))
    if (lit := table[:, 0] > 0).any():
        table /= np.exp(np.average(np.log(table[lit].mean(axis=1)), weights=areas[lit]))
    return np.where(lit[:, None], table.clip(1e-12, 1e12), UNLIT).astype(np.float32)
