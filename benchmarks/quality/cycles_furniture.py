"""Artists' textured models, from the furniture libraries of Sweet Home 3D (Debian's sweethome3d-furniture)."""

import zipfile
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Vector

LARGEST_MODEL_BYTES, SMALLEST_TEXTURE_BYTES = 2_500_000, 15_000


class Model(NamedTuple):
    path: Path
    metres: float
    credit: str


class Library:
    """The models and textures of a folder of .sh3f files, which are unpacked into `cache`."""

    def __init__(self, folder, cache):
        for archive in sorted(folder.glob("*.sh3f")):
            if not (cache / archive.stem).exists():
                zipfile.ZipFile(archive).extractall(cache / "partial")
                (cache / "partial").replace(cache / archive.stem)
        catalogues = sorted(cache.glob("*/PluginFurnitureCatalog.properties"))
        if not catalogues:
            raise SystemExit(f"{folder} holds no .sh3f files. Install Debian's sweethome3d-furniture.")
        self.models = sorted(model for catalogue in catalogues for model in listed_in(catalogue))
        self.textures = sorted(path for path in cache.rglob("*.jpg") if path.stat().st_size > SMALLEST_TEXTURE_BYTES)
        self.credits = set()

    def texture(self, rng):
        path = self.textures[rng.integers(len(self.textures))]
        self.credits |= {model.credit for model in self.models if model.path.parent == path.parent}
        return bpy.data.images.load(str(path))

    def place(self, rng, x, y):
        """Stand a random model on the floor, and return its objects."""
        model = self.models[rng.integers(len(self.models))]
        self.credits.add(model.credit)
        bpy.ops.wm.obj_import(filepath=str(model.path), use_split_objects=False)
        items = list(bpy.context.selected_objects)
        bpy.context.view_layer.update()
        corners = np.array([item.matrix_world @ Vector(corner) for item in items for corner in item.bound_box])
        low, high = corners.min(0), corners.max(0)
        scale = np.clip(model.metres, 0.6, 1.4) / (high - low).max()
        middle = (low + high) / 2 * scale
        for item in items:
            item.scale, item.location = (scale,) * 3, (x - middle[0], y - middle[1], -low[2] * scale)
        return items


def listed_in(catalogue):
    lines = catalogue.read_text(encoding="latin1").splitlines()
    entries = dict(line.strip().split("=", 1) for line in lines if "=" in line and not line.startswith("#"))
    for key, value in entries.items():
        field, _, number = key.partition("#")
        path = catalogue.parent / value.lstrip("/")
        usable = field == "model" and path.suffix == ".obj" and entries.get(f"doorOrWindow#{number}") != "true"
        if usable and path.exists() and path.stat().st_size < LARGEST_MODEL_BYTES:
            metres = max(float(entries[f"{side}#{number}"]) for side in ("width", "depth", "height")) / 100
            name, creator = entries[f"name#{number}"], entries.get(f"creator#{number}", "an unnamed artist")
            yield Model(path, metres, f"{name}, by {creator}, under the licence in {catalogue.parent.name}.sh3f")
