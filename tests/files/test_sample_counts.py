"""The sample count comes from a header, or from the user."""

import pytest

import denoise
from denoise.files.render import Render
from denoise.pipeline.evidence import Evidence
from formats.makers import guided_planes, planes, scene, write_exr
from support import SAMPLES


def extras(path):
    render = Render.open(path)
    return [render.inputs(target).extras for target in render.beauties]


@pytest.mark.parametrize(
    ("header", "wanted"),
    [
        ({}, {}),
        ({"samplesPerPixel": 64}, {"samples": 64}),
        ({"arnold/AA_samples": 6}, {"samples": 36}),
        ({"arnold/AA_samples": -3}, {}),
        ({"cycles.ViewLayer.samples": "128"}, {"max_samples": 128}),
        ({"cycles.ViewLayer.samples": "many"}, {}),
        ({"cycles.ViewLayer.samples": "9" * 30}, {}),
    ],
)
def test_headers(tmp_path, header, wanted):
    assert extras(write_exr(tmp_path / "in.exr", guided_planes(), **header)) == [wanted]


def test_each_view_layer_has_its_own_count(tmp_path):
    channels = planes("A.1.Combined", scene()[0]) | planes("B.Combined", scene()[0])
    path = write_exr(tmp_path / "in.exr", channels, **{"cycles.A.1.samples": "4", "cycles.B.samples": "512"})
    assert extras(path) == [{"max_samples": 4}, {"max_samples": 512}]


@pytest.mark.parametrize(("given", "wanted"), [(None, (4, True)), (100, (100, False))])
def test_the_count_reaches_the_denoiser(tmp_path, monkeypatch, given, wanted):
    seen, of = [], Evidence.of
    monkeypatch.setattr(Evidence, "of", lambda *arguments: seen.append(it := of(*arguments)) or it)
    denoise.denoise_file(SAMPLES / "fur.exr", tmp_path / "out.exr", samples=given, quality="fast")
    assert wanted in [it[:2] for it in seen]
