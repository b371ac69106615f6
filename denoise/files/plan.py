"""Turns files, folders and frame patterns into a list of inputs with their outputs, opening no image."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import FileError, OptionError
from ..formats.registry import EXTENSIONS, output_format
from . import frames, records
from .job import OUTPUT_MARK, Item, default_output
from .report import FileReport
from .siblings import Siblings, is_image


class Found(NamedTuple):
    path: Path
    relative: Path
    """Where it goes under an output folder."""
    frame: int | None
    named: bool
    """Whether the user named this very file."""


class Batch(NamedTuple):
    inputs: Sequence[Path]
    output: Path | None
    recursive: bool = False
    frames: Collection[int] | None = None


class Plan(NamedTuple):
    items: list[Item]
    settled: list[FileReport]
    """Files that are not to be denoised, with the reason."""


def names_a_file(output: Path) -> bool:
    return output.suffix.lower() in EXTENSIONS and not output.is_dir() and not frames.is_pattern(output)


def plan_batch(batch: Batch, waiting: bool = False) -> Plan:
    """While `waiting` for a render, an input with no files yet is no failure."""
    siblings, plan, found = Siblings(), Plan([], []), dict[Path, Found]()
    for source in batch.inputs:
        try:
            listed = [it for it in _expand(source, batch) if batch.frames is None or it.frame in batch.frames]
            if not listed:
                cause = "no images" if batch.frames is None else "none of those frames"
                deeper = ", or give --recursive" * (source.is_dir() and not batch.recursive)
                raise FileError(f"{source} has {cause}; check the name{deeper}")
        except (OSError, FileError) as error:
            if not waiting:
                unreadable = isinstance(error, OSError) and f"cannot read {source}: {error.strerror}. Check the path"
                plan.settled.append(FileReport(source, None, "failed", unreadable or str(error)))
            continue
        for it in listed:
            found.setdefault(_absolute(it.path), it)
        if batch.frames is not None and frames.is_pattern(source) and not waiting:
            absent = sorted(set(batch.frames) - {it.frame for it in listed})
            plan.settled.extend(
                FileReport(frames.filled(source, n), None, "missing", "there is no such frame") for n in absent
            )
    for it in found.values():
        if reason := _not_a_frame(it, found, siblings):
            plan.settled.append(FileReport(it.path, None, "ignored", reason))
        elif batch.output and frames.is_pattern(batch.output) and it.frame is None:
            reason = f"{it.path} has no frame number to put into {batch.output}; give a folder as the output"
            plan.settled.append(FileReport(it.path, None, "failed", reason))
        else:
            plan.items.append(Item(it.path, _output_of(it, batch.output), siblings.guides(it.path), it.frame))
    if batch.output and names_a_file(batch.output) and len(plan.items) > 1:
        raise OptionError(f"{len(plan.items)} inputs cannot all go to {batch.output}; give a folder or a frame pattern")
    if batch.output and frames.is_pattern(batch.output):
        output_format(batch.output)
    return _without_clashes(plan)


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100


def _expand(source: Path, batch: Batch) -> Iterator[Found]:
    if frames.is_pattern(source):
        yield from (Found(path, Path(path.name), n, False) for n, path in frames.matches(source).items())
    elif source.is_dir():
        output = batch.output and batch.output.resolve()

        def fail(error: OSError) -> None:
            raise error

        for folder, subfolders, names in os.walk(source, onerror=fail):
            visible = (name for name in sorted(subfolders) if not name.startswith("."))
            subfolders[:] = [name for name in visible if batch.recursive and Path(folder, name).resolve() != output]
            below = Path(folder).relative_to(source)
            for path in filter(is_image, (Path(folder, name) for name in sorted(names))):
                yield Found(path, below / path.name, frames.frame_of(path), False)
    else:
        source.stat()
        yield Found(source, Path(source.name), frames.frame_of(source), True)


def _not_a_frame(it: Found, batch: Collection[Path], siblings: Siblings) -> str | None:
    """A file that the user named is taken, unless a shell's wildcard has brought it along with its frame."""
    if role := siblings.pass_role(it.path):
        if not it.named or any(_absolute(owner) in batch for owner in siblings.owners(it.path)):
            return f"its name says that it holds {'no light' if role == 'data' else f'the {role}'}"
        return None
    if it.path.stem.endswith(OUTPUT_MARK):
        original = it.path.with_stem(it.path.stem.removesuffix(OUTPUT_MARK))
        earlier = not it.named or _absolute(original) in batch
    else:
        earlier = not (it.named and len(batch) == 1) and records.is_output(it.path)
    return "it is the output of an earlier run" if earlier else None


def _output_of(it: Found, output: Path | None) -> Path:
    if output is None:
        return default_output(it.path)
    if frames.is_pattern(output):
        assert it.frame is not None
        return frames.filled(output, it.frame)
    return output if names_a_file(output) else output / it.relative


def _without_clashes(plan: Plan) -> Plan:
    """Fail the items whose output is another's output, input or guide."""
    writers, readers = defaultdict[str, list[Item]](list), dict[str, Item]()
    outputs = [os.path.realpath(item.output) for item in plan.items]
    for item, output in zip(plan.items, outputs, strict=True):
        writers[output.casefold()].append(item)
        readers |= {os.path.realpath(path): item for path in item.nearby_inputs}
    sound = []
    for item, output in zip(plan.items, outputs, strict=True):
        # Names that differ only in case are one file on many disks, unless the inputs show otherwise.
        rivals = (
            other.source
            for other in writers[output.casefold()]
            if other is not item and (other.source.parent != item.source.parent or other.output == item.output)
        )
        if rival := next(rivals, None):
            reason = f"{item.source} and {rival} would both go to {item.output}; denoise them into separate folders"
        elif readers.get(output, item) is not item:
            reason = f"{item.output} is needed for {readers[output].source}; choose another output"
        else:
            sound.append(item)
            continue
        plan.settled.append(FileReport(item.source, item.output, "failed", reason))
    return Plan(sound, plan.settled)
