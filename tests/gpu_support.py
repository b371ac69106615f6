"""Compares a GPU back end with the CPU on an official model, in the network's domain."""

from contextlib import closing
from itertools import product

import numpy as np

from denoise import metrics
from denoise.arrays.samples import SampleFormat
from denoise.devices.engine import open_cpu
from denoise.devices.tiling import plan_tiles
from denoise.models.choice import Models
from denoise.models.modes import MODES, coding, official_name
from denoise.options import Options
from denoise_kernels.backend import Frame
from denoise_kernels.expressions import SAMPLE, SCALE, evaluate
from denoise_kernels.reference import exposure
from denoise_kernels.regions import halo
from support import cycles_render

SETTINGS = {
    (official_name(*setting), setting[0]): setting
    for setting in product(MODES, range(3), (True, False), ("high", "fast", "balanced"))
    if MODES[setting[0]].guided or not setting[1]
}
FLOATS = SampleFormat(np.dtype(np.float32))


def agreements_db(backend, precision, mode, guide_count, clean, quality):
    """Untiled, and in two tiles whose windows differ."""
    color, albedo, normal = (np.tile(image[41:72], (1, 2, 1))[:, :235] for image in cycles_render())
    first = {"albedo": albedo, "normal": normal, "directional": normal, "srgb": metrics.display(color)}.get(mode, color)
    inputs, encoding = (first, albedo, normal)[: guide_count + 1], MODES[mode].encoding
    arithmetic = coding(mode, (FLOATS,) * len(inputs), True, FLOATS)
    frame = Frame(inputs, np.empty_like(color), arithmetic, None if encoding.unbounded else 1.0)
    scale = frame.scale or exposure(first, arithmetic.meter)
    model = Models(Options(quality=quality)).official(mode, guide_count, clean)
    with closing(open_cpu(Options())) as cpu:
        cpu.run(model, frame, lambda *_: None)
    expected = evaluate(encoding.encode(SAMPLE * SCALE), frame.output, scale)
    program = backend.load(model.network, precision)
    for tile_size, count in (None, 1), (128, 2):
        tiles = plan_tiles(*color.shape[:2], halo(model.network.graph), 16, tile_size, program.fits)
        assert len({tile.window for tile in tiles}) == count
        frame.output[:] = np.nan
        program.run(frame, tiles, lambda *_: None)
        assert np.isfinite(frame.output).all()
        yield metrics.psnr(evaluate(encoding.encode(SAMPLE * SCALE), frame.output, scale), expected)
