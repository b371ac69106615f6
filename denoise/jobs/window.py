"""Keeps the frames of a sequence that are still needed, so that each is read and denoised alone only once."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from denoise_kernels.cpu.warps import Warps

from ..arrays.checks import Array
from ..denoiser import Denoiser
from ..errors import FileError, ImageError
from ..files.items import Item
from ..files.render import Reading
from ..files.request import Request
from ..files.selection import Target
from ..formats.picture import read_errors
from ..notices import Notice
from ..progress import ProgressCallback, within
from ..temporal import RADIUS
from ..temporal.blend import steadied
from ..temporal.frame import Images, Prepared, Tools, prepare
from ..temporal.links import Link, link
from . import records

T = TypeVar("T")
FIRST_PASS_SHARE = 0.5
ALONE = Notice("no-neighbours", "no frame numbered one before or after it lies beside it, so it is denoised alone")


class Beauty(NamedTuple):
    prepared: Prepared
    notices: list[Notice]


class Window:
    """For one run of one request. `lanes` threads may use it at once, on frames that are close together."""

    def __init__(self, request: Request, lanes: int = 1) -> None:
        self._request, self._capacity, self._lock = request, 2 * RADIUS + 1 + lanes, threading.Lock()
        self._frames = OrderedDict[Hashable, Future[Any]]()
        self._kernels: Warps | None = None
        self._fingerprints: dict[Path, records.Fingerprint] = {}
        self._links = OrderedDict[Hashable, Future[Any]]()

    def fingerprint(self, path: Path) -> records.Fingerprint:
        """As it was when first asked for, which is before it is read, so that a later change shows."""
        if path not in self._fingerprints:
            self._fingerprints.setdefault(path, records.fingerprint(path))
        return self._fingerprints[path]

    def steadied(
        self, item: Item, target: Target, denoiser: Denoiser, notices: list[Notice], progress: ProgressCallback | None
    ) -> Array:
        tools = Tools.of(denoiser, self._kernels)
        self._kernels = tools.kernels
        label, early = target.destination.label, within(progress, 0, FIRST_PASS_SHARE)
        frame, own_notices = self._beauties(item, tools, early)[label]
        notices += own_notices
        if not (item.before or item.after):
            notices.append(ALONE)
        waiting = within(progress, FIRST_PASS_SHARE, FIRST_PASS_SHARE)  # which can still cancel

        def side(others: tuple[Item, ...], direction: int) -> Iterator[tuple[Link | Notice, Prepared]]:
            nearer, nearer_frame = item, frame
            for other in others:
                try:
                    found = self._beauties(other, tools, waiting).get(label)
                    cause = f"{other.source} has no {label}"
                except (FileError, ImageError) as error:
                    found, cause = None, str(error)
                if found is None:
                    notices.append(Notice("sequence-break", f"a neighbouring frame is not blended: {cause}"))
                    return
                key = (nearer.source, other.source)[::direction]
                yield self._link(key, label, *(nearer_frame, found.prepared)[::direction]), found.prepared
                nearer, nearer_frame = other, found.prepared

        late = within(progress, FIRST_PASS_SHARE, 1)
        return steadied(tools, frame, side(item.before, -1), side(item.after, 1), notices, late)

    def _link(self, key: Hashable, label: str, earlier: Prepared, later: Prepared) -> Link | Notice:
        links = self._once(self._links, key, dict[str, Link | Notice])
        if label not in links:  # two threads may both work it out, to the same end
            links[label] = link(earlier, later)
        return links[label]

    def _beauties(self, item: Item, tools: Tools, progress: ProgressCallback | None) -> dict[str, Beauty]:
        def read() -> dict[str, Beauty]:
            beauties = {}
            with read_errors(item.source):
                reading = Reading(item, self._request, tools.options)
                picture = reading.picture
                for target in reading.targets:
                    work, notices = reading.work(target), list[Notice]()
                    motion, (rows, columns) = reading.selector.motion(target.source), target.source.window
                    images = Images(
                        *work.images, motion, picture.straight_alpha, (columns.start, rows.start), picture.display
                    )
                    beauties[target.destination.label] = Beauty(prepare(tools, images, notices, progress), notices)
            return beauties

        return self._once(self._frames, item.source, read)

    def _once(self, kept: OrderedDict[Hashable, Future[Any]], key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            new = key not in kept
            future: Future[T] = kept.setdefault(key, Future())
            kept.move_to_end(key)
            if len(kept) > self._capacity:
                kept.popitem(last=False)
        if new:
            try:
                future.set_result(make())
            except BaseException as error:
                future.set_exception(error)
        return future.result()
