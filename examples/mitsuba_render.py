"""Renders the Cornell box with Mitsuba 3 and denoises it: `python mitsuba_render.py OUT.png`."""

import sys

import mitsuba as mi

import denoise

mi.set_variant("scalar_rgb")
scene = mi.load_dict(mi.cornell_box())
integrator = mi.load_dict({"type": "aov", "aovs": "albedo:albedo,normal:sh_normal", "image": {"type": "path"}})
layers = mi.render(scene, integrator=integrator, spp=4)
clean = denoise.denoise(layers[..., 0:3], layers[..., 3:6], layers[..., 6:9])
mi.util.write_bitmap(sys.argv[1], clean, write_async=False)
