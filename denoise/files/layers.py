"""Looks up a picture's layers by their names."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import groupby
from pathlib import Path

from ..errors import FileError
from ..formats.picture import Layer, Picture
from . import names
from .names import Role, plain

MOST_LISTED = 8


def images(picture: Picture) -> list[Layer]:
    return [layer for layer in picture.layers if layer.colors]


def channels(picture: Picture) -> list[Layer]:
    """Every channel of an EXR as a grey image."""
    return [layer.only(it) for layer in picture.layers for it in layer.channels if picture.format == "exr"]


def lone_channels(picture: Picture) -> list[Layer]:
    """The channels that are neither colour nor alpha of an image, such as a mist pass, or an AO beside RGBA."""
    return [it for it in channels(picture) if it.whole and not in_image(it)]


def in_image(channel: Layer) -> bool:
    colors, name = (channel.whole or channel).colors, channel.colors[0]
    return name in colors or (bool(colors) and name.lower() in ("a", "alpha"))


def view_layer(layer: Layer) -> str:
    """Blender puts the view layer before the pass, and its name may hold dots."""
    return layer.name.rpartition(".")[0]


def pass_name(layer: Layer) -> str:
    """A channel goes by its own name, unless it is all that a named layer has."""
    if layer.whole and (len(layer.whole.channels) > 1 or not layer.name):
        return layer.channels[0]
    return layer.name.rpartition(".")[2]


def noisy_name(layer: Layer) -> str:
    """The name of the layer that keeps this one's raw render. A beauty's and a shadow catcher's are Blender's."""
    own = " ".join(filter(None, dict.fromkeys((pass_name(layer.whole or layer), pass_name(layer)))))
    name = names.NOISY_COLOR if names.role_of(own) == "color" else f"Noisy {own}"
    return ".".join(filter(None, (view_layer(layer), name)))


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


def channels_called(picture: Picture, text: str) -> list[Layer]:
    """The channels that a text such as `masks.G` names, with or without their view layer."""
    found = channels(picture)
    return [it for it in found if it.label == text] or [
        it for it in found if "." in text and it.label.endswith(f".{text}")
    ]


def is_wild(text: str) -> bool:
    return any(sign in text for sign in "*?[")


def matches(name: str, texts: Iterable[str]) -> bool:
    """Whether any of the user's texts means the name. Wildcards ignore only case, so `Combined_*` is no beauty."""
    return any(plain(it) == plain(name) or (is_wild(it) and fnmatchcase(name.lower(), it.lower())) for it in texts)


def matching(layers: Sequence[Layer], text: str) -> list[Layer]:
    """The layers whose pass the text matches, or whose whole name if it has a dot."""

    def spellings(layer: Layer) -> tuple[str, ...]:
        if "." in text or not layer.name:
            return layer.label, layer.name or layer.label
        return pass_name(layer), pass_name(layer.whole or layer)

    return [layer for layer in layers if any(matches(name, [text]) for name in spellings(layer))]


def listed(layers: Sequence[Layer]) -> str:
    return shortened([layer.label for layer in layers])


def shortened(labels: Sequence[str], hint: str = " (see denoise info)") -> str:
    rest = len(labels) - MOST_LISTED
    return ", ".join(labels[:MOST_LISTED]) + f" and {rest} more{hint}" if rest > 1 else ", ".join(labels)


def only(layers: Sequence[Layer], path: Path, role: Role) -> Layer:
    if len(layers) > 1:
        raise ambiguous(path, role, listed(layers))
    return layers[0]


def ambiguous(path: Path, role: Role, candidates: str) -> FileError:
    option = {"color": "layer", "matte": "strength"}.get(role, role)
    return FileError(f"{path}: its {role} could be any of {candidates}; name one with --{option}")
