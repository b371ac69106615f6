"""Packs floats for the page, where `unpack` of pixels.js reverses it.

A sample is the leading bits of its float32, so it keeps the whole range, and its precision is relative. What is stored
is its difference from the mean of the samples to the left and above, less that same difference of green for red and
blue. Each channel's differences are split into planes of bytes, and those are deflated.
"""

import zlib

import numpy as np

from denoise.arrays.checks import Array

FINE_BITS, COARSE_BITS = 19, 16
"""The first holds every half float exactly. The second is within 0.4%, or half a level of 8-bit sRGB."""
ORDER = 1, 0, 2, 3
"""Green comes first."""


def packed(color: Array, alpha: Array | None, bits: int) -> bytes:
    planes = [*color.transpose(2, 0, 1), *([] if alpha is None else [alpha[..., 0]])]
    compressor, pieces = zlib.compressobj(strategy=zlib.Z_RLE), []  # Noise has no repeats to search for.
    green = _differences(planes[1], bits)
    for channel in ORDER[: len(planes)]:
        differences = green if channel == 1 else _differences(planes[channel], bits) - (green if channel < 3 else 0)
        wrapped = np.asarray(differences, np.int32) << (32 - bits) >> (32 - bits)
        unsigned = (wrapped << 1) ^ (wrapped >> 31)
        pieces += [compressor.compress((unsigned >> shift).astype(np.uint8).tobytes()) for shift in range(0, bits, 8)]
    return b"".join([*pieces, compressor.flush()])


def _differences(plane: Array, bits: int) -> Array:
    raw = np.where(np.isnan(plane), np.nan, plane).astype(np.float32).view(np.uint32)  # Rounding could undo some NaNs.
    codes = np.pad(((raw + (1 << (31 - bits))) >> (32 - bits)).view(np.int32), [(1, 0), (1, 0)])
    return np.asarray(codes[1:, 1:] - ((codes[1:, :-1] + codes[:-1, 1:]) >> 1))
