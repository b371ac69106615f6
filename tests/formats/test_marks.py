"""Outputs carry a mark in their headers, and an EXR can take an added layer."""

import numpy as np
import OpenEXR
import OpenImageIO as oiio
import pytest
from PIL import Image

from denoise import FileError
from denoise.formats import registry
from denoise.formats.picture import Raster
from denoise.formats.registry import open_picture
from formats.makers import part, planes, quantized, read_image, scene, tiles, with_alpha, write_image, write_parts

MARK = '{"by": "denoise 1", "layers": ["Käfer.\\u00e9 画", "a\\\\b"]}\n# -Y 1 +X 1, ' + "long " * 20 + "end"
WITH_TEXT = "exr", "png", "tiff", "jpeg", "webp", "hdr", "ppm", "pgm", "tga"


def saved(path, pieces):
    path.write_bytes(b"".join(pieces))
    return open_picture(path)


def unchanged(picture):
    return {picture.layers[0]: picture.read(picture.layers[0])}


@pytest.mark.parametrize("alpha", [False, True])
@pytest.mark.parametrize("name", registry.FORMATS)
def test_a_mark_comes_back_and_changes_no_pixel(tmp_path, name, alpha):
    raster = Raster(with_alpha(scene()[0]) if alpha else scene()[0])
    plain = saved(tmp_path / f"plain.{name}", registry.encode(name, raster))
    marked = saved(tmp_path / f"marked.{name}", registry.encode(name, raster, mark=MARK))
    again = saved(tmp_path / f"again.{name}", marked.rewritten(unchanged(marked), "second"))
    kept = saved(tmp_path / f"kept.{name}", again.rewritten(unchanged(again)))
    expected = ["", MARK, "second", "second"] if name in WITH_TEXT else [""] * 4
    assert [it.mark for it in (plain, marked, again, kept)] == expected
    assert b"long long" not in again.path.read_bytes()
    np.testing.assert_array_equal(marked.read(marked.layers[0]), plain.read(plain.layers[0]))
    if name != "phm":
        np.testing.assert_array_equal(read_image(marked.path), read_image(plain.path))


@pytest.mark.parametrize(("name", "field"), [("tiff", "Software"), ("tga", "targa:ImageID")])
def test_the_text_that_shares_a_field_with_the_mark_stays(tmp_path, name, field):
    picture = open_picture(write_image(tmp_path / f"a.{name}", quantized(scene()[0]), {field: "Rendérer 2"}))
    for mark in "first", "second":
        picture = saved(tmp_path / f"{mark}.{name}", picture.rewritten(unchanged(picture), mark))
    assert oiio.ImageBuf(str(picture.path)).spec()[field] == "Rendérer 2\ndenoised: second"


def test_a_field_that_is_not_utf_8_stays(tmp_path):
    source = write_image(tmp_path / "a.tif", quantized(scene()[0]), {"Software": "Render 2"})
    picture = saved(source, [source.read_bytes().replace(b"Render 2", b"R\xe9nder 2")])
    marked = saved(tmp_path / "b.tif", picture.rewritten(unchanged(picture), "ours"))
    assert marked.mark == "ours" and b"R\xe9nder 2\n" in marked.path.read_bytes()


def test_the_comment_of_a_jpeg_stays(tmp_path):
    Image.fromarray(quantized(scene()[0])).save(tmp_path / "a.jpg", comment=b"caf\xe9")
    picture = open_picture(tmp_path / "a.jpg")
    saved(tmp_path / "b.jpg", picture.rewritten(unchanged(picture), "ours"))
    with Image.open(tmp_path / "b.jpg") as image:
        assert image.info["comment"] == b"caf\xe9\ndenoised: ours"


def test_a_new_mark_replaces_the_old_in_every_part(tmp_path):
    picture = open_picture(write_parts(tmp_path / "a.exr", *(part(planes(it, scene()[0]), it) for it in "abc")))
    for number, mark in (0, "first"), (2, "second"):
        results = {picture.layers[number]: scene()[1]}
        picture = saved(tmp_path / f"{mark}.exr", picture.rewritten(results, mark))
    assert [it.header.get("denoised") for it in OpenEXR.File(str(picture.path)).parts] == ["second", None, "second"]


