"""Our time on a GPU: `python benchmarks/gpu.py wgpu|cuda [SIZE ...]`. CUDA runs beside OIDN's CUDA device."""

import sys
from functools import partial
from unittest import mock

import numpy as np

import denoise
import peer
from denoise import metrics
from denoise.devices import discovery
from denoise_kernels import pixels, reference
from denoise_kernels.expressions import SAMPLE, SCALE, evaluate
from inputs import MODELS, SIZES, render, workspace
from measure import heading, race, race_processes, row

BUDGET_S = 1
FIRST_IMAGE = (
    "import denoise, numpy; x = numpy.random.default_rng(0).random((1080, 1920, 3), 'f4'); "
    "denoise.denoise(x, x, x, device='cuda', exact=True)"
)
"""The picture is noise, because a flat one is returned without ever opening the device."""


def agreement(result, images, options):
    """With the float32 result, in the network's domain."""
    scale, encode = reference.exposure(images[0], pixels.metered(SAMPLE)), pixels.PU.forward(SAMPLE * SCALE)
    expected = denoise.denoise(*images, device="cpu", exact=True, **options)
    return f"{metrics.psnr(evaluate(encode, result, scale), evaluate(encode, expected, scale)):.0f}"


def wgpu(sizes):
    from denoise_kernels.webgpu.backend import WebGpuBackend

    gpu = discovery.gpu_named("gpu")
    heading(f"{gpu.name} ({gpu.details})", "Model", "Size", "On the GPU ms", "numpy to numpy ms", "dB")
    submit = WebGpuBackend.submit
    for model, options in MODELS.items():
        for size in sizes:
            images = render(SIZES[size])
            with denoise.Denoiser(device="gpu", **options) as d:
                whole = partial(d, *images, out=d(*images))
                with mock.patch.object(WebGpuBackend, "submit", autospec=True, side_effect=submit) as recorded:
                    whole()

                def replay(calls=recorded.call_args_list):
                    """The frame's dispatches, without its transfers."""
                    for call in calls:
                        submit(*call.args[:2])
                    calls[0].args[0].device.queue.on_submitted_work_done_sync()

                times = race([replay, whole], BUDGET_S)
                row(model, size, *(f"{seconds * 1e3:.2f}" for seconds in times), agreement(whole(), images, options))


class OnCard:
    """A CUDA array as PyTorch or CuPy would export it."""

    def __init__(self, card, image):
        from denoise_kernels.cuda.arrays import CudaImage

        with card.current():
            self.memory = card.allocate(image.nbytes)
        self.image = CudaImage(card, self.memory.handle, image.shape, image.dtype, None, self.memory)
        self.copy("HtoD", self.image.address, image.ctypes.data)

    def copy(self, direction, target, source):
        card = self.image.card
        with card.current():
            getattr(card.driver, f"Memcpy{direction}Async_v2")(target, source, self.memory.size_bytes, card.stream)
            card.wait()

    def __dlpack_device__(self):
        return 2, self.image.card.ordinal

    def __dlpack__(self, stream):
        return self.image._layout.__dlpack__()


def cuda(sizes):
    from denoise_kernels.cuda.card import Card

    gpu, card, oidn = discovery.cuda_gpu(0), discovery.cuda_cards()[0], peer.Oidn(device=peer.CUDA)
    on_card = "OIDN ms", "Ours ms", "Speed-up", "`exact` ms", "Speed-up", "Plain kernels"
    columns = *on_card, "OIDN with host copies ms", "Ours ms", "Speed-up", "dB"
    heading(f"{gpu.name} ({gpu.details})", "Model", "Size", *columns)
    for model, options in MODELS.items():
        for size in sizes:
            images = render(SIZES[size])
            out = np.empty_like(images[0])
            *inputs, result = resident = [OnCard(card, image) for image in (*images, out)]
            with (
                peer.Filter(oidn, *images, addresses=[it.image.address for it in resident], **options) as theirs,
                denoise.Denoiser(device="cuda", **options) as default,
                denoise.Denoiser(device="cuda", exact=True, **options) as best,
                denoise.Denoiser(device="cuda", exact=True, **options) as plain,
            ):
                with mock.patch.object(Card, "family", card.family._replace(rings=False)):
                    plain(*inputs, out=result)

                def theirs_from_host(images=images, inputs=inputs, result=result, out=out):
                    for image, twin in zip(images, inputs, strict=True):
                        twin.copy("HtoD", twin.image.address, image.ctypes.data)
                    theirs()
                    result.copy("DtoH", out.ctypes.data, result.image.address)

                calls = (partial(d, *inputs, out=result) for d in (default, best, plain))
                base, ours, exact, slower = race([theirs, *calls], BUDGET_S)
                host_base, host = race([theirs_from_host, partial(default, *images, out=out)], BUDGET_S)
                best(*images, out=out)
            on_card = base * 1e3, ours * 1e3, base / ours, exact * 1e3, base / exact, base / slower
            cells = (f"{value:.2f}" for value in (*on_card, host_base * 1e3, host * 1e3, host_base / host))
            row(model, size, *cells, agreement(out, images, options))
    heading("Start-up", "What", "s")
    row(
        "From process start to a first 1080p image",
        f"{race_processes([(sys.executable, '-c', FIRST_IMAGE)])[0][0]:.2f}",
    )


if __name__ == "__main__":
    if sys.argv[1:2] not in (["wgpu"], ["cuda"]) or not SIZES.keys() >= {*sys.argv[2:]}:
        sys.exit(f"{__doc__}\nSizes: {', '.join(SIZES)}")
    with workspace():
        globals()[sys.argv[1]](sys.argv[2:] or ["720p", "1080p", "4K"])
