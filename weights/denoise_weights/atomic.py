"""Writes a file so that it is whole or absent, whatever interrupts the writing."""

import errno
import hashlib
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .opening import deletable

RETRY_DELAYS_S = 0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.7, 0
"""Virus scanners, indexers and viewers hold a file for a moment, in which Windows and its shares cannot replace it."""
WINDOWS_FILE_NOT_FOUND = 2
WINDOWS_MAX_NAME = 255


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place, owner and permissions of `path` when the block ends without an error."""
    path = Path(os.path.realpath(path))  # write through a link rather than over it
    with _partial(path) as partial:
        with open(partial, "xb", opener=deletable) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        copy_access(path, partial)
        move_over(partial, path)


def move_over(source: Path, path: Path) -> None:
    """Rename `source` to `path`, with a short wait if another program holds either."""
    _once_free(path, lambda: source.replace(path))


def check_replaceable(path: Path) -> None:
    """Raise the `OSError` that `replacing` would, as far as that can be known without writing the file."""
    path = Path(os.path.realpath(path))
    with _partial(path) as partial:
        partial.touch()
    if sys.platform == "win32":
        _check_on_windows(path)
    else:
        with suppress(FileNotFoundError):
            path.stat()  # This refuses a name that is too long.


def _check_on_windows(path: Path) -> None:
    if ":" in path.name:  # Windows would take the rest for a stream within a file.
        raise OSError(errno.EINVAL, "a name cannot contain a colon")
    try:
        mode = path.stat().st_mode
    except FileNotFoundError as error:
        # In a folder that exists, Windows gives another number only for a path that is longer than it allows.
        if getattr(error, "winerror", None) != WINDOWS_FILE_NOT_FOUND or len(path.name) > WINDOWS_MAX_NAME:
            raise OSError(errno.ENAMETOOLONG, "the name or the path is too long") from None
        return
    if not mode & stat.S_IWRITE:
        raise PermissionError(errno.EACCES, "it is read-only")
    _once_free(path, lambda: path.rename(path))  # This changes nothing, and fails while the file is open.


@contextmanager
def _partial(path: Path) -> Iterator[Path]:
    """A name beside `path`, for a file that is deleted when the block ends."""
    partial = path.with_name(f"{_stem(path)}.{secrets.token_hex(6)}.partial")
    try:
        yield partial
    finally:
        _delete(partial)


def _delete(partial: Path) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            partial.chmod(stat.S_IWRITE)  # It may have become read-only along with the file that it was to replace.
        partial.unlink()


def _once_free(path: Path, rename: Callable[[], object]) -> None:
    """Try to rename until no other program holds `path`. If that program writes to it meanwhile, its work is kept."""
    version = _version(path)
    for delay_s in RETRY_DELAYS_S:
        try:
            rename()
            return
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EBUSY):
                raise
        time.sleep(delay_s)
        if _version(path) != version:
            raise OSError(errno.EBUSY, "another program is saving it")
    raise OSError(errno.EBUSY, "another program has it open, or it is protected")


def _version(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def copy_access(model: Path, path: Path) -> None:
    """Give `path` the owner, group, mode and extended attributes of `model`, as far as this user may.

    On Linux, the extended attributes include access control lists. `path` keeps its own times.
    """
    try:
        wanted, own = model.stat(), path.stat()
    except OSError:
        return
    if sys.platform != "win32":
        for owner, group in (-1, wanted.st_gid), (wanted.st_uid, -1):  # Only root may do the second.
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):
        shutil.copystat(model, path)
    with suppress(OSError):
        os.utime(path, ns=(own.st_atime_ns, own.st_mtime_ns))


def remove_leftovers(paths: Iterable[Path]) -> None:
    """Delete what killed processes left while writing these files. Other files' writers are not disturbed."""
    stems: dict[Path, set[str]] = {}
    for path in paths:
        stems.setdefault(path.parent, set()).add(_stem(path))
    for folder, wanted in stems.items():
        with suppress(OSError):
            for partial in folder.glob(".denoise-*.partial"):
                if partial.name.rsplit(".", 2)[0] in wanted:
                    _delete(partial)


def _stem(path: Path) -> str:
    """A partial file's name is hidden, and short however long the final name is."""
    return f".denoise-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}"
