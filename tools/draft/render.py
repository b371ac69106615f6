"""Renders seeded training views: `python tools/draft/render.py FOLDER COUNT [FIRST]`.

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

SIZE = 128
NOISY_SPP, REFERENCE_SPP = (1, 2, 4, 8, 16), 48
MIRROR_BOUNCES = 3
CHANNELS = [*"RGB", *(f"albedo.{c}" for c in "RGB"), *(f"normal.{c}" for c in "XYZ")]


def opaque(value):
    """A number or vector that is not compiled into the kernel."""
    if np.ndim(value):
        return mi.Vector3f(*map(opaque, value))
    return dr.opaque(mi.Float, float(value))


def camera_rays(sampler, spp, camera, filter_sigma):
    """The pixel filter is sampled, as in Cycles, so neighbours share no noise. A sigma of 0 is a box."""
    origin, axes, lens = camera
    (right, up, back), (half_width, aperture, focus) = map(opaque, axes), map(opaque, lens)
    pixel, drawn, sigma = dr.arange(mi.UInt32, SIZE * SIZE * spp) // spp, sampler.next_2d(), opaque(filter_sigma)
    offset = dr.select(sigma > 0, 0.5 + sigma * mi.warp.square_to_std_normal(drawn), drawn)
    film = ((mi.Point2f(pixel % SIZE, pixel // SIZE) + offset) * (2 / SIZE) - 1) * half_width
    disk = mi.warp.square_to_uniform_disk(sampler.next_2d()) * aperture
    shift = right * disk.x + up * disk.y
    direction = dr.normalize((right * film.x - up * film.y - back) * focus - shift)
    return mi.RayDifferential3f(mi.Point3f(opaque(origin) + shift), direction)


def guides(world, sampler, ray, like_cycles):
    """At the first hit, as Mitsuba gives them; or, like Cycles, behind mirrors and glass and with the sky's colour."""
    follow, tint, active = opaque(like_cycles) > 0, mi.Color3f(1), mi.Bool(True)
    albedo, normal = mi.Color3f(0), mi.Vector3f(0)
    for bounce in range(MIRROR_BOUNCES + 1):
        hit = world.ray_intersect(ray, active)
        found, bsdf = active & hit.is_valid(), hit.bsdf()
        onward = found & follow & mi.has_flag(bsdf.flags(), mi.BSDFFlags.Delta) & (bounce < MIRROR_BOUNCES)
        sky = dr.minimum(world.environment().eval(hit, active & ~found & follow), 1)
        albedo[active & ~onward] = tint * dr.select(found, bsdf.eval_diffuse_reflectance(hit, found), sky)
        normal[found & ~onward] = dr.select(follow, dr.mulsign(hit.sh_frame.n, hit.wi.z), hit.sh_frame.n)
        context = mi.BSDFContext(mi.TransportMode.Importance)
        drawn, weight = bsdf.sample(context, hit, sampler.next_1d(), sampler.next_2d(), onward)
        ray, tint, active = hit.spawn_ray(hit.to_world(drawn.wo)), tint * weight, onward
    return albedo, normal


def samples(world, rng):
    """(channel, height, width, sample), from a random camera and with a random renderer's habits."""
    spp, camera, like_cycles = NOISY_SPP[-1] + REFERENCE_SPP, scenes.camera(rng), rng.random() < 0.6
    sampler = mi.load_dict({"type": "independent"})
    sampler.seed(dr.opaque(mi.UInt32, int(rng.integers(1 << 31))), SIZE * SIZE * spp)
    ray = camera_rays(sampler, spp, camera, rng.choice([0, 0.42, rng.uniform(0.3, 0.55)]))
    color = mi.load_dict({"type": "path", "max_depth": 6, "rr_depth": 3}).sample(world, sampler, ray)[0]
    albedo, normal = guides(world, sampler, ray, like_cycles)
    values = [*color, *albedo, *(dr.dot(normal, opaque(axis)) for axis in (camera[1] if like_cycles else np.eye(3)))]
    dr.eval(values)
    return np.nan_to_num(np.stack([value.numpy() for value in values]).reshape(-1, SIZE, SIZE, spp), copy=False)


def repeatable_scene(rng):
    """A scene that is built on several threads renders a little differently from run to run."""
    threads = dr.thread_count()
    dr.set_thread_count(1)
    world = scenes.scene(rng)
    dr.set_thread_count(threads)
    return world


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
        traced = samples(repeatable_scene(rng), rng)
        for spp in NOISY_SPP:
            write(folder / f"{view:05}.{spp}spp.exr", traced[..., :spp].mean(3))
        write(reference.with_suffix(".partial"), traced[..., NOISY_SPP[-1] :].mean(3))
        reference.with_suffix(".partial").replace(reference)


if __name__ == "__main__":
    render(Path(sys.argv[1]), *map(int, sys.argv[2:]))
