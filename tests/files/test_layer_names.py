"""Finding the beauty and its guides among a file's layers and parts."""

import numpy as np
import pytest

from denoise import FileError, OptionError, denoise_file
from denoise.files import names
from denoise.files.request import Request
from formats.makers import codes, guided_planes, part, planes, scene, write_exr, write_parts
from support import SAMPLES, exr_layer, exr_planes
from support import denoise_at_high as denoise

VRAY, ARNOLD = {"vrayInfo/vrayversion": "3.6"}, {"arnold/version": "5.1"}
MITSUBA, KARMA = {"generatedBy": "Mitsuba version 3"}, {"Software": "Karma 20"}
CHANNELS = {"rgb": "rgb", "xyz": "xyz", "XYZ": "XYZ", "RGBA": "RGBA", "long": ("red", "green", "blue"), "": "RGB"}

# The beauty, the albedo and the normal, then layers that must be passed over. ":" sets the channels' names.
RENDERERS = {
    "cycles": (
        "V.Combined:RGBA|V.Denoising Albedo|V.Denoising Normal:XYZ|V.Denoising Specular Albedo|V.DiffCol|"
        "V.Normal:XYZ|V.Combined_key|V.CryptoObject00:rgb",
        {},
    ),
    "cycles 4 without denoising data": ("a.b.Combined|a.b.DiffCol|a.b.Normal:XYZ|a.b.GlossCol|a.b.DiffDir", {}),
    "cycles 5 without denoising data": ("V.Combined|V.Diffuse Color|V.Normal:XYZ|V.Glossy Color", {}),
    "blender file output": ("Color:RGBA|Albedo|Normal:XYZ|Vector:XYZ", {}),
    "blender file output, own socket name": ("Render:RGBA|Albedo|Normal:XYZ", {}),
    "arnold": (":RGBA|denoise_albedo|N_denoise:XYZ|albedo|N:XYZ|diffuse|specular_albedo|RGBA_key", ARNOLD),
    "arnold noice": ("RGBA:RGBA|diffuse_albedo_noice|N_noice:XYZ|diffuse_albedo|N:XYZ|variance", ARNOLD),
    "arnold plain": ("|diffuse_albedo|N:XYZ|diffuse|transmission_albedo|P:XYZ|crypto_asset", ARNOLD),
    "v-ray maya": (":RGBA|diffuse|normals:XYZ|lighting|GI|effectsResult", VRAY),
    "v-ray max": ("RGB_color|VRayDiffuseFilter|VRayBumpNormals|VRayNormals|VRayDenoiser|VRayWireColor", VRAY),
    "redshift": ("|DiffuseFilter|BumpNormals|N|DiffuseLighting|BeautyAux_key|MotionVectors", {}),
    "renderman": ("Ci:rgb|albedo:rgb|normal:xyz|albedo_var|normal_var|albedo_mse|diffuse|Nn:xyz", {}),
    "karma": ("C:RGBA|albedo|N:xyz|combineddiffuse|P:xyz", KARMA),
    "corona": ("|CShading_SourceColor|CGeometry_NormalsShading|CShading_Albedo|CGeometry_NormalsGeometry", {}),
    "corona cxr": ("|VisibleDiffuse|VisibleNormals|OptixNormals|CESSENTIAL_Direct", {}),
    "octane": ("Beauty|Denoise Albedo|Denoise Normal|Denoised beauty|Diffuse filter|Shading normal", {}),
    "octane short": ("|DifF|ShN|DeMain", {}),
    "moonray": (":RGBA|albedo|normal:XYZ|beauty aux", {}),
    "pbrt": ("|Albedo|Ns:XYZ|N:XYZ|P:XYZ|Variance|RelativeVariance", {}),
    "mitsuba": ("|albedo|sh_normal:XYZ|image:RGBA|m2_image:XYZ", MITSUBA),
    "old mitsuba": ("my_path:RGBA|albedo|nn:XYZ|other", MITSUBA),
    "luxcore": ("RGB|ALBEDO|AVG_SHADING_NORMAL|SHADING_NORMAL|RGB_IMAGEPIPELINE", {}),
    "unreal": (":RGBA|FinalImageBaseColor|FinalImageMovieRenderQueue_WorldNormal|ActorHitProxyMask00", {}),
    "tungsten": ("color|albedo|normal|albedoVariance", {}),
    "nuke": ("rgba:long|albedo:long|normal:long", {}),
}


