"""Several files that hold renders of one frame, seen as one picture of their weighted mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..arrays.checks import Array
from ..averaging.matching import Matcher
from ..averaging.mean import Mean
from ..devices.compute import Compute
from ..errors import FileError, ImageError
from ..files import layers, names
from ..files.sample_counts import count_in, stated_samples, summing_attributes
from ..formats.picture import Layer, Picture, Pieces, Raster
from ..formats.registry import open_picture
from ..notices import Notice
from ..options import NoiseArguments

LAYERS_AT_ONCE = 6
"""Each takes 28 bytes a pixel while it is summed."""
DATA_ROLES = "scalar", "vector", "motion"
FRAME_ATTRIBUTES = "Frame", "arnold/frame", "vrayInfo/frame"
COLOR_SPACE_ATTRIBUTES = "colorInteropID", "oiio:ColorSpace"


class AveragedPicture(Picture):
    """It has the first file's header and data layers, such as depth and IDs, whose means would mean nothing.

    `counts` are the samples of each file, in place of what they state. With `vectors`, integers have no curve.
    """

    def __init__(
        self, paths: Sequence[Path], compute: Compute, counts: Sequence[float] | None, vectors: bool = False
    ) -> None:
        self._compute, self._given, self._vectors = compute, counts, vectors
        self._pictures = [open_picture(path) for path in paths]
        self._first = first = self._pictures[0]
        for name in ("path", "format", "layers", "software", "attributes", "srgb", "straight_alpha", "display"):
            setattr(self, name, getattr(first, name))
        self.mark = next((picture.mark for picture in self._pictures if picture.mark), "")
        self._own_layers = [_matching_layers(first, picture) for picture in self._pictures]
        self._preloaded: dict[Layer, Array] = {}
        self.weights = counts or next(filter(None, map(self._stated, self.layers)), None) or [1.0] * len(paths)
        """These serve the layers that have no count of their own, and the guides that lie in other files."""

    def samples(self, layer: Layer) -> NoiseArguments:
        """The sum of the counts, as a call's keyword."""
        if self._given:
            return {"samples": sum(self._given)}
        if not (counts := self._stated(layer)):
            return {}
        exact = all("samples" in stated_samples(picture, layer) for picture in self._pictures)
        return {"samples": sum(counts)} if exact else {"max_samples": sum(counts)}

    def variances(self, wanted: Sequence[Layer], beauty: Layer | None = None) -> dict[Layer, Array | None]:
        """Those of the layers' means. The files are refused unless they show one `beauty` with different noise."""
        return {layer: mean.variance() for layer, mean in self._means(wanted, beauty)}

    def notices(self) -> list[Notice]:
        others = ", ".join(str(picture.path) for picture in self._pictures[1:])
        ratio = ":".join(f"{weight:g}" for weight in self.weights)
        weighting = f", weighted {ratio} by their samples" * (len(set(self.weights)) > 1)
        found = [Notice("averaged", f"it was averaged with {others}{weighting}")]
        if any(len({it.attributes.get(name) for it in self._pictures}) > 1 for name in FRAME_ATTRIBUTES):
            message = "the renders are numbered as different frames, and were averaged since they look alike"
            found.append(Notice("frames-differ", message))
        return found

    def read(self, layer: Layer) -> Array:
        if not self._is_averaged(layer):
            return self._first.read(layer)
        if layer not in self._preloaded:
            self.preload([layer])
        return self._preloaded.pop(layer)

    def read_vectors(self, layer: Layer) -> Array:
        return self._first.read_vectors(layer)

    def preload(self, layers: Iterable[Layer], vectors: Iterable[Layer] = ()) -> None:
        wanted = [it for it in layers if self._is_averaged(it) and it not in self._preloaded]
        self._preloaded |= {layer: mean.image() for layer, mean in self._means(wanted)}

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        self.preload(rest := [layer for layer in self.layers if self._is_averaged(layer) and layer not in results])
        for layer in self.layers:
            for name in summing_attributes(self._first, layer) if (total := count_in(self.samples(layer))) else ():
                self._first.restate(name, round(total or 0))
        return self._first.rewritten({layer: self.read(layer) for layer in rest} | dict(results), mark)

    def added_layer(self, like: Layer, name: str) -> Layer:
        return self._first.added_layer(like, name)

    def is_deep(self, layer: Layer) -> bool:
        return self._first.is_deep(layer)

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        return self._first.raster(layer, pixels)

    def lossy(self, layer: Layer) -> bool:
        return any(picture.lossy(own[layer]) for picture, own in zip(self._pictures, self._own_layers, strict=True))

    def obstacle(self, layer: Layer) -> str | None:
        pairs = zip(self._pictures, self._own_layers, strict=True)
        return next(filter(None, (picture.obstacle(own[layer]) for picture, own in pairs)), None)

    def side_effects(self, layer: Layer) -> list[Notice]:
        return self._first.side_effects(layer)

    def _is_averaged(self, layer: Layer) -> bool:
        if layer.whole:  # A single channel is read only if the user has named it.
            return not self.obstacle(layer)
        name = layers.pass_name(layer)
        mattes = [text for key, text in self.attributes.items() if key.startswith("crypto") and key.endswith("/name")]
        holds_ids = names.is_cryptomatte(name) or layer.name[:-2] in mattes
        is_data = holds_ids or (names.role_of(name) in DATA_ROLES and len(self.layers) > 1)
        return bool(layer.colors) and not is_data and not self.obstacle(layer)

    def _stated(self, layer: Layer) -> list[float] | None:
        counts = {picture.path: count_in(stated_samples(picture, layer)) for picture in self._pictures}
        if any(counts.values()) and (silent := next((path for path in counts if not counts[path]), None)):
            raise FileError(
                f"{silent} does not state its samples as the other renders do, so it cannot be weighted; "
                "give --samples once for each render"
            )
        return [count for picture in self._pictures if (count := counts[picture.path])] or None

    def _means(self, wanted: Sequence[Layer], beauty: Layer | None = None) -> Iterator[tuple[Layer, Mean]]:
        wanted, matcher = list(dict.fromkeys(wanted)), Matcher(self._compute)
        for start in range(0, len(wanted), LAYERS_AT_ONCE):
            group = wanted[start : start + LAYERS_AT_ONCE]
            means = {it: Mean(self._compute, self.srgb and not self._vectors, self.straight_alpha) for it in group}
            weights = {layer: self._given or self._stated(layer) or self.weights for layer in group}
            for number, (picture, own) in enumerate(zip(self._pictures, self._own_layers, strict=True)):
                picture.threads = self.threads
                picture.preload(own[layer] for layer in group)
                for layer, mean in means.items():
                    image, weight = picture.read(own[layer]), weights[layer][number]
                    mean.add(image, weight)
                    try:
                        if layer == beauty:
                            matcher.check(str(picture.path), image, weight)
                    except ImageError as error:
                        raise FileError(str(error)) from None
            yield from means.items()


