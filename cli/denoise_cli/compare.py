"""`denoise compare`."""

import base64
import html
import math
import zlib
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Annotated

import typer

from denoise import FileError

from .apps import make_app
from .output import print_json, printable, say

if TYPE_CHECKING:
    from denoise.arrays.checks import Array

app = make_app()


@app.command(no_args_is_help=True)
def compare(
    a: Path,
    b: Path,
    layer: Annotated[str | None, typer.Option(help="The layer to compare in layered files, if not the beauty.")] = None,
    page: Annotated[Path | None, typer.Option("--html", help="Write a before-and-after page here.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an existing page.")] = False,
    json: Annotated[bool, typer.Option("--json", help="As data. Equal pictures have a PSNR of null.")] = False,
) -> None:
    """PSNR and SSIM between two pictures as they are displayed: sRGB, clipped, over black."""
    from denoise.formats.output import write_errors
    from denoise.formats.picture import memory_errors
    from denoise.jobs.records import same_file

    if page:
        with write_errors(page):
            if page.exists() and (not overwrite or any(same_file(page, it) for it in (a, b))):
                raise FileError(
                    f"{page} exists; choose another page, or give --overwrite if it is none of the pictures"
                )
            page.parent.mkdir(parents=True, exist_ok=True)
    with memory_errors(a):
        _compare(a, b, layer, page, json)


def _compare(a: Path, b: Path, layer: str | None, page: Path | None, json: bool) -> None:
    from denoise import metrics
    from denoise.arrays.checks import size_text
    from denoise.formats.output import write_errors
    from denoise_weights.atomic import replacing

    first, second = _linear(a, layer), _linear(b, layer)
    if first.shape != second.shape:
        raise FileError(f"{a} is {size_text(first)}, but {b} is {size_text(second)}; compare pictures of one size")
    shown = metrics.display(first), metrics.display(second)
    psnr, ssim = metrics.psnr(*shown), metrics.ssim(*shown)
    scores = f"PSNR {psnr:.2f} dB, SSIM {ssim:.4f}"
    if json:
        print_json({"psnr_db": psnr if math.isfinite(psnr) else None, "ssim": ssim})
    else:
        print(scores)
    if page:
        content = Template(Path(__file__).with_name("compare.html").read_text(encoding="utf-8")).substitute(
            name_a=html.escape(printable(a.name)),
            name_b=html.escape(printable(b.name)),
            pixels_a=_packed(first),
            pixels_b=_packed(second),
            height=first.shape[0],
            width=first.shape[1],
            scores=scores,
        )
        with write_errors(page), replacing(page) as file:
            file.write(content.encode())
        say(f"Wrote {page}")


def _linear(path: Path, name: str | None) -> "Array":
    from denoise.files.plain import read_displayed

    pixels, labels = read_displayed(path, name)
    if len(labels) > 1:
        say(f"{path}: comparing {labels[0]}; --layer chooses another")
    return pixels


def _packed(linear: "Array") -> str:
    import numpy as np

    halves = np.nan_to_num(linear).clip(0, 65504).astype("<f2")
    return base64.b64encode(zlib.compress(halves.tobytes(), 1)).decode()
