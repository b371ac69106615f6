"""Checks that an output can be written, and explains why not."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import FileError


@contextmanager
def write_errors(output: Path) -> Iterator[None]:
    """Turn the system's errors into a `FileError` that names the output."""
    try:
        yield
    except OSError as error:
        raise FileError(
            f"cannot write {output}: {error.strerror or error}. Make room, or choose another output"
        ) from None


def check_output(output: Path, overwrite: bool, make_folders: bool = True) -> None:
    """Refuse before the work what would fail after it."""
    with write_errors(output):
        if blocking := next((folder for folder in output.parents if folder.is_file()), None):
            raise FileError(f"cannot write {output}: {blocking} is a file, not a folder. Choose another output")
        if make_folders:
            output.parent.mkdir(parents=True, exist_ok=True)
        if output.exists() and not output.is_file():
            raise FileError(f"{output} is not a regular file; choose another output")
        if output.exists() and not overwrite:
            raise FileError(f"{output} exists; give --overwrite to replace it, or choose another output")
        folders = Path(os.path.realpath(output)).parents
        nearest = folders[0] if make_folders else next(filter(Path.exists, folders))
        tempfile.TemporaryFile(dir=nearest).close()
