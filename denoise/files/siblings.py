"""Suggests, by names alone, which files of a folder are passes of which picture."""

import errno
import os
import re
import stat
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..formats.registry import EXTENSIONS
from .names import ALBEDO, DIFF, DIFFUSE, KNOWN, Role

WORD = re.compile(r"[^\W\d_]+|(?<![^\W_])-?\d+|\d+")
TRAILING_WORDS = "l", "r", "left", "right", "v", "f", "frame", "spp"
"""Views, and the labels of numbers."""
LONGEST_NAME_WORDS = 7
CRYPTOMATTE_RANK = re.compile(r"(?i)(crypto_?(?:object|material|asset))\d\d")
NOISE_LABEL = re.compile(
    r"(?i)\d+[ _-]?(?:spp|samples)|spp[ _-]?\d+|(?<![a-z])(?:noisy|raw|render|input|deep)(?![a-z])"
)
"""A picture's name may say how noisy it is, or that it is deep, where the names of its guides do not."""
PASSES: dict[str, tuple[Role, int]] = KNOWN | {DIFF: ("albedo", len(ALBEDO)), DIFFUSE: ("albedo", len(ALBEDO) + 1)}
LOOSE = 1000
"""This is added to the rank of a guide whose name has only a part of the picture's name."""

Key = tuple[str, ...]
GuideFiles = dict[Role, list[tuple[int, Path]]]
"""For each role, the candidates and their ranks, best first."""


class Name(NamedTuple):
    """A file name taken apart."""

    role: Role | None
    rank: int
    word: str
    """The pass's name that gave the role."""
    key: Key
    """The other words, which the passes of one frame share."""


@lru_cache(maxsize=256)
def parse_name(stem: str) -> Name:
    """The role comes from the last words before any version, frame number and view, or else from the first word."""
    words = _words(stem)
    end = len(words) - len(_trailing(words))
    for start in range(max(0, end - LONGEST_NAME_WORDS), end):
        if (word := "".join(words[start:end])) in PASSES:
            return Name(*PASSES[word], word, (*words[:start], *words[end:]))
    if words and words[0] in ("color", "beauty", "albedo", "normal", "normals"):
        return Name(*PASSES[words[0]], words[0], words[1:])
    return Name(None, 0, "", words)


def _words(stem: str) -> Key:
    return tuple(WORD.findall(CRYPTOMATTE_RANK.sub(r"\1_", stem).lower()))


def _trailing(words: Key) -> Key:
    end = len(words)
    while end and (not words[end - 1].isalpha() or words[end - 1] in TRAILING_WORDS):
        end -= 1
    return words[end:]


def _picture_keys(stem: str) -> dict[Key, int]:
    """The keys that the passes of a picture of this name may have, each with what it adds to their ranks."""
    keys: dict[Key, int] = {}
    for penalty, text in enumerate(dict.fromkeys((stem, NOISE_LABEL.sub("_", stem)))):
        name, words = parse_name(text), _words(text)
        for key in (name.key, words) if name.role == "color" else (words,):
            keys.setdefault(key, penalty * LOOSE)
    keys.setdefault(_trailing(words), 2 * LOOSE)  # Albedo0001.exr beside Shot0001.exr
    return keys


def is_image(path: Path) -> bool:
    return path.suffix.lower() in EXTENSIONS and not path.name.startswith(".") and not is_special(path)


def is_special(path: Path) -> bool:
    """Whether it can never be a file, like a FIFO or a loop of links. A link to a missing file may yet become one."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except OSError as error:
        return error.errno == errno.ELOOP


def above(folder: Path) -> Path:
    """The parent, also of a folder that is written as `.` or `..`."""
    return folder / ".." if folder.name in ("", "..") else folder.parent


def own_name(folder: Path) -> str:
    """The name, also of a folder that is written as `.` or `..`."""
    return Path(os.path.realpath(folder)).name if folder.name in ("", "..") else folder.name


class Listing(NamedTuple):
    passes: dict[Key, list[tuple[Name, Path]]]
    pictures: dict[Key, list[tuple[int, Path]]]
    """Every file that may be a picture, under each of its `_picture_keys`, with that key's addition to ranks."""
    folders: dict[Key, list[tuple[Name, Path]]]
    """The subfolders that are named after a pass."""


