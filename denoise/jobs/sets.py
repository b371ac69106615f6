"""Gathers the passes that lie in files of their own into one set for each frame, and names their outputs."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from ..files import frames, names
from ..files.items import Item, PassFile
from ..files.layers import matches
from ..files.pass_files import Circumstances, holds_pass_of, is_linear, may_be_beauty, pass_roles, sample_of
from ..files.request import Request
from ..files.siblings import GuideFiles, Siblings, above
from ..formats.registry import EXTENSIONS, FORMATS
from ..lights import found
from ..lights import names as lights
from ..lights.parts import takes_lights
from ..options import Options
from . import records
from .file import default_output
from .records import absolute
from .set_names import SEPARATORS, SetNames, is_pass_name, is_with_the_beauty, last_name, slots

LIGHT_MODES = "auto", "hdr", "lightmap"
FRAMES_COMPARED = 9
"""A shot's usual passes are those of this many frames, spread evenly over it."""


class Needs(NamedTuple):
    """What a run does with passes. It reads, waits for and records no others."""

    parts: bool = False
    """Whether light passes make a better beauty."""
    groups: bool = False
    """Whether light groups do too."""
    passes: bool = False
    layers: tuple[str, ...] = ()
    """The user chose these. Which passes they mean shows only once all are open."""
    temporal: bool = False
    named: tuple[str, ...] = ()
    """The user gave these as guides or mattes."""
    excluded: tuple[str, ...] = ()
    linear: bool = True
    """Whether the mode is one of linear light, which alone has passes."""

    @classmethod
    def of(cls, request: Request, options: Options) -> "Needs":
        texts = (text for key in records.NAMED_FILES if isinstance(text := getattr(request, key), str))
        named = tuple(name for text in texts for name in text.split("."))  # A channel may follow a dot.
        parts, groups, linear = takes_lights(options), options.quality == "best", options.mode in LIGHT_MODES
        return cls(parts, groups, request.passes, request.layers, request.temporal, named, request.excluded, linear)

    def written(self, passes: Collection[str]) -> set[str]:
        """The passes that have an output on every frame, whether or not their pixels change on it."""
        catchers = {name for name in passes if names.plain(name) == names.plain(names.SHADOW_CATCHER)}
        chosen = (set() if self.layers else catchers) | (lights.of_use(passes) if self.passes else set())
        return {name for name in chosen if not matches(name, self.excluded)}

    def light(self, passes: Collection[str]) -> set[str]:
        """The passes that shape the beauty."""
        if self.passes:
            return set(filter(lights.is_term, lights.of_use(passes)))
        return set(found.wanted(passes, self.groups) if self.parts else ())

    def read(self, passes: Collection[str]) -> set[str]:
        """The passes that are opened. One that is excluded is among them, so that its name is found."""
        texts = *self.named, *self.excluded
        asked = (it for it in passes if self.layers or is_with_the_beauty(it) or matches(it, texts))
        return {*asked, *(lights.of_use(passes) if self.passes else self.light(passes))}


