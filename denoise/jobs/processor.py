"""Takes one file from start to end, with every safeguard. Single files, batches, watches and farms all use it."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from denoise_weights.catalogue import OFFICIAL

from ..denoiser import Denoiser, warm_denoiser
from ..errors import Cancelled, DeviceError, FileError, OptionError, WeightsUnavailable
from ..files import frames
from ..files.items import Item
from ..files.render import Render
from ..files.request import Request
from ..formats.output import check_output, write_errors
from ..formats.picture import changed, read_errors
from ..options import OptionArguments, Options, Quality
from ..progress import ProgressCallback
from . import records
from .file import FileJob, check_request, open_window
from .records import NAMED_FILES, Record, same_file
from .report import FileReport, failed

if TYPE_CHECKING:
    from .window import Window

ENDS_THE_RUN = Cancelled, KeyboardInterrupt, OptionError, WeightsUnavailable
"""These are no fault of one file. Neither is a `DeviceError` from a device that can denoise nothing."""


@dataclass(frozen=True)
class FileProcessor:
    request: Request
    options: OptionArguments
    settings: dict[str, str]
    """The options as records hold them."""
    overwrite: bool
    resume: bool
    """Whether outputs are recorded, and skipped while they are up to date. Work in place always is."""
    refresh: bool = False
    """Whether the outputs are a watch's own, which follow their inputs for as long as nobody edits them."""
    chose_quality: bool = True
    """Whether the user gave the quality, which is otherwise the default."""

    @classmethod
    def of(cls, request: Request, arguments: OptionArguments, overwrite: bool, resume: bool) -> "FileProcessor":
        """What would be wrong with the options or the weights for every file is raised here."""
        chosen = "quality" in arguments
        arguments = {"quality": default_quality(Options.of(arguments)), **arguments}
        options = warm_denoiser(arguments).options
        check_request(request, options)
        return cls(request, arguments, records.settings_of(options, request), overwrite, resume, chose_quality=chosen)

    @property
    def named_guides(self) -> list[Path]:
        """A guide that names a layer is among these too, as a path that does not exist."""
        return [Path(guide) for name in NAMED_FILES if (guide := getattr(self.request, name))]

    def inputs(self, item: Item) -> list[Path]:
        """Every file that may shape the result, starting with the item's own."""
        found = []
        for part in item.window:
            found += part.sources if self.request.no_guides and not self.request.temporal else part.nearby_inputs
            found += filter(os.path.isfile, frames.resolved(self.named_guides, part.frame))
        return found

    def review(self, item: Item) -> FileReport:
        """Report what would become of the item, and write nothing. "planned" means that it would be denoised."""
        try:
            return self._review(item)
        except Exception as error:
            return failed(item.source, item.output, error)

    def rehearse(self, item: Item) -> FileReport:
        """Do as `review` does, and read the files and check the output too, so that it fails where a run would."""
        try:
            if (report := self._review(item)).status == "planned":
                denoiser = warm_denoiser(self.options)
                FileJob(item, replace(self.request, temporal=False, motion=None), denoiser)  # A window would denoise.
                if self.request.temporal:
                    with read_errors(item.source):
                        render = Render(item, self.request, denoiser.options)
                        for target in render.beauties:
                            render.motion(target)
                check_output(item.output, self.overwrite, make_folders=False)
        except ENDS_THE_RUN:
            raise
        except Exception as error:
            return failed(item.source, item.output, error)
        return report

    def run(
        self,
        item: Item,
        progress: ProgressCallback | None = None,
        denoiser: Denoiser | None = None,
        window: "Window | None" = None,
        stop: threading.Event | None = None,
    ) -> FileReport:
        """Do as `denoise` does, but report this file's fault, whatever its type, so that the others can go on."""
        try:
            return self.denoise(item, progress, denoiser, window, stop)
        except ENDS_THE_RUN:
            raise
        except BaseException as error:  # A panic in a native library is not an `Exception`.
            report, suspect_device = failed(item.source, item.output, error), isinstance(error, DeviceError)
        if suspect_device:  # By now the error has let go of the file's images.
            _check_device(denoiser.options if denoiser else Options.of(self.options))
        return report

    def run_all(self, items: Sequence[Item]) -> list[FileReport]:
        window = open_window(self.request)
        return [self.run(item, window=window) for item in items]

    def denoise(
        self,
        item: Item,
        progress: ProgressCallback | None = None,
        denoiser: Denoiser | None = None,
        window: "Window | None" = None,
        stop: threading.Event | None = None,
    ) -> FileReport:
        """Make the item's output unless it is up to date or stale, and raise what goes wrong.

        Setting `stop` cancels the work between its steps, where `progress` is not called.
        """
        source, output = item.source, item.output

        def check_stop() -> None:
            if stop and stop.is_set():
                raise Cancelled("the batch was stopped")

        def check_unchanged(thorough: bool) -> None:
            """The output may be a newer render or someone's edit by now, and replacing it would lose that."""
            check_stop()
            with read_errors(source):
                for path, known in zip(inputs, fingerprints, strict=True):
                    if not records.unchanged(path, known):
                        raise changed(path)
                if output.exists() and not (replaced and records.unchanged(output, replaced, thorough)):
                    raise FileError(f"{output} was saved by another program during the work, and is kept; run again")

        def finish(written: Path) -> None:
            """The slow steps come first, so that the last look at the files is just before the output's turn."""
            with written.open("r+b") as file:
                os.fsync(file.fileno())
            recorded = self.resume or same_file(source, output)
            result = records.fingerprint(written) if recorded else None
            check_unchanged(thorough=True)
            if result:
                records.save(output, Record(self.settings, fingerprints, result | {"name": output.name}))
                check_unchanged(thorough=False)

        check_stop()
        with read_errors(source):
            replaced = records.fingerprint(output) if os.path.isfile(output) else None  # noqa: PTH113
            if (report := self._review(item)).status != "planned":
                return report
            inputs = self.inputs(item)
            fingerprints = list(map(window.fingerprint if window else records.fingerprint, inputs))
        job = FileJob(item, self.request, denoiser or warm_denoiser(self.options), window)
        check_stop()
        check_output(output, self.overwrite or self.refresh)
        job.denoise(progress)
        pieces = job.encode()
        check_stop()
        return job.write(pieces, self.overwrite or self.refresh, finish)

    def _review(self, item: Item) -> FileReport:
        source, output = item.source, item.output
        planned = FileReport(source, output, "planned")
        with write_errors(output):
            if not output.exists():
                return planned
        if not output.is_file():
            raise FileError(f"{output} is not a regular file; choose another output")
        in_place = same_file(source, output)
        for guide in (*item.nearby_inputs, *frames.resolved(self.named_guides, item.frame)):
            if not in_place and same_file(guide, output):
                raise FileError(f"the output would replace the guide {guide}; choose another output")
        if not (self.resume or self.overwrite):
            raise FileError(f"{output} exists; give --overwrite to replace it, or choose another output")
        if in_place and (record := records.current(output) or records.current(source)):
            self._check_in_place(item, record)
            return replace(planned, status="skipped", reason="it has been denoised in place")
        if in_place:
            reason = f"{source} would replace itself. Give --overwrite to allow that, or choose another output"
        elif self.resume:
            record = records.current(output)
            basis = record or (records.last(output) if self.refresh else None)
            if not (cause := basis.staleness(self.inputs(item), self.settings) if basis else records.UNRECORDED):
                return replace(planned, status="skipped", reason="it is up to date")
            if self.refresh and record and record.settings == self.settings:
                return planned
            reason = f"{output} is stale: {cause if record else records.UNRECORDED}. Give --overwrite to replace it"
            reason += record.quality_advice(self.settings) if record else ""
        return planned if self.overwrite else replace(planned, status="stale", reason=reason)

    def _check_in_place(self, item: Item, record: Record) -> None:
        """Raise if a frame that was denoised in place is not what is asked for now, since its noisy self is gone."""
        guides = (it for it in self.inputs(item)[1:] if it not in item.loose_guides)
        new = (it for it in guides if not any(records.unchanged(it, known) for known in record.inputs))
        if cause := record.other_settings(self.settings) or next((f"without {it} as it is now" for it in new), None):
            raise FileError(
                f"{item.source} has been denoised in place {cause}, and cannot be denoised twice. "
                f"Render it again, or restore the noisy file{record.quality_advice(self.settings)}"
            )


def default_quality(options: Options) -> Quality:
    """A file gets "high", unless `exact` asks for particular pixels, or the named weights may lack its networks."""
    weights = options.weights
    if weights is None or isinstance(weights, bytes):
        complete = weights is None
    else:
        complete = all(os.path.isfile(Path(weights, name)) for name in OFFICIAL)  # noqa: PTH113
    return "high" if complete and not options.exact else "balanced"


def _check_device(options: Options) -> None:
    """Raise `DeviceError` unless the device can denoise a tiny picture, with weights that need no download."""
    with Denoiser(device=options.device, threads=options.threads, quality="draft") as denoiser:
        denoiser(np.random.default_rng(0).random((16, 16, 3), np.float32))
