"""`denoise FILES`: one file, or a batch."""

import atexit
import os
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import denoise
from denoise.options import Alpha, Guides, Mode, Noise, Quality, Wrap

from .apps import make_app
from .batch_log import BatchLog
from .output import Bar, describe, print_json, report_data, say
from .weights import with_weights

if TYPE_CHECKING:
    from denoise import FileReport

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
    layer: Annotated[str | None, Option(help="The layer to denoise, if not every beauty.")] = None,
    no_guides: Annotated[bool, Option("--no-guides", help="Use no albedo or normal.")] = False,
    passes: Annotated[bool, Option("--passes", help="Denoise light passes too, so that they add up.")] = False,
    temporal: Annotated[bool, Option("--temporal", help="Steady an animation with its neighbouring frames.")] = False,
    motion: Annotated[str | None, Option(help="For --temporal: a layer, a frame pattern or 'estimate'.")] = None,
    quality: Annotated[Quality, Option(help="Trades time for detail; draft needs no download.")] = "balanced",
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
    """Denoise path-traced renders: EXR, PNG, TIFF, JPEG, WebP, HDR, PFM or PHM."""
    shared: dict[str, Any] = {
        "albedo": albedo, "normal": normal, "layer": layer, "no_guides": no_guides, "overwrite": overwrite,
        "quality": quality, "guides": guides, "mode": mode, "exact": exact, "weights": weights, "scale": scale,
        "linear_albedo": linear_albedo, "device": device, "threads": threads, "max_memory_mb": max_memory_mb,
        "tile_size": tile_size, "strength": strength, "noise": noise, "alpha": alpha, "wrap": wrap, "mask": mask,
        "passes": passes, "temporal": temporal, "motion": motion,
    }  # fmt: skip
    batch = {"recursive": recursive, "frames": frames, "watch": watch, "scheduler": scheduler, "dry_run": dry_run}
    alone = _is_one_file(inputs, output) and not (recursive or watch) and frames is None and scheduler is None
    if alone and not dry_run:
        _run_file(inputs[0], output, shared, json)
    else:
        _run_batch(inputs, output, shared | batch, json)


def _is_one_file(inputs: list[str], output: str | None) -> bool:
    from denoise.files.frames import is_pattern
    from denoise.formats.registry import output_format
    from denoise.jobs.discovery import Destination

    source = Path(inputs[0])
    if len(inputs) > 1 or os.path.isdir(source) or is_pattern(source):  # noqa: PTH112
        return False
    path, kind = Destination.of(output, [source])
    if output and kind == "folder" and path.suffix and not output.endswith(("/", os.sep)) and not path.is_dir():
        output_format(path)  # out.bmp is more likely a format that we lack than a new folder
    return kind in ("beside", "file")


def _run_file(source: str, output: str | None, options: dict[str, Any], json: bool) -> None:
    from denoise.jobs.file import default_output
    from denoise.jobs.records import clear_leftovers

    start, destination = time.monotonic(), Path(output) if output else default_output(Path(source))
    atexit.register(clear_leftovers, [destination])  # an earlier run's, or ours if we must stop while writing
    try:
        with Bar() as bar, redirect_stdout(sys.stderr):  # OpenEXR prints there on corrupt pixels
            options |= {"progress": bar.following(Path(source).name), "download_progress": bar.download}
            report = with_weights(lambda: denoise.denoise_file(source, destination, **options))
    except denoise.DenoiseError as error:
        if json:
            _print_reports([denoise.FileReport(Path(source), destination, "failed", str(error))])
        raise
    say(f"{report.input} -> {report.output} in {time.monotonic() - start:.2f} s", *describe(report))
    if json:
        _print_reports([report])


def _run_batch(inputs: list[str], output: str | None, options: dict[str, Any], json: bool) -> None:
    watch, open_ended = options["watch"], options["watch"] and options["frames"] is None
    log = BatchLog(every_file=watch or options["dry_run"])
    stop: BaseException | None = None
    if open_ended:
        say("Watching for frames; Ctrl-C ends it")
    try:
        with Bar() as bar, redirect_stdout(sys.stderr):  # OpenEXR prints there on corrupt pixels
            progress = None if open_ended else bar.following("Watching" if watch else "Denoising")
            options |= {"progress": progress, "download_progress": bar.download, "on_file": log.add}
            with_weights(lambda: denoise.denoise_files(inputs, output, **options))
    except KeyboardInterrupt as interrupt:
        stop = None if open_ended else interrupt
    except denoise.DenoiseError as error:
        stop = error
    if log.reports or not isinstance(stop, denoise.DenoiseError):
        say(log.summary(stopped=stop is not None))
    if json:
        _print_reports(log.reports, None if stop is None else str(stop) or "interrupted")
    if stop:
        raise stop
    if not denoise.BatchReport(tuple(log.reports)).ok:
        raise typer.Exit(1)


def _print_reports(reports: list["FileReport"], error: str | None = None) -> None:
    """`error` is what ended a batch early."""
    ok = error is None and denoise.BatchReport(tuple(reports)).ok
    print_json({"ok": ok, "error": error, "files": list(map(report_data, reports))})
