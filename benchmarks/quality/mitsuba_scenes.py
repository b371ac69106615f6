"""The Mitsuba scenes, each a function from a random generator to a list of objects. Y is up."""

import mitsuba as mi
import numpy as np
from cases import HEIGHT, WIDTH

GLASS = {"type": "dielectric"}


def rgb(value):
    return {"type": "rgb", "value": np.broadcast_to(value, 3).tolist()}


def matte(color):
    return {"type": "diffuse", "reflectance": color if isinstance(color, dict) else rgb(color)}


def plastic(color):
    return {"type": "roughplastic", "diffuse_reflectance": rgb(color), "alpha": 0.15}


def metal(element, roughness):
    return {"type": "roughconductor", "material": element, "alpha": roughness}


def checks(first, second, repeats):
    scale = mi.ScalarTransform4f().scale([repeats, repeats, 1])
    return {"type": "checkerboard", "color0": rgb(first), "color1": rgb(second), "to_uv": scale}


def mosaic(rng, color, tiles):
    texels = np.multiply(color, rng.uniform(0.35, 1, (tiles, tiles, 1)) * rng.uniform(0.8, 1, (tiles, tiles, 3)))
    return {"type": "bitmap", "bitmap": mi.Bitmap(texels.astype(np.float32)), "raw": True, "filter_type": "nearest"}


def camera(origin, target, fov, aperture=0):
    lens = {"type": "perspective"}
    if aperture:
        distance = float(np.linalg.norm(np.subtract(target, origin)))
        lens = {"type": "thinlens", "aperture_radius": aperture, "focus_distance": distance}
    pose = mi.ScalarTransform4f().look_at(origin, target, [0, 1, 0])
    return lens | {"fov": fov, "to_world": pose, "film": {"type": "hdrfilm", "width": WIDTH, "height": HEIGHT}}


def panel(centre, facing, half_size, **parts):
    up = [0, 0, 1] if facing[1] else [0, 1, 0]
    pose = mi.ScalarTransform4f().look_at(centre, np.add(centre, facing).tolist(), up).scale([*half_size, 1])
    return {"type": "rectangle", "to_world": pose, **parts}


def lamp(centre, facing, half_size, radiance):
    return panel(centre, facing, half_size, emitter={"type": "area", "radiance": rgb(radiance)})


def box(centre, half_size, bsdf, turn=0):
    pose = mi.ScalarTransform4f().translate(centre).rotate([0, 1, 0], turn).scale(half_size)
    return {"type": "cube", "to_world": pose, "bsdf": bsdf}


def ball(centre, radius, bsdf):
    return {"type": "sphere", "center": [float(x) for x in centre], "radius": float(radius), "bsdf": bsdf}


def room(rng):
    """An interior lit by a window, with a table and a shelf of books."""
    wood = matte([0.45, 0.25, 0.1])
    books = [
        box([x, 1.52 + height, -1.85], [0.04, height, 0.1], matte(rng.uniform(0.05, 0.8, 3)))
        for x, height in zip(np.arange(-0.9, 1, 0.1).tolist(), rng.uniform(0.1, 0.2, 19).tolist(), strict=True)
    ]
    return [
        camera([0.6, 1.35, 2.8], [-0.1, 0.95, -1], 60),
        lamp([-1.99, 1.5, -0.3], [1, 0, 0], [0.5, 0.45], [20, 19, 17]),
        panel([0, 0, 0], [0, 1, 0], [2, 3], bsdf=matte(checks([0.6, 0.55, 0.5], [0.2, 0.2, 0.25], 8))),
        panel([0, 2.5, 0], [0, -1, 0], [2, 3], bsdf=matte(0.75)),
        panel([0, 1.25, -2], [0, 0, 1], [2, 1.25], bsdf=matte([0.7, 0.68, 0.6])),
        panel([0, 1.25, 3], [0, 0, -1], [2, 1.25], bsdf=matte(0.7)),
        panel([-2, 1.25, 0], [1, 0, 0], [3, 1.25], bsdf=matte(0.7)),
        panel([2, 1.25, 0], [-1, 0, 0], [3, 1.25], bsdf=matte([0.25, 0.5, 0.55])),
        box([0, 0.72, -0.3], [0.7, 0.03, 0.45], wood),
        *[box([x, 0.35, z], [0.035, 0.35, 0.035], wood) for x in (-0.62, 0.62) for z in (-0.68, 0.08)],
        box([0, 1.5, -1.85], [1.05, 0.02, 0.15], wood),
        *books,
        ball([-0.25, 0.93, -0.3], 0.18, metal("Cu", 0.2)),
        box([0.3, 0.87, -0.2], [0.12] * 3, plastic([0.1, 0.4, 0.1]), 30),
        ball([1.3, 0.35, -0.9], 0.35, plastic([0.7, 0.1, 0.08])),
    ]


