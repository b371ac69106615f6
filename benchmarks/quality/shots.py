"""Which animations and light passes the benchmark holds, and where they lie in its folder."""

from typing import NamedTuple

FRAMES = range(1, 11)
SAMPLE_COUNTS = 4, 32
FIXED_SEED = "fixed-seed"
"""The label of frames at the lower sample count that all have one seed."""
REFERENCE_SPP, PASS_REFERENCE_SPP = 512, 1024
PASS_SCENES = {"pebbles": "tune", "study": "report", "court": "report"}


class Shot(NamedTuple):
    scene: str
    action: str
    split: str

    @property
    def name(self):
        return f"{self.scene}-{self.action}"


SHOTS = (
    Shot("marbles", "still", "tune"),
    Shot("marbles", "pan", "tune"),
    Shot("pebbles", "fast", "tune"),
    Shot("pebbles", "lamp", "tune"),
    Shot("study", "still", "report"),
    Shot("study", "lamp", "report"),
    Shot("court", "pan", "report"),
    Shot("court", "fast", "report"),
)
CUTS = {"court-cut": ("court-pan", "court-fast")}
"""The first half of one shot, then the second half of another of the same set."""


def frame_path(folder, name, label, frame):
    """`label` is a sample count, `FIXED_SEED` or "reference"."""
    return folder / name / str(label) / f"frame.{frame:04}.exr"


def passes_path(folder, scene, label):
    return folder / f"{scene}-passes" / f"{label}.exr"
