"""Finds sky without noise, where a lone bright pixel is a star and not a firefly. These are parts of formulas.

A defocused lamp or thin smoke is hit by few samples, and each of those also lights one pixel of a flat sky. Only
their number tells them from stars.
"""

from functools import reduce
from typing import NamedTuple

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import filtered, local

from ..evidence import Evidence, ramped
from ..formulas import around, neighbours, roughness

RADIUS = 4
CROWD_STEP, CROWD_TAPS = 5, (0.22, 0.78, 1, 1, 1, 0.78, 0.22)
"""Lone pixels are counted in squares of this side, which are then weighted."""
REACH = len(CROWD_TAPS) * CROWD_STEP // 2 + 1
"""The input is read this far around a pixel."""

FLAT = 1e-3
"""Roughness below this is rounding or a gradient, and not noise."""
SOME, MOST = (0.05, 0.2), (0.6, 0.75)
"""These are shares of the surroundings that are flat."""
LONE, EVEN = (1.1, 1.2), (1.04, 1.02)
"""A lone pixel is this many times as bright as the four beside it, which differ by no more than the second ratio."""
MOST_STARS, MOST_STARS_AT_FEW_SAMPLES, CROWD = 12, 3, (1, 4 / 3)
"""Lone pixels are stars up to this number, and the rare hits of something faint at a third more."""
FEW_SAMPLES = 16, 64
"""The number rises between these counts. With more samples, hits become too many to be lone."""
THINNING = 2.1
"""This many lone pixels halve `Sky.near`."""


class Sky(NamedTuple):
    near: Expr
    """From 0 to 1: some of the surroundings are sky without noise. A crowd of lone pixels lowers it."""
    empty: Expr
    """From 0 to 1: the pixel lies in such sky, clear of any surface and with few lone pixels around."""


def most_stars(evidence: Evidence) -> float:
    few = 1 - evidence.sampled(*FEW_SAMPLES) if evidence.samples else 0.0
    return MOST_STARS + few * (MOST_STARS_AT_FEW_SAMPLES - MOST_STARS)


def find_sky(brightness: Expr, denoised: Expr, dark: Expr, hit: Expr | None, stars: Expr) -> Sky:
    """`hit` is 1 on a surface and otherwise 0, if a normal shows that. `stars` comes from `most_stars`."""
    lifted = brightness + dark
    flat, crowd = ramped(abs(roughness(lifted)), 2 * FLAT, FLAT), _lone_pixels(lifted)
    if hit is None:  # Black may be a surface that the light has not reached yet.
        near = empty = ramped(around(brightness.if_at_most(0, 0, flat), RADIUS), *MOST)
    else:
        calm, missed = around(flat * (1 - hit), RADIUS), around(1 - hit, RADIUS)
        near = ramped(calm, *SOME)
        # Beside fur or a defocused edge, a pixel of sky may be one whose samples all missed. Only a star counts there.
        no_star = brightness.if_at_most(denoised, 1, flat)
        blocked = local(Expr.at_least, hit, 1).at_least(missed.if_at_most(0.999, no_star, 0))
        empty = ramped(calm / missed.at_least(0.01), *MOST) * (1 - blocked)
    return Sky(near / (crowd / THINNING + 1), empty * (1 - ramped(crowd / stars, *CROWD)))


def _lone_pixels(brightness: Expr) -> Expr:
    least, most = (reduce(combine, neighbours(brightness)) for combine in (Expr.at_most, Expr.at_least))
    lone = ramped(most / least, *EVEN) * ramped(brightness / most, *LONE)
    return filtered(local(Expr.__add__, lone, CROWD_STEP // 2), CROWD_TAPS, CROWD_STEP)
