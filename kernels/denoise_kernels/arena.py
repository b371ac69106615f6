"""Places tensors so that those not alive at the same time share memory."""

from collections.abc import Mapping
from typing import NamedTuple


class Lifetime(NamedTuple):
    size_bytes: int
    first_step: int
    last_step: int

    def meets(self, other: "Lifetime") -> bool:
        return self.first_step <= other.last_step and other.first_step <= self.last_step


def place(tensors: Mapping[str, Lifetime]) -> tuple[dict[str, int], int]:
    """Each tensor's offset and the arena's size. Largest first, each into the lowest gap that holds it."""
    offsets: dict[str, int] = {}
    for name, new in sorted(tensors.items(), key=lambda item: -item[1].size_bytes):
        offset = 0
        for other in sorted(offsets, key=offsets.__getitem__):
            old = tensors[other]
            if old.meets(new) and offsets[other] < offset + new.size_bytes:
                offset = max(offset, offsets[other] + old.size_bytes)
        offsets[name] = offset
    return offsets, max((offsets[name] + tensors[name].size_bytes for name in tensors), default=0)


def share_buffers(tensors: Mapping[str, Lifetime]) -> dict[str, int]:
    """Each tensor's buffer, for devices on which one dispatch cannot both read and write a buffer."""
    buffers: dict[str, int] = {}
    for name, new in sorted(tensors.items(), key=lambda item: -item[1].size_bytes):
        taken = {buffer for other, buffer in buffers.items() if tensors[other].meets(new)}
        buffers[name] = min(set(range(len(taken) + 1)) - taken)
    return buffers
