"""The families of cards that kernels are built for, and each layer's schedule. Tuned on an H100."""

from itertools import product
from typing import NamedTuple

from .layers import Layer, Prepared
from .plain_plan import Gemm, Stream, prepare_plain
from .ring_plan import Ring, prepare_ring


class Family(NamedTuple):
    capability: int
    """The compute capability that its kernels are compiled for, as 10 * major + minor."""
    shared_bytes: int
    rings: bool
    code: str = "cubin"

    @property
    def folder(self) -> str:
        """The archive's folder for this family's kernels."""
        return f"sm_{self.capability}"


HOPPER = Family(90, 227 << 10, rings=True)
HOPPER_PLAIN = HOPPER._replace(rings=False)
AMPERE = Family(80, 99 << 10, rings=False)
"""Ada runs the same code. 99 KB is the least shared memory among them and their successors."""
LATER = AMPERE._replace(code="ptx")
FAMILIES = HOPPER, HOPPER_PLAIN, AMPERE, LATER


def family_of(capability: int) -> Family | None:
    return HOPPER if capability == 90 else LATER if capability > 90 else AMPERE if capability >= 80 else None


def prepare(layer: Layer, family: Family) -> Prepared:
    """Plan the layer with the first schedule that fits. A `Gemm` always does."""
    attempts = (
        prepare_ring(layer, it, family.shared_bytes)
        if isinstance(it, Ring)
        else prepare_plain(layer, it, family.shared_bytes)
        for it in _candidates(layer, family)
    )
    return next(filter(None, attempts))


def _candidates(layer: Layer, family: Family) -> list[Ring | Stream | Gemm]:
    upsampled, channels = layer.upsampled, layer.channels
    shapes = [(16, 4)] if channels == 3 else [(32 if channels == 32 else 64, 1)]  # columns, and pixels in a block
    # Two pixels to a block take more arithmetic but fewer loads. The smallest level's width can be odd.
    if layer.level < 4 and (channels == 32 or (upsampled and channels == 64)):
        shapes.insert(0, (2 * channels, 2))
    if channels > 64:
        shapes.insert(0, (128, 1))
    rings: list[Ring] = []
    streams: list[Stream] = []
    gemms: list[Gemm] = []
    for columns, block in shapes:
        if family.rings and columns <= 64 and not (upsampled and block == 2):
            jobs = [2, 1] if upsampled else [2 // block] if layer.pooled else [1]
            consumers = [2] if layer.pooled and (columns, block) == (64, 1) else [3, 2]  # three would spill
            rings += [Ring(columns, block, *rest) for rest in product(jobs, (64, 62), consumers)]
        if layer.level < 2 and channels <= 64:
            streams += [Stream(columns, block, stages) for stages in (3, 2)]
        if block == 1 or not layer.pooled:
            gemms.append(Gemm(columns, block))
    if layer.sources[0].channels == 64 and not upsampled:
        streams.sort(key=lambda it: it.block)  # pairs would leave room for one program a multiprocessor
    if channels > 64:
        return [*gemms]
    return [*rings, *gemms] if upsampled and layer.level else [*rings, *streams, *gemms]
