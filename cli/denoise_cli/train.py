"""`denoise train`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from denoise import DenoiseError
from denoise.options import Mode

from .apps import Command, make_app
from .output import Bar, print_json, say
from .weights import with_weights

if TYPE_CHECKING:
    from denoise.training.run import Score

app = make_app()
EPILOG = """\
Examples:
  denoise train renders/ -o new.tza
  denoise train renders/ -o tuned.tza --start rt_hdr_alb_nrm --steps 500
"""


@app.command(cls=Command, epilog=EPILOG, no_args_is_help=True)
def train(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="Noisy renders, each NAME.exr with or without a NAME.reference.exr.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The .tza file to write.")],
    start: Annotated[
        str | None,
        Option(
            metavar="MODEL", help="A .tza file, an official name such as rt_hdr_alb_nrm, or draft. Default: random."
        ),
    ] = None,
    mode: Annotated[
        Mode,
        Option(
            metavar="KIND", help="What to train for, as in `denoise --mode`; auto is an official start's own, or hdr."
        ),
    ] = "auto",
    start_mode: Annotated[Mode, Option(metavar="KIND", help="The mode that the start is for, if another.")] = "auto",
    widths: Annotated[
        str | None, Option(metavar="LIST", help="The channels of a new model's 15 hidden layers, with commas.")
    ] = None,
    steps: Annotated[int, Option(metavar="COUNT", help="Each sees 32,768 pixels.")] = 2000,
    learning_rate: Annotated[
        float | None, Option(metavar="RATE", help="Default: 0.002 for a new model, otherwise 0.0002.")
    ] = None,
    clean_references: Annotated[
        bool, Option("--clean-references", help="Let the teacher denoise references that still have noise.")
    ] = False,
    drop_guides: Annotated[
        float, Option(metavar="SHARE", help="The share of crops that lose their normal, or both guides.")
    ] = 0,
    even_color: Annotated[float, Option(metavar="WEIGHT", help="Extra weight for errors of hue in small patches.")] = 0,
    bfloat16: Annotated[bool, Option("--bfloat16", help="Faster on processors and cards that have it.")] = False,
    seed: Annotated[int, Option(metavar="NUMBER", help="Decides the random weights and crops.")] = 0,
    device: Annotated[str, Option(metavar="NAME", help="auto, or PyTorch's name: cpu, cuda[:N] or mps.")] = "auto",
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing output.")] = False,
    json: Annotated[bool, Option("--json", help="Put the scores on stdout.")] = False,
) -> None:
    """Train a model, or tune one to your renders. The same command resumes a run that was stopped."""
    from denoise.training.recipe import Recipe

    try:
        numbers = None if widths is None else tuple(map(int, widths.split(",")))
    except ValueError:
        raise BadParameter("give whole numbers with commas between them", param_hint="--widths") from None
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
