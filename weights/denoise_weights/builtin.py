"""The models of our own that ship inside the package. docs/draft.md is their card."""

from importlib.resources import files

BY_FAMILY = {"rt_hdr": "draft_hdr.tza", "rt_ldr": "draft_ldr.tza"}
"""For each family of official files that one stands in for."""


def read(name: str) -> bytes:
    return files(__package__).joinpath(name).read_bytes()