def layers_of(text):
    color, albedo, normal = scene()
    for index, entry in enumerate(text.split("|")):
        name, _, channels = entry.partition(":")
        image = (color, albedo, normal)[index] if index < 3 else (albedo if name == "alb" else normal)[::-1]
        yield name, np.dstack([image, np.ones_like(image)]), CHANNELS[channels]


def write(folder, text, **header):
    channels = {name: plane for layer in layers_of(text) for name, plane in planes(*layer).items()}
    return write_exr(folder / "a.exr", channels, **header)


def chosen(report):
    return [(layer.source, layer.albedo, layer.normal) for layer in report.layers]


@pytest.mark.parametrize("storage", ["layers", "parts", "parts with bare channels"])
@pytest.mark.parametrize("renderer", RENDERERS)
def test_each_renderer(tmp_path, renderer, storage):
    text, header = RENDERERS[renderer]
    layers = list(layers_of(text))
    if storage == "layers":
        source = write(tmp_path, text, **header)
    else:
        parts = (part(planes(n * (storage == "parts"), i, c), n or "rgba", **header) for n, i, c in layers)
        source = write_parts(tmp_path / "a.exr", *parts)
    report = denoise_file(source, tmp_path / "out.pfm")
    color, albedo, normal = (name for name, _, _ in layers[:3])
    assert chosen(report) == [(color or ("RGB" if storage == "layers" else "rgba"), albedo, normal)]
    assert report.output.read_bytes().endswith(denoise(*scene())[::-1].tobytes())


def test_old_pbrt_joins_a_vectors_name_and_axis(tmp_path):
    channels = {name.replace("N.", "Ns").replace("NsX", "Nsx"): plane for name, plane in guided_planes().items()}
    channels["Nsy"], channels["Nsz"] = channels.pop("NsY"), channels.pop("NsZ")
    output = denoise_file(write_exr(tmp_path / "a.exr", channels)).output
    np.testing.assert_array_equal(exr_layer(output), denoise(*scene()))


def test_no_name_is_in_the_table_twice():
    ranks = [(role, rank, group) for role, ranking in names.ROLES.items() for rank, group in enumerate(ranking)]
    assert all(names.rank(name.upper(), role) == rank for role, rank, group in ranks for name in group)


@pytest.mark.parametrize(("header", "said"), [(ARNOLD, False), ({}, True)])
def test_diffuse_is_no_albedo_unless_the_header_says_so(tmp_path, header, said):
    report = denoise_file(write(tmp_path, "|diffuse", **header))
    assert chosen(report) == [("RGB", None, None)]
    assert ("guide-ambiguous" in codes(report)) == said


@pytest.mark.parametrize(
    ("header", "advice"),
    [({"BlenderMultiChannel": "1"}, "Denoising Data"), (ARNOLD, "denoise_albedo"), (MITSUBA, "aovs="), ({}, "NAME_")],
)
def test_without_guides_it_says_how_to_render_them(tmp_path, header, advice):
    ((code, message),) = denoise_file(write(tmp_path, "", **header)).notices
    assert code == "no-guides" and advice in message


@pytest.mark.parametrize(
    ("text", "message", "choice"),
    [
        ("|albedo|normal|normals", "any of normal, normals; name one with --normal", {"normal": "normal"}),
        ("|albedo|N|alb", "any of alb, albedo; name one with --albedo", {"albedo": "albedo"}),
        ("Beauty|albedo|N|RGBA", "any of Beauty, RGBA; name one with --layer", {"layer": "beauty"}),
        ("key|albedo|N|fill", "name one with --layer: N, albedo, fill, key", {"layer": "key"}),
    ],
)
def test_ambiguity_lists_the_candidates(tmp_path, text, message, choice):
    source = write(tmp_path, text)
    with pytest.raises(FileError, match=message):
        denoise_file(source)
    output = denoise_file(source, **choice).output
    np.testing.assert_array_equal(exr_layer(output, text.partition("|")[0]), denoise(*scene()))


