"""A deep EXR reads as its flattened picture, and takes a result back into its samples."""

import struct
import tracemalloc

import numpy as np
import OpenEXR
import OpenImageIO as oiio
import pytest

from denoise import FileError, denoise_file
from denoise.formats.exr import pixels
from denoise.formats.exr.compositing import Coverage, Lists
from denoise.formats.registry import open_picture
from formats.deep_makers import deep_part, deep_tiles, differing, flatten, layered_scene, messy, read_samples
from formats.makers import codes, part, planes, read_image, scene, window, write_exr, write_parts
from support import denoise_at_high as denoise
from support import exr_layer

LAYOUTS = {
    "scanlines": {},
    "decreasing": {"lineOrder": OpenEXR.DECREASING_Y},
    "tiles": deep_tiles(),
    "tiles decreasing": deep_tiles(8, 3) | {"lineOrder": OpenEXR.DECREASING_Y},
}


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr(pixels, "BAND_BYTES", 4000)


def opened(path, counts, channels, **header):
    return open_picture(write_parts(path, deep_part(counts, channels, **header)))


def rewrite(picture, results):
    output = picture.path.with_name("output.exr")
    output.write_bytes(b"".join(picture.rewritten(results)))
    return output


def one_pixel(tmp_path, **channels):
    """The picture and its grey layer."""
    channels = {"Z": range(len(channels["Y"]))} | channels
    stored = {name: np.array(values, "float32") for name, values in channels.items()}
    picture = opened(tmp_path / "a.exr", np.array([[len(stored["Y"])]]), stored)
    return picture, picture.layers[0]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("compression", ["NO", "RLE", "ZIPS", "ZSTD"])
def test_untidy_pixels_flatten_by_the_standard_and_take_any_result(tmp_path, compression, layout):
    dtype = "float16" if "decreasing" in layout else "float32"
    before = counts, channels = messy(dtype=dtype)
    header = {"compression": getattr(OpenEXR, f"{compression}_COMPRESSION"), "dataWindow": window(-5, 7, 21, 11)}
    picture = opened(tmp_path / "a.exr", *before, **header, **LAYOUTS[layout])
    picture.threads, (layer,) = 2, picture.layers
    np.testing.assert_allclose(picture.read(layer), flatten(*before), rtol=2e-5, atol=1e-7)

    wanted = np.random.default_rng(1).exponential(1, (*counts.shape, 4)).astype("float32")
    output = rewrite(picture, {layer: wanted})
    after = read_samples(output)
    assert differing(before, after) == set("RGB") and min(after[1][name].min() for name in "RGB") >= 0
    wanted = wanted[..., :3] * (counts > 0)[..., None]
    np.testing.assert_allclose(flatten(*after)[..., :3], wanted, rtol=1e-3 if dtype == "float16" else 2e-5, atol=1e-7)
    assert open_picture(output).layers == picture.layers
    assert read_samples(rewrite(picture, {layer: picture.read(layer)}))[1]["R"].tobytes() == channels["R"].tobytes()


def test_tidy_pixels_flatten_as_openimageio_does(tmp_path):
    counts, channels = messy()
    channels["Z"] = np.arange(counts.sum(), dtype="float32")
    channels["ZBack"] = channels["Z"] + channels["id"] % 2
    channels["ZBack"] = channels["ZBack"].astype("float32")
    picture = opened(tmp_path / "a.exr", counts, channels)
    theirs = oiio.ImageBufAlgo.flatten(oiio.ImageBuf(str(picture.path))).get_pixels()[..., :4]
    np.testing.assert_allclose(picture.read(picture.layers[0]), theirs, atol=2e-6)


def test_many_nested_volumes_take_memory_in_proportion():
    count = 4000
    depths = np.arange(count, dtype="float32")
    alpha = np.full(count, 1e-3, "float32")
    tracemalloc.start()
    flat = Coverage(Lists(np.array([count])), alpha, depths, 2 * count - depths).flattened(alpha)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert flat == pytest.approx(1 - (1 - 1e-3) ** count, rel=1e-4) and peak_bytes < 2000 * count


