"""Runs a batch's items: on threads of this process, or on a Dask cluster."""

import threading
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ..engine import thread_count
from ..errors import DenoiseError, DeviceError
from .frames import is_pattern
from .job import Item
from .report import FileReport
from .task import Task

TICK_S = 0.1
CONNECT_TIMEOUT_S = 15

Tick = Callable[[float], None]
"""Called regularly on the caller's thread, with the finished share of the items under way. It may raise."""
Reports = Generator[FileReport, None, None]


def run_here(task: Task, items: Sequence[Item], tick: Tick) -> Reports:
    """A few files are under way at once, which bounds memory. They take turns at the device."""
    lanes = min(8, 2 + thread_count(task.options.get("threads")) // 4)
    stop, waiting = threading.Event(), iter(items)
    fractions: dict[Path, float] = {}
    running: set[Future[FileReport]] = set()

    def run(item: Item) -> FileReport:
        def proceed(fraction: float) -> bool:
            fractions[item.source] = fraction
            return not stop.is_set()

        return task.run(item, proceed)

    with ThreadPoolExecutor(lanes, thread_name_prefix="denoise-file") as pool:
        try:
            while running := running | {pool.submit(run, item) for item in islice(waiting, lanes - len(running))}:
                done, running = wait(running, TICK_S, FIRST_COMPLETED)
                for future in done:
                    fractions.pop(future.result().input, None)
                    yield future.result()
                tick(0.9 * sum(fractions.copy().values()))  # writing is yet to come
        finally:
            stop.set()


def run_on_farm(task: Task, items: Sequence[Item], tick: Tick, scheduler: str) -> Reports:
    """Workers see the same storage at the same paths. Dask gives a dead worker's items to the others."""
    try:
        import distributed
    except ImportError:
        raise DenoiseError("a scheduler needs Dask; install this package with its `farm` extra") from None

    def shared(value: object) -> object:
        path = Path(value) if isinstance(value, str | Path) else None
        return path.absolute() if path and (path.exists() or is_pattern(path)) else value

    options = task.options | {"weights": shared(task.options.get("weights")), "download_progress": None}
    request = replace(task.request, albedo=shared(task.request.albedo), normal=shared(task.request.normal))  # type: ignore[arg-type]
    remote = replace(task, options=options, request=request)  # type: ignore[arg-type]
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DeviceError(f"cannot reach the Dask scheduler at {scheduler} ({error}); check the address") from None
    with client:
        futures = dict(zip(client.map(remote.run, [item.absolute() for item in items], pure=False), items, strict=True))
        completed = distributed.as_completed(futures, loop=client.loop)
        while futures:
            for future in completed.next_batch(block=False):
                item = futures.pop(future)
                try:
                    yield replace(future.result(), input=item.source, output=item.output)
                except distributed.KilledWorker:
                    reason = f"{item.source}: several workers died while on it; check their memory limits"
                    yield FileReport(item.source, item.output, "failed", reason)
                except CancelledError:
                    raise DeviceError(f"the scheduler at {scheduler} went away; run the batch again") from None
            tick(0)
            time.sleep(TICK_S * bool(futures))
