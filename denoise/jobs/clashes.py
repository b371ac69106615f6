"""Finds the items of a batch that would write over each other's outputs or inputs."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from ..files import frames
from ..files.items import Item
from .report import FileReport


def find_clashes(items: Sequence[Item], named_guides: Sequence[Path]) -> dict[Path, FileReport]:
    """An item fails if a file of it would go where another does, or to any input but itself. The keys are sources."""
    real_path = cache(os.path.realpath)
    writers, readers = defaultdict[str, list[tuple[Path, Path]]](list), defaultdict[str, list[Path]](list)
    for item in items:
        for source, output in _writes(item):
            writers[real_path(output).casefold()].append((source, output))
        for part in item.window:
            for path in (*part.nearby_inputs, *frames.resolved(named_guides, part.frame)):
                readers[real_path(path)].append(item.source)

    def reasons(item: Item) -> Iterator[str]:
        for source, output in _writes(item):
            real = real_path(output)
            for rival, theirs in writers[real.casefold()]:
                # Names that differ only in case are one file on many disks, unless two neighbours show otherwise.
                if rival != source and (real_path(theirs) == real or rival.parent != source.parent):
                    yield f"{source} and {rival} would both go to {output}; denoise them into separate folders"
            for reader in readers[real]:
                if reader != item.source or real != real_path(source):
                    yield f"{output} is needed for {reader}; choose another output"

    found = ((item, next(reasons(item), None)) for item in items)
    return {item.source: FileReport(item.source, item.output, "failed", reason) for item, reason in found if reason}


def _writes(item: Item) -> list[tuple[Path, Path]]:
    return [(item.source, item.output), *((it.path, it.output) for it in item.passes if it.output)]
