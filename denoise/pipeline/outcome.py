"""Says what was done to a picture, and when that was next to nothing."""

import numpy as np

from ..arrays.checks import Array
from .runner import NetworkRunner

LITTLE_CHANGE = 0.05
"""What 99 in 100 samples changed by at most, relative to their own size and a little of the picture's."""


def describe(runner: NetworkRunner, before: Array, after: Array, correlated: bool) -> None:
    """From the same sample of the input and of the result."""
    if correlated and runner.options.noise == "auto":
        runner.note("correlated-noise", "neighbouring pixels share their noise, so it was removed on sub-grids first")
    with np.errstate(all="ignore"):
        sizes = abs(before) + abs(after)
        finite = np.isfinite(sizes)
        changed = 2 * abs(after - before)[finite] > LITTLE_CHANGE * (
            sizes[finite] + 0.05 * sizes[finite].sum() / sizes.size
        )
    if (
        (before != before[0, 0]).any()
        and np.count_nonzero(changed) < 0.01 * changed.size
        and runner.options.strength == 1
    ):
        runner.note(
            "little-removed",
            "almost nothing was removed: the picture is nearly clean, or its grain is not render noise, as in a "
            "photograph or a JPEG. If it is a render with a wide pixel filter, set noise to 'correlated'",
        )
