"""Opens the renders of one frame as their mean, and measures the noise in it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from ..averaging.arrays import IMAGES
from ..devices.compute import Compute
from ..errors import FileError
from ..files.guides import Guide
from ..files.items import PassFile
from ..files.names import Role
from ..files.set_picture import origin_of
from ..files.source import Source
from ..formats.picture import Layer, Picture
from ..formats.registry import open_picture
from ..notices import Notice
from ..options import NoiseArguments, Options
from .averaged import AveragedPicture


class Seeds(Source):
    def _open(self, options: Options) -> Picture:
        self._compute, vectors = Compute(options), options.mode in ("normal", "directional")
        self._mean = AveragedPicture(self._item.sources, self._compute, self._counts, vectors)
        return self._mean

    def _open_pass(self, file: PassFile) -> Picture:
        paths = [file.path]
        for other in self._item.others:
            if not (path := next((it.path for it in other.passes if it.name == file.name), None)):
                raise FileError(f"{other.source} has no {file.name} beside it like {file.path}; render them alike")
            paths.append(path)
        if len(set(paths)) == 1:
            return open_picture(file.path)
        return AveragedPicture(paths, self._compute, self._counts or self._mean.weights)

    def notices(self) -> list[Notice]:
        return self._mean.notices()

    def sibling(self, path: Path, role: Role) -> Picture:
        """Opens a guide file that lies beside the first render, averaged with those of the others."""
        if role == "motion":
            return open_picture(path)
        rank = next(rank for rank, found in self._item.guide_files[role] if found == path)
        paths = [path]
        for other in self._item.others:
            # A renderer's names differ only in the seed, so the same place among those of one rank is the same pass.
            ours, theirs = ([p for r, p in it.guide_files.get(role, []) if r == rank] for it in (self._item, other))
            if len(ours) != len(theirs):
                raise FileError(f"{other.source} has no {role} beside it like {path}; render them alike")
            paths.append(theirs[ours.index(path)])
        if len(set(paths)) == 1:
            return open_picture(path)
        return AveragedPicture(paths, self._compute, self._mean.weights, vectors=role == "normal")

    def noise(self, color: Layer, guides: Sequence[Guide | None], is_beauty: bool) -> NoiseArguments:
        """The keywords for a call on this layer. It refuses renders that are not of one frame with different seeds."""
        holder, own = origin_of(self.picture, color)
        wanted = defaultdict[Picture, dict[str, Layer]](dict, {holder: {IMAGES["color"]: own}})
        for role, guide in zip(("albedo", "normal"), guides, strict=True):
            # A variance is of no use for a guide that was moved, or whose numbers are not its values.
            if guide and guide.origin.layer.window == color.window and guide.operand.image.dtype.kind == "f":
                picture, layer = origin_of(guide.origin.picture, guide.origin.layer)
                wanted[picture][IMAGES[role]] = layer
        noise: dict[str, Any] = dict(self._mean.samples(color))
        for picture, named in wanted.items():
            if isinstance(picture, AveragedPicture):
                beauty = own if is_beauty and picture is holder else None
                variances = picture.variances(list(named.values()), beauty)
                noise |= {keyword: variances[layer] for keyword, layer in named.items()}
        return cast(NoiseArguments, noise)
