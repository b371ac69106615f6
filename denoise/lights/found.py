"""Finds the passes that a beauty can be taken apart by. Their names suggest them, and their sums must bear that out."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import numpy as np

from ..arrays.checks import Array, native
from ..arrays.samples import middle
from ..notices import Notice
from . import names
from .sums import SAMPLES_PER_SIDE, Sum, Term, linked, terms_and_sums

LARGEST_MISS = 0.6
"""A sum counts only if its miss varies from pixel to pixel by less than this share of what the beauty does. Lossy
compression stays below it. Passes from another render do not, and would bring their own noise into the parts."""
LARGEST_EXCESS = 0.02
"""Passes that together outshine the beauty by more than this share of it overlap, so they are not its parts."""
UNUSED = Notice("passes-unused", "the light passes do not add up to the beauty, so it is denoised without their help")

Light = tuple[Term, ...]
"""The terms are added together."""


class Lights(NamedTuple):
    """The parts of a beauty that its passes hold. The lobes are given only together with their colour."""

    direct: Light = ()
    """This is the light that reaches a surface straight from a lamp or the sky, in every lobe."""
    diffuse_direct: Light = ()
    diffuse_indirect: Light = ()
    glossy_direct: Light = ()
    """This is the direct light of every other lobe."""
    diffuse_color: Array | None = None
    groups: Light = ()
    """The brightest light group comes first."""
    names: tuple[str, ...] = ()


def wanted(passes: Collection[str], with_groups: bool) -> list[str]:
    """The passes that `find_lights` needs. Without `with_groups`, groups are taken only if no direct light is there."""
    lit = [name for name in passes if names.adds_to_the_beauty(name)]
    groups, direct = list(filter(names.is_group, lit)), any(map(names.is_direct, lit))
    lit = [name for name in lit if name not in groups] * direct
    lit += groups * (len(groups) > 1 and (with_groups or not direct))
    return list(dict.fromkeys([*lit, *filter(None, (names.color_pass(name, passes) for name in lit))]))


def find_lights(beauty: Array, passes: Collection[str], read: Callable[[str], Array], notices: list[Notice]) -> Lights:
    """`read` gives each of the `wanted` passes as an image of the beauty's size. Only those of use are kept."""
    if not (passes and is_rgb(beauty)):
        return Lights()
    height, width, _ = beauty.shape
    rows, columns = (np.arange(0, size, max(1, size // SAMPLES_PER_SIDE)) for size in (height, width - 1))
    pairs = rows[:, None, None], columns[:, None] + np.arange(2)

    def sample(image: Array) -> Array:
        """It has two columns, of pixels that lie side by side."""
        return np.asarray(image[pairs][..., :3].reshape(-1, 2, 3))

    colors = {name: names.color_pass(name, passes) for name in passes}
    images, samples = {}, {}
    for name in passes:
        if not is_rgb(image := read(name)):
            continue
        samples[name] = sample(image)
        if names.is_direct(name) or names.is_diffuse_indirect(name) or names.is_group(name) or name in colors.values():
            images[name] = native(image[..., :3])
    lit = [name for name, it in samples.items() if names.adds_to_the_beauty(name) and it.any()]
    if not lit:
        return Lights()

    own = sample(beauty)
    terms, values, sums = terms_and_sums(own, lit, samples, np.divmod(np.arange(2 * len(own)), 2))
    values = values.reshape(-1, 2, 3, len(terms))
    tied = set[int]().union(*linked([it for it in sums if _is_tight(it, values)], {0}))
    numbers = {name: number for number, name in enumerate(lit, 1) if number in tied}
    if not numbers:
        notices.append(UNUSED)
    shares = values.reshape(-1, len(terms))
    shares = shares / (abs(shares[:, :1]) + (middle(shares[:, 0]) or 1.0))

    def parts(candidates: Iterable[str]) -> list[str]:
        chosen = list(candidates)
        excess = shares[:, [numbers[name] for name in chosen]].sum(axis=1) - shares[:, 0].clip(0)
        return chosen if excess.clip(0, 1).sum() <= LARGEST_EXCESS * abs(shares[:, 0]).sum() else []

    def light(chosen: Iterable[str]) -> Light:
        color_of = {name: None if terms[numbers[name]].color is None else images[str(colors[name])] for name in chosen}
        return tuple(Term(images[name], color) for name, color in color_of.items())

    direct = parts(names.direct_light(numbers))
    groups = parts(sorted(filter(names.is_group, numbers), key=lambda name: -shares[:, numbers[name]].sum()))
    groups *= len(groups) > 1
    found = Lights(light(direct), groups=light(groups), names=(*direct, *groups))
    diffuse = list(filter(names.is_diffuse_direct, direct))
    if not diffuse or (color := light(diffuse)[0].color) is None:
        return found
    indirect = parts([*direct, *list(filter(names.is_diffuse_indirect, numbers))[:1]])[len(direct) :]
    return found._replace(
        diffuse_direct=light(diffuse),
        diffuse_indirect=light(indirect),
        glossy_direct=light(name for name in direct if name not in diffuse),
        diffuse_color=color,
    )


def is_rgb(image: Array) -> bool:
    return image.dtype.kind == "f" and image.shape[2:] in ((3,), (4,))


def _is_tight(it: Sum, values: Array) -> bool:
    """`values` is (pair, pixel, channel, term). Where the beauty is flat, as a clear sky is, there is no measure."""
    steps = values[:, 0] - values[:, 1]
    own, miss = abs(steps[..., 0]), abs(steps[..., list(it)] @ list(it.values()))
    return bool(own.any() and np.median(miss[own > 0] / own[own > 0]) < LARGEST_MISS)
