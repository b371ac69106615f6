"""Reports how far a call has come."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from denoise_kernels.backend import Advance
from denoise_kernels.regions import Region

from .errors import Cancelled


@dataclass(frozen=True)
class Progress:
    fraction: float
    """From 0 to 1. It never falls, and is 1 on the last call."""
    region: Region | None = None
    """The part of the output that has just been finished, if any: `out[region.slices]`."""


ProgressCallback = Callable[[Progress], object]
"""Returning `False` cancels the call."""


def refuses(callback: ProgressCallback | None, at: Progress) -> bool:
    answer = callback(at) if callback else None
    return answer is False or answer is np.False_


def within(callback: ProgressCallback | None, start: float, stop: float) -> ProgressCallback | None:
    """For a call that takes the whole from `start` to `stop`."""
    return callback and (lambda at: callback(Progress(start + at.fraction * (stop - start))))


def reporter(callback: ProgressCallback | None) -> Advance:
    """The fraction never falls, even where work is begun again."""
    reached = 0.0

    def advance(fraction: float, finished: Region | None) -> None:
        nonlocal reached
        reached = max(reached, fraction)
        if refuses(callback, Progress(reached, finished)):
            raise Cancelled("the progress callback cancelled the call")

    return advance


def part(advance: Advance, start: float, stop: float, regions: bool = True) -> Advance:
    """For work that takes the whole from `start` to `stop`. Without `regions` it is not the output's last writer."""

    def advance_part(fraction: float, finished: Region | None) -> None:
        reached = stop if fraction >= 1 else start + fraction * (stop - start)
        if regions or reached < 1:
            advance(reached, finished if regions else None)

    return advance_part
