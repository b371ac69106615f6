"""Chooses the light among a render's passes, denoises each, and restores their sums."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..arrays.checks import Array, size_text
from ..arrays.samples import SampleFormat, lattice, numbers_of
from ..errors import ImageError, OptionError
from ..notices import Notice
from ..options import Options
from . import names
from .restore import restore_sums
from .sums import Sum, Term, find_sums, linked

EVENLY_MISSED_SHARE = 0.005
MISSED_SHARE = 0.1
"""Where a sum misses by more than this share of the light, some light is in no pass."""

Denoise = Callable[[Array, float, float], Array]
"""From a float32 RGB image, and where its work starts and ends within the whole, to a new one."""


class Split(NamedTuple):
    beauty: Array
    passes: dict[str, Array]
    """Those that were denoised."""


def check_options(options: Options) -> None:
    if options.exact or options.mode not in ("auto", "hdr", "lightmap"):
        raise OptionError("light passes add up only as linear light, and not under exact; drop the mode, or exact")


def denoise_split(
    noisy: Array, clean: Array, passes: Mapping[str, Array], denoise: Denoise, notices: list[Notice], settled: bool
) -> Split:
    """`clean` is the denoised beauty, which is left as it is if `settled`. No input is changed."""
    for name, image in {"color": noisy, **passes}.items():
        if image.shape[:2] != noisy.shape[:2]:
            raise ImageError(f"{name} is {size_text(image)}, but color is {size_text(noisy)}; render them alike")
    if not _is_rgb(noisy):
        raise ImageError(f"color is {noisy.dtype} {noisy.shape}; light passes need linear floats with 3 or 4 channels")
    images = {name: image[..., :3] for name, image in passes.items() if _is_rgb(image)}
    lit = [name for name, image in images.items() if names.may_be_light(name) and _is_lit(image)]
    lit = [name for name in lit if names.is_light(name) or not np.array_equal(images[name], noisy[..., :3])]
    terms, sums = _terms(noisy[..., :3], lit, images)
    known = {number for number, name in enumerate(lit, 1) if names.is_light(name)}
    sums = linked(sums, {0, *known})
    chosen = sorted(known.union(*sums) - {0})
    notices += _described(lit, chosen, sums, terms)
    for it in sums:
        if (rest := _rest(terms, it)) is not None:
            it[len(terms)] = -1 if rest.sum() > 0 else 1
            terms.append(Term(rest * -it[len(terms)]))
            if np.abs(rest).sum() > 1e-3 * np.abs(terms[0].at(...)).sum():
                notices.append(Notice("passes-incomplete", "some light is in none of the passes; the beauty keeps it"))

    work = [*chosen, *range(len(lit) + 1, len(terms))]
    results = [Term(clean[..., :3].astype(np.float32)), *terms[1:]]
    for done, number in enumerate(work):
        image, color = terms[number]
        results[number] = Term(denoise(image.astype(np.float32), done / len(work), (done + 1) / len(work)), color)
    colors = restore_sums(terms, results, work, sums, settled) if sums else {}
    denoised = {lit[number - 1]: _like(passes[lit[number - 1]], results[number].image) for number in chosen}
    if colors:
        filled = {str(names.color_pass(lit[number - 1], images)): color for number, color in colors.items()}
        denoised |= {name: _like(passes[name], color) for name, color in filled.items()}
        notices.append(Notice("colors-filled", f"pixels that no sample hit were filled in {', '.join(filled)}"))
    for image in denoised.values():
        if image.shape[2] == noisy.shape[2] == 4 and np.array_equal(image[..., 3], noisy[..., 3]):
            image[..., 3] = clean[..., 3]
    return Split(_like(clean, results[0].image), denoised)


def _is_rgb(image: Array) -> bool:
    return image.dtype.kind == "f" and image.shape[2:] in ((3,), (4,))


def _is_lit(image: Array) -> bool:
    return bool(lattice(image, 16).any() or image.any())


def _terms(beauty: Array, lit: list[str], images: Mapping[str, Array]) -> tuple[list[Term], list[Sum]]:
    """With the colour passes that names suggest, unless more adds up without them."""
    plain = [Term(beauty), *(Term(images[name]) for name in lit)]
    colored = [Term(beauty), *(Term(images[name], images.get(names.color_pass(name, images) or "")) for name in lit)]
    found = [(terms, find_sums(terms) if lit else []) for terms in (colored, plain)]
    return max(found, key=lambda it: sum(map(len, it[1])))


def _rest(terms: list[Term], it: Sum) -> Array | None:
    """What a sum misses by, in the pixels where that is more than rounding and compression."""
    miss, light = np.zeros(terms[0].image.shape, np.float32), np.zeros(terms[0].image.shape, np.float32)
    for number, sign in it.items():
        values = terms[number].at(...)
        miss += sign * values
        light[~np.isfinite(terms[number].image)] = np.inf
        light += np.abs(values, out=values)
    miss[np.isinf(light)] = 0
    if abs(miss.sum()) > EVENLY_MISSED_SHARE / 2 * light.sum(where=np.isfinite(light)):
        return miss
    miss *= np.abs(miss) > MISSED_SHARE / 2 * (light + 0.1 * np.median(lattice(light, 32)))
    return miss if miss.any() else None


def _like(image: Array, colors: Array) -> Array:
    result = image.copy("K")
    result[..., :3] = numbers_of(colors, SampleFormat(image.dtype))
    return result


def _described(lit: list[str], chosen: list[int], sums: list[Sum], terms: list[Term]) -> list[Notice]:
    if not chosen:
        return [Notice("no-passes", "no light passes were found; render them as layers of the same file")]
    tied = {number for it in linked(sums, {0}) for number in it}
    faint = 1e-4 * np.abs(terms[0].at(...)).sum()
    if loose := ", ".join(lit[n - 1] for n in chosen if n not in tied and np.abs(terms[n].at(...)).sum() > faint):
        return [Notice("passes-loose", f"these do not add up to the beauty, so they are not matched to it: {loose}")]
    return []
