"""Runs frames through one network on a wgpu device. While a tile computes, the last comes down and the next goes up."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ..backend import Advance, BackendError, Border, Coding, Frame, Image, Survey, Tile
from ..expressions import Expr
from ..graph import Conv, Network
from ..pixels import EXPOSURE_BIN, exposure_bins
from ..regions import Region
from . import planner, transfers
from .adapters import gpu_errors
from .arrays import WgpuImage
from .backend import USAGE, Dispatch, Range, WebGpuBackend
from .emit_convolution import emit_convolution
from .emit_images import emit_decode, emit_encode, emit_exposure
from .planner import UNIFORM_BYTES, Plan
from .schedule import Schedule
from .transfers import View

# Work is in multiplications of a direct convolution. Desktops reset a GPU that is busy for two seconds.
SUBMISSION_WORK = 1.4e11
"""One submission is meant to take under a second on a weak integrated GPU. This is half a 1080p base frame."""
DISCRETE_TILE_WORK = 7e11
"""A discrete GPU's largest tile is a 1080p frame of the large model. It is submitted in parts."""
IMAGE_BYTES_PER_PIXEL = 6 * 12
"""This covers three inputs, the result and its two read-back buffers, in float32."""
SURVEY_BYTES = 16
"""The survey is read back ahead of each tile's pixels."""
MAX_WINDOW_SIDE = 16_384
"""This limit keeps every dispatch within 65,535 workgroups a side."""


class Pending(NamedTuple):
    """A tile whose result is being read back."""

    tile: Tile
    plan: Plan
    buffer: Any
    mapping: Any
    """The pending map of `buffer`, or None if the output is on the device and no survey is wanted."""
    first: bool


