"""`denoise_files`."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Unpack

from ..denoiser import warm_denoiser
from ..errors import OptionError
from ..files.frames import parse_frames
from ..files.items import Item
from ..files.request import FileArguments, Request
from ..options import PathLike
from ..progress import ProgressCallback, reporter
from . import dask, records
from .discovery import Batch, Destination, plan_batch
from .report import BatchReport, FileReport
from .task import Task
from .threads import Emit, Runner, run_here
from .watch import Watch


def denoise_files(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    recursive: bool = False,
    frames: str | Iterable[int] | None = None,
    overwrite: bool = False,
    dry_run: bool = False,
    watch: bool = False,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
    on_file: Callable[[FileReport], object] | None = None,
    **arguments: Unpack[FileArguments],
) -> BatchReport:
    """Denoise files, folders and frame patterns into a folder, a frame pattern, or beside the inputs.

    A bad file is reported and the rest go on, so check `ok` on the result. Outputs that are up to date are
    skipped. `progress` and `on_file` are called on this thread; the other keywords are `denoise_file`'s or
    are described in docs/batches.md.
    """
    if watch and dry_run:
        raise OptionError("watch contradicts dry_run; drop one of them")
    if scheduler == "":
        raise OptionError("scheduler is empty; give an address such as tcp://HOST:8786")
    sources = [Path(source) for source in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    wanted = None if frames is None else frozenset(parse_frames(frames) if isinstance(frames, str) else frames)
    request, options = Request.split(arguments)
    warm_denoiser(options)  # so that bad options or weights fail once, here
    task = Task.of(request, options, overwrite)
    batch = Batch(sources, Destination.of(output, sources), recursive, wanted, task.named_guides, request.temporal)
    ledger = Ledger(progress, on_file)
    with nullcontext(run_here) if scheduler is None or dry_run else dask.connected(scheduler) as runner:
        if watch:
            _watch(batch, task, runner, ledger)
        else:
            _once(batch, task, None if dry_run else runner, ledger)
    ledger.advance(1)
    return BatchReport(tuple(sorted(ledger.reports.values(), key=lambda report: report.input)))


class Ledger:
    """Keeps each file's latest report, and tells the caller."""

    def __init__(self, progress: ProgressCallback | None, on_file: Callable[[FileReport], object] | None) -> None:
        self.reports: dict[Path, FileReport] = {}
        self._progress, self._on_file, self._reached = reporter(progress), on_file, 0.0

    def add(self, report: FileReport) -> None:
        self.reports[report.input] = report
        if self._on_file:
            self._on_file(report)

    def advance(self, fraction: float) -> None:
        self._reached = min(1, max(self._reached, fraction))
        self._progress(self._reached, None)


def _once(batch: Batch, task: Task, runner: Runner | None, ledger: Ledger) -> None:
    """With no runner, it only says what is to be done."""
    plan, pending = plan_batch(batch), []
    for report in (*plan.absent, *plan.settled):
        ledger.add(report)
    for item in plan.items:
        ledger.advance(0)
        report = task.review(item)
        if runner and report.status == "planned":
            pending.append(item)
        else:
            ledger.add(report)
    if runner and pending:
        settled = len(ledger.reports)

        def tick(under_way: float) -> None:
            ledger.advance((len(ledger.reports) - settled + under_way) / len(pending))

        records.clear_leftovers(item.output for item in pending)
        runner(task, pending, ledger.add, tick)


def _watch(batch: Batch, task: Task, runner: Runner, ledger: Ledger) -> None:
    expected = len(batch.frames or ()) * len(batch.inputs)

    def tick(_under_way: float = 0) -> None:
        ledger.advance(len(ledger.reports) / expected if expected else 0)

    def run(task: Task, items: Sequence[Item], emit: Emit) -> None:
        records.clear_leftovers(item.output for item in items)
        runner(task, items, emit, tick)

    Watch(batch, task, run, ledger.add).follow(tick)
