"""Estimates motion where the renderer gave none, with OpenCV's dense inverse search."""

import threading

import numpy as np

from denoise_kernels.cpu.warp_tables import ALBEDO, DENOISED, GREY, NORMAL
from denoise_kernels.cpu.warps import Field

from ..arrays.checks import Array
from ..arrays.compute import Compute
from .frame import Frame
from .motion import stillness

LONGEST_SIDE = 640
"""Larger frames are reduced to at most this first."""
SHORTEST_SIDE = 32
"""OpenCV refuses, or crashes on, much smaller ones."""
JITTER = 0.4
"""In pixels of the reduced frame."""

_importing = threading.Lock()  # OpenCV swaps its entry in `sys.modules` while it loads


def estimate(compute: Compute, earlier: Frame, later: Frame) -> tuple[Field, Field]:
    """Onward and back, from the part of the picture that both frames cover."""
    with _importing:
        import cv2

    start = np.maximum(earlier.origin, later.origin)
    stop = np.minimum(*(frame.origin + frame.size for frame in (earlier, later)))
    width, height = map(int, stop - start)
    if min(width, height) < 1:
        return stillness(earlier, later), stillness(later, earlier)
    step = -(-max(height, width) // LONGEST_SIDE)
    size = max(width // step, SHORTEST_SIDE), max(height // step, SHORTEST_SIDE)

    def picture(frame: Frame) -> Array:
        left, top = map(int, start - frame.origin)
        shared = frame.packed.layers[:, top : top + height, left : left + width]
        grey = _grey(shared[:, :: max(1, step - 1), :: max(1, step - 1)], earlier.exposure / frame.exposure)
        return cv2.resize(grey, size, interpolation=cv2.INTER_AREA)

    pictures = {frame: picture(frame) for frame in (earlier, later)}
    factors = np.array([width / size[0], height / size[1]], np.float32)

    def field(source: Frame, target: Frame) -> Field:
        search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
        search.setFinestScale(0)
        search.setPatchStride(4)
        flow = search.calc(pictures[source], pictures[target], None)  # type: ignore[call-overload]
        distance = np.hypot(flow[..., 0], flow[..., 1])
        if np.median(distance) < JITTER / 2:  # the camera stands, and what is this small follows the noise
            flow[distance < JITTER] = 0
        planes: list[Array] = [cv2.resize(np.ascontiguousarray(flow[..., axis]), (width, height)) for axis in (0, 1)]
        if tuple(source.size) != (width, height):
            margins = np.array([start - source.origin, source.origin + source.size - stop], int).T[::-1]
            planes = [np.pad(plane, margins, "edge") for plane in planes]
        return Field(np.dstack(planes).astype(np.float16), factors, source.origin - target.origin)

    return field(earlier, later), field(later, earlier)


def _grey(packed: Array, exposure: float) -> Array:
    """In eight bits. The guides have the detail, and the denoised light what they miss, such as the sky."""
    green, *guides = (
        packed[layer, ..., channel].astype(np.float32)
        for layer, channel in ((DENOISED, 1), (ALBEDO, 1), (NORMAL, 0), (NORMAL, 1))
    )
    light = np.abs(green) * exposure
    grey = 0.45 * light / (light + GREY) + 0.3 * np.sqrt(guides[0].clip(0, 1)) + 0.08 * (guides[1] + guides[2]) + 0.12
    return np.asarray((grey * 255).clip(0, 255).astype(np.uint8))
