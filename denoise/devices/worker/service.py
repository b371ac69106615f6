"""What a worker does for its caller. Under `auto`, only this module's process ever loads a driver."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from denoise_kernels.backend import Advance, BackendError, Border, Frame
from denoise_kernels.regions import Region

from ...errors import Cancelled
from ...options import Options
from .. import discovery, self_test
from ..discovery import GpuInfo, Kind
from ..engine import Engine, memory_bytes
from .shared import Address, Layout, Mapping


class Service:
    def __init__(self, report: Advance) -> None:
        self._report = report
        self._kept: list[Any] = []
        self._mapping: Mapping | None = None

    def ping(self) -> None:
        """The answer shows that the worker has started, and has finished every earlier request."""

    def find(self, kind: Kind) -> list[GpuInfo]:
        return discovery.find(kind)

    def open(self, wanted: GpuInfo, options: Options) -> None:
        if (gpu := discovery.gpu_named(wanted.device)).info != wanted:
            raise BackendError(f"{wanted.device} is no longer the {wanted.name} that was listed")
        self._options, self._engine = options, Engine(gpu.backend(memory_bytes(options)), options)

    def keep(self, value: object) -> int:
        """Store a model or a coding, and return the number by which later requests name it."""
        self._kept.append(value)
        return len(self._kept) - 1

    def check(self, model: int) -> float:
        return self_test.agreement_db(self._engine.run, self._kept[model], self._options)

    def warm_up(self, model: int) -> None:
        self_test.run_sample(self._engine.run, self._kept[model], self_test.CHECK_SIZE)

    def run(
        self,
        model: int,
        coding: int,
        address: Address,
        layouts: Sequence[Layout],
        scale: float | None,
        borders: tuple[Border, Border],
        region: Region,
        timed: bool,
    ) -> dict[str, float]:
        """Denoise the shared images, of which the last is the output, and return the layers' times if `timed`."""
        if not self._mapping or self._mapping.address != address:
            self._mapping = Mapping(address)
        mapping, timings = self._mapping, dict[str, float]()
        *inputs, output = mapping.images(layouts)

        def advance(fraction: float, finished: Region | None) -> None:
            if mapping.cancelled:
                raise Cancelled
            self._report(fraction, finished)

        frame = Frame(tuple(inputs), output, self._kept[coding], scale, borders, region=region)
        with suppress(Cancelled):
            self._engine.run(self._kept[model], frame._replace(timings=timings if timed else None), advance)
        return timings
