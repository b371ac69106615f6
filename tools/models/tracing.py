"""Traces paths through a scene from a random camera, and gives each sample's colour and guides."""

import drjit as dr
import mitsuba as mi
import numpy as np
import scenes

MIRROR_BOUNCES = 3


def opaque(value):
    """A number or vector that is not compiled into the kernel."""
    if np.ndim(value):
        return mi.Vector3f(*map(opaque, value))
    return dr.opaque(mi.Float, float(value))


def camera_rays(sampler, place, camera):
    """`place` runs from -1 to 1 across the film."""
    origin, axes, lens = camera
    (right, up, back), (half_width, aperture, focus) = map(opaque, axes), map(opaque, lens)
    place = place * half_width
    disk = mi.warp.square_to_uniform_disk(sampler.next_2d()) * aperture
    shift = right * disk.x + up * disk.y
    direction = dr.normalize((right * place.x - up * place.y - back) * focus - shift)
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


def seeded_sampler(rng, count):
    sampler = mi.load_dict({"type": "independent"})
    sampler.seed(dr.opaque(mi.UInt32, int(rng.integers(1 << 31))), count)
    return sampler


def filtered(drawn, sigma, within_box):
    """Cycles draws its samples from the pixel filter, which leaves the noise independent. A sigma of 0 is a box."""
    return dr.select(opaque(sigma) > 0, 0.5 + opaque(sigma) * mi.warp.square_to_std_normal(drawn), within_box)


def traced(world, sampler, place, camera, like_cycles):
    """The nine channels of colour, albedo and normal."""
    ray = camera_rays(sampler, place, camera)
    color = mi.load_dict({"type": "path", "max_depth": 6, "rr_depth": 3}).sample(world, sampler, ray)[0]
    albedo, normal = guides(world, sampler, ray, like_cycles)
    return [*color, *albedo, *(dr.dot(normal, opaque(axis)) for axis in (camera[1] if like_cycles else np.eye(3)))]


def repeatable_scene(rng, intricate):
    """A scene that is built on several threads renders a little differently from run to run."""
    threads = dr.thread_count()
    dr.set_thread_count(1)
    world = scenes.scene(rng, intricate)
    dr.set_thread_count(threads)
    return world
