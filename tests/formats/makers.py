"""Small image files, written and read back without the code under test."""

import struct
import zlib
from functools import cache

import numpy as np
import OpenEXR
import OpenImageIO as oiio

from support import cycles_render

HEIGHT, WIDTH = 37, 45
COMPRESSIONS = [name for name in OpenEXR.Compression.__members__ if name.endswith("_COMPRESSION")]
AP1 = 0.713, 0.293, 0.165, 0.830, 0.128, 0.044, 0.32168, 0.33767
AP1_TO_REC_709 = np.array([[1.70505, -0.62179, -0.08326], [-0.13026, 1.14080, -0.01055], [-0.024, -0.12897, 1.15297]])
CONFIG = """\
ocio_profile_version: 1
roles: {scene_linear: light, default: light}
displays:
  Monitor:
    - !<View> {name: Root, colorspace: root}
    - !<View> {name: Cube root, colorspace: cube}
    - !<View> {name: Film, colorspace: film}
  Projector:
    - !<View> {name: Linear, colorspace: light}
colorspaces:
  - !<ColorSpace> {name: light}
  - !<ColorSpace> {name: root, from_reference: !<ExponentTransform> {value: [0.5, 0.5, 0.5, 1]}}
  - !<ColorSpace> {name: cube, to_reference: !<ExponentTransform> {value: [3, 3, 3, 1]}}
  - !<ColorSpace> {name: film, from_reference: !<FileTransform> {src: lost.cube}}
"""
"""This OpenColorIO configuration has views that are easy to compute, and one whose table is missing."""


def write_config(folder):
    (folder / "config.ocio").write_text(CONFIG)
    return folder / "config.ocio"


@cache
def scene():
    """Colour, albedo and normal of a corner of a real render."""
    return tuple(image[40 : 40 + HEIGHT, 60 : 60 + WIDTH] for image in cycles_render())


def srgb(linear):
    linear = np.clip(linear, 0, 1).astype(np.float64)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def linear(encoded):
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def quantized(unit, dtype="uint8"):
    return np.round(np.clip(unit, 0, 1) * np.iinfo(dtype).max).astype(dtype)


def with_alpha(image):
    """A ramp from clear on the left to solid on the right."""
    ramp = np.tile(np.linspace(0, 1, image.shape[1]), (image.shape[0], 1))
    return np.dstack([image, quantized(ramp, image.dtype) if image.dtype.kind == "u" else ramp.astype(image.dtype)])


def planes(layer, image, channels="RGB", dtype="float32"):
    return {f"{layer}.{c}".lstrip("."): np.array(image[..., i], dtype, order="C") for i, c in enumerate(channels)}


def guided_planes(dtype="float32"):
    color, albedo, normal = scene()
    return planes("", color, dtype=dtype) | planes("albedo", albedo, dtype=dtype) | planes("N", normal, "XYZ")


def window(left, top, width=WIDTH, height=HEIGHT):
    return (left, top), (left + width - 1, top + height - 1)


def tiles(width=16, height=8):
    description = OpenEXR.TileDescription()
    description.xSize, description.ySize = width, height
    return {"type": OpenEXR.tiledimage, "tiles": description}


def part(channels, name="", **header):
    defaults = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    return OpenEXR.Part(defaults | header, dict(channels), name)


def write_parts(path, *parts):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        OpenEXR.File(list(parts)).write(file)
    return path


def write_exr(path, channels, **header):
    return write_parts(path, part(channels, **header))


def described(value):
    if isinstance(value, list | tuple):
        return [described(item) for item in value]
    if isinstance(value, OpenEXR.Channel):
        return value.name, value.xSampling, value.ySampling, value.pLinear
    return value.tolist() if isinstance(value, np.ndarray) else repr(value)


def changes(source, output):
    """The channels whose bits differ, and the attributes whose values do. An output may have gained our mark."""
    channels, attributes = set(), set()
    before, after = (OpenEXR.File(str(path), separate_channels=True) for path in (source, output))
    for old, new in zip(before.parts, after.parts, strict=True):
        assert new.header.keys() in (old.header.keys(), old.header.keys() | {"denoised"})
        attributes |= {name for name in old.header if described(old.header[name]) != described(new.header[name])}
        for name, channel in old.channels.items():
            assert new.channels[name].pixels.dtype == channel.pixels.dtype
            if channel.pixels.dtype == object:
                assert described(list(new.channels[name].pixels.flat)) == described(list(channel.pixels.flat))
            elif new.channels[name].pixels.tobytes() != channel.pixels.tobytes():
                channels.add(name)
    return channels, attributes


def write_image(path, pixels, attributes=None):
    pixels = np.ascontiguousarray(np.atleast_3d(pixels))
    kind = {"float16": "half", "float32": "float"}.get(pixels.dtype.name, pixels.dtype.name)
    spec = oiio.ImageSpec(pixels.shape[1], pixels.shape[0], pixels.shape[2], kind)
    for name, value in ({"oiio:UnassociatedAlpha": 1, "tiff:half": 1} | (attributes or {})).items():
        spec[name] = value
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = oiio.ImageOutput.create(str(path))
    assert writer.open(str(path), spec) and writer.write_image(pixels) and writer.close()
    return path


def read_image(path):
    """The numbers as they are stored."""
    request = oiio.ImageSpec()
    request["oiio:UnassociatedAlpha"] = 1
    reader = oiio.ImageInput.open(str(path), request)
    pixels = reader.read_image(oiio.UNKNOWN)
    reader.close()
    return pixels


def pfm_bytes(image, dtype="<f4", scale=1.0, end="\n"):
    dtype = np.dtype(dtype)
    tag = "F" if dtype.itemsize == 4 else "H"
    size = f"{image.shape[1]} {image.shape[0]}"
    lines = f"P{tag if image.shape[2] == 3 else tag.lower()}", size, str(scale if dtype.str[0] == ">" else -scale), ""
    return end.join(lines).encode() + image[::-1].astype(dtype).tobytes()


def png_chunk(kind, content):
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def add_png_chunks(path, *chunks):
    data = path.read_bytes()
    path.write_bytes(data[:33] + b"".join(chunks) + data[33:])
    return path


def codes(report):
    return [notice.code for notice in report.notices]
