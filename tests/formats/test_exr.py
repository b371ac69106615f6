"""Rewriting an EXR changes the denoised channels and nothing else, as the OpenEXR library reads it back."""

import io
import struct

import numpy as np
import OpenEXR
import OpenImageIO as oiio
import pytest

from denoise import FileError, denoise_file
from denoise.formats.exr import container
from denoise.formats.registry import open_picture
from formats.makers import (
    COMPRESSIONS,
    HEIGHT,
    WIDTH,
    changes,
    codes,
    guided_planes,
    part,
    planes,
    scene,
    tiles,
    window,
    write_exr,
    write_parts,
)
from support import SAMPLES, display_psnr, exr_layer, exr_planes
from support import denoise_at_high as denoise

PARTS = {"rgba": "RGB", "depth": "Z"}
LOSSY = "B44", "DWA", "LJ2K"


def data_planes():
    bits = np.random.default_rng(1).integers(0, 2**32, (2, HEIGHT, WIDTH), np.uint32)
    depth = np.linspace(1, 1e10, HEIGHT * WIDTH, dtype=np.float32).reshape(HEIGHT, WIDTH)
    depth[0, :3] = np.inf, -0.0, 1e-42
    alpha = scene()[1][..., 0].astype(np.float16)
    return {"id": bits[0].copy(), "CryptoObject00.r": bits[1].view(np.float32).copy(), "Z": depth, "A": alpha}


def deep_part(name, channels):
    samples = np.empty((HEIGHT, WIDTH), object)
    for index in np.ndindex(samples.shape):
        samples[index] = np.arange(1 + sum(index) % 3, dtype=np.float32)
    deep = {"type": OpenEXR.deepscanline, "compression": OpenEXR.ZIPS_COMPRESSION}
    return part(dict.fromkeys(channels, samples), name, **deep)


def expected(path):
    return denoise(exr_layer(path), exr_layer(path, "albedo"), exr_layer(path, "N", "XYZ"))


@pytest.mark.parametrize(
    ("name", "layers"),
    [
        ("still_life", ["ViewLayer.Combined"]),
        ("still_life_single_part", ["ViewLayer.Combined"]),
        ("still_life_blender_denoised", ["ViewLayer.Combined"]),
        ("fur", ["ViewLayer.Combined"]),
        ("fur_two_layers", ["Hero.Combined", "Set.001.Combined"]),
        ("mitsuba_box", [""]),
        ("mitsuba_balls", [""]),
    ],
)
def test_real_renders_change_only_in_their_beauty(tmp_path, name, layers):
    beauty = {f"{layer}.{channel}".lstrip(".") for layer in layers for channel in "RGBA"}
    report = denoise_file(SAMPLES / f"{name}.exr", tmp_path / "out.exr")
    if "alpha-denoised" not in codes(report):
        beauty = {channel for channel in beauty if not channel.endswith("A")}
    assert changes(report.input, report.output) == (beauty, set())
    assert all(layer.albedo and layer.normal for layer in report.layers)
    assert {*codes(report)} == (
        {"alpha-denoised"} if "fur" in name else {"correlated-noise"} if "balls" in name else set()
    )


@pytest.mark.parametrize(("name", "layer"), [("still_life", "ViewLayer.Combined"), ("mitsuba_box", "")])
def test_real_renders_come_closer_to_their_references(tmp_path, name, layer):
    report = denoise_file(SAMPLES / f"{name}.exr", tmp_path / "out.exr")
    reference = exr_layer(SAMPLES / f"{name}.reference.exr")
    before, after = (display_psnr(exr_layer(path, layer), reference) for path in (report.input, report.output))
    assert after > before + 3


LAYOUTS = {
    "scanlines": {},
    "decreasing": {"lineOrder": OpenEXR.DECREASING_Y},
    "tiled": tiles(),
    "tiled decreasing": tiles() | {"lineOrder": OpenEXR.DECREASING_Y},
    "tiled random": tiles() | {"lineOrder": OpenEXR.RANDOM_Y},
    "one large tile": tiles(256, 256),
    "overscan": {"dataWindow": window(-7, -19), "displayWindow": window(0, 0, 20, 10)},
}


