"""`denoise train`, for a few seconds at a time."""

import json
import shutil
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import numpy as np
import pytest
import torch

import denoise
from denoise.training import crops, examples, run
from denoise.training.network import Trainable
from denoise.training.recipe import Recipe
from denoise_kernels import reference
from denoise_weights import tza
from formats.makers import part, planes, scene, write_exr, write_parts
from networks import network_of, noise, tiny_weights
from support import ROOT, SAMPLES, command, cycles_render, exr_layer, relative_error
from temporal import yard

NARROW = (6,) * 15


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    torch.set_num_threads(1)


def pairs(numbers=(0, 2, 4), references=True):
    Path("in").mkdir(exist_ok=True)
    for path in (yard.FILES[number] for number in numbers):
        shutil.copy(path, "in")
        if references:
            shutil.copy(SAMPLES / "yard.reference" / path.name, f"in/{path.stem}.reference.exr")


def train(output="a.tza", overwrite=False, score=lambda _: None, **recipe):
    said = []
    run.train(
        Path("in"),
        Path(output),
        Recipe(**recipe),
        "cpu",
        overwrite,
        run.Listener(lambda *_: None, score, said.append, print),
    )
    return said


@pytest.mark.parametrize(("mode", "inputs", "large"), [("hdr", 9, False), ("ldr", 6, True), ("normal", 3, False)])
def test_the_module_computes_our_network_and_gives_its_weights_back(mode, inputs, large):
    weights = tiny_weights(inputs=inputs, large=large, dtype=np.float16)
    model, encoded = Trainable(network_of(weights), mode), np.dstack(noise(32, 48))[..., :inputs] / 4
    ours = model(torch.from_numpy(encoded.transpose(2, 0, 1)[None]))[0].detach().numpy().transpose(1, 2, 0)
    np.testing.assert_allclose(ours.clip(0), reference.run_network(network_of(weights), encoded), atol=1e-5)
    for name, tensor in tza.read(weights, "").items():
        np.testing.assert_allclose(model.tensors()[name], tensor, atol=1e-6)


def test_from_scratch_with_a_teacher_the_loss_falls_and_oidn_runs_the_file(oidn):
    pairs(references=False)
    done = command("train", "in", "-o", "mine.tza", "--steps", 120, "--learning-rate", 0.005, "--json")
    assert done.returncode == 0 and "teacher" in done.stderr and "held-out PSNR" in done.stderr
    scores = json.loads(done.stdout)["scores"]
    assert np.mean([it["loss"] for it in scores[-5:]]) < 0.8 * np.mean([it["loss"] for it in scores[1:4]])
    assert scores[-1]["psnr"] > scores[0]["psnr"] + 2
    assert sorted(path.name for path in Path().iterdir()) == ["in", "mine.tza"]
    ours = denoise.denoise(*cycles_render(), weights="mine.tza", mode="hdr", exact=True)
    assert relative_error(ours, oidn(*cycles_render(), weights=Path("mine.tza").read_bytes())) < 1e-3


def test_tuning_an_official_model_improves_other_frames(oidn):
    pairs()
    train(start="rt_hdr_alb_nrm_small", steps=50)
    frames, wanted = [frame[:3] for frame in yard.frames()[5:]], yard.references()[5:]
    tuned = [denoise.denoise(*frame, weights="a.tza", mode="hdr", exact=True) for frame in frames]
    official = [denoise.denoise(*frame, quality="fast", exact=True) for frame in frames]
    assert (yard.psnrs(tuned, wanted) > yard.psnrs(official, wanted) + 0.05).all()
    assert relative_error(tuned[0], oidn(*frames[0], weights=Path("a.tza").read_bytes())) < 1e-3


def test_a_stopped_run_resumes_to_the_same_bytes_but_not_with_other_settings():
    def stop(score):
        if score.step == 4:
            raise KeyboardInterrupt

    pairs()
    train("whole.tza", steps=8, widths=NARROW)
    with pytest.raises(KeyboardInterrupt):
        train(steps=8, widths=NARROW, score=stop)
    with pytest.raises(denoise.FileError, match="other seed"):
        train(steps=8, widths=NARROW, seed=1)
    assert "Resuming a.tza.checkpoint at step 4" in train(steps=8, widths=NARROW)
    assert Path("a.tza").read_bytes() == Path("whole.tza").read_bytes()
    Path("a.tza.checkpoint").write_bytes(b"PK\3\4 cut short")
    with pytest.raises(denoise.FileError, match="not a readable checkpoint"):
        train(overwrite=True, steps=8, widths=NARROW)


def test_a_checkpoint_of_format_1_resumes():
    """Version 0.2.0 wrote it at step 2 of this run."""
    pairs((0,), references=False)
    shutil.copy(Path(__file__).with_name("format_1.checkpoint"), "a.tza.checkpoint")
    with pytest.raises(denoise.FileError, match="other seed"):
        train(steps=3, widths=NARROW, seed=1)
    scores = []
    train(steps=3, widths=NARROW, score=scores.append)
    assert [score.step for score in scores] == [3] and Path("a.tza").exists()


