"""Which pixels depend on which: the arithmetic behind halos. Both axes behave alike, so it works on one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .graph import Conv, Graph, Node, Source, Upsample, halves


class Span(NamedTuple):
    """Pixels from `start` up to, not including, `stop`."""

    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.stop + by)

    def clipped(self, size: int) -> "Span":
        return Span(max(self.start, 0), min(self.stop, size))

    def rounded(self, step: int, phase: int = 0) -> "Span":
        """Grown to the grid whose lines lie at `phase` plus multiples of `step`."""
        return Span(self.start - (self.start - phase) % step, self.stop + (phase - self.stop) % step)

    def split(self, parts: int, step: int) -> list["Span"]:
        """At most `parts` pieces of nearly equal size, cut at multiples of `step` from the start."""
        steps = -(-self.size // step)
        parts = min(parts, steps)
        cuts = [min(self.start + steps * i // parts * step, self.stop) for i in range(parts + 1)]
        return [Span(*cuts[i : i + 2]) for i in range(parts)]


class Region(NamedTuple):
    rows: Span
    columns: Span

    @property
    def slices(self) -> tuple[slice, slice]:
        """For indexing an image: `image[region.slices]`."""
        return slice(*self.rows), slice(*self.columns)

    def within(self, outer: "Region") -> "Region":
        """In coordinates that start at the corner of `outer`."""
        return Region(self.rows.moved(-outer.rows.start), self.columns.moved(-outer.columns.start))

    @property
    def area(self) -> int:
        return self.rows.size * self.columns.size


def source_span(node: Node, source: Source, span: Span) -> Span:
    """What `node` reads of `source` to make `span` of its own tensor."""
    reach, factor = int(isinstance(node, Conv)), 2 if halves(node) else 1
    start, stop = span.start * factor - reach, span.stop * factor + reach
    if source.upsampled or isinstance(node, Upsample):
        return Span(start // 2, -(-stop // 2))
    return Span(start, stop)


def needed_spans(
    nodes: Sequence[Node], span: Span, adjust: Callable[[Node, Span], Span] = lambda _, span: span
) -> dict[str, Span]:
    """What each node must make for the last one to make `span`.

    `adjust` turns what is needed of a node into what a back end really computes.
    """
    spans = {nodes[-1].name: span}
    for node in reversed(nodes):
        spans[node.name] = adjust(node, spans[node.name])
        for source in node.sources:
            new = source_span(node, source, spans[node.name])
            old = spans.get(source.name, new)
            spans[source.name] = Span(min(old.start, new.start), max(old.stop, new.stop))
    return spans


def halo(graph: Graph) -> int:
    """The border that a tile must read, and then discard, for its cut edges to change nothing."""
    step = graph.alignment
    read = needed_spans(graph.nodes, Span(0, step))[graph.nodes[0].name].rounded(step)
    return max(-read.start, read.stop - step)
