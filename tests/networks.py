"""Tiny generated networks, seeded images, and the numpy interpreter behind the library's own interface."""

import zlib
from functools import cache

import numpy as np

from denoise.arrays.checks import color_channels, native
from denoise.arrays.samples import SampleFormat
from denoise.models.choice import parse_model
from denoise.models.modes import MODES, coding
from denoise_kernels import reference
from denoise_kernels.backend import Border, Frame
from denoise_weights import store, tza

# Spelled out rather than taken from denoise.unet, which these check. "+" marks a level's last layer, whose
# result is kept for the decoder, and "^" a layer that reads an upsampled tensor and a kept one.
DECODER = "enc_conv5a enc_conv5b ^dec_conv4a dec_conv4b ^dec_conv3a dec_conv3b ^dec_conv2a dec_conv2b ^dec_conv1a"
BASE = f"enc_conv0 enc_conv1+ enc_conv2+ enc_conv3+ enc_conv4 {DECODER} dec_conv1b dec_conv0"
LARGE = (
    "enc_conv1a enc_conv1b+ enc_conv2a enc_conv2b+ enc_conv3a enc_conv3b+ enc_conv4a enc_conv4b "
    f"{DECODER} dec_conv1b dec_conv1c"
)


def tiny_tensors(seed=0, inputs=9, large=False, dtype=np.float32, widths=range(3, 20)):
    """Weights under which no layer dies or explodes, and the result is mostly inside 0..1."""
    rng, layers = np.random.default_rng(seed), (LARGE if large else BASE).split()
    tensors, kept, given = {}, [inputs], inputs
    for layer in layers:
        given += kept.pop() if layer.startswith("^") else 0
        made, gain = (3, 0.3) if layer == layers[-1] else (int(rng.choice(widths)), 1.2)
        weight = rng.normal(size=(made, given, 3, 3))
        weight = (weight - weight.mean(axis=(1, 2, 3), keepdims=True)) * gain / np.sqrt(9 * given)
        tensors[f"{layer.strip('^+')}.weight"] = weight.astype(dtype)
        tensors[f"{layer.strip('^+')}.bias"] = rng.uniform(0.3, 0.5, made).astype(dtype)
        kept += [made] * layer.endswith("+")
        given = made
    return tensors


@cache
def tiny_weights(*arguments, **settings):
    return tza.write(tiny_tensors(*arguments, **settings))


@cache
def network_of(weights):
    """`weights` is a file's content, or an official file's name."""
    return parse_model(store.obtain(weights) if isinstance(weights, str) else weights, "test").network


def noise(height, width, count=3, channels=3):
    """Colour in 0..4, albedo and normal."""
    rng = np.random.default_rng(zlib.crc32(f"{height} {width}".encode()))
    color, albedo, normal = rng.random((3, height, width, channels), np.float32)
    return (color**2 * 4, albedo, normal * 2 - 1)[:count]


def frame_of(images, output, mode="hdr", scale=None, exact=True, borders=None):
    roles = zip(images, (mode, "albedo", "normal"), strict=False)
    stored = [SampleFormat(native(i).dtype, role in ("normal", "directional"), role == "albedo") for i, role in roles]
    scale = scale or (None if MODES[mode].encoding.unbounded else 1.0)
    inputs = tuple(color_channels(native(image)) for image in images)
    return Frame(
        inputs,
        color_channels(output),
        coding(mode, tuple(stored), not exact, stored[0]),
        scale,
        borders or (Border.ZERO if exact else Border.MIRROR,) * 2,
    )


def interpret(weights, *images, **settings):
    """What a `Denoiser` must return."""
    result = np.array(native(images[0]))
    reference.run_frame(network_of(weights), frame_of(images, result, **settings))
    return result
