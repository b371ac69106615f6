"""Estimates motion where the renderer gave none, from coarse to fine on a reduced frame.

At each level, a pixel first takes over the motion of one nearby if that fits better, which carries fast things and
their outlines. Lucas and Kanade's least squares then refine it, while ties between pixels smooth it up to its edges.
The constants were chosen on the sample animation and the quality benchmark's tuning scenes.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from denoise_kernels.cpu.warp_tables import ALBEDO, DENOISED, GREY, NORMAL
from denoise_kernels.cpu.warps import Field
from denoise_kernels.expressions import Expr
from denoise_kernels.programs import COLUMN, ROW, filtered

from ..arrays.checks import Array
from ..devices.compute import Compute, Formula, Pixel
from .frame import Frame
from .motion import stillness
from .probes import interpolated

LONGEST_SIDE, COARSEST_SIDE = 640, 24
"""The finest level is no larger than the first, and the coarsest no larger than the second."""
GUIDED_GAINS, UNGUIDED_GAINS = (0.45, 0.3, 0.1, 0.1), (0.3,) * 4
"""These weigh the features: the light, the albedo and two axes of the normal, or else R, G, B and alpha."""
BORROWING_REACH, CLEARLY_BETTER = 4, 0.9
"""A pixel takes over the motion from this far away, if that leaves less than this share of the mismatch."""
MISMATCH = 1e-3
"""A pixel whose features are this squared distance apart counts as half wrong."""
REFINEMENTS = 3
LEAST_NOISE = 1e-4
"""Each pixel counts inversely to its squared error, which is taken to be at least this."""
STIFFNESS, FINAL_STIFFNESS = 0.03, 0.24
"""Weak ties let the motion move to where it belongs. Strong ones then take the noise out, on the finest level."""
TIE_REACHES, EDGE_PIXELS = (1, 4, 2, 1), 0.2
"""Each round ties pixels this far apart. Where their motions differ by more than the second, the tie gives way."""
EVENING_REACHES, ALIKE_PIXELS = (3, 6), 0.35
"""At the end, each motion is averaged with those this far away that differ from it by no more than about the second.
On fine texture, the equations outweigh the ties, and leave the motion mottled with the texture's noise."""
JITTER = 0.4
"""When the camera stands, smaller motion than this, in pixels of the reduced frame, only follows the noise."""
BINOMIAL = 0.25, 0.5, 0.25

Planes = tuple[Expr, ...]


