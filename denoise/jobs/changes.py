"""Notices when a file that a watch depends on has changed, even if its size and time have not."""

from contextlib import suppress
from pathlib import Path

from ..errors import FileError
from ..formats.unfinished import fills_in_unseen
from . import records


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path, self.since = path, 0.0
        """When it was last seen to change, on the watch's clock."""
        self.version = 0
        """How often it has been seen to change."""
        self._status: tuple[int, int, int] | None = None
        self._digest: str | None = None
        self._read_at = 0.0

    def look(self, now: float, closely: bool = False) -> None:
        """Compare its size and time, and if it is looked at `closely`, its content where those are no proof.

        Content that has been read is read again whenever it has grown twice as old, which costs little in all.
        """
        status = digest = None
        with suppress(OSError, FileError):  # Denoising it will say what is wrong.
            status = (it := self.path.stat()).st_ino, it.st_size, it.st_mtime_ns
            due = self._digest and status == self._status and now - self._read_at >= max(1, self._read_at - self.since)
            if (closely or due) and fills_in_unseen(self.path):
                digest, self._read_at = records.fingerprint(self.path)["sha256"], now
        if status != self._status or (digest and self._digest and digest != self._digest):
            self._status, self._digest, self.since, self.version = status, None, now, self.version + 1
        self._digest = digest or self._digest
