"""Light passes: which are denoised, and that they add up."""

import numpy as np
import OpenEXR
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import denoise
from denoise.devices import compute
from denoise.lights import api
from formats.makers import part, planes, write_parts
from support import SAMPLES, command, cycles_render, display_psnr, exr_layer, exr_planes, relative_error

FILES = {
    "still_life": (
        ["Diffuse ", "Glossy ", "Transmission "],
        ["Direct", "Indirect", "Color"],
        ["Emission", "Environment"],
    ),
    "still_life_single_part": (["Diff", "Gloss", "Trans"], ["Dir", "Ind", "Col"], ["Emit", "Env"]),
}


def miss(total, beauty):
    return np.abs(total - beauty).sum() / np.abs(beauty).sum()


def codes(notices):
    return [notice.code for notice in notices]


@pytest.mark.parametrize("name", FILES)
def test_cycles_passes_recombine_and_data_is_untouched(name, tmp_path):
    (lobes, (direct, indirect, color), plain), source, output = FILES[name], SAMPLES / f"{name}.exr", tmp_path / "o.exr"
    done = command(source, "-o", output, "--passes")
    assert done.returncode == 0 and "note" not in done.stderr

    def layer(name, path=output):
        return exr_layer(path, f"ViewLayer.{name}")

    total = sum((layer(it + direct) + layer(it + indirect)) * layer(it + color) for it in lobes) + sum(
        map(layer, plain)
    )
    assert miss(total, layer("Combined")) < 1e-3
    before, after = exr_planes(source), exr_planes(output)
    changed = {channel.split(".")[1] for channel in before if before[channel].tobytes() != after[channel].tobytes()}
    light = ["Combined", *plain, *(lobe + it for lobe in lobes for it in (direct, indirect))]
    assert changed == {name for name in light if layer(name, source).any()}
    assert min(layer(name).min() for name in light) >= 0


def test_the_beauty_stays_about_as_good(tmp_path):
    denoise.denoise_file(SAMPLES / "still_life.exr", tmp_path / "o.exr", passes=True)
    denoise.denoise_file(SAMPLES / "still_life.exr", tmp_path / "plain.exr")
    reference = exr_layer(SAMPLES / "still_life.reference.exr")
    ours, plain = (
        display_psnr(exr_layer(tmp_path / it, "ViewLayer.Combined"), reference) for it in ("o.exr", "plain.exr")
    )
    assert ours > plain - 0.3


@pytest.fixture(scope="module")
def arnold():
    return overlapping_splits()


def overlapping_splits():
    """Splits by path, by lobe and by light that overlap, with each pass's clean picture."""
    clean, rng = exr_layer(SAMPLES / "still_life.reference.exr")[30:94, 50:130], np.random.default_rng(0)
    ramp = np.linspace(0, 1, 80, dtype=np.float32)[:, None]
    shares = {
        (lobe, path, group): a * b * c
        for lobe, a in (("diffuse", 0.7), ("specular", 0.3))
        for path, b in (("direct", 0.2 + 0.6 * ramp), ("indirect", 0.8 - 0.6 * ramp))
        for group, c in (("RGBA_key", np.float32([0.8, 0.6, 0.3])), ("fill", np.float32([0.2, 0.4, 0.7])))
    }
    atoms = {key: clean * it * rng.gamma(2, 0.5, (64, 80, 1)).astype(np.float32) for key, it in shares.items()}
    names = "diffuse specular direct indirect RGBA_key fill "
    names += "diffuse_direct diffuse_indirect specular_direct specular_indirect"

    def total(parts, name):
        return sum(image for key, image in parts.items() if name in (*key, f"{key[0]}_{key[1]}"))

    passes = {name: total(atoms, name) for name in names.split()}
    wanted = {name: clean * total(shares, name) for name in passes}
    return sum(atoms.values()), passes, [guide[30:94, 50:130] for guide in cycles_render()[1:]], wanted


