"""Takes frames as a running render finishes them."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic, sleep

from ..errors import FileError
from ..files import frames
from ..files.items import Item, frames_in_order
from ..formats.registry import open_picture
from ..formats.unfinished import has_blank, has_hole
from ..notices import Notice
from ..temporal import RADIUS
from .changes import WatchedFile
from .discovery import Batch, Plan, plan_batch
from .processor import FileProcessor
from .qualities import Qualities
from .report import FileReport, failed
from .threads import Emit

POLL_S = 0.25
REST_PER_SCAN = 10
"""In a large folder, the watch rests this many times as long as looking took, since the render needs the cores."""
SETTLE_S = 1.0
"""A frame and its guides must have stayed as they are for this long."""
PATIENCE_S = 30.0
"""A frame that seems unfinished or incomplete is waited for until it has not changed for this long."""

Run = Callable[[FileProcessor, Sequence[Item], Emit], None]


@dataclass
class WatchedFrame:
    state: Sequence[tuple[WatchedFile, int]] = ()
    """Each of the frame's files, with its version."""
    since: float = 0
    tried: bool = False
    """Whether it has been run in this state."""
    blank: Sequence[WatchedFile] = ()
    """Those of its files that may still have to be filled in."""
    failure: FileReport | None = None
    """A failure is held back for a while, since the file may only be unfinished."""
    done: FileReport | None = None
    """The report of the output that this watch last made of it."""
    reported: FileReport | None = None


