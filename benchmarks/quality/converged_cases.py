"""Which renders converged.py holds, and where they lie in its folder."""

WIDTH, HEIGHT = 128, 96
SCENES = {"tune": ("gravel", "night", "soft", "beach"), "report": ("pottery", "rooftops", "meadow")}
REFERENCES, REFERENCE_SPP = ("reference-a", "reference-b"), 2048
ADAPTIVE = "adaptive"
"""This render has Blender's default sampling: a limit of 4096, and a noise threshold of 0.01."""
SINGLES = 4, 16, 64, 256, 1024
SEEDS = {4: 4, 16: 4, 256: 4}
"""These sample counts are rendered with this many seeds."""


def path(folder, name, label, seed=0):
    return folder / "converged" / name / f"{label}.{seed}.exr"


def jobs(folder, name):
    """The path and sample count of each render, and whether it is adaptive."""
    found = [(path(folder, name, spp, seed), spp, False) for spp in SINGLES for seed in range(SEEDS.get(spp, 1))]
    found += [(path(folder, name, label), REFERENCE_SPP, False) for label in REFERENCES]
    return [*found, (path(folder, name, ADAPTIVE), 4096, True)]
