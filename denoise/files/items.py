"""One file to denoise, with the other files that shape its result."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from . import frames
from .siblings import LOOSE, GuideFiles

if TYPE_CHECKING:
    from .source import Source


class PassFile(NamedTuple):
    """A pass that lies in a file of its own."""

    name: str
    path: Path
    output: Path | None = None
    """It goes there if it is denoised. A pass that is only read has none."""
    always_written: bool = False
    """Whether it has an output even on a frame where it is black or stays as it is, so that no frame is lacking."""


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
    passes: tuple[PassFile, ...] = ()
    """Those of its passes in other files that the run needs."""
    lacking: tuple[str, ...] = ()
    """The names of such passes that the other frames of its shot have, and it has not."""
    only_frame: bool = False
    """Whether its shot has no other frame yet, which would show what passes are to come."""

    @property
    def sources(self) -> list[Path]:
        return [item.source for item in (self, *self.others)]

    @property
    def outputs(self) -> list[Path]:
        """Every file that it may write."""
        return [self.output, *(it.output for it in self.passes if it.output)]

    @property
    def pass_paths(self) -> list[Path]:
        return [it.path for item in (self, *self.others) for it in item.passes]

    @property
    def nearby_inputs(self) -> list[Path]:
        own = [self.source, *(path for candidates in self.guide_files.values() for _, path in candidates)]
        own += [it.path for it in self.passes if it.path not in own]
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
        passes = tuple(
            it._replace(path=it.path.absolute(), output=it.output and it.output.absolute()) for it in self.passes
        )
        item = self._replace(source=self.source.absolute(), output=self.output.absolute(), guide_files=guides)
        return item._replace(passes=passes)._with_each(Item.absolute)

    def without_passes(self) -> "Item":
        return self._replace(passes=())._with_each(Item.without_passes)

    def _with_each(self, change: Callable[["Item"], "Item"]) -> "Item":
        before, after, others = (tuple(map(change, it)) for it in (self.before, self.after, self.others))
        return self._replace(before=before, after=after, others=others)


def frames_in_order(item: Item) -> tuple[str, int]:
    """A sorting key that keeps each sequence together."""
    return frames.sequence_of(item.source), item.frame or 0
