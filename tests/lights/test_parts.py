"""A better beauty from its light passes."""

import shutil

import numpy as np
import pytest

import denoise
from denoise.devices.choice import DeviceChoice
from denoise.files.render import Render
from denoise.jobs import file
from denoise.jobs.passes import Passes
from formats.makers import part, planes, write_parts
from lights.test_passes import codes, overlapping_splits
from support import SAMPLES, denoise_at_high, display_psnr, exr_layer, exr_planes, relative_error

STILL_LIFE = SAMPLES / "still_life.exr"


@pytest.fixture(scope="module")
def scene():
    """A beauty whose direct light has converged, with shadows that no guide shows, and whose indirect light has not."""
    rng, (rows, columns) = np.random.default_rng(0), np.indices((40, 56))
    direct = (0.05 + 0.2 * ((rows // 3 + columns // 5) % 2))[..., None] * np.float32([1, 0.9, 0.7])
    indirect = np.float32([0.2, 0.25, 0.3]) * rng.exponential(1, (40, 56, 1))
    albedo = np.float32([0.7, 0.6, 0.5]) * (1 - 0.3 * (columns > 30))[..., None]
    normal = np.where((rows > 20)[..., None], np.float32([0, 0, 1]), np.float32([0, 1, 0]))
    images = direct, indirect, albedo, normal, direct + np.float32([0.2, 0.25, 0.3])
    direct, indirect, albedo, normal, clean = (image.astype(np.float32) for image in images)
    return direct + indirect, {"direct": direct, "indirect": indirect}, (albedo, normal), clean


@pytest.fixture(scope="module")
def plain(scene):
    return denoise_at_high(scene[0], *scene[2])


@pytest.fixture
def split(scene, float32):
    return denoise.denoise_beauty(scene[0], scene[1], *scene[2])


@pytest.fixture
def runs(monkeypatch):
    """It collects the name of the model of each run that fills a picture."""
    found, run = [], DeviceChoice.run

    def counted(self, model, frame, *rest):
        survey = run(self, model, frame, *rest)
        found.extend([] if frame.stops_at(survey) else [model.name])
        return survey

    monkeypatch.setattr(DeviceChoice, "run", counted)
    return found


def beauty_of(path):
    return exr_layer(path, "ViewLayer.Combined")


def test_converged_direct_light_is_not_blurred_with_the_indirect(scene, plain, split):
    assert display_psnr(split, scene[3]) > display_psnr(plain, scene[3]) + 2


def test_denoising_the_passes_too_leaves_a_beauty_from_parts_nearly_as_it_is(scene, plain, split):
    beauty, _ = denoise.denoise_passes(scene[0], scene[1], *scene[2], quality="high")
    assert abs(beauty - split).mean() < 0.2 * abs(plain - split).mean()


def test_a_cycles_file_beats_blenders_setting_by_default_and_keeps_its_passes(tmp_path, oidn, runs):
    reference, gains = exr_layer(SAMPLES / "still_life.reference.exr"), []
    guides = (
        exr_layer(STILL_LIFE, "ViewLayer.Denoising Albedo"),
        exr_layer(STILL_LIFE, "ViewLayer.Denoising Normal", "XYZ"),
    )
    theirs = display_psnr(oidn.as_in_blender(beauty_of(STILL_LIFE), *guides), reference)
    for options, most_runs in ({}, 5), ({"quality": "best"}, 10):
        runs.clear()
        report = denoise.denoise_file(STILL_LIFE, tmp_path / "o.exr", overwrite=True, **options)
        assert "Diffuse Direct" in report.layers[0].parts and not report.notices
        assert sum("large" in name for name in runs) <= most_runs and runs.count("rt_alb.tza") == 1
        gains.append(display_psnr(beauty_of(report.output), reference) - theirs)
    assert min(gains) > 0.35
    before, after = exr_planes(STILL_LIFE), exr_planes(report.output)
    changed = {name for name in before if before[name].tobytes() != after[name].tobytes()}
    assert changed == {f"ViewLayer.Combined.{channel}" for channel in "RGB"}


@pytest.mark.parametrize(
    ("direct", "indirect"),
    [
        ("diffuse_direct specular_direct", "diffuse_indirect specular_indirect"),  # Arnold
        ("directdiffuse directglossyreflection", "indirectdiffuse indirectglossyreflection"),  # Karma
        ("directDiffuse directSpecular", "indirectDiffuse indirectSpecular"),  # RenderMan
        ("DIRECT_DIFFUSE DIRECT_GLOSSY", "INDIRECT_DIFFUSE INDIRECT_GLOSSY"),  # LuxCore
        ("DiffuseLighting SpecularLighting", "GI Reflections"),  # Redshift
        ("VRayLighting", "VRayGlobalIllumination VRayReflection"),
        ("CESSENTIAL_Direct", "CESSENTIAL_Indirect CESSENTIAL_Reflect"),  # Corona
    ],
)
def test_each_renderers_names(scene, split, tmp_path, direct, indirect):
    color, passes, (albedo, normal), _ = scene
    layers = planes("", color) | planes("albedo", albedo) | planes("N", normal, "XYZ")
    for names, light in (direct.split(), passes["direct"]), (indirect.split(), passes["indirect"]):
        share = np.linspace(0.2, 0.8, 56, dtype=np.float32)[:, None] if names[1:] else 1
        for name, image in zip(names, (light * share, light * (1 - share)), strict=False):
            layers |= planes(name, image)
    write_parts(tmp_path / "a.exr", part(layers))
    report = denoise.denoise_file(tmp_path / "a.exr")
    assert sorted(report.layers[0].parts) == sorted(direct.split())
    assert relative_error(exr_layer(report.output), split) < 1e-3


def test_light_groups_serve_where_no_direct_light_is_named(scene, split):
    color, passes, guides, _ = scene
    groups = {"RGBA_key": passes["direct"], "RGBA_fill": passes["indirect"]}
    assert relative_error(denoise.denoise_beauty(color, groups, *guides), split) < 1e-3


def test_best_takes_apart_the_lobes_whose_colours_differ(scene):
    color, _, (albedo, normal), _ = scene
    rng = np.random.default_rng(1)
    paint = np.kron(rng.uniform(0.1, 0.9, (20, 28, 3)), np.ones((2, 2, 1))).astype(np.float32)
    direct, indirect, gloss = (np.float32(0.2) * rng.gamma(4, 0.25, color.shape[:2])[..., None] for _ in range(3))
    lobes = {"DiffDir": direct, "DiffInd": indirect, "GlossInd": gloss}
    lobes = {name: np.repeat(it, 3, 2).astype(np.float32) for name, it in lobes.items()}
    lobes |= {"DiffCol": paint, "GlossCol": 1 - paint}
    color = (lobes["DiffDir"] + lobes["DiffInd"]) * paint + lobes["GlossInd"] * (1 - paint)
    high, best = (
        display_psnr(denoise.denoise_beauty(color, lobes, albedo * 0 + 1, normal, quality=it), 0.2 + 0.2 * paint)
        for it in ("high", "best")
    )
    assert best > high + 0.5


def test_the_noise_of_fog_in_the_colour_passes_stays_out_of_the_beauty():
    rng, shape = np.random.default_rng(0), (40, 56, 1)
    hits = rng.binomial(4, 0.6, shape).astype(np.float32) / 4  # The other samples scatter in the fog.
    direct, indirect, fog = (rng.gamma(2, 0.15, shape).repeat(3, 2).astype(np.float32) for _ in range(3))
    paint, normal = np.float32([0.7, 0.5, 0.3]) * hits, np.float32([0, 0, 1]) * hits
    passes = {"DiffDir": direct, "DiffInd": indirect, "DiffCol": paint, "VolumeDir": fog * (1 - hits)}
    color, guides = (direct + indirect) * paint + passes["VolumeDir"], (paint + 0.9 * (1 - hits), normal)
    clean = np.broadcast_to(np.float32([0.7, 0.5, 0.3]) * 0.36 + 0.12, color.shape)
    results = denoise.denoise_beauty(color, passes, *guides), denoise_at_high(color, *guides)
    assert display_psnr(results[0], clean) > display_psnr(results[1], clean)


def test_overlapping_passes_count_once_and_best_stays_within_its_runs(runs):
    color, passes, guides, _ = overlapping_splits()
    passes["RGBA_fill"] = passes.pop("fill")
    expected = denoise.denoise_beauty(color, {name: passes[name] for name in ("direct", "indirect")}, *guides)
    np.testing.assert_array_equal(denoise.denoise_beauty(color, passes, *guides), expected)
    runs.clear()
    denoise.denoise_beauty(color, passes, *guides, quality="best")
    assert 8 <= len(runs) <= 10


@pytest.mark.parametrize("fault", ["twice as bright", "another seed", "another view", "all NaN", "one missing"])
def test_passes_that_do_not_add_up_change_nothing(scene, plain, fault):
    color, passes, guides, _ = scene
    changes = {
        "twice as bright": {"direct": passes["direct"] * 2},
        "another seed": {"indirect": passes["indirect"][::-1]},
        "another view": {"direct": np.roll(passes["direct"], 5, 1)},
        "all NaN": {"direct": passes["direct"] * np.nan},
        "one missing": {"indirect": None},
    }
    result = denoise.denoise_beauty(color, passes | changes[fault], *guides, notices=(notices := []))
    assert codes(notices) == ["passes-unused"]
    np.testing.assert_array_equal(result, plain)


@pytest.mark.parametrize("in_the_beauty", [False, True])
def test_bad_samples_spoil_nothing(scene, split, in_the_beauty):
    color, passes, guides, clean = scene
    color, direct = color.copy(), passes["direct"].copy()
    for image in (direct, color)[: 1 + in_the_beauty]:
        image[5, 7], image[15, 27], image[25, 7], image[35, 47] = np.nan, np.inf, 1e30, -1e30
    result = denoise.denoise_beauty(color, passes | {"direct": direct}, *guides)
    assert display_psnr(result, clean) > display_psnr(split, clean) - 0.5


def test_a_pass_that_cannot_be_decoded_fails_no_file(scene, plain, tmp_path):
    color, passes, (albedo, normal), _ = scene
    first = planes("RGBA", color) | planes("albedo", albedo) | planes("N", normal, "XYZ")
    others = (part(planes(name, image), name) for name, image in reversed(passes.items()))
    write_parts(tmp_path / "a.exr", part(first, "main"), *others)
    data = bytearray((tmp_path / "a.exr").read_bytes())
    data[-40:-10] = bytes(30)
    (tmp_path / "a.exr").write_bytes(data)
    report = denoise.denoise_file(tmp_path / "a.exr")
    assert codes(report.notices) == ["passes-unused"]
    render = Render.open(report.output)
    np.testing.assert_array_equal(render.read(render.main.source), plain)


@pytest.mark.parametrize("options", [{"quality": "balanced"}, {"quality": "high", "exact": True}])
def test_other_settings_leave_the_passes_out(tmp_path, options):
    report = denoise.denoise_file(SAMPLES / "still_life_single_part.exr", tmp_path / "o.exr", **options)
    assert report.layers[0].parts == ()


def test_the_report_lists_the_parts_when_the_passes_are_denoised_too(tmp_path):
    assert "Diffuse Direct" in denoise.denoise_file(STILL_LIFE, tmp_path / "o.exr", passes=True).layers[0].parts


def test_strength_and_region(scene, split):
    color, passes, guides, _ = scene
    assert (
        relative_error(denoise.denoise_beauty(color, passes, *guides, strength=0.25), 0.75 * color + split / 4) < 1e-3
    )
    np.testing.assert_array_equal(denoise.denoise_beauty(color, passes, *guides, strength=0), color)
    region, expected = np.s_[3:20, 30:51], color.copy()
    expected[region] = split[region]
    assert relative_error(denoise.denoise_beauty(color, passes, *guides, region=region), expected) < 2e-3


def test_what_is_outside_a_mask_is_neither_used_nor_changed(scene):
    color, passes, (albedo, normal), clean = scene
    inside, results = np.indices(color.shape[:2])[1] < 40, []
    for factor in 1, 0.25:
        outside = np.where(inside, 1, factor).astype(np.float32)[..., None]
        lobes = {
            "DiffDir": passes["direct"] / albedo,
            "DiffInd": passes["indirect"] / albedo,
            "DiffCol": albedo * outside,
        }
        results.append(denoise.denoise_beauty(color * outside, lobes, albedo, normal, mask=inside))
        np.testing.assert_array_equal(results[-1][~inside], (color * outside)[~inside])
    np.testing.assert_array_equal(results[0][inside], results[1][inside])
    whole = denoise_at_high(color, albedo, normal, mask=inside)
    assert display_psnr(results[0][inside], clean[inside]) > display_psnr(whole[inside], clean[inside]) + 2


def test_a_panorama_has_no_seam(scene):
    color, passes, guides, _ = scene

    def rolled(shift):
        images = [np.roll(image[:, :48], shift, 1) for image in (color, *guides, *passes.values())]
        moved = dict(zip(passes, images[3:], strict=True))
        return np.roll(denoise.denoise_beauty(images[0], moved, *images[1:3], wrap="x", scale=1.0), -shift, 1)

    assert relative_error(rolled(16), rolled(0)) < 5e-3


def test_soft_alpha_takes_one_run_for_all_the_parts(scene, split, runs):
    color, passes, guides, _ = scene
    rgba = np.dstack([color, np.random.default_rng(1).uniform(0.3, 0.7, color.shape[:2])]).astype(np.float32)
    result = denoise.denoise_beauty(rgba, passes, *guides)
    assert len(runs) == 6 and relative_error(result[..., :3], split) < 1e-3
    np.testing.assert_array_equal(result[..., 3], denoise_at_high(rgba, *guides)[..., 3])


def test_denoised_passes_share_the_beautys_runs_and_keep_its_gain(scene, plain, runs):
    color, passes, guides, clean = scene
    beauty, results = denoise.denoise_passes(color, passes, *guides, quality="high")
    assert len(runs) == 5 + len(passes) and relative_error(sum(results.values()), beauty) < 1e-4
    assert display_psnr(beauty, clean) > display_psnr(plain, clean) + 2


def test_a_shot_gains_from_its_passes_in_files_and_in_memory_and_survives_a_frame_without(scene, tmp_path):
    _, passes, (albedo, normal), clean = scene
    frames = []
    for number in range(3):
        indirect = np.roll(passes["indirect"], 7 * number, 0)
        own = {"direct": passes["direct"], "indirect": indirect}
        frames.append((passes["direct"] + indirect, albedo, normal, None, own))
        layers = planes("", frames[-1][0]) | planes("albedo", albedo) | planes("N", normal, "XYZ")
        write_parts(
            tmp_path / f"s.{number}.exr", part(layers | planes("direct", own["direct"]) | planes("indirect", indirect))
        )
    shots = frames, [frame[:3] for frame in frames], [*frames[:2], frames[2][:3]]
    lit, unlit, mixed = (list(denoise.denoise_sequence(it, quality="high"))[1] for it in shots)
    assert display_psnr(lit, clean) > display_psnr(mixed, clean) + 0.2
    assert display_psnr(mixed, clean) > display_psnr(unlit, clean) + 0.2
    report = denoise.denoise_file(tmp_path / "s.1.exr", temporal=True)
    assert report.layers[0].parts == ("direct",)
    np.testing.assert_array_equal(exr_layer(report.output), lit)


def test_progress_rises_to_one_and_cancels(scene):
    color, passes, guides, _ = scene
    seen = []
    denoise.denoise_beauty(color, passes, *guides, progress=lambda it: seen.append(it.fraction))
    assert seen == sorted(seen) and seen[-1] == 1 and seen.count(1) == 1
    with pytest.raises(denoise.Cancelled):
        denoise.denoise_beauty(color, passes, *guides, progress=lambda it: it.fraction < 0.8)


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (1, 9), (9, 1), (3, 2)])
def test_tiny_pictures(scene, size):
    color, passes, *_ = scene
    crop = np.s_[: size[0], : size[1]]
    result = denoise.denoise_beauty(color[crop], {name: it[crop] for name, it in passes.items()})
    assert result.shape == (*size, 3) and np.isfinite(result).all()


def test_the_files_of_a_batch_hold_their_passes_one_at_a_time(tmp_path, monkeypatch):
    events, lights, parts = [], Passes.lights, file.denoise_in_parts
    monkeypatch.setattr(Passes, "lights", lambda *it: (events.append("read"), lights(*it))[1])
    monkeypatch.setattr(file, "denoise_in_parts", lambda *it: (parts(*it), events.append("done"))[0])
    for name in "a.exr", "b.exr":
        shutil.copy(SAMPLES / "still_life_single_part.exr", tmp_path / name)
    assert denoise.denoise_files(tmp_path, tmp_path / "out").ok and events == ["read", "done"] * 2
