"""Checks the caller's arrays. Generated code reads raw memory, so nothing may get past here unchecked."""

import sys
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from denoise_kernels.backend import BackendError

from .errors import DeviceError, ImageError

MAX_SIDE = 65_536
TYPES = "float16", "float32", "float64", "uint8", "uint16"
DLPACK_CUDA_DEVICES = 2, 13
"""Device memory and managed memory."""

Array = NDArray[Any]


def checked(name: str, image: ArrayLike, like: Array | None = None) -> Array:
    """The image as an array, without a copy. `like` is the colour, whose size it must have."""
    array = _as_array(name, image)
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
    if like is not None and _place(array) != _place(like):
        raise ImageError(f"{name} is on {_place(array)}, but color is on {_place(like)}; move them to one device")
    return array


def _is_cuda_array(image: Any) -> bool:
    foreign = not isinstance(image, np.ndarray) and hasattr(image, "__dlpack_device__")
    return foreign and image.__dlpack_device__()[0] in DLPACK_CUDA_DEVICES


def _as_array(name: str, image: Any) -> Array:
    """A `CudaImage` passes for an array here: it can be sliced and assigned to like one."""
    try:
        if not _is_cuda_array(image):
            return np.asarray(image)
        from denoise_kernels.cuda.arrays import CudaImage

        return cast(Array, CudaImage.borrowed(image))
    except (TypeError, ValueError, RuntimeError, BufferError) as error:
        raise ImageError(f"{name} is not an array that can be read ({error}); give a numpy or CUDA array") from None
    except BackendError as error:
        raise DeviceError(f"{name} is a CUDA array, but {error}") from None


def on_host(image: Array) -> bool:
    return isinstance(image, np.ndarray)


def _place(image: Any) -> str:
    return "the host" if on_host(image) else f"cuda:{image.card.ordinal}"


def new_like(original: object, image: Any) -> Any:
    """For the result. A CUDA array's own library makes it, so it is of that kind and in that library's pool."""
    if on_host(image):
        return np.empty(image.shape, image.dtype)
    libraries = (sys.modules.get(kind.__module__.partition(".")[0]) for kind in type(original).__mro__)
    if library := next((library for library in libraries if hasattr(library, "empty_like")), None):
        with image.card.current():
            return library.empty_like(original)
    raise ImageError(f"a new {type(original).__name__} cannot be made for the result; give one as `out`")


def empty_beside(image: Any, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """On the image's device."""
    return np.empty(shape, dtype) if on_host(image) else image.empty(shape, dtype)


def may_share_memory(a: Any, b: Any) -> bool:
    return bool(np.may_share_memory(a, b) if on_host(a) else a.may_share_memory(b))


def checked_out(given: object, color: Array) -> Array:
    if not isinstance(given, np.ndarray) and not _is_cuda_array(given):
        raise ImageError(f"out is a {type(given).__name__}; give a numpy array, or leave it out")
    out = _as_array("out", given)
    if _place(out) != _place(color):
        raise ImageError(f"out is on {_place(out)}, but color is on {_place(color)}; move them to one device")
    if (out.shape, out.dtype.name) != (color.shape, color.dtype.name):
        raise ImageError(
            f"out is {out.dtype} {out.shape}, but color is {color.dtype} {color.shape}; give one like the color"
        )
    if out.size and _overlaps_itself(out):
        raise ImageError("out has pixels that share memory, as a broadcast array's do; give a copy")
    if on_host(out) and not out.flags.writeable:
        raise ImageError("out is read-only; give a writable array, or leave it out")
    return out


def checked_mask(mask: Any, color: Array) -> Array:
    """Booleans on the host, true wherever the given image is above zero."""
    array = np.asarray(_as_array("mask", mask))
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
