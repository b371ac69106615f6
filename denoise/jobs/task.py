"""One item of a batch from start to end, on a thread here or on a farm's worker."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING

from ..denoiser import Denoiser, warm_denoiser
from ..errors import Cancelled, FileError, ImageError, WeightsError, WeightsUnavailable
from ..files import frames
from ..files.items import Item
from ..files.request import Request
from ..options import OptionArguments, Options
from . import records
from .file import FileJob, check_output, check_request, open_window
from .report import FileReport, unreadable

if TYPE_CHECKING:
    from .window import Window

NEUTRAL_OPTIONS = "device", "threads", "max_memory_mb", "tile_size", "download_progress", "weights"
"""These change the picture by no more than rounding. A weight file counts by its content."""
NAMED_FILES = "albedo", "normal", "mask", "motion"


@dataclass(frozen=True)
class Task:
    request: Request
    options: OptionArguments
    overwrite: bool
    settings: dict[str, str]
    """What differs from the defaults and shapes the picture, so that a new option makes nothing stale."""

    @classmethod
    def of(cls, request: Request, arguments: OptionArguments, overwrite: bool) -> "Task":
        check_request(request, Options.of(arguments))
        return cls(request, arguments, overwrite, _settings(Options.of(arguments), request))

    @property
    def named_guides(self) -> list[Path]:
        """Layers' names are among them, as paths that do not exist."""
        return [Path(guide) for name in NAMED_FILES if (guide := getattr(self.request, name))]

    def inputs(self, item: Item) -> list[Path]:
        """Every file that may shape the result."""
        found = []
        for part in item.window:
            found += [part.source] if self.request.no_guides and not self.request.temporal else part.nearby_inputs
            found += filter(Path.is_file, frames.resolved(self.named_guides, part.frame))
        return found

    def review(self, item: Item) -> FileReport:
        """The status is "planned" if the item is to be denoised."""
        report = FileReport(item.source, item.output, "planned")
        try:
            if not item.output.exists():
                return report
            if not item.output.is_file():
                return replace(report, status="failed", reason=f"{item.output} is not a file; choose another output")
            if not records.same_file(item.source, item.output):
                if (cause := records.staleness(item.output, self.inputs(item), self.settings)) is None:
                    return replace(report, status="skipped", reason="it is up to date")
                reason = f"{item.output} is stale: {cause}. Give --overwrite to replace it"
            elif records.is_output(item.output):  # whatever the settings, there is no noisy file to start from
                return replace(report, status="skipped", reason="it has been denoised in place")
            else:
                reason = f"{item.source} would replace itself. Give --overwrite to allow that, or choose another output"
        except OSError as error:
            return unreadable(item.source, item.output, error)
        return report if self.overwrite else replace(report, status="stale", reason=reason)

    def run(
        self,
        item: Item,
        proceed: Callable[[float], bool] = lambda _: True,
        denoiser: Denoiser | None = None,
        window: "Window | None" = None,
    ) -> FileReport:
        """What is wrong with this file is reported; what would be wrong with every file is raised."""
        if (report := self.review(item)).status != "planned":
            return report
        try:
            return self._denoise(item, proceed, denoiser or warm_denoiser(self.options), window)
        except WeightsUnavailable:
            raise
        except FileError as error:
            reason = str(error)
        except (ImageError, WeightsError) as error:
            reason = f"{item.source}: {error}"
        except MemoryError:
            reason = f"there is not enough memory for {item.source}; free some, or denoise it alone"
        except OSError as error:
            return unreadable(item.source, item.output, error)
        return replace(report, status="failed", reason=reason)

    def run_chunk(self, items: Sequence[Item]) -> list[FileReport]:
        window = open_window(self.request)
        return [self.run(item, window=window) for item in items]

    def _denoise(
        self, item: Item, proceed: Callable[[float], bool], denoiser: Denoiser, window: "Window | None"
    ) -> FileReport:
        def check(fraction: float) -> None:
            if not proceed(fraction):
                raise Cancelled("the batch was stopped")

        def record(written: Path) -> None:
            """The last step before the output takes its place, which may be that of a newer render."""
            for path, known in zip(inputs, fingerprints, strict=True):
                if not records.unchanged(path, known):
                    raise FileError(f"{path} changed while it was being denoised; run again when it is finished")
            check(1)
            records.save(item.output, written, fingerprints, self.settings)

        check(0)
        inputs = self.inputs(item)
        fingerprints = [window.fingerprint(path) if window else records.fingerprint(path) for path in inputs]
        job = FileJob(item, self.request, denoiser, window)
        check(0)
        check_output(item.output, self.overwrite)
        job.denoise(lambda progress: check(progress.fraction))
        pieces = job.encode()
        check(1)
        return job.write(pieces, self.overwrite, record)


def _settings(options: Options, request: Request) -> dict[str, str]:
    settings = {}
    for group in (options, request):
        for field in fields(group):
            value = getattr(group, field.name)
            if field.name in NEUTRAL_OPTIONS or value == field.default:
                continue
            if field.name in NAMED_FILES:  # a file counts by its content, wherever it is named from
                value = Path(value).name
            elif isinstance(value, Real) and not isinstance(value, bool):
                value = float(value)
            settings[field.name] = str(value)
    if isinstance(options.weights, bytes):
        settings["weights"] = hashlib.sha256(options.weights).hexdigest()
    elif options.weights and Path(options.weights).is_file():
        settings["weights"] = records.fingerprint(Path(options.weights))["sha256"]
    return settings
