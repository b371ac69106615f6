"""Puts several outputs in place as one, whatever interrupts it.

Each is first written whole under a hidden name. A journal beside the first output then lists them, and from that
moment any later run can finish the renames. Work in place depends on that, since half of a set's noisy passes would
be gone.
"""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from denoise_weights.atomic import copy_access, move_over, remove_leftovers, replacing

from ..errors import FileError
from ..files.items import Item
from ..formats.output import write_errors
from ..formats.picture import Pieces
from . import records
from .records import Fingerprint, Record, real_path

_COMMITTING = threading.Lock()
"""A batch that is being stopped must not clear away the files of a set that a thread is just committing."""


class Move(NamedTuple):
    output: Path
    replaces: Fingerprint | None
    """What lay there when the work began. Anything else is newer work, and is kept."""
    record: Record
    recorded: bool


def stage(output: Path, pieces: Pieces) -> Fingerprint:
    with write_errors(output):
        with replacing(staged := _hidden(output, "staged")) as file:
            file.writelines(pieces)
        copy_access(real_path(output), staged)
        return records.fingerprint(staged) | {"name": output.name}


def commit(moves: Sequence[Move], last_check: Callable[[], None]) -> None:
    """The first move is the beauty's, and is made last, so that a beauty in its place means a whole set."""
    beauty = moves[0].output
    entries = [move._asdict() | {"output": records.relative(move.output, beauty)} for move in moves]
    with _COMMITTING, write_errors(beauty):
        last_check()
        with replacing(_hidden(beauty, "journal")) as file:
            file.write(json.dumps(entries).encode())
        finish(beauty)


def is_interrupted(beauty: Path) -> bool:
    return os.path.isfile(_hidden(beauty, "journal"))  # noqa: PTH113


def finish(beauty: Path) -> Record:
    """Makes the renames that this output's journal lists, and returns the output's record."""
    journal = _hidden(beauty, "journal")
    with write_errors(beauty):
        try:
            moves = [
                Move(journal.parent / it["output"], it["replaces"], Record(*it["record"]), it["recorded"])
                for it in json.loads(journal.read_bytes())
            ]
            record = moves[0].record
        except (ValueError, LookupError, TypeError):
            raise FileError(f"{journal} is damaged, so {beauty} cannot be finished; delete it and run again") from None
        for move in reversed(moves):
            if not (staged := _hidden(move.output, "staged")).exists():
                continue
            if move.output.exists() and not (move.replaces and records.unchanged(move.output, move.replaces)):
                staged.unlink()
                continue
            if move.recorded:
                records.save(move.output, move.record)
            move_over(staged, real_path(move.output))
        journal.unlink()
    return record


def clear_leftovers(items: Iterable[Item]) -> None:
    """Delete what stopped or killed runs left of these items' outputs, but for what a journal lists."""
    items = list(items)
    sets = [item for item in items if len(item.outputs) > 1]
    with _COMMITTING:
        records.clear_leftovers(output for item in items for output in item.outputs)
        remove_leftovers(_hidden(it, kind) for item in sets for it in item.outputs for kind in ("staged", "journal"))
        for output in (output for item in sets if not is_interrupted(item.output) for output in item.outputs):
            with suppress(OSError):
                _hidden(output, "staged").unlink()


def _hidden(output: Path, kind: str) -> Path:
    output = real_path(output)
    return output.with_name(f".denoise-{hashlib.sha256(os.fsencode(output.name)).hexdigest()[:16]}.{kind}")
