"""The CPU's generated convolution. It needs no such processor."""

from llvmlite import ir

from denoise_kernels.cpu.emit_convolution import emit_convolve
from denoise_kernels.cpu.target import NEON
from snapshots import assert_snapshot


def test_snapshot_of_the_convolution():
    """The loop over patches, and the products where the time goes. The unrolled transforms are too long to read."""
    emit_convolve(module := ir.Module(), NEON)
    source = "\n".join(str(module.get_global(name)) for name in ("convolve", "multiply", "panel_1"))
    assert_snapshot(__file__, "convolution_neon.ll", source)