def estimate(compute: Compute, earlier: Frame, later: Frame) -> tuple[Field, Field]:
    """Onward and back, from the part of the picture that both frames cover."""
    start = np.maximum(earlier.origin, later.origin).astype(int)
    stop = np.minimum(earlier.origin + earlier.size, later.origin + later.size).astype(int)
    if (stop <= start).any():
        return stillness(earlier, later), stillness(later, earlier)
    step = -(-int((stop - start).max()) // LONGEST_SIDE)

    def pyramid(frame: Frame) -> list[Array]:
        (left, top), (right, bottom) = (corner - frame.origin.astype(int) for corner in (start, stop))
        layers = frame.packed.layers[:, top:bottom, left:right]
        levels = [_reduced(compute, layers, step, earlier.exposure / frame.exposure, frame.guided)]
        while max(levels[-1].shape[:2]) > COARSEST_SIDE:
            smooth = _planes(compute, _smoothed, [levels[-1]], levels[-1].shape)[::2, ::2]
            levels.append(np.ascontiguousarray(smooth.transpose(2, 0, 1)).transpose(1, 2, 0))
        return levels

    pyramids = {frame: pyramid(frame) for frame in (earlier, later)}

    def field(source: Frame, target: Frame) -> Field:
        flow = _flow(compute, pyramids[source], pyramids[target])
        for reach in EVENING_REACHES:  # reducing a frame averages its noise, so less counts as alike then
            flow = _planes(compute, _evened, [flow, ALIKE_PIXELS / step, reach], flow.shape)
        distance = np.hypot(flow[..., 0], flow[..., 1])
        if np.median(distance) < JITTER / 2:
            flow[distance < JITTER] = 0
        left, top = map(float, (source.origin - start + 0.5) / step - 0.5)
        vectors = np.empty((*source.size[::-1], 2), np.float16)
        compute(_enlarged, [flow, 1 / step, top, left], [vectors[..., 0], vectors[..., 1]])
        return Field(vectors, np.ones(2, np.float32), source.origin - target.origin)

    return field(earlier, later), field(later, earlier)


def _reduced(compute: Compute, layers: Array, step: int, exposure: float, guided: bool) -> Array:
    """The mean features of each square of `step` pixels, from up to three of its rows and columns."""
    _, height, width, _ = layers.shape
    taps, rows = sorted({step * sixths // 6 for sixths in (1, 3, 5)}), -(-height // step)
    picked = [layers[layer, min(top, height - 1) :: step] for top in taps for layer in (DENOISED, ALBEDO, NORMAL)]
    wide = _planes(compute, _mean_features, [float(exposure), guided, *picked], (rows, width, 4))
    columns = [wide[:, min(left, width - 1) :: step] for left in taps]
    return _planes(compute, _mean, columns, (rows, -(-width // step), 4))


def _flow(compute: Compute, sources: Sequence[Array], targets: Sequence[Array]) -> Array:
    """How far each pixel of the finest source is from its place in the finest target, across and down."""
    flow = np.zeros((1, 1, 2), np.float32)
    for source, target in zip(sources[::-1], targets[::-1], strict=True):
        height, width, _ = source.shape
        flow = _planes(compute, _enlarged, [flow, 0.5, 0.0, 0.0], (height, width, 2))
        if source is not sources[0]:  # on the finest level it gains too little for its time
            flow = _planes(compute, _borrowed, [flow, source, target], flow.shape)
        for number in range(REFINEMENTS):
            equations = _planes(
                compute, _equations, [flow, source, target, height - 1.0, width - 1.0], (height, width, 5)
            )
            stiffness = FINAL_STIFFNESS if number and source is sources[0] else STIFFNESS
            for reach in TIE_REACHES:
                flow = _planes(compute, _solved, [flow, equations, stiffness, reach], flow.shape)
    return flow


def _planes(compute: Compute, formula: Formula, arguments: Sequence[Any], shape: Sequence[int]) -> Array:
    """The formula's `Planes` as one image, stored channel by channel, which programs read and write fastest."""
    planes = np.empty((shape[2], *shape[:2]), np.float32)
    compute(formula, arguments, list(planes))
    return planes.transpose(1, 2, 0)


def _mean_features(exposure: Expr, guided: bool, *images: Pixel) -> Planes:
    """The images are the colour, albedo and normal of one row of each square, then those of the next."""
    rows = [_features(exposure, guided, *images[at : at + 3]) for at in range(0, len(images), 3)]
    return _averaged(rows)


def _features(exposure: Expr, guided: bool, color: Pixel, albedo: Pixel, normal: Pixel) -> list[Expr]:
    """The guides have the detail, and the denoised light has what they miss, such as the sky."""
    light = [1 - GREY / (abs(value) * exposure + GREY) for value in color.channels[:3]]
    if guided:
        values = [light[1], albedo.channels[1].clipped(0, 1).sqrt(), *(it.clipped(-1, 1) for it in normal.channels[:2])]
    else:
        values = [*light, color.channels[3].clipped(0, 1)]
    gains = GUIDED_GAINS if guided else UNGUIDED_GAINS
    return [value * gain for value, gain in zip(values, gains, strict=True)]


def _mean(*images: Pixel) -> Planes:
    return _averaged([image.channels for image in images])


def _averaged(pixels: Sequence[Sequence[Expr]]) -> Planes:
    return tuple(reduce(Expr.__add__, values) / len(pixels) for values in zip(*pixels, strict=True))


def _smoothed(image: Pixel) -> Planes:
    return tuple(filtered(filtered(it, BINOMIAL), BINOMIAL) for it in image.channels)


def _enlarged(flow: Pixel, ratio: Expr, top: Expr, left: Expr) -> Planes:
    return tuple(it / ratio for it in interpolated(flow, ROW * ratio + top, COLUMN * ratio + left))


def _borrowed(flow: Pixel, source: Pixel, target: Pixel) -> Planes:
    """The pixel's own motion or that of one nearby, whichever fits best around it."""

    def mismatch(motion: Sequence[Expr]) -> Expr:
        errors = _errors(source, target, *motion)
        return _windowed(1 - MISMATCH / (_dot(errors, errors) + MISMATCH))

    best, least = flow.channels, mismatch(flow.channels) * CLEARLY_BETTER
    for motion in _around(flow, BORROWING_REACH):
        found = mismatch(motion)
        best = [least.if_at_most(found, old, new) for old, new in zip(best, motion, strict=True)]
        least = least.at_most(found)
    return tuple(best)


def _equations(flow: Pixel, source: Pixel, target: Pixel, last_row: Expr, last_column: Expr) -> Planes:
    """The normal equations of the motion: the matrix as xx, xy and yy, and then the right side as x and y.

    Each pixel's errors are taken to be linear about its own motion. One that leaves the picture has no say.
    """
    (u, v), errors = flow.channels, _errors(source, target, *flow.channels)
    halfway = [value + error / 2 for value, error in zip(source.channels, errors, strict=True)]
    across, down = ([(it.at(y, x) - it.at(-y, -x)) / 2 for it in halfway] for y, x in ((0, 1), (1, 0)))
    row, column, squared = ROW + v, COLUMN + u, _dot(errors, errors)
    margin = row.at_most(last_row - row).at_most(column).at_most(last_column - column)
    weight = (margin + 1).clipped(0, 1) / ((squared + _windowed(squared)) / 2 + LEAST_NOISE)
    xx, xy, yy = (_dot(a, b) * weight for a, b in ((across, across), (across, down), (down, down)))
    x, y = xx * u + xy * v - _dot(across, errors) * weight, xy * u + yy * v - _dot(down, errors) * weight
    return tuple(map(_windowed, (xx, xy, yy, x, y)))


def _solved(flow: Pixel, equations: Pixel, stiffness: Expr, reach: int) -> Planes:
    """Solves each pixel's equations, with ties to the motions of four pixels that are `reach` away."""
    (xx, xy, yy, x, y), others = equations.channels, _around(flow, reach)
    gaps = (list(map(Expr.__sub__, motion, flow.channels)) for motion in others)
    ties = [stiffness / (_dot(gap, gap) + EDGE_PIXELS**2).sqrt() for gap in gaps]
    total = reduce(Expr.__add__, ties)
    xx, yy = xx + total, yy + total
    x, y = x + _dot(ties, [u for u, _ in others]), y + _dot(ties, [v for _, v in others])
    inverse = 1 / (xx * yy - xy * xy).at_least(total * total)  # which it is, but for rounding
    return (yy * x - xy * y) * inverse, (xx * y - xy * x) * inverse


def _evened(flow: Pixel, alike: Expr, reach: int) -> Planes:
    motions = [[it.at(*offset) for it in flow.channels] for offset in product((-reach, 0, reach), repeat=2)]
    gaps = (list(map(Expr.__sub__, motion, flow.channels)) for motion in motions)
    squares = (_dot(gap, gap) / (alike * alike) for gap in gaps)
    weights = [1 / (1 + square * square) for square in squares]
    return tuple(_dot(weights, values) / reduce(Expr.__add__, weights) for values in zip(*motions, strict=True))


def _around(flow: Pixel, reach: int) -> list[list[Expr]]:
    return [[it.at(*offset) for it in flow.channels] for offset in ((0, reach), (0, -reach), (reach, 0), (-reach, 0))]


def _errors(source: Pixel, target: Pixel, across: Expr, down: Expr) -> list[Expr]:
    return list(map(Expr.__sub__, interpolated(target, ROW + down, COLUMN + across), source.channels))


def _windowed(value: Expr) -> Expr:
    return filtered(filtered(value, BINOMIAL), BINOMIAL, 2)


def _dot(a: Sequence[Expr], b: Sequence[Expr]) -> Expr:
    return reduce(Expr.__add__, map(Expr.__mul__, a, b))
