"""Compares a GPU back end with the CPU on an official model, in the network's domain."""

from contextlib import closing
from itertools import product

import numpy as np
import pytest

from denoise import metrics
from denoise.arrays.samples import SampleFormat
from denoise.devices.engine import open_cpu
from denoise.devices.tiling import plan_tiles
from denoise.models.choice import Models
from denoise.models.modes import MODES, coding, official_name
from denoise.options import Options
from denoise_kernels.backend import ANY_PEAK, SURVEY_ONLY, Frame, PeakRange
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


def check_surveys(run):
    """`run(model, frame, advance)` must return the survey, and report no region when the peak is out of range."""
    model, color = Models(Options(quality="draft")).official("hdr", 2, True), np.full((9, 30, 3), 2, np.float32)
    arithmetic = coding("hdr", (FLOATS,) * 3, True, FLOATS)
    for scale, peaks, stops in (
        (0.5, PeakRange(3, 4), True),
        (None, PeakRange(0, 1), True),
        (None, SURVEY_ONLY, True),
        (0.5, ANY_PEAK, False),
        (None, None, False),
        (0.5, None, False),
    ):
        frame, regions = Frame((color,) * 3, np.empty_like(color), arithmetic, scale, peaks=peaks), []
        survey = run(model, frame, lambda _, region, regions=regions: regions.append(region))
        assert survey == (pytest.approx((0.09, 2), rel=1e-3) if peaks or not scale else None)
        assert sum(region.area for region in regions if region) == (0 if stops else 9 * 30)


def settle(denoiser):
    """Wait until `auto` has finished starting a GPU, if it is doing so."""
    if (standby := denoiser._devices._automatic._standby) and standby.starting:
        standby._thread.join()