@pytest.mark.parametrize(
    ("samples", "flat", "wanted", "after"),
    [
        pytest.param({"Y": [0.2, 0.8, 5], "A": [0.5, 1, 1]}, 0.6, 0.3, [0.1, 0.4, 5], id="ratios and hidden samples"),
        pytest.param({"Y": [0, 0], "A": [0.5, 1]}, 0, 0.4, [0.2, 0.4], id="black is lit by alpha"),
        pytest.param({"Y": [1e-9, 0, 1], "A": [0.5, 1, 1]}, 1e-9, 0.4, [0.2, 0.4, 1], id="nearly black"),
        pytest.param({"Y": [1, 3], "A": [0, 0]}, 4, 2, [0.5, 1.5], id="emission"),
        pytest.param({"Y": [0, 0], "A": [0, 0]}, 0, 2, [1, 1], id="clear and black"),
        pytest.param({"Y": [0, 0.8], "A": [0.5, 1]}, 0.4, 0.3, [0, 0.6], id="holdout"),
        pytest.param({"Y": [0, 1e30], "A": [0.5, 1]}, 5e29, 0.3, [0, 0.6], id="firefly"),
        pytest.param({"Y": [-0.5, 1], "A": [0.5, 1]}, 0, 0.2, [-0.4, 1.2], id="signs that cancel"),
        pytest.param({"Y": [0, 0], "A": [0.5, 1]}, 0, -0.4, [-0.2, -0.4], id="negative result"),
        pytest.param({"Y": [np.nan, 1], "A": [0.5, 1]}, np.nan, 0.4, [0, 0.8], id="NaN"),
        pytest.param({"Y": [0.5, np.inf], "A": [0.5, 1]}, np.inf, 0.4, [0.4, 0], id="infinity"),
        pytest.param({"Y": [1, np.nan], "A": [1, 1]}, 1, 0.4, [0.4, 0], id="hidden NaN"),
        pytest.param({"Y": [1, 2, 4], "A": [np.nan, -1, 7]}, 7, 3.5, [0.5, 1, 2], id="broken alpha"),
        pytest.param({"Y": [1, 2], "A": [1, 1], "Z": [np.nan, 5]}, 2, 3, [1, 3], id="NaN depth"),
        pytest.param({"Y": [1, 2], "A": [1, 1], "Z": [np.inf, -np.inf]}, 2, 3, [1, 3], id="infinite depths"),
        pytest.param({"Y": [1, 3], "A": [1, 1], "Z": [0.0, -0.0]}, 2, 1, [0.5, 1.5], id="both zeros"),
    ],
)
def test_what_each_sample_gets(tmp_path, samples, flat, wanted, after):
    picture, layer = one_pixel(tmp_path, **samples)
    np.testing.assert_allclose(picture.read(layer)[0, 0, 0], flat, rtol=1e-6, atol=1e-7)
    output = rewrite(picture, {layer: np.full((1, 1, 4), wanted, "float32")})
    np.testing.assert_allclose(read_samples(output)[1]["Y"], after, rtol=1e-5)
    assert differing(read_samples(picture.path), read_samples(output)) == {"Y"}


def test_each_channel_is_dimmed_by_its_own_alpha(tmp_path):
    counts, channels = messy()
    channels |= {f"{layer}.{name}": channels[name][::-1] for layer in ("aov", "own", "own.inner") for name in "RGB"}
    channels |= {"AR": np.roll(channels["A"], 1), "own.A": np.roll(channels["A"], 2)}
    picture = opened(tmp_path / "a.exr", counts, {name: it.copy() for name, it in channels.items()})
    found = {layer.name: picture.read(layer) for layer in picture.layers}
    for name, alphas in {"": ["AR", "A", "A"], "aov": ["AR", "A", "A"], "own.inner": ["own.A"] * 3}.items():
        for at, alpha in enumerate(alphas):
            expected = flatten(counts, channels, [f"{name}.{'RGB'[at]}".lstrip(".")], alpha)[..., 0]
            np.testing.assert_allclose(found[name][..., at], expected, rtol=2e-5, atol=1e-7)


