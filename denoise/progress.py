"""Reports how far a call has come."""

from collections.abc import Callable
from dataclasses import dataclass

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


def share(callback: ProgressCallback | None, index: int, count: int, regions: bool = True) -> Advance:
    """The reporter for one of `count` equal parts of a call."""

    def advance(fraction: float, finished: Region | None) -> None:
        if callback and callback(Progress((index + fraction) / count, finished if regions else None)) is False:
            raise Cancelled("the progress callback cancelled the call")

    return advance
