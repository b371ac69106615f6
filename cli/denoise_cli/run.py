"""`denoise FILES`: one file, or a batch."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import denoise
from denoise.options import Alpha, Guides, Mode, Noise, Quality, Wrap

from .apps import Command, make_app
from .batch_log import BatchLog
from .output import Bar, print_json, report_data, say
from .viewing import Display, Exposure, Ocio, View
from .weights import with_weights
from .wildcards import expanded

app = make_app()
EPILOG = """\
Examples:
  denoise render.exr                          write render.denoised.exr
  denoise color.png --albedo a.png --normal n.png -o out.png
  denoise render.exr --passes --keep-noisy    light passes too, and keep the raw
  denoise render.exr --layer 'Diff*' --layer Mist --exclude DiffDir
  denoise render.exr --strength matte.png     denoise where the matte is white
  denoise render.exr -o look.png --view AgX --ocio config.ocio
  denoise shot.####.exr -o clean/ --temporal  an animation, without flicker
  denoise renders/ -o clean/ --watch          follow a render that is running

Other commands, each with its own --help:
  denoise info FILE      list a file's layers and the role that each would play
  denoise compare A B    PSNR, SSIM and a before-and-after page
  denoise devices        list the devices that can denoise
  denoise weights ...    list, fetch, import or show weight files
  denoise train FOLDER   train a model, or tune one to your renders
  denoise oidn FLAGS     take oidnDenoise's command line
"""
GUIDE_HELP = "A layer, a file or a frame pattern. Default: found by name."

output_option, layer_option, guide_option, picture_option, batch_option, machine_option = (
    partial(Option, rich_help_panel=heading, show_default=False)
    for heading in ("Output", "What is denoised", "Guides", "Picture", "Animations and batches", "Machine")
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"denoise {denoise.__version__}")
        raise typer.Exit


def _number_or_name(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


@app.command(cls=Command, epilog=EPILOG, no_args_is_help=True)
def run(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT...", help="Image files, folders, or patterns such as shot.####.exr.")
    ],
    output: Annotated[
        str | None,
        output_option(
            "--output", "-o", metavar="PATH", help="A file, a folder or a pattern. Default: NAME.denoised.EXT."
        ),
    ] = None,
    overwrite: Annotated[bool, output_option("--overwrite", help="Replace existing or stale outputs.")] = False,
    keep_noisy: Annotated[
        bool, output_option("--keep-noisy", help="Keep the noisy picture as another layer of the EXR.")
    ] = False,
    dry_run: Annotated[bool, output_option("--dry-run", help="Say what would be done.")] = False,
    json: Annotated[bool, output_option("--json", help="Put a report on stdout.")] = False,
    layer: Annotated[
        list[str] | None,
        layer_option(
            metavar="NAME", help="A layer, a channel or a wildcard such as 'Diff*'. Repeatable. Default: every beauty."
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None, layer_option(metavar="NAME", help="Leave these layers as they are. Repeatable.")
    ] = None,
    passes: Annotated[bool, layer_option("--passes", help="Denoise light passes too, so that they add up.")] = False,
    strength: Annotated[
        str,
        layer_option(
            metavar="0..1|MATTE", help="How much, or a layer, file or frame pattern that says where. Default: 1."
        ),
    ] = "1",
    alpha: Annotated[
        Alpha, layer_option(metavar="ACTION", help="For soft alpha: denoise (default) or keep.")
    ] = "denoise",
    again: Annotated[bool, layer_option("--again", help="Even what a file's header says has been denoised.")] = False,
    albedo: Annotated[str | None, guide_option(metavar="LAYER|FILE", help=GUIDE_HELP)] = None,
    normal: Annotated[str | None, guide_option(metavar="LAYER|FILE", help=GUIDE_HELP)] = None,
    no_guides: Annotated[bool, guide_option("--no-guides", help="Use no albedo or normal.")] = False,
    guides: Annotated[
        Guides,
        guide_option(metavar="STATE", help="Whether they hold noise: auto (default), noisy, clean or prefilter."),
    ] = "auto",
    linear_albedo: Annotated[bool, guide_option("--linear-albedo", help="An integer albedo is not sRGB.")] = False,
    quality: Annotated[
        Quality | None,
        picture_option(
            metavar="LEVEL", help="best, high (default), balanced, fast, or draft, which needs no download."
        ),
    ] = None,
    samples: Annotated[
        list[int] | None,
        picture_option(
            metavar="COUNT", help="Samples per pixel, where the file does not say. With --average, one or one each."
        ),
    ] = None,
    average: Annotated[
        bool, picture_option("--average", help="The inputs are the same frames with different seeds.")
    ] = False,
    mode: Annotated[
        Mode,
        picture_option(
            metavar="KIND",
            help="What the image holds: auto (default), hdr, ldr, srgb, albedo, normal, lightmap or directional.",
        ),
    ] = "auto",
    noise: Annotated[
        Noise,
        picture_option(metavar="KIND", help="Between neighbouring pixels: auto (default), independent or correlated."),
    ] = "auto",
    scale: Annotated[
        float | None, picture_option(metavar="FACTOR", help="Multiplies the input, in place of auto exposure.")
    ] = None,
    wrap: Annotated[
        Wrap | None, picture_option(metavar="AXES", help="x for a panorama, xy for a tiling texture.")
    ] = None,
    mask: Annotated[
        str | None, picture_option(metavar="FILE", help="For lightmap charts: a file, a frame pattern or 'alpha'.")
    ] = None,
    weights: Annotated[
        str | None, picture_option(metavar="PATH", help="A folder of official weights, or a .tza file.")
    ] = None,
    exact: Annotated[bool, picture_option("--exact", help="Compute just what Open Image Denoise does.")] = False,
    view: View = None,
    display: Display = None,
    ocio: Ocio = None,
    exposure: Exposure = 0,
    temporal: Annotated[bool, batch_option("--temporal", help="Steady each frame with its neighbours.")] = False,
    motion: Annotated[
        str | None, batch_option(metavar="LAYER|FILE", help="For --temporal: a layer, a frame pattern or 'estimate'.")
    ] = None,
    frames: Annotated[str | None, batch_option(metavar="RANGE", help="Only these frames, such as 1001-1100x2.")] = None,
    recursive: Annotated[bool, batch_option("--recursive", "-r", help="Mirror the folders' trees.")] = False,
    watch: Annotated[bool, batch_option("--watch", help="Take frames as a running render finishes them.")] = False,
    scheduler: Annotated[str | None, batch_option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    device: Annotated[
        str, machine_option(metavar="NAME", help="auto (default), cpu, gpu[:N] or cuda[:N]; see `denoise devices`.")
    ] = "auto",
    threads: Annotated[
        int | None, machine_option(metavar="COUNT", help="Default: the cores that this process may use.")
    ] = None,
    max_memory_mb: Annotated[float | None, machine_option(metavar="MB", help="Bounds scratch memory.")] = None,
    tile_size: Annotated[int | None, machine_option(metavar="PIXELS", help="The longest side of a tile.")] = None,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Denoise path-traced renders: EXR, PNG, TIFF, JPEG, WebP, HDR, PFM, PHM, PPM, PGM, BMP or TGA."""
    inputs = expanded(inputs)
    options = dict(locals())  # The library's keywords have the same names.
    del options["json"], options["version"]
    options["strength"] = _number_or_name(strength)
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
