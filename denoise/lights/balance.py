"""Moves denoised passes, pixel by pixel, as little as it takes for their sums to hold again.

It is weighted least squares under the sums: the brighter and more uncertain a term, the more it gives way. Light that
would fall below zero stops there, and the others make up for it in another round.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import local

from ..arrays.checks import Array
from ..arrays.samples import plain
from ..devices.compute import Compute, Pixel
from .formulas import Structure, flattened, light, total
from .sums import Sum, Term

ROUNDS = 3
BEAUTY_WEIGHT, DIVIDED_WEIGHT = 4.0, 30.0
"""These multiply an uncertainty. The sum of denoised passes is about as good as the beauty, so that gives way too.
A pass that is multiplied by a noisy colour gives way most, so that this noise stays out of the others."""
BEAUTY_CHANGE = 0.25
"""The beauty follows the passes by at most half this share. More is their noise, not its error."""
LEAST_PIVOT = 1e-5
"""A sum that has lost all but this share of its freedom to other sums is passed over: the rest is rounding."""
LAST_RESORT = 1e-6
"""The uncertainty of a beauty that is to give way only where nothing else can."""


def uncertainty(compute: Compute, noisy: Array, denoised: Array) -> Array:
    """One channel, which grows with the share of the light around each pixel that was noise."""
    return compute.new(_uncertainty, [noisy, denoised], dtype=np.float16)


def follow_passes(
    compute: Compute, terms: Mapping[int, Term], uncertainties: Mapping[int, Array], sums: Sequence[Sum]
) -> None:
    """Move the beauty, in place, some of the way to what the passes add up to."""
    _run(compute, _followed, terms, uncertainties, sums, [0])


def balance(
    compute: Compute, terms: Mapping[int, Term], uncertainties: Mapping[int, Array | float], sums: Sequence[Sum]
) -> None:
    """Change in place the terms that have `uncertainties`."""
    _run(compute, _balanced, terms, uncertainties, sums, sorted(set[int]().union(*sums) & uncertainties.keys()))


def _run(
    compute: Compute,
    formula: Any,
    terms: Mapping[int, Term],
    uncertainties: Mapping[int, Array | float],
    sums: Sequence[Sum],
    changed: list[int],
) -> None:
    """The channels are independent, so one program of a third of the length serves all three."""
    structure, numbers, images = flattened(terms, sums)
    free = [uncertainties.get(number) if any(number in it for it in sums) else None for number in numbers]
    for channel in np.s_[..., :1], np.s_[..., 1:2], np.s_[..., 2:]:
        planes = [None if image is None else image[channel] for image in images]
        outputs = [plain(terms[n].image[channel]) for n in changed]
        compute(formula, [structure, *planes, *free], outputs)


def _uncertainty(noisy: Pixel, denoised: Pixel) -> Expr:
    removed = total(abs(a - b) for a, b in zip(noisy.channels, denoised.channels, strict=True))
    share = local(Expr.__add__, removed, 2) / local(Expr.__add__, total(map(abs, denoised.channels)), 2)
    return share.if_at_most(1, share, 1).at_least(0.01).sqrt()


def _followed(structure: Structure, *arguments: Any) -> Expr:
    change = (_factors(structure, arguments, BEAUTY_WEIGHT)[0] - 1).at_most(1e6)
    beauty: Expr = arguments[0]
    return beauty * (change / (change * change / BEAUTY_CHANGE**2 + 1) + 1)


def _balanced(structure: Structure, *arguments: Any) -> tuple[Expr, ...]:
    return tuple(arguments[number] * factor for number, factor in _factors(structure, arguments, 1).items())


def _factors(structure: Structure, arguments: Sequence[Any], beauty_weight: float) -> dict[int, Expr]:
    """What each free term is multiplied by. The arguments end with an uncertainty, or `None`, for each term."""
    terms, sums = structure.terms(arguments), [dict(it) for it in structure.sums]
    values = [light(*term) for term in terms]
    unit = 1 / reduce(Expr.at_least, map(abs, values)).at_least(1e-37)  # so that squares stay within float32
    values = [value * unit for value in values]
    weights = {
        number: given * (beauty_weight if number == 0 else 1 if terms[number][1] is None else DIVIDED_WEIGHT)
        for number, given in enumerate(arguments[2 * structure.term_count :])
        if given is not None
    }
    members = {number: [(at, it[number]) for at, it in enumerate(sums) if number in it] for number in weights}
    factors: dict[int, Expr] = {}
    for _ in range(ROUNDS):
        entries: dict[tuple[int, int], list[Expr]] = {}
        for number, weight in weights.items():
            for (a, sign_a), (b, sign_b) in combinations_with_replacement(members[number], 2):
                entries.setdefault((a, b), []).append(values[number] * values[number] * weight * (sign_a * sign_b))
        pulls = _solved({at: total(parts) for at, parts in entries.items()}, structure.misses(values))
        for number, weight in weights.items():
            pull = total(pulls[at] * sign for at, sign in members[number])
            factor = (1 - values[number] * weight * pull).nan_to_zero().clipped(0, 1e12)
            values[number], factors[number] = values[number] * factor, factors.get(number, 1) * factor
    return factors


def _solved(upper: Mapping[tuple[int, int], Expr], right: list[Expr]) -> dict[int, Expr]:
    """Gaussian elimination of a sparse symmetric matrix, given by its upper half.

    The row with the fewest entries goes first, which keeps the work for nested sums in proportion to their number.
    """
    rows: dict[int, dict[int, Expr]] = {a: {} for a, _ in upper}
    for (a, b), entry in upper.items():
        rows[a][b] = rows[b][a] = entry
    steps = []
    while rows:
        at = min(rows, key=lambda it: len(rows[it]))
        row = rows.pop(at)
        pivot = row.pop(at)
        inverse = pivot.if_at_most((upper[at, at] * LEAST_PIVOT).at_least(1e-30), 0, 1 / pivot)
        for a, b in product(row, repeat=2):
            if a <= b:
                rows[a][b] = rows[b][a] = rows[a].get(b, 0) - row[a] * inverse * row[b]
        for other, entry in row.items():
            right[other] -= entry * inverse * right[at]
            del rows[other][at]
        steps.append((at, row, inverse))
    solution: dict[int, Expr] = {}
    for at, row, inverse in reversed(steps):
        solution[at] = total([right[at], *(-(entry * solution[other]) for other, entry in row.items())]) * inverse
    return solution
