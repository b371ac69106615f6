"""Images in the buffers and textures of the caller's own wgpu device."""

import math
import weakref
from typing import Any, Self

import numpy as np
import wgpu
from numpy.typing import NDArray

from ..resident import ResidentImage
from .adapters import gpu_errors
from .emit_images import fragment
from .shaders import compile_pipeline

USAGE = wgpu.BufferUsage
OWN_USAGE = USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST
ORIGIN = 1 << 40
"""The pretended address of a buffer's first byte."""
TEXTURE_ROW_BYTES = 256
TEXTURE_FORMATS = {
    **{f"{layout}{bits}float": (f"float{bits}", len(layout)) for layout in ("r", "rgba") for bits in (16, 32)},
    **dict.fromkeys(("rgba8unorm", "rgba8unorm-srgb"), ("uint8", 4)),
}

_copiers: "weakref.WeakValueDictionary[int, Copier]" = weakref.WeakValueDictionary()


class Copier:
    """A device's copy pipeline. It lives as long as an image or a back end holds it."""

    def __init__(self, device: Any) -> None:
        self.device = device
        self.pipeline = compile_pipeline(device, "copy", fragment("copy"), "main", checked=True)

    @classmethod
    def of(cls, device: Any) -> "Copier":
        return _copiers.get(id(device)) or _copiers.setdefault(id(device), cls(device))


class WgpuImage(ResidentImage):
    place = "the wgpu device"

    def __init__(
        self,
        copier: Copier,
        buffer: Any,
        shape: tuple[int, ...],
        dtype: np.dtype[Any],
        offset: int = 0,
        strides: object = None,
    ) -> None:
        super().__init__(ORIGIN + offset, shape, dtype, strides)
        self.copier, self.buffer = copier, buffer

    @classmethod
    def borrowed(
        cls, device: Any, buffer: Any, shape: tuple[int, ...], dtype: np.dtype[Any], offset: int, strides: object
    ) -> "WgpuImage":
        """Raises `ValueError` with the cause."""
        if not isinstance(buffer, wgpu.GPUBuffer) or buffer._device is not device:
            raise ValueError("its buffer is not one of the denoiser's device")
        if not buffer.usage & USAGE.STORAGE:
            raise ValueError("its buffer lacks the STORAGE usage")
        image = cls(Copier.of(device), buffer, shape, dtype, offset, strides)
        if dtype.itemsize > 4 or any(step % dtype.itemsize for step in (offset, *image.strides)):
            raise ValueError("its samples are float64, or are not aligned")
        reaches = [(size - 1) * stride for size, stride in zip(image.shape, image.strides, strict=True)]
        start = offset + sum(reach for reach in reaches if reach < 0)
        stop = offset + sum(reach for reach in reaches if reach > 0) + dtype.itemsize
        if image.size and (start < 0 or stop > buffer.size // 4 * 4):
            raise ValueError(f"it covers bytes {start} to {stop} of a buffer of {buffer.size}")
        return image

    @classmethod
    def like_texture(cls, device: Any, texture: Any, usage: str) -> "WgpuImage":
        """A new buffer that the texture can be copied to or from. Raises `ValueError` with the cause."""
        if texture._device is not device:
            raise ValueError("it is not a texture of the denoiser's device")
        if texture.format not in TEXTURE_FORMATS or texture.depth_or_array_layers != 1 or texture.sample_count != 1:
            raise ValueError(f"it is not a single plain image in one of the formats {', '.join(TEXTURE_FORMATS)}")
        if not texture.usage & getattr(wgpu.TextureUsage, usage):
            raise ValueError(f"it lacks the {usage} usage")
        name, channels = TEXTURE_FORMATS[texture.format]
        dtype, shape = np.dtype(name), (texture.height, texture.width, channels)
        row_bytes = -(-texture.width * channels * dtype.itemsize // TEXTURE_ROW_BYTES) * TEXTURE_ROW_BYTES
        with gpu_errors(device):
            buffer = device.create_buffer(size=row_bytes * texture.height, usage=OWN_USAGE)
        return cls(Copier.of(device), buffer, shape, dtype, 0, (row_bytes, channels * dtype.itemsize, dtype.itemsize))

    def exchange(
        self, texture: Any, into_texture: bool, rows: slice = slice(0, None), columns: slice = slice(0, None)
    ) -> None:
        """Copy a part between a texture and the image that `like_texture` made for it."""
        part, device = self[rows, columns], self.copier.device
        layout = {"buffer": self.buffer, "offset": part.address - ORIGIN, "bytes_per_row": self.strides[0]}
        place, size = {"texture": texture, "origin": (columns.start, rows.start, 0)}, (part.shape[1], part.shape[0], 1)
        with gpu_errors(device):
            encoder = device.create_command_encoder()
            if into_texture:
                encoder.copy_buffer_to_texture(layout, place, size)
            else:
                encoder.copy_texture_to_buffer(place, layout, size)
            device.queue.submit([encoder.finish()])

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Self:
        with gpu_errors(self.copier.device):
            size_bytes = math.prod(shape) * dtype.itemsize // 4 * 4 + 4
            return type(self)(
                self.copier, self.copier.device.create_buffer(size=size_bytes, usage=OWN_USAGE), shape, dtype
            )

    def may_share_memory(self, other: Self) -> bool:
        return self.buffer is other.buffer  # one dispatch cannot both read and write a buffer

    def __setitem__(self, index: Any, source: Self | NDArray[Any]) -> None:
        """The copy is queued, and this does not wait for it."""
        target, device = self[index], self.copier.device
        assert source.dtype == target.dtype, (source.dtype, target.dtype)
        if not target.size:
            return
        with gpu_errors(device):
            if not isinstance(source, WgpuImage):
                data = np.broadcast_to(source, target.shape).tobytes()
                source = self.empty(target.shape, target.dtype)
                device.queue.write_buffer(source.buffer, 0, data + bytes(-len(data) % 4))
            assert source.shape == target.shape, (source.shape, target.shape)
            height, width, channels = (*target.shape, 1)[:3]
            fields = [height, width, channels, target.itemsize]
            for image in (source, target):
                fields += (*(*image.strides, 0)[:3], image.address - ORIGIN)
            uniforms = device.create_buffer_with_data(data=np.array(fields).astype(np.uint32), usage=USAGE.UNIFORM)
            buffers = enumerate((uniforms, source.buffer, target.buffer))
            entries = [{"binding": number, "resource": {"buffer": buffer}} for number, buffer in buffers]
            pipeline, encoder = self.copier.pipeline, device.create_command_encoder()
            compute = encoder.begin_compute_pass()
            compute.set_pipeline(pipeline)
            compute.set_bind_group(
                0, device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
            )
            compute.dispatch_workgroups(-(-width // 16), -(-height // 16))
            compute.end()
            device.queue.submit([encoder.finish()])

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        packed = self.empty(self.shape, self.dtype)
        packed[...] = self
        with gpu_errors(self.copier.device):
            data = self.copier.device.queue.read_buffer(packed.buffer)
        return np.frombuffer(data, self.dtype, self.size).reshape(self.shape)
