"""What the formulas over light passes share. They take the terms' images as a flat list, after its structure."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from denoise_kernels.expressions import Expr
from denoise_kernels.pixels import FLOAT_MAX

from .sums import Sum, Term

LAMP_LEVEL = 10
"""In a total over the picture, no pixel counts for more than this multiple of the picture's middle."""


class Structure(NamedTuple):
    """Terms are numbered by their places in the list of arguments, so that alike renders share a program."""

    sums: tuple[tuple[tuple[int, int], ...], ...]
    """Each sum's terms and signs."""
    term_count: int

    def terms(self, arguments: Sequence[Any]) -> list[tuple[Expr, Expr | None]]:
        """Each term's image and colour."""
        return list(zip(arguments[: self.term_count], arguments[self.term_count : 2 * self.term_count], strict=True))

    def channel(self, arguments: Sequence[Any], channel: int) -> list[tuple[Expr, Expr | None]]:
        """The same for one channel, where the formula combines all three."""
        return self.terms([it and it.channels[channel] for it in arguments[: 2 * self.term_count]])

    def misses(self, values: Sequence[Expr]) -> list[Expr]:
        return [total(values[number] * sign for number, sign in it) for it in self.sums]


def flattened(terms: Mapping[int, Term], sums: Sequence[Sum]) -> tuple[Structure, list[int], list[Any]]:
    """With the numbers of the terms that take part, the beauty always first, and then their images and colours."""
    numbers = sorted({0}.union(*sums))
    places = {number: place for place, number in enumerate(numbers)}
    structure = tuple(sorted(tuple(sorted((places[number], sign) for number, sign in it.items())) for it in sums))
    images, colors = zip(*(terms[number] for number in numbers), strict=True)
    return Structure(structure, len(numbers)), numbers, [*images, *colors]


def light(image: Expr, color: Expr | None) -> Expr:
    """A term's value, with zero for what is not finite."""
    value = image if color is None else image * color
    return abs(value).if_at_most(FLOAT_MAX, value, 0)


def total(values: Iterable[Expr]) -> Expr:
    return reduce(Expr.__add__, values)


def lamp_weight(beauty: Expr, middle: Expr) -> Expr:
    """A factor that makes light relative to the picture's middle, and keeps a lamp from deciding a total."""
    return 1 / (middle + abs(beauty) / LAMP_LEVEL)
