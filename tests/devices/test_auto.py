"""How `auto` takes up a GPU, and how it survives one that aborts, hangs or computes nonsense."""

import os
import time

import numpy as np
import pytest

import denoise
from denoise.devices import automatic, discovery, history, listing, self_test, standby
from denoise.devices.worker import process, remote, shared
from gpu_support import check_surveys, settle
from support import cycles_render, display_psnr
from systems import WINDOWS

OPTIONS = {"quality": "draft"}


def color():
    return cycles_render()[0][40:56, 60:100]


def on_cpu(*images, **options):
    return denoise.denoise(*images, device="cpu", **OPTIONS, **options)


def started(**options):
    """A denoiser that has denoised one frame, and has finished starting a GPU."""
    auto, notices = denoise.Denoiser(**OPTIONS, **options), []
    auto(color(), notices=notices)
    settle(auto)
    return auto, notices


def failures(notices):
    return [notice.message for notice in notices if notice.code == "gpu-failed"]


def one_run():
    """The failures of a short-lived denoiser, whose picture must be right whatever happens."""
    auto, notices = started()
    with auto:
        for _ in range(2):
            np.testing.assert_array_equal(auto(color(), notices=notices), on_cpu(color()))
            settle(auto)
    return failures(notices)


def test_calls_do_not_wait_for_a_gpu_to_start(machine):
    machine.plan(check="hold")
    with denoise.Denoiser(**OPTIONS) as auto:
        auto(color())
        machine.until(lambda: machine.reached("check"))
        np.testing.assert_array_equal(auto(color()), on_cpu(color()))
        assert not machine.reached("frame")
        machine.plan()
        settle(auto)
        np.testing.assert_array_equal(auto(color()), on_cpu(color()))
        assert machine.reached("frame") == ["gpu:0"]


def test_a_gpu_takes_over_in_the_middle_of_a_frame(machine):
    machine.plan(check="hold")
    regions = []

    def progress(at):
        if at.region:
            regions.append(at.region)
            machine.plan()
            settle(auto)

    with denoise.Denoiser(**OPTIONS, tile_size=16, noise="independent") as auto:
        result = auto(color(), progress=progress)
    np.testing.assert_array_equal(result, on_cpu(color(), noise="independent"))
    assert len(regions) == 3 and len(machine.reached("frame")) == 2


def test_no_gpu_is_looked_for_until_the_work_would_repay_it(machine, monkeypatch):
    work = denoise.Denoiser(**OPTIONS).steps(color().dtype, 0)[0].model.network.graph.work(*color().shape[:2])
    monkeypatch.setattr(automatic, "GPU_STARTUP_S", 2)
    monkeypatch.setattr(automatic, "cpu_work_per_s", lambda _: work / 0.9)
    with denoise.Denoiser(**OPTIONS, noise="independent") as auto:
        for looked in False, False, True:
            auto(color())
            settle(auto)
            assert bool(machine.log) == looked
    with denoise.Denoiser(**OPTIONS, noise="independent") as auto:
        auto.expect(3)
        auto(color())
        settle(auto)
    assert len(machine.reached("find")) == 2


def test_a_machine_without_a_gpu_starts_no_process(machine, monkeypatch):
    (machine.folder / "dev/dri/renderD128").unlink()
    monkeypatch.setattr(process, "_spawn", lambda _: pytest.fail("a worker was started"))
    assert not one_run() and discovery.spread("auto", 100) == ["auto"]


def test_software_is_never_taken_nor_looked_at_again(machine):
    machine.plan(software=True)
    assert not one_run() and not one_run()
    assert [stage for _, stage, _ in machine.log] == ["find"]


def test_a_gpu_that_the_copies_make_slower_than_the_cpu_is_let_go(machine, monkeypatch):
    graph, copy = denoise.Denoiser(**OPTIONS).steps(color().dtype, 0)[0].model.network.graph, remote.copy_pixels
    monkeypatch.setattr(standby, "cpu_work_per_s", lambda _: graph.work(*self_test.TIMING_SIZE) / 0.1)
    monkeypatch.setattr(remote, "copy_pixels", lambda *images: (time.sleep(0.06), copy(*images)))
    for _ in range(2):
        with started()[0] as auto:
            assert not machine.workers
            auto(color())
    assert len(machine.reached("open")) == 1 and not machine.reached("frame")


@pytest.mark.parametrize("stage", ["find", "open", "check", "frame", "tile"])
def test_an_abort_is_survived_and_remembered(machine, stage):
    machine.plan(**{stage: "abort"})
    (first,), (second,) = one_run(), one_run()
    assert ("died (status" if WINDOWS else "died (Abort") in first and "in an earlier run" in second
    assert len(machine.reached(stage)) == 1


@pytest.mark.parametrize(
    ("stage", "limit", "api"),
    [
        ("find", "FIND_LIMIT_S", ""),
        ("check", "CHECK_LIMIT_S", ""),
        ("open", "DIRECT3D_LIMIT_S", "D3D12"),
        ("frame", "FRAME_LIMIT_S", ""),
    ],
)
def test_a_hang_is_ended(machine, monkeypatch, stage, limit, api):
    machine.plan(**{stage: "hold"}, api=api)
    monkeypatch.setattr(remote, limit, 1)
    (failure,) = one_run()
    assert "no answer within 1 s" in failure


