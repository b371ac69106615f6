"""Expands the wildcards that no shell has expanded, as none does on Windows."""

import glob
import os
from collections.abc import Iterable


def expanded(inputs: Iterable[str]) -> list[str]:
    """Only inputs are given here, since a wildcard in an option such as `--layer` stands for no file.

    A name that exists or matches nothing stays as it is. Brackets are plain text, as they are to Windows.
    """
    found = []
    for text in inputs:
        wild = ("*" in text or "?" in text) and not os.path.lexists(text)
        found += (wild and sorted(glob.glob(text.replace("[", "[[]")))) or [text]  # noqa: PTH207
    return found
