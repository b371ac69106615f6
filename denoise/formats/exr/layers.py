"""OpenEXR files as layers."""

import re
import struct
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ...arrays.checks import Array
from ...notices import Notice
from ..pfm import narrowed
from ..picture import Chromaticities, Layer, Picture, Pieces, Raster, aligned, check_size, damaged
from . import container
from .part import LOSSY, ExrPart, encode_planes

TRIPLES = ("r", "g", "b"), ("red", "green", "blue"), ("x", "y", "z")
VECTOR_ORDER = "x", "r", "red", "u", "y", "g", "green", "v", "z", "b", "blue", "w", "a", "alpha"
ALPHAS = "a", "alpha"
JOINED_VECTOR = re.compile(r"(Ns|N|P)([xyz])")
"""As in old pbrt files."""
COLOR_SPACE_ATTRIBUTES = b"colorInteropID", b"oiio:ColorSpace"
INTEROP_IDS = {
    **dict.fromkeys(("acescg", "aces - acescg", "lin_ap1"), "lin_ap1_scene"),
    **dict.fromkeys(("aces2065-1", "aces - aces2065-1", "lin_ap0"), "lin_ap0_scene"),
}
"""OpenEXR's names for OpenColorIO's."""


class ExrPicture(Picture):
    format = "exr"

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._checked():
            self._version, stored = container.parse(path.read_bytes())
            self._parts = [ExrPart(part) for part in stored]
        for part in self._parts:
            pixel_bytes = sum(channel.dtype.itemsize for channel in part.channels.values())
            check_size(path, part.window.rows.size, part.window.columns.size, pixel_bytes)
        first = self._parts[0]
        self.display = first.display
        writers = map(first.text, (b"Software", b"software", b"generatedBy", b"comments"))
        self.software = " ".join([*writers, *(name.decode(errors="replace") for name in first.stored.attributes)])
        self._full_names: dict[Layer, dict[str, str]] = {}
        views = {view for part in self._parts for view in (*part.texts(b"multiView"), part.text(b"view")) if view}
        for number, part in enumerate(self._parts):
            self._add_layers(number, part, views)
        self.layers = list(self._full_names)

    def read(self, layer: Layer) -> Array:
        return self._stacked(layer, self._image_channels(layer))

    def read_vectors(self, layer: Layer) -> Array:
        names = {channel.lower(): full for channel, full in self._full_names[layer].items()}
        return self._stacked(layer, ([names[key] for key in VECTOR_ORDER if key in names] or [*names.values()])[:4])

    def _stacked(self, layer: Layer, channels: list[str]) -> Array:
        self.check_rewritable(layer)
        with self._checked():
            planes = self._parts[layer.part].planes
        return np.stack([planes[name] for name in channels]).transpose(1, 2, 0)

    def lossy(self, layer: Layer) -> bool:
        return self._parts[layer.part].compression in LOSSY

    def obstacle(self, layer: Layer) -> str | None:
        return self._parts[layer.part].obstacle

    def side_effects(self, layer: Layer) -> list[Notice]:
        part = self._parts[layer.part]
        with self._checked():
            degrades = part.degrades
        message = f"{part.compression} compression would lose more each time, so what is rewritten has ZIP"
        return [Notice("compression-changed", message)] * degrades

    def rewritten(self, results: Mapping[Layer, Array]) -> Pieces:
        changes: dict[int, dict[str, Array]] = defaultdict(dict)
        for layer, image in results.items():
            for name, plane in zip(self._image_channels(layer), image.transpose(2, 0, 1), strict=False):
                changes[layer.part][name] = narrowed(plane, self._parts[layer.part].channels[name].dtype)
        with self._checked():
            parts = [p.replaced(changes[i]) if i in changes else p.stored for i, p in enumerate(self._parts)]
        return container.serialize(self._version, parts)

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        display = self._parts[layer.part].display
        check_size(self.path, display.rows.size, display.columns.size, 16)
        return Raster(aligned(pixels, layer.window, display), chromaticities=self._chromaticities(layer))

    def _chromaticities(self, layer: Layer) -> Chromaticities | None:
        import OpenEXR

        for part in (self._parts[layer.part], self._parts[0]):
            stated = part.stored.attributes.get(b"chromaticities")
            if stated and len(stated.value) == 32:
                return struct.unpack("<8f", stated.value)
            for space in map(part.text, COLOR_SPACE_ATTRIBUTES):
                if named := OpenEXR.colorInteropIDToChromaticities(INTEROP_IDS.get(space.lower(), space)):
                    return tuple(named)
        return None

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, RuntimeError) as error:
            raise damaged(self.path, error) from None

    def _image_channels(self, layer: Layer) -> list[str]:
        """In the order of `read`. Grey with alpha reads as RGBA."""
        names, types = self._full_names[layer], self._parts[layer.part].channels
        alpha = [c for c in layer.channels if c.lower() in ALPHAS and types[names[c]].dtype.kind == "f"][:1]
        colors = layer.colors * 3 if alpha and len(layer.colors) == 1 else layer.colors
        return [names[channel] for channel in (*colors, *alpha)]

    def _add_layers(self, number: int, part: ExrPart, views: Collection[str]) -> None:
        own_view, found = part.text(b"view"), defaultdict[tuple[str, str], dict[str, str]](dict)
        # Bare channels go by their part's name, and belong to the first view of a file that lists its views.
        bare_name = part.text(b"name") if len(self._parts) > 1 else ""
        if own_view:
            bare_name = re.sub(rf"(^|[._]){re.escape(own_view)}$|^{re.escape(own_view)}[._]", "", bare_name)
        bare_view = own_view or next(iter(part.texts(b"multiView")), "")
        for full_name in part.channels:
            joined = JOINED_VECTOR.fullmatch(full_name)
            *path, channel = joined.groups() if joined else full_name.split(".")
            view = own_view if path else bare_view
            if path and path[-1] in views:
                view = path.pop()
            found[".".join(path) or bare_name, view][channel] = full_name
        for (name, view), names in found.items():
            floats = {c.lower(): c for c, full in names.items() if part.channels[full].dtype.kind == "f"}
            grey = [("y",)] if "x" not in floats else []
            keys = next((keys for keys in (*TRIPLES, *grey) if all(key in floats for key in keys)), ())
            layer = Layer(name, view, tuple(names), tuple(floats[key] for key in keys), part.window, number)
            self._full_names[layer] = names


def encode(raster: Raster) -> Pieces:
    import OpenEXR

    names = "Y" if raster.pixels.shape[2] == 1 else "RGBA"
    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    return [encode_planes(header, dict(zip(names, raster.pixels.transpose(2, 0, 1), strict=False)))]
