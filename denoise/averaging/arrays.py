"""`average`, for renders in memory."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple, cast

import numpy as np

from ..arrays import interop
from ..arrays.checks import Array, check_image, size_text
from ..devices.compute import Compute
from ..devices.engine import device_errors
from ..errors import ImageError, OptionError
from ..options import NoiseArguments, Options, counts_of
from .matching import Matcher
from .mean import Mean

IMAGES = {"color": "variance", "albedo": "albedo_variance", "normal": "normal_variance"}
"""These are the images of a render, each with the keyword for its variance."""
Key = tuple[str, bool]
"""An image's name, and whether it is a pass."""


class Average(NamedTuple):
    """New numpy arrays, of the first render's types."""

    color: Array
    albedo: Array | None
    normal: Array | None
    passes: dict[str, Array]
    noise: NoiseArguments
    """The sum of the sample counts and the measured variances, as keywords for a call on these images."""


def average(
    renders: Iterable[Any], samples: float | Sequence[float] | None = None, *, straight_alpha: bool | None = None
) -> Average:
    """Average renders of one frame with different seeds, and measure their noise. It denoises nothing.

    Each render is a colour image, or a tuple of the colour, albedo, normal and a dictionary of passes, which may end
    early or hold `None`. They are read one at a time, on the host. `samples` is the count of each, or a list of
    counts, by which they are weighted. Renders with one seed, or of different frames, raise `ImageError`.
    """
    return averaged(Options(), renders, samples, straight_alpha)


def averaged(
    options: Options, renders: Iterable[Any], samples: float | Sequence[float] | None, straight_alpha: bool | None
) -> Average:
    given, compute = counts_of(samples), Compute(options)
    counts = iter(given) if isinstance(given, list) else repeat(given or 1)
    matcher, means, layouts, weights = Matcher(compute), dict[Key, Mean](), dict[Key, str](), list[float]()
    if not isinstance(renders, Iterable) or getattr(renders, "ndim", 4) < 4:
        raise ImageError("renders is one image; give a list of renders")
    with device_errors():
        for number, render in enumerate(renders):
            name, weight = f"renders[{number}]", next(counts, None)
            if weight is None:
                raise OptionError(f"samples has no count for {name}; give one for each render")
            images = _images(name, render, options)
            layouts = layouts or {key: _layout(image) for key, image in images.items()}
            _check_alike(name, images, layouts)
            matcher.check(name, images["color", False], weight)
            for key, image in images.items():
                if key not in means:
                    means[key] = _mean_for(compute, options, key, image, straight_alpha)
                means[key].add(image, weight)
            weights.append(weight)
        if not weights:
            raise ImageError("renders is empty; give at least one render")
        if isinstance(given, list) and len(given) != len(weights):
            raise OptionError(f"samples has {len(given)} counts for {len(weights)} renders; give one for each")
        results = {key: mean.image() for key, mean in means.items()}
        noise: dict[str, Any] = {"samples": sum(weights)} if given else {}
        for role, keyword in IMAGES.items():
            # An integer guide's variance would depend on how its numbers prove to be read.
            if (role, False) in means and (role == "color" or results[role, False].dtype.kind == "f"):
                noise[keyword] = means[role, False].variance()
    passes = {name: image for (name, is_pass), image in results.items() if is_pass}
    guides = results.get(("albedo", False)), results.get(("normal", False))
    return Average(results["color", False], *guides, passes, cast(NoiseArguments, noise))


def _images(name: str, render: Any, options: Options) -> dict[Key, Array]:
    parts = list(render) if isinstance(render, tuple | list) else [render]
    *images, passes = parts + [None] * (4 - len(parts))
    if len(images) > len(IMAGES) or images[0] is None or not isinstance(passes, Mapping | None):
        raise ImageError(f"{name} is not a render; give (color, albedo, normal, passes), with the passes by name")
    named = {(role, False): image for role, image in zip(IMAGES, images, strict=True)}
    named |= {(key, True): image for key, image in (passes or {}).items()}
    found: dict[Key, Array] = {}
    for key, given in named.items():
        if given is not None:
            label = f"the {key[0]} of {name}"
            found[key] = np.asarray(interop.as_array(label, given, options.device))
            check_image(label, found[key], given, found["color", False])
    return found


def _layout(image: Array) -> str:
    channels = np.atleast_3d(image).shape[2]
    return f"{size_text(image)}x{channels} {'floats' if image.dtype.kind == 'f' else 'integers'}"


def _check_alike(name: str, images: dict[Key, Array], layouts: dict[Key, str]) -> None:
    for key in {**layouts, **images}:
        found, wanted = _layout(images[key]) if key in images else "missing", layouts.get(key, "missing")
        if found != wanted:
            raise ImageError(
                f"the {key[0]} of {name} is {found}, but that of renders[0] is {wanted}; render them alike"
            )


def _mean_for(compute: Compute, options: Options, key: Key, image: Array, straight_alpha: bool | None) -> Mean:
    integers = image.dtype.kind == "u"
    if key == ("color", False):
        srgb = options.mode == "srgb" or (integers and options.mode == "auto")
        return Mean(compute, srgb, integers if straight_alpha is None else straight_alpha)
    return Mean(compute, srgb=key == ("albedo", False) and integers and not options.linear_albedo)
