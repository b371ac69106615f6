"""One part of an OpenEXR file: what its header says, and its pixels through the OpenEXR library."""

import io
import struct
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.regions import Region, Span

from ..images import Array
from . import exr_container as container
from .exr_container import Attribute, Part

PIXEL_TYPES = tuple(map(np.dtype, ("uint32", "float16", "float32")))
LOSSY = "B44_COMPRESSION", "B44A_COMPRESSION", "DWAA_COMPRESSION", "DWAB_COMPRESSION", "LJ2K_COMPRESSION"
"""Compressing with these a second time changes the pixels again. PXR24's rounding changes nothing twice."""
DECODER_DEFAULTS = {
    b"pixelAspectRatio": Attribute(b"float", struct.pack("<f", 1)),
    b"screenWindowCenter": Attribute(b"v2f", bytes(8)),
    b"screenWindowWidth": Attribute(b"float", struct.pack("<f", 1)),
}
LAYOUT = b"channels", b"compression", b"dataWindow", b"lineOrder"


class Channel(NamedTuple):
    dtype: np.dtype[Any]
    subsampled: bool


class ExrPart:
    """Raises `ValueError` with the cause where the part is damaged."""

    def __init__(self, stored: Part) -> None:
        self.stored = stored
        required = *LAYOUT, b"displayWindow", *[b"tiles"] * stored.tiled
        if missing := [name.decode() for name in required if name not in stored.attributes]:
            raise ValueError(f"a header lacks {missing[0]}")
        try:
            self.window, self.display = self._box(b"dataWindow"), self._box(b"displayWindow")
            self.channels = self._channels()
            self.mipmapped = stored.tiled and bool(stored.attributes[b"tiles"].value[8] & 0xF)
        except (struct.error, IndexError):
            raise ValueError("a header's windows, tiles or channels cannot be read") from None

    def text(self, name: bytes) -> str:
        return self.stored.attributes.get(name, Attribute(b"", b"")).value.decode(errors="replace")

    def texts(self, name: bytes) -> list[str]:
        data, found = self.stored.attributes.get(name, Attribute(b"", b"")).value, []
        at = 0
        while at < len(data):
            end = at + 4 + int.from_bytes(data[at : at + 4], "little")
            found.append(data[at + 4 : end].decode(errors="replace"))
            at = end
        return found

    @property
    def obstacle(self) -> str | None:
        """What keeps its pixels from being plain planes."""
        if self.stored.deep or self.mipmapped:
            return "deep" if self.stored.deep else "mipmapped"
        if any(channel.subsampled for channel in self.channels.values()):
            return "subsampled (luminance and chroma)"
        return "labelled with channel names that are not UTF-8" if "\ufffd" in "".join(self.channels) else None

    @cached_property
    def planes(self) -> dict[str, Array]:
        import OpenEXR

        # The decoder gets a file of this part alone, with no attribute that it could trip over.
        kept = *LAYOUT, *[b"tiles"] * self.stored.tiled
        attributes = {name: self.stored.attributes[name] for name in kept} | DECODER_DEFAULTS
        attributes[b"displayWindow"] = attributes[b"dataWindow"]
        version = 2 | container.LONG_NAMES | container.TILED * self.stored.tiled
        alone = b"".join(container.serialize(version, [self.stored._replace(attributes=attributes)]))
        try:
            parts = OpenEXR.File(io.BytesIO(alone), separate_channels=True).parts
        except RuntimeError as error:
            raise ValueError(f"its pixels cannot be decoded ({error})") from None
        if not parts or parts[0].channels.keys() != self.channels.keys():  # it drops a part that fails
            raise ValueError("its pixels cannot be decoded")
        return {name: channel.pixels for name, channel in parts[0].channels.items()}

    def replaced(self, planes: Mapping[str, Array]) -> Part:
        """The part with these channels changed, and every other value as it was."""
        import OpenEXR

        attributes = dict(self.stored.attributes)
        compression = OpenEXR.Compression(attributes[b"compression"].value[0])
        if compression.name in LOSSY:
            compression = OpenEXR.ZIP_COMPRESSION
        rows, columns = self.window
        header = {
            "compression": compression,
            "dataWindow": ((columns.start, rows.start), (columns.stop - 1, rows.stop - 1)),
            "lineOrder": OpenEXR.LineOrder(attributes[b"lineOrder"].value[0]),
            "type": OpenEXR.tiledimage if self.stored.tiled else OpenEXR.scanlineimage,
        }
        if self.stored.tiled:
            header["tiles"] = tiles = OpenEXR.TileDescription()
            tiles.xSize, tiles.ySize = struct.unpack_from("<II", attributes[b"tiles"].value)
        (fresh,) = container.parse(encode_planes(header, self.planes | dict(planes))).parts
        attributes[b"compression"] = fresh.attributes[b"compression"]
        if b"chunkCount" in attributes:
            attributes[b"chunkCount"] = Attribute(b"int", struct.pack("<i", len(fresh.chunks)))
        return fresh._replace(attributes=attributes)

    def _box(self, name: bytes) -> Region:
        left, top, right, bottom = struct.unpack("<4i", self.stored.attributes[name].value)
        return Region(Span(top, bottom + 1), Span(left, right + 1))

    def _channels(self) -> dict[str, Channel]:
        data, at, channels = self.stored.attributes[b"channels"].value, 0, {}
        while data[at]:
            name, at = container.text_at(data, at)
            kind, *sampling = struct.unpack_from("<I4xii", data, at)
            channels[name.decode(errors="replace")] = Channel(PIXEL_TYPES[kind], sampling != [1, 1])
            at += 16
        return channels


def encode_planes(header: dict[str, Any], planes: Mapping[str, Array]) -> bytes:
    import OpenEXR

    stream = io.BytesIO()
    # The library ignores strides.
    OpenEXR.File(header, {name: np.ascontiguousarray(plane) for name, plane in planes.items()}).write(stream)
    return stream.getvalue()
