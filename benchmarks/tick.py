"""Tick against tick: Blender's Denoise and ours, in one Blender, on the same scenes and cores.

PYTHON_WITH_BPY benchmarks/tick.py ZIP [time] [picture] [--scale PERCENT]

ZIP is the extension, from tools/build_blender.py. It is installed in a temporary profile, so the Python needs only bpy.
"""

import argparse
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import fmean

import numpy as np

SCENES = "pelt", "study", "court"
TIMED_SCENE, TIMED_SIZE, TIMED_SPP, REPEATS = "court", (1920, 1080), 1, 7
SCORED_SIZE, SCORED_SPP, REFERENCE_SPP = (320, 240), (4, 16, 64), 512
NONE, BLENDER, OURS, BEST = "No tick", "Blender's tick", "Our tick", "Our tick, at Best"


def load(name, size, scale):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    getattr(import_module("cycles_scenes"), name)(np.random.default_rng(0))
    scene = bpy.context.scene
    scene.render.engine, scene.render.resolution_percentage = "CYCLES", scale
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.image_settings.file_format, scene.render.image_settings.color_depth = "OPEN_EXR", "32"
    scene.cycles.use_adaptive_sampling = scene.render_denoise.use_gpu = False
    return scene


def render(scene, tick, spp, seed=0, denoises=True):
    """Returns the seconds and the CPU seconds. A tick that does not denoise still renders the passes for it."""
    scene.render_denoise.enabled, layer = False, scene.view_layers[0].cycles
    scene.cycles.use_denoising, scene.cycles.samples, scene.cycles.seed = tick == BLENDER, spp, seed
    layer.use_denoising, layer.denoising_store_passes = denoises, tick == BLENDER and not denoises
    scene.render_denoise.quality = "best" if tick == BEST else "high"
    scene.render_denoise.enabled = tick in (OURS, BEST)
    start = np.array([time.perf_counter(), time.process_time()])
    bpy.ops.render.render()
    return (time.perf_counter(), time.process_time()) - start


def shown(scene, tick, spp, seed, folder):
    render(scene, tick, spp, seed)
    bpy.data.images["Render Result"].save_render(path := str(folder / "picture.exr"))
    image = bpy.data.images.load(path)
    pixels = np.array(image.pixels, np.float32).reshape(image.size[1], image.size[0], 4)
    bpy.data.images.remove(image)
    return import_module("denoise.metrics").display(pixels[..., :3])


def time_ticks(scale, _folder):
    """Cycles does not tell how long it denoises, so each figure is a difference of renders, which take turns.

    "Denoising" is over a render with the same passes, and "Added" over one with no tick.
    """
    scene, ticks = load(TIMED_SCENE, TIMED_SIZE, scale), (BLENDER, OURS, BEST)
    first = render(scene, OURS, TIMED_SPP)
    cases = [(NONE, False), (BLENDER, False), (OURS, False), *((tick, True) for tick in ticks)]
    rounds = [[render(scene, tick, TIMED_SPP, 0, denoises) for tick, denoises in cases] for _ in range(REPEATS)]
    times = dict(zip(cases, np.median(rounds, axis=0), strict=True))
    denoising = {tick: times[tick, True] - times[BLENDER if tick == BLENDER else OURS, False] for tick in ticks}
    added = {tick: times[tick, True] - times[NONE, False] for tick in ticks}
    size = "x".join(str(side * scale // 100) for side in TIMED_SIZE)
    title = f"At {size} and {TIMED_SPP} spp, which renders in {times[NONE, False][0]:.2f} s"
    heading(title, "", "Denoising", "Added", "Denoising, CPU", "Added, CPU")
    for tick in ticks:
        cells = [(kind[tick][clock], kind[BLENDER][clock]) for clock in (0, 1) for kind in (denoising, added)]
        row(tick, *(f"{own:.2f} s, {own / blenders:.0%}" for own, blenders in cells))
    seconds, cpu_seconds = first - times[OURS, True]
    row("Our first use, to copy weights and compile", f"{seconds:+.2f} s", "", f"{cpu_seconds:+.2f} s", "")


def score_ticks(scale, folder):
    """Two references have independent noise, which cancels in the product of the differences from them."""
    heading("PSNR, and the gain over it", "Scene", "Samples", BLENDER, OURS, BEST)
    gains = []
    for name in SCENES:
        scene = load(name, SCORED_SIZE, scale)
        one, other = (shown(scene, NONE, REFERENCE_SPP, seed, folder) for seed in (1, 2))
        for spp in SCORED_SPP:
            pictures = (shown(scene, tick, spp, 0, folder) for tick in (BLENDER, OURS, BEST))
            theirs, *ours = (-10 * np.log10(np.mean((it - one) * (it - other), dtype=np.float64)) for it in pictures)
            gains.append([psnr - theirs for psnr in ours])
            row(name, spp, f"{theirs:.2f}", *(f"{gain:+.2f}" for gain in gains[-1]))
    row("Mean", "", "", *(f"{fmean(column):+.2f}" for column in zip(*gains, strict=True)))


def heading(title, *columns):
    print(f"\n## {title}\n", file=TABLES)
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", file=TABLES, flush=True)


if __name__ == "__main__":
    sections = {"time": time_ticks, "picture": score_ticks}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("zip")
    parser.add_argument("sections", nargs="*", help="time or picture; by default both")
    parser.add_argument("--scale", type=int, default=100, help="the percentage of the pictures' sizes")
    arguments = parser.parse_args()
    if not sections.keys() >= {*arguments.sections}:
        parser.error("the sections are time and picture")
    sys.path.insert(0, str(Path(__file__).with_name("quality")))
    TABLES = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Blender prints each render's progress there.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        os.environ |= {"BLENDER_USER_RESOURCES": profile, "DENOISE_CACHE": str(Path(profile, "cache"))}
        import bpy

        bpy.ops.extensions.package_install_files(filepath=arguments.zip, repo="user_default", enable_on_install=True)
        print(f"Blender {bpy.app.version_string}, {bpy.context.scene.render.threads} threads", file=TABLES)
        for name in arguments.sections or sections:
            sections[name](arguments.scale, Path(profile))
