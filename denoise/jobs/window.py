"""Reads the frames of a sequence into the temporal window, so that each is read and denoised alone only once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from ..arrays.checks import Array
from ..denoiser import Denoiser, warm_denoiser
from ..errors import FileError, ImageError
from ..files.items import Item, frames_in_order
from ..files.render import Reading
from ..files.request import Request
from ..files.selection import Target
from ..formats.picture import read_errors
from ..notices import Notice
from ..options import OptionArguments
from ..progress import ProgressCallback, within
from ..temporal import RADIUS
from ..temporal import window as temporal
from ..temporal.frame import Images
from . import records

CAPACITY = 2 * RADIUS + 1
FIRST_RUN_SHARE = 0.5
ALONE = Notice("no-neighbours", "no frame numbered one before or after it lies beside it, so it is denoised alone")


class Window:
    """It serves one run of one request. Threads take turns in the order of their frames, so scratch is held once."""

    def __init__(self, request: Request, lanes: int = 1) -> None:
        self._request, self._turns = request, threading.Condition()
        self._waiting: list[Item] = []
        self._busy = False
        self._frames: temporal.Window | None = None
        self._labels: dict[Path, list[str]] = {}  # the beauties of each file that is held, least recently used first
        self._fingerprints: dict[Path, records.Fingerprint] = {}

    def fingerprint(self, path: Path) -> records.Fingerprint:
        """It is taken when first asked for, which is before the file is read, so that a later change shows."""
        if path not in self._fingerprints:
            self._fingerprints.setdefault(path, records.fingerprint(path))
        return self._fingerprints[path]

    def steadied(
        self, item: Item, target: Target, denoiser: Denoiser, notices: list[Notice], progress: ProgressCallback | None
    ) -> Array:
        label, options = target.destination.label, denoiser.options
        if options.strength != 1:
            denoiser = warm_denoiser(cast(OptionArguments, vars(options) | {"strength": 1}))
        with self._turn(item):
            frames = self._frames = self._frames or temporal.Window(options)
            if not frames.awaits((item.source, label)):
                self._drop(item.source)
            self._make_room(item)
            self._read(frames, item, denoiser, within(progress, 0, FIRST_RUN_SHARE))
            if not (item.before or item.after):
                notices.append(ALONE)

            def side(others: tuple[Item, ...]) -> Iterator[tuple[Path, str]]:
                for other in others:
                    try:
                        self._read(frames, other, denoiser, within(progress, FIRST_RUN_SHARE, FIRST_RUN_SHARE))
                        cause = "" if label in self._labels[other.source] else f"{other.source} has no {label}"
                    except (FileError, ImageError) as error:
                        cause = str(error)
                    if cause:
                        notices.append(Notice("sequence-break", f"a neighbouring frame is not blended: {cause}"))
                        return
                    yield other.source, label

            late = within(progress, FIRST_RUN_SHARE, 1)
            return frames.steadied((item.source, label), side(item.before), side(item.after), denoiser, notices, late)

    @contextmanager
    def _turn(self, item: Item) -> Iterator[None]:
        with self._turns:
            self._waiting.append(item)
            try:
                self._turns.wait_for(lambda: not self._busy and min(self._waiting, key=frames_in_order) is item)
            finally:
                self._waiting.remove(item)
                self._turns.notify_all()
            self._busy = True
        try:
            yield
        finally:
            with self._turns:
                self._busy = False
                self._turns.notify_all()

    def _make_room(self, item: Item) -> None:
        """Drops the files that were needed longest ago, before any is read for this item."""
        needed = [it.source for it in (*reversed(item.before), item, *item.after)]
        spare = [path for path in self._labels if path not in needed]
        for path in spare[: max(0, len(spare) + len(needed) - CAPACITY)]:
            self._drop(path)
        for path in filter(self._labels.__contains__, needed):
            self._labels[path] = self._labels.pop(path)

    def _drop(self, path: Path) -> None:
        for label in self._labels.pop(path, ()):
            assert self._frames
            self._frames.drop((path, label))

    def _read(self, frames: temporal.Window, item: Item, denoiser: Denoiser, progress: ProgressCallback | None) -> None:
        """Adds each of the file's beauties to the window, unless they are there."""
        if item.source in self._labels:
            return
        labels = self._labels[item.source] = []
        try:
            with read_errors(item.source):
                reading = Reading(item, self._request, denoiser.options)
                picture = reading.picture
                for target in reading.targets:
                    motion, (rows, columns) = reading.selector.motion(target.source), target.source.window
                    place = (columns.start, rows.start), picture.display
                    images = Images(*reading.work(target).images, motion, picture.straight_alpha, *place)
                    labels.append(target.destination.label)
                    frames.add((item.source, labels[-1]), images, denoiser, progress)
        except BaseException:
            self._drop(item.source)
            raise
