"""The options that every interface shares, and their checks."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, cast, get_args

from .errors import OptionError

if TYPE_CHECKING:
    import wgpu

    from denoise_kernels.regions import Region

    from .notices import Notice
    from .progress import ProgressCallback

Quality = Literal["balanced", "high", "best", "fast", "draft"]
Guides = Literal["auto", "noisy", "clean", "prefilter"]
Mode = Literal["auto", "hdr", "ldr", "srgb", "albedo", "normal", "lightmap", "directional"]
Device: TypeAlias = "str | wgpu.GPUDevice"
Alpha = Literal["denoise", "keep"]
Wrap = Literal["x", "xy"]
Noise = Literal["auto", "independent", "correlated"]
PathLike = str | os.PathLike[str]

SCALE_RANGE = 1e-37, 1e37
MIN_TILE_SIZE = 16
MAX_THREADS = 1024
MAX_SAMPLES = 10**9


class OptionArguments(TypedDict, total=False):
    """The keywords of `Denoiser`, for type checkers."""

    device: Device
    quality: Quality
    guides: Guides
    mode: Mode
    exact: bool
    weights: PathLike | bytes | None
    scale: float | None
    strength: float
    alpha: Alpha
    wrap: Wrap | None
    noise: Noise
    linear_albedo: bool
    threads: int | None
    max_memory_mb: float | None
    tile_size: int | None
    download_progress: Callable[[str, int, int], None] | None


class NoiseArguments(TypedDict, total=False):
    """The keywords of a call that tell how noisy its images are."""

    samples: float | None
    max_samples: float | None
    variance: Any
    albedo_variance: Any
    normal_variance: Any


class ResultArguments(TypedDict, total=False):
    """The other keywords of a call."""

    out: Any
    region: "tuple[slice, slice] | Region | None"
    mask: Any
    straight_alpha: bool | None
    progress: "ProgressCallback | None"
    notices: "list[Notice] | None"


class CallArguments(NoiseArguments, ResultArguments, total=False):
    """The keywords of a call."""


class AverageArguments(OptionArguments, ResultArguments, total=False):
    """The keywords of `denoise_average`."""


class AllArguments(OptionArguments, CallArguments, total=False):
    """The keywords of `denoise`."""


@dataclass(frozen=True)
class Options:
    device: Device = "auto"
    quality: Quality = "balanced"
    guides: Guides = "auto"
    mode: Mode = "auto"
    exact: bool = False
    weights: PathLike | bytes | None = field(default=None, repr=False)
    scale: float | None = None
    strength: float = 1
    alpha: Alpha = "denoise"
    wrap: Wrap | None = None
    noise: Noise = "auto"
    linear_albedo: bool = False
    threads: int | None = None
    max_memory_mb: float | None = None
    tile_size: int | None = None
    download_progress: Callable[[str, int, int], None] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, arguments: OptionArguments) -> "Options":
        if unknown := [name for name in arguments if name not in OptionArguments.__optional_keys__]:
            if unknown[0] in CallArguments.__optional_keys__:
                raise OptionError(f"{unknown[0]!r} is no option here; give it in a call of a Denoiser, with its images")
            known = ", ".join(option.name for option in fields(cls))
            raise OptionError(f"there is no option {unknown[0]!r}; the options are {known}")
        return cls(**arguments)

    def __post_init__(self) -> None:
        named = isinstance(self.device, str) and re.fullmatch(r"cpu|(auto|gpu|cuda)(:[0-9]{1,4})?", self.device)
        if not named and not ("wgpu" in sys.modules and isinstance(self.device, sys.modules["wgpu"].GPUDevice)):
            raise OptionError(
                f"device is {self.device!r}; choose from 'auto[:N]', 'cpu', 'gpu[:N]', 'cuda[:N]' or a wgpu.GPUDevice"
            )
        self._choice("quality", get_args(Quality))
        self._choice("guides", get_args(Guides))
        self._choice("mode", get_args(Mode))
        self._choice("alpha", get_args(Alpha))
        self._choice("wrap", (None, *get_args(Wrap)))
        self._choice("noise", get_args(Noise))
        self._number("strength", Real, 0, 1)
        self._choice("exact", (False, True))
        self._choice("linear_albedo", (False, True))
        self._number("scale", Real, *SCALE_RANGE)
        self._number("threads", Integral, 1, MAX_THREADS)
        self._number("max_memory_mb", Real, 1, 1e9)
        self._number("tile_size", Integral, MIN_TILE_SIZE, 1e9)
        if self.exact and (self.strength != 1 or self.wrap or self.noise == "correlated"):
            raise OptionError("exact allows no strength, wrap or correlated noise; drop it, or them")
        if self.quality == "draft" and (self.exact or self.guides == "prefilter"):
            raise OptionError("quality 'draft' is our own model: it has no exact result or prefilter; choose 'fast'")
        if not isinstance(self.weights, str | os.PathLike | bytes | None):
            raise OptionError(f"weights is a {type(self.weights).__name__}; give a path, or a .tza as bytes")
        if not (self.download_progress is None or callable(self.download_progress)):
            raise OptionError("download_progress must be a function of a name and two byte counts")

    def _choice(self, name: str, choices: tuple[object, ...]) -> None:
        value = getattr(self, name)
        if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
            raise OptionError(f"{name} is {value!r}; choose from {', '.join(map(repr, choices))}")

    def _number(self, name: str, kind: type[Any], low: float, high: float) -> None:
        value = getattr(self, name)
        if value is None and getattr(Options, name) is None:
            return
        _check_number(name, value, kind, low, high)


def check_path(name: str, given: object) -> None:
    if not isinstance(given, str | os.PathLike | None):
        raise OptionError(f"{name} has type {type(given).__name__}; give a path, or use `denoise` for arrays")


def paths_of(name: str, given: Any) -> list[Path]:
    """Checks one path, or several."""
    paths = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for path in paths:
        if path is None:
            raise OptionError(f"{name} is None; give a path")
        check_path(name, path)
    return list(map(Path, paths))


def check_samples(samples: object, name: str = "samples") -> None:
    if samples is not None:
        _check_number(name, samples, Real, 1, MAX_SAMPLES)


def counts_of(samples: float | Iterable[float] | None) -> float | list[float] | None:
    """Checks one count for all the renders that are averaged, or one for each."""
    if not isinstance(samples, Iterable) or isinstance(samples, str | bytes):
        check_samples(samples)
        return cast(float | None, samples)
    for count in (counts := list(samples)):
        _check_number("samples", count, Real, 1, MAX_SAMPLES)
    return list(map(float, counts))


def _check_number(name: str, value: Any, kind: type[Any], low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= float(value) <= high:
        noun = "a whole number" if kind is Integral else "a number"
        raise OptionError(f"{name} is {value!r}; give {noun} from {low:g} to {high:g}")
