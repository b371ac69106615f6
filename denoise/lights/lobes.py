"""The albedo that guides a pass whose colour has been divided out, as in Cycles' direct and indirect passes.

Such a pass shows no texture, and the network would print the render's own albedo into it.
"""

import numpy as np

from denoise_kernels.expressions import Expr

from ..arrays.checks import Array
from ..arrays.samples import Operand, plain
from ..devices.compute import Compute, Pixel
from . import names
from .formulas import light, total


def albedo_of_lobe(compute: Compute, color_name: str, color: Array, albedo: Operand) -> Array:
    """It is white where the lobe's colour pass shows a surface, and black elsewhere.

    Behind glass the render's albedo is that of what shows through, so there it stays.
    """
    behind = albedo if names.is_transmission_color(color_name) else None
    return compute.new(_where_shown, [plain(color), behind], 3, np.float16)


def _where_shown(color: Pixel, behind: Pixel | None) -> Expr:
    shown = total(light(it, None) for it in color.channels).if_at_most(0, 0, 1)
    return shown if behind is None else shown * behind.nan_to_zero().clipped(0, 1)
