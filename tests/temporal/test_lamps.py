"""No lamp, and no unit of light, changes what blending does elsewhere. Sequences, streams and files are all tried."""

from pathlib import Path

import numpy as np
import pytest

import denoise
from formats.makers import part, planes, write_parts
from support import exr_layer
from temporal import yard

COUNT = 4
BEYOND_REACH = np.s_[:, :, 150:]
"""A lamp in the first 20 columns is further from here than the network reads."""


def sequence(frames, _folder, **options):
    return np.array(list(denoise.denoise_sequence(frames, **options)))


def stream(frames, _folder, **options):
    with denoise.Stream(**options) as live:
        return np.array([live(*frame) for frame in frames])


def files(frames, folder, **options):
    for number, (color, albedo, normal, motion) in enumerate(frames):
        layers = planes("", color) | planes("albedo", albedo) | planes("N", normal, "XYZ")
        write_parts(folder / f"in/{number}.exr", part(layers | planes("Vector", motion, "XYZW")))
    report = denoise.denoise_files(folder / "in", folder / "out", temporal=True, overwrite=True, **options)
    assert report.ok, report.files[0].reason
    return np.array([exr_layer(Path(file.output)) for file in report.files])


WAYS = pytest.mark.parametrize("way", [sequence, stream, files])


def shot(estimated=False):
    return [(color.copy(), *guides, motion * (not estimated)) for color, *guides, motion in yard.frames()[:COUNT]]


def lit(frames, places, light):
    for (color, *_), place in zip(frames, places, strict=True):
        color[place] = light
    return frames


@WAYS
@pytest.mark.parametrize("seed", range(4))
def test_with_a_fixed_scale_a_lamp_changes_nothing_beyond_the_networks_reach(way, seed, tmp_path):
    rng = np.random.default_rng(seed)
    side, light, estimated = (1, 3, 7, 16)[seed], 10 ** rng.uniform(4, 9.5), seed % 2
    corners = rng.integers(0, (90, 20 - side), (COUNT, 2))
    places = [np.s_[top : top + side, left : left + side] for top, left in corners]
    with_lamp = way(lit(shot(estimated), places, light), tmp_path, scale=1)
    without = way(shot(estimated), tmp_path, scale=1)
    assert yard.psnrs(with_lamp[BEYOND_REACH], without[BEYOND_REACH]).min() > 55


@WAYS
@pytest.mark.parametrize(("light", "step"), [(1e7, 0), (1e7, 5), (1e9, 5)])
def test_a_sun_keeps_its_brightness_and_neither_darkens_frames_nor_leaves_a_ghost(way, light, step, tmp_path):
    places = [np.s_[8:11, 30 + step * n : 33 + step * n] for n in range(COUNT)]
    frames, wanted = lit(shot(), places, light), np.array(yard.references()[:COUNT])
    ours, plain = way(frames, tmp_path), np.array([denoise.denoise(*frame[:3]) for frame in frames])
    ground, sky = np.s_[:, 30:], np.s_[:, :20, 20:60]
    assert (yard.psnrs(ours[ground], wanted[ground]) >= yard.psnrs(plain[ground], wanted[ground])).all()
    assert ours[ground].mean((1, 2, 3)) == pytest.approx(plain[ground].mean((1, 2, 3)), rel=0.02)
    for result, alone, place in zip(ours, plain, places, strict=True):
        assert result[place].mean() == pytest.approx(alone[place].mean(), rel=0.1)
    assert (ours[sky] < 1.5 * plain[sky] + 0.1).all()


@WAYS
def test_a_lamp_that_overflowed_half_floats_comes_out_as_in_a_still(way, tmp_path):
    frames = [tuple(image.astype(np.float16) for image in frame) for frame in shot()]
    ours = way(lit(frames, [np.s_[8:20, 30:42]] * COUNT, np.inf), tmp_path).astype(np.float32)
    plain = np.array([denoise.denoise(*frame[:3]) for frame in frames], np.float32)
    assert np.isfinite(ours).all()
    assert ours[:, 10:18, 32:40].mean() == pytest.approx(plain[:, 10:18, 32:40].mean(), rel=0.1)
    assert ours[:, 40:].mean() == pytest.approx(plain[:, 40:].mean(), rel=0.02)


@WAYS
@pytest.mark.parametrize("estimated", [False, True])
def test_scaling_the_input_scales_the_output(way, estimated, tmp_path):
    frames = lit(shot(estimated)[:3], [np.s_[8:11, 30:33]] * 3, 1e5)
    expected = way(frames, tmp_path)
    for factor in np.float32([1e-10, 10 ** np.random.default_rng(estimated).uniform(-5, 15), 1e20]):
        scaled = way([(color * factor, *others) for color, *others in frames], tmp_path)
        assert yard.psnrs(scaled / factor, expected).min() > 55
