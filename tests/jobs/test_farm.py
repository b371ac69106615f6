"""`scheduler`, on a real Dask cluster of two worker processes that listens only on 127.0.0.1."""

import shutil
import socket
import sys
from functools import partial
from pathlib import Path

import pytest
from distributed import Client, Future, KilledWorker, LocalCluster

from denoise import DenoiseError, DeviceError, denoise_files
from denoise.jobs import dask
from jobs.pass_sets import write_set
from jobs.shots import images, partials, render, shot, statuses, tally
from support import SAMPLES

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}


def local_cluster(workers):
    return LocalCluster(n_workers=workers, threads_per_worker=2, worker_dashboard_address="127.0.0.1:0", **LOOPBACK)


@pytest.fixture(scope="module")
def cluster(cache, tmp_path_factory):
    """Its working folder is not the tests'."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("workers"))
        started = local_cluster(2)
    with started, Client(started, set_as_default=False) as client:
        yield client


def test_it_gives_the_local_result_from_relative_paths_with_one_denoiser_a_worker(cluster, cache, capfd):
    def count_denoisers():
        import time

        from denoise import Denoiser

        def counted(self, start=Denoiser.__init__, **options):
            Denoiser.made.append(self)
            time.sleep(0.1)  # room for the worker's other thread to make one too
            start(self, **options)

        Denoiser.made, Denoiser.__init__ = [], counted

    for seed, path in enumerate(shot(frames=range(12))):
        render(f"guides/flat.{seed}.exr", seed, "albedo")
        render(path.with_name(path.name.replace("shot", "shot.normal")), seed, "normal")
    Path("in/shot.0003.exr").write_text("the renderer crashed here")
    shutil.copy(cache / "weights/rt_hdr_alb_nrm.tza", "mine.tza")
    options = {"albedo": "guides/flat.#.exr", "weights": "mine.tza"}
    cluster.run(count_denoisers)
    report = denoise_files("in", "out", scheduler=cluster.scheduler.address, **options)
    assert capfd.readouterr() == ("", "")
    assert statuses(report) == statuses(denoise_files("in", "local", **options))
    assert tally(report) == {"done": 11, "failed": 1, "ignored": 12}
    assert report.files[0].output == Path("out/shot.0000.exr")
    assert images("out") == images("local")
    assert set(cluster.run(lambda: len(sys.modules["denoise"].Denoiser.made)).values()) == {1}
    assert tally(denoise_files("in", "out", **options))["skipped"] == 11


def test_workers_killed_before_and_after_an_output_takes_its_place(cluster):
    def arm(folder):
        """Each fuse kills one worker, once."""
        import os
        from contextlib import suppress
        from pathlib import Path

        import psutil

        def blow(name):
            with suppress(FileNotFoundError):
                Path(folder, name).unlink()
                psutil.Process().kill()

        def replace(source, target, replace=os.replace):
            blow(f"{Path(target).name}.before")
            replace(source, target)
            blow(f"{Path(target).name}.after")

        os.replace = replace

    shot(frames=range(12))
    denoise_files("in", "once")
    fuses = [Path("shot.0004.exr.before"), Path("shot.0007.exr.after")]
    for fuse in fuses:
        fuse.touch()
    cluster.register_worker_callbacks(partial(arm, str(Path.cwd())))
    report = denoise_files("in", "in", overwrite=True, scheduler=cluster.scheduler.address)
    assert not any(fuse.exists() for fuse in fuses)
    assert tally(report) == {"done": 12}
    assert images("in") == images("once") and not partials()


@pytest.mark.parametrize("temporal", [False, True])
def test_a_file_that_kills_every_worker_fails_alone(cluster, monkeypatch, temporal):
    def result(future, original=Future.result):
        reports = original(future)
        if any(report.input.name == "shot.0002.exr" for report in reports):
            raise KilledWorker("task", None, 3)
        return reports

    shot(frames=range(1, 7))
    monkeypatch.setattr(Future, "result", result)
    report = denoise_files("in", "out", scheduler=cluster.scheduler.address, temporal=temporal)
    assert list(statuses(report).values()) == ["done", "failed", *["done"] * 4]


def test_an_unexpected_error_on_a_worker_fails_one_file(cluster):
    def arm():
        from denoise.jobs.file import FileJob

        def encode(job, encode=FileJob.encode):
            return 1 / 0 if job.output.name == "faulty.exr" else encode(job)

        FileJob.encode = encode

    shot(), render("in/faulty.exr")
    cluster.run(arm)
    report = denoise_files("in", "out", scheduler=cluster.scheduler.address)
    assert tally(report) == {"failed": 1, "done": 3} and "ZeroDivisionError" in report.files[0].reason


def test_a_watch_runs_on_it(cluster):
    shot()
    denoise_files("in", "out", frames="1")
    report = denoise_files("in", "out", watch=True, frames="1-3", scheduler=cluster.scheduler.address)
    assert tally(report) == {"skipped": 1, "done": 2}


def test_a_scheduler_that_goes_away(monkeypatch):
    shot()
    monkeypatch.setattr(dask, "CONNECT_TIMEOUT_S", 1)
    with local_cluster(0) as idle, pytest.raises(DeviceError, match="went away"):
        ticks = iter(range(5))  # three files are reviewed before any is sent

        def close_it(_):
            if next(ticks, None) == 4:
                idle.close()

        denoise_files("in", "out", scheduler=idle.scheduler_address, progress=close_it)


def test_an_unreachable_scheduler(monkeypatch):
    shot()
    monkeypatch.setattr(dask, "CONNECT_TIMEOUT_S", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(DeviceError, match=f"cannot reach the Dask scheduler at {address}"):
            denoise_files("in", "out", scheduler=address)
        assert denoise_files("in", "out", scheduler=address, dry_run=True).ok
    assert not Path("out").exists()


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(DenoiseError, match="`farm` extra"):
        denoise_files("in", "out", scheduler="unused")


def test_blended_frames_are_those_of_a_local_run(cluster):
    shutil.copytree(SAMPLES / "yard", "in")
    assert tally(denoise_files("in", "out", temporal=True, scheduler=cluster.scheduler.address)) == {"done": 8}
    denoise_files("in", "local", temporal=True)
    assert images("out") == images("local")


def test_sets_of_pass_files_give_the_local_result(cluster):
    write_set(frames=(1, 2))
    options = {"passes": True, "temporal": True, "quality": "fast"}
    report = denoise_files("in", "out", scheduler=cluster.scheduler.address, **options)
    assert denoise_files("in", "local", **options).ok and images("out") == images("local")
    assert {it for file in report.files for it in file.pass_outputs} > {Path("out/Emission0002.exr")}
