"""Trains a draft model further, on intricate scenes: `python tools/models/train_draft.py FOLDER MODE`.

It reads FOLDER/views and FOLDER/plain_MODE.tza, and writes FOLDER/draft_MODE.tza. Run it again to resume.
"""

import sys
from pathlib import Path

import batches
import numpy as np
import torch

from denoise.models.choice import parse_model
from denoise.training.recipe import Recipe
from denoise.training.trainer import Trainer
from denoise_weights import tza
from denoise_weights.atomic import replacing

PAIRS, SIDE = 3, 112
DROPPED_GUIDES, FAINT_SHARE = 0.2, 0.2
JOBS = {"hdr": (22_000, 6e-4, 3), "ldr": (4000, 4e-4, 5)}
"""Each mode has its steps, its learning rate, and the weight of the loss on blotches of colour."""
SAVED_EVERY = 500


def train(folder, mode):
    (steps, rate, even_color), start = JOBS[mode], folder / f"plain_{mode}.tza"
    views, checkpoint = batches.load(folder / "views"), folder / f"draft_{mode}.checkpoint"
    recipe = Recipe(start.name, mode, steps=steps, learning_rate=rate, even_color=even_color)
    trainer = Trainer(parse_model(start.read_bytes(), start.name).network, recipe, mode, (), (), views.device)
    if checkpoint.exists():
        trainer.restore(torch.load(checkpoint, weights_only=True))
    source = batches.Batches(views, PAIRS, SIDE, correlated_share=0)
    while trainer.step < steps:
        seeds = range(trainer.step, min(trainer.step + SAVED_EVERY, steps))
        losses = [trainer.advance(source.for_network(seed, mode, DROPPED_GUIDES, FAINT_SHARE)) for seed in seeds]
        with replacing(checkpoint) as file:
            torch.save(trainer.state(), file)
        print(f"{mode}: step {trainer.step}, loss {np.mean(losses):.5f}", flush=True)
    (folder / f"draft_{mode}.tza").write_bytes(tza.write(trainer.model.tensors()))


if __name__ == "__main__":
    train(Path(sys.argv[1]), sys.argv[2])
