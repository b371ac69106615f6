"""One file to denoise, with the other files that shape its result."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from . import frames
from .siblings import LOOSE, GuideFiles

if TYPE_CHECKING:
    from .source import Source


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
    others: tuple["Item", ...] = ()
    """The other renders of its frame, which it is averaged with."""
    opener: "type[Source] | None" = None
    """This reads them as one. Averaging is arithmetic on a device, so it lies outside this folder."""

    @property
    def sources(self) -> list[Path]:
        return [item.source for item in (self, *self.others)]

    @property
    def nearby_inputs(self) -> list[Path]:
        own = [self.source, *(path for candidates in self.guide_files.values() for _, path in candidates)]
        return own + [path for other in self.others for path in other.nearby_inputs]

    @property
    def loose_guides(self) -> list[Path]:
        """The files whose names could as well belong to another picture."""
        own = [path for candidates in self.guide_files.values() for rank, path in candidates if rank >= LOOSE]
        return own + [path for other in self.others for path in other.loose_guides]

    @property
    def window(self) -> tuple["Item", ...]:
        return self, *self.before, *self.after

    def absolute(self) -> "Item":
        guides = {role: [(rank, path.absolute()) for rank, path in found] for role, found in self.guide_files.items()}
        before, after, others = (tuple(map(Item.absolute, it)) for it in (self.before, self.after, self.others))
        source, output = self.source.absolute(), self.output.absolute()
        return Item(source, output, guides, self.frame, before, after, self.may_be_pass, others, self.opener)


def frames_in_order(item: Item) -> tuple[str, int]:
    """A sorting key that keeps each sequence together."""
    return frames.sequence_of(item.source), item.frame or 0
