"""Threads that drain a native queue together, with the GIL released."""

import ctypes
import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from .tables import Address, Job, address, table

CLAIMED, DONE, STOPPED = map(Job._fields.index, ("claimed", "done", "stopped"))
Work = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
STALL_SLEEP_S = 20e-6


class Workers:
    def __init__(self, threads: int, work: Address) -> None:
        self._threads, self._work = threads, Work(work)
        self._open_pool()

    def run(self, job: Job, scratches: Sequence[int], memory: object, report: Callable[[int], None]) -> None:
        """Run the job on up to one thread for each scratch address, the caller's among them.

        The caller comes back to Python after each task, to report how many are done and to take signals.
        Every thread holds on to `memory`, which owns what the job's addresses point into, so that even a
        second Ctrl-C, which cuts the last wait short, frees nothing that is in use.
        """
        if self._process != os.getpid():  # a fork copies the pool without its threads
            self._open_pool()
        state = table([job])[0]
        pointer = address(state)
        owned = [memory]
        busy = {scratch: threading.Lock() for scratch in scratches[1 : job.task_count]}

        def drain(scratch: int, limit: int, report: Callable[[int], None]) -> None:
            while state[CLAIMED] < job.task_count and not state[STOPPED]:
                if not self._work(pointer, scratch, limit):
                    time.sleep(STALL_SLEEP_S)  # the thread that holds the queue up may need this core
                report(int(state[DONE]))

        def help_out(scratch: int, _owned: object) -> None:
            with busy[scratch]:
                drain(scratch, job.task_count, lambda _: None)

        def wait() -> None:
            """A helper that starts after this finds the queue empty or stopped, and touches nothing."""
            for lock in busy.values():
                with lock:
                    pass
            owned.clear()

        try:
            with suppress(RuntimeError):  # at the system's limit on threads, or while Python exits, fewer will do
                for scratch in busy:
                    self._pool.submit(help_out, scratch, owned)
            drain(scratches[0], 1, report)
            wait()
        except BaseException:
            state[STOPPED] = 1
            wait()
            raise

    def close(self) -> None:
        if self._process == os.getpid():
            self._pool.shutdown(cancel_futures=True)

    def _open_pool(self) -> None:
        self._process, self._pool = os.getpid(), ThreadPoolExecutor(self._threads, thread_name_prefix="denoise")
