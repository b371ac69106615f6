"""Looks up a picture's layers by their names."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from ..errors import FileError
from ..formats.picture import Layer, Picture
from . import names
from .names import Role, plain


def images(picture: Picture) -> list[Layer]:
    return [layer for layer in picture.layers if layer.colors]


def view_layer(layer: Layer) -> str:
    """Blender puts the view layer before the pass, and its name may hold dots."""
    return layer.name.rpartition(".")[0]


def pass_name(layer: Layer) -> str:
    return layer.name.rpartition(".")[2]


def group_of(layer: Layer) -> tuple[str, str]:
    """The layers of one view layer and stereo view form a group, which shows one picture."""
    return view_layer(layer), layer.view


def near(layers: Sequence[Layer], color: Layer) -> Iterator[list[Layer]]:
    """Yields the groups that may guide a colour, nearest first: its own, then those of no view or view layer."""
    for scope in dict.fromkeys((view_layer(color), "")):
        for view in dict.fromkeys((color.view, "")):
            yield [layer for layer in layers if layer != color and group_of(layer) == (scope, view)]


def ranked(layers: Sequence[Layer], role: Role) -> Iterator[list[Layer]]:
    """Yields the layers whose names suggest a role, best first, with those of one rank together."""
    ranks = {layer: rank for layer in layers if (rank := names.rank(pass_name(layer), role)) is not None}
    return (list(group) for _, group in groupby(sorted(ranks, key=ranks.__getitem__), ranks.__getitem__))


def called(layers: Sequence[Layer], text: str) -> list[Layer]:
    """The layers that the user's text names: exactly if any does, otherwise loosely or by their pass alone."""
    exact = [layer for layer in layers if text in (layer.label, layer.name)]
    return exact or [it for it in layers if plain(text) in map(plain, (it.label, it.name, pass_name(it)))]


def listed(layers: Sequence[Layer]) -> str:
    return ", ".join(layer.label for layer in layers)


def only(layers: Sequence[Layer], path: Path, role: Role) -> Layer:
    if len(layers) > 1:
        raise ambiguous(path, role, listed(layers))
    return layers[0]


def ambiguous(path: Path, role: Role, candidates: str) -> FileError:
    option = "layer" if role == "color" else role
    return FileError(f"{path}: its {role} could be any of {candidates}; name one with --{option}")
