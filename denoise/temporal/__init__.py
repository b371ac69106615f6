"""Steadies animations by blending each frame with its neighbours.

`window` holds the frames and leads through the steps: `frame` packs each one, `links` finds the motion or the cut
between two, `blend` averages a frame with its neighbours by their `weights`, and `result` finishes it.
"""

from ..errors import OptionError
from ..options import Options

RADIUS = 3
"""A frame is blended with this many on each side. A stream takes twice as many from the past."""


def check_options(options: Options) -> None:
    if options.exact:
        raise OptionError("exact allows no temporal blending of frames; drop one of them")
