"""Truncated, corrupted and oversized files give a `FileError`, and nothing else."""

import os
import struct
import subprocess
import sys

import numpy as np
import OpenEXR
import pytest
from PIL import Image

from denoise import FileError, denoise_file
from denoise.formats.registry import encode, open_picture
from formats.makers import part, pfm_bytes, planes, png_chunk, quantized, scene, tiles, write_image, write_parts

EXRS = "single.exr", "multi.exr", "tiled.exr"
KINDS = *EXRS, "a.pfm", "a.png", "a.tif", "a.jpg", "a.webp", "a.hdr", "a.ppm", "a.bmp", "a.tga"


def sample(folder, name, compression=OpenEXR.NO_COMPRESSION):
    path, color = folder / name, scene()[0][:9, :10]
    if name in EXRS:
        header = {"compression": compression, "multiView": ["left", "right"], "chromaticities": (0.3,) * 8}
        header |= tiles(4, 4) if name == "tiled.exr" else {}
        names = ["rgba", "albedo"] if name == "multi.exr" else [""]
        return write_parts(path, *(part(planes("", color, dtype="float16"), it, **header) for it in names))
    if name == "a.pfm":
        path.write_bytes(pfm_bytes(color))
        return path
    if name == "a.tga":  # The footer is optional, so a file is whole without it.
        Image.fromarray(quantized(color)).save(path, rle=True)
        path.write_bytes(path.read_bytes()[:-26])
        return path
    if name == "text.ppm":
        path.write_bytes(b"P3\n# ours\n10 9\n255\n" + b"%d " * color.size % tuple(quantized(color).flat))
        return path
    return write_image(path, color if name == "a.hdr" else quantized(color), {"DateTime": ""})


def exercise(path):
    """Everything that is done to a file, but for the network."""
    picture = open_picture(path)
    for layer in (layer for layer in picture.layers if layer.colors):
        pixels = picture.read(layer)
        b"".join(picture.rewritten({layer: pixels}))
        if max(span.size for span in picture.display or layer.window) < 1000:
            encode("pfm", picture.raster(layer, pixels))


def mutants(data, count):
    random = np.random.default_rng(7)
    for _ in range(count):
        mutant = bytearray(data)
        for at in random.integers(0, min(len(data), random.choice([24, 500, 10_000])), random.integers(1, 4)):
            word = random.choice([0, 1, 2, 255, 65_536, 2**31 - 1, 2**31, 2**32 - 1]).item().to_bytes(4, "little")
            piece, length = [(random.bytes(1), 1), (word, 4), (b"", 1), (random.bytes(2), 0)][random.integers(4)]
            mutant[at : at + length] = piece
        yield mutant


@pytest.mark.parametrize("name", KINDS)
def test_every_truncation_is_an_error(tmp_path, name, capfd):
    source = sample(tmp_path, name, OpenEXR.ZIP_COMPRESSION)
    data = source.read_bytes()
    for size in [*range(0, len(data) - 4, 23), len(data) - 4]:
        source.write_bytes(data[:size])
        with pytest.raises(FileError, match=name):
            denoise_file(source)
    assert list(tmp_path.iterdir()) == [source]
    assert capfd.readouterr() == ("", "")


def test_an_exr_that_is_still_being_written(tmp_path):
    source = sample(tmp_path, "single.exr")
    data = source.read_bytes()
    table = len(data) - 9 * (8 + 8 + 60)
    source.write_bytes(data[:table] + bytes(9 * 8) + data[table + 9 * 8 :])
    with pytest.raises(FileError, match=r"has not been filled in.*still being written"):
        denoise_file(source)


def test_a_corrupt_exr_chunk_is_an_error_rather_than_a_lost_part(tmp_path):
    source = write_parts(tmp_path / "a.exr", part(planes("", np.ones((16, 16, 3)))))
    source.write_bytes(source.read_bytes()[:-8] + bytes(8))
    with pytest.raises(FileError, match="cannot be decoded"):
        denoise_file(source)


def test_a_pfm_with_too_many_bytes_is_not_sheared(tmp_path):
    (tmp_path / "a.pfm").write_bytes(pfm_bytes(scene()[0]).replace(b"45 37", b"44 37", 1))
    with pytest.raises(FileError, match="444 bytes more than 44x37"):
        denoise_file(tmp_path / "a.pfm")


