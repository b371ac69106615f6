"""Reads and writes Open Image Denoise's .tza tensor archives. docs/weights.md describes the format."""

import math
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import BadWeights

MAGIC = 0x41D7
VERSION = 2
SIGNATURE = struct.pack("<HBB", MAGIC, VERSION, 0)
TYPES: dict[bytes, np.dtype[Any]] = {b"f": np.dtype("<f4"), b"h": np.dtype("<f2")}
LAYOUTS = {1: b"x", 4: b"oihw"}
ALIGNMENT_BYTES = 64
MAX_BYTES = 1 << 30


def reject_lfs_pointer(data: bytes, origin: str) -> None:
    if data.startswith(b"version https://git-lfs"):
        raise BadWeights(
            f"{origin} is a Git LFS pointer, not the weights themselves. Run `git lfs pull` in its repository"
        )


def read(data: bytes, origin: str) -> dict[str, NDArray[Any]]:
    """The tensors, as read-only views of `data`. `origin` names the file in errors."""
    reject_lfs_pointer(data, origin)
    try:
        return _parse(data)
    except (struct.error, OverflowError):
        cause = "it ends before its table of tensors does"
    except ValueError as error:
        cause = str(error)
    raise BadWeights(f"{origin} is not a whole .tza file: {cause}. Download or export it again")


def _parse(data: bytes) -> dict[str, NDArray[Any]]:
    at = 0

    def take(layout: str) -> tuple[Any, ...]:
        nonlocal at
        values = struct.unpack_from("<" + layout, data, at)
        at += struct.calcsize("<" + layout)
        return values

    magic, major, _, table_offset = take("HBBQ")
    if magic != MAGIC:
        raise ValueError("it does not start with the format's signature")
    if major != VERSION:
        raise ValueError(f"it has version {major}, and only version {VERSION} is known")
    at = table_offset
    tensors = {}
    for _ in range(take("I")[0]):
        raw_name, rank = take(f"{take('H')[0]}sB")
        name = raw_name.decode(errors="replace")
        *shape, layout, letter, offset = take(f"{rank}I{rank}scQ")
        if layout != LAYOUTS.get(rank) or letter not in TYPES:
            raise ValueError(f"the tensor {name!r} has the unknown layout {layout!r} or type {letter!r}")
        if name in tensors:
            raise ValueError(f"the tensor {name!r} appears twice")
        if offset + math.prod(shape) * TYPES[letter].itemsize > len(data):
            raise ValueError(f"the tensor {name!r} reaches past its end")
        tensors[name] = np.frombuffer(data, TYPES[letter], math.prod(shape), offset).reshape(shape)
    return tensors


def write(tensors: Mapping[str, NDArray[Any]]) -> bytes:
    """Each tensor is float16 or float32, and a bias (rank 1) or a convolution's weights (rank 4)."""
    letters = {dtype: letter for letter, dtype in TYPES.items()}
    data, table = bytearray(12), bytearray(struct.pack("<I", len(tensors)))
    for name, tensor in tensors.items():
        if tensor.dtype not in letters or tensor.ndim not in LAYOUTS:
            raise BadWeights(f"{name} is {tensor.dtype} of rank {tensor.ndim}; give float16 or float32 of rank 1 or 4")
        data += bytes(-len(data) % ALIGNMENT_BYTES)
        label, rank = name.encode(), tensor.ndim
        description = rank, *tensor.shape, LAYOUTS[rank], letters[tensor.dtype], len(data)
        table += struct.pack(f"<H{len(label)}sB{rank}I{rank}scQ", len(label), label, *description)
        data += tensor.tobytes()
    data += bytes(-len(data) % ALIGNMENT_BYTES)
    data[:12] = SIGNATURE + struct.pack("<Q", len(data))
    return bytes(data + table)
