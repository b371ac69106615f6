"""The sample animation, and a still one made of a reference and seeded noise."""

from functools import cache

import numpy as np

from denoise import metrics
from support import SAMPLES, cycles_render, exr_layer

FILES = sorted((SAMPLES / "yard").glob("*.exr"))


@cache
def frames():
    """Colour, albedo, normal and motion."""
    names = [f"yard/{path.stem}" for path in FILES]
    return [(*cycles_render(n), exr_layer(SAMPLES / f"{n}.exr", "ViewLayer.Vector", "XYZW")) for n in names]


@cache
def references():
    return [exr_layer(SAMPLES / "yard.reference" / path.name) for path in FILES]


def still(count, size=np.s_[40:104, 20:100], seeds=None):
    """The clean picture, and frames of it."""
    clean, guides = references()[3][size], [guide[size] for guide in frames()[3][1:3]]
    noises = [np.random.default_rng(seed).gamma(2, 0.5, (*clean.shape[:2], 1)) for seed in seeds or range(count)]
    return clean, [((clean * noise).astype(np.float32), *guides) for noise in noises]


def psnrs(results, wanted):
    return np.array([metrics.psnr(*map(metrics.display, pair)) for pair in zip(results, wanted, strict=True)])


def flicker(results, wanted):
    return np.abs(np.diff(metrics.display(np.array(results)) - metrics.display(np.array(wanted)), axis=0)).mean()
