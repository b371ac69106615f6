"""Renders seeded views for the draft model: `python tools/models/render_draft.py FOLDER COUNT [FIRST]`.

Each view gives `NUMBER.Nspp.exr` at several sample counts, and `NUMBER.reference.exr` from other samples. Views that
exist are kept. It needs Mitsuba with LLVM 19 or later.
"""

import sys
from pathlib import Path

import drjit as dr
import mitsuba as mi
import numpy as np
import OpenEXR
import scenes
import tracing

SIZE = 128
NOISY_SPP, REFERENCE_SPP = (1, 2, 4, 8, 16), 48
CHANNELS = [*"RGB", *(f"albedo.{c}" for c in "RGB"), *(f"normal.{c}" for c in "XYZ")]


def samples(world, rng):
    """(channel, height, width, sample), from a random camera and with a random renderer's habits."""
    spp, camera, like_cycles = NOISY_SPP[-1] + REFERENCE_SPP, scenes.camera(rng), rng.random() < 0.6
    sampler = tracing.seeded_sampler(rng, SIZE * SIZE * spp)
    pixel, drawn = dr.arange(mi.UInt32, SIZE * SIZE * spp) // spp, sampler.next_2d()
    offset = tracing.filtered(drawn, rng.choice([0, 0.42, rng.uniform(0.3, 0.55)]), drawn)
    place = (mi.Point2f(pixel % SIZE, pixel // SIZE) + offset) * (2 / SIZE) - 1
    values = tracing.traced(world, sampler, place, camera, like_cycles)
    dr.eval(values)
    return np.nan_to_num(np.stack([value.numpy() for value in values]).reshape(-1, SIZE, SIZE, spp), copy=False)


def write(path, planes):
    channels = dict(zip(CHANNELS, planes.clip(-1, 6e4).astype(np.float16), strict=True))
    OpenEXR.File({"compression": OpenEXR.NO_COMPRESSION}, channels).write(str(path))


def render(folder, count, first=0):
    mi.set_variant("llvm_ad_rgb")
    folder.mkdir(parents=True, exist_ok=True)
    for view in range(first, first + count):
        reference = folder / f"{view:05}.reference.exr"
        if reference.exists():
            continue
        rng = np.random.default_rng(view)
        traced = samples(tracing.repeatable_scene(rng, intricate=False), rng)
        for spp in NOISY_SPP:
            write(folder / f"{view:05}.{spp}spp.exr", traced[..., :spp].mean(3))
        write(reference.with_suffix(".partial"), traced[..., NOISY_SPP[-1] :].mean(3))
        reference.with_suffix(".partial").replace(reference)


if __name__ == "__main__":
    render(Path(sys.argv[1]), *map(int, sys.argv[2:]))
