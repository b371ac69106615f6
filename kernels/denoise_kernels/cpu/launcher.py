"""Runs a kernel's independent tasks. A small call makes several such runs, so each takes as few steps as it can."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiler import Subject, function_address
from .tables import CELL_BYTES, SAMPLE_TYPES, Address, Job, Task, address
from .target import Target, host_targets
from .workers import Workers

READY_TASK = array("q", [0] * len(Task._fields))


class Launcher:
    """It keeps neither threads nor memory between runs, and several threads may use it at once."""

    def __init__(self, cache_folder: Path | None, target: Target | None = None) -> None:
        self._target, self._cache_folder = target or host_targets()[0], cache_folder
        self._work = self.function(None, "work")
        self._alone = Workers(1, self._work)

    def function(self, subject: Subject, name: str) -> Address:
        return function_address(self._target, subject, name, self._cache_folder)

    def run(
        self, task: Address, record: Sequence[int], memory: object, scratch_bytes: int, tasks: int = 1, threads: int = 1
    ) -> None:
        """The tasks find `record` at their job's arena. `memory` owns what its addresses point into."""
        threads, shared, queue = min(threads, tasks), array("q", record), READY_TASK * tasks
        scratch, start = uncleared(threads * scratch_bytes)
        job = Job(task, start_of(queue), tasks, arena=start_of(shared))
        work = job, range(start, start + threads * scratch_bytes, scratch_bytes), (memory, shared, queue, scratch)
        if threads == 1:
            self._alone.run(*work, _ignore)
        else:
            with closing(Workers(threads, self._work)) as workers:
                workers.run(*work, _ignore)


def uncleared(size_bytes: int) -> tuple[NDArray[np.uint8], int]:
    """New memory, and the address of its first whole cache line."""
    memory = np.empty(size_bytes + CELL_BYTES, np.uint8)
    return memory, -(-address(memory) // CELL_BYTES) * CELL_BYTES


def views_of(images: Iterable[NDArray[Any]]) -> "array[int]":
    """A table of `View`, for images of three dimensions."""
    fields: list[int] = []
    for image in images:
        fields += address(image), SAMPLE_TYPES.index(image.dtype), *image.shape, *image.strides, 0
    return array("q", fields)


def start_of(table: "array[Any]") -> Address:
    return Address(table.buffer_info()[0])


def _ignore(_done: int) -> None:
    pass
