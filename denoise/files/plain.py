"""Reads just the picture that a file shows, without guides, for `denoise oidn`."""

from pathlib import Path

import numpy as np

from denoise_kernels.expressions import evaluate

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from ..formats.picture import read_errors
from .render import Render


def read_values(path: Path, dtype: str | None, signed: bool = False, decode: bool = True) -> Array:
    """Returns floats without alpha. Integers span -1..1 if `signed`, and otherwise lose any sRGB curve if `decode`."""
    with read_errors(path), np.errstate(over="ignore"):
        render = Render.open(path)
        pixels = render.read(render.main.source)[..., :3]
        if pixels.dtype.kind == "u":
            pixels = evaluate(SampleFormat(pixels.dtype, signed, render.picture.srgb and decode).value(), pixels)
        return pixels.astype(dtype or pixels.dtype, copy=False)
