"""`denoise FILES`: one file, or a batch."""

import gc
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

import denoise
from denoise.options import Alpha, Guides, Mode, Noise, Quality, Wrap

from .apps import Argument, Option, command, flag, freeze_objects, under
from .batch_log import BatchLog
from .output import Bar, print_json, report_data, say
from .viewing import VIEWING
from .weights import with_weights
from .wildcards import expanded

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


def _print_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        print(f"denoise {denoise.__version__}")
        context.exit()


def _number_or_name(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


@command(
    Argument("inputs", "INPUT...", "Image files, folders, or patterns such as shot.####.exr.", nargs=-1, required=True),
    *under(
        "Output",
        Option("--output -o", "PATH", "A file, a folder or a pattern. Default: NAME.denoised.EXT."),
        flag("--overwrite", "Replace existing or stale outputs."),
        flag("--keep-noisy", "Keep the noisy picture as another layer of the EXR."),
        flag("--dry-run", "Say what would be done."),
        flag("--json", "Put a report on stdout."),
    ),
    *under(
        "What is denoised",
        Option(
            "--layer",
            "NAME",
            "A layer, a channel or a wildcard such as 'Diff*'. Repeatable. Default: every beauty.",
            multiple=True,
        ),
        Option("--exclude", "NAME", "Leave these layers as they are. Repeatable.", multiple=True),
        flag("--passes", "Denoise light passes too, so that they add up."),
        Option(
            "--strength",
            "0..1|MATTE",
            "How much, or a layer, file or frame pattern that says where. Default: 1.",
            _number_or_name,
        ),
        Option("--alpha", "ACTION", "For soft alpha: denoise (default) or keep.", Alpha),
        flag("--again", "Even what a file's header says has been denoised."),
    ),
    *under(
        "Guides",
        Option("--albedo", "LAYER|FILE", GUIDE_HELP),
        Option("--normal", "LAYER|FILE", GUIDE_HELP),
        flag("--no-guides", "Use no albedo or normal."),
        Option("--guides", "STATE", "Whether they hold noise: auto (default), noisy, clean or prefilter.", Guides),
        flag("--linear-albedo", "An integer albedo is not sRGB."),
    ),
    *under(
        "Picture",
        Option(
            "--quality", "LEVEL", "best, high (default), balanced, fast, or draft, which needs no download.", Quality
        ),
        Option(
            "--samples",
            "COUNT",
            "Samples per pixel, where the file does not say. With --average, one or one each.",
            int,
            multiple=True,
        ),
        flag("--average", "The inputs are the same frames with different seeds."),
        Option(
            "--mode",
            "KIND",
            "What the image holds: auto (default), hdr, ldr, srgb, albedo, normal, lightmap or directional.",
            Mode,
        ),
        Option("--noise", "KIND", "Between neighbouring pixels: auto (default), independent or correlated.", Noise),
        Option("--scale", "FACTOR", "Multiplies the input, in place of auto exposure.", float),
        Option("--wrap", "AXES", "x for a panorama, xy for a tiling texture.", Wrap),
        Option("--mask", "FILE", "For lightmap charts: a file, a frame pattern or 'alpha'."),
        Option("--weights", "PATH", "A folder of official weights, or a .tza file."),
        flag("--exact", "Compute just what Open Image Denoise does."),
    ),
    *VIEWING,
    *under(
        "Animations and batches",
        flag("--temporal", "Steady each frame with its neighbours."),
        Option("--motion", "LAYER|FILE", "For --temporal: a layer, a frame pattern or 'estimate'."),
        Option("--frames", "RANGE", "Only these frames, such as 1001-1100x2."),
        flag("--recursive -r", "Mirror the folders' trees."),
        flag("--watch", "Take frames as a running render finishes them."),
        Option("--scheduler", "ADDRESS", "Run on this Dask cluster."),
    ),
    *under(
        "Machine",
        Option("--device", "NAME", "auto (default), cpu, gpu[:N] or cuda[:N]; see `denoise devices`."),
        Option("--threads", "COUNT", "Default: the cores that this process may use.", int),
        Option("--max-memory-mb", "MB", "Bounds scratch memory.", float),
        Option("--tile-size", "PIXELS", "The longest side of a tile.", int),
    ),
    flag("--version", "Show the version.", callback=_print_version, is_eager=True, expose_value=False),
    epilog=EPILOG,
)
def app(inputs: tuple[str, ...], json: bool, **options: Any) -> None:
    """Denoise path-traced renders: EXR, PNG, TIFF, JPEG, WebP, HDR, PFM, PHM, PPM, PGM, BMP or TGA."""
    gc.disable()  # Imports make no garbage, and looking for some would take a tenth of their time.
    from denoise.files.frames import is_pattern
    from denoise.jobs.batch import names_one_file

    freeze_objects()
    gc.enable()

    # The library's keywords have the same names, and its own defaults for what is not given.
    given = {name: it for name, it in options.items() if it not in (None, ())}
    paths, watch = expanded(list(inputs)), given["watch"]
    batched = given["recursive"] or watch or given.keys() & {"frames", "scheduler"}
    alone = names_one_file(paths, given.get("output")) and not batched
    open_ended = watch and "frames" not in given
    log = BatchLog(every_file=alone or watch or given["dry_run"], converting=given.get("strength") == 0)
    stop: BaseException | None = None
    if open_ended:
        say("Watching for frames; Ctrl-C ends it")
        for folder in (it.parent if is_pattern(it) else it for it in map(Path, paths)):
            if not os.path.exists(folder):  # noqa: PTH110  # Path's raises where it may not look
                say(f"{folder} does not exist yet")
    try:
        with Bar() as bar, redirect_stdout(sys.stderr):  # OpenEXR prints there on corrupt pixels.
            label = Path(paths[0]).name if alone else "Watching" if watch else "Denoising"
            progress = None if open_ended else bar.following(label)
            given |= {"resume": not alone, "progress": progress, "download_progress": bar.download}
            with_weights(lambda: denoise.denoise_files(paths, **given, on_file=log.add))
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
        raise stop or SystemExit(1)
