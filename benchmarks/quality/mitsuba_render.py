"""Renders a Mitsuba scene, splatting one set of samples through every pixel filter.

python mitsuba_render.py FOLDER SCENE
"""

import sys
from pathlib import Path

import cases
import drjit as dr
import mitsuba as mi
import mitsuba_scenes
import numpy as np
from cases import HEIGHT, WIDTH

SAMPLES_PER_PASS = 64
MAX_DEPTH = 7
OWN_FILTERS = {"wide": {"type": "gaussian", "stddev": 1}}


def render_missing(folder, scene):
    mi.set_variant("llvm_ad_rgb")
    objects = getattr(mitsuba_scenes, scene.name)(np.random.default_rng(0))
    world = mi.load_dict({"type": "scene"} | {f"object{n}": item for n, item in enumerate(objects)})
    for label, spp, seed in cases.missing(folder, scene):
        for name, film in render(world, spp, seed, guides=label != cases.REFERENCE).items():
            planes = np.split(film, film.shape[2] // 3, 2)
            images = dict(zip(("color", "albedo", "normal"), planes, strict=False))
            cases.save(cases.path(folder, scene.name, name, label), spp, **images)


def render(world, spp, seed, guides):
    """For each filter, an image whose channels are the colour and then the guides."""
    integrator = mi.load_dict({"type": "path", "max_depth": MAX_DEPTH})
    filters = {name: mi.load_dict(OWN_FILTERS.get(name, {"type": name})) for name in cases.FILTERS["mitsuba"]}
    sums = dict.fromkeys(filters, 0.0)
    for done in range(0, spp, SAMPLES_PER_PASS):
        position, values = trace(world, integrator, min(SAMPLES_PER_PASS, spp - done), (seed << 20) + done, guides)
        for name, rfilter in filters.items():
            block = mi.ImageBlock([WIDTH, HEIGHT], [0, 0], len(values) + 1, rfilter, border=False, coalesce=True)
            block.put(position, [*values, mi.Float(1)])
            sums[name] += np.array(block.tensor(), np.float64)
    # As in Mitsuba's films: divided by the sum of the weights, unless that is zero.
    return {name: total[..., :-1] / np.where(total[..., -1:], total[..., -1:], 1) for name, total in sums.items()}


def trace(world, integrator, spp, seed, guides):
    """The film position and channel values of `spp` paths through each pixel."""
    sampler = mi.load_dict({"type": "independent"})
    sampler.seed(seed, WIDTH * HEIGHT * spp)
    pixel = dr.arange(mi.UInt32, WIDTH * HEIGHT * spp) % (WIDTH * HEIGHT)
    position = mi.Point2f(pixel % WIDTH, pixel // WIDTH) + sampler.next_2d()
    on_film = position / mi.ScalarVector2f(WIDTH, HEIGHT)
    ray, weight = world.sensors()[0].sample_ray_differential(0, 0.5, on_film, sampler.next_2d())
    values = [*(weight * integrator.sample(world, sampler, ray)[0])]
    if guides:  # what the aov integrator calls albedo and sh_normal
        hit = world.ray_intersect(ray)
        found = hit.is_valid()
        values.extend(dr.select(found, hit.bsdf().eval_diffuse_reflectance(hit, found), 0))
        values.extend(dr.select(found, hit.sh_frame.n, 0))
    dr.eval(position, values)
    return position, values


if __name__ == "__main__":
    folder, name = sys.argv[1:]
    render_missing(Path(folder), cases.scene_named(name))
