"""Runs frames on the CPU: binds the caller's images to compiled kernels and planned tasks."""

import time
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

import numpy as np

from ..backend import Advance, Frame, Image, Precision, Survey, Tile
from ..expressions import Expr
from ..graph import Conv, Network
from ..pixels import exposure_bins, exposure_scale
from ..regions import Region
from .balancing import balanced
from .compiler import function_address
from .launcher import READY_TASK, start_of
from .packing import pack
from .planner import Plan, arena_bytes, plan_tile
from .stages import Staging
from .storage import place_rings
from .tables import BLOCK_OFFSET, SAMPLE_TYPES, Address, Job, View, address, allocate, table
from .target import Target, host_targets
from .workers import Workers

DEFAULT_ARENA_BYTES = 285 << 20
"""This is just enough for the large model to take a 1080p frame as one tile."""
PAGE_BYTES = 4096
METER_PIXELS_PER_THREAD = 1 << 17
"""Measuring fewer pixels takes less time than waking a thread."""


class CpuBackend:
    def __init__(
        self, threads: int, memory_bytes: int | None, cache_folder: Path | None, target: Target | None = None
    ) -> None:
        self.threads, self.memory_bytes = threads, memory_bytes
        self.target = target or host_targets()[0]
        self._cache_folder = cache_folder
        self.workers = Workers(threads, self.function("work"))
        self.memory = allocate(0)

    def load(self, network: Network, precision: Precision) -> "CpuProgram":
        return CpuProgram(self, network, precision)

    def shrink(self) -> bool:
        return False

    def close(self) -> None:
        self.workers.close()
        self.memory = allocate(0)

    def function(self, name: str, expr: Expr | None = None) -> Address:
        return function_address(self.target, expr, name, self._cache_folder)

    def reserve(self, threads: int, thread_bytes: int, shared_bytes: int) -> tuple[range, Address]:
        """Each thread's scratch and the arena, valid until the next call. One allocation serves all models."""
        size_bytes = threads * thread_bytes + shared_bytes
        if self.memory.size < size_bytes:
            self.memory = allocate(0)  # free the old before asking for the new
            self.memory = allocate(size_bytes)
        start = address(self.memory)
        scratches = range(start, start + threads * thread_bytes, thread_bytes)
        return scratches, Address(scratches.stop)

    def view(self, image: Image, expr: Expr, top: int = 0, left: int = 0) -> View:
        height, width, channels = image.shape
        row_bytes, pixel_bytes, channel_bytes = image.strides
        strides = row_bytes, pixel_bytes, channel_bytes if channels == 3 else 0
        kind, mapping = SAMPLE_TYPES.index(image.dtype), self.function("map", expr)
        return View(
            Address(address(image) + top * row_bytes + left * pixel_bytes),
            kind,
            height,
            width,
            channels,
            *strides,
            mapping,
        )

    def exposure(self, image: Image, meter: Expr) -> Survey:
        height, width, _ = image.shape
        bins = np.empty((exposure_bins(height), exposure_bins(width)), np.float32)
        tasks, views = READY_TASK * len(bins), array("q", self.view(image, meter))
        job = Job(self.function("measure_bins"), start_of(tasks), len(bins), views=start_of(views), arena=address(bins))
        threads = min(self.threads, -(-height * width // METER_PIXELS_PER_THREAD))
        scratches, _ = self.reserve(threads, BLOCK_OFFSET, 0)
        self.workers.run(job, scratches, (self.memory, image, bins, tasks, views), lambda _: None)
        return Survey(exposure_scale(bins), float(bins.max()))


class CpuProgram:
    def __init__(self, backend: CpuBackend, network: Network, precision: Precision) -> None:
        self._backend = backend
        self._staging = staging = Staging(network.graph, precision == "exact")
        convs = (node for node in network.graph.nodes if isinstance(node, Conv))
        vectors = backend.target.vectors
        integer = precision != "exact" and vectors.pair_products is not None
        network = balanced(network) if integer else network
        settings = vectors, integer, backend.function("transform_weights")
        packed = {conv.name: pack(network, conv, staging.schemes.get(conv.name), *settings) for conv in convs}
        # The spare page takes the last layer's reads past the end of its source.
        rings_end = max(place_rings(staging, stage)[1] for stage in staging.stages)
        self._thread_bytes = (rings_end // PAGE_BYTES + 2) * PAGE_BYTES
        if backend.memory_bytes is None:
            self._threads, self._arena_limit = backend.threads, DEFAULT_ARENA_BYTES
        else:
            self._threads = min(backend.threads, max(1, backend.memory_bytes // 2 // self._thread_bytes))
            self._arena_limit = backend.memory_bytes - self._threads * self._thread_bytes
        self._plan: Callable[[int, int, Region], Plan] = lru_cache(256)(
            partial(plan_tile, staging, packed, threads=self._threads)
        )

    def fits(self, height: int, width: int) -> bool:
        return arena_bytes(self._staging, height, width) <= self._arena_limit

    def run(self, frame: Frame, tiles: Sequence[Tile], advance: Advance) -> Survey | None:
        backend, coding = self._backend, frame.coding
        survey = backend.exposure(frame.inputs[0], coding.meter) if frame.surveyed else None
        if frame.stops_at(survey):
            return survey
        scale = survey.scale if survey and frame.scale is None else frame.scale
        plans = [self._plan(tile.window.rows.size, tile.window.columns.size, tile.output_in_window) for tile in tiles]
        scratches, arena = backend.reserve(self._threads, self._thread_bytes, max(p.arena_bytes for p in plans))
        total, finished = sum(int(plan.work_before[-1]) for plan in plans), 0

        def report(done: int) -> None:
            advance((finished + int(plan.work_before[min(done, len(plan.tasks) - 1)])) / total, None)

        images = list(zip((frame.output, *frame.inputs), (coding.store, *coding.encode), strict=True))
        for tile, plan in zip(tiles, plans, strict=True):
            top, left = (span.start for span in tile.window)
            views = table([backend.view(image, expr, top, left) for image, expr in images])
            ticks, start = np.zeros(len(plan.layers), np.int64), time.perf_counter()
            job = Job(
                backend.function("run_stage_task"),
                address(plan.tasks),
                len(plan.tasks),
                views=address(views),
                top=top,
                left=left,
                border_down=frame.borders[0],
                border_across=frame.borders[1],
                ticks=address(ticks),
                profiled=frame.timings is not None,
                scale_bits=int(np.float32(scale).view(np.uint32)),
                linearize=backend.function("map", coding.linearize),
                layers=address(plan.layers),
                cursors=address(plan.cursors),
                arena=arena,
            )
            backend.workers.run(job, scratches, (self, backend.memory, frame, plan, views, ticks), report)
            if frame.timings is not None:  # layers interleave, so they share out the time that passed
                seconds = ticks * ((time.perf_counter() - start) / max(ticks.sum(), 1))
                for node, share in zip(chain(*self._staging.stages), seconds.tolist(), strict=True):
                    frame.timings[node.name] = frame.timings.get(node.name, 0) + share
            finished += int(plan.work_before[-1])
            advance(finished / total, tile.output)
        return survey
