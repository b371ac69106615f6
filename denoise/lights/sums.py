"""Finds, from a sample of the noisy pixels, which passes add up to the beauty or to each other."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr

from ..arrays.checks import Array
from ..arrays.samples import middle
from ..devices.compute import Compute, Pixel
from . import names

TOLERANCE, LOSSY_TOLERANCE = 0.03, 0.15
"""A sum may miss by the first share of its total. Strong lossy compression scatters it by up to the second, as often
up as down."""
NEEDED = 0.25
"""A term belongs to a sum only if leaving it out adds this share of it to the miss."""
CERTAIN = 0.15
"""It also belongs if the standard error of its weight is below this."""
SAMPLES_PER_SIDE, SPARSE_SAMPLES = 48, 64
LEAST_SHARE = 0.01
"""A term that is in no sum must hold this share of the light to count as a part of the beauty."""
OUTSHINING, STRAY_SAMPLES = 2, 0.01
"""No part of the beauty is this many times as bright as the beauty, except in this share of the samples."""

Sum = dict[int, int]
"""Terms by number, with the signs under which they come to zero."""


class Term(NamedTuple):
    """A pass, (height, width, 3), and the colour that it is multiplied by. The beauty is term 0."""

    image: Array
    color: Array | None = None


def sample_places(compute: Compute, images: Sequence[Array]) -> tuple[Array, Array]:
    """The rows and columns of a lattice, and of some lit pixels of each image that is black all over that."""
    height, width, _ = images[0].shape
    rows, columns = (np.arange(0, size, max(1, size // SAMPLES_PER_SIDE)) for size in (height, width))
    picked = [(rows[:, None] * width + columns).ravel()]
    for image in images:
        if not image[np.divmod(picked[0], max(width, 1))].any():
            lit = np.flatnonzero(compute.new(is_lit, [image], dtype=bool))
            picked.append(lit[:: max(1, len(lit) // SPARSE_SAMPLES)])
    return np.divmod(np.concatenate(picked), max(width, 1))


def is_lit(image: Pixel) -> Expr:
    red, green, blue = image.channels
    return (abs(red) + abs(green) + abs(blue)).if_at_most(0, 0, 1)


def sampled(terms: Sequence[Term], places: tuple[Array, Array]) -> Array:
    """(sample, term), with zero for what is not finite."""
    with np.errstate(all="ignore"):
        columns = [image[places].astype(float) * (1 if color is None else color[places]) for image, color in terms]
    return np.asarray(np.nan_to_num(np.stack(columns, 2).reshape(-1, len(terms)), posinf=0, neginf=0))


def terms_and_sums(
    beauty: Array, lit: list[str], images: Mapping[str, Array], places: tuple[Array, Array]
) -> tuple[list[Term], Array, list[Sum]]:
    """The terms, their samples and their sums. Terms get the colours that names suggest, unless none fit better."""
    colors = [images.get(names.color_pass(name, images) or "") for name in lit]
    found = []
    none: list[Array | None] = [None] * len(lit)
    for tried in [colors, none] if any(it is not None for it in colors) else [none]:
        terms = [Term(beauty), *(Term(images[name], color) for name, color in zip(lit, tried, strict=True))]
        found.append((terms, values := sampled(terms, places), find_sums(values)))
    return max(found, key=lambda it: len(set[int]().union(*it[2])))


def find_sums(values: Array) -> list[Sum]:
    """Independent sums that imply every other, each with as few terms as we can find.

    From the faintest term up, each is either a sum of earlier ones or something new. Splits that overlap show as
    negative signs: the brightest light group is all the lobes less the other groups.
    """
    samples = _relative(values, abs(values[:, :1]))
    sizes, products = abs(samples).sum(axis=0), samples.T @ samples
    basis: list[int] = []
    found = []
    for number in [*sorted(range(1, len(sizes)), key=sizes.__getitem__), 0]:
        signs = np.rint(_fit(products, basis, number)).clip(-1, 1)
        used = np.array(basis, int)[signs != 0]
        parts = samples[:, used] * signs[signs != 0]
        miss = samples[:, number] - parts.sum(axis=1)
        # A lamp or a sky may be in no pass, so for the beauty it is enough that the sum holds in most places.
        mostly = number == 0 and len(used) > 0 and np.median(abs(miss)) < TOLERANCE * np.median(abs(samples[:, 0]))
        scattered = abs(miss).sum() < LOSSY_TOLERANCE * sizes[number] and abs(miss.sum()) < 0.2 * abs(miss).sum()
        if mostly or scattered or abs(miss).sum() < TOLERANCE * sizes[number]:
            # Any sign fits a term that is fainter than the rounding of the rest. It counts only if it is missed.
            needed = abs(miss[:, None] + parts).sum(axis=0) - abs(miss).sum() > NEEDED * sizes[used]
            needed |= miss.std() < CERTAIN * np.linalg.norm(parts, axis=0)
            found.append(
                {number: -1}
                | {int(at): int(sign) for at, sign in zip(used[needed], signs[signs != 0][needed], strict=True)}
            )
        else:
            basis.append(number)
    return _shortened(found)


def parts_of_the_beauty(values: Array, beside: Array, known: set[int]) -> set[int]:
    """The terms whose noise the beauty holds once, although they are in no sum, as when some light is in no pass.

    `beside` is the sample one pixel along. Such a term is nowhere brighter than the beauty, and the steps from pixel
    to pixel of the beauty are those of the light that is `known` and of this term.
    """
    samples = _relative(values, abs(values[:, :1]))
    if not len(samples):
        return set()
    within = np.mean((samples >= 0) & (samples <= samples[:, :1] * (1 + TOLERANCE)), axis=0) > 1 - STRAY_SAMPLES
    strangers = {*np.flatnonzero(within & (samples.sum(axis=0) > LEAST_SHARE * samples[:, 0].sum())).tolist()} - {0}
    steps, basis = _relative(values - beside, abs(values[:, :1]) + abs(beside[:, :1])), sorted(known | strangers)
    weights = _fit(steps.T @ steps, basis, 0)
    return {number for number, weight in zip(basis, weights, strict=True) if abs(weight - 1) < NEEDED} & strangers


def linked(sums: Sequence[Sum], seeds: set[int]) -> list[Sum]:
    """Those that lead, term by term, to one of the seeds. Mattes add up too, but never to light."""
    reached = set(seeds)
    for _ in sums:
        reached.update(*(it for it in sums if reached & it.keys()))
    return [it for it in sums if reached & it.keys()]


def _relative(values: Array, light: Array) -> Array:
    """Each sample is divided by the light there, so that no lamp outvotes the rest.

    Black samples are left out. So are the few where a term outshines the light, as when only the beauty was clamped.
    """
    kept = light[:, 0] > 0
    samples = (values[kept] / (light[kept] + 0.1 * middle(light))).clip(-1e3, 1e3)
    outshines = abs(samples) > OUTSHINING
    rare = outshines.sum(axis=0) < STRAY_SAMPLES * len(samples)
    return np.asarray(samples[~outshines[:, rare].any(axis=1)])


def _fit(products: Array, basis: list[int], number: int) -> Array:
    """The least-squares weights of the basis for that term, from the terms' inner products."""
    lengths = np.sqrt(np.maximum(products[basis, basis], 1e-60))
    normalised = products[np.ix_(basis, basis)] / np.outer(lengths, lengths)
    return np.asarray(np.linalg.lstsq(normalised, products[basis, number] / lengths, rcond=1e-12)[0] / lengths)


def _shortened(sums: list[Sum]) -> list[Sum]:
    """A sum that contains most of another is reduced by it. Nested sums then cost no more than their terms."""
    changed = True
    while changed:
        changed = False
        for long, short in permutations(sums, 2):
            signs = [long[number] * sign for number, sign in short.items() if number in long]
            if 2 * len(signs) > len(short) and len(set(signs)) == 1:
                for number, sign in short.items():
                    long[number] = long.get(number, 0) - signs[0] * sign
                    if not long[number]:
                        del long[number]
                changed = True
    return sums
