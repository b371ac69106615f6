"""`denoise_file`."""

from pathlib import Path
from typing import Unpack

from ..files.frames import frame_of
from ..files.request import FileArguments, Request
from ..files.siblings import Siblings
from ..options import PathLike
from ..progress import ProgressCallback
from .discovery import item_of
from .file import default_output
from .processor import FileProcessor
from .records import clear_leftovers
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
    all, and not if it or an input changes meanwhile. A file is denoised in place only once. `albedo` and `normal`
    each name a layer, a file or a frame pattern; `layer` names what to denoise, or lists several. `mask` names a
    file, a frame pattern or "alpha". `passes` denoises the light passes too. `temporal` blends in the frames beside
    it, with `motion` named as a guide is, or "estimate". The other keywords are `Denoiser`'s.
    """
    processor, source = FileProcessor.of(*Request.split(arguments), overwrite, resume=False), Path(input)
    destination = default_output(source) if output is None else Path(output)
    item = item_of(source, destination, frame_of(source), Siblings(), processor.request.temporal)
    clear_leftovers([destination])
    return processor.denoise(item, progress)
