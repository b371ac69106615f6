"""What discovery knows of a file before it has looked at it."""

from pathlib import Path
from typing import NamedTuple


class Listed(NamedTuple):
    """A file that an input stands for, before it is known to be a render."""

    path: Path
    relative: Path
    """Its path under an output folder."""
    frame: int | None
    named: bool
    """Whether the user named this very file."""
    pattern: Path | None = None
