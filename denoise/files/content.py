"""Measures pixels, to tell light from the guides and data that renderers save beside it."""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays.checks import Array
from ..arrays.guides import holds_directions, judge_normal, thumbnail
from ..arrays.samples import Operand, SampleFormat, lattice, values_of
from .names import Role

PATCH_SIDE = 8
PATCHES_PER_SIDE = 32
GRAIN = 0.001
"""A patch is grainy if most of its pixels depart from a smooth surface by this share, twice a half float's rounding."""
NOISY_SHARE = 0.2
"""A picture is noisy if this share of its patches with any detail is grainy. Edges alone make a few grainy."""
RENDER_SHARE = 0.75
"""Render noise reaches this share even at 1,024 samples. Most textured passes leave more of their surfaces plain."""
SMOOTH_WEIGHT = 0.2
"""A patch of a smooth gradient counts this much in that share, so that a wide sky does not hide a noisy ground."""
ROUNDING = 1e-6
"""A pass that Cycles makes by subtraction is left with values of either sign up to this, where it has no light."""
WILD = 1e15
"""Cryptomatte stores hashes as floats, so many are above this. Unlike light, they repeat from pixel to pixel."""


class Content:
    """One layer, measured in small patches that are spread evenly over it. Layers of one size are sampled alike."""

    def __init__(self, image: Array, srgb: bool) -> None:
        self.operand, self.size = Operand(image, SampleFormat(image.dtype, srgb=srgb)), image.shape[:2]

    @cached_property
    def patches(self) -> Array:
        """Linear values, as (patch, row, column, channel). Bad pixels count as zero."""
        height, width = (min(PATCH_SIDE, side) for side in self.size)
        down, across = (max(PATCH_SIDE, -(-side // PATCHES_PER_SIDE)) for side in self.size)
        windows = sliding_window_view(self.operand.image[..., :3], (height, width), (0, 1))[::down, ::across]
        stacked = windows.transpose(0, 1, 3, 4, 2).reshape(-1, width, windows.shape[2])
        values = np.nan_to_num(values_of(Operand(stacked, self.operand.stored)), posinf=0, neginf=0)
        return np.asarray(values, np.float64).reshape(-1, height, width, values.shape[2])

    @cached_property
    def detail(self) -> Array:
        """For each patch, how far its squares of 2x2 pixels depart from a plane, as a share of their brightness."""
        light = np.abs(self.patches).sum(axis=3)
        a, b, c, d = light[:, :-1, :-1], light[:, :-1, 1:], light[:, 1:, :-1], light[:, 1:, 1:]
        return np.asarray((a - b - c + d) / (a + b + c + d + 1e-300)).reshape(len(light), -1)

    @cached_property
    def grain(self) -> Array:
        """The median detail of each patch, which an edge through the patch leaves at zero."""
        return np.asarray(np.median(np.abs(self.detail), axis=1)) if self.detail.size else np.zeros(len(self.detail))

    @property
    def blank(self) -> bool:
        """Whether it is one colour all over."""
        image = self.operand.image[..., :3]
        return all((part == image[0, 0]).all() for part in (lattice(image, 16), image))

    @property
    def grey(self) -> bool:
        return bool((self.patches == self.patches[..., :1]).all())

    @property
    def noisy(self) -> bool:
        """Whether it has grain, from noise or a fine texture, or is too small an object for the patches to tell."""
        return self._is_grainy_in(NOISY_SHARE)

    @property
    def noisy_all_over(self) -> bool:
        return self._is_grainy_in(RENDER_SHARE)

    def _is_grainy_in(self, share: float) -> bool:
        """Pixels that stand alone on black count as grain, since most samples of a dim render may find no light."""
        if self.blank:
            return False
        varying = np.ptp(self.patches, axis=(1, 2)).any(axis=1)
        weights = np.where((np.abs(self.detail) > GRAIN).any(axis=1), 1, SMOOTH_WEIGHT)[varying]
        lit = np.asarray(self.patches.any(axis=3))
        alone = lit[:, 1:-1, 1:-1] & ~(lit[:, :-2, 1:-1] | lit[:, 2:, 1:-1] | lit[:, 1:-1, :-2] | lit[:, 1:-1, 2:])
        return bool(np.count_nonzero((self.grain > GRAIN) | alone.any(axis=(1, 2))) >= share * weights.sum())

    @property
    def data(self) -> str | None:
        """What it holds, if that cannot be light."""
        patches = self.patches
        if self.operand.image.dtype.kind != "f" or len(used := patches[patches.any(axis=(1, 2, 3))]) == 0:
            return None
        wild = np.abs(used[..., 0]) > WILD
        if wild.mean() > 0.1 and np.mean((used[..., 0] == np.roll(used[..., 0], 1, axis=2))[wild]) > 0.5:
            return "IDs"
        could_be_fractions = used[np.abs(used) < 2 ** np.finfo(self.operand.image.dtype).nmant]
        if self.grey and (used == np.round(used)).all() and len(np.unique(could_be_fractions)) > 3:
            return "whole numbers, such as IDs or sample counts"
        # Spectral noise cancels within a patch, a colour outside the gamut is far less negative than it is positive,
        # and a pixel filter's negative lobes are too thin to fill a patch.
        means = used.mean(axis=(1, 2))
        negative = -means.min(axis=1) > np.maximum(0.7 * means.max(axis=1), ROUNDING)
        filled = negative & (np.mean(used < 0, axis=(1, 2)).max(axis=1) > 0.5)
        return "signed vectors" if negative.mean() > 0.25 and filled.mean() > 0.1 else None

    def as_grainy_as(self, other: "Content") -> float:
        """The share of the other's grainy patches in which this has at least half as much grain."""
        grainy = other.grain > GRAIN
        return float(np.count_nonzero(grainy & (self.grain > other.grain / 2)) / max(1, grainy.sum()))

    def shares_grain_with(self, other: "Content") -> bool:
        """Whether its grain shows in the other, as an albedo's texture does in the picture."""
        agreement = (np.sign(self.detail) * np.sign(other.detail))[self.grain > GRAIN]
        return bool(agreement.sum() > 0.05 * agreement.size)

    def same_light_as(self, other: "Content") -> bool:
        """Whether the two agree when their noise is averaged out. Denoisers drop fireflies, so those are clipped."""
        ours, theirs = (np.maximum(thumbnail(it.operand, 64), 0) for it in (self, other))
        level = np.quantile(ours, 0.9) or ours.max() or 1
        # A title or a flare that was composited over the other is small, but far outside the range of the light there.
        around = sliding_window_view(np.pad(ours, [(2, 2), (2, 2), (0, 0)], "edge"), (5, 5), (0, 1))
        added = (theirs > 2 * around.max(axis=(3, 4)) + level / 5) | (theirs < around.min(axis=(3, 4)) / 2 - level / 20)
        clipped = (Operand(np.minimum(it, 2 * level), SampleFormat(it.dtype)) for it in (ours, theirs))
        ours, theirs = (thumbnail(it, 6) for it in clipped)
        typical, worst = np.quantile(abs(ours - theirs) / (ours + theirs + 0.1 * level), (0.5, 0.9))
        return bool(typical < 0.06 and worst < 0.2 and added.mean() < 0.002)


def holds_pass(role: Role, content: Content, picture: Content | None) -> bool:
    """Whether pixels bear out a name that suggests this role, rather than being a render that happens to have it.

    `picture` is the render that they would belong to, if there is one. Without it, whatever may be a noisy render
    counts as one, since a textured albedo cannot be told from that.
    """
    if content.data or holds_directions(lattice(content.operand.image[..., :3], 64)):
        return True
    if content.blank:
        return picture is not None
    match role:
        case "normal":
            return _may_be_normal(content) and (picture is not None or not content.noisy)
        case "scalar" if content.grey and picture:
            return not (picture.grey and content.as_grainy_as(picture) > 0.7)
        case "scalar":  # IDs may also be saved in flat false colours
            return not content.noisy and (content.grey or _flat(content))
        case "motion" | "vector":
            return not content.noisy or _has_constant_channel(content)
        case _ if picture:
            foreign = content.same_light_as(picture) or not content.shares_grain_with(picture)
            return not (foreign and content.as_grainy_as(picture) > 0.7)
    return not content.noisy


def is_part_of(content: Content, picture: Content) -> bool:
    """Whether it is nowhere brighter than the picture, as any light that adds up to the picture is."""
    return _brighter_share(content, picture) < 0.01


def is_unlit(content: Content, picture: Content) -> bool:
    """Whether it is a surface's colour rather than light.

    A light pass is a part of the picture, so it is nowhere brighter, unless the colour has been divided out of it.
    Then it is as noisy as the picture.
    """
    brighter = _brighter_share(content, picture)
    return bool(brighter > 0.05 and np.mean(content.patches > 1.05) < 0.02 and content.as_grainy_as(picture) < 0.7)


def _brighter_share(content: Content, picture: Content) -> float:
    return float(np.mean(content.patches > 1.05 * picture.patches + 0.001))


def _may_be_normal(content: Content) -> bool:
    """Normals that were averaged or clipped are too short, but under one reading they are never too long."""
    image = content.operand.image
    if image.shape[2] == 1 or (content.grey and not _flat(content)):
        return False
    if np.mean(content.patches < -0.1) > 0.02 or judge_normal(image) in ("unsigned", "clipped"):
        return True
    stored = values_of(Operand(lattice(image, 64), SampleFormat(image.dtype))).astype(np.float64)
    vectors = stored[stored.any(axis=2)]
    signed, unsigned = (np.linalg.norm(reading, axis=1) for reading in (vectors, vectors * 2 - 1))
    return bool(np.sum(abs(signed - 1) < 0.02) > len(vectors) / 2 or np.sum(unsigned > 1.1) <= 0.05 * len(vectors))


def _flat(content: Content) -> bool:
    """Whether nearly all neighbours are equal."""
    patches = content.patches[content.patches.any(axis=(1, 2, 3))]
    equal = (patches[:, 1:, 1:] == patches[:, :-1, :-1]).all(axis=3)
    return bool(equal.sum() >= 0.7 * equal.size)


def _has_constant_channel(content: Content) -> bool:
    """UV and motion passes fill their third channel with one value. Only pixels that vary count, not a backdrop."""
    pixels = content.patches[:, :, 1:]
    third = pixels[(pixels != content.patches[:, :, :-1]).any(axis=3) & pixels.any(axis=3)][:, 2:]
    return bool(third.size and np.mean(third == np.median(third)) > 0.9 and not content.grey)
