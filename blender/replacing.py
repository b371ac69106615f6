"""Replaces some of the user's settings, and puts them back. Their old values are saved with the scene."""

import json
from collections.abc import Mapping
from typing import Any

TRACKED = None
"""A setting with this value is not set, but is restored, since Blender changes it along with another."""


def replace(owner: Any, wanted: Mapping[str, object]) -> None:
    """Give a scene or a view layer these values, by their data paths, and restore those that are no longer wanted.

    Each is set only once, so the user can overrule it. Nothing is written if there is nothing to do.
    """
    replaced = json.loads(owner.render_denoise_replaced or "{}")
    if replaced.keys() == wanted.keys():
        return
    for path in [path for path in replaced if path not in wanted]:
        _set(owner, path, replaced.pop(path))
    added = {path: _get(owner, path) for path in wanted if path not in replaced}
    owner.render_denoise_replaced = json.dumps(replaced | added) if wanted else ""
    for path in added:
        _set(owner, path, wanted[path])


def _get(owner: Any, path: str) -> object:
    """A setting that this version of Blender lacks reads as `None`."""
    for name in path.split("."):
        owner = getattr(owner, name, None)
    return owner


def _set(owner: Any, path: str, value: object) -> None:
    if value is not None and _get(owner, path) not in (value, None):
        parent, _, name = path.rpartition(".")
        setattr(_get(owner, parent) if parent else owner, name, value)
