"""Every vector set that this machine has gives the right numbers, and those of other systems compile."""

import ctypes
import os
import struct
from pathlib import Path

import numpy as np
import pytest
from llvmlite import binding

from denoise.arrays.samples import SampleFormat
from denoise.devices.tiling import plan_tiles
from denoise.models.modes import MODES, coding
from denoise_kernels import pixels, reference
from denoise_kernels.backend import BackendError
from denoise_kernels.cpu.backend import CpuBackend
from denoise_kernels.cpu.compiler import compile_object, function_address, generate
from denoise_kernels.cpu.target import AVX2, AVX512, AVX512_VNNI, AVX_VNNI, NEON, Target, host_targets
from denoise_kernels.expressions import SAMPLE, SCALE, evaluate
from denoise_kernels.programs import COLUMN, ImageProgram, read
from networks import frame_of, network_of, noise
from support import cycles_render, relative_error

on_host = pytest.mark.parametrize("target", host_targets(), ids=lambda target: target.vectors.name)
Map = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_float)


@on_host
@pytest.mark.parametrize(("name", "quality"), [("small", "fast"), ("large", "high")])
def test_official_models(oidn, cache, target, name, quality):
    images, out = cycles_render(), np.zeros_like(cycles_render()[0])
    backend = CpuBackend(2, None, cache / "kernels", target)
    program = backend.load(network_of(f"rt_hdr_calb_cnrm_{name}.tza"), "exact")
    program.run(frame_of(images, out), plan_tiles(*out.shape[:2], 96, 16, None, program.fits), lambda *_: None)
    backend.close()
    assert relative_error(out, oidn(*images, quality=quality, guides="clean")) < 2e-4


@on_host
@pytest.mark.parametrize("mode", MODES)
def test_pixel_expressions_over_the_whole_range(cache, target, mode):
    floats = SampleFormat(np.dtype("float32"))
    meter, (encode,), linearize, store = coding(mode, (floats,), True, floats)
    special = [0, -0.0, np.inf, -1, pixels.FLOAT_MAX, *pixels.PU_LINEAR_KNEES, 0.0031308, 0.04045]
    wide, unit = np.r_[special, np.geomspace(1e-30, 1e38, 2000)], np.r_[special, np.linspace(0, 1.5, 2000)]
    for expr, values in ((meter, wide), (encode, wide), (linearize, unit), (store, wide)):
        samples = np.resize(np.r_[values, [] if expr is store else [np.nan, -np.inf]], 2048).astype(np.float32)
        expected = evaluate(expr, samples, 0.5)
        Map(function_address(target, expr, "map", cache / "kernels"))(samples.ctypes.data, samples.size, 0.5)
        np.testing.assert_allclose(samples, expected, rtol=1e-5, atol=2e-7, equal_nan=False)


@on_host
@pytest.mark.parametrize("size", [(1, 1), (17, 33), (40, 513), (250, 1100)])
def test_exposure(cache, target, size):
    image, meter = noise(*size)[0] * np.geomspace(1e-3, 1e3, size[1])[:, None], pixels.metered(SAMPLE)
    image[:, 100:200] = 0
    backend = CpuBackend(3, None, cache / "kernels", target)
    assert backend.exposure(image, meter).scale == pytest.approx(reference.exposure(image, meter), rel=1e-5)
    backend.close()


def symbols(code):
    """Whether each named symbol of a 64-bit ELF or Mach-O object is defined in it."""

    def text(at):
        return code[at : code.index(0, at)].decode()

    if code.startswith(b"\x7fELF"):
        start, count = struct.unpack_from("<Q12xH", code, 40)
        sections = list(struct.iter_unpack("<4xI16xQQI20x", code[start : start + 64 * count]))
        _, offset, size, names = next(section for section in sections if section[0] == 2)  # SHT_SYMTAB
        entries = struct.iter_unpack("<I2xH16x", code[offset : offset + size])
        return {text(sections[names][1] + name): section != 0 for name, section in entries if name}
    assert code.startswith(b"\xcf\xfa\xed\xfe")
    at = 32
    while (header := struct.unpack_from("<II", code, at))[0] != 2:  # LC_SYMTAB
        at += header[1]
    offset, count, names = struct.unpack_from("<III", code, at + 8)
    entries = struct.iter_unpack("<IB11x", code[offset : offset + 16 * count])
    return {text(names + name).removeprefix("_"): kind & 0x0E != 0 for name, kind in entries}


# On Windows, llvmlite adds "-elf" to the triple of code that is loaded in the process.
@pytest.mark.parametrize(
    "target",
    [
        Target(NEON, "aarch64-unknown-linux-gnu"),
        Target(NEON, "arm64-apple-darwin23.0.0"),
        Target(NEON, "aarch64-pc-windows-msvc-elf"),
        Target(AVX2, "x86_64-apple-darwin23.0.0"),
        Target(AVX2, "x86_64-pc-windows-msvc-elf"),
        Target(AVX512_VNNI, "x86_64-pc-windows-msvc-elf"),
    ],
    ids=lambda target: f"{target.vectors.name}-{target.triple}",
)
def test_other_systems_need_no_library(target):
    every_operation = pixels.Encoding(pixels.PU, unbounded=True).encode(SAMPLE * SCALE) / SCALE
    for expr, entries in (
        (None, {"work", "run_stage_task", "measure_bins"}),
        (every_operation, {"map"}),
        ("planes", {"load_plane", "gather_plane", "store_plane"}),
        (ImageProgram.of({(0, 0): abs(read(0, 0).at(1, 1) - COLUMN).sqrt().floor()}), {"run_program_task"}),
        ("warps", {"compare", "blend"}),
    ):
        found = symbols(compile_object(target, generate(target, expr)))
        assert entries <= found.keys()
        assert [name for name, defined in found.items() if not defined] == []


@pytest.mark.parametrize("triple", ["x86_64-unknown-linux-gnu", "x86_64-apple-darwin23.0.0"])
def test_the_symbol_reader_sees_a_library_call(triple):
    source = "declare void @memset()\ndefine void @map() nounwind {\ncall void @memset()\nret void\n}"
    found = symbols(compile_object(Target(AVX2, triple), f'target triple = "{triple}"\n{source}'))
    assert (found["map"], found["memset"]) == (True, False)


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        (AVX512_VNNI.features, [AVX512_VNNI, AVX512, AVX2]),
        (AVX512.features, [AVX512, AVX2]),
        (AVX_VNNI.features, [AVX_VNNI, AVX2]),
        (("avx512f", *AVX2.features), [AVX2]),
        (("avx",), []),
    ],
)
def test_vector_sets_follow_the_processors_features(monkeypatch, features, expected):
    monkeypatch.setattr(binding, "get_process_triple", lambda: "x86_64-unknown-linux-gnu")
    monkeypatch.setattr(binding, "get_host_cpu_features", lambda: dict.fromkeys(features, True))
    if expected:
        assert [target.vectors for target in host_targets.__wrapped__()] == expected
    else:
        with pytest.raises(BackendError, match="neither AVX2 nor NEON"):
            host_targets.__wrapped__()


def test_snapshot_of_a_pixel_kernel():
    """After a deliberate change, set UPDATE_SNAPSHOTS=1, run this, and read the difference."""
    path = Path(__file__).with_name("snapshots") / "encode_srgb_neon.ll"
    source = generate(Target(NEON, "aarch64-unknown-linux-gnu"), pixels.Encoding(pixels.SRGB).encode(SAMPLE * SCALE))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(source)
    assert source == path.read_text()
