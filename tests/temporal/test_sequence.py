"""`denoise_sequence` and `Stream`."""

import gc
import tracemalloc
import weakref

import numpy as np
import pytest
from PIL import Image

import denoise
from denoise import metrics
from denoise.devices.compute import Compute
from denoise.options import Options
from denoise.temporal import blend, flow, window
from denoise.temporal.frame import Images, packed_frame
from support import SAMPLES, cycles_render, exr_layer
from temporal import yard


def steadied(frames, **options):
    return list(denoise.denoise_sequence(frames, **options))


def alone(frames):
    return [denoise.denoise(*frame[:3]) for frame in frames]


def codes(frames, **options):
    steadied(frames, notices=(notices := []), **options)
    return [notice.code for notice in notices]


@pytest.mark.parametrize("images", [4, 3], ids=["motion pass", "estimated motion"])
def test_every_frame_of_a_real_animation_gains_and_flickers_less(images):
    ours, plain, wanted = steadied([it[:images] for it in yard.frames()]), alone(yard.frames()), yard.references()
    gains = yard.psnrs(ours, wanted) - yard.psnrs(plain, wanted)
    assert gains.min() > 0.1 and gains.mean() > 0.6
    assert yard.flicker(ours, wanted) < 0.85 * yard.flicker(plain, wanted)


def test_a_still_camera_halves_the_flicker():
    clean, frames = yard.still(8)
    ours, plain = steadied(frames), alone(frames)
    assert (yard.psnrs(ours, [clean] * 8) - yard.psnrs(plain, [clean] * 8)).mean() > 1.5
    assert yard.flicker(ours, [clean] * 8) < 0.5 * yard.flicker(plain, [clean] * 8)


@pytest.mark.parametrize(("repeats", "guides"), [(1, 2), (1, 0), (9, 2)])
def test_estimated_motion_finds_a_pan_and_a_thing_that_crosses_it(repeats, guides):
    """With nine repeats, the picture is wide enough to be reduced first."""
    scene = [np.tile(image, (1, repeats, 1)) for image in (yard.references()[3], *yard.frames()[3][1:3])]
    compute, frames = Compute(Options()), []
    for number in range(2):
        images = [np.roll(image, (2 * number, -5 * number), (0, 1))[4:-4, 8:-8] for image in scene]
        for image, whole in zip(images, scene, strict=True):
            image[50:90, 40 + 3 * number : 90 + 3 * number] = whole[60:100, 90:140]
        frames.append(packed_frame(compute, Images(*images[: 1 + guides]), images[0], None))
    onward, back = (field.vectors.astype(np.float32) for field in flow.estimate(compute, *frames))
    for found, expected in (onward[60:, 110:], (-5, 2)), (back[60:, 110:], (5, -2)), (onward[60:80, 55:75], (3, 0)):
        assert np.median(np.abs(found - expected), axis=(0, 1)).max() < 0.4


def test_estimated_motion_does_not_follow_the_noise_of_a_texture():
    random, compute = np.random.default_rng(0), Compute(Options())
    tiles = random.uniform(0.1, 0.9, (24, 28, 1)).repeat(4, 0).repeat(4, 1)
    frames = []
    for number in range(2):
        # Each pixel is the mean of four samples, of which some fall on its neighbours.
        rows, columns = np.mgrid[4:90, 4 + number : 100 + number][:, None] + random.integers(-1, 2, (2, 4, 86, 96))
        albedo = tiles[rows, columns].mean(axis=0).repeat(3, 2).astype(np.float32)
        frames.append(packed_frame(compute, Images(albedo, albedo), albedo, None))
    error = flow.estimate(compute, *frames)[0].vectors.astype(np.float32) - (-1, 0)
    assert np.sqrt(np.square(error).mean()) < 0.085


def test_a_pass_of_zeros_counts_as_none():
    frames = yard.frames()[:3]
    zeroed = [(*frame[:3], np.zeros_like(frame[3])) for frame in frames]
    assert set(codes(zeroed)) == {"motion-estimated"}
    np.testing.assert_array_equal(steadied(zeroed), steadied([frame[:3] for frame in frames]))


