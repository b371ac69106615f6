"""Suggests, by names alone, which files hold the passes of a beauty.

A pass's path is the beauty's with the pass's name put in, or put in place of a word such as "Image" or "beauty".
"""

import os
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..files import names
from ..files.siblings import LONGEST_NAME_WORDS, NOISE_LABEL, TRAILING_WORDS, above, is_image, own_name
from ..lights import names as lights

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
"""A capital starts a word, since Blender joins a file's name to the pass's with nothing between."""
DIGITS = re.compile(r"\d+")
SEPARATORS = " ._-"
MINUS = re.compile(r"(^|[._])-$")
PADDED = re.compile(r"0\d|\d{4}")
"""Only a frame number of a fixed width can be told from digits at the end of a pass's name."""
OTHER_BEAUTY = re.compile(r"(?i).*(image|beauty|combined|rgba)|.*denoised.*")


class Slot(NamedTuple):
    """A place in a beauty's name where that of a pass may stand. The head and tail lack their separators."""

    head: str
    tail: str
    word: str
    """The beauty's own word in that place, if it has one."""
    glued: bool
    """Whether a name may follow the head with no separator or capital."""
    negative: bool
    """Whether the tail starts with a negative frame number, whose minus went with the separators."""


class Suggestion(NamedTuple):
    path: Path
    joint: str
    """What joins the pass's name to the rest. One renderer joins all its passes alike."""


class Folder(NamedTuple):
    forwards: list[str]
    backwards: list[str]
    """The names of its images, each written from its end. Both lists are sorted."""
    subfolders: list[str]
    pass_folders: bool
    """Whether any subfolder is named after a pass."""
    light: bool
    """Whether any image is named after a light pass."""


