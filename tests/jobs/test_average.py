"""Renders of one frame with different seeds are taken together: as arrays, as files and as sequences."""

import json
import shutil
import tracemalloc
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
from PIL import Image

import denoise
from formats.makers import linear, part, planes, quantized, read_image, srgb, write_exr, write_parts
from support import SAMPLES, command, cycles_render, display_psnr, exr_layer, exr_planes

SIZE = 48
ROWS, COLUMNS = np.mgrid[:SIZE, :SIZE, :1][:2]
UP = np.broadcast_to(np.float32([0, 0, 1]), (SIZE, SIZE, 3))
FAST = {"quality": "fast"}


def scene(frame=0):
    """The clean colour and albedo of checks that move with the frame."""
    albedo = np.where(((ROWS + 5 * frame) // 16 + COLUMNS // 16) % 2, (0.7, 0.6, 0.3), (0.1, 0.2, 0.3))
    return (albedo * 0.5).astype(np.float32), albedo.astype(np.float32)


def render(seed, samples=8, frame=0):
    rng, (color, albedo) = np.random.default_rng([seed, frame]), scene(frame)
    noise = [rng.gamma(n, 1 / n, color.shape).astype(np.float32) for n in (samples, 100 * samples)]
    return color * noise[0], albedo * noise[1], UP


def write(path, seed, samples=8, frame=0, stated=True, **header):
    color, albedo, normal = render(seed, samples, frame)
    layers = {"Combined": color, "Denoising Albedo": albedo, "Denoising Normal": normal, "Haze": color / 4}
    channels = {name: plane for key, image in layers.items() for name, plane in planes(f"View.{key}", image).items()}
    for data in "CryptoObject00", "Position":
        channels |= planes(f"View.{data}", np.full_like(color, seed))
    return write_exr(Path(path), channels, **{"cycles.View.samples": str(samples)} if stated else {}, **header)


def beauty(path):
    return exr_layer(path, "View.Combined")


def statuses(*inputs, output="out", **options):
    report = denoise.denoise_files(inputs, output, average=True, **FAST, **options)
    return {file.input.as_posix(): file.status for file in report.files}


# Arrays


def test_the_mean_is_weighted_and_its_variance_is_right():
    counts, color = [4, 4, 24], scene()[0]
    renders = [(*render(seed, count), {"Haze": render(seed, count)[0] / 4}) for seed, count in enumerate(counts)]
    mean = denoise.average(iter(renders), counts)
    for number, image in enumerate(mean[:3]):
        assert np.allclose(image, np.average([it[number] for it in renders], axis=0, weights=counts), atol=1e-6)
    assert np.allclose(mean.passes["Haze"], mean.color / 4, atol=1e-6)
    assert mean.noise["samples"] == 32
    assert mean.noise["variance"].mean() == pytest.approx((color**2).mean() / 32, rel=0.1)
    assert mean.noise["normal_variance"] is None  # One image given thrice says nothing of its noise.


def test_a_render_that_holds_a_shorter_one_does_not_pass_for_converged():
    short = render(0)[0]
    long = (short + render(1)[0]) / 2
    mean = denoise.average([short, long], [8, 16])
    assert mean.noise["variance"].mean() == pytest.approx(((mean.color - scene()[0]) ** 2).mean(), rel=0.15)


def test_a_bad_pixel_of_one_render_is_taken_from_the_others():
    colors = [render(seed)[0] for seed in range(3)]
    colors[0][3, 3], colors[2][5, 5, 1] = np.nan, np.inf
    for color in colors:
        color[20:23, 20:23] = np.inf
    mean = denoise.average(colors).color
    assert np.allclose(mean[3, 3], (colors[1][3, 3] + colors[2][3, 3]) / 2)
    assert np.allclose(mean[5, 5], (colors[0][5, 5] + colors[1][5, 5]) / 2)
    assert np.isposinf(mean[20:23, 20:23]).all()


def test_bytes_are_averaged_as_light_and_by_their_alpha():
    images = [quantized(np.dstack([srgb(render(seed, 2)[0]), np.ones((SIZE, SIZE))])) for seed in range(2)]
    images[0][0, 0], images[1][0, 0] = (200, 100, 50, 255), (9, 9, 9, 0)
    mean = denoise.average(images).color
    wanted = quantized(srgb(np.mean([linear(image[1:, :, :3] / 255) for image in images], axis=0)))
    assert abs(mean[1:, :, :3].astype(int) - wanted).max() <= 1
    assert mean[0, 0].tolist() == [200, 100, 50, 128]


def test_four_seeds_beat_one():
    renders = [render(seed, 1) for seed in range(4)]
    one, four = denoise.denoise(*renders[0]), denoise.denoise_average(renders, 1)
    assert display_psnr(four, scene()[0]) > display_psnr(one, scene()[0]) + 2


def test_the_differences_tell_texture_from_noise_without_any_guide():
    rng = np.random.default_rng(0)
    clean = rng.uniform(0.2, 0.6, (SIZE, SIZE, 1)).astype(np.float32) * np.float32([1, 0.8, 0.6])
    colors = [clean * rng.gamma(2000, 1 / 2000, clean.shape).astype(np.float32) for _ in range(2)]
    mean = np.mean(colors, axis=0)
    assert display_psnr(denoise.denoise(mean), clean) < display_psnr(mean, clean) - 10
    assert display_psnr(denoise.denoise_average(colors), clean) > display_psnr(mean, clean) - 0.1


def test_the_differences_tell_a_fine_albedo_from_a_noisy_one():
    def result(albedo_seeds):
        albedos = [np.random.default_rng(seed).uniform(0.2, 0.8, (SIZE, SIZE, 1)) * np.ones(3) for seed in albedo_seeds]
        lights = np.random.default_rng(9).gamma(8, 1 / 16, (2, SIZE, SIZE, 3))
        renders = [(a * light, a + n * 1e-3, UP) for n, (a, light) in enumerate(zip(albedos, lights, strict=True))]
        return denoise.denoise_average(renders, quality="high").std() / (albedos[0].std() / 2)

    assert result([1, 1]) > 0.8 > 0.25 > result([1, 2])


def test_memory_does_not_grow_with_the_renders():
    def peak(count):
        tracemalloc.start()
        denoise.average(np.random.default_rng(seed).random((400, 400, 3), np.float32) for seed in range(count))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(2)
    assert peak(9) < 1.2 * peak(3)


@pytest.mark.parametrize(
    ("renders", "samples", "words"),
    [
        ([], None, "renders is empty"),
        (UP, None, "one image"),
        ([render(0), render(1), render(0)], None, r"renders\[2\] has the same noise as renders\[0\]"),
        ([render(0)[0], render(0)[0].astype(np.float16)], None, "same noise"),
        ([render(0), render(1, frame=1)], None, "different frames"),
        ([render(0)[0], render(1)[0] * 2], None, "more than noise"),
        ([render(0), render(1)[:2]], None, r"normal of renders\[1\] is missing"),
        ([render(0)[0], render(1)[0][:40]], None, "48x40"),
        ([render(0), render(1)], [4], r"no count for renders\[1\]"),
        ([render(0), render(1)], [4, 4, 4], "3 counts for 2"),
        ([render(0), render(1)], [4, 0], "samples is 0"),
        ([(*render(0), UP)], None, "not a render"),
    ],
)
def test_arrays_that_cannot_be_averaged_are_refused(renders, samples, words):
    with pytest.raises(denoise.DenoiseError, match=words):
        denoise.denoise_average(renders, samples)


def test_real_frames_are_told_apart_and_real_seeds_are_not():
    with pytest.raises(denoise.FileError, match="different frames"):
        denoise.denoise_file([SAMPLES / f"yard/yard.000{n}.exr" for n in (1, 2)], "out.exr", **FAST)
    for name, counts in ("still_life", [8, 2048]), ("fur", [4, 512]):
        reference = exr_layer(SAMPLES / f"{name}.reference.exr")
        assert display_psnr(denoise.average([cycles_render(name)[0], reference], counts).color, reference) > 50


# Files


def test_files_are_weighted_by_their_headers_and_data_is_not_averaged():
    paths, counts = [write("a.exr", 1, 4), write("b.exr", 2, 12)], [4, 12]
    report = denoise.denoise_file(paths, **FAST)
    assert report.output == Path("a.denoised.exr")
    assert "weighted 4:12" in dict(report.notices)["averaged"]
    renders = [render(1, 4), render(2, 12)]
    mean = denoise.average(renders, counts)
    noise = {**mean.noise, "samples": None, "max_samples": 16}
    assert np.allclose(beauty(report.output), denoise.denoise(*mean[:3], **noise, **FAST), atol=1e-5)
    assert np.allclose(exr_layer(report.output, "View.Haze"), mean.color / 4, atol=1e-6)
    assert np.allclose(exr_layer(report.output, "View.Denoising Albedo"), mean.albedo, atol=1e-6)
    assert all((exr_layer(report.output, f"View.{data}") == 1).all() for data in ("CryptoObject00", "Position"))
    assert OpenEXR.File(str(report.output)).header()["cycles.View.samples"] == "16"


def test_given_counts_replace_those_that_files_lack():
    paths = [write("a.exr", 1, 4), write("b.exr", 2, 12, stated=False)]
    with pytest.raises(denoise.FileError, match=r"b.exr does not state its samples"):
        denoise.denoise_file(paths, **FAST)
    haze = exr_layer(denoise.denoise_file(paths, samples=[4, 12], **FAST).output, "View.Haze")
    assert np.allclose(haze, (render(1, 4)[0] + 3 * render(2, 12)[0]) / 16, atol=1e-6)


def test_layers_may_lie_in_other_parts():
    for name, order in ("a", 1), ("b", -1):
        color, albedo, _ = render(order + 1)
        parts = [part(planes("View.Combined", color), "color"), part(planes("View.albedo", albedo), "albedo")]
        write_parts(Path(f"{name}.exr"), *parts[::order])
    output = denoise.denoise_file(["a.exr", "b.exr"], **FAST).output
    assert np.allclose(exr_planes(output)["View.albedo.R"], (render(0)[1] + render(2)[1])[..., 0] / 2, atol=1e-6)


def test_guides_beside_the_files_are_averaged_too():
    for seed in 1, 2:
        for suffix, image in zip(("", "_albedo", "_normal"), render(seed), strict=True):
            write_exr(Path(f"seed{seed}{suffix}.exr"), planes("", image))
    report = denoise.denoise_files(sorted(Path().glob("*.exr")), "out.exr", average=True, **FAST)
    assert sorted(file.status for file in report.files) == ["done", *["ignored"] * 4]
    assert np.allclose(exr_layer("out.exr"), denoise.denoise_average([render(1), render(2)], **FAST), atol=1e-5)
    Path("seed2_albedo.exr").unlink()
    with pytest.raises(denoise.FileError, match=r"seed2.exr has no albedo"):
        denoise.denoise_file(["seed1.exr", "seed2.exr"], **FAST)


def test_pngs_are_averaged_as_their_arrays_are():
    images = [quantized(srgb(render(seed)[0])) for seed in range(2)]
    for seed, image in enumerate(images):
        Image.fromarray(image).save(f"{seed}.png")
    result = read_image(denoise.denoise_file(["0.png", "1.png"], **FAST).output)
    assert np.array_equal(result, denoise.denoise_average(images, **FAST))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: shutil.copy("a.exr", "b.exr"), "b.exr has the same noise as a.exr"),
        (lambda: write("b.exr", 2, frame=1), "different frames"),
        (lambda: write_exr(Path("b.exr"), planes("View.Combined", UP)), "b.exr lacks .*View.Haze"),
        (lambda: write_exr(Path("b.exr"), {k: v[:40] for k, v in exr_planes("a.exr").items()}), "48x40, and not 48x48"),
        (lambda: write("b.exr", 2, colorInteropID="lin_ap1_scene"), "colour space is lin_ap1_scene"),
        (lambda: None, "b.exr"),
    ],
)
def test_files_that_cannot_be_averaged_fail_by_their_cause(make, words):
    write("a.exr", 1, colorInteropID="lin_rec709_scene")
    make()
    with pytest.raises(denoise.FileError, match=words):
        denoise.denoise_file(["a.exr", "b.exr"], "out.exr", **FAST)
    assert not denoise.denoise_files(["a.exr", "b.exr"], "out.exr", average=True, **FAST).ok
    assert not Path("out.exr").exists()


