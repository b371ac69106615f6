"""Tells the files of a folder that hold a guide or data from the renders that are to be denoised."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from ..arrays.guides import shows_same_view
from ..errors import FileError
from ..formats.picture import Picture, read_errors
from ..formats.registry import open_picture
from . import layers, names
from .content import Content, holds_pass, is_part_of, is_unlit
from .frames import sequence_of
from .guides import has_own_guides
from .names import Role
from .siblings import LOOSE, Siblings

MOST_OWNERS = 3
"""A pass is compared with at most this many of the pictures that it could belong to."""

Version = tuple[Path, tuple[int, ...]]
"""A file, and what changes when it is written."""


class Circumstances(NamedTuple):
    """What is known of a file and its beauty before their pixels are compared."""

    named_as_pass: bool
    """Whether a renderer has a pass of its name, where a shader's AOV or another render may have any."""
    named_as_light: bool
    has_light: bool
    """Whether other files are known to be the beauty's light passes."""
    denoised: bool
    """Whether the beauty has been denoised in place, so that its noise cannot be compared."""


def pass_roles(paths: Iterable[Path], siblings: Siblings) -> dict[Path, Role]:
    """The role of each file whose name suggests a pass and whose pixels bear that out.

    Other files are not opened. A numbered sequence is judged by its first, middle and last frames, so that the time
    does not grow with its length. Files that cannot be read say nothing.
    """
    sequences = defaultdict[tuple[str, Role], list[Path]](list)
    deep = defaultdict[str, list[Path]](list)
    for path in paths:
        if (role := siblings.name_of(path).role) and role != "color":
            sequences[sequence_of(path), role].append(path)
        elif "deep" in f"{path.parent.name}/{path.stem}".lower():
            deep[sequence_of(path)].append(path)
    roles: dict[Path, Role] = {it: "data" for frames in deep.values() if _is_opacity(frames[0]) for it in frames}
    for (_, role), frames in sequences.items():
        verdicts = [verdict for path in sample_of(frames) if (verdict := _verdict(path, role, siblings))]
        votes = [is_pass for is_pass, blank in verdicts if not blank] or [is_pass for is_pass, _ in verdicts]
        if votes and mode(votes):  # of two that disagree, the earlier frame is the likelier to be finished
            roles |= dict.fromkeys(frames, role)
    return roles


