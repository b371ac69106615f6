"""Turns files, folders and frame patterns into a list of inputs with their outputs.

It opens only those images whose names suggest a pass, and the pictures that they would belong to.
"""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import FileError, OptionError
from ..files import frames
from ..files.items import Item, frames_in_order
from ..files.names import Role
from ..files.pass_files import awaits_picture, pass_roles, reason_for
from ..files.siblings import Siblings, is_image, is_special
from ..formats.registry import EXTENSIONS, open_picture, output_format
from ..options import PathLike
from ..temporal import RADIUS
from . import records
from .clashes import find_clashes
from .file import OUTPUT_MARK, default_output
from .grouping import group_renders, joined
from .listing import Listed
from .records import absolute
from .report import FileReport, unreadable
from .sets import Needs, Sets, may_await_beauty

EARLIER = "it is the output of an earlier run"


class Destination(NamedTuple):
    path: Path
    kind: Literal["beside", "folder", "pattern", "file"]

    @classmethod
    def of(cls, output: PathLike | None, inputs: Sequence[Path]) -> "Destination":
        if output is None:
            return cls(Path(), "beside")
        if output == "-":
            raise OptionError("pictures cannot be written to standard output; give a file or a folder as the output")
        path = Path(output)
        if os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112
            return cls(path, "folder")
        literal_names = {source.name for source in inputs if not frames.is_pattern(source)}
        if frames.is_pattern(path) and path.name not in literal_names:
            output_format(path)
            return cls(path, "pattern")
        return cls(path, "file" if path.suffix.lower() in EXTENSIONS else "folder")

    def output(self, it: Listed) -> Path | None:
        """Returns `None` if the output is a pattern, and the file has no frame number to put into it."""
        match self.kind:
            case "beside":
                return default_output(it.path)
            case "folder":
                return self.path / it.relative
            case "pattern":
                return None if it.frame is None else frames.filled(self.path, it.frame)
            case "file":
                return self.path


class Batch(NamedTuple):
    inputs: Sequence[Path]
    destination: Destination
    recursive: bool
    frames: frozenset[int] | None
    named_guides: Sequence[Path]
    """Files and patterns that the user gave as guides, whatever they are called."""
    mode: str | None = None
    """The modes "albedo" and "normal" are for guides, so those are then the pictures."""
    average: bool = False
    """The inputs are renders of the same frames, with different seeds."""
    needs: Needs = Needs()
    again: bool = False
    """Earlier outputs may be the inputs, to be denoised a second time or only converted."""


@dataclass
class Plan:
    items: list[Item] = field(default_factory=list)
    settled: list[FileReport] = field(default_factory=list)
    """Files that are not to be denoised, with the reason."""
    absent: list[FileReport] = field(default_factory=list)
    """Inputs and frames that were asked for and not found. A running render may yet bring them."""
    complete: bool = False
    """Whether frames were asked for, and every input has them all."""


def plan_batch(batch: Batch) -> Plan:
    plan, siblings = Plan(), Siblings()
    sets, left_out = Sets(siblings, batch.needs), list[Listed]()
    listings = [_listing(source, batch, plan.absent, left_out) for source in batch.inputs]
    found: dict[Path, Listed] = {}
    for listing in listings:
        for it in listing:
            found.setdefault(absolute(it.path), it)
    ignored = _ignored(found, _in_sets(found, left_out, sets, plan.absent), batch, siblings)
    plan.settled += (FileReport(found[key].path, None, "ignored", reason) for key, reason in ignored.items())
    taken = [[it for it in listing if absolute(it.path) not in ignored] for listing in listings]
    alone = [[it] for key, it in found.items() if key not in ignored]
    awaiting = {(it.path.parent, it.frame) for it, *_ in alone if may_await_beauty(it.path)}
    for renders in group_renders(batch.inputs, taken, plan.absent) if batch.average else alone:
        it = renders[0]
        if (output := batch.destination.output(it)) is None:
            reason = f"{it.path} has no frame number to put into {batch.destination.path}; give a folder as the output"
            plan.settled.append(FileReport(it.path, None, "failed", reason))
        else:
            item = joined([item_of(r.path, output, r.frame, sets, r.pattern) for r in renders])
            doubtful = awaits_picture(it.path, siblings) or ((it.path.parent, it.frame) in awaiting and not item.passes)
            plan.items.append(item._replace(may_be_pass=doubtful and not it.named))
    written = {it.path for item in plan.items for it in item.passes if it.always_written}
    plan.settled = [report for report in plan.settled if report.input not in written]  # Their beauty reports them.
    if batch.destination.kind == "file" and len(plan.items) > 1:
        count, path = len(plan.items), batch.destination.path
        raise OptionError(f"{count} inputs cannot all go to {path}; give a folder or a frame pattern")

    if batch.frames is not None:
        plan.complete = all(batch.frames <= {it.frame for it in listing} for listing in taken)
        for source, listing in zip(batch.inputs, taken, strict=True):
            if listing and not listing[0].named:
                plan.absent += _missing(source, listing, batch.frames)
    if batch.needs.temporal:
        plan.items.sort(key=frames_in_order)
    clashes = find_clashes(plan.items, batch.named_guides)
    plan.items = [item for item in plan.items if item.source not in clashes]
    plan.settled += clashes.values()
    return plan


