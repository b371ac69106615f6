"""Judges a guide by its content: whether it is of use, and how its numbers are to be read."""

from typing import Literal

import numpy as np

from .checks import Array, color_channels, on_host
from .samples import Operand, SampleFormat, lattice, plain, values_of

Verdict = Literal["usable", "unsigned", "clipped", "empty", "swapped"]

SAMPLES_PER_SIDE = 32
ENOUGH_VECTORS = 64
NEGATIVE = -0.01
UNIT_TOLERANCE = 0.1
STRAY_SHARE = 0.05
"""This share of vectors may be too long under the right reading, from ringing, JPEG or edges blended with black."""
LENGTH_BINS, FOURS = np.array([0.002, 0.95, 1.05, 2.9], np.float32), np.full(3, 4, np.float32)
CLIPPED_SHARE = 0.15
FAULTS = {"empty": "is all zero", "clipped": "has lost its negative values", "swapped": "looks like a normal"}
LINEAR_HUES = -0.5, 0.25
"""The colour's hues lie in this range if its albedo is linear, where 0 is the linear reading and 1 the sRGB one.
Fog and reflections make a colour paler than its albedo. One that is paler still has been graded, and tells nothing."""
FITTING_CORRELATION = 0.15


def screen(role: str, guide: Operand) -> Operand | str:
    """Returns an albedo or a normal as it is to be read, or else its fault as a phrase from `FAULTS`."""
    image, verdict = guide.image, judge(role, guide.image)
    if verdict in FAULTS:
        return FAULTS[verdict]
    if role == "normal" and on_host(image) and (verdict == "unsigned" or image.dtype.kind == "u"):
        image = _with_neutral_background(image)
    return Operand(image, guide.stored._replace(unsigned_floats=verdict == "unsigned"))


def judge(role: str, image: Array) -> Verdict:
    """An image on a card is fetched whole only if a sample of it looks faulty."""
    judge_host = judge_albedo if role == "albedo" else judge_normal
    if not on_host(image) and (verdict := judge_host(np.asarray(_spread(image, SAMPLES_PER_SIDE)))) not in FAULTS:
        return verdict
    return judge_host(np.asarray(image))


