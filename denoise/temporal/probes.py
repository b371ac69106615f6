"""Tests a guess at the motion between two frames on a few thousand pixels."""

from itertools import product

import numpy as np

from denoise_kernels.cpu.warp_tables import ALBEDO, DENOISED, KNEE, NOISY, NORMAL
from denoise_kernels.cpu.warps import Field
from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import LN2

from ..arrays.checks import Array
from ..devices.compute import Compute, Pixel
from ..options import Options
from .frame import Frame

FEATURE_GAINS = (0.5,) * 3 + (1.0,) * 4 + (0.5,) * 3
MISMATCH = 0.01
"""A pixel whose features are this squared distance apart counts as half wrong."""
DETAIL, DETAIL_REACH = 0.01, 1.5
"""This squared difference, across this many pixels either way, counts as half an edge."""
FEATURELESS_SHARE = 0.004
"""Frames in which a smaller share of the pixels are edges count as alike."""
BETTER_BESIDE, CERTAIN = 0.05, 3.0
"""A nudge must remove this share of the mismatch, or win by this many standard errors in two ninths of the frame."""
NUDGES = np.array([(0, 0), *((x * n, y * n) for n in (1, 2, 4) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)]).T

_compute = Compute(Options(threads=1))  # so few pixels are not worth a second thread


def spread(frame: Frame, count: int) -> Array:
    """Columns and rows, (2, count), of an even scatter that no pattern in the picture lines up with."""
    return (np.outer([0.7548776662, 0.5698402910], np.arange(count)) % 1 * frame.size[:, None]).astype(np.intp)


def offsets(field: Field, points: Array) -> Array:
    """How far the field moves those pixels."""
    height, width, _ = field.vectors.shape
    vectors = field.vectors[points[1].clip(0, height - 1), points[0].clip(0, width - 1)].T.astype(np.float32)
    with np.errstate(all="ignore"):
        moved = vectors * field.factors[:, None] + field.shift[:, None]
    return np.asarray(np.nan_to_num(moved, nan=1e9).clip(-1e9, 1e9))


def inside(frame: Frame, points: Array) -> Array:
    return np.asarray(((points >= -0.5) & (points <= frame.size[:, None] - 0.5)).all(axis=0))


def features(frame: Frame, points: Array, like: Frame) -> Array:
    """The logarithm of the light as `like` is exposed, alpha and the guides, between pixels: (count, 10)."""
    values, places = np.empty((1, points.shape[1], len(FEATURE_GAINS)), np.float32), points.T[None].astype(np.float32)
    layers = [frame.packed.layers[layer] for layer in (DENOISED, ALBEDO, NORMAL)]
    _compute(_features, [places, *layers, min(like.exposure / frame.exposure / KNEE, 1e30)], [values])
    return np.asarray(values[0])


def _features(place: Pixel, color: Pixel, albedo: Pixel, normal: Pixel, exposure: Expr) -> list[Expr]:
    column, row = place.channels
    (*light, alpha), *guides = (interpolated(image, row, column) for image in (color, albedo, normal))
    values = [*((abs(it) * exposure + 1).log2() * LN2 for it in light), alpha, *guides[0][:3], *guides[1][:3]]
    return [value * gain for value, gain in zip(values, FEATURE_GAINS, strict=True)]


def interpolated(image: Pixel, row: Expr, column: Expr) -> list[Expr]:
    """Every channel of the image at a place between its pixels."""
    top, left = row.floor(), column.floor()

    def channel(number: int) -> Expr:
        a, b, c, d = (image.sampled(y, x, number) for y, x in product((top, top + 1), (left, left + 1)))
        upper, lower = a + (b - a) * (column - left), c + (d - c) * (column - left)
        return upper + (lower - upper) * (row - top)

    return list(map(channel, range(len(image.channels))))


def mismatches(a: Array, b: Array) -> Array:
    """How badly the features of each pixel agree, from 0 to 1."""
    distance = np.square(a - b).sum(axis=-1)
    return np.asarray(distance / (distance + MISMATCH))


def misplaced(source: Frame, target: Frame, onward: Field) -> bool:
    """Whether the picture is found better a little beside where the motion says, as behind a moving pane of glass."""
    points = spread(source, 768)
    moved = points + offsets(onward, points)
    seen = inside(target, moved)
    tried = moved[:, None, seen] + NUDGES[..., None]
    found = features(target, tried.reshape(2, -1), source).reshape(*tried.shape[1:], len(FEATURE_GAINS))
    errors = mismatches(features(source, points[:, seen], source), found)
    gains, (columns, rows) = (errors[0] - errors[1:], points[:, seen] * 3 // source.size[:, None])
    ninths = (columns * 3 + rows)[:, None] == np.arange(9)
    certainty = ((gains @ ninths) / np.sqrt(np.square(gains) @ ninths + 1)).max(axis=0)
    everywhere = gains.sum(axis=1).max() > BETTER_BESIDE * errors[0].sum() + 1
    return bool(everywhere or np.count_nonzero(certainty > CERTAIN) >= 2)


def likeness(source: Frame, target: Frame, onward: Field, back: Field) -> float:
    """How much of the two frames' detail is found in the other, where the motion says: about 0 across a cut."""
    points = spread(source, 2048)
    moved = points + offsets(onward, points)
    seen = inside(target, moved)
    points, moved = points[:, seen], moved[:, seen]
    if seen.mean() < 0.1:
        return 0
    landed = np.rint(moved.clip(0)).astype(np.intp).clip(0, target.size[:, None] - 1)
    returns = np.hypot(*(moved + offsets(back, landed) - points)) < 2
    a, b = (_detail(frame, at, source) for frame, at in ((source, points), (target, moved)))
    edges = np.sum(a * a + b * b, axis=1) / 2
    prior = FEATURELESS_SHARE * len(edges)
    return float((np.sum((a * b).sum(axis=1) * returns) + prior) / (edges.sum() + prior))


def relit(source: Frame, target: Frame, onward: Field) -> float:
    """The median change in the logarithm of the light, over the pixels that are lit in either frame."""
    points = spread(source, 1024)
    a, b = features(source, points, source), features(target, points + offsets(onward, points), source)
    changes = np.abs(a - b)[:, :3].max(axis=1)[(a + b)[:, :3].max(axis=1) > 0.05] / FEATURE_GAINS[0]
    return float(np.median(changes)) if len(changes) > 32 else 0


def shared_noise(a: Frame, b: Frame) -> float:
    """The correlation of the two frames' noise at the same pixels."""
    points = spread(a, 4096)
    there = points + (a.origin - b.origin).astype(np.intp)[:, None]
    if not (seen := inside(b, there)).any():
        return 0
    greens = (frame.packed.layers[:, at[1, seen], at[0, seen], 1] for frame, at in ((a, points), (b, there)))
    first, second = (np.sign(it[NOISY].astype(np.float32) - it[DENOISED]) for it in greens)
    return float(np.mean(first * second) - first.mean() * second.mean())


def slopes(frame: Frame, points: Array, like: Frame, reach: float) -> Array:
    """The differences of the features across `reach` pixels either way, sideways and then down: (2, count, 10)."""
    steps = np.eye(2)[..., None] * reach
    return np.array([features(frame, points + step, like) - features(frame, points - step, like) for step in steps])


def _detail(frame: Frame, points: Array, like: Frame) -> Array:
    """The slopes, shrunk to a length below 1 so that no edge outvotes the rest."""
    both = np.hstack(list(slopes(frame, points, like, DETAIL_REACH)))
    return np.asarray(both / np.sqrt(np.square(both).sum(axis=1, keepdims=True) + DETAIL))
