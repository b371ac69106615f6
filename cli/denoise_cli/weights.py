"""`denoise weights`, and the fallback to conda-forge that only the command uses."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from denoise import WeightsUnavailable

from .apps import SETTINGS, Argument, command
from .output import Bar, print_table, say

T = TypeVar("T")


def with_weights(work: Callable[[], T]) -> T:
    """Do the work; if a download fails and a conda client is at hand, get the weights through it and retry."""
    try:
        return work()
    except WeightsUnavailable as error:
        from denoise_weights import extract, store
        from denoise_weights.errors import BadWeights, Unobtainable

        if not (client := extract.conda_client()):
            raise
        say(f"The download failed, so {Path(client).stem} is fetching conda-forge's {extract.CONDA_PACKAGE}")
        try:
            names = extract.import_from_conda(client)
        except (BadWeights, Unobtainable) as failure:
            raise WeightsUnavailable(f"{error}\n  Also tried, and {failure}") from None
        say(f"Stored {len(names)} weight files (Intel Open Image Denoise, Apache-2.0) in {store.cached_path('')}")
    return work()


def _with_suffix(name: str) -> str:
    return name.removesuffix(".tza") + ".tza"


@command(name="list")
def list_weights() -> None:
    """Show each official file, and where a sound copy of it is."""
    from denoise.models.choice import weight_errors
    from denoise_weights import catalogue, store

    rows: list[tuple[str, str, object]] = [("name", "MB", "where")]
    for name, size_bytes, _ in catalogue.OFFICIAL.values():
        with weight_errors():
            found = store.find(name)
        absent = "damaged" if os.path.lexists(store.cached_path(name)) else "not fetched"
        rows.append((name, f"{size_bytes / 1e6:.1f}", found[0].parent if found else absent))
    print_table(rows)


@command(Argument("names", "[NAME]...", "Files from `weights list`; all by default.", nargs=-1))
def fetch(names: tuple[str, ...]) -> None:
    """Download official files into the cache, for use offline."""
    from denoise.models.choice import weight_errors
    from denoise_weights import catalogue, store

    wanted = sorted(set(map(_with_suffix, names or catalogue.OFFICIAL)))
    if unknown := [name for name in wanted if name not in catalogue.OFFICIAL]:
        raise click.BadParameter(f"{unknown[0]!r} is not an official file; see `denoise weights list`")

    def download() -> None:
        with Bar() as bar, weight_errors():
            for name in wanted:
                if not store.find(name):
                    store.keep(name, store.download(name, bar.download))

    with_weights(download)
    say(f"{len(wanted)} of {len(catalogue.OFFICIAL)} weight files checked and ready")


@command(
    Argument("path", "PATH", "A folder of .tza files, OIDN's core library, or a folder above it.", Path), name="import"
)
def import_weights(path: Path) -> None:
    """Copy official files into the cache.

    They come from a folder or from an installed Open Image Denoise, such as Blender's.
    """
    from denoise.models.choice import weight_errors
    from denoise_weights import catalogue, extract, store

    with weight_errors():
        names = extract.import_weights(path)
    say(f"Imported {len(names)} of {len(catalogue.OFFICIAL)} weight files into {store.cached_path('')}")


@command(Argument("file", "FILE", "A .tza file, the name of an official one, or draft.", Path))
def show(file: Path) -> None:
    """Describe a weight file's network."""
    from denoise.models.choice import INPUTS, named_weights, parse_model
    from denoise_kernels.graph import halves
    from denoise_kernels.regions import halo
    from denoise_weights import catalogue

    with Bar() as bar:
        data = with_weights(lambda: named_weights(str(file), "auto", bar.download))
    model = parse_model(data, str(file))
    graph, parameters = model.network.graph, model.network.parameters
    print_table(
        [
            ("official", catalogue.identify(data) or "no"),
            ("takes", INPUTS[model.guide_count]),
            ("parameters", f"{sum(weight.size + bias.size for weight, bias in parameters.values()):,}"),
            ("halo", f"{halo(graph)} pixels"),
        ]
    )
    print()
    rows: list[tuple[object, ...]] = [("layer", "reads", "in", "out", "type")]
    for node in graph.nodes[1:]:
        weight = parameters[node.name].weight
        label = node.name + " + pool" * halves(node)
        rows.append((label, ", ".join(map(repr, node.sources)), weight.shape[1], len(weight), weight.dtype))
    print_table(rows)


app = click.Group(
    commands=[list_weights, fetch, import_weights, show],
    help="List, fetch, import and inspect weight files.",
    context_settings=SETTINGS,
)
