"""Frame numbers: in file names, in patterns such as shot.####.exr, and in ranges such as 1001-1100x2."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import OptionError

PATTERN = re.compile(r"(.*)(?:(?<!#)(#+)|%0?(\d{0,2})d)(?![#\d])(.*)", re.DOTALL)
"""The last placeholder of a name is the frame. A # before a digit, as in take#2.exr, is plain text."""
NUMBER = re.compile(r"(?:(?<![^._])-)?\d+")
"""A hyphen is a minus only at the start, or after a dot or an underscore."""
RANGE = re.compile(r"(-?\d+)(?:-(-?\d+)(?:x([1-9]\d*))?)?")
MAX_FRAMES = 1_000_000


def frame_of(path: Path) -> int | None:
    """The frame is the last number in the name."""
    numbers = NUMBER.findall(path.stem)
    return int(numbers[-1]) if numbers else None


def sequence_of(path: Path) -> str:
    """The path with its frame number left open, which the frames of one sequence share."""
    return str(path.with_name(re.sub(r"-?\d+(?=\D*$)", "#", path.name)))


def renumbered(path: Path, frame: int) -> list[Path]:
    """Another frame of its sequence may have as many digits, or no padding, so it has several possible names."""
    number = list(NUMBER.finditer(path.stem))[-1]
    digits = len(number[0].lstrip("-"))
    texts = (
        f"{frame:0{len(number[0])}d}",
        f"{frame:0{digits + (frame < 0)}d}",
        *[str(frame)] * (digits == len(str(abs(int(number[0]))))),
    )
    return [path.with_name(path.name[: number.start()] + text + path.name[number.end() :]) for text in texts]


def is_pattern(path: Path) -> bool:
    """A real file's name is taken as it is."""
    return bool(path.suffix and PATTERN.fullmatch(path.name)) and not os.path.lexists(path)


def filled(pattern: Path, frame: int) -> Path:
    """A minus counts towards the width, as in printf, unless the file exists only with one more digit."""
    before, hashes, width, after = _parts(pattern)
    digits = len(hashes) if hashes else int(width or 1)
    usual, wider = (pattern.with_name(f"{before}{frame:0{size}d}{after}") for size in (digits, digits + 1))
    return wider if frame < 0 and os.path.lexists(wider) and not os.path.lexists(usual) else usual


def resolved(paths: Iterable[Path], frame: int | None) -> list[Path]:
    """Puts the frame into those of the paths that are patterns."""
    return [filled(path, frame) if frame is not None and is_pattern(path) else path for path in paths]


def matches(pattern: Path) -> dict[int, Path]:
    """The existing frames of a pattern, in order. Case matters only if it does to the disk."""
    before, _, _, after = _parts(pattern)
    shape = re.compile(rf"{re.escape(before)}(-?\d+){re.escape(after)}", re.IGNORECASE)
    names, found = {path.name for path in pattern.parent.iterdir()}, {}
    for match in filter(None, map(shape.fullmatch, names)):
        name, asked = match[0], filled(pattern, int(match[1]))
        respelt = asked.name not in names and asked.name.casefold() == name.casefold() and os.path.lexists(asked)
        if name == asked.name or respelt:
            found[int(match[1])] = pattern.with_name(name)
    return dict(sorted(found.items()))


def _parts(pattern: Path) -> tuple[str, ...]:
    match = PATTERN.fullmatch(pattern.name)
    assert match, pattern
    return match.groups("")


def parse_frames(text: str) -> list[int]:
    """Reads numbers and inclusive ranges with optional steps, separated by commas."""
    frames: list[int] = []
    for item in text.replace(" ", "").split(","):
        match = RANGE.fullmatch(item) if len(item) < 40 else None
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise OptionError(f"frames has {item!r}; write rising ranges like 1001-1100, 1001-1100x2 or 1,5,9-12")
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if len(frames) + (last - first) // step >= MAX_FRAMES:
            raise OptionError(f"frames names more than {MAX_FRAMES:,} frames; give a shorter range")
        frames += range(first, last + 1, step)
    return sorted(set(frames))