def test_overlapping_splits_all_add_up_and_no_pass_is_worse_than_alone(arnold):
    color, passes, guides, wanted = arnold
    beauty, clean = denoise.denoise_passes(color, passes, *guides, notices=(notices := []))
    assert notices == []
    clean["beauty"] = beauty
    for total, *parts in map(str.split, [
        "beauty diffuse specular", "beauty direct indirect", "beauty RGBA_key fill",
        "diffuse diffuse_direct diffuse_indirect", "indirect diffuse_indirect specular_indirect",
    ]):  # fmt: skip
        assert miss(sum(clean[name] for name in parts), clean[total]) < 1e-4
    for name, image in passes.items():
        alone = denoise.denoise(image, *guides)
        assert display_psnr(clean[name], wanted[name]) > display_psnr(alone, wanted[name]) - 0.2, name


def test_black_passes_cost_nothing_and_strangers_stay_even_if_they_add_up(arnold, monkeypatch):
    color, passes, guides, _ = arnold
    left, right = np.random.default_rng(1).random((2, *color.shape), np.float32)
    kept = {
        "sheen": np.zeros_like(color),
        "left": left,
        "right": right,
        "both": left + right,
        "P": color,
        "Z": color[..., 0],
    }
    calls, warm = [], denoise.Denoiser()
    monkeypatch.setattr(api, "warm_denoiser", lambda _: warm)
    monkeypatch.setattr(warm, "_fill", lambda *it, fill=warm._fill: (calls.append(1), fill(*it))[1])
    _, clean = denoise.denoise_passes(color, kept | {name: passes[name] for name in ("direct", "indirect")}, *guides)
    assert len(calls) == 3 and all(clean[name] is image for name, image in kept.items())


def test_light_that_adds_up_to_nothing_is_denoised_alone(arnold):
    color, passes, guides, _ = arnold
    beauty, clean = denoise.denoise_passes(color, {"direct": passes["direct"]}, *guides, notices=(notices := []))
    assert codes(notices) == ["passes-loose"]
    np.testing.assert_array_equal(
        [beauty, clean["direct"]], [denoise.denoise(it, *guides) for it in (color, passes["direct"])]
    )


def test_a_lamp_that_is_in_no_pass_stays_in_the_beauty_alone(arnold):
    color, passes, guides, _ = arnold
    lit = color.copy()
    lit[10:14, 10:14] += 30
    split = {name: passes[name] for name in ("direct", "indirect")}
    beauty, clean = denoise.denoise_passes(lit, split, *guides, notices=(notices := []))
    assert codes(notices) == ["passes-incomplete"]
    assert beauty[11:13, 11:13].mean() > 25 and clean["direct"][10:14, 10:14].max() < 1


@pytest.mark.parametrize("value", [1e30, -1e30])
def test_an_absurd_sample_is_a_bad_pixel_even_in_a_black_pass(arnold, value):
    color, passes, guides, _ = arnold
    images = {"color": color, "emission": color * 0, "direct": passes["direct"], "indirect": passes["indirect"]}
    images = {name: image.copy() for name, image in images.items()}
    for image in images.values():
        image[20, 20] = value
    beauty, clean = denoise.denoise_passes(images.pop("color"), images, *guides, notices=(notices := []))
    assert codes(notices) == ["pixels-filled"]
    assert not clean["emission"].any() and miss(sum(clean.values()), beauty) < 1e-4


def test_a_firefly_that_only_the_beauty_lost_does_not_undo_the_sums(arnold):
    color, passes, guides, _ = arnold
    images = {name: passes[name].copy() for name in ("direct", "indirect", "RGBA_key", "fill")}
    images["indirect"][0, 0] = 1e4
    beauty, clean = denoise.denoise_passes(color, images, *guides, notices=(notices := []))
    assert "passes-loose" not in codes(notices)
    assert miss((clean["direct"] + clean["indirect"])[:, 40:], beauty[:, 40:]) < 1e-3


@pytest.mark.skipif(np.dtype(np.longdouble).itemsize <= 8, reason="long doubles are float64 here")
def test_a_pass_of_an_unknown_float_type_is_named(arnold):
    with pytest.raises(denoise.ImageError, match="direct has type"):
        denoise.denoise_passes(arnold[0], {"direct": arnold[0].astype(np.longdouble)})


