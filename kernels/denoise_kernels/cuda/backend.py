"""Runs frames on an NVIDIA card. The network replays as a graph; the kernels around it see the caller's images."""

import time
import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ..backend import (
    ANY_PEAK,
    Advance,
    BackendError,
    Coding,
    Frame,
    OutOfDeviceMemory,
    Precision,
    Survey,
    Tile,
    UnsupportedNetwork,
)
from ..graph import Network
from ..pixels import exposure_bins
from ..regions import Region, Span
from . import archive, image_plan, planner
from .arrays import CudaImage
from .card import Card, Resource
from .launch import Launch
from .layers import Prepared, Tensor
from .schedules import Family
from .staging import Staging

DEFAULT_MEMORY_BYTES = 6_000_000_000
"""Every official model takes a 4K frame as one tile. It is never more than half of what is free."""
SMALLEST_MEMORY_BYTES = 32_000_000
MAX_WINDOW_SIDE = 16_384
MAX_TENSOR_BYTES = 1 << 31
"""Kernels index tensors with 32 bits."""
SMALL_ARENA_BYTES = 16_000_000
"""Small windows have an arena of their own, or each trial crop would have the large one cleared."""
RECENT_GRAPHS = 16


class Recorded(NamedTuple):
    """The network over one window."""

    graph: Resource
    input: Tensor
    output: Tensor
    size_bytes: int
    launches: list[Launch]


