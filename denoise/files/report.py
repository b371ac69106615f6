"""What denoising a file did, as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..notices import Notice

Status = Literal["done", "skipped", "stale", "failed", "planned"]


@dataclass(frozen=True)
class LayerReport:
    source: str
    destination: str
    albedo: str | None
    normal: str | None
    model: str


@dataclass(frozen=True)
class FileReport:
    input: Path
    output: Path | None
    status: Status = "done"
    """Only a batch gives any other than "done"."""
    reason: str | None = None
    """Why it was skipped, is stale or failed."""
    layers: tuple[LayerReport, ...] = ()
    notices: tuple[Notice, ...] = ()
