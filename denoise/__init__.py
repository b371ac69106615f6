"""A fast denoiser for path-traced renders. docs/api.md is the reference."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import (
    Cancelled,
    DenoiseError,
    DeviceError,
    FileError,
    ImageError,
    OptionError,
    WeightsError,
    WeightsUnavailable,
)

if TYPE_CHECKING:
    from denoise_kernels.regions import Region

    from .call import Prefiltered
    from .denoiser import Denoiser, denoise
    from .files.batch import denoise_files
    from .files.report import BatchReport, FileReport, LayerReport
    from .files.single import denoise_file
    from .kinds import BufferImage
    from .lights.api import denoise_passes
    from .notices import Notice
    from .progress import Progress
    from .sequences.stream import Stream, denoise_sequence

__version__ = "0.2.0"
__all__ = [
    "BatchReport",
    "BufferImage",
    "Cancelled",
    "DenoiseError",
    "Denoiser",
    "DeviceError",
    "FileError",
    "FileReport",
    "ImageError",
    "LayerReport",
    "Notice",
    "OptionError",
    "Prefiltered",
    "Progress",
    "Region",
    "Stream",
    "WeightsError",
    "WeightsUnavailable",
    "denoise",
    "denoise_file",
    "denoise_files",
    "denoise_passes",
    "denoise_sequence",
]

_MODULES = {
    "Denoiser": "denoiser",
    "denoise": "denoiser",
    "denoise_file": "files.single",
    "denoise_files": "files.batch",
    "denoise_passes": "lights.api",
    "denoise_sequence": "sequences.stream",
    "Stream": "sequences.stream",
    "BatchReport": "files.report",
    "FileReport": "files.report",
    "LayerReport": "files.report",
    "BufferImage": "kinds",
    "Prefiltered": "call",
    "Region": "progress",
    "Notice": "notices",
    "Progress": "progress",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command starts without numpy."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_MODULES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
