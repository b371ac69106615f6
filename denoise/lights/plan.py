"""Chooses the light among a render's passes, and finds its sums and whatever light is in no pass."""

from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX
from denoise_kernels.programs import local

from ..arrays.checks import Array
from ..arrays.samples import middle, middle_of, plain
from ..devices.compute import Compute, Pixel
from ..pipeline.repairs.bad_pixels import usable_limit
from ..progress import Monitor
from . import names
from .formulas import Structure, flattened, lamp_weight, light, total
from .sums import Sum, Term, is_lit, linked, parts_of_the_beauty, sample_places, sampled, terms_and_sums

EVENLY_MISSED_SHARE = 0.005
MISSED_SHARE = 0.1
"""Where a sum misses by more than this share of the brightest light nearby, some light is in no pass."""
BLOCK_RADIUS, LAMP_RIM = 7, 2
"""Lossy compression spreads a lamp's error over a block of 8x8 pixels."""
NOTED_SHARE, FAINT_SHARE = 1e-3, 1e-4


class LightPlan(NamedTuple):
    terms: dict[int, Term]
    """The beauty, and then all that is to be denoised."""
    names: dict[int, str]
    """A term without a name is light that a sum lacked."""
    sums: list[Sum]
    middle: float
    """The beauty's usual brightness."""


def plan_light(compute: Compute, beauty: Array, images: Mapping[str, Array], monitor: Monitor) -> LightPlan:
    """The images have three channels of floats."""
    lit = [name for name, image in images.items() if names.may_be_light(name) and _is_lit(compute, image)]
    limit = usable_limit(middle_of(plain(beauty)))
    beauty = _without_absurd(compute, beauty, limit)
    images = {name: _without_absurd(compute, it, limit) if name in lit else it for name, it in images.items()}
    places = sample_places(compute, [beauty, *(images[name] for name in lit)])
    lit = [name for name in lit if names.is_light(name) or not np.array_equal(images[name][places], beauty[places])]
    terms, values, sums = terms_and_sums(beauty, lit, images, places)
    known = {number for number, name in enumerate(lit, 1) if names.is_light(name)}
    beside = sampled(terms, (places[0], abs(places[1] - 1).clip(0, beauty.shape[1] - 1)))
    known |= parts_of_the_beauty(values, beside, known)
    sums = linked(sums, {0, *known})
    chosen = {number: lit[number - 1] for number in sorted(known.union(*sums) - {0})}
    plan = LightPlan({number: terms[number] for number in (0, *chosen)}, chosen, sums, middle(values[:, 0]) or 1.0)

    tied, shares = set[int]().union(*linked(sums, {0})), (abs(values) / (abs(values[:, :1]) + plan.middle)).sum(axis=0)
    if not chosen:
        monitor.note("no-passes", "no light passes were found; render them as layers, or as files named after them")
    elif loose := [
        name for number, name in chosen.items() if number not in tied and shares[number] > FAINT_SHARE * shares[0]
    ]:
        monitor.note(
            "passes-loose", f"these do not add up to the beauty, so they are not matched to it: {', '.join(loose)}"
        )
    for number, it in enumerate(sums, len(terms)):
        _complete(compute, plan, it, number, monitor)
    return plan


def _is_lit(compute: Compute, image: Array) -> bool:
    return bool(image[::32, ::32].any()) or any(compute.totals(is_lit, [image]))


def _without_absurd(compute: Compute, image: Array, limit: float) -> Array:
    """The image, or a copy in which samples beyond the limit are infinite, so that they count as bad pixels.

    The limit is the beauty's. By its own light, a pass that is black but for one such sample would look sound.
    """
    if float(np.finfo(image.dtype).max) <= limit or not any(compute.totals(_is_absurd, [image, limit], 3)):
        return image
    return np.where(abs(image) > limit, np.copysign(np.inf, image, dtype=image.dtype.type), image)


def _is_absurd(image: Pixel, limit: Expr) -> Expr:
    return abs(light(image, None)).if_at_most(limit, 0, 1)


def _complete(compute: Compute, plan: LightPlan, it: Sum, number: int, monitor: Monitor) -> None:
    """If the sum misses by more than rounding and compression do, what it misses by becomes its term `number`."""
    structure, _, images = flattened(plan.terms, [it])
    arguments = [images[0], structure, plan.middle, *images]
    signed, whole, beauty, large, large_signed = compute.totals(_measures, arguments, 5)
    evenly = abs(signed) > EVENLY_MISSED_SHARE / 2 * whole
    if not (evenly or large):
        return
    it[number] = -1 if (signed if evenly else large_signed) > 0 else 1
    plan.terms[number] = Term(compute.new(_rest, [*arguments, evenly, -float(it[number])], 3))
    if (abs(signed) if evenly else large) > NOTED_SHARE * beauty:
        monitor.note("passes-incomplete", "some light is in none of the passes; the beauty keeps it")


def _misses(structure: Structure, middle: Expr, arguments: tuple[Any, ...]) -> tuple[list[Expr], Expr, Expr]:
    """What the one sum misses by in each channel, the size of its terms, and whether the miss is large."""
    misses, sizes = [], []
    for channel in range(3):
        planes = structure.channel(arguments, channel)
        values, members = [light(*term) for term in planes], [number for number, _ in structure.sums[0]]
        spoilt = total(planes[number][0] * 0 for number in members)  # NaN if any sample is not finite
        misses.append(spoilt.if_at_most(FLOAT_MAX, structure.misses(values)[0], 0))
        sizes.append(total(abs(values[number]) for number in members))
    nearby = local(Expr.at_least, reduce(Expr.at_least, sizes), BLOCK_RADIUS) + 0.2 * middle
    return misses, total(sizes), reduce(Expr.at_least, map(abs, misses)).if_at_most(MISSED_SHARE / 2 * nearby, 0, 1)


def _measures(beauty: Pixel, structure: Structure, middle: Expr, *arguments: Any) -> list[Expr]:
    misses, size, large = _misses(structure, middle, arguments)
    miss, own = total(misses), total(abs(light(it, None)) for it in beauty.channels)
    weight = lamp_weight(own.at_least(size / 2), middle)
    return [it * weight for it in (miss, size, own, total(map(abs, misses)) * large, miss * large)]


def _rest(_size: Pixel, structure: Structure, middle: Expr, *arguments: Any) -> list[Expr]:
    """The arguments end with whether light is missing everywhere, and the sign that makes it positive."""
    (misses, _, large), (evenly, sign) = _misses(structure, middle, arguments), arguments[-2:]
    return [miss * (sign if evenly else sign * local(Expr.at_least, large, LAMP_RIM)) for miss in misses]
