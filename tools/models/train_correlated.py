"""Tunes networks to correlated noise: `python tools/models/train_correlated.py FOLDER [START ...]`.

It trains on FOLDER/views, and writes each network's difference from its start into FOLDER. Those that exist are kept.
"""

import sys
from pathlib import Path

import batches
import numpy as np

from denoise.models.choice import named_weights, parse_model
from denoise.training.recipe import Recipe
from denoise.training.trainer import Trainer
from denoise_weights import builtin, tza

PAIRS, SIDE = 4, 96
CORRELATED_SHARE = 0.8
"""The other pairs have independent noise, so that choosing this network wrongly costs little."""
DROPPED_GUIDES = 0.35
LATER_STEPS, LATER_RATE, FAINT_SHARE = 0.3, 0.6, 0.5
"""A second, shorter and gentler round has faint noise in half of its pairs, so that converged detail is kept."""
JOBS = {
    "rt_hdr_alb_nrm.tza": ("hdr", 9000, 3e-4),
    "rt_ldr_alb_nrm.tza": ("ldr", 6000, 3e-4),
    "rt_hdr_alb_nrm_small.tza": ("hdr", 4000, 5e-4),
    "rt_ldr_alb_nrm_small.tza": ("ldr", 4000, 5e-4),
    "draft_hdr.tza": ("hdr", 4000, 7e-4),
    "draft_ldr.tza": ("ldr", 4000, 7e-4),
}
"""Each start has its mode, steps and learning rate."""


def tuned(name, start, views, first_seed, steps, rate, faint_share):
    mode = JOBS[name][0]
    recipe = Recipe(name, mode, steps=steps, learning_rate=rate, bfloat16=True)
    trainer = Trainer(parse_model(start, name).network, recipe, mode, (), (), views.device)
    source, losses = batches.Batches(views, PAIRS, SIDE, CORRELATED_SHARE), []
    for step in range(steps):
        losses.append(trainer.advance(source.for_network(first_seed + step, mode, DROPPED_GUIDES, faint_share)))
        if len(losses) >= steps / 10:
            print(f"{name}: step {first_seed + step + 1}, loss {np.mean(losses):.5f}", flush=True)
            losses.clear()
    return tza.write(trainer.model.tensors())


def difference(name, views):
    mode, steps, rate = JOBS[name]
    start = named_weights("draft" if name in builtin.BY_FAMILY.values() else name, mode, None)
    first = tuned(name, start, views, 0, steps, rate, 0)
    final = tza.read(tuned(name, first, views, steps, int(steps * LATER_STEPS), rate * LATER_RATE, FAINT_SHARE), name)
    return {key: (final[key] - it.astype(np.float32)).astype(np.float16) for key, it in tza.read(start, name).items()}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    views = batches.load(folder / "views")
    for name in sys.argv[2:] or JOBS:
        if not (path := folder / builtin.difference_name(name)).exists():
            path.write_bytes(tza.write(difference(name, views)))
