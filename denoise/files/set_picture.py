"""A beauty's file and the files of its passes, seen as one picture with a layer for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ..arrays.checks import Array
from ..errors import FileError
from ..formats.picture import Layer, Picture, Pieces, Raster
from ..notices import Notice
from . import layers, names
from .placing import OtherSize, placed

Origin = tuple[Picture, Layer]


class SetPicture(Picture):
    """It has the beauty's header. `passes` gives each other file by its pass's name, which its image is then called."""

    def __init__(self, beauty: Picture, passes: Mapping[str, Picture]) -> None:
        self.beauty, self._files = beauty, {it.path: it for it in (beauty, *passes.values())}
        for name in ("path", "format", "software", "attributes", "mark", "srgb", "straight_alpha", "display"):
            setattr(self, name, getattr(beauty, name))
        images = layers.images(beauty)
        self._origins: dict[Layer, Origin] = {layer: (beauty, layer) for layer in beauty.layers}
        self._misfits: dict[Layer, str] = {}
        if len(images) == 1 and names.role_of(layers.pass_name(images[0])) != "color":
            # A lone image is the beauty whatever it is called, and it must stay so among the passes.
            self._origins[bare := replace(images[0], name="")] = self._origins.pop(images[0])
            images = [bare]
        color = next(layers.ranked(images, "color"), images or list(beauty.layers))[0]
        for name, picture in passes.items():
            self._add(name, picture, color)
        self.layers = list(self._origins)

    def _add(self, name: str, picture: Picture, color: Layer) -> None:
        """A pass that the beauty's own file holds too is taken from there."""
        taken = {(layer.name, layer.view) for layer in self._origins}
        for own in picture.layers:
            called = name if len(picture.layers) == 1 or not own.name else layers.pass_name(own)
            layer = replace(own, name=".".join(filter(None, (layers.view_layer(color), called.replace(".", "_")))))
            if (layer.name, layer.view) in taken or names.role_of(called) == "color":
                continue
            try:
                layer = replace(layer, window=placed(picture, own, self.beauty, color))
            except OtherSize as error:
                self._misfits[layer] = str(error)
            self._origins[layer] = picture, own

    def uses(self, path: Path) -> bool:
        """Whether any layer is taken from that file."""
        return any(picture.path == path for picture, _ in self._origins.values())

    def origin(self, layer: Layer) -> Origin:
        picture, own = self._origins[layer.whole or layer]
        picture.threads = self.threads
        return picture, own.only(layer.channels[0]) if layer.whole else own

    def read(self, layer: Layer) -> Array:
        picture, own = self._fitting(layer)
        image = picture.read(own)
        is_beauty = picture is self.beauty or layers.pass_name(layer) in names.WITH_THE_BEAUTY
        if picture.format == "exr" and not is_beauty and image.shape[2] == 4 and (image[..., 3] == 1).all():
            return image[..., :3].copy("K")  # Blender pads each pass with this alpha, which would only take memory.
        return image

    def read_vectors(self, layer: Layer) -> Array:
        picture, own = self._fitting(layer)
        return picture.read_vectors(own)

    def _fitting(self, layer: Layer) -> Origin:
        if misfit := self._misfits.get(layer.whole or layer):
            raise OtherSize(misfit)
        return self.origin(layer)

    def preload(self, layers: Iterable[Layer], vectors: Iterable[Layer] = ()) -> None:
        wanted = defaultdict[Picture, tuple[list[Layer], list[Layer]]](lambda: ([], []))
        for kind, group in enumerate((layers, vectors)):
            for picture, own in map(self.origin, group):
                wanted[picture][kind].append(own)
        for picture, groups in wanted.items():
            picture.preload(*groups)

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        return self.file_rewritten(self.path, results, mark)

    def file_rewritten(self, path: Path, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        """One of the files, with those of the results that it holds. A file without any is not marked."""
        picture = self._files[path]
        own = {origin[1]: image for layer, image in results.items() if (origin := self.origin(layer))[0] is picture}
        return picture.rewritten(own, mark if own else "")

    def added_layer(self, like: Layer, name: str) -> Layer:
        picture, own = self.origin(like)
        added = picture.added_layer(own, name)
        if (layer := replace(added, window=like.window)) in self._origins:
            holder = self._origins[layer][0].path
            raise FileError(f"{name} cannot be added to {picture.path}, since {holder} holds it already")
        self._origins[layer] = picture, added
        return layer

    def restate(self, attribute: str, number: int) -> None:
        self.beauty.restate(attribute, number)

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        picture, own = self.origin(layer)
        return picture.raster(own, pixels)

    def lossy(self, layer: Layer) -> bool:
        picture, own = self.origin(layer)
        return picture.lossy(own)

    def is_deep(self, layer: Layer) -> bool:
        picture, own = self.origin(layer)
        return picture.is_deep(own)

    def obstacle(self, layer: Layer) -> str | None:
        picture, own = self.origin(layer)
        return picture.obstacle(own)

    def check_rewritable(self, layer: Layer) -> None:
        picture, own = self.origin(layer)
        picture.check_rewritable(own)

    def side_effects(self, layer: Layer) -> list[Notice]:
        picture, own = self.origin(layer)
        return picture.side_effects(own)


def origin_of(picture: Picture, layer: Layer) -> Origin:
    """The file that holds a layer of any picture, and the layer as that file knows it."""
    return picture.origin(layer) if isinstance(picture, SetPicture) else (picture, layer)


def in_pass_file(picture: Picture, layer: Layer) -> bool:
    return origin_of(picture, layer)[0].path != picture.path
