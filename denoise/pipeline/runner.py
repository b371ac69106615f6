"""Runs a network over images: the one thing that a call, and each of its repairs, asks of a device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from denoise_kernels.backend import Advance, Border, Frame, Survey
from denoise_kernels.regions import Region, Span

from ..arrays.checks import color_channels, native
from ..arrays.samples import Operand
from ..devices.choice import Placement
from ..models.choice import Step
from ..models.modes import MODES, coding
from ..notices import Notice
from ..options import Options


class _Surveyed(Exception):
    pass


@dataclass(frozen=True)
class NetworkRunner:
    options: Options
    placement: Placement
    step: Step
    notices: list[Notice]
    region: Region | None = None
    """The only part of the result that is wanted."""
    timings: dict[str, float] | None = None
    mirrored: bool = True
    wrapped: bool = True
    """Whether the `wrap` option applies."""

    @property
    def unbounded(self) -> bool:
        return MODES[self.step.mode].encoding.unbounded

    @property
    def wanted(self) -> tuple[slice, slice]:
        return self.region.slices if self.region else (slice(None), slice(None))

    def grown(self, pixels: int) -> "NetworkRunner":
        """For a pass whose result is read this far around the region. Wrapping reads the far side too."""
        if self.region is None or self.options.wrap:
            return replace(self, region=None)
        return replace(
            self, region=Region(*(Span(max(start - pixels, 0), stop + pixels) for start, stop in self.region))
        )

    def note(self, code: str, message: str) -> None:
        self.notices.append(Notice(code, message))

    def survey(self, images: Sequence[Operand], scratch: Operand) -> Survey:
        """Only the exposure pass. `scratch` is like a result, and may be written."""

        def stop(survey: Survey) -> None:
            raise _Surveyed(survey)

        try:
            self.run(images, scratch, None, lambda *_: None, stop, flagging=False)
        except _Surveyed as surveyed:
            return Survey(*surveyed.args[0])
        raise AssertionError("the back end did not report its survey")

    def run(
        self,
        images: Sequence[Operand],
        result: Operand,
        scale: float | None,
        advance: Advance,
        inspect: Callable[[Survey], None] | None = None,
        flagging: bool = True,
    ) -> None:
        """With `inspect` and `flagging`, the exposure pass makes the bins of bad samples stand out."""
        options, inputs = self.options, tuple(color_channels(native(image)) for image, _ in images)
        arithmetic = coding(
            self.step.mode,
            tuple(stored for _, stored in images),
            not options.exact,
            result.stored,
            flagging and bool(inspect),
        )
        wrap = options.wrap if self.wrapped and options.wrap else ""
        plain = Border.MIRROR if wrap or (self.mirrored and not options.exact) else Border.ZERO
        borders = Border.WRAP if "y" in wrap else plain, Border.WRAP if wrap else plain
        scale = 1.0 if scale is None and not self.unbounded else scale
        region = self.region and Region(*map(Span.clipped, self.region, inputs[0].shape))
        if region and min(span.size for span in region) <= 0:
            return
        frame = Frame(inputs, color_channels(result.image), arithmetic, scale, borders, inspect, region, self.timings)
        self.placement.run(self.step.model, frame, advance, self.notices)
