"""`denoise FILES`: one file, or a batch."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import denoise
from denoise.options import Alpha, Guides, Mode, Noise, Quality, Wrap

from .apps import make_app
from .batch_log import BatchLog
from .output import Bar, print_json, report_data, say
from .viewing import Display, Exposure, Ocio, View
from .weights import with_weights

app = make_app()
EPILOG = """\b
Other commands, each with its own --help:
  denoise info FILE      list a file's layers and the role that each would play
  denoise compare A B    PSNR, SSIM and a before-and-after page
  denoise devices        list the devices that can denoise
  denoise weights ...    list, fetch, import or show weight files
  denoise train FOLDER   train a model, or tune one to your renders
  denoise oidn FLAGS     take oidnDenoise's command line
"""
GUIDE_HELP = "A layer, a file or a frame pattern. Found by name if not given."


def _print_version(asked: bool) -> None:
    if asked:
        print(f"denoise {denoise.__version__}")
        raise typer.Exit


@app.command(epilog=EPILOG, no_args_is_help=True)
def run(
    inputs: Annotated[list[str], Argument(help="Image files, folders, or patterns such as shot.####.exr.")],
    output: Annotated[
        str | None, Option("--output", "-o", help="A file, a folder or a pattern. Default: NAME.denoised.EXT.")
    ] = None,
    albedo: Annotated[str | None, Option(help=GUIDE_HELP)] = None,
    normal: Annotated[str | None, Option(help=GUIDE_HELP)] = None,
    layer: Annotated[list[str] | None, Option(help="A layer to denoise, if not every beauty. Repeatable.")] = None,
    no_guides: Annotated[bool, Option("--no-guides", help="Use no albedo or normal.")] = False,
    passes: Annotated[bool, Option("--passes", help="Denoise light passes too, so that they add up.")] = False,
    temporal: Annotated[bool, Option("--temporal", help="Steady an animation with its neighbouring frames.")] = False,
    motion: Annotated[str | None, Option(help="For --temporal: a layer, a frame pattern or 'estimate'.")] = None,
    average: Annotated[bool, Option("--average", help="The inputs are the same frames with different seeds.")] = False,
    samples: Annotated[
        list[int] | None,
        Option(help="Samples per pixel, where the file does not say. With --average, one or one each."),
    ] = None,
    quality: Annotated[
        Quality | None, Option(help="Trades time for detail; draft needs no download. Default: high.")
    ] = None,
    guides: Annotated[Guides, Option(help="Whether the guides hold noise; auto prefilters at high quality.")] = "auto",
    mode: Annotated[Mode, Option(help="What the image holds; auto is hdr for floats, srgb for integers.")] = "auto",
    exact: Annotated[bool, Option("--exact", help="Compute just what Open Image Denoise does.")] = False,
    weights: Annotated[str | None, Option(help="A folder of official weights, or a .tza file.")] = None,
    scale: Annotated[float | None, Option(help="Multiplies the input, in place of auto exposure.")] = None,
    strength: Annotated[float, Option(help="From 0, which changes nothing, to 1.")] = 1,
    noise: Annotated[Noise, Option(help="Whether neighbouring pixels share their noise.")] = "auto",
    alpha: Annotated[Alpha, Option(help="What to do with soft alpha.")] = "denoise",
    wrap: Annotated[Wrap | None, Option(help="x for a panorama, xy for a tiling texture.")] = None,
    mask: Annotated[str | None, Option(help="For lightmap charts: a file, a frame pattern or 'alpha'.")] = None,
    linear_albedo: Annotated[bool, Option("--linear-albedo", help="An integer albedo is not sRGB.")] = False,
    view: View = None,
    display: Display = None,
    ocio: Ocio = None,
    exposure: Exposure = 0,
    device: Annotated[str, Option(help="auto, cpu, gpu[:N] or cuda[:N]; see `denoise devices`.")] = "auto",
    threads: Annotated[int | None, Option(help="Default: the cores that this process may use.")] = None,
    max_memory_mb: Annotated[float | None, Option(help="Bounds scratch memory.")] = None,
    tile_size: Annotated[int | None, Option(help="The longest side of a tile, in pixels.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace existing or stale outputs.")] = False,
    recursive: Annotated[bool, Option("--recursive", "-r", help="Mirror the folders' trees.")] = False,
    frames: Annotated[str | None, Option(help="Only these frames, such as 1001-1100x2.")] = None,
    watch: Annotated[bool, Option("--watch", help="Take frames as a running render finishes them.")] = False,
    scheduler: Annotated[str | None, Option(help="Run on the Dask cluster at this address.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would be done.")] = False,
    json: Annotated[bool, Option("--json", help="Put a report on stdout.")] = False,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Denoise path-traced renders: EXR, PNG, TIFF, JPEG, WebP, HDR, PFM, PHM, PPM, PGM, BMP or TGA."""
    options = dict(locals())  # The library's keywords have the same names.
    del options["json"], options["version"]
    if quality is None:
        del options["quality"]
    from denoise.jobs.batch import names_one_file

    alone = names_one_file(inputs, output) and not (recursive or watch) and frames is None and scheduler is None
    open_ended, log = watch and frames is None, BatchLog(every_file=alone or watch or dry_run)
    stop: BaseException | None = None
    if open_ended:
        say("Watching for frames; Ctrl-C ends it")
    try:
        with Bar() as bar, redirect_stdout(sys.stderr):  # OpenEXR prints there on corrupt pixels.
            label = Path(inputs[0]).name if alone else "Watching" if watch else "Denoising"
            progress = None if open_ended else bar.following(label)
            options |= {"resume": not alone, "progress": progress, "download_progress": bar.download}
            with_weights(lambda: denoise.denoise_files(**options, on_file=log.add))
    except KeyboardInterrupt as interrupt:
        stop = None if open_ended else interrupt
    except denoise.DenoiseError as error:
        stop = error
    if log.reports or not isinstance(stop, denoise.DenoiseError):
        log.finish(stopped=stop is not None)
    ok = stop is None and denoise.BatchReport(tuple(log.reports)).ok
    if json:
        cause = None if stop is None else str(stop) or "interrupted"
        print_json({"ok": ok, "error": cause, "files": list(map(report_data, log.reports))})
    if not ok:
        raise stop or typer.Exit(1)
