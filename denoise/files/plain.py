"""Reads just the picture that a file shows, without guides, for `denoise compare` and `denoise oidn`."""

from pathlib import Path

import numpy as np

from denoise_kernels.expressions import evaluate

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from ..formats.convert import Capacity, converted
from ..formats.picture import read_errors
from . import layers
from .render import Render


def read_displayed(path: Path, layer: str | None) -> tuple[Array, list[str]]:
    """Returns linear Rec. 709 RGB over black, and the labels of the layers that could be meant, the one read first."""
    with read_errors(path):
        render = Render.open(path, layer)
        shown = render.main.destination
        raster = render.picture.raster(shown, render.read(shown))
        meant = [shown] if len(layers.images(render.picture)) == 1 else [it.destination for it in render.beauties]
        return converted(raster, Capacity(("float32",), alpha=False, grey=False)).pixels, [it.label for it in meant]


def read_values(path: Path, dtype: str | None, signed: bool = False, decode: bool = True) -> Array:
    """Returns floats without alpha. Integers span -1..1 if `signed`, and otherwise lose any sRGB curve if `decode`."""
    with read_errors(path), np.errstate(over="ignore"):
        render = Render.open(path)
        pixels = render.read(render.main.source)[..., :3]
        if pixels.dtype.kind == "u":
            pixels = evaluate(SampleFormat(pixels.dtype, signed, render.picture.srgb and decode).value(), pixels)
        return pixels.astype(dtype or pixels.dtype, copy=False)
