"""The memory layouts of the kernels that warp and blend frames.

A frame is packed as (height, width, 16) float16, so that one vector holds all there is to warp at a pixel. A *block*
is 2x2 pixels; those of an odd last row or column repeat it.
"""

from typing import NamedTuple

from .tables import Address

LANES = 16
DENOISED, GRAIN, ALBEDO, NORMAL = slice(0, 4), slice(4, 8), slice(8, 11), slice(11, 14)
"""The lanes. Colours are RGBA, and the grain is the noisy colour less the denoised one."""
PLANES = NORMAL.stop
GREY = 0.18 / 64
"""What middle grey is packed as, which leaves float16 room for the sun."""
KNEE = GREY * 0.7
"""Differences in light count relative to the light plus this."""
ALPHA_KNEE = 1.0
DIFFERENCE_PLANES = 5
"""For each block, `compare` gives the mean difference in R, G and B, the mean of its square, and the mean trust."""


class Plane(NamedTuple):
    """One float32 channel."""

    data: Address
    row_bytes: int
    pixel_bytes: int


class Packing(NamedTuple):
    height: int
    width: int
    planes: Address
    """For each lane, with the noisy colour in place of the grain."""
    factors: Address
    """16 floats that take them to their packed units."""
    packed: Address
    noise: Address
    """For each block, the mean square of the grain's relative size."""


class Neighbour(NamedTuple):
    height: int
    width: int
    packed: Address
    factors: Address
    """16 floats that take it to the current frame's units."""
    track: Address
    """For each pixel of the current frame, four floats: its column and row in this one, a trust, and 0."""
    gates: Address
    """For each block, with one more all round, four floats: gains for R, G and B, and a weight."""


class Motion(NamedTuple):
    """Two float32 planes. Four floats, a factor for each and then a shift for each, take them to pixels."""

    height: int
    width: int
    across: Address
    down: Address
    terms: Address


class Comparison(NamedTuple):
    """Extends the track by one frame, and measures how that differs from the current one."""

    height: int
    width: int
    packed: Address
    neighbour: Address
    earlier_track: Address
    earlier_track_bytes: int
    """From pixel to pixel. Zero for the first step, where one entry serves all and each pixel adds its place."""
    motions: Address
    """From the track's last frame to this one, then back."""
    differences: Address


class Blending(NamedTuple):
    height: int
    width: int
    packed: Address
    neighbours: Address
    neighbour_count: int
    factors: Address
    """16 floats from packed units to the caller's."""
    blended: Address
    """The mean of the denoised colours, as `channels` floats a pixel."""
    channels: int
    merged: Address
    """The mean of the noisy colours, then of the guides, as twelve floats a pixel."""