def judge_albedo(image: Array) -> Verdict:
    sample = _spread(image, SAMPLES_PER_SIDE // 2).copy()
    if not (np.count_nonzero(sample) or color_channels(image).any()):
        return "empty"
    return "swapped" if _may_hold_directions(sample) and holds_directions(sample) else "usable"


def _may_hold_directions(sample: Array) -> bool:
    """This rules out most float albedos in a few steps: nothing is negative, and few vectors have unit length."""
    if sample.dtype != np.float32 or sample.shape[2] != 3 or not 0 <= sample.min() <= sample.max() < 1e6:
        return True
    vectors = sample.reshape(-1, 3) - 0.5
    # The bins of the squared lengths are mid grey, short, unit, long, and then black or white.
    _, short, unit, long, *_ = np.bincount(LENGTH_BINS.searchsorted((vectors * vectors) @ FOURS), minlength=4).tolist()
    return bool(unit > short + long)


def holds_directions(image: Array) -> bool:
    """Whether it is beyond doubt a normal, signed or stored as 0..1.

    One colour may have unit length by chance, as a grey of 0.8 does when it is read as 0..1. So the unit vectors
    must also have negative components, or if stored as 0..1, point in many directions.
    """
    vectors = _foreground(image) if image.shape[2] == 3 else np.empty((0, 3))
    with np.errstate(all="ignore"):
        if len(negative := vectors[(vectors < -UNIT_TOLERANCE).any(axis=1)]):
            unit = _unit(negative)
            return len(negative) > len(vectors) / 2 or bool(unit.mean() > 0.3 and unit.sum() > 0.02 * len(vectors))
        unit = _unit(vectors * 2 - 1)
    return bool(unit.sum() > len(vectors) / 2) and len(np.unique(np.round(vectors[unit] * 8), axis=0)) >= 8


def _unit(vectors: Array) -> Array:
    return np.asarray(abs(np.square(vectors).sum(axis=1) - 1) < 0.04)


def judge_normal(image: Array) -> Verdict:
    """An image without negatives may still be signed, as of a wall that faces the camera.

    A normal is a unit vector, or shorter where a pixel averages several, and never longer. So the reading
    under which the lengths make more sense decides, with the background left out.
    """
    floats = image.dtype.kind == "f"
    if floats and np.count_nonzero(_spread(image, 8) < -0.25) > 3:  # One bad pixel or ringing gives fewer.
        return "usable"
    vectors = _foreground(_spread(image, SAMPLES_PER_SIDE))
    if len(vectors) < ENOUGH_VECTORS:  # a small object
        if not color_channels(image).any():
            return "empty"
        vectors = _foreground(color_channels(image))
    if vectors.shape[1] != 3 or not vectors.size:
        return "usable"
    with np.errstate(all="ignore"):
        signed, unsigned = (np.linalg.norm(reading, axis=1) for reading in (vectors, vectors * 2 - 1))
    long_signed, long_unsigned = (np.mean(length > 1 + UNIT_TOLERANCE) for length in (signed, unsigned))
    unit_signed, unit_unsigned = (np.mean(abs(length - 1) < UNIT_TOLERANCE) for length in (signed, unsigned))
    poorly_signed = long_signed > STRAY_SHARE or unit_signed < 0.5  # fur has few unit vectors under either reading
    if unit_unsigned > max(unit_signed, 0.5):
        return "unsigned" if floats else "usable"
    if floats and np.mean((vectors < NEGATIVE).any(axis=1)) > STRAY_SHARE:
        return "usable"
    if poorly_signed and long_unsigned < STRAY_SHARE:
        return "unsigned" if floats else "usable"
    # Edges shorten vectors too, but clipping also leaves exact zeros beside components that vary.
    cut = vectors[(signed < 1 - UNIT_TOLERANCE) & (vectors == 0).any(axis=1)]
    with np.errstate(all="ignore"):  # A plane that is blurred against the sky has vectors of every length.
        faces_one_way = np.linalg.norm((vectors / signed[:, None]).mean(axis=0)) > 0.999
    clipped = len(cut) > CLIPPED_SHARE * len(vectors) and not faces_one_way and (vectors < NEGATIVE).sum() <= 3
    return "clipped" if clipped else "usable"


def _with_neutral_background(normal: Array) -> Array:
    """A normal stored as 0..1, with mid grey where it was black, which would read as (-1, -1, -1)."""
    if normal.shape[2:] not in ((3,), (4,)) or _spread(normal, 4 * SAMPLES_PER_SIDE).any(axis=2).all():
        return normal
    black = (normal[..., 0] == 0) & (normal[..., 1] == 0) & (normal[..., 2] == 0)
    if not black.any():
        return normal
    neutral = normal.copy()
    neutral[black] = 0.5 if normal.dtype.kind == "f" else np.iinfo(normal.dtype).max // 2 + 1
    return neutral


def albedo_is_linear(albedo: Array, color: Operand) -> bool:
    """Whether an integer albedo holds linear values rather than sRGB. Both are on the host, and `color` reads linear.

    Light is albedo times lighting, so where the surface changes hue the colour changes as much, whatever the shading.
    The reading that predicts those changes wins. A picture without changes of hue keeps the usual reading, sRGB.
    """
    readings = (Operand(albedo, SampleFormat(albedo.dtype, srgb=srgb)) for srgb in (False, True))
    linear, srgb, light = np.broadcast_arrays(*(thumbnail(image, 64) for image in (*readings, color)))
    unclipped = (linear > 0.03) & (linear < 0.99) & (light > 0)
    if color.image.dtype.kind == "u":  # Clipped samples make a colour paler.
        white = color_channels(lattice(color.image, 256)) == np.iinfo(color.image.dtype).max
        unclipped &= thumbnail(plain(white.astype(np.float32)), 64) < 0.3
    logs = (np.log(np.where(unclipped, image, np.nan)) for image in (linear, srgb, light))
    linear, srgb, light = (_steps(log - np.roll(log, 1, axis=2)) for log in logs)
    telling = abs(srgb - linear) > 0.2
    towards_srgb = (light - linear)[telling] / (srgb - linear)[telling]
    return len(towards_srgb) >= ENOUGH_VECTORS and bool(LINEAR_HUES[0] < np.median(towards_srgb) < LINEAR_HUES[1])


def shows_same_view(guide: Operand, color: Operand) -> bool:
    """Whether a guide's edges lie where those of a colour of its size do. Both are on the host."""
    return _likeness(guide, _outline(color, 128), 128) > FITTING_CORRELATION


def is_upside_down(guide: Operand, color: Operand) -> bool:
    """Whether its edges fit the colour's only once it is flipped. In heavy noise they fit neither way."""
    outline = _outline(color, 64)
    if (upright := _likeness(guide, outline, 64)) > FITTING_CORRELATION / 2:
        return False
    by_chance = 8 / (len(outline) + 1) ** 0.5  # A small picture has few edges, which may fit by chance.
    return bool(_likeness(guide.cut(np.s_[::-1]), outline, 64) > max(FITTING_CORRELATION, by_chance) + max(upright, 0))


def _outline(color: Operand, side: int) -> Array:
    light = thumbnail(color, side).clip(0)
    return _steps(_edges(light / (light + light.mean() + 1e-30))).ravel()


def _likeness(guide: Operand, outline: Array, side: int) -> float:
    """The correlation of the guide's edges with a colour's."""
    own = _steps(_edges(thumbnail(guide, side))).ravel()
    return float(own @ outline / (np.linalg.norm(own) * np.linalg.norm(outline) + 1e-300))


def _edges(image: Array) -> Array:
    change = abs(np.diff(image, axis=0))[:, 1:] + abs(np.diff(image, axis=1))[1:]
    return np.asarray(np.sqrt(change @ np.ones((change.shape[2], 1))))


def thumbnail(operand: Operand, side: int) -> Array:
    """Means over boxes of at least 2x2 pixels, at most `side` of them along each side. Bad pixels count as zero."""
    sample = values_of(Operand(lattice(operand.image, 4 * side), operand.stored))
    sample[~np.isfinite(sample)] = 0
    down, across = (min(size, max(2, -(-size // side))) for size in sample.shape[:2])
    rows, columns = len(sample) // down, sample.shape[1] // across
    bands = sample[: rows * down, : columns * across].reshape(rows, down, columns, across, -1).sum(1, np.float64)
    return np.asarray(np.einsum("yxbc->yxc", bands) / (down * across))


def _steps(image: Array) -> Array:
    """The differences between neighbouring pixels, down and across, as rows."""
    return np.concatenate([np.diff(image, axis=axis).reshape(-1, image.shape[2]) for axis in (0, 1)])


def _spread(image: Array, per_side: int) -> Array:
    return lattice(color_channels(image), per_side)


def _foreground(image: Array) -> Array:
    """Returns the pixels as rows, integers as 0..1, without the black and the mid grey that stand for no surface."""
    full = 1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max
    grey = (image > 0.49 * full) & (image < 0.51 * full)
    with np.errstate(all="ignore"):
        return np.asarray(image[image.any(axis=2) & ~grey.all(axis=2)].astype(np.float32) / full)
