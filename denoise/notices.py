"""What was repaired or guessed, as data. The library never prints."""

from typing import NamedTuple


class Notice(NamedTuple):
    code: str
    """Stable, for programs. docs/api.md lists them."""
    message: str
    """For people."""
