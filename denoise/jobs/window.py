"""Reads the frames of a sequence into the temporal window, so that each is read and denoised alone only once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from ..arrays.checks import Array
from ..denoiser import Denoiser, warm_denoiser
from ..devices.engine import thread_count
from ..errors import FileError, ImageError
from ..files.guides import Guide
from ..files.items import Item, frames_in_order
from ..files.render import Inputs, Render
from ..files.request import Request
from ..files.selection import Target
from ..formats.picture import changed, read_errors
from ..notices import Notice
from ..options import OptionArguments
from ..progress import Monitor
from ..temporal import RADIUS
from ..temporal import window as temporal
from ..temporal.frame import Images
from . import pacing, records
from .pacing import Pace
from .passes import Passes, inputs_of

CAPACITY = 2 * RADIUS + 1
ALONE = Notice("no-neighbours", "no frame numbered one before or after it lies beside it, so it is denoised alone")


class Opened(NamedTuple):
    """A file whose pixels have gone into the window. `render.inputs` would read them again."""

    render: Render
    inputs: list[Inputs]
    """These are for each target. Their images have no rows, and only tell the types and the guides that were used."""
    parts: dict[Target, tuple[str, ...]]
    """These are the names of the passes that each target is taken apart by."""


class Window:
    """It serves one run of one request. Threads take turns in the order of their frames, so scratch is held once."""

    def __init__(self, request: Request) -> None:
        self._request, self._turns = request, threading.Condition()
        self._waiting: list[Item] = []
        self._busy = False
        self._frames: temporal.Window | None = None
        self._labels: dict[Path, list[str]] = {}  # the beauties of each file that is held, least recently used first
        self._opened: dict[Path, Opened] = {}
        self._fingerprints: dict[Path, records.Fingerprint] = {}

    def fingerprint(self, path: Path) -> records.Fingerprint:
        """It is taken when first asked for, which is before the file is read, so that a later change shows."""
        if path not in self._fingerprints:
            self._fingerprints.setdefault(path, records.fingerprint(path))
        return self._fingerprints[path]

    def unread(self, item: Item) -> int:
        """How many frames are yet to be denoised alone for this one."""
        return sum(it.source not in self._labels for it in item.window)

    def take(self, item: Item, denoiser: Denoiser, pace: Pace) -> Opened:
        """Gives the job its own file, which has usually been read already, as a neighbour of the frames before."""
        if (opened := self._opened.pop(item.source, None)) is None:
            with self._turn(item):
                self._read_own(item, denoiser, item.source in self._opened, pace)
                opened = self._opened.pop(item.source)
        return opened

    def steadied(
        self, item: Item, target: Target, denoiser: Denoiser, pace: Pace, share: float, notices: list[Notice]
    ) -> Array:
        """One target's result, which is this `share` of the frame's blending. Neighbours are read when reached."""
        label = target.destination.label
        key, monitor = (item.source, label), Monitor(None, notices)
        blending = cache(lambda: pace.step(pacing.BLENDING * share))  # It begins once the neighbours have been read.

        def side(others: tuple[Item, ...]) -> Iterator[tuple[Path, str]]:
            for other in others:
                try:
                    self._read(other, denoiser, pace)
                    cause = "" if label in self._labels[other.source] else f"{other.source} has no {label}"
                except (FileError, ImageError) as error:
                    cause = str(error)
                if cause:
                    monitor.note("sequence-break", f"a neighbouring frame is not blended: {cause}")
                    return
                yield other.source, label

        with self._turn(item):
            frames = self._window(denoiser)
            self._read_own(item, denoiser, frames.awaits(key), pace)
            if not frames.awaits(key):
                raise changed(item.source)
            if not (item.before or item.after):
                monitor.note(*ALONE)
            late = Monitor(lambda progress: blending().follow(progress), notices)
            result = frames.steadied(key, side(item.before), side(item.after), _at_full_strength(denoiser), late)
            if self._request.passes:  # They come next, and need the room.
                frames.trim()
            return result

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

    def _window(self, denoiser: Denoiser) -> temporal.Window:
        self._frames = self._frames or temporal.Window(denoiser.options)
        return self._frames

    def _read_own(self, item: Item, denoiser: Denoiser, usable: bool, pace: Pace) -> None:
        """First drops the files that were needed longest ago, to make room for all of this item's neighbours."""
        needed = [it.source for it in (*reversed(item.before), item, *item.after)]
        spare = [path for path in self._labels if path not in needed]
        for path in spare[: max(0, len(spare) + len(needed) - CAPACITY)]:
            self._drop(path)
        for path in filter(self._labels.__contains__, needed):
            self._labels[path] = self._labels.pop(path)
        if not usable:
            self._drop(item.source)
        self._read(item, denoiser, pace)

    def _drop(self, path: Path) -> None:
        self._opened.pop(path, None)
        for label in self._labels.pop(path, ()):
            assert self._frames
            self._frames.drop((path, label))

    def _read(self, item: Item, denoiser: Denoiser, pace: Pace) -> None:
        """Adds each of the file's targets to the window, unless they are there."""
        if item.source in self._labels:
            return
        labels = self._labels[item.source] = []
        try:
            with read_errors(item.source):
                render, read, parts = Render(item, self._request, denoiser.options), [], {}
                picture = render.picture
                picture.threads = thread_count(denoiser.options.threads)
                for target in (targets := render.pending):
                    monitor = pace.step(pacing.ALONE / len(targets))
                    inputs, motion = inputs_of(render, target, self._request, denoiser.options), render.motion(target)
                    rows, columns = target.source.window
                    place = picture.straight_alpha, (columns.start, rows.start), picture.display
                    lights = Passes(render, inputs).lights(denoiser.options)
                    images = Images(*inputs.images, motion and motion.operand.image, *place, lights, inputs.extras)
                    parts[target] = lights.names
                    labels.append(target.destination.label)
                    key = item.source, labels[-1]
                    self._window(denoiser).add(key, images, _at_full_strength(denoiser), monitor)
                    read.append(_without_pixels(inputs))
                render.release()
        except BaseException:
            self._drop(item.source)
            raise
        self._opened[item.source] = Opened(render, read, parts)


def _at_full_strength(denoiser: Denoiser) -> Denoiser:
    options = denoiser.options
    return denoiser if options.strength == 1 else warm_denoiser(cast(OptionArguments, vars(options) | {"strength": 1}))


def _without_pixels(inputs: Inputs) -> Inputs:
    def emptied(guide: Guide | None) -> Guide | None:
        return guide and guide._replace(operand=guide.operand._replace(image=guide.operand.image[:0].copy()))

    albedo, normal = map(emptied, (inputs.albedo, inputs.normal))
    return inputs._replace(color=inputs.color[:0].copy(), albedo=albedo, normal=normal, extras={})