def test_bad_pixels_are_filled_in_every_pass(arnold):
    color, passes, guides, _ = arnold
    color, split = color.copy(), {name: passes[name].copy() for name in ("direct", "indirect")}
    color[6, 6] = split["direct"][6, 6] = np.nan
    color[9, 9] = split["indirect"][9, 9] = np.inf
    beauty, clean = denoise.denoise_passes(color, split, *guides)
    assert miss(clean["direct"] + clean["indirect"], beauty) < 1e-4


def test_with_temporal_they_add_up_to_the_steadied_beauty(arnold, tmp_path):
    color, passes, (albedo, _), _ = arnold
    for number, factor in enumerate(np.random.default_rng(0).gamma(9, 1 / 9, (2, 64, 80, 1))):
        layers = {"": color, "direct": passes["direct"], "indirect": passes["indirect"]}
        channels = [planes(name, image * factor) for name, image in layers.items()]
        write_parts(
            tmp_path / f"s.{number}.exr", part(planes("albedo", albedo) | channels[0] | channels[1] | channels[2])
        )
    for name, also in ("a.exr", False), ("b.exr", True):
        denoise.denoise_file(tmp_path / "s.0.exr", tmp_path / name, temporal=True, passes=also)
    total = exr_layer(tmp_path / "b.exr", "direct") + exr_layer(tmp_path / "b.exr", "indirect")
    assert miss(total, exr_layer(tmp_path / "a.exr")) < 1e-4


def test_what_cannot_be_done_is_said(tmp_path):
    assert "no-passes" in codes(denoise.denoise_file(SAMPLES / "fur.exr", tmp_path / "o.exr", passes=True).notices)
    with pytest.raises(denoise.FileError, match="write an EXR"):
        denoise.denoise_file(SAMPLES / "still_life.exr", tmp_path / "o.png", passes=True)
    with pytest.raises(denoise.OptionError, match="linear light"):
        denoise.denoise_file(SAMPLES / "still_life.exr", tmp_path / "p.exr", passes=True, mode="ldr")
    color = cycles_render()[0]
    with pytest.raises(denoise.ImageError, match="direct is 176x98"):
        denoise.denoise_passes(color, {"direct": color[1:]})


def test_fur_that_some_pixels_missed_gets_no_holes():
    color, *guides = cycles_render("fur")
    tint = guides[0] * (exr_layer(SAMPLES / "fur.exr", "ViewLayer.Combined", "A") > 0)
    tint[tint < 0.01] = 0
    direct = np.divide(color, tint, out=np.zeros_like(color), where=tint > 0)
    color, reference = direct * tint, exr_layer(SAMPLES / "fur.reference.exr")
    passes = {"DiffDir": direct * 0.6, "DiffInd": direct * 0.4, "DiffCol": tint}
    beauty, clean = denoise.denoise_passes(color, passes, *guides, notices=(notices := []))
    assert codes(notices) == ["colors-filled"] and (clean["DiffCol"] == tint)[tint > 0].all()
    assert miss((clean["DiffDir"] + clean["DiffInd"]) * clean["DiffCol"], beauty) < 1e-3
    assert display_psnr(beauty, reference) > display_psnr(denoise.denoise(color, *guides), reference) - 0.2


def test_data_that_resembles_light_is_left(arnold):
    color, passes, guides, _ = arnold
    rng = np.random.default_rng(0)
    kept = {name: rng.random(color.shape, np.float32) for name in ("RGBA_variance", "combined_mask", "CombinedDepth")}
    kept |= {"cputime": rng.random(color.shape, np.float32) * 1e-5, "original": color}
    lossy = {"direct": passes["direct"] * rng.normal(1, 0.01, color.shape), "indirect": passes["indirect"]}
    beauty, clean = denoise.denoise_passes(color, kept | lossy, *guides)
    assert all(clean[name] is image for name, image in kept.items())
    assert miss(clean["direct"] + clean["indirect"], beauty) < 1e-4


