"""Moves denoised passes, pixel by pixel, as little as it takes for their sums to hold again."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add

import numpy as np

from ..arrays.checks import Array
from ..arrays.samples import local
from .sums import Sum, Term

BAND_PIXELS = 1 << 14
ROUNDS = 3


def doubt(noisy: Array, denoised: Array) -> Array:
    """(height, width, 1). It grows with the share of the light around each pixel that was noise."""
    with np.errstate(all="ignore"):
        removed, light = (np.einsum("yxc->yx", np.abs(image)) for image in (noisy - denoised, denoised))
        share = local(np.add, removed, 2) / local(np.add, light, 2)
    return np.asarray(np.sqrt(np.fmax(np.fmin(share, 1), 0.01)))[..., None]


def balance(terms: Sequence[Term], doubts: Mapping[int, Array], sums: Sequence[Sum]) -> None:
    """Change in place the float32 terms that have `doubts`: the more, the brighter and more doubtful.

    It is weighted least squares under the sums. Light that would fall below zero stops there, and the others make up
    for it in another round.
    """
    height, width, _ = terms[0].image.shape
    step = -(-BAND_PIXELS // width)
    for rows in (slice(top, top + step) for top in range(0, height, step)):
        for _ in range(ROUNDS):
            if not _balance_band(terms, doubts, sums, rows):
                break


def shortfall(terms: Sequence[Term], sums: Sequence[Sum]) -> Array:
    """The most that any sum misses by, at each sample."""
    misses = (np.abs(reduce(add, (sign * terms[n].at(...) for n, sign in it.items()))) for it in sums)
    return np.asarray(reduce(np.maximum, misses))


def _balance_band(terms: Sequence[Term], doubts: Mapping[int, Array], sums: Sequence[Sum], rows: slice) -> bool:
    """Whether any light was stopped at zero."""
    values = {number: terms[number].at(rows).astype(np.float64) for number in {n for it in sums for n in it}}
    free = {number: value * value * doubts[number][rows] for number, value in values.items() if number in doubts}
    zero = np.zeros_like(next(iter(values.values())))
    misses = [reduce(add, (sign * values[number] for number, sign in it.items())) for it in sums]
    matrix = [
        [reduce(add, (a[n] * b[n] * free[n] for n in a if n in b and n in free), zero) for b in sums] for a in sums
    ]
    pulls, stopped = _solve(matrix, misses), False
    for number, freedom in free.items():
        change = freedom * reduce(
            add, (it[number] * pull for it, pull in zip(sums, pulls, strict=True) if number in it)
        )
        factor = 1 - np.divide(change, values[number], out=np.zeros_like(change), where=values[number] != 0)
        stopped |= bool(factor.min() < 0)
        terms[number].image[rows] *= factor.clip(0, 1e30)
    return stopped


def _solve(matrix: list[list[Array]], right: list[Array]) -> list[Array]:
    """Gaussian elimination for every sample at once. A sum that nothing is free to mend is passed over."""
    floors, inverses = [1e-9 * row[at] for at, row in enumerate(matrix)], []
    for at, row in enumerate(matrix):
        inverses.append(
            np.divide(1, row[at], out=np.zeros_like(row[at]), where=row[at] > np.maximum(floors[at], 1e-200))
        )
        for later in range(at + 1, len(matrix)):
            share = row[later] * inverses[at]
            matrix[later][later:] = [a - share * b for a, b in zip(matrix[later][later:], row[later:], strict=True)]
            right[later] = right[later] - share * right[at]
    for at in reversed(range(len(matrix))):
        known = (matrix[at][later] * right[later] for later in range(at + 1, len(matrix)))
        right[at] = (right[at] - sum(known)) * inverses[at]
    return right
