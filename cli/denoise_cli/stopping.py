"""Makes Ctrl-C and SIGTERM end the command within a second, even inside a codec that cannot be interrupted."""

import atexit
import os
import signal
import socket
import sys
import threading
import time

INTERRUPTED = 130
UNWIND_S = 0.45
CLEAN_UP_S = 0.2


class Watchdog:
    """These signals raise `KeyboardInterrupt`. If the process outlives that, it runs its exit hooks and is ended."""

    def __init__(self) -> None:
        self.status = INTERRUPTED
        """The process exits with this, should the command finish while other threads linger."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if sys.platform == "win32":  # Ctrl-Break is how one program asks another to stop there.
            signal.signal(signal.SIGBREAK, signal.default_int_handler)
        # Python handlers wait for native code to return, whereas this socket hears of a signal at once.
        self._receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        signal.set_wakeup_fd(self._sender.fileno())
        self._overdue, self._clean = threading.Event(), threading.Event()
        for target in (self._watch, self._clean_up):  # They start now, since none can once Python is exiting.
            threading.Thread(target=target, name="denoise-watchdog", daemon=True).start()

    def _watch(self) -> None:
        self._receiver.recv(1)
        time.sleep(UNWIND_S)
        self._overdue.set()
        self._clean.wait(CLEAN_UP_S)
        os._exit(self.status)

    def _clean_up(self) -> None:
        """Partial files, temporary folders and the progress bar all have exit hooks."""
        self._overdue.wait()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        self._clean.set()
