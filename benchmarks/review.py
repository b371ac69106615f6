"""Measures the review page in Chromium without a GPU, and checks views against Blender's own.

python benchmarks/review.py [page] [blender]

The second section needs BPY_PYTHON, a Python that can import bpy. See benchmarks/quality/run.py.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image

import denoise
from browser import chromium
from inputs import SIZES, render, write_parts
from measure import heading, process, row, run_sections

FRAMES = 24
PLAYING_S = 5
VIEWS = {"plain sRGB": [], "ACES 2.0": ["--view", "ACES 2.0 - SDR 100 nits (Rec.709)"]}
COUNT_FRAMES = """seconds => new Promise((resolve) => {
  const times = [], number = document.getElementById("number");
  new MutationObserver(() => times.push(performance.now())).observe(number, { childList: true });
  setTimeout(() => resolve((1000 * (times.length - 1)) / (times.at(-1) - times[0])), 1000 * seconds);
})"""
"""The frame's number changes in the same step in which its picture is drawn."""


def write_shot(folder):
    """The sample at 8 samples a pixel and its denoised picture, panning, so that no two frames are stored as one."""
    height, width = SIZES["1080p"]
    images = render((height, width + FRAMES))
    for name, image in ("noisy", images[0]), ("clean", denoise.denoise(*images, device="cpu")):
        for frame in range(FRAMES):
            planes = {c: image[:, frame : frame + width, n].astype(np.float16) for n, c in enumerate("RGB")}
            write_parts(folder / f"{name}.{frame:02}.exr", {"": planes})


def page(folder):
    write_shot(folder)
    columns = "Writing, s", "MB", "First frame, s", "File read, s", "All frames ready, s", "Frames a second"
    heading(f"A page of {FRAMES} frames at 1080p, in a window of 1920x1080", "View", *columns)
    for view, options in VIEWS.items():
        path, sequences = folder / "page.html", (folder / f"{name}.##.exr" for name in ("noisy", "clean"))
        command = sys.executable, "-m", "denoise_cli", "compare", *sequences, "--html", path, "--overwrite", *options
        writing_s = process(*command)[0]
        row(view, f"{writing_s:.0f}", f"{path.stat().st_size / 1e6:.0f}", *(f"{it:.1f}" for it in opened(path)))


def opened(path):
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 1920, "height": 1080})
        tab.set_default_timeout(300_000)
        start = time.perf_counter()
        tab.goto(path.as_uri(), wait_until="commit")
        tab.wait_for_selector("#stage[aria-busy=false]")
        first_s = time.perf_counter() - start
        tab.get_by_text(f"{FRAMES} of {FRAMES} ready").wait_for()
        ready_s = time.perf_counter() - start
        tab.wait_for_load_state()
        read_s = tab.evaluate("performance.getEntriesByType('navigation')[0].domInteractive") / 1000
        tab.keyboard.press("Space")
        return first_s, read_s, ready_s, tab.evaluate(COUNT_FRAMES, PLAYING_S)


def blender(folder):
    if not (python := os.environ.get("BPY_PYTHON")):
        print("\nSet BPY_PYTHON to check the views against Blender.")
        return
    columns = "Largest difference, of 255", "Samples that differ"
    heading("Our PNG and Blender's, without dither", "Working space", "View and stops", *columns)
    for space in "Linear Rec.709", "ACEScg":
        (renders := folder / space).mkdir()
        script = Path(__file__).with_name("blender_views.py")
        subprocess.run([python, script, renders, "320", space], check=True, stdout=subprocess.DEVNULL)
        for theirs in sorted(renders.glob("*.png")):
            view, stops = theirs.stem.split("_")
            viewing = {"view": view, "exposure": float(stops), "ocio": (renders / "config.txt").read_text()}
            ours = denoise.denoise_file(renders / "render.exr", folder / "a.png", strength=0, overwrite=True, **viewing)
            difference = abs(np.asarray(Image.open(ours.output), int) - np.asarray(Image.open(theirs)))
            row(space, f"{view}, {stops}", difference.max(), f"{np.mean(difference > 0):.2%}")


if __name__ == "__main__":
    run_sections([page, blender], __doc__)
