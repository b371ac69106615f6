"""Takes frames as a running render finishes them."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic, sleep

from ..files.items import Item, frames_in_order
from ..temporal import RADIUS
from .discovery import Batch, plan_batch
from .report import FileReport
from .task import Task
from .threads import Emit

POLL_S = 0.25
REST_PER_SCAN = 10
"""In a large folder, rest this many times as long as looking took: the render needs the cores."""
SETTLE_S = 1.0
"""A frame and its guides must have stayed as they are for this long."""
PATIENCE_S = 30.0
"""How long a file that fails is taken for one still being written, and a frame waits for its neighbours' guides."""


@dataclass
class Watched:
    state: Sequence[tuple[Path, int, int]] = ()
    """The size and time of each of the frame's files."""
    since: float = 0
    tried: bool = False
    """Whether it has been run in this state."""
    failure: FileReport | None = None
    """Held back, since the file may only be unfinished."""
    ours: bool = False
    """Whether this watch wrote the output, which it may therefore replace when the frame or its guides change."""


class Watch:
    def __init__(self, batch: Batch, task: Task, run: Callable[[Task, Sequence[Item], Emit], None], emit: Emit) -> None:
        self._batch, self._task, self._run, self._emit = batch, task, run, emit
        self._frames = defaultdict[Path, Watched](Watched)
        self._refused: set[FileReport] = set()

    def follow(self, idle: Callable[[], None]) -> None:
        """Returns when every input's `batch.frames` are settled. With no frames, only an exception ends it."""
        try:
            while True:
                start = monotonic()
                plan = plan_batch(self._batch)
                self._look(plan.items)
                rest_s = max(POLL_S, REST_PER_SCAN * (monotonic() - start))
                for report in plan.settled:
                    if report.status == "failed" and report not in self._refused:
                        self._refused.add(report)
                        self._emit(report)
                self._denoise(self._ready(plan.items, start))
                self._report_failures(start - PATIENCE_S)
                frames = (self._frames[item.source] for item in plan.items)
                if plan.complete and all(frame.tried and not frame.failure for frame in frames):
                    return
                for _ in range(round(rest_s / POLL_S)):
                    idle()
                    sleep(POLL_S)
        finally:
            self._report_failures(monotonic())

    def _look(self, items: Sequence[Item]) -> None:
        for item in items:
            state = []
            with suppress(OSError):  # running it will say what is wrong
                state = [(path, (it := path.stat()).st_size, it.st_mtime_ns) for path in self._task.inputs(item)]
            frame = self._frames[item.source]
            if frame.state != state:
                frame.state, frame.since, frame.tried = state, monotonic(), False

    def _ready(self, items: Sequence[Item], now: float) -> list[Item]:
        """A frame with fewer files than another of its sequence is probably about to get its guides."""
        counts = {item.source: len(self._task.inputs(item._replace(before=(), after=()))) for item in items}
        most_files = defaultdict[str, int](int)
        for item in items:
            most_files[_sequence(item)] = max(most_files[_sequence(item)], counts[item.source])

        def is_ready(item: Item) -> bool:
            frame = self._frames[item.source]
            whole = counts[item.source] == most_files[_sequence(item)] and not self._awaits_neighbours(item)
            return not frame.tried and now - frame.since >= (SETTLE_S if whole else PATIENCE_S)

        return list(filter(is_ready, items))

    def _awaits_neighbours(self, item: Item) -> bool:
        """Without a range of frames, any later one may yet come."""
        if not self._batch.temporal or item.frame is None:
            return False
        sides = (item.before, -1), (item.after, 1)
        lacking = [item.frame + way * (len(side) + 1) for side, way in sides if len(side) < RADIUS]
        return any(n > item.frame if self._batch.frames is None else n in self._batch.frames for n in lacking)

    def _denoise(self, items: Sequence[Item]) -> None:
        again = [item for item in items if self._frames[item.source].ours]
        fresh = [item for item in items if not self._frames[item.source].ours]
        for task, group in ((self._task, fresh), (replace(self._task, overwrite=True), again)):
            pending = []
            for item in group:
                if (report := task.review(item)).status == "planned":
                    pending.append(item)
                else:
                    self._finished(report)
            if pending:
                self._run(task, pending, self._finished)

    def _finished(self, report: FileReport) -> None:
        frame = self._frames[report.input]
        frame.tried, frame.failure = True, report if report.status == "failed" else None
        if not frame.failure and not (frame.ours and report.status == "skipped"):
            frame.ours |= report.status == "done"
            self._emit(report)

    def _report_failures(self, unchanged_since: float) -> None:
        """One that has gone was a renderer's temporary file."""
        for source, frame in self._frames.items():
            if frame.failure and frame.since <= unchanged_since:
                failure, frame.failure = frame.failure, None
                if os.path.lexists(source):
                    self._emit(failure)


def _sequence(item: Item) -> str:
    return frames_in_order(item)[0]
