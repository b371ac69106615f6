"""Shares out progress by what work costs, so that a bar moves evenly through an animation.

A frame is denoised alone when it is first needed as a neighbour. The first frame of a shot therefore does that for
four frames, and the last three do it for none.
"""

from collections.abc import Iterable
from pathlib import Path

from ..files.items import Item
from ..files.request import Request
from ..notices import Notice
from ..progress import Monitor, ProgressCallback

ALONE, BLENDING, PASSES = 1.0, 1.0, 8.0
"""These are the costs of denoising a frame alone, of blending it, and of its light passes."""


def frame_cost(request: Request, unread: int) -> float:
    """The cost of a file's job, if it must first denoise this many frames alone."""
    return unread * ALONE + BLENDING + PASSES * request.passes if request.temporal else 1


def costs(request: Request, items: Iterable[Item]) -> dict[Path, float]:
    """The cost of each item, by its source, when they are taken in this order."""
    found, held = {}, set[Path]()
    for item in items:
        needed = {it.source for it in item.window}
        found[item.source], held = frame_cost(request, len(needed - held)), needed
    return found


class Pace:
    """Gives each step of one job the next stretch of its progress."""

    def __init__(self, progress: ProgressCallback | None, total: float) -> None:
        self._whole, self._total, self._spent = Monitor(progress), total, 0.0

    def step(self, cost: float, notices: list[Notice] | None = None) -> Monitor:
        start, self._spent = self._spent, min(self._total, self._spent + cost)
        return Monitor(self._whole.part(start / self._total, self._spent / self._total).follow, notices)

    def finish(self) -> None:
        self._whole.advance(1)
