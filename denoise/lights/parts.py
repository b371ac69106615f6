"""Makes a better beauty by denoising its parts apart, and averaging their sums with the denoised whole.

Direct light has often converged where indirect light has not, and in their sum the network blurs the one to smooth the
other. The last part of each partition is whatever the others leave of the beauty, so no light is lost or made up.
"""

import math
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any, Literal, NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.regions import Region

from ..arrays.checks import Array, checked_mask
from ..arrays.metering import measured_scale
from ..arrays.samples import keep_outside, middle_of, plain
from ..denoiser import Denoiser
from ..devices.compute import Compute, Pixel
from ..models.choice import weights_folder
from ..options import SCALE_RANGE, NoiseArguments, Options
from ..pipeline.call import ReadyGuides
from ..pipeline.repairs.bad_pixels import usable_limit
from ..pipeline.turns import TURNS, turns_for
from ..progress import Monitor
from .formulas import light, total
from .found import Light, Lights
from .sums import Term

MOST_RUNS, MOST_RUNS_AT_BEST = 5, 10
"""These count the guides' prefilters too, but not the diffuse colour's, which takes less than half a run. Blender's
setting takes Open Image Denoise as long as about eleven of our runs."""
MOST_GROUPS = 3
WEIGHT_POWER = 2 / 3
"""A partition's weight is this power of the number of its parts, as fitted on the benchmark's tuning sets."""
PREPARING_SHARE = 0.25


class Beauty(NamedTuple):
    """Its noisy images, on the host."""

    color: Array
    albedo: Array | None = None
    normal: Array | None = None
    mask: Array | None = None
    straight_alpha: bool | None = None
    noise: NoiseArguments = NoiseArguments()

    def ready_guides(self, denoiser: Denoiser, monitor: Monitor) -> ReadyGuides:
        """A call with them takes one upright run, whatever the quality."""
        return denoiser.ready_guides(*self[:4], monitor, **self.noise)._replace(turns=TURNS[:1])


class Part(NamedTuple):
    light: Light
    """With no terms, the part is the rest of the beauty."""
    color: Literal["albedo", "diffuse", "other"] = "albedo"
    """This is the colour that guides it."""


def takes_lights(options: Options) -> bool:
    """Whether a file's light passes are used without being asked for. Only Intel's networks are known to gain."""
    official = options.weights is None or weights_folder(options) is not None
    linear = options.mode in ("auto", "hdr") and not options.exact
    return options.quality in ("high", "best") and linear and official and options.strength > 0


def compacted(compute: Compute, lights: Lights) -> Lights:
    """The same light in as few images as the partitions need, so that the passes can be freed before the runs."""

    def summed(terms: Light) -> Light:
        return (Term(compute.new(_sum, [it for term in terms for it in term], 3)),) if terms[1:] else terms

    lights = lights._replace(groups=lights.groups[:MOST_GROUPS])
    if not lights.diffuse_direct:
        return lights._replace(direct=summed(lights.direct))
    glossy = summed(lights.glossy_direct)
    return lights._replace(direct=lights.diffuse_direct + glossy, glossy_direct=glossy)


