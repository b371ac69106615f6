"""One call of a `Denoiser`: screens the guides, prefilters them if asked, and fills the result."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from denoise_kernels.backend import Advance
from denoise_kernels.regions import Region, Span

from .guides import FAULTS, judge, with_neutral_background
from .images import Array, empty_beside, may_share_memory, on_host
from .models import Models
from .modes import MODES, stored_as
from .notices import Notice
from .options import Options
from .passes import Operand, Passes
from .placement import Placement
from .progress import ProgressCallback, part, reporter
from .repairs import alpha, outcome
from .repairs.color import denoise_color
from .repairs.values import sample_of


@dataclass(frozen=True)
class Call:
    options: Options
    models: Models
    placement: Placement
    progress: ProgressCallback | None
    notices: list[Notice]

    def fill(
        self,
        out: Array,
        color: Array,
        albedo: Array | None,
        normal: Array | None,
        mask: Array | None,
        straight_alpha: bool,
    ) -> None:
        """The images have been checked."""
        guides = self._screened(albedo, normal)
        *prefilters, main = (
            Passes(self.options, self.placement, step, self.notices)
            for step in self.models.steps(color.dtype, len(guides))
        )
        whole, report, ended = Region(*(Span(0, size) for size in color.shape[:2])), reporter(self.progress), False

        def advance(fraction: float, finished: Region | None) -> None:
            nonlocal ended
            ended = fraction >= 1
            report(fraction, finished)

        advance(0, None)
        # Later tiles read their halos from the inputs, so an output that overlaps one is filled at the end.
        inputs = color, *(guide.image for guide in guides)
        direct = out.dtype.isnative and not any(may_share_memory(out, image) for image in inputs)
        result = out if direct else empty_beside(color, color.shape, color.dtype.newbyteorder("="))
        if not color.size or self.options.strength == 0:
            result[...] = color
        else:
            share = 1 / (len(prefilters) + 1)
            for index, passes in enumerate(prefilters):
                clean = self._operand(
                    empty_beside(color, (*color.shape[:2], 3), np.dtype(np.float32)), passes.step.mode
                )
                passes.run(
                    [guides[index]], clean, None, part(advance, index * share, (index + 1) * share, regions=False)
                )
                guides[index] = clean
            source, target = (self._operand(image, main.step.mode) for image in (color, result))
            self._denoise(
                main, source, guides, target, mask, straight_alpha, part(advance, 1 - share, 1, regions=direct)
            )
        if not direct:
            out[...] = result
        if not ended:
            advance(1, whole)

    def _denoise(
        self,
        passes: Passes,
        color: Operand,
        guides: Sequence[Operand],
        result: Operand,
        mask: Array | None,
        straight_alpha: bool,
        advance: Advance,
    ) -> None:
        options, soft = self.options, False
        if color.image.shape[2:] == (4,):
            wanted = options.alpha == "denoise" and not options.exact and MODES[passes.step.mode].guided
            if not (soft := wanted and alpha.is_soft(color)):
                result.image[..., 3] = color.image[..., 3]
        if options.exact:
            return passes.run([color, *guides], result, options.scale, advance)
        if soft:
            found = alpha.denoise_with_alpha(passes, color, guides, result, mask, straight_alpha, advance)
        else:
            found = denoise_color(passes, color, guides, result, mask, advance)
        outcome.describe(passes, sample_of(color), sample_of(result), bool(found.sharing))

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
