"""The processors that kernels are generated for, and the choice among them."""

from dataclasses import dataclass
from functools import cache

import llvmlite.binding as llvm

from ..backend import BackendError


@dataclass(frozen=True)
class VectorSet:
    name: str
    lanes: int
    """float32 values in a register."""
    accumulators: int
    """Registers that a matrix product may fill with sums; the rest hold its operands."""
    features: tuple[str, ...]


AVX512 = VectorSet("avx512", 16, 24, ("avx512f", "avx512vl", "avx512bw", "avx512dq", "avx2", "fma", "f16c"))
AVX2 = VectorSet("avx2", 8, 12, ("avx2", "fma", "f16c"))
NEON = VectorSet("neon", 4, 24, ("neon",))


@dataclass(frozen=True)
class Target:
    vectors: VectorSet
    triple: str
    cpu: str
    """The model that instructions are scheduled for."""
    features: str


def host_name() -> str:
    return str(llvm.get_host_cpu_name())


@cache
def host_targets() -> tuple[Target, ...]:
    """Every target that this machine can run, the fastest first."""
    triple = llvm.get_process_triple()
    if triple.startswith(("aarch64", "arm64")):
        return (Target(NEON, triple, "generic", "+neon"),)
    # The x86-64 baseline plus named features: a hypervisor may hide some of what the real model implies.
    found = llvm.get_host_cpu_features()
    targets = tuple(
        Target(vectors, triple, "x86-64", ",".join(f"+{name}" for name in vectors.features))
        for vectors in (AVX512, AVX2)
        if all(found.get(name) for name in vectors.features)
    )
    if not targets:
        raise BackendError(
            f"this processor ({host_name()}) has neither AVX2 nor NEON. In a virtual machine, "
            "pass the host's processor through; on Apple silicon, use an arm64 Python"
        )
    return targets
