"""Renders a furnished set or a shot of one, as Blender's multilayer files with every light pass and light group.

python cycles_sets.py FOLDER FURNITURE NAME
"""

import sys
from pathlib import Path

import bpy
import cycles_scenes
import numpy as np
import sets
from cycles_furniture import Library
from cycles_render import configure
from cycles_shots import animate, enable_light_passes, render
from mathutils import Matrix, Vector

SKIES = sorted(Path(bpy.utils.system_resource("DATAFILES"), "studiolights", "world").glob("*.exr"))
ROOM, CEILING = 3, 2.8
"""A room's walls stand this many metres from its middle, and its ceiling this high."""


def log_uniform(rng, low, high):
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def sky(rng, strength):
    world = bpy.context.scene.world = bpy.data.worlds.new("world")
    nodes, links = world.node_tree.nodes, world.node_tree.links
    picture = nodes.new("ShaderNodeTexEnvironment")
    picture.image = bpy.data.images.load(str(SKIES[rng.integers(len(SKIES))]))
    links.new(picture.outputs[0], nodes["Background"].inputs["Color"])
    nodes["Background"].inputs["Strength"].default_value = strength


def surface(rng, library, roughness, textured):
    """A material for a floor or a wall."""
    made = cycles_scenes.material(np.clip(rng.uniform(0.4, 0.8) * np.exp(rng.normal(0, 0.15, 3)), 0, 0.9), roughness)
    if textured:
        nodes, links = made.node_tree.nodes, made.node_tree.links
        picture, mapping = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeMapping")
        picture.image, picture.projection = library.texture(rng), "BOX"
        mapping.inputs["Scale"].default_value = (log_uniform(rng, 0.3, 1.2),) * 3
        links.new(nodes.new("ShaderNodeNewGeometry").outputs["Position"], mapping.inputs[0])
        links.new(mapping.outputs[0], picture.inputs[0])
        links.new(picture.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])
    return made


def architecture(rng, library, inside, glossy):
    """A floor and low walls, or a closed room with one wall open to the sky above a sill."""
    floor = surface(rng, library, 0.12 if glossy else log_uniform(rng, 0.3, 1), textured=True)
    cycles_scenes.box((0, 0, -0.1), (ROOM, ROOM, 0.1) if inside else (12, 12, 0.1), floor)
    for number, (x, y) in enumerate([(1, 0), (-1, 0), (0, 1), (0, -1)] if inside else [(0, 1)]):
        half_height = rng.uniform(0.4, 0.9) if number == 0 else CEILING / 2
        wall = surface(rng, library, log_uniform(rng, 0.3, 1), textured=rng.random() < 0.4)
        cycles_scenes.box(
            (ROOM * x, ROOM * y, half_height), (0.1 if x else ROOM, 0.1 if y else ROOM, half_height), wall
        )
    if inside:
        cycles_scenes.box((0, 0, CEILING), (ROOM, ROOM, 0.1), surface(rng, library, 1, textured=False))


def refinish(rng, material, glossy):
    """The models' files state few finishes, so some of their materials become glass, metal or lacquer."""
    inputs, kind = material.node_tree.nodes["Principled BSDF"].inputs, rng.random() / (2 if glossy else 1)
    inputs["Roughness"].default_value = log_uniform(rng, 0.05, 0.3 if glossy else 0.9)
    inputs["Specular IOR Level"].default_value = 0.5
    if inputs["Alpha"].default_value < 0.95 or kind < 0.04:
        inputs["Alpha"].default_value = inputs["Transmission Weight"].default_value = 1
        inputs["Roughness"].default_value = rng.choice([0, 0, 0.2])
    elif kind < 0.2:
        inputs["Metallic"].default_value = 1
    elif kind < 0.3:
        inputs["Coat Weight"].default_value = 1


def fog():
    made = bpy.data.materials.new("fog")
    nodes = made.node_tree.nodes
    nodes.remove(nodes["Principled BSDF"])
    volume = nodes.new("ShaderNodeVolumePrincipled")
    volume.inputs["Density"].default_value, volume.inputs["Color"].default_value = 0.12, (0.9, 0.9, 0.9, 1)
    made.node_tree.links.new(volume.outputs[0], nodes["Material Output"].inputs["Volume"])
    cycles_scenes.box((0, 0.7, 1.31), (2.8, 2.1, 1.3), made)


