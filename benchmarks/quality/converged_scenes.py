"""Renders the scenes of converged.py, whose detail is about a pixel wide. It runs in a Python that has bpy.

python converged_scenes.py FOLDER SCENE...
"""

import sys
from pathlib import Path

import bpy
import cycles_render
import numpy as np
from converged_cases import HEIGHT, WIDTH, jobs
from cycles_scenes import ambient, ball, box, camera, furry_ball, material, place


def textured(color, scale, bump=0, roughness=0.6, contrast=0.7, metallic=0):
    made = material(color, roughness, metallic)
    nodes, links = made.node_tree.nodes, made.node_tree.links
    shader = nodes["Principled BSDF"].inputs
    grain, ramp, relief = map(nodes.new, ("ShaderNodeTexNoise", "ShaderNodeValToRGB", "ShaderNodeBump"))
    grain.inputs["Scale"].default_value = scale
    links.new(nodes.new("ShaderNodeNewGeometry").outputs["Position"], grain.inputs["Vector"])
    for stop, position, shade in zip(ramp.color_ramp.elements, (0.35, 0.65), (1 - contrast, 1), strict=True):
        stop.position, stop.color = position, (*np.multiply(color, shade), 1)
    links.new(grain.outputs[0], ramp.inputs[0])
    links.new(ramp.outputs["Color"], shader["Base Color"])
    if bump:
        relief.inputs["Distance"].default_value = bump / scale
        links.new(grain.outputs[0], relief.inputs["Height"])
        links.new(relief.outputs[0], shader["Normal"])
    return made


def sun(direction, strength):
    data = bpy.data.lights.new("sun", "SUN")
    data.energy, data.angle = strength, 0.02
    place(data, direction, (0, 0, 0.001))