def test_frames_of_a_still_scene_are_averaged_with_a_notice():
    paths = [write(f"still.{n}.exr", n, Frame=str(n)) for n in (1, 2)]
    codes = dict(denoise.denoise_file(paths, temporal=True, **FAST).notices)
    assert {"frames-differ", "no-neighbours"} <= codes.keys()


def test_no_render_is_replaced_by_the_output():
    paths = [write("a.exr", 1), write("b.exr", 2)]
    before = Path("b.exr").read_bytes()
    with pytest.raises(denoise.FileError, match="replace"):
        denoise.denoise_file(paths, "b.exr", overwrite=True, **FAST)
    assert statuses(*paths, output="b.exr", overwrite=True) == {"a.exr": "failed"}
    assert Path("b.exr").read_bytes() == before


# Batches and the command


def shots(frames=(1, 2)):
    for seed in 1, 2:
        for frame in frames:
            write(f"seed{seed}/shot.{frame:04}.exr", seed, frame=frame)


@pytest.mark.parametrize("inputs", [("seed1", "seed2"), ("seed1/shot.####.exr", "seed2/shot.####.exr")])
@pytest.mark.parametrize("options", [{}, {"no_guides": True}])
def test_each_frame_is_averaged_and_follows_all_its_renders(inputs, options):
    shots()
    first, second = "seed1/shot.0001.exr", "seed1/shot.0002.exr"
    assert statuses(*inputs, **options) == {first: "done", second: "done"}
    alone = denoise.denoise_file([second, "seed2/shot.0002.exr"], "alone.exr", **FAST, **options).output
    assert np.array_equal(beauty("out/shot.0002.exr"), beauty(alone))
    write("seed2/shot.0002.exr", 7, frame=2)
    assert statuses(*inputs, **options) == {first: "skipped", second: "stale"}
    assert denoise.denoise_files(first, "out", **FAST, **options).files[0].status == "stale"


