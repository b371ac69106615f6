"""One call of a `Denoiser`: checks the images, screens and prefilters the guides, and fills the result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from denoise_kernels.backend import Advance
from denoise_kernels.regions import Region, Span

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
)
from ..arrays.guides import FAULTS, judge, with_neutral_background
from ..arrays.samples import Operand, sample_of
from ..devices.choice import Placement
from ..errors import Cancelled, ImageError, OptionError
from ..models.choice import Models, Step
from ..models.modes import MODES, stored_as
from ..notices import Notice
from ..options import CallArguments, Options
from ..progress import ProgressCallback, part, reporter
from . import outcome
from .color import CleanPass, denoise_color
from .repairs import alpha, holes
from .runner import NetworkRunner


@dataclass(frozen=True)
class Prefiltered:
    """Guides that have been denoised. Give it in place of the albedo."""

    images: tuple[Array, ...]


class Call:
    """Constructing it checks the arguments, and uses no network yet."""

    def __init__(
        self,
        options: Options,
        models: Models,
        placement: Placement,
        images: tuple[Any, Any, Any],
        extras: CallArguments,
    ) -> None:
        self._options, self._models, self._placement = options, models, placement
        notices = extras.get("notices")
        self._notices, self._listening = [] if notices is None else notices, notices is not None
        self.timings: dict[str, float] | None = None
        original, albedo, normal = images
        self._prefiltered = isinstance(albedo, Prefiltered)
        if self._prefiltered:
            if normal is not None:
                raise ImageError("prefiltered guides stand for both the albedo and the normal; give no other normal")
            albedo, normal = (*albedo.images, None, None)[:2]
        self._color = color = self._checked("color", original)
        self._guides = [
            None if it is None else self._checked(n, it, color) for n, it in (("albedo", albedo), ("normal", normal))
        ]
        mask, out, straight = extras.get("mask"), extras.get("out"), extras.get("straight_alpha")
        if options.exact and normal is not None and albedo is None:
            raise ImageError("no model takes a normal without an albedo; give both, or neither")
        if options.exact and mask is not None:
            raise OptionError("exact allows no mask; drop one of them")
        self._mask = None if mask is None else checked_mask(interop.as_array("mask", mask, options.device), color)
        self._straight = color.dtype.kind == "u" if straight is None else straight
        self.whole = Region(Span(0, color.shape[0]), Span(0, color.shape[1]))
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
        report, ended = reporter(progress), False

        def advance(fraction: float, finished: Region | None) -> None:
            nonlocal ended
            ended = fraction >= 1
            if finished:
                self._publish(finished)
            report(fraction, finished)

        advance(0, None)
        # Later tiles read their halos from the inputs, so an output that overlaps one is filled at the end.
        direct = self._direct and self._output.publish is None
        result = out if direct else empty_beside(color, color.shape, color.dtype.newbyteorder("="))
        if self._fresh and region != self.whole:
            out[...] = color
            self._publish(self.whole)
        if not region.area or self._options.strength == 0:
            result[region.slices] = color[region.slices]
        else:
            runner, guides, start = self._prepared(advance)
            self._denoise(
                runner, guides, self._operand(result, runner.step.mode), part(advance, start, 1, regions=direct)
            )
        if direct and not ended:
            advance(1, region)
        elif not direct:
            report(1, None)  # the last chance to cancel
            out[region.slices] = result[region.slices]
            with suppress(Cancelled):
                advance(1, region)
        return self._output.result()

    def fill_stepwise(self, regions: Iterator[Region]) -> Iterator[Region]:
        """One region a step. What decides the picture is worked out once; one that needs mending is one step."""
        if self._fresh or not self._direct:
            raise ImageError("steps need an `out` in native byte order that shares no memory with the inputs")
        return self._steps(regions)

    def _steps(self, regions: Iterator[Region]) -> Iterator[Region]:
        if self.region.area and self._options.strength:
            runner, guides, _ = self._prepared(lambda *_: None)
            color, result = (self._operand(image, runner.step.mode) for image in (self._color, self._output.array))
            if not self._alpha_matters(runner) and (clean := CleanPass.of(runner, color, guides, self._mask)):
                for region in regions:
                    if not clean.run(result, region, lambda *_: None):
                        break
                    self._keep_alpha(result.image, region)
                    self._publish(region)
                    yield region
                else:
                    return
            self._denoise(runner, guides, result, lambda *_: None)
            self._publish(self.region)
        else:
            self.fill(None)
        yield self.region

    def prefiltered(self) -> Prefiltered:
        """Of a call whose colour stands in only for its size."""
        steps = (self._models.step(role) for role in ("albedo", "normal"))
        pairs = zip(steps, self._screened(), strict=False)
        return Prefiltered(
            tuple(self._prefilter(self._runner(step), guide, lambda *_: None).image for step, guide in pairs)
        )

    @property
    def _direct(self) -> bool:
        out, inputs = self._output.array, (self._color, *self._guides)
        return out.dtype.isnative and not any(may_share_memory(out, image) for image in inputs if image is not None)

    def _publish(self, region: Region) -> None:
        if self._output.publish:
            self._output.publish(region)

    def _checked(self, name: str, image: Any, like: Array | None = None) -> Array:
        array = image if self._prefiltered and like is not None else interop.as_array(name, image, self._options.device)
        check_image(name, array, image, like)
        return array

    def _operand(self, image: Array, mode: str) -> Operand:
        return Operand(image, stored_as(mode, image.dtype, self._options.linear_albedo))

    def _runner(self, step: Step) -> NetworkRunner:
        region = None if self.region == self.whole else self.region
        return NetworkRunner(self._options, self._placement, step, self._notices, region, self.timings)

    def _prepared(self, advance: Advance) -> tuple[NetworkRunner, list[Operand], float]:
        """The runner of the colour's network, its guides, and the share of the work that prefiltering those took."""
        guides = self._screened()
        if self._mask is not None and guides:
            guides = [Operand(np.array(guide.image), guide.stored) for guide in guides]
            holes.fill([guide.image for guide in guides], ~self._mask)
        *prefilters, main = map(self._runner, self._models.steps(self._color.dtype, len(guides), self._prefiltered))
        share = 1 / (len(prefilters) + 1)
        for index, runner in enumerate(prefilters):
            during = part(advance, index * share, (index + 1) * share, regions=False)
            guides[index] = self._prefilter(replace(runner, region=None), guides[index], during)
        return main, guides, 1 - share

    def _prefilter(self, runner: NetworkRunner, guide: Operand, advance: Advance) -> Operand:
        clean = self._operand(
            empty_beside(guide.image, (*guide.image.shape[:2], 3), np.dtype(np.float32)), runner.step.mode
        )
        if guide.image.size:
            runner.run([guide], clean, None, advance)
        return clean

    def _alpha_matters(self, runner: NetworkRunner) -> bool:
        wanted = self._options.alpha == "denoise" and not self._options.exact and MODES[runner.step.mode].guided
        return wanted and self._color.shape[2:] == (4,) and alpha.matters(self._color, self._straight)

    def _keep_alpha(self, result: Array, region: Region) -> None:
        if self._color.shape[2:] == (4,):
            result[(*region.slices, 3)] = self._color[(*region.slices, 3)]

    def _denoise(self, runner: NetworkRunner, guides: list[Operand], result: Operand, advance: Advance) -> None:
        color = self._operand(self._color, runner.step.mode)
        if self._alpha_matters(runner):
            found = alpha.denoise_with_alpha(runner, color, guides, result, self._mask, self._straight, advance)
        else:
            self._keep_alpha(result.image, self.region)
            found = denoise_color(runner, color, guides, result, self._mask, advance)
        if self._mask is not None:
            at = self.region.slices
            inside = self._mask[at].reshape(self._mask[at].shape + (1,) * (self._color.ndim - 2))
            result.image[at] = np.where(inside, np.asarray(result.image[at]), np.asarray(self._color[at]))
        if not self._options.exact and self._listening:
            before, after = (sample_of(image.cut(self.region.slices)) for image in (color, result))
            outcome.describe(runner, before, after, bool(found.sharing))

    def _screened(self) -> list[Operand]:
        """The guides that their content shows to be of use. Weights that need them get them anyway."""
        if self._guides[0] is None and self._guides[1] is not None:
            # With a flat albedo in its place, every test render came out 0.1 to 0.8 dB worse than unguided.
            self._notices.append(
                Notice("guide-skipped", "a normal is of no use without an albedo, so no guide is used")
            )
        kept = []
        for role, image in zip(("albedo", "normal"), self._guides, strict=True):
            if image is None:
                break
            judged = image.size and not (self._options.exact or self._prefiltered)
            verdict, stored = judge(role, image) if judged else "usable", self._operand(image, role).stored
            if verdict in FAULTS and self._models.custom is None:
                self._notices.append(Notice("guide-skipped", f"the {role} {FAULTS[verdict]}, so it is not used"))
                break
            if verdict == "unsigned":
                self._notices.append(Notice("normal-unsigned", "the normal is stored as 0..1, and was read as -1..1"))
                stored = stored._replace(unsigned_floats=True)
            if judged and role == "normal" and on_host(image) and (verdict == "unsigned" or image.dtype.kind == "u"):
                image = with_neutral_background(image)
            kept.append(Operand(image, stored))
        return kept
