"""What denoising a file did, as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..notices import Notice

Status = Literal["done", "planned", "skipped", "ignored", "missing", "stale", "failed"]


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
    """Why it was not denoised."""
    layers: tuple[LayerReport, ...] = ()
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class BatchReport:
    files: tuple[FileReport, ...]

    @property
    def ok(self) -> bool:
        """Whether no file failed or is stale."""
        return not any(report.status in ("failed", "stale") for report in self.files)


def unreadable(source: Path, output: Path | None, error: OSError) -> FileReport:
    reason = f"cannot read {error.filename or source}: {error.strerror}. Check the path and its permissions"
    return FileReport(source, output, "failed", reason)
