"""One file to denoise, with the other files that shape its result."""

from pathlib import Path
from typing import NamedTuple

from . import frames
from .siblings import LOOSE, GuideFiles


class Item(NamedTuple):
    source: Path
    output: Path
    guide_files: GuideFiles
    frame: int | None
    before: tuple["Item", ...] = ()
    after: tuple["Item", ...] = ()
    """The frames that it is blended with, nearest first."""
    may_be_pass: bool = False
    """Whether it could yet prove to be a pass, when its picture arrives. A watch should give that time to happen."""

    @property
    def nearby_inputs(self) -> list[Path]:
        return [self.source, *(path for candidates in self.guide_files.values() for _, path in candidates)]

    @property
    def loose_guides(self) -> list[Path]:
        """The files whose names could as well belong to another picture."""
        return [path for candidates in self.guide_files.values() for rank, path in candidates if rank >= LOOSE]

    @property
    def window(self) -> tuple["Item", ...]:
        return self, *self.before, *self.after

    def absolute(self) -> "Item":
        guides = {role: [(rank, path.absolute()) for rank, path in found] for role, found in self.guide_files.items()}
        before, after = (tuple(item.absolute() for item in side) for side in (self.before, self.after))
        return Item(self.source.absolute(), self.output.absolute(), guides, self.frame, before, after, self.may_be_pass)


def frames_in_order(item: Item) -> tuple[str, int]:
    """A sorting key that keeps each sequence together."""
    return frames.sequence_of(item.source), item.frame or 0
