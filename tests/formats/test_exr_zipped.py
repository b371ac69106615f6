"""A few channels of a ZIP part are read and replaced without the library, and must agree with it bit for bit."""

import numpy as np
import OpenEXR
import pytest

from denoise import FileError
from denoise.formats.exr import bands, zipped
from denoise.formats.registry import open_picture
from formats.makers import changes, tiles, window, write_exr
from support import cycles_render

LAYOUTS = {
    "ZIP": {},
    "ZIPS": {"compression": OpenEXR.ZIPS_COMPRESSION},
    "decreasing": {"lineOrder": OpenEXR.DECREASING_Y},
    "tiles": tiles(16, 8),
}


@pytest.fixture(autouse=True)
def without_the_library(monkeypatch):
    monkeypatch.setattr(zipped, "LEAST_CHUNK_BYTES", 0)
    monkeypatch.delattr(bands.Bands, "_decoded")


def random_planes(shape, seed, byte_values):
    """With all 256 byte values they hold NaNs, and no chunk shrinks."""
    random = np.random.default_rng(seed)
    types = {"a.B": "f2", "a.G": "f4", "a.R": "f2", "id": "u4", "m.Y": "f2", "n.X": "f4", "n.Y": "f4", "z.Y": "f4"}
    return {
        name: random.integers(0, byte_values, (shape[0], shape[1] * int(kind[1])), "u1").view(kind)
        for name, kind in types.items()
    }


@pytest.mark.parametrize(("old_values", "new_values"), [(4, 4), (256, 256), (256, 1), (4, 256)])
@pytest.mark.parametrize("shape", [(37, 45), (17, 1)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_first_a_middle_and_the_last_channels(tmp_path, layout, shape, old_values, new_values):
    old, new = random_planes(shape, 0, old_values), random_planes(shape, 1, new_values)
    source = write_exr(tmp_path / "a.exr", old, dataWindow=window(-3, -21, *shape[::-1]), **LAYOUTS[layout])
    picture, output = open_picture(source), tmp_path / "b.exr"
    singles = {f"{it.name}.{channel}": it.only(channel) for it in picture.layers for channel in it.channels}
    chosen = "a.B", "a.G", "m.Y", "z.Y"
    assert all(picture.read(singles[name]).tobytes() == old[name].tobytes() for name in chosen)
    output.write_bytes(b"".join(picture.rewritten({singles[name]: new[name][..., None] for name in chosen})))
    written = OpenEXR.File(str(output), separate_channels=True).channels()
    assert all(written[name].pixels.tobytes() == (new if name in chosen else old)[name].tobytes() for name in old)
    assert not changes(source, output)[1]


@pytest.mark.parametrize("system", [("linux", "x86_64"), ("win32", "ARM64")])
def test_a_render_stays_about_its_size(tmp_path, monkeypatch, system):
    images = dict(zip(("color", "albedo", "normal"), cycles_render(), strict=True))
    stored = {f"{name}.{c}": it[..., at].astype("f2") for name, it in images.items() for at, c in enumerate("RGB")}
    picture = open_picture(write_exr(tmp_path / "a.exr", stored))
    layer = next(it for it in picture.layers if it.name == "color")
    monkeypatch.setattr(zipped, "sys", type("System", (), {"platform": system[0]}))
    monkeypatch.setattr(zipped.platform, "machine", lambda: system[1])
    size_bytes = sum(map(len, picture.rewritten({layer: picture.read(layer)[::-1]})))
    assert size_bytes == pytest.approx(picture.path.stat().st_size, rel=0.06)


def test_a_corrupt_chunk_is_an_error(tmp_path):
    source = write_exr(tmp_path / "a.exr", random_planes((37, 45), 0, 4))
    data = bytearray(source.read_bytes())
    data[-100] ^= 1
    source.write_bytes(data)
    picture = open_picture(source)
    with pytest.raises(FileError, match=r"a\.exr is damaged.*cannot be decoded"):
        picture.read(picture.layers[0])
