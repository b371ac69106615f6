"""Checks that renders show one picture with different noise, since averaging any others would do harm."""

from functools import reduce

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.programs import filtered

from ..arrays.checks import Array
from ..arrays.samples import Operand, lattice, plain, values_of
from ..devices.compute import Compute, Pixel
from ..errors import ImageError

SAMPLED_SIDE = 96
ROUGH, EQUAL, EQUAL_SHARE = 0.02, 1e-3, 0.98
"""Two renders have one seed if they agree this closely on this share of the pixels that differ from a neighbour."""
TAPS, STEP = (1.0,) * 7, 2
"""Differences are summed over pixels that lie apart, so that a splatting filter does not join their noise."""
STANDARD_ERRORS, LEAST_DIFFERENCE = 4, 0.01
MOVED_SHARE, RELIT_SHARE, SPARSE_SHARE = 0.0015, 0.02, 0.3
"""Pictures differ if this share of one is brighter and as much darker, or else the second share is either. A render
with fewer samples lacks rare light in many places, so it may be darker in up to the third."""


class Matcher:
    """It is shown each render's colour in turn, and keeps the first and a sample of the others."""

    def __init__(self, compute: Compute) -> None:
        self._compute = compute
        self._first: tuple[str, Operand, float] | None = None
        self._samples: list[tuple[str, Array]] = []

    def check(self, name: str, color: Array, weight: float) -> None:
        """Raises `ImageError` if it has the noise of an earlier render, or is not the picture of the first."""
        if min(color.shape[:2]) < 2:
            return
        sample, beside = (_sample(part) for part in (color[:, :-1], color[:, 1:]))
        with np.errstate(all="ignore"):
            rough = abs(sample - beside) > ROUGH * (abs(sample) + abs(beside))
            for other, known in self._samples:
                if rough.any() and np.mean((abs(sample - known) <= EQUAL * abs(sample))[rough]) > EQUAL_SHARE:
                    raise ImageError(
                        f"{name} has the same noise as {other}, so averaging them would gain nothing; "
                        "render each with a seed of its own, or leave one out"
                    )
        self._samples.append((name, sample))
        if self._first is None:
            self._first = name, plain(color.copy()), weight
            return
        first, image, first_weight = self._first
        totals = self._compute.totals(_differs, [plain(color), image], 2)
        brighter, darker = (total / (color.shape[0] * color.shape[1]) for total in totals)
        most_brighter, most_darker = (
            SPARSE_SHARE if sparse else RELIT_SHARE for sparse in (first_weight < weight, weight < first_weight)
        )
        if min(brighter, darker) > MOVED_SHARE or brighter > most_brighter or darker > most_darker:
            raise ImageError(
                f"{name} and {first} differ by more than noise in {brighter + darker:.1%} of the picture, as "
                "different frames do; average only renders of one frame, and use --temporal for an animation"
            )


def _sample(color: Array) -> Array:
    return values_of(plain(lattice(color, SAMPLED_SIDE)))


def _differs(color: Pixel, first: Pixel) -> list[Expr]:
    """Whether the surroundings are brighter, and darker, by more than their own differences make likely."""
    ours, theirs = (reduce(Expr.__add__, it.channels).nan_to_zero().clipped(-1e15, 1e15) for it in (color, first))
    difference = ours - theirs
    total, squares, size = (
        filtered(value, TAPS, STEP) for value in (difference, difference * difference, abs(ours) + abs(theirs))
    )
    limit = (squares.sqrt() * STANDARD_ERRORS).at_least(size * LEAST_DIFFERENCE)
    return [total.if_at_most(limit, 0, 1), (-total).if_at_most(limit, 0, 1)]
