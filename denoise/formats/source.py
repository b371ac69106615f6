"""Reads a file in several goes, without ever mixing two versions of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from denoise_weights.opening import deletable

from .picture import changed, read_errors


class SourceFile:
    """The file stays closed between reads, so a picture needs no closing and its file can be replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._version: tuple[int, int, int] | None = None

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        """Raise `FileError` if the file is no longer as it was first opened, before the block or after it."""
        with read_errors(self.path), open(self.path, "rb", opener=deletable) as file:
            self._check(file)
            try:
                yield file
            except Exception:
                self._check(file)  # A change explains the error better than damage would.
                raise
            self._check(file)

    def _check(self, file: BinaryIO) -> None:
        status = os.fstat(file.fileno())
        version = status.st_ino, status.st_size, status.st_mtime_ns
        self._version = self._version or version
        if version != self._version:
            raise changed(self.path)
