"""The Cycles scenes, each a function that fills Blender's empty scene from a random generator. Z is up."""

import bpy
import numpy as np
from mathutils import Vector

STRAND_POINTS = 5


def material(color, roughness=0.6, metallic=0, transmission=0, grain=0):
    """`grain` is the frequency of a cellular pattern that darkens the colour."""
    made = bpy.data.materials.new("material")
    nodes, links = made.node_tree.nodes, made.node_tree.links
    inputs = nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*color, 1)
    inputs["Roughness"].default_value = roughness
    inputs["Metallic"].default_value = metallic
    inputs["Transmission Weight"].default_value = transmission
    if grain:
        cells, ramp = nodes.new("ShaderNodeTexVoronoi"), nodes.new("ShaderNodeValToRGB")
        cells.inputs["Scale"].default_value = grain
        for stop, shade in zip(ramp.color_ramp.elements, (0.1, 1), strict=True):
            stop.color = (*np.multiply(color, shade), 1)
        links.new(nodes.new("ShaderNodeNewGeometry").outputs["Position"], cells.inputs["Vector"])
        links.new(cells.outputs["Color"], ramp.inputs[0])
        links.new(ramp.outputs["Color"], inputs["Base Color"])
    return made


def place(data, location=(0, 0, 0), target=None):
    item = bpy.data.objects.new(data.name, data)
    item.location = location
    if target:
        item.rotation_euler = (Vector(target) - Vector(location)).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(item)
    return item


def camera(location, target, lens_mm, f_stop=None):
    data = bpy.data.cameras.new("camera")
    data.lens = lens_mm
    if f_stop:
        data.dof.use_dof, data.dof.aperture_fstop = True, f_stop
        data.dof.focus_distance = (Vector(target) - Vector(location)).length
    bpy.context.scene.camera = place(data, location, target)


def lamp(location, target, size, watts, color=(1, 1, 1)):
    data = bpy.data.lights.new("lamp", "AREA")
    data.size, data.energy, data.color = size, watts, color
    place(data, location, target)


def ambient(color):
    world = bpy.context.scene.world = bpy.data.worlds.new("world")
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*color, 1)


def ball(centre, radius, surface):
    bpy.ops.mesh.primitive_uv_sphere_add(radius=radius, location=centre)
    bpy.ops.object.shade_smooth()
    bpy.context.object.data.materials.append(surface)


def box(centre, half_size, surface):
    bpy.ops.mesh.primitive_cube_add(location=centre, scale=half_size)
    bpy.context.object.data.materials.append(surface)


def furry_ball(rng, centre, radius, color, strands, length, sag):
    surface = material(color, 0.45)
    ball(centre, radius, surface)
    outward = rng.normal(size=(strands, 1, 3))
    outward /= np.linalg.norm(outward, axis=2, keepdims=True)
    along = np.linspace(0, 1, STRAND_POINTS)[:, None]
    bend = rng.normal(0, 0.3, (strands, 1, 3)) - (0, 0, sag)
    lengths = length * rng.uniform(0.4, 1, (strands, 1, 1))
    points = np.add(centre, radius * outward + lengths * (outward * along + bend * along**2))
    fur = bpy.data.hair_curves.new("fur")
    fur.add_curves([STRAND_POINTS] * strands)
    fur.attributes["position"].data.foreach_set("vector", points.ravel())
    radii = np.tile(np.linspace(0.006, 0.002, STRAND_POINTS), strands)
    fur.attributes.new("radius", "FLOAT", "POINT").data.foreach_set("value", radii)
    fur.materials.append(surface)
    place(fur)


def furball(rng):
    """Long ginger fur on a transparent film."""
    camera((0, -5, 0.5), (0, 0, -0.05), 50)
    ambient((0.3, 0.33, 0.4))
    lamp((-3, -3, 3), (0, 0, 0), 2, 350)
    furry_ball(rng, (0, 0, 0), 0.55, (0.65, 0.3, 0.1), strands=2500, length=0.7, sag=0.3)


