"""Passes in files of their own, against one multilayer file: `python benchmarks/pass_files.py [SECTION]`.

The section `compositor` needs `BPY_PYTHON`, a Python that has bpy.
"""

import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import OpenEXR

from denoise import metrics
from inputs import SIZES, sample_parts, write_parts
from measure import COMMAND, heading, process, row, run_sections

WIDTH, SAMPLES, LEAST_DB = 256, 16, 80
LAYOUTS = {"files": "{}0004.exr", "folders": "{}/shot.0004.exr"}


def compositor(folder):
    """Denoises a production shot with `--passes`, and has Blender rebuild its beauty from the results."""
    _blender("render", folder, WIDTH, SAMPLES)
    for layout in (*LAYOUTS, "multilayer"):
        process(*COMMAND, folder / layout, "-o", folder / "clean" / layout, "--recursive", "--passes")
    layered = _planes(folder / "clean/multilayer/shot0004.exr")
    heading("Rebuilt in Blender", "Layout", "Outputs", "Equal to the multilayer file", "Lobes, dB", "Light groups, dB")
    for layout, pattern in LAYOUTS.items():
        clean = folder / "clean" / layout
        _blender("rebuild", folder / "rebuilt", clean / pattern)
        names = {key.rpartition(".")[0] for key in layered}
        written = {name: _rgb(_planes(path)) for name in names if (path := clean / pattern.format(name)).exists()}
        equal = sum(np.array_equal(image, _rgb(layered, f"{name}.")) for name, image in written.items())
        sums = (_rgb(_planes(folder / f"rebuilt/{name}0004.exr")) for name in ("lobes", "groups"))
        scores = [metrics.psnr(metrics.display(it), metrics.display(written["Image"])) for it in sums]
        row(layout, len(written), equal, *(f"{it:.1f}" for it in scores))
        if min(scores) < LEAST_DB or equal < len(written):
            sys.exit(f"the passes must rebuild the beauty to {LEAST_DB} dB, and equal those of the multilayer file")


def cost(folder, size="1080p", repeats=3):
    """The sample's 21 passes. As from Blender, each file of its own has an alpha, and the parts have none."""
    parts = sample_parts(SIZES[size])
    for name in "multilayer", "files":
        (folder / "cost" / name).mkdir(parents=True)
    for name, planes in parts.items():
        own = {channel.rpartition(".")[2]: plane for channel, plane in planes.items()}
        own |= {"A": np.ones_like(own["R"])} if own.keys() == set("RGB") else {}
        write_parts(folder / f"cost/files/{name.removeprefix('ViewLayer.')}0001.exr", {"": own})
    write_parts(folder / "cost/multilayer/shot0001.exr", parts)
    heading(f"One frame at {size}", "Options", "Stored as", "s", "CPU s", "Peak MB")
    for options in ("--quality", "balanced"), (), ("--passes",):
        runs = {"multilayer": [], "files": []}
        for _ in range(repeats):
            for name, samples in runs.items():
                shutil.rmtree(folder / "out", ignore_errors=True)
                samples.append(process(*COMMAND, folder / "cost" / name, "-o", folder / "out", *options))
        for name, samples in runs.items():
            seconds, peak_mb, cpu_s = map(statistics.median, zip(*samples, strict=True))
            row(f"`{' '.join(options)}`" * bool(options), name, f"{seconds:.1f}", f"{cpu_s:.1f}", f"{peak_mb:.0f}")


def _blender(*arguments):
    script = Path(__file__).with_name("production_shot.py")
    subprocess.run([os.environ["BPY_PYTHON"], script, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def _planes(path):
    parts = OpenEXR.File(str(path), separate_channels=True).parts
    return {name: channel.pixels for part in parts for name, channel in part.channels.items()}


def _rgb(planes, layer=""):
    """Blender calls the one channel of a value V."""
    return np.dstack([planes[layer + channel] for channel in ("VVV" if f"{layer}V" in planes else "RGB")])


if __name__ == "__main__":
    run_sections([compositor, cost], __doc__)
