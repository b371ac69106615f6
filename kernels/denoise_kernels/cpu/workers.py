"""Threads that drain a native queue together, with the GIL released."""

import ctypes
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from .tables import Address, Job, address, table

CLAIMED, DONE, STOPPED = map(Job._fields.index, ("claimed", "done", "stopped"))
Work = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
STALL_SLEEP_S = 20e-6


class Workers:
    def __init__(self, threads: int, work: Address) -> None:
        self._work = Work(work)
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="denoise")

    def run(self, job: Job, scratches: Sequence[int], memory: object, report: Callable[[int], None]) -> None:
        """Run the job on one thread for each scratch address, the caller's among them.

        The caller comes back to Python after each task, to report how many are done and to take signals.
        Every thread holds on to `memory`, which owns what the job's addresses point into, so that even a
        second Ctrl-C, which cuts the last wait short, frees nothing that is in use.
        """
        state = table([job])[0]
        pointer = address(state)

        def drain(scratch: int, limit: int, _memory: object, report: Callable[[int], None]) -> None:
            while state[CLAIMED] < job.task_count and not state[STOPPED]:
                if not self._work(pointer, scratch, limit):
                    time.sleep(STALL_SLEEP_S)  # the thread that holds the queue up may need this core
                report(int(state[DONE]))

        helpers = []
        try:
            for scratch in scratches[1 : job.task_count]:
                helpers.append(self._pool.submit(drain, scratch, job.task_count, memory, lambda _: None))
            drain(scratches[0], 1, memory, report)
            wait([helper for helper in helpers if not helper.cancel()])
        except BaseException:
            state[STOPPED] = 1
            wait([helper for helper in helpers if not helper.cancel()])
            raise

    def close(self) -> None:
        self._pool.shutdown()
