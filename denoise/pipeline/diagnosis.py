"""What small samples of a picture show: before the work, what it needs, and afterwards, how little was done."""

from typing import NamedTuple

import numpy as np

from ..arrays.checks import Array
from ..arrays.samples import Operand, middle, sample_of
from .runner import NetworkRunner

DIMMEST_MIDDLE = 1e-5
"""In a dimmer picture, the exposure's fixed idea of black would leave out pixels that count."""
OUT_OF_RANGE_SHARE = 0.25
LITTLE_CHANGE = 0.05
"""What 99 in 100 samples changed by at most, relative to their own size and a little of the picture's."""


class Diagnosis(NamedTuple):
    """Being grey or flat is only a suspicion until every pixel has been looked at."""

    grey: bool = False
    flat: bool = False
    middle: float = 0
    """The usual size of a sample, in a mode for light of any brightness."""
    out_of_range: bool = False
    """A mode for 0..1 was given a picture that would come out largely white."""

    @property
    def dim(self) -> bool:
        return 0 < self.middle < DIMMEST_MIDDLE

    @property
    def ordinary(self) -> bool:
        return not (self.grey or self.flat or self.dim or self.out_of_range)


def diagnose(runner: NetworkRunner, color: Operand) -> Diagnosis:
    if runner.options.exact:
        return Diagnosis()
    sample = sample_of(color, 16)
    for_unit_range = runner.step.mode in ("ldr", "srgb") and runner.options.scale is None
    first, last = sample[0, 0].tolist(), sample[-1, -1].tolist()  # These two pixels settle most pictures.
    maybe_grey = len(first) == 3 and not abs(first[0] - first[2]) > 0
    return Diagnosis(
        grey=maybe_grey and not (sample[..., :2] != sample[..., 1:])[~np.isnan(sample[..., 0])].any(),
        flat=first == last and bool((sample == sample[0, 0]).all()),
        middle=middle(sample) if runner.unbounded else 0,
        out_of_range=for_unit_range and bool(np.mean(sample > 1.05) > OUT_OF_RANGE_SHARE),
    )


def describe(runner: NetworkRunner, before: Array, after: Array) -> None:
    """Leave notices about the outcome, from the same sample of the input and of the result."""
    with np.errstate(all="ignore"):
        sizes = abs(before) + abs(after)
        changed = (2 * abs(after - before) > LITTLE_CHANGE * (sizes + 0.05 * middle(sizes)))[np.isfinite(sizes)]
    varied = (before != before[0, 0]).any()
    if varied and np.count_nonzero(changed) < 0.01 * changed.size and runner.options.strength == 1:
        runner.monitor.note(
            "little-removed",
            "almost nothing was removed: the picture is nearly clean, or its grain is not render noise, as in a "
            "photograph or a JPEG. If render noise remains, set noise to 'correlated'",
        )
