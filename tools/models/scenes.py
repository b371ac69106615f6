"""Random Mitsuba scenes. All have the same plugins in the same order, so that one compiled kernel renders them."""

import mitsuba as mi
import numpy as np
import shapes
from scipy.spatial.transform import Rotation

SHAPES = [shapes.box] * 4 + [shapes.blob] * 4 + [shapes.ring, shapes.fence, shapes.foliage]
LAMPS = 3
WALL_MATERIALS = 6
"""The first so many materials suit a wall."""


def log_uniform(rng, low, high, size=None):
    return np.exp(rng.uniform(np.log(low), np.log(high), size))


def bitmap(texels):
    return {"type": "bitmap", "bitmap": mi.Bitmap(np.ascontiguousarray(texels, np.float32)), "raw": True}


def rgb(value):
    return {"type": "rgb", "value": [float(x) for x in value]}


def light_colour(rng):
    return np.exp(rng.normal(0, rng.choice([0.05, 0.15, 0.2, 0.6]), 3))


def materials(rng):
    def matte():
        return {"type": "diffuse", "reflectance": bitmap(shapes.texture(rng))}

    def glossy(metallic):
        finish = {"roughness": float(rng.uniform(0.1, 0.6)), "metallic": metallic}
        return {"type": "principled", "base_color": bitmap(shapes.texture(rng)), **finish}

    slopes = (shapes.clouds(rng, 3) - 0.5) * rng.choice([0, 0.15, 0.4]) * [1, 1, 0] + [0.5, 0.5, 1]
    opaque = [matte(), matte(), matte(), glossy(0.01), glossy(0.01)]
    opaque += [{"type": "normalmap", "normalmap": bitmap(slopes), "bsdf": matte()}, glossy(0.99)]
    opaque += [{"type": "conductor", "specular_reflectance": rgb(shapes.colour(rng) ** 0.4)}]
    glass = {"specular_transmittance": rgb(shapes.colour(rng) ** rng.choice([0.01, 0.3]))}
    clear = [{"type": "dielectric", **glass}, {"type": "roughdielectric", "alpha": float(rng.uniform(0.05, 0.3))}]
    return [*({"type": "twosided", "bsdf": bsdf} for bsdf in opaque), *clear]


def mesh(parts, **plugins):
    points, uv, faces = shapes.joined(parts)
    properties = mi.Properties()
    for name, plugin in plugins.items():
        properties[name] = mi.load_dict(plugin)
    made = mi.Mesh("mesh", len(points), len(faces), properties, has_vertex_normals=True, has_vertex_texcoords=True)
    buffers = mi.traverse(made)
    buffers["vertex_positions"] = points.ravel().astype(np.float32)
    buffers["vertex_texcoords"] = uv.ravel().astype(np.float32)
    buffers["faces"] = faces.ravel().astype(np.uint32)
    buffers.update()
    return made


def facing(direction):
    return Rotation.align_vectors([direction], [[0, 0, 1]])[0]


def walls(rng, indoors):
    """A floor at y = 0, and some or all of the other sides of a room."""
    found = [shapes.square().placed(0, 5 if indoors else rng.choice([3, 8, 30]), facing([0, 1, 0]))]
    for side in np.array([[1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 1e-3, -1], [0, 1, 0]]):
        if rng.random() < (0.92 if indoors else 0.15):
            found.append(shapes.square().placed(side * 5, 5.2, facing(-side)))
    return [wall._replace(uv=wall.uv * log_uniform(rng, 1, 14)) for wall in found]


def furniture(rng, kinds):
    size = log_uniform(rng, 0.12, 0.7) * (log_uniform(rng, 0.15, 2, 3) if rng.random() < 0.4 else np.ones(3))
    upright = rng.random() < 0.7
    rotation = Rotation.from_euler("y", rng.uniform(0, 7)) if upright else Rotation.random(random_state=rng)
    centre = [rng.uniform(-2.6, 2.6), size[1] if upright else rng.uniform(0, 2), rng.uniform(-2.6, 2.6)]
    item = kinds[rng.integers(len(kinds))](rng).placed(centre, size, rotation)
    return item._replace(uv=item.uv * log_uniform(rng, 0.15, 2))


def lamp(rng, power):
    """A panel that faces the middle or anywhere, or a glowing body among the furniture."""
    size = log_uniform(rng, 0.08, 1.3)
    if rng.random() < 0.2:
        size, power = size / 4, power / 12
        body = shapes.blob(rng).placed(rng.uniform([-2, 0.3, -2], [2, 2, 2]), size)
    else:
        centre = rng.uniform([-4, 1.5, -4], [4, 4.3, 4])
        body = shapes.square().placed(centre, size, facing(-centre if rng.random() < 0.8 else rng.normal(size=3)))
    radiance = rgb(light_colour(rng) * power * 6 / size**2)
    weight = float(power ** rng.choice([0.3, 1]))
    return mesh([body], emitter={"type": "area", "radiance": radiance, "sampling_weight": weight})


