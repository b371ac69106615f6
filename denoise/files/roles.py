"""The role that each layer of a file would play, for `denoise info`."""

from pathlib import Path
from typing import NamedTuple

from ..errors import FileError
from ..formats.picture import Layer, Picture, read_errors
from ..formats.registry import open_picture
from ..notices import Notice
from .request import Request
from .selection import Selector
from .siblings import Siblings


class Survey(NamedTuple):
    picture: Picture
    roles: dict[Layer, list[str]]
    """For every layer. One with no role is kept as it is."""
    guide_files: list[tuple[str, str]]
    """The role and the file, for guides that lie beside it."""
    notices: list[Notice]


def survey(path: Path) -> Survey:
    with read_errors(path):
        return _survey(path)


def _survey(path: Path) -> Survey:
    picture = open_picture(path)
    selector = Selector(picture, Request(), Siblings().guides(path), None)
    found = Survey(picture, {layer: [] for layer in picture.layers}, [], selector.notices)
    try:
        for source, destination in selector.targets():
            picture.check_rewritable(destination)
            found.roles[source].append("denoised" if source == destination else "noisy input")
            if source != destination:
                found.roles[destination].append("replaced by the result")
            for role, guide in zip(("albedo", "normal"), selector.guides(source, judged=True), strict=True):
                if guide and guide.picture is picture:
                    found.roles[guide.layer].append(role)
                elif guide:
                    found.guide_files.append((role, selector.describe(guide.picture, guide.layer)))
    except FileError as error:
        found.notices.append(Notice("refused", str(error)))
    return found
