"""Files of one image come back at full precision, with their alpha, encoding and metadata."""

import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from denoise import FileError, __version__, denoise_file
from denoise.formats.registry import open_picture
from formats.makers import (
    add_png_chunks,
    linear,
    pfm_bytes,
    png_chunk,
    quantized,
    read_image,
    scene,
    srgb,
    with_alpha,
    write_image,
)
from support import SAMPLES
from support import denoise_at_high as denoise

GAMMA_ONE = png_chunk(b"gAMA", struct.pack(">I", 100_000))


def stored(dtype, channels="RGB"):
    color = scene()[0]
    color = quantized(srgb(color), dtype) if dtype.startswith("uint") else color.astype(dtype)
    color = color if "R" in channels else color[..., :1]
    return with_alpha(color) if "A" in channels else color


@pytest.mark.parametrize("channels", ["Y", "YA", "RGB", "RGBA"])
@pytest.mark.parametrize("name", ["uint8.png", "uint16.png", "uint8.tif", "uint16.tif", "float16.tif", "float32.tiff"])
def test_png_and_tiff_equal_the_array_result(tmp_path, name, channels):
    pixels = stored(name.split(".")[0], channels)
    result = read_image(denoise_file(write_image(tmp_path / name, pixels)).output)
    given = pixels[..., [0, 0, 0, 1]] if channels == "YA" else pixels
    wanted = denoise(given, straight_alpha=open_picture(tmp_path / name).straight_alpha)
    wanted = wanted[..., 1::2] if channels == "YA" else wanted
    np.testing.assert_array_equal(result, wanted, strict=True)


@pytest.mark.parametrize("folder", ["png8", "png16"])
def test_sample_pngs_find_their_guides(tmp_path, folder):
    color, albedo, normal = (read_image(SAMPLES / folder / f"box_{n}.png") for n in ("color", "albedo", "normal"))
    output = denoise_file(SAMPLES / folder / "box_color.png", tmp_path / "out.png").output
    np.testing.assert_array_equal(read_image(output), denoise(color, albedo, normal), strict=True)


@pytest.mark.parametrize("attributes", [{"planarconfig": "separate"}, {"oiio:BitsPerSample": 12}, {"tiff:bigtiff": 1}])
def test_other_tiff_storage(tmp_path, attributes):
    source = write_image(tmp_path / "a.tif", stored("uint16"), attributes)
    np.testing.assert_array_equal(read_image(denoise_file(source).output), denoise(read_image(source)))


@pytest.mark.parametrize(
    ("name", "mode", "settings"),
    [
        ("a.png", "P", {}),
        ("a.png", "P", {"transparency": 0}),
        ("a.png", "1", {}),
        ("a.tif", "1", {}),
        ("a.tif", "P", {}),
        ("a.tif", "YCbCr", {"compression": "jpeg"}),
        ("a.webp", "RGB", {"quality": 90}),
        ("a.webp", "RGBA", {"lossless": True, "exact": True}),
    ],
)
def test_packed_pixels_come_out_unpacked(tmp_path, name, mode, settings):
    Image.fromarray(stored("uint8", "RGBA" if mode == "RGBA" else "RGB")).convert(mode).save(
        tmp_path / name, **settings
    )
    with Image.open(tmp_path / name) as before, Image.open(denoise_file(tmp_path / name).output) as after:
        assert after.mode == ("L" if mode == "1" else "RGBA" if before.has_transparency_data else "RGB")
        wanted = denoise(np.asarray(before.convert(after.mode)))
        assert abs(np.asarray(after).astype(int) - wanted).mean() < 2  # libraries round a TIFF's palette differently


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_jpeg_loses_little(tmp_path, mode):
    Image.fromarray(stored("uint8")).convert(mode).save(tmp_path / "a.jpg", quality=98, subsampling=0)
    result = read_image(denoise_file(tmp_path / "a.jpg").output)
    assert abs(result.astype(int) - denoise(read_image(tmp_path / "a.jpg"))).mean() < 1.5


