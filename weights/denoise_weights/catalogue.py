"""The official weight files, which Intel publishes under Apache-2.0, by name, size and SHA-256."""

import hashlib
from pathlib import Path
from typing import NamedTuple

OIDN_VERSION = "2.5.1"
ADDRESS = "https://media.githubusercontent.com/media/RenderKit/oidn-weights/28883d1769d5930e13cf7f1676dd852bd81ed9e7/"


class Entry(NamedTuple):
    name: str
    size_bytes: int
    sha256: str


_rows = map(str.split, Path(__file__).with_name("official.tsv").read_text(encoding="ascii").splitlines()[1:])
OFFICIAL = {name: Entry(name, int(size), digest) for name, size, digest in _rows}


def identify(data: bytes) -> str | None:
    """The name of the official file that has exactly this content."""
    digest = hashlib.sha256(data).hexdigest()
    return next((entry.name for entry in OFFICIAL.values() if entry.sha256 == digest), None)