def item_of(source: Path, output: Path, frame: int | None, sets: Sets, pattern: Path | None = None) -> Item:
    """Neighbours are whatever lies on the disk, asked for or not, so that any share of a shot gives the same pixels."""

    def side(direction: int) -> Iterator[Item]:
        for number in (
            range(frame + direction, frame + direction * (RADIUS + 1), direction) if frame is not None else ()
        ):
            names = [frames.filled(pattern, number)] if pattern else frames.renumbered(source, number)
            if not (path := next(filter(os.path.isfile, names), None)):
                return
            yield sets.item(path, output, number)

    before, after = (tuple(side(-1)), tuple(side(1))) if sets.needs.temporal else ((), ())
    return sets.item(source, output, frame)._replace(before=before, after=after)


def _listing(source: Path, batch: Batch, absent: list[FileReport], left_out: list[Listed]) -> list[Listed]:
    """Lists the wanted files of one input. What it lacks is added to `absent`, and its other frames to `left_out`."""
    errors: list[OSError] = []
    listed: list[Listed] = []
    try:
        for it in _expand(source, batch, errors.append):
            (listed if batch.frames is None or it.frame in batch.frames else left_out).append(it)
    except OSError as error:
        absent.append(unreadable(source, None, error))
        return []
    absent += (unreadable(Path(error.filename), None, error) for error in errors)
    if not listed and not errors:
        cause = "no images" if batch.frames is None else "none of those frames"
        deeper = ", or give --recursive" if source.is_dir() and not batch.recursive else ""
        digits = ", and that it has a # for each digit" if "#" in source.name else ""
        absent.append(FileReport(source, None, "failed", f"{source} has {cause}; check the name{digits}{deeper}"))
    return listed


def _missing(source: Path, listing: Sequence[Listed], wanted: frozenset[int]) -> Iterator[FileReport]:
    """The wanted frames that a pattern or a folder lacks. In a folder, they are named after its longest sequence."""
    sequences = Counter(frames.sequence_of(it.path) for it in listing)
    model = max(listing, key=lambda it: sequences[frames.sequence_of(it.path)])
    for number in sorted(wanted - {it.frame for it in listing}):
        path = frames.filled(source, number) if model.pattern else frames.renumbered(model.path, number)[0]
        yield FileReport(path, None, "missing", "there is no such frame")


def _expand(source: Path, batch: Batch, on_unreadable_folder: Callable[[OSError], None]) -> Iterator[Listed]:
    if frames.is_pattern(source):
        for number, path in frames.matches(source).items():
            if not is_special(path):
                yield Listed(path, Path(path.name), number, False, source)
    elif source.is_dir():
        output = os.path.realpath(batch.destination.path) if batch.destination.kind == "folder" else None
        for folder, subfolders, names in os.walk(source, onerror=on_unreadable_folder):
            visible = [name for name in sorted(subfolders) if batch.recursive and not name.startswith(".")]
            subfolders[:] = [name for name in visible if os.path.realpath(Path(folder, name)) != output]
            below = Path(folder).relative_to(source)
            for path in filter(is_image, (Path(folder, name) for name in sorted(names))):
                yield Listed(path, below / path.name, frames.frame_of(path), False)
    else:
        source.stat()
        yield Listed(source, Path(source.name), frames.frame_of(source), True)


