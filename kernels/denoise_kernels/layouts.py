"""Fast copies between the caller's images and the packed rows that cross to a GPU."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .backend import Image


def in_memory_order(image: Image) -> tuple[NDArray[Any], bool]:
    """Its rows, as (channel, pixel) if it is planar, which keeps a copy's inner loop long; and whether it is."""
    planar = abs(image.strides[2]) > abs(image.strides[1])
    return image.transpose(0, 2, 1) if planar else image, planar


def copy_pixels(target: NDArray[Any], source: NDArray[Any]) -> None:
    """Where it can, this moves the last axis as one opaque element, since numpy is slow on inner loops of three."""
    if source.dtype == target.dtype and source.strides[2] == target.strides[2] == target.itemsize:
        target, source = (array.view(f"V{array.shape[2] * array.itemsize}") for array in (target, source))
    with np.errstate(over="ignore"):
        np.copyto(target, source, casting="unsafe")