CONVENTIONS = {
    "y down": lambda v: v * [1, -1, 1, -1],
    "next frame first": lambda v: -v[..., [2, 3, 0, 1]],
    "a share of the picture": lambda v: v / [168, 112, 168, 112],
    "backward only": lambda v: v[..., :2],
    "forward only, with a third channel": lambda v: np.dstack([-v[..., 2:], np.ones(v.shape[:2])]),
    "clip space about a half": lambda v: v[..., :2] / [84, 56] + 0.5,
}


@pytest.mark.parametrize("name", CONVENTIONS)
def test_other_renderers_conventions_are_found_by_warping(name):
    frames, wanted = yard.frames()[2:6], yard.references()[2:6]
    converted = [(*frame[:3], CONVENTIONS[name](frame[3]).astype(np.float32)) for frame in frames]
    assert codes(converted) == []
    assert (yard.psnrs(steadied(converted), wanted) - yard.psnrs(steadied(frames), wanted)).mean() > -0.15


@pytest.mark.parametrize(("length", "shift"), [(0.7, 0), (1.2, 0), (1, 0.5)])
def test_a_pass_that_is_slightly_off_is_corrected(length, shift):
    frames, wanted = yard.frames()[:5], yard.references()[:5]
    spoilt = [(*frame[:3], frame[3] * length + np.float32([shift, 0, shift, 0])) for frame in frames]
    assert (yard.psnrs(steadied(spoilt), wanted) - yard.psnrs(steadied(frames), wanted)).min() > -0.1


def test_a_slow_drift_without_a_pass_is_followed():
    rng, scene = np.random.default_rng(0), (yard.references()[3], *yard.frames()[3][1:3])
    spectra, waves = [np.fft.rfft(it.astype(float), axis=1) for it in scene], np.fft.rfftfreq(168)[:, None]
    drifted = [[np.fft.irfft(it * np.exp(-0.3j * np.pi * n * waves), axis=1) for it in spectra] for n in range(6)]
    frames = [(color.clip(0) * rng.gamma(30, 1 / 30, (112, 168, 1)), *guides) for color, *guides in drifted]
    with denoise.Stream() as live:
        ours, wanted = [live(*frame) for frame in frames], [images[0] for images in drifted]
    assert (yard.psnrs(ours, wanted) - yard.psnrs(alone(frames), wanted))[1:].min() > 0.5


def other_shots():
    first = yard.frames()[:2]
    return {
        "another view": [tuple(image[::-1, ::-1] for image in frame) for frame in first],
        "the lights go up": [(frame[0] * 6, *frame[1:]) for frame in yard.frames()[3:5]],
        "another size": [tuple(image[:64, :80] for image in frame) for frame in first],
        "no guides": [(frame[0], None, None, frame[3]) for frame in yard.frames()[3:5]],
    }


@pytest.mark.parametrize("name", ["another view", "the lights go up", "another size", "no guides"])
@pytest.mark.parametrize("images", [4, 3], ids=["motion pass", "estimated motion"])
def test_nothing_of_one_shot_appears_in_the_next(name, images):
    first, second = ([frame[:images] for frame in shot] for shot in (yard.frames()[:3], other_shots()[name]))
    for ours, apart in zip(steadied(first + second), steadied(first) + steadied(second), strict=True):
        np.testing.assert_array_equal(ours, apart)


def test_an_object_in_one_frame_leaves_no_ghost():
    _, frames = yard.still(5)
    flash = frames[2][0].copy()
    flash[20:30, 30:40] = 5, 0, 5
    ours, plain = steadied([*frames[:2], (flash, *frames[2][1:]), *frames[3:]]), steadied(frames)
    assert ours[2][22:28, 32:38, 2].mean() == pytest.approx(5, rel=0.1)
    assert ours[1][20:30, 30:40].mean() == pytest.approx(plain[1][20:30, 30:40].mean(), rel=0.1)


def test_a_fade_keeps_each_frames_brightness():
    clean, frames = yard.still(5)
    faded = [(color * 0.85**n, *guides) for n, (color, *guides) in enumerate(frames)]
    assert [it.mean() / clean.mean() / 0.85**n for n, it in enumerate(steadied(faded))] == pytest.approx(
        [1] * 5, abs=0.04
    )


