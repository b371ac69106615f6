"""Runs a plan for the colour."""

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import ROW

from ..arrays.checks import Array, empty_beside, on_host
from ..arrays.samples import FLOATS, Operand
from ..devices.compute import Compute, Pixel
from .formulas import mixed
from .plan import ColorPlan, plan_repairs
from .repairs.detail import REACH, kept_share, wrapped_share
from .repairs.glare import CEILING, under_glare
from .repairs.negative import subtract_negative_light
from .repairs.strength import blended
from .runner import NetworkRunner


def denoise_color(runner: NetworkRunner, plan: ColorPlan, result: Operand) -> None:
    """Fill the runner's region of `result`."""
    earlier = runner.part(0, 1).grown(REACH) if plan.detail else runner.part(0, 1)
    if plan.flat or plan.negative:
        _finish(runner, plan, _denoised_in_steps(earlier, plan), result)
        return
    channels = Compute.channels(plan.color)
    direct = runner.options.strength == 1 and not (plan.charts or plan.glare or plan.detail)
    direct = direct and channels == Compute.channels(result) and on_host(plan.color.image) == on_host(result.image)
    shape = *result.image.shape[:2], channels
    target = result if direct else Operand(empty_beside(plan.color.image, shape, FLOATS.dtype), FLOATS)
    survey = (runner if direct else earlier).run([plan.source, *plan.guides], target, plan.scale, plan.peaks)
    if plan.refuted_by(survey):
        denoise_color(runner, plan_repairs(runner, plan.color, plan.guides, None), result)
    elif not direct:
        _finish(runner, plan, target, result)


def _denoised_in_steps(runner: NetworkRunner, plan: ColorPlan) -> Operand:
    """For the plans that take no run of the network, or several."""
    if plan.flat:
        return plan.color
    compute, color, scale = runner.compute, plan.source, plan.scale
    assert scale

    def denoised(part: NetworkRunner, image: Operand) -> Array:
        return part.denoised([image, *plan.guides], scale)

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
    ceiling = CEILING / plan.scale if plan.glare and plan.scale else None
    arguments: list[object] = [
        clean,
        plan.color,
        ceiling,
        plan.dimmed is not None,
        strength,
        *(plan.charts or (None, None)),
    ]
    if plan.detail and runner.options.wrap:
        arguments.append(wrapped_share(runner.compute, plan.color, clean, plan.detail, runner.options.wrap))
    else:
        arguments += [None, *(plan.detail or ())]
    runner.compute(_finished, arguments, [result], runner.region)


def _finished(
    result: Pixel,
    given: Pixel,
    ceiling: Expr | None,
    lamps: bool,
    strength: Expr | None,
    numbers: Pixel | None,
    levels: Pixel | None,
    kept: Expr | None,
    *detail: object,
) -> Expr:
    """The share of the input that is `kept` comes as an image, or follows from the fields of a `Detail`."""
    clean = result if ceiling is None else under_glare(result, given, ceiling, lamps)
    if (kept := kept_share(given, result, *detail) if detail else kept) is not None:
        clean = mixed(clean, given, kept)
    value = clean if strength is None else blended(given, clean, strength)
    return value if numbers is None or levels is None else value * levels.sampled(numbers, ROW)
