"""Runs image programs on the CPU: compiled, in tiles, on several threads."""

from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..programs import Channel, ImageProgram
from ..regions import Region
from .launcher import Launcher, start_of, views_of
from .program_plan import ProgramJob, plan_program
from .target import Target

TASK_PIXELS, TASK_INSTRUCTIONS = 1 << 17, 1 << 23
"""A task has this many pixels, or fewer if those take this many instructions. Less work does not pay for a thread."""


class CompiledProgram:
    """It keeps neither threads nor memory between runs, and several threads may use it at once.

    If `summed`, the outputs are float32 and one pixel wide, and each row's total is added to them.
    """

    def __init__(
        self, program: ImageProgram, cache_folder: Path | None, summed: bool = False, target: Target | None = None
    ) -> None:
        self._plan, self._summed, self._parameter_count = plan_program(program), summed, program.parameter_count
        self._launcher = launcher = Launcher(cache_folder, target)
        self._task = launcher.function(program, "run_program_task")
        moves = "load", "gather", "sum" if summed else "store"
        self._moves = [launcher.function("planes", f"{name}_plane") for name in moves]
        self._task_pixels = min(TASK_PIXELS, TASK_INSTRUCTIONS // len(program.instructions))
        self._read = _last_channels(sorted(program.input_channels))
        self._written = _last_channels(sorted(channel for channel, _ in program.outputs))

    def run(
        self,
        inputs: Sequence[NDArray[Any]],
        outputs: Sequence[NDArray[Any]],
        parameters: Sequence[float],
        region: Region,
        threads: int = 1,
        memory_bytes: int | None = None,
    ) -> None:
        """Does what `programs.interpret` does. An output may be an input that is read only at the pixel at hand."""
        plan, ((top, bottom), (left, right)) = self._plan, region
        if bottom <= top or right <= left:
            return
        # Generated code reads and writes raw memory, so everything that it touches must exist.
        assert top >= 0 <= left and self._parameter_count <= len(parameters)
        for image, channel in self._read:
            assert inputs[image].size and channel < inputs[image].shape[2]
        for image, channel in self._written:
            output, (height, width, channels) = outputs[image], outputs[image].shape
            assert bottom <= height and channel < channels and output.flags.writeable, (region, output.shape)
            assert (width and output.dtype == np.float32) if self._summed else right <= width, (region, output.shape)

        task_rows = -(-self._task_pixels // ((right - left) * plan.tile_height)) * plan.tile_height
        tables: tuple[array[Any], ...] = views_of(inputs), views_of(outputs), array("f", parameters)
        job = ProgramJob._make((*map(start_of, tables), top, bottom, left, right, task_rows, *self._moves))
        threads = threads if memory_bytes is None else min(threads, memory_bytes // plan.scratch_bytes or 1)
        tasks = -(-(bottom - top) // task_rows)
        self._launcher.run(self._task, job, (inputs, outputs, tables), plan.scratch_bytes, tasks, threads)


def _last_channels(channels: Sequence[Channel]) -> list[Channel]:
    """Each image's last channel among these sorted ones."""
    return list(dict(channels).items())
