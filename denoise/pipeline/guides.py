"""Gets the guides ready for the colour's network: leaves out those of no use, and prefilters the rest."""

from collections.abc import Sequence

import numpy as np

from ..arrays.checks import empty_beside
from ..arrays.guides import screen
from ..arrays.samples import FLOATS, Operand, SampleFormat
from ..devices.compute import Compute
from ..models.modes import stored_as
from ..progress import Monitor
from .repairs.filling import Mask, filled
from .runner import NetworkRunner

ROLES = "albedo", "normal"
HALVES = SampleFormat(np.dtype(np.float16))


def screened(guides: Sequence[Operand | None], judged: bool, needed: bool, monitor: Monitor) -> list[Operand]:
    """The guides that their content shows to be of use. If the weights have `needed` them, they stay anyway."""
    if guides[0] is None and guides[1] is not None:
        # With a flat albedo in its place, every test render came out 0.1 to 0.8 dB worse than unguided.
        monitor.note("guide-skipped", "a normal is of no use without an albedo, so no guide is used")
    kept = []
    for role, guide in zip(ROLES, guides, strict=True):
        if guide is None:
            break
        usable = screen(role, guide) if judged and guide.image.size else guide
        if isinstance(usable, str) and not needed:
            monitor.note("guide-skipped", f"the {role} {usable}, so it is not used")
            break
        kept.append(guide if isinstance(usable, str) else usable)
        if kept[-1].stored.unsigned_floats:
            monitor.note("normal-unsigned", "the normal is stored as 0..1, and was read as -1..1")
    return kept


def filled_outside(compute: Compute, guides: Sequence[Operand], mask: Mask) -> list[Operand]:
    return [Operand(filled(compute, guide, mask.sources, HALVES.dtype), HALVES) for guide in guides]


def prefiltered(runner: NetworkRunner, guide: Operand) -> Operand:
    image = empty_beside(guide.image, (*guide.image.shape[:2], 3), FLOATS.dtype)
    clean = Operand(image, stored_as(runner.step.mode, FLOATS.dtype))
    if image.size:
        runner.run([guide], clean, None)
    return clean
