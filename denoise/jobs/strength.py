"""Blends a result with its input by a matte."""

from denoise_kernels.expressions import Expr

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from ..devices.compute import Compute, Pixel
from ..pipeline.repairs.strength import blended


def weaken(compute: Compute, result: Array, noisy: Array, matte: Array) -> None:
    """The result is changed in place. It stays exactly as it is at 1, and becomes exactly the input at 0."""
    compute(_weakened, [result, noisy, matte, SampleFormat(result.dtype), SampleFormat(matte.dtype)], [result])


def _weakened(clean: Pixel, given: Pixel, matte: Pixel, stored: SampleFormat, matte_format: SampleFormat) -> Expr:
    strength = matte_format.value(matte).nan_to_zero()
    between = stored.encoded(blended(stored.value(given), stored.value(clean), strength))
    return strength.if_at_most(0, given, (1 - strength).if_at_most(0, clean, between))
