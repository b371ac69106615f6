"""Winograd's minimal filtering F(n, 3) (Lavin and Gray 2016): n outputs of a 3-tap filter in n + 2 products.

Applied along both axes, a *patch* of n x n pixels takes (n + 2)^2 products, one at each *position*.
Doubling every sample gives a signal a root at -1, so on an upsampled source that point's products vanish.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Transform = Callable[[Sequence[Any]], list[Any]]
"""Linear, on anything with arithmetic operators."""


@dataclass(frozen=True)
class Scheme:
    points: tuple[float, ...]
    """Where the polynomials are evaluated, besides infinity."""
    forward: Transform
    forward_upsampled: Transform
    """`forward` of d0 d1 d1 d2 d2 ..., without its third result, which is zero."""
    inverse: Transform

    @property
    def patch(self) -> int:
        return len(self.points) - 1

    @property
    def side(self) -> int:
        return len(self.points) + 1

    @cached_property
    def vanishing(self) -> list[bool]:
        """For each position, whether an upsampled source is zero there."""
        return [self.points.index(-1) in divmod(position, self.side) for position in range(self.side**2)]

    @property
    def axis_transform(self) -> NDArray[np.float64]:
        """From three taps to the weight at each point."""
        rows = [[p**n / prod(p - q for q in self.points if q != p) for n in range(3)] for p in self.points]
        return np.array([*rows, [0, 0, 1]], np.float64)

    @cached_property
    def filter_transform(self) -> NDArray[np.float64]:
        """From the nine taps to the weight at each position."""
        return np.kron(self.axis_transform, self.axis_transform).astype(np.float64)


def _forward_4(d: Sequence[Any]) -> list[Any]:
    p, q, r, s = d[4] - d[2] * 4, d[3] - d[1] * 4, d[4] - d[2], d[3] - d[1]
    return [(d[0] - d[2]) * 4 + r, p + q, p - q, r + s * 2, r - s * 2, (d[5] - d[3]) - s * 4]


def _forward_upsampled_4(d: Sequence[Any]) -> list[Any]:
    step = d[2] - d[1]
    return [(d[0] - d[1]) * 4 + step, d[2] * 2 - d[1] * 8, step * 3, d[1] - d[2], (d[3] - d[2]) - step * 4]


def _inverse_4(m: Sequence[Any]) -> list[Any]:
    p, q, r, s = m[1] + m[2], m[1] - m[2], m[3] + m[4], m[3] - m[4]
    return [m[0] + p + r, q + s * 2, p + r * 4, q + s * 8 + m[5]]


def _forward_6(d: Sequence[Any]) -> list[Any]:
    # Differences of neighbours come first: in smooth images they are small, and so are their rounding errors.
    even_low, even_high, odd_low, odd_high = d[2] - d[4], d[6] - d[4], d[1] - d[3], d[5] - d[3]
    p, q = even_low + even_high - d[4] * 2.25, odd_low + odd_high - d[3] * 2.25
    r, s = even_high + even_low * 0.25, odd_high + odd_low * 0.25
    t, u = even_high + even_low * 4, odd_high + odd_low * 4
    first, last = (d[6] - d[0]) + even_low * 5.25, (d[7] - d[1]) - odd_high * 5.25
    return [first, p + q, p - q, r + s * 2, r - s * 2, t + u * 0.5, t - u * 0.5, last]


def _forward_upsampled_6(d: Sequence[Any]) -> list[Any]:
    low, high = d[1] - d[2], d[3] - d[2]
    r, t = high + low * 0.25, high + low * 4
    first, last = (d[3] - d[0]) + low * 5.25, (d[4] - d[1]) - high * 5.25
    return [first, (low + high) * 2 - d[2] * 4.5, r * 3, r * -1, t * 1.5, t * 0.5, last]


def _inverse_6(m: Sequence[Any]) -> list[Any]:
    p, q, r, s, t, u = m[1] + m[2], m[1] - m[2], m[3] + m[4], m[3] - m[4], m[5] + m[6], m[5] - m[6]
    return [
        (m[0] + t) + (p + r),
        q + s * 2 + u * (1 / 2),
        p + r * 4 + t * (1 / 4),
        q + s * 8 + u * (1 / 8),
        p + r * 16 + t * (1 / 16),
        q + s * 32 + u * (1 / 32) + m[7],
    ]


F4 = Scheme((0, 1, -1, 2, -2), _forward_4, _forward_upsampled_4, _inverse_4)
F6 = Scheme((0, 1, -1, 2, -2, 0.5, -0.5), _forward_6, _forward_upsampled_6, _inverse_6)
SCHEMES = F4, F6
