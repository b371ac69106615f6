"""Finds, from the noisy pixels, which passes add up to the beauty or to each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays.checks import Array
from ..arrays.samples import lattice

TOLERANCE = 0.03
"""What a sum may miss by, of its total. Lossy compression takes about a hundredth."""
NEEDED = 0.25
SAMPLES_PER_SIDE, BRIGHTEST = 48, 64

Sum = dict[int, int]
"""Terms by number, with the signs under which they come to zero."""


class Term(NamedTuple):
    """A pass, (height, width, 3), and the colour that it is multiplied by."""

    image: Array
    color: Array | None = None

    def at(self, index: object) -> Array:
        """Float32, with zero for what is not finite."""
        with np.errstate(all="ignore"):
            values = self.image[index].astype(np.float32)  # type: ignore[call-overload]
            values *= 1 if self.color is None else self.color[index]  # type: ignore[call-overload]
        return np.asarray(np.where(np.isfinite(values), values, 0))


def find_sums(terms: Sequence[Term]) -> list[Sum]:
    """Independent sums that imply every other. The first term is the beauty.

    From the faintest term up, each is either a sum of earlier ones or something new. Splits that overlap show as
    negative signs: the brightest light group is all the lobes less the other groups.
    """
    samples = _samples(terms)
    order = [*sorted(range(1, len(terms)), key=lambda number: np.abs(samples[:, number]).sum()), 0]
    basis: list[int] = []
    found = []
    for number in order:
        column = samples[:, number]
        if basis:
            signs = np.rint(np.linalg.lstsq(samples[:, basis], column)[0]).clip(-1, 1)
            miss, parts = column - samples[:, basis] @ signs, samples[:, basis] * signs
            # Any sign fits a term that is fainter than the rounding of the rest. It counts only if it is missed.
            signs *= np.abs(miss[:, None] + parts).sum(0) - np.abs(miss).sum() > NEEDED * np.abs(parts).sum(0)
            if np.abs(miss).sum() < TOLERANCE * np.abs(column).sum():
                found.append({number: -1} | {at: int(sign) for at, sign in zip(basis, signs, strict=True) if sign})
                continue
        basis.append(number)
    return found


def _samples(terms: Sequence[Term]) -> Array:
    """(sample, term), each relative to the beauty there, so that no lamp outvotes the rest."""
    height, width, _ = terms[0].image.shape
    numbers = np.arange(height * width).reshape(height, width)
    picked = [lattice(numbers, SAMPLES_PER_SIDE).ravel()]
    for term in terms:  # a pass that is black at every one of those must be seen too
        if not term.at(np.divmod(picked[0], width)).any():
            lit = np.flatnonzero(term.image.any(axis=2))
            picked.append(lit[:: max(1, len(lit) // BRIGHTEST)])
    index = np.divmod(np.concatenate(picked), width)
    samples = np.stack([term.at(index).ravel() for term in terms], 1).astype(np.float64)
    light = np.abs(samples[:, :1])
    usual = np.median(light[light > 0] if light.any() else 1)
    kept = light[:, 0] > 0  # a bad pixel of the beauty says nothing of its parts
    return np.asarray(samples[kept] / (light[kept] + 0.1 * usual)).clip(-1e3, 1e3)


def linked(sums: Sequence[Sum], seeds: set[int]) -> list[Sum]:
    """Those that lead, term by term, to one of the seeds. Mattes add up too, but never to light."""
    reached = set(seeds)
    for _ in sums:
        reached.update(*(it for it in sums if reached & it.keys()))
    return [it for it in sums if reached & it.keys()]
