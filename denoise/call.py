"""One call of a `Denoiser`: screens the guides, prefilters them if asked, and fills the result."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from denoise_kernels.backend import Advance, Frame
from denoise_kernels.regions import Region, Span

from .guides import FAULTS, judge, with_neutral_background
from .images import Array, color_channels, empty_beside, may_share_memory, native, on_host
from .models import Models, Step
from .modes import MODES, Stored, coding, stored_as
from .notices import Notice
from .options import Options
from .placement import Placement
from .progress import ProgressCallback, share


class Operand(NamedTuple):
    """An image, and how its numbers are to be read."""

    image: Array
    stored: Stored


@dataclass(frozen=True)
class Call:
    options: Options
    models: Models
    placement: Placement
    progress: ProgressCallback | None
    notices: list[Notice]

    def fill(self, out: Array, color: Array, albedo: Array | None, normal: Array | None) -> None:
        """The images have been checked."""
        guides = self._screened(albedo, normal)
        *prefilters, main = self.models.steps(color.dtype, len(guides))
        count, whole = len(prefilters) + 1, Region(*(Span(0, size) for size in color.shape[:2]))
        advance = share(self.progress, count - 1, count)
        share(self.progress, 0, count)(0, None)
        if not color.size:
            return advance(1, whole)
        # Later tiles read their halos from the inputs, so an output that overlaps one is filled at the end.
        inputs = color, *(guide.image for guide in guides)
        direct = out.dtype.isnative and not any(may_share_memory(out, image) for image in inputs)
        result = out if direct else empty_beside(color, color.shape, color.dtype.newbyteorder("="))
        for index, step in enumerate(prefilters):
            clean = self._operand(empty_beside(color, (*color.shape[:2], 3), np.dtype(np.float32)), step.mode)
            self._run(step, [guides[index]], clean, None, share(self.progress, index, count, regions=False))
            guides[index] = clean
        if color.shape[2:] == (4,):
            result[..., 3] = color[..., 3]
        operands = [self._operand(color, main.mode), *guides], self._operand(result, main.mode)
        if direct:
            return self._run(main, *operands, self.options.scale, advance)
        self._run(main, *operands, self.options.scale, lambda done, _: advance(done, None) if done < 1 else None)
        out[...] = result
        advance(1, whole)

    def _operand(self, image: Array, mode: str) -> Operand:
        return Operand(image, stored_as(mode, image.dtype, self.options.linear_albedo))

    def _screened(self, albedo: Array | None, normal: Array | None) -> list[Operand]:
        """The guides that their content shows to be of use. Weights that need them get them anyway."""
        if albedo is None and normal is not None:
            # With a flat albedo in its place, every test render came out 0.1 to 0.8 dB worse than unguided.
            self.notices.append(Notice("guide-skipped", "a normal is of no use without an albedo, so no guide is used"))
        kept = []
        for role, image in (("albedo", albedo), ("normal", normal)):
            if image is None:
                break
            judged = image.size and not self.options.exact
            verdict, stored = judge(role, image) if judged else "usable", self._operand(image, role).stored
            if verdict in FAULTS and self.models.custom is None:
                self.notices.append(Notice("guide-skipped", f"the {role} {FAULTS[verdict]}, so it is not used"))
                break
            if verdict == "unsigned":
                self.notices.append(Notice("normal-unsigned", "the normal is stored as 0..1, and was read as -1..1"))
                stored = stored._replace(unsigned_floats=True)
            if judged and role == "normal" and on_host(image) and (verdict == "unsigned" or image.dtype.kind == "u"):
                image = with_neutral_background(image)
            kept.append(Operand(image, stored))
        return kept

    def _run(self, step: Step, images: list[Operand], result: Operand, scale: float | None, advance: Advance) -> None:
        inputs = tuple(color_channels(native(image)) for image, _ in images)
        arithmetic = coding(step.mode, tuple(stored for _, stored in images), not self.options.exact, result.stored)
        if scale is None and not MODES[step.mode].encoding.unbounded:
            scale = 1.0
        self.placement.run(
            step.model, Frame(inputs, color_channels(result.image), arithmetic, scale), advance, self.notices
        )
