"""Finds the images that say where to denoise: a matte of strengths, or the mask of a lightmap."""

import numpy as np

from ..arrays.checks import Array
from ..formats.picture import Layer, Picture
from . import layers
from .content import Content


def matte_layer(picture: Picture, color: Layer, text: str) -> Layer | None:
    """The layer or the channel of that name. Each view layer and stereo view has its own, where there are several."""
    kinds = layers.images(picture), layers.lone_channels(picture)
    for found in (*(layers.called(it, text) for it in kinds), layers.channels_called(picture, text)):
        if found:
            near = [it for it in found if layers.group_of(it) == layers.group_of(color)]
            return layers.only(near or found, picture.path, "matte")
    return None


def matte_of(image: Array) -> Array:
    """The channel that holds the matte, as (height, width, 1), whose numbers have no curve.

    That is the alpha of a picture that is partly clear, such as a cut-out. A grey pass may merely carry the beauty's
    alpha, so its grey counts instead. Of other colours, the brightest channel counts.
    """
    content = Content(image, srgb=False)
    if image.shape[2] == 4 and (content.blank or not content.grey):
        solid = 1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max
        if (image[..., 3] < solid).any():
            return image[..., 3:]
    return np.asarray(image[..., :3].max(axis=2, keepdims=True))


def marks_charts(image: Array) -> bool:
    """Whether the alpha is 0 or 1 nearly everywhere, and is 0 only where nothing was baked."""
    if image.shape[2] != 4:
        return False
    alpha = image[..., 3]
    outside, solid = alpha == 0, alpha == (1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max)
    if not (outside.any() and solid.any() and np.mean(outside | solid) > 0.95):
        return False
    return not Content(np.where(outside[..., None], image[..., :3], 0), srgb=False).noisy
