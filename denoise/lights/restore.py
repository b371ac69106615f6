"""Decides what gives way when the sums of denoised passes are made to hold again."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import local

from ..arrays.checks import Array
from ..arrays.samples import plain
from ..devices.compute import Compute, Pixel
from .balance import LAST_RESORT, balance, follow_passes
from .formulas import Structure, flattened, lamp_weight, light, total
from .sums import Sum, Term

GAP_SHARE = 5e-4
"""If more of the light than this lies where every colour pass is zero, they are filled there."""
FILL_RADIUS = 3


def restore_sums(
    compute: Compute, terms: dict[int, Term], uncertainties: Mapping[int, Array], sums: Sequence[Sum], middle: float
) -> set[int]:
    """Change the denoised terms in place. The beauty stays as it is unless it has an uncertainty too.

    Returns the terms whose colours had to be replaced. `middle` is the beauty's usual brightness.
    """
    passes: dict[int, Array | float] = {number: it for number, it in uncertainties.items() if number}
    beauty_is_free = 0 in uncertainties and any(0 in it for it in sums)
    if beauty_is_free:
        follow_passes(compute, terms, uncertainties, sums)
    balance(compute, terms, passes, sums)
    structure, numbers, images = flattened(terms, sums)
    missing, whole = compute.totals(_missing_and_whole, [images[0], structure, middle, *images], 2)
    if missing <= GAP_SHARE * whole:
        return set()
    gaps = compute.new(_is_gap, [images[0], structure, *images], dtype=bool)
    colors = {id(color): color for number in numbers if (color := terms[number].color) is not None}
    filled = {key: np.empty_like(color) for key, color in colors.items()}
    for key, color in colors.items():
        compute(_filled, [color, gaps], [plain(filled[key])])
    changed = {number for number in numbers if terms[number].color is not None}
    terms |= {number: Term(terms[number].image, filled[id(terms[number].color)]) for number in changed}
    # What is left is a haze far from any sample, which the beauty drops if it may.
    balance(compute, terms, passes | ({0: LAST_RESORT} if beauty_is_free else {}), sums)
    return changed


def _shortfalls(structure: Structure, arguments: Sequence[Any]) -> list[tuple[Expr, Expr]]:
    """For each channel, the most that any sum misses by, and the beauty."""
    found = []
    for channel in range(3):
        values = [light(*term) for term in structure.channel(arguments, channel)]
        found.append((reduce(Expr.at_least, map(abs, structure.misses(values))), abs(values[0])))
    return found


def _missing_and_whole(_size: Pixel, structure: Structure, middle: Expr, *arguments: Any) -> list[Expr]:
    missing, beauty = map(total, zip(*_shortfalls(structure, arguments), strict=True))
    return [it * lamp_weight(beauty, middle) for it in (missing, beauty)]


def _is_gap(_size: Pixel, structure: Structure, *arguments: Any) -> Expr:
    return reduce(Expr.at_least, (miss.if_at_most(0.01 * it, 0, 1) for miss, it in _shortfalls(structure, arguments)))


def _filled(color: Pixel, gaps: Pixel) -> Expr:
    """Where no sample hit a surface, the denoised beauty has light, but no pass times a zero colour can."""
    around = local(Expr.__add__, light(color, None), FILL_RADIUS) / (2 * FILL_RADIUS + 1) ** 2
    return abs(color).if_at_most(0, around * gaps, color)
