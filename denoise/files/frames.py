"""Frame numbers: in file names, in patterns such as shot.####.exr, and in ranges such as 1001-1100x2."""

import re
from pathlib import Path

from ..errors import OptionError

PLACEHOLDER = re.compile(r"#+|%0?(\d{0,2})d")
NUMBER = re.compile(r"(?:(?<![^._])-)?\d+")
"""A hyphen is a minus only at the start, or after a dot or an underscore."""
RANGE = re.compile(r"(-?\d+)(?:-(-?\d+)(?:x([1-9]\d*))?)?")
MAX_FRAMES = 1_000_000


def frame_of(path: Path) -> int | None:
    """The last number in the name."""
    numbers = NUMBER.findall(path.stem)
    return int(numbers[-1]) if numbers else None


def is_pattern(path: Path) -> bool:
    return bool(PLACEHOLDER.search(path.name)) and not path.exists()


def filled(pattern: Path, frame: int) -> Path:
    def number(match: re.Match[str]) -> str:
        return f"{frame:0{len(match[0]) if match[0][0] == '#' else int(match[1] or 1)}d}"

    return pattern.with_name(PLACEHOLDER.sub(number, pattern.name))


def matches(pattern: Path) -> dict[int, Path]:
    """The existing frames of a pattern, in order."""
    before, *_, after = PLACEHOLDER.split(pattern.name)
    shape = re.compile(rf"{re.escape(before)}(-?\d+)(?:.*){re.escape(after)}")
    found = {}
    for path in pattern.parent.iterdir():
        if (match := shape.fullmatch(path.name)) and filled(pattern, int(match[1])) == path:
            found[int(match[1])] = path
    return dict(sorted(found.items()))


def parse_frames(text: str) -> list[int]:
    """Numbers and inclusive ranges with optional steps, separated by commas."""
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