class WebGpuProgram:
    def __init__(self, backend: WebGpuBackend, network: Network, half_sums: bool) -> None:
        self._backend, self._graph = backend, network.graph
        convs = [node for node in network.graph.nodes if isinstance(node, Conv)]
        self._schedules = {conv.name: Schedule.of(network.graph, conv, half_sums) for conv in convs}
        self._buffers = planner.assign_buffers(network.graph)
        self._plan: Callable[[int, int, Region], Plan] = lru_cache(256)(
            partial(planner.plan_tile, network.graph, self._schedules, self._buffers)
        )
        self._parameters = {
            name: [
                backend.device.create_buffer_with_data(data=data, usage=USAGE.STORAGE)
                for data in schedule.pack(network.parameters[name])
            ]
            for name, schedule in self._schedules.items()
        }
        inner = [schedule for schedule in self._schedules.values() if not schedule.last]
        compiled = backend.threads.map(
            lambda it: backend.pipeline(it, it.conv.name, partial(emit_convolution, it)), inner
        )
        self._inner_pipelines = list(compiled)

    def fits(self, height: int, width: int) -> bool:
        backend, pixels = self._backend, height * width
        sizes = planner.buffer_bytes(self._graph, self._buffers, height, width)
        most_work = DISCRETE_TILE_WORK if backend.adapter.kind == "DiscreteGPU" else SUBMISSION_WORK
        return (
            max(height, width) <= MAX_WINDOW_SIDE
            and max(*sizes, 12 * pixels) <= backend.binding_bytes
            and sum(sizes) + IMAGE_BYTES_PER_PIXEL * pixels <= backend.memory_bytes
            and self._graph.work(height, width) <= most_work
        )

    def run(self, frame: Frame, tiles: Sequence[Tile], advance: Advance) -> Survey | None:
        plans = [self._plan(tile.window.rows.size, tile.window.columns.size, tile.output_in_window) for tile in tiles]
        with gpu_errors(self._backend.device):
            try:
                survey = self._run(frame, tiles, plans, advance)
            except BaseException:
                self._backend.release("download")  # it may still be mapped
                raise
            if frame.stops_at(survey):
                self._backend.release("download")  # the second tile may be on its way into it
        return survey

    def _run(self, frame: Frame, tiles: Sequence[Tile], plans: Sequence[Plan], advance: Advance) -> Survey | None:
        buffers, queue = self._reserve(frame, tiles, plans), self._backend.device.queue
        if frame.scale is not None:
            queue.write_buffer(buffers["scale"], 0, np.array([frame.scale], np.float32))
        if frame.peaks and frame.peaks.empty:
            return self._survey_alone(frame, buffers)
        measuring, survey = frame.surveyed, None
        if measuring and (len(tiles) > 1 or Border.WRAP in frame.borders):
            self._measure_in_bands(frame, buffers)
            measuring = False
        pending: Pending | None = None
        if resident := isinstance(frame.output, WgpuImage):
            self._backend.copier = frame.output.copier
        for number, (tile, plan) in enumerate(zip(tiles, plans, strict=True)):
            index, corner = _uploaded_part(frame, tile)
            images = [transfers.gathered(image, *index) for image in frame.inputs]
            result_type, grey = transfers.download_type(frame.output), frame.output.shape[2] == 1
            result = View(transfers.SAMPLE_TYPES[result_type.name], 3 * plan.kept.columns.size, 3, int(not grey))
            self._upload(buffers, images, images[0].shape, result, corner, mirrored=Border.MIRROR in frame.borders)
            queue.write_buffer(buffers["steps"], 0, plan.steps)
            first = self._exposure(frame.coding.meter, buffers, frame.output.shape) if measuring else []
            network = self._network(frame.coding, buffers, plan, buffers["survey" if frame.scale is None else "scale"])
            if frame.timings is not None:
                self._time(first, network, frame.timings)
            *early, last = self._submissions(first, network, tile.window.area)
            for dispatches in early:
                self._backend.submit(dispatches)
            download, size_bytes = buffers[f"download{number % 2}"], 0 if resident else _result_bytes(frame, plan)
            copies = [
                (buffers["survey"], Range(download, 0, SURVEY_BYTES)),
                (buffers["result"], Range(download, SURVEY_BYTES, size_bytes)),
            ]
            self._backend.submit(last, copies[: 1 if resident else 2])
            if resident:
                transfers.deliver_resident(
                    buffers["result"], plan.kept, tile.output_in_window, frame.output[tile.output.slices]
                )
            needed = not resident or (number == 0 and frame.peaks)
            mapping = download.map_async("READ_NOSYNC", 0, SURVEY_BYTES + size_bytes) if needed else None
            previous, pending = pending, Pending(tile, plan, download, mapping, first=number == 0)
            if previous:
                survey = self._deliver(frame, previous) or survey
                if frame.stops_at(survey):
                    return survey
                advance(number / len(tiles), previous.tile.output)
        assert pending
        survey = self._deliver(frame, pending) or survey
        if not frame.stops_at(survey):
            advance(1, pending.tile.output)
        return survey

    def _survey_alone(self, frame: Frame, buffers: dict[str, Any]) -> Survey:
        self._measure_in_bands(frame, buffers)
        return _survey_in(self._backend.device.queue.read_buffer(buffers["survey"]))

    def _reserve(self, frame: Frame, tiles: Sequence[Tile], plans: Sequence[Plan]) -> dict[str, Any]:
        height, width, _ = frame.output.shape
        filled, result_bytes = USAGE.STORAGE | USAGE.COPY_DST, max(_result_bytes(frame, plan) for plan in plans)
        needs = {
            "scale": (4, filled),
            "survey": (SURVEY_BYTES, USAGE.STORAGE | USAGE.COPY_SRC),
            "bins": (4 * exposure_bins(height) * exposure_bins(width), USAGE.STORAGE),
            "images": (UNIFORM_BYTES, USAGE.UNIFORM | USAGE.COPY_DST),
            "steps": (plans[0].steps.nbytes, USAGE.UNIFORM | USAGE.COPY_DST),
            "result": (result_bytes, USAGE.STORAGE | USAGE.COPY_SRC),
        }
        for number in range(min(2, len(tiles))):
            needs[f"download{number}"] = SURVEY_BYTES + result_bytes, USAGE.MAP_READ | USAGE.COPY_DST
        for number, image in enumerate(frame.inputs):
            most_pixels = max(EXPOSURE_BIN * width * (number == 0), *(tile.window.area for tile in tiles))
            needs[f"image{number}"] = transfers.upload_bytes(image, most_pixels), filled
        for number, sizes in enumerate(zip(*(plan.buffer_bytes for plan in plans), strict=True)):
            needs[f"tensor{number}"] = max(sizes), USAGE.STORAGE
        return self._backend.reserve(needs)

    def _upload(
        self,
        buffers: dict[str, Any],
        images: Sequence[Image],
        shape: Sequence[int],
        result: View,
        corner: Sequence[int],
        first_bin_row: int = 0,
        mirrored: bool = False,
    ) -> None:
        """The images, and the `Images` of common.wgsl that describes them."""
        backend, (height, width, _) = self._backend, shape
        started = [
            transfers.upload(backend.threads, backend.device.queue, buffers[f"image{number}"], image)
            for number, image in enumerate(images)
        ]
        fields = [
            width,
            height,
            exposure_bins(width),
            exposure_bins(height),
            corner[1],
            corner[0],
            first_bin_row,
            mirrored,
            *result,
        ]
        for view, copies in started:
            fields += view
            list(copies)
        backend.device.queue.write_buffer(buffers["images"], 0, np.array(fields, np.int32))

    def _exposure(self, meter: Expr, buffers: dict[str, Any], shape: Sequence[int]) -> list[Dispatch]:
        """Measuring the bins of an image of this shape, and reducing all bins to the scale."""
        measure, reduce = (
            self._backend.pipeline((name, meter), "exposure", partial(emit_exposure, meter), name)
            for name in ("measure_bins", "reduce_bins")
        )
        common, bins = {0: buffers["images"], 1: buffers["bins"]}, (exposure_bins(shape[1]), exposure_bins(shape[0]))
        return [
            Dispatch(measure, common | {3: buffers["image0"]}, bins),
            Dispatch(reduce, common | {2: buffers["survey"]}, (1, 1)),
        ]

    def _measure_in_bands(self, frame: Frame, buffers: dict[str, Any]) -> None:
        """The whole colour may not fit, so it passes through the tiles' buffer before the first tile does."""
        color = frame.inputs[0]
        measure, reduce = self._exposure(frame.coding.meter, buffers, color.shape)
        across, down = measure.workgroups
        step = buffers["image0"].size // transfers.upload_bytes(color, EXPOSURE_BIN * color.shape[1])
        for first in range(0, down, step):
            stop = min(first + step, down)
            top, bottom = (row * color.shape[0] // down for row in (first, stop))
            self._upload(buffers, [color[top:bottom]], color.shape, View(0, 0, 0, 0), (top, 0), first)
            self._backend.submit([measure._replace(workgroups=(across, stop - first)), *[reduce] * (stop == down)])
            if isinstance(color, np.ndarray):
                self._backend.device.queue.on_submitted_work_done_sync()  # or all bands pile up in staging

    def _network(self, coding: Coding, buffers: dict[str, Any], plan: Plan, scale: Any) -> list[Dispatch]:
        backend, nodes, last = self._backend, self._graph.nodes, self._schedules[self._graph.nodes[-1].name]
        encode = backend.pipeline(coding.encode, "encode", partial(emit_encode, coding))
        decode = backend.pipeline(
            (last, coding.linearize, coding.store), last.conv.name, lambda: emit_convolution(last, emit_decode(coding))
        )
        tensors = {name: buffers[f"tensor{number}"] for name, number in self._buffers.items()}
        dispatches = []
        for index, (node, pipeline) in enumerate(zip(nodes, (encode, *self._inner_pipelines, decode), strict=True)):
            bound = [
                Range(buffers["steps"], index * UNIFORM_BYTES, UNIFORM_BYTES),
                tensors.get(node.name, buffers["result"]),
            ]
            if pipeline is encode:
                bound += buffers["images"], scale, *(buffers[f"image{n}"] for n in range(len(coding.encode)))
            else:
                bound += *self._parameters[node.name], *(tensors[source.name] for source in node.sources)
            bindings = dict(enumerate(bound)) | ({6: buffers["images"], 7: scale} if pipeline is decode else {})
            dispatches.append(Dispatch(pipeline, bindings, plan.workgroups[index]))
        return dispatches

    def _time(self, first: list[Dispatch], network: list[Dispatch], timings: dict[str, float]) -> None:
        """An extra run with each layer submitted alone, so the times include a submission and a wait."""
        wait = self._backend.device.queue.on_submitted_work_done_sync
        self._backend.submit(first)
        wait()
        for node, dispatch in zip(self._graph.nodes, network, strict=True):
            start = time.perf_counter()
            self._backend.submit([dispatch])
            wait()
            timings[node.name] = timings.get(node.name, 0) + time.perf_counter() - start

    def _submissions(self, first: list[Dispatch], network: list[Dispatch], pixels: int) -> list[list[Dispatch]]:
        submissions, work = [first], 0.0
        for dispatch, per_pixel in zip(network, self._graph.work_per_pixel.values(), strict=True):
            if (work := work + per_pixel * pixels) > SUBMISSION_WORK:
                submissions.append([])
                work = per_pixel * pixels
            submissions[-1].append(dispatch)
        return submissions

    def _deliver(self, frame: Frame, pending: Pending) -> Survey | None:
        """Wait for a tile and store it. The first one brings the survey."""
        tile, plan, buffer, mapping, first = pending
        if mapping is None:
            return None
        try:
            mapping.sync_wait()
        except RuntimeError as error:
            raise BackendError(f"{self._backend.adapter.name} was lost ({error}); use another device") from None
        survey = _survey_in(buffer.read_mapped(0, SURVEY_BYTES)) if first and frame.surveyed else None
        if not (isinstance(frame.output, WgpuImage) or frame.stops_at(survey)):
            mapped = buffer.read_mapped(SURVEY_BYTES, _result_bytes(frame, plan), copy=False)
            samples = np.frombuffer(mapped, transfers.download_type(frame.output)).reshape(plan.kept.rows.size, -1, 3)
            transfers.deliver(
                self._backend.threads,
                samples[tile.output_in_window.within(plan.kept).slices],
                frame.output[tile.output.slices],
            )
            del samples  # unmapping invalidates it
        buffer.unmap()
        return survey


def _survey_in(data: memoryview) -> Survey:
    return Survey(*np.frombuffer(data, np.float32, 2).tolist())


def _uploaded_part(frame: Frame, tile: Tile) -> tuple[list[Any], list[int]]:
    """Index the pixels to upload, and say where the window starts in them. The shader mirrors, but cannot wrap."""
    index: list[Any] = []
    corner = []
    for border, span, size in zip(frame.borders, tile.window, frame.output.shape, strict=False):
        gathered = border is Border.WRAP and span != span.clipped(size)
        index.append(border.indices(span, size) if gathered else slice(*span.clipped(size)))
        corner.append(0 if gathered else min(span.start, 0))
    return index, corner


def _result_bytes(frame: Frame, plan: Plan) -> int:
    return 3 * plan.kept.area * transfers.download_type(frame.output).itemsize
