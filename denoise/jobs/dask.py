"""Runs a batch's items on a Dask cluster, whose workers see the same storage at the same paths."""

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
from .processor import FileProcessor
from .records import NAMED_FILES
from .report import FileReport
from .staging import clear_leftovers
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
    import asyncio  # It takes 10 ms, which a local job should not pay.

    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _run(
    client: "Client", address: str, processor: FileProcessor, items: Sequence[Item], emit: Emit, tick: Tick
) -> None:
    """Dask gives a dead worker's items to the others. None of the items is up to date."""
    from distributed import KilledWorker, as_completed

    waiting: dict[Future[list[FileReport]], Sequence[Item]] = {}
    completed, run_all = as_completed(loop=client.loop), _portable(processor).run_all

    def submit(items: Sequence[Item], size: int) -> None:
        chunks = [items[at : at + size] for at in range(0, len(items), size)]
        futures = client.map(run_all, [[item.absolute() for item in chunk] for chunk in chunks], pure=False)
        waiting.update(zip(futures, chunks, strict=True))
        completed.update(futures)

    def collect(future: "Future[list[FileReport]]", chunk: Sequence[Item]) -> list[FileReport]:
        try:
            return [_local(report, item) for report, item in zip(future.result(), chunk, strict=True)]
        except KilledWorker:
            if len(chunk) > 1:  # One frame may be to blame, so each gets a try of its own.
                submit(chunk, 1)
                return []
            reason = f"{chunk[0].source}: several workers died while on it; check their memory limits"
            return [FileReport(chunk[0].source, chunk[0].output, "failed", reason)]
        finally:
            future.release()  # Dask would otherwise run it again when its worker dies.

    with _farm_errors(address):
        threads = max(1, sum(client.nthreads().values())) if processor.request.temporal else len(items)
        submit(items, min(-(-len(items) // threads), LONGEST_CHUNK))
    while waiting:
        time.sleep(TICK_S)
        for future in completed.next_batch(block=False):
            with _farm_errors(address):
                reports = collect(future, waiting.pop(future))
            for report in reports:
                emit(report)
        tick(0)
    clear_leftovers(items)  # Workers may have died while writing.


def _local(report: FileReport, item: Item) -> FileReport:
    """The report with the caller's paths. A skipped item was written by a worker that died before it could say so."""
    if report.status == "skipped":
        return FileReport(item.source, item.output)
    outputs = {output.absolute(): output for output in item.outputs}
    return replace(
        report, input=item.source, output=item.output, pass_outputs=tuple(outputs[it] for it in report.pass_outputs)
    )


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


def _portable(processor: FileProcessor) -> FileProcessor:
    """A copy that holds nothing that depends on this process or its working folder."""

    def guide(named: Any) -> Any:
        return Path(named).absolute() if named and (Path(named).is_file() or is_pattern(Path(named))) else named

    weights = processor.options.get("weights")
    weights = weights if weights is None or isinstance(weights, bytes) else Path(weights).absolute()
    options = processor.options.copy()
    options.update({"weights": weights, "download_progress": None})
    request = replace(processor.request, **{name: guide(getattr(processor.request, name)) for name in NAMED_FILES})
    return replace(processor, options=options, request=request)
