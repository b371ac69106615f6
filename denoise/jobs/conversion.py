"""Writes one denoised layer as a new picture, in another format or through a view."""

from dataclasses import replace
from pathlib import Path

from ..arrays.checks import Array
from ..errors import FileError
from ..files.layers import shortened
from ..files.request import Request
from ..files.set_picture import in_pass_file
from ..formats import registry
from ..formats.convert import keeps_profile
from ..formats.picture import Layer, Picture, Pieces
from ..models.modes import MODES
from ..notices import Notice
from .records import same_file

ALPHAS = "A", "a", "alpha", "Alpha"


class Conversion:
    """What the output cannot hold is refused if the user asked for it, and otherwise goes to `notices`."""

    def __init__(self, picture: Picture, output: Path, request: Request, mode: str, notices: list[Notice]) -> None:
        self._picture, self._output, self._request, self._mode = picture, output, request, mode
        self._format, self._notices = registry.output_format(output), notices
        self._capacity = registry.FORMATS[self._format].capacity

    def check(self, layers: list[Layer]) -> None:
        picture, output = self._picture, self._output
        if self._request.passes:
            raise FileError(f"{output} cannot hold the light passes of {picture.path}; write an EXR, or drop --passes")
        if self._request.keep_noisy:
            raise FileError(f"{output} can hold only the result; denoise an EXR into an EXR, or drop --keep-noisy")
        if len(layers) > 1:
            labels = ", ".join(layer.label for layer in layers)
            raise FileError(f"{output} can hold only one of {labels}; name it with --layer, or write an EXR")
        kept, limit = layers[0], registry.FORMATS[self._format].max_side
        if max(span.size for span in picture.display or kept.window) > limit:
            raise FileError(f"{output} can hold only {limit} pixels a side; choose another format")
        whole = kept.whole or kept
        storable = kept.colors + ALPHAS * (self._capacity.alpha and not kept.whole)
        dropped = [layer.label for layer in picture.layers if layer != whole and not in_pass_file(picture, layer)]
        dropped += [channel for channel in whole.channels if channel not in storable]
        if dropped and same_file(picture.path, output):
            raise FileError(f"replacing {output} would lose {shortened(dropped)}; choose another output")
        if dropped:
            self._note("layers-dropped", f"holds only {kept.label}, and not {shortened(dropped)}")

    def encode(self, layer: Layer, pixels: Array, mark: str) -> Pieces:
        raster = self._picture.raster(layer, pixels)
        if self._mode == "srgb" and self._capacity.types[0].startswith("uint"):
            raster = replace(raster, srgb=True)  # Floats that have their curve must not get a second.
        if raster.icc_profile and not keeps_profile(raster, self._capacity):
            self._note("profile-dropped", "cannot keep the ICC profile; sRGB primaries are assumed")
        signed = self._mode in MODES and MODES[self._mode].encoding.signed
        return registry.encode(self._format, raster, signed, self._request.viewing, mark)

    def _note(self, code: str, predicate: str) -> None:
        self._notices.append(Notice(code, f"{self._output.name} {predicate}"))
