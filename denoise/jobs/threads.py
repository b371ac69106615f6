"""Runs a batch's items on threads of this process. `dask.py` does the same on a cluster."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import cycle, islice
from pathlib import Path

from ..denoiser import Denoiser, warm_denoiser
from ..devices.discovery import spread
from ..devices.engine import thread_count
from ..files.items import Item
from ..progress import Progress
from .file import open_window
from .pacing import costs
from .processor import FileProcessor
from .report import FileReport
from .staging import clear_leftovers

TICK_S = 0.1
STOP_WAIT_S = 0.15
WRITING_SHARE = 0.1
"""This share of an item's progress is yet to come once it is denoised."""

Emit = Callable[[FileReport], None]
Tick = Callable[[float], None]
"""A tick is called regularly, with the work done beyond one unit for each finished item. It may raise."""
Runner = Callable[[FileProcessor, Sequence[Item], Emit, Tick], None]
"""A runner calls back only on the caller's thread."""


def lane_count(threads: int | None) -> int:
    """How many files are under way at once, which bounds memory. They take turns at the device."""
    return min(8, 2 + thread_count(threads) // 4)


def run_here(processor: FileProcessor, items: Sequence[Item], emit: Emit, tick: Tick) -> None:
    devices = spread(processor.options.get("device", "auto"), len(items))
    denoisers = (
        [Denoiser(**processor.options | {"device": device}) for device in devices]
        if len(devices) > 1
        else [warm_denoiser(processor.options)]
    )
    lanes = max(lane_count(processor.options.get("threads")), 2 * len(denoisers))
    if processor.request.temporal or processor.request.passes:  # Each file then holds many images.
        lanes = 1 if processor.request.temporal else len(denoisers)
    window = open_window(processor.request)
    stop, waiting = threading.Event(), iter(items)
    turns: queue.SimpleQueue[Denoiser] = queue.SimpleQueue()  # A denoiser is in it once for each of its lanes.
    for denoiser in islice(cycle(denoisers), lanes):
        denoiser.expect(len(items) // len(denoisers))
        turns.put(denoiser)
    fractions: dict[Path, float] = {}
    cost = costs(processor.request, items)
    mean_cost, ahead = sum(cost.values()) / max(1, len(cost)), 0.0
    running: dict[Future[FileReport], Item] = {}

    def run(item: Item) -> FileReport:
        def proceed(progress: Progress) -> bool:
            fractions[item.source] = progress.fraction
            return not stop.is_set()

        denoiser = turns.get()
        try:
            return processor.run(item, proceed, denoiser, window, stop)
        finally:
            turns.put(denoiser)

    pool = ThreadPoolExecutor(lanes, thread_name_prefix="denoise-file")
    try:
        while True:
            for item in islice(waiting, lanes - len(running)):
                running[pool.submit(run, item)] = item
            if not running:
                return
            for future in wait(running, TICK_S, FIRST_COMPLETED).done:
                fractions.pop(source := running.pop(future).source, None)
                ahead += cost[source] / mean_cost - 1
                emit(future.result())
            under_way = sum(cost[source] * fraction for source, fraction in fractions.copy().items())
            tick(ahead + (1 - WRITING_SHARE) * under_way / mean_cost)
    finally:
        # A codec cannot be interrupted, and takes seconds on a large frame. Its thread is left to end by itself:
        # it begins no file after this, and one that it is writing is taken away.
        stop.set()
        denoisers[0].expect(0)
        clear_leftovers(running.values())  # This comes first, in case a second signal cuts the wait short.
        if wait(running, STOP_WAIT_S).not_done:
            clear_leftovers(running.values())
        if len(denoisers) > 1 and not running:
            for denoiser in denoisers:
                denoiser.close()
        pool.shutdown(wait=False)
