"""OpenEXR files as layers."""

import struct
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ...arrays.checks import Array
from ...errors import FileError
from ...notices import Notice
from .. import marks
from ..picture import Chromaticities, Layer, Picture, Pieces, Raster, aligned, check_size, damaged
from ..source import SourceFile
from . import container, deep, library, zipped
from .bands import Bands
from .container import Attribute, Chunk, Part, Reader
from .names import layers_of
from .part import LOSSY, ExrPart
from .pixels import PartPixels, open_spool

VECTOR_ORDER = "x", "r", "red", "u", "y", "g", "green", "v", "z", "b", "blue", "w", "a", "alpha"
ALPHAS = "a", "alpha"
COLOR_SPACE_ATTRIBUTES = b"colorInteropID", b"oiio:ColorSpace"
INTEROP_IDS = {
    **dict.fromkeys(("acescg", "aces - acescg", "lin_ap1"), "lin_ap1_scene"),
    **dict.fromkeys(("aces2065-1", "aces - aces2065-1", "lin_ap0"), "lin_ap0_scene"),
}
"""OpenColorIO's names of colour spaces are mapped to OpenEXR's."""
MARK = marks.NAME.encode()
"""Each rewritten part has this attribute, so that the mark stays with a part that is split off."""
LAYER_PIXEL_BYTES = 16
"""A layer is read as at most four floats."""

Pixels = TypeVar("Pixels", bound=PartPixels)
Stack = tuple[int, tuple[str, ...]]
"""A part's number, and the full names of the channels that are read from it as one image."""


class Plan(NamedTuple):
    """How a part of the output is made from a part of the input."""

    number: int
    sources: dict[str, str]
    """Each of its channels is mapped to the input's channel that it stems from."""
    changes: dict[str, Array]
    new_name: str = ""


