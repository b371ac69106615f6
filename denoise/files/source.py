"""Opens the files of one item, and tells what is known of the noise in them."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import OptionError
from ..formats.picture import Layer, Picture
from ..formats.registry import open_picture
from ..notices import Notice
from ..options import NoiseArguments, Options
from .guides import Guide
from .items import Item, PassFile
from .names import Role
from .request import Request
from .sample_counts import stated_samples
from .set_picture import SetPicture


class Source:
    """It stands for one file. An item of several renders names a subclass, which averages them."""

    def __init__(self, item: Item, request: Request, options: Options) -> None:
        self._item, given = item, request.samples
        self._counts = given if isinstance(given, list) else [given] * len(item.sources) if given else None
        if self._counts and len(self._counts) != len(item.sources):
            renders = ", ".join(map(str, item.sources))
            raise OptionError(f"samples has {len(self._counts)} counts for {renders}; give one, or one for each")
        self.picture = self._open(options)
        if item.passes:
            self.picture = SetPicture(self.picture, {it.name: self._open_pass(it) for it in item.passes})

    def notices(self) -> list[Notice]:
        return []

    def sibling(self, path: Path, role: Role) -> Picture:
        """Opens one of the item's guide files."""
        return open_picture(path)

    def noise(self, color: Layer, guides: Sequence[Guide | None], is_beauty: bool) -> NoiseArguments:
        """The keywords for a call on this layer."""
        return {"samples": self._counts[0]} if self._counts else stated_samples(self.picture, color)

    def _open(self, options: Options) -> Picture:
        return open_picture(self._item.source)

    def _open_pass(self, file: PassFile) -> Picture:
        return open_picture(file.path)
