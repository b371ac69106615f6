"""Takes each pixel part of the way back to its input, so that converged detail survives.

A network removes noise, and adds an error of its own. As in a Wiener filter, the best mix of its result and its input
weighs one against the other: the odds of going back grow with the expected error over the noise. The network's change
stands in for the noise, and an error is expected where the picture has fine detail: at bumps, edges and stars.
Where something bounds the noise, a change that is far above that bound adds to the odds as well.

Differences are divided by the sum of the two values, so they lie within -1..1 at any exposure. Errors and noise are
their mean squares over the 7x7 pixels around.
"""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import MIDDLE_GREY

from ...arrays.checks import Array, color_channels, on_host
from ...arrays.samples import Operand
from ...devices.compute import Compute, Pixel
from ...models.modes import MODES
from ..evidence import ramp, ramped
from ..formulas import RADIUS, TINY, around, beside, mean, roughness, variance_of
from ..runner import NetworkRunner
from . import stars

REACH = RADIUS + 1
"""The network's result is read this far around a pixel."""
SAMPLED_ROWS = 24

# These were fitted to the "tune" scenes of benchmarks/quality, by the error of the picture and of its worst blocks.
DARK = 0.1
"""Differences count for less in pixels that are darker than this share of the picture's middle."""
STEEPEST = 0.2
"""No edge counts for more, or the noise beside a lamp would stay."""
FULL_SAMPLES, LEAST_SCALE = 1024, 0.03
"""The errors below are those of a render with this many samples or more. With fewer they shrink in proportion, since
more of what looks like detail is noise. They end at this share, which spares a noisy picture half of the work."""
BUMP_ERROR, SMOOTHED = 3.4, 0.017
"""The error is this multiple of the covariance between the change and the normal. It is half that where the result is
this rough, since the network has then kept the bumps, or they are an edge."""
TEXTURED_SHARE, TEXTURE_WEIGHT = 0.25, 580
"""It falls towards this share where the albedo's squared roughness, at this weight, outweighs the normal's."""
SKYLINE_ERROR, STAR_ODDS = 0.28, 2.4
"""Near sky without noise, it is also this multiple of the result's squared roughness, at any count. In that sky, the
odds rise further by the second multiple of it, over the change."""
LARGE_NETWORK, SMALLER_NETWORKS = (1e-4, 0.0, 1.0), (4e-4, 0.005, 2.0)
"""Each has the `edge_error`, `contrast_error` and `network_error` of a `Detail`."""
FIREFLY = 2
"""The odds from that error fall for a pixel that was more than this many times as bright as its result."""
MEASURED_MARGIN = 6
"""The odds are even for a change of this multiple of a measured variance. Few renders often measure too little."""
LIGHT_MARGIN, TEXTURE_MARGIN, ALBEDO_NOISE = 4, 50, 4
"""The light is the colour divided by the albedo. The odds are even too for a change of the first multiple of its
squared roughness. But the light hides any noise in the albedo, so the albedo's squared roughness must also reach the
second multiple, plus the third number over the sample count."""
UNLIT = 0.1, 0.02
"""Without a normal, a colour that is this close to its albedo is taken for a lamp or the sky."""
QUIET, QUIET_SHARES = 3e-3, (0.005, 0.02)
"""A picture of unknown noise is only looked at closely if this share of it is this smooth."""
NOISY, SMOOTH_SAMPLES = 0.012, 2850
"""A picture whose light is nowhere this rough looks like one of this many samples. That guess falls with the fourth
power of the share that is smooth. It stands in for a count, or lowers one, which may be only a limit."""
NOISY_SHARES = 0.2, 0.1
"""The guess bounds the albedo's noise only if the light is rough on at most this share of the surfaces."""


class Detail(NamedTuple):
    """The arguments of `kept_share` for one picture."""

    weight: float
    dark: float
    error_scale: float | None
    edge_error: float
    """The error is also this multiple of the result's roughness."""
    contrast_error: float
    """At any count, it is also this multiple of the squared roughness."""
    network_error: float
    """This multiplies all of the error."""
    variance: Operand | None
    albedo: Operand | None
    albedo_noise: float | None
    normal: Operand | None
    faintest_normal: float
    most_stars: float


