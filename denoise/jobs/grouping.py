"""Finds which files of a batch's inputs are renders of one frame, for `average`."""

from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from ..errors import OptionError
from ..files import frames
from ..files.items import Item
from .listing import Listed
from .report import FileReport
from .seeds import Seeds


def group_renders(
    inputs: Sequence[Path], listings: Sequence[Sequence[Listed]], absent: list[FileReport]
) -> Iterator[list[Listed]]:
    """Yields the renders of each frame, in the inputs' order. The listings hold no guides and no earlier outputs.

    Named files are one frame, and so is all that a lone folder or pattern holds. Otherwise patterns are matched by
    frame number, and folders by name. A frame that an input lacks is added to `absent`, and is not yielded, since
    it would be noisier than its neighbours.
    """
    kinds = {
        "pattern" if frames.is_pattern(it) else "folder" if it.is_dir() else "file" for it in inputs if _exists(it)
    }
    if len(kinds) > 1:
        raise OptionError("average takes files, or folders, or frame patterns; give inputs of one kind")
    if kinds <= {"file"} or len(inputs) == 1:
        renders = [it for listing in listings for it in listing]
        if len(renders) == 1 and not absent:
            reason = f"{renders[0].path} has no other render to be averaged with; give two or more, or drop average"
            absent.append(FileReport(renders[0].path, None, "failed", reason))
        elif renders and not absent:
            yield renders
        return
    keyed = [{_key(it): it for it in listing} for listing in listings]
    for key in dict.fromkeys(key for found in keyed for key in found):
        renders = [found[key] for found in keyed if key in found]
        if len(renders) == len(keyed):
            yield renders
        for source in (source for source, found in zip(inputs, keyed, strict=True) if key not in found):
            path = source / key if isinstance(key, Path) else frames.filled(source, renders[0].frame or 0)
            absent.append(FileReport(path, None, "missing", f"it is needed to average {renders[0].path}"))


def joined(items: Sequence[Item]) -> Item:
    """The first render's item, with the others. It has only those neighbours that every render has."""
    others = tuple(it._replace(before=(), after=()) for it in items[1:])
    first = items[0]._replace(others=others, opener=Seeds if others else None)
    if len({item.frame for item in items}) > 1:  # The numbers in their names count seeds, and not frames.
        return first._replace(before=(), after=())
    before, after = zip(*(it.before for it in items), strict=False), zip(*(it.after for it in items), strict=False)
    return first._replace(before=tuple(map(joined, before)), after=tuple(map(joined, after)))


def _exists(source: Path) -> bool:
    return frames.is_pattern(source) or source.exists()


def _key(listed: Listed) -> Hashable:
    return listed.frame if listed.pattern else listed.relative
