"""Places tensors in one allocation so that those not alive at the same time share memory."""

from collections.abc import Mapping
from typing import NamedTuple


class Lifetime(NamedTuple):
    size_bytes: int
    first_step: int
    last_step: int


def place(tensors: Mapping[str, Lifetime]) -> tuple[dict[str, int], int]:
    """Each tensor's offset and the arena's size. Largest first, each into the lowest gap that holds it."""
    offsets: dict[str, int] = {}
    for name, new in sorted(tensors.items(), key=lambda item: -item[1].size_bytes):
        offset = 0
        for other in sorted(offsets, key=offsets.__getitem__):
            old = tensors[other]
            coexist = old.first_step <= new.last_step and new.first_step <= old.last_step
            if coexist and offsets[other] < offset + new.size_bytes:
                offset = max(offset, offsets[other] + old.size_bytes)
        offsets[name] = offset
    return offsets, max((offsets[name] + tensors[name].size_bytes for name in tensors), default=0)