def marbles(rng):
    """Glass, metal and painted balls on speckled stone, with a shallow focus."""
    camera((0, -4, 1.3), (0, 0, 0.25), 55, f_stop=0.3)
    ambient((0.15, 0.17, 0.22))
    lamp((2.5, -1, 3.5), (0, 0, 0), 1.5, 220, (1, 0.9, 0.75))
    box((0, 0, -0.1), (30, 30, 0.1), material((0.8, 0.75, 0.65), grain=18))
    finishes = {"roughness": 0.03, "transmission": 1}, {"roughness": 0.25, "metallic": 1}, {"grain": 25}
    for n in range(14):
        centre = (n % 3 - 1) * 0.9 + rng.uniform(-0.2, 0.2), n * 0.33 - 1.2, 0.25
        ball(centre, 0.25, material(rng.uniform(0.3, 1, 3), **finishes[(n + n // 3) % 3]))


def pelt(rng):
    """Dark and pale tufts on a transparent film, one of them out of focus."""
    camera((0, -5, 0.3), (0, -0.3, 0), 50, f_stop=0.5)
    ambient((0.4, 0.38, 0.35))
    lamp((3, -2.5, 2.5), (0, 0, 0), 2.5, 300)
    furry_ball(rng, (-0.7, 0, -0.1), 0.42, (0.12, 0.16, 0.3), strands=1800, length=0.55, sag=0.6)
    furry_ball(rng, (1, 1.8, 0.35), 0.4, (0.7, 0.65, 0.5), strands=1200, length=0.7, sag=0.1)


def study(rng):
    """An interior lit mostly by bounces, with a carpet, shelves and a glass globe."""
    camera((-1.2, -2.7, 1.4), (0.3, 1, 0.9), 28)
    lamp((-1.3, 0.8, 1.7), (-1.3, 0.8, 3), 0.5, 45, (1, 0.85, 0.65))
    lamp((1.95, -0.8, 1.6), (0, -0.3, 0.8), 0.7, 25, (0.7, 0.85, 1))
    box((0, -0.5, 1.2), (2.3, 2.5, 1.4), material((0.7, 0.7, 0.66), 1))
    box((0, -0.5, -0.1), (2.3, 2.5, 0.1), material((0.7, 0.3, 0.25), 1, grain=14))
    wood = material((0.4, 0.23, 0.1), 0.35)
    for height in (0.6, 1.15, 1.7):
        box((0.8, 1.8, height), (1, 0.2, 0.02), wood)
        for x in np.arange(0, 1.7, 0.14):
            tall = rng.uniform(0.1, 0.2)
            box((x, 1.8, height + 0.02 + tall), (0.055, 0.12, tall), material(rng.uniform(0.03, 0.7, 3)))
    box((-0.3, 0, 0.3), (0.5, 0.35, 0.3), wood)
    ball((-0.45, 0, 0.85), 0.25, material((1, 1, 1), 0.02, transmission=1))
    ball((1, 0, 0.3), 0.3, material((0.8, 0.8, 0.85), 0.3, metallic=1))


def court(rng):
    """A paved yard between walls, with crates, a railing and a polished ball, under a low sun and the sky."""
    camera((3.6, -4.6, 1.9), (0, 0, 0.6), 35)
    ambient((0.25, 0.33, 0.5))
    lamp((-6, -3, 7), (0, 0, 0), 3, 1100, (1, 0.85, 0.65))
    box((0, 0, -0.1), (20, 20, 0.1), material((0.7, 0.66, 0.6), 0.8, grain=3))
    box((0, 3, 1.3), (5, 0.2, 1.3), material((0.75, 0.4, 0.3), 0.9, grain=6))
    box((-3.2, 0, 0.9), (0.2, 3, 0.9), material((0.8, 0.78, 0.7), 0.9))
    box((-1.5, 2, 1.7), (1.6, 1, 0.05), material((0.3, 0.3, 0.32)))
    iron = material((0.15, 0.15, 0.17), 0.4, metallic=1)
    for x in np.arange(0.4, 3, 0.25):
        box((x, 1.2, 0.55), (0.025, 0.025, 0.55), iron)
    for _ in range(7):
        size = rng.uniform(0.2, 0.45)
        box((*rng.uniform((-2.6, -1), (0, 2.3)), size), (size,) * 3, material(rng.uniform(0.15, 0.8, 3), grain=7))
    ball((1, -0.4, 0.45), 0.45, material((0.9, 0.75, 0.4), 0.12, metallic=1))


def pebbles(rng):
    """The marbles in focus throughout, among upright sticks."""
    marbles(rng)
    bpy.context.scene.camera.data.dof.use_dof = False
    for x in np.arange(-1.6, 1.7, 0.4):
        box((x, rng.uniform(-0.8, 2), 0.4), (0.025, 0.025, 0.4), material(rng.uniform(0.1, 0.9, 3)))
