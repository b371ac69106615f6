"""Wildcards, exclusions, passes of one channel, mattes, and keeping the noisy picture."""

from pathlib import Path

import numpy as np
import pytest

from denoise import FileError, OptionError, denoise_file, denoise_files
from denoise.pipeline.runner import NetworkRunner
from formats.makers import changes, planes, scene, with_alpha, write_exr, write_image
from jobs.shots import statuses
from support import SAMPLES, exr_layer, exr_planes

QUICK = {"quality": "fast", "overwrite": True}
COLOR, ALBEDO, NORMAL = scene()
RAMP = np.tile(np.linspace(-1, 2, COLOR.shape[1], dtype="f4").clip(0, 1), (COLOR.shape[0], 1))
OPEN = (0.6 + 0.4 * NORMAL[..., 2]).clip(0, 1)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def occlusion(seed=0):
    return (np.random.default_rng(seed).binomial(8, OPEN) / 8).astype("f4")


def view_layer(name, seed=0):
    color = COLOR * np.random.default_rng(seed).uniform(0.7, 1.3, COLOR.shape)
    passes = {
        "Combined_key": color / 2,
        "DiffDir": color / 3,
        "DiffInd": color / 4,
        "DiffCol": ALBEDO,
        "Pw": NORMAL - 1,
    }
    found = planes(f"{name}.Combined", with_alpha(color), "RGBA") | planes(f"{name}.Normal", NORMAL, "XYZ")
    for key, image in passes.items():
        found |= planes(f"{name}.{key}", image)
    found |= {f"{name}.AO.X": occlusion(seed), f"{name}.Mist.Z": occlusion(seed + 1), f"{name}.hero_matte.A": RAMP}
    return found | {f"{name}.prim.X": np.arange(RAMP.size, dtype="u4").reshape(RAMP.shape)}


def denoised(source, output="out.exr", **options):
    """The layers that the report names, which must be those that changed."""
    done = {layer.destination for layer in denoise_file(source, output, **QUICK | options).layers}
    assert {name.rpartition(".")[0] or name for name in changes(source, output)[0]} == done
    return done


