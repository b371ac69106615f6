"""Runs a batch's items on a Dask cluster, whose workers see the same storage at the same paths."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import DenoiseError, DeviceError
from ..files.frames import is_pattern
from ..files.items import Item
from . import records
from .report import FileReport
from .task import NAMED_FILES, Task
from .threads import TICK_S, Emit, Runner, Tick

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_TIMEOUT_S = 15.0
LONGEST_CHUNK = 24
"""Blended frames go out in runs, since a worker must also prepare the neighbours beyond each end."""


@contextmanager
def connected(address: str) -> Iterator[Runner]:
    try:
        from distributed import Client
    except ImportError:
        raise DenoiseError("a scheduler needs Dask; install this package with its `farm` extra") from None
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DeviceError(f"cannot reach the Dask scheduler at {address} ({error}); check the address") from None
    log = logging.getLogger("distributed.client")
    log.addFilter(_is_news)
    try:
        yield partial(_run, client, address)
    finally:
        client.close()
        log.removeFilter(_is_news)


def _is_news(record: logging.LogRecord) -> bool:
    """Closing a client that has lost its scheduler cancels its reconnecting, which Dask logs as a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _run(client: "Client", address: str, task: Task, items: Sequence[Item], emit: Emit, tick: Tick) -> None:
    """Dask gives a dead worker's items to the others. None of the items is up to date."""
    from distributed import as_completed

    with _farm_errors(address):
        threads = max(1, sum(client.nthreads().values())) if task.request.temporal else len(items)
        size = min(-(-len(items) // threads), LONGEST_CHUNK)
        chunks = [items[at : at + size] for at in range(0, len(items), size)]
        portable = [[item.absolute() for item in chunk] for chunk in chunks]
        futures = client.map(_portable(task).run_chunk, portable, pure=False)
    waiting = dict(zip(futures, chunks, strict=True))
    completed = as_completed(futures, loop=client.loop)
    while waiting:
        time.sleep(TICK_S)
        for future in completed.next_batch(block=False):
            with _farm_errors(address):
                reports = _reports(future, waiting.pop(future))
            for report in reports:
                emit(report)
        tick(0)
    records.clear_leftovers(item.output for item in items)  # of workers that died while writing


def _reports(future: "Future[list[FileReport]]", chunk: Sequence[Item]) -> list[FileReport]:
    from distributed import KilledWorker

    try:
        reports: list[FileReport] = future.result()
    except KilledWorker:
        reason = "several workers died while on it; check their memory limits"
        return [FileReport(item.source, item.output, "failed", f"{item.source}: {reason}") for item in chunk]
    finally:
        future.release()  # or Dask would run it again when its worker dies
    return [
        # One that was skipped was written by a worker that died before it could say so.
        FileReport(item.source, item.output)
        if report.status == "skipped"
        else replace(report, input=item.source, output=item.output)
        for report, item in zip(reports, chunk, strict=True)
    ]


@contextmanager
def _farm_errors(address: str) -> Iterator[None]:
    from distributed.client import ClosedClientError

    try:
        yield
    except DenoiseError:
        raise
    except (CancelledError, ClosedClientError, OSError):
        raise DeviceError(f"the scheduler at {address} went away; run the batch again") from None
    except Exception as error:  # Dask passes on whatever went wrong there, such as a failed import
        raise DeviceError(
            f"the cluster at {address} could not run the batch ({type(error).__name__}: {error}); "
            "check that its scheduler and workers have this version of the package"
        ) from error


def _portable(task: Task) -> Task:
    """With nothing that depends on this process or its working folder."""

    def guide(named: Any) -> Any:
        return Path(named).absolute() if named and (Path(named).is_file() or is_pattern(Path(named))) else named

    weights = task.options.get("weights")
    weights = weights if weights is None or isinstance(weights, bytes) else Path(weights).absolute()
    options = task.options.copy()
    options.update({"weights": weights, "download_progress": None})
    request = replace(task.request, **{name: guide(getattr(task.request, name)) for name in NAMED_FILES})
    return replace(task, options=options, request=request)
