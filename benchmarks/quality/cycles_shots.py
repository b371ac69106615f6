"""Renders an animation, or a scene's light passes, as Blender's own multilayer files.

python cycles_shots.py FOLDER NAME
"""

import sys
from pathlib import Path

import bpy
import cycles_scenes
import numpy as np
import shots
from cycles_render import configure
from mathutils import Matrix, Vector

LOBES = "diffuse", "glossy", "transmission"


def animate(item, path, values):
    for frame in range(shots.FRAMES.start - 1, shots.FRAMES.stop + 1):
        setattr(item, path, values(frame))
        item.keyframe_insert(path, frame=frame)


def crosser(scene, pixels_a_frame):
    """A ball that flies across the lower half of the picture."""
    camera = scene.camera
    ahead, right = (camera.rotation_euler.to_matrix() @ Vector(axis) for axis in ((0, -0.1, -1), (1, 0, 0)))
    middle, step = camera.location + 2.6 * ahead, pixels_a_frame * 2.6 * 36 / camera.data.lens / 160
    cycles_scenes.ball((0, 0, 0), 0.2, cycles_scenes.material((0.9, 0.45, 0.1), 0.4))
    animate(bpy.context.object, "location", lambda frame: middle + right * step * (frame - 5.5))


def still(scene):
    """The camera stands, and one thing creeps."""
    crosser(scene, 0.7)


def fast(scene):
    scene.camera.location += Vector((-0.6, 0.3, -0.4))
    scene.camera.rotation_euler.z -= 0.2
    crosser(scene, 14)
    start = scene.camera.location.copy()
    animate(scene.camera, "location", lambda frame: start + Vector((0, 0.01, 0.003)) * frame)


def pan(scene):
    """The camera turns by about three pixels a frame, and travels."""
    camera = scene.camera
    start, turn = camera.location.copy(), camera.rotation_euler.copy()
    animate(camera, "location", lambda frame: start + Vector((0.03, 0.02, 0.005)) * frame)
    animate(camera, "rotation_euler", lambda frame: (turn.x, turn.y, turn.z + 0.6 / camera.data.lens * (frame - 5)))


def lamp(scene):
    """The main lamp swings round the scene, by four degrees a frame."""
    light = next(item for item in scene.objects if item.type == "LIGHT")
    start, turn = light.location.copy(), light.rotation_euler.copy()
    animate(light, "location", lambda frame: Matrix.Rotation(-0.07 * frame, 3, "Z") @ start)
    animate(light, "rotation_euler", lambda frame: (turn.x, turn.y, turn.z - 0.07 * frame))


def load(name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    getattr(cycles_scenes, name)(np.random.default_rng(0))
    configure(alpha=False)
    bpy.context.scene.render.use_persistent_data = True
    return bpy.context.scene


def render(scene, path, spp, seed):
    if not path.exists():
        scene.cycles.samples, scene.cycles.seed = spp, seed
        scene.render.filepath = str(path.with_name(".partial.exr"))
        bpy.ops.render.render(write_still=True)
        Path(scene.render.filepath).replace(path)


def render_shot(folder, shot):
    scene = load(shot.scene)
    globals()[shot.action](scene)
    bpy.context.view_layer.use_pass_vector = True
    for label, spp in [(spp, spp) for spp in shots.SAMPLE_COUNTS] + [("reference", shots.REFERENCE_SPP)]:
        for frame in shots.FRAMES:
            scene.frame_set(frame)
            render(scene, shots.frame_path(folder, shot.name, label, frame), spp, 100 * spp + frame)
    for frame in shots.FRAMES:
        scene.frame_set(frame)
        render(scene, shots.frame_path(folder, shot.name, shots.FIXED_SEED, frame), shots.SAMPLE_COUNTS[0], 0)


def enable_light_passes():
    """Each lamp and the world also get a light group of their own."""
    scene, layer = bpy.context.scene, bpy.context.view_layer
    for kind in (f"{lobe}_{part}" for lobe in LOBES for part in ("direct", "indirect", "color")):
        setattr(layer, f"use_pass_{kind}", True)
    layer.use_pass_emit = layer.use_pass_environment = True
    lights = [item for item in (*scene.objects, scene.world) if item and getattr(item, "type", "LIGHT") == "LIGHT"]
    for number, light in enumerate(lights):
        light.lightgroup = layer.lightgroups.add(name=f"light{number}").name


def render_passes(folder, name):
    scene = load(name)
    enable_light_passes()
    for label, spp in [(spp, spp) for spp in shots.SAMPLE_COUNTS] + [("reference", shots.PASS_REFERENCE_SPP)]:
        render(scene, shots.passes_path(folder, name, label), spp, spp)


if __name__ == "__main__":
    folder, name = Path(sys.argv[1]), sys.argv[2]
    if name in shots.PASS_SCENES:
        render_passes(folder, name)
    else:
        render_shot(folder, next(shot for shot in shots.SHOTS if shot.name == name))