def build(scene, library):
    rng, features = np.random.default_rng(scene.seed), scene.features
    inside, glossy = "inside" in features, "glossy" in features
    sky(rng, log_uniform(rng, 1, 4) if inside else log_uniform(rng, 0.4, 1))
    architecture(rng, library, inside, glossy)
    for _ in range(2 if inside else 1):
        at = rng.uniform((-2.5, -2.5, 1.6), (2.5, 2.5, 2.6))
        target, tint = at * 0.5 + rng.normal(size=3) - (0, 0, 0.5), np.exp(rng.normal(0, 0.2, 3)).clip(0, 1.2)
        cycles_scenes.lamp(at, tuple(target), log_uniform(rng, 0.1, 1.2), log_uniform(rng, 25, 100), tint)
    for x in (-1.8, -0.6, 0.6, 1.8):
        for y in (-0.3, 0.9, 2.1):
            items = library.place(rng, x + rng.uniform(-0.3, 0.3), y + rng.uniform(-0.3, 0.3))
            for material in dict.fromkeys(material for item in items for material in item.data.materials if material):
                refinish(rng, material, glossy)
    if "fur" in features:
        color = rng.uniform((0.3, 0.15, 0.05), (0.7, 0.4, 0.3))
        cycles_scenes.furry_ball(rng, (0, -0.9, 0.5), 0.22, color, strands=2000, length=0.28, sag=0.4)
    if "fog" in features:
        fog()
    eye, target = (rng.uniform(-1.8, 1.8), -2.7, rng.uniform(1, 1.8)), (rng.uniform(-0.3, 0.3), -0.2, 0.5)
    cycles_scenes.camera(eye, target, rng.uniform(35, 50), f_stop=0.5 if "defocus" in features else None)


def dolly(camera):
    """The camera travels sideways and forwards, so that reflections slide over their surfaces."""
    start, step = camera.location.copy(), camera.rotation_euler.to_matrix() @ Vector((0.03, 0, -0.02))
    animate(camera, "location", lambda frame: start + step * (frame - 5))


def pan(camera):
    turn = camera.rotation_euler.copy()
    animate(camera, "rotation_euler", lambda frame: (turn.x, turn.y, turn.z + 0.6 / camera.data.lens * (frame - 5)))


def orbit(camera):
    start, turn = camera.location.copy(), camera.rotation_euler.copy()
    animate(camera, "location", lambda frame: Matrix.Rotation(0.015 * (frame - 5), 3, "Z") @ start)
    animate(camera, "rotation_euler", lambda frame: (turn.x, turn.y, turn.z + 0.015 * (frame - 5)))


def render_all(folder, furniture, scene, jobs, move=None):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    library = Library(furniture, folder / "furniture")
    build(scene, library)
    configure(alpha=False)
    enable_light_passes()
    blender, layer = bpy.context.scene, bpy.context.view_layer
    blender.render.use_persistent_data = layer.use_pass_vector = True
    layer.cycles.use_pass_volume_direct = layer.cycles.use_pass_volume_indirect = True
    if move:
        globals()[move](blender.camera)
    credits = sets.still_path(folder, scene.name, "credits").with_suffix(".txt")
    credits.parent.mkdir(parents=True, exist_ok=True)
    credits.write_text("".join(f"{line}\n" for line in sorted(library.credits)), encoding="utf-8")
    for path, spp, seed, frame in jobs:
        blender.frame_set(frame)
        render(blender, path, spp, seed)


if __name__ == "__main__":
    folder, furniture, name = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
    if name in sets.NAMED:
        render_all(folder, furniture, sets.NAMED[name], sets.stills(folder, sets.NAMED[name]))
    else:
        shot = next(shot for shot in sets.SHOTS if shot.name == name)
        render_all(folder, furniture, shot.set, sets.frames(folder, shot), shot.move)