def test_a_frame_that_one_seed_lacks_is_missing():
    shots()
    Path("seed2/shot.0002.exr").unlink()
    assert statuses("seed1", "seed2") == {"seed1/shot.0001.exr": "done", "seed2/shot.0002.exr": "missing"}


def test_a_lone_folder_is_one_frame_and_a_new_seed_makes_it_stale():
    for seed in 1, 2:
        write(f"seeds/{seed}.exr", seed)
    assert statuses("seeds", output="seeds/out.exr") == {"seeds/1.exr": "done"}
    assert statuses("seeds", output="seeds/out.exr") == {"seeds/1.exr": "skipped", "seeds/out.exr": "ignored"}
    write("seeds/3.exr", 3)
    assert statuses("seeds", output="seeds/out.exr")["seeds/1.exr"] == "stale"


def test_swapped_counts_make_the_output_stale():
    paths = [write("a.exr", 1), write("b.exr", 2)]
    found = [statuses(*paths, samples=counts)["a.exr"] for counts in ([4, 8], (4, 8), [8, 4])]
    assert found == ["done", "skipped", "stale"]


def test_an_animation_is_steadied_from_averaged_frames():
    for seed in 1, 2:
        for frame in 1, 2:
            write(f"seed{seed}/shot.{frame}.exr", 10 * seed + frame)
    assert set(statuses("seed1", "seed2", temporal=True).values()) == {"done"}
    write("seed2/shot.2.exr", 99)
    assert set(statuses("seed1", "seed2", temporal=True).values()) == {"stale"}


