"""What a batch remembers of each output, so that a second run can tell finished from stale.

The record of FOLDER/NAME is FOLDER/.denoise/NAME.json; docs/batches.md gives the format. It is written before
the output and holds the output's checksum, so an interruption between the two leaves nothing that looks done.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from denoise_weights.atomic import remove_leftovers, replacing

FORMAT = 1
MAX_NAME_BYTES = 255 - len(".json")

Fingerprint = dict[str, Any]


def record_path(output: Path) -> Path:
    encoded = os.fsencode(output.name)
    name = output.name if len(encoded) <= MAX_NAME_BYTES else hashlib.sha256(encoded).hexdigest()
    return output.parent / ".denoise" / f"{name}.json"


def same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return False


def fingerprint(path: Path) -> Fingerprint:
    status = path.stat()
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"name": path.name, "bytes": status.st_size, "mtime_ns": status.st_mtime_ns, "sha256": digest}


def unchanged(path: Path, known: Fingerprint) -> bool:
    """A file that was only touched or copied is unchanged."""
    status = path.stat()
    if status.st_size != known["bytes"]:
        return False
    return bool(status.st_mtime_ns == known["mtime_ns"] or fingerprint(path)["sha256"] == known["sha256"])


def save(output: Path, written: Path, inputs: Sequence[Fingerprint], settings: Mapping[str, object]) -> None:
    """`written` is the file that is about to become `output`."""
    result = fingerprint(written) | {"name": output.name}
    record = {"format": FORMAT, "settings": settings, "inputs": inputs, "output": result}
    record_path(output).parent.mkdir(exist_ok=True)
    with replacing(record_path(output)) as file:
        file.write(json.dumps(record, indent=1).encode())


def clear_leftovers(outputs: Iterable[Path]) -> None:
    """Delete the partial files that killed processes left of these outputs and of their records."""
    remove_leftovers(Path(os.path.realpath(path)) for output in outputs for path in (output, record_path(output)))


def _load(output: Path) -> dict[str, Any] | None:
    """The record, if there is a sound one and it describes the file as it is now."""
    try:
        record: dict[str, Any] = json.loads(record_path(output).read_bytes())
        whole = record["format"] == FORMAT and isinstance(record["settings"], dict)
        whole = whole and all({"bytes", "mtime_ns", "sha256"} <= known.keys() for known in record["inputs"])
        return record if whole and unchanged(output, record["output"]) else None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def is_output(path: Path) -> bool:
    return _load(path) is not None


def staleness(output: Path, inputs: Sequence[Path], settings: Mapping[str, object]) -> str | None:
    """Why an existing output is not what these inputs and settings would give, if it is not."""
    if (record := _load(output)) is None:
        return "no batch wrote it as it is now"
    before = record["settings"]
    if changed := sorted(name for name in {*before, *settings} if before.get(name) != settings.get(name)):
        return f"it was made with another {' and '.join(changed)} setting"
    if len(inputs) != len(record["inputs"]):
        return "its guide files or neighbouring frames are no longer the same"
    altered = (path for path, known in zip(inputs, record["inputs"], strict=True) if not unchanged(path, known))
    return next((f"{path} has changed since" for path in altered), None)
