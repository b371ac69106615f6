"""The ways to turn a picture for a run. The network errs differently in each, so the mean of the runs is better."""

from typing import NamedTuple

from denoise_kernels.regions import Region, Span

from ..arrays.samples import Operand
from ..options import Options


class Turn(NamedTuple):
    """Each field is 1, or -1 to reverse that axis. Swapping the rows with the columns as well would gain nothing."""

    rows: int = 1
    columns: int = 1
    channels: int = 1

    def of(self, operand: Operand) -> Operand:
        """A view of the colour channels."""
        image = operand.image
        if image.ndim == 2:
            return operand.cut((slice(None, None, self.rows), slice(None, None, self.columns)))
        return Operand(image[..., :3][:: self.rows, :: self.columns, :: self.channels], operand.stored)

    def region(self, region: Region, shape: tuple[int, ...]) -> Region:
        """Where those pixels lie in the view."""
        axes = zip(region, self, shape, strict=False)
        return Region(*(span if step > 0 else Span(size - span.stop, size - span.start) for span, step, size in axes))


UPRIGHT = Turn()
TURNS = UPRIGHT, Turn(-1, -1, -1), Turn(1, -1, 1), Turn(-1, 1, -1)


def turns_for(options: Options) -> tuple[Turn, ...]:
    return TURNS if options.quality == "best" and not options.exact else (UPRIGHT,)
