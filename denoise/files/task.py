"""One item of a batch from start to end, on a thread here or on a farm's worker."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from pathlib import Path

from ..denoiser import warm_denoiser
from ..errors import Cancelled, FileError, ImageError, WeightsError, WeightsUnavailable
from ..options import OptionArguments, Options
from . import frames, records
from .job import FileJob, Item, check_output
from .report import FileReport
from .selection import Request

NEUTRAL_OPTIONS = "device", "threads", "max_memory_mb", "tile_size", "download_progress", "weights"
"""These change the picture by no more than rounding. A weight file counts by its content."""


@dataclass(frozen=True)
class Task:
    request: Request
    options: OptionArguments
    overwrite: bool
    settings: dict[str, object]
    """What differs from the defaults and shapes the picture, so that a new option makes nothing stale."""

    @classmethod
    def of(cls, request: Request, arguments: OptionArguments, overwrite: bool) -> "Task":
        options = Options.of(arguments)
        chosen = {
            f.name: getattr(it, f.name)
            for it in (options, request)
            for f in fields(it)
            if getattr(it, f.name) != f.default
        }
        settings: dict[str, object] = {
            name: str(value) for name, value in chosen.items() if name not in NEUTRAL_OPTIONS
        }
        for name in ("albedo", "normal"):  # a file counts by its content, wherever it is named from
            if name in settings:
                settings[name] = Path(chosen[name]).name
        if isinstance(options.weights, bytes):
            settings["weights"] = hashlib.sha256(options.weights).hexdigest()
        elif options.weights and Path(options.weights).is_file():
            settings["weights"] = records.fingerprint(Path(options.weights))["sha256"]
        return cls(request, arguments, overwrite, settings)

    def inputs(self, item: Item) -> list[Path]:
        """Every file that may shape the result."""
        named = [Path(guide) for guide in (self.request.albedo, self.request.normal) if guide]
        named = [frames.filled(p, item.frame) if frames.is_pattern(p) and item.frame is not None else p for p in named]
        return [item.source] if self.request.no_guides else [*item.nearby_inputs, *filter(Path.is_file, named)]

    def review(self, item: Item) -> FileReport:
        """ "planned" if the item is to be denoised."""
        report = FileReport(item.source, item.output, "planned")
        try:
            if not item.output.exists():
                return report
            cause = records.staleness(item.output, self.inputs(item), self.settings)
        except OSError as error:
            return _unreadable(item, error)
        if cause is None:
            return replace(report, status="skipped", reason="it is up to date")
        reason = f"{item.output} is stale: {cause}. Give --overwrite to replace it"
        return report if self.overwrite else replace(report, status="stale", reason=reason)

    def run(self, item: Item, proceed: Callable[[float], bool] = lambda _: True) -> FileReport:
        """What is wrong with this file is reported; what would be wrong with every file is raised."""
        if (report := self.review(item)).status != "planned":
            return report

        def check(fraction: float) -> None:
            if not proceed(fraction):
                raise Cancelled("the batch was stopped")

        try:
            check(0)
            inputs = [records.fingerprint(path) for path in self.inputs(item)]  # first, so that a change shows
            job = FileJob(item, self.request, warm_denoiser(self.options))
            check_output(item.output, self.overwrite)
            job.denoise(lambda progress: check(progress.fraction))
            pieces = job.encode()
            check(1)
            return job.write(
                pieces,
                self.overwrite,
                lambda written: records.save(item.output, pieces, written, inputs, self.settings),
            )
        except WeightsUnavailable:
            raise
        except FileError as error:
            return replace(report, status="failed", reason=str(error))
        except (ImageError, WeightsError) as error:
            return replace(report, status="failed", reason=f"{item.source}: {error}")
        except OSError as error:
            return _unreadable(item, error)


def _unreadable(item: Item, error: OSError) -> FileReport:
    reason = f"cannot read {error.filename or item.source}: {error.strerror}. Check the path and its permissions"
    return FileReport(item.source, item.output, "failed", reason)
