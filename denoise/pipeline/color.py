"""Denoises the colour. A clean image with independent noise goes straight to the device; others are mended first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.backend import ANY_PEAK, Advance, PeakRange
from denoise_kernels.regions import Region

from ..arrays.checks import Array
from ..arrays.samples import FLOATS, Operand, assign, local, on_host, sample_of, values_of
from ..progress import part
from .repairs import holes, subgrids
from .repairs.correlated import Noise, assess
from .runner import NetworkRunner

DIMMEST_PEAK = 1e-4
"""Below this brightest bin, the exposure's fixed idea of black would leave out much of the picture."""
BRIGHTEST_PEAK = holes.ABSURD * min(pixels.LUMINANCE) / pixels.EXPOSURE_BIN**2
"""One absurd sample lifts its bin above this."""
OUT_OF_RANGE_SHARE = 0.25
NEGATIVE_SHARE = 0.02
"""Of middle grey, how far below zero a neighbourhood's mean must lie to be really negative."""


@dataclass
class CleanPass:
    """The one pass over an image in which samples showed nothing to mend. It may be run region by region."""

    runner: NetworkRunner
    images: list[Operand]
    found: Noise
    scale: float | None
    surveyed: bool

    @classmethod
    def of(
        cls, runner: NetworkRunner, color: Operand, guides: Sequence[Operand], mask: Array | None
    ) -> "CleanPass | None":
        options, images, found = runner.options, [color, *guides], Noise()
        if not options.exact:
            if mask is not None or options.strength != 1:
                return None
            sample = sample_of(color, 8)
            if (
                _is_grey(sample)
                or _is_flat(sample)
                or _overflows(runner, color)
                or (found := assess(runner, images)).sharing
            ):
                return None
        needless = not runner.unbounded and color.stored.dtype.kind == "u"
        return cls(_suited(runner, found), images, found, options.scale, needless)

    def run(self, result: Operand, region: Region | None, advance: Advance) -> bool:
        """False if the image needs mending after all, which only the first run can find."""
        runner, exact = (
            self.runner if region is None else replace(self.runner, region=region),
            self.runner.options.exact,
        )
        asked = not self.surveyed and (region is not None or not exact)
        peaks = ANY_PEAK if exact else PeakRange(DIMMEST_PEAK if runner.unbounded else 0, BRIGHTEST_PEAK)
        survey = runner.run(self.images, result, self.scale, advance, peaks if asked else None, flagging=not exact)
        if asked and survey:
            if not peaks.lowest <= survey.peak <= peaks.highest:
                return False
            self.scale, self.surveyed = survey.scale if self.scale is None and runner.unbounded else self.scale, True
        return True


def denoise_color(
    runner: NetworkRunner,
    color: Operand,
    guides: Sequence[Operand],
    result: Operand,
    mask: Array | None,
    advance: Advance,
) -> Noise:
    """With a `mask`, the guides come filled outside it, and what `result` gets there is of no use."""
    if (clean := CleanPass.of(runner, color, guides, mask)) and clean.run(result, None, advance):
        return clean.found
    advance, wanted = part(advance, 0, 1, regions=False), runner.wanted
    with np.errstate(all="ignore"):  # sums of the largest floats overflow, and storing saturates them
        values, found = _mend_and_denoise(runner, values_of(color), list(map(on_host, guides)), mask, advance)
    assign(result.cut(wanted), values[wanted])
    return found


def _suited(runner: NetworkRunner, found: Noise) -> NetworkRunner:
    """Mirrored fireflies look like structure, so the noisiest pictures do better with zeros around them."""
    return replace(runner, mirrored=False) if found.violent else runner


def _is_grey(values: Array) -> bool:
    if values[0, 0, 0] < values[0, 0, -1] or values[0, 0, 0] > values[0, 0, -1]:  # which settles most pictures
        return False
    return values.shape[2] == 3 and not (values[..., :2] != values[..., 1:])[~np.isnan(values[..., 0])].any()


def _is_flat(values: Array) -> bool:
    return bool(values[0, 0, 0] == values[-1, -1, 0] and (values == values[0, 0]).all())


def _overflows(runner: NetworkRunner, color: Operand) -> bool:
    """Whether a mode for 0..1 was given a picture that would come out largely white."""
    applies = runner.step.mode in ("ldr", "srgb") and runner.options.scale is None
    return (
        applies and color.stored.dtype.kind == "f" and bool(np.mean(sample_of(color, 16) > 1.05) > OUT_OF_RANGE_SHARE)
    )


def _mend_and_denoise(
    runner: NetworkRunner, values: Array, guides: list[Operand], mask: Array | None, advance: Advance
) -> tuple[Array, Noise]:
    bad = holes.bad_pixels(values) & (True if mask is None else mask)
    if count := np.count_nonzero(bad):
        runner.note(
            "pixels-filled",
            f"{count} NaN, infinite or absurd pixel{'s were' if count > 1 else ' was'} filled from nearby",
        )
        if mask is not None:
            values[~mask] = 0
        holes.fill([values], bad if mask is None else bad | ~mask)
    levels = None
    if mask is not None:
        values[~mask] = 0
        if runner.unbounded:
            levels = holes.chart_levels(values, mask)
            np.divide(values, levels, out=values, where=levels > 0)
        holes.fill([values], ~mask)
    if _is_grey(values):
        values = values[..., :1]
    clean, found = (
        (values, Noise()) if _is_flat(values) else _denoise_values(runner, values, guides, levels is None, advance)
    )
    if runner.options.strength != 1:
        clean = values + (clean - values) * float(runner.options.strength)
    return clean if levels is None else clean * levels, found


def _denoise_values(
    runner: NetworkRunner, values: Array, guides: list[Operand], as_given: bool, advance: Advance
) -> tuple[Array, Noise]:
    scale = (runner.options.scale if as_given else None) or _scale(runner, values, guides)
    found = assess(runner, [Operand(values, FLOATS), *guides])

    def denoised(image: Array, share: Advance) -> Array:
        return subgrids.denoised(_suited(runner, found), image, guides, scale, found.sharing, share)

    if not runner.unbounded or values.min() >= 0:
        return denoised(values, advance), found
    # The network knows no negative light, so that part goes through it on its own. Ringing noise averages out.
    negative = local(np.add, values / 25, 2) < -NEGATIVE_SHARE * pixels.MIDDLE_GREY / scale
    if not negative.any():
        return denoised(values, advance), found
    runner.note("negative-kept", "regions of negative colour were denoised apart, and stay negative")
    above, below = denoised(values, part(advance, 0, 0.5)), denoised(-values, part(advance, 0.5, 1))
    return above - below * (local(np.maximum, negative, 2) & (local(np.add, values / 25, 2) < 0)), found


def _scale(runner: NetworkRunner, values: Array, guides: list[Operand]) -> float:
    if runner.unbounded:
        peak = float(max(values.max(), -values.min(), 1e-30))
        unit = 1 if DIMMEST_PEAK * 1e2 < peak < holes.ABSURD else peak
        usual = Operand(values if unit == 1 else values / np.float32(unit), FLOATS)
        return min(runner.survey([usual, *guides], Operand(np.empty_like(values), FLOATS)).scale / unit, 1e37)
    if not _overflows(runner, Operand(values, FLOATS)):
        return 1.0
    bytes_like = runner.step.mode == "srgb" and values.max() <= 255
    top = 255.0 if bytes_like else float(np.quantile(sample_of(Operand(values, FLOATS), 256), 0.995))
    runner.note("range-scaled", f"mode {runner.step.mode!r} is for 0..1, so the picture was read as 0..{top:.3g}")
    return 1 / top
