"""What only a real card can show. Run it under `compute-sanitizer --target-processes all` as well."""

from contextlib import closing

import numpy as np
import pytest

import denoise
from denoise.devices import discovery
from denoise_kernels.cuda.backend import CudaBackend
from denoise_kernels.cuda.schedules import HOPPER_PLAIN, LATER
from gpu_support import SETTINGS, agreements_db
from support import cycles_render, display_psnr


@pytest.fixture(scope="module")
def card():
    if not discovery.usable_cuda_ordinals():
        pytest.skip("there is no NVIDIA card of Ampere's generation or later")
    return discovery.cuda_cards()[discovery.usable_cuda_ordinals()[0]]


def test_every_model_with_each_family_of_kernels(card):
    for family in {card.family, LATER, *[HOPPER_PLAIN] * (card.capability == 90)}:
        with closing(CudaBackend(card, None, family)) as backend:
            for key, setting in SETTINGS.items():
                assert min(agreements_db(backend, "normal", *setting)) >= (85 if "hdr" in key[0] else 77), (family, key)


def test_sizes(card):
    with denoise.Denoiser(device=f"cuda:{card.ordinal}") as cuda:
        for height, width in (1, 1), (17, 2000), (1080, 1920), (999, 33):
            images = [np.tile(image, (11, 12, 1))[:height, :width] for image in cycles_render()]
            assert display_psnr(cuda(*images), denoise.denoise(*images, device="cpu")) > 60


def test_pytorch_work_that_is_still_queued_is_waited_for(card):
    torch = pytest.importorskip("torch")
    images = cycles_render()
    with torch.cuda.device(card.ordinal), torch.cuda.stream(torch.cuda.Stream()):
        tensors = [torch.tensor(image, device="cuda") for image in images]
        color = torch.zeros_like(tensors[0])
        denoise.denoise(*tensors)
        torch.cuda._sleep(100_000_000)
        color += tensors[0]
        result = denoise.denoise(color, *tensors[1:])
    assert display_psnr(result.cpu().numpy(), denoise.denoise(*images, device="cpu")) > 60
