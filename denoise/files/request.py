"""What the user asks of each file, beyond the denoiser's options."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, cast

from ..errors import OptionError
from ..formats.color import Viewing
from ..options import OptionArguments, PathLike, check_path, counts_of

OWN_ALPHA = "alpha"
ESTIMATE = "estimate"


class FileArguments(OptionArguments, total=False):
    """The keywords that `denoise_file` and `denoise_files` share, for type checkers."""

    layer: str | Sequence[str] | None
    exclude: str | Sequence[str] | None
    strength: float | PathLike  # type: ignore[misc]
    keep_noisy: bool
    again: bool
    albedo: PathLike | None
    normal: PathLike | None
    no_guides: bool
    mask: PathLike | None
    passes: bool
    temporal: bool
    motion: PathLike | None
    samples: float | Sequence[float] | None
    view: str | None
    display: str | None
    ocio: PathLike | None
    exposure: float


@dataclass(frozen=True)
class Request:
    """What the user named. Each is a layer's name, a file or a frame pattern."""

    layer: str | Sequence[str] | None = None
    """One name is held as a string, and several as a tuple."""
    albedo: PathLike | None = None
    normal: PathLike | None = None
    no_guides: bool = False
    mask: PathLike | None = None
    """The word "alpha" stands for the colour's own alpha."""
    passes: bool = False
    temporal: bool = False
    motion: PathLike | None = None
    """The word "estimate" asks for no pass to be used."""
    samples: float | list[float] | None = None
    """The samples per pixel, in place of what the header says. A list has a count for each averaged render."""
    view: str | None = None
    display: str | None = None
    ocio: PathLike | None = None
    exposure: float = 0
    exclude: str | Sequence[str] | None = None
    matte: PathLike | None = None
    """This is the `strength`, if that is no number."""
    keep_noisy: bool = False
    again: bool = False
    """Whether a layer is denoised even if the header says that it has been."""

    @classmethod
    def split(cls, arguments: FileArguments) -> tuple["Request", OptionArguments]:
        rest: dict[str, Any] = dict(arguments)
        keywords = {field.name for field in fields(cls)} & FileArguments.__optional_keys__
        own = {name: rest.pop(name) for name in keywords & rest.keys()}
        if isinstance(rest.get("strength"), str | os.PathLike):
            own["matte"] = rest.pop("strength")
        return cls(**own), cast(OptionArguments, rest)

    @property
    def layers(self) -> tuple[str, ...]:
        return _names(self.layer)

    @property
    def excluded(self) -> tuple[str, ...]:
        return _names(self.exclude)

    @property
    def viewing(self) -> Viewing:
        return Viewing(self.view, self.display, self.ocio, self.exposure)

    def __post_init__(self) -> None:
        vars(self).update(vars(self.viewing.resolved()))  # Records and a farm's workers get the defaults by name.
        for option in ("layer", "exclude"):
            given = getattr(self, option)
            if not isinstance(given, Sequence | None) or not all(isinstance(name, str) for name in _names(given)):
                raise OptionError(f"{option} is {given!r}; give a layer's name, or a list of names")
            names = tuple(dict.fromkeys(_names(given)))
            object.__setattr__(self, option, names[0] if len(names) == 1 else names or None)
        for option in ("albedo", "normal", "mask", "motion"):
            check_path(option, getattr(self, option))
        if self.matte == "":
            raise OptionError("strength is empty; give a number from 0 to 1, or a layer or a file as a matte")
        samples = counts_of(self.samples)
        if isinstance(samples, list) and len(samples) < 2:
            samples = samples[0] if samples else None
        object.__setattr__(self, "samples", samples)
        if self.motion and not self.temporal:
            raise OptionError("--motion is used only between frames; add --temporal, or drop it")
        if self.temporal and self.mask:
            raise OptionError("--temporal allows no mask; drop one of them")
        if self.no_guides and (self.albedo or self.normal):
            raise OptionError("--no-guides contradicts naming an albedo or a normal; drop one of them")


def _names(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())