class SetNames:
    """Lists each folder once, and finds names by bisection, so that the time grows with the number of files.

    `may_be_beauty` is asked only where several files of unknown names lie among the same light passes.
    """

    def __init__(self, may_be_beauty: Callable[[Path], bool]) -> None:
        self._may_be_beauty = may_be_beauty
        self._folders: dict[Path, Folder] = {}
        self._passes: dict[Path, dict[str, Path]] = {}

    def passes(self, beauty: Path) -> dict[str, Path]:
        """The files that may be its passes, by the passes' names in order."""
        if beauty not in self._passes:
            self._passes[beauty] = {name: it.path for name, it in sorted(self._own(beauty).items())}
        return self._passes[beauty]

    def images(self, folder: Path, start: str) -> list[str]:
        """The names of the folder's images that start so."""
        listed = self._folder(folder).forwards
        return [listed[index] for index in _starting(listed, start)]

    def around(self, path: Path) -> list[Path]:
        """The images among which a pass's beauty would lie: in its folder, the one above, or a beauty's beside it."""
        folders, parent = [path.parent], above(path.parent)
        if (outer := self._folder(parent)).pass_folders:
            folders += [parent, *(parent / name for name in outer.subfolders if slots(name)[0].word)]
        return [folder / name for folder in folders for name in self._folder(folder).forwards]

    def _own(self, beauty: Path) -> dict[str, Suggestion]:
        """Leaves out the other pictures whose names fit, and the passes that are theirs."""
        if not any(map(is_pass_name, found := self._fitting(beauty))):
            found = self._renamed(beauty)
        known = {it.path for name, it in found.items() if is_pass_name(name)}
        if not known:
            return {}
        foreign = set[Path]()
        for name, (path, _) in found.items():
            if names.role_of(name) == "color":
                if _standing(path) < _standing(beauty):
                    return {}
                foreign.add(path)
                continue
            theirs = self._fitting(path)  # A file with light passes or guides of its own is another beauty.
            own = [other for other, it in theirs.items() if it.path not in known and is_pass_name(other)]
            if any(map(lights.is_light, own)) or {"albedo", "normal"} <= set(map(names.role_of, own)):
                foreign |= {path, *(it.path for it in theirs.values() if it.path not in known)}
        joints = {it.joint for it in found.values() if it.path in known}
        return {
            name: it
            for name, it in found.items()
            if it.path not in foreign and (it.path in known or (it.joint in joints and _may_name_a_pass(name)))
        }

    def _renamed(self, beauty: Path) -> dict[str, Suggestion]:
        """A beauty may have any name, such as Final0001.exr, if no other file among the passes could be it."""
        stem, (words, end) = beauty.stem, _words(beauty.stem)
        for word in words[:end] if self._folder(beauty.parent).light and not last_name(stem) else ():
            slot = _slot(stem, word.start(), words[end - 1].end())
            fits = self._beside(beauty, beauty.parent, [slot]) if slot.head or slot.tail else ()
            found = {name: Suggestion(path, joint) for path, name, joint in fits if path != beauty}
            if lights.make_a_set(found):
                bare = (beauty.with_stem(joint.join(filter(None, slot[:2]))) for joint in ("", *SEPARATORS))
                return {} if any(map(os.path.lexists, bare)) or self._has_rival(beauty, found) else found
        return {}

    def _has_rival(self, beauty: Path, found: dict[str, Suggestion]) -> bool:
        others = {name: it.path for name, it in found.items() if not is_pass_name(name)}
        if any(names.role_of(name) == "color" for name in others):
            return True
        return bool(others) and (not self._may_be_beauty(beauty) or any(map(self._may_be_beauty, others.values())))

    def _fitting(self, beauty: Path) -> dict[str, Suggestion]:
        """Every file that has the beauty's name with another in a slot, beside it or in a folder of that name."""
        found: dict[Path, tuple[str, str]] = {}
        for path, name, joint in self._beside(beauty, beauty.parent, slots(beauty.stem)):
            found.setdefault(path, (name, joint))
        for folder, label in self._pass_folders(beauty):
            for path, name, _ in self._beside(beauty, folder, slots(beauty.stem)):
                if names.plain(name) in names.plain(folder.name):
                    found.setdefault(path, (name, "/"))
            if beauty.name in self.images(folder, beauty.name):
                found.setdefault(folder / beauty.name, (label, "/"))
        return {name: Suggestion(path, joint) for path, (name, joint) in reversed(found.items()) if path != beauty}

    def _beside(self, beauty: Path, folder: Path, places: list[Slot]) -> Iterator[tuple[Path, str, str]]:
        """Yields the folder's files that fit the slots, each with the name that it has there and its joint."""
        (forwards, backwards, *_), extension = self._folder(folder), beauty.suffix
        for slot in places:
            starts, ends = _starting(forwards, slot.head), _starting(backwards, (slot.tail + extension)[::-1])
            fewer = (forwards[at] for at in starts) if len(starts) < len(ends) else (backwards[at][::-1] for at in ends)
            for file in sorted(fewer):
                if file.endswith(extension) and (fit := _fit(file.removesuffix(extension), slot)):
                    yield folder / file, *fit

    def _pass_folders(self, beauty: Path) -> Iterator[tuple[Path, str]]:
        """The folders below the beauty, and those beside its own if that is named as a beauty is, with their passes."""
        folder, head = beauty.parent, slots(beauty.stem)[0].head
        if (own := self._folder(folder)).pass_folders:
            yield from ((folder / name, name.removeprefix(head).strip(SEPARATORS)) for name in own.subfolders)
        if (slot := slots(own_name(folder))[0]).word:
            parent = above(folder)
            for name in around.subfolders if (around := self._folder(parent)).pass_folders else ():
                if (fit := _fit(name, slot)) and fit[0] != slot.word:
                    yield parent / name, fit[0]

    def _folder(self, folder: Path) -> Folder:
        if folder not in self._folders:
            try:
                with os.scandir(folder) as entries:
                    kinds = {entry.name: os.path.isdir(entry) for entry in entries if not entry.name.startswith(".")}  # noqa: PTH112
            except OSError:  # A folder may let its files be read but not listed.
                kinds = {}
            images = sorted(name for name in kinds if is_image(folder / name))
            subfolders = sorted(name for name, is_folder in kinds.items() if is_folder)
            named = any(is_pass_name(name) or is_pass_name(last_name(name)) for name in subfolders)
            stems = {DIGITS.sub("0", name.rpartition(".")[0]) for name in images}  # Frames share one.
            light = any(lights.adds_to_the_beauty(last_name(stem)) for stem in stems)
            self._folders[folder] = Folder(images, sorted(name[::-1] for name in images), subfolders, named, light)
        return self._folders[folder]


