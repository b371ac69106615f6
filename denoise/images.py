"""Checks the caller's arrays. Generated code reads raw memory, so nothing may get past here unchecked."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ImageError

MAX_SIDE = 65_536
TYPES = "float16", "float32", "float64", "uint8", "uint16"

Array = NDArray[Any]


def checked(name: str, image: ArrayLike, like: Array | None = None) -> Array:
    """The image as an array, without a copy. `like` is the colour, whose size it must have."""
    try:
        array = np.asarray(image)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ImageError(f"{name} is not an array ({error}); give a numpy array") from None
    if array.dtype.kind not in "fu" or array.dtype.name not in TYPES:
        found = type(image).__name__ if array.ndim == 0 else array.dtype
        raise ImageError(f"{name} has type {found}; give an array of {', '.join(TYPES)}")
    if array.ndim != 2 and (array.ndim != 3 or array.shape[2] not in (1, 3, 4)):
        raise ImageError(
            f"{name} has shape {array.shape}; give (height, width) or (height, width, channels) with 1, 3 or 4 "
            "channels. For channels first, pass `image.transpose(1, 2, 0)`"
        )
    if max(array.shape[:2]) > MAX_SIDE:
        raise ImageError(f"{name} is {size_text(array)}, over the limit of {MAX_SIDE} a side; split it")
    if like is not None and array.shape[:2] != like.shape[:2]:
        raise ImageError(f"{name} is {size_text(array)}, but color is {size_text(like)}; render them alike")
    return array


def checked_out(out: object, color: Array) -> Array:
    if not isinstance(out, np.ndarray):
        raise ImageError(f"out is a {type(out).__name__}; give a numpy array, or leave it out")
    if (out.shape, out.dtype.name) != (color.shape, color.dtype.name):
        raise ImageError(
            f"out is {out.dtype} {out.shape}, but color is {color.dtype} {color.shape}; give one like the color"
        )
    if out.size and _overlaps_itself(out):
        raise ImageError("out has pixels that share memory, as a broadcast array's do; give a copy")
    if not out.flags.writeable:
        raise ImageError("out is read-only; give a writable array, or leave it out")
    return out


def _overlaps_itself(array: Array) -> bool:
    """True unless each axis steps over all of the faster ones, as in any slice or transpose of an array."""
    extent = array.itemsize
    for stride, size in sorted((abs(stride), size) for stride, size in zip(array.strides, array.shape, strict=True)):
        if size > 1 and stride < extent:
            return True
        extent += stride * (size - 1)
    return False


def size_text(image: Array) -> str:
    return f"{image.shape[1]}x{image.shape[0]}"


def color_channels(image: Array) -> Array:
    """A view with one or three channels."""
    return image[..., None] if image.ndim == 2 else image[..., :3]


def native(image: Array) -> Array:
    return image if image.dtype.isnative else image.astype(image.dtype.newbyteorder())
