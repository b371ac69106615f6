"""Takes official weights from a folder of .tza files, or from the OIDN library that embeds them unchanged."""

import mmap
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import store, tza
from .catalogue import OFFICIAL, OIDN_VERSION, identify
from .errors import BadWeights, Unobtainable

CONDA_CLIENTS = "micromamba", "mamba", "conda"
CONDA_PACKAGE = f"openimagedenoise={OIDN_VERSION}"
CONDA_TIMEOUT_S = 900
LIBRARY = "openimagedenoise"
SIZES = sorted({entry.size_bytes for entry in OFFICIAL.values()})


def import_weights(path: Path) -> list[str]:
    """Copy every official file found in a file, or anywhere under a folder, to the cache. Returns the names.

    A file that cannot be read is an error only if no other holds weights.
    """
    found: dict[str, bytes] = {}
    faults: list[BadWeights] = []
    with _noting(faults, path):
        for file in sorted(_candidates(path)):
            with _noting(faults, file):
                found.update(_embedded(file))
    if faults and not found:
        raise faults[0]
    if not found:
        raise BadWeights(
            f"{path} holds none of the weight files of Open Image Denoise {OIDN_VERSION}. Give a folder of .tza "
            "files, the OpenImageDenoise_core library, or a folder that contains it"
        )
    for name, data in found.items():
        store.keep(name, data)
    return sorted(found)


@contextmanager
def _noting(faults: list[BadWeights], path: Path) -> Iterator[None]:
    try:
        yield
    except BadWeights as error:
        faults.append(error)
    except OSError as error:
        faults.append(BadWeights(f"cannot read {path}: {error.strerror}. Check the path"))


def _candidates(path: Path) -> set[Path]:
    if not path.is_dir():
        return {path}
    named = (file for file in path.rglob("*") if file.suffix.lower() == ".tza" or LIBRARY in file.name.lower())
    return {file.resolve() for file in named if os.path.isfile(file)}  # noqa: PTH113  # Path's may raise


def _embedded(path: Path) -> Iterator[tuple[str, bytes]]:
    if not path.stat().st_size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        tza.reject_lfs_pointer(content[:64], str(path))
        start = -1
        while (start := content.find(tza.SIGNATURE, start + 1)) >= 0:
            table_offset = int.from_bytes(content[start + 4 : start + 12], "little")
            size = next((size for size in SIZES if size > table_offset), 0)  # the table is a file's last part
            if name := identify(data := content[start : start + size]):
                yield name, data


def conda_client() -> str | None:
    """The client to fall back on, if there is one and the network may be used."""
    return None if store.offline() else next(filter(None, map(shutil.which, CONDA_CLIENTS)), None)


def import_from_conda(client: str) -> list[str]:
    """Unpack conda-forge's OIDN in a temporary folder, through the client's own mirrors, and import from it."""
    with tempfile.TemporaryDirectory(prefix="denoise-") as folder:
        prefix = Path(folder, "oidn")
        command = [client, "create", "--yes", "--quiet", "--no-deps", "--prefix", str(prefix)]
        command += ["--override-channels", "--channel", "conda-forge", CONDA_PACKAGE]
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=CONDA_TIMEOUT_S)
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip().splitlines()
            cause = said[-1].strip() if said else str(error)
            raise Unobtainable(f"{Path(client).name} could not get {CONDA_PACKAGE}: {cause}") from None
        return import_weights(prefix)