def plan_detail(runner: NetworkRunner, color: Operand, middle: float, measured: bool = True) -> Detail | None:
    """Returns `None` if nothing would be kept, which a few rows show for most noisy pictures.

    Unless `measured`, the call's variance is not this colour's.
    """
    options, evidence = runner.options, runner.evidence
    if options.exact or not MODES[runner.step.mode].guided or not on_host(color.image):
        return None
    if min(color.image.shape[:2]) <= 2 * REACH:  # No pixel has surroundings.
        return None
    variance, samples = evidence.variances[0] if measured else None, evidence.samples
    told = 1.0 if variance else evidence.sampled(64, 256) if samples else 0.0
    if options.quality in ("fast", "draft") and not told:  # Those are chosen for their speed.
        return None
    albedo, normal = (*evidence.guides, None, None)[:2]
    middle = MIDDLE_GREY / float(options.scale) if options.scale else middle
    dark = max(DARK * middle, 1e-30) if runner.unbounded else DARK / 4
    rounded = normal is not None and normal.stored.dtype.itemsize == 1  # Eight bits cannot hold a zero normal.
    faintest = 0.02 if rounded else 1e-4
    quiet, noisy = _shares(runner.compute, [color, albedo, normal], dark, faintest)
    if not (weight := max(told, ramp(quiet, *QUIET_SHARES))):
        return None
    guessed = min(SMOOTH_SAMPLES / FULL_SAMPLES * (1 - noisy) ** 4, 1.0)
    stated = min(samples / FULL_SAMPLES, 1.0) if samples else guessed
    scale = ramp(min(stated, math.sqrt(stated * guessed)), LEAST_SCALE, 1) or None
    large = options.quality in ("high", "best") and normal is not None
    edge_error, contrast_error, network_error = LARGE_NETWORK if large else SMALLER_NETWORKS
    # Correlated noise may be smooth, so neither a small change nor smooth light tells anything.
    errors = scale, edge_error, contrast_error, network_error * (1 - runner.step.correlated)
    bounding = (samples or SMOOTH_SAMPLES * ramp(noisy, *NOISY_SHARES) ** 2) * (not runner.step.correlated)
    albedo_noise = ALBEDO_NOISE / bounding if bounding > ALBEDO_NOISE else None  # No roughness is above 1.
    return Detail(weight, dark, *errors, variance, albedo, albedo_noise, normal, faintest, stars.most_stars(evidence))


def wrapped_share(compute: Compute, given: Operand, clean: Operand, detail: Detail, wrap: str) -> Array:
    """`kept_share` as an image, for a picture whose edges join."""
    rows, columns = (stars.REACH * (axis in wrap) for axis in "yx")
    margins = (rows, rows), (columns, columns), (0, 0)
    arguments = [
        Operand(np.pad(color_channels(it.image), margins, "wrap"), it.stored) if isinstance(it, Operand) else it
        for it in (given, clean, *detail)
    ]
    height, width = given.image.shape[:2]
    return compute.new(kept_share, arguments)[rows : rows + height, columns : columns + width]