def test_a_failure_is_tried_again_after_a_driver_update_or_a_day(machine, cache):
    machine.plan(check="abort")
    assert one_run() and "not by auto for now" in listing.list_devices()[-1].use
    machine.plan(check="abort", details="version 2")
    assert "earlier" not in one_run()[0]
    machine.plan(details="version 2")
    for path in cache.glob("devices/*/*"):
        os.utime(path, (0, time.time() - history.FAILURE_LIFETIME_S))
    assert not one_run() and machine.reached("frame")


def test_an_update_of_the_nvidia_driver_is_seen_though_cuda_keeps_its_version(machine):
    machine.add_cuda("570.1")
    machine.plan(devices=["cuda:0"], check="wrong")
    assert "wrong picture" in one_run()[0]
    machine.plan(devices=["cuda:0"])
    assert "wrong picture" in one_run()[0] and "wrong picture" in listing.list_devices()[1].use
    assert len(machine.reached("check")) == 1 and not machine.reached("frame")
    machine.add_cuda("570.2")
    assert not one_run() and machine.reached("frame")


@pytest.mark.parametrize(
    ("fault", "code"), [({"frame": "raise"}, "gpu-failed"), ({"check": "unsupported"}, "cuda-unsupported")]
)
def test_cuda_comes_first_and_wgpu_next(machine, fault, code):
    machine.add_cuda()
    machine.plan(devices=["cuda:0", "cuda:1", "gpu:0"], only="cuda", **fault)
    auto, notices = started(device="auto:1")
    with auto:
        for _ in range(5):
            auto(color(), notices=notices)
            settle(auto)
        assert len(machine.workers) == 1
    assert machine.reached("open")[0] == "cuda:1" and machine.reached("frame")[-1] == "gpu:0"
    assert code in {notice.code for notice in notices}


def test_a_full_gpu_is_tried_again_later(machine, monkeypatch):
    machine.plan(open="full")
    monkeypatch.setattr(standby, "FULL_RETRY_S", 0)
    auto, notices = started(noise="independent")
    with auto:
        machine.plan()
        for _ in range(2):
            auto(color(), notices=notices)
            settle(auto)
    assert len(failures(notices)) == 1 and machine.reached("frame")


def test_cancelling_does_not_wait_for_the_gpu(machine):
    auto, notices = started()
    with auto:
        machine.plan(frame="hold")
        with pytest.raises(denoise.Cancelled):
            auto(color(), progress=lambda _: not machine.reached("frame"))
        assert not machine.reached("tile")
        machine.plan()
        np.testing.assert_array_equal(auto(color()[::-1], notices=notices), on_cpu(color()[::-1]))
    assert not failures(notices) and len(machine.reached("frame")) == 2 and len(machine.reached("tile")) == 1


@pytest.mark.parametrize("wrap", [None, "x", "xy"])
def test_frames_cross_in_pieces_and_come_back_without_seams(machine, monkeypatch, wrap):
    monkeypatch.setattr(remote, "SHARED_BYTES", 2_500_000)
    color, albedo, normal = (np.tile(image, (3, 3, 1))[:291, :403] for image in cycles_render())
    images, sizes, reserve = (color[::-1], albedo[..., 0].astype(np.float16), normal), [], shared.SharedMemory.reserve

    def reserved(memory, layouts):
        sizes.append(sum(layout.size_bytes for layout in layouts))
        return reserve(memory, layouts)

    monkeypatch.setattr(shared.SharedMemory, "reserve", reserved)
    with denoise.Denoiser(**OPTIONS, wrap=wrap, noise="independent") as auto:
        auto(*(image[:40, :40] for image in images))
        settle(auto)
        for region in None, np.s_[205:290, 3:50]:
            before, expected = (
                len(machine.reached("frame")),
                on_cpu(*images, region=region, wrap=wrap, noise="independent"),
            )
            np.testing.assert_allclose(auto(*images, region=region), expected, rtol=1e-4, atol=1e-6)
            assert len(machine.reached("frame")) - before >= (1 if region else 2)
        assert len(auto.profile(*(image[:40, :40] for image in images))) > 1
    assert max(sizes) <= 2_500_000 + 4 * shared.HEADER_BYTES


def test_the_survey_is_returned_and_can_stop_the_frame(machine):
    with denoise.Denoiser(**OPTIONS) as auto:
        for _ in range(2):
            check_surveys(lambda *arguments: auto._devices.run(*arguments, []))
            settle(auto)
    assert machine.reached("frame")


def test_wgpu_runs_in_the_worker(machine, monkeypatch):
    if not discovery.wgpu_gpus():
        pytest.skip("wgpu finds no adapter")
    machine.plan(real=True)
    auto, notices = started()
    with auto:
        result = auto(color(), notices=notices)
    assert not failures(notices) and not np.array_equal(result, on_cpu(color()))
    assert display_psnr(result, on_cpu(color())) > 55


def test_listing_and_spreading_survive_an_abort(machine):
    machine.add_cuda()
    machine.plan(devices=["cuda:0", "cuda:1", "gpu:0"])
    assert discovery.spread("auto", 16) == ["auto:0", "auto:1"]
    machine.plan(find="abort", only="cuda")
    assert discovery.spread("auto", 16) == discovery.spread("auto", 16) == ["auto"]
    assert len(machine.reached("find")) == 2
    _, cuda, gpu = listing.list_devices()
    assert "died" in cuda.use and not cuda.candidate and gpu.candidate
