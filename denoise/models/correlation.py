"""A tiny network of our own that tells how likely it is that neighbouring pixels share their noise.

Each small patch of the picture casts a vote from its spectrum, with a confidence. A flat spectrum is independent
noise, one that falls off as a pixel filter's does is correlated noise, and edges and texture say little. The
arithmetic works on numpy's arrays and on PyTorch's, so that training runs this same code. The CPU back end has
it as a kernel too, in `emit_patches.py`, and a test holds that to this.
"""

from collections.abc import Mapping
from typing import Any

PATCH = 8
BANDS, HIDDEN = 24, 48
SHAPES = {
    "filters": (PATCH**2, PATCH**2),
    "bands": (PATCH**2, BANDS),
    "first": (BANDS, HIDDEN),
    "skew": (HIDDEN,),
    "first_bias": (HIDDEN,),
    "second": (HIDDEN, HIDDEN),
    "second_bias": (HIDDEN,),
    "last": (HIDDEN, 2),
    "last_bias": (2,),
}
FAINTEST = 1e-3
"""Variation below this share of a patch's brightness counts as none."""
LARGEST_VOTE, PRIOR_VOTE = 12, -4
"""Where no patch is confident, the prior says that the noise is independent."""


def log_odds(patches: Any, weights: Mapping[str, Any], library: Any) -> Any:
    """`patches` is (..., row, column, pixel), of finite brightness from zero up. `library` is numpy or torch.

    A row's matrix products are small enough that numpy starts no threads for them. A black patch has no say.
    """
    level = patches.mean(-1)[..., None]
    relative = (patches - level) / (level + 1e-30)
    squares = relative * relative
    skew = (squares * relative).mean(-1) / (squares.mean(-1) + FAINTEST**2) ** 1.5
    spectrum = library.log((relative @ weights["filters"]) ** 2 @ weights["bands"] ** 2 / FAINTEST**2 + 1) / 4
    hidden = (spectrum @ weights["first"] + skew[..., None] * weights["skew"] + weights["first_bias"]).clip(0)
    hidden = (hidden @ weights["second"] + weights["second_bias"]).clip(0)
    outputs = library.tanh(hidden @ weights["last"] + weights["last_bias"])
    votes, confidence = outputs[..., 0], (1 + outputs[..., 1]) ** 2 * library.tanh(4 * spectrum.mean(-1))
    return counted((votes * confidence).sum((-2, -1)), confidence.sum((-2, -1)))


def counted(weighted_votes: Any, confidence: Any) -> Any:
    """The log odds, from the sums over all patches."""
    return (LARGEST_VOTE * weighted_votes + PRIOR_VOTE) / (confidence + 1)
