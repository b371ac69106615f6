"""A GPU in a worker process, as the caller's process sees it. Frames cross in pieces through shared memory."""

from collections.abc import Callable, Hashable
from typing import Any

from denoise_kernels.backend import Advance, Border, Frame, Image, Tile, border_margins
from denoise_kernels.layouts import copy_pixels
from denoise_kernels.regions import Region, halo

from ...models.choice import Model
from ...options import Options
from ..discovery import GpuInfo, Kind
from ..engine import cpu_work_per_s, memory_bytes
from ..tiling import plan_tiles, share_out
from .process import NoWorker, WorkerProcess
from .shared import Layout, SharedMemory

FIND_LIMIT_S = 30.0
CHECK_LIMIT_S = 120.0
"""This covers opening a GPU and its first run of a model, for which a driver may compile every kernel."""
DIRECT3D_LIMIT_S = 10.0
"""Direct3D's compiler can take minutes on all cores, which no job would repay."""
FRAME_LIMIT_S, FRAME_LIMIT_CPU_TIMES = 20.0, 4
"""A piece counts as hung after these seconds, plus this many times what the CPU would need for it."""
SHARED_BYTES = 512_000_000
"""A 4K frame with both guides crosses as one piece."""


class RemoteGpu:
    """Any method raises `WorkerDied` if the driver crashes or hangs. One thread at a time may use it."""

    gpu: GpuInfo

    def __init__(self, tick: Callable[[], None] = lambda: None) -> None:
        """Start a worker. `tick` is called regularly during waits, other than a frame's, and may raise to end them."""
        try:
            self._shared = SharedMemory()
        except OSError as error:
            raise NoWorker(f"memory cannot be shared with a worker process ({error})") from None
        self._process, self._tick = WorkerProcess(self._shared.descriptors, tick), tick
        self._numbers: dict[Hashable, int] = {}
        self._interrupted = False

    def close(self) -> None:
        self._process.close()
        vars(self).pop("_shared", None)  # a traceback may keep this object alive, but should not keep the memory

    def find(self, kind: Kind) -> list[GpuInfo]:
        return list(self._process.call("find", kind, limit_s=FIND_LIMIT_S, tick=self._tick))

    def open(self, gpu: GpuInfo, options: Options) -> None:
        self.gpu, self._cpu_work_per_s = gpu, cpu_work_per_s(options.threads)
        self._most_bytes = min(SHARED_BYTES, memory_bytes(options) or SHARED_BYTES)
        needed = {name: getattr(options, name) for name in ("quality", "exact", "max_memory_mb", "tile_size")}
        self._start_up("open", gpu, Options(threads=1, **needed))

    def check(self, model: Model) -> float:
        """Load the model, and return its agreement with the CPU in dB."""
        return float(self._start_up("check", self._number(model.name, model, self._tick)))

    def warm_up(self, model: Model) -> None:
        """Load a model that has passed its check before."""
        self._start_up("warm_up", self._number(model.name, model, self._tick))

    def run(self, model: Model, frame: Frame, advance: Advance) -> None:
        """The frame must have a scale and no `peaks`, since a piece cannot be surveyed for the whole."""
        assert not frame.surveyed
        graph, (height, width, _) = model.network.graph, frame.output.shape
        pixel_bytes = sum(image.shape[2] * image.itemsize for image in (*frame.inputs, frame.output))

        def fits(rows: int, columns: int) -> bool:
            return bool(rows * columns * pixel_bytes <= self._most_bytes)

        margins = border_margins(frame.borders, graph)
        pieces = plan_tiles(height, width, halo(graph), graph.alignment, None, fits, margins, frame.region)
        for piece, advance_piece in share_out(pieces, advance):
            self._run_piece(model, frame, piece, advance_piece)

    def _run_piece(self, model: Model, frame: Frame, piece: Tile, advance: Advance) -> None:
        reached, window = 0.0, _sent_window(frame, piece)
        limit_s = FRAME_LIMIT_S + FRAME_LIMIT_CPU_TIMES * self._cpu_seconds(model, window)

        def tick() -> None:
            advance(reached, None)

        def progress(fraction: float, finished: Region | None) -> None:
            nonlocal reached
            reached, placed = fraction, finished and _placed(finished, window)
            if finished and placed:
                copy_pixels(frame.output[placed.slices], output[finished.slices])
            advance(fraction, placed)

        if self._interrupted:  # the worker may still be using the shared memory
            self._process.call("ping", limit_s=limit_s, tick=tick)
        numbers = self._number(model.name, model, tick), self._number(frame.coding, frame.coding, tick)
        size = window.rows.size, window.columns.size
        layouts = [Layout((*size, image.shape[2]), image.dtype) for image in (*frame.inputs, frame.output)]
        mapping = self._shared.reserve(layouts)
        *inputs, output = mapping.images(layouts)
        for shared, image in zip(inputs, frame.inputs, strict=True):
            copy_pixels(shared, _gathered(image, window))
        # A wrapped axis arrives with its halo filled in, so the worker's border along it is never seen.
        border = Border.MIRROR if Border.MIRROR in frame.borders else Border.ZERO
        arguments = frame.scale, (border, border), piece.output.within(window), frame.timings is not None
        self._interrupted, mapping.cancelled = True, False
        try:
            timings = self._process.call(
                "run", *numbers, mapping.address, layouts, *arguments, limit_s=limit_s, tick=tick, progress=progress
            )
        finally:
            mapping.cancelled = True
        self._interrupted = False
        if frame.timings is not None:
            frame.timings.update({name: frame.timings.get(name, 0) + seconds for name, seconds in timings.items()})

    def _cpu_seconds(self, model: Model, window: Region) -> float:
        return model.network.graph.work(window.rows.size, window.columns.size) / self._cpu_work_per_s

    def _start_up(self, method: str, *arguments: object) -> Any:
        limit_s = DIRECT3D_LIMIT_S if self.gpu.api == "D3D12" else CHECK_LIMIT_S
        return self._process.call(method, *arguments, limit_s=limit_s, tick=self._tick)

    def _number(self, key: Hashable, value: object, tick: Callable[[], None]) -> int:
        """The worker's number for a model or a coding, each of which is sent only once."""
        if key not in self._numbers:
            self._numbers[key] = self._process.call("keep", value, limit_s=FRAME_LIMIT_S, tick=tick)
        return self._numbers[key]


def _sent_window(frame: Frame, piece: Tile) -> Region:
    """The pixels that cross. They overhang the image only along an axis that wraps."""
    axes = zip(piece.window, frame.borders, frame.output.shape, strict=False)
    return Region(*(span if border is Border.WRAP else span.clipped(size) for span, border, size in axes))


def _gathered(image: Image, window: Region) -> Image:
    rows, columns = (
        slice(*span) if span == span.clipped(size) else Border.WRAP.indices(span, size)
        for span, size in zip(window, image.shape, strict=False)
    )
    return (
        image[rows, columns] if isinstance(rows, slice) or isinstance(columns, slice) else image[rows[:, None], columns]
    )


def _placed(part: Region, window: Region) -> Region:
    """A part of the window, in the image's coordinates."""
    return Region(part.rows.moved(window.rows.start), part.columns.moved(window.columns.start))
