"""What an output's header says of its layers: a JSON object from each denoised layer's label to what denoised it."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..errors import FileError
from ..formats.picture import Layer, Picture
from . import layers, names
from .set_picture import origin_of


class AlreadyDenoised(FileError):
    """Every layer that was asked for has been denoised before."""


def denoised_by(picture: Picture, layer: Layer) -> str | None:
    """What the header says has denoised the layer, or one of its colours.

    Converting a file, or splitting it, renames its layers. A mark that names none of them is the main picture's.
    """
    picture, layer = origin_of(picture, layer)
    if not (entries := _entries(picture.mark)):
        return None
    whole = layer.whole or layer
    if layer.whole and layer.colors[0] in whole.colors:
        return entries.get(layer.label) or denoised_by(picture, whole)
    if found := [entries[it.label] for it in (layer, *map(whole.only, layer.colors)) if it.label in entries]:
        return found[0]
    if any(it.label in entries for it in picture.layers) or any(it.label in entries for it in layers.channels(picture)):
        return None
    images = layers.images(picture)
    is_main = layer in images and (len(images) == 1 or names.role_of(layers.pass_name(layer)) == "color")
    return next(iter(entries.values())) if is_main else None


def all_marks(picture: Picture) -> dict[Layer, str]:
    candidates = layers.images(picture) + layers.lone_channels(picture)
    return {layer: maker for layer in candidates if (maker := denoised_by(picture, layer))}


def mark_text(picture: Picture, path: Path, makers: Mapping[Layer, str]) -> str:
    """The mark for one of the picture's files, which tells only of its own layers. It is empty if there are none."""
    origins = ((*origin_of(picture, layer), maker) for layer, maker in makers.items())
    entries = {own.label: maker for file, own, maker in origins if file.path == path}
    return json.dumps(entries) if entries else ""


def lone_mark(maker: str) -> str:
    """The mark for a new file of one picture."""
    return json.dumps({"": maker})


def _entries(text: str) -> dict[str, str]:
    """Any other text under the mark's name is another program's, and counts as no mark."""
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return entries if isinstance(entries, dict) and all(isinstance(it, str) for it in entries.values()) else {}
