"""Renders a Cycles scene. A program of its own, since bpy needs an older numpy than the denoiser does.

python cycles_render.py FOLDER SCENE
"""

import sys
import tempfile
from pathlib import Path

import bpy
import cases
import cycles_scenes
import numpy as np
import OpenEXR

MAX_BOUNCES = 6


def render_missing(folder, scene):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    getattr(cycles_scenes, scene.name)(np.random.default_rng(0))
    configure(scene.alpha)
    for label, spp, seed in cases.missing(folder, scene):
        planes = render(spp, seed)
        passes = {"color": ("Combined", "RGBA" if scene.alpha else "RGB")}
        if label != cases.REFERENCE:
            passes |= {"albedo": ("Denoising Albedo", "RGB"), "normal": ("Denoising Normal", "XYZ")}
        images = {
            role: np.dstack([planes[f"ViewLayer.{name}.{channel}"] for channel in channels])
            for role, (name, channels) in passes.items()
        }
        cases.save(cases.path(folder, scene.name, cases.FILTERS["cycles"][0], label), spp, **images)


def configure(alpha):
    output, cycles = bpy.context.scene.render, bpy.context.scene.cycles
    output.engine, output.film_transparent = "CYCLES", alpha
    output.resolution_x, output.resolution_y = cases.WIDTH, cases.HEIGHT
    output.image_settings.media_type, output.image_settings.color_depth = "MULTI_LAYER_IMAGE", "32"
    cycles.use_denoising = cycles.use_adaptive_sampling = cycles.use_light_tree = False
    cycles.pixel_filter_type, cycles.max_bounces = "BLACKMAN_HARRIS", MAX_BOUNCES
    bpy.context.view_layer.cycles.denoising_store_passes = True


def render(spp, seed):
    """Every channel, by name."""
    scene = bpy.context.scene
    scene.cycles.samples, scene.cycles.seed = spp, seed
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, "render.exr"))
        bpy.ops.render.render(write_still=True)
        parts = OpenEXR.File(scene.render.filepath, separate_channels=True).parts
        return {name: channel.pixels for part in parts for name, channel in part.channels.items()}


if __name__ == "__main__":
    folder, name = sys.argv[1:]
    render_missing(Path(folder), cases.scene_named(name))
