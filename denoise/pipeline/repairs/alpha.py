"""Denoises soft alpha with the colour's own network, within the range of each pixel's neighbourhood."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.backend import Advance
from denoise_kernels.expressions import SAMPLE, evaluate

from ...arrays import samples as host
from ...arrays.checks import Array, on_host
from ...arrays.samples import FLOATS, Operand, SampleFormat, assign, lattice, local, values_of
from ...progress import part
from ..color import denoise_color
from ..runner import NetworkRunner
from . import holes, subgrids
from .correlated import Noise

RANGE_RADIUS, COLOR_RADIUS = 2, 4
CONTEXT = 32
"""Pixels around the soft ones that the network gets to see."""
BAND_PIXELS = 1 << 15
SCALE = 0.5
"""Below 1, which the weights for 0..1 take for a clipped highlight, and spread."""
CLEAR = 1e-4
LEAST_CHANGE = 0.005
"""Soft values that would change less than this on average have converged, and are better left."""


def alpha_of(color: Operand) -> Operand:
    return Operand(color.image[..., 3:], SampleFormat(color.stored.dtype))


def matters(color: Array, straight: bool) -> bool:
    """Whether alpha is soft or broken, or hides straight colour. On a GPU, only a sample is looked at."""
    alpha = color[..., 3] if on_host(color) else np.asarray(lattice(color[..., 3], 256))
    floats, rows = alpha.dtype.kind == "f", max(1, BAND_PIXELS // alpha.shape[1])
    solid, clear, covered = 1 if floats else np.iinfo(alpha.dtype).max, False, False
    for top in range(0, len(alpha), rows):
        band = np.ascontiguousarray(alpha[top : top + rows])
        if floats and not np.isfinite(band).all():
            return True
        if band.dtype == np.float16:  # compared as bits, which is many times faster
            band, solid = band.view(np.int16), 0x3C00
        seen = band > 0
        if (seen & (band < solid)).any():
            return True
        clear, covered = clear or not seen.all(), covered or bool(seen.any())
    return straight and clear and covered  # a fourth channel of zeros alone is padding


def denoise_with_alpha(
    runner: NetworkRunner,
    color: Operand,
    guides: Sequence[Operand],
    result: Operand,
    mask: Array | None,
    straight: bool,
    advance: Advance,
) -> Noise:
    noisy = values_of(alpha_of(color))
    if (unknown := ~np.isfinite(noisy[..., 0]) | (False if mask is None else ~mask)).any():
        holes.fill([noisy], unknown)
    first, second = part(advance, 0, 0.6, regions=False), part(advance, 0.6, 1, regions=False)
    if straight:  # colour under little alpha counts for little, and under none it may be anything
        given, guides = values_of(color), list(map(host.on_host, guides))
        curve = pixels.SRGB if runner.step.mode == "srgb" else pixels.LINEAR
        if curve is pixels.SRGB:  # coverage averages as light does; read as sRGB, noisy alpha would come out too solid
            runner = replace(runner, step=runner.step._replace(mode="ldr"))
        weighted = Operand(np.where(noisy > 0, evaluate(curve.inverse(SAMPLE), given), 0) * noisy, FLOATS)
        clean = Operand(np.zeros_like(given), FLOATS)
        found = denoise_color(runner, weighted, guides, clean, mask, first)
    else:
        found = denoise_color(runner, color, guides, result, mask, first)
    alpha = _denoised(replace(runner, region=None), noisy, guides, found, second)
    if not np.array_equal(alpha, noisy):
        runner.note("alpha-denoised", "soft alpha was denoised with the colour")
    wanted = runner.wanted
    assign(alpha_of(result).cut(wanted), alpha[wanted])
    if straight:
        visible = (noisy > 0) & (True if mask is None else mask[..., None])
        assign(result.cut(wanted), _straightened(clean.image, alpha, curve, given, visible)[wanted])
    return found


def _straightened(weighted: Array, alpha: Array, curve: pixels.Curve, given: Array, visible: Array) -> Array:
    """Dividing by a small alpha magnifies the errors of both, so the colours seen nearby bound the quotient."""
    color = evaluate(curve.forward(SAMPLE), weighted / np.maximum(alpha, CLEAR))
    seen = np.where(visible & np.isfinite(given), given, np.nan)
    bounded = np.fmin(np.fmax(color, local(np.fmin, seen, COLOR_RADIUS)), local(np.fmax, seen, COLOR_RADIUS))
    return np.select([alpha >= 1, alpha > CLEAR], [color, bounded], np.nan_to_num(given))


def _denoised(runner: NetworkRunner, noisy: Array, guides: Sequence[Operand], found: Noise, advance: Advance) -> Array:
    soft = ((noisy > 0) & (noisy < 1))[..., 0]
    if not soft.any():
        return noisy
    spots = [np.flatnonzero(soft.any(axis=axis)) for axis in (1, 0)]
    window = tuple(slice(max(at[0] - CONTEXT, 0), at[-1] + CONTEXT + 1) for at in spots)
    window = np.s_[:, :] if runner.options.wrap else window
    crop, alpha = noisy[window], noisy.copy()
    if crop.min() < crop.max():
        clean = subgrids.denoised(
            runner, crop, [host.on_host(guide.cut(window)) for guide in guides], SCALE, found.sharing, advance
        )
        clean = clean.clip(local(np.minimum, crop, RANGE_RADIUS), local(np.maximum, crop, RANGE_RADIUS))
        if abs(clean - crop)[soft[window]].mean() >= LEAST_CHANGE:
            alpha[window] = crop + (clean - crop) * float(runner.options.strength)
    return alpha
