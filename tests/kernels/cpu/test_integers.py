"""Integer products stay close to float32, cannot overflow, and leave no pattern."""

from contextlib import closing

import numpy as np
import pytest

from denoise import denoise, metrics
from denoise.devices.tiling import plan_tiles
from denoise_kernels import pixels, reference
from denoise_kernels.cpu.backend import CpuBackend
from denoise_kernels.cpu.balancing import balanced
from denoise_kernels.cpu.target import host_targets
from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_weights import tza
from networks import frame_of, network_of, noise, tiny_tensors, tiny_weights
from support import cycles_render

TARGETS = [target for target in host_targets() if target.vectors.pair_products]
on_targets = pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.vectors.name)
OFFICIAL = "rt_hdr_alb_nrm_small.tza", "rt_hdr_alb_nrm.tza", "rt_hdr_calb_cnrm_large.tza"


def results(cache, target, weights, *frames):
    """For each frame, the exact and the integer result, in the network's domain."""
    with closing(CpuBackend(2, None, cache / "kernels", target)) as backend:
        programs = [backend.load(network_of(weights), precision) for precision in ("exact", "normal")]
        for images in frames:
            outputs = np.zeros((2, *images[0].shape), np.float32)
            for program, out in zip(programs, outputs, strict=True):
                tiles = plan_tiles(*out.shape[:2], 96, 16, None, program.fits)
                program.run(frame_of(images, out, scale=1.0, exact=False), tiles, lambda *_: None)
            yield evaluate(pixels.PU.forward(SAMPLE), outputs)


@on_targets
@pytest.mark.parametrize("name", OFFICIAL)
def test_official_models_agree_with_float32(cache, target, name):
    color, *guides = cycles_render()
    frames = [(color * factor, *guides) for factor in (1, 1e-3, 1e3)]
    for exact, rounded in results(cache, target, name, *frames):
        assert 85 < metrics.psnr(rounded, exact) < 110  # above that, no integers were used


@pytest.mark.parametrize("name", OFFICIAL)
@pytest.mark.parametrize("target", TARGETS[:1])
def test_gradients_get_no_pattern_or_bands(cache, target, name):
    """A step of an 8-bit picture is about 1/1000 in the network's domain."""
    ramp = np.tile(np.geomspace(1, 2, 96, dtype=np.float32)[:, None], (96, 1, 3))
    bounds = {0: 3e-4, 1e-3: 3e-4, 0.18: 3e-4, 1e4: 2e-3}  # far above white, the network itself errs by 0.01
    frames = [(ramp * level, np.full_like(ramp, 0.5), np.full_like(ramp, 0.577)) for level in bounds]
    for (exact, rounded), bound in zip(results(cache, target, name, *frames), bounds.values(), strict=True):
        assert abs(rounded - exact).max() < bound


@pytest.mark.parametrize("quality", ["fast", "balanced", "high"])
def test_tiles_leave_no_seam(quality):
    images = [np.tile(image, (1, 2, 1)) for image in cycles_render()]
    whole, tiled = (
        metrics.display(denoise(*images, quality=quality, device="cpu", tile_size=it)) for it in (None, 112)
    )
    assert abs(tiled - whole).max() < 1 / 255 and metrics.psnr(tiled, whole) > 72


@on_targets
@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_sums_do_not_overflow(cache, target, sign):
    """Where all channels are equal, samples and weights are parallel, and their product is the largest there is."""
    tensors = tiny_tensors(widths=(160,))
    for name, tensor in tensors.items():
        tensor[...] = sign * 0.5 / tensor[0].size if name.endswith("weight") else 0.4
    ((exact, rounded),) = results(cache, target, tza.write(tensors), noise(32, 32))
    assert 0.1 < exact.min() < exact.max() < 0.9
    np.testing.assert_allclose(rounded, exact, atol=1e-3)


@pytest.mark.parametrize("large", [False, True])
def test_balancing_changes_weights_but_not_the_result(large):
    network, encoded = network_of(tiny_weights(3, large=large)), np.dstack(noise(32, 32))
    changed = balanced(network)
    assert not np.allclose(changed.parameters["dec_conv2a"].weight, network.parameters["dec_conv2a"].weight, rtol=0.01)
    np.testing.assert_allclose(*(reference.run_network(it, encoded) for it in (changed, network)), atol=1e-5)
