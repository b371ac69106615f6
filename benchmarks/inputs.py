"""Benchmark inputs: a real render, mirrored out to any size, and its weights from the peer's wheel."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import OpenEXR

import peer
from denoise_weights.extract import import_weights

SAMPLE = Path(__file__).parents[1] / "samples" / "still_life.exr"
PASSES = ("Combined", "RGB"), ("Denoising Albedo", "RGB"), ("Denoising Normal", "XYZ")
SIZES = {"256x256": (256, 256), "720p": (720, 1280), "1080p": (1080, 1920), "4K": (2160, 3840), "8K": (4320, 7680)}
MODELS = {
    "small": {"quality": "fast"},
    "base": {"quality": "balanced"},
    "large": {"quality": "high", "guides": "clean"},
}


def enlarged(plane, size):
    return np.pad(plane, [(0, max(0, want - have)) for want, have in zip(size, plane.shape, strict=True)], "reflect")[
        : size[0], : size[1]
    ]


def render(size):
    """Colour, albedo and normal as contiguous float32."""
    parts = OpenEXR.File(str(SAMPLE), separate_channels=True).parts
    planes = {name: channel.pixels for part in parts for name, channel in part.channels.items()}
    images = [np.empty((*size, 3), np.float32) for _ in PASSES]
    for image, (name, channels) in zip(images, PASSES, strict=True):
        for index, channel in enumerate(channels):
            image[..., index] = enlarged(planes[f"ViewLayer.{name}.{channel}"], size)
    return images


def write_layered(path, size, multipart):
    """The sample's 21 passes, ZIP-compressed. Rows are shifted at each repeat, so that ZIP cannot exploit it."""
    parts = []
    for part in OpenEXR.File(str(SAMPLE), separate_channels=True).parts:
        planes = {}
        for name, channel in part.channels.items():
            column = enlarged(channel.pixels, (size[0], channel.pixels.shape[1]))
            repeats = [np.roll(column, 17 * n, 0) for n in range(-(-size[1] // column.shape[1]))]
            planes[name] = np.ascontiguousarray(np.hstack(repeats)[:, : size[1]])
        parts.append((part.name(), planes))
    if not multipart:
        parts = [("", {name: plane for _, planes in parts for name, plane in planes.items()})]
    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    OpenEXR.File([OpenEXR.Part(dict(header), planes, name) for name, planes in parts]).write(str(path))


@contextmanager
def workspace():
    """A temporary folder, with a cache of its own that holds the weights."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DENOISE_CACHE=str(Path(folder, "cache")), DENOISE_OFFLINE="1")
        import_weights(peer.ROOT)
        yield Path(folder)
