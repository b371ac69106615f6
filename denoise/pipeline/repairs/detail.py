"""Undoes the part of a network's change that noise cannot account for, so that converged detail survives.

A network removes noise, and adds an error of its own. Where the noise is the smaller of the two, the input is the
better picture. Each pixel therefore goes back towards its input by the largest of three shares:

- The change around it is no larger than the error that the network makes on detail as strong as the result's.
- The change is larger than the noise can be. Noise is measured if there is a variance. Otherwise it is bounded by
  the roughness of the light, which is the colour divided by the albedo, and by what the sample count allows.
- Its surroundings have no noise, and no surface is there that could have sent a firefly.

The last two do not hold among the rare hits of a defocused lamp or thin smoke, which leave most pixels flat.

Differences are divided by the sum of the two values, so they lie within -1..1 at any exposure.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import MIDDLE_GREY
from denoise_kernels.programs import filtered, local

from ...arrays.checks import Array, color_channels, on_host
from ...arrays.samples import Operand
from ...devices.compute import Compute, Pixel
from ...models.modes import MODES
from ..evidence import ramp, ramped
from ..formulas import RADIUS, TINY, around, mean
from ..runner import NetworkRunner

REACH = RADIUS + 1
"""The network's result is read this far around a pixel."""
CROWD_RADIUS = 16
"""Lone samples are counted this far around a pixel, and the input is read one pixel further."""
SAMPLED_ROWS = 24

# Tuned on the "tune" scenes of benchmarks/quality/converged.py.
DARK = 0.1
"""Differences count for less in pixels that are darker than this share of the picture's middle."""
STRONGEST_DETAIL = 0.2
"""No edge counts for more, or the noise beside a lamp would stay."""
NETWORK_ERROR = 3e-4
"""A network's squared error is about this multiple of the detail's size."""
SMALL_NETWORK_SAMPLES, SMALL_NETWORK_ERROR = 1500, 0.5
"""The networks below the large one also err by up to this share of the squared detail, which outweighs the noise
of a render as its count nears this many samples."""
BUMPS, BUMP_ERROR, SMALL_BUMP_ERROR = 0.003, 0.006, 0.009
"""Where the normal is this rough, the large network and the others smooth its shading by up to this much."""
MEASURED_SHARES = 0.55, 0.15
"""A change is undone as measured noise falls between these shares of it. Few renders often measure too little."""
ROUGHNESS_MARGIN = 10
"""The noise's variance is at most this multiple of the light's squared roughness."""
FLAT = 1e-3
"""Roughness below this is rounding or a gradient, and not noise."""
FLAT_SHARES, FLAT_WITHOUT_NORMAL = (0.05, 0.2), (0.6, 0.75)
"""Surroundings have no noise if this share of them is flat. It takes more where no normal shows that they are empty."""
SKY_ERRORS = 0.003, 0.01
"""A change to the sky beside a surface is the network's error below the first, and a filled miss above the second."""
MOST_STARS, MOST_STARS_AT_FEW_SAMPLES, CROWD = 12, 3, (1, 4 / 3)
"""Lone bright pixels are stars up to this number, and the rare hits of something faint at a third more."""
LONE, EVEN = (1.1, 1.2), (1.04, 1.02)
"""A lone pixel is this many times as bright as the four beside it, which differ by no more than the second ratio."""
ONE_RENDER = 0.5, 0.9
"""The light that one of several renders found has a standard error of its own size, and others a smaller share."""
UNLIT = 0.1, 0.02
"""Without a normal, a colour that is this close to its albedo is taken for a lamp or the sky."""
WHITE = 0.5, 0.75
"""Noise is as rough between neighbours as between pixels two apart. Filtered detail has a smaller ratio than this."""
QUIET, QUIET_SHARES = 3e-3, (0.005, 0.02)
"""A picture of unknown noise is only looked at closely if this share of it is this smooth."""
NOISY, NOISY_SHARES, QUIET_LIGHT_SAMPLES = 0.012, (0.2, 0.1), 1000
"""A picture counts as having this many samples if the light on at most this share of its surfaces is this rough."""


class Detail(NamedTuple):
    """The arguments of `kept_share` for one picture."""

    weight: float
    dark: float
    error_share: float
    bump_error: float
    variance: Operand | None
    albedo: Operand | None
    albedo_noise: float
    """This bounds the variance of the noise that the colour has in common with the albedo."""
    normal: Operand | None
    faintest_normal: float
    most_stars: float


