"""One call of a `Denoiser`: checks the images, gets the guides ready, plans the work, and runs it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.regions import Region

from ..arrays import interop
from ..arrays.checks import (
    Array,
    check_image,
    check_out,
    checked_mask,
    checked_region,
    empty_beside,
    may_share_memory,
    on_host,
    whole_region,
)
from ..arrays.samples import Operand, keep_outside, plain, sample_of
from ..devices.choice import DeviceChoice
from ..devices.compute import Compute
from ..errors import Cancelled, ImageError, OptionError
from ..models.choice import Models, Step
from ..models.modes import MODES, stored_as
from ..options import CallArguments, Options
from ..progress import Monitor, ProgressCallback
from . import alpha
from .color import denoise_color
from .diagnosis import describe
from .evidence import Evidence
from .guides import ROLES, filled_outside, prefiltered, screened
from .plan import plan_color, settled
from .repairs.correlated import CORRELATED, correlated_share
from .repairs.defocus import TOO_SHARP, guides_are_too_sharp
from .repairs.filling import Mask
from .runner import NetworkRunner
from .trust import trust_in_guides, with_detail
from .turns import UPRIGHT, Turn, turns_for


@dataclass(frozen=True)
class Prefiltered:
    """Guides that have been denoised. Give it in place of the albedo."""

    images: tuple[Array, ...]


class ReadyGuides(NamedTuple):
    """Guides as the network takes them, with that network. Images of one render give it in place of the albedo."""

    guides: list[Operand]
    step: Step
    turns: tuple[Turn, ...] = (UPRIGHT,)
    evidence: Evidence = Evidence()
    """It has no variances, since those belong to one image."""
    prefilter_runs: int = 0
    scale: float | None = None
    """This exposure replaces a measured one, so that the parts of a picture share that of the whole."""


class Call:
    """Constructing it checks the arguments, and uses no network yet."""

    def __init__(
        self,
        options: Options,
        models: Models,
        devices: DeviceChoice,
        images: tuple[Any, Any, Any],
        extras: CallArguments,
    ) -> None:
        self._options, self._models, self._devices = options, models, devices
        self._notices = extras.get("notices")
        self.timings: dict[str, float] | None = None
        original, albedo, normal = images
        self._ready = albedo if isinstance(albedo, ReadyGuides) else None
        albedo = Prefiltered(tuple(guide.image for guide in albedo.guides)) if self._ready else albedo
        self._prefiltered = isinstance(albedo, Prefiltered)
        if self._prefiltered:
            if normal is not None:
                raise ImageError("prefiltered guides stand for both the albedo and the normal; give no other normal")
            albedo, normal = (*albedo.images, None, None)[:2]
        self._color = color = self._checked("color", original)
        self._guides = [
            None if it is None else self._checked(n, it, color) for n, it in (("albedo", albedo), ("normal", normal))
        ]
        self._evidence = Evidence.of(extras, color, options.device)
        mask, out, straight = extras.get("mask"), extras.get("out"), extras.get("straight_alpha")
        if options.exact and normal is not None and albedo is None:
            raise ImageError("no model takes a normal without an albedo; give both, or neither")
        if options.exact and mask is not None:
            raise OptionError("exact allows no mask; drop one of them")
        inside = None if mask is None else checked_mask(interop.as_array("mask", mask, options.device), color)
        self._mask = None if inside is None else Mask(Compute(options), inside)
        self._straight = color.dtype.kind == "u" if straight is None else straight
        self.whole = whole_region(*color.shape[:2])
        self.region = checked_region(extras.get("region"), self.whole)
        self._fresh = out is None
        self._output = (
            interop.new_output(original, color, options.device)
            if out is None
            else interop.given_output(out, options.device)
        )
        check_out(self._output.array, color)

    def fill(self, progress: ProgressCallback | None) -> Any:
        """Denoise the region, and return the result."""
        color, out, region = self._color, self._output.array, self.region
        monitor = Monitor(progress, self._notices)
        monitor.check()
        # Later tiles read their halos from the inputs, so an output that overlaps one is filled at the end.
        direct = self._direct and self._output.publish is None
        result = out if direct else empty_beside(color, color.shape, color.dtype.newbyteorder("="))
        if self._fresh and region != self.whole:
            out[...] = color
            self._publish(self.whole)
        if self._idle:
            result[region.slices] = color[region.slices]
        else:
            runner, guides = self._prepared(monitor.part(0, 1, last=direct and self._mask is None))
            self._denoise(runner, guides, self._coverage(runner), self._operand(result, runner.step.mode))
        if not direct:
            monitor.advance(1)  # the last chance to cancel
            out[region.slices] = result[region.slices]
            self._publish(region)
            with suppress(Cancelled):
                monitor.advance(1, region)
        elif not monitor.ended:
            monitor.advance(1, region)
        return self._output.result()

    def fill_stepwise(self, regions: Iterator[Region]) -> Iterator[Region]:
        """One region a step, from one plan. A picture with soft alpha, or with negative light, is one step."""
        if self._fresh or not self._direct:
            raise ImageError("steps need an `out` in native byte order that shares no memory with the inputs")
        return self._steps(regions)

    def _steps(self, regions: Iterator[Region]) -> Iterator[Region]:
        if self._idle:
            self.fill(None)
            yield self.region
            return
        runner, guides = self._prepared(Monitor(None, self._notices))
        color, result = (self._operand(image, runner.step.mode) for image in (self._color, self._output.array))
        if coverage := self._coverage(runner):
            self._denoise(runner, guides, coverage, result)
            self._publish(self.region)
            yield self.region
            return
        plan = settled(runner, plan_color(runner, color, guides, self._mask), result)
        for region in [self.region] if plan.negative else regions:
            denoise_color(runner._replace(region=region), plan, result)
            self._keep_alpha(result.image, region)
            self._keep_masked(result.image, region)
            self._publish(region)
            yield region

    def prefiltered(self) -> Prefiltered:
        """The guides, denoised. The call's colour is not used, except that it gave the size."""
        monitor = Monitor(None, self._notices)
        pairs = zip(map(self._models.step, ROLES), self._screened(monitor), strict=False)
        return Prefiltered(tuple(prefiltered(self._runner(step, monitor), guide).image for step, guide in pairs))

    def ready_guides(self, monitor: Monitor) -> ReadyGuides:
        return self._made_ready(monitor)[0]

    def ready_color(self, prefilter: Step | None, monitor: Monitor) -> Operand:
        """The call's image, made ready as an albedo."""
        color = self._operand(self._color, "albedo")
        if self._mask is not None:
            (color,) = filled_outside(Compute(self._options), [color], self._mask)
        return prefiltered(self._runner(prefilter, monitor), color) if prefilter else color

    @property
    def _idle(self) -> bool:
        return (
            not self.region.area
            or self._options.strength == 0
            or (self._mask is not None and not self._mask.inside.any())
        )

    @property
    def _direct(self) -> bool:
        out = self._output.array
        shared = [may_share_memory(out, image) for image in (self._color, *self._guides) if image is not None]
        return out.dtype.isnative and not any(shared)

    def _publish(self, region: Region) -> None:
        if self._output.publish:
            self._output.publish(region)

    def _checked(self, name: str, image: Any, like: Array | None = None) -> Array:
        array = image if self._prefiltered and like is not None else interop.as_array(name, image, self._options.device)
        check_image(name, array, image, like)
        return array

    def _operand(self, image: Array, mode: str) -> Operand:
        return Operand(image, stored_as(mode, image.dtype, self._options.linear_albedo))

    def _runner(self, step: Step, monitor: Monitor, region: Region | None = None) -> NetworkRunner:
        return NetworkRunner(self._options, self._devices, step, monitor, region, self.timings)

    def _screened(self, monitor: Monitor) -> list[Operand]:
        guides = [None if it is None else self._operand(it, role) for role, it in zip(ROLES, self._guides, strict=True)]
        judged = not (self._options.exact or self._prefiltered)
        return screened(guides, judged, self._models.custom is not None, monitor)

    def _prepared(self, monitor: Monitor) -> tuple[NetworkRunner, list[Operand]]:
        """The runner of the colour's network, for the rest of the work, and the guides that it takes."""
        ready, start = (self._ready, 0.0) if self._ready else self._made_ready(monitor)
        region = None if self.region == self.whole else self.region
        told = self._evidence if self._evidence.samples else ready.evidence
        evidence = Evidence(told.samples, told.adaptive, self._evidence.variances, ready.evidence.guides)
        options = replace(self._options, scale=self._options.scale or ready.scale) if ready.scale else self._options
        rest = monitor.part(start, 1, last=True) if start else monitor
        runner = NetworkRunner(options, self._devices, ready.step, rest, region, self.timings, ready.turns, evidence)
        return runner, ready.guides

    def _made_ready(self, monitor: Monitor) -> tuple[ReadyGuides, float]:
        """Also returns the share of the call's work that prefiltering took."""
        options, guides, compute = self._options, self._screened(monitor), Compute(self._options)
        if guides and self._mask is not None:
            guides = filled_outside(compute, guides, self._mask)
        elif guides and options.guides == "auto" and not (options.exact or self._prefiltered or self._models.custom):
            color = plain(self._color)
            if color.image.size and guides_are_too_sharp(compute, color, guides[0]):
                monitor.note(*TOO_SHARP)
                guides = []
        if (correlated := self._correlated_share(guides)) > 0.5 and options.noise == "auto":
            monitor.note(*CORRELATED)
        *prefilters, main = self._models.steps(self._color.dtype, len(guides), self._prefiltered, correlated)
        turns, evidence = turns_for(options), self._evidence._replace(guides=tuple(guides))
        judged = bool(prefilters) and options.guides == "auto"
        trust = trust_in_guides(compute, evidence) if judged else 0.0
        prefilters = prefilters if trust < 1 else []
        share = 1 / (len(prefilters) + len(turns))
        for index, step in enumerate(prefilters):
            part = monitor.part(index * share, (index + 1) * share)
            guides[index] = prefiltered(self._runner(step, part), guides[index])
            if judged:
                guides[index] = with_detail(compute, evidence, index, guides[index], trust)
        shared = Evidence(evidence.samples, evidence.adaptive, guides=evidence.guides)
        return ReadyGuides(guides, main, turns, shared, len(prefilters)), len(prefilters) * share

    @property
    def _is_render(self) -> bool:
        """Whether the colour is a picture that we may repair, rather than a guide, a lightmap or `exact`."""
        options = self._options
        return not options.exact and (options.mode == "auto" or MODES[options.mode].guided)

    @property
    def _uses_alpha(self) -> bool:
        return self._options.alpha == "denoise" and self._is_render and self._color.shape[2:] == (4,)

    def _correlated_share(self, guides: list[Operand]) -> float:
        if self._options.noise != "auto" or not self._is_render or self._models.custom:
            return float(self._options.noise == "correlated")
        masks = [] if self._mask is None else [self._mask.inside.view(np.uint8)]
        hiding = [self._color[..., 3]] if self._uses_alpha and self._straight else []
        srgb = self._models.mode(self._color.dtype) == "srgb"
        return correlated_share(plain(self._color), guides[0] if guides else None, masks + hiding, srgb)

    def _coverage(self, runner: NetworkRunner) -> alpha.Coverage | None:
        return (
            alpha.find_coverage(runner.compute, self._color, self._straight, self._mask) if self._uses_alpha else None
        )

    def _denoise(
        self, runner: NetworkRunner, guides: list[Operand], coverage: alpha.Coverage | None, result: Operand
    ) -> None:
        color = self._operand(self._color, runner.step.mode)
        if coverage:
            alpha.denoise_with_alpha(runner, color, coverage, guides, result, self._mask, self._straight)
        else:
            self._keep_alpha(result.image, self.region)
            denoise_color(runner, plan_color(runner, color, guides, self._mask), result)
        self._keep_masked(result.image, self.region)
        if not self._options.exact and self._notices is not None:
            before, after = (sample_of(image.cut(self.region.slices)) for image in (color, result))
            describe(runner, before, after)

    def _keep_alpha(self, result: Array, region: Region) -> None:
        if self._color.shape[2:] == (4,):
            result[(*region.slices, 3)] = self._color[(*region.slices, 3)]

    def _keep_masked(self, result: Array, region: Region) -> None:
        if self._mask is not None:
            pixels = np.asarray(result[region.slices])
            keep_outside(self._mask.inside[region.slices], pixels, np.asarray(self._color[region.slices]))
            if not on_host(result):
                result[region.slices] = pixels
