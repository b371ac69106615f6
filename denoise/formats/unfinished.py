"""Recognises files that a renderer gave their full size first, and may still be filling in.

Such a file can read as a whole picture that is partly black, and writing to it through a memory map need not
change its time.
"""

import os
import sys
from pathlib import Path

from .registry import EXTENSIONS

SELF_CHECKING = "exr", "png"
"""The decoders of these formats find what has not been written, except within an EXR's last chunk."""
BLANK = bytes(192)
"""These zeros are 16 pixels of float RGB, the width of a small bucket."""
BLOCK_BYTES = 1 << 20


def fills_in_unseen(path: Path) -> bool:
    """Whether only its content can tell that a readable file of this name has changed."""
    return EXTENSIONS.get(path.suffix.lower()) not in SELF_CHECKING


def has_blank(path: Path) -> bool:
    """Whether it has a run of zeros, which is either black or not written yet."""
    with path.open("rb") as file:
        if not fills_in_unseen(path):
            file.seek(max(0, file.seek(0, os.SEEK_END) - len(BLANK)))
        overlap = b""
        while block := file.read(BLOCK_BYTES):
            if BLANK in overlap + block:
                return True
            overlap = block[-len(BLANK) :]
    return False


def has_hole(path: Path) -> bool:
    """Whether the file system says that part of it has never been written."""
    if sys.platform == "win32":
        return False
    with path.open("rb", buffering=0) as file:
        size_bytes = file.seek(0, os.SEEK_END)
        return size_bytes > 0 and file.seek(0, os.SEEK_HOLE) < size_bytes
