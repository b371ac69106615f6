"""Decides, for each block of 2x2 pixels, how much a neighbour counts and how its light is matched to the frame's.

Every test holds a difference against the local noise, so a cleaner render is blended less. The constants were
searched for on the quality benchmark's tuning shots, and are multiples of the noise's power unless they say otherwise.
"""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from ..arrays.checks import Array

KEPT_NOISE = 1.5
"""The weight of noise that the network left in, as in defocused texture, beside that which it took out."""
MOST_KEPT = 0.05
"""Beyond this power, what is in one frame alone is taken for a thing, such as a spark."""
WHITE = 1.5
"""Noise has a third as much power in a block's mean as within it. Detail that is out of place has more than this."""
LEAST_NOISE = 1e-5
SAME_SURFACE, SAME_SURFACE_LEAST = 6.0, 0.02
"""A block that differs by more says nothing of the light on this surface."""
WIDE_CHANGE, BROAD_CHANGE, NEAR_CHANGE = 0.01, 0.1, 0.15
"""A change of light that is stronger than this, over about 30, 8 and 3 pixels, is real, and is taken out."""
WIDE_STEP = 4
MISMATCH = 2.7
"""What is left then halves the neighbour's weight at this strength."""
RELIT_PENALTY = 1.2
"""Where light has changed, its fine detail has too, so the change also counts as a mismatch."""
UNPAIRED = 0.35
"""A steady drift cancels between opposite neighbours. One that has no opposite is allowed this much less."""
FALLOFF = 0.15
"""Allowances shrink with this power of the distance in frames."""


def noise_power(grain: Array, unrests: Sequence[Array]) -> Array:
    """Noise that the network kept shows as a difference that varies within a block, in even the closest neighbour."""
    return np.asarray(_blurred(grain) + KEPT_NOISE * reduce(np.minimum, unrests) + LEAST_NOISE)


def unrest(differences: Array) -> Array:
    """The variance of one neighbour's difference within each block, as far as it looks like noise."""
    coarse = _power(differences[:3])
    fine = _blurred(differences[3] - coarse).clip(1e-12)
    return np.asarray(fine * _within(_blurred(coarse), WHITE * fine) * _within(fine, MOST_KEPT))


def gate(differences: Array, noise: Array, distance: int, paired: bool, empty: Callable[..., Array]) -> Array:
    """As `warp_tables.Neighbour` has it."""
    mean, (power, trust), near_noise = differences[:3], differences[3:], noise * distance**-FALLOFF
    alike = trust * _within(power, SAME_SURFACE * noise + SAME_SURFACE_LEAST) + 1e-4
    near = [_blurred(plane) for plane in (*(mean * alike), alike)]
    far = [_blurred(plane, 2) for plane in near]
    broad = np.divide(far[:3], far[3])
    finer = np.divide(near[:3], near[3]) - broad
    light = broad * (1 - _within(_blurred(_power(broad), 2), BROAD_CHANGE * near_noise) * _widely_steady(far, noise))
    light += finer * (1 - _within(_blurred(_power(finer)), NEAR_CHANGE * near_noise))
    light.clip(-1, 1, out=light)
    left = _blurred(power - _power(mean) + _power(mean - light) + RELIT_PENALTY * _power(light))
    clear = np.square(np.square(np.square(_blurred(trust))))  # pixels beside an occlusion are tainted by it
    weight = _within(left, MISMATCH * (1 if paired else UNPAIRED) * near_noise) * clear
    gates = empty((len(weight) + 2, weight.shape[1] + 2, 4))
    np.stack([*np.square(np.sqrt(light * light + 4) - light) / 4, weight], axis=2, out=gates[1:-1, 1:-1])
    gates[0], gates[-1] = gates[1], gates[-2]
    gates[:, 0], gates[:, -1] = gates[:, 1], gates[:, -2]
    return gates


def _widely_steady(weighted: Sequence[Array], noise: Array) -> Array:
    """Near 0 where the light has changed over a wide area, however faintly, as in a fade."""
    *sums, weights, mean_noise = (
        _blurred(_blurred(plane[::WIDE_STEP, ::WIDE_STEP]), 2) for plane in (*weighted, noise)
    )
    steady = _within(_power(np.divide(sums, weights)), WIDE_CHANGE * mean_noise)
    return steady.repeat(WIDE_STEP, 1).repeat(WIDE_STEP, 0)[: noise.shape[0], : noise.shape[1]]


def _blurred(plane: Array, step: int = 1) -> Array:
    """With the weights 1, 2, 1 at `step` apart, in both directions. The edge repeats."""
    for _ in range(2):
        near, result = min(step, len(plane)), plane + plane
        result[near:] += plane[:-near]
        result[:near] += plane[:1]
        result[:-near] += plane[near:]
        result[-near:] += plane[-1:]
        plane = result.T
    plane *= np.float32(1 / 16)
    return plane


def _power(colors: Array) -> Array:
    return np.asarray(np.einsum("cyx,cyx->yx", colors, colors) * np.float32(1 / 3))


def _within(power: Array, allowed: Array | float) -> Array:
    """From 1 well below what is allowed, to 0 well above."""
    ratio = power / allowed
    ratio *= ratio
    ratio += 1
    return np.reciprocal(ratio, out=ratio)
