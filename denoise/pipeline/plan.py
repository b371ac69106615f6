"""Turns a diagnosis into a plan for the colour: what the network reads, and what is done with its result."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.backend import SURVEY_ONLY, PeakRange, Survey
from denoise_kernels.expressions import Expr

from ..arrays.checks import on_host
from ..arrays.samples import FLOATS, Operand, fetched, middle_of, sample_of
from ..devices.compute import Pixel
from .diagnosis import DIMMEST_MIDDLE, Diagnosis, diagnose
from .repairs.bad_pixels import ABSURD, find_bad_pixels, mended
from .repairs.charts import Charts, find_charts
from .repairs.detail import Detail, plan_detail
from .repairs.filling import Mask
from .repairs.glare import with_dimmed_lamps
from .repairs.negative import has_negative_light
from .runner import NetworkRunner

DIMMEST_PEAK = 1e-4
"""A picture with no brighter bin is dim, even if the samples that were diagnosed are all black."""
BRIGHTEST_PEAK = ABSURD * min(pixels.LUMINANCE) / pixels.EXPOSURE_BIN**2
"""One bad sample lifts its bin above this."""
GLARE = 1000
"""A picture glares if one of the exposure pass's bins is this many times as bright as its middle."""
BYTE_MAX = 255.0


class ColorPlan(NamedTuple):
    color: Operand
    guides: Sequence[Operand]
    scale: float | None
    """`None` leaves it to the exposure pass."""
    peaks: PeakRange | None = None
    """The plan rests on samples, and holds only if the exposure pass finds a peak in this range."""
    flat: bool = False
    """The picture is one colour, and needs no network."""
    negative: bool = False
    """There are regions of negative light."""
    glare: bool = False
    """Some pixels are far brighter than the network was trained for, and it may make them many times brighter still."""
    dimmed: Operand | None = None
    """Under glare, this is the colour with its lamps dimmed."""
    charts: Charts | None = None
    """Their levels were divided out of the colour."""
    detail: Detail | None = None
    """Parts of the picture may have converged."""

    @property
    def source(self) -> Operand:
        """What the network reads."""
        return self.dimmed or self.color

    def refuted_by(self, survey: Survey | None) -> bool:
        return self.peaks is not None and self.peaks.excludes(survey)


def plan_color(runner: NetworkRunner, color: Operand, guides: Sequence[Operand], mask: Mask | None) -> ColorPlan:
    """An ordinary picture goes to the network as it is, without a look at every pixel."""
    if mask is not None or not (diagnosis := diagnose(runner, color)).ordinary:
        return plan_repairs(runner, color, guides, mask)
    sure = runner.options.exact or (not runner.unbounded and color.stored.dtype.kind == "u")
    # Glare is not worth taking an image off its GPU for.
    glare = GLARE * diagnosis.middle if diagnosis.middle and on_host(color.image) else BRIGHTEST_PEAK
    peaks = PeakRange(DIMMEST_PEAK if runner.unbounded else 0, min(glare, BRIGHTEST_PEAK))
    detail = plan_detail(runner, color, diagnosis.middle)
    return ColorPlan(color, guides, runner.options.scale, None if sure else peaks, detail=detail)


