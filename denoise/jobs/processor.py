"""Takes one file from start to end, with every safeguard. Single files, batches, watches and farms all use it."""

import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from denoise_weights.catalogue import OFFICIAL

from ..denoiser import Denoiser, warm_denoiser
from ..errors import Cancelled, DeviceError, FileError, OptionError, WeightsUnavailable
from ..files.items import Item
from ..files.layers import matches, shortened
from ..files.marks import AlreadyDenoised
from ..files.render import Render
from ..files.request import Request
from ..formats.picture import read_errors
from ..notices import Notice
from ..options import OptionArguments, Options, Quality
from ..progress import ProgressCallback
from . import records, staging
from .delivery import Delivery
from .file import FileJob, check_request, open_window
from .records import same_file
from .report import FileReport, failed
from .review import Reviewer
from .sets import Needs

if TYPE_CHECKING:
    from .window import Window

ENDS_THE_RUN = Cancelled, KeyboardInterrupt, OptionError, WeightsUnavailable
"""These are no fault of one file. Neither is a `DeviceError` from a device that can denoise nothing."""


@dataclass(frozen=True)
class FileProcessor(Reviewer):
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
    def needs(self) -> Needs:
        return Needs.of(self.request, Options.of(self.options))

    def rehearse(self, item: Item) -> FileReport:
        """Do as `review` does, and read the files and check the output too, so that it fails where a run would."""
        try:
            if (report := self._review(item)).status == "planned" and not staging.is_interrupted(item.output):
                self._check_complete(item)
                denoiser, request = warm_denoiser(self.options), replace(self.request, temporal=False, motion=None)
                job = FileJob(item, request, denoiser)  # A window would denoise.
                job.check_weights()
                if self.request.temporal:
                    with read_errors(item.source):
                        render = Render(item, self.request, denoiser.options)
                        for target in render.beauties:
                            render.motion(target)
                self._check_outputs(item, job, make_folders=False)
                return replace(report, pass_outputs=tuple(job.pass_files()))
        except ENDS_THE_RUN:
            raise
        except AlreadyDenoised as error:
            return self._denoised_before(item, error, raising=False)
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

        check_stop()
        delivery = Delivery(item, self.settings, self.resume or same_file(source, output), check_stop)
        with read_errors(source):
            if staging.is_interrupted(output) and (report := self._finish(item)):
                return report
            delivery.note_outputs([output])
            if (report := self._review(item)).status != "planned":
                return report
            self._check_complete(item)
            delivery.note_inputs(self.inputs(item), window.fingerprint if window else records.fingerprint)
        try:
            job = FileJob(item, self.request, denoiser or warm_denoiser(self.options), window, progress)
        except AlreadyDenoised as error:
            return self._denoised_before(item, error)
        check_stop()
        with read_errors(source):
            delivery.note_outputs(job.pass_files())
            may_replace = self._check_outputs(item, job)
            earlier = records.set_of(output) if output.is_file() and not same_file(source, output) else []
        job.denoise()
        report = delivery.write(job, may_replace)
        return replace(report, notices=(*report.notices, *_gaps(item, report, earlier)))

    def _finish(self, item: Item) -> FileReport | None:
        """Puts an interrupted set in place, and reports it unless something else is asked for now."""
        record, in_place = staging.finish(item.output), same_file(item.source, item.output)
        inputs = None if in_place else self.inputs(item)
        if not (item.output.exists() and records.unchanged(item.output, record.output)):
            return None
        if record.other_settings(self.settings) or (inputs and record.staleness(inputs, self.settings)):
            return None
        others = {records.relative(path, item.output): path for path in item.outputs}
        return FileReport(
            item.source, item.output, pass_outputs=tuple(others[it] for it in record.set or () if it in others)
        )

    def _check_complete(self, item: Item) -> None:
        if self.request.passes and not all(matches(name, self.request.excluded) for name in item.lacking):
            raise FileError(f"{item.source} {_lack(item)}. Render that again, or name it with --exclude")


def _gaps(item: Item, report: FileReport, earlier: Sequence[Path]) -> Iterator[Notice]:
    """Tells of the passes that the set lacks, and of those outputs of the `earlier` run that this one has left."""
    if item.lacking:
        yield Notice("passes-missing", f"it {_lack(item)}, so it may differ from them")
    written = set(map(records.real_path, report.pass_outputs))
    if left := [it.name for it in earlier if records.real_path(it) not in written and it.exists()]:
        yield Notice("passes-outdated", f"an earlier run's passes may no longer match it; delete {shortened(left, '')}")


def _lack(item: Item) -> str:
    return f"has no file for {', '.join(item.lacking)}, which the other frames of its shot have"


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