class CudaBackend:
    def __init__(self, card: Card, memory_bytes: int | None, family: Family | None = None) -> None:
        """`family` forces other kernels than the card's best."""
        if card.driver.fault:
            raise BackendError(
                f"a CUDA kernel failed with {card.driver.fault}, after which CUDA does no more work in this process; "
                "restart it, or use another device"
            )
        self.card, self.family, self.staging = card, family or card.family, Staging(card)
        with card.current():
            if (free_bytes := card.free_bytes()) < 2 * SMALLEST_MEMORY_BYTES:
                raise OutOfDeviceMemory(f"{card.name} is full; free some of its memory, or use the CPU")
            self._hold = Resource(card)
        self.memory_bytes = memory_bytes or min(DEFAULT_MEMORY_BYTES, free_bytes // 2)
        self._owned: weakref.WeakSet[Resource] = weakref.WeakSet()
        self.arena_users: dict[str, object] = {}
        """For each arena, the network whose zero borders it holds."""
        self._memory: dict[str, Resource] = {}

    def load(self, network: Network, precision: Precision) -> "CudaProgram":
        with self.card.current():
            return CudaProgram(self, network)

    def shrink(self) -> bool:
        self.memory_bytes //= 2
        self._free()
        return self.memory_bytes >= SMALLEST_MEMORY_BYTES

    def close(self) -> None:
        self.staging.close()
        self._free()
        for resource in *self._owned, self._hold:
            resource.free()

    def own(self, resource: Resource) -> Resource:
        """Have `close` free a program's resource, even if a traceback still refers to the program."""
        self._owned.add(resource)
        return resource

    def reserve(self, name: str, size_bytes: int) -> Resource:
        """Return at least that much memory, which is kept for the next frame."""
        if name in self._memory and self._memory[name].size_bytes < size_bytes:
            self._memory.pop(name).free()
        if name not in self._memory:
            self._memory[name] = self.card.allocate(size_bytes)
            self.arena_users.pop(name, None)
        return self._memory[name]

    def launch(self, launch: Launch) -> None:
        self.card.launch(launch, self.family)

    def _free(self) -> None:
        while self._memory:
            self._memory.popitem()[1].free()


def _prepare(network: Network, best: Family) -> dict[str, Prepared]:
    """The layers' plans for the best kernels that the archive holds. It has ring kernels only for official models."""
    graph, known = network.graph, archive.manifest().kernels
    if not any(graph.shapes[node.name].channels % 16 for node in graph.nodes[1:-1]):
        for family in dict.fromkeys((best, best._replace(rings=False))):
            prepared = planner.prepare_network(network, family)
            if all(archive.entry_name(family, it.key) in known for it in planner.sample_launches(graph, prepared)):
                return prepared
    raise UnsupportedNetwork("the CUDA kernels are compiled for the channel widths of the official models")


class CudaProgram:
    def __init__(self, backend: CudaBackend, network: Network) -> None:
        self._backend, self._graph, card = backend, network.graph, backend.card
        self._prepared, self._menus = _prepare(network, backend.family), archive.manifest().menus
        self._arrays: dict[str, list[Resource]] = {}
        for name, layer in self._prepared.items():
            self._arrays[name] = [backend.own(card.allocate(array.nbytes)) for array in layer.arrays]
            for memory, array in zip(self._arrays[name], layer.arrays, strict=True):
                card.driver.MemcpyHtoDAsync_v2(memory.handle, array.ctypes.data, array.nbytes, card.stream)
        self._choices: Callable[[Coding], tuple[int, ...]] = lru_cache(64)(self._menus.choices)
        self._sizes: Callable[[int, int], Any] = lru_cache(256)(partial(planner.place_tensors, network.graph))
        self._recorded: dict[tuple[int, int, int], Recorded] = {}

    def fits(self, height: int, width: int) -> bool:
        tensors, size_bytes = self._sizes(height, width)
        indexable = all(tensor.size_bytes < MAX_TENSOR_BYTES for tensor in tensors.values())
        return indexable and max(height, width) <= MAX_WINDOW_SIDE and size_bytes <= self._backend.memory_bytes

    def run(self, frame: Frame, tiles: Sequence[Tile], advance: Advance) -> Survey | None:
        """The images are all on the host, or all `CudaImage`s of this card."""
        backend, region = self._backend, frame.region or Region(*(Span(0, size) for size in frame.output.shape[:2]))
        host_images = *frame.inputs, frame.output[region.slices]
        with backend.card.current():
            if isinstance(frame.output, CudaImage):
                return self._run_resident(frame._replace(output=host_images[-1]), tiles, region, advance)
            memories = (backend.reserve(f"image{n}", image.nbytes) for n, image in enumerate(host_images))
            *inputs, output = twins = list(map(backend.staging.twin, host_images, memories))
            *uploads, download = zip(host_images, twins, strict=True)
            backend.staging.move(uploads, upload=True)
            peaks = frame.peaks or (ANY_PEAK if frame.surveyed else None)
            resident = frame._replace(inputs=tuple(inputs), output=output, peaks=peaks)  # type: ignore[arg-type]
            survey = self._run_resident(resident, tiles, region, lambda fraction, _: advance(0.9 * fraction, None))
            if frame.stops_at(survey):
                return survey
            backend.staging.move([download], upload=False)
        for number, tile in enumerate(tiles, 1):
            advance(0.9 + 0.1 * number / len(tiles), tile.output)
        return survey

    def _run_resident(self, frame: Any, tiles: Sequence[Tile], region: Region, advance: Advance) -> Survey | None:
        """The frame's images are on the card, and its output covers only `region`."""
        backend, card, menus = self._backend, self._backend.card, self._menus
        (height, width, _), choices = frame.inputs[0].shape, self._choices(frame.coding)
        windows = [(tile.window.rows.size, tile.window.columns.size) for tile in tiles]
        size_bytes = max(self._sizes(*window)[1] for window in windows)
        arena_name = "small arena" if size_bytes < SMALL_ARENA_BYTES else "arena"
        arena, survey = backend.reserve(arena_name, size_bytes).handle, backend.reserve("survey", 8).handle
        scale = survey if frame.scale is None else backend.reserve("scale", 4).handle
        if frame.scale is not None:
            card.driver.MemsetD32Async(scale, int(np.float32(frame.scale).view(np.uint32)), 1, card.stream)
        if frame.surveyed:
            bins = backend.reserve("bins", 4 * exposure_bins(height) * exposure_bins(width)).handle
            for launch in image_plan.exposure(menus, choices, frame.inputs[0], bins, survey):
                backend.launch(launch)
        if frame.peaks and frame.peaks.empty:
            return self._read_survey(survey)
        found = None
        for number, (tile, window) in enumerate(zip(tiles, windows, strict=True), 1):
            try:
                network = self._network(*window, arena)
                if backend.arena_users.get(arena_name) is not network:
                    card.driver.MemsetD8Async(arena, 0, network.size_bytes, card.stream)
                    backend.arena_users[arena_name] = network
                corner = tile.window.rows.start, tile.window.columns.start
                backend.launch(
                    image_plan.encode(menus, choices, frame.inputs, scale, network.input, corner, frame.borders)
                )
                if frame.timings is None:
                    card.driver.GraphLaunch(network.graph.handle, card.stream)
                else:
                    self._run_timed(network, frame.timings)
                result = frame.output[tile.output.within(region).slices]
                backend.launch(image_plan.decode(menus, choices, network.output, tile.output_in_window, scale, result))
                if number == 1 and frame.peaks:
                    found = self._read_survey(survey)
            finally:
                card.wait()
            if frame.stops_at(found):
                break
            advance(number / len(tiles), tile.output)
        return found

    def _read_survey(self, address: int) -> Survey:
        card, found = self._backend.card, np.zeros(2, np.float32)
        card.driver.MemcpyDtoHAsync_v2(found.ctypes.data, address, found.nbytes, card.stream)
        card.wait()
        return Survey(*found.tolist())

    def _run_timed(self, network: Recorded, timings: dict[str, float]) -> None:
        """Run each layer as a graph of its own, so the times include a launch and a wait."""
        card = self._backend.card
        for node, launch in zip(self._graph.nodes[1:], network.launches, strict=True):
            graph = card.record([launch], self._backend.family)
            card.wait()
            start = time.perf_counter()
            card.driver.GraphLaunch(graph.handle, card.stream)
            card.wait()
            timings[node.name] = timings.get(node.name, 0) + time.perf_counter() - start

    def _network(self, height: int, width: int, arena: int) -> Recorded:
        if (height, width, arena) not in self._recorded:
            if len(self._recorded) >= RECENT_GRAPHS:
                del self._recorded[next(iter(self._recorded))]
            graph, card = self._graph, self._backend.card
            tensors, size_bytes = planner.place_tensors(graph, height, width, arena)
            arrays = {name: [memory.handle for memory in held] for name, held in self._arrays.items()}
            launches = planner.network_launches(graph, self._prepared, arrays, tensors, card.multiprocessors)
            ends = tensors[graph.nodes[0].name], tensors[graph.nodes[-1].name]
            replay = self._backend.own(card.record(launches, self._backend.family))
            self._recorded[height, width, arena] = Recorded(replay, *ends, size_bytes, launches)
        return self._recorded[height, width, arena]
