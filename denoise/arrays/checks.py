"""Checks the caller's arrays. Generated code reads raw memory, so nothing may get past here unchecked."""

import os
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denoise_kernels.regions import Region, Span

from ..errors import ImageError

MAX_SIDE = 65_536
FLAT_PIXELS = 64 * 64
"""An array with this many rows of three or four numbers is a list of pixels, and no grey picture."""
TYPES = "float16", "float32", "float64", "uint8", "uint16"
DTYPES = frozenset(dtype for name in TYPES for dtype in (np.dtype(name), np.dtype(name).newbyteorder()))

Array = NDArray[Any]


def check_image(name: str, array: Array, image: object, like: Array | None = None) -> None:
    """`array` is the view of `image`. `like` is the colour, whose size and device it must have."""
    if array.dtype not in DTYPES:
        if isinstance(image, str | os.PathLike):
            raise ImageError(f"{name} is a path; give an array, or use `denoise_file` or `denoise_files`")
        found = type(image).__name__ if array.ndim == 0 else array.dtype
        raise ImageError(f"{name} has type {found}; give an array of {', '.join(TYPES)}")
    if array.ndim != 2 and (array.ndim != 3 or array.shape[2] not in (1, 3, 4)):
        planar = array.ndim == 3 and array.shape[0] in (1, 3, 4)
        raise ImageError(
            f"{name} has shape {array.shape}; give (height, width) or (height, width, channels) with 1, 3 or 4 "
            f"channels{'. For channels first, pass `image.transpose(1, 2, 0)`' * planar}"
        )
    if array.ndim == 2 and array.shape[1] in (3, 4) and array.shape[0] >= FLAT_PIXELS:
        raise ImageError(
            f"{name} has shape {array.shape}, like a flat list of pixels; reshape it to (height, width, channels). "
            "If it is a grey strip, pass `image[..., None]`"
        )
    if max(array.shape[:2]) > MAX_SIDE:
        raise ImageError(f"{name} is {size_text(array)}, over the limit of {MAX_SIDE} a side; split it")
    if like is not None and array.shape[:2] != like.shape[:2]:
        raise ImageError(f"{name} is {size_text(array)}, but color is {size_text(like)}; render them alike")
    if like is not None and not _together(array, like):
        raise ImageError(f"{name} is on {_place(array)}, but color is on {_place(like)}; move them to one device")


def on_host(image: Array) -> bool:
    return isinstance(image, np.ndarray)


def _together(a: Array, b: Array) -> bool:
    return type(a) is type(b) is np.ndarray or _place(a) == _place(b)


def _place(image: Any) -> str:
    return "the host" if on_host(image) else str(image.place)


def empty_beside(image: Any, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """On the image's device."""
    return np.empty(shape, dtype) if on_host(image) else image.empty(shape, dtype)


def may_share_memory(a: Any, b: Any) -> bool:
    return bool(np.may_share_memory(a, b) if on_host(a) else a.may_share_memory(b))


def check_out(out: Array, color: Array) -> None:
    if not _together(out, color):
        raise ImageError(f"out is on {_place(out)}, but color is on {_place(color)}; move them to one device")
    if (out.shape, out.dtype.type) != (color.shape, color.dtype.type):
        raise ImageError(
            f"out is {out.dtype} {out.shape}, but color is {color.dtype} {color.shape}; give one like the color"
        )
    if out.size and not (on_host(out) and out.flags.c_contiguous) and _overlaps_itself(out):
        raise ImageError("out has pixels that share memory, as a broadcast array's do; give a copy")
    if on_host(out) and not out.flags.writeable:
        raise ImageError("out is read-only; give a writable array, or leave it out")


@lru_cache(64)
def whole_region(height: int, width: int) -> Region:
    return Region(Span(0, height), Span(0, width))


def checked_region(region: Any, whole: Region) -> Region:
    if region is None:
        return whole
    try:
        slices = region.slices if isinstance(region, Region) else region
        ranges = [range(span.stop)[index] for span, index in zip(whole, slices, strict=True)]
        if all(found.step == 1 for found in ranges):
            return Region(*(Span(found.start, found.start + len(found)) for found in ranges))
    except (TypeError, ValueError, IndexError, AttributeError):
        pass
    raise ImageError(f"region is {region!r}; give two slices without steps, such as np.s_[100:300, 200:500]")


def checked_mask(mask: Array, color: Array) -> Array:
    """Booleans on the host, true wherever the given image is above zero."""
    array = np.asarray(mask)
    if array.dtype.kind not in "biuf" or array.shape not in (color.shape[:2], (*color.shape[:2], 1)):
        raise ImageError(f"mask is {array.dtype} {array.shape}; give booleans or numbers of shape {color.shape[:2]}")
    return np.asarray(array.reshape(color.shape[:2]) > 0)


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
