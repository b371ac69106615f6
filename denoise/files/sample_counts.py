"""Reads how many samples each pixel of a render took, from its header."""

from contextlib import suppress

from ..formats.picture import Layer, Picture
from ..options import MAX_SAMPLES, NoiseArguments
from .layers import view_layer


def stated_samples(picture: Picture, layer: Layer) -> NoiseArguments:
    """Returns the count as a call's keyword, or nothing if the header does not say.

    Cycles states only its limit, however early adaptive sampling or a time limit stopped it.
    """
    if limits := [count for name in cycles_attributes(picture, layer) if (count := _count(picture, name))]:
        return {"max_samples": min(limits)}
    # Arnold's number is one side of a square of samples.
    count = _count(picture, "samplesPerPixel") or _count(picture, "arnold/AA_samples", power=2)
    return {"samples": count} if count else {}


def cycles_attributes(picture: Picture, layer: Layer) -> list[str]:
    """A file of one view layer may leave that layer's name out of its channels."""
    names = [name for name in picture.attributes if name.startswith("cycles.") and name.endswith(".samples")]
    return [name for name in names if not view_layer(layer) or name == f"cycles.{view_layer(layer)}.samples"]


def summing_attributes(picture: Picture, layer: Layer) -> list[str]:
    """The attributes that can state the sum of several renders' counts."""
    return cycles_attributes(picture, layer) + ["samplesPerPixel"] * ("samplesPerPixel" in picture.attributes)


def count_in(arguments: NoiseArguments) -> float | None:
    return arguments.get("samples") or arguments.get("max_samples")


def _count(picture: Picture, name: str, power: int = 1) -> int | None:
    with suppress(KeyError, ValueError):
        if (number := int(picture.attributes[name])) > 0 and number**power <= MAX_SAMPLES:
            return int(number**power)
    return None