def test_radiance_hdr_keeps_its_range(tmp_path):
    source = write_image(tmp_path / "a.hdr", scene()[0] * 1000)
    result, wanted = read_image(denoise_file(source).output), denoise(read_image(source))
    assert (abs(result - wanted) <= wanted.max(axis=2, keepdims=True) / 127).all()


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp", "a.tif"])
def test_metadata_is_kept(tmp_path, name):
    exif = Image.Exif()
    exif.update({274: 6, 315: "An artist", 270: "A shot"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"jpg": {"xmp": b"<ours/>", "comment": b"caf\xe9"}, "webp": {"xmp": b"<ours/>"}}.get(name[2:], {})
    Image.fromarray(stored("uint8")).save(tmp_path / name, icc_profile=profile, exif=exif, dpi=(300, 300), **extras)
    with Image.open(tmp_path / name) as before, Image.open(denoise_file(tmp_path / name).output) as after:
        assert after.size == before.size and after.info.get("dpi") == before.info.get("dpi")
        assert dict(exif).items() <= dict(after.getexif()).items()
        if "comment" in extras:
            extras["comment"] += b'\ndenoised: {"RGB": "denoise %s, quality high, rt_ldr.tza"}' % __version__.encode()
        assert ({"icc_profile": profile} | extras).items() <= after.info.items()


def test_png_keeps_its_chunks_and_gains_only_the_mark(tmp_path):
    Image.fromarray(stored("uint8")).save(tmp_path / "a.png")
    chunks = png_chunk(b"tEXt", b"Author\0Andr\xe9"), png_chunk(b"gAMA", struct.pack(">I", 55_000))
    source = add_png_chunks(tmp_path / "a.png", *chunks, png_chunk(b"prVt", b"\0\1"))
    before, after = (path.read_bytes() for path in (source, denoise_file(source).output))
    mark = b'{"RGB": "denoise %s, quality high, rt_ldr.tza"}' % __version__.encode()
    after = after.replace(png_chunk(b"iTXt", b"denoised" + bytes(5) + mark), b"")
    assert after[: after.index(b"IDAT") - 4] == before[: before.index(b"IDAT") - 4]


def test_png_text_becomes_attributes(tmp_path):
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Frame", "012")
    texts.add_text("Author", "André", zip=True)
    texts.add_itxt("Scene", "森", "ja", "場面")
    texts.add_itxt("Note", "木" * 50, zip=True)
    Image.fromarray(stored("uint8")).save(tmp_path / "a.png", pnginfo=texts)
    add_png_chunks(tmp_path / "a.png", png_chunk(b"zTXt", b"Broken\0\0nonsense"), png_chunk(b"iTXt", b"Cut\0\0"))
    wanted = {"Frame": "012", "Author": "André", "Scene": "森", "Note": "木" * 50}
    assert open_picture(tmp_path / "a.png").attributes == wanted


@pytest.mark.usefixtures("float32")
def test_a_png_of_gamma_one_is_linear_as_colour_and_as_albedo(tmp_path):
    color, albedo = (quantized(image, "uint16") for image in scene()[:2])
    source = write_image(tmp_path / "a.png", color, {"oiio:ColorSpace": "lin_rec709_scene"})
    write_image(tmp_path / "a_albedo.png", albedo, {"oiio:ColorSpace": "lin_rec709_scene"})
    assert GAMMA_ONE in source.read_bytes()
    wanted = denoise(color / np.float32(65535), albedo / np.float32(65535)).clip(0, 1)
    np.testing.assert_allclose(read_image(denoise_file(source).output) / 65535, wanted, atol=1e-4)
    shown = read_image(denoise_file(source, tmp_path / "shown.tif").output)
    np.testing.assert_allclose(linear(shown / 65535), wanted, atol=1e-4)


def test_an_srgb_chunk_overrides_gamma(tmp_path):
    Image.fromarray(stored("uint8")).save(tmp_path / "a.png")
    source = add_png_chunks(tmp_path / "a.png", png_chunk(b"sRGB", b"\0"), GAMMA_ONE)
    np.testing.assert_array_equal(read_image(denoise_file(source).output), denoise(stored("uint8")))


def test_a_tiff_gains_no_time_stamp(tmp_path):
    Image.fromarray(stored("uint8")).save(tmp_path / "a.tif")
    with Image.open(denoise_file(tmp_path / "a.tif").output) as result:
        assert not result.getexif().get(306)


@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize("dtype", ["<f4", ">f4", "<f2", ">f2"])
def test_pfm_and_phm_of_either_byte_order(tmp_path, dtype, channels):
    color, source = scene()[0][..., :channels].astype(dtype[1:]), tmp_path / ("a.pfm" if "4" in dtype else "a.phm")
    source.write_bytes(pfm_bytes(color, dtype))
    assert denoise_file(source).output.read_bytes() == pfm_bytes(denoise(color), f"<{dtype[1:]}")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " ", " \n"])
@pytest.mark.parametrize("first_byte", [b"\n", b" "])
def test_pfm_pixels_may_begin_with_white_space(tmp_path, end, first_byte):
    color = scene()[0].copy()
    color[-1, 0, 0] = np.frombuffer(first_byte + b"\0\0\x3f", "<f4")[0]
    (tmp_path / "a.pfm").write_bytes(pfm_bytes(color, end=end))
    assert denoise_file(tmp_path / "a.pfm").output.read_bytes() == pfm_bytes(denoise(color))


def test_pfm_scale_comment_and_final_line_end(tmp_path):
    (tmp_path / "a.pfm").write_bytes(pfm_bytes(scene()[0], scale=4.0).replace(b"PF\n", b"PF\n# ours\n", 1) + b"\n")
    assert denoise_file(tmp_path / "a.pfm").output.read_bytes() == pfm_bytes(denoise(scene()[0] * 4))


@pytest.mark.parametrize(
    ("name", "mode", "cause"),
    [
        ("a.jpg", "CMYK", "is CMYK"),
        ("a.tif", "CMYK", "is CMYK"),
        ("a.tif", "LAB", "is CIELAB"),
        ("a.tif", "I", "int samples"),
        *((name, "RGB", "several images") for name in ("a.tif", "a.png", "a.webp")),
        ("a.gif", "L", "no format that can be read"),
    ],
)
def test_what_cannot_be_kept_is_refused_by_name(tmp_path, name, mode, cause):
    image = Image.fromarray(stored("uint8")).convert(mode)
    image.save(tmp_path / name, **{"save_all": True, "append_images": [image.rotate(180)]} if mode == "RGB" else {})
    with pytest.raises(FileError, match=cause):
        denoise_file(tmp_path / name, tmp_path / "out.png")


@pytest.mark.parametrize(
    ("name", "settings", "lossy"),
    [
        ("a.jpg", {}, True),
        ("a.webp", {}, True),
        ("a.webp", {"icc_profile": b"odd"}, True),
        ("a.webp", {"lossless": True, "xmp": b"VP8 "}, False),
        ("a.tif", {"compression": "jpeg"}, True),
        ("a.tif", {"compression": "tiff_lzw"}, False),
        ("a.png", {}, False),
    ],
)
def test_lossy_compression_is_told(tmp_path, name, settings, lossy):
    Image.fromarray(quantized(scene()[0])).save(tmp_path / name, **settings)
    picture = open_picture(tmp_path / name)
    assert picture.lossy(picture.layers[0]) is lossy
