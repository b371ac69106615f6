"""Finds the motion, or the break, between two consecutive frames. No other frame has a say in it."""

from typing import NamedTuple

from denoise_kernels.cpu.warps import Field

from ..arrays.samples import lattice
from ..devices.compute import Compute
from ..notices import Notice
from . import flow, motion, probes
from .calibration import calibrated
from .frame import Frame

CUT_LIKENESS, UNRELATED = 0.4, 0.1
"""Frames that are less alike than the first are not blended. Below the second, no better motion is looked for."""
CUT_RELIGHTING = 0.45
"""A larger change in the logarithm of the light is a cut."""
STILL_SHARE = 0.002
"""Frames with no more than this share of clearly changed pixels need no estimate of their motion."""
DRIFT_PROBES, LEAST_DRIFT = 2048, 0.07
"""A drift is measured at this many pixels, and ignored below this many pixels a frame."""
FIXED_SEED, NOTHING_NEW = 0.4, 0.7
"""Noise that correlates above the first is reported, and above the second is not blended. Detail gives up to 0.2."""
REPEATED = Notice("fixed-seed", "the frames repeat their noise; an animated seed would give a cleaner result")
MISFIT = "the picture does not move as the motion pass says"


class Link(NamedTuple):
    onward: Field
    back: Field
    notices: list[Notice]


def link(compute: Compute, earlier: Frame, later: Frame) -> Link | Notice:
    """Returns the link, or a notice that says why the frames are not blended."""
    if earlier.kind != later.kind:
        return Notice("sequence-break", "a neighbouring frame has another size or other guides, so it is not blended")
    notices, advice = [], ""
    if earlier.motion or later.motion:
        onward, back = motion.from_pass(compute, earlier, later)
        advice = "; if there is none, the motion pass does not fit, so leave it out (--motion estimate)"
        if probes.misplaced(earlier, later, onward) and not _is_cut(earlier, later, onward, back, UNRELATED):
            onward, back = _with_drift(earlier, later, *flow.estimate(compute, earlier, later))
            notices, advice = [Notice("motion-estimated", f"{MISFIT}, so motion was estimated")], ""
    elif _is_still(earlier, later):
        onward, back = _with_drift(earlier, later, motion.stillness(earlier, later), motion.stillness(later, earlier))
    else:
        onward, back = _with_drift(earlier, later, *flow.estimate(compute, earlier, later))
        notices.append(Notice("motion-estimated", "there is no motion pass, or it is zero, so motion was estimated"))
    if _is_cut(earlier, later, onward, back, CUT_LIKENESS):
        return Notice("cut", f"a cut was found, and nothing is blended across it{advice}")
    shared = probes.shared_noise(earlier, later)
    return REPEATED if shared > NOTHING_NEW else Link(onward, back, notices + [REPEATED] * (shared > FIXED_SEED))


def _with_drift(earlier: Frame, later: Frame, onward: Field, back: Field) -> tuple[Field, Field]:
    """Adds to a standing picture any creep that is too slow to be told from noise at a single pixel."""
    if lattice(onward.vectors, 32).any(axis=2).mean() > 0.5:
        return onward, back
    return (
        calibrated(earlier, later, onward, probes.spread(earlier, DRIFT_PROBES), LEAST_DRIFT),
        calibrated(later, earlier, back, probes.spread(later, DRIFT_PROBES), LEAST_DRIFT),
    )


def _is_cut(earlier: Frame, later: Frame, onward: Field, back: Field, likeness: float) -> bool:
    return (
        probes.likeness(earlier, later, onward, back) < likeness
        or probes.relit(earlier, later, onward) > CUT_RELIGHTING
    )


def _is_still(earlier: Frame, later: Frame) -> bool:
    points = probes.spread(earlier, 8192)
    first = 4 * earlier.guided  # moving light moves no surface, and the guides do not show it
    a, b = (
        probes.features(frame, points + (earlier.origin - frame.origin + 0.5)[:, None], earlier)[:, first:]
        for frame in (earlier, later)
    )
    changed = probes.mismatches(a, b) > 0.8
    return bool(changed.mean() <= STILL_SHARE)
