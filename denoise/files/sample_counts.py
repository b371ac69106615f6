"""Reads how many samples each pixel of a render took, from its header."""

from contextlib import suppress

from ..formats.picture import Layer, Picture
from ..options import MAX_SAMPLES
from .layers import view_layer


def stated_samples(picture: Picture, layer: Layer) -> int | None:
    """Returns `None` if the header does not say. Adaptive sampling gives some pixels fewer than it says."""
    header = picture.attributes
    cycles = [name for name in header if name.startswith("cycles.") and name.endswith(".samples")]
    # A file of one layer does not name that layer in its channels.
    own = [name for name in cycles if name == f"cycles.{view_layer(layer)}.samples" or not view_layer(layer)]
    stated = [(name, 1) for name in (*own, "samplesPerPixel")] + [("arnold/AA_samples", 2)]
    counts = []
    for name, power in stated:
        with suppress(KeyError, ValueError):
            counts += [int(header[name]) ** power] * (int(header[name]) > 0)
    return min((count for count in counts if count <= MAX_SAMPLES), default=None)
