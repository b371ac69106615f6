"""Images in a GPU's memory, which the library handles like numpy arrays without knowing the back end."""

from abc import ABC, abstractmethod
from copy import copy
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


class ResidentImage(ABC):
    """It can be sliced, assigned to, and converted with `np.asarray`, which reads it back."""

    place: str
    """Names the device in messages."""

    def __init__(self, address: int, shape: tuple[int, ...], dtype: np.dtype[Any], strides: object = None) -> None:
        """The address is not zero. Strides are in bytes, or None for C order."""
        interface = {"version": 3, "data": (address, False), "shape": shape, "typestr": dtype.str, "strides": strides}
        self._lay_out(np.asarray(SimpleNamespace(__array_interface__=interface)))

    def _lay_out(self, layout: NDArray[Any]) -> None:
        """`layout` is an array at that address. It does the index arithmetic, and must never be read."""
        self._layout = layout
        self.shape, self.strides, self.dtype = layout.shape, layout.strides, layout.dtype
        self.ndim, self.size, self.itemsize = layout.ndim, layout.size, layout.itemsize
        self.address: int = layout.ctypes.data

    def __getitem__(self, index: Any) -> Self:
        parts = index if isinstance(index, tuple) else (index,)
        assert any(isinstance(part, slice) or part is ... for part in parts), "this index would read the memory"
        assert all(part is None or part is ... or isinstance(part, slice | int) for part in parts), index
        view = copy(self)
        view._lay_out(self._layout[index])
        return view

    def may_share_memory(self, other: Self) -> bool:
        return np.may_share_memory(self._layout, other._layout)  # it compares bounds alone

    @abstractmethod
    def empty(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Self:
        """Another on the same device."""

    @abstractmethod
    def __setitem__(self, index: Any, source: Self | NDArray[Any]) -> None:
        """From the same device or the host, in the same type."""

    @abstractmethod
    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]: ...
