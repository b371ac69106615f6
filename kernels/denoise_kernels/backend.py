"""What the library hands to a back end. A back end never chooses models, tiles, fusions or curves."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .expressions import Expr
from .graph import Graph, Network
from .regions import Region, Span, halo

Image = NDArray[Any]
"""(height, width, 1 or 3) with any strides: float16, float32, float64, uint8 or uint16 in native order."""

Precision = Literal["exact", "normal", "fast"]
"""How much rounding a back end may trade for speed."""

FURTHEST_BEFORE = 1024
"""No window starts this far before its image, so kernels can keep remainders positive."""
RIM_STEP = 2
"""A mirror's rim is the first row or column beyond the image. As a plain copy it would double each firefly on the
edge, which the network then keeps. So it shows the median of that copy and of those this far along to either side."""


class BackendError(Exception):
    """The device cannot do the work. The message names the cause and the remedy."""


class OutOfDeviceMemory(BackendError):
    """The device has too little free memory. Smaller tiles may succeed."""


class UnsupportedNetwork(BackendError):
    """The device is sound, but cannot run this network."""


class Coding(NamedTuple):
    """The arithmetic around the network. Samples are the stored numbers as float32, integers unscaled."""

    meter: Expr
    """This maps a sample of the first input to what the exposure counts."""
    encode: tuple[Expr, ...]
    """Each of these maps a sample of one input to the network's input."""
    linearize: Expr
    """This maps the network's output to what is averaged for a one-channel result."""
    store: Expr
    """This maps that value to the stored number, which is within the type's range. Integers are then truncated."""


class Border(IntEnum):
    """What a window sees beyond the image, along one axis."""

    ZERO = 0
    MIRROR = 1
    WRAP = 2

    def indices(self, span: Span, size: int) -> NDArray[np.intp]:
        """Which pixel each position shows, or -1. Back ends repeat this in their kernels."""
        at = np.arange(*span)
        if self is Border.MIRROR:
            return np.minimum(at % (2 * size), 2 * size - 1 - at % (2 * size))
        return at % size if self is Border.WRAP else np.where((at >= 0) & (at < size), at, -1)


def border_margins(borders: Sequence[Border], graph: Graph) -> tuple[int, ...]:
    """How far windows reach beyond the image. A wrapped edge is a cut like any other; a mirror needs little."""
    return tuple(
        halo(graph) if border is Border.WRAP else graph.alignment * (border is Border.MIRROR) for border in borders
    )


class Survey(NamedTuple):
    """What the exposure pass found."""

    scale: float
    peak: float
    """The luminance of the brightest bin."""


class PeakRange(NamedTuple):
    """The values of `Survey.peak` for which a frame is to be denoised, both ends included."""

    lowest: float
    highest: float

    @property
    def empty(self) -> bool:
        return self.lowest > self.highest

    def excludes(self, survey: Survey | None) -> bool:
        """Whether a survey was taken, and its peak lies outside this range."""
        return survey is not None and not self.lowest <= survey.peak <= self.highest


ANY_PEAK = PeakRange(-np.inf, np.inf)
SURVEY_ONLY = PeakRange(np.inf, -np.inf)


class Frame(NamedTuple):
    inputs: tuple[Image, ...]
    output: Image
    """The output shares no memory with the inputs."""
    coding: Coding
    scale: float | None
    """`None` measures the exposure over the whole of the first input."""
    borders: tuple[Border, Border] = (Border.ZERO, Border.ZERO)
    """The first border applies to rows, and the second to columns."""
    peaks: PeakRange | None = None
    """With a range, the exposure pass runs whatever the scale. A peak outside it stops the frame before any region
    is reported, and the output then holds nothing of use."""
    region: Region | None = None
    """The part of the output that the tiles are to cover, if not all."""
    timings: dict[str, float] | None = None
    """If given, the seconds that each node takes are added to it, at some cost."""

    @property
    def surveyed(self) -> bool:
        """Whether the exposure pass runs."""
        return self.scale is None or self.peaks is not None

    def stops_at(self, survey: Survey | None) -> bool:
        """Whether the survey's peak lies outside `peaks`."""
        return self.peaks is not None and self.peaks.excludes(survey)


class Tile(NamedTuple):
    window: Region
    """The network sees this region as if it were the whole image. It may overhang the image on any side."""
    output: Region
    """This part of the window is kept; the rest is its halo."""

    @property
    def output_in_window(self) -> Region:
        return self.output.within(self.window)


class Advance(Protocol):
    def __call__(self, fraction: float, finished: Region | None, /) -> None:
        """Called on the caller's thread as a frame proceeds. An exception stops the frame."""


class Program(Protocol):
    """One network, ready to run on a device."""

    def fits(self, height: int, width: int) -> bool:
        """Whether a window of this size is within the device's limits and the memory allowed."""

    def run(self, frame: Frame, tiles: Sequence[Tile], advance: Advance) -> Survey | None:
        """Fill the tiles' outputs, and return the survey, if one was taken, when nothing touches the images any more.

        For images in a GPU's memory, the survey is read back only if the frame has `peaks`.
        """


class Backend(Protocol):
    """A device with its scratch memory. It runs one frame at a time."""

    def load(self, network: Network, precision: Precision) -> Program:
        """Prepare a fused network."""

    def shrink(self) -> bool:
        """After `OutOfDeviceMemory`, let only smaller windows fit. False if they cannot get smaller."""

    def close(self) -> None: ...