@pytest.mark.parametrize("multipart", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_data_and_attributes_are_kept(tmp_path, layout, multipart):
    header = LAYOUTS[layout] | {
        "an attribute with a name longer than thirty-one bytes": "é",
        "worldToCamera": np.arange(16, dtype=np.float32).reshape(4, 4),
        "cryptomatte/abc/manifest": '{"a": "1"}' * 500,
        "pixelAspectRatio": 2.0,
    }
    data = data_planes() | {"a layer with a name longer than thirty-one bytes.X": scene()[2][..., 0].copy()}
    parts = [part(guided_planes() | data, "rgba" * multipart, **header)]
    parts += [part({"other.id": data["id"]}, "ids", **header)] * multipart
    source = write_parts(tmp_path / "a.exr", *parts)
    output = denoise_file(source, alpha="keep").output
    assert changes(source, output) == (set("RGB"), set())
    np.testing.assert_array_equal(exr_layer(output), expected(source))


@pytest.mark.parametrize("multipart", [False, True])
@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_no_compression_degrades_untouched_channels(tmp_path, compression, multipart):
    header, data = {"compression": OpenEXR.Compression.__members__[compression]}, data_planes()
    parts = [part(guided_planes("float16") | data, "rgba" * multipart, **header)]
    parts += [part(planes("diffuse", scene()[0], dtype="float16"), "diffuse", **header)] * multipart
    source = write_parts(tmp_path / "a.exr", *parts)
    report, lossy = denoise_file(source, alpha="keep"), compression.startswith(LOSSY)
    channels, attributes = changes(source, report.output)
    assert (channels, attributes - {"chunkCount"}) == (set("RGB"), {"compression"} if lossy else set())
    assert codes(report) == ["compression-changed"] * lossy
    assert open_picture(source).lossy(open_picture(source).layers[0]) is lossy
    np.testing.assert_allclose(exr_layer(report.output), expected(source), rtol=2e-3, atol=1e-6)


def test_pxr24_chunks_that_were_stored_raw_keep_their_last_bits(tmp_path):
    bits = np.random.default_rng(2).integers(0, 0x3C00, (1, 4, 3), np.uint16)
    channels = planes("", bits.view(np.float16), dtype="float16") | {"Z": np.float32([[1.1, 2.3, 77.7, 1e9 / 7]])}
    source = write_exr(tmp_path / "a.exr", channels, compression=OpenEXR.PXR24_COMPRESSION)
    assert exr_planes(source)["Z"].tobytes() == channels["Z"].tobytes()
    assert changes(source, denoise_file(source).output) == (set("RGB"), {"compression"})


def test_latin_1_and_unknown_attributes_are_kept_byte_for_byte(tmp_path):
    source = write_exr(tmp_path / "a.exr", guided_planes(), owner="Andre", custom="data")
    latin, unknown = b"owner\0string\0\5\0\0\0Andr\xe9", b"custom\0secret\0\4\0\0\0data"
    data = source.read_bytes().replace(latin[:-1] + b"e", latin).replace(b"custom\0string", b"custom\0secret")
    wanted = expected(source)
    source.write_bytes(data)
    output = denoise_file(source).output
    assert latin in output.read_bytes() and unknown in output.read_bytes()
    output.write_bytes(output.read_bytes().replace(latin, latin[:-1] + b"e"))
    np.testing.assert_array_equal(exr_layer(output), wanted)


def test_a_deep_part_without_alpha_is_kept_and_is_no_guide(tmp_path):
    parts = part(planes("", scene()[0]), "rgba"), deep_part("deep", ["albedo.R", "albedo.G", "albedo.B", "Z"])
    report = denoise_file(write_parts(tmp_path / "a.exr", *parts))
    assert changes(report.input, report.output) == (set("RGB"), set())
    assert "albedo is deep" in report.notices[0].message


def stored_parts(path):
    reader = container.Reader(io.BytesIO(path.read_bytes()))
    head = container.read_head(reader)
    tables = zip(head.headers, container.read_chunks(reader, head), strict=True)
    return head.version, [container.Part(header.attributes, chunks, reader.chunk) for header, chunks in tables]


def mipmapped(path, name):
    """A part of 8x8 RGB and one of depth, of which that one has every level. No library writes this."""
    source = write_parts(path, *(part(planes("", scene()[0][:8, :8], c), n, **tiles(4, 4)) for n, c in PARTS.items()))
    spec = oiio.ImageSpec(8, 8, len(PARTS[name]), "float")
    spec.channelnames, spec.tile_width, spec.tile_height = tuple(PARTS[name]), 4, 4
    spec["compression"], spec["openexr:levelmode"], spec["textureformat"] = "zip", 1, "Plain Texture"
    version, parts = stored_parts(source)
    writer = oiio.ImageOutput.create("exr")
    for side in 8, 4, 2, 1:
        spec.width = spec.height = side
        assert writer.open(str(path), spec, "Create" if side == 8 else "AppendMIPLevel")
        assert writer.write_image(np.ascontiguousarray(scene()[0][:side, :side, : spec.nchannels]))
    del writer  # closing alone leaves it open for more levels
    (levels,), index = stored_parts(path)[1], list(PARTS).index(name)
    count = container.Attribute(b"int", struct.pack("<i", len(levels.chunks)))
    attributes = parts[index].attributes | {b"tiles": levels.attributes[b"tiles"], b"chunkCount": count}
    parts[index] = levels._replace(attributes=attributes)
    path.write_bytes(b"".join(container.serialize(version, parts)))
    return path


def test_a_mipmapped_part_beside_the_colour_keeps_every_level(tmp_path):
    output = denoise_file(mipmapped(tmp_path / "a.exr", "depth")).output
    np.testing.assert_array_equal(exr_layer(output), denoise(scene()[0][:8, :8]))
    for level, side in enumerate((8, 4, 2, 1)):
        stored = oiio.ImageBuf(str(output), 1, level).get_pixels()
        np.testing.assert_array_equal(stored, scene()[0][:side, :side, :1])


@pytest.mark.parametrize("layout", ["scanlines", "tiled"])
@pytest.mark.parametrize("kind", [b"scanlineimage", b"tiledimage", b"deepscanline"])
def test_the_flags_of_a_single_part_overrule_its_type(tmp_path, layout, kind):
    source = write_exr(tmp_path / "a.exr", guided_planes(), **LAYOUTS[layout])
    wanted, (version, (only,)) = expected(source), stored_parts(source)
    only.attributes[b"type"] = container.Attribute(b"string", kind)
    source.write_bytes(b"".join(container.serialize(version, [only])))
    np.testing.assert_array_equal(exr_layer(denoise_file(source).output), wanted)


def luminance_chroma(path):
    source = write_exr(path, dict.fromkeys(("Y", "RY", "BY"), np.ones((4, 4), np.float16)))
    full, half = (b"RY\0" + struct.pack("<I4xii", 1, step, step) for step in (1, 2))
    source.write_bytes(source.read_bytes().replace(full, half))
    return source


@pytest.mark.parametrize(
    ("make", "word"),
    [
        (lambda path: write_parts(path, deep_part("", "RGBA")), "is deep without a depth"),
        (lambda path: mipmapped(path, "rgba"), "is mipmapped"),
        (luminance_chroma, "luminance and chroma"),
    ],
)
def test_colour_that_is_not_flat_is_refused_by_name(tmp_path, make, word):
    with pytest.raises(FileError, match=word):
        denoise_file(make(tmp_path / "a.exr"))
    assert [path.name for path in tmp_path.iterdir()] == ["a.exr"]


@pytest.mark.parametrize("others", ["", "A", "Z", "AZ"])
def test_luminance_is_denoised(tmp_path, others):
    grey = scene()[0][..., 1:2]
    source = write_exr(tmp_path / "a.exr", planes("", grey, "Y") | {name: data_planes()[name] for name in others})
    output = denoise_file(source, alpha="keep").output
    assert changes(source, output) == ({"Y"}, set())
    assert display_psnr(exr_layer(output, channels="Y"), denoise(grey)) > 40


def test_stereo_views_in_one_part_have_their_own_guides(tmp_path):
    views, channels = {"left": scene(), "right": [image[:, ::-1] for image in scene()]}, {}
    for view, (color, albedo, normal) in views.items():
        channels |= planes(view.replace("left", ""), color)
        channels |= planes(f"albedo.{view}", albedo) | planes(f"N.{view}", normal, "XYZ")
    source = write_exr(tmp_path / "a.sxr", channels, multiView=list(views))
    output = denoise_file(source).output
    assert changes(source, output) == ({*"RGB", "right.R", "right.G", "right.B"}, set())
    np.testing.assert_array_equal(exr_layer(output), denoise(*views["left"]))
    np.testing.assert_array_equal(exr_layer(output, "right"), denoise(*views["right"]))


def test_stereo_parts_with_different_windows_are_lined_up(tmp_path):
    color, albedo, _ = scene()
    frame, parts = {"displayWindow": window(0, 0)}, []
    for view, step in ("left", 1), ("right", -1):
        parts.append(part(planes("", color[::step]), f"rgba_{view}", view=view, dataWindow=window(3, -2), **frame))
        crop = planes("", albedo[::step][5:, :30])
        parts.append(part(crop, f"albedo_{view}", view=view, dataWindow=window(3, 3, 30, HEIGHT - 5), **frame))
    source = write_parts(tmp_path / "a.exr", *parts)
    output = denoise_file(source, alpha="keep").output
    assert changes(source, output) == (set("RGB"), set())
    for result, step in zip(OpenEXR.File(str(output)).parts[::2], (1, -1), strict=True):
        guide = albedo[::step].copy()
        guide[:5] = guide[:, 30:] = 0
        np.testing.assert_array_equal(result.channels["RGB"].pixels, denoise(color[::step], guide))


@pytest.mark.parametrize("layer", [None, "ViewLayer", "Combined"])
def test_blenders_noisy_image_is_the_input_and_combined_the_result(tmp_path, layer):
    source = SAMPLES / "still_life_blender_denoised.exr"
    report = denoise_file(source, tmp_path / "out.exr", layer=layer)
    passes = ("Noisy Image", "RGB"), ("Denoising Albedo", "RGB"), ("Denoising Normal", "XYZ")
    wanted = denoise(*(exr_layer(source, f"ViewLayer.{name}", channels) for name, channels in passes), max_samples=8)
    np.testing.assert_allclose(exr_layer(report.output, "ViewLayer.Combined"), wanted, rtol=2e-3, atol=1e-6)


def test_half_channels_saturate(tmp_path):
    lamp = np.full((16, 16, 3), 65504.0)
    channels = planes("", lamp, "RG", "float16") | {"B": lamp[..., 0].astype(np.float32) * 4}
    result = exr_layer(denoise_file(write_exr(tmp_path / "a.exr", channels)).output)
    assert np.isfinite(result).all() and result[..., 0].max() == 65504
