"""A whole training run: from a folder to a .tza file, through a checkpoint that a second run resumes."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from statistics import fmean, median_high
from typing import Any, NamedTuple, cast
from zipfile import BadZipFile, ZipFile

import torch

from denoise_weights import catalogue, tza
from denoise_weights.atomic import replacing

from ..denoiser import Denoiser
from ..errors import DeviceError, FileError, OptionError
from ..formats.output import check_output, write_errors
from ..jobs.records import fingerprint
from ..models.choice import INPUTS, Model, named_weights, parse_model
from ..models.modes import MODES
from ..models.oidn_unet import blank_tensors
from ..options import Mode
from .examples import Example, find_views, read_view
from .recipe import DRAFT_WIDTHS, Recipe
from .trainer import Trainer

CHECKPOINT_FORMAT = 3
CHECKPOINT_S = 60
SCORINGS = 20
HELD_OUT_EVERY, MOST_HELD_OUT = 10, 16


class Score(NamedTuple):
    step: int
    loss: float | None
    """The mean loss since the last score."""
    psnr: float | None
    """The PSNR of the held-out renders. With a single view, none is held out."""


class Listener(NamedTuple):
    progress: Callable[[str, float], None]
    score: Callable[[Score], None]
    say: Callable[[str], None]
    download: Callable[[str, int, int], None]


def checkpoint_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.checkpoint")


def train(folder: Path, output: Path, recipe: Recipe, device: str, overwrite: bool, listener: Listener) -> Score:
    """Write the weights that scored best, and return that score. Stopping loses a minute at most."""
    if output.suffix != ".tza" or output.name in catalogue.OFFICIAL:
        raise OptionError(f"cannot write weights to {output}; give a name of your own that ends in .tza")
    check_output(output, overwrite)
    place = _device(device)
    start = None if recipe.start is None else named_weights(recipe.start, recipe.mode, listener.download)
    mode = recipe.mode if recipe.mode != "auto" else _mode_of(start) or "hdr"
    if recipe.start_mode == "auto" and (own := _mode_of(start)) and MODES[own].family != MODES[mode].family:
        recipe = replace(recipe, start_mode=cast(Mode, own))
    model = None if start is None else parse_model(start, str(recipe.start))
    views = _read(folder, recipe, mode, listener)
    if model is None:
        inputs = median_high(len(example.noisy) for view in views for example in view)
        model = parse_model(tza.write(blank_tensors(inputs, recipe.widths or DRAFT_WIDTHS)), "the new model")
    views = _guided(views, model, listener)
    held = range(len(views) - 1, 0, -max(HELD_OUT_EVERY, len(views) // MOST_HELD_OUT))
    learnt, held_out = (
        [it for n, view in enumerate(views) if (n in held) == out for it in view] for out in (False, True)
    )
    listener.say(f"{len(learnt)} renders to learn from, {len(held_out)} held out: {mode}, {INPUTS[model.guide_count]}")
    trainer = Trainer(model.network, recipe, mode, learnt, held_out, place)

    built_in = recipe.start == "draft"  # It counts by its name, since a later version may have other weights.
    digest = hashlib.sha256(b"draft" if built_in else start or b"")
    for example in (*learnt, *held_out):  # by their files, since a later version may read their pixels differently
        digest.update(fingerprint(example.path)["sha256"].encode())
    identity = asdict(recipe) | {"start": None, "data": digest.hexdigest()}
    run = _Run(trainer, checkpoint_path(output), identity, 3 if built_in else 2, listener)
    run.complete(recipe.steps)
    with write_errors(output), replacing(output) as file:
        file.write(run.best_weights)
    checkpoint_path(output).unlink(missing_ok=True)
    return run.best


class _Run:
    def __init__(
        self, trainer: Trainer, checkpoint: Path, identity: dict[str, Any], digest_format: int, listener: Listener
    ) -> None:
        """Checkpoints from before `digest_format` hold a digest of the data that may differ for the same renders."""
        self._trainer, self._checkpoint, self._identity, self._listener = trainer, checkpoint, identity, listener
        if checkpoint.exists():
            self._resume(digest_format)
        else:
            self.best, self.best_weights = Score(0, None, trainer.score()), tza.write(trainer.model.tensors())
            listener.score(self.best)
            if not trainer.exportable:
                self.best = self.best._replace(psnr=None)

    def complete(self, steps: int) -> None:
        trainer, losses, saved = self._trainer, [], time.monotonic()
        while trainer.step < steps:
            losses.append(trainer.advance())
            scored = trainer.step % -(-steps // SCORINGS) == 0 or trainer.step == steps
            if scored:
                score, losses = Score(trainer.step, fmean(losses), trainer.score()), []
                better = score.psnr is None or self.best.psnr is None or score.psnr >= self.best.psnr
                if better and trainer.exportable:
                    self.best, self.best_weights = score, tza.write(trainer.model.tensors())
            if scored or time.monotonic() - saved > CHECKPOINT_S:
                self._save()
                saved = time.monotonic()
            if scored:
                self._listener.score(score)
            self._listener.progress("Training", trainer.step / steps)

    def _save(self) -> None:
        state = {"format": CHECKPOINT_FORMAT, "identity": self._identity, "trainer": self._trainer.state()}
        with write_errors(self._checkpoint), replacing(self._checkpoint) as file:
            torch.save(state | {"best": tuple(self.best), "best_weights": self.best_weights}, file)

    def _resume(self, digest_format: int) -> None:
        path, remedy = self._checkpoint, "Delete it to start again, or choose another output"
        try:
            ZipFile(path).close()  # On Windows, PyTorch's own reader can crash on a file that was cut short.
            state = torch.load(path, map_location="cpu", weights_only=True)
            if state["format"] < digest_format:  # Format 1 took in decoded pixels, and 2 the draft model of its day.
                del state["identity"]["data"]
                self._listener.say(f"{path} is from an earlier version, so its renders are taken to be these")
            elif state["format"] > CHECKPOINT_FORMAT:
                raise FileError(f"{path} is from a later version of this program. {remedy}")
            if changed := [name for name, value in state["identity"].items() if self._identity[name] != value]:
                raise FileError(f"{path} is of a run with other {' and '.join(changed)}. {remedy}")
            self._trainer.restore(state["trainer"])
            self.best, self.best_weights = Score(*state["best"]), state["best_weights"]
        except (OSError, EOFError, RuntimeError, LookupError, TypeError, ValueError, UnpicklingError, BadZipFile):
            raise FileError(f"{path} is not a readable checkpoint. {remedy}") from None
        self._listener.say(f"Resuming {path} at step {self._trainer.step}")


def _device(name: str) -> torch.device:
    try:
        device = torch.accelerator.current_accelerator(check_available=True) if name == "auto" else torch.device(name)
        probe = torch.zeros(1, device=device)
        probe.item()
        return probe.device
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        raise DeviceError(f"PyTorch cannot use {name!r} ({cause}); choose auto, cpu, cuda[:N] or mps") from None


def _mode_of(start: bytes | None) -> str | None:
    """That of official weights."""
    name = start and catalogue.identify(start)
    return next((mode for mode, spec in MODES.items() if name and name.startswith(spec.family)), None)


def _read(folder: Path, recipe: Recipe, mode: str, listener: Listener) -> list[list[Example]]:
    taught_mode = cast(Mode, "hdr" if MODES[mode].guided else mode)  # examples hold linear light

    @cache
    def teacher() -> Denoiser:
        return Denoiser(quality="high", mode=taught_mode, download_progress=listener.download)

    found, views = find_views(folder, listener.say), []
    if untaught := sum(len(view.noisy) for view in found if not view.reference):
        listener.say(f"{untaught} renders have no reference, so Intel's best model is their teacher")
    for view in found:
        views.append(list(read_view(view, mode, teacher, recipe.clean_references)))
        listener.progress("Reading", len(views) / len(found))
    return views


def _guided(views: list[list[Example]], model: Model, listener: Listener) -> list[list[Example]]:
    """Without the renders that lack a guide which the model takes."""
    kept = [[example for example in view if len(example.noisy) > 3 * model.guide_count] for view in views]
    lacking = [example for view in views for example in view if len(example.noisy) <= 3 * model.guide_count]
    if lacking:
        first, takes = lacking[0], INPUTS[model.guide_count]
        cause = f"{first.path} has {INPUTS[len(first.noisy) // 3 - 1]}, but {model.name} takes {takes}"
        if not any(kept):
            raise FileError(f"{cause}; render the guides, or start from a model that takes fewer")
        listener.say(f"{len(lacking)} renders are left out: {cause}")
    return [view for view in kept if view]
