"""Colour management, through the OpenColorIO inside OpenImageIO."""

import os
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.pixels import HALF_MAX, SRGB

from ..arrays.checks import Array
from ..errors import OptionError
from ..options import PathLike
from .openimageio import require_openimageio
from .picture import Chromaticities

BUILT_IN = "ocio://default"
REC_709, WORKING_SPACE = "lin_rec709_scene", "scene_linear"
REC_709_CHROMATICITIES = 0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290
MAX_STOPS = 32
VIEWING_OPTIONS = "--view, --display, --ocio and --exposure"
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
"""This matrix takes XYZ to the cone responses in which a white point is adapted."""


@dataclass(frozen=True)
class Viewing:
    """How linear light is shown. Without a view, a display or a configuration, it is clipped and given sRGB's curve."""

    view: str | None = None
    display: str | None = None
    ocio: PathLike | None = None
    """A configuration's file, or the address of a built-in one."""
    exposure: float = 0
    """The light is doubled this many times first."""

    def __bool__(self) -> bool:
        return self.managed or self.exposure != 0

    @property
    def managed(self) -> bool:
        return any(it is not None for it in (self.view, self.display, self.ocio))

    def resolved(self) -> "Viewing":
        """Fills in the defaults, so that the result means the same in any process, and tries the view on a pixel."""
        if not isinstance(self.exposure, Real) or not abs(float(self.exposure)) <= MAX_STOPS:
            raise OptionError(f"exposure is {self.exposure!r}; give a number of stops, -{MAX_STOPS} to {MAX_STOPS}")
        if not self.managed:
            return self
        viewings = self.alternatives()
        owner = f"the display {viewings[0].display!r} of {_described(viewings[0].ocio)}"
        viewing = replace(viewings[0], view=_chosen("view", self.view, [str(it.view) for it in viewings], owner))
        viewing.shown(np.ones((1, 1, 3), np.float32))
        return viewing

    def alternatives(self) -> list["Viewing"]:
        """Each view of this display, the default first. They have not been tried."""
        name = self.ocio or os.environ.get("OCIO") or None
        if not isinstance(name, str | os.PathLike | None):
            raise OptionError(f"ocio is {name!r}; give the path of an OpenColorIO configuration")
        ocio = None if name is None else str(name) if str(name).startswith("ocio://") else str(Path(name).absolute())
        config = _config(ocio)
        displays = _default_first(config.getDefaultDisplayName(), config.getDisplayNames())
        display = _chosen("display", self.display, displays, _described(ocio))
        views = _default_first(config.getDefaultViewName(display), config.getViewNames(display))
        return [Viewing(view, display, ocio, self.exposure) for view in views]

    @np.errstate(all="ignore")
    def shown(self, color: Array, chromaticities: Chromaticities | None = None) -> Array:
        """The numbers for the display, where 0..1 is its range, of linear floats with one or three channels."""
        color = evaluate((SAMPLE * 2.0**self.exposure).nan_to_zero().at_most(HALF_MAX).at_least(-HALF_MAX), color)
        if not self.managed:
            return evaluate(SRGB.forward(SAMPLE), in_rec_709(color, chromaticities))
        color, space = self._in_known_space(color.repeat(3, axis=2) if color.shape[2] == 1 else color, chromaticities)
        try:
            return _transformed("ociodisplay", color, self.ocio, self.display, self.view, space)
        except ValueError as error:
            raise OptionError(
                f"the view {self.view!r} of {_described(self.ocio)} is broken: {error}. Mend it, or choose another"
            ) from None

    def code_points(self) -> tuple[int, int] | None:
        """The display's primaries and curve as ITU-T H.273 numbers them, if the configuration tells."""
        if not self.managed:
            return None
        if not hasattr(config := _config(self.ocio), "get_cicp"):  # Blender's OpenImageIO 3.0 cannot tell.
            return None
        codes = config.get_cicp(config.getDisplayViewColorSpaceName(self.display, self.view))
        return (codes[0], codes[1]) if codes else None

    def _in_known_space(self, color: Array, chromaticities: Chromaticities | None) -> tuple[Array, str]:
        """A file that states no primaries was rendered in the working space of the user's configuration, if any."""
        if chromaticities is None:
            return color, WORKING_SPACE if self.ocio else REC_709
        config = _config(self.ocio)
        if (space := _space_of(chromaticities)) and config.getColorSpaceIndex(space) >= 0:
            return color, space
        if config.getColorSpaceIndex(REC_709) >= 0:
            return in_rec_709(color, chromaticities), REC_709
        return color, WORKING_SPACE


