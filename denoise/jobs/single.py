"""`denoise_file`."""

from pathlib import Path
from typing import Unpack

from ..denoiser import warm_denoiser
from ..files.frames import frame_of
from ..files.items import item_of
from ..files.request import FileArguments, Request
from ..files.siblings import Siblings
from ..options import PathLike
from ..progress import ProgressCallback
from .file import FileJob, check_output, check_request, default_output
from .report import FileReport


def denoise_file(
    input: PathLike,
    output: PathLike | None = None,
    *,
    overwrite: bool = False,
    progress: ProgressCallback | None = None,
    **arguments: Unpack[FileArguments],
) -> FileReport:
    """Denoise an image file with the guides in it or beside it, and return when the output is in place.

    `output` defaults to NAME.denoised.EXT, and its extension sets the format. It is written whole or not at
    all. `albedo` and `normal` each name a layer, a file or a frame pattern; `layer` names what to denoise.
    `mask` names a file, a frame pattern or "alpha". `passes` denoises the light passes too. `temporal` blends in the
    frames beside it, with `motion` named as a guide is, or "estimate". The other keywords are `Denoiser`'s.
    """
    request, options = Request.split(arguments)
    source, denoiser = Path(input), warm_denoiser(options)
    destination = default_output(source) if output is None else Path(output)
    check_request(request, denoiser.options)
    job = FileJob(item_of(source, destination, frame_of(source), Siblings(), request.temporal), request, denoiser)
    check_output(destination, overwrite)
    job.denoise(progress)
    return job.write(job.encode(), overwrite)