@pytest.mark.parametrize("compression", ["ZIPS", "ZSTD"])
@pytest.mark.parametrize("multipart", [False, True])
def test_an_added_layer_keeps_the_noisy_samples(tmp_path, multipart, compression):
    counts, channels = messy(dtype="float16")
    channels["R"][:3], channels["AG"] = (np.nan, -0.0, np.inf), np.roll(channels["A"], 1)
    header = deep_tiles() | {"compression": getattr(OpenEXR, f"{compression}_COMPRESSION")}
    others = [part(planes("albedo", np.zeros((*counts.shape, 3))), "guides")] * multipart
    picture = open_picture(write_parts(tmp_path / "a.exr", deep_part(counts, channels, "rgba", **header), *others))
    noisy = picture.read(layer := picture.layers[0])
    output = rewrite(picture, {layer: np.ones_like(noisy), picture.added_layer(layer, "noisy"): noisy})
    written = read_samples(output)[1]
    assert all(written[f"noisy.{name}"].tobytes() == channels[name].tobytes() for name in ("R", "G", "B", "A", "AG"))
    again = open_picture(output)
    np.testing.assert_array_equal(again.read(next(it for it in again.layers if it.name == "noisy")), noisy)


@pytest.mark.parametrize("guides", ["deep", "flat part", "flat file", "deep file"])
def test_the_output_flattens_to_the_denoised_picture(tmp_path, guides):
    counts, everything = layered_scene(guides=True)
    color, albedo, normal = scene()
    beauty = {name: it for name, it in everything.items() if "." not in name}
    parts = [deep_part(counts, everything if guides == "deep" else beauty, "rgba")]
    if guides == "flat part":
        parts.append(part(planes("albedo", albedo) | planes("N", normal, "XYZ"), "guides"))
    for role, image, names in ("albedo", albedo, "albedo.R albedo.G albedo.B"), ("normal", normal, "N.X N.Y N.Z"):
        if guides == "flat file":
            write_exr(tmp_path / f"shot_{role}.exr", planes("", image))
        elif guides == "deep file":
            own = dict(zip("RGB", map(everything.get, names.split()), strict=True))
            write_parts(tmp_path / f"shot_{role}.exr", deep_part(counts, beauty | own))
    report = denoise_file(write_parts(tmp_path / "shot.exr", *parts))
    before, after = read_samples(report.input), read_samples(report.output)
    assert differing(before, after) == set("RGB") and report.layers[0].albedo and report.layers[0].normal
    np.testing.assert_allclose(flatten(*after)[..., :3], denoise(color, albedo, normal), rtol=2e-3, atol=2e-4)
    np.testing.assert_array_equal(after[1]["R"][2::3], 0.5)


