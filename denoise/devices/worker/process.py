"""Starts a worker, calls it within time limits, and makes sure that it ends.

`multiprocessing` is of no use here: it imports the caller's `__main__` again, leaves a tracker process running,
and cannot start children from a pool's own processes.
"""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from denoise_kernels.backend import BackendError

from .messages import Reply, Request, await_greeting, receive, send

SERVICE = f"{__package__}.service"
"""The module whose `Service` answers the calls."""
PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__package__}.main import serve; serve(sys.argv[1])"
PACKAGES = "denoise", "denoise_kernels", "denoise_weights"
START_LIMIT_S = 60.0
TICK_S = 0.02
KILL_WAIT_S = 2.0
"""A process that is stuck inside the kernel cannot be killed, and is left to a thread after this time."""


class NoWorker(BackendError):
    """A worker could not be started, which is no fault of a GPU."""


class WorkerDied(BackendError):
    """The worker crashed, or passed a time limit and was ended."""


class WorkerClosed(BackendError):
    """This process ended the worker, as it does when Python exits."""


Exchange = tuple[Request, queue.SimpleQueue[Reply]]


class WorkerProcess:
    """A worker ends when this object is closed or collected, and when this process exits or is killed."""

    def __init__(self, descriptors: Sequence[int], tick: Callable[[], None]) -> None:
        """The worker inherits `descriptors`. `tick` is called regularly during every wait, and may raise to end it."""
        with _starting:
            self._child = child = _Child(_spawn(descriptors))
            _children.add(child)
        self.close = weakref.finalize(self, child.end)
        try:
            threading.Thread(target=child.converse, name="denoise-worker", daemon=True).start()
            self.call("ping", limit_s=START_LIMIT_S, tick=tick)
        except (WorkerDied, RuntimeError) as error:
            self.close()
            raise NoWorker(f"{sys.executable} could not run a worker process ({error})") from None
        except BaseException:
            self.close()
            raise

    def call(
        self,
        method: str,
        *arguments: object,
        limit_s: float,
        tick: Callable[[], None],
        progress: Callable[..., None] = lambda *_: None,
    ) -> Any:
        """The result of a method of the service. If `tick` or `progress` raises, the method runs on unheard."""
        replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        self._child.exchanges.put((Request(method, arguments, limit_s), replies))
        # Counting ticks leaves out the time for which this process was suspended, or was in a callback.
        ticks = 0
        while ticks * TICK_S < limit_s:
            gone = self._child.gone.is_set()
            try:
                kind, value = replies.get(timeout=0 if gone else TICK_S)
            except queue.Empty:
                if gone:
                    raise self._ending() from None
                ticks += 1
                tick()
                continue
            if kind == "result":
                return value
            if kind == "error":
                raise value
            progress(*value)
        self.close()
        raise WorkerDied(f"the worker process gave no answer within {limit_s:.0f} s")

    def _ending(self) -> BackendError:
        if self._child.ended_by_us:
            return WorkerClosed("the worker process was closed")
        self.close()
        status = self._child.process.returncode or 0
        return WorkerDied(
            f"the worker process died ({signal.strsignal(-status) if status < 0 else f'status {status}'})"
        )


class _Child:
    """The state that the pipes' thread shares. It is apart so that the thread keeps no `WorkerProcess` alive."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.process, self._requests, self._replies = process, process.stdin, process.stdout
        self.exchanges: queue.SimpleQueue[Exchange | None] = queue.SimpleQueue()
        self.gone, self.ended_by_us = threading.Event(), False

    def converse(self) -> None:
        """All reading and writing happens on this thread, so a worker that is stuck blocks nothing else."""
        if sys.platform != "win32":  # a host may have left this signal fatal
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
        with suppress(Exception):  # a crash can cut a message short, or garble it
            await_greeting(self._replies)
            while exchange := self.exchanges.get():
                request, replies = exchange
                send(self._requests, request)
                while (reply := receive(self._replies)).kind == "progress":
                    replies.put(reply)
                replies.put(reply)
        with _starting:
            self._close_pipes()
        self.gone.set()
        self.process.wait()

    def end(self) -> None:
        if self.process.returncode is not None and self.ended_by_us:
            return
        self.ended_by_us = True
        self.exchanges.put(None)
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(KILL_WAIT_S)

    def disown(self) -> None:
        """A forked child must neither end its parent's worker nor keep it alive by holding its pipes."""
        self.process.returncode, self.ended_by_us = 0, True
        self._close_pipes()

    def _close_pipes(self) -> None:
        self._requests.close()
        self._replies.close()


def _spawn(descriptors: Sequence[int]) -> subprocess.Popen[bytes]:
    # In a frozen program or a host that embeds Python, `sys.executable` would start that whole application again.
    name = Path(sys.executable or "").name
    if getattr(sys, "frozen", False) or not re.fullmatch(r"python[\d.]*[dtw]*(\.exe)?", name, re.IGNORECASE):
        raise NoWorker(f"this program's sys.executable, {name!r}, is no plain Python that could run a worker process")
    flags = ["-E"] * sys.flags.ignore_environment + ["-s"] * sys.flags.no_user_site + ["-B"] * sys.dont_write_bytecode
    # A session or process group of its own keeps the terminal's Ctrl-C from the worker.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"start_new_session": True, "pass_fds": descriptors}
    command, pipe = [sys.executable, *flags, "-c", PROGRAM, SERVICE, *_import_path()], subprocess.PIPE
    try:
        return subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, **apart)
    except OSError as error:
        raise NoWorker(f"a worker process could not be started ({error})") from None


def _import_path() -> list[str]:
    """This process's path, without the current folder unless our packages came from there."""
    path = [entry for entry in sys.path if isinstance(entry, str) and Path(entry).is_absolute()]
    homes = (str(Path(sys.modules[package].__path__[0]).parent) for package in PACKAGES)
    return [*(home for home in homes if home not in path), *path]


def _after_fork() -> None:
    _starting.release()
    for child in _children:
        child.disown()


_starting = threading.RLock()
"""A fork waits for this, so that `_children` knows of every pipe that it copies."""
_children: weakref.WeakSet[_Child] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)
