"""Runs one model over one frame on one device: owns the back end, its loaded programs and their tilings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from denoise_kernels.backend import Advance, Backend, BackendError, Frame, Precision, Program, Tile
from denoise_kernels.dump import dump
from denoise_kernels.regions import halo
from denoise_weights.store import cache_folder

from .errors import DeviceError
from .models import Model
from .options import Options
from .tiling import plan_tiles


@contextmanager
def device_errors() -> Iterator[None]:
    try:
        yield
    except BackendError as error:
        raise DeviceError(str(error)) from None
    except MemoryError:
        raise DeviceError("there is not enough memory; set max_memory_mb, or use a smaller image") from None


def thread_count(requested: int | None) -> int:
    from loky import cpu_count  # it knows of affinity masks and of containers' quotas

    return int(requested or cpu_count())


def open_cpu(options: Options) -> Backend:
    from denoise_kernels.cpu.backend import CpuBackend

    memory_bytes = int(options.max_memory_mb * 1e6) if options.max_memory_mb else None
    return CpuBackend(thread_count(options.threads), memory_bytes, cache_folder() / "kernels")


class Engine:
    def __init__(self, backend: Backend, options: Options) -> None:
        self._backend, self._tile_size = backend, options.tile_size and int(options.tile_size)
        self._precision: Precision = "exact" if options.exact else "fast" if options.quality == "fast" else "normal"
        self._loaded: dict[str, tuple[Program, Callable[[int, int], list[Tile]]]] = {}

    def run(self, model: Model, frame: Frame, advance: Advance) -> None:
        if model.name not in self._loaded:
            graph, program = model.network.graph, self._backend.load(model.network, self._precision)
            plan = partial(
                plan_tiles, halo=halo(graph), step=graph.alignment, tile_size=self._tile_size, fits=program.fits
            )
            self._loaded[model.name] = program, lru_cache(16)(plan)
        program, tiling = self._loaded[model.name]
        tiles = tiling(*frame.output.shape[:2])
        dump("tiles.txt", tiles)
        program.run(frame, tiles, advance)

    def close(self) -> None:
        self._loaded.clear()
        self._backend.close()
