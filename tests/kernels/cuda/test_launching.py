"""Planning, launching, memory, CUDA arrays and the choice of device, on the simulated driver."""

import ctypes
import gc
import shutil
import sys
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

import denoise
from denoise.devices import discovery, self_test
from denoise.models.choice import Models
from denoise.options import Options
from denoise.pipeline.turns import TURNS
from denoise_kernels.cuda import arrays, card, driver, planner, staging
from denoise_weights import store, tza
from support import SAMPLES, cycles_render, display_psnr


class Foreign:
    """Another library's CUDA array, exported through numpy's own DLPack code."""

    library = None

    def __init__(self, values, view=np.s_[...], ordinal=0):
        whole = self.library.allocate(values.nbytes).view(values.dtype).reshape(values.shape)
        whole[...] = values
        self.values, self.ordinal, self.streams = whole[view], ordinal, []

    def __dlpack_device__(self):
        return 2, self.ordinal

    def __dlpack__(self, stream):
        self.streams.append(stream)
        return self.values.__dlpack__()


Foreign.__module__ = "foreign"


@pytest.fixture
def foreign(simulate, monkeypatch):
    monkeypatch.setattr(Foreign, "library", simulate(cards=2))
    module = SimpleNamespace(empty_like=lambda like: Foreign(np.empty_like(like.values), ordinal=like.ordinal))
    monkeypatch.setitem(sys.modules, "foreign", module)
    return Foreign.library


def crop(height=9, width=14, corner=40):
    return [image[corner : corner + height, corner : corner + width] for image in cycles_render()]


def on_cpu(*images, **options):
    return denoise.denoise(*images, device="cpu", quality="fast", **options)


def idle(library):
    library.execute = False
    return library


@pytest.mark.parametrize("capability", [80, 89, 90, 120])
@pytest.mark.parametrize("options", [{"quality": "fast"}, {}, {"quality": "high", "guides": "prefilter"}])
def test_launches_match_the_compiled_kernels_and_replay_as_a_graph(simulate, capability, options):
    library = idle(simulate(capability=capability))
    with denoise.Denoiser(device="cuda", exact=True, **options) as cuda:
        for size in (1, 1), (99, 176):
            cuda(*crop(*size, corner=0))
        assert ("conv_ring" in library.calls) == (capability == 90)
        library.calls.clear()
        cuda(*cycles_render())
        steps, calls = cuda.steps(np.dtype(np.float32), 2), list(library.calls)
    assert calls.count("GraphLaunch") == len(steps)
    assert not [after for call, after in pairwise(calls) if call == "LaunchKernelEx" and after.startswith("conv")]
    assert sum(call.startswith("conv") for call in calls) == sum(len(it.model.network.parameters) for it in steps)
    assert not {"ModuleLoadData", "GraphCreate", "MemAlloc_v2"} & {*calls}


def test_no_stream_is_captured_since_that_would_fail_other_threads(simulate):
    library = idle(simulate(capability=90))
    denoise.Denoiser(device="cuda", quality="fast", exact=True)(crop()[0])
    assert "GraphAddDependencies_v2" in library.calls and not [call for call in library.calls if "Capture" in call]
    assert ctypes.sizeof(driver.KernelNode) == 72 and driver.KernelNode.parameters.offset == 40


def test_the_draft_model_takes_plain_kernels_on_hopper(simulate):
    library = simulate(capability=90)
    library.execute = {"measure_bins", "reduce_bins"}
    denoise.Denoiser(device="cuda", quality="draft")(crop()[0])
    assert "GraphLaunch" in library.calls and "conv_ring" not in library.calls


def test_tensors_alive_together_do_not_overlap():
    graph = Models(Options(quality="high")).official("hdr", 2, True).network.graph
    tensors, size_bytes = planner.place_tensors(graph, 48, 80)
    starts = {name: 2 * tensor.address - tensor.placed(tensor.address).address for name, tensor in tensors.items()}
    assert max(starts[name] + tensors[name].size_bytes for name in tensors) <= size_bytes
    for (_, first), (step, second) in combinations(enumerate(graph.nodes), 2):
        a, b = first.name, second.name
        if starts[a] < starts[b] + tensors[b].size_bytes and starts[b] < starts[a] + tensors[a].size_bytes:
            assert tensors[a] == tensors[b] and graph.nodes.index(graph.readers(a)[-1]) < step


def test_closing_frees_everything(simulate):
    library = idle(simulate())
    with denoise.Denoiser(device="cuda", quality="fast", exact=True) as cuda:
        for width in range(1, 400, 16):
            cuda(np.ones((20, width), np.float32))
        assert library.memory and library.retained == [1]
    assert not library.memory and library.retained == [0]
    for made, released in ("StreamCreate", "StreamDestroy_v2"), ("ModuleLoadData", "ModuleUnload"):
        assert library.calls.count(made) == library.calls.count(released)


