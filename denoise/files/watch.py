"""Takes frames as a running render finishes them."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from .job import Item
from .plan import Batch, plan_batch
from .report import FileReport
from .runners import Reports
from .task import Task

POLL_S = 0.25
SETTLE_S = 1.0
"""A frame and its guides must have stayed as they are for this long."""
PATIENCE_S = 30.0
"""A file that fails is taken for one that is still being written, until it has not changed for this long."""


def watch(
    batch: Batch, task: Task, run: Callable[[Task, Sequence[Item]], Reports], idle: Callable[[], None]
) -> Reports:
    """Ends when every frame of `batch.frames` is settled in every input; with no frames, only by an exception.

    A frame that changes afterwards, or gains a guide, replaces the output that this same watch made of it.
    """
    seen: dict[Path, tuple[object, float]] = {}
    tried: dict[Path, object] = {}
    held: dict[Path, FileReport] = {}
    reported: set[Path] = set()
    ours: set[Path] = set()
    while True:
        plan, now = plan_batch(batch, waiting=True), time.monotonic()
        for item in plan.items:
            with suppress(OSError):
                state = [(path, (status := path.stat()).st_size, status.st_mtime_ns) for path in task.inputs(item)]
                if seen.get(item.source, (None,))[0] != state:
                    seen[item.source] = state, now
        quiet = [item for item in plan.items if item.source in seen and now - seen[item.source][1] >= SETTLE_S]
        ready = [item for item in quiet if tried.get(item.source) != seen[item.source][0]]
        tried |= {item.source: seen[item.source][0] for item in ready}
        news = [report for report in plan.settled if report.status == "failed" and report.input not in reported]
        fresh, again = ([item for item in ready if (item.source in ours) == own] for own in (False, True))
        for items, attempt in ((fresh, task), (again, replace(task, overwrite=True))):
            if not items:
                continue
            with closing(run(attempt, items)) as reports:
                for report in reports:
                    held.pop(report.input, None)
                    if report.status == "failed":
                        held[report.input] = report
                        continue
                    reported.add(report.input)
                    if report.status == "done":
                        ours.add(report.input)
                    yield report
        news += [held.pop(source) for source in list(held) if now - seen[source][1] >= PATIENCE_S]
        reported |= {report.input for report in news}
        yield from news
        if batch.frames is not None and not held and len(quiet) == len(plan.items):
            plans = (plan_batch(batch._replace(inputs=[source]), waiting=True).items for source in batch.inputs)
            if all({item.frame for item in items if item.source in reported} >= {*batch.frames} for items in plans):
                return
        idle()
        time.sleep(POLL_S)