class Sets:
    """Names suggest a set. Where they leave doubt, pixels decide, once for all the frames of a shot."""

    def __init__(self, siblings: Siblings, needs: Needs) -> None:
        self._siblings, self.needs = siblings, needs
        self._names = SetNames(self._may_be_beauty)
        self._shots: dict[str, list[Path]] = {}
        self._pass_counts: dict[str, Counter[str]] = {}
        self._beauties: dict[str, bool] = {}
        self._lit: dict[str, bool] = {}
        self._verdicts: dict[tuple[str, str], bool] = {}
        """These are keyed by a sequence, and the last also by the name of a pass."""

    def item(self, beauty: Path, output: Path, frame: int | None) -> Item:
        """A file with its guides, and with those of its passes that the run needs."""
        needs = self.needs
        item = Item(beauty, output, self._siblings.guides(beauty, motion=needs.temporal), frame)
        suggested, usual = self._suggested(beauty), self._usual(beauty)
        read, written = needs.read({*suggested, *usual}), needs.written({*suggested, *usual})
        passes = []
        for name, path in suggested.items():
            if name in read and self._is_pass(beauty, name):
                own = output_of(item, name, path) if needs.layers or name in written else None
                passes.append(PassFile(name, path, own, name in written))
        chosen = {name for name in usual if is_with_the_beauty(name) or matches(name, needs.layers)}
        wanted = sorted((needs.light(usual) | chosen) - suggested.keys())
        lacking = tuple(name for name in wanted if self._is_pass(beauty, name))
        guides, alone = self._guides(item, suggested), len(self._shot(beauty)) < 2
        return item._replace(guide_files=guides, passes=tuple(passes), lacking=lacking, only_frame=alone)

    def _guides(self, item: Item, suggested: dict[str, Path]) -> GuideFiles:
        """Adds the guides that only the set's names reveal, such as shotNormal0001.exr, ranked as `Siblings` does."""
        guides, listed = {role: list(ranked) for role, ranked in item.guide_files.items()}, item.nearby_inputs
        roles = ("albedo", "normal", "motion") if self.needs.temporal else ("albedo", "normal")
        for name, path in suggested.items():
            role = names.role_of(name)
            if role and role in roles and path not in listed and not self._is_known_alone(path):
                guides[role] = sorted([*guides.get(role, []), (2 * (names.rank(name, role) or 0), path)])
        return guides

    def owners(self, paths: Iterable[Path]) -> dict[Path, Path]:
        """Maps each pass of the beauties among these paths to its beauty.

        A guide or data beside a picture that has no light passes is left to `pass_roles`.
        """
        owners: dict[Path, Path] = {}
        # The likeliest beauties come first: those with a word such as Image, and then the shortest names.
        for beauty in sorted(paths, key=lambda path: (not slots(path.stem)[0].word, len(str(path)))):
            for name, path in self._suggested(beauty).items() if absolute(beauty) not in owners else ():
                judged_here = self.has_light(beauty) or lights.adds_to_the_beauty(name)
                if (judged_here or not self._is_known_alone(path)) and self._is_pass(beauty, name):
                    owners.setdefault(absolute(path), beauty)
        return {path: owner for path, owner in owners.items() if absolute(owner) not in owners}

    def beauty_of(self, path: Path) -> Path | None:
        """The beauty that this file is a pass of, if there is one."""
        return self.owners(self._names.around(path)).get(absolute(path))

    def _is_known_alone(self, path: Path) -> bool:
        """Whether `Siblings` knows the file for a guide or data, and which picture it goes with."""
        return self._siblings.name_of(path).role not in (None, "color") and bool(self._siblings.owners(path))

    def _suggested(self, beauty: Path) -> dict[str, Path]:
        """The files that are named as its passes. Only linear light has any, and a TIFF must be opened to tell."""
        format = FORMATS.get(EXTENSIONS.get(beauty.suffix.lower(), ""))
        if not (self.needs.linear and format and format.capacity.types[0].startswith("float")):
            return {}
        passes = self._names.passes(beauty)
        return {} if passes and format.capacity.display_types and not is_linear(self._shot(beauty)[0]) else passes

    def _shot(self, beauty: Path) -> list[Path]:
        """All the frames of its sequence that lie on the disk, so that any share of them is judged alike."""
        if (sequence := frames.sequence_of(beauty)) not in self._shots:
            start = Path(sequence).name.partition("#")[0]
            paths = (beauty.with_name(name) for name in self._names.images(beauty.parent, start))
            shot = [path for path in paths if frames.sequence_of(path) == sequence]
            self._shots[sequence] = sorted(shot, key=lambda path: frames.frame_of(path) or 0) or [beauty]
        return self._shots[sequence]

    def _compared(self, beauty: Path) -> list[Path]:
        shot = self._shot(beauty)
        steps = range(FRAMES_COMPARED)
        return list(dict.fromkeys(shot[step * (len(shot) - 1) // steps[-1]] for step in steps))

    def _usual(self, beauty: Path) -> set[str]:
        """The passes that at least half of its shot's other frames have."""
        if (sequence := frames.sequence_of(beauty)) not in self._pass_counts:
            self._pass_counts[sequence] = Counter(name for it in self._compared(beauty) for name in self._suggested(it))
        if not (counts := self._pass_counts[sequence]):
            return set()
        compared = self._compared(beauty)
        own = Counter(self._suggested(beauty).keys() if beauty in compared else ())
        return {name for name, count in (counts - own).items() if 2 * count >= len(compared) - (beauty in compared)}

    def _may_be_beauty(self, path: Path) -> bool:
        """What was denoised has lost the noise that tells, but its record says whether it was its set's beauty."""
        if (sequence := frames.sequence_of(path)) not in self._beauties:
            votes = (
                record.inputs[0].get("name") == it.name if record and record.inputs else may_be_beauty(it)
                for it in sample_of(self._shot(path))
                for record in [records.readable(it)]
            )
            self._beauties[sequence] = mode(votes)
        return self._beauties[sequence]

    def has_light(self, beauty: Path) -> bool:
        """Whether the names in any frame of its shot show light passes beyond doubt."""
        if (sequence := frames.sequence_of(beauty)) not in self._lit:
            self._lit[sequence] = any(lights.make_a_set(self._suggested(frame)) for frame in self._compared(beauty))
        return self._lit[sequence] or lights.make_a_set(self._suggested(beauty))

    def _is_pass(self, beauty: Path, name: str) -> bool:
        if is_with_the_beauty(name) or (is_pass_name(name) and self.has_light(beauty)):
            return True
        if (key := (frames.sequence_of(beauty), name)) not in self._verdicts:
            having = [frame for frame in self._compared(beauty) if name in self._suggested(frame)] or [beauty]
            pairs = {self._suggested(frame)[name]: frame for frame in having}
            self._verdicts[key] = self._judged(name, pairs, self.has_light(beauty))
        return self._verdicts[key]

    def _judged(self, name: str, beauties: dict[Path, Path], has_light: bool) -> bool:
        """Whether records or pixels show a pass. `beauties` maps some of its frames to their beauties."""
        if self._is_known_alone(next(iter(beauties))):
            if pass_roles(beauties, self._siblings):
                return True
            if not lights.adds_to_the_beauty(name):
                return False
        # What was denoised has lost the noise that tells, but its record says whether it went with that beauty.
        for path, beauty in beauties.items():
            if (record := records.readable(path)) and record.set is not None:
                return records.real_path(beauty) in map(records.real_path, records.set_of(path))
        noisy = [path for path, beauty in beauties.items() if not any(map(records.is_output, (path, beauty)))]
        is_light = lights.adds_to_the_beauty(name)
        known = partial(Circumstances, is_pass_name(name), is_light, has_light)
        votes = [
            holds_pass_of(path, beauties[path], known(records.is_output(beauties[path])))
            for path in sample_of(noisy or list(beauties))
        ]
        # Blank or unreadable files have no vote, and if all are so, the names decide.
        return mode([vote for vote in votes if vote is not None] or [has_light or is_light])


def may_await_beauty(path: Path) -> bool:
    """Whether it is named like a pass that would be denoised as a render if its beauty had not come yet."""
    texts = (
        text for text in (last_name(path.stem), path.parent.name) if names.plain(text) not in lights.EVERYDAY_WORDS
    )
    return any(lights.adds_to_the_beauty(text) or is_with_the_beauty(text) for text in texts)


def output_of(beauty: Item, name: str, path: Path) -> Path:
    """A pass's output is named after its beauty's."""
    source, output = beauty.source, beauty.output
    if records.same_file(source, output):
        return path
    if output == default_output(source):
        return default_output(path)
    if output.name != source.name:
        slot = slots(output.stem)[-1 if beauty.frame is None else -2 :][0]  # The name goes before a frame number.
        head = output.stem.removesuffix(slot.tail).rstrip(SEPARATORS)
        return output.with_stem(".".join(filter(None, (head, name, "-" * slot.negative + slot.tail))))
    if path.parent == source.parent:
        return output.with_name(path.name)
    # Image/0001.exr may go to clean/Image/, and its passes' folders then lie beside that one rather than in it.
    folder, own = absolute(output).parent, absolute(source).parent
    mirrored = absolute(path).parents[1] != own and folder.name == own.name
    return (above(output.parent) if mirrored else output.parent) / path.parent.name / path.name
