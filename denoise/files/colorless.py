"""Passes such as occlusion, mist and depth, which hold one measure at each pixel rather than coloured light."""

import numpy as np

from ..arrays.checks import Array
from ..formats.picture import Layer, Picture
from . import layers, names

NO_HIT = 1e9
"""Renderers store at least this depth where a ray meets nothing."""


def is_colorless(picture: Picture, layer: Layer) -> bool:
    """The albedo's texture does not show in such a pass, so it would only mislead the network."""
    if names.COLORLESS.fullmatch(names.plain(layers.pass_name(layer))):
        return True
    if layer.whole:
        return not layers.in_image(layer)
    beauties = next(layers.ranked(layers.images(picture), "color"), [])
    return len(layer.colors) == 1 and layer not in beauties and any(len(it.colors) == 3 for it in beauties)


def bounds_of(image: Array) -> tuple[float, float] | None:
    """The lowest and the highest of the values that measure something."""
    values = image[..., :3]
    sound = np.isfinite(values) & (values < np.float32(NO_HIT))
    if not sound.any():
        return None
    first = values.flat[sound.argmax()]
    return values.min(where=sound, initial=first).item(), values.max(where=sound, initial=first).item()


def no_hits(layer: Layer, image: Array) -> Array | None:
    """Where a depth pass is empty, as (height, width, 1), if anywhere. Those pixels would set its exposure."""
    if names.role_of(layers.pass_name(layer)) != "scalar":
        return None
    empty = image[..., :1] >= np.float32(NO_HIT)
    return empty if empty.any() else None
