"""Tells whether neighbouring pixels share their noise, from a small crop that holds a lot of it.

Fourth differences of independent noise are as large between neighbours as between pixels two apart; those of
shared noise are smaller. So are those of fine detail, which is why only pixels with smooth guides count, and why
the network has to confirm that it leaves this noise in.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, SCALE, evaluate

from ...arrays.checks import Array
from ...arrays.samples import FLOATS, Operand, values_of
from ...models.modes import MODES
from ..runner import NetworkRunner
from .bad_pixels import ABSURD

CROP, SMALLEST_SIDE, SEARCH_SIDE = 48, 16, 48
# Tuned on the "tune" scenes of the quality benchmark.
SMOOTH_GUIDE = 0.1
FEWEST_PIXELS = 100
SHARED_RATIO = 0.72
"""Independent noise gives 0.85 to 1, tent and Mitchell filters about 0.6, and Mitsuba's Gaussian under 0.5."""
WIDE_RATIOS = 0.42, 0.56
"""A filter this wide calms noise, so such roughness here is detail. An enlarged render gives about 0.33."""
FAINT, FIREFLIES = 0.06, 1.4
"""Roughness below the first is not worth the extra runs, and above the second it is mostly fireflies."""
TEXTURE_SHARE, FAINT_ON_TEXTURE = 0.1, 0.3
"""Where the albedo has this share of the colour's roughness, faint roughness may be texture and not noise."""
UNGUIDED_RATIO, UNGUIDED_FAINT = 0.56, 0.5
"""Without both guides, clean fur measures just like shared noise, so even a plain case only gets a notice."""
LEFT_IN = 0.9
"""The network leaves the noise in if it changes the crop by less than this share of what it changes the sub-grids."""


def sharing_of(ratio: float) -> float:
    return float(np.interp(ratio, (0.38, 0.48, 0.6, SHARED_RATIO), (0.2, 0.175, 0.115, 0.095)))


def assess(runner: NetworkRunner, images: Sequence[Operand]) -> float:
    """How much of each pixel's noise lies in each neighbour, which is zero if the noise is independent."""
    wanted, side = runner.options.noise, min(images[0].image.shape[:2])
    if wanted == "independent" or side < SMALLEST_SIDE:
        return sharing_of(0.5) if wanted == "correlated" and side >= 2 else 0
    with np.errstate(all="ignore"):
        window = _noisiest_window(images)
        color, *guides = crops = [_finite(values_of(image.cut(window))) for image in images]
        light = np.sqrt(np.maximum(color.mean(axis=2), 0))
        near, far, level = abs(_differences(light, 1)), abs(_differences(light, 2)), light[2:-2, 2:-2] + 1e-30
        counted = (near > 1e-3 * level) & (far > 0)
        if np.count_nonzero(counted) < FEWEST_PIXELS:
            return sharing_of(0.5) if wanted == "correlated" else 0
        for guide in guides:
            counted &= abs(_differences(guide, 2)).sum(axis=2) < SMOOTH_GUIDE
        enough = np.count_nonzero(counted) >= FEWEST_PIXELS
        ratio, roughness = (_middle(it[counted]) for it in (near / far, far / level)) if enough else (0.5, 0)
        guided = len(guides) == 2
        suspect = guided and roughness > FAINT and ratio < SHARED_RATIO
        suspect = suspect and not (roughness > FIREFLIES and WIDE_RATIOS[0] < ratio < WIDE_RATIOS[1])
        if suspect and roughness < FAINT_ON_TEXTURE:
            surface = np.sqrt(np.maximum(guides[0].mean(axis=2), 0))
            texture = abs(_differences(surface, 2)) / (surface[2:-2, 2:-2] + 1e-3)
            suspect = _middle(texture[counted]) < TEXTURE_SHARE * roughness
    if wanted == "correlated" or (suspect and _left_in(runner, crops)):
        return sharing_of(ratio)
    if not guided and ratio < UNGUIDED_RATIO and roughness > UNGUIDED_FAINT:
        runner.monitor.note(
            "correlated-suspected",
            "neighbouring pixels may share their noise, which without both guides cannot be told from fine detail; "
            "if noise remains, set noise to 'correlated'",
        )
    return 0


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, 0)


