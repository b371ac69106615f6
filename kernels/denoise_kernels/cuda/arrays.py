"""Images in a card's memory, our own or another library's through DLPack."""

import ctypes
import math
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p, py_object
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..backend import BackendError
from ..resident import ResidentImage
from . import image_plan
from .card import Card, Resource, cards

TYPE_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex", 6: "bool"}


class DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("type_code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


_capsule_pointer = ctypes.PYFUNCTYPE(POINTER(DLTensor), py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


class CudaImage(ResidentImage):
    """An image keeps its memory's owner alive. The owner includes a `Resource`, which holds the card."""

    def __init__(
        self, card: Card, address: int, shape: tuple[int, ...], dtype: np.dtype[Any], strides: object, owner: object
    ) -> None:
        super().__init__(address or 8, shape, dtype, strides)  # an empty array may have no address
        self.card, self.place, self._owner = card, f"cuda:{card.ordinal}", owner

    @classmethod
    def borrowed(cls, array: Any) -> "CudaImage":
        """The producer makes our stream wait for its pending work. Raises `TypeError` for a type that numpy lacks."""
        ordinal = array.__dlpack_device__()[1]
        if ordinal >= len(cards()):
            raise BackendError(f"it is on cuda:{ordinal}, which the driver does not list")
        card = cards()[ordinal]
        with card.current():  # producers export, and order their stream, on the current card
            hold = Resource(card)
            capsule = array.__dlpack__(stream=card.stream)  # left unconsumed, so that it frees what it holds
        tensor = _capsule_pointer(capsule, b"dltensor").contents
        dtype = np.dtype(f"{TYPE_KINDS.get(tensor.type_code)}{tensor.bits}" + f"x{tensor.lanes}" * (tensor.lanes > 1))
        strides = tuple(step * dtype.itemsize for step in tensor.strides[: tensor.ndim]) if tensor.strides else None
        address = (tensor.data or 0) + tensor.byte_offset
        if address % dtype.itemsize:
            raise TypeError("its samples are not aligned")
        return cls(card, address, tuple(tensor.shape[: tensor.ndim]), dtype, strides, (capsule, array, hold))

    def empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Self:
        with self.card.current():
            memory = self.card.allocate(math.prod(shape) * dtype.itemsize)
        return type(self)(self.card, memory.handle, shape, dtype, None, memory)

    def __setitem__(self, index: Any, source: Self | NDArray[Any]) -> None:
        """The copy is complete when this returns."""
        target, card = self[index], self.card
        assert source.dtype == target.dtype, (source.dtype, target.dtype)
        with card.current():
            if isinstance(source, CudaImage):
                target._copy_from(source)
                return card.wait()
            host = np.ascontiguousarray(np.broadcast_to(source, target.shape))
            with card.borrow(host.nbytes) as memory:
                card.driver.MemcpyHtoDAsync_v2(memory.handle, host.ctypes.data, host.nbytes, card.stream)
                target._copy_from(type(self)(card, memory.handle, host.shape, host.dtype, None, memory))
                card.wait()

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        """A copy on the host."""
        host, card = np.empty(self.shape, self.dtype), self.card
        with card.current(), card.borrow(host.nbytes) as memory:
            type(self)(card, memory.handle, self.shape, self.dtype, None, memory)._copy_from(self)
            card.driver.MemcpyDtoHAsync_v2(host.ctypes.data, memory.handle, host.nbytes, card.stream)
            card.wait()
        return host

    def _copy_from(self, source: "CudaImage") -> None:
        assert source.shape == self.shape, (source.shape, self.shape)
        if self.size:
            images = (image[..., None] if image.ndim == 2 else image for image in (self, source))
            self.card.launch(image_plan.copy(*images), self.card.family)
