"""Random triangle meshes and textures, in numpy. Shapes are about two units across, around the origin."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial.transform import Rotation

TEXELS = 128


class Mesh(NamedTuple):
    points: np.ndarray
    uv: np.ndarray
    faces: np.ndarray

    def placed(self, centre, size, rotation=None):
        points = self.points * size
        return self._replace(points=(points if rotation is None else rotation.apply(points)) + centre)


def joined(meshes):
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes])
    points, uv, _ = zip(*meshes, strict=True)
    faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(*map(np.concatenate, (points, uv, faces)))


def surface(function, rows, columns):
    """`function` takes u and v in 0..1 to x, y and z."""
    u, v = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    corner = np.arange(u.size).reshape(u.shape)[:-1, :-1].reshape(-1, 1)
    faces = np.concatenate([corner + np.array([0, 1, columns + 2]), corner + np.array([0, columns + 2, columns + 1])])
    return Mesh(np.stack(function(u, v), -1).reshape(-1, 3), np.stack([u, v], -1).reshape(-1, 2), faces)


def square():
    """It faces +z."""
    return surface(lambda u, v: (2 * u - 1, 2 * v - 1, 0 * u), 1, 1)


def box(_rng=None):
    turns = [(0, 0), (0, 90), (0, 180), (0, 270), (90, 0), (270, 0)]
    rotations = [Rotation.from_euler("xy", turn, degrees=True) for turn in turns]
    return joined([square().placed(rotation.apply([0, 0, 1]), 1, rotation) for rotation in rotations])


def blob(rng):
    """From a sphere to a rounded, lobed or fluted body."""
    power, lobes, depth = rng.choice([1, 1, 0.3, 0.6]), rng.integers(1, 7, 2), rng.choice([0, 0, 0.08, 0.25])

    def point(u, v):
        around, down = 2 * np.pi * u, np.pi * (0.001 + 0.998 * v)
        radius = 1 + depth * np.sin(lobes[0] * around) * np.sin(lobes[1] * down) * np.sin(down)
        unit = np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)])
        return radius * np.sign(unit) * np.abs(unit) ** power

    return surface(point, 20, 32)


def ring(rng):
    thickness = rng.uniform(0.03, 0.35)

    def point(u, v):
        reach = 1 + thickness * np.cos(2 * np.pi * v)
        return reach * np.cos(2 * np.pi * u), reach * np.sin(2 * np.pi * u), thickness * np.sin(2 * np.pi * v)

    return surface(point, 10, 32)


def fence(rng):
    count = rng.integers(3, 14)
    bar, size = box(), [rng.uniform(0.05, 0.6) / count, 1, rng.uniform(0.02, 0.2)]
    return joined([bar.placed([x, 0, 0], size) for x in np.linspace(-1, 1, count)])


def foliage(rng):
    """Loose leaves, or the strands of a tuft."""
    strands = rng.random() < 0.5
    count = rng.integers(200, 1500) if strands else rng.integers(30, 300)
    roots = rng.normal(0, 0.4, (count, 1, 3))
    points = roots + rng.normal(0, rng.uniform(0.005, 0.02) if strands else rng.uniform(0.05, 0.15), (count, 3, 3))
    if strands:
        points[:, 0] += roots[:, 0] + rng.normal([0, -0.2, 0], 0.15, (count, 3))
    return Mesh(points.reshape(-1, 3), rng.random((3 * count, 2)), np.arange(3 * count).reshape(-1, 3))


def fur(rng):
    """A ball with strands that are thinner than a pixel."""
    count, length, width = rng.integers(1500, 6000), rng.uniform(0.2, 0.9), rng.uniform(0.004, 0.02)
    outward = rng.normal(size=(count, 1, 3))
    outward /= np.linalg.norm(outward, axis=2, keepdims=True)
    points = 0.7 * outward + rng.normal(0, width, (count, 3, 3))
    points[:, 0] += length * (outward[:, 0] + rng.normal([0, -rng.random(), 0], rng.uniform(0.05, 0.4), (count, 3)))
    uv = np.repeat(rng.random((count, 2)) * rng.choice([0.01, 0.03, 1]), 3, 0)
    strands = Mesh(points.reshape(-1, 3), uv, np.arange(3 * count).reshape(-1, 3))
    return joined([blob(rng).placed(0, 0.7), strands])


def clouds(rng, channels=1):
    """Tileable noise in 0..1, from smooth to grainy."""
    frequency = np.hypot(*np.meshgrid(np.fft.rfftfreq(TEXELS) * rng.choice([1, 1, 6]), np.fft.fftfreq(TEXELS)))
    spectrum = np.fft.rfft2(rng.normal(size=(channels, TEXELS, TEXELS))) * (frequency + 0.01) ** -rng.uniform(0.7, 2.2)
    field = np.moveaxis(np.fft.irfft2(spectrum), 0, 2)
    return np.clip((field - field.mean()) / field.std() * rng.choice([0.2, 0.3, 1.5]) + 0.5, 0, 1)


def pattern(rng):
    """A tileable mix in 0..1, with one or three channels."""
    y, x = np.indices((TEXELS, TEXELS, 1))[:2]
    cell, channels = 2 ** rng.integers(2, 6), rng.choice([1, 3])
    match rng.integers(6):
        case 0:
            return (x // cell + y // cell) % 2
        case 1:
            return (x % cell < rng.integers(1, cell)) | (y % cell < rng.integers(0, 3))
        case 2:
            return rng.random((TEXELS, TEXELS, channels))[y[..., 0] // cell, x[..., 0] // cell]
        case 3:
            seeds = rng.random((TEXELS, TEXELS)) < 1 / cell**2 + 1e-3
            nearest = ndimage.distance_transform_edt(~seeds, return_distances=False, return_indices=True)
            return rng.random((TEXELS, TEXELS, channels))[tuple(nearest)]
    return clouds(rng, channels)


def dapples(rng):
    """Light as it falls through leaves, blinds or rippled water, with a mean of about one."""
    match rng.integers(3):
        case 0:
            light = clouds(rng) > rng.uniform(0.5, 0.7)
        case 1:
            light = pattern(rng)
        case _:
            light = 1 / (abs(clouds(rng) - 0.5) + 0.03)
    return np.broadcast_to(light / (light.mean() + 0.02), (TEXELS, TEXELS, 3))


def colour(rng):
    return np.clip(rng.uniform(0.15, 1) * (1 - rng.choice([0.08, 0.4, 0.97]) * rng.random(3) ** 0.7), 0.01, 0.92)


def texture(rng):
    first = colour(rng)
    second = [first, first * rng.uniform(0.05, 0.7), colour(rng) * rng.uniform(0.1, 1)][rng.integers(3)]
    return first + (second - first) * pattern(rng)
