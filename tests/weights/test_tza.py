"""The .tza reader and writer."""

import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from denoise import Denoiser, WeightsError
from denoise_weights import tza
from denoise_weights.errors import BadWeights
from networks import noise, tiny_weights

shapes = st.sampled_from([1, 4]).flatmap(
    lambda rank: array_shapes(min_dims=rank, max_dims=rank, min_side=0, max_side=3)
)


def entry(name=b"b", shape=(2,), layout=b"x", letter=b"f", offset=12):
    dimensions = struct.pack(f"<B{len(shape)}I", len(shape), *shape)
    return struct.pack("<H", len(name)) + name + dimensions + layout + letter + struct.pack("<Q", offset)


def archive(*entries, start=b"\xd7\x41\x02\x00", table_offset=20, count=None):
    return start + struct.pack("<QffI", table_offset, 1.5, -2, count or len(entries)) + b"".join(entries)


def test_a_file_made_from_the_formats_description():
    tensors = tza.read(archive(entry(), entry(b"w", (1, 1, 1, 1), b"oihw", b"h", 18)), "test")
    assert {name: tensor.tolist() for name, tensor in tensors.items()} == {"b": [1.5, -2], "w": [[[[-2]]]]}


@given(st.dictionaries(st.text(max_size=9), arrays(st.sampled_from([np.float16, np.float32]), shapes), max_size=4))
def test_round_trip(tensors):
    def described(tensors):
        return [(name, tensor.dtype, tensor.shape, tensor.tobytes()) for name, tensor in tensors.items()]

    tensors = {name: tensor.T for name, tensor in tensors.items()}
    assert described(tza.read(tza.write(tensors), "test")) == described(tensors)


def test_an_official_file_is_written_back_byte_for_byte(official):
    data = official("rt_hdr_small.tza")
    assert tza.write(tza.read(data, "test")) == data


@pytest.mark.parametrize("tensor", [np.zeros(3), np.zeros(3, np.int32), np.zeros((3, 3), np.float32)])
def test_the_writer_refuses_what_the_format_cannot_hold(tensor):
    with pytest.raises(BadWeights, match=r"^odd is"):
        tza.write({"odd": tensor})


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS pointer"),
        (b"<!DOCTYPE html><title>Not found</title>", "signature"),
        (archive(entry(), start=b"\xd7\x41\x03\x00"), "version 3"),
        (archive(entry(), table_offset=2**64 - 1), "ends before"),
        (archive(entry(), count=2**32 - 1), "ends before"),
        (archive(entry(), entry()), "appears twice"),
        (archive(entry(letter=b"d")), "unknown layout"),
        (archive(entry(shape=(1, 1, 1, 1), layout=b"ohwi")), "unknown layout"),
        (archive(entry(shape=(), layout=b"")), "unknown layout"),
        (archive(entry(offset=2**64 - 4)), "past its end"),
        (archive(entry(shape=(2**16,) * 4, layout=b"oihw")), "past its end"),
        (archive(entry(shape=(0, *(2**32 - 1,) * 3), layout=b"oihw")), "not a whole"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file(data, complaint):
    with pytest.raises(BadWeights, match=f"^mine.tza .*{complaint}"):
        tza.read(data, "mine.tza")


def test_every_truncation_is_refused():
    data = tiny_weights(widths=(1,))
    for size in range(len(data)):
        with pytest.raises(BadWeights, match="not a whole"):
            tza.read(data[:size], "test")


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_damaged_weights_are_refused_or_run(seed):
    rng, data, outcomes = np.random.default_rng(seed), tiny_weights(widths=(1, 2)), set()
    table_offset = int.from_bytes(data[4:12], "little")
    for places in [range(12)] * 10 + [range(table_offset, len(data))] * 100 + [range(12, table_offset)] * 5:
        damaged = bytearray(data)
        for at in rng.choice(places, rng.integers(1, 4)):
            damaged[at] = rng.choice([0, 1, 0x7F, 0xFF, damaged[at] ^ 1, rng.integers(256)])
        try:
            with Denoiser(device="cpu", weights=bytes(damaged), mode="hdr", threads=1) as denoiser:
                assert np.isfinite(denoiser(*noise(5, 7))).all()
            outcomes.add("ran")
        except WeightsError:
            outcomes.add("refused")
    assert outcomes == {"ran", "refused"}
