"""Renders Blender's default scene with Cycles and denoises it: `python blender_render.py OUT.png`.

It needs `bpy` beside this package. Inside Blender itself, the extension does this with one tick.
"""

import sys
import tempfile
from pathlib import Path

import bpy

import denoise

bpy.utils.expose_bundled_modules()  # A second OpenImageIO would clash with Blender's own on Windows.

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = 320, 180
scene.cycles.samples, scene.cycles.use_denoising = 2, False
bpy.context.view_layer.cycles.denoising_store_passes = True
if bpy.app.version >= (5, 0):
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
scene.render.image_settings.file_format = "OPEN_EXR_MULTILAYER"

with tempfile.TemporaryDirectory() as folder:  # Python gets Blender's passes only through a file
    scene.render.filepath = str(Path(folder, "noisy.exr"))
    bpy.ops.render.render(write_still=True)
    print(denoise.denoise_file(scene.render.filepath, sys.argv[1], overwrite=True).layers)
