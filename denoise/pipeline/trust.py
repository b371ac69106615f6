"""Decides how far the guides of a well-sampled render are taken as they are, in place of their prefiltered selves.

A count alone is not enough. Defocused texture is still noisy at a thousand samples, and Cycles states its limit even
if adaptive sampling or a time limit stopped it at ten. So the guides must also look clean.
"""

from functools import reduce

from denoise_kernels.expressions import Expr

from ..arrays.checks import on_host
from ..arrays.samples import Operand
from ..devices.compute import Compute, Pixel
from .evidence import Evidence, ramp, ramped
from .formulas import TINY, around, mean, variance_of

# Tuned on the "tune" scenes of benchmarks/quality/converged.py.
TRUSTED_SAMPLES = 32, 128
UNSEEN_SAMPLES = 1024
"""Guides on a GPU are not looked at, and are trusted from this many samples."""
FAINTEST_NOISE = 0.002
NOISY_SHARES = 0.035, 0.015
"""Trust grows as the share of the pixels that look noisy falls between these."""
DETAIL_SAMPLES, PREFILTER_ERROR = (64, 256), 0.1
"""With that many samples, a change below this share of the squared detail is the prefilter's own error."""
MEASURED_SHARES = 0.55, 0.15
"""A change is undone as the noise falls between these shares of it. Few renders often measure too little."""
WHITE = 0.5, 0.75
"""Noise is as rough between neighbours as between pixels two apart. Filtered detail has a smaller ratio than this."""
LARGEST_VARIANCE = 0.5
"""One sample within 0..1 varies by 0.25 at most. Twice that allows for the error of an estimate."""


def trust_in_guides(compute: Compute, evidence: Evidence) -> float:
    """At 1, the prefilter is not needed."""
    if not all(on_host(guide.image) for guide in evidence.guides):
        return float(not evidence.adaptive and (evidence.samples or 0) >= UNSEEN_SAMPLES)
    if not (trust := evidence.sampled(*TRUSTED_SAMPLES)) or not evidence.guides[0].image.size:
        return trust
    height, width = evidence.guides[0].image.shape[:2]
    noisy = max(
        compute.totals(_looks_noisy, [guide, _variance(evidence, number), _bound(evidence)])[0]
        for number, guide in enumerate(evidence.guides)
    )
    return trust * ramp(noisy / (height * width), *NOISY_SHARES)


def with_detail(compute: Compute, evidence: Evidence, number: int, clean: Operand, trust: float) -> Operand:
    """Returns a prefiltered guide with those changes undone that its noise cannot account for."""
    given, variance = evidence.guides[number], _variance(evidence, number)
    error_share, bound = PREFILTER_ERROR * evidence.sampled(*DETAIL_SAMPLES), _bound(evidence)
    if not (on_host(given.image) and (trust or error_share or variance or bound < LARGEST_VARIANCE / 16)):
        return clean
    lowest = -1.0 if number else 0.0
    return Operand(compute.new(_restored, [clean, given, variance, bound, error_share, trust, lowest], 3), clean.stored)


def _variance(evidence: Evidence, number: int) -> Operand | None:
    """That of a normal which is stored as 0..1 may be in either unit, and so is not used."""
    return None if evidence.guides[number].stored.unsigned_floats else evidence.variances[1 + number]


def _bound(evidence: Evidence) -> float:
    """A guide's variance is at most this."""
    return LARGEST_VARIANCE / float(1 if evidence.adaptive else evidence.samples or 1)


def _noise(variance: Pixel | None, bound: Expr) -> Expr:
    return bound if variance is None else around(variance_of(variance))


def _looks_noisy(guide: Pixel, variance: Pixel | None, bound: Expr) -> Expr:
    """Roughness that is greater than the noise can be is texture."""
    value = mean(guide.channels).nan_to_zero().clipped(-1, 1)
    near, white = _white_noise(value)
    visible = ramped(near, FAINTEST_NOISE**2, 2 * FAINTEST_NOISE**2)
    return white * visible * ramped(near / (_noise(variance, bound) + TINY), 4, 2)


def _white_noise(value: Expr) -> tuple[Expr, Expr]:
    """The variance of the finest detail around the pixel, and how far it looks like independent noise."""
    near, far = (around(it * it, 4) for it in (_finest(value, 1), _finest(value, 2)))
    return near, ramped(near / (far + TINY), *WHITE)


def _finest(value: Expr, step: int) -> Expr:
    """Second differences along both axes, scaled so that independent noise keeps its variance."""
    down = value.at(-step, 0) + value.at(step, 0) - value * 2
    return (down.at(0, -step) + down.at(0, step) - down * 2) / 6


def _restored(
    clean: Pixel, given: Pixel, variance: Pixel | None, bound: Expr, error_share: Expr, trust: Expr, lowest: Expr
) -> Expr:
    def usable(value: Expr) -> Expr:
        return value.nan_to_zero().clipped(lowest, 1)

    def squared(values: list[Expr]) -> Expr:
        return around(mean([value * value for value in values]))

    sources = given.channels * (3 // len(given.channels))
    change = squared([usable(source) - result for source, result in zip(sources, clean.channels, strict=True)]) + TINY
    detail = squared([result - around(result, 1) for result in clean.channels])
    calm = ramped(around(_looks_noisy(given, variance, bound), 2), 0.3, 0.05)
    shares = (
        (1 - change / (detail * error_share + TINY)) * calm,
        ramped(_noise(variance, bound) / change, *MEASURED_SHARES),
        trust,
    )
    return clean + (usable(given) - clean) * reduce(Expr.at_least, shares)
