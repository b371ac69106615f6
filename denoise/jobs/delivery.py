"""Puts a job's outputs in place and records them, unless a file has changed during the work."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from denoise_weights.opening import deletable

from ..errors import FileError
from ..files.items import Item
from ..formats.picture import changed, read_errors
from . import records, staging
from .file import FileJob
from .records import Fingerprint, Record
from .report import FileReport


class Delivery:
    """It is told of each file before the work begins. `check_stop` raises if the work has been cancelled."""

    def __init__(self, item: Item, settings: Mapping[str, str], recorded: bool, check_stop: Callable[[], None]) -> None:
        self._item, self._settings, self._recorded, self._check_stop = item, settings, recorded, check_stop
        self._inputs: list[tuple[Path, Fingerprint]] = []
        self._replaced: dict[Path, Fingerprint | None] = {}

    def note_inputs(self, paths: Iterable[Path], fingerprint: Callable[[Path], Fingerprint]) -> None:
        self._inputs += [(path, fingerprint(path)) for path in paths]

    def note_outputs(self, paths: Iterable[Path]) -> None:
        self._replaced |= {it: records.fingerprint(it) if os.path.isfile(it) else None for it in paths}  # noqa: PTH113

    def write(self, job: FileJob, overwrite: bool) -> FileReport:
        if not job.pass_files():
            pieces = job.encode()
            self._check_stop()
            return job.write(pieces, overwrite, self._finish)
        try:
            self._write_set(job)
        finally:
            staging.clear_leftovers([self._item])
        return job.report()

    def _finish(self, written: Path) -> None:
        """The slow steps come first, so that the last look at the files is just before the output's turn."""
        with open(written, "r+b", opener=deletable) as file:
            os.fsync(file.fileno())
        output = self._item.output
        result = records.fingerprint(written) if self._recorded else None
        self._check_unchanged(thorough=True)
        if result:
            records.save(output, self._record(result | {"name": output.name}, []))
            self._check_unchanged()

    def _write_set(self, job: FileJob) -> None:
        files, moves = job.pass_files(), []
        for output in (outputs := [self._item.output, *files]):
            self._check_stop()
            result = staging.stage(output, job.encode_pass(files[output]) if output in files else job.encode())
            record = self._record(result, [records.relative(other, output) for other in outputs if other != output])
            moves.append(staging.Move(output, self._replaced[output], record, self._recorded))
        self._check_unchanged(thorough=True)
        staging.commit(moves, self._check_unchanged)

    def _record(self, output: Fingerprint, others: list[str]) -> Record:
        return Record(self._settings, [known for _, known in self._inputs], output, others)

    def _check_unchanged(self, thorough: bool = False) -> None:
        """An output may be a newer render or someone's edit by now, and replacing it would lose that."""
        self._check_stop()
        with read_errors(self._item.source):
            for path, known in self._inputs:
                if not records.unchanged(path, known):
                    raise changed(path)
            for path, old in self._replaced.items():
                if path.exists() and not (old and records.unchanged(path, old, thorough)):
                    raise FileError(f"{path} was saved by another program during the work, and is kept; run again")
