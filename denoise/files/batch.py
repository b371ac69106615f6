"""`denoise_files`."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Unpack

from denoise_weights.atomic import remove_leftovers

from ..denoiser import warm_denoiser
from ..errors import OptionError
from ..options import OptionArguments, PathLike
from ..progress import ProgressCallback, share
from . import records
from .frames import parse_frames
from .job import Item
from .plan import Batch, plan_batch
from .report import BatchReport, FileReport
from .runners import Reports, Tick, run_here, run_on_farm
from .selection import Request
from .task import Task
from .watch import watch as watch_batch


def denoise_files(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    recursive: bool = False,
    frames: str | Iterable[int] | None = None,
    albedo: PathLike | None = None,
    normal: PathLike | None = None,
    layer: str | None = None,
    no_guides: bool = False,
    overwrite: bool = False,
    dry_run: bool = False,
    watch: bool = False,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
    on_file: Callable[[FileReport], object] | None = None,
    **options: Unpack[OptionArguments],
) -> BatchReport:
    """Denoise files, folders and frame patterns into a folder, a frame pattern, or beside the inputs.

    A bad file is reported and the rest go on, so check `ok` on the result. Outputs that are up to date are
    skipped. `progress` and `on_file` are called on this thread; the other keywords are `denoise_file`'s or
    are described in docs/batches.md.
    """
    if watch and dry_run:
        raise OptionError("watch contradicts dry_run; drop one of them")
    sources = [Path(source) for source in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    wanted = None if frames is None else frozenset(parse_frames(frames) if isinstance(frames, str) else frames)
    batch = Batch(sources, None if output is None else Path(output), recursive, wanted)
    warm_denoiser(options)  # so that bad options or weights fail once, here
    task = Task.of(Request(layer, albedo, normal, no_guides), options, overwrite)
    runner = run_here if scheduler is None else partial(run_on_farm, scheduler=scheduler)
    advance, reports = share(progress, 0, 1), dict[Path, FileReport]()

    def run(task: Task, items: Sequence[Item], tick: Tick) -> Reports:
        remove_leftovers(path for item in items for path in (item.output, records.record_path(item.output)))
        return runner(task, items, tick)

    def once() -> Reports:
        items, settled = plan_batch(batch)
        yield from settled
        pending = []
        for item in items:
            advance(0, None)
            if (report := task.review(item)).status == "planned" and not dry_run:
                pending.append(item)
            else:
                yield report
        before, reached = len(reports), 0.0

        def tick(under_way: float) -> None:
            nonlocal reached
            reached = max(reached, (len(reports) - before + under_way) / len(pending))
            advance(reached, None)

        if pending:
            yield from run(task, pending, tick)

    def idle(_: float = 0) -> None:
        advance(min(1, len(reports) / len(wanted) / len(sources)) if wanted else 0, None)

    with closing(watch_batch(batch, task, partial(run, tick=idle), idle) if watch else once()) as stream:
        for report in stream:
            reports[report.input] = report
            if on_file:
                on_file(report)
    advance(1, None)
    return BatchReport(tuple(sorted(reports.values(), key=lambda report: report.input)))
