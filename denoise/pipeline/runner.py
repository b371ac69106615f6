"""Runs a network over images: the one thing that a call, and each of its repairs, asks of a device."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from denoise_kernels.backend import SURVEY_ONLY, Border, Frame, PeakRange, Survey
from denoise_kernels.regions import Region, Span

from ..arrays.checks import Array, color_channels, empty_beside, native
from ..arrays.samples import FLOATS, Operand
from ..devices.choice import DeviceChoice
from ..devices.compute import Compute
from ..models.choice import Step
from ..models.modes import MODES, coding, stored_as
from ..options import Options
from ..progress import Monitor
from .evidence import Evidence
from .formulas import mixed
from .turns import UPRIGHT, Turn


class NetworkRunner(NamedTuple):
    options: Options
    devices: DeviceChoice
    step: Step
    monitor: Monitor
    region: Region | None = None
    """The only part of the result that is wanted."""
    timings: dict[str, float] | None = None
    turns: tuple[Turn, ...] = (UPRIGHT,)
    """The result is the mean of one run in each of these."""
    evidence: Evidence = Evidence()

    @property
    def unbounded(self) -> bool:
        return MODES[self.step.mode].encoding.unbounded

    @property
    def compute(self) -> Compute:
        return Compute(self.options)

    def part(self, start: float, stop: float, last: bool = False) -> "NetworkRunner":
        return self._replace(monitor=self.monitor.part(start, stop, last))

    def grown(self, pixels: int) -> "NetworkRunner":
        """For a run whose result is read this far around the region. Wrapping reads the far side too."""
        if self.region is None:
            return self
        region = Region(*(Span(max(start - pixels, 0), stop + pixels) for start, stop in self.region))
        return self._replace(region=None if self.options.wrap else region)

    def survey(self, images: Sequence[Operand]) -> Survey:
        """Only the exposure pass."""
        unused = Operand(empty_beside(images[0].image, (*images[0].image.shape[:2], 3), FLOATS.dtype), FLOATS)
        survey = self.part(0, 0)._replace(region=None).run(images, unused, None, SURVEY_ONLY, flagging=False)
        assert survey
        return survey

    def denoised(self, images: Sequence[Operand], scale: float) -> Array:
        """New float32 values, from images on the host. They are zero outside the region."""
        result = (np.zeros if self.region else np.empty)(color_channels(images[0].image).shape, np.float32)
        self.run(images, Operand(result, FLOATS), scale)
        return result

    def run(
        self,
        images: Sequence[Operand],
        result: Operand,
        scale: float | None,
        peaks: PeakRange | None = None,
        flagging: bool = True,
    ) -> Survey | None:
        """Return the survey, if one was taken. A peak outside `peaks` stops the run before it reports any region.

        With `peaks` and `flagging`, the exposure pass makes the bins of bad samples stand out.
        """
        region = self.region and Region(*map(Span.clipped, self.region, result.image.shape))
        if region and min(span.size for span in region) <= 0:
            return None
        if self.turns != (UPRIGHT,) or self.step.second:
            return self._replace(region=region)._run_mixed(images, result, scale, peaks, flagging)
        options, inputs = self.options, tuple(color_channels(native(image)) for image, _ in images)
        arithmetic = coding(
            self.step.mode,
            tuple(stored for _, stored in images),
            not options.exact,
            result.stored,
            flagging and peaks is not None,
        )
        wrap = options.wrap or ""
        plain = Border.ZERO if options.exact else Border.MIRROR
        borders = Border.WRAP if "y" in wrap else plain, Border.WRAP if wrap else plain
        scale = 1.0 if scale is None and not self.unbounded else scale
        frame = Frame(inputs, color_channels(result.image), arithmetic, scale, borders, peaks, region, self.timings)
        return self.devices.run(self.step.model, frame, self.monitor.advance, self.monitor.notices)

    def _run_mixed(
        self, images: Sequence[Operand], result: Operand, scale: float | None, peaks: PeakRange | None, flagging: bool
    ) -> Survey | None:
        """The weighted mean of a run for each turn and model. The first run's survey serves the others too."""
        mode, model, correlated, second = self.step
        shares = [(model, 1 - correlated), (second, correlated)] if second else [(model, 1.0)]
        runs = [(turn, Step(mode, model), share) for model, share in shares for turn in self.turns]
        shape, region, count = color_channels(result.image).shape, self.region, len(runs)

        def floats() -> Operand:
            return Operand(empty_beside(result.image, shape, FLOATS.dtype), stored_as(self.step.mode, FLOATS.dtype))

        def run(number: int, target: Operand, scale: float | None, peaks: PeakRange | None) -> Survey | None:
            (turn, step, _), part = runs[number], self.part(number / count, (number + 1) / count)
            runner = part._replace(step=step, turns=(UPRIGHT,), region=region and turn.region(region, shape))
            return runner.run(list(map(turn.of, images)), turn.of(target), scale, peaks, flagging)

        mean, latest = (result, result) if count == 1 else (floats(), floats())
        survey = run(0, mean, scale, peaks)
        if peaks and peaks.excludes(survey):
            return survey
        for number in range(1, count):
            run(number, latest, scale or (survey.scale if survey and self.unbounded else None), None)
            share = runs[number][2] / sum(weight for *_, weight in runs[: number + 1])
            self.compute(mixed, [mean, latest, share], [mean if number + 1 < count else result], region)
        return survey
