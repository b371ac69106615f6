"""What is remembered of each output, so that a second run can tell finished from stale.

The record of FOLDER/NAME is FOLDER/.denoise/NAME.json; docs/batches.md gives the format. It is written before
the output and holds the output's checksum, so an interruption between the two leaves nothing that looks done.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from denoise_weights.atomic import copy_access, remove_leftovers, replacing
from denoise_weights.opening import deletable

from ..files.request import Request
from ..formats.registry import check_regular
from ..formats.unfinished import fills_in_unseen
from ..options import Options

FORMAT = 1
MAX_NAME_BYTES = 255 - len(".json")
NEUTRAL_OPTIONS = "device", "threads", "max_memory_mb", "tile_size", "download_progress", "weights"
"""These change the picture by no more than rounding. A weight file counts by its content."""
NAMED_FILES = "albedo", "normal", "mask", "motion", "matte"
"""These options may name files, which count by their content, wherever they are named from."""
UNSTATED = {"quality": "balanced"}
"""A record that leaves out one of these settings was made with this value."""
UNRECORDED = "no batch wrote it as it is now"

Fingerprint = dict[str, Any]


class Record(NamedTuple):
    settings: Mapping[str, str]
    inputs: Sequence[Fingerprint]
    output: Fingerprint
    set: Sequence[str] | None = None
    """The paths, from the output's folder, of the outputs that were made with it.

    A record without this list is of a result that no pass in another file had a part in.
    """

    def other_settings(self, settings: Mapping[str, str]) -> str | None:
        """Words for how the output's settings differ from these, if they do."""
        names = sorted(name for name in {*self.settings, *settings} if self.settings.get(name) != settings.get(name))
        return f"with another {' and '.join(names)} setting" if names else None

    def quality_advice(self, settings: Mapping[str, str]) -> str:
        """A sentence on how to keep the output, if only its quality differs, as after a change of the default."""
        quality = self.settings["quality"]
        only = quality != settings["quality"] and self.settings == {**settings, "quality": quality}
        return f". To keep it, and make the other frames alike, give --quality {quality}" if only else ""

    def staleness(self, inputs: Sequence[Path], settings: Mapping[str, str]) -> str | None:
        """Why the output is not what these inputs and settings would give, if it is not."""
        if difference := self.other_settings(settings):
            return f"it was made {difference}"
        if len(inputs) != len(self.inputs):
            return "its guide files, passes or neighbouring frames are no longer the same"
        altered = (path for path, known in zip(inputs, self.inputs, strict=True) if not unchanged(path, known))
        return next((f"{path} has changed since" for path in altered), None)


def settings_of(options: Options, request: Request) -> dict[str, str]:
    """The options that shape the picture. Defaults are left out, so that a new option makes nothing stale.

    The quality is always stated, since its default depends on the other options.
    """
    settings: dict[str, str] = {"quality": options.quality}
    for group in (options, request):
        for field in fields(group):
            value = getattr(group, field.name)
            if field.name in NEUTRAL_OPTIONS or value == field.default:
                continue
            if field.name in NAMED_FILES:
                value = Path(value).name
            elif isinstance(value, tuple):
                value = json.dumps(sorted(value))
            elif isinstance(value, Real) and not isinstance(value, bool):
                value = float(value)
            settings[field.name] = str(value)
    if request.ocio and Path(request.ocio).is_file():
        settings["ocio"] = fingerprint(Path(request.ocio))["sha256"]
    if isinstance(options.weights, bytes):
        settings["weights"] = hashlib.sha256(options.weights).hexdigest()
    elif options.weights and Path(options.weights).is_file():
        settings["weights"] = fingerprint(Path(options.weights))["sha256"]
    return settings


def same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return False


def fingerprint(path: Path) -> Fingerprint:
    check_regular(path)
    status = path.stat()
    with open(path, "rb", opener=deletable) as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"name": path.name, "bytes": status.st_size, "mtime_ns": status.st_mtime_ns, "sha256": digest}


def unchanged(path: Path, known: Fingerprint, thorough: bool = False) -> bool:
    """Whether the content is the same. The same time is taken as proof where it can be, unless this is `thorough`."""
    status = path.stat()
    if status.st_size != known["bytes"]:
        return False
    trusted = status.st_mtime_ns == known["mtime_ns"] and not (thorough or fills_in_unseen(path))
    return bool(trusted or fingerprint(path)["sha256"] == known["sha256"])


def save(output: Path, record: Record) -> None:
    path = _record_path(real_path(output))
    with suppress(FileExistsError):
        path.parent.mkdir()
        copy_access(path.parent.parent, path.parent)  # Whoever may write outputs here must be able to record them.
    with replacing(path) as file:
        file.write(json.dumps({"format": FORMAT, **record._asdict()}, indent=1).encode())


def current(output: Path) -> Record | None:
    """The record that describes the file as it is now, if there is one."""
    return next((record for record in _load(output) if unchanged(output, record.output)), None)


def last(output: Path) -> Record | None:
    """The record of what was last written there, whatever has become of the file since."""
    return next(_load(output), None)


def readable(path: Path) -> Record | None:
    """As `current`, for planning, where a file or a record that cannot be read must not end the batch."""
    try:
        return current(path)
    except OSError:
        return None


def is_output(path: Path) -> bool:
    return readable(path) is not None


def set_of(output: Path) -> list[Path]:
    """The other outputs that were made with this one, if it is still as it was made."""
    record = current(output)
    return [Path(os.path.normpath(real_path(output).parent / it)) for it in (record and record.set) or ()]


def relative(path: Path, output: Path) -> str:
    """How a path is written in the record or the journal of an output."""
    return Path(os.path.relpath(real_path(path), real_path(output).parent)).as_posix()


def clear_leftovers(outputs: Iterable[Path]) -> None:
    """Delete the partial files that killed processes left of these outputs and of their records."""
    remove_leftovers(real_path(path) for output in map(real_path, outputs) for path in (output, _record_path(output)))


def absolute(path: Path) -> Path:
    """Links stay as they are, and `..` is taken out."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _record_path(output: Path) -> Path:
    encoded = os.fsencode(output.name)
    name = output.name if len(encoded) <= MAX_NAME_BYTES else hashlib.sha256(encoded).hexdigest()
    return output.parent / ".denoise" / f"{name}.json"


def _load(output: Path) -> Iterator[Record]:
    """The sound records of a file. A link's is written beside its target, but may also lie beside the link.

    One that may not be read raises `OSError`, since it could be all that keeps a frame from being denoised twice.
    """
    for path in dict.fromkeys(real_path(_record_path(it)) for it in (real_path(output), output)):
        try:
            found = json.loads(path.read_bytes())
            record = Record(UNSTATED | found["settings"], found["inputs"], found["output"], found.get("set"))
            whole = all({"bytes", "mtime_ns", "sha256"} <= known.keys() for known in (*record.inputs, record.output))
            sound = whole and found["format"] == FORMAT and all(isinstance(it, str) for it in record.set or ())
        except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError, AttributeError):
            continue
        if sound:
            yield record