def test_a_fixed_seed_is_reported_and_does_no_harm():
    clean, frames = yard.still(3, seeds=[7] * 3)
    assert set(codes(frames)) == {"fixed-seed"}
    assert (yard.psnrs(steadied(frames), [clean] * 3) - yard.psnrs(alone(frames), [clean] * 3)).min() > -0.1


def test_one_frame_is_the_plain_result_and_none_is_nothing():
    np.testing.assert_array_equal(steadied([cycles_render()]), alone([cycles_render()]))
    assert steadied([]) == []


def test_it_reads_three_ahead_keeps_seven_and_lets_buffers_be_reused(monkeypatch):
    _, frames = yard.still(12, np.s_[60:84, 40:72])
    taken, living, buffer, prepare = [], weakref.WeakSet(), np.empty_like(frames[0][0]), window.packed_frame

    def drawn():
        for color, *guides in frames:
            taken.append(color)
            buffer[...] = color
            yield buffer, *guides

    expected = steadied(frames)
    monkeypatch.setattr(window, "packed_frame", lambda *it: (living.add(frame := prepare(*it)), frame)[1])
    for number, result in enumerate(denoise.denoise_sequence(drawn())):
        gc.collect(0)
        assert len(taken) == min(number + 4, 12) and len(living) <= 7
        np.testing.assert_array_equal(result, expected[number])


def test_a_stream_uses_the_past_until_it_is_reset():
    clean, frames = yard.still(8)
    with denoise.Stream() as live:
        out = np.empty_like(clean)
        results = [live(*frame, out=out).copy() for frame in frames]
        live.reset()
        np.testing.assert_array_equal([results[0], live(*frames[7])], alone([frames[0], frames[7]]))
    assert yard.psnrs(results[7:], [clean]) > yard.psnrs(alone(frames[7:]), [clean]) + 1
    with pytest.raises(denoise.DenoiseError, match="closed"):
        live(*frames[0])


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 37, 4), (33, 3, 1), (17, 19)])
@pytest.mark.parametrize("dtype", ["float16", "float64", ">f4", "uint8", "uint16"])
def test_any_shape_and_type_with_wild_motion(shape, dtype):
    rng = np.random.default_rng(0)
    full = np.iinfo(dtype).max if "uint" in dtype else 1
    wild = rng.choice([0, 0, 0, 0, 0, 0.5, -1e30, np.inf, np.nan], (*shape[:2], 4))
    for motion in None, wild:
        frames = [((rng.uniform(0.45, 0.55, shape) * full).astype(dtype), None, None, motion) for _ in range(3)]
        for result in steadied(frames):
            assert (result.shape, result.dtype) == (shape, np.dtype(dtype))
            assert abs(result / full - 0.5).max() < 0.15


def test_bad_pixels_spread_to_no_frame():
    _, frames = yard.still(3)
    color, albedo = frames[1][0].copy(), frames[1][1].copy()
    color[10, 10], color[30, 30], albedo[20, 20] = np.nan, np.inf, np.nan
    spoilt = steadied([frames[0], (color, albedo, frames[1][2]), frames[2]])
    assert np.isfinite(spoilt).all() and yard.psnrs(spoilt, steadied(frames)).min() > 45


@pytest.mark.parametrize("factor", [1e-12, 1e8])
def test_the_unit_of_light_does_not_matter(factor):
    _, frames = yard.still(3)
    scaled = steadied([(color * np.float32(factor), *guides) for color, *guides in frames])
    assert yard.psnrs(np.array(scaled) / factor, steadied(frames)).min() > 50


def test_pillow_images_come_back_as_such_and_steadier():
    _, frames = yard.still(4)
    pictures = [Image.fromarray(np.uint8(metrics.display(frame[0]) * 255 + 0.5)) for frame in frames]
    ours, plain = steadied(pictures), [denoise.denoise(picture) for picture in pictures]
    assert all(isinstance(it, Image.Image) for it in ours)
    assert np.std(ours, axis=0).mean() < 0.6 * np.std(plain, axis=0).mean()


