"""Which renders the benchmark holds, and where they lie in its folder."""

import json
from typing import NamedTuple

import numpy as np

WIDTH, HEIGHT = 160, 120
SAMPLE_COUNTS = 1, 4, 16, 64, 1024
REFERENCE = "reference"
# Mitsuba splats each sample into every pixel under the filter. Cycles importance-samples its filter instead.
# "wide" is a Gaussian with a sigma of one pixel, which is twice that of Mitsuba's own.
FILTERS = {"mitsuba": ("box", "tent", "gaussian", "mitchell", "wide"), "cycles": ("blackman-harris",)}


class Scene(NamedTuple):
    name: str
    split: str
    renderer: str
    reference_spp: int
    alpha: bool = False


SCENES = (
    Scene("room", "tune", "mitsuba", 4096),
    Scene("sky", "tune", "mitsuba", 4096),
    Scene("furball", "tune", "cycles", 2048, alpha=True),
    Scene("marbles", "tune", "cycles", 2048),
    Scene("glassware", "report", "mitsuba", 4096),
    Scene("arcade", "report", "mitsuba", 4096),
    Scene("garden", "report", "mitsuba", 4096),
    Scene("pelt", "report", "cycles", 2048, alpha=True),
    Scene("study", "report", "cycles", 2048),
)


class Case(NamedTuple):
    scene: Scene
    filter: str
    spp: int

    @property
    def splatted(self):
        return self.scene.renderer == "mitsuba" and self.filter != "box"

    def paths(self, folder):
        """Of the noisy render and of its reference."""
        return [path(folder, self.scene.name, self.filter, label) for label in (self.spp, REFERENCE)]

    def is_rendered(self, folder):
        return all(file.exists() for file in self.paths(folder))


def scene_named(name):
    return next(scene for scene in SCENES if scene.name == name)


def cases_of(scenes):
    return [Case(scene, name, spp) for scene in scenes for name in FILTERS[scene.renderer] for spp in SAMPLE_COUNTS]


def path(folder, scene_name, filter_name, label):
    return folder / f"{scene_name}.{filter_name}.{label}.npz"


def missing(folder, scene):
    """The label, sample count and seed of each render still to do. No two share a seed."""
    jobs = [(spp, spp) for spp in SAMPLE_COUNTS] + [(REFERENCE, scene.reference_spp)]
    return [
        (label, spp, seed)
        for seed, (label, spp) in enumerate(jobs, 1)
        if not all(path(folder, scene.name, name, label).exists() for name in FILTERS[scene.renderer])
    ]


def save(file, spp, **images):
    """Whole or not at all, so that an interrupted run can be resumed."""
    partial = file.with_suffix(".partial")
    with partial.open("wb") as stream:
        np.savez(stream, spp=spp, **{name: np.ascontiguousarray(image, np.float32) for name, image in images.items()})
    partial.replace(file)


def write_index(folder):
    """List the finished cases in index.json, for other tools."""
    entries = [
        {"scene": case.scene.name, "split": case.scene.split, "renderer": case.scene.renderer}
        | {"filter": case.filter, "spp": case.spp, "splatted": case.splatted, "alpha": case.scene.alpha}
        | {"paths": dict(zip(("noisy", "reference"), map(str, case.paths(folder)), strict=True))}
        for case in cases_of(SCENES)
        if case.is_rendered(folder)
    ]
    partial = folder / "index.partial"
    partial.write_text(json.dumps(entries, indent=1))
    partial.replace(folder / "index.json")
