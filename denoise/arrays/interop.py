"""Sees other libraries' images as arrays, and makes results of their kind, without importing any of them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import DTypeLike

from denoise_kernels.backend import BackendError
from denoise_kernels.regions import Region

from ..errors import DeviceError, ImageError
from .checks import Array

DLPACK_CUDA_DEVICES = 2, 13
"""Device memory and managed memory."""


@dataclass(frozen=True)
class BufferImage:
    """An image in a `wgpu.GPUBuffer` with the STORAGE usage. `offset` and `strides` are in bytes, as in numpy."""

    buffer: Any
    shape: tuple[int, ...]
    dtype: DTypeLike = "float32"
    offset: int = 0
    strides: tuple[int, ...] | None = None


class Output(NamedTuple):
    array: Array
    """What the denoiser fills."""
    result: Callable[[], Any]
    """What the caller gets, once it is filled."""
    publish: Callable[[Region], None] | None = None
    """This copies a finished part to the caller's image, if the array only stands in for that."""


def _is_a(image: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(image, getattr(sys.modules[module], name))


def _is_cuda_array(image: Any) -> bool:
    return hasattr(image, "__dlpack_device__") and image.__dlpack_device__()[0] in DLPACK_CUDA_DEVICES


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, RuntimeError, BufferError) as error:
        raise ImageError(f"{name} is not an array that can be used: {error}. docs/api.md lists the kinds") from None
    except BackendError as error:
        raise DeviceError(f"{name} is on a GPU, but {error}") from None


def as_array(name: str, image: Any, device: object) -> Array:
    """A view where that is possible. An image on a GPU passes for an array: it is sliced and assigned like one."""
    if isinstance(image, np.ndarray):
        return np.asarray(image)
    with _reading(name):
        if _is_a(image, "PIL.Image", "Image"):
            return _pillow_pixels(image)
        if _is_cuda_array(image):
            from denoise_kernels.cuda.arrays import CudaImage

            with _on_its_card(image):
                return cast(Array, CudaImage.borrowed(image))
        if isinstance(image, BufferImage) or _is_a(image, "wgpu", "GPUTexture"):
            return cast(Array, _on_wgpu(image, device, "COPY_SRC"))
        if _is_a(image, "wgpu", "GPUBuffer"):
            raise TypeError("a buffer has no shape; give denoise.BufferImage(buffer, shape)")
        return _host_view(image) if hasattr(image, "__dlpack__") else np.asarray(image)


def _on_its_card(image: Any) -> AbstractContextManager[object]:
    """PyTorch exports a tensor only from its current device, which the driver's current context does not change."""
    if _is_a(image, "torch", "Tensor"):
        return cast(AbstractContextManager[object], sys.modules["torch"].cuda.device(image.__dlpack_device__()[1]))
    return nullcontext()


def _pillow_pixels(image: Any) -> Array:
    if image.mode == "I":  # as Pillow opens a 16-bit PGM
        if not np.array_equal(pixels := np.asarray(image).astype(np.uint16), image):
            raise ValueError("its integers lie outside 0..65535; convert it to mode 'F'")
        return pixels
    if image.mode.startswith(("I;16", "F")):
        return np.asarray(image)
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _host_view(image: Any) -> Array:
    view = np.from_dlpack(image)
    if not view.flags.writeable:  # as numpy makes whatever comes through DLPack before its version 1.0
        with suppress(TypeError, ValueError, RuntimeError):
            if (other := np.asarray(image)).ctypes.data == view.ctypes.data and other.strides == view.strides:
                return other
    return view


def _on_wgpu(image: Any, device: object, usage: str) -> Any:
    from denoise_kernels.webgpu.arrays import WgpuImage

    if isinstance(device, str):
        raise ValueError("it lies on a wgpu device, which must be given as the `device` option")
    if isinstance(image, BufferImage):
        return WgpuImage.borrowed(
            device, image.buffer, tuple(image.shape), np.dtype(image.dtype), image.offset, image.strides
        )
    twin = WgpuImage.like_texture(device, image, usage)
    if usage == "COPY_SRC":
        twin.exchange(image, into_texture=False)
    return twin


def given_output(out: Any, device: object) -> Output:
    if _is_a(out, "wgpu", "GPUTexture"):
        with _reading("out"):
            twin = _on_wgpu(out, device, "COPY_DST")
        return Output(twin, lambda: out, lambda region: twin.exchange(out, True, *region.slices))
    if not (isinstance(out, BufferImage) or hasattr(out, "__dlpack__")):
        try:
            return Output(np.asarray(memoryview(out)), lambda: out)
        except TypeError:
            raise ImageError(f"out is a {type(out).__name__}; give a writable array, or leave it out") from None
    return Output(as_array("out", out, device), lambda: out)


def new_output(original: Any, color: Any, device: Any) -> Output:
    """A new output of the same kind as `original`, the caller's image of which `color` is a view."""
    if isinstance(color, np.ndarray):
        array = np.empty(color.shape, color.dtype)
        return Output(array, lambda: _adopted(original, array))
    if isinstance(original, BufferImage):
        image = color.empty(color.shape, color.dtype)
        return Output(image, lambda: BufferImage(image.buffer, image.shape, image.dtype))
    if _is_a(original, "wgpu", "GPUTexture"):
        usage = original.usage | sys.modules["wgpu"].TextureUsage.COPY_DST
        return given_output(device.create_texture(size=original.size, format=original.format, usage=usage), device)
    # A CUDA array's own library makes the result, which then lies in that library's pool.
    if (make := _library_function(original, "empty_like")) is None:
        raise ImageError(f"a new {type(original).__name__} cannot be made for the result; give one as `out`")
    with color.card.current():
        return given_output(make(original), device)


def _library_function(image: Any, name: str) -> Any:
    libraries = [sys.modules.get(kind.__module__.partition(".")[0]) for kind in type(image).__mro__]
    if hasattr(image, "__array_namespace__"):
        libraries.insert(0, image.__array_namespace__())
    return next((getattr(library, name) for library in libraries if hasattr(library, name)), None)


def _adopted(original: Any, array: Array) -> Any:
    """The array as the same kind of image as `original`, or as it is if we cannot make that kind."""
    if isinstance(original, np.ndarray):
        return array
    if _is_a(original, "PIL.Image", "Image"):
        picture = sys.modules["PIL.Image"].fromarray(array)
        other_space = original.mode in ("CMYK", "LAB") or original.getbands()[0] == "L" != picture.mode
        kept = ("exif", "dpi") if other_space else ("exif", "dpi", "icc_profile")
        picture.info.update({key: value for key, value in original.info.items() if key in kept})
        return picture
    if _is_a(original, "drjit", "ArrayBase"):
        return type(original)(array)
    adopt = hasattr(original, "__dlpack__") and _library_function(original, "from_dlpack")
    return adopt(array) if adopt else array
