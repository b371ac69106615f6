"""Checks that an output can be written, and explains why not."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from denoise_weights.atomic import check_replaceable

from ..errors import FileError

REMEDIES = {
    "Make room": (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
    "Close it there": (errno.EBUSY,),
    "Change the permissions": (errno.EACCES, errno.EPERM),
    "Give a shorter or plainer name": (errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ),
}


@contextmanager
def write_errors(output: Path) -> Iterator[None]:
    """Turn the system's errors into a `FileError` that names the output."""
    try:
        yield
    except OSError as error:
        remedy = next((text for text, numbers in REMEDIES.items() if error.errno in numbers), "Check the disk")
        cause = str(error.strerror or error).rstrip(".")
        raise FileError(f"cannot write {output}: {cause}. {remedy}, or choose another output") from None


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
        real = Path(os.path.realpath(output))
        absent = [] if make_folders else [folder for folder in real.parents if not folder.exists()]
        check_replaceable(absent[-1] if absent else real)
