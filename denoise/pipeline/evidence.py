"""What a call is told about the noise in its images: a sample count, or measured variances."""

import math
from typing import NamedTuple

from denoise_kernels.expressions import Expr

from ..arrays import interop
from ..arrays.checks import Array, check_image
from ..arrays.samples import Operand, fetched, plain
from ..errors import ImageError, OptionError
from ..options import Device, NoiseArguments, check_samples

VARIANCES = "variance", "albedo_variance", "normal_variance"


class Evidence(NamedTuple):
    samples: float | None = None
    adaptive: bool = False
    """Pixels may have taken far fewer samples than the count says."""
    variances: tuple[Operand | None, ...] = (None, None, None)
    """These are the colour's, the albedo's and the normal's, on the host."""
    guides: tuple[Operand, ...] = ()
    """The guides are kept here as they were before any prefilter."""

    @classmethod
    def of(cls, arguments: NoiseArguments, color: Array, device: Device) -> "Evidence":
        if NoiseArguments.__optional_keys__.isdisjoint(arguments):
            return cls()
        samples, limit = arguments.get("samples"), arguments.get("max_samples")
        check_samples(samples)
        check_samples(limit, "max_samples")
        if samples and limit:
            raise OptionError("samples contradicts max_samples; give one of them")

        def checked(name: str) -> Operand | None:
            if (given := arguments.get(name)) is None:
                return None
            image = interop.as_array(name, given, device)
            check_image(name, image, given, color)
            if image.dtype.kind != "f":
                raise ImageError(f"{name} is {image.dtype}; give floats")
            return fetched(plain(image))

        return cls(float(samples or limit or 0) or None, bool(limit), tuple(map(checked, VARIANCES)))

    def sampled(self, few: float, many: float) -> float:
        """This rises from 0 at `few` samples to 1 at `many`, by the same step for each doubling."""
        return ramp(math.log(self.samples or 1), math.log(few), math.log(many))


def ramp(value: float, zero: float, one: float) -> float:
    """A soft threshold, which keeps similar frames from being treated differently."""
    return min(max((value - zero) / (one - zero), 0.0), 1.0)


def ramped(value: Expr, zero: float, one: float) -> Expr:
    """The same as `ramp`, within a formula."""
    return ((value - zero) / (one - zero)).clipped(0, 1)
