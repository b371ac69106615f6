"""A name may suggest that a file is a pass, but its pixels decide."""

import random
from pathlib import Path

import numpy as np
import pytest

from denoise import denoise_file, denoise_files
from denoise.files import names, pass_files
from formats.makers import guided_planes, planes, quantized, scene, srgb, write_exr, write_image
from support import SAMPLES, cycles_render, exr_layer

PASS_WORDS = [name for ranking in names.ROLES.values() for group in ranking for name in group if name]
WORDS = [*PASS_WORDS, "diff", "diffuse", "Noisy Image", "Shadow Catcher", "CryptoObject00", "64spp", "left", "forest"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, image):
    path = Path(name)
    if path.suffix == ".exr":
        return write_exr(path, planes("", image, "RGB" if image.shape[2] == 3 else "YA"[: image.shape[2]]))
    return write_image(path, image if path.suffix == ".hdr" else quantized(srgb(image)))


def planned(*inputs, **options):
    report = denoise_files(inputs or ".", "out/", recursive=True, dry_run=True, **options)
    assert {it.status for it in report.files} <= {"planned", "ignored"}
    return {it.input.as_posix() for it in report.files if it.status == "planned"}


def renders():
    """Real renders of several kinds, among them a grey one, a nearly converged one and one of sparse samples."""
    color, sparse = cycles_render()[0], np.random.default_rng(0).random((*cycles_render()[0].shape[:2], 1)) < 0.05
    others = (exr_layer(SAMPLES / f"{name}.exr") for name in ("mitsuba_balls", "still_life.reference"))
    return [color, cycles_render("fur")[0], *others, color[..., 1:2], color * sparse]


@pytest.mark.parametrize("suffix", [".exr", ".png", ".jpg", ".hdr"])
def test_a_render_is_planned_whatever_word_it_or_its_folder_is_called(suffix):
    rng, pictures, paths = random.Random(suffix), renders(), set()
    for number, word in enumerate(rng.sample(WORDS, 40)):
        name = rng.choice(["{}", "shot_{}", "{}_shot", "shot.{}.0001", "{}/shot.0001"]).format(word)
        picture = rng.choice(pictures[:4] if suffix in (".jpg", ".hdr") else pictures)
        paths.add(save(f"{number}/{name}{suffix}", picture).as_posix())
    assert planned() == paths


@pytest.mark.parametrize("options", [{}, {"temporal": True}, {"passes": True}], ids=["still", "temporal", "passes"])
@pytest.mark.parametrize("guides", ["none", "layers", "files"])
def test_renaming_a_render_never_changes_its_result(options, guides):
    color, albedo, normal = scene()

    def results(root, folder, stem):
        for frame in (1, 2):
            noisy = color * np.random.default_rng(frame).gamma(8, 1 / 8, color.shape)
            channels = planes("", noisy) | planes("direct", noisy * 0.75) | planes("indirect", noisy * 0.25)
            write_exr(
                Path(root, folder, f"{stem}.{frame}.exr"), (guided_planes() if guides == "layers" else {}) | channels
            )
            for role, image in (("albedo", albedo), ("normal", normal)) * (guides == "files"):
                save(Path(root, folder, f"{stem}.{role}.{frame}.exr"), image)
        report = denoise_files(root, f"{root}-out", recursive=True, **options)
        return [it.output.read_bytes() for it in report.files if it.status == "done"]

    wanted, rng = results("plain", "shots", "shot"), random.Random(f"{options}{guides}")
    assert len(wanted) == 2
    for number in range(4):
        folder, stem = rng.choice(WORDS), rng.choice(["{}", "forest_{}"]).format(rng.choice(WORDS))
        assert results(str(number), folder, stem) == wanted, (folder, stem)


@pytest.mark.parametrize("word", ["mist", "alpha", "position", "normal", "albedo", "velocity", "variance", "diff"])
def test_a_render_beside_another_of_a_shorter_name_is_no_pass_of_it(word):
    color = cycles_render()[0]
    first = save("forest.exr", color)
    save(f"forest_{word}.exr", color * np.random.default_rng(0).gamma(8, 1 / 8, color.shape))
    assert planned() == {"forest.exr", f"forest_{word}.exr"}
    (layer,) = denoise_file(first).layers
    assert (layer.albedo, layer.normal) == (None, None)


@pytest.mark.parametrize("name", ["still_life", "fur"])
@pytest.mark.parametrize("suffix", [".exr", ".png"])
def test_real_guides_beside_their_render_are_ignored(name, suffix):
    color, albedo, normal = cycles_render(name)
    save(f"a{suffix}", color), save(f"a_albedo{suffix}", albedo)
    write_image(Path(f"a_normal{suffix}"), normal if suffix == ".exr" else quantized(normal / 2 + 0.5))
    save(f"a_specular_albedo{suffix}", exr_layer(SAMPLES / f"{name}.exr", "ViewLayer.Denoising Specular Albedo"))
    save(f"a_alpha{suffix}", exr_layer(SAMPLES / f"{name}.exr", "ViewLayer.Combined", "A"))
    save(f"a_TransCol{suffix}", color * 0)
    assert planned() == {f"a{suffix}"}


