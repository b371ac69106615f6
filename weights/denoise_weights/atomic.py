"""Writes a file so that it is whole or absent, whatever interrupts the writing."""

import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file that takes the place, owner and permissions of `path` when the block ends without an error."""
    path = Path(os.path.realpath(path))  # write through a link rather than over it
    partial = path.with_name(f"{_stem(path)}.{secrets.token_hex(6)}.partial")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        copy_access(path, partial)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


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
                    partial.unlink()


def _stem(path: Path) -> str:
    """A partial file's name is hidden, and short however long the final name is."""
    return f".denoise-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}"
