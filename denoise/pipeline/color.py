"""Runs a plan for the colour."""

from denoise_kernels.backend import ANY_PEAK
from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import MIDDLE_GREY
from denoise_kernels.programs import ROW, local

from ..arrays.checks import Array, empty_beside, on_host
from ..arrays.samples import FLOATS, Operand
from ..devices.compute import Pixel
from .plan import ColorPlan, confirmed, plan_repairs
from .repairs import subgrids
from .repairs.strength import blended
from .runner import NetworkRunner

NEGATIVE_SHARE = 0.02
"""A neighbourhood is really negative if its mean lies this share of middle grey below zero."""
NEGATIVE_RADIUS = 2
UNBOUNDED_UP_TO = 100
"""Under glare, no result is brighter than both this exposed value and every pixel beside it in the input."""


def denoise_color(runner: NetworkRunner, plan: ColorPlan, result: Operand, again: bool = False) -> ColorPlan:
    """Fill the runner's region of `result`, and return the plan that held.

    With `again`, that plan includes the exposure, so that it can serve for further regions.
    """
    if plan.flat or plan.negative or plan.sharing:
        _finish(runner, plan, _denoised_in_steps(runner.part(0, 1), plan), result)
        return plan
    channels = runner.compute.channels(plan.color)
    alike = channels == runner.compute.channels(result) and on_host(plan.color.image) == on_host(result.image)
    direct = alike and runner.options.strength == 1 and not (plan.charts or plan.glare)
    shape = *result.image.shape[:2], channels
    target = result if direct else Operand(empty_beside(plan.color.image, shape, FLOATS.dtype), FLOATS)
    peaks = plan.peaks or (ANY_PEAK if again and plan.scale is None else None)
    survey = (runner if direct else runner.part(0, 1)).run(
        [plan.color, *plan.guides], target, plan.scale, peaks, flagging=plan.peaks is not None
    )
    if survey and peaks and not peaks.lowest <= survey.peak <= peaks.highest:
        return denoise_color(runner, plan_repairs(runner, plan.color, plan.guides, None), result)
    if not direct:
        _finish(runner, plan, target, result)
    return confirmed(plan, (survey and survey.scale) if runner.unbounded else 1.0)


def _denoised_in_steps(runner: NetworkRunner, plan: ColorPlan) -> Operand:
    """For the plans that take no run of the network, or several."""
    if plan.flat:
        return plan.color
    assert plan.scale
    compute, color, threshold = runner.compute, plan.color, -NEGATIVE_SHARE * MIDDLE_GREY / plan.scale

    def denoised(part: NetworkRunner, image: Operand) -> Array:
        assert plan.scale
        return subgrids.denoised(part, image, plan.guides, plan.scale, plan.sharing)

    channels = compute.channels(color)
    if not (plan.negative and any(compute.totals(_is_negative, [color, threshold], channels))):
        return Operand(denoised(runner, color), FLOATS)
    # The network knows no negative light, so that part goes through it on its own. Ringing noise averages out.
    runner.monitor.note("negative-kept", "regions of negative colour were denoised apart, and stay negative")
    above = denoised(runner.part(0, 0.5), color)
    below = denoised(runner.part(0.5, 1), Operand(compute.new(Expr.__neg__, [color], channels), FLOATS))
    compute(_with_negative_light, [color, threshold, above, below], [above])
    return Operand(above, FLOATS)


def _local_mean(color: Expr) -> Expr:
    return local(Expr.__add__, color / (2 * NEGATIVE_RADIUS + 1) ** 2, NEGATIVE_RADIUS)


def _is_negative(color: Pixel, threshold: Expr) -> Expr:
    return _local_mean(color).if_at_most(threshold, 1, 0)


def _with_negative_light(color: Pixel, threshold: Expr, above: Pixel, below: Pixel) -> Expr:
    near_negative = local(Expr.at_least, _is_negative(color, threshold), NEGATIVE_RADIUS)
    return above - below * _local_mean(color).if_at_most(0, near_negative, 0)


def _finish(runner: NetworkRunner, plan: ColorPlan, clean: Operand, result: Operand) -> None:
    strength = None if runner.options.strength == 1 else float(runner.options.strength)
    ceiling = UNBOUNDED_UP_TO / plan.scale if plan.glare and plan.scale else None
    arguments = [clean, plan.color, ceiling, strength, *(plan.charts or (None, None))]
    runner.compute(_finished, arguments, [result], runner.region)


def _finished(
    clean: Expr, given: Pixel, ceiling: Expr | None, strength: Expr | None, numbers: Pixel | None, levels: Pixel | None
) -> Expr:
    if ceiling is not None:
        clean = clean.at_most(local(Expr.at_least, given, 1).at_least(ceiling))
    value = clean if strength is None else blended(given, clean, strength)
    return value if numbers is None or levels is None else value * levels.sampled(numbers, ROW)