@pytest.mark.parametrize("name", [*EXRS, "a.pfm", "a.png", "a.ppm", "text.ppm", "a.tga"])
def test_our_parsers_raise_only_our_errors_and_print_nothing(tmp_path, name, capfd):
    source, refused = sample(tmp_path, name), 0
    for mutant in mutants(source.read_bytes(), 500):
        source.write_bytes(mutant)
        try:
            exercise(source)
        except FileError:
            refused += 1
    assert refused > 100
    assert capfd.readouterr() == ("", "")


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("name", ["multi.exr", "a.tif", "a.jpg", "a.webp", "a.hdr", "a.bmp"])
def test_decoders_failures_become_our_errors(tmp_path, name):
    """A decoder takes some damage, such as to a pixel's value, for a picture. What it refuses names the file."""
    source, refusals = sample(tmp_path, name, OpenEXR.PIZ_COMPRESSION), []
    exercise(source)
    for mutant in mutants(source.read_bytes(), 100):
        source.write_bytes(mutant)
        try:
            exercise(source)
        except FileError as error:
            refusals.append(str(error))
    assert all(refusal.startswith(str(source)) for refusal in refusals)
    assert sum("is damaged" in refusal for refusal in refusals) >= 10 and len(refusals) < 100


def claiming(folder, name, width, height):
    path = sample(folder, name)
    data = path.read_bytes()
    if name in EXRS:
        data = data.replace(struct.pack("<4i", 0, 0, 9, 8), struct.pack("<4i", 0, 0, width - 1, height - 1))
    elif name == "a.png":
        data = data[:8] + png_chunk(b"IHDR", struct.pack(">II", width, height) + data[24:29]) + data[33:]
    elif name == "a.jpg":
        data = data.replace(struct.pack(">BHH", 8, 9, 10), struct.pack(">BHH", 8, height, width))
    elif name == "a.bmp":
        data = data[:18] + struct.pack("<ii", width, height) + data[26:]
    elif name == "a.tga":
        data = data[:12] + struct.pack("<HH", width, height) + data[16:]
    elif name == "a.tif":
        for tag, size in (256, width), (257, height):
            at = data.index(struct.pack("<HHI", tag, 3, 1))
            data = data[:at] + struct.pack("<HHII", tag, 4, 1, size) + data[at + 12 :]
    else:
        data = data.replace(b"10 9", b"%d %d" % (width, height), 1).replace(b"9 +X 10", b"%d +X %d" % (height, width))
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("name", [*EXRS, "a.pfm", "a.png", "a.tif", "a.ppm", "a.bmp"])
@pytest.mark.parametrize("size", [(65_537, 1), (1, 65_537)])
def test_more_than_65536_a_side_is_refused(tmp_path, name, size):
    with pytest.raises(FileError, match=r"claims to be {}x{}, outside the limit".format(*size)):
        denoise_file(claiming(tmp_path, name, *size))


def tiny_but_claiming(path, side, settings):
    """A picture of 10x9 in one strip, tile or frame, whose header says that this is `side` pixels a side."""
    if path.suffix in (".ppm", ".bmp", ".tga"):
        return claiming(path.parent, path.name, side, side).read_bytes()
    if path.suffix == ".exr":
        compression = getattr(OpenEXR, f"{settings}_COMPRESSION")
        data = write_parts(path, part(planes("", np.ones((9, 10, 3))), compression=compression, **tiles(16, 16)))
        data = data.read_bytes().replace(struct.pack("<4i", 0, 0, 9, 8), struct.pack("<4i", 0, 0, side - 1, side - 1))
        return data.replace(struct.pack("<3I", 9, 16, 16), struct.pack("<3I", 9, side, side))
    Image.fromarray(quantized(scene()[0][:9, :10])).save(path, **settings)
    data = path.read_bytes()
    if path.suffix == ".png":
        return data[:8] + png_chunk(b"IHDR", struct.pack(">II", side, side) + data[24:29]) + data[33:]
    if path.suffix == ".jpg":
        return data.replace(struct.pack(">BHH", 8, 9, 10), struct.pack(">BHH", 8, side, side))
    if path.suffix == ".webp":
        return data[:26] + struct.pack("<HH", side, side) + data[30:]
    for tag in 256, 257, 278:
        at = max(data.find(struct.pack("<HHI", tag, kind, 1)) for kind in (3, 4))
        data = data[:at] + struct.pack("<HHII", tag, 4, 1, side) + data[at + 12 :]
    return data


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        *((name, {}) for name in ("a.jpg", "a.png", "a.webp", "a.ppm", "a.bmp", "a.tga")),
        ("a.jpg", {"progressive": True}),
        *(("a.tif", {"compression": it}) for it in ("raw", "packbits", "tiff_lzw", "tiff_adobe_deflate", "jpeg")),
        *(("a.exr", it) for it in ("RLE", "ZIP", "PIZ", "PXR24", "B44A", "DWAA")),
    ],
    ids=str,
)
def test_a_size_that_the_data_cannot_hold_is_refused_before_decoding(tmp_path, name, settings):
    (tmp_path / name).write_bytes(tiny_but_claiming(tmp_path / name, 10_000, settings))
    with pytest.raises(FileError, match=r"cannot hold the 10000x10000 pixels|chunk 0 .* of the wrong size"):
        picture = open_picture(tmp_path / name)
        picture.read(picture.layers[0])


