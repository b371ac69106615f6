"""Finds official weight files: in the user's folder, then in the cache, then at Intel's address."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from . import catalogue, tza
from .atomic import replacing
from .catalogue import OFFICIAL, identify
from .errors import BadWeights, Unobtainable

DownloadProgress = Callable[[str, int, int], None]
"""Given the file's name, the bytes received and the bytes expected."""

TIMEOUT_S = 10, 30
"""To connect, and between bytes."""


def cache_folder() -> Path:
    return Path(os.environ.get("DENOISE_CACHE") or platformdirs.user_cache_path("denoise", appauthor=False))


def cached_path(name: str) -> Path:
    return cache_folder() / "weights" / name


def offline() -> bool:
    return os.environ.get("DENOISE_OFFLINE", "").lower() not in ("", "0", "false", "no")


def read_file(path: Path) -> bytes:
    """Any weight file. One that bears an official name must be that file."""
    try:
        if path.stat().st_size > tza.MAX_BYTES:
            raise BadWeights(f"{path} is larger than the {tza.MAX_BYTES >> 20} MB that weights may take")
        data = path.read_bytes()
    except OSError as error:
        raise BadWeights(f"cannot read the weights {path}: {error.strerror}. Check the path") from None
    except ValueError as error:
        raise BadWeights(f"cannot read the weights {str(path)!r}: {error}. Check the path") from None
    tza.reject_lfs_pointer(data, str(path))
    if path.name in OFFICIAL and identify(data) != path.name:
        raise BadWeights(
            f"{path} is not the official {path.name}: its SHA-256 differs. If it is damaged, delete it; if it "
            "is a model of your own, rename it and give that file as the weights"
        )
    return data


def find(name: str, folder: Path | None = None) -> tuple[Path, bytes] | None:
    """A checked copy on this machine. A bad file in the user's folder is an error, in the cache a miss."""
    if folder is None and (setting := os.environ.get("DENOISE_WEIGHTS")):
        folder = Path(setting)
        if not os.path.isdir(folder):  # noqa: PTH112  # Path's raises where it may not look
            raise BadWeights(
                f"DENOISE_WEIGHTS is {folder}, which is not a folder that you can read. Correct it or unset it"
            )
    if folder is not None and os.path.lexists(folder / name):
        return folder / name, read_file(folder / name)
    with suppress(BadWeights):
        return cached_path(name), read_file(cached_path(name))
    return None


def obtain(name: str, folder: Path | None = None, progress: DownloadProgress | None = None) -> bytes:
    if found := find(name, folder):
        return found[1]
    try:
        data = download(name, progress)
    except Unobtainable as error:
        if searched := folder or os.environ.get("DENOISE_WEIGHTS"):
            raise Unobtainable(f"the folder of weights, {searched}, has no {name}; {error}") from error.__cause__
        raise
    with suppress(BadWeights):  # with a read-only home, the file still serves this process
        keep(name, data)
    return data


def keep(name: str, data: bytes) -> None:
    path = cached_path(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(data)
    except OSError as error:
        raise BadWeights(
            f"cannot write {path}: {error.strerror}. Set DENOISE_CACHE to a folder that you can write"
        ) from None


def download(name: str, progress: DownloadProgress | None = None) -> bytes:
    if offline():
        raise _unobtainable(name, "DENOISE_OFFLINE forbids downloading it")
    import requests

    size_bytes, data = OFFICIAL[name].size_bytes, b""
    try:
        with requests.get(catalogue.ADDRESS + name, stream=True, timeout=TIMEOUT_S) as response:
            response.raise_for_status()
            for chunk in response.iter_content(1 << 17):
                data += chunk
                if len(data) > size_bytes:
                    break
                if progress:
                    progress(name, len(data), size_bytes)
    except requests.HTTPError:
        raise _unobtainable(name, f"the server answered with status {response.status_code}") from None
    except requests.RequestException as error:
        raise _unobtainable(name, f"downloading it failed ({type(error).__name__})") from error
    except OSError as error:  # such as a bundle of certificates that is not there
        raise _unobtainable(name, f"downloading it failed ({error})") from error
    if identify(data) != name:
        raise _unobtainable(name, "what the server sent has another SHA-256")
    return data


def _unobtainable(name: str, cause: str) -> Unobtainable:
    state = "damaged" if os.path.lexists(cached_path(name)) else "missing"
    return Unobtainable(
        f"the weight file {cached_path(name)} is {state}, and {cause}. Any of these provides it:\n"
        f"  - `denoise weights fetch`{' without DENOISE_OFFLINE' * offline()}, where Intel's address or, with a conda "
        f"client, conda-forge is in reach\n"
        f"  - `denoise weights import PATH`, with the folder of Blender or another program that includes "
        f"Open Image Denoise\n"
        f"  - DENOISE_WEIGHTS or the `weights` option, naming a folder with a copy of {catalogue.ADDRESS}{name}\n"
        f"  Or use `--quality draft` (quality='draft'), a smaller model that is built in"
    )
