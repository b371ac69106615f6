"""Generated code reads raw memory: any shape, type and strides must match the interpreter and stay in bounds."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from denoise import Denoiser
from denoise.devices.tiling import plan_tiles
from denoise.models.modes import MODES
from denoise_kernels.backend import Border, border_margins
from denoise_kernels.cpu.backend import CpuBackend
from denoise_kernels.cpu.target import host_targets
from denoise_kernels.regions import halo
from kernels.cpu.guards import GuardedScratch, laid_out, only_view_was_written
from networks import frame_of, interpret, network_of, noise, tiny_weights
from support import relative_error

packed = st.just({})
layouts = packed | st.fixed_dictionaries(
    {
        "order": st.permutations(range(3)),
        "steps": st.tuples(*[st.sampled_from([1, -1, 2, -3])] * 3),
        "offset": st.integers(0, 7),
    }
)
dtypes = st.builds(
    lambda name, order: np.dtype(name).newbyteorder(order),
    st.sampled_from(["float32", "float16", "float64", "uint8", "uint16"]),
    st.sampled_from("===S"),
)
# A type, the channel axis, a layout, and an axis that is broadcast.
formats = st.tuples(
    dtypes, st.sampled_from([(3,), (4,), (1,), ()]), layouts, st.sampled_from([None, None, None, 0, 1, -1])
)


def stored(rng, size, dtype, channels, layout, broadcast_axis):
    shape = size + channels
    values = rng.uniform(-0.3, 1.3, shape) if dtype.kind == "f" else rng.integers(0, np.iinfo(dtype).max + 1, shape)
    if broadcast_axis is not None:
        values = values.take([0], broadcast_axis)
    view, buffer = laid_out(values.astype(dtype), **layout)
    return np.broadcast_to(view, shape), buffer


@settings(max_examples=60)
@given(
    size=st.tuples(st.integers(1, 40), st.integers(1, 70)),
    mode=st.sampled_from(["hdr", "hdr", *MODES]),
    image_formats=st.lists(formats, min_size=3, max_size=3),
    count=st.integers(1, 3),
    out_layout=layouts,
    threads=st.integers(1, 4),
    tile_size=st.sampled_from([None, 32]),
)
def test_any_images(size, mode, image_formats, count, out_layout, threads, tile_size):
    rng, count = np.random.default_rng(size), count if MODES[mode].guided else 1
    images, buffers = zip(*(stored(rng, size, *form) for form in image_formats[:count]), strict=True)
    originals = [buffer.copy() for buffer in buffers]
    out, out_buffer = laid_out(np.zeros(images[0].shape, images[0].dtype), **out_layout)
    weights = tiny_weights(inputs=3 * count)
    with pytest.MonkeyPatch.context() as patch:
        scratch = GuardedScratch(patch)
        with Denoiser(device="cpu", weights=weights, mode=mode, exact=True, threads=threads, tile_size=tile_size) as d:
            d(*images, out=out)
    expected = interpret(weights, *images, mode=mode)
    if out.dtype.kind == "u":
        assert abs(out.astype(int) - expected).max() <= 1
    else:
        assert relative_error(out, expected) < (2**-10 if out.itemsize == 2 else 2e-4)
    assert scratch.intact() and only_view_was_written(out, out_buffer)
    assert all(map(np.array_equal, buffers, originals))


@pytest.mark.parametrize("target", host_targets(), ids=lambda target: target.vectors.name)
@settings(max_examples=40)
@given(
    size=st.tuples(st.integers(1, 40), st.integers(1, 1100)) | st.tuples(st.integers(1, 250), st.integers(1, 120)),
    seed=st.integers(0, 5),
    precision=st.sampled_from(["exact", "normal"]),
    threads=st.sampled_from([1, 2, 7, 24]),
    tile_size=st.sampled_from([None, 64, 500]),
    borders=st.tuples(*[st.sampled_from([Border.MIRROR, Border.WRAP])] * 2) | st.just((Border.ZERO, Border.ZERO)),
)
def test_any_plan_on_every_vector_set(cache, target, size, seed, precision, threads, tile_size, borders):
    weights, images = tiny_weights(seed, large=seed % 2 == 1, widths=(3, 7, 16, 17, 35)), noise(*size)
    network, (out, buffer) = network_of(weights), laid_out(np.zeros_like(images[0]))
    with pytest.MonkeyPatch.context() as patch:
        scratch, backend = GuardedScratch(patch), CpuBackend(threads, None, cache / "kernels", target)
        program = backend.load(network, precision)
        tiles = plan_tiles(
            *size, halo(network.graph), 16, tile_size, program.fits, border_margins(borders, network.graph)
        )
        program.run(frame_of(images, out, borders=borders), tiles, lambda *_: None)
        backend.close()
    rounded = precision != "exact" and target.vectors.pair_products
    assert relative_error(out, interpret(weights, *images, borders=borders)) < (2e-2 if rounded else 2e-4)
    assert scratch.intact() and only_view_was_written(out, buffer)


@pytest.mark.parametrize("options", [{"quality": "fast"}, {}, {"quality": "high", "guides": "clean"}])
def test_official_models_read_no_scratch_that_they_did_not_write(monkeypatch, options):
    images = noise(35, 901)
    with Denoiser(device="cpu", threads=3, **options) as denoiser:
        expected = denoiser(*images)
    scratch = GuardedScratch(monkeypatch)
    with Denoiser(device="cpu", threads=3, **options) as denoiser:
        np.testing.assert_array_equal(denoiser(*images), expected)
    assert scratch.intact()
