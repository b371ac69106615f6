"""Denoises the colour. A clean image with independent noise goes straight to the device; others are mended first."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.backend import Advance, Survey

from ..images import Array, color_channels
from ..passes import Operand, Passes
from ..progress import part
from . import holes, noise
from .detection import Noise, assess
from .values import FLOATS, assign, local, numbers_of, on_host, sample_of, values_of

DIMMEST_PEAK = 1e-4
"""Below this brightest bin, the exposure's fixed idea of black would leave out much of the picture."""
BRIGHTEST_PEAK = holes.ABSURD * min(pixels.LUMINANCE) / pixels.EXPOSURE_BIN**2
"""One absurd sample lifts its bin above this."""
OUT_OF_RANGE_SHARE = 0.25
NEGATIVE_SHARE = 0.02
"""Of middle grey, how far below zero a neighbourhood's mean must lie to be really negative."""


class Unclean(Exception):
    """The exposure pass found something that needs mending."""


def denoise_color(
    passes: Passes, color: Operand, guides: Sequence[Operand], result: Operand, mask: Array | None, advance: Advance
) -> Noise:
    options, sample = passes.options, sample_of(color, 16)

    def inspect(survey: Survey) -> None:
        if not (DIMMEST_PEAK if passes.unbounded else 0) <= survey.peak <= BRIGHTEST_PEAK:
            raise Unclean

    special = _is_grey(sample) or _is_flat(sample) or _overflows(passes, sample)
    if mask is None and options.strength == 1 and not special:
        found = assess(passes, [color, *guides])
        if not found.sharing:
            with suppress(Unclean):
                looks = inspect if color.stored.dtype.kind == "f" or passes.unbounded else None
                _suited(passes, found).run([color, *guides], result, options.scale, advance, looks)
                return found
    advance = part(advance, 0, 1, regions=False)
    with np.errstate(all="ignore"):  # sums of the largest floats overflow, and storing saturates them
        values, found = _mend_and_denoise(passes, values_of(color), list(map(on_host, guides)), mask, advance)
    if mask is None:
        assign(result, values)
    else:
        kept = np.asarray(color_channels(color.image))
        color_channels(result.image)[...] = np.where(mask[..., None], numbers_of(values, result.stored), kept)
    return found


def _suited(passes: Passes, found: Noise) -> Passes:
    """Mirrored fireflies look like structure, so the noisiest pictures do better with zeros around them."""
    return replace(passes, mirrored=False) if found.violent else passes


def _is_grey(values: Array) -> bool:
    return values.shape[2] == 3 and all(np.array_equal(values[..., 0], values[..., c], equal_nan=True) for c in (1, 2))


def _is_flat(values: Array) -> bool:
    return bool((values == values[0, 0]).all())


def _overflows(passes: Passes, values: Array) -> bool:
    """Whether a mode for 0..1 was given a picture that would come out largely white."""
    applies = passes.step.mode in ("ldr", "srgb") and passes.options.scale is None
    return applies and bool(np.mean(values > 1.05) > OUT_OF_RANGE_SHARE)


def _mend_and_denoise(
    passes: Passes, values: Array, guides: list[Operand], mask: Array | None, advance: Advance
) -> tuple[Array, Noise]:
    bad = holes.bad_pixels(values) & (True if mask is None else mask)
    if count := np.count_nonzero(bad):
        passes.note(
            "pixels-filled",
            f"{count} NaN, infinite or absurd pixel{'s were' if count > 1 else ' was'} filled from nearby",
        )
        if mask is not None:
            values[~mask] = 0
        holes.fill([values], bad if mask is None else bad | ~mask)
    levels = None
    if mask is not None:
        values[~mask] = 0
        if passes.unbounded:
            levels = holes.chart_levels(values, mask)
            np.divide(values, levels, out=values, where=levels > 0)
        guides = [Operand(guide.image.copy(), guide.stored) for guide in guides]
        holes.fill([values, *(guide.image for guide in guides)], ~mask)
    if _is_grey(values):
        values = values[..., :1]
    clean, found = (
        (values, Noise()) if _is_flat(values) else _denoise_values(passes, values, guides, levels is None, advance)
    )
    if passes.options.strength != 1:
        clean = values + (clean - values) * float(passes.options.strength)
    return clean if levels is None else clean * levels, found


def _denoise_values(
    passes: Passes, values: Array, guides: list[Operand], as_given: bool, advance: Advance
) -> tuple[Array, Noise]:
    scale = (passes.options.scale if as_given else None) or _scale(passes, values, guides)
    found = assess(passes, [Operand(values, FLOATS), *guides])

    def denoised(image: Array, share: Advance) -> Array:
        return noise.denoised(_suited(passes, found), image, guides, scale, found.sharing, share)

    if not passes.unbounded or values.min() >= 0:
        return denoised(values, advance), found
    # The network knows no negative light, so that part goes through it on its own. Ringing noise averages out.
    negative = local(np.add, values / 25, 2) < -NEGATIVE_SHARE * pixels.MIDDLE_GREY / scale
    if not negative.any():
        return denoised(values, advance), found
    passes.note("negative-kept", "regions of negative colour were denoised apart, and stay negative")
    above, below = denoised(values, part(advance, 0, 0.5)), denoised(-values, part(advance, 0.5, 1))
    return above - below * (local(np.maximum, negative, 2) & (local(np.add, values / 25, 2) < 0)), found


def _scale(passes: Passes, values: Array, guides: list[Operand]) -> float:
    if passes.unbounded:
        peak = float(max(values.max(), -values.min(), 1e-30))
        unit = 1 if DIMMEST_PEAK * 1e2 < peak < holes.ABSURD else peak
        usual = Operand(values if unit == 1 else values / np.float32(unit), FLOATS)
        return min(passes.survey([usual, *guides], Operand(np.empty_like(values), FLOATS)).scale / unit, 1e37)
    if not _overflows(passes, sample_of(Operand(values, FLOATS), 16)):
        return 1.0
    bytes_like = passes.step.mode == "srgb" and values.max() <= 255
    top = 255.0 if bytes_like else float(np.quantile(sample_of(Operand(values, FLOATS), 256), 0.995))
    passes.note("range-scaled", f"mode {passes.step.mode!r} is for 0..1, so the picture was read as 0..{top:.3g}")
    return 1 / top