class Siblings:
    """Lists each folder once, so that pairing a batch takes time in proportion to its size."""

    def __init__(self) -> None:
        self._listings: dict[Path, Listing] = {}
        self._folder_names: dict[Path, Name] = {}
        self._families: dict[Path, list[Path]] = {}

    def guides(self, color: Path, motion: bool = False) -> GuideFiles:
        """The candidates for a picture's guides. One in the picture's own format outranks its twins."""
        found: GuideFiles = {}
        # A picture in a folder such as mist/ is there by chance, and the passes around that folder are another's.
        by_chance = self._folder_name(color.parent).role not in (None, "color")
        listings = [self._listing(it) for it in ([color.parent] if by_chance else self._family(color.parent))]
        for key, penalty in _picture_keys(color.stem).items() if any(it.passes for it in listings) else ():
            for name, path in (entry for listing in listings for entry in listing.passes.get(key, ())):
                wanted = name.role in ("albedo", "normal") or (name.role == "motion" and motion and not penalty)
                if name.role and wanted and path != color and (parse_name(path.stem).role or not by_chance):
                    rank = penalty + 2 * name.rank + (path.suffix.lower() != color.suffix.lower())
                    found.setdefault(name.role, []).append((rank, path))
        # Loose candidates stand in only for an albedo of the picture's own name.
        own_albedo = any(rank < LOOSE for rank, _ in found.get("albedo", ()))
        kept = {role: sorted(it for it in ranked if it[0] < LOOSE or not own_albedo) for role, ranked in found.items()}
        return {role: ranked for role, ranked in sorted(kept.items()) if ranked}

    def name_of(self, path: Path) -> Name:
        """The file's name, with the role of its folder if the folder is called just that, and the file has none."""
        name, folder = parse_name(path.stem), self._folder_name(path.parent)
        return name if name.role or folder.key or not folder.role else folder._replace(key=name.key)

    def owners(self, path: Path) -> list[tuple[int, Path]]:
        """The pictures that a file would be a pass of, likeliest first, each with what its key adds to ranks."""
        key, own_role = self.name_of(path).key, parse_name(path.stem).role
        folders = [it for it in self._family(path.parent) if self._folder_name(it).role in (None, "color")]
        folders += [path.parent] * (bool(own_role) and path.parent not in folders)
        found = (entry for folder in folders for entry in self._listing(folder).pictures.get(key, ()))
        return sorted(entry for entry in found if entry[1] != path)

    def _folder_name(self, folder: Path) -> Name:
        if folder not in self._folder_names:
            self._folder_names[folder] = parse_name(own_name(folder))
        return self._folder_names[folder]

    def _family(self, folder: Path) -> list[Path]:
        """The folder, the folders of one pass each in it, and if it is one of those, its parent and its peers."""
        if folder not in self._families:
            family = [folder, *(path for _, path in self._listing(folder).folders.get((), ()))]
            if (own := self._folder_name(folder)).role:
                parent = above(folder)
                family += [parent] * (not own.key)
                family += [path for _, path in self._listing(parent).folders.get(own.key, ())]
            distinct = {os.path.abspath(path): path for path in reversed(family)}  # noqa: PTH100
            self._families[folder] = list(distinct.values())
        return self._families[folder]

    def _listing(self, folder: Path) -> Listing:
        if folder not in self._listings:
            listing = self._listings[folder] = Listing(defaultdict(list), defaultdict(list), defaultdict(list))
            try:
                paths = sorted(folder.iterdir(), key=lambda path: path.name)
            except OSError:  # a folder may let its files be read but not listed
                paths = []
            images = []
            for path in paths:
                if is_image(path):
                    images.append(path)
                    if (name := self.name_of(path)).role not in (None, "color"):
                        listing.passes[name.key].append((name, path))
                elif (name := parse_name(path.name)).role and os.path.isdir(path):  # noqa: PTH112
                    listing.folders[name.key].append((name, path))
            for path in images if listing.passes or listing.folders or self._folder_name(folder).role else ():
                for key, penalty in _picture_keys(path.stem).items():
                    if not penalty or parse_name(path.stem).role in (None, "color"):
                        listing.pictures[key].append((penalty, path))
        return self._listings[folder]
