"""Pairs a colour file with the passes that were saved beside it, by their names alone."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ..formats.registry import EXTENSIONS
from .names import KNOWN, Role

WORD = re.compile(r"[^\W\d_]+|(?<![^\W_])-?\d+|\d+")
TRAILING_WORDS = "l", "r", "left", "right", "v", "f", "frame", "spp"
"""Views, and the labels of numbers."""
LONGEST_NAME_WORDS = 4
CRYPTOMATTE_RANK = re.compile(r"(?i)(crypto_?(?:object|material|asset))\d\d")

Key = tuple[str, ...]
GuideFiles = dict[Role, list[tuple[int, Path]]]
"""For each role, the candidates and their ranks, best first."""


class Name(NamedTuple):
    """A file name taken apart."""

    role: Role | None
    rank: int
    word: str
    """What gave the role."""
    key: Key
    """The rest, which the passes of one frame share."""


def parse_name(stem: str) -> Name:
    """The role comes from the last words before any version, frame number and view."""
    words = WORD.findall(CRYPTOMATTE_RANK.sub(r"\1_", stem).lower())
    end = len(words)
    while end and (not words[end - 1].isalpha() or words[end - 1] in TRAILING_WORDS):
        end -= 1
    for start in range(max(0, end - LONGEST_NAME_WORDS), end):
        if (word := "".join(words[start:end])) in KNOWN:
            return Name(*KNOWN[word], word, (*words[:start], *words[end:]))
    return Name(None, 0, "", tuple(words))


def _folder_name(folder: Path) -> Name:
    return parse_name(folder.resolve().name if folder.name in ("", "..") else folder.name)


def is_image(path: Path) -> bool:
    return path.suffix.lower() in EXTENSIONS and not path.name.startswith(".")


class Listing(NamedTuple):
    files: dict[Key, list[tuple[Name, Path]]]
    pass_folders: list[tuple[Name, Path]]


class Siblings:
    """Lists each folder once, so that pairing a batch takes time in proportion to its size."""

    def __init__(self) -> None:
        self._listings: dict[Path, Listing] = {}

    def guides(self, color: Path, motion: bool = False) -> GuideFiles:
        """One in the colour's own format outranks its twins."""
        found: GuideFiles = {}
        for name, path in self._frame(color) if not self.pass_role(color) else ():
            if name.role in ("albedo", "normal", *["motion"] * motion) and path != color:
                rank = 2 * name.rank + (path.suffix.lower() != color.suffix.lower())
                found.setdefault(name.role, []).append((rank, path))
        return {role: sorted(candidates) for role, candidates in sorted(found.items())}

    def pass_role(self, path: Path) -> Role | None:
        """The role of a file whose name, or whose folder's, says that it is no picture to denoise."""
        name = self._name(path)
        if name.role in (None, "color") or (len(name.word) <= 2 and not self.owners(path)):  # take_n.exr
            return None
        return name.role

    def owners(self, path: Path) -> list[Path]:
        """The colour files of the same frame."""
        return [other for name, other in self._frame(path) if name.role in (None, "color")]

    def _name(self, path: Path) -> Name:
        name, folder = parse_name(path.stem), _folder_name(path.parent)
        return name if name.role or folder.key or not folder.role else folder._replace(key=name.key)

    def _frame(self, path: Path) -> list[tuple[Name, Path]]:
        """Every file with the same key: in this folder, and in the folders of one pass each around it."""
        folders, own = [path.parent], _folder_name(path.parent)
        if own.role and not own.key:
            folders.append(path.parent / ".." if path.parent.name in ("", "..") else path.parent.parent)
        folders += [folder for base in list(folders) for _, folder in self._listing(base).pass_folders]
        distinct = {os.path.abspath(folder): folder for folder in reversed(folders)}  # noqa: PTH100
        key = parse_name(path.stem).key
        return [entry for folder in distinct.values() for entry in self._listing(folder).files.get(key, [])]

    def _listing(self, folder: Path) -> Listing:
        if folder not in self._listings:
            listing = self._listings[folder] = Listing(defaultdict(list), [])
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError:  # a folder may let its files be read but not listed
                entries = []
            for entry in entries:
                path = folder / entry.name
                if entry.is_dir():
                    if (name := parse_name(entry.name)).role and not name.key:
                        listing.pass_folders.append((name, path))
                elif is_image(path):
                    name = self._name(path)
                    listing.files[name.key].append((name, path))
        return self._listings[folder]