@lru_cache(maxsize=4096)
def is_pass_name(name: str) -> bool:
    """Whether a renderer has a pass of this name, other than the beauty."""
    role = names.role_of(name)
    return role != "color" and bool(role or lights.is_term(name) or lights.is_no_term(name) or is_with_the_beauty(name))


def is_with_the_beauty(name: str) -> bool:
    return names.plain(name) in map(names.plain, names.WITH_THE_BEAUTY)


def last_name(stem: str) -> str:
    """The longest name of a pass or a beauty that stands just before any version, frame number and view."""
    return stem[slice(*_last_name(stem, *_words(stem)))]


@lru_cache(maxsize=1024)
def slots(stem: str) -> list[Slot]:
    """The place of the beauty's word, if there is one, and then each place among the numbers at the name's end."""
    words, end = _words(stem)
    start, stop = _last_name(stem, words, end)
    if start == stop and words and words[0][0].lower() in ("color", "beauty"):
        start, stop = words[0].span()
    if start < stop and (before := stem[:start].rstrip(SEPARATORS)).endswith(stem[start:stop]):
        start = len(before) - (stop - start)
    places = [(start, stop)] * (start < stop and names.role_of(_once(stem[start:stop])) == "color")
    places += [(words[index - 1].end(),) * 2 if index else (0, 0) for index in range(end, len(words) + 1)]
    return [_slot(stem, *place) for place in places]


def _slot(stem: str, start: int, stop: int) -> Slot:
    head, tail = stem[:start].rstrip(SEPARATORS), stem[stop:].lstrip(SEPARATORS)
    negative = tail[:1].isdigit() and bool(MINUS.search(stem.removesuffix(tail)))
    return Slot(head, tail, _once(stem[start:stop]), start < stop and len(head) == start, negative)


def _words(stem: str) -> tuple[list[re.Match[str]], int]:
    """The words, and how many come before any version, frame number and view."""
    words = list(WORD.finditer(stem))
    end = len(words)
    while end and (words[end - 1][0].isdigit() or words[end - 1][0].lower() in TRAILING_WORDS):
        end -= 1
    return words, end


def _last_name(stem: str, words: list[re.Match[str]], end: int) -> tuple[int, int]:
    spans = ((word.start(), words[end - 1].end()) for word in words[max(0, end - LONGEST_NAME_WORDS) : end])
    return next((it for it in spans if is_pass_name(text := stem[slice(*it)]) or names.is_known(text)), (0, 0))


def _fit(stem: str, slot: Slot) -> tuple[str, str] | None:
    """The name that another file has in the slot, and the separators before it."""
    head, tail = slot.head, slot.tail
    if not (stem.startswith(head) and stem.endswith(tail)):
        return None
    middle = stem[len(head) : max(0, len(stem) - len(tail))]
    if not any(map(str.isalpha, name := middle.strip(SEPARATORS))):
        return None
    joint = middle[: middle.index(name)]
    if head and not joint and (name[0].isdigit() or not (slot.glued or name[0].isupper())):
        return None
    if tail[:1].isdigit():
        if bool(MINUS.search(middle)) != slot.negative or (middle[-1].isdigit() and not PADDED.match(tail)):
            return None
    elif tail and middle[-1] not in SEPARATORS:
        return None
    return _once(name), joint


def _once(name: str) -> str:
    """Blender 5 turns the slash of a file output called Image/Image into an underscore."""
    half = len(name) // 2
    return name[:half] if half and name == f"{name[:half]}_{name[:half]}" else name


def _may_name_a_pass(name: str) -> bool:
    """A version, a view, a count of samples or a beauty's word marks another picture."""
    return _words(name)[1] > 0 and not (NOISE_LABEL.search(name) or OTHER_BEAUTY.fullmatch(name))


def _standing(beauty: Path) -> tuple[bool, int, str]:
    """Of two beauties that the same passes would fit, the lower has them."""
    word = slots(beauty.stem)[0].word
    return not word, names.rank(word, "color") or 0, str(beauty)


def _starting(ordered: list[str], start: str) -> range:
    return range(bisect_left(ordered, start), bisect_left(ordered, start + chr(0x10FFFF)))
