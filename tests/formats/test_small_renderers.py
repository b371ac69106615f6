"""PPM, PGM, BMP and TGA, as programs really write them."""

import re
import struct

import numpy as np
import pytest
from PIL import Image

from denoise import FileError, denoise_file, denoise_files
from denoise.formats.registry import open_picture
from formats.makers import HEIGHT, WIDTH, planes, quantized, read_image, scene, srgb, with_alpha, write_exr, write_image
from support import denoise_at_high as denoise

COLOR = quantized(srgb(scene()[0]))
COLOR[0, :2] = (10, 32, 13), (13, 10, 35)  # These bytes look like white space and the start of a comment.
SIZE = b"%d %d" % (WIDTH, HEIGHT)


def text(samples, form=b"%d %d %d\n"):
    return b"".join(form % tuple(pixel) for pixel in samples.reshape(-1, samples.shape[2]).tolist())


def pixels_of(path, data=None):
    if data is not None:
        path.write_bytes(data)
    picture = open_picture(path)
    return picture.read(picture.layers[0])


def bmp(stored, masks=None, top_down=False):
    height, width, depth = stored.shape
    rows = b"".join(row.tobytes() + bytes(-row.size % 4) for row in stored[:: 1 if top_down else -1])
    fields = 108 if masks else 40, width, -height if top_down else height, 1, 8 * depth, 3 if masks else 0
    header = (struct.pack("<IiiHHI12x", *fields) + bytes(8) + struct.pack("<4I", *masks or [0] * 4)).ljust(108, b"\0")
    return b"BM" + struct.pack("<III", 0, 0, 14 + fields[0]) + header[: fields[0]] + rows


def tga(image, flags=0, runs=False, alpha_type=None):
    stored = image[:: 1 if flags & 32 else -1, :, [2, 1, 0, 3][: image.shape[2]]].reshape(-1, image.shape[2])
    data = struct.pack("<2xB9xHHBB", 10 if runs else 2, WIDTH, HEIGHT, 8 * image.shape[2], flags)
    for at in range(0, len(stored), 128):  # These packets cross the ends of rows.
        data += bytes([len(stored[at : at + 128]) - 1]) * runs + stored[at : at + 128].tobytes()
    if alpha_type is not None:
        data += struct.pack("<H492xBII", 495, alpha_type, len(data), 0) + b"TRUEVISION-XFILE.\0"
    return data


