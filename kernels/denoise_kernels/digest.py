"""Identifies this version of the kernels, for the keys of what is cached about them."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def source_digest() -> bytes:
    """Hashing the generators takes a millisecond; generating their output in order to hash it takes hundreds."""
    package = Path(__file__).parent
    sources = sorted(path for pattern in ("*.py", "*/*.py", "*/*.wgsl", "*/*/*.py") for path in package.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
