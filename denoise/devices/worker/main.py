"""The worker's main loop. It answers requests until the caller's process closes the pipe or dies."""

import ctypes
import faulthandler
import os
import queue
import signal
import sys
import threading
from importlib import import_module
from typing import IO

from denoise_kernels.backend import BackendError, OutOfDeviceMemory

from .messages import GREETING, Reply, Request, receive, send

NO_ERROR_DIALOGS = 0x8003
"""The flags of Windows' `SetErrorMode` that keep a crash from opening a window."""
WATCHDOG_MARGIN = 2
"""The caller enforces time limits. The worker ends itself after this many times as long, if the caller is gone."""


def serve(service_module: str) -> None:
    """Run the methods of that module's `Service`, one request at a time."""
    incoming, outgoing = _take_pipes()
    _detach()
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    service = import_module(service_module).Service(lambda *progress: send(outgoing, Reply("progress", progress)))
    outgoing.write(GREETING)
    while request := requests.get():
        # This watchdog needs no interpreter lock, so it works even if a driver hangs while that is held.
        faulthandler.dump_traceback_later(WATCHDOG_MARGIN * request.limit_s, exit=True)
        try:
            reply = Reply("result", getattr(service, request.method)(*request.arguments))
        except BackendError as error:
            reply = Reply("error", error)
        except MemoryError:
            reply = Reply("error", OutOfDeviceMemory("the worker process is out of memory"))
        except Exception as error:
            reply = Reply("error", BackendError(f"the worker process failed with {error!r}"))
        faulthandler.cancel_dump_traceback_later()
        send(outgoing, reply)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off standard input and output, where a driver's printing would corrupt them."""
    pipes = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1:
        os.dup2(nowhere, descriptor)
    return pipes


def _detach() -> None:
    """A crash must leave no core file or dialog. A signal to the whole job must not look like a driver's crash."""
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetErrorMode(NO_ERROR_DIALOGS)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _listen(incoming: IO[bytes], requests: queue.SimpleQueue[Request]) -> None:
    try:
        while True:
            requests.put(receive(incoming))
    finally:
        os._exit(0)  # the main thread may be stuck in a driver
