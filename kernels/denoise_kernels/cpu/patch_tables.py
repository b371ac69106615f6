"""What Python and the kernels of `emit_patches.py` share."""

from typing import NamedTuple

from .tables import Address

LATTICE_SIDE = 64
"""A lattice has at most this many pixels along a side."""
SCRATCH_BYTES = 3 * 4 * LATTICE_SIDE**2
"""That is three planes of a lattice."""


class PatchSpec(NamedTuple):
    """The constants that the kernels are compiled for."""

    side: int
    rows: int
    columns: int
    """The patches are this many pixels wide, and lie in a grid of this many rows and columns."""
    rough: float
    """Two pixels are rough if they differ by more than this share."""
    brightest: float
    faintest: float
    bands: int
    hidden: int

    @property
    def weight_shapes(self) -> dict[str, tuple[int, int]]:
        """The weights lie in one float32 array in this order. A bias is one row."""
        pixels, bands, hidden = self.side**2, self.bands, self.hidden
        return {
            "filters": (pixels, pixels),
            "bands": (pixels, bands),
            "first": (bands, hidden),
            "skew": (1, hidden),
            "first_bias": (1, hidden),
            "second": (hidden, hidden),
            "second_bias": (1, hidden),
            "last": (hidden, 2),
            "last_bias": (1, 2),
        }


class PatchJob(NamedTuple):
    views: Address
    """They show a lattice of the picture, the pixels to the right of those, and the picture if it is to be judged."""
    view_count: int
    height: int
    width: int
    """These are the picture's."""
    load_plane: Address
    weights: Address
    corners: Address
    """This receives the top of each row of patches and then the left of each column, as 64-bit integers."""
    totals: Address
    """This receives two float32 sums: of each patch's vote times its confidence, and of its confidence."""
