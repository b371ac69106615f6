"""`denoise_file`."""

from pathlib import Path
from typing import Unpack

from ..denoiser import warm_denoiser
from ..options import OptionArguments, PathLike
from ..progress import ProgressCallback
from .frames import frame_of
from .job import FileJob, Item, check_output, default_output
from .report import FileReport
from .selection import Request
from .siblings import Siblings


def denoise_file(
    input: PathLike,
    output: PathLike | None = None,
    *,
    albedo: PathLike | None = None,
    normal: PathLike | None = None,
    layer: str | None = None,
    no_guides: bool = False,
    mask: PathLike | None = None,
    overwrite: bool = False,
    progress: ProgressCallback | None = None,
    **options: Unpack[OptionArguments],
) -> FileReport:
    """Denoise an image file with the guides in it or beside it, and return when the output is in place.

    `output` defaults to NAME.denoised.EXT, and its extension sets the format. It is written whole or not at
    all. `albedo` and `normal` each name a layer, a file or a frame pattern; `layer` names what to denoise.
    `mask` names a file, a frame pattern or "alpha". The other keywords are `Denoiser`'s.
    """
    source, denoiser = Path(input), warm_denoiser(options)
    destination = default_output(source) if output is None else Path(output)
    item = Item(source, destination, Siblings().guides(source), frame_of(source))
    job = FileJob(item, Request(layer, albedo, normal, no_guides, mask), denoiser)
    check_output(destination, overwrite)
    job.denoise(progress)
    return job.write(job.encode(), overwrite)
