"""A future that can be cancelled while its work is under way."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from typing import Any

from .errors import Cancelled
from .progress import ProgressCallback, refuses


class DenoiseFuture(Future[Any]):
    """To `Future` it stays pending until it ends, since a running one can no longer be cancelled."""

    def __init__(self, work: Callable[[ProgressCallback], Any], progress: ProgressCallback | None) -> None:
        super().__init__()
        self._task: tuple[Callable[[ProgressCallback], Any], ProgressCallback | None] | None = work, progress
        self._at_work, self._stop = threading.RLock(), False
        self._worker: threading.Thread | None = None

    def running(self) -> bool:
        return self._worker is not None and not self.done()

    def cancel(self) -> bool:
        """Returns when the images are no longer in use: True if the work was stopped, False if it got to its end."""
        self._stop = True
        if self._worker is not threading.current_thread():
            with self._at_work:
                if not self.done():
                    self._end_cancelled()
        return self.cancelled()

    def run(self, turn: AbstractContextManager[Any]) -> None:
        """It can be cancelled at once while it waits for its `turn`, which it gives up before any callback."""
        with ExitStack() as at_work:
            try:
                with turn:
                    at_work.enter_context(self._at_work)
                    task, self._task = self._task, None
                    if task is None or self.done():
                        return
                    self._worker, (work, progress) = threading.current_thread(), task
                    result = work(lambda at: not (refuses(progress, at) or self._stop))
            except Cancelled:
                self._end_cancelled()
            except BaseException as error:
                self.set_exception(error)
            else:
                self.set_result(result)

    def _end_cancelled(self) -> None:
        self._task = None
        super().cancel()
        self.set_running_or_notify_cancel()  # which is what wakes `wait` and `as_completed`