def plan_detail(runner: NetworkRunner, color: Operand, middle: float, measured: bool = True) -> Detail | None:
    """Returns `None` if nothing would be kept, which a few rows show for most noisy pictures.

    Unless `measured`, the call's variance is not this colour's.
    """
    options, evidence = runner.options, runner.evidence
    variance = evidence.variances[0] if measured else None
    told = 1.0 if variance else evidence.sampled(64, 256)
    if options.exact or not MODES[runner.step.mode].guided or not on_host(color.image):
        return None
    if min(color.image.shape[:2]) <= 2 * REACH:  # No pixel has surroundings.
        return None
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
    samples = evidence.samples or QUIET_LIGHT_SAMPLES * ramp(noisy, *NOISY_SHARES) ** 2
    small = options.quality not in ("high", "best")
    error_share = min(((evidence.samples or 0) / SMALL_NETWORK_SAMPLES) ** 2, SMALL_NETWORK_ERROR) * small
    bump_error = (SMALL_BUMP_ERROR if small else BUMP_ERROR) ** 2 * (told if evidence.samples else 1.0)
    bounding = None if runner.step.correlated or not samples else albedo  # Correlated noise may be smooth.
    few = 1 - evidence.sampled(64, 256) if evidence.samples else 0
    stars = MOST_STARS + few * (MOST_STARS_AT_FEW_SAMPLES - MOST_STARS)
    return Detail(
        weight, dark, error_share, bump_error, variance, bounding, 1 / max(samples, 1.0), normal, faintest, stars
    )


def wrapped_share(compute: Compute, given: Operand, clean: Operand, detail: Detail, wrap: str) -> Array:
    """`kept_share` as an image, for a picture whose edges join."""
    rows, columns = ((CROWD_RADIUS + 1) * (axis in wrap) for axis in "yx")
    margins = (rows, rows), (columns, columns), (0, 0)
    arguments = [
        Operand(np.pad(color_channels(it.image), margins, "wrap"), it.stored) if isinstance(it, Operand) else it
        for it in (given, clean, *detail)
    ]
    height, width = given.image.shape[:2]
    return compute.new(kept_share, arguments)[rows : rows + height, columns : columns + width]


def kept_share(given: Pixel, clean: Pixel, *arguments: Any) -> Expr:
    """Part of a formula: how far the pixel goes back to `given`. The arguments are the fields of a `Detail`."""
    weight, dark, error_share, bump_error, variance, albedo, albedo_noise, normal, faintest_normal, stars = arguments
    before, after = _brightness(given), _brightness(clean)
    size = before + after + dark * 2
    moved = mean([abs(a - b) for a, b in zip(given.channels, clean.channels, strict=True)]) / size
    change = around(moved * moved) + TINY
    rough = _roughness(after + dark)
    detail = around((rough * rough).at_most(STRONGEST_DETAIL**2))
    error = detail.sqrt() * NETWORK_ERROR + detail * error_share + TINY
    if normal is not None:
        slope = mean(normal.channels).nan_to_zero().clipped(-1, 1)
        bumps = slope - _beside(slope)
        error += (around(bumps * bumps) / BUMPS**2).at_most(1) * bump_error
    shares = []
    # Black may be a place that the light has not reached yet, so it never shows that there is no noise.
    if variance is not None:
        noise = around(before.if_at_most(0, moved * moved, (variance_of(variance) / size / size).at_most(1e3)))
        shares.append(ramped(noise / change, *MEASURED_SHARES))
    if albedo is not None:
        rough = before.if_at_most(0, 1, _roughness(_light(before, albedo, dark)))
        bounded = ramped((around(rough * rough) * ROUGHNESS_MARGIN + albedo_noise) / change, 1, 0.5)
        # The albedo of a lamp or the sky is its colour, with all its noise, so there the light always looks smooth.
        white = local(Expr.at_least, white_noise((before / dark).at_most(1e15))[1], RADIUS)
        as_albedo = ramped(abs(before / mean(albedo.channels).nan_to_zero().at_least(TINY) - 1), *UNLIT)
        shares.append(bounded * (1 - white * (as_albedo if normal is None else 1 - _hit(normal, faintest_normal))))
    shares.append(_in_empty_sky(before, after, dark, normal, faintest_normal))
    no_noise = reduce(Expr.at_least, shares) * (1 - _among_rare_hits(before, dark, variance, stars))
    share: Expr = no_noise.at_least(1 - change / error).clipped(0, 1) * weight
    return share


def _in_empty_sky(brightness: Expr, denoised: Expr, dark: Expr, normal: Pixel | None, faintest_normal: Expr) -> Expr:
    flat = ramped(abs(_roughness(brightness + dark)), 2 * FLAT, FLAT)
    if normal is None:
        return ramped(around(brightness.if_at_most(0, 0, flat), REACH), *FLAT_WITHOUT_NORMAL)
    # Beside fur or a defocused edge, a pixel of sky may be one whose samples all missed. Only a star is kept there.
    hit, no_star = _hit(normal, faintest_normal), brightness.if_at_most(denoised, 1, flat)
    near_surface = local(Expr.at_least, hit, 1).at_least(local(Expr.at_least, hit, REACH) * no_star)
    missed = near_surface * ramped(abs(brightness - denoised) / (brightness + denoised + dark), *SKY_ERRORS)
    return ramped(around(flat * (1 - hit), REACH), *FLAT_SHARES) * (1 - hit) * (1 - missed)