def _matching_layers(first: Picture, other: Picture) -> dict[Layer, Layer]:
    """Maps each layer of the first file to the other's, which may lie in another part."""

    def refusal(difference: str) -> FileError:
        return FileError(f"{other.path} cannot be averaged with {first.path}: {difference}; render them alike")

    spaces = ([it.attributes.get(name) for it in (first, other)] for name in COLOR_SPACE_ATTRIBUTES)
    if (first.srgb, first.straight_alpha) != (other.srgb, other.straight_alpha):
        raise refusal("one is encoded for a display, or has straight alpha, and the other not")
    if differing := next((pair for pair in spaces if all(pair) and pair[0] != pair[1]), None):
        raise refusal(f"its colour space is {differing[1]}, and not {differing[0]}")
    ours, theirs = ({(it.name, it.view): it for it in picture.layers} for picture in (first, other))
    for picture, own, wanted in (other, theirs, ours), (first, ours, theirs):
        if lacking := [layer for key, layer in wanted.items() if key not in own]:
            raise refusal(f"{picture.path} lacks {layers.listed(lacking)}")
    for key, layer in ours.items():
        if (found := _extent(theirs[key])) != _extent(layer):
            raise refusal(f"its {layer.label} is {found}, and not {_extent(layer)}")
        if sorted(theirs[key].channels) != sorted(layer.channels):
            found, expected = (" ".join(it.channels) for it in (theirs[key], layer))
            raise refusal(f"its {layer.label} has the channels {found}, and not {expected}")
    pairs = {layer: theirs[layer.name, layer.view] for layer in first.layers}
    return pairs | {
        layer.only(channel): own.only(channel) for layer, own in pairs.items() for channel in layer.channels
    }


def _extent(layer: Layer) -> str:
    rows, columns = layer.window
    return f"{columns.size}x{rows.size}" + f" at {columns.start},{rows.start}" * bool(columns.start or rows.start)