class Watch:
    def __init__(self, batch: Batch, processor: FileProcessor, run: Run, emit: Emit) -> None:
        self._batch, self._processor, self._run, self._emit = batch, processor, run, emit
        self._frames = defaultdict[Path, WatchedFrame](WatchedFrame)
        self._files: dict[Path, WatchedFile] = {}

    def follow(self, idle: Callable[[], None]) -> None:
        """Return when every input's `batch.frames` are settled. With no frames, only an exception ends it."""
        plan = Plan()
        try:
            while True:
                start = monotonic()
                plan = plan_batch(self._batch)
                for item in plan.items:
                    self._look(item)
                rest_s = max(POLL_S, REST_PER_SCAN * (monotonic() - start))
                for report in plan.settled:
                    if report.status == "failed":
                        self._report(report)
                    elif report.input in self._frames:  # It failed while half written, and has proved to be a pass.
                        self._frames[report.input].failure = None
                self._report_failures(start)
                watched = (self._frames[item.source] for item in plan.items)
                if all(it.tried and not it.failure for it in watched) and (plan.complete or self._gives_up(plan)):
                    return
                if not self._denoise(self._ready(plan.items, start), plan):  # Work is followed by a fresh look.
                    for _ in range(round(rest_s / POLL_S)):
                        idle()
                        sleep(POLL_S)
        finally:
            self._report_the_rest(plan)

    def _file(self, path: Path, closely: bool = False) -> WatchedFile:
        file = self._files.setdefault(path, WatchedFile(path))
        file.look(monotonic(), closely)
        return file

    def _look(self, item: Item, closely: bool = False) -> bool:
        """Whether the frame is as it was. If it is not, its waiting begins anew."""
        files = [self._file(path, closely) for path in self._processor.inputs(item)]
        frame, state = self._frames[item.source], [(file, file.version) for file in files]
        if frame.state == state:
            return True
        frame.state, frame.since, frame.tried, frame.blank = state, monotonic(), False, ()
        return False

    def _ready(self, items: Sequence[Item], now: float) -> list[Item]:
        """A frame with fewer files than another of its sequence is probably about to get its guides.

        A file that is named like a pass may be about to get its picture, unless its sequence has proved a render.
        """
        proved = {_sequence(item) for item in items if self._frames[item.source].reported}
        counts = {item.source: len(self._processor.inputs(item._replace(before=(), after=()))) for item in items}
        most_files = defaultdict[str, int](int)
        for item in items:
            most_files[_sequence(item)] = max(most_files[_sequence(item)], counts[item.source])

        def is_ready(item: Item) -> bool:
            frame = self._frames[item.source]
            whole = counts[item.source] == most_files[_sequence(item)] and not self._awaits_neighbours(item)
            doubtful = (item.may_be_pass and _sequence(item) not in proved) or self._awaits_passes(item)
            settled = now - frame.since >= (SETTLE_S if whole and not doubtful else PATIENCE_S)
            return not frame.tried and settled and not _is_filling(frame, now)

        return list(filter(is_ready, items))

    def _awaits_passes(self, item: Item) -> bool:
        """Nothing tells when the first set of a shot is complete, until the next frame begins."""
        if not item.only_frame or item.passes:
            return bool(item.lacking or item.only_frame)
        try:
            return self._processor.request.passes and len(open_picture(item.source).layers) == 1
        except FileError:
            return False

    def _awaits_neighbours(self, item: Item) -> bool:
        """Without a range of frames, any later one may yet come."""
        if not self._processor.request.temporal or item.frame is None:
            return False
        sides = (item.before, -1), (item.after, 1)
        lacking = [item.frame + way * (len(side) + 1) for side, way in sides if len(side) < RADIUS]
        return any(n > item.frame if self._batch.frames is None else n in self._batch.frames for n in lacking)

    def _denoise(self, items: Sequence[Item], plan: Plan) -> bool:
        """Whether any of them was run or settled."""
        groups = {own: [it for it in items if bool(self._frames[it.source].done) == own] for own in (False, True)}
        ran, qualities = [], Qualities(plan.items if items else (), self._processor)
        for own, group in groups.items():
            processor = replace(self._processor, refresh=own)
            if pending := [item for item in group if self._is_due(item, processor, qualities)]:
                self._run(processor, pending, self._finished)
                ran += pending
        settled = any(self._frames[item.source].tried for item in items)
        for item in ran:
            self._look(item, closely=True)
        return settled

    def _is_due(self, item: Item, processor: FileProcessor, qualities: Qualities) -> bool:
        """Whether to denoise it now. One that has no need of it, or cannot be, is settled here."""
        frame = self._frames[item.source]
        if (held_back := qualities.checked(item, report := processor.review(item))) != report:
            frame.tried = True  # No change to its files would mend this, so it is reported at once.
            self._report(held_back)
            return False
        if report.status == "planned":
            try:
                if not self._look(item, closely=True):
                    return False
                frame.blank = [file for file, _ in frame.state if file.path.is_file() and has_blank(file.path)]
                if _is_filling(frame, monotonic()):
                    return False
                if not (holed := next((file.path for file in frame.blank if has_hole(file.path)), None)):
                    return True
                raise FileError(f"part of {holed} has never been written. If it is whole, denoise it without --watch")
            except (FileError, OSError) as error:
                report = failed(item.source, item.output, error)
        self._finished(report)
        return False

    def _finished(self, report: FileReport) -> None:
        frame = self._frames[report.input]
        frame.tried, frame.failure = True, report if report.status == "failed" else None
        if report.status == "done":
            doubt = f"is partly blank and did not change for {PATIENCE_S:g} s, so it was taken as finished"
            notices = (Notice("partly-blank", f"{file.path} {doubt}") for file in frame.blank)
            frame.done, frame.reported = replace(report, notices=(*report.notices, *notices)), None
        if not frame.failure:
            self._report(frame.done if frame.done and report.status != "stale" else report)

    def _report(self, report: FileReport) -> None:
        frame = self._frames[report.input]
        if frame.reported != report:
            frame.reported = report
            self._emit(report)

    def _report_failures(self, now: float | None) -> None:
        """Report those that have lasted until `now`, or all. A file that has gone was a renderer's temporary one."""
        for source, frame in self._frames.items():
            if frame.failure and (now is None or (frame.tried and now - frame.since >= PATIENCE_S)):
                failure, frame.failure = frame.failure, None
                if os.path.lexists(source):
                    self._report(failure)

    def _report_the_rest(self, plan: Plan) -> None:
        """Being stopped is the usual end of a watch without frames, so it must tell what it has left undone."""
        for item in plan.items if self._batch.frames is None else ():
            frame = self._frames[item.source]
            if not (frame.tried or frame.failure) and self._processor.review(item).status != "skipped":
                reason = f"the watch was stopped before {item.source} was denoised; run again"
                frame.failure = FileReport(item.source, item.output, "failed", reason)
        self._report_failures(None)
        if not any(frame.reported for frame in self._frames.values()):  # The ignored files say why nothing was done.
            for report in plan.settled:
                self._report(report)

    def _gives_up(self, plan: Plan) -> bool:
        """Whether each frame that is still lacking has long had only files that are ignored. If so, report those.

        A guide that the user named is no sign that its frame has been rendered.
        """
        if self._batch.frames is None:
            return False
        ignored = {report.input: report for report in plan.settled if report.status == "ignored"}
        paths = [*(item.source for item in plan.items), *(report.input for report in plan.settled)]
        stand_ins: dict[Path, int | None] = {}
        for source in self._batch.inputs:
            numbers = _frame_numbers(source, paths)
            lacking = self._batch.frames - {number for path, number in numbers.items() if path not in ignored}
            found = {
                path: number
                for path, number in numbers.items()
                if number in lacking and path not in frames.resolved(self._batch.named_guides, number)
            }
            if lacking - {*found.values()}:
                return False
            stand_ins |= found
        if monotonic() - max((self._file(path).since for path in stand_ins), default=monotonic()) < PATIENCE_S:
            return False
        for path, number in stand_ins.items():
            reason = f"frame {number} has nothing to denoise. This file is ignored, since {ignored[path].reason}"
            self._report(FileReport(path, None, "missing", reason))
        return True


def _is_filling(frame: WatchedFrame, now: float) -> bool:
    return any(now - file.since < PATIENCE_S for file in frame.blank)


def _frame_numbers(source: Path, paths: Sequence[Path]) -> dict[Path, int | None]:
    """The frames of those of the paths that one of a batch's inputs stands for."""
    if not frames.is_pattern(source):
        return {path: frames.frame_of(path) for path in paths if path.is_relative_to(source)}
    known = {path for path in paths if path.parent == source.parent}
    return {path: number for number, path in frames.matches(source).items() if path in known} if known else {}


def _sequence(item: Item) -> str:
    return frames_in_order(item)[0]
