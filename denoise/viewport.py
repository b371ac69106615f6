"""Cuts an image into steps for a viewport: from the centre outwards, each sized to a time budget."""

import math
from collections.abc import Iterator

from denoise_kernels.regions import Region, Span

GRAIN = 32
"""Cuts lie at multiples of this, so that few shapes of tile occur and their plans are reused."""
SMALLEST_SIDE, FIRST_SIDE, LARGEST_SIDE = 64, 128, 8192


class Pacer:
    """Learns how large a step may be. A denoiser keeps it from one image to the next."""

    def __init__(self) -> None:
        self._side = float(FIRST_SIDE)

    @property
    def side(self) -> int:
        return int(self._side) // GRAIN * GRAIN

    def record(self, region: Region, seconds: float, budget_s: float) -> None:
        """A sliver says little, and one slow step may be a cache miss, so the side moves only part of the way."""
        if 2 * region.area >= self.side**2 or seconds > budget_s:
            fitting = math.sqrt(region.area * 0.9 * budget_s / max(seconds, 1e-6))
            moved = self._side * min(max(math.sqrt(fitting / self._side), 0.7), 1.5)
            self._side = min(max(moved, SMALLEST_SIDE), LARGEST_SIDE)

    def regions(self, whole: Region) -> Iterator[Region]:
        """A square in the middle, then strips around what is done, on each side in turn."""
        done = [self._centred(span) for span in whole]
        yield Region(*done)
        while done != list(whole):
            for axis, after in (1, False), (1, True), (0, False), (0, True):
                edge, limit = done[axis], whole[axis]
                start, stop = (edge.stop, edge.stop + self.side) if after else (edge.start - self.side, edge.start)
                strip = Span(max(start, limit.start), min(stop, limit.stop))
                if strip.size <= 0:
                    continue
                at, end = done[1 - axis]
                while at < end:
                    length = min(2 * self.side, max(self.side**2 // strip.size // GRAIN, 1) * GRAIN)
                    piece = Span(at, at := min(at + length, end))
                    yield Region(piece, strip) if axis else Region(strip, piece)
                done[axis] = Span(min(edge.start, strip.start), max(edge.stop, strip.stop))

    def _centred(self, span: Span) -> Span:
        start = max((span.start + span.stop - self.side) // 2 // GRAIN * GRAIN, span.start)
        return Span(start, min(start + self.side, span.stop))
