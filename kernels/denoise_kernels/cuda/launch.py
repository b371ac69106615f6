"""A kernel launch as plain data, from which both the compiler's signature and the driver's parameters follow."""

import hashlib
from dataclasses import dataclass, is_dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Pointer:
    """A device address, which must be aligned to 16 bytes."""

    address: int
    element: str = "fp16"


@dataclass(frozen=True)
class Descriptor:
    """A float16 tensor as Hopper's copy engine sees it. Strides are in elements."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    block: tuple[int, ...]
    """The power of two that Triton is told."""
    box: tuple[int, ...]
    """The box is the shape that each copy really moves."""


class Pitch(int):
    """An integer that the compiler may take to be a multiple of 16."""


class Long(int):
    """An integer of 64 bits. The others have 32."""


@dataclass(frozen=True)
class Constants:
    """The base of records that are compiled into a kernel."""


class Launch(NamedTuple):
    kernel: str
    grid: tuple[int, int]
    arguments: tuple[Any, ...]
    """The types above, integers, and tuples of them."""
    warps: int = 4
    stages: int = 1

    @property
    def key(self) -> str:
        """Names the compiled code. Addresses and sizes are no part of it, so a new image needs no new kernel."""
        identity = repr((signature(self.arguments), self.warps, self.stages))
        return f"{self.kernel}-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"


def signature(argument: Any) -> Any:
    """An argument's type in Triton's notation, or the constants themselves."""
    match argument:
        case Pointer():
            return f"*{argument.element}"
        case Descriptor(block=block):
            return f"tensordesc<fp16{list(block)},NVMMASharedLayout({2 * block[-1]},16,{len(block)})>"
        case tuple():
            return tuple(map(signature, argument))
        case int():
            return "i64" if isinstance(argument, Long) else "i32"
    assert is_dataclass(argument), argument
    return argument


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)
