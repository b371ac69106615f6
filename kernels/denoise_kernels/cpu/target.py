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
    pair_products: str | None = None
    """The instruction that multiplies 16-bit integers and adds them in pairs, where that is faster than float32."""


AVX512 = VectorSet("avx512", 16, 24, ("avx512f", "avx512vl", "avx512bw", "avx512dq", "avx2", "fma", "f16c"))
AVX2 = VectorSet("avx2", 8, 12, ("avx2", "fma", "f16c"), "llvm.x86.avx2.pmadd.wd")
# With VNNI, LLVM joins that instruction and the addition after it into one.
AVX512_VNNI = VectorSet("avx512-vnni", 16, 24, (*AVX512.features, "avx512vnni"), "llvm.x86.avx512.pmaddw.d.512")
AVX_VNNI = VectorSet("avx-vnni", 8, 12, (*AVX2.features, "avxvnni"), AVX2.pair_products)
NEON = VectorSet("neon", 4, 24, ("neon",))


@dataclass(frozen=True)
class Target:
    vectors: VectorSet
    triple: str

    @property
    def cpu(self) -> str:
        """This is the baseline, to which features are added: a hypervisor may hide some that the real model has."""
        return "generic" if self.vectors is NEON else "x86-64"

    @property
    def features(self) -> str:
        tuning = () if self.vectors is NEON else ("fast-dpwssd",)  # or LLVM splits the joined instruction again
        return ",".join(f"+{name}" for name in (*self.vectors.features, *tuning))


def host_name() -> str:
    return str(llvm.get_host_cpu_name())


@cache
def host_targets() -> tuple[Target, ...]:
    """Every target that this machine can run, the fastest first."""
    triple = llvm.get_process_triple()
    if triple.startswith(("aarch64", "arm64")):
        return (Target(NEON, triple),)
    found = llvm.get_host_cpu_features()
    targets = tuple(
        Target(vectors, triple)
        for vectors in (AVX512_VNNI, AVX512, AVX_VNNI, AVX2)
        if all(found.get(name) for name in vectors.features)
    )
    if not targets:
        raise BackendError(
            f"this processor ({host_name()}) has neither AVX2 nor NEON. In a virtual machine, "
            "pass the host's processor through; on Apple silicon, use an arm64 Python"
        )
    return targets
