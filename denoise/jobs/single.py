"""`denoise_file`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from ..errors import OptionError
from ..files.frames import frame_of
from ..files.request import FileArguments, Request
from ..files.siblings import Siblings
from ..options import PathLike, check_path, paths_of
from ..progress import ProgressCallback
from .discovery import item_of
from .file import default_output
from .grouping import joined
from .processor import FileProcessor
from .report import FileReport
from .sets import Sets
from .staging import clear_leftovers


def denoise_file(
    input: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    overwrite: bool = False,
    progress: ProgressCallback | None = None,
    **arguments: Unpack[FileArguments],
) -> FileReport:
    """Denoise an image file with the guides in it or beside it, and return when the output is in place.

    `output` defaults to NAME.denoised.EXT, and its extension sets the format. It is written whole or not at
    all, and not if it or an input changes meanwhile. A layer is denoised only once, unless `again` is set.

    `layer` names what to denoise and `exclude` what not to; each is a name, a wildcard or a list of those. `albedo`
    and `normal` each name a layer, a file or a frame pattern, and so may `strength`, as a matte. `mask` names a file,
    a frame pattern or "alpha". `keep_noisy` adds the input to an EXR as another layer. `passes` denoises the light
    passes too. `temporal` blends in the frames beside it, with `motion` named as a guide is, or "estimate". The other
    keywords are `Denoiser`'s.

    A list as `input` holds renders of one frame with different seeds, which are averaged first. `samples` is the
    count of samples per pixel where a file does not state it, or a list with one count for each render.
    """
    processor = FileProcessor.of(*Request.split(arguments), overwrite, resume=False)
    sources = paths_of("input", input)
    if not sources:
        raise OptionError("input is empty; give a file, or several renders of one frame")
    check_path("output", output)
    destination = default_output(sources[0]) if output is None else Path(output)
    sets = Sets(Siblings(), processor.needs)
    item = joined([item_of(it, destination, frame_of(it), sets) for it in sources])
    clear_leftovers([item])
    return processor.denoise(item, progress)
