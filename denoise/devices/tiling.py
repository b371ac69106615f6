"""Splits an image into tiles that a device can hold and whose seams cannot be seen."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product

from denoise_kernels.backend import Advance, BackendError, Tile
from denoise_kernels.regions import Region, Span


def plan_tiles(
    height: int,
    width: int,
    halo: int,
    step: int,
    tile_size: int | None,
    fits: Callable[[int, int], bool],
    margins: Sequence[int] = (0, 0),
    region: Region | None = None,
) -> list[Tile]:
    """The grid that computes the fewest pixels, among those whose windows fit.

    The outputs cover `region`, or the image, and none is longer than `tile_size` on a side. Windows lie at
    multiples of `step`, and reach `margins` beyond the image, down and across.
    """

    wanted = region or Region(Span(0, height), Span(0, width))

    @cache
    def pieces(axis: int, count: int) -> list[tuple[Span, Span]]:
        """Each piece is a window and its output, along one axis."""
        size, margin = (height, width)[axis], margins[axis]
        return [
            (Span(max(output.start - halo, -margin), min(output.stop + halo, size + margin)).rounded(step), output)
            for output in wanted[axis].split(count, step)
        ]

    def longest(axis: int, count: int) -> int:
        return max(window.size for window, _ in pieces(axis, count))

    def counts(size: int) -> range:
        most = -(-size // step)
        return range(-(-most // (tile_size // step)) if tile_size else 1, most + 1)

    grids: list[tuple[int, int, int]] = []
    for columns in counts(wanted.columns.size):
        across, options = longest(1, columns), counts(wanted.rows.size)
        index = 0 if fits(longest(0, options[0]), across) else None
        if index is None:
            index = bisect_left(options, True, key=lambda rows: fits(longest(0, rows), across))
        if index < len(options):
            rows = options[index]
            area = (wanted.rows.size + 2 * halo * (rows - 1)) * (wanted.columns.size + 2 * halo * (columns - 1))
            grids.append((area, rows, columns))
            if index == 0 or 2 * across < longest(0, rows):  # narrower ones only add halo
                break
    if not grids:
        raise BackendError("not even the smallest tile fits in memory; raise --max-memory-mb (max_memory_mb)")
    _, rows, columns = min(grids)
    return [
        Tile(Region(down[0], across[0]), Region(down[1], across[1]))
        for down, across in product(pieces(0, rows), pieces(1, columns))
    ]


def share_out(tiles: Sequence[Tile], advance: Advance) -> Iterator[tuple[Tile, Advance]]:
    """Each tile with a callback for running it alone, which reports its share of the whole to `advance`."""
    total, done = sum(tile.output.area for tile in tiles), 0

    def advance_share(before: int, area: int, fraction: float, finished: Region | None) -> None:
        advance((before + fraction * area) / total, finished)

    for tile in tiles:
        yield tile, partial(advance_share, done, tile.output.area)
        done += tile.output.area
