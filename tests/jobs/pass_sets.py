"""A corner of a real Cycles render, as one multilayer file or as a file for each pass."""

from functools import cache
from pathlib import Path

import numpy as np

from formats.makers import planes, write_exr
from support import SAMPLES, exr_planes

BLENDER = "Image{frame:04}.exr", "{name}{frame:04}.exr"
LIGHT = "Diffuse Direct", "Diffuse Indirect", "Glossy Direct", "Glossy Indirect", "Emission", "Environment"
LIGHT += "Transmission Direct", "Transmission Indirect"
COLORS = "Diffuse Color", "Glossy Color", "Transmission Color"
WRITTEN = *LIGHT, *COLORS, "tint"


@cache
def passes(frame=1):
    """Each pass's channels and pixels. The view moves a little with each frame, and tint is a shader's own AOV."""
    found = {}
    for full_name, plane in exr_planes(SAMPLES / "still_life.exr").items():
        _, name, channel = full_name.split(".")
        found.setdefault(name, {})[channel] = plane[36:76, 56 + frame : 104 + frame]
    found = {name: ("".join(it), np.dstack(list(it.values()))) for name, it in found.items()}
    channels, albedo = found["Denoising Albedo"]
    return found | {"tint": (channels, np.round(albedo[..., ::-1] * 2))}


def write_layers(folder="multi", frames=(1,)):
    for frame in frames:
        layers = (planes(name, image, channels) for name, (channels, image) in reversed(passes(frame).items()))
        write_exr(Path(folder, f"shot.{frame}.exr"), {key: plane for it in layers for key, plane in it.items()})


def path_of(name, frame=1, folder="in", layout=BLENDER):
    return Path(folder, layout[name != "Combined"].format(name=name, frame=frame))


def write_set(folder="in", frames=(1,), layout=BLENDER, only=None, without=()):
    """Colours get an opaque alpha, as they do from Blender's File Output node."""
    for frame in frames:
        for name, (channels, image) in passes(frame).items():
            if name in (only or [name]) and name not in without:
                alpha = {"A": np.ones(image.shape[:2], np.float32)} if channels == "BGR" else {}
                write_exr(path_of(name, frame, folder, layout), planes("", image, channels) | alpha)
