"""Which furnished sets the comparison with Blender's setting holds, and where their renders lie in its folder."""

from typing import NamedTuple

SAMPLE_COUNTS = {"tune": (4, 16, 64, 256), "report": (4, 8, 16, 32, 64, 256, 1024)}
REFERENCES = "reference-a", "reference-b"
"""Two references are rendered with different seeds, so that their own noise cancels in the score."""
REFERENCE_SPP = {"tune": 384, "report": 512}
SHOT_FRAMES, SCORED_FRAMES = range(1, 10), (4, 6)
SHOT_SPP, SHOT_REFERENCE_SPP = 4, 160


class Set(NamedTuple):
    name: str
    split: str
    seed: int
    """The seed chooses the furniture, the materials, the lights and the view."""
    features: tuple = ()
    """Each feature is one of inside, glossy, fur, fog and defocus."""


class Shot(NamedTuple):
    set: Set
    move: str

    @property
    def name(self):
        return f"{self.set.name}-{self.move}"


SETS = (
    Set("den", "tune", 1, ("inside",)),
    Set("terrace", "tune", 2, ("fur", "defocus")),
    Set("cellar", "tune", 3, ("inside", "fog")),
    Set("salon", "tune", 5, ("inside", "glossy")),
    Set("lounge", "report", 11, ("inside",)),
    Set("showroom", "report", 12, ("inside", "glossy")),
    Set("attic", "report", 13, ("inside", "defocus")),
    Set("nursery", "report", 14, ("inside", "fur")),
    Set("market", "report", 15),
    Set("patio", "report", 16, ("glossy", "defocus")),
    Set("kennel", "report", 17, ("fur",)),
    Set("yard", "report", 18, ("fog",)),
)
NAMED = {each.name: each for each in SETS}
SHOTS = (
    Shot(NAMED["salon"], "dolly"),
    Shot(NAMED["den"], "orbit"),
    Shot(NAMED["showroom"], "dolly"),
    Shot(NAMED["lounge"], "pan"),
    Shot(NAMED["market"], "orbit"),
)


def still_path(folder, name, label):
    """`label` is a sample count or one of `REFERENCES`."""
    return folder / "sets" / name / f"{label}.exr"


def frame_path(folder, name, label, frame):
    return folder / "sets" / name / str(label) / f"frame.{frame:04}.exr"


def stills(folder, scene):
    """The path, sample count, seed and frame of each render of a set. No two share a seed."""
    counts = {spp: spp for spp in SAMPLE_COUNTS[scene.split]} | dict.fromkeys(REFERENCES, REFERENCE_SPP[scene.split])
    return [(still_path(folder, scene.name, label), spp, seed, 1) for seed, (label, spp) in enumerate(counts.items())]


def frames(folder, shot):
    """The same for a shot, which has references only for the frames that are scored."""
    jobs = [(SHOT_SPP, SHOT_SPP, frame) for frame in SHOT_FRAMES]
    jobs += [(label, SHOT_REFERENCE_SPP, frame) for frame in SCORED_FRAMES for label in REFERENCES]
    return [
        (frame_path(folder, shot.name, label, frame), spp, seed, frame) for seed, (label, spp, frame) in enumerate(jobs)
    ]
