"""Reads the layers that two files share, and scores them as they are displayed."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from denoise import FileError, metrics
from denoise.arrays.checks import Array, size_text
from denoise.files import layers, names
from denoise.files.render import Render
from denoise.formats.color import PLAIN, VIEWING_OPTIONS, Viewing
from denoise.formats.convert import decoded
from denoise.formats.picture import Chromaticities, Layer, Picture, read_errors

from ..output import say
from .pairs import Pair


class Scores(NamedTuple):
    psnr_db: float
    ssim: float

    @classmethod
    def of(cls, a: Array, b: Array) -> "Scores":
        psnr_db = metrics.psnr(a, b)
        return cls(psnr_db, metrics.ssim(a, b) if math.isfinite(psnr_db) else 1.0)

    @classmethod
    def overall(cls, frames: Sequence["Scores"]) -> "Scores":
        """The PSNR is that of all the frames' pixels together, so one equal frame cannot make it infinite."""
        error = fmean(10 ** (-it.psnr_db / 10) for it in frames)
        return cls(-10 * math.log10(error) if error else math.inf, fmean(it.ssim for it in frames))

    def __str__(self) -> str:
        return f"PSNR {self.psnr_db:.2f} dB, SSIM {self.ssim:.4f}"


class Side(NamedTuple):
    """One layer of one of the two files."""

    color: Array
    """It is linear and premultiplied, in the file's own primaries, with three channels."""
    alpha: Array | None
    chromaticities: Chromaticities | None
    encoded: bool
    """Whether the file was made for a display, so that it has had its view and exposure."""

    def shown(self, viewing: Viewing) -> Array:
        return (PLAIN if self.encoded else viewing).shown(self.color, self.chromaticities).clip(0, 1)


class Compared(NamedTuple):
    label: str
    sides: tuple[Side, Side]
    scores: Scores


class Comparison:
    """Every frame must have the size and the layers of the first."""

    def __init__(self, pairs: Sequence[Pair], named: Sequence[str], viewing: Viewing, for_page: bool) -> None:
        self.pairs, self.viewing, self._named, self._for_page = pairs, viewing, named, for_page
        self._labels: list[str] = []
        self._first_size: tuple[Path, str] | None = None

    def layers(self, pair: Pair) -> Iterator[Compared]:
        """Yields the layer that is scored, and then the others that go on the page."""
        (a, in_a), (b, in_b) = map(self._opened, pair.paths)
        if self.viewing and a.srgb and b.srgb:
            raise FileError(f"{a.path} and {b.path} are already encoded for a display; drop {VIEWING_OPTIONS}")
        chosen = self._chosen(a, in_a, b, in_b)
        labels = [first.label if first.name or not second.name else second.label for first, second in chosen]
        if self._labels and len(labels) != len(self._labels):
            raise FileError(
                f"{a.path} and {b.path} share {', '.join(labels)}, but the first frame has {', '.join(self._labels)}; "
                "name layers that every frame has"
            )
        for picture, candidates, used in zip((a, b), (in_a, in_b), zip(*chosen, strict=True), strict=True):
            with read_errors(picture.path):
                picture.preload(used)
            if len(candidates) > 1 and not self._labels:
                say(f"{picture.path}: comparing {used[0].label}; --layer chooses another")
        self._labels = self._labels or labels
        for label, (first, second) in zip(self._labels, chosen, strict=True):
            sides = self._read(a, first), self._read(b, second)
            with ThreadPoolExecutor(len(sides)) as pool:  # A view such as ACES 2.0 takes seconds.
                scores = Scores.of(*pool.map(lambda side: side.shown(self.viewing), sides))
            yield Compared(label, sides, scores)

    def _opened(self, path: Path) -> tuple[Picture, list[Layer]]:
        """Returns the file, and the layers that the user may mean. A file of one image means that, under any name."""
        found: list[Layer] = []
        with read_errors(path):
            for name in list[str | None](self._named) or [None]:
                render = Render.open(path, name)
                targets = [render.main] if len(layers.images(render.picture)) == 1 else render.beauties
                found += [target.destination for target in targets]
        return render.picture, list(dict.fromkeys(found))

    def _chosen(self, a: Picture, in_a: list[Layer], b: Picture, in_b: list[Layer]) -> list[tuple[Layer, Layer]]:
        """Layers pair by their labels, and failing that by their order. A page of two stills gets all that pair."""
        chosen = _same_labels(in_a, in_b) or list(zip(in_a, in_b, strict=False))
        if not self._for_page:
            return chosen[:1]
        if self._named:
            return chosen
        if len(self.pairs) > 1:
            return chosen[:1]
        return list(dict.fromkeys(chosen + _same_labels(_viewable(a), _viewable(b))))

    def _read(self, picture: Picture, layer: Layer) -> Side:
        with read_errors(picture.path):
            raster = picture.raster(layer, picture.read(layer))
            color, alpha = decoded(raster)
        first, size = self._first_size = self._first_size or (picture.path, size_text(color))
        if size_text(color) != size:
            raise FileError(
                f"{first} is {size}, but {picture.path} is {size_text(color)}; compare pictures of one size"
            )
        return Side(
            color.repeat(3, axis=2) if color.shape[2] == 1 else color, alpha, raster.chromaticities, raster.srgb
        )


def _same_labels(first: Sequence[Layer], second: Sequence[Layer]) -> list[tuple[Layer, Layer]]:
    by_label = {layer.label: layer for layer in second}
    return [(layer, by_label[layer.label]) for layer in first if layer.label in by_label]


def _viewable(picture: Picture) -> list[Layer]:
    return [it for it in layers.images(picture) if not (picture.obstacle(it) or names.is_cryptomatte(it.name))]
