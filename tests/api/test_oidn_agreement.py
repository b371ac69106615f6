"""Intel's library is the oracle: with `exact`, every model and mode must give its numbers."""

import numpy as np
import pytest

from denoise import Denoiser
from denoise_kernels.backend import RIM_STEP
from denoise_weights.catalogue import OFFICIAL
from networks import interpret, noise, tiny_weights
from support import cycles_render, display_psnr, relative_error

TOLERANCE = 2e-4
# The file that OIDN picks: mode, number of images, quality, guides.
SETTINGS = {
    "rt_alb": ("albedo", 1, "balanced", "noisy"),
    "rt_alb_large": ("albedo", 1, "high", "noisy"),
    "rt_nrm": ("normal", 1, "fast", "noisy"),
    "rt_nrm_large": ("normal", 1, "high", "noisy"),
    "rtlightmap_hdr": ("lightmap", 1, "high", "noisy"),
    "rtlightmap_dir": ("directional", 1, "fast", "noisy"),
    "rt_hdr": ("hdr", 1, "high", "noisy"),
    "rt_hdr_small": ("hdr", 1, "fast", "noisy"),
    "rt_hdr_alb": ("hdr", 2, "balanced", "clean"),
    "rt_hdr_alb_small": ("hdr", 2, "fast", "noisy"),
    "rt_hdr_alb_nrm": ("hdr", 3, "high", "noisy"),
    "rt_hdr_alb_nrm_small": ("hdr", 3, "fast", "noisy"),
    "rt_hdr_calb_cnrm": ("hdr", 3, "balanced", "clean"),
    "rt_hdr_calb_cnrm_small": ("hdr", 3, "fast", "clean"),
    "rt_hdr_calb_cnrm_large": ("hdr", 3, "high", "clean"),
    "rt_ldr": ("ldr", 1, "balanced", "noisy"),
    "rt_ldr_small": ("srgb", 1, "fast", "noisy"),
    "rt_ldr_alb": ("srgb", 2, "high", "noisy"),
    "rt_ldr_alb_small": ("ldr", 2, "fast", "noisy"),
    "rt_ldr_alb_nrm": ("ldr", 3, "balanced", "noisy"),
    "rt_ldr_alb_nrm_small": ("srgb", 3, "fast", "noisy"),
    "rt_ldr_calb_cnrm": ("srgb", 3, "high", "clean"),
    "rt_ldr_calb_cnrm_small": ("ldr", 3, "fast", "clean"),
}
MODE_FILES = {
    "hdr": "rt_hdr.tza",
    "ldr": "rt_ldr.tza",
    "srgb": "rt_ldr.tza",
    "albedo": "rt_alb.tza",
    "normal": "rt_nrm.tza",
    "lightmap": "rtlightmap_hdr.tza",
    "directional": "rtlightmap_dir.tza",
}


def for_mode(images, mode, count=1):
    first = {"albedo": 1, "normal": 2, "directional": 2}.get(mode, 0)
    return images[first : first + count]


def sample():
    return tuple(image[:, :173] for image in cycles_render())


def exact(*images, **options):
    with Denoiser(device="cpu", exact=True, **options) as denoiser:
        return denoiser(*images)


@pytest.mark.parametrize("name", OFFICIAL)
def test_official_model(oidn, name):
    mode, count, quality, guides = SETTINGS[name.removesuffix(".tza")]
    options = {"mode": mode, "quality": quality, "guides": guides}
    with Denoiser(device="cpu", exact=True, **options) as denoiser:
        assert [step.model.name for step in denoiser.steps(np.dtype("float32"), count - 1)] == [name]
        for images in (for_mode(sample(), mode, count), for_mode(noise(37, 53), mode, count)):
            assert relative_error(denoiser(*images), oidn(*images, **options)) < TOLERANCE


@pytest.mark.parametrize("mode", MODE_FILES)
def test_mode_with_one_channel_half_floats_and_bad_samples(oidn, mode):
    image = for_mode(sample(), mode)[0][20:61, 40:107]
    spoiled = image.copy()
    spoiled[::7, ::5, 0], spoiled[3::9, ::4], spoiled[5, 5] = np.nan, -3, -np.inf
    with Denoiser(device="cpu", exact=True, mode=mode) as denoiser:
        for variant in (image[..., 1:2], spoiled, image[:1, :1], image[:17, :2]):
            assert relative_error(denoiser(variant), oidn(variant, mode=mode)) < TOLERANCE
        half = image.astype(np.float16)
        assert relative_error(denoiser(half), oidn(half, mode=mode)) < 2**-10  # one step of the type


@pytest.mark.parametrize("mode", MODE_FILES)
def test_scale(oidn, mode):
    images = for_mode(sample(), mode)
    assert relative_error(exact(*images, mode=mode, scale=0.7), oidn(*images, mode=mode, scale=0.7)) < TOLERANCE


