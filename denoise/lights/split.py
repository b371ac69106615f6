"""Denoises a beauty and each of its light passes, and restores their sums."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays.checks import Array, check_image, native, size_text
from ..arrays.samples import keep_outside
from ..denoiser import Denoiser
from ..devices.compute import Compute
from ..errors import ImageError, OptionError
from ..options import Options
from ..progress import Monitor
from . import names
from .balance import uncertainty
from .plan import plan_light
from .restore import restore_sums
from .sums import Term


class Beauty(NamedTuple):
    """Its noisy images, on the host."""

    color: Array
    albedo: Array | None = None
    normal: Array | None = None
    mask: Array | None = None
    straight_alpha: bool | None = None


class Split(NamedTuple):
    beauty: Array
    passes: dict[str, Array]
    """Those that changed."""


def check_options(options: Options) -> None:
    if options.exact or options.mode not in ("auto", "hdr", "lightmap"):
        raise OptionError("light passes add up only as linear light, and not under exact; drop the mode, or exact")


def denoise_split(
    denoiser: Denoiser, beauty: Beauty, passes: dict[str, Array], monitor: Monitor, steadied: Array | None = None
) -> Split:
    """No image is changed, but `passes` is emptied, so that each noisy pass can be freed once it is denoised.

    `steadied` is a beauty that was denoised in another way, to which the passes are matched as it is.
    """
    noisy, compute = beauty.color, Compute(denoiser.options)
    _check(noisy, passes)
    mask = None if beauty.mask is None else np.asarray(beauty.mask > 0)
    sources = {name: native(image) for name, image in passes.items() if _is_rgb(image) and image.size}
    passes.clear()
    plan = plan_light(compute, noisy[..., :3], {name: image[..., :3] for name, image in sources.items()}, monitor)
    colors = {number: names.color_pass(name, sources) for number, name in plan.names.items()}
    sources = {name: image for name, image in sources.items() if name in (*plan.names.values(), *colors.values())}
    terms, share = plan.terms, 1 / (len(plan.terms) + 1)

    guides = denoiser.ready_guides(noisy, beauty.albedo, beauty.normal, mask, monitor.part(0, share / 2))
    extras: Any = {"mask": mask, "straight_alpha": beauty.straight_alpha}
    if steadied is not None:
        clean = steadied
    else:
        part, out = monitor.part(share / 2, 2 * share), np.empty_like(noisy, noisy.dtype.newbyteorder("="))
        clean = denoiser(noisy, guides, out=out, progress=part.follow, notices=monitor.notices, **extras)
    if not denoiser.options.strength:
        return Split(clean, {})

    beauty_is_free = steadied is None and plan.sums
    uncertainties = {0: uncertainty(compute, terms[0].image, clean[..., :3])} if beauty_is_free else {}
    terms[0], results = Term(clean[..., :3]), {}
    for done, number in enumerate(list(terms)[1:], 2):
        (image, color), name = terms[number], plan.names.get(number, "")
        result = np.array(sources.get(name, image), order="K")
        if result.shape[2] == noisy.shape[2] == 4 and np.array_equal(result[..., 3], noisy[..., 3]):
            result[..., 3] = clean[..., 3]
        part = monitor.part(done * share, (done + 1) * share)
        denoiser(image, guides, out=result[..., :3], progress=part.follow, **extras)
        if any(number in it for it in plan.sums):
            uncertainties[number] = uncertainty(compute, image, result[..., :3])
        terms[number] = Term(result[..., :3], color)
        if name:
            results[name] = result
            if mask is None:
                del sources[name]

    if changed := plan.sums and restore_sums(compute, terms, uncertainties, plan.sums, plan.middle):
        filled = {str(colors[number]): terms[number].color for number in sorted(changed)}
        for name, color in filled.items():
            results[name] = sources[name].copy("K")
            results[name][..., :3] = color
        monitor.note("colors-filled", f"pixels that no sample hit were filled in {', '.join(filled)}")
    if mask is not None:
        for result, given in ((clean, noisy), *((result, sources[name]) for name, result in results.items())):
            keep_outside(mask, result, given)
    return Split(clean, results)


def _check(noisy: Array, passes: dict[str, Array]) -> None:
    for name, image in passes.items():
        if image.ndim < 2 or image.shape[:2] != noisy.shape[:2]:
            size = size_text(image) if image.ndim > 1 else "no image"
            raise ImageError(f"{name} is {size}, but color is {size_text(noisy)}; render them alike")
        if _is_rgb(image):
            check_image(name, image, image)
    if not _is_rgb(noisy):
        raise ImageError(f"color is {noisy.dtype} {noisy.shape}; light passes need linear floats with 3 or 4 channels")


def _is_rgb(image: Array) -> bool:
    return image.dtype.kind == "f" and image.shape[2:] in ((3,), (4,))