class ExrPicture(Picture):
    """Opening it reads only the headers. It keeps no pixels but those that were preloaded and not yet read."""

    format = "exr"

    def __init__(self, path: Path) -> None:
        self.path, self._source = path, SourceFile(path)
        with self._opened() as reader:
            self._head = container.read_head(reader)
            self._parts = [ExrPart(header) for header in self._head.headers]
        for window, pixel_bytes in {(it.window, min(it.pixel_bytes, LAYER_PIXEL_BYTES)) for it in self._parts}:
            check_size(path, window.rows.size, window.columns.size, pixel_bytes)
        self._tables: list[list[Chunk]] = []
        self._degrading: dict[int, bool] = {}
        self._preloaded: dict[Stack, Array] = {}
        self._in_use = WeakValueDictionary[Stack, Array]()
        """What has been decoded, for as long as anyone holds it or a view of it."""
        first = self._parts[0]
        self.display = first.display
        writers = map(first.text, (b"Software", b"software", b"generatedBy", b"comments"))
        self.software = " ".join([*writers, *(name.decode(errors="replace") for name in first.header.attributes)])
        self.attributes = {name: text for part in reversed(self._parts) for name, text in part.plain_attributes()}
        self.mark = self.attributes.get(marks.NAME, "")
        self._full_names = dict(layers_of(self._parts))
        self._originals: dict[Layer, Layer] = {}
        """Each added layer is mapped to the layer that it is stored like."""
        self.layers = list(self._full_names)

    def read(self, layer: Layer) -> Array:
        super().check_rewritable(layer)
        if any(self._parts[layer.part].channels[name].dtype.kind == "u" for name in self._image_channels(layer)):
            raise FileError(f"{self.path}: {layer.label} holds integers, such as IDs, and is no image; choose another")
        return self._image(self._stack(layer))

    def read_vectors(self, layer: Layer) -> Array:
        super().check_rewritable(layer)
        return self._image(self._stack(layer, vectors=True))

    def preload(self, layers: Iterable[Layer], vectors: Iterable[Layer] = ()) -> None:
        stacks = [self._stack(it) for it in layers] + [self._stack(it, vectors=True) for it in vectors]
        for number in range(len(self._parts)):
            wanted = {stack for stack in stacks if stack[0] == number and stack[1] and not self._obstacle(*stack)}
            if len(wanted) > 1:  # A layer that has its part to itself gains nothing.
                self._preloaded |= self._decoded(number, wanted)

    def _stack(self, layer: Layer, vectors: bool = False) -> Stack:
        if not vectors:
            return layer.part, tuple(self._image_channels(layer))
        names = {channel.lower(): full for channel, full in self._names(layer).items()}
        return layer.part, tuple([names[key] for key in VECTOR_ORDER if key in names] or names.values())[:4]

    def _image(self, stack: Stack) -> Array:
        planes = self._decoded(stack[0], [stack])[stack]
        self._preloaded.pop(stack, None)
        return planes.transpose(1, 2, 0)

    def _decoded(self, number: int, stacks: Collection[Stack]) -> dict[Stack, Array]:
        """Each stack of one part as (channels, height, width). One pass decodes all that are not in use."""
        part, found = self._parts[number], {it: held for it in stacks if (held := self._in_use.get(it)) is not None}
        if lacking := [stack for stack in stacks if stack not in found]:
            with self._opened() as reader:
                kind = _way(part, {name for stack in lacking for name in stack[1]})
                pixels = self._pixels(kind, number, reader)
                for stack in lacking:
                    dtype = "f4" if part.header.deep else np.result_type(*(part.channels[it].dtype for it in stack[1]))
                    found[stack] = np.empty((len(stack[1]), part.window.rows.size, part.window.columns.size), dtype)
                pixels.fill([pair for stack in lacking for pair in zip(stack[1], found[stack], strict=True)])
        for stack in lacking:
            found[stack].flags.writeable = False
            self._in_use[stack] = found[stack]
        return found

    def _pixels(self, kind: type[Pixels], number: int, reader: Reader) -> Pixels:
        return kind(self._parts[number], self._chunks(reader)[number], reader, self.threads)

    def _chunks(self, reader: Reader) -> list[list[Chunk]]:
        """Every part's chunks are found at once, so that a truncated file is refused before any work is done."""
        self._tables = self._tables or container.read_chunks(reader, self._head)
        return self._tables

    def lossy(self, layer: Layer) -> bool:
        return self._parts[layer.part].compression in LOSSY

    def obstacle(self, layer: Layer) -> str | None:
        return self._obstacle(*self._stack(layer, vectors=not layer.colors))

    def _obstacle(self, number: int, channels: Collection[str]) -> str | None:
        part = self._parts[number]
        return part.obstacle or (deep.obstacle(part, channels) if part.header.deep else None)

    def is_deep(self, layer: Layer) -> bool:
        return self._parts[layer.part].header.deep

    def check_rewritable(self, layer: Layer) -> None:
        super().check_rewritable(layer)
        if self.is_deep(layer) and any(deep.places_samples(self._names(layer)[it]) for it in layer.colors):
            raise FileError(
                f"{self.path}: {layer.label} is the depth or the alpha of deep samples, which must not change; "
                "choose another layer"
            )

    def side_effects(self, layer: Layer) -> list[Notice]:
        compression = self._parts[layer.part].compression
        message = f"{compression} compression would lose more each time, so what is rewritten has ZIP"
        return [Notice("compression-changed", message)] * self._degrades(layer.part)

    def _degrades(self, number: int) -> bool:
        if number not in self._degrading:
            with self._opened() as reader:
                self._degrading[number] = self._pixels(Bands, number, reader).degrades()
        return self._degrading[number]

    def added_layer(self, like: Layer, name: str) -> Layer:
        self.check_rewritable(like)
        part, stored = self._parts[like.part], self._names(like)
        prefix = ".".join(filter(None, (name, "" if part.text(b"view") else like.view)))
        names = {channel: f"{prefix}.{channel}" for channel in stored if stored[channel] in self._image_channels(like)}
        layer = replace(like, name=name, channels=tuple(names), whole=None)
        taken = {it.label for it in self.layers} | {it.text(b"name") for it in self._parts if len(self._parts) > 1}
        if layer.label in taken:
            raise FileError(f"{self.path} has a layer called {layer.label} already; rename or remove that layer")
        if max(len(full.encode()) for full in names.values()) > container.MAX_NAME_BYTES:
            raise FileError(f"{self.path} cannot hold a name as long as {layer.label}; shorten the layer's name")
        self._full_names[layer], self._originals[layer] = names, like
        return layer

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        """An added layer gets a part of its own in a multi-part file, unless it needs the depths of a deep part."""
        plans = [Plan(number, {name: name for name in part.channels}, {}) for number, part in enumerate(self._parts)]
        for layer, image in results.items():
            original, plan = self._originals.get(layer, layer), plans[layer.part]
            names, sources = self._image_channels(layer), self._image_channels(original)
            if original != layer and self.is_deep(layer):
                prefix, stored = names[0].rpartition(".")[0], self._parts[layer.part].channels
                alphas = filter(None, (deep.alpha_of(source, stored) for source in sources))
                plan.sources.update({f"{prefix}.{alpha.rpartition('.')[2]}": alpha for alpha in alphas})
            elif original != layer and self._head.version & container.MULTIPART:
                plans.append(plan := Plan(layer.part, {}, {}, layer.label))
            plan.sources.update(zip(names, sources, strict=True))
            plan.changes.update(zip(names, image.transpose(2, 0, 1), strict=False))
        return self._content(plans, mark)

    def restate(self, attribute: str, number: int) -> None:
        for part in self._parts:
            part.restate(attribute.encode(), number)

    def _content(self, plans: Sequence[Plan], mark: str) -> Iterator[bytes]:
        with self._opened() as reader, open_spool() as spool:
            parts = []
            for plan in plans:
                written, changes, name = self._written(plan, reader, spool), plan.changes, plan.new_name
                if name:
                    written.attributes[b"name"] = Attribute(b"string", name.encode())
                if mark and (changes or MARK in written.attributes or not any(it.changes for it in plans)):
                    written.attributes[MARK] = Attribute(b"string", mark.encode(errors="replace"))
                parts.append(written)
            added = (name for plan in plans for name, source in plan.sources.items() if name != source)
            long_names = any(len(name.encode()) > container.MAX_SHORT_NAME_BYTES for name in added)
            yield from container.serialize(self._head.version | container.LONG_NAMES * long_names, parts)

    def _written(self, plan: Plan, reader: Reader, spool: IO[bytes]) -> Part:
        (number, sources, changes, _), part = plan, self._parts[plan.number]
        if not changes:
            return Part(dict(part.header.attributes), self._chunks(reader)[number], reader.chunk)
        if self._degrades(number):
            return self._pixels(Bands, number, reader).replaced(sources, changes, spool, "ZIP")
        kind = _way(part, changes if sources.keys() == part.channels.keys() else part.channels)
        return self._pixels(kind, number, reader).replaced(sources, changes, spool)

    def raster(self, layer: Layer, pixels: Array) -> Raster:
        display = self._parts[layer.part].display
        check_size(self.path, display.rows.size, display.columns.size, LAYER_PIXEL_BYTES)
        return Raster(aligned(pixels, layer.window, display), chromaticities=self._chromaticities(layer))

    def _chromaticities(self, layer: Layer) -> Chromaticities | None:
        import OpenEXR

        for part in (self._parts[layer.part], self._parts[0]):
            stated = part.header.attributes.get(b"chromaticities")
            if stated and len(stated.value) == 32:
                return struct.unpack("<8f", stated.value)
            for space in map(part.text, COLOR_SPACE_ATTRIBUTES):
                if named := OpenEXR.colorInteropIDToChromaticities(INTEROP_IDS.get(space.lower(), space)):
                    return tuple(named)
        return None

    @contextmanager
    def _opened(self) -> Iterator[Reader]:
        with self._source.opened() as file:
            try:
                yield Reader(file)
            except (ValueError, RuntimeError) as error:
                raise damaged(self.path, error) from None

    def _names(self, layer: Layer) -> dict[str, str]:
        """Each of the layer's channels is mapped to its full name."""
        return {channel: self._full_names[layer.whole or layer][channel] for channel in layer.channels}

    def _image_channels(self, layer: Layer) -> list[str]:
        """The full names of the channels that `read` gives, in their order. Grey with alpha reads as RGBA."""
        names, types = self._names(layer), self._parts[layer.part].channels
        stored = self._names(self._originals.get(layer, layer))
        others = (channel for channel in layer.channels if channel not in layer.colors)
        alpha = [c for c in others if c.lower() in ALPHAS and types[stored[c]].dtype.kind == "f"][:1]
        colors = layer.colors * 3 if alpha and len(layer.colors) == 1 else layer.colors
        return [names[channel] for channel in (*colors, *alpha)]


def _way(part: ExrPart, channels: Collection[str]) -> type[PartPixels]:
    """How these channels of a part are best decoded or replaced."""
    if part.header.deep:
        return deep.DeepPixels
    return zipped.ZippedChannels if zipped.gains(part, channels) else Bands


def encode(raster: Raster, mark: str) -> Pieces:
    names = "Y" if raster.pixels.shape[2] == 1 else "RGBA"
    header = library.header_for("ZIP")
    if mark:
        header[marks.NAME] = mark.encode(errors="replace").decode()
    return [library.encode_planes(header, dict(zip(names, raster.pixels.transpose(2, 0, 1), strict=False)))]
