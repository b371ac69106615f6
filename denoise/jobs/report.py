"""What denoising a file did, as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..errors import DenoiseError, FileError
from ..notices import Notice

Status = Literal["done", "planned", "skipped", "ignored", "missing", "stale", "failed"]


@dataclass(frozen=True)
class LayerReport:
    source: str
    destination: str
    albedo: str | None
    normal: str | None
    model: str
    """It is empty at a strength of 0, which only converts."""
    parts: tuple[str, ...] = ()
    """These are the light passes that the beauty was taken apart by. Under `passes`, each has a report instead."""


@dataclass(frozen=True)
class FileReport:
    input: Path
    output: Path | None
    status: Status = "done"
    """`denoise_file` gives "done", or "skipped" for a file that it has already denoised in place."""
    reason: str | None = None
    """Why it was not denoised."""
    layers: tuple[LayerReport, ...] = ()
    notices: tuple[Notice, ...] = ()
    pass_outputs: tuple[Path, ...] = ()
    """These were written for the passes that lie in files of their own."""


@dataclass(frozen=True)
class BatchReport:
    files: tuple[FileReport, ...]

    @property
    def ok(self) -> bool:
        """Whether no file failed, is stale or is missing, and there was more than files to ignore."""
        statuses = {report.status for report in self.files}
        return not statuses & {"failed", "stale", "missing"} and statuses != {"ignored"}


def failed(source: Path, output: Path | None, error: BaseException) -> FileReport:
    """The report of any error that one file caused."""
    if isinstance(error, OSError) and error.strerror:
        return unreadable(source, output, error)
    if isinstance(error, DenoiseError):
        reason = str(error) if isinstance(error, FileError) else f"{source}: {error}"
    elif isinstance(error, MemoryError):
        reason = f"there is not enough memory for {source}; free some, or denoise it alone"
    else:
        reason = f"{source} caused an unexpected {type(error).__name__} ({error}); denoise_file shows its traceback"
    return FileReport(source, output, "failed", reason)


def unreadable(source: Path, output: Path | None, error: OSError) -> FileReport:
    reason = f"cannot read {error.filename or source}: {error.strerror}. Check the path and its permissions"
    return FileReport(source, output, "failed", reason)