def _ignored(found: dict[Path, Listed], in_sets: dict[Path, Path], batch: Batch, siblings: Siblings) -> dict[Path, str]:
    """The files that are not taken as frames, each with the reason."""
    guides = {absolute(path) for it in found.values() for path in frames.resolved(batch.named_guides, it.frame)}
    passes = _passes({key: it for key, it in found.items() if key not in in_sets}, siblings)
    ignored = {}
    for key, it in found.items():
        output = batch.destination.output(it)
        if key in guides and len(found) > 1:
            reason: str | None = "it was named as a guide"
        elif key in in_sets:
            reason = f"it is a pass of {in_sets[key]}"
        elif (role := passes.get(it.path)) and role != batch.mode and not _was_a_render(it.path, siblings):
            reason = reason_for(role)
        else:
            reason = _earlier_output(it, found, output, batch.average)
        if reason:
            ignored[key] = reason
    if len(ignored) == len(found):
        ignored = {key: why for key, why in ignored.items() if why != EARLIER or not _is_meant(key, found, batch)}
    return ignored


def _in_sets(
    batch: dict[Path, Listed], left_out: Sequence[Listed], sets: Sets, absent: list[FileReport]
) -> dict[Path, Path]:
    """Maps the files that are passes to their beauties. A beauty that only its passes speak of is added to `absent`."""
    one_of_each = {frames.sequence_of(it.path): it for it in left_out}.values()
    owners = sets.owners(it.path for it in (*batch.values(), *one_of_each))
    found = {key: owners[key] for key in batch if key in owners}
    shots = {
        frames.sequence_of(path): beauty
        for path, beauty in owners.items()
        if frames.frame_of(beauty) is not None and sets.has_light(beauty)
    }
    # Digits at the end of a pass's name run into the frame number, which then says nothing of a missing beauty.
    glued = {frames.sequence_of(path) for path, it in owners.items() if frames.frame_of(path) != frames.frame_of(it)}
    lost: dict[Path, Path] = {}
    for key, it in batch.items() if shots else ():
        if key not in found and it.frame is not None and (model := shots.get(frames.sequence_of(key))):
            names = frames.renumbered(model, it.frame)
            found[key] = next(filter(os.path.lexists, names), names[0])
            if not os.path.lexists(found[key]) and frames.sequence_of(key) not in glued:
                lost.setdefault(found[key], it.path)
    absent += (FileReport(it, None, "missing", f"its passes are there, such as {path}") for it, path in lost.items())
    return found


def _passes(batch: dict[Path, Listed], siblings: Siblings) -> dict[Path, Role]:
    """A file that the user named is taken, unless a shell's wildcard has brought it along with its picture."""

    def in_doubt(it: Listed) -> bool:
        if it.named and (len(batch) == 1 or siblings.name_of(it.path).role in (None, "color")):
            return False
        return not it.named or any(absolute(owner) in batch for _, owner in siblings.owners(it.path))

    return pass_roles((it.path for it in batch.values() if in_doubt(it)), siblings)


def _was_a_render(path: Path, siblings: Siblings) -> bool:
    """Whether it has no picture beside it and has been denoised, which took the noise that told it from a pass."""
    return not siblings.owners(path) and records.is_output(path)


def _earlier_output(it: Listed, batch: Collection[Path], output: Path | None, average: bool) -> str | None:
    """An output that is named alone is taken. So is a file that is its own output, which the processor skips."""
    if it.named and len(batch) == 1:
        return None
    if it.path.stem.endswith(OUTPUT_MARK):
        original = it.path.with_name(it.path.stem.removesuffix(OUTPUT_MARK) + it.path.suffix)
        earlier = not it.named or absolute(original) in batch or records.is_output(it.path)
    elif record := records.readable(it.path):
        # A folder or a wildcard may bring along what the last run made of the other inputs, under the same output.
        origin = it.path.parent / str(record.inputs[0].get("name")) if record.inputs else it.path
        of_another = not records.same_file(origin, it.path) and (average or absolute(origin) in batch)
        earlier = of_another or not (output and records.same_file(it.path, output))
    else:
        earlier = False
    return EARLIER if earlier else None


def _is_meant(output: Path, found: Collection[Path], batch: Batch) -> bool:
    """A batch of nothing but earlier outputs takes them for `again`, or for other layers than their headers name."""
    if output.stem.endswith(OUTPUT_MARK) and output.with_stem(output.stem.removesuffix(OUTPUT_MARK)) in found:
        return False
    try:
        return batch.again or bool(batch.needs.layers and open_picture(output).mark)
    except FileError:
        return False
