"""Tiny frames cut from a real render, for the tests of batches and of the command."""

from collections import Counter
from pathlib import Path

import numpy as np
import OpenEXR

from support import cycles_render

PASSES = "color", "albedo", "normal"


def crop(seed=0, kind="color"):
    """Each seed gives another picture."""
    return np.ascontiguousarray(cycles_render()[PASSES.index(kind)][40:64, 40 + seed : 72 + seed])


def write(path, pixels):
    """An EXR, or by its extension a PFM or PHM."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix in (".pfm", ".phm"):
        height, width, channels = pixels.shape
        letter, dtype = ("F", "<f4") if path.suffix == ".pfm" else ("H", "<f2")
        header = f"P{letter if channels == 3 else letter.lower()}\n{width} {height}\n-1.0\n"
        path.write_bytes(header.encode() + pixels[::-1].astype(dtype).tobytes())
    else:
        with path.open("wb") as file:
            OpenEXR.File({"compression": OpenEXR.NO_COMPRESSION}, {"RGB": pixels}).write(file)
    return path


def render(path, seed=0, kind="color"):
    return write(path, crop(seed, kind))


def shot(folder="in", frames=(1, 2, 3), name="shot.{:04d}.exr"):
    return [render(Path(folder, name.format(frame)), seed) for seed, frame in enumerate(frames)]


def contents(folder="."):
    """Every file, hidden ones too."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def images(folder="out"):
    return {name: data for name, data in contents(folder).items() if ".denoise/" not in name}


def partials():
    return list(Path().rglob("*.partial"))


def statuses(report):
    return {file.input.name: file.status for file in report.files}


def tally(report):
    return Counter(file.status for file in report.files)
