"""Estimates motion where the renderer gave none, with OpenCV's dense inverse search."""

import numpy as np

from denoise_kernels.cpu.warp_tables import ALBEDO, GREY, NORMAL
from denoise_kernels.cpu.warps import Field

from ..errors import DenoiseError
from ..images import Array
from .prepared import Prepared

LONGEST_SIDE = 640
"""Larger frames are reduced to at most this first."""
SHORTEST_SIDE = 32
"""OpenCV refuses, or crashes on, much smaller ones."""
JITTER = 0.4
"""In pixels of the reduced frame."""


def estimate(earlier: Prepared, later: Prepared) -> tuple[Field, Field]:
    """Onward and back."""
    try:
        import cv2
    except ImportError:
        raise DenoiseError(
            "these frames have no motion pass, or one of zeros, and estimating motion needs OpenCV; install this "
            "package with its `flow` extra, or render motion vectors"
        ) from None
    height, width, _ = earlier.packed.shape
    step = -(-max(height, width) // LONGEST_SIDE)
    size = max(width // step, SHORTEST_SIDE), max(height // step, SHORTEST_SIDE)
    pictures = [
        cv2.resize(_picture(frame, earlier, max(1, step - 1)), size, interpolation=cv2.INTER_AREA)
        for frame in (earlier, later)
    ]
    factors = np.array([width / size[0], height / size[1]], np.float32)

    def field(source: Array, target: Array) -> Field:
        search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
        search.setFinestScale(0)
        search.setPatchStride(4)
        flow = search.calc(source, target, None)  # type: ignore[call-overload]
        distance = np.hypot(flow[..., 0], flow[..., 1])
        if np.median(distance) < JITTER / 2:  # the camera stands, and what is this small follows the noise
            flow[distance < JITTER] = 0
        across, down = (cv2.resize(np.ascontiguousarray(flow[..., axis]), (width, height)) for axis in (0, 1))
        return Field(np.asarray(across, np.float32), np.asarray(down, np.float32), factors)

    return field(*pictures), field(*pictures[::-1])


def _picture(frame: Prepared, like: Prepared, step: int) -> Array:
    """Eight-bit grey. The guides have the detail, and the denoised light what they miss, such as the sky."""
    green, *guides = (
        frame.packed[step // 2 :: step, step // 2 :: step, lane].astype(np.float32)
        if min(frame.packed.shape[:2]) > step
        else frame.packed[..., lane].astype(np.float32)
        for lane in (1, ALBEDO.start + 1, NORMAL.start, NORMAL.start + 1)
    )
    light = np.abs(green) * np.float32(float(like.factors[0]) / float(frame.factors[0]))
    grey = 0.45 * light / (light + GREY) + 0.3 * np.sqrt(guides[0].clip(0, 1)) + 0.08 * (guides[1] + guides[2]) + 0.12
    return np.asarray((grey * 255).clip(0, 255).astype(np.uint8))