def bulbs(rng):
    """Lamps that are seen directly, from a fraction of a pixel to a few pixels across. Half of the scenes hide them."""
    centres = rng.uniform([-2.6, 0.1, -2.6], [2.6, 2.2, 2.6], (rng.integers(2, 30), 3))
    shown = rng.random() < 0.5
    bodies = [
        shapes.box().placed(centre - [0, 0 if shown else 12, 0], log_uniform(rng, 0.004, 0.06)) for centre in centres
    ]
    radiance = rgb(light_colour(rng) * log_uniform(rng, 1, 100))
    return mesh(bodies, emitter={"type": "area", "radiance": radiance, "sampling_weight": 0.4 if shown else 1e-3})


def projector(rng):
    """It throws fine patterns of light on two scenes in five."""
    power = log_uniform(rng, 0.5, 20) if rng.random() < 0.4 else 1e-6
    origin = rng.uniform([-3.5, 2.5, -3.5], [3.5, 4.5, 3.5])
    texels = np.indices((256, 256)) * rng.uniform(0.25, 1)
    return {
        "type": "projector",
        "irradiance": bitmap(shapes.dapples(rng)[tuple(texels.astype(int) % shapes.TEXELS)] * light_colour(rng)),
        "scale": float(power * 4),
        "fov": float(rng.uniform(50, 110)),
        "to_world": mi.ScalarTransform4f().look_at(origin.tolist(), rng.normal(0, 0.5, 3).tolist(), [0.1, 1, 0.1]),
        "sampling_weight": float(power**0.5),
    }


def sky(rng, indoors):
    height = np.linspace(1, -1, 64)[:, None, None]
    zenith, horizon = light_colour(rng), light_colour(rng) * rng.uniform(0.3, 2)
    texels = (horizon + (zenith - horizon) * np.abs(height)) * (1 + rng.choice([0, 0, 1]) * shapes.clouds(rng)[:64])
    if rng.random() < 0.3:
        texels[rng.integers(5, 28), rng.integers(1, 127)] += light_colour(rng) * log_uniform(rng, 300, 6000)
    strength = log_uniform(rng, 0.01, 0.8)
    weight = float(strength * (0.3 if indoors else 1) + 0.03)
    return {"type": "envmap", "bitmap": bitmap(texels * strength)["bitmap"], "sampling_weight": weight}


def scene(rng, intricate):
    """An `intricate` scene may also have fur, small lamps and dappled light."""
    indoors, surfaces = rng.random() < 0.45, materials(rng)
    parts = [[shapes.square().placed([0, -9, 0], 1e-3)] for _ in surfaces]  # no mesh may be empty
    for wall in walls(rng, indoors):
        parts[rng.integers(WALL_MATERIALS)].append(wall)
    for _ in range(int(rng.uniform(10, 70))):
        parts[rng.integers(len(parts))].append(furniture(rng, SHAPES + [shapes.fur] * intricate))
    objects = [mesh(its, bsdf=bsdf) for its, bsdf in zip(parts, surfaces, strict=True)]
    objects += [lamp(rng, power) for power in (1, *log_uniform(rng, 0.003, 1, LAMPS - 1))]
    objects += [bulbs(rng), projector(rng)] if intricate else []
    named = {f"object{n:02}": item for n, item in enumerate([*objects, sky(rng, indoors)])}
    return mi.load_dict({"type": "scene"} | named, parallel=False, optimize=False)


def camera(rng):
    """Its place, the rows right, up and back, and its lens: half the film's width, aperture and focal distance."""
    angle, reach = rng.uniform(0, 7), rng.uniform(3.8, 4.9)
    origin = np.array([reach * np.cos(angle), rng.uniform(0.4, 3.2), reach * np.sin(angle)])
    back = origin - rng.normal([0, 0.6, 0], [0.9, 0.35, 0.9])
    right = np.cross([rng.normal(0, 0.1), 1, 0], back)
    axes = np.array([right, np.cross(back, right), back])
    aperture = log_uniform(rng, 0.02, 0.16) * (rng.random() < 0.3)
    lens = rng.uniform(0.2, 0.65), aperture, np.linalg.norm(back) * rng.uniform(0.6, 1.1)
    return origin, axes / np.linalg.norm(axes, axis=1, keepdims=True), lens
