"""Denoises soft alpha with the colour's own network, within the range of each pixel's neighbourhood."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX, Curve
from denoise_kernels.programs import local

from ..arrays.checks import Array, on_host
from ..arrays.samples import FLOATS, Operand, fetched, lattice, plain
from ..devices.compute import Compute, Pixel
from .color import denoise_color
from .evidence import Evidence
from .plan import plan_color
from .repairs.filling import Mask, filled, find_sources
from .repairs.strength import blended
from .runner import NetworkRunner

RANGE_RADIUS, COLOR_RADIUS = 2, 4
CONTEXT = 32
"""The network gets to see this many pixels around the soft ones."""
SCALE = 0.5
"""Alpha is scaled by this, since the weights for 0..1 would take a 1 for a clipped highlight, and spread it."""
NEARLY_CLEAR, NEARLY_SOLID = 1e-4, 1 - 1e-6
LEAST_CHANGE = 0.005
"""Soft values that would change less than this on average have converged, and are better left."""


class Coverage(NamedTuple):
    """An alpha channel on the host, with what is not finite, or outside the mask, filled in."""

    alpha: Operand
    soft: Array


def alpha_of(image: Array) -> Operand:
    return plain(image[..., 3:])


def find_coverage(compute: Compute, color: Array, straight: bool, mask: Mask | None) -> Coverage | None:
    """`None` unless alpha is soft or broken, or hides straight colour. On a GPU, a sample decides that."""
    given = alpha_of(color)
    sample = given if on_host(color) else Operand(lattice(given.image, 256), given.stored)
    clear, solid, soft, unknown = compute.totals(_kinds, [sample], 4)
    if not (soft or unknown or (straight and clear and solid)):  # zeros alone are padding
        return None
    alpha = fetched(given)
    if unknown or mask is not None or not on_host(color):
        holes = compute.new(_is_unknown, [alpha], dtype=bool)[..., 0] | (False if mask is None else ~mask.inside)
        if holes.all():
            alpha = Operand(np.zeros((*holes.shape, 1), np.float32), FLOATS)
        elif holes.any():
            alpha = Operand(filled(compute, alpha, find_sources(compute, holes)), FLOATS)
    return Coverage(alpha, compute.new(_is_soft, [alpha], dtype=bool)[..., 0])


def denoise_with_alpha(
    runner: NetworkRunner,
    color: Operand,
    coverage: Coverage,
    guides: Sequence[Operand],
    result: Operand,
    mask: Mask | None,
    straight: bool,
) -> None:
    """Fill `result`. Straight colour is multiplied by alpha first, and divided by the denoised alpha afterwards."""
    compute, (linear_runner, curve) = runner.compute, _in_linear_light(runner)
    first, source, target, shown = runner.part(0, 0.5), color, result, mask
    if straight:
        first, color, guides = linear_runner.part(0, 0.5), fetched(color), list(map(fetched, guides))
        first = first._replace(evidence=first.evidence._replace(variances=Evidence().variances))
        source = Operand(compute.new(_premultiplied, [color, coverage.alpha, curve], 3), FLOATS)
        target = Operand(np.empty_like(source.image), FLOATS)
        if not coverage.soft.any():  # A hard cut-out is a mask, and black around it would darken its rim.
            solid = compute.new(_is_solid, [coverage.alpha], dtype=bool)[..., 0] & (
                True if mask is None else mask.inside
            )
            shown = Mask(compute, solid) if solid.any() else mask
    denoise_color(first, plan_color(first, source, guides, shown), target)
    alpha = _denoised(linear_runner.part(0.5, 1)._replace(region=None), coverage, guides)
    compute(_copied, [alpha], [alpha_of(result.image)], runner.region)
    if straight:
        compute(
            _straightened, [target, alpha, color, coverage.alpha, mask and mask.inside, curve], [result], runner.region
        )


def _in_linear_light(runner: NetworkRunner) -> tuple[NetworkRunner, Curve]:
    """A runner for values without the sRGB curve, and the curve that the colour has.

    Coverage averages as light does. Read as sRGB, noisy alpha would come out too solid.
    """
    if runner.step.mode != "srgb":
        return runner, pixels.LINEAR
    return runner._replace(step=runner.step._replace(mode="ldr")), pixels.SRGB


def _denoised(runner: NetworkRunner, coverage: Coverage, guides: Sequence[Operand]) -> Operand:
    noisy, soft = coverage
    spots = [np.flatnonzero(soft.any(axis=axis)) for axis in (1, 0)]
    if not spots[0].size:
        return noisy
    window = tuple(slice(max(at[0] - CONTEXT, 0), at[-1] + CONTEXT + 1) for at in spots)
    window = np.s_[:, :] if runner.options.wrap else window
    crop, guides = noisy.cut(window), [fetched(guide.cut(window)) for guide in guides]
    clean = runner.denoised([crop, *guides], SCALE)
    changes = np.empty_like(clean)
    runner.compute(_bounded, [crop, clean, soft[window], float(runner.options.strength)], [clean, changes])
    if changes.sum() < LEAST_CHANGE * np.count_nonzero(soft):
        return noisy
    runner.monitor.note("alpha-denoised", "soft alpha was denoised with the colour")
    if clean.shape[:2] == soft.shape:
        return Operand(clean, FLOATS)
    whole = runner.compute.new(_copied, [noisy])
    whole[window] = clean
    return Operand(whole, FLOATS)


def _copied(image: Pixel) -> Expr:
    return image


def _premultiplied(color: Pixel, alpha: Pixel, curve: Curve) -> Expr:
    """Colour under little alpha counts for little, and under none it may be anything."""
    return alpha.if_at_most(0, 0, curve.inverse(color) * alpha)


def _straightened(
    weighted: Pixel, alpha: Pixel, given: Pixel, given_alpha: Pixel, mask: Pixel | None, curve: Curve
) -> Expr:
    """Dividing by a small alpha magnifies the errors of both, so the colours seen nearby bound the quotient."""
    color = curve.forward(weighted / alpha.at_least(NEARLY_CLEAR))
    seen = abs(given).if_at_most(FLOAT_MAX, given_alpha if mask is None else given_alpha * mask, 0)
    low = local(Expr.at_most, seen.if_at_most(0, FLOAT_MAX, given), COLOR_RADIUS)
    high = local(Expr.at_least, seen.if_at_most(0, -FLOAT_MAX, given), COLOR_RADIUS)
    bounded = low.if_at_most(high, color.clipped(low, high), color)
    return alpha.if_at_most(NEARLY_CLEAR, given, alpha.if_at_most(NEARLY_SOLID, bounded, color))


def _is_unknown(alpha: Pixel) -> Expr:
    return abs(alpha).if_at_most(FLOAT_MAX, 0, 1)


def _is_soft(alpha: Pixel) -> Expr:
    return alpha.if_at_most(0, 0, alpha.if_at_most(NEARLY_SOLID, 1, 0))


def _is_solid(alpha: Pixel) -> Expr:
    return alpha.if_at_most(NEARLY_SOLID, 0, 1)


def _kinds(alpha: Pixel) -> list[Expr]:
    """Whether it is clear, solid, soft or unknown."""
    return [alpha.if_at_most(0, 1, 0), _is_solid(alpha), _is_soft(alpha), _is_unknown(alpha)]


def _bounded(noisy: Pixel, clean: Pixel, soft: Pixel, strength: Expr) -> tuple[Expr, Expr]:
    """The result, and how much a soft pixel changes at full strength."""
    value = clean.clipped(local(Expr.at_most, noisy, RANGE_RADIUS), local(Expr.at_least, noisy, RANGE_RADIUS))
    return blended(noisy, value, strength), abs(value - noisy) * soft
