"""Sorts the channels of an OpenEXR file into layers, by their names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..picture import Layer
from .part import ExrPart

TRIPLES = ("r", "g", "b"), ("red", "green", "blue"), ("x", "y", "z")
JOINED_VECTOR = re.compile(r"(Ns|N|P)([xyz])")
"""Old pbrt files have no dot between these layers and their channels."""


def layers_of(parts: Sequence[ExrPart]) -> Iterator[tuple[Layer, dict[str, str]]]:
    """Yields each layer, with the full name of each of its channels."""
    views = {view for part in parts for view in (*part.texts(b"multiView"), part.text(b"view")) if view}
    for number, part in enumerate(parts):
        own_view, found = part.text(b"view"), defaultdict[tuple[str, str], dict[str, str]](dict)
        # Bare channels go by their part's name, and belong to the first view of a file that lists its views.
        bare_name = part.text(b"name") if len(parts) > 1 else ""
        if own_view:
            bare_name = re.sub(rf"(^|[._]){re.escape(own_view)}$|^{re.escape(own_view)}[._]", "", bare_name)
        bare_view = own_view or next(iter(part.texts(b"multiView")), "")
        for full_name in part.channels:
            joined = JOINED_VECTOR.fullmatch(full_name)
            *path, channel = joined.groups() if joined else full_name.split(".")
            view = own_view if path else bare_view
            if path and path[-1] in views:
                view = path.pop()
            found[".".join(path) or bare_name, view][channel] = full_name
        for (name, view), names in found.items():
            floats = {c.lower(): c for c, full in names.items() if part.channels[full].dtype.kind == "f"}
            grey = [("y",)] if "x" not in floats else []
            keys = next((keys for keys in (*TRIPLES, *grey) if all(key in floats for key in keys)), ())
            yield Layer(name, view, tuple(names), tuple(floats[key] for key in keys), part.window, number), names
