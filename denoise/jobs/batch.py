"""`denoise_files`."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Unpack

from ..errors import OptionError
from ..files.frames import is_pattern, parse_frames
from ..files.items import Item
from ..files.request import FileArguments, Request
from ..formats.registry import output_format
from ..options import PathLike, check_path, paths_of
from ..progress import Monitor, ProgressCallback
from . import dask
from .discovery import Batch, Destination, plan_batch
from .processor import FileProcessor
from .qualities import Qualities
from .report import BatchReport, FileReport
from .staging import clear_leftovers
from .threads import Emit, Runner, run_here
from .watch import Watch


def denoise_files(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    average: bool = False,
    recursive: bool = False,
    frames: str | Iterable[int] | None = None,
    overwrite: bool = False,
    resume: bool = True,
    dry_run: bool = False,
    watch: bool = False,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
    on_file: Callable[[FileReport], object] | None = None,
    **arguments: Unpack[FileArguments],
) -> BatchReport:
    """Denoise files, folders and frame patterns into a folder, a frame pattern, or beside the inputs.

    A bad file is reported and the rest go on, so check `ok` on the result. Outputs that are up to date are
    skipped, unless `resume` is off, which treats each output as `denoise_file` does. With `average`, the inputs are
    renders of the same frames with different seeds, and each frame gets one output. `progress` and `on_file` are
    called on this thread; the other keywords are `denoise_file`'s or are described in docs/batches.md.
    """
    if watch and (dry_run or not resume):
        raise OptionError(f"--watch contradicts {'--dry-run' if dry_run else 'resume=False'}; drop one of them")
    if scheduler == "":
        raise OptionError("scheduler is empty; give an address such as tcp://HOST:8786")
    sources = paths_of("inputs", inputs)
    check_path("output", output)
    if not isinstance(frames, Iterable | None):
        raise OptionError(f"frames is {frames!r}; give a list of numbers, or a range such as '1001-1100'")
    wanted = None if frames is None else frozenset(parse_frames(frames) if isinstance(frames, str) else frames)
    processor = FileProcessor.of(*Request.split(arguments), overwrite, resume)
    if isinstance(processor.request.samples, list) and not average:
        raise OptionError("samples has several counts, which are for renders that are averaged; give one, or average")
    destination, guides, mode = Destination.of(output, sources), processor.named_guides, arguments.get("mode")
    again = processor.request.again or arguments.get("strength") == 0
    batch = Batch(sources, destination, recursive, wanted, guides, mode, average, processor.needs, again)
    collector = ReportCollector(progress, on_file)
    with nullcontext(run_here) if scheduler is None or dry_run else dask.connected(scheduler) as runner:
        if watch:
            _watch(batch, processor, runner, collector)
        else:
            _once(batch, processor, None if dry_run else runner, collector)
    collector.monitor.advance(1)
    return BatchReport(tuple(sorted(collector.reports.values(), key=lambda report: report.input)))


def names_one_file(inputs: Sequence[str], output: str | None) -> bool:
    """Whether these are one input file and one output file, as `denoise_file` takes them."""
    source = Path(inputs[0])
    if len(inputs) > 1 or os.path.isdir(source) or is_pattern(source):  # noqa: PTH112
        return False
    path, kind = Destination.of(output, [source])
    if output and kind == "folder" and path.suffix and not output.endswith(("/", os.sep)) and not path.is_dir():
        output_format(path)  # out.bmp is more likely a format that we lack than a new folder.
    return kind in ("beside", "file")


class ReportCollector:
    """Keeps each file's latest report, and tells the caller."""

    def __init__(self, progress: ProgressCallback | None, on_file: Callable[[FileReport], object] | None) -> None:
        self.reports: dict[Path, FileReport] = {}
        self.monitor, self._on_file = Monitor(progress), on_file

    def add(self, report: FileReport) -> None:
        self.reports[report.input] = report
        if self._on_file:
            self._on_file(report)


def _once(batch: Batch, processor: FileProcessor, runner: Runner | None, collector: ReportCollector) -> None:
    """Run the batch as it is now. With no runner, only report what is to be done."""
    plan, pending = plan_batch(batch), []
    for report in (*plan.absent, *plan.settled):
        collector.add(report)
    qualities = Qualities(plan.items, processor)
    for index, item in enumerate(plan.items):
        collector.monitor.advance(0 if runner else index / len(plan.items))
        report = qualities.checked(item, processor.review(item) if runner else processor.rehearse(item))
        if runner and report.status == "planned":
            pending.append(item)
        else:
            collector.add(report)
    if runner and pending:
        settled = len(collector.reports)

        def tick(under_way: float) -> None:
            collector.monitor.advance((len(collector.reports) - settled + under_way) / len(pending))

        clear_leftovers(pending)
        runner(processor, pending, collector.add, tick)


def _watch(batch: Batch, processor: FileProcessor, runner: Runner, collector: ReportCollector) -> None:
    expected = len(batch.frames or ()) * len(batch.inputs)

    def tick(_under_way: float = 0) -> None:
        collector.monitor.advance(len(collector.reports) / expected if expected else 0)

    def run(processor: FileProcessor, items: Sequence[Item], emit: Emit) -> None:
        clear_leftovers(items)
        runner(processor, items, emit, tick)

    Watch(batch, processor, run, collector.add).follow(tick)