def plan_repairs(runner: NetworkRunner, color: Operand, guides: Sequence[Operand], mask: Mask | None) -> ColorPlan:
    """Look at every pixel, on the host. With a mask, the guides must come filled outside it."""
    color, guides, charts = fetched(color), list(map(fetched, guides)), None
    bad = find_bad_pixels(runner.compute, color, mask.inside if mask else None)
    if count := bad.holes:
        pixels_were = "pixels were" if count > 1 else "pixel was"
        runner.monitor.note("pixels-filled", f"{count} NaN, infinite or absurd {pixels_were} filled from nearby")
    if mask is not None and runner.unbounded:
        charts = find_charts(runner.compute, color, mask.inside, bad.limit)
    if mask is not None or bad.holes or bad.overflowed:
        color = Operand(mended(runner.compute, color, bad, mask, charts), FLOATS)
    diagnosis = diagnose(runner, color)
    if diagnosis.flat and not any(runner.compute.totals(_differs_from_corner, [color])):
        if not sample_of(color, 1).any():
            runner.monitor.note("all-black", "the colour is all black, so it had no noise to remove")
        return ColorPlan(color, guides, 1.0, flat=True, charts=charts)
    if diagnosis.grey and not any(runner.compute.totals(_has_hue, [color])):
        color = color.cut(np.s_[..., :1])
    middle = (runner.unbounded and middle_of(color)) or 1.0
    detail = plan_detail(runner, color, diagnosis.middle or middle, measured=charts is None)
    if not runner.unbounded:
        scale = runner.options.scale or _fitting(runner, color, diagnosis)
        return ColorPlan(color, guides, scale, detail=detail)
    survey = _survey(runner, color, guides, middle)
    scale, glare = runner.options.scale or survey.scale, survey.peak > GLARE * (diagnosis.middle or middle)
    negative = bad.negative > 0 and has_negative_light(runner.compute, color, scale)
    # A splatted firefly covers as many pixels as a lamp.
    dimmed = with_dimmed_lamps(runner.compute, color, scale) if glare and runner.step.correlated < 0.5 else None
    return ColorPlan(color, guides, scale, negative=negative, glare=glare, dimmed=dimmed, charts=charts, detail=detail)


def settled(runner: NetworkRunner, plan: ColorPlan, result: Operand) -> ColorPlan:
    """A plan that needs no exposure pass, so that it can serve for many regions. `result` is not written to."""
    if plan.peaks is None and (plan.scale or not runner.unbounded):
        return plan
    images, flagging = [plan.color, *plan.guides], plan.peaks is not None
    survey = runner.run(images, result, None, SURVEY_ONLY, flagging)
    assert survey
    if plan.refuted_by(survey):
        return plan_repairs(runner, plan.color, plan.guides, None)
    return plan._replace(scale=plan.scale or (survey.scale if runner.unbounded else 1.0), peaks=None)


def _survey(runner: NetworkRunner, color: Operand, guides: Sequence[Operand], middle: float) -> Survey:
    """The exposure pass. Light that is too dim, too bright or too negative for it is measured against its middle."""
    if DIMMEST_MIDDLE <= middle < ABSURD and (sample_of(color, 16) > 0).any():
        return runner.survey([color, *guides])
    sizes = runner.compute.new(_relative_size, [color, middle], runner.compute.channels(color))
    relative = runner.survey([Operand(sizes, FLOATS), *guides])
    return Survey(scale=min(relative.scale / middle, 1e37), peak=relative.peak * middle)


def _fitting(runner: NetworkRunner, color: Operand, diagnosis: Diagnosis) -> float:
    """The scale that brings the picture into the range of a mode for 0..1."""
    if not diagnosis.out_of_range:
        return 1.0
    top = max(float(np.quantile(sample_of(color, 256), 0.995)), 1.0)
    top = BYTE_MAX if runner.step.mode == "srgb" and top <= BYTE_MAX else top
    runner.monitor.note(
        "range-scaled", f"mode {runner.step.mode!r} is for 0..1, so the picture was read as 0..{top:.3g}"
    )
    return 1 / top


def _relative_size(color: Pixel, unit: Expr) -> Expr:
    return abs(color) / unit


def _differs_from_corner(color: Pixel) -> Expr:
    zero = color * 0
    return reduce(Expr.at_least, (_differ(it, color.sampled(zero, zero, n)) for n, it in enumerate(color.channels)))


def _has_hue(color: Pixel) -> Expr:
    red, green, blue = color.channels
    return _differ(red, green).at_least(_differ(green, blue))


def _differ(a: Expr, b: Expr) -> Expr:
    """Subtracting would not do: fused with the scaling of an integer, it leaves a rounding error."""
    return a.if_at_most(b, b.if_at_most(a, 0, 1), 1)
