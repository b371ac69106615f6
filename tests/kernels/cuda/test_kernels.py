"""The kernels, from the public API down to Triton's interpreter and `simulated_ring`, against the CPU."""

from contextlib import closing

import numpy as np
import pytest

import denoise
from denoise import metrics
from denoise.devices.engine import Engine
from denoise.models.choice import Models
from denoise.models.modes import coding, every_coding, stored_as
from denoise.options import Options
from denoise_kernels import reference
from denoise_kernels.backend import Border, Frame
from denoise_kernels.cuda import archive, image_plan
from denoise_kernels.cuda.backend import CudaBackend
from denoise_kernels.cuda.card import cards
from denoise_kernels.cuda.layers import Tensor
from denoise_kernels.cuda.schedules import AMPERE, HOPPER, HOPPER_PLAIN
from denoise_kernels.expressions import evaluate
from denoise_kernels.regions import Region, Span
from gpu_support import check_surveys
from support import cycles_render, display_psnr

FLOATS, SLOW = np.dtype(np.float32), pytest.mark.slow


def crop(height=13, width=21):
    return tuple(image[40 : 40 + height, 60 : 60 + width] for image in cycles_render())


@pytest.mark.parametrize(
    ("quality", "family"),
    [
        ("fast", AMPERE),
        ("balanced", HOPPER_PLAIN),
        *(pytest.param(*it, marks=SLOW) for it in [("balanced", AMPERE), ("high", HOPPER_PLAIN), ("draft", AMPERE)]),
    ],
)
def test_networks_agree_with_the_reference(simulate, quality, family):
    simulate()
    model, stored = Models(Options(quality=quality)).official("hdr", 2, True), stored_as("hdr", FLOATS)
    borders = (Border.MIRROR if family == AMPERE else Border.ZERO,) * 2
    arithmetic, images = coding("hdr", (stored,) * 3, True, stored), crop()
    ours, expected = (Frame(images, np.empty_like(images[0]), arithmetic, None, borders) for _ in range(2))
    with closing(Engine(CudaBackend(cards()[0], None, family), Options())) as engine:
        engine.run(model, ours, lambda *_: None)
    reference.run_frame(model.network, expected)
    scale = reference.exposure(images[0], arithmetic.meter)
    assert metrics.psnr(*(evaluate(arithmetic.encode[0], frame.output, scale) for frame in (ours, expected))) >= 85


@pytest.mark.parametrize(("quality", "width"), [("fast", 141), ("balanced", 21), pytest.param("high", 13, marks=SLOW)])
def test_ring_kernels_agree_with_the_reference(simulate, quality, width):
    """The pictures are taller than a ring, and one is wider than a strip, so both are used more than once."""
    library = simulate(capability=90)
    model, stored = Models(Options(quality=quality)).official("hdr", 2, True), stored_as("hdr", FLOATS)
    arithmetic, images = (
        coding("hdr", (stored,) * 3, True, stored),
        tuple(image[40:56, :width] for image in cycles_render()),
    )
    ours, expected = (Frame(images, np.empty_like(images[0]), arithmetic, 0.5) for _ in range(2))
    with closing(Engine(CudaBackend(cards()[0], None, HOPPER), Options())) as engine:
        engine.run(model, ours, lambda *_: None)
    reference.run_frame(model.network, expected)
    assert "conv_ring" in library.calls
    assert metrics.psnr(*(evaluate(arithmetic.encode[0], frame.output, 0.5) for frame in (ours, expected))) >= 85


@SLOW
def test_tiles_and_a_change_of_size(simulate):
    """Both move the tensors' borders, which must be zero."""
    simulate()
    color = crop(9, 30)[0]
    with denoise.Denoiser(device="cuda", quality="fast", tile_size=16) as cuda:
        for image in color, color[:, :7]:
            assert display_psnr(cuda(image), denoise.denoise(image, device="cpu", quality="fast")) > 60


def test_the_survey_is_returned_and_can_stop_the_frame(simulate):
    simulate().execute = {"measure_bins", "reduce_bins"}
    with closing(Engine(CudaBackend(cards()[0], None), Options(tile_size=16))) as engine:
        check_surveys(engine.run)


def test_every_expression_type_and_stride(simulate):
    """Encoding and decoding alone, with each entry of each menu at least once."""
    library, random, menus, seen = simulate(), np.random.default_rng(0), archive.manifest().menus, set()
    with closing(CudaBackend(cards()[0], None)) as backend, backend.card.current():

        def on_card(values):
            twin = library.allocate(values.nbytes).view(values.dtype).reshape(values.shape)
            twin[:] = values
            return twin

        def placed(array):
            return type(
                "Placed",
                (),
                {"address": array.ctypes.data, **{n: getattr(array, n) for n in ("shape", "strides", "dtype")}},
            )

        scale = on_card(np.float32([0.7])).ctypes.data
        types = [np.dtype(name) for name in image_plan.SAMPLE_TYPES]
        for arithmetic in every_coding():
            choices = menus.choices(arithmetic)
            if seen >= (new := set(enumerate(choices))):
                continue
            seen |= new
            largest = float(evaluate(arithmetic.store, np.float32([1e9]), 0.7)[0])
            dtype = {255.5: types[3], 65535.5: types[4]}.get(largest, types[len(seen) % 3])
            values = random.random((2, 5, 4)) * (np.iinfo(dtype).max if dtype.kind == "u" else 3) - (dtype.kind == "f")
            values[0, 0, 0] = 0 if dtype.kind == "u" else np.nan
            image = on_card(values.astype(dtype))[::-1, :, : 1 if len(seen) % 4 == 0 else 3]
            tensor, inputs = Tensor(0, 3, 16, 16), [placed(image)] * len(arithmetic.encode)
            memory = on_card(np.full((3, 24, 16), np.nan, np.float16))
            backend.launch(
                image_plan.encode(menus, choices, inputs, scale, tensor._replace(address=memory.ctypes.data))
            )
            expected = np.zeros((3, 16, 16))
            for number, expr in enumerate(arithmetic.encode):
                expected[:2, :5, 3 * number : 3 * number + 3] = evaluate(expr, image, 0.7)
            np.testing.assert_allclose(memory[:, :16], expected, rtol=1e-3, atol=1e-7)

            outputs, kept = on_card(random.random((4, 8, 3), np.float32) * 0.8), Region(Span(1, 3), Span(2, 7))
            backend.launch(
                image_plan.decode(menus, choices, Tensor(outputs.ctypes.data, 4, 8, 3), kept, scale, placed(image))
            )
            linear = evaluate(arithmetic.linearize, outputs[kept.slices])
            stored = evaluate(arithmetic.store, linear if image.shape[2] == 3 else linear.mean(2, keepdims=True), 0.7)
            np.testing.assert_allclose(image, stored.astype(dtype), rtol=1e-3, atol=dtype.kind == "u")
    assert len({entry for entry in seen if entry[1] >= 0}) == sum(len(menu.programs) for menu in menus)