@pytest.mark.parametrize(
    ("layer", "exclude", "expected"),
    [
        ("diff*", None, "FG.DiffDir FG.DiffInd BG.DiffDir BG.DiffInd"),
        ("FG.*", None, "FG.Combined FG.Combined_key FG.DiffDir FG.DiffInd FG.AO"),
        ("Combined_*", "BG", "FG.Combined_key"),
        ("?G", None, "FG.Combined BG.Combined"),
        (["*.Diff[D-F]??", "FG.Mist"], ["B*", "nothing*"], "FG.DiffDir FG.Mist"),
        ("*", ["FG", "Diff*", "combined"], "BG.Combined_key BG.AO"),
        (None, "FG", "BG.Combined"),
    ],
)
def test_wildcards_and_exclusions_choose_no_guides_or_data(layer, exclude, expected):
    source = write_exr(Path("a.exr"), view_layer("FG") | view_layer("BG"))
    assert denoised(source, layer=layer, exclude=exclude) == set(expected.split())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"layer": "Mits*"}, r"no layer 'Mits\*'; choose from FG.Mist, .* more"),
        ({"layer": "Mi*"}, "matches only guides, data .*FG.Mist"),
        ({"layer": "prim"}, "holds integers"),
        ({"exclude": "Combnied"}, "no layer 'Combnied' to exclude"),
        ({"exclude": "Combined"}, "leaves nothing"),
        ({"strength": "heor_matte"}, "the matte heor_matte is not a file, nor a layer"),
        ({"strength": SAMPLES / "fur.exr"}, "render them alike|no layer that is known"),
        ({"keep_noisy": True, "output": "out.png"}, "drop --keep-noisy"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(FileError, match=f"a.exr.*({words})|{words}"):
        denoise_file(write_exr(Path("a.exr"), view_layer("FG")), **QUICK | options)
    assert [path.name for path in Path().iterdir()] == ["a.exr"]


@pytest.mark.parametrize(
    "options", [{"strength": "m", "exact": True}, {"strength": ""}, {"exclude": 3}, {"matte": "m"}]
)
def test_wrong_options(options):
    with pytest.raises(OptionError):
        denoise_file("a.exr", **options)


@pytest.mark.parametrize(
    ("stored", "name"), [("AO", "ao"), ("Mist.Z", "Mist"), ("dirt.Y", "dirt"), ("extra.occ", "extra.occ")]
)
def test_a_pass_of_one_channel_loses_its_noise_and_gains_no_texture(stored, name):
    stripes = np.indices(COLOR.shape)[1] // 3 % 2 * 0.8 + 0.1
    rest = planes("", COLOR) | planes("N", NORMAL, "XYZ") | {stored: occlusion(), "extra.other": RAMP}
    results = []
    for albedo in ALBEDO, stripes:
        report = denoise_file(write_exr(Path("a.exr"), rest | planes("albedo", albedo)), "b.exr", layer=name, **QUICK)
        assert changes("a.exr", "b.exr")[0] == {stored}
        assert [(it.albedo, it.normal, it.model) for it in report.layers] == [(None, "N", "rt_hdr_alb_nrm_small.tza")]
        results.append(exr_planes("b.exr")[stored])
    assert np.array_equal(*results) and results[0].max() <= 1
    assert np.std(results[0] - OPEN) < np.std(occlusion() - OPEN) / 2


@pytest.mark.parametrize(("dtype", "nothing"), [("f4", 1e10), ("f2", np.inf)])
def test_a_depths_empty_background_stays_and_does_not_upset_the_rest(dtype, nothing):
    depth = 5 + 3 * OPEN
    noisy = np.where(RAMP < 0.5, depth + np.random.default_rng(0).normal(0, 0.3, OPEN.shape), nothing).astype(dtype)
    denoise_file(write_exr(Path("a.exr"), view_layer("FG") | {"FG.Depth.Z": noisy}), "b.exr", layer="Depth", **QUICK)
    result, hit = exr_planes("b.exr")["FG.Depth.Z"], RAMP < 0.5
    assert np.array_equal(result[~hit], noisy[~hit])
    assert np.mean((result - depth)[hit] ** 2) < np.mean((noisy - depth)[hit] ** 2) / 2


def test_one_channel_is_averaged_steadied_and_converted():
    for frame in 1, 2:
        write_exr(Path(f"s.{frame}.exr"), view_layer("FG", frame))

    def error(source, **options):
        denoise_file(source, "out.exr", layer="AO", **QUICK | options)
        return np.std(exr_planes("out.exr")["FG.AO.X"] - OPEN)

    noise = np.std(occlusion(1) - OPEN)
    assert error(["s.1.exr", "s.2.exr"], strength=0) < 0.8 * noise and error("s.1.exr", temporal=True) < noise / 2
    denoise_file("s.1.exr", "ao.exr.pfm", layer="AO", **QUICK)
    assert Path("ao.exr.pfm").read_bytes().startswith(b"Pf\n")


def test_a_beauty_and_its_passes_do_not_depend_on_what_else_is_chosen():
    def run(**options):
        denoise_file(SAMPLES / "still_life.exr", "out.exr", passes=True, **QUICK | options)
        return exr_planes("out.exr")

    noisy, whole = exr_planes(SAMPLES / "still_life.exr"), run()
    chosen = run(layer="*", exclude="Glossy Direct")
    assert not np.array_equal(whole["ViewLayer.Glossy Direct.R"], noisy["ViewLayer.Glossy Direct.R"])
    for name in chosen:
        if "Glossy Direct" in name or not np.array_equal(whole[name], noisy[name]):
            assert np.array_equal(chosen[name], (noisy if "Glossy Direct" in name else whole)[name]), name


def test_chosen_layers_share_prefiltered_guides_and_are_named_in_notices(monkeypatch):
    given = view_layer("FG") | planes("FG.Volume", COLOR * 0)
    given["FG.DiffInd.R"][3, 3] = np.nan
    denoise_file(source := write_exr(Path("a.exr"), given), "alone.exr", layer="FG.Combined")
    modes, run = [], NetworkRunner.run
    monkeypatch.setattr(NetworkRunner, "run", lambda it, *a, **k: modes.append(it.step.mode) or run(it, *a, **k))
    report = denoise_file(source, "many.exr", layer=["Combined_key", "DiffInd", "DiffDir", "Volume"])
    assert (modes.count("albedo"), modes.count("normal")) == (2, 2)  # The diffuse lobe has guides of its own.
    assert [it.message.partition(":")[0] for it in report.notices] == ["FG.DiffInd"]
    denoise_file(source, "two.exr", layer=["DiffInd", "FG.Combined"])
    assert np.array_equal(*(exr_layer(path, "FG.Combined", "RGBA") for path in ("alone.exr", "two.exr")))


def matte_file(kind):
    levels = np.round(RAMP * 255).astype("u1")[..., None]
    if kind.endswith(".exr"):
        return write_exr(Path(kind), {"V": RAMP})
    colors = {"grey.png": levels, "cutout.png": np.dstack([(ALBEDO * 255).astype("u1"), levels])}
    return write_image(Path(kind), colors.get(kind, levels * np.uint8([0, 1, 0])))


@pytest.mark.parametrize("matte", ["hero_matte", "puzzle.G", "one.exr", "grey.png", "cutout.png", "green.png"])
def test_a_matte_gives_the_strength_at_each_pixel(matte):
    source = write_exr(Path("a.exr"), view_layer("FG") | planes("FG.puzzle", np.dstack([1 - RAMP, RAMP, OPEN])))
    denoise_file(source, "full.exr", **QUICK)
    denoise_file(source, "out.exr", strength=matte_file(matte) if matte[-4:] in (".exr", ".png") else matte, **QUICK)
    noisy, full, result = (exr_layer(path, "FG.Combined", "RGBA") for path in (source, "full.exr", "out.exr"))
    assert np.array_equal(result[RAMP == 0], noisy[RAMP == 0]) and np.array_equal(result[RAMP == 1], full[RAMP == 1])
    assert (abs(result - (noisy + (full - noisy) * RAMP[..., None])) <= abs(full - noisy) / 255 + 1e-5).all()


def test_a_matte_holds_for_light_passes_and_their_sum():
    source = SAMPLES / "still_life.exr"
    noisy = exr_planes(source)
    share = np.indices(noisy["ViewLayer.Combined.R"].shape, "f4")[1] // 40 % 3 / 2
    denoise_file(source, "full.exr", passes=True, **QUICK)
    denoise_file(source, "out.exr", passes=True, strength=write_exr(Path("m.exr"), {"Y": share}), **QUICK)
    full = exr_planes("full.exr")
    for name, result in exr_planes("out.exr").items():
        np.testing.assert_allclose(result, noisy[name] * (1 - share) + full[name] * share, 2e-3, 1e-5, err_msg=name)


@pytest.mark.parametrize("temporal", [False, True])
def test_each_frame_has_its_own_matte_which_reruns_compare(temporal):
    def run():
        return statuses(denoise_files(".", "out/", strength="m.#.exr", temporal=temporal, quality="fast"))

    for frame in 1, 2:
        write_exr(Path(f"s.{frame}.exr"), view_layer("FG", frame))
        write_exr(Path(f"m.{frame}.exr"), {"Y": np.full_like(RAMP, frame - 1)})
    assert run() == {"m.1.exr": "ignored", "m.2.exr": "ignored", "s.1.exr": "done", "s.2.exr": "done"}
    assert not changes("s.1.exr", "out/s.1.exr")[0] and changes("s.2.exr", "out/s.2.exr")[0]
    assert run()["s.2.exr"] == "skipped"
    write_exr(Path("m.2.exr"), {"Y": RAMP})
    assert run()["s.2.exr"] == "stale"


@pytest.mark.parametrize("option", [{"exclude": "Mist"}, {"keep_noisy": True}, {"again": True}, {"strength": "AO"}])
def test_each_choice_is_part_of_what_a_rerun_compares(option):
    def run(**options):
        return denoise_files(["a.exr"], "out/", quality="fast", **options).files[0].status

    write_exr(Path("a.exr"), view_layer("FG"))
    assert [run(**option), run(**option), run()] == ["done", "skipped", "stale"]


@pytest.mark.parametrize(
    ("given", "layer", "copy"),
    [
        (view_layer("FG"), None, {f"FG.Noisy Image.{c}": f"FG.Combined.{c}" for c in "RGBA"}),
        (view_layer("FG"), "Mist", {"FG.Noisy Mist.Z": "FG.Mist.Z"}),
        (planes("", COLOR, dtype="float16"), None, {f"Noisy Image.{c}": c for c in "RGB"}),
        (planes("", COLOR) | {"AO": occlusion()}, "AO", {"Noisy AO.AO": "AO"}),
        (planes("key", COLOR), None, {f"Noisy key.{c}": f"key.{c}" for c in "RGB"}),
    ],
    ids=["beauty", "mist", "bare", "bare channel", "unknown name"],
)
def test_the_kept_noisy_picture_is_exact_and_is_what_is_denoised_next(given, layer, copy):
    source = write_exr(Path("a.exr"), given)
    denoise_file(source, "kept.exr", layer=layer, keep_noisy=True, quality="draft")
    kept = exr_planes("kept.exr")
    assert kept.keys() == given.keys() | copy.keys()
    assert all(kept[name].tobytes() == given[own].tobytes() for name, own in copy.items())
    assert any(kept[own].tobytes() != given[own].tobytes() for own in copy.values())
    denoise_file(source, "direct.exr", layer=layer, keep_noisy=True, **QUICK)
    denoise_file("kept.exr", "second.exr", layer=layer, keep_noisy=True, **QUICK)
    assert not changes("direct.exr", "second.exr")[0]
