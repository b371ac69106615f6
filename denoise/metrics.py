"""How alike two pictures look: PSNR and SSIM of their sRGB display images."""

import math

import numpy as np

from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, evaluate

from .arrays.checks import Array

SSIM_RADIUS, SSIM_SIGMA = 5, 1.5
SSIM_STABILISERS = 0.01**2, 0.03**2


def display(linear: Array) -> Array:
    """Clipped to 0..1 and sRGB-encoded."""
    return evaluate(pixels.Encoding(pixels.SRGB).encode(SAMPLE), linear)


def psnr(a: Array, b: Array) -> float:
    """In dB, for images in 0..1. Infinite for equal ones."""
    error = float(np.mean(np.square(a - b), dtype=np.float64))
    return -10 * math.log10(error) if error else math.inf


def ssim(a: Array, b: Array) -> float:
    """Wang et al. (2004), with their Gaussian window, averaged over the channels of images in 0..1."""
    scores = []
    for channel in range(a.shape[2]):
        x, y = (image[..., channel].astype(np.float64) for image in (a, b))
        mean_x, mean_y, squares, product = map(_blurred, (x, y, x * x + y * y, x * y))
        energy, overlap = mean_x**2 + mean_y**2, mean_x * mean_y
        luminance = (2 * overlap + SSIM_STABILISERS[0]) / (energy + SSIM_STABILISERS[0])
        structure = (2 * (product - overlap) + SSIM_STABILISERS[1]) / (squares - energy + SSIM_STABILISERS[1])
        scores.append(np.mean(luminance * structure))
    return float(np.mean(scores))


def _blurred(plane: Array) -> Array:
    """Only where the window fits, which in a tiny image shrinks."""
    for axis in (0, 1):
        radius = min(SSIM_RADIUS, (plane.shape[axis] - 1) // 2)
        window = np.exp(-0.5 * (np.arange(-radius, radius + 1) / SSIM_SIGMA) ** 2)
        views = np.lib.stride_tricks.sliding_window_view(plane, len(window), axis)
        plane = np.einsum("yxw,w->yx", views, window / window.sum())
    return plane