def test_bad_samples_in_guides_and_infinite_colour(oidn):
    color, albedo, normal = (image[:45, :51].copy() for image in sample())
    albedo[::5, ::3], albedo[1::5, ::3], albedo[2::5, ::7] = np.nan, -2, np.inf
    normal[::4, ::3], normal[1::4, ::3], normal[2::4, ::7] = np.nan, -np.inf, 7
    assert relative_error(exact(color, albedo, normal), oidn(color, albedo, normal)) < TOLERANCE
    color[20, 20] = np.inf
    images = color, albedo, normal
    assert relative_error(exact(*images, mode="ldr"), oidn(*images, mode="ldr")) < TOLERANCE


@pytest.mark.parametrize("brightness", [0, 1e-12, 1e-4, 1e4, 1e20])
def test_exposure_follows_brightness(oidn, brightness):
    color = sample()[0][:50, :70] * np.float32(brightness)
    unit = brightness if brightness > 1e-8 else 1
    assert relative_error(exact(color, quality="fast") / unit, oidn(color, quality="fast") / unit) < TOLERANCE


@pytest.mark.parametrize(("quality", "count"), [("high", 3), ("balanced", 3), ("fast", 2)])
def test_prefilter_is_oidns_three_steps(oidn, quality, count):
    color, *guides = sample()[:count]
    clean = [oidn(guide, mode=mode, quality=quality) for guide, mode in zip(guides, ("albedo", "normal"), strict=False)]
    theirs = oidn(color, *clean, quality=quality, guides="clean")
    assert relative_error(exact(color, *guides, quality=quality, guides="prefilter"), theirs) < TOLERANCE


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"quality": "high"}, ["rt_alb_large.tza", "rt_nrm_large.tza", "rt_hdr_calb_cnrm_large.tza"]),
        ({"quality": "high", "exact": True}, ["rt_hdr_alb_nrm.tza"]),
        ({}, ["rt_hdr_alb_nrm.tza"]),
    ],
)
def test_automatic_guides_prefilter_only_at_high_quality(options, names):
    assert [step.model.name for step in Denoiser(device="cpu", **options).steps(np.dtype("float32"), 2)] == names


def mirrored(image, margin):
    """The ring of pixels just outside the frame holds medians of three along the edge, so no firefly is doubled."""
    height, width, _ = image.shape
    padding = (margin, margin + -height % 16), (margin, margin + -width % 16), (0, 0)
    padded = np.pad(image, padding, "symmetric")
    rows, columns = np.indices(padded.shape[:2])
    down = RIM_STEP * np.isin(columns, (margin - 1, margin + width))
    across = RIM_STEP * np.isin(rows, (margin - 1, margin + height))
    along = [padded[(rows + down * n) % len(padded), (columns + across * n) % padded.shape[1]] for n in (-1, 0, 1)]
    return np.median(along, axis=0)


@pytest.mark.parametrize("options", [{}, {"quality": "fast"}, {"quality": "high", "guides": "clean"}])
@pytest.mark.usefixtures("float32")
def test_default_is_oidn_with_mirrored_borders(oidn, options, monkeypatch):
    monkeypatch.setattr("denoise.pipeline.plan.plan_detail", lambda *_: None)  # The sample has a sky without noise.
    height, width, _ = sample()[0].shape
    padded = [mirrored(image, 16) for image in sample()]
    with Denoiser(device="cpu", scale=2, noise="independent", **options) as denoiser:
        ours, theirs = denoiser(*sample()), oidn(*padded, scale=2, **options)[16 : 16 + height, 16 : 16 + width]
    assert relative_error(ours, theirs) < 1e-3
    assert display_psnr(ours, theirs) > 90


@pytest.mark.parametrize(("mode", "name"), MODE_FILES.items())
def test_interpreter_in_every_mode(oidn, mode, name):
    image = for_mode(sample(), mode)[0][30:59, 50:95]
    for variant in (image, image[..., :1]):
        assert relative_error(interpret(name, variant, mode=mode), oidn(variant, mode=mode)) < TOLERANCE


def test_interpreter_on_the_large_network_with_guides(oidn):
    images = [image[30:65, 50:99] for image in sample()]
    theirs = oidn(*images, quality="high", guides="clean")
    assert relative_error(interpret("rt_hdr_calb_cnrm_large.tza", *images), theirs) < TOLERANCE


@pytest.mark.parametrize("large", [False, True])
def test_oidn_reads_the_files_that_we_write(oidn, large):
    weights, images = tiny_weights(large=large, dtype=np.float16), noise(35, 41)
    theirs = oidn(*images, mode="ldr", weights=weights)
    assert theirs.std() > 0.01
    assert relative_error(exact(*images, mode="ldr", weights=weights), theirs) < TOLERANCE


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_integers_are_srgb_with_srgb_albedo_and_unsigned_normals(oidn, dtype):
    top = np.iinfo(dtype).max
    color, albedo, normal = (np.random.default_rng(seed).integers(0, top + 1, (21, 30, 3), dtype) for seed in range(3))
    encoded = albedo / top
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    for options, meant in (({}, linear), ({"linear_albedo": True}, encoded)):
        theirs = oidn(*(np.float32(image) for image in (color / top, meant, normal / top * 2 - 1)), mode="srgb")
        ours = exact(color, albedo, normal, **options)
        assert ours.dtype == dtype
        assert abs(ours - theirs.astype(np.float64) * top).max() < 0.5 + 2e-5 * top
