"""The models of our own that ship inside the package. docs/models.md has their cards."""

from importlib.resources import files

BY_FAMILY = {"rt_hdr": "draft_hdr.tza", "rt_ldr": "draft_ldr.tza"}
"""For each family of official files that one stands in for."""
CORRELATION = "correlation.tza"
"""It tells whether neighbouring pixels share their noise."""


def difference_name(name: str) -> str:
    """The file whose tensors, added to those of that official or draft file, give a model for correlated noise."""
    return name.removesuffix(".tza") + ".correlated.tza"


def read(name: str) -> bytes:
    return files(__package__).joinpath(name).read_bytes()