def test_a_card_stays_open_for_its_last_user_and_can_be_opened_again(simulate):
    library, color = idle(simulate()), crop()[0]
    for _ in range(2):
        with denoise.Denoiser(device="cuda", quality="fast", exact=True) as first:
            with denoise.Denoiser(device="cuda", quality="fast", exact=True) as second:
                first(color), second(color)
            assert library.retained == [1]
            first(color)
        assert library.retained == [0]


def test_a_full_card_says_so(simulate):
    library = simulate()
    library.free_bytes = 1_000_000
    with pytest.raises(denoise.DeviceError, match="is full"):
        denoise.Denoiser(device="cuda", quality="fast")(crop()[0])
    assert library.retained == [0]


def test_a_pytorch_tensor_is_exported_on_its_own_card(foreign, monkeypatch):
    current = [0]

    @contextmanager
    def device(ordinal):
        current.append(ordinal)
        yield
        current.pop()

    def export(tensor, stream):
        if tensor.ordinal != current[-1]:
            raise BufferError("Can't export tensors on a different CUDA device index")
        return tensor.values.__dlpack__()

    monkeypatch.setattr(Foreign, "__dlpack__", export)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(Tensor=Foreign, cuda=SimpleNamespace(device=device)))
    idle(foreign)
    assert denoise.Denoiser(quality="fast", exact=True)(Foreign(crop()[0], ordinal=1)).ordinal == 1
    assert current == [0]


def test_host_layouts_travel_in_pieces(simulate, monkeypatch):
    simulate()
    monkeypatch.setattr(staging, "PIECE_BYTES", 400)
    color, albedo, normal = crop()
    images = np.dstack([color, color[..., :1]]).astype(np.float16)[::-1], albedo[::-1, :, 0], normal[::-1]
    out = np.empty((4, *color.shape[:2]), np.float16).transpose(1, 2, 0)
    denoise.Denoiser(device="cuda", quality="fast", exact=True)(*images, out=out)
    assert display_psnr(out, on_cpu(*images, exact=True)) > 60


def test_cuda_arrays_stay_on_their_card(foreign):
    color, albedo, normal = crop()
    rgba = np.dstack([color, albedo[..., :1]])
    given = [Foreign(image, ordinal=1) for image in (rgba, albedo, normal)]
    result = (denoiser := denoise.Denoiser(quality="fast", exact=True))(*given)
    assert isinstance(result, Foreign) and display_psnr(result.values, on_cpu(rgba, albedo, normal, exact=True)) > 60
    np.testing.assert_array_equal(result.values[..., 3], rgba[..., 3])
    assert "MemcpyDtoHAsync_v2" not in foreign.calls and "context 0" not in foreign.calls
    assert all(array.streams == [card.cards()[1].stream] for array in (*given, result))
    assert foreign.calls[::-1].index("StreamSynchronize") < foreign.calls[::-1].index("decode")
    denoiser.close()
    gc.collect()
    assert foreign.retained == [0, 0]


def test_cuda_arrays_in_place_with_strides_and_a_judged_guide(foreign):
    color, albedo, normal = crop()
    joined, notices = Foreign(np.dstack([color, albedo, normal * 0.5 + 0.5])), []
    parts = [Foreign(color) for _ in range(3)]
    for number, part in enumerate(parts):
        part.values = joined.values[..., 3 * number : 3 * number + 3]
    assert denoise.Denoiser(quality="fast")(*parts, out=parts[0], notices=notices) is parts[0]
    assert display_psnr(parts[0].values, on_cpu(color, albedo, normal)) > 55
    assert [notice.code for notice in notices] == ["normal-unsigned"]
    np.testing.assert_array_equal(parts[1].values, albedo)


def test_cuda_arrays_that_cannot_be_used(foreign):
    color = crop()[0]
    for images, options, words in (
        ([Foreign(color), color], {}, "albedo is on the host, but color is on cuda:0"),
        ([Foreign(color), Foreign(color, ordinal=1)], {}, "albedo is on cuda:1"),
        ([Foreign(color)], {"out": np.empty_like(color)}, "out is on the host"),
        ([Foreign(color)], {"device": "cpu"}, "lie on cuda:0"),
        ([Foreign(color)], {"device": "cuda:1"}, "lie on cuda:0"),
        ([Foreign(color.astype(np.int32))], {}, "has type int32"),
    ):
        with pytest.raises(denoise.ImageError, match=words):
            denoise.denoise(*images, **options)
    assert ctypes.sizeof(arrays.DLTensor) == 48


def test_lack_of_memory_shrinks_the_tiles(simulate):
    library, regions = idle(simulate()), []
    library.largest_bytes = 70_000_000
    with denoise.Denoiser(device="cuda", quality="fast", exact=True) as cuda:
        cuda(np.ones((700, 900), np.float32), progress=lambda progress: regions.append(progress.region))
    assert sum(region.area for region in regions if region) == 700 * 900 and regions[-2]


