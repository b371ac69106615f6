"""What tests of every area share."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import OpenEXR

from denoise import denoise, metrics

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "samples"
COMMAND = sys.executable, "-m", "denoise_cli"


def command(*arguments, **settings):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120, **settings)


def denoise_at_high(*images, **options):
    """Denoises arrays at the quality that files get by default."""
    return denoise(*images, **{"quality": "high", **options})


def exr_planes(path):
    parts = OpenEXR.File(str(path), separate_channels=True).parts
    return {name: channel.pixels for part in parts for name, channel in part.channels.items()}


def exr_layer(path, name="", channels="RGB"):
    planes = exr_planes(path)
    return np.stack([planes[f"{name}.{channel}".lstrip(".")] for channel in channels], 2).astype(np.float32)


@cache
def cycles_render(name="still_life"):
    """Colour, albedo and normal of a sample, read-only."""
    passes = ("Combined", "RGB"), ("Denoising Albedo", "RGB"), ("Denoising Normal", "XYZ")
    images = tuple(exr_layer(SAMPLES / f"{name}.exr", f"ViewLayer.{layer}", channels) for layer, channels in passes)
    for image in images:
        image.flags.writeable = False
    return images


def relative_error(ours, theirs):
    return float((abs(ours.astype(np.float64) - theirs) / (abs(theirs) + 0.05)).max())


def backend_of(denoiser):
    """The GPU back end that it has open, if any."""
    return next((engine._backend for gpu, engine in denoiser._devices._engines.items() if gpu), None)


def display_psnr(a, b):
    return metrics.psnr(metrics.display(a), metrics.display(b))
