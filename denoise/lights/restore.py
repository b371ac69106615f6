"""Decides what gives way when the sums of denoised passes are made to hold again."""

import numpy as np

from ..arrays.checks import Array
from ..arrays.samples import local
from .balance import balance, doubt, shortfall
from .sums import Sum, Term

BEAUTY_DOUBT, DIVIDED_DOUBT = 4.0, 30.0
"""Relative to a plain pass's. The sum of denoised passes is about as good as the beauty, so that gives way too.
A pass that is multiplied by a noisy colour gives way most, so that this noise stays out of the others."""
BEAUTY_CHANGE = 0.25
"""The beauty follows the passes by at most half this share. More is their noise, not its error."""
GAP_SHARE = 5e-4
"""If more of the light than this lies where every colour pass is zero, they are filled there."""


def restore_sums(
    noisy: list[Term], results: list[Term], work: list[int], sums: list[Sum], settled: bool
) -> dict[int, Array]:
    """Change the results in place. Returns the colours that had to change too, by their terms."""
    shares = {number: 1 if noisy[number].color is None else DIVIDED_DOUBT for number in work}
    doubts = {number: share * doubt(noisy[number].image, results[number].image) for number, share in shares.items()}
    beauty = results[0].image
    if not settled:
        tried = [
            Term(image.copy(), color) if number in doubts or not number else Term(image, color)
            for number, (image, color) in enumerate(results)
        ]
        balance(tried, doubts | {0: BEAUTY_DOUBT * doubt(noisy[0].image, beauty)}, sums)
        change = np.divide(tried[0].image - beauty, beauty, out=np.zeros_like(beauty), where=beauty != 0)
        beauty *= 1 + change / (1 + np.square(change.clip(-1e6, 1e6) / BEAUTY_CHANGE))
    balance(results, doubts, sums)
    missing = shortfall(results, sums)
    if missing.sum() <= GAP_SHARE * np.abs(beauty).sum():
        return {}
    gaps = np.asarray((missing > 0.01 * np.abs(beauty)).any(axis=2, keepdims=True))
    colors = {number: _filled(color, gaps) for number in work if (color := results[number].color) is not None}
    for number, color in colors.items():
        results[number] = Term(results[number].image, color)
    # What is left is a haze far from any sample, which the beauty drops.
    balance(results, doubts | {0: np.full_like(beauty[..., :1], 1e-8)}, sums)
    return colors


def _filled(color: Array, gaps: Array) -> Array:
    """Where no sample hit a surface, the denoised beauty has light, but no pass times a zero colour can."""
    around = local(np.add, np.nan_to_num(color.astype(np.float32)), 3) / 49
    return np.where(gaps & (color == 0), around.astype(color.dtype), color)
