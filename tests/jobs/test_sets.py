"""Passes in files of their own are gathered, and give what one multilayer file does."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from denoise import FileError, denoise_file, denoise_files
from denoise.denoiser import Denoiser
from denoise.files import pass_files
from denoise.files.siblings import Siblings
from denoise.jobs.set_names import SetNames
from denoise.jobs.sets import Needs, Sets
from denoise.jobs.survey import Survey
from formats.deep_makers import deep_part, layered_scene
from formats.makers import codes, planes, quantized, scene, srgb, write_exr, write_image, write_parts
from jobs.pass_sets import BLENDER, COLORS, LIGHT, WRITTEN, passes, path_of, write_layers, write_set
from jobs.shots import contents, images, tally, write
from support import SAMPLES, cycles_render, exr_layer

LAYOUTS = {
    "file output": BLENDER,
    "joined": ("file_nameImage{frame:04}.exr", "file_name{name}{frame:04}.exr"),
    "inserted": ("sh010_v2.{frame}.exr", "sh010_v2.{name}.{frame}.exr"),
    "replaced": ("s_beauty_v2.{frame}.exr", "s_{name}_v2.{frame}.exr"),
    "folders": ("Image/{frame:04}.exr", "{name}/{frame:04}.exr"),
    "named folders": ("s_beauty/s_beauty.{frame}.exr", "s_{name}/s_{name}.{frame}.exr"),
    "subfolders": ("s.{frame}.exr", "{name}/s.{name}.{frame}.exr"),
}


@pytest.fixture(scope="module")
def multilayer(tmp_path_factory):
    """The first frame, denoised with its passes."""
    folder = tmp_path_factory.mktemp("multilayer")
    write_layers(folder)
    return denoise_file(folder / "shot.1.exr", passes=True).output


def assert_same(layered, folder="out", frame=1, layout=BLENDER, names=("Combined", *WRITTEN)):
    for name in names:
        np.testing.assert_array_equal(exr_layer(path_of(name, frame, folder, layout)), exr_layer(layered, name), name)


def planned(folder="in", **options):
    report = denoise_files(folder, "out", recursive=True, dry_run=True, **options)
    assert report.ok
    return {it.input.relative_to(folder).as_posix() for it in report.files if it.status == "planned"}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_set_gives_the_pixels_of_one_multilayer_file(multilayer, layout):
    write_set(layout=layout)
    noisy, report = contents("in"), denoise_files("in", "out", passes=True, recursive=True)
    (done,) = (it for it in report.files if it.status != "ignored")
    assert_same(multilayer, layout=layout)
    assert set(done.pass_outputs) == {path_of(name, 1, "out", layout) for name in WRITTEN}
    assert len(images("out")) == len(WRITTEN) + 1 and contents("in") == noisy
    assert all(path_of(it, 1, "out", layout).read_bytes() == path_of(it, 1, "in", layout).read_bytes() for it in COLORS)


def test_the_passes_add_up_and_the_guides_are_prepared_once(monkeypatch):
    prepared, prepare = [], Denoiser.ready_guides
    monkeypatch.setattr(Denoiser, "ready_guides", lambda *a, **k: (prepared.append(1), prepare(*a, **k))[1])
    write_set()
    denoise_files("in", "out", passes=True)
    clean = {name: exr_layer(path_of(name, folder="out")) for name in ("Combined", *WRITTEN)}
    total = sum(clean[name] * clean.get(f"{name.split()[0]} Color", 1) for name in LIGHT)
    np.testing.assert_allclose(total, clean["Combined"], rtol=3e-3, atol=1e-4)
    assert not np.array_equal(clean["Diffuse Indirect"], exr_layer(path_of("Diffuse Indirect")))
    assert len(prepared) == 1


@pytest.mark.parametrize("options", [{}, {"quality": "best"}, {"temporal": True}], ids=["high", "best", "temporal"])
def test_passes_make_the_same_better_beauty_and_are_not_written(options):
    frames = (1, 2) if "temporal" in options else (1,)
    write_set(frames=frames), write_layers(frames=frames)
    done = [it for it in denoise_files("in", "out", **options).files if it.status != "ignored"]
    assert denoise_files("multi", "layered", **options).ok
    assert all("Diffuse Direct" in it.layers[0].parts for it in done) and len(images("out")) == len(frames)
    for frame in frames:
        assert_same(f"layered/shot.{frame}.exr", frame=frame, names=["Combined"])


def test_temporal_passes_are_those_of_multilayer_files():
    write_set(frames=(1, 2)), write_layers(frames=(1, 2))
    for folder, output in ("in", "out"), ("multi", "layered"):
        assert denoise_files(folder, output, temporal=True, passes=True, quality="fast", frames="2").ok
    assert_same("layered/shot.2.exr", frame=2)


def test_sets_of_several_seeds_are_averaged():
    for seed in "a", "b":
        grain = np.random.default_rng(ord(seed)).gamma(8, 1 / 8, (*scene()[0].shape[:2], 2))
        lights = {"direct": scene()[0] * grain[..., :1], "indirect": scene()[0] * grain[..., 1:]}
        lights["beauty"] = sum(lights.values())
        for name, image in lights.items():
            write_exr(Path(seed, f"{name}.exr"), planes("", image))
        write_exr(Path(f"{seed}.exr"), {k: v for name, it in lights.items() for k, v in planes(name, it).items()})
    options = {"average": True, "passes": True, "quality": "fast"}
    assert denoise_files(["a", "b"], "out", **options).ok and denoise_files(["a.exr", "b.exr"], "m.exr", **options).ok
    for name in lights:
        np.testing.assert_array_equal(exr_layer(f"out/{name}.exr"), exr_layer("m.exr", name))


def test_a_pass_is_chosen_as_a_layer_is():
    write_set(), write_layers()
    report = denoise_file(path_of("Combined"), "out/Image0001.exr", layer="Diffuse Indirect")
    assert report.pass_outputs == (path_of("Diffuse Indirect", folder="out"),)
    assert_same(denoise_file("multi/shot.1.exr", layer="Diffuse Indirect").output, names=["Combined", LIGHT[1]])


def test_a_pass_is_excluded_or_is_a_matte_as_a_layer_is():
    write_set(), write_layers()
    options = {"passes": True, "quality": "fast", "exclude": "Glossy*", "strength": "Denoising Roughness"}
    written = [name for name in WRITTEN if not name.startswith("Glossy")]
    report = denoise_file(path_of("Combined"), "out/Image0001.exr", **options)
    assert set(report.pass_outputs) == {path_of(name, folder="out") for name in written}
    assert_same(denoise_file("multi/shot.1.exr", **options).output, names=["Combined", *written])


def test_the_noisy_image_and_the_shadow_catcher_are_taken_as_they_are_in_layers():
    color, albedo, normal = scene()
    shown = exr_layer(denoise_file(write_exr(Path("raw.exr"), planes("", color)), quality="fast").output)
    layers = {"Image": shown, "Noisy Image": color, "Shadow Catcher": color[::-1], "Albedo": albedo, "Normal": normal}
    for name, image in layers.items():
        write_exr(Path(f"in/{name}1.exr"), planes("", image))
    layered = write_exr(Path("m.exr"), {k: v for name, it in layers.items() for k, v in planes(name, it).items()})
    assert tally(denoise_files("in", "out")) == {"done": 1, "ignored": 3}
    wanted = denoise_file(layered).output
    for name in "Image", "Shadow Catcher":
        np.testing.assert_array_equal(exr_layer(f"out/{name}1.exr"), exr_layer(wanted, name))


@pytest.mark.parametrize(
    ("layout", "source", "output", "wanted"),
    [
        ("file output", "in/Image####.exr", None, "in/Emission0001.denoised.exr"),
        ("file output", "in/Image####.exr", "out/final_v2.###.exr", "out/final_v2.Emission.001.exr"),
        ("file output", "in/Image0001.exr", "one.exr", "one.Emission.exr"),
        ("folders", "in/Image", "out", "out/Emission/0001.exr"),
        ("folders", "in/Image", "out/Image", "out/Emission/0001.exr"),
        ("subfolders", "in", "out", "out/Emission/s.Emission.1.exr"),
    ],
)
def test_a_pass_goes_where_its_beauty_does(layout, source, output, wanted):
    write_set(layout=LAYOUTS[layout])
    report = denoise_files(source, output, passes=True, dry_run=True)
    assert Path(wanted) in next(it for it in report.files if it.status == "planned").pass_outputs


# The beauty, its passes with their names, and then files that are not its own.
NAMES = [
    "Image0001|Combined_light10001=Combined_light1,CryptoObject000001=CryptoObject00|Emit0002,Emit0001.denoised",
    "Final0001|Emit0001=Emit,DiffDir0001=DiffDir|Final0002,Emit0002",
    "Image1|Emit1=Emit,wear1=wear|Emit11,Image11",
    "Image_Image_0001|Emit_Emit_0001=Emit,wear_wear_0001=wear|Emit_Emit_0002",
    "Image0001_L|Emit0001_L=Emit|Emit0001_R,Image0001_R",
    "Image0001|DiffDir0001=DiffDir|BG_Image0001,BG_DiffDir0001,BG_wear0001,0001",
    "s.003|s.GI.003=GI|s.GI.-003,sx.GI.003,s_b.003,s.v2.003,s.64spp.003",
    "s.-003|s.GI.-003=GI|s.GI.003",
    "s.1001|s.1001.sss=sss,s.1001.sss_albedo=sss_albedo,s.1001.sss_direct=sss_direct|s.1002.sss",
    "s.1|s.VRayLighting.1=VRayLighting,s.RGBA_key.1=RGBA_key|s.background.1,s.background.direct.1",
    "render0001|render_CESSENTIAL_Direct0001=CESSENTIAL_Direct|renders0001",
    "é[1] d|é[1] d_direct=direct|é[1] d2_direct",
    "rgba/s.1|GI/s.GI.1=GI,reflect/s.1=reflect|GI/s.GI.2,clean/s.GI.1",
]


@pytest.mark.parametrize("text", NAMES, ids=lambda text: text.partition("|")[0])
def test_names_suggest_the_passes(text):
    beauty, own, foreign = text.split("|")
    wanted = {name: Path(f"{stem}.exr") for stem, name in (it.split("=") for it in own.split(","))}
    for path in (*wanted.values(), *(Path(f"{stem}.exr") for stem in (beauty, *foreign.split(",")))):
        path.parent.mkdir(exist_ok=True)
        path.touch()
    assert SetNames(pass_files.may_be_beauty).passes(Path(f"{beauty}.exr")) == wanted


@pytest.mark.parametrize("rival", ["Other0001.exr", "0001.exr", "Image0001.exr"])
def test_a_beauty_of_any_name_has_no_passes_that_could_be_another_s(rival):
    for name in "Final0001.exr", "Emit0001.exr", "DiffDir0001.exr", rival:
        Path(name).touch()
    assert not SetNames(pass_files.may_be_beauty).passes(Path("Final0001.exr"))


def test_other_renders_whose_names_fit_are_still_denoised():
    layout = "s.{frame}.exr", "s.{name}.{frame}.exr"
    write_set(layout=layout)
    beauty = exr_layer("in/s.1.exr")
    write("in/s.again.1.exr", beauty * np.random.default_rng(0).gamma(8, 1 / 8, (*beauty.shape[:2], 1)).astype("f4"))
    write("in/s.fur.1.exr", np.ascontiguousarray(cycles_render("fur")[0][30:70, 60:108]))
    write("in/s.wear.1.exr", np.random.default_rng(0).random((40, 48, 1), "f4").repeat(3, axis=2))  # It is an AOV.
    assert planned() == {"s.1.exr", "s.again.1.exr", "s.fur.1.exr"}


@pytest.mark.parametrize("word", ["background", "lighting", "direct"])
def test_one_file_with_the_name_of_a_light_is_a_pass_only_if_its_pixels_agree(word):
    color = cycles_render()[0]
    write("in/s.exr", color), write(f"in/s_{word}.exr", cycles_render("fur")[0][: len(color), : color.shape[1]].copy())
    assert planned() == {"s.exr", f"s_{word}.exr"}
    write(f"in/s_{word}.exr", color * np.float32(0.4))
    assert planned() == {"s.exr"}


def test_passes_for_a_display_or_without_their_beauty_are_pictures():
    for name in "Image", "DiffDir", "DiffInd":
        write_image(Path(f"png/{name}1.png"), quantized(srgb(scene()[0])))
    assert len(planned("png")) == 3
    write_set(frames=(1, 2))
    assert tally(denoise_files("in/Diffuse Direct####.exr", "out", dry_run=True)) == {"planned": 2}


def test_float_files_of_a_small_renderer_add_up():
    for name, share in ("color", 1), ("direct", 0.75), ("indirect", 0.25):
        write(f"in/{name}.pfm", scene()[0] * np.float32(share))
    assert len(denoise_file("in/color.pfm", passes=True, quality="fast").pass_outputs) == 2


def test_judging_a_shot_opens_only_a_few_frames_of_the_passes_that_are_in_doubt(monkeypatch):
    opened, open_picture = [], pass_files.open_picture
    monkeypatch.setattr(pass_files, "open_picture", lambda path: (opened.append(path.name), open_picture(path))[1])
    write_set(frames=range(12), only=["Combined", "tint", "Depth", *LIGHT[:2]])
    sets = Sets(Siblings(), Needs(passes=True))
    assert len(sets.owners(Path("in").iterdir())) == 12 * 4
    assert len(opened) == 6 and {name[:-8] for name in opened} == {"Image", "tint"}


def test_a_frame_that_lacks_a_pass_is_refused_with_its_passes_and_noted_without():
    write_set(frames=(1, 2, 3))
    path_of("Glossy Direct", 2).unlink()
    report = denoise_files("in/Image####.exr", "out", passes=True, frames="2")
    assert "Image0002.exr has no file for Glossy Direct" in report.files[0].reason and not contents("out")
    assert denoise_files("in/Image####.exr", "out", passes=True, dry_run=True).files[1] == report.files[0]
    assert denoise_files("in", "out", passes=True, dry_run=True, exclude="Glossy Direct").ok
    assert denoise_files("in", "out", dry_run=True, exclude="Depth").ok
    assert "passes-missing" in codes(denoise_file(path_of("Combined", 2)))


@pytest.mark.parametrize("frames", [None, "2"])
def test_the_passes_of_a_missing_beauty_are_no_renders(frames):
    write_set(frames=(1, 2))
    path_of("Combined", 2).unlink()
    report = denoise_files("in", "out", passes=True, dry_run=True, frames=frames)
    assert [it.input.name for it in report.files if it.status == "missing"] == ["Image0002.exr"]
    assert tally(report)["planned"] == (0 if frames else 1) and not report.ok


def test_a_pass_of_another_size_is_refused_with_the_passes_and_left_out_without():
    write_set()
    write_exr(path_of("Diffuse Indirect"), planes("", passes()["Diffuse Indirect"][1][:20]))
    with pytest.raises(FileError, match=r"Diffuse Indirect0001.exr is 48x20, but .*Image0001.exr is 48x40"):
        denoise_file(path_of("Combined"), "out/a.exr", passes=True)
    assert not contents("out")
    report = denoise_file(path_of("Combined"), "out/a.exr")
    assert codes(report) == ["passes-unused"] and "48x20" in report.notices[0].message


def test_a_pass_that_is_cropped_to_its_light_keeps_its_window():
    color = scene()[0]
    lamp = np.zeros_like(color)
    lamp[8:24, 10:30] = color[8:24, 10:30] / 2
    frame = {"displayWindow": (np.array([0, 0], "i4"), np.array([44, 36], "i4"))}
    write_exr(Path("s.exr"), planes("", color)), write_exr(Path("s.indirect.exr"), planes("", color - lamp))
    crop = np.array([10, 8], "i4"), np.array([29, 23], "i4")
    write_exr(Path("s.direct.exr"), planes("", lamp[8:24, 10:30]), dataWindow=crop, **frame)
    denoise_file("s.exr", "out/s.exr", passes=True, quality="fast")
    rest = (exr_layer("out/s.exr") - exr_layer("out/s.indirect.exr"))[8:24, 10:30]
    np.testing.assert_allclose(exr_layer("out/s.direct.exr"), rest, atol=1e-5)


@pytest.mark.parametrize("options", [{}, {"passes": True}])
def test_a_truncated_pass_fails_its_frame(options):
    write_set()
    path = path_of("Diffuse Direct")
    path.write_bytes(path.read_bytes()[:-300])
    (failed,) = (it for it in denoise_files("in", "out", **options).files if it.status != "ignored")
    assert f"{path} is damaged or incomplete" in failed.reason and not contents("out")


def test_a_deep_beauty_beside_a_set_is_a_render_with_its_guides_and_deep_opacity_is_data():
    counts, channels = layered_scene()
    for name, image in zip(("", "_albedo", "_direct", "_indirect"), (*scene()[:2], *[scene()[0] / 2] * 2), strict=True):
        write_exr(Path(f"in/s{name}.1.exr"), planes("", image))
    write_parts(Path("in/s_deep.1.exr"), deep_part(counts, channels))
    write_parts(Path("in/s_deepOpacity.1.exr"), deep_part(counts, {name: channels[name] for name in "AZ"}))
    assert planned() == {"s.1.exr", "s_deep.1.exr"}
    assert denoise_file("in/s_deep.1.exr", quality="fast").layers[0].albedo == str(Path("in/s_albedo.1.exr"))


def test_two_sets_never_share_an_output():
    write_set("a"), shutil.copytree("a", "b"), Path("b/Image0001.exr").rename("b/Beauty0001.exr")
    report = denoise_files(["a", "b"], "out", passes=True)
    assert tally(report)["failed"] == 2 and not contents("out")


def test_a_high_rank_of_cryptomatte_is_data_even_alone():
    ids = np.zeros((40, 48, 4), np.float32)
    ids[np.random.default_rng(0).random((40, 48)) < 0.1] = 0.3, 0.02, 0, 0
    write_exr(Path("in/CryptoObject020001.exr"), planes("", ids, "rgba"))
    assert tally(denoise_files("in", "out")) == {"ignored": 1}


def test_a_pass_that_looks_unlike_the_albedo_has_its_beauty_s_guides():
    write_set()
    write(path_of("Mist"), np.random.default_rng(0).uniform(0.49, 0.51, (40, 48, 1)).astype("f4").repeat(3, axis=2))
    report = denoise_file(path_of("Combined"), layer="Mist", quality="draft")
    assert report.layers[0].normal == str(path_of("Denoising Normal"))
    assert "guide-skipped" not in {it.code for it in report.notices}


@pytest.mark.parametrize("word", ["Image", "Combined", "RGB"])
def test_the_beauty_is_chosen_or_excluded_by_a_beauty_s_name(word):
    def chosen(**options):
        report = denoise_file(path_of("Combined"), "out/Image0001.exr", overwrite=True, quality="draft", **options)
        return [it.destination for it in report.layers]

    write_set(only=["Combined", *LIGHT[:2]])
    assert chosen(layer=[LIGHT[0], word]) == ["RGB", LIGHT[0]]
    assert chosen(layer="*", exclude=word) == list(LIGHT[:2])


@pytest.mark.parametrize("output", [None, "in", "in/clean####.exr"])
def test_a_beauty_of_any_name_keeps_its_set_beside_an_aov_and_its_own_outputs(output):
    write_set(layout=("Final{frame:04}.exr", BLENDER[1]))
    for status in "done", "skipped":
        report = denoise_files("in", output, passes=True, quality="draft", overwrite=True)
        assert {it.input.name: it.status for it in report.files if it.status != "ignored"} == {"Final0001.exr": status}


def test_a_cleaner_render_in_another_light_is_no_aov():
    color, albedo, normal = cycles_render()
    reference = exr_layer(SAMPLES / "still_life.reference.exr")
    relit = (reference + (color - reference) / 8) * np.float32([0.2, 0.3, 0.9])
    for name, image in {"": color, "_albedo": albedo, "_normal": normal, "_night": relit}.items():
        write(f"in/room{name}.exr", np.ascontiguousarray(image))
    write("in/room_paint.exr", np.round(albedo * 2))
    assert planned() == {"room.exr", "room_night.exr"}


def test_a_pass_that_is_also_a_layer_gets_no_noisy_output():
    write_layers("in"), write_set(layout=("", "shot.{name}.{frame}.exr"), only=LIGHT[:2])
    report = denoise_file("in/shot.1.exr", "out/shot.1.exr", passes=True, quality="draft")
    assert list(images("out")) == ["shot.1.exr"] and "passes-doubled" in codes(report)


def test_a_frame_that_lacks_a_pass_of_a_wildcard_says_so():
    write_set(), write_set(frames=[2], without=[LIGHT[0]])
    assert "passes-missing" in codes(denoise_file(path_of("Combined", 2), layer="Diffuse*", quality="draft"))


@pytest.mark.parametrize("layout", ["file output", "folders", "subfolders"])
def test_info_on_a_pass_names_its_beauty(layout):
    write_set(layout=LAYOUTS[layout], only=["Combined", *LIGHT[:2]])
    beauty, light = (path_of(name, layout=LAYOUTS[layout]) for name in ("Combined", LIGHT[0]))
    assert str(beauty) in dict(Survey(light).notices)["pass-file"]
    assert "pass-file" not in dict(Survey(beauty).notices)
