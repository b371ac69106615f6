"""Scores `denoise_passes` against each pass denoised alone, and checks Cycles' own formula."""

from itertools import product

import numpy as np
import shots

import denoise
import inputs
from denoise import metrics
from measure import heading, row

LOBES = "Diffuse", "Glossy", "Transmission"


def recombined(layers):
    """By lobes, and by any light groups."""
    lobes = sum((layers[f"{lobe} Direct"] + layers[f"{lobe} Indirect"]) * layers[f"{lobe} Color"] for lobe in LOBES)
    groups = [image for name, image in layers.items() if name.startswith("Combined_")]
    return lobes + layers["Emission"] + layers["Environment"], *[sum(groups)] * bool(groups)


def miss(layers):
    beauty = layers["Combined"]
    return max(np.abs(total - beauty).sum() / beauty.sum() for total in recombined(layers))


def print_table(folder, split):
    columns = (
        "Scene",
        "Samples",
        "Light groups",
        "Passes",
        "Sum misses, alone",
        "Together",
        "Mean gain",
        "Worst gain",
        "Beauty",
    )
    heading("Light passes", *columns)
    for scene in (name for name, its in shots.PASS_SCENES.items() if split in ("all", its)):
        if (path := shots.passes_path(folder, scene, "reference")).exists():
            reference = inputs.cycles_layers(path)
            for spp, grouped in product(shots.SAMPLE_COUNTS, ("no", "yes")):
                layers = inputs.cycles_layers(shots.passes_path(folder, scene, spp))
                kept = {name: it for name, it in layers.items() if grouped == "yes" or "Combined_" not in name}
                row(scene, spp, grouped, *score(kept, reference))


def score(noisy, reference):
    guides = noisy["Denoising Albedo"], noisy["Denoising Normal"]
    beauty, ours = denoise.denoise_passes(noisy["Combined"], noisy, *guides, device="cpu")
    names = ["Combined", *(name for name in noisy if ours[name] is not noisy[name])]
    ours["Combined"] = beauty
    alone = noisy | {name: denoise.denoise(noisy[name], *guides, device="cpu") for name in names}

    def psnr(layers, name):
        return metrics.psnr(metrics.display(layers[name]), metrics.display(reference[name]))

    beauty, *gains = (psnr(ours, name) - psnr(alone, name) for name in names)
    misses = f"{miss(alone):.1%}", f"{miss(ours):.4%}"
    return len(gains), *misses, *(f"{gain:+.2f}" for gain in (np.mean(gains), min(gains), beauty))