@pytest.mark.parametrize(
    ("name", "layer", "stored", "channels"),
    [
        ("CryptoObject00", "CryptoObject00", "rgb", "rgb"),
        ("uCryptoWildcard01", "CryptoObject00", "rgba", "RGBA"),
        ("Pref", "Combined", "RGB", "XYZ"),
        ("N", "Denoising Normal", "XYZ", "RGB"),
        ("albedo", "CryptoMaterial00", "ggg", "RGB"),
    ],
)
def test_a_lone_data_layer_is_not_taken_for_light(tmp_path, name, layer, stored, channels):
    image = exr_layer(SAMPLES / "still_life.exr", f"ViewLayer.{layer}", stored)
    with pytest.raises(FileError, match="no layer that is known to be the beauty"):
        denoise_file(write_exr(tmp_path / "a.exr", planes(name, image, channels)))


@pytest.mark.parametrize("name", ["Mist", "cryptozoo", "N", "albedo", "Position"])
def test_a_lone_render_is_light_whatever_its_layer_is_called(tmp_path, name):
    output = denoise_file(write(tmp_path, name)).output
    np.testing.assert_array_equal(exr_layer(output, name), denoise(scene()[0]))


@pytest.mark.parametrize("named", [{}, {"albedo": "denoising_albedo"}])
def test_each_view_layer_has_its_own_guides(tmp_path, named):
    report = denoise_file(SAMPLES / "fur_two_layers.exr", tmp_path / "out.exr", **named)
    passes = "Combined", "Denoising Albedo", "Denoising Normal"
    assert chosen(report) == [tuple(f"{scope}.{name}" for name in passes) for scope in ("Hero", "Set.001")]


def test_a_view_layer_does_not_borrow_guides_and_the_composite_is_kept(tmp_path):
    source = write(tmp_path, "A.Combined|A.DiffCol|A.Normal|B.Combined|Composite.Combined")
    report = denoise_file(source)
    assert chosen(report) == [("A.Combined", "A.DiffCol", "A.Normal"), ("B.Combined", None, None)]
    assert "composite-kept" in codes(report)


def test_layer_denoises_that_layer_alone(tmp_path):
    source = SAMPLES / "still_life_single_part.exr"
    report = denoise_file(source, tmp_path / "out.exr", layer="DiffInd", albedo="DiffCol")
    before, after = exr_planes(source), exr_planes(report.output)
    changed = {name for name in before if before[name].tobytes() != after[name].tobytes()}
    assert changed == {f"ViewLayer.DiffInd.{channel}" for channel in "RGB"}
    assert chosen(report) == [("ViewLayer.DiffInd", "ViewLayer.DiffCol", "ViewLayer.Denoising Normal")]


def test_several_layers_are_each_denoised_once(tmp_path):
    layers = ["DiffInd", "GlossDir", "ViewLayer.DiffInd"]
    report = denoise_file(SAMPLES / "still_life_single_part.exr", tmp_path / "out.exr", layer=layers)
    assert [layer.destination for layer in report.layers] == ["ViewLayer.DiffInd", "ViewLayer.GlossDir"]
    assert (Request(["a"]), Request([]), Request(["a", "b"]).layer) == (Request("a"), Request(), ("a", "b"))
    with pytest.raises(OptionError, match="list of names"):
        Request([1])


@pytest.mark.parametrize("option", ["layer", "albedo", "normal"])
def test_a_wrong_name_lists_the_layers(tmp_path, option):
    with pytest.raises(FileError, match=r"nope.*N, albedo"):
        denoise_file(write_exr(tmp_path / "a.exr", guided_planes()), **{option: "nope"})


def test_no_guides(tmp_path):
    source = write_exr(tmp_path / "a.exr", guided_planes())
    report = denoise_file(source, no_guides=True)
    assert (chosen(report), report.notices) == ([("RGB", None, None)], ())
    np.testing.assert_array_equal(exr_layer(report.output), denoise(scene()[0]))
    with pytest.raises(OptionError, match="contradicts"):
        denoise_file(source, no_guides=True, albedo="albedo")


@pytest.mark.parametrize("exact", [False, True])
def test_a_normal_found_without_an_albedo_is_left_out(tmp_path, exact):
    source = write_exr(tmp_path / "a.exr", planes("", scene()[0]) | planes("N", scene()[2], "XYZ"))
    report = denoise_file(source, exact=exact)
    assert (chosen(report), codes(report)) == ([("RGB", None, None)], ["no-guides", "guide-skipped"])
