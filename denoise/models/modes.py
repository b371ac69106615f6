"""What each mode means: its range and curve, its official weights, and the arithmetic that follows."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.backend import Coding
from denoise_kernels.expressions import SAMPLE, SCALE
from denoise_kernels.pixels import Encoding
from denoise_weights.catalogue import OFFICIAL

from ..arrays.checks import TYPES
from ..arrays.samples import SampleFormat
from ..options import Quality


class ModeSpec(NamedTuple):
    encoding: Encoding
    family: str
    """How the names of its official weight files begin."""
    guided: bool = False


MODES = {
    "hdr": ModeSpec(Encoding(pixels.PU, unbounded=True), "rt_hdr", guided=True),
    "ldr": ModeSpec(Encoding(pixels.SRGB), "rt_ldr", guided=True),
    "srgb": ModeSpec(Encoding(pixels.LINEAR), "rt_ldr", guided=True),
    "albedo": ModeSpec(Encoding(pixels.SRGB), "rt_alb"),
    "normal": ModeSpec(Encoding(pixels.LINEAR, signed=True), "rt_nrm"),
    "lightmap": ModeSpec(Encoding(pixels.LOG, unbounded=True), "rtlightmap_hdr"),
    "directional": ModeSpec(Encoding(pixels.LINEAR, signed=True), "rtlightmap_dir"),
}
LOWEST = {True: -1e-6, False: -1e10}
"""Below this a sample is flagged: light that is negative, or in a bounded mode, which clamps, only an absurd one."""
SIZE_SUFFIXES = {"fast": "_small", "balanced": "", "high": "_large", "best": "_large"}


@cache
def official_name(mode: str, guide_count: int, clean_guides: bool, quality: Quality) -> str:
    """The file that OIDN uses for the same settings."""
    stem = MODES[mode].family + ("", "_alb", "_calb_cnrm" if clean_guides else "_alb_nrm")[guide_count]
    sized = f"{stem}{SIZE_SUFFIXES[quality]}.tza"
    return sized if sized in OFFICIAL else f"{stem}.tza"


@cache
def stored_as(role: str, dtype: np.dtype[Any], linear_albedo: bool = False) -> SampleFormat:
    """`role` is a mode, of which two also name the guides."""
    return SampleFormat(dtype.newbyteorder("="), MODES[role].encoding.signed, role == "albedo" and not linear_albedo)


def every_coding() -> Iterator[Coding]:
    """Enough to show each expression that a call can lead to, for back ends that compile ahead of time."""
    for mode, dtype, linear_albedo, exact in product(MODES, map(np.dtype, TYPES), (False, True), (False, True)):
        color, albedo, normal = (stored_as(role, dtype, linear_albedo) for role in (mode, "albedo", "normal"))
        guides = (albedo, normal._replace(unsigned_floats=not exact)) if MODES[mode].guided else ()
        for flagging in (False, True):
            yield coding(mode, (color, *guides), not exact, color, flagging)


@cache
def coding(
    mode: str, inputs: tuple[SampleFormat, ...], saturate: bool, output: SampleFormat, flagging: bool = False
) -> Coding:
    encoding, value = MODES[mode].encoding, inputs[0].value()
    guides = zip((pixels.ALBEDO_GUIDE, pixels.NORMAL_GUIDE), inputs[1:], strict=False)
    return Coding(
        pixels.flagged(value, LOWEST[encoding.unbounded]) if flagging else pixels.metered(value),
        (encoding.encode(value * SCALE), *(guide.encode(stored.value()) for guide, stored in guides)),
        encoding.linearize(SAMPLE),
        output.number(encoding.restore(SAMPLE), saturate),
    )
