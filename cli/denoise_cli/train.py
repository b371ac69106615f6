"""`denoise train`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from denoise import DenoiseError
from denoise.options import Mode

from .apps import Argument, Option, command, flag
from .output import Bar, print_json, say
from .weights import with_weights

if TYPE_CHECKING:
    from denoise.training.run import Score

EPILOG = """\
Examples:
  denoise train renders/ -o new.tza
  denoise train renders/ -o tuned.tza --start rt_hdr_alb_nrm --steps 500
"""


@command(
    Argument("folder", "FOLDER", "Noisy renders, each NAME.exr with or without a NAME.reference.exr.", Path),
    Option("--output -o", "FILE", "The .tza file to write.", Path, required=True),
    Option("--start", "MODEL", "A .tza file, an official name such as rt_hdr_alb_nrm, or draft. Default: random."),
    Option(
        "--mode",
        "KIND",
        "What to train for, as in `denoise --mode`; auto is an official start's own, or hdr.",
        Mode,
        default="auto",
    ),
    Option("--start-mode", "KIND", "The mode that the start is for, if another.", Mode, default="auto"),
    Option("--widths", "LIST", "The channels of a new model's 15 hidden layers, with commas."),
    Option("--steps", "COUNT", "Each sees 32,768 pixels.", int, default=2000),
    Option("--learning-rate", "RATE", "Default: 0.002 for a new model, otherwise 0.0002.", float),
    flag("--clean-references", "Let the teacher denoise references that still have noise."),
    Option("--drop-guides", "SHARE", "The share of crops that lose their normal, or both guides.", float, default=0),
    Option("--even-color", "WEIGHT", "Extra weight for errors of hue in small patches.", float, default=0),
    flag("--bfloat16", "Faster on processors and cards that have it."),
    Option("--seed", "NUMBER", "Decides the random weights and crops.", int, default=0),
    Option("--device", "NAME", "auto, or PyTorch's name: cpu, cuda[:N] or mps.", default="auto"),
    flag("--overwrite", "Replace an existing output."),
    flag("--json", "Put the scores on stdout."),
    epilog=EPILOG,
)
def app(
    folder: Path,
    output: Path,
    start: str | None,
    mode: Mode,
    start_mode: Mode,
    widths: str | None,
    steps: int,
    learning_rate: float | None,
    clean_references: bool,
    drop_guides: float,
    even_color: float,
    bfloat16: bool,
    seed: int,
    device: str,
    overwrite: bool,
    json: bool,
) -> None:
    """Train a model, or tune one to your renders. The same command resumes a run that was stopped."""
    from denoise.training.recipe import Recipe

    try:
        numbers = None if widths is None else tuple(map(int, widths.split(",")))
    except ValueError:
        raise click.BadParameter("give whole numbers with commas between them", param_hint="--widths") from None
    recipe = Recipe(
        start,
        mode,
        start_mode,
        numbers,
        steps,
        learning_rate,
        clean_references,
        drop_guides,
        even_color,
        bfloat16,
        seed,
    )
    try:
        from denoise.training import run
    except ModuleNotFoundError as error:
        raise DenoiseError(f"training needs PyTorch ({error}); install this package with its `train` extra") from None
    scores = []

    def show(score: "Score") -> None:
        scores.append(score._asdict())
        say(_describe(score))

    with Bar() as bar, redirect_stdout(sys.stderr):  # OpenEXR prints there on corrupt pixels
        listener = run.Listener(bar.show, show, say, bar.download)
        try:
            best = with_weights(lambda: run.train(folder, output, recipe, device, overwrite, listener))
        except KeyboardInterrupt:
            if run.checkpoint_path(output).exists():
                say(f"Stopped. The same command resumes from {run.checkpoint_path(output)}")
            raise
    say(f"Wrote {output}, from {_describe(best)}")
    if best.step == 0 or (scores and not scores[0]["step"] and (best.psnr or 0) < (scores[0]["psnr"] or 0)):
        say("  note: no step did better on the held-out renders than the start; try more renders or a lower rate")
    if json:
        print_json({"output": output, "best": best._asdict(), "scores": scores})


def _describe(score: "Score") -> str:
    loss = [] if score.loss is None else [f"loss {score.loss:.5f}"]
    psnr = [] if score.psnr is None else [f"held-out PSNR {score.psnr:.2f} dB"]
    return ", ".join([f"step {score.step}", *loss, *psnr])