@pytest.mark.parametrize("earlier", [{}, {"format": 2}])
def test_a_run_from_the_draft_model_resumes_after_that_is_retrained(earlier, monkeypatch):
    def stop(score):
        if score.step == 2:
            raise KeyboardInterrupt

    pairs((0,))
    train("whole.tza", start="draft", steps=3)
    with pytest.raises(KeyboardInterrupt):
        train(start="draft", steps=3, score=stop)
    state = torch.load("a.tza.checkpoint") | earlier
    state["identity"] |= {"data": "a digest with the former weights in it"} if earlier else {}
    torch.save(state, "a.tza.checkpoint")
    retrained = run.named_weights("draft", "ldr", None)
    monkeypatch.setattr(run, "named_weights", lambda *_: retrained)
    assert "Resuming a.tza.checkpoint at step 2" in train(start="draft", steps=3)
    assert Path("a.tza").read_bytes() == Path("whole.tza").read_bytes()


def test_references_are_paired_by_name():
    names = "a a.reference b_0004spp.hdr b_0016spp.hdr b_ref.hdr b_0004spp.alb c.1 c.2 c.1.gt d_ref e/1 e.reference/1"
    said = []
    for name in names.split():
        write_exr(Path(f"{name}.exr"), planes("", scene()[name.endswith("alb")]))
    found = {
        tuple(item.source.stem for item in view.noisy): view.reference and view.reference.source.stem
        for view in examples.find_views(Path(), said.append)
    }
    assert found == {
        ("a",): "a.reference", ("b_0004spp.hdr", "b_0016spp.hdr"): "b_ref.hdr", ("c.1",): "c.1.gt", ("c.2",): None,
        ("1",): "1",
    }  # fmt: skip
    assert "d_ref.exr" in said[0]


def test_crops_keep_input_and_target_together():
    clean = np.concatenate([image.transpose(2, 0, 1) for image in noise(40, 70)]).astype(np.float16)
    batch = crops.random_crops(
        [examples.Example(Path(), clean, clean[:3])], np.random.default_rng(0), (40, 9, 64), "hdr", 0.5
    )
    np.testing.assert_array_equal(batch.inputs[:, :3], batch.targets)
    assert {int(crop.any(axis=(1, 2)).sum()) for crop in batch.inputs} == {3, 6, 9}


def test_png_renders_train_an_ldr_model_from_the_built_in_one():
    shutil.copytree(SAMPLES / "png8", "in")
    assert (
        train(start="draft", mode="srgb", steps=2)[-1]
        == "1 renders to learn from, 0 held out: srgb, colour, albedo and normal"
    )
    tuned, builtin = (
        denoise.denoise(*(it.clip(-1, 1) for it in cycles_render()), mode="ldr", **options)
        for options in ({"weights": "a.tza"}, {"quality": "draft"})
    )
    assert 0 < np.abs(tuned - builtin).mean() < 0.02


def test_what_is_wrong_is_named_before_any_training():
    with pytest.raises(denoise.FileError, match="cannot read in"):
        train()
    write_parts(Path("in/a.exr"), part(planes("", cycles_render()[0])))
    with pytest.raises(denoise.FileError, match=r"a.exr has colour alone, but draft takes"):
        train(start="draft")
    write_parts(Path("in/a.reference.exr"), part(planes("", cycles_render()[0][1:])))
    with pytest.raises(denoise.FileError, match=r"a.exr is 176x99, but .* is 176x98"):
        train()
    Path("a.tza").write_text("weights that took a week")
    with pytest.raises(denoise.FileError, match="exists"):
        train()
    for arguments in ("-o", "rt_hdr.tza"), ("-o", "b.tza", "--widths", "8,8"), ("-o", "b.tza", "--steps", 0):
        assert command("train", "in", *arguments).returncode == 2
    assert "cannot use 'abacus'" in command("train", "in", "-o", "b.tza", "--device", "abacus").stderr


@pytest.mark.skipif(
    sys.platform != "linux" and not (find_library("LLVM-C") or find_library("LLVM")), reason="Mitsuba needs LLVM"
)
def test_the_scene_generator_is_seeded_and_its_views_are_examples():
    for folder in "in", "again":
        subprocess.run([sys.executable, ROOT / "tools/models/render_draft.py", folder, "1", "7"], check=True)
    np.testing.assert_array_equal(*(exr_layer(f"{folder}/00007.1spp.exr") for folder in ("in", "again")))
    (view,) = examples.find_views(Path("in"), print)
    errors = {
        example.path.suffixes[0]: np.abs(example.noisy[:3] - example.target[:3]).mean()
        for example in examples.read_view(view, "hdr", denoise.Denoiser, False)
        if example.noisy.shape == (9, 128, 128)
    }
    assert errors[".1spp"] > errors[".4spp"] > errors[".16spp"] > 0


def test_a_normal_stored_as_0_to_1_on_black_is_read_as_denoising_reads_it(tmp_path):
    color, albedo, normal = cycles_render("fur")
    on_black = np.where(normal.any(axis=2, keepdims=True), normal / 2 + 0.5, 0)
    write_exr(tmp_path / "a.exr", planes("", color) | planes("albedo", albedo) | planes("N", on_black))
    (view,) = examples.find_views(tmp_path, print)
    (example,) = examples.read_view(view, "hdr", denoise.Denoiser, False)
    np.testing.assert_allclose(example.noisy[6:].transpose(1, 2, 0), normal, atol=1e-3)