def test_light_that_is_evenly_missing_is_not_put_into_the_passes(arnold):
    color, passes, guides, _ = arnold
    split = {name: passes[name] * 0.98 for name in ("direct", "indirect")}
    beauty, clean = denoise.denoise_passes(color, split, *guides, notices=(notices := []))
    assert codes(notices) == ["passes-incomplete"]
    assert sum(clean.values()).sum() / beauty.sum() == pytest.approx(0.98, abs=0.004)


def test_a_colour_pass_that_serves_as_the_albedo_still_multiplies(tmp_path):
    channels = exr_planes(SAMPLES / "still_life_single_part.exr")
    write_parts(tmp_path / "a.exr", part({name: it for name, it in channels.items() if "Denoising Albedo" not in name}))
    report = denoise.denoise_file(tmp_path / "a.exr", passes=True)
    assert report.layers[0].albedo == "ViewLayer.DiffCol" and "passes-loose" not in codes(report.notices)


def test_a_pass_of_ambiguous_name_is_denoised_although_a_tenth_of_the_light_is_missing(arnold):
    color, passes, guides, wanted = arnold
    rest, bright = 0.1 * (wanted["diffuse"] + wanted["specular"]), color + 3
    split = {"diffuse": passes["diffuse"], "specular": passes["specular"]}
    _, clean = denoise.denoise_passes(color + rest, split, *guides)
    for name in split:
        assert display_psnr(clean[name], wanted[name]) > display_psnr(passes[name], wanted[name]) + 3, name
    data = {"tint": guides[0].clip(0, 1), "region": (guides[1] > 0).astype(np.float32)}
    _, clean = denoise.denoise_passes(bright, data | {"specular": passes["specular"]}, *guides)
    assert all(clean[name] is image for name, image in data.items())


def test_compression_errors_in_a_lamps_faint_channel_are_no_missing_light(arnold):
    color, passes, guides, _ = arnold
    color, split = color.copy(), {name: passes[name].copy() for name in ("direct", "indirect")}
    color[8:32, 8:32] += (30, 9, 1)
    split["direct"][8:32, 8:32] += np.random.default_rng(0).uniform(-0.5, 0.5, (24, 24, 3)) + np.float32([30, 9, 1])
    beauty, clean = denoise.denoise_passes(color, split, *guides, notices=(notices := []))
    assert notices == [] and relative_error(clean["direct"] + clean["indirect"], beauty) < 1e-3


@pytest.mark.parametrize("level", [45.0, 150.0])
def test_lossy_files_add_up_at_a_lamp(level, tmp_path):
    channels = {name: it.copy() for name, it in exr_planes(SAMPLES / "still_life_single_part.exr").items()}
    for name in "Combined", "Emit":
        for channel, value in zip("RGB", (300, 20, 0.2), strict=True):
            channels[f"ViewLayer.{name}.{channel}"][11:14, 21:26] += value
    header = {"compression": OpenEXR.DWAA_COMPRESSION, "type": OpenEXR.scanlineimage, "dwaCompressionLevel": level}
    OpenEXR.File(header, channels).write(str(tmp_path / "a.exr"))
    report = denoise.denoise_file(tmp_path / "a.exr", tmp_path / "b.exr", passes=True)
    assert codes(report.notices) == ["compression-changed"]

    def layer(name):
        return exr_layer(tmp_path / "b.exr", f"ViewLayer.{name}")

    lobes = sum((layer(f"{it}Dir") + layer(f"{it}Ind")) * layer(f"{it}Col") for it in ("Diff", "Gloss", "Trans"))
    assert relative_error(lobes + layer("Emit") + layer("Env"), layer("Combined")) < 3e-3


@pytest.mark.parametrize("limit", ["strength", "mask"])
def test_what_is_not_denoised_stays_bit_for_bit(limit, tmp_path):
    source, inside = SAMPLES / "still_life_single_part.exr", np.zeros((45, 80, 1), np.float32)
    inside[:, :40] = limit == "mask"
    write_parts(tmp_path / "mask.exr", part(planes("", inside.repeat(3, 2))))
    options = {"mask": tmp_path / "mask.exr"} if limit == "mask" else {"strength": 0}
    denoise.denoise_file(source, tmp_path / "o.exr", passes=True, **options)
    before, after, outside = exr_planes(source), exr_planes(tmp_path / "o.exr"), inside[..., 0] == 0
    assert all(before[name][outside].tobytes() == after[name][outside].tobytes() for name in before)
    assert np.array_equal(before["ViewLayer.DiffInd.R"], after["ViewLayer.DiffInd.R"]) == (limit == "strength")