@pytest.mark.parametrize("header", [{}, tiles(), {"compression": OpenEXR.DWAA_COMPRESSION}])
@pytest.mark.parametrize("multipart", [False, True])
def test_an_added_layer_is_stored_like_its_model(tmp_path, header, multipart):
    color, albedo, _ = scene()
    beauty, guide = planes("View.Combined", with_alpha(color), "RGBA", "float16"), planes("View.Albedo", albedo)
    parts = [part(beauty, "c", **header), part(guide, "a")] if multipart else [part(beauty | guide, **header)]
    picture = open_picture(write_parts(tmp_path / "a.exr", *parts))
    before = {it.name: picture.read(it) for it in picture.layers}
    like = next(it for it in picture.layers if it.name == "View.Combined")
    name = "View.Noisy image, under a name of more than 31 bytes"
    results = {like: with_alpha(albedo), picture.added_layer(like, name): before[like.name]}
    output = saved(tmp_path / "b.exr", picture.rewritten(results))
    written = OpenEXR.File(str(output.path)).parts
    assert len(written) == (3 if multipart else 1)
    np.testing.assert_array_equal(written[-1].channels[name].pixels, before[like.name], strict=True)
    np.testing.assert_array_equal(written[0].channels[like.name].pixels, with_alpha(albedo).astype("float16"))
    np.testing.assert_array_equal(written[multipart].channels["View.Albedo"].pixels, before["View.Albedo"])
    with pytest.raises(FileError, match=r"b\.exr has a layer called View\.Noisy.* already"):
        output.added_layer(next(it for it in output.layers if it.name == like.name), name)


@pytest.mark.parametrize("multipart", [False, True])
def test_an_added_layer_keeps_its_stereo_view(tmp_path, multipart):
    color, albedo, _ = scene()
    if multipart:
        parts = part(planes("", color), "left", view="left"), part(planes("", albedo), "right", view="right")
    else:
        parts = (part(planes("", color) | planes("right", albedo), multiView=["left", "right"]),)
    picture = open_picture(write_parts(tmp_path / "a.exr", *parts))
    results = {picture.added_layer(it, "noisy"): picture.read(it) for it in picture.layers}
    output = saved(tmp_path / "b.exr", picture.rewritten(results))
    found = {it.view: output.read(it) for it in output.layers if it.name == "noisy"}
    np.testing.assert_array_equal([found["left"], found["right"]], [color, albedo])


def test_other_formats_refuse_an_added_layer(tmp_path):
    picture = open_picture(write_image(tmp_path / "a.png", quantized(scene()[0])))
    with pytest.raises(FileError, match=r"a\.png is a PNG file, which holds only one layer.*Render to EXR"):
        picture.added_layer(picture.layers[0], "noisy")


@pytest.mark.parametrize(("label", "full"), [("AO", "AO"), ("A", "A"), ("Mist", "Mist.Z"), ("N.Y", "N.Y")])
def test_one_channel_is_an_image_of_its_own(tmp_path, label, full):
    color, albedo, normal = scene()
    stored = planes("", with_alpha(color), "RGBA") | planes("N", normal, "XYZ") | planes("Mist", albedo, "Z")
    stored |= planes("", albedo, ["AO"]) | planes("", albedo, ["id"], "uint32")
    picture = open_picture(write_parts(tmp_path / "a.exr", part(stored)))
    singles = {it.label: it for layer in picture.layers for it in map(layer.only, layer.channels)}
    pixels = picture.read(singles[label])
    np.testing.assert_array_equal(pixels, stored[full][..., None], strict=True)
    results = {singles[label]: pixels + 1, picture.added_layer(singles[label], "noisy"): pixels}
    saved(tmp_path / "b.exr", picture.rewritten(results))
    written = OpenEXR.File(str(tmp_path / "b.exr"), separate_channels=True).channels()
    expected = stored | {full: stored[full] + 1, f"noisy.{full.split('.')[-1]}": stored[full]}
    np.testing.assert_equal({name: it.pixels for name, it in written.items()}, expected)
    with pytest.raises(FileError, match="id holds integers"):
        picture.read(singles["id"])
