"""Writes the review page: its markup and scripts, and then the layers one by one, so that neither end holds them all.

The first frame can be seen while the browser reads the rest.
"""

import base64
import hashlib
import html
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from string import Template
from typing import Any, BinaryIO

import numpy as np

from denoise import FileError
from denoise.arrays.checks import Array
from denoise.formats.color import Viewing
from denoise.formats.output import check_output, write_errors
from denoise.formats.picture import Chromaticities
from denoise.formats.registry import EXTENSIONS
from denoise.jobs.records import same_file
from denoise_weights.atomic import remove_leftovers, replacing

from ..output import printable
from . import tables
from .comparison import Compared, Comparison, Side
from .packing import COARSE_BITS, FINE_BITS, packed

SCRIPTS = "pictures.js", "stage.js", "timeline.js", "controls.js", "review.js"


class Page:
    def __init__(self, file: BinaryIO, comparison: Comparison) -> None:
        self._file, self._comparison = file, comparison
        self._bits = FINE_BITS if len(comparison.pairs) == 1 else COARSE_BITS
        self._views: list[Viewing] | None = None
        self._stored: set[str] = set()
        self._colorings: dict[Chromaticities | None, dict[str, Any]] = {}

    def add(self, index: int, compared: Compared) -> None:
        if self._views is None:
            self._begin(compared)
        psnr_db, ssim = compared.scores
        layer = {"label": printable(compared.label), "psnr": psnr_db if math.isfinite(psnr_db) else None, "ssim": ssim}
        self._call("add", index, layer | {"sides": list(map(self._side, compared.sides))})

    def _begin(self, first: Compared) -> None:
        pairs, viewing = self._comparison.pairs, self._comparison.viewing
        self._views = [] if all(side.encoded for side in first.sides) else tables.offered(viewing)
        names = [_names(*pair.paths) for pair in pairs]
        content = Template(_source("page.html")).substitute(
            title=html.escape(" and ".join(names[0])),
            style=_source("page.css"),
            pixels=_source("pixels.js"),
            scripts="\n".join(map(_source, SCRIPTS)),
        )
        self._file.write(content.encode())
        height, width = first.sides[0].color.shape[:2]
        settings = {
            "width": width,
            "height": height,
            "frames": [{"number": pair.frame, "names": it} for pair, it in zip(pairs, names, strict=True)],
            "views": [it.view for it in self._views],
            "view": viewing.view,
            "exposure": viewing.exposure,
            "digits": 4 if self._bits == FINE_BITS else 3,
            "curve": base64.b64encode(tables.curve()).decode(),
            "cube": {"side": tables.CUBE_SIDE, "stepsPerStop": tables.STEPS_PER_STOP, "offset": tables.OFFSET},
        }
        self._call("begin", settings)

    def _side(self, side: Side) -> dict[str, Any]:
        primaries = side.chromaticities
        if side.encoded:
            coloring = {"matrix": tables.matrix(primaries), "cubes": []}
        elif not (coloring := self._colorings.get(primaries, {})):
            cubes = [self._image(tables.cube(view, primaries), None, FINE_BITS) for view in self._views or ()]
            coloring = self._colorings[primaries] = {"matrix": tables.matrix(primaries), "cubes": cubes}
        alpha = None if side.alpha is None or np.all(side.alpha == 1) else side.alpha
        return {"image": self._image(side.color, alpha, self._bits), "encoded": side.encoded, **coloring}

    def _image(self, color: Array, alpha: Array | None, bits: int) -> dict[str, Any]:
        """Equal images, such as the guides that denoising leaves alone, are stored once."""
        data = packed(color, alpha, bits)
        name = "data-" + hashlib.sha256(data).hexdigest()[:24]
        if name not in self._stored:
            self._stored.add(name)  # Chromium reads a comment twice as fast as any other text.
            self._file.write(b'<data id="%s" hidden><!--%s--></data>\n' % (name.encode(), base64.b64encode(data)))
        height, width = color.shape[:2]
        return {"id": name, "width": width, "height": height, "channels": 3 if alpha is None else 4, "bits": bits}

    def _call(self, function: str, *arguments: object) -> None:
        """Without a literal "<", no name can end the script."""
        text = json.dumps(arguments).replace("<", "\\u003c")
        self._file.write(f"<script>review.{function}(...{text})</script>\n".encode())


@contextmanager
def writing(path: Path, overwrite: bool, comparison: Comparison) -> Iterator[Page]:
    """The page takes its place when the block ends without an error."""
    if any(same_file(path, source) for pair in comparison.pairs for source in pair.paths):
        raise FileError(f"{path} exists, and is one of the pictures; choose another page")
    if path.suffix.lower() in EXTENSIONS:
        raise FileError(f"{path} is named as a picture; give the page a name that ends in .html")
    check_output(path, overwrite)
    remove_leftovers([path])
    with write_errors(path), replacing(path) as file:
        yield Page(file, comparison)
        file.write(b'<template id="end"></template>\n')  # A copy without this was cut short.


def _names(a: Path, b: Path) -> list[str]:
    """Files of one name are told apart by their folders. The rest of a path is not for those who get the page."""
    parts = [it.absolute().parts for it in (a, b)]
    count = next((n for n in range(1, min(map(len, parts))) if parts[0][-n] != parts[1][-n]), 1)
    return [printable("/".join(it[-count:])) for it in parts]


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