def _middle(values: Array) -> float:
    return float(np.partition(values, values.size // 2)[values.size // 2]) if values.size else 0.0


def _differences(image: Array, step: int) -> Array:
    """Second differences along both axes, which cancel ramps, and edges that run along either."""
    for _ in range(2):
        end = len(image) - 2
        image = (image[2 - step : end - step] + image[2 + step : end + step] - 2 * image[2:end]).swapaxes(0, 1)
    return image


def _noisiest_window(images: Sequence[Operand]) -> tuple[slice, slice]:
    """Where pixels two apart differ most for their brightness, and their guides do not. Its sides are even."""
    height, width = images[0].image.shape[:2]
    step_y, step_x = max(1, height // SEARCH_SIDE), max(1, width // SEARCH_SIDE)

    def spots(image: Operand, offset: int) -> Array:
        values = values_of(image.cut(np.s_[::step_y, offset : width - 4 + offset : step_x]))
        return np.asarray(values[..., 0] + values[..., values.shape[2] // 2] + values[..., -1])

    left, middle, right = (spots(images[0], offset) for offset in (0, 2, 4))
    brightness = abs(left) + abs(middle) + abs(right)
    # A step or a ramp goes one way; noise often turns back.
    turn = np.minimum(abs(middle - left), abs(middle - right)) * ((middle > left) == (middle > right))
    roughness = np.sqrt(_finite(turn / (brightness + 0.1 * _middle(brightness[brightness > 0]))))
    for guide in images[1:]:
        roughness *= np.where(abs(spots(guide, 0) - spots(guide, 2)) < SMOOTH_GUIDE / 2, 1, 0.1)
    radius = min(max(1, CROP // 2 // max(step_y, step_x)), 6)
    row, column = np.unravel_index(_box_sums(roughness, radius).argmax(), roughness.shape)

    def span(centre: int, size: int) -> slice:
        length = min(CROP, size - size % 2)
        start = min(max(centre - length // 2, 0), size - length)
        return slice(start, start + length)

    return span(int(row) * step_y, height), span(int(column) * step_x + 2, width)


def _box_sums(plane: Array, radius: int) -> Array:
    for _ in range(2):
        padded = plane[np.arange(-radius - 1, len(plane) + radius).clip(0, len(plane) - 1)].cumsum(axis=0)
        plane = (padded[2 * radius + 1 :] - padded[: len(plane)]).T
    return plane


def _left_in(runner: NetworkRunner, crops: Sequence[Array]) -> bool:
    """In one run: the crop, and beside it its 2x2 sub-grids, mirrored so that they join without seams."""
    encoding, color = MODES[runner.step.mode].encoding, crops[0]
    level = _middle(color[color > 0]) or 1
    color[color.astype(float) > ABSURD * level] = 0
    scale = min(pixels.MIDDLE_GREY / level, 1e37) if encoding.unbounded else 1.0
    height, width = color.shape[:2]
    down, across = (np.r_[0:size:2, size - 1 : 0 : -2] for size in (height, width))
    pairs = [Operand(np.concatenate([crop, crop[down][:, across]], axis=1), FLOATS) for crop in crops]
    result = np.empty_like(pairs[0].image)
    replace(runner.part(0, 0), region=None, timings=None, mirrored=False, wrapped=False).run(
        pairs, Operand(result, FLOATS), scale
    )
    before, after = (evaluate(encoding.encode(SAMPLE * SCALE), image, scale) for image in (pairs[0].image, result))
    change = abs(after - before)
    return bool(change[:, :width].mean() < LEFT_IN * change[:, width:].mean())