def kept_share(given: Pixel, clean: Pixel, *arguments: Any) -> Expr:
    """Part of a formula: how far the pixel goes back to `given`. The arguments are the fields of a `Detail`."""
    weight, dark, error_scale, edge_error, contrast_error, network_error, *rest = arguments
    variance, albedo, albedo_noise, normal, faintest, most_stars = rest
    before, after = _brightness(given), _brightness(clean)
    size, hit = before + after + dark * 2, None if normal is None else _hit(normal, faintest)
    moved = mean([abs(a - b) for a, b in zip(given.channels, clean.channels, strict=True)]) / size
    change, detail = _power(moved) + TINY, _power(roughness(after + dark).clipped(-STEEPEST, STEEPEST))
    texture = None if albedo is None else _power(roughness(_surface(albedo)))
    sky = stars.find_sky(before, after, dark, hit, most_stars)
    starlight = detail * sky.near
    error = detail * contrast_error + starlight * SKYLINE_ERROR
    if error_scale is not None:
        error += detail.sqrt() * edge_error * error_scale
        if texture is not None and normal is not None:
            error += _bump_error((before - after) / size, texture, normal) * error_scale / (detail / SMOOTHED**2 + 1)
    odds = _squared((error * network_error / change).at_most(1e6))
    # A difference cannot pass 1, so it understates a firefly, of which even a small share would show.
    odds *= ((after + dark) * FIREFLY / (before + dark)).at_most(1)
    odds += starlight * (STAR_ODDS if hit is None else (1 - hit) * STAR_ODDS) / change
    # Black may be a place that the light has not reached yet, so it never shows that there is no noise.
    if variance is not None:
        noise = around(before.if_at_most(0, moved * moved, (variance_of(variance) / size / size).at_most(1e3)))
        odds += _squared(change / (noise * MEASURED_MARGIN + TINY * 1e3))
    if texture is not None and albedo_noise is not None:
        noise = _power(before.if_at_most(0, 1, roughness(_light(before, albedo, dark)))) + TINY
        ratio = (change / (noise * LIGHT_MARGIN)).at_most(texture / (noise * TEXTURE_MARGIN + albedo_noise))
        # The albedo of a lamp or the sky is its colour, with all its noise, so there the light always looks smooth.
        unlit = ramped(abs(before / mean(albedo.channels).nan_to_zero().at_least(TINY) - 1), *UNLIT)
        odds += _squared(_squared(ratio.at_most(1e3))) * (1 - unlit if hit is None else hit)
    share = 1 - 1 / (odds + 1)
    kept: Expr = (share.at_least(sky.empty) if variance is None else share) * weight
    return kept


def _bump_error(change: Expr, texture: Expr, normal: Pixel) -> Expr:
    directions = [it.nan_to_zero().clipped(-1, 1) for it in normal.channels]
    slopes = [(it - beside(it)).clipped(-STEEPEST, STEEPEST) for it in directions]
    covariance = reduce(Expr.__add__, (_squared(around(change * slope)) for slope in slopes)).sqrt()
    bumps = around(reduce(Expr.__add__, map(_squared, slopes))) + TINY
    return covariance * BUMP_ERROR * (bumps / (bumps + texture * TEXTURE_WEIGHT) + TEXTURED_SHARE)


def _squared(value: Expr) -> Expr:
    return value * value


def _power(value: Expr) -> Expr:
    return around(value * value)


def _brightness(color: Pixel) -> Expr:
    return mean([abs(channel) for channel in color.channels]).at_most(1e37)


def _surface(albedo: Pixel) -> Expr:
    return mean(albedo.channels).nan_to_zero().clipped(0.01, 1)


def _light(brightness: Expr, albedo: Pixel, dark: Expr) -> Expr:
    return brightness.at_most(1e35) / _surface(albedo) + dark


def _hit(normal: Pixel, faintest: Expr) -> Expr:
    return reduce(Expr.__add__, map(abs, normal.channels)).if_at_most(faintest, 0, 1)


def _shares(compute: Compute, images: Sequence[Operand | None], dark: float, faintest: float) -> tuple[float, float]:
    """The share of a few rows that is quiet, and the share of the surfaces in them whose light is noisy."""
    assert images[0]
    step = max(1, images[0].image.shape[0] // SAMPLED_ROWS)
    rows = [image and image.cut(slice(step // 2, None, step)) for image in images]
    pixels, quiet, surfaces, noisy = compute.totals(_counts, [*rows, dark, faintest], 4)
    return quiet / pixels, noisy / surfaces if surfaces else 1.0


def _counts(color: Pixel, albedo: Pixel | None, normal: Pixel | None, dark: Expr, faintest: Expr) -> list[Expr]:
    def along_row(value: Expr) -> Expr:
        sides = (value.at(0, 1) + value.at(0, -1)) / 2
        return abs(value - sides) / (value + sides)

    brightness = _brightness(color).nan_to_zero()
    rough = along_row(brightness + dark)
    light = rough if albedo is None else along_row(_light(brightness, albedo, dark))
    least, one = rough.at_most(light), brightness.if_at_most(0, 1, 1)
    # Noise is often smooth at one pixel by chance, but seldom at three.
    quiet = least.at_least(least.at(0, -1)).at_least(least.at(0, 1)).if_at_most(QUIET, 1, 0)
    hit = one if normal is None else _hit(normal, faintest)
    return [one, quiet, hit, brightness.if_at_most(0, hit, light.if_at_most(NOISY, 0, hit))]
