"""The compiled kernels that ship with the package: a zip file of code, with a manifest."""

import hashlib
import json
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .. import pixels
from .image_plan import OPERATIONS, RUN_PIXELS, SAMPLE_TYPES, Menu, Menus
from .schedules import Family

PATH = Path(__file__).with_name("kernels.zip")
MANIFEST = "manifest.json"


class Compiled(NamedTuple):
    threads: int
    shared_bytes: int
    parameter_bytes: list[int]


class Manifest(NamedTuple):
    sources: str
    """The digest of what it was built from."""
    menus: Menus
    kernels: dict[str, Compiled]
    """Kernels are listed under their family's folder and their launch's key."""


def sources_digest() -> str:
    """Hash the kernels' sources and constants. Everything else that shapes a kernel is in its key."""
    constants = pixels.EXPOSURE_BIN, pixels.BLACK, pixels.MIDDLE_GREY, pixels.LUMINANCE, RUN_PIXELS, SAMPLE_TYPES
    texts = (path.read_text(encoding="utf-8") for path in sorted(PATH.with_name("sources").glob("*.py")))
    return hashlib.sha256(repr((constants, OPERATIONS, *texts)).encode()).hexdigest()


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


@cache
def manifest() -> Manifest:
    with zipfile.ZipFile(PATH) as archive:
        sources, menus, kernels = json.loads(archive.read(MANIFEST))
    compiled = {name: Compiled(*fields) for name, fields in kernels.items()}
    return Manifest(sources, Menus(*(Menu(_tuples(programs)) for programs in menus)), compiled)


def entry_name(family: Family, key: str) -> str:
    return f"{family.folder}/{key}"


def read_code(family: Family, key: str) -> bytes:
    with zipfile.ZipFile(PATH) as archive:
        return archive.read(f"{entry_name(family, key)}.{family.code}")


def write(contents: Manifest, code: Mapping[str, bytes]) -> None:
    """Write the archive without dates, so that equal kernels give an equal file."""
    menus = [menu.programs for menu in contents.menus]
    listing = json.dumps([contents.sources, menus, contents.kernels], sort_keys=True).encode()
    with zipfile.ZipFile(PATH, "w") as archive:
        for name, data in sorted({MANIFEST: listing, **code}.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
