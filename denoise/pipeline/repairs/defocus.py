"""Tells when the colour is defocused or blurred where the guides are sharp, so that they would draw false edges.

At the albedo's edges, the colour's step between two adjacent pixels is compared with its step over a wider span. The
steps of a sharp picture are alike, and those of a blurred one grow with the span.
"""

from functools import reduce

import numpy as np

from denoise_kernels.expressions import Expr

from ...arrays.checks import Array
from ...arrays.samples import Operand
from ...devices.compute import Compute, Pixel
from ...notices import Notice

TOO_SHARP = Notice(
    "guides-too-sharp",
    "the picture is blurred where its guides are sharp, so they are not used; render them with the same defocus and "
    "motion blur, or set guides to 'noisy' to use them anyway",
)
SAMPLED_PIXELS, CONFIRMING_PIXELS = 1 << 15, 1 << 19
HALF_SPANS = 1, 3, 4
LEAST_CERTAINTY = 5.0
"""The colour must follow the albedo's edges by this many standard errors."""
BLURRED_SHARE = 0.45
"""A step is blurred if less than this share of it lies between adjacent pixels. That is a Gaussian of about one pixel,
beyond which sharp guides do more harm than good."""
TERMS = 7


def guides_are_too_sharp(compute: Compute, color: Operand, albedo: Operand) -> bool:
    """A few rows raise the suspicion. They may all cross one odd edge, so many rows and columns must confirm it."""

    def measured(axis: int, pixels: int) -> Array:
        height, width = color.image.shape[:2]
        lines = (slice(None),) * axis + (slice(None, None, max(1, height * width // pixels)),)
        images = [Operand(np.asarray(image[lines]).swapaxes(0, axis), stored) for image, stored in (color, albedo)]
        return np.array(compute.totals(_terms, images, TERMS))

    return _blurred(measured(0, SAMPLED_PIXELS)) and _blurred(
        measured(0, CONFIRMING_PIXELS) + measured(1, CONFIRMING_PIXELS)
    )


def _blurred(totals: Array) -> bool:
    """Whether the totals of `_terms` put the share below `BLURRED_SHARE` by more than its standard error."""
    variance, *sums = totals.tolist()
    (albedo_narrow, albedo_wide), *measures = zip(sums[::2], sums[1::2], strict=True)
    error, following = variance**0.5, measures[0][1]
    return following > LEAST_CERTAINTY * error and all(
        narrow * albedo_wide < (BLURRED_SHARE - error / following) * wide * albedo_narrow for narrow, wide in measures
    )


def _terms(color: Pixel, albedo: Pixel) -> list[Expr]:
    """A variance, then three weighted pairs of a narrow and a wide step.

    The first pair is the albedo's own. The second is the colour's in the albedo's direction, which averages noise out
    best. The third is the colour's in its own direction, for light that has sharp edges but ignores the albedo.
    """
    (narrow, between, wide), (albedo_narrow, _, albedo_wide) = _steps(color, 1e-30), _steps(albedo, 0.05)
    # An edge counts as far as both spans see it, which the albedo's own noise and fine texture seldom do.
    edge = (albedo_narrow * albedo_wide).clipped(0, albedo_narrow * albedo_narrow) * albedo_narrow
    own = abs(edge) * between
    pairs = albedo_narrow * edge, albedo_wide * edge, narrow * edge, wide * edge, narrow * own, wide * own
    return [(wide * edge) * (wide * edge), *pairs]


def _steps(image: Pixel, floor: float) -> list[Expr]:
    """Relative to the brightness, so that no lamp outvotes the rest."""
    value = reduce(Expr.__add__, (it.nan_to_zero().clipped(0, 1e37) for it in image.channels)) + floor
    ends = ((value.at(0, span), value.at(0, 1 - span)) for span in HALF_SPANS)
    return [(right - left) / (right + left) for right, left in ends]