LINES = b"P3\n" + SIZE + b"\n255\n" + text(COLOR)
BINARY = b"P6\n" + SIZE + b"\n255\n" + COLOR.tobytes()
SPELLINGS = {
    "a pixel a line": LINES,
    "one line": LINES.replace(b"\n", b" ").strip(),
    "Windows": LINES.replace(b"\n", b"\r\n"),
    "PowerShell": ("\ufeff" + LINES.decode().replace("\n", "\r\n")).encode("utf-16-le"),
    "byte order mark": b"\xef\xbb\xbf" + LINES,
    "fractions": b"P3 " + SIZE + b" 255.0\n" + text(COLOR + 0.25, b"%f\t%e\t%g\t"),
    "comments": b"P3# P6 1 1\n%d #\n\n#" % WIDTH + b"#" * 2000 + b"\n%d 255#\n" % HEIGHT + text(COLOR, b"%d %d %d#P\n"),
    "binary": BINARY,
    "binary on one line": BINARY.replace(b"\n", b" ", 3),
    "binary with a comment and a last line end": BINARY.replace(b"\n", b"\n# 9 9 9\n", 1) + b"\n",
    "binary after Windows' line ends": BINARY.replace(b"\n", b"\r\n", 3),
    "binary in a text stream": BINARY.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_a_ppm_gives_the_same_pixels(tmp_path, spelling):
    np.testing.assert_array_equal(pixels_of(tmp_path / "a.ppm", SPELLINGS[spelling]), COLOR, strict=True)


def test_a_long_text_is_not_split_within_a_number(tmp_path):
    image = np.random.default_rng(1).integers(0, 256, (200, 300, 3), np.uint8)
    np.testing.assert_array_equal(pixels_of(tmp_path / "a.ppm", b"P3 300 200 255 " + text(image)), image)


def test_samples_that_a_renderer_forgot_to_clamp_are_clipped(tmp_path):
    data = b"P3 3 1 255 -2147483648 256 9000 nan inf 7 0 1 2"
    assert pixels_of(tmp_path / "a.ppm", data).ravel().tolist() == [0, 255, 255, 0, 255, 7, 0, 1, 2]


@pytest.mark.parametrize("white", [15, 255, 1023, 65535])
@pytest.mark.parametrize("tag", [b"P2", b"P3", b"P5", b"P6"])
def test_a_map_keeps_its_kind_its_comments_and_its_depth(tmp_path, tag, white):
    samples = np.round(srgb(scene()[0][..., : 1 if tag in b"P2 P5" else 3]) * white).astype(int)
    as_text, source = tag in b"P2 P3", tmp_path / ("a.pgm" if tag in b"P2 P5" else "a.ppm")
    body = text(samples, b"%d " * samples.shape[2]) if as_text else samples.astype(">u2" if white > 255 else "u1").data
    source.write_bytes(b"%s\n# 16 spp\n%s\n%d\n%s" % (tag, SIZE, white, bytes(body)))
    given = quantized(samples / white, "uint16" if white > 255 else "uint8")
    np.testing.assert_allclose(pixels_of(source), given, atol=white == 1023)
    output, written = denoise_file(source).output, max(white, 255)
    assert re.match(b"%s\n# 16 spp\n# denoised: .*\n%s\n%d\n" % (tag, SIZE, written), output.read_bytes())
    assert not as_text or max(map(len, output.read_bytes().splitlines())) <= 70
    result, wanted = (it / np.iinfo(it.dtype).max for it in (read_image(output), denoise(pixels_of(source))))
    np.testing.assert_allclose(result, wanted, atol=0.5 / written + 2e-5 if white == 1023 else 0)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LINES[:-30], "ends before its 45x37 pixels"),
        (LINES.replace(SIZE, b"44 37"), "111 samples more than 44x37"),
        (BINARY.replace(SIZE, b"44 37"), "111 bytes more than 44x37"),
        (LINES + b"Done.\n", "it holds 'Done.' among its samples"),
        (BINARY.replace(b"P6", b"P3"), "damaged|several"),
        (LINES.replace(b"P3", b"P6"), "bytes more than 45x37"),
        (LINES * 2, "several images"),
        (BINARY * 2, "several images"),
        (LINES.replace(b"\n255\n", b"\n1\n", 1), "above its maximum value of 1"),
        (LINES.replace(b"\n255\n", b"\n0\n", 1), "maximum value is 0"),
        (LINES.replace(b"\n255\n", b"\n65536\n", 1), "maximum value is 65536"),
        (LINES.replace(SIZE, b"wide high"), "its header is not"),
        (("\ufeff" + BINARY.decode("latin-1")).encode("utf-16-le"), "a shell saved as UTF-16"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_ppm_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "a.ppm").write_bytes(data)
    with pytest.raises(FileError, match=cause) as caught:
        denoise_file(tmp_path / "a.ppm")
    assert "a.ppm" in str(caught.value) and len(list(tmp_path.iterdir())) == 1


def test_colour_is_never_written_as_a_pgm(tmp_path):
    (tmp_path / "a.pgm").write_bytes(BINARY)
    with pytest.raises(FileError, match=r"can hold only grey.*write a PPM"):
        denoise_file(tmp_path / "a.pgm", tmp_path / "a.pgm", overwrite=True)
    assert (tmp_path / "a.pgm").read_bytes() == BINARY


BITMAPS = {
    "24 bits": (lambda image: bmp(image[..., 2::-1]), 3),
    "top down": (lambda image: bmp(image[..., 2::-1], top_down=True), 3),
    "a fourth byte": (lambda image: bmp(image[..., [2, 1, 0, 3]]), 3),
    "padding first": (lambda image: bmp(image[..., ::-1], (0xFF000000, 0xFF0000, 0xFF00, 0)), 3),
    "alpha": (lambda image: bmp(image, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)), 4),
}


