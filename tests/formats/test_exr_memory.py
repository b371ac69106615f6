"""An EXR is read and rewritten in bands, and only what was asked for is ever in memory."""

import tracemalloc
import weakref

import numpy as np
import OpenEXR
import pytest

from denoise import FileError
from denoise.formats.exr import bands
from denoise.formats.exr import pixels as exr_pixels
from denoise.formats.registry import open_picture
from formats.makers import COMPRESSIONS, changes, part, planes, tiles, window, write_exr, write_parts
from support import exr_layer

SHAPE = 300, 128, 3
LAYOUTS = {
    "scanlines": {},
    "decreasing": {"lineOrder": OpenEXR.DECREASING_Y},
    "tiled": tiles(48, 40),
    "tiled decreasing": tiles(48, 40) | {"lineOrder": OpenEXR.DECREASING_Y},
    "tiled random": tiles(48, 40) | {"lineOrder": OpenEXR.RANDOM_Y},
}


@pytest.fixture(autouse=True)
def small_bands(monkeypatch):
    monkeypatch.setattr(exr_pixels, "BAND_BYTES", 1)
    monkeypatch.setattr(exr_pixels, "SPOOL_BYTES", 1000)


def noise(seed, dtype="float32"):
    return planes(f"p{seed:02}", np.random.default_rng(seed).random(SHAPE).round(1), dtype=dtype)


def layered(path, count, multipart=False, **header):
    passes = [noise(seed) for seed in range(count)]
    if multipart:
        return write_parts(path, *(part(it, f"p{number}", **header) for number, it in enumerate(passes)))
    return write_exr(path, {name: plane for it in passes for name, plane in it.items()}, **header)


@pytest.mark.parametrize(
    ("compression", "layout"),
    [
        *((it, "scanlines") for it in COMPRESSIONS),
        *((f"{it}_COMPRESSION", layout) for it in ("ZIP", "DWAA") for layout in [*LAYOUTS][1:]),
    ],
)
def test_bands_give_what_the_library_gives_for_the_whole(tmp_path, compression, layout):
    header = LAYOUTS[layout] | {"compression": getattr(OpenEXR, compression), "dataWindow": window(-5, -19, 128, 300)}
    source = write_exr(tmp_path / "a.exr", noise(0, "float16") | noise(1), **header)
    picture, output = open_picture(source), tmp_path / "b.exr"
    pixels = picture.read(picture.layers[0])
    np.testing.assert_array_equal(pixels, exr_layer(source, "p00").astype("float16"), strict=True)
    output.write_bytes(b"".join(picture.rewritten({picture.layers[0]: pixels[::-1]})))
    assert changes(source, output)[0] == {"p00.R", "p00.G", "p00.B"}
    np.testing.assert_array_equal(exr_layer(output, "p00"), pixels[::-1])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_bands_are_put_together_in_the_librarys_order(tmp_path, layout):
    source = layered(tmp_path / "a.exr", 2, **LAYOUTS[layout])
    picture = open_picture(source)
    assert b"".join(picture.rewritten({picture.layers[0]: picture.read(picture.layers[0])})) == source.read_bytes()


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_a_black_frame_is_not_too_dense_to_be_read(tmp_path, compression):
    black = planes("", np.zeros((512, 1024, 3)))
    picture = open_picture(
        write_exr(tmp_path / "a.exr", black, compression=getattr(OpenEXR, compression), **tiles(1024, 512))
    )
    assert not picture.read(picture.layers[0]).any()


@pytest.mark.parametrize("multipart", [False, True])
def test_memory_holds_one_layer_and_one_band(tmp_path, multipart):
    source = layered(tmp_path / "a.exr", 20, multipart, compression=OpenEXR.NO_COMPRESSION)
    tracemalloc.start()
    try:
        picture = open_picture(source)
        size_bytes = sum(map(len, picture.rewritten({picture.layers[0]: picture.read(picture.layers[0])})))
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size_bytes == source.stat().st_size and peak_bytes < size_bytes / 3


def test_a_full_temporary_folder_is_named(tmp_path):
    resource = pytest.importorskip("resource")
    picture = open_picture(layered(tmp_path / "a.exr", 1, compression=OpenEXR.NO_COMPRESSION))
    pieces = picture.rewritten({picture.layers[0]: picture.read(picture.layers[0])})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(FileError, match=r"cannot write a temporary file in .* set TMPDIR"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
        try:
            list(pieces)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_opening_reads_only_the_header(tmp_path):
    source = layered(tmp_path / "a.exr", 3, multipart=True)
    source.write_bytes(source.read_bytes()[:2000])
    picture = open_picture(source)
    assert [layer.name for layer in picture.layers] == ["p00", "p01", "p02"]
    with pytest.raises(FileError, match="ends before its pixels do"):
        picture.read(picture.layers[0])


def test_preloaded_layers_take_one_pass_and_belong_to_their_reader(tmp_path, monkeypatch):
    source = layered(tmp_path / "a.exr", 4)
    picture, wanted = open_picture(source), [exr_layer(source, f"p{number:02}") for number in range(3)]
    passes, fill = [], bands.Bands.fill
    monkeypatch.setattr(bands.Bands, "fill", lambda self, targets: passes.append(len(targets)) or fill(self, targets))
    picture.preload(picture.layers[:2], vectors=picture.layers[2:3])
    images = [*map(picture.read, picture.layers[:2]), picture.read_vectors(picture.layers[2])]
    assert np.shares_memory(picture.read(picture.layers[0]), images[0]) and passes == [9]
    np.testing.assert_array_equal(images, wanted)
    held = [weakref.ref(image.base) for image in images]
    del images
    assert all(reference() is None for reference in held)
