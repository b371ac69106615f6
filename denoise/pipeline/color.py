"""Runs a plan for the colour."""

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import ROW, local

from ..arrays.checks import Array, empty_beside, on_host
from ..arrays.samples import FLOATS, Operand
from ..devices.compute import Pixel
from .plan import ColorPlan, plan_repairs
from .repairs import subgrids
from .repairs.bad_pixels import LAMP_PIXELS
from .repairs.detail import REACH, kept_share, wrapped_share
from .repairs.negative import subtract_negative_light
from .repairs.strength import blended
from .runner import NetworkRunner

UNBOUNDED_UP_TO = 100
"""Under glare, no result is brighter than both this exposed value and every pixel beside it in the input.
A cluster of brighter pixels is a lamp, which the network would dim, and so is kept as it is."""


def denoise_color(runner: NetworkRunner, plan: ColorPlan, result: Operand) -> ColorPlan:
    """Fill the runner's region of `result`, and return the plan that held."""
    earlier = runner.part(0, 1).grown(REACH) if plan.detail else runner.part(0, 1)
    if plan.flat or plan.several_runs:
        _finish(runner, plan, _denoised_in_steps(earlier, plan), result)
        return plan
    channels = runner.compute.channels(plan.color)
    alike = channels == runner.compute.channels(result) and on_host(plan.color.image) == on_host(result.image)
    direct = alike and runner.options.strength == 1 and not (plan.charts or plan.glare or plan.detail)
    shape = *result.image.shape[:2], channels
    target = result if direct else Operand(empty_beside(plan.color.image, shape, FLOATS.dtype), FLOATS)
    survey = (runner if direct else earlier).run([plan.color, *plan.guides], target, plan.scale, plan.peaks)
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
    arguments: list[object] = [clean, plan.color, ceiling, not plan.sharing, strength, *(plan.charts or (None, None))]
    if plan.detail and runner.options.wrap:
        arguments.append(wrapped_share(runner.compute, plan.color, clean, plan.detail, runner.options.wrap))
    else:
        arguments += [None, *(plan.detail or ())]
    runner.compute(_finished, arguments, [result], runner.region)


def _finished(
    result: Pixel,
    given: Pixel,
    ceiling: Expr | None,
    independent: bool,
    strength: Expr | None,
    numbers: Pixel | None,
    levels: Pixel | None,
    kept: Expr | None,
    *detail: object,
) -> Expr:
    """The share of the input that is `kept` comes as an image, or follows from the fields of a `Detail`."""
    clean: Expr = result
    if ceiling is not None:
        clean = clean.at_most(local(Expr.at_least, given, 1).at_least(ceiling))
    if ceiling is not None and independent:  # A splatted firefly covers as many pixels as a lamp.
        bright = (given / ceiling - 1).clipped(0, 1)
        clean = _mixed(clean, given, bright * (local(Expr.__add__, bright, 1) - (LAMP_PIXELS - 1)).clipped(0, 1))
    if (kept := kept_share(given, result, *detail) if detail else kept) is not None:
        clean = _mixed(clean, given, kept)
    value = clean if strength is None else blended(given, clean, strength)
    return value if numbers is None or levels is None else value * levels.sampled(numbers, ROW)


def _mixed(clean: Expr, given: Expr, share: Expr) -> Expr:
    """Either end is reached exactly, however far apart the two are."""
    return clean * (1 - share) + given * share
