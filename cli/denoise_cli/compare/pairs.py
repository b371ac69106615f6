"""Pairs the frames of two sequences by their numbers."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from denoise import FileError, OptionError
from denoise.files import frames
from denoise.files.siblings import is_image
from denoise.formats.picture import read_errors

from ..output import say

MAX_LISTED = 8


class Pair(NamedTuple):
    frame: int | None
    """Two single pictures have no number."""
    paths: tuple[Path, Path]


def paired(a: Path, b: Path, wanted: str | None) -> tuple[list[Pair], list[int]]:
    """Returns the pairs in order, and the frames that only one side has. Frames that are `wanted` must be in both."""
    first, second = _sequence(a), _sequence(b)
    if first is None and second is None:
        if wanted is not None:
            raise OptionError("frames chooses among the frames of sequences; give patterns such as shot.####.exr")
        return [Pair(None, (a, b))], []
    if first is None or second is None:
        single, sequence = (a, b) if first is None else (b, a)
        raise FileError(f"{sequence} is a sequence, but {single} is not; give two files, or two folders or patterns")
    numbers = sorted(first.keys() | second.keys()) if wanted is None else frames.parse_frames(wanted)
    if not (shared := first.keys() & second.keys()):
        raise FileError(f"{a} has frames {_listed(first)}, and {b} has {_listed(second)}; number them alike")
    for source, found in (a, first), (b, second):
        if (lacking := [number for number in numbers if number not in found]) and wanted is not None:
            raise FileError(f"{source} has no frame {_listed(lacking)}; give --frames that both sequences have")
        if lacking:
            say(f"{source} has no frame {_listed(lacking)}; comparing the others")
    pairs = [Pair(number, (first[number], second[number])) for number in numbers if number in shared]
    return pairs, [number for number in numbers if number not in shared]


def _sequence(source: Path) -> dict[int, Path] | None:
    with read_errors(source):
        if frames.is_pattern(source):
            found = frames.matches(source)
        elif source.is_dir():
            found = _in_folder(source)
        else:
            source.stat()
            return None
    if not found:
        raise FileError(f"{source} has no numbered frames; check the path, and the number of digits in a pattern")
    return found


def _in_folder(folder: Path) -> dict[int, Path]:
    numbers = {path: frames.frame_of(path) for path in sorted(folder.iterdir()) if is_image(path)}
    numbered = {path: number for path, number in numbers.items() if number is not None}
    found = {number: path for path, number in sorted(numbered.items(), key=lambda it: it[1])}
    if len(found) < len(numbered) or len(set(map(frames.sequence_of, numbered))) > 1:
        examples = {frames.sequence_of(path): path.name for path in reversed(numbered)}
        raise FileError(
            f"{folder} holds several sequences, such as those of {_listed(sorted(examples.values()))}; "
            "name one with a pattern, with a # for each digit of the frame"
        )
    return found


def _listed(items: Collection[object]) -> str:
    more = f" and {len(items) - MAX_LISTED} more" if len(items) > MAX_LISTED else ""
    return ", ".join(map(str, list(items)[:MAX_LISTED])) + more
