"""Runs a plan for the colour."""

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import ROW, local

from ..arrays.checks import Array, empty_beside, on_host
from ..arrays.samples import FLOATS, Operand
from ..devices.compute import Pixel
from .plan import ColorPlan, plan_repairs
from .repairs import subgrids
from .repairs.negative import subtract_negative_light
from .repairs.strength import blended
from .runner import NetworkRunner

UNBOUNDED_UP_TO = 100
"""Under glare, no result is brighter than both this exposed value and every pixel beside it in the input."""


def denoise_color(runner: NetworkRunner, plan: ColorPlan, result: Operand) -> ColorPlan:
    """Fill the runner's region of `result`, and return the plan that held."""
    if plan.flat or plan.several_runs:
        _finish(runner, plan, _denoised_in_steps(runner.part(0, 1), plan), result)
        return plan
    channels = runner.compute.channels(plan.color)
    alike = channels == runner.compute.channels(result) and on_host(plan.color.image) == on_host(result.image)
    direct = alike and runner.options.strength == 1 and not (plan.charts or plan.glare)
    shape = *result.image.shape[:2], channels
    target = result if direct else Operand(empty_beside(plan.color.image, shape, FLOATS.dtype), FLOATS)
    survey = (runner if direct else runner.part(0, 1)).run([plan.color, *plan.guides], target, plan.scale, plan.peaks)
    if plan.refuted_by(survey):
        return denoise_color(runner, plan_repairs(runner, plan.color, plan.guides, None), result)
    if not direct:
        _finish(runner, plan, target, result)
    return plan


def _denoised_in_steps(runner: NetworkRunner, plan: ColorPlan) -> Operand:
    """For the plans that take no run of the network, or several."""
    if plan.flat:
        return plan.color
    compute, color, scale = runner.compute, plan.color, plan.scale
    assert scale

    def denoised(part: NetworkRunner, image: Operand) -> Array:
        return subgrids.denoised(part, image, plan.guides, scale, plan.sharing)

    if not plan.negative:
        return Operand(denoised(runner, color), FLOATS)
    # The network knows no negative light, so that part goes through it on its own.
    runner.monitor.note("negative-kept", "regions of negative colour were denoised apart, and stay negative")
    above = denoised(runner.part(0, 0.5), color)
    below = denoised(runner.part(0.5, 1), Operand(compute.new(Expr.__neg__, [color], compute.channels(color)), FLOATS))
    subtract_negative_light(compute, color, scale, above, below)
    return Operand(above, FLOATS)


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