@pytest.mark.parametrize(
    ("name", "mode", "settings"),
    [
        ("a.jpg", "L", {"progressive": True, "optimize": True}),
        ("a.jpg", "RGB", {"optimize": True}),
        ("a.webp", "RGB", {"quality": 0, "method": 0}),
        ("a.png", "1", {"optimize": True}),
        ("a.bmp", "1", {}),
        ("a.tga", "L", {"rle": True}),
        ("a.png", "P", {"optimize": True}),
        ("a.tif", "1", {"compression": "tiff_adobe_deflate", "strip_size": 1 << 30}),
        ("a.tif", "L", {"compression": "tiff_lzw", "strip_size": 1 << 30}),
    ],
    ids=str,
)
def test_the_densest_real_files_are_read(tmp_path, name, mode, settings):
    Image.new(mode, (2048, 2048)).save(tmp_path / name, **settings)
    picture = open_picture(tmp_path / name)
    assert picture.read(picture.layers[0]).shape[:2] == (2048, 2048)


def test_pillows_limit_does_not_apply_to_a_jpeg_and_is_our_error_for_a_webp(tmp_path, monkeypatch):
    jpeg, webp = sample(tmp_path, "a.jpg"), sample(tmp_path, "a.webp")
    with Image.open(jpeg) as image:
        pixels = np.asarray(image)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    picture = open_picture(jpeg)
    np.testing.assert_array_equal(picture.read(picture.layers[0]), pixels)
    with pytest.raises(FileError, match="more pixels than Pillow will read"):
        open_picture(webp)
    assert Image.MAX_IMAGE_PIXELS == 10


@pytest.mark.parametrize("name", [*EXRS, "a.pfm"])
@pytest.mark.parametrize("change", ["replaced", "rewritten", "truncated"])
def test_a_file_that_changes_while_it_is_open_is_never_mixed_with_its_new_self(tmp_path, name, change):
    source = sample(tmp_path, name)
    picture, data = open_picture(source), source.read_bytes()
    pieces = picture.rewritten({picture.layers[0]: picture.read(picture.layers[0]).copy()})
    newer = tmp_path / "newer" if change == "replaced" else source
    newer.write_bytes(data[:-8] + (b"" if change == "truncated" else bytes(8)))
    os.utime(newer.replace(source), (1, 1))
    with pytest.raises(FileError, match="changed while"):
        picture.read(picture.layers[0]) if name == "a.pfm" else list(pieces)


UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
import denoise
for path in sys.argv[1:]:
    try:
        denoise.denoise_file(path)
    except denoise.FileError as error:
        print(error)
print(*[line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce RLIMIT_AS")
def test_more_than_memory_is_refused_before_it_is_filled(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    paths = [claiming(tmp_path, name, 30_000, 30_000) for name in KINDS if name != "a.webp"]
    run = subprocess.run([sys.executable, "-c", UNDER_A_CAP, *paths], capture_output=True, text=True, timeout=120)
    *messages, peak_kb = run.stdout.splitlines()
    assert (run.stderr, len(messages)) == ("", len(paths))
    for path, message in zip(paths, messages, strict=True):  # OpenImageIO's own check comes first for some
        assert ("header claims" if path.suffix in (".tif", ".hdr") else "more memory than") in message
    assert int(peak_kb) < 300_000


@pytest.mark.parametrize(
    "step",
    [
        "denoise.formats.exr.container.read_head",
        "denoise.formats.exr.layers.ExrPicture.read",
        "denoise.jobs.file.aligned",
        "denoise.formats.exr.container.serialize",
        "denoise.formats.exr.layers.ExrPicture.rewritten",
    ],
)
def test_memory_that_runs_out_later_is_an_error_too(tmp_path, monkeypatch, step):
    source = sample(tmp_path, "single.exr")
    monkeypatch.setattr(step, lambda *_: np.empty(2**60, np.uint8))
    with pytest.raises(FileError, match="needs more memory"):
        denoise_file(source)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("settings", [{}, {"restart_marker_rows": 1}], ids=str)
def test_a_jpeg_that_was_cut_short_and_then_closed_is_not_padded(tmp_path, settings):
    source = tmp_path / "a.jpg"
    Image.fromarray(quantized(scene()[0])).save(source, quality=97, **settings)
    data = source.read_bytes()
    for lost_bytes in (20, 200):
        source.write_bytes(data[:-lost_bytes] + b"\xff\xd9")
        with pytest.raises(FileError, match="ends before its pixels"):
            denoise_file(source)
    source.write_bytes(data[:-2] + bytes(64) + b"\xff\xd9")
    assert denoise_file(source).status == "done"