def _among_rare_hits(brightness: Expr, dark: Expr, variance: Pixel | None, most_stars: Expr) -> Expr:
    """A defocused lamp or thin smoke is hit by few samples, and each lights one pixel of an otherwise flat sky."""
    beside = [brightness.at(*offset) for offset in ((0, 1), (0, -1), (1, 0), (-1, 0))]
    least, most = (reduce(combine, beside) + dark for combine in (Expr.at_most, Expr.at_least))
    lone = ramped(most / least, *EVEN) * ramped((brightness + dark) / most, *LONE)
    if variance is None:
        lone /= most_stars
    else:  # A star is in every render. A pixel that only one render lit is noise, with no crowd around it.
        excess = (brightness + dark - least).at_least(TINY)
        lone *= ramped(variance_of(variance).sqrt() / excess, *ONE_RENDER) * CROWD[1]
    taps = [ramp(abs(offset), CROWD_RADIUS + 1, CROWD_RADIUS / 2) for offset in range(-CROWD_RADIUS, CROWD_RADIUS + 1)]
    return ramped(filtered(lone, taps), *CROWD)


def white_noise(value: Expr) -> tuple[Expr, Expr]:
    """The variance of the finest detail around the pixel, and how far it looks like independent noise."""
    near, far = (around(it * it, 4) for it in (_finest(value, 1), _finest(value, 2)))
    return near, ramped(near / (far + TINY), *WHITE)


def _finest(value: Expr, step: int) -> Expr:
    """Second differences along both axes, scaled so that independent noise keeps its variance."""
    down = value.at(-step, 0) + value.at(step, 0) - value * 2
    return (down.at(0, -step) + down.at(0, step) - down * 2) / 6


def variance_of(image: Pixel) -> Expr:
    """One that is negative or not a number is unknown, and so counts as huge."""
    value = mean(image.channels)
    return (-value).if_at_most(0, value.at_most(1e30), 1e30)


def _brightness(color: Pixel) -> Expr:
    return mean([abs(channel) for channel in color.channels]).at_most(1e37)


def _light(brightness: Expr, albedo: Pixel, dark: Expr) -> Expr:
    return brightness.at_most(1e35) / mean(albedo.channels).nan_to_zero().clipped(0.01, 1) + dark


def _hit(normal: Pixel, faintest: Expr) -> Expr:
    return reduce(Expr.__add__, map(abs, normal.channels)).if_at_most(faintest, 0, 1)


def _roughness(value: Expr) -> Expr:
    return (value - _beside(value)) / (value + _beside(value))


def _beside(value: Expr) -> Expr:
    return (value.at(0, 1) + value.at(0, -1) + value.at(1, 0) + value.at(-1, 0)) / 4


def _shares(compute: Compute, images: Sequence[Operand | None], dark: float, faintest: float) -> tuple[float, float]:
    """The share of a few rows that is quiet, and the share of the surfaces in them whose light is noisy."""
    assert images[0]
    step = max(1, images[0].image.shape[0] // SAMPLED_ROWS)
    rows = [image and image.cut(slice(step // 2, None, step)) for image in images]
    pixels, quiet, surfaces, noisy = compute.totals(_counts, [*rows, dark, faintest], 4)
    return quiet / pixels, noisy / surfaces if surfaces else 1.0


def _counts(color: Pixel, albedo: Pixel | None, normal: Pixel | None, dark: Expr, faintest: Expr) -> list[Expr]:
    def along_row(value: Expr) -> Expr:
        beside = (value.at(0, 1) + value.at(0, -1)) / 2
        return abs(value - beside) / (value + beside)

    brightness = _brightness(color).nan_to_zero()
    rough = along_row(brightness + dark)
    light = rough if albedo is None else along_row(_light(brightness, albedo, dark))
    least, one = rough.at_most(light), brightness.if_at_most(0, 1, 1)
    # Noise is often smooth at one pixel by chance, but seldom at three.
    quiet = least.at_least(least.at(0, -1)).at_least(least.at(0, 1)).if_at_most(QUIET, 1, 0)
    hit = one if normal is None else _hit(normal, faintest)
    return [one, quiet, hit, brightness.if_at_most(0, hit, light.if_at_most(NOISY, 0, hit))]
