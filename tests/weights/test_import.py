"""Taking official files from folders and from the libraries that embed them."""

import hashlib

import pytest

import peer
from denoise_weights import tza
from denoise_weights.catalogue import OFFICIAL
from denoise_weights.errors import BadWeights
from denoise_weights.extract import import_weights
from networks import tiny_weights

HDR, LDR = "rt_hdr_small.tza", "rt_ldr_small.tza"
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"


def test_intels_library_holds_all_23(cached):
    assert len(import_weights(peer.ROOT)) == 23
    found = {
        path.name: (path.stat().st_size, hashlib.sha256(path.read_bytes()).hexdigest()) for path in cached.iterdir()
    }
    assert found == {name: (size_bytes, digest) for name, size_bytes, digest in OFFICIAL.values()}


@pytest.mark.parametrize("name", ["OpenImageDenoise_core.dll", "libOpenImageDenoise_core.2.5.1.dylib"])
def test_a_library_deep_in_a_programs_folder(tmp_path, cached, official, name):
    library = tmp_path / "blender" / "lib" / name
    library.parent.mkdir(parents=True)
    library.write_bytes(b"MZ" + tza.SIGNATURE * 3 + official(HDR) + official(LDR) + official("rt_alb.tza")[:-1])
    assert import_weights(tmp_path / "blender") == import_weights(library) == [HDR, LDR]
    assert (cached / LDR).read_bytes() == official(LDR)


def test_a_folder_gives_its_sound_files_whatever_lies_beside_them(tmp_path, cached, official):
    files = {
        "renamed.TZA": official(HDR),
        LDR: official(LDR)[1:],
        "a.tza": POINTER,
        "b.tza": b"",
        "c.tza": tiny_weights(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert import_weights(tmp_path) == [path.name for path in cached.iterdir()] == [HDR]


@pytest.mark.parametrize(("data", "complaint"), [(POINTER, "git lfs pull"), (b"", "holds none"), (b"x", "holds none")])
def test_nothing_to_import(tmp_path, cached, data, complaint):
    (tmp_path / HDR).write_bytes(data)
    for path in (tmp_path, tmp_path / HDR):
        with pytest.raises(BadWeights, match=complaint):
            import_weights(path)
    assert not cached.exists()


def test_a_path_that_does_not_exist(tmp_path):
    with pytest.raises(BadWeights, match=r"cannot read .*absent"):
        import_weights(tmp_path / "absent")


def test_a_cache_that_cannot_be_written(cache, cached):
    cached.parent.touch()
    with pytest.raises(BadWeights, match="Set DENOISE_CACHE"):
        import_weights(cache / "weights" / HDR)