PLAIN = Viewing()


def in_rec_709(color: Array, chromaticities: Chromaticities | None) -> Array:
    if chromaticities is None or color.shape[2] == 1 or (space := _space_of(chromaticities)) == REC_709:
        return color
    if space:
        return _transformed("colorconvert", color, None, space, REC_709)
    # An EXR may state any primaries, and OpenColorIO converts only those that have a name.
    try:
        cones = _to_adapted_cones(REC_709_CHROMATICITIES), _to_adapted_cones(chromaticities)
        matrix = np.linalg.solve(*cones)
    except np.linalg.LinAlgError:  # Primaries that span no colour space say nothing.
        return color
    return color @ matrix.T.astype(np.float32) if np.isfinite(matrix).all() else color


def _to_adapted_cones(chromaticities: Chromaticities) -> Array:
    """The matrix from RGB to cone responses, scaled so that white gives ones."""
    x, y = np.reshape(chromaticities, (4, 2)).T
    cones = BRADFORD @ np.array([x, y, 1 - x - y])
    primaries, white = cones[:, :3], cones[:, 3]
    return np.asarray(primaries * np.linalg.solve(primaries, white) / white[:, None])


def _space_of(chromaticities: Chromaticities) -> str | None:
    import OpenEXR

    space: str | None = OpenEXR.chromaticitiesToColorInteropID(tuple(chromaticities))
    return space


def _transformed(operation: str, color: Array, ocio: PathLike | None, *names: str | None) -> Array:
    require_openimageio("an OpenColorIO view or colour space")
    import OpenImageIO as oiio

    image = oiio.ImageBuf(np.ascontiguousarray(color, np.float32))
    if not getattr(oiio.ImageBufAlgo, operation)(image, image, *names, colorconfig=str(ocio or BUILT_IN), nthreads=1):
        raise ValueError(_cause(image).removeprefix("Exception from OCIO: "))
    return np.asarray(image.get_pixels())


def _config(ocio: PathLike | None) -> Any:
    require_openimageio("an OpenColorIO view or colour space")
    import OpenImageIO as oiio

    name = str(ocio or BUILT_IN)
    if not name.isprintable():  # The binding takes only names in UTF-8.
        cause = "its path is not plain text"
    elif not name.startswith("ocio://") and not os.path.isfile(name):  # noqa: PTH113
        cause = "it is not a file" if os.path.lexists(name) else "it does not exist"
    elif not (cause := _cause(config := oiio.ColorConfig(name)).rpartition("' failed. ")[2]):
        return config
    raise OptionError(f"cannot read {_described(ocio)}: {cause}. Give a sound one with --ocio or $OCIO")


def _cause(failed: Any) -> str:
    try:
        message = failed.geterror()
    except UnicodeDecodeError as error:  # The message quotes the file.
        message = error.object.decode(errors="replace")
    return " ".join(message.split()).rstrip(".")


def _described(ocio: PathLike | None) -> str:
    return f"the OpenColorIO configuration {ocio}" if ocio else "the built-in OpenColorIO configuration"


def _default_first(default: str, names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: name != default)


def _chosen(option: str, asked: str | None, names: list[str], owner: str) -> str:
    """OpenColorIO ignores case, and so does this."""
    for name in names:
        if asked is None or name.lower() == str(asked).lower():
            return name
    choice = f"choose one of {', '.join(map(repr, names))}, or" if names else "give"
    raise OptionError(f"{owner} has no {option} {asked or ''!r}; {choice} another configuration with --ocio")
