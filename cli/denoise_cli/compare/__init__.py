"""`denoise compare`."""

import math
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..apps import Argument, Option, command, flag
from ..output import Bar, print_json, say
from ..viewing import VIEWING

if TYPE_CHECKING:
    from .comparison import Scores

EPILOG = """\
Examples:
  denoise compare clean.exr reference.exr
  denoise compare noisy.exr clean.exr --html review.html
  denoise compare shot.####.exr clean/ --frames 1001-1024 --view AgX --html review.html
"""


@command(
    Argument("a", "A", "A picture, or a sequence as a folder or a pattern such as shot.####.exr.", Path),
    Argument("b", "B", "Another of the same kind and size.", Path),
    Option("--layer", "NAME", "A layer to compare, if not the beauty. Repeat it for a page.", multiple=True),
    Option("--frames", "RANGE", "Only these frames, such as 1001-1100x2."),
    *VIEWING,
    Option("--html page", "PAGE", "Write a review page here.", Path),
    flag("--overwrite", "Replace an existing page."),
    flag("--json", "As data. Equal pictures have a PSNR of null."),
    epilog=EPILOG,
)
def app(
    a: Path,
    b: Path,
    layer: tuple[str, ...],
    frames: str | None,
    view: str | None,
    display: str | None,
    ocio: str | None,
    exposure: float,
    page: Path | None,
    overwrite: bool,
    json: bool,
) -> None:
    """PSNR and SSIM between two pictures or sequences as they are displayed, and a page to review them on."""
    from denoise.formats.color import Viewing
    from denoise.formats.picture import memory_errors

    from .comparison import Comparison, Scores
    from .page import writing
    from .pairs import paired

    viewing = Viewing(view, display, ocio, exposure).resolved()
    pairs, unpaired = paired(a, b, frames)
    comparison, scores = Comparison(pairs, list(layer), viewing, for_page=bool(page)), []
    with Bar() as bar, memory_errors(a), writing(page, overwrite, comparison) if page else nullcontext() as writer:
        for index, pair in enumerate(pairs):
            for rank, compared in enumerate(comparison.layers(pair)):
                if rank == 0:
                    scores.append(compared.scores)
                if writer:
                    writer.add(index, compared)
            bar.show("Comparing", (index + 1) / len(pairs))
    overall = Scores.overall(scores)
    by_frame = {pair.frame: it for pair, it in zip(pairs, scores, strict=True) if pair.frame is not None}
    if json:
        each = [{"frame": frame, **_data(it)} for frame, it in by_frame.items()]
        print_json(_data(overall) | ({"frames": each, "unpaired": unpaired} if by_frame else {}))
    elif len(by_frame) > 1:
        worst = min(by_frame, key=lambda frame: by_frame[frame].psnr_db)
        print(f"{overall} over {len(pairs)} frames; frame {worst} differs most, with {by_frame[worst]}")
    else:
        print(overall)
    if page:
        say(f"Wrote {page} ({page.stat().st_size / 1e6:.1f} MB)")


def _data(scores: "Scores") -> dict[str, Any]:
    return {"psnr_db": scores.psnr_db if math.isfinite(scores.psnr_db) else None, "ssim": scores.ssim}
