"""Deep EXRs, written, read and flattened without the code under test.

Samples are given as `counts`, of the picture's shape, and one flat array for each channel.
"""

import math
from itertools import pairwise

import numpy as np
import OpenEXR

from formats.makers import part, scene, tiles


def deep_tiles(width=16, height=8):
    return tiles(width, height) | {"type": OpenEXR.deeptile}


def deep_part(counts, channels, name="", **header):
    def nested(samples):
        pixels = np.empty(counts.size, object)
        for index, values in enumerate(np.split(samples, counts.cumsum()[:-1])):
            pixels[index] = values
        return pixels.reshape(counts.shape)

    defaults = {"type": OpenEXR.deepscanline, "compression": OpenEXR.ZIPS_COMPRESSION}
    return part({name: nested(samples) for name, samples in channels.items()}, name, **defaults | header)


def read_samples(path, number=0):
    found = OpenEXR.File(str(path), separate_channels=True).parts[number].channels
    counts = np.vectorize(lambda it: 0 if it is None else len(it))(found["Z"].pixels)
    return counts, {name: np.concatenate(it.pixels[counts > 0]) for name, it in found.items()}


def differing(before, after):
    """The channels whose bits differ, between two results of `read_samples` that have the same counts."""
    np.testing.assert_array_equal(before[0], after[0])
    assert {name: it.dtype for name, it in before[1].items()} == {name: it.dtype for name, it in after[1].items()}
    return {name for name, samples in before[1].items() if samples.tobytes() != after[1][name].tobytes()}


def flatten(counts, channels, names="RGB", alpha="A"):
    """The named channels and the alpha, each pixel split, merged, sorted and composited as the standard says."""
    colors = np.stack([channels[name] for name in names], 1).astype(float)
    depths = (channels[name].tolist() for name in ("Z", "ZBack" if "ZBack" in channels else "Z"))
    samples = list(zip(*depths, channels[alpha].tolist(), colors, strict=True))
    flat = np.zeros((counts.size, len(names) + 1))
    for pixel, (start, end) in zip(flat, pairwise([0, *counts.cumsum()]), strict=True):
        for _, (opacity, color) in sorted(_tidy(samples[start:end]).items()):
            if pixel[-1] < 1:
                pixel += (1 - pixel[-1]) * np.append(color, opacity)
                pixel[-1] = 1 if opacity == 1 else pixel[-1]
    return flat.reshape(*counts.shape, -1)


def _tidy(samples):
    cuts, pieces = sorted({depth for sample in samples for depth in sample[:2]}), {}
    for front, back, alpha, color in samples:
        if back <= front:
            pieces.setdefault((front, front), []).append((alpha, color))
        for near, far in pairwise(cut for cut in cuts if front <= cut <= back):
            share = (far - near) / (back - front)
            own = 1 if alpha == 1 else -math.expm1(share * math.log1p(-alpha))
            pieces.setdefault((near, far), []).append((own, color * (own / alpha if alpha else share)))
    return {place: _merged(found) for place, found in pieces.items()}


def _merged(pieces):
    if opaque := [color for alpha, color in pieces if alpha == 1]:
        return 1, np.mean(opaque, 0)
    depth = sum(-math.log1p(-alpha) for alpha, _ in pieces)
    light = sum(color * (-math.log1p(-alpha) / alpha if alpha else 1) for alpha, color in pieces)
    return -math.expm1(-depth), light * (-math.expm1(-depth) / depth if depth else 1)


def messy(shape=(11, 21), seed=0, dtype="float32", most=6):
    """Unsorted points and volumes, often at one depth, with clear and opaque samples, and empty pixels and rows."""
    random = np.random.default_rng(seed)
    counts = random.integers(0, most + 1, shape)
    counts[1] = counts[0, 0] = counts[8:, :16] = 0
    total = counts.sum()
    front = random.integers(-2, 6, total).astype("float32")
    alpha = random.choice([0, 1e-6, 0.1, 0.3, 0.6, 0.999, 1], total)
    channels = {name: random.random(total).astype(dtype) for name in "RGB"} | {"A": alpha.astype(dtype)}
    ids = random.integers(0, 2**32, total, "uint32")
    back = front + random.choice([-1, 0, 0, 1e-3, 1, 2.5, 7, 1e30], total).astype("float32")
    return counts, channels | {"Z": front, "ZBack": back, "id": ids}


def layered_scene(dtype="float32", guides=False):
    """The noisy scene as three samples a pixel: a veil, the surface behind it, and one that is hidden."""
    color, albedo, normal = scene()
    counts, veil = np.full(color.shape[:2], 3), np.float32(0.25)
    images = {"": color} | ({"albedo.": albedo, "N.": normal} if guides else {})
    channels = {
        prefix + name: np.stack([image[..., at] * veil, image[..., at], np.full(counts.shape, 0.5)], -1).astype(dtype)
        for prefix, image in images.items()
        for at, name in enumerate("XYZ" if prefix == "N." else "RGB")
    }
    channels |= {
        name: np.tile(values, counts.size)
        for name, values in (("A", np.array([veil, 1, 1], dtype)), ("Z", np.float32([1, 2, 3])))
    }
    return counts, {name: it.ravel() for name, it in channels.items()} | {"id": np.arange(3 * counts.size, dtype="u4")}
