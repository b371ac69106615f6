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

    from .arrays.interop import BufferImage
    from .averaging.arrays import Average, average
    from .denoiser import Denoiser, denoise, denoise_average
    from .jobs.batch import denoise_files
    from .jobs.memory import DenoisedLayers, denoise_layers
    from .jobs.report import BatchReport, FileReport, LayerReport
    from .jobs.single import denoise_file
    from .lights.api import denoise_beauty, denoise_passes
    from .models.importing import import_weights
    from .notices import Notice
    from .pipeline.call import Prefiltered
    from .progress import Progress
    from .temporal.api import Stream, denoise_sequence

__version__ = "0.6.0"
__all__ = [
    "Average",
    "BatchReport",
    "BufferImage",
    "Cancelled",
    "DenoiseError",
    "DenoisedLayers",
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
    "average",
    "denoise",
    "denoise_average",
    "denoise_beauty",
    "denoise_file",
    "denoise_files",
    "denoise_layers",
    "denoise_passes",
    "denoise_sequence",
    "import_weights",
]

_MODULES = {
    "Denoiser": "denoiser",
    "denoise": "denoiser",
    "denoise_average": "denoiser",
    "average": "averaging.arrays",
    "Average": "averaging.arrays",
    "denoise_file": "jobs.single",
    "denoise_files": "jobs.batch",
    "denoise_layers": "jobs.memory",
    "DenoisedLayers": "jobs.memory",
    "import_weights": "models.importing",
    "denoise_beauty": "lights.api",
    "denoise_passes": "lights.api",
    "denoise_sequence": "temporal.api",
    "Stream": "temporal.api",
    "BatchReport": "jobs.report",
    "FileReport": "jobs.report",
    "LayerReport": "jobs.report",
    "BufferImage": "arrays.interop",
    "Prefiltered": "pipeline.call",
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
