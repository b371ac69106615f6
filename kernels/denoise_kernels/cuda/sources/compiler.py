"""Compiles a launch's kernel. It needs no GPU."""

import os
import re
from typing import Any

os.environ["TRITON_DISABLE_LINE_INFO"] = "1"  # or the code would hold the paths of this checkout

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.experimental.gluon._runtime import GluonASTSource

from ..archive import Compiled
from ..launch import Constants, Launch, Pitch, Pointer, signature
from . import images, plain, ring

KERNELS = {
    kernel.__name__: kernel
    for kernel in (
        *(images.measure_bins, images.reduce_bins, images.encode, images.decode, images.copy),
        *(plain.conv_gemm, plain.conv_stream, ring.conv_ring),
    )
}
PARAMETER = re.compile(r"\.param (?:\.align \d+ )?\.[a-z](\d+)[^\[\n]*(?:\[(\d+)\])?")


class Record:
    """`Constants` in the form that Triton's compiler can index and take fields of."""

    type = property(tl.core.constexpr_type)

    def __init__(self, constants: Constants) -> None:
        vars(self).update({name: _wrapped(value) for name, value in vars(constants).items()}, text=repr(constants))

    def __repr__(self) -> str:
        return self.text  # Triton's cache key


def _wrapped(value: Any) -> Any:
    if isinstance(value, tuple):
        return tl.tuple([_wrapped(item) for item in value])
    return tl.constexpr(Record(value) if isinstance(value, Constants) else value)


def compile_launch(launch: Launch, capability: int) -> tuple[Compiled, dict[str, bytes]]:
    """With its code as "cubin" and as "ptx"."""
    for kernel in KERNELS.values():
        kernel.cache_key  # noqa: B018  # it depends on which kernels were hashed before, so fix the order
    aligned, constants = {}, {}

    def describe(argument: Any, path: tuple[int, ...]) -> Any:
        if isinstance(argument, Pointer | Pitch):
            aligned[path] = [["tt.divisibility", 16]]
        if isinstance(argument, Constants):
            constants[path] = Record(argument)
            return "constexpr"
        if isinstance(argument, tuple):
            return tuple(describe(item, (*path, index)) for index, item in enumerate(argument))
        return signature(argument)

    kernel = KERNELS[launch.kernel]
    types = dict(zip(kernel.arg_names, describe(launch.arguments, ()), strict=True))
    source = (GluonASTSource if kernel is ring.conv_ring else triton.compiler.ASTSource)(
        kernel, types, constants, aligned
    )
    options = {"num_warps": launch.warps, "num_stages": launch.stages}
    compiled = triton.compile(source, GPUTarget("cuda", capability, 32), options)
    metadata, ptx = compiled.metadata, compiled.asm["ptx"]
    assert not (metadata.global_scratch_size or metadata.profile_scratch_size), f"{launch.key} wants scratch memory"
    entry = ptx[ptx.index(".entry") :].partition(")")[0]
    sizes = [int(bits) // 8 * int(count or 1) for bits, count in PARAMETER.findall(entry)]
    return Compiled(32 * metadata.num_warps, metadata.shared, sizes), {
        "cubin": compiled.asm["cubin"],
        "ptx": ptx.encode(),
    }