def starry(color, scale, brightness):
    ambient(color)
    tree = bpy.context.scene.world.node_tree
    cells, ramp = tree.nodes.new("ShaderNodeTexVoronoi"), tree.nodes.new("ShaderNodeValToRGB")
    cells.inputs["Scale"].default_value = scale
    for stop, position, shade in zip(ramp.color_ramp.elements, (0.05, 0.12), ((brightness,) * 3, color), strict=True):
        stop.position, stop.color = position, (*shade, 1)
    tree.links.new(cells.outputs["Distance"], ramp.inputs[0])
    tree.links.new(ramp.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def gravel(_rng):
    """Speckled ground and bumpy balls in the sun."""
    camera((0, -4, 1.6), (0, 0, 0.3), 40)
    ambient((0.2, 0.25, 0.35))
    sun((3, -1, 2.5), 3)
    box((0, 0, -0.1), (30, 30, 0.1), textured((0.6, 0.5, 0.4), 22))
    ball((-0.9, 0, 0.5), 0.5, textured((0.7, 0.7, 0.7), 18, bump=0.6, contrast=0))
    ball((0.9, 0.3, 0.5), 0.5, textured((0.8, 0.6, 0.3), 14, bump=0.3, contrast=0, roughness=0.3, metallic=1))
    box((0, 1.5, 0.6), (0.7, 0.2, 0.6), textured((0.3, 0.5, 0.2), 14, bump=0.5))


def night(rng):
    """Stars behind thin sticks and in a mirror ball."""
    camera((0, -5, 0.6), (0, 0, 1.3), 30)
    starry((0.004, 0.006, 0.015), 40, 3)
    sun((-2, -1, 1.5), 0.8)
    box((0, 0, -0.1), (8, 4, 0.1), textured((0.5, 0.5, 0.55), 9, bump=0.4))
    ball((1.3, 0, 0.6), 0.6, material((0.9, 0.9, 0.9), 0.03, metallic=1))
    for x in np.arange(-3, 0, 0.3):
        box((x, 0.5, 0.6), (0.015, 0.015, rng.uniform(0.5, 1.2)), material((0.6, 0.5, 0.4)))


def soft(_rng):
    """Texture out of focus, which keeps the albedo noisy."""
    camera((0, -3, 1.2), (0, -0.8, 0.3), 45, f_stop=0.25)
    ambient((0.3, 0.33, 0.4))
    sun((-2, -2, 4), 2.5)
    box((0, 0, -0.1), (30, 30, 0.1), textured((0.6, 0.6, 0.4), 7, contrast=0.9, roughness=1))
    ball((-0.4, -0.8, 0.3), 0.3, textured((0.8, 0.3, 0.2), 30))


def beach(rng):
    """Rippled sand, pitted stones and a stucco wall under a low sun."""
    camera((1, -3.5, 1.3), (0, 0, 0.3), 35)
    ambient((0.3, 0.38, 0.5))
    sun((-4, -1, 1.6), 3.5)
    box((0, 0, -0.1), (30, 30, 0.1), textured((0.75, 0.65, 0.45), 30, bump=0.35, contrast=0.3))
    box((-1.2, 1.5, 0.5), (1.2, 0.1, 0.5), textured((0.8, 0.45, 0.35), 16, bump=0.15, contrast=0))
    for x in (-0.9, 0.2, 1.1):
        stone = textured(rng.uniform(0.2, 0.8, 3), rng.uniform(15, 35), bump=0.3, roughness=0.4)
        ball((x, rng.uniform(-0.8, 0.6), 0.25), rng.uniform(0.25, 0.4), stone)


def pottery(rng):
    """Glazed, hammered and woven things on a grainy table, before a plastered wall."""
    camera((-0.6, -3.2, 1.4), (0, 0, 0.4), 45)
    ambient((0.25, 0.25, 0.28))
    sun((2, -2.5, 2), 2.5)
    box((0, 0, -0.1), (3, 2, 0.1), textured((0.45, 0.28, 0.15), 26, bump=0.1, contrast=0.4, roughness=0.45))
    box((0, 1.6, 0.5), (3, 0.1, 0.6), textured((0.75, 0.75, 0.7), 11, bump=0.08, contrast=0.05))
    finishes = {"roughness": 0.2, "contrast": 0}, {"roughness": 0.35, "metallic": 1, "contrast": 0}, {"roughness": 1}
    for x, finish in zip((-0.85, 0, 0.85), finishes, strict=True):
        ball((x, rng.uniform(-0.4, 0.5), 0.35), 0.35, textured(rng.uniform(0.3, 0.8, 3), 24, bump=0.2, **finish))


def rooftops(rng):
    """Faint stars over houses and an aerial."""
    camera((0, -6, 1), (0, 0, 2), 32)
    starry((0.002, 0.003, 0.01), 55, 1.5)
    sun((3, -2, 2), 0.5)
    for x in np.arange(-3.5, 4, 1.4):
        box((x, rng.uniform(0, 1), 0), (0.6, 0.6, rng.uniform(0.5, 1.5)), textured((0.6, 0.4, 0.3), 12, bump=0.3))
    for centre, half_size in ((1, 0, 1.5), (0.015, 0.015, 1.5)), ((1, 0, 2.6), (0.5, 0.012, 0.012)):
        box(centre, half_size, material((0.7, 0.7, 0.7), 0.3, metallic=1))


def meadow(rng):
    """A tuft of fur in focus, before mottled ground and a ball that are not."""
    camera((0, -3.2, 1), (0, -0.6, 0.4), 50, f_stop=0.4)
    ambient((0.35, 0.4, 0.45))
    sun((2, -3, 4), 2)
    box((0, 0, -0.1), (30, 30, 0.1), textured((0.3, 0.55, 0.2), 10, contrast=0.8, roughness=1))
    furry_ball(rng, (-0.35, -0.6, 0.35), 0.2, (0.75, 0.6, 0.4), strands=900, length=0.25, sag=0.3)
    ball((0.8, 1.2, 0.4), 0.4, textured((0.3, 0.35, 0.8), 20))


def render_missing(folder, name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    globals()[name](np.random.default_rng(0))
    cycles_render.configure(alpha=False)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    for seed, (path, samples, adaptive) in enumerate(jobs(folder, name)):
        if not path.exists():
            scene.cycles.samples, scene.cycles.seed, scene.cycles.use_adaptive_sampling = samples, seed, adaptive
            scene.render.filepath = str(partial := path.with_name("partial.exr"))
            bpy.ops.render.render(write_still=True)
            partial.replace(path)


if __name__ == "__main__":
    for scene_name in sys.argv[2:]:
        render_missing(Path(sys.argv[1]).resolve(), scene_name)
