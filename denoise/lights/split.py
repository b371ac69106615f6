"""Denoises a beauty and each of its light passes, and restores their sums."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays.checks import Array, check_image, native, size_text
from ..arrays.samples import keep_outside
from ..denoiser import Denoiser
from ..devices.compute import Compute
from ..errors import ImageError, OptionError
from ..options import Options
from ..pipeline.call import ReadyGuides
from ..progress import Monitor
from . import names
from .balance import uncertainty
from .found import Lights, find_lights, is_rgb, wanted
from .lobes import albedo_of_lobe
from .parts import Beauty, denoise_in_parts, takes_lights
from .plan import plan_light
from .restore import restore_sums
from .sums import Term

FIRST_RUNS_WITH_LIGHTS = 4
"""The guides and a beauty in parts take about as long as this many passes."""
PARTS_UNCERTAINTY = 0.03
"""A beauty that was made from its parts is better than the sum of the passes, so it gives way this much less."""


class Split(NamedTuple):
    beauty: Array
    passes: dict[str, Array]
    """Those that changed."""
    parts: tuple[str, ...]
    """The beauty was taken apart by these passes."""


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
    check_passes(noisy, passes)
    mask = None if beauty.mask is None else np.asarray(beauty.mask > 0)
    sources = {name: native(image) for name, image in passes.items() if is_rgb(image) and image.size}
    passes.clear()
    plan = plan_light(compute, noisy[..., :3], {name: image[..., :3] for name, image in sources.items()}, monitor)
    lights = Lights()
    if steadied is None and takes_lights(denoiser.options):
        lights = find_lights(noisy, wanted(sources, with_groups=False), sources.__getitem__, [])
    colors = {number: names.color_pass(name, sources) for number, name in plan.names.items()}
    sources = {name: image for name, image in sources.items() if name in (*plan.names.values(), *colors.values())}
    terms, first = plan.terms, FIRST_RUNS_WITH_LIGHTS if lights.names else 2
    share = 1 / (len(terms) + first - 1)

    guides = beauty.ready_guides(denoiser, monitor.part(0, share))
    extras: Any = {"mask": mask, "straight_alpha": beauty.straight_alpha}
    clean = steadied
    if clean is None:
        clean = denoise_in_parts(denoiser, beauty, lights, monitor.part(share, first * share), guides)
    parts = lights.names
    del lights
    if not denoiser.options.strength:
        return Split(clean, {}, parts)

    beauty_is_free = steadied is None and plan.sums
    uncertainties = {0: uncertainty(compute, terms[0].image, clean[..., :3])} if beauty_is_free else {}
    if beauty_is_free and parts:
        uncertainties[0] *= PARTS_UNCERTAINTY
    terms[0], results = Term(clean[..., :3]), {}
    lobe, own = None, guides
    for done, number in enumerate(list(terms)[1:], first):
        (image, color), name = terms[number], plan.names.get(number, "")
        result = np.array(sources.get(name, image), order="K")
        if result.shape[2] == noisy.shape[2] == 4 and np.array_equal(result[..., 3], noisy[..., 3]):
            result[..., 3] = clean[..., 3]
        part = monitor.part(done * share, (done + 1) * share)
        if lobe != (lobe := None if color is None else colors[number]):  # A lobe's passes usually follow each other.
            own = _lobe_guides(denoiser, guides, lobe, color, mask, part.part(0, 0))
        denoiser(image, own, out=result[..., :3], progress=part.follow, **extras)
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
    return Split(clean, results, parts)


def _lobe_guides(
    denoiser: Denoiser, guides: ReadyGuides, name: str | None, color: Array | None, mask: Array | None, monitor: Monitor
) -> ReadyGuides:
    """The guides for light that is multiplied by the colour pass of that name, if by any."""
    if name is None or color is None or not guides.guides:
        return guides
    shown = albedo_of_lobe(Compute(denoiser.options), name, color, guides.evidence.guides[0])
    albedo = denoiser.ready_color(shown, mask, guides.prefilter_runs > 0, monitor)
    return guides._replace(guides=[albedo, *guides.guides[1:]])


def check_passes(noisy: Array, passes: dict[str, Array]) -> None:
    for name, image in passes.items():
        if image.ndim < 2 or image.shape[:2] != noisy.shape[:2]:
            size = size_text(image) if image.ndim > 1 else "no image"
            raise ImageError(f"{name} is {size}, but color is {size_text(noisy)}; render them alike")
        if is_rgb(image):
            check_image(name, image, image)
    if not is_rgb(noisy):
        raise ImageError(f"color is {noisy.dtype} {noisy.shape}; light passes need linear floats with 3 or 4 channels")
