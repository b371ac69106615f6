"""Decides, for each block of 2x2 pixels, how much a neighbour counts and how its light is matched to the frame's.

Every test holds a difference against the local noise, so a cleaner render is blended less. The constants were
searched for on the quality benchmark's tuning shots, and are multiples of the noise's power unless they say otherwise.
The formulas take the `differences` that `warp_tables.DIFFERENCE_PLANES` lists, and their pixels are blocks.
"""

from collections.abc import Sequence

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import COLUMN, ROW, filtered

from ..arrays.checks import Array
from ..devices.compute import Compute, Pixel

KEPT_NOISE = 1.5
"""This weighs the noise that the network left in, as in defocused texture, against the noise that it took out."""
MOST_KEPT = 0.05
"""Beyond this power, what is in one frame alone is taken for a thing, such as a spark."""
WHITE = 1.5
"""Noise has a third as much power in a block's mean as within it. Detail that is out of place has more than this."""
LEAST_NOISE = 1e-5
SAME_SURFACE, SAME_SURFACE_LEAST = 6.0, 0.02
"""A block that differs by more says nothing of the light on this surface."""
WIDE_CHANGE, BROAD_CHANGE, NEAR_CHANGE = 0.01, 0.1, 0.15
"""A change of light that is stronger than this, over about 30, 8 and 3 pixels, is real, and is taken out."""
LARGEST_CHANGE = 4.0
"""No block counts for a larger change of the light around it, however bright a lamp has appeared in it."""
WIDE_STEP = 4
MISMATCH = 2.7
"""The difference that is left then halves the neighbour's weight at this strength."""
RELIT_PENALTY = 1.2
"""Where light has changed, its fine detail has too, so the change also counts as a mismatch."""
UNPAIRED = 0.35
"""A steady drift cancels between opposite neighbours. One that has no opposite is allowed this much less."""
FALLOFF = 0.15
"""Allowances shrink with this power of the distance in frames."""
REACH = 5 * WIDE_STEP
"""A pixel's weight depends on no block that is further away, if bands start at multiples of `WIDE_STEP`."""


def block_variance(compute: Compute, differences: Array) -> Array:
    """The variance of one neighbour's difference within each block, as far as it looks like noise."""
    return compute.new(_block_variance, [differences])


def noise_power(compute: Compute, removed: Array, variances: Sequence[Array]) -> Array:
    """Adds to the noise that the network removed that which it kept, which shows in even the closest neighbour."""
    least = variances[0]
    for variance in variances[1:]:
        np.minimum(least, variance, out=least)
    return compute.new(_noise_power, [removed, least])


def gates(compute: Compute, differences: Array, noise: Array, distance: int, paired: bool) -> Array:
    """One neighbour's gains and weight, as `warp_tables.Source` describes them."""
    sums = np.empty((4, *noise.shape[:2]), np.float32).transpose(1, 2, 0)
    compute(_broad_sums, [differences, noise], [sums])
    steady = compute.new(_widely_steady, [image[::WIDE_STEP, ::WIDE_STEP] for image in (sums, noise)])
    allowances = float(distance**-FALLOFF), MISMATCH * (1.0 if paired else UNPAIRED)
    result = np.empty((*noise.shape[:2], 4), np.float16)
    compute(_gates, [differences, noise, sums, steady, *allowances], list(result.transpose(2, 0, 1)))
    return result


def _block_variance(differences: Pixel) -> Expr:
    coarse = _power(differences.channels[:3])
    fine = _blurred(differences.channels[3] - coarse).at_least(1e-12)
    return fine * _within(_blurred(coarse), WHITE * fine) * _within(fine, MOST_KEPT)


def _noise_power(removed: Pixel, kept: Pixel) -> Expr:
    return _blurred(removed) + KEPT_NOISE * kept + LEAST_NOISE


def _near_sums(differences: Pixel, noise: Pixel) -> list[Expr]:
    """Weighted sums of the change in R, G and B on the same surface, and then the sum of the weights."""
    *mean, power, trust = differences.channels
    alike = trust * _within(power, SAME_SURFACE * noise + SAME_SURFACE_LEAST) + 1e-4
    return [*(_blurred(it.clipped(-LARGEST_CHANGE, LARGEST_CHANGE) * alike) for it in mean), _blurred(alike)]


def _broad_sums(differences: Pixel, noise: Pixel) -> list[Expr]:
    return [_blurred(it, 2) for it in _near_sums(differences, noise)]


def _widely_steady(sums: Pixel, noise: Pixel) -> Expr:
    """This is near 0 where the light has changed over a wide area, however faintly, as in a fade."""
    *wide_sums, wide_noise = (_blurred(_blurred(it), 2) for it in (*sums.channels, noise))
    return _within(_power(_means(wide_sums)), WIDE_CHANGE * wide_noise)


def _gates(
    differences: Pixel, noise: Pixel, sums: Pixel, steady: Pixel, falloff: Expr, mismatch: Expr
) -> tuple[Expr, ...]:
    (*mean, power, trust), allowed = differences.channels, noise * falloff
    broad = _means(sums.channels)
    finer = list(map(Expr.__sub__, _means(_near_sums(differences, noise)), broad))
    unchanged = steady.sampled(ROW / WIDE_STEP, COLUMN / WIDE_STEP)
    broad_share = 1 - _within(_blurred(_power(broad), 2), BROAD_CHANGE * allowed) * unchanged
    finer_share = 1 - _within(_blurred(_power(finer)), NEAR_CHANGE * allowed)
    light = [(a * broad_share + b * finer_share).clipped(-1, 1) for a, b in zip(broad, finer, strict=True)]
    unexplained = (power - _power(mean)).at_least(0) + _power(list(map(Expr.__sub__, mean, light)))
    left = _blurred(unexplained + RELIT_PENALTY * _power(light))
    clear = _squared(_squared(_squared(_blurred(trust))))  # pixels beside an occlusion are tainted by it
    return *(_squared((it * it + 4).sqrt() - it) / 4 for it in light), _within(left, mismatch * allowed) * clear


def _means(sums: Sequence[Expr]) -> list[Expr]:
    share = 1 / sums[3]
    return [it * share for it in sums[:3]]


def _blurred(value: Expr, step: int = 1) -> Expr:
    return filtered(value, (0.25, 0.5, 0.25), step)


def _squared(value: Expr) -> Expr:
    return value * value


def _power(color: Sequence[Expr]) -> Expr:
    return (_squared(color[0]) + _squared(color[1]) + _squared(color[2])) / 3


def _within(power: Expr, allowed: Expr | float) -> Expr:
    """This goes from 1 well below what is allowed to 0 well above."""
    return 1 / (_squared(power / allowed) + 1)