def test_a_watch_waits_for_every_seed_of_a_frame():
    shots([1])
    late = Path("seed2/shot.0001.exr").rename("late.exr")
    polls = iter(range(1000))

    def arrive(_progress):
        if next(polls) == 8:
            assert not Path("out").exists()
            late.rename("seed2/shot.0001.exr")

    assert statuses("seed1", "seed2", watch=True, frames="1", progress=arrive) == {"seed1/shot.0001.exr": "done"}


def test_inputs_that_make_no_average_are_refused():
    shots([1])
    assert statuses("seed1") == {"seed1/shot.0001.exr": "failed"}
    with pytest.raises(denoise.OptionError, match="one kind"):
        statuses("seed1", "seed2/shot.0001.exr")
    with pytest.raises(denoise.OptionError, match="3 counts"):
        statuses("seed1", "seed2", samples=[1, 2, 3])
    with pytest.raises(denoise.OptionError, match="several counts"):
        denoise.denoise_files("seed1", samples=[1, 2])


def test_the_command_averages_and_tells_the_count():
    write("a.exr", 1, 4), write("b.exr", 2, 12)
    result = command("--average", "a.exr", "b.exr", "--samples", 4, "--samples", 28, "--quality", "fast")
    assert result.returncode == 0 and "averaged with b.exr, weighted 4:28" in result.stderr
    assert "samples: at most 32 (View.Combined)" in command("info", "a.denoised.exr").stdout
    counts = json.loads(command("info", "b.exr", "--json").stdout)["samples"]
    assert counts == [{"layer": "View.Combined", "count": 12, "exact": False}]
