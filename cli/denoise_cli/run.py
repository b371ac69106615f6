"""`denoise FILES`: one file, or a batch."""

import os
import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import denoise
from denoise.options import Guides, Mode, Quality

from .apps import make_app
from .output import Bar, describe, print_json, report_data, say, say_error
from .weights import with_weights

if TYPE_CHECKING:
    from denoise import FileReport

app = make_app()
EPILOG = """\b
Other commands, each with its own --help:
  denoise info FILE      list a file's layers and the role that each would play
  denoise compare A B    PSNR, SSIM and a before-and-after page
  denoise weights ...    list, fetch, import or show weight files
  denoise oidn FLAGS     take oidnDenoise's command line
"""
SUMMARY = {
    "done": "denoised", "planned": "to denoise", "skipped": "up to date", "stale": "stale", "failed": "failed",
    "missing": "missing", "ignored": "ignored (guides, data or earlier outputs)",
}  # fmt: skip
NO_DIGITS = str.maketrans("", "", "0123456789")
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
    quality: Annotated[Quality, Option()] = "balanced",
    guides: Annotated[Guides, Option(help="Whether the guides hold noise; auto prefilters at high quality.")] = "auto",
    mode: Annotated[Mode, Option(help="What the image holds; auto is hdr for floats, srgb for integers.")] = "auto",
    exact: Annotated[bool, Option("--exact", help="Compute just what Open Image Denoise does.")] = False,
    weights: Annotated[str | None, Option(help="A folder of official weights, or a .tza file.")] = None,
    scale: Annotated[float | None, Option(help="Multiplies the input, in place of auto exposure.")] = None,
    linear_albedo: Annotated[bool, Option("--linear-albedo", help="An integer albedo is not sRGB.")] = False,
    device: Annotated[str, Option(help="auto or cpu.")] = "auto",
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
    version: Annotated[bool, Option("--version", callback=_print_version, is_eager=True)] = False,
) -> None:
    """Denoise path-traced renders: EXR, PNG, TIFF, JPEG, WebP, HDR, PFM or PHM."""
    from denoise.files.frames import is_pattern

    shared: dict[str, Any] = {
        "albedo": albedo, "normal": normal, "layer": layer, "no_guides": no_guides, "overwrite": overwrite,
        "quality": quality, "guides": guides, "mode": mode, "exact": exact, "weights": weights, "scale": scale,
        "linear_albedo": linear_albedo, "device": device, "threads": threads, "max_memory_mb": max_memory_mb,
        "tile_size": tile_size,
    }  # fmt: skip
    batch = {"recursive": recursive, "frames": frames, "watch": watch, "scheduler": scheduler, "dry_run": dry_run}
    paths = [Path(path) for path in (*inputs, output) if path is not None]
    into_folder = output is not None and (output.endswith(("/", os.sep)) or not Path(output).suffix)
    if len(inputs) > 1 or into_folder or any(batch.values()) or any(p.is_dir() or is_pattern(p) for p in paths):
        _run_batch(inputs, output, shared | batch, json)
    else:
        _run_file(inputs[0], output, shared, json)


def _run_file(source: str, output: str | None, options: dict[str, Any], json: bool) -> None:
    start = time.monotonic()
    try:
        with Bar() as bar:
            options |= {"progress": bar.following(Path(source).name), "download_progress": bar.download}
            report = with_weights(lambda: denoise.denoise_file(source, output, **options))
    except denoise.DenoiseError as error:
        if json:
            _print_reports([denoise.FileReport(Path(source), Path(output) if output else None, "failed", str(error))])
        raise
    say(f"{report.input} -> {report.output} in {time.monotonic() - start:.2f} s", *describe(report))
    if json:
        _print_reports([report])


def _run_batch(inputs: list[str], output: str | None, options: dict[str, Any], json: bool) -> None:
    start, reports, said = time.monotonic(), dict[Path, "FileReport"](), set[str]()

    def on_file(report: "FileReport") -> None:
        earlier = reports.get(report.input)
        if earlier and (report == earlier or (earlier.status, report.status) == ("done", "skipped")):
            return  # the batch began again after fetching weights
        reports[report.input] = report
        if report.status in ("failed", "stale"):
            say_error(report.reason)
        elif report.status == "planned" or options["dry_run"] or report.status == "missing":
            say(f"{report.input}{f': {report.reason}' if report.reason else f' -> {report.output}'}")
        elif report.status == "done":
            # A sequence says the same of every frame, so only what differs in more than numbers is shown.
            news = [line for line in describe(report) if line.translate(NO_DIGITS) not in said]
            said.update(line.translate(NO_DIGITS) for line in news)
            if news or options["watch"]:
                say(f"{report.input} -> {report.output}", *news)

    try:
        with Bar() as bar:
            label = "Watching" if options["watch"] else "Denoising"
            options |= {"progress": bar.following(label), "download_progress": bar.download, "on_file": on_file}
            with_weights(lambda: denoise.denoise_files(inputs, output, **options))
    except KeyboardInterrupt:
        if not options["watch"]:  # for a watch, it is the usual end
            raise
    counts = Counter[str](report.status for report in reports.values())
    summary = ", ".join(f"{counts[status]} {words}" for status, words in SUMMARY.items() if counts[status])
    say(f"{summary or 'Nothing to do'} in {time.monotonic() - start:.1f} s")
    if json:
        _print_reports(sorted(reports.values(), key=lambda report: report.input))
    if not denoise.BatchReport(tuple(reports.values())).ok:
        raise typer.Exit(1)


def _print_reports(reports: list["FileReport"]) -> None:
    print_json({"ok": denoise.BatchReport(tuple(reports)).ok, "files": list(map(report_data, reports))})
