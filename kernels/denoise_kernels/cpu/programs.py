"""Runs image programs on the CPU: compiled, in tiles, on several threads."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..programs import ImageProgram
from ..regions import Region, Span
from .compiler import function_address
from .program_plan import ProgramJob, plan_program
from .tables import SAMPLE_TYPES, Address, Job, Task, View, address, allocate, table
from .target import Target, host_targets
from .workers import Workers

TASK_PIXELS = 1 << 17
"""Fewer take less time than starting a thread."""


class CpuPrograms:
    """It keeps neither threads nor memory between runs, and several threads may use it at once."""

    def __init__(self, threads: int, memory_bytes: int | None, cache_folder: Path | None, target: Target | None = None):
        self._threads, self._memory_bytes, self._cache_folder = threads, memory_bytes, cache_folder
        self._target = target or host_targets()[0]

    def run(
        self,
        program: ImageProgram,
        inputs: Sequence[NDArray[Any]],
        outputs: Sequence[NDArray[Any]],
        parameters: Sequence[float],
        region: Region,
        summed: bool = False,
    ) -> None:
        """Does what `programs.interpret` does. An output may be an input that is read only at the pixel at hand.

        If `summed`, the outputs are float32 and one pixel wide, and each row's total is added to them.
        """
        if min(span.size for span in region) <= 0:
            return
        assert not summed or all(output.dtype == np.float32 for output in outputs)
        _check(program, inputs, outputs, parameters, region._replace(columns=Span(0, 1)) if summed else region)
        plan, (rows, columns) = plan_program(program), region
        task_rows = -(-TASK_PIXELS // (columns.size * plan.tile_height)) * plan.tile_height
        tasks = np.zeros((-(-rows.size // task_rows), len(Task._fields)), np.int64)
        affordable = self._threads if self._memory_bytes is None else self._memory_bytes // plan.scratch_bytes
        threads = max(1, min(self._threads, len(tasks), affordable))
        scratch = allocate(threads * plan.scratch_bytes)
        views = [table(list(map(_view, images))) for images in (inputs, outputs)]
        with np.errstate(over="ignore"):
            numbers = np.array(parameters, np.float32)
        moves = (self._function("planes", f"{name}_plane") for name in ("load", "gather", "sum" if summed else "store"))
        shared = table([ProgramJob._make((*map(address, views), address(numbers), *rows, *columns, task_rows, *moves))])
        job = Job(self._function(program, "run_program_task"), address(tasks), len(tasks), arena=address(shared))
        scratches = range(address(scratch), address(scratch) + scratch.size, plan.scratch_bytes)
        with closing(Workers(threads, self._function(None, "work"))) as workers:
            workers.run(job, scratches, (inputs, outputs, tasks, scratch, views, numbers, shared), lambda _: None)

    def _function(self, subject: Any, name: str) -> Address:
        return function_address(self._target, subject, name, self._cache_folder)


def _view(image: NDArray[Any]) -> View:
    return View._make((address(image), SAMPLE_TYPES.index(image.dtype), *image.shape, *image.strides, 0))


def _check(
    program: ImageProgram,
    inputs: Sequence[NDArray[Any]],
    outputs: Sequence[NDArray[Any]],
    parameters: Sequence[float],
    region: Region,
) -> None:
    """Generated code reads and writes raw memory, so everything that it touches must exist."""
    assert all(inputs[image].size and channel < inputs[image].shape[2] for image, channel in program.input_channels)
    assert program.parameter_count <= len(parameters)
    for (image, channel), _ in program.outputs:
        height, width, channels = outputs[image].shape
        inside = region == Region(region.rows.clipped(height), region.columns.clipped(width))
        assert inside and channel < channels and outputs[image].flags.writeable, (region, outputs[image].shape)
