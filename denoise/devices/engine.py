"""Runs one model over one frame on one device: owns the back end, its loaded programs and their tilings."""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial

from denoise_kernels.backend import (
    Advance,
    Backend,
    BackendError,
    Border,
    Frame,
    OutOfDeviceMemory,
    Precision,
    Program,
    Survey,
    Tile,
    border_margins,
)
from denoise_kernels.dump import dump
from denoise_kernels.graph import Graph
from denoise_kernels.regions import Region, halo
from denoise_weights.store import cache_folder

from ..errors import DeviceError
from ..models.choice import Model
from ..options import Options
from .tiling import plan_tiles


class device_errors:  # It is used as a function is, and a generator would slow every call.
    """Within it, the errors of back ends are raised as the library's."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, BackendError):
            raise DeviceError(str(error)) from None
        if isinstance(error, MemoryError):
            raise DeviceError("there is not enough memory; set max_memory_mb, or use a smaller image") from None


@cache
def thread_count(requested: int | None) -> int:
    if requested:
        return int(requested)
    from loky import cpu_count  # it knows of affinity masks and of containers' quotas

    return int(cpu_count())


@cache
def cpu_work_per_s(threads: int | None) -> float:
    """The CPU's estimated speed in multiplications of a direct convolution, scaled from one lane of a Zen 5 core."""
    from denoise_kernels.cpu.target import host_targets

    vectors = host_targets()[0].vectors
    return (40e9 if vectors.pair_products else 28e9) * vectors.lanes * math.pow(thread_count(threads), 0.9)


def memory_bytes(options: Options) -> int | None:
    return int(options.max_memory_mb * 1e6) if options.max_memory_mb else None


def precision(options: Options) -> Precision:
    return "exact" if options.exact else "fast" if options.quality == "fast" else "normal"


def open_cpu(options: Options) -> "Engine":
    from denoise_kernels.cpu.backend import CpuBackend

    return Engine(CpuBackend(thread_count(options.threads), memory_bytes(options), cache_folder() / "kernels"), options)


def _tiles(
    graph: Graph,
    program: Program,
    tile_size: int | None,
    height: int,
    width: int,
    borders: tuple[Border, Border],
    region: Region | None,
) -> list[Tile]:
    tiles = plan_tiles(
        height, width, halo(graph), graph.alignment, tile_size, program.fits, border_margins(borders, graph), region
    )
    dump("tiles.txt", tiles)
    return tiles


class Engine:
    def __init__(self, backend: Backend, options: Options) -> None:
        self._backend, self._precision = backend, precision(options)
        self._tile_size = options.tile_size and int(options.tile_size)
        self._programs: dict[str, Program] = {}
        self._tilings: dict[str, Callable[..., list[Tile]]] = {}

    def tiles(self, model: Model, frame: Frame) -> list[Tile]:
        """The tiles in which `run` computes the frame."""
        if model.name not in self._programs:
            self._programs[model.name] = self._backend.load(model.network, self._precision)
        if model.name not in self._tilings:
            planner = partial(_tiles, model.network.graph, self._programs[model.name], self._tile_size)
            self._tilings[model.name] = lru_cache(256)(planner)
        return self._tilings[model.name](*frame.output.shape[:2], frame.borders, frame.region)

    def run(self, model: Model, frame: Frame, advance: Advance) -> Survey | None:
        while True:
            tiles = self.tiles(model, frame)
            try:
                return self._programs[model.name].run(frame, tiles, advance)
            except OutOfDeviceMemory:
                if not self._backend.shrink():
                    raise
                self._tilings.clear()

    def close(self) -> None:
        self._programs.clear()
        self._tilings.clear()
        self._backend.close()