def denoise_in_parts(
    denoiser: Denoiser,
    beauty: Beauty,
    lights: Lights,
    monitor: Monitor,
    guides: ReadyGuides | None = None,
    region: Region | None = None,
) -> Array:
    """A new image in the colour's memory order. `guides` are the beauty's, if they are ready already."""
    mask = None if beauty.mask is None else checked_mask(beauty.mask, beauty.color)
    noisy, beauty, compute = beauty.color, beauty._replace(mask=mask), Compute(denoiser.options)
    if guides is None:
        guides = beauty.ready_guides(denoiser, monitor.part(0, PREPARING_SHARE))
        monitor = monitor.part(PREPARING_SHARE, 1, last=True)
    partitions = list(_partitions(lights, guides, denoiser.options.quality == "best"))
    guides = guides._replace(turns=TURNS[:1] if partitions else turns_for(denoiser.options))
    runs = 1 + sum(map(len, partitions))
    shares = (monitor.part(number / runs, (number + 1) / runs) for number in range(runs))
    # A measured variance is the whole's. It serves the parts too, since they are hardly ever noisier.
    extras: Any = {"mask": mask, "straight_alpha": beauty.straight_alpha, "region": region, **beauty.noise}

    clean = np.array(noisy, noisy.dtype.newbyteorder("="), order="K")
    denoiser(noisy, guides, out=clean, progress=next(shares).follow, notices=monitor.notices, **extras)
    if not (partitions and noisy.size and denoiser.options.strength):
        return clean

    if mask is None:  # Under a mask, each chart is brought to a level of its own.
        guides = guides._replace(scale=float(np.clip(measured_scale(noisy, noisy), *SCALE_RANGE)))
    guides_of = _guides_by_color(denoiser, guides, lights, mask, monitor.part(1 / runs, 1 / runs))
    limit = usable_limit(middle_of(plain(noisy), mask))
    weights = [len(parts) ** WEIGHT_POWER for parts in partitions]
    mean, rest, image, result = np.empty((4, *noisy.shape[:2], 3), np.float32)
    compute(Expr.__mul__, [plain(clean), 1 / (1 + sum(weights))], [mean], region)
    for parts, weight, turn in zip(partitions, weights, TURNS[1:], strict=False):
        left = plain(noisy)
        for part in parts:
            if part.light:
                terms = [it for term in part.light for it in term]
                compute(_taken, [left, limit, *terms], [image, rest])
                left = plain(rest)
            own = guides_of(part)._replace(turns=(turn,))
            denoiser(image if part.light else rest, own, out=result, progress=next(shares).follow, **extras)
            compute(_added, [mean, result, weight / (1 + sum(weights))], [mean], region)
    compute(Expr.__mul__, [mean, 1.0], [plain(clean)], region)
    if mask is not None:
        keep_outside(mask, clean, noisy)
    return clean


def _partitions(lights: Lights, guides: ReadyGuides, best: bool) -> Iterator[list[Part]]:
    """The partition that gains most within the runs that are left, or at best as many as they allow."""
    runs = (MOST_RUNS_AT_BEST if best else MOST_RUNS) - guides.prefilter_runs - 1
    lobes, paths = [], [Part(lights.direct, "diffuse"), Part(())] if lights.direct else []
    if lights.diffuse_indirect and guides.guides:
        lobes = [Part(lights.diffuse_direct, "diffuse"), Part(lights.diffuse_indirect, "diffuse")]
        lobes += [Part(lights.glossy_direct, "other")] * bool(lights.glossy_direct) + [Part((), "other")]
    # The brightest groups get runs of their own, and the others share the last one.
    groups = [*(Part((term,)) for term in lights.groups[: min(len(lights.groups), MOST_GROUPS, runs) - 1]), Part(())]
    candidates = [it for it in ((lobes, groups, paths) if best else (lobes, paths, groups)) if len(it) > 1]
    taken = 0
    for parts in islice(cycle(candidates), 3 * len(TURNS)):
        if len(parts) <= runs and taken < (len(TURNS) - 1 if best else 1):
            runs, taken = runs - len(parts), taken + 1
            yield parts


def _guides_by_color(
    denoiser: Denoiser, guides: ReadyGuides, lights: Lights, mask: Array | None, monitor: Monitor
) -> Callable[[Part], ReadyGuides]:
    """The function gives the guides with a part's own colour in place of the albedo, if that is known."""
    if lights.diffuse_color is None or not guides.guides:
        return lambda _: guides
    diffuse = denoiser.ready_color(lights.diffuse_color, mask, guides.prefilter_runs > 0, monitor)

    def of(part: Part) -> ReadyGuides:
        albedo, *normal = guides.guides
        if part.color == "other":
            albedo = plain(Compute(denoiser.options).new(_other_color, [albedo, diffuse], 3, np.float16))
        return guides._replace(guides=[diffuse if part.color == "diffuse" else albedo, *normal])

    return of


def _other_color(albedo: Pixel, diffuse: Pixel) -> Expr:
    return (albedo.at_most(1) - diffuse).nan_to_zero().clipped(0, 1)


def _sum(*terms: Any) -> Expr:
    """The arguments are each term's image and colour."""
    return total(map(light, terms[::2], terms[1::2]))


def _taken(left: Pixel, limit: Expr, *terms: Any) -> tuple[Expr, Expr]:
    """A part, which is never more than is left of the beauty, and what is left after it.

    A bad sample of the beauty is bad in every part, so that each is filled from its own surroundings.
    """
    part = _sum(*terms).at_most(left).at_least(0)
    return abs(left).if_at_most(limit, part, math.nan), abs(left).if_at_most(limit, left - part, left)


def _added(mean: Pixel, part: Pixel, weight: Expr) -> Expr:
    return mean + part * weight