def sky(rng):
    """A noiseless sky, with one small noisy cluster away from the centre."""
    cluster = [
        ball(rng.normal([2.1, -1.3, 0], 0.23), rng.uniform(0.12, 0.22), matte(rng.uniform(0.3, 0.9, 3)))
        for _ in range(30)
    ]
    return [
        camera([0, 0, 9], [0, 0, 0], 42),
        {"type": "constant", "radiance": rgb([0.25, 0.42, 0.75])},
        lamp([7, 4, 5], [-1, -1, -1], [1.5, 1.5], [22, 17, 10]),
        *cluster,
    ]


def glassware(rng):
    """Clear and frosted glass with caustics, before a finely tiled wall."""
    return [
        camera([0, 1.5, 4], [0, 0.45, 0], 42),
        lamp([-2.5, 3.5, 1.5], [2.5, -3.5, -1.5], [1.1, 1.1], [9, 8.5, 7.5]),
        {"type": "constant", "radiance": rgb([0.12, 0.14, 0.18])},
        panel([0, 0, 0], [0, 1, 0], [5, 5], bsdf=matte([0.6, 0.58, 0.52])),
        panel([0, 2, -1.5], [0, 0, 1], [3, 3], bsdf=matte(mosaic(rng, [0.3, 0.6, 0.85], 72))),
        ball([-0.85, 0.5, 0.1], 0.5, GLASS),
        box([0.2, 0.551, -0.3], [0.25, 0.55, 0.25], GLASS, 35),
        ball([1, 0.36, 0.4], 0.36, {"type": "roughdielectric", "alpha": 0.15}),
        *[ball([x, 0.11, rng.uniform(0.8, 1.2)], 0.11, plastic(rng.uniform(0, 0.8, 3))) for x in (-0.4, 0, 0.4)],
    ]


def arcade(rng):
    """A hall of pillars on a mosaic floor, through a wide-open lens."""
    stone = matte([0.7, 0.62, 0.5])
    return [
        camera([0.4, 1, 5], [-0.1, 0.6, 1.5], 55, aperture=0.09),
        *[lamp([0, 2.99, z], [0, -1, 0], [0.4, 0.4], [22, 19, 15]) for z in (3, -1, -5)],
        panel([0, 0, 0], [0, 1, 0], [8, 8], bsdf=matte(mosaic(rng, [0.85, 0.7, 0.55], 220))),
        panel([0, 3, 0], [0, -1, 0], [2.5, 8], bsdf=stone),
        panel([0, 1.5, -8], [0, 0, 1], [2.5, 1.5], bsdf=stone),
        panel([-2.5, 1.5, 0], [1, 0, 0], [8, 1.5], bsdf=matte([0.6, 0.2, 0.15])),
        panel([2.5, 1.5, 0], [-1, 0, 0], [8, 1.5], bsdf=matte([0.2, 0.3, 0.55])),
        *[box([x, 1.5, z], [0.16, 1.5, 0.16], stone) for x in (-1.4, 1.4) for z in range(-6, 4, 2)],
        ball([-0.35, 0.45, 1.4], 0.45, matte(checks([0.8, 0.8, 0.7], [0.05, 0.2, 0.1], 12))),
        ball([0.7, 0.35, -1], 0.35, metal("Au", 0.25)),
        ball([0.7, 0.45, 3.5], 0.15, plastic([0.7, 0.1, 0.3])),
    ]


def garden(rng):
    """A low sun through leaves, which dapples a wall and the ground, with a string of small lamps and a glass ball."""
    leaves = [
        panel(rng.uniform([-6, 2.8, -0.5], [-2.8, 4.5, 4.5]).tolist(), rng.normal(size=3).tolist(), [0.06, 0.1])
        for _ in range(1300)
    ]
    bulbs = [
        ball([x, 1.35 + 0.12 * x * x, -0.9], 0.02, matte(0))
        | {"emitter": {"type": "area", "radiance": rgb([60, 40, 18])}}
        for x in np.arange(-1.6, 1.7, 0.4)
    ]
    return [
        camera([0.3, 1.3, 4], [0, 0.7, 0], 48),
        {"type": "directional", "direction": [0.7, -0.75, -0.5], "irradiance": rgb([3, 2.6, 2])},
        {"type": "constant", "radiance": rgb([0.15, 0.19, 0.27])},
        panel([0, 0, 0], [0, 1, 0], [8, 8], bsdf=matte([0.55, 0.52, 0.45])),
        panel([0, 1.5, -1.5], [0, 0, 1], [4, 1.5], bsdf=matte([0.75, 0.62, 0.55])),
        box([-0.9, 0.3, 0.2], [0.45, 0.3, 0.3], matte(mosaic(rng, [0.6, 0.35, 0.2], 12)), 20),
        ball([0.8, 0.4, 0.5], 0.4, GLASS),
        *leaves,
        *bulbs,
    ]
