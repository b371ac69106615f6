"""Reports how far a call has come."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from denoise_kernels.regions import Region

from .errors import Cancelled
from .notices import Notice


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


class Monitor:
    """Follows one job or a part of it: reports its progress, stops it when cancelled, and collects its notices."""

    def __init__(self, callback: ProgressCallback | None = None, notices: list[Notice] | None = None) -> None:
        self.notices = [] if notices is None else notices
        self._callback, self._whole, self._reached = callback, self, 0.0
        self._start, self._stop, self._last = 0.0, 1.0, True
        self._earlier_notices = len(self.notices)

    def part(self, start: float, stop: float, last: bool = False) -> "Monitor":
        """For work that takes this one from `start` to `stop`.

        Only the `last` work, after which nothing touches the result, reports finished regions and the end.
        """
        part = object.__new__(Monitor)  # `copy` takes several times as long.
        part.__dict__.update(self.__dict__)
        part._start, part._stop, part._last = self._overall(start), self._overall(stop), self._last and last
        return part

    def advance(self, fraction: float, finished: Region | None = None) -> None:
        """The reported fraction never falls, even where work is begun again. Raises `Cancelled`."""
        whole, reached = self._whole, self._overall(fraction)
        if self._last or reached < 1:
            whole._reached = max(whole._reached, reached)
            if self._callback and refuses(self._callback, Progress(whole._reached, finished if self._last else None)):
                raise Cancelled("the progress callback cancelled the call")

    def check(self) -> None:
        """Give the caller a chance to cancel."""
        self.advance(0)

    def follow(self, progress: Progress) -> None:
        """This is the `progress` callback for a call that makes up this part."""
        self.advance(progress.fraction)

    def note(self, code: str, message: str) -> None:
        """A notice that this job has given already is not repeated."""
        if (notice := Notice(code, message)) not in self.notices[self._earlier_notices :]:
            self.notices.append(notice)

    @property
    def ended(self) -> bool:
        return self._whole._reached >= 1

    def _overall(self, fraction: float) -> float:
        return self._stop if fraction >= 1 else self._start + fraction * (self._stop - self._start)
