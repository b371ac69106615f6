"""Averages a frame with its warped and weighted neighbours, one band of rows at a time."""

from collections.abc import Sequence
from dataclasses import replace

from denoise_kernels.cpu.warps import Neighbour, Warps
from denoise_kernels.regions import Span
from denoise_weights.store import cache_folder

from ..arrays.checks import Array
from ..devices.compute import Compute
from ..devices.engine import memory_bytes, thread_count
from ..lights.found import Lights
from ..options import Options
from . import weights
from .frame import Frame

SCRATCH_BYTES = 56 << 20
"""Bands take about this much memory at most, or less if `max_memory_mb` says so."""
FRAME_BYTES, NEIGHBOUR_BYTES, GATING_BYTES = 12, 20, 25
"""Each block of a band takes this much once, for each neighbour, and for each neighbour being weighed at the time."""
FEWEST_ROWS = 2 * weights.WIDE_STEP
"""In a band with fewer rows of blocks, nearly all of the work and memory would go to its margins."""


def means(
    options: Options, frame: Frame, others: Sequence[tuple[Neighbour, Frame]], images: list[Array]
) -> tuple[list[Array], Lights]:
    """The means of the denoised colour, the noisy colour, the albedo and the normal, each with four channels.

    They are views of `images`, which is filled with new arrays unless those of an earlier frame fit. If every frame
    has its direct light, that is merged with the same weights, so that it is a part of the noisy mean.
    """
    threads, packed, neighbours = thread_count(options.threads), frame.packed, [it for it, _ in others]
    warps, distances = Warps(threads, cache_folder() / "kernels"), [it.distance for it in neighbours]
    # Several neighbours are weighed at once, and they share the threads.
    compute = Compute(replace(options, threads=max(1, threads // max(1, len(neighbours)))))
    if not images or images[0].shape[:2] != tuple(2 * it for it in packed.blocks):
        images[:] = warps.empty_means(packed)

    def gates(band: Span) -> list[Array]:
        removed, found = warps.compare(packed, neighbours, band)
        noise = weights.noise_power(compute, removed, warps.map(lambda it: weights.block_variance(compute, it), found))
        differences = dict(zip(distances, found, strict=True))
        found.clear()  # so that each neighbour's differences are freed as its gates are made
        return warps.map(
            lambda it: weights.gates(compute, differences.pop(it), noise, abs(it), -it in distances), distances
        )

    block_bytes = FRAME_BYTES + NEIGHBOUR_BYTES * len(neighbours) + GATING_BYTES * min(threads, len(neighbours))
    budget_bytes = min(memory_bytes(options) or SCRATCH_BYTES, SCRATCH_BYTES)
    layers = [(packed, neighbours, images)]
    lit = [it._replace(packed=other.direct) for it, other in others if other.direct]
    if direct := frame.direct if len(lit) == len(others) else None:
        layers.append((direct, lit, warps.empty_means(packed)))
    for rows in _bands(packed.blocks[0], budget_bytes // (block_bytes * packed.blocks[1])):
        band = Span(rows.start - weights.REACH, rows.stop + weights.REACH).clipped(packed.blocks[0])
        found = gates(band) if neighbours else []
        for own, sources, results in layers:
            warps.blend(own, sources, found, band, rows, 1 / frame.exposure, results)
        del found
    merged = [[image[: packed.height, : packed.width] for image in results] for *_, results in layers]
    return merged[0], direct.lights(merged[1]) if direct else Lights()


def _bands(rows: int, affordable: int) -> list[Span]:
    """Splits the rows evenly, so that each part fits in the affordable rows together with its margins."""
    if rows <= affordable:
        return [Span(0, rows)]
    most = max(affordable - 2 * weights.REACH, FEWEST_ROWS) // weights.WIDE_STEP
    steps = -(-rows // weights.WIDE_STEP)
    size = -(-steps // -(-steps // most)) * weights.WIDE_STEP
    return [Span(top, min(top + size, rows)) for top in range(0, rows, size)]
