"""Renders seeded training scenes: `python tools/models/render_splatted.py FOLDER COUNT`.

Each scene gives `NUMBER.npy`, with its views as `film.py` lays them out. Scenes that exist are kept. It needs Mitsuba
with LLVM 19 or later.
"""

import sys
from pathlib import Path

import drjit as dr
import film
import mitsuba as mi
import numpy as np
import scenes
import torch
import tracing

VIEWS = 2


def view(world, rng):
    """From a random camera, and with a random renderer's habits."""
    count, camera, like_cycles = film.SIZE**2 * film.SAMPLES, scenes.camera(rng), rng.random() < 0.5
    sampler, index = tracing.seeded_sampler(rng, count), dr.arange(mi.UInt32, count)
    pixel, number, drawn = index // film.SAMPLES, index % film.SAMPLES, sampler.next_2d()
    cell = (number - film.NOISY_SAMPLES) // film.SAMPLES_PER_CELL
    stratified = (mi.Point2f(cell % film.CELLS, cell // film.CELLS) + drawn) / film.CELLS
    inside = dr.select(number < film.NOISY_SAMPLES, drawn, stratified)
    offset = tracing.filtered(drawn, rng.choice([0, 0, 0, 0.42, rng.uniform(0.3, 0.55)]), inside)
    place = (mi.Point2f(pixel % film.SIZE, pixel // film.SIZE) + offset) * (2 / film.SIZE) - 1
    values = [*tracing.traced(world, sampler, place, camera, like_cycles), *inside]
    dr.eval(values)
    samples = torch.stack([value.torch() for value in values]).view(-1, film.SIZE, film.SIZE, film.SAMPLES)
    return film.developed(samples[:9], samples[9:], rng).numpy()


def render(folder, count):
    mi.set_variant("llvm_ad_rgb")
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        if not (path := folder / f"{number:05}.npy").exists():
            rng = np.random.default_rng(number)
            world = tracing.repeatable_scene(rng, intricate=True)
            with path.with_suffix(".partial").open("wb") as file:
                np.save(file, [view(world, rng) for _ in range(VIEWS)])
            path.with_suffix(".partial").replace(path)


if __name__ == "__main__":
    render(Path(sys.argv[1]), int(sys.argv[2]))