def test_a_flat_format_gets_the_flattened_result(tmp_path):
    source = write_parts(tmp_path / "a.exr", deep_part(*layered_scene()))
    flat = read_image(denoise_file(source, tmp_path / "flat.tif").output)
    np.testing.assert_allclose(flat, flatten(*read_samples(denoise_file(source).output)), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("options", [{}, {"keep_noisy": True}, {"strength": "alpha"}, {"passes": True}])
def test_soft_alpha_is_denoised_only_for_a_flat_output(tmp_path, options):
    counts, channels = layered_scene()
    channels["A"] *= np.random.default_rng(0).random(counts.sum(), "float32")
    source = write_parts(tmp_path / "a.exr", deep_part(counts, channels))
    report = denoise_file(source, quality="fast", **options)
    assert "alpha-denoised" not in codes(report)
    assert read_samples(report.output)[1]["A"].tobytes() == channels["A"].tobytes()
    assert "alpha-denoised" in codes(denoise_file(source, tmp_path / "a.png", quality="fast"))


def test_light_passes_add_up_in_the_flattened_output(tmp_path):
    counts, channels = layered_scene(guides=True)
    share = np.random.default_rng(0).random(counts.sum(), "float32")
    for name, factor in ("diffuse", share), ("specular", 1 - share):
        channels |= {f"{name}_direct.{c}": channels[c] * factor for c in "RGB"}
    report = denoise_file(write_parts(tmp_path / "a.exr", deep_part(counts, channels)), passes=True, quality="fast")
    after, lights = read_samples(report.output), [[f"{it}_direct.{c}" for c in "RGB"] for it in ("diffuse", "specular")]
    assert differing((counts, channels), after) == {*"RGB", *lights[0], *lights[1]}
    total = sum(flatten(*after, names)[..., :3] for names in lights)
    np.testing.assert_allclose(total, flatten(*after)[..., :3], rtol=1e-4, atol=1e-6)


def test_a_deep_guide_serves_a_flat_beauty(tmp_path):
    counts, channels = layered_scene(guides=True)
    guides = deep_part(counts, {name: it for name, it in channels.items() if name not in "RGB"}, "deep")
    report = denoise_file(write_parts(tmp_path / "a.exr", part(planes("", scene()[0]), "rgba"), guides))
    np.testing.assert_allclose(exr_layer(report.output), denoise(*scene()), rtol=2e-3, atol=2e-4)
    assert not differing(read_samples(report.input, 1), read_samples(report.output, 1))


@pytest.mark.parametrize(("lacking", "cause"), [("Z", r"without a depth channel \(Z\)"), ("A", "without an alpha")])
def test_what_cannot_be_flattened_is_refused_by_name(tmp_path, lacking, cause):
    counts, channels = layered_scene()
    del channels[lacking]
    with pytest.raises(FileError, match=rf"a\.exr.* is deep {cause}"):
        denoise_file(write_parts(tmp_path / "a.exr", deep_part(counts, channels)))
    assert [path.name for path in tmp_path.iterdir()] == ["a.exr"]


@pytest.mark.parametrize("channel", ["A", "Z"])
def test_depth_and_alpha_are_never_replaced(tmp_path, channel):
    picture, layer = one_pixel(tmp_path, Y=[1], A=[0.5])
    with pytest.raises(FileError, match=f"{channel} is the depth or the alpha of deep samples"):
        picture.check_rewritable(layer.only(channel))


@pytest.mark.parametrize("compression", ["NO", "RLE", "ZIPS", "ZSTD"])
def test_damage_is_an_error_or_stays_in_its_chunk(tmp_path, compression):
    header = {"compression": getattr(OpenEXR, f"{compression}_COMPRESSION")}
    picture = opened(tmp_path / "a.exr", *messy((4, 21)), **header)
    data, intact = picture.path.read_bytes(), picture.read(picture.layers[0])
    errors, start = 0, max(struct.unpack_from("<4Q", data, data.index(b"version\0int\0") + 21))
    for at in *range(start, start + 40), *range(start + 40, len(data), 97):
        picture.path.write_bytes(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
        try:
            broken = open_picture(picture.path)
            np.testing.assert_array_equal(broken.read(broken.layers[0])[:3], intact[:3])
        except FileError as error:
            errors += "a.exr is damaged" in str(error)
    assert errors >= 28


def test_memory_holds_the_flat_picture_and_one_run(tmp_path):
    counts = np.full((100, 16), 200)
    ramp = np.arange(counts.sum(), dtype="float32")
    channels = dict.fromkeys("RGBA", np.full_like(ramp, 0.01)) | {"Z": ramp}
    picture = opened(tmp_path / "a.exr", counts, channels)
    tracemalloc.start()
    sum(map(len, picture.rewritten({picture.layers[0]: picture.read(picture.layers[0]) / 2})))
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 5 * ramp.nbytes / 4