@pytest.mark.parametrize("kind", BITMAPS)
def test_a_bmp_changes_only_in_its_pixels(tmp_path, kind):
    (make, channels), image = BITMAPS[kind], with_alpha(COLOR)
    (tmp_path / "a.bmp").write_bytes(make(image))
    image[..., :channels] = denoise(image[..., :channels])
    assert denoise_file(tmp_path / "a.bmp").output.read_bytes() == make(image)


@pytest.mark.parametrize(("mode", "unpacked"), [("P", "RGB"), ("L", "L")])
@pytest.mark.parametrize("name", ["a.bmp", "a.tga"])
def test_palettes_and_grey(tmp_path, name, mode, unpacked):
    image = Image.fromarray(COLOR).convert(mode)
    image.save(tmp_path / name)
    with Image.open(denoise_file(tmp_path / name).output) as result:
        np.testing.assert_array_equal(np.asarray(result), denoise(np.asarray(image.convert(unpacked))), strict=True)


@pytest.mark.parametrize(
    ("image", "settings", "channels"),
    [
        (COLOR, {}, 3),
        (COLOR, {"flags": 32, "runs": True}, 3),
        (with_alpha(COLOR), {"flags": 8, "alpha_type": 3}, 4),
        (with_alpha(COLOR), {}, 4),
        (with_alpha(COLOR) * np.uint8([1, 1, 1, 0]), {"flags": 32}, 3),
    ],
    ids=["plain", "runs from the top", "alpha", "undeclared alpha", "padding"],
)
def test_tga_equals_the_array_result(tmp_path, image, settings, channels):
    (tmp_path / "a.tga").write_bytes(tga(image, **settings))
    with Image.open(denoise_file(tmp_path / "a.tga").output) as result:
        np.testing.assert_array_equal(np.asarray(result), denoise(image[..., :channels]))
        assert ("compression" in result.info) == ("runs" in settings)


@pytest.mark.parametrize("suffix", ["tga", "png"])
def test_a_premultiplied_tga_looks_the_same_afterwards(tmp_path, suffix):
    (tmp_path / "a.tga").write_bytes(tga(np.full((HEIGHT, WIDTH, 4), (60, 60, 60, 128), np.uint8), 8, alpha_type=4))
    result = read_image(denoise_file(tmp_path / "a.tga", tmp_path / f"b.{suffix}").output)
    np.testing.assert_allclose(result.mean(axis=(0, 1)), (120, 120, 120, 128), atol=2)


@pytest.mark.parametrize("suffix", ["ppm", "bmp", "tga"])
def test_a_folder_finds_its_guides_and_leaves_them_alone(tmp_path, suffix):
    images = {"": COLOR, "_albedo": quantized(srgb(scene()[1])), "_normal": quantized(scene()[2] / 2 + 0.5)}
    for name, image in images.items():
        write_image(tmp_path / "in" / f"room{name}.{suffix}", image)
    assert denoise_files([tmp_path / "in"], tmp_path / "out").ok
    (output,) = (tmp_path / "out").glob("room*")
    np.testing.assert_array_equal(read_image(output), denoise(*images.values()))


@pytest.mark.parametrize(("real", "named"), [("ppm", "png"), ("png", "tga"), ("tga", "bmp"), ("bmp", "ppm")])
def test_a_mislabelled_file_is_read_by_its_content_and_written_by_its_name(tmp_path, real, named):
    source = write_image(tmp_path / f"a.{real}", COLOR).rename(tmp_path / f"a.{named}")
    with Image.open(denoise_file(source).output) as result:
        assert result.format.lower() == named
        np.testing.assert_array_equal(np.asarray(result), denoise(COLOR))


@pytest.mark.parametrize("suffix", ["bmp", "tga"])
def test_a_converted_file_has_the_same_bytes_each_time_and_the_right_alpha(tmp_path, suffix):
    source = write_exr(tmp_path / "a.exr", planes("", np.full((8, 8, 4), (0.25, 0.25, 0.25, 0.5)), "RGBA"))
    first, second = (denoise_file(source, tmp_path / f"{name}.{suffix}", strength=0).output for name in "bc")
    assert first.read_bytes() == second.read_bytes()
    with Image.open(first) as result:
        assert result.getpixel((4, 4)) == {"bmp": (137, 137, 137), "tga": (188, 188, 188, 128)}[suffix]
