"""Renders a small scene in Cycles, and saves it as an EXR and as a PNG for each of several views.

A program of its own, since bpy needs an older numpy than the denoiser does: PYTHON blender_views.py FOLDER WIDTH SPACE
"""

import sys
from pathlib import Path

import bpy

folder, width, working_space = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
bpy.ops.wm.read_factory_settings()
bpy.ops.wm.set_working_color_space(working_space=working_space)
for place, color, strength in ((0, 2.5, 0), (1, 0.05, 0.01, 1), 0), ((-1, -2.5, 0), (0, 0.1, 1, 1), 20):
    bpy.ops.mesh.primitive_monkey_add(location=place)
    bpy.context.object.data.materials.append(material := bpy.data.materials.new("paint"))
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = inputs["Emission Color"].default_value = color
    inputs["Emission Strength"].default_value = strength

scene = bpy.context.scene
scene.render.engine, scene.render.film_transparent, scene.render.dither_intensity = "CYCLES", True, 0
scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
scene.cycles.samples, scene.cycles.use_denoising = 8, False
bpy.ops.render.render()

result, settings = bpy.data.images["Render Result"], scene.render.image_settings
settings.file_format, settings.color_depth = "OPEN_EXR", "32"
result.save_render(str(folder / "render.exr"))
settings.file_format, settings.color_depth = "PNG", "8"
for view in "AgX", "Filmic", "Standard", "Khronos PBR Neutral", "ACES 2.0":
    for stops in 0, 1.5:
        scene.view_settings.view_transform, scene.view_settings.exposure = view, stops
        result.save_render(str(folder / f"{view}_{stops}.png"))
(folder / "config.txt").write_text(str(Path(bpy.utils.system_resource("DATAFILES"), "colormanagement", "config.ocio")))
