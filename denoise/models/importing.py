"""`import_weights`."""

from pathlib import Path

from denoise_weights import extract

from ..options import PathLike
from .choice import weight_errors


def import_weights(path: PathLike) -> list[str]:
    """Copy the official weights from an Open Image Denoise library, or any folder above one, to the cache.

    It returns the names of the files that it found, and raises `WeightsError` if there are none.
    """
    with weight_errors():
        return extract.import_weights(Path(path))