def test_strength_applies_once_and_exact_alpha_is_kept():
    _, frames = yard.still(3)
    frames = [(np.dstack([color, np.ones(color.shape[:2], np.float32)]), *guides) for color, *guides in frames]
    noisy, whole = np.array([frame[0] for frame in frames]), np.array(steadied(frames))
    assert (whole[..., 3] == 1).all()
    np.testing.assert_allclose(steadied(frames, strength=0.25), noisy + (whole - noisy) / 4, atol=1e-5)
    np.testing.assert_array_equal(steadied(frames, strength=0), noisy)


def test_threads_change_no_bit(monkeypatch):
    monkeypatch.setattr("denoise_kernels.cpu.warps.TASK_BLOCKS", 200)
    np.testing.assert_array_equal(steadied(yard.frames()[:3], threads=1), steadied(yard.frames()[:3], threads=3))


def test_bad_input_is_named():
    color = yard.frames()[0][0]
    with pytest.raises(denoise.OptionError, match="exact"):
        denoise.denoise_sequence([], exact=True)
    for frame, cause in (
        ((color, None, None, color[1:]), "motion is"),
        ((color,) * 5, "dictionary of images"),
        ((color,) * 6, "too many"),
        (color[:0], "pixels"),
    ):
        with pytest.raises(denoise.ImageError, match=cause):
            steadied([frame])


def test_a_pass_that_does_not_describe_the_picture_is_replaced():
    """As behind a pane of glass that moves with the camera."""
    frames = [(*frame[:3], frame[3] * 1e-5) for frame in yard.frames()[:3]]
    np.testing.assert_array_equal(steadied(frames), steadied([frame[:3] for frame in frames]))


def test_a_spark_keeps_its_light():
    frames = [tuple(image.copy() for image in frame) for frame in yard.frames()[:5]]
    for number, frame in enumerate(frames):
        frame[0][15:17, 60 + 9 * number : 62 + 9 * number] += 1.2
    ours, plain = (it[2][15:17, 78:80].mean() for it in (steadied(frames), alone(frames)))
    assert plain > 1 and ours == pytest.approx(plain, rel=0.1)


def test_soft_alpha_stays_in_range_and_solid_where_it_was():
    color = exr_layer(SAMPLES / "fur.exr", "ViewLayer.Combined", "RGBA")
    frames = [tuple(np.roll(it, 3 * n, 1) for it in (color, *cycles_render("fur")[1:])) for n in range(3)]
    ours, plain = (it[1][..., 3] for it in (steadied(frames), alone(frames)))
    assert ours.min() == 0 and ours.max() == 1 and (ours[(plain == 1) & (frames[1][0][..., 3] == 1)] == 1).all()


def test_bands_change_no_bit(monkeypatch):
    frames = [tuple(np.tile(image, (2, 1, 1))[:-3, :75] for image in frame) for frame in yard.frames()[:3]]
    expected = steadied(frames)
    monkeypatch.setattr(blend, "SCRATCH_BYTES", 1)
    np.testing.assert_array_equal(steadied(frames), expected)


def test_memory_is_a_window_of_packed_frames_and_scratch_within_the_limit():
    frames = [tuple(np.tile(image, (8, 2, 1)) for image in frame) for frame in yard.frames()]
    options, pixels = {"quality": "draft", "max_memory_mb": 4}, frames[0][0][..., 0].size
    steadied(frames[:2], **options)  # which compiles the kernels
    tracemalloc.start()
    for _ in denoise.denoise_sequence(frames, **options):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (7 * 41 + 48 + 6 * 12) * pixels + 2 * (4 << 20)  # frames, means, and results that are under way


@pytest.mark.parametrize("strength", [1, 0.5])
def test_closing_a_stream_frees_everything(strength, monkeypatch):
    used, call = set(), denoise.Denoiser.__call__
    monkeypatch.setattr(denoise.Denoiser, "__call__", lambda it, *a, **k: (used.add(it), call(it, *a, **k))[1])
    living, pack = weakref.WeakSet(), window.packed_frame
    monkeypatch.setattr(window, "packed_frame", lambda *it: (living.add(frame := pack(*it)), frame)[1])
    with denoise.Stream(strength=strength) as live:
        for frame in yard.frames()[:2]:
            live(*frame)
    assert not living and len(used) == 1
    with pytest.raises(denoise.DenoiseError, match="closed"):
        used.pop()(yard.frames()[0][0])