def sample_of(frames: Sequence[Path]) -> list[Path]:
    return list(dict.fromkeys((frames[0], frames[len(frames) // 2], frames[-1])))


def holds_pass_of(path: Path, beauty: Path, known: Circumstances) -> bool | None:
    """Whether a file whose name fits the beauty's holds a pass of it, rather than a render of its own.

    A file that is blank or cannot be read says nothing.
    """
    try:
        return _judged_beside(_version(path), _version(beauty), known)
    except Exception:  # Denoising it will report the error, as that of this file alone.
        return None


def may_be_beauty(path: Path) -> bool:
    """Whether it has colour and noise all over, as few AOVs have. A file that cannot be read may be anything."""
    try:
        return _may_be_beauty(_version(path))
    except (OSError, FileError):
        return True


def is_linear(path: Path) -> bool:
    try:
        return _is_linear(_version(path))
    except (OSError, FileError):
        return False


def awaits_picture(path: Path, siblings: Siblings) -> bool:
    """Whether its name suggests a pass in colours, which only the picture that it lacks could tell from a render."""
    return siblings.name_of(path).role in ("albedo", "data") and not siblings.owners(path)


def reason_for(role: Role) -> str:
    held = {"albedo": "an albedo", "normal": "a normal", "motion": "motion"}.get(role, "data")
    return f"its name and its pixels show that it holds {held}"


def _verdict(path: Path, role: Role, siblings: Siblings) -> tuple[bool, bool] | None:
    try:
        owners = tuple((bool(penalty), _version(owner)) for penalty, owner in siblings.owners(path)[:MOST_OWNERS])
    except OSError:
        owners = ()
    guides = siblings.guides(path)
    if not owners and all(it in guides and guides[it][0][0] < LOOSE for it in ("albedo", "normal")):
        return False, False  # It has guides of its own, so it is a picture even if it is as flat as a cartoon.
    try:
        return _judged(_version(path), role, siblings.name_of(path).word, owners)
    except Exception:  # Denoising it will report the error, as that of this file alone.
        return None


def _is_opacity(path: Path) -> bool:
    """Whether it is a deep file of only alpha and depth, as is saved beside a flat beauty."""
    try:
        picture = open_picture(path)
    except FileError:
        return False
    return not layers.images(picture) and all(map(picture.is_deep, picture.layers))


def _version(path: Path) -> Version:
    status = path.stat()
    return path.absolute(), (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=65_536)
def _judged(file: Version, role: Role, word: str, owners: tuple[tuple[bool, Version], ...]) -> tuple[bool, bool] | None:
    """Whether it is a pass, and whether it is blank. The cache keeps a watch from decoding an unchanged file again."""
    try:
        picture = open_picture(file[0])
        if has_own_guides(picture):
            return False, False
        # A high rank of Cryptomatte holds too few IDs to be known by them, but its channels are in lower case.
        is_matte = names.is_cryptomatte(word) and all(layer.colors[:1] == ("r",) for layer in picture.layers)
        if is_matte or not (content := _content(picture)):
            return True, False
    except FileError:
        return None
    if word in (names.DIFF, names.DIFFUSE):
        stated = names.diffuse_is_albedo(picture.software)
        if stated is not None or word == names.DIFFUSE:
            return bool(stated) and holds_pass(role, content, _owner(content, role, owners)), content.blank
        owner = _owner(content, role, owners)
        return bool(owner and is_unlit(content, owner) and holds_pass(role, content, owner)), content.blank
    is_pass = holds_pass(role, content, None) or holds_pass(role, content, _owner(content, role, owners))
    return is_pass, content.blank


@lru_cache(maxsize=65_536)
def _judged_beside(file: Version, beauty: Version, known: Circumstances) -> bool | None:
    picture = open_picture(file[0])
    if has_own_guides(picture):
        return False
    if not (content := _content(picture)) or content.data:
        return True
    if content.blank:
        return None
    if not (owner := _content(open_picture(beauty[0]))) or owner.size != content.size:
        return False
    if known.named_as_light:  # One pass may hold nearly all the light. Cycles' are brighter, but share the noise.
        return is_part_of(content, owner) or (content.shares_grain_with(owner) and not content.same_light_as(owner))
    if known.has_light and is_part_of(content, owner):
        return True
    if content.same_light_as(owner):
        return False
    if content.noisy_all_over and not (known.has_light or known.named_as_pass):  # It may be relit, and cleaner.
        return False
    colorless = content.grey and not owner.grey
    unlike_a_render = colorless or known.denoised or content.as_grainy_as(owner) < 0.7
    if known.has_light:  # An AOV may show what the beauty does not, such as the texture of a shadow catcher.
        return unlike_a_render or content.shares_grain_with(owner)
    return (colorless and not content.noisy) or (unlike_a_render and shows_same_view(content.operand, owner.operand))


@lru_cache(maxsize=1024)
def _may_be_beauty(file: Version) -> bool:
    content = _content(open_picture(file[0]))
    return bool(content and not content.data and not content.grey and content.noisy_all_over)


@lru_cache(maxsize=1024)
def _is_linear(file: Version) -> bool:
    return not open_picture(file[0]).srgb


def _owner(content: Content, role: Role, owners: tuple[tuple[bool, Version], ...]) -> Content | None:
    """The first of the pictures that has the pass's size. One that is loosely named must also show the same view."""
    for loose, (path, _) in owners:
        try:
            owner = _content(open_picture(path))
        except FileError:
            continue
        # Only an albedo's edges are sure to show in the picture.
        doubtful = loose and role == "albedo" and not content.blank
        if owner and owner.size == content.size and (not doubtful or shows_same_view(content.operand, owner.operand)):
            return owner
    return None


def _content(picture: Picture) -> Content | None:
    """The file's beauty or else its first colour image. Channels such as X, Y, Z, or Z alone, make none."""
    images = [layer for layer in layers.images(picture) if layer.colors[0].lower() != "x"]
    if not images:
        return None
    with read_errors(picture.path):
        return Content(picture.read(next(layers.ranked(images, "color"), images)[0]), picture.srgb)
