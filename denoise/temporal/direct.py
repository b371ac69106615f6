"""Carries a frame's direct light beside its beauty, so that the merged samples can be denoised in parts too."""

from collections.abc import Sequence
from typing import Any

from denoise_kernels.cpu.warp_tables import ALBEDO, NOISY
from denoise_kernels.cpu.warps import Packed
from denoise_kernels.expressions import Expr

from ..arrays.checks import Array
from ..devices.compute import Compute, Pixel
from ..lights.formulas import light, total
from ..lights.found import Lights
from ..lights.sums import Term


class DirectLight(Packed):
    """The light lies in the noisy layer, and the diffuse colour in the albedo's. The other layers stay empty."""

    def __init__(self, compute: Compute, lights: Lights, exposure: float, largest: float) -> None:
        super().__init__(*lights.direct[0].image.shape[:2])
        self._colored, self._names = lights.diffuse_color is not None, lights.names
        terms = [it for term in lights.direct for it in term]
        compute(_pack, [exposure, largest, lights.diffuse_color, *terms], [self.layers[NOISY], self.layers[ALBEDO]])
        self.pad(slice(NOISY, ALBEDO + 1))

    def lights(self, means: Sequence[Array]) -> Lights:
        """What the means of its layers hold."""
        color = means[ALBEDO][..., :3] if self._colored else None
        return Lights((Term(means[NOISY][..., :3]),), diffuse_color=color, names=self._names)


def _pack(exposure: Expr, largest: Expr, color: Pixel | None, *terms: Any) -> tuple[list[Expr], list[Expr]]:
    """The fourth channels are zero, which marks no pixel as too bright to be packed."""
    zero, planes = exposure * 0, [[it and it.channels[channel] for it in terms] for channel in range(3)]
    direct = [(total(map(light, it[::2], it[1::2])) * exposure).clipped(0, largest) for it in planes]
    colors = [it.nan_to_zero().clipped(0, 1) for it in color.channels] if color else [zero] * 3
    return [*direct, zero], [*colors, zero]
