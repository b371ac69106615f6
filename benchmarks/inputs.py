"""Benchmark inputs: a real render, mirrored out to any size, and its weights from the peer's wheel."""

import os
import tempfile
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import numpy as np
import OpenEXR

import peer
from denoise_weights.extract import import_weights

SAMPLE = Path(__file__).parents[1] / "samples" / "still_life.exr"
PASSES = ("Combined", "RGB"), ("Denoising Albedo", "RGB"), ("Denoising Normal", "XYZ")
SIZES = {"256x256": (256, 256), "720p": (720, 1280), "1080p": (1080, 1920), "4K": (2160, 3840), "8K": (4320, 7680)}
PAN_FRAMES = 6
MODELS = {
    "small": {"quality": "fast"},
    "base": {"quality": "balanced"},
    "large": {"quality": "high", "guides": "clean"},
}


def enlarged(plane, size):
    return np.pad(plane, [(0, max(0, want - have)) for want, have in zip(size, plane.shape, strict=True)], "reflect")[
        : size[0], : size[1]
    ]


def cycles_layers(path):
    """The three-channel passes of a Blender file, by name."""
    parts = OpenEXR.File(str(path), separate_channels=True).parts
    planes = {name.removeprefix("ViewLayer."): it.pixels for part in parts for name, it in part.channels.items()}
    return {
        name[:-2]: np.dstack([planes[name[:-1] + channel] for channel in channels]).astype(np.float32)
        for channels in ("RGB", "XYZ")
        for name in planes
        if all(name[:-1] + channel in planes for channel in channels)
    }


def cycles_images(path):
    """Colour, albedo and normal."""
    layers = cycles_layers(path)
    return [layers[name] for name, _ in PASSES]


def render(size):
    """The sample's, as contiguous float32."""
    images = [np.empty((*size, 3), np.float32) for _ in PASSES]
    for image, small in zip(images, cycles_images(SAMPLE), strict=True):
        for channel in range(3):
            image[..., channel] = enlarged(small[..., channel], size)
    return images


def panning(size, with_motion):
    """Endless frames of the sample sliding two pixels a frame, each with other noise. All share their buffers."""
    color, albedo, normal = render((size[0], size[1] + 2 * PAN_FRAMES))
    noises = np.random.default_rng(0).gamma(8, 1 / 8, (3, *size, 1)).astype(np.float32)
    motion = np.empty((*size, 4), np.float32)
    frames = [np.s_[:, 2 * n : 2 * n + size[1]] for n in range(PAN_FRAMES)]
    noisy = [color[at] * noises[n % 3] for n, at in enumerate(frames)]
    order = [*range(PAN_FRAMES - 1), *range(PAN_FRAMES - 1, 0, -1)]
    for before, now, after in cycle(zip(np.roll(order, 1), order, np.roll(order, -1), strict=True)):
        motion[..., 0], motion[..., 2], motion[..., 1::2] = 2 * (now - before), 2 * (after - now), 0
        yield noisy[now], albedo[frames[now]], normal[frames[now]], motion if with_motion else None


def write_panning(folder, size, count):
    """As Blender would, in half floats with ZIP. Frames that are there already are kept."""
    folder.mkdir(exist_ok=True)
    period = 2 * (PAN_FRAMES - 1)
    paths = [folder / f"shot.{number:04}.exr" for number in range(count)]
    for number, (path, images) in enumerate(zip(paths, panning(size, with_motion=True), strict=False)):
        if not path.exists() and number >= period:
            path.hardlink_to(paths[number % period])
        elif not path.exists():
            parts = {
                name: {f"ViewLayer.{name}.{c}": image[..., n].astype(np.float16) for n, c in enumerate(channels)}
                for (name, channels), image in zip((*PASSES, ("Vector", "XYZW")), images, strict=True)
            }
            write_parts(path, parts)


def repeated(plane, size):
    """Rows are shifted at each repeat, so that ZIP cannot exploit it."""
    column = enlarged(plane, (size[0], plane.shape[1]))
    repeats = [np.roll(column, 17 * n, 0) for n in range(-(-size[1] // column.shape[1]))]
    return np.ascontiguousarray(np.hstack(repeats)[:, : size[1]])


def sample_parts(size):
    """The sample's 21 passes, each as its planes by name."""
    return {
        part.name(): {name: repeated(channel.pixels, size) for name, channel in part.channels.items()}
        for part in OpenEXR.File(str(SAMPLE), separate_channels=True).parts
    }


def write_parts(path, parts):
    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    OpenEXR.File([OpenEXR.Part(dict(header), planes, name) for name, planes in parts.items()]).write(str(path))


def write_layered(path, size, multipart):
    parts = sample_parts(size)
    write_parts(path, parts if multipart else {"": {k: v for planes in parts.values() for k, v in planes.items()}})


def write_lit_shot(folder, size, count, dtype, groups=8):
    """The sample's 21 passes and some light groups, in a view that rocks by two pixels, with each light that type."""
    folder.mkdir()
    OpenEXR.set_global_thread_count(os.cpu_count())
    wide, random = sample_parts((size[0], size[1] + 2)), np.random.default_rng(0)
    for number in 0, 1:
        parts, noise = {}, random.gamma(8, 1 / 8, size).astype(np.float32)
        for name, planes in wide.items():
            lit = name.endswith(("Combined", "irect", "Emission", "Environment"))
            parts[name] = {
                channel: np.ascontiguousarray(
                    plane[:, 2 * number :][:, : size[1]] * (noise if lit and channel[-1] != "A" else 1),
                    np.promote_types(plane.dtype, dtype),
                )
                for channel, plane in planes.items()
            }
        for channel, step in zip("XYZW", (1, 0, -1, 0), strict=True):
            parts["ViewLayer.Vector"][f"ViewLayer.Vector.{channel}"][:] = step * (2 if number else -2)
        shares = random.exponential(1, (groups, *size)).astype(np.float32)
        for group, share in enumerate(shares / shares.sum(axis=0)):
            name, beauty = f"ViewLayer.Combined_light{group}", parts["ViewLayer.Combined"]
            parts[name] = {f"{name}.{c}": (beauty[f"ViewLayer.Combined.{c}"] * share).astype(dtype) for c in "RGB"}
        write_parts(folder / f"shot.{number:04}.exr", parts)
    for number in range(2, count):
        (folder / f"shot.{number:04}.exr").hardlink_to(folder / f"shot.{number % 2:04}.exr")


@contextmanager
def workspace():
    """A temporary folder, with a cache of its own that holds the weights."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DENOISE_CACHE=str(Path(folder, "cache")), DENOISE_OFFLINE="1")
        import_weights(peer.ROOT)
        yield Path(folder)