def wide():
    color, passes, guides, _ = overlapping_splits()
    split = {name: np.tile(passes[name][:32], (1, 3, 1)) for name in ("direct", "indirect", "RGBA_key", "fill")}
    return np.tile(color[:32], (1, 3, 1)), split, [np.tile(guide[:32], (1, 3, 1)) for guide in guides]


@settings(max_examples=10)
@given(st.integers(1, 24), st.sampled_from([1e2, 6e4, 1e7, 5e9]), st.booleans())
@pytest.mark.usefixtures("float32")
def test_a_lamp_changes_no_pass_beyond_the_networks_reach(side, brightness, in_a_pass):
    color, passes, guides = wide()
    options = {"scale": 1.0, "quality": "fast"}
    beauty, expected = denoise.denoise_passes(color, passes, *guides, **options)
    for image in (color, passes["direct"], passes["fill"])[: 1 + 2 * in_a_pass]:
        image[3 : 3 + side, 3 : 3 + side] += brightness
    lit, clean = denoise.denoise_passes(color, passes, *guides, **options)
    for ours, theirs in (lit, beauty), *((clean[name], expected[name]) for name in passes):
        assert relative_error(ours[:, 130:], theirs[:, 130:]) < 2e-3


@settings(max_examples=6)
@given(st.integers(-12, 25))
def test_scaling_the_render_scales_every_pass(exponent):
    (color, passes, guides), factor = wide(), np.float32(10.0**exponent)
    beauty, expected = denoise.denoise_passes(color, passes, *guides, quality="fast")
    scaled = {name: image * factor for name, image in passes.items()}
    ours, clean = denoise.denoise_passes(color * factor, scaled, *guides, quality="fast")
    for result, wanted in (ours, beauty), *((clean[name], expected[name]) for name in passes):
        assert relative_error(result / factor, wanted) < 5e-3


def test_nested_sums_take_work_in_proportion_to_their_number(monkeypatch):
    lengths, trace = [], compute.trace
    monkeypatch.setattr(compute, "trace", lambda *it: (lengths.append(len((p := trace(*it)).instructions)), p)[1])
    longest = []
    for leaves in 4, 16:
        level = list(np.random.default_rng(0).exponential(1, (leaves, 16, 16, 3)).astype(np.float32))
        images = list(level)
        while len(level) > 1:
            images += (level := [a + b for a, b in zip(level[::2], level[1::2], strict=True)])
        passes = {f"RGBA_{number}": image for number, image in enumerate(images[:-1])}
        beauty, clean = denoise.denoise_passes(images[-1], passes, quality="draft")
        assert miss(sum(clean[f"RGBA_{number}"] for number in range(leaves)), beauty) < 1e-4
        longest.append(max(lengths) / len(images))
    assert longest[1] < 1.3 * longest[0]


@pytest.mark.parametrize("options", [{"passes": True}, {"layer": "Diffuse Indirect"}, {"layer": "Diffuse*"}])
def test_the_albedo_is_not_printed_into_light_without_colour(options, tmp_path):
    """The cube has red and white squares, which its diffuse light does not show."""
    source, cube = SAMPLES / "still_life.exr", np.s_[32:58, 30:48]
    output = denoise.denoise_file(source, tmp_path / "o.exr", **options).output
    light, color = (exr_layer(output, f"ViewLayer.Diffuse {name}")[cube] for name in ("Indirect", "Color"))
    red_squares = color[..., 0] > 2 * color[..., 1]
    redness = [np.median(light[where][:, 0] / light[where][:, 1]) for where in (red_squares, ~red_squares)]
    assert 0.2 < red_squares.mean() < 0.8 and redness[0] == pytest.approx(redness[1], rel=0.07)