def test_data_files_are_ignored():
    color, _, normal = cycles_render()
    save("beauty_0.exr", color), save("ID_0.exr", np.floor(normal[..., :1] * 3)), save("flow.exr", normal[..., :2])
    save("SAMPLECOUNT.exr", np.round(color[..., :1] * 40)), save("shot.mvec.0.exr", normal * 0.01)
    save("pixel_time_0.exr", color[..., :1]), save("variance_0.exr", color**2)
    save("CryptoObject000001.exr", exr_layer(SAMPLES / "still_life.exr", "ViewLayer.CryptoObject00", "rgb"))
    write_exr(Path("depth.exr"), planes("", color, "Z"))
    assert planned() == {"beauty_0.exr"}


def test_black_frames_go_with_the_rest_of_their_sequence():
    for frame, brightness in enumerate([0, 0, 0, 1]):
        save(f"forest.{frame}.exr", scene()[0]), save(f"forest_mist.{frame}.exr", scene()[0] * brightness)
    assert len(planned("forest_mist.#.exr")) == 4


def test_a_file_that_cannot_be_read_yet_is_not_ignored():
    save("a.exr", scene()[0])
    normal = save("a_normal.exr", scene()[2])
    whole = normal.read_bytes()
    normal.write_bytes(whole[:-100])
    assert [it.status for it in denoise_files(".", "out/", dry_run=True).files] == ["planned", "failed"]
    normal.write_bytes(whole)
    assert planned() == {"a.exr"}


def test_planning_opens_few_files_and_none_twice(monkeypatch):
    opened, open_picture = [], pass_files.open_picture
    monkeypatch.setattr(pass_files, "open_picture", lambda path: (opened.append(path.name), open_picture(path))[1])
    for frame in range(20):
        save(f"a.{frame:02}.exr", scene()[0])
    assert len(planned()) == 20 and not opened
    for frame in range(20):
        save(f"a.N.{frame:02}.exr", scene()[2])
    assert len(planned()) == len(planned()) == 20
    assert opened == ["a.N.00.exr", "a.N.10.exr", "a.N.19.exr"]


@pytest.mark.parametrize("word", ["position", "velocity", "albedo", "normal"])
@pytest.mark.parametrize("sky", [(0.3, 0.3), (0.3, 0.9)], ids=["plain", "gradient"])
def test_a_render_that_is_mostly_sky_is_no_pass(word, sky):
    color = cycles_render()[0]
    image = (np.linspace(*sky, len(color))[:, None, None] * (0.4, 0.6, 1) + color * 0).astype(np.float32)
    image[-24:, :48] = color[-24:, :48]
    save(f"shot_{word}.exr", image)
    assert planned() == {f"shot_{word}.exr"}


def test_smooth_passes_without_a_picture_are_ignored():
    color, albedo, _ = cycles_render()
    ramp = np.linspace(1, 9, len(color), dtype=np.float32)[:, None, None] + color * 0
    (
        save("a_depth.exr", ramp),
        save("b_position.exr", ramp * (1, 2, 3)),
        save("c_UV.exr", albedo * (1, 1, 0) + (0, 0, 1)),
    )
    assert planned() == set()


def test_a_render_with_the_name_of_a_pass_is_still_known_after_work_in_place():
    noise = np.random.default_rng(0).gamma(400, 1 / 400, (64, 64, 3))
    save("in/camera_position.exr", noise * (0.2, 0.4, 0.6))
    runs = [denoise_files("in", "in", overwrite=True) for _ in range(2)]
    assert [it.files[0].status for it in runs] == ["done", "skipped"]


@pytest.mark.parametrize(("mode", "index"), [("albedo", 1), ("normal", 2)])
def test_guides_are_the_frames_of_their_own_mode(mode, index):
    for frame in (1, 2):
        save(f"a.{frame}.exr", scene()[0]), save(f"a.{mode}.{frame}.exr", scene()[index])
    assert planned(f"a.{mode}.#.exr") == set()
    assert planned(f"a.{mode}.#.exr", mode=mode) == {f"a.{mode}.1.exr", f"a.{mode}.2.exr"}


def test_an_error_while_a_file_is_judged_does_not_end_the_batch(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    save("a.exr", scene()[0]), save("forest_mist.exr", scene()[0])
    monkeypatch.setattr(pass_files, "holds_pass", exhausted)
    assert planned() == {"a.exr", "forest_mist.exr"}


def test_a_flat_cartoon_with_guides_of_its_own_name_is_no_pass():
    _, albedo, normal = cycles_render()
    save("forest_mist.exr", np.round(albedo[..., 1:2] * 2) * (0.5, 0.25, 0.1))
    assert planned() == set()
    save("forest_mist_albedo.exr", albedo), save("forest_mist_normal.exr", normal)
    assert planned() == {"forest_mist.exr"}
