"""The memory layouts of the kernels that warp and blend frames.

A *packed* frame is four layers of (height, width, 4) float16, with a margin that repeats the edge. The four taps in a
row of a cubic lookup are then one load. A *block* is 2x2 pixels, and those of an odd last row or column repeat it.
"""

from typing import NamedTuple

from .tables import Address

DENOISED, NOISY, ALBEDO, NORMAL = LAYERS = range(4)
"""The colours are RGBA. The fourth channels of the albedo and the normal hold the *excess* of the denoised and of the
noisy colour. It is zero unless the light is too bright for float16, and has been divided by (1 + excess) squared."""
BEFORE, AFTER = 1, 2
"""The margin, in pixels."""
GREY = 0.18 / 64
"""Middle grey is packed as this, so that only the brightest lamps need an excess."""
KNEE = GREY * 0.7
"""Differences in light count relative to the light plus this."""
ALPHA_KNEE = 1.0
DIFFERENCE_PLANES = 5
"""For each block, `compare` gives the mean difference in R, G and B, the mean of its square, and the mean trust."""

RUN_BLOCKS = 324
"""The kernels take this many blocks of a row through all neighbours, so that their scratch stays in the cache."""
PLANE_BYTES = RUN_BLOCKS * 4 * 4
SCRATCH_BYTES = 32 * PLANE_BYTES
"""Each thread needs this much: 32 planes, each with one number for every pixel of a run."""


class Motion(NamedTuple):
    height: int
    width: int
    vectors: Address
    """Each pixel has two float16 values, across and down."""
    terms: Address
    """Four floats take them to pixels: a factor for each, and then a shift for each."""


class Source(NamedTuple):
    """A neighbouring frame."""

    height: int
    width: int
    packed: Address
    factor: Address
    """One float takes its light to the current frame's exposure."""
    adjacent: int
    """This is 1 if the motions start at the current frame, and 0 if they start at the source before this one."""
    motions: Address
    """The first leads to this frame, and the second back."""
    blocks: Address
    """`compare` writes the planes of differences here. `blend` reads a *gate* for each block, of four float16
    values: gains for R, G and B, and a weight."""


class Band(NamedTuple):
    """The current frame, and the rows of blocks that the planes of blocks cover."""

    height: int
    width: int
    packed: Address
    sources: Address
    source_count: int
    top: int
    rows: int
    output: Address
    """`compare` writes a plane of blocks here, with the mean square of the noise's relative size. For `blend`, this
    points to a `Means`."""


class Means(NamedTuple):
    """Each image has four channels, and a height and width that are rounded up to whole blocks."""

    factor: Address
    """One float takes packed light to the caller's units."""
    denoised: Address
    noisy: Address
    """The colours are float32, and the guides float16."""
    albedo: Address
    normal: Address