@pytest.mark.slow
def test_a_card_passes_its_check_and_is_not_retried_after_a_kernel_fault(simulate, monkeypatch):
    library, color = simulate(checked=True), crop()[0]
    monkeypatch.setattr(self_test, "CHECK_SIZE", (9, 14))
    with denoise.Denoiser(device="cuda", quality="fast", noise="independent") as cuda:
        assert display_psnr(cuda(color), on_cpu(color, noise="independent")) > 60
        assert library.calls.count("GraphLaunch") == 2
        library.fail["GraphLaunch"] = 700
        with pytest.raises(denoise.DeviceError, match="cuGraphLaunch failed with CUDA_ERROR_SIMULATED"):
            cuda(color)
        assert library.retained == [0]
        library.calls.clear()
        with pytest.raises(denoise.DeviceError, match="restart"):
            cuda(color)
    assert not library.calls


def test_a_card_that_computes_nothing_is_not_trusted(simulate):
    idle(simulate(checked=True))
    with pytest.raises(denoise.DeviceError, match="wrong picture"):
        denoise.Denoiser(device="cuda", quality="fast")(crop()[0])


@pytest.mark.slow
@pytest.mark.parametrize("channels", [16, 24])
def test_other_widths_run_through_wgpu(simulate, channels, monkeypatch):
    if not discovery.wgpu_gpus():
        pytest.skip("wgpu finds no adapter")
    library, notices, tensors = simulate(), [], dict(tza.read(store.obtain("rt_hdr_small.tza"), ""))
    for name, part in ("enc_conv5a.weight", np.s_[:channels]), ("enc_conv5a.bias", np.s_[:channels]):
        tensors[name] = tensors[name][part]
    tensors["enc_conv5b.weight"] = tensors["enc_conv5b.weight"][:, :channels]
    options, gpu = {"weights": tza.write(tensors), "mode": "hdr"}, discovery.wgpu_gpus()[0]
    monkeypatch.setattr(discovery, "wgpu_gpus", lambda: [replace(gpu, software=True)])
    with pytest.raises(denoise.DeviceError, match="wgpu has no GPU"):
        denoise.Denoiser(device="cuda", **options)(crop()[0])
    monkeypatch.setattr(discovery, "wgpu_gpus", lambda: [replace(gpu, software=False)])
    result = denoise.Denoiser(device="cuda", quality="fast", **options)(crop()[0], notices=notices)
    assert display_psnr(result, on_cpu(crop()[0], **options)) > 55
    assert [notice.code for notice in notices] == ["cuda-unsupported"] and "GraphLaunch" not in library.calls


def test_a_batch_uses_every_card(simulate, tmp_path):
    library = idle(simulate(cards=2))
    for number in range(6):
        shutil.copy(SAMPLES / "mitsuba_box.exr", tmp_path / f"shot.{number}.exr")
    assert denoise.denoise_files(tmp_path, tmp_path / "clean", device="cuda", quality="fast", exact=True).ok
    assert {"context 0", "context 1"} <= {*library.calls} and library.calls.count("GraphLaunch") == 6


def test_old_cards_are_named(simulate):
    simulate(capability=75)
    assert "older than Ampere" in discovery.find("cuda")[0].unusable and not discovery.usable_cuda_ordinals()
    with pytest.raises(denoise.DeviceError, match="older than Ampere"):
        denoise.Denoiser(device="cuda")(crop()[0])


def test_without_a_driver(monkeypatch):
    def absent(name):
        raise OSError(name)

    monkeypatch.setattr(driver, "ctypes", SimpleNamespace(CDLL=absent))
    monkeypatch.setattr(driver, "load", driver.load.__wrapped__)
    (entry,) = discovery.find("cuda")
    assert not entry.eligible and "no NVIDIA driver" in entry.unusable
    with pytest.raises(denoise.DeviceError, match="no NVIDIA driver is installed"):
        denoise.Denoiser(device="cuda")(crop()[0])


@pytest.mark.slow
def test_cuda_arrays_are_repaired(foreign):
    color = crop()[0].copy()
    color[3, 4] = np.inf
    result = denoise.Denoiser(quality="fast", wrap="x")(Foreign(color))
    assert display_psnr(result.values, on_cpu(color, wrap="x")) > 55


def test_a_region_and_a_profile(simulate):
    library, color, region = simulate(), crop()[0], np.s_[2:7, 3:12]
    with denoise.Denoiser(device="cuda", quality="fast", exact=True) as cuda:
        assert display_psnr(cuda(color, region=region), on_cpu(color, region=region, exact=True)) > 60
        library.execute = False
        assert len(cuda.profile(color)) == 16


@pytest.mark.slow
def test_cuda_arrays_are_turned(foreign, monkeypatch):
    monkeypatch.setattr("denoise.pipeline.call.turns_for", lambda _: TURNS[:2])  # The large model would be slow here.
    images = crop()
    result = denoise.Denoiser(quality="fast")(*map(Foreign, images))
    assert display_psnr(result.values, on_cpu(*images)) > 55
