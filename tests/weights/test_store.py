"""Where official files are looked for, and how they are downloaded."""

import numpy as np
import pytest

from denoise import Denoiser, WeightsError, WeightsUnavailable
from denoise_weights import catalogue, store
from denoise_weights.errors import BadWeights, Unobtainable

NAME = "rt_hdr_small.tza"


def put(folder, data):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / NAME).write_bytes(data)
    return folder / NAME


def run(**options):
    with Denoiser(device="cpu", quality="fast", **options) as denoiser:
        return denoiser(np.ones((4, 4)))


def test_the_option_comes_before_the_variable_and_both_before_the_cache(monkeypatch, tmp_path, cached, official):
    assert store.find(NAME) is None
    in_cache, by_variable, by_option = (put(f, official(NAME)) for f in (cached, tmp_path / "a", tmp_path / "b"))
    assert store.find(NAME) == (in_cache, official(NAME))
    monkeypatch.setenv("DENOISE_WEIGHTS", str(by_variable.parent))
    assert store.find(NAME)[0] == by_variable
    assert store.find(NAME, by_option.parent)[0] == by_option
    by_variable.unlink(), by_option.unlink()
    assert store.find(NAME)[0] == store.find(NAME, by_option.parent)[0] == in_cache


def test_a_folder_serves_the_library_without_a_cache(tmp_path, cached, official):
    assert run(weights=put(tmp_path / "mine", official(NAME)).parent).shape == (4, 4)
    assert not cached.exists()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda data: data[:-1], "SHA-256"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "SHA-256"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    ],
)
def test_a_bad_file_in_the_users_folder_is_an_error(tmp_path, official, change, complaint):
    path = put(tmp_path, change(official(NAME)))
    for weights in (path, path.parent):
        with pytest.raises(WeightsError, match=complaint):
            run(weights=weights)


def test_one_official_file_cannot_stand_in_for_another(tmp_path, official):
    with pytest.raises(WeightsError, match="is not the official"):
        run(weights=put(tmp_path, official("rt_ldr_small.tza")).parent)


@pytest.mark.parametrize("name", ["absent", "n" * 5000], ids=["absent", "too long"])
def test_a_variable_that_names_no_folder(monkeypatch, tmp_path, name):
    monkeypatch.setenv("DENOISE_WEIGHTS", str(tmp_path / name))
    with pytest.raises(WeightsError, match=r"DENOISE_WEIGHTS is .* not a folder"):
        run()


def test_an_oversized_file_is_not_read(monkeypatch, tmp_path):
    monkeypatch.setattr(store.tza, "MAX_BYTES", 10)
    with pytest.raises(BadWeights, match="larger than"):
        store.read_file(put(tmp_path, bytes(11)))


@pytest.mark.parametrize("setting", ["1", "true", "YES"])
def test_offline_asks_no_server_and_lists_the_ways(monkeypatch, server, setting):
    monkeypatch.setenv("DENOISE_OFFLINE", setting)
    with pytest.raises(WeightsUnavailable, match="is missing, and DENOISE_OFFLINE forbids") as caught:
        run()
    assert all(way in str(caught.value) for way in ("weights fetch", "weights import", "DENOISE_WEIGHTS"))
    assert server.asked == []


def test_only_the_needed_file_is_downloaded_once_with_progress(server, cached, official):
    reports = []
    for _ in range(2):
        run(download_progress=lambda *report: reports.append(report))
    size = len(official(NAME))
    assert server.asked == [NAME]
    assert len(reports) > 1 and reports == sorted(reports) and reports[-1] == (NAME, size, size)
    assert [path.read_bytes() for path in cached.iterdir()] == [official(NAME)]


def test_a_damaged_cache_is_named_offline_and_repaired_online(monkeypatch, server, cached, official):
    path = put(cached, official(NAME)[:1000])
    with monkeypatch.context() as patch, pytest.raises(Unobtainable, match="is damaged"):
        patch.setenv("DENOISE_OFFLINE", "1")
        store.obtain(NAME)
    assert store.obtain(NAME) == path.read_bytes() == official(NAME)


@pytest.mark.parametrize(
    ("fault", "value", "complaint"),
    [
        ("status", 404, "status 404"),
        ("status", 503, "status 503"),
        ("change", lambda body: body[::-1], "another SHA-256"),
        ("change", lambda body: body + b"\0", "another SHA-256"),
        ("change", lambda body: b"", "another SHA-256"),
        ("cut_after", 200_000, "downloading it failed"),
    ],
)
def test_a_failed_download_leaves_nothing(server, cached, fault, value, complaint):
    setattr(server, fault, value)
    with pytest.raises(WeightsUnavailable, match=complaint):
        run()
    assert not cached.exists()


def test_missing_certificates_are_a_failed_download(monkeypatch, tmp_path, server):
    monkeypatch.setattr(catalogue, "ADDRESS", catalogue.ADDRESS.replace("http:", "https:"))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "absent.pem"))
    with pytest.raises(WeightsUnavailable, match=r"downloading it failed .*absent\.pem"):
        run()


def test_an_interrupted_download_leaves_nothing(server, cached):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.obtain(NAME, progress=interrupt)
    assert not cached.exists()


def test_a_download_serves_even_if_the_cache_cannot_be_written(server, cached):
    cached.parent.touch()  # unlike permissions, a file in the way also stops root
    assert run().shape == (4, 4)
