"""Decides from the records whether an output is to be made, skipped or kept."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import FileError
from ..files import frames
from ..files.items import Item
from ..files.marks import AlreadyDenoised, all_marks
from ..files.render import Render
from ..files.request import Request
from ..formats.output import check_output, write_errors
from ..options import OptionArguments, Options
from . import records, staging
from .file import FileJob
from .passes import check_passes_are_noisy, has_noisy_passes
from .records import NAMED_FILES, Record, same_file
from .report import FileReport, failed

DONE_IN_PLACE = "it has been denoised in place"


@dataclass(frozen=True)
class Reviewer:
    request: Request
    options: OptionArguments
    settings: dict[str, str]
    """The options as records hold them."""
    overwrite: bool
    resume: bool
    """Whether outputs are recorded, and skipped while they are up to date. Work in place always is."""
    refresh: bool = False
    """Whether the outputs are a watch's own, which follow their inputs for as long as nobody edits them."""

    @property
    def named_guides(self) -> list[Path]:
        """A guide that names a layer is among these too, as a path that does not exist."""
        return [Path(guide) for name in NAMED_FILES if (guide := getattr(self.request, name))]

    def inputs(self, item: Item) -> list[Path]:
        """Every file that may shape the result, starting with the item's own."""
        found = []
        for part in item.window:
            unguided = self.request.no_guides and not self.request.temporal
            found += [*part.sources, *part.pass_paths] if unguided else part.nearby_inputs
            found += filter(os.path.isfile, frames.resolved(self.named_guides, part.frame))
        return found

    def review(self, item: Item) -> FileReport:
        """Report what would become of the item, and write nothing. "planned" means that it would be denoised."""
        try:
            return self._review(item)
        except Exception as error:
            return failed(item.source, item.output, error)

    def _check_outputs(self, item: Item, job: FileJob, make_folders: bool = True) -> bool:
        """Refuses what could not or must not be written, and tells whether the item's own output may be replaced."""
        for output, file in job.pass_files().items():
            remade = same_file(file.path, output) and job.keeps_raw_render(file.path)
            if output.is_file() and not remade and (reason := self._reason_to_keep(item, file.path, output)):
                raise FileError(reason)
            check_output(output, True, make_folders)
        may_replace = self.overwrite or self.refresh or (self.resume and records.is_output(item.output))
        check_output(item.output, may_replace, make_folders)
        return may_replace

    def _reason_to_keep(self, item: Item, source: Path, output: Path) -> str | None:
        """Why the file that lies where a pass would go must stay, if it must."""
        record, inputs = records.current(output), self.inputs(item)
        if needed := next((it for it in inputs if same_file(it, output) and it != source), None):
            return f"the output of {source} would replace {needed}; choose another output"
        if same_file(source, output) and record and not self.request.again:
            return f"{source} has been denoised in place, and {item.source} has not. Render them again together"
        if self.overwrite or (self.refresh and record and record.settings == self.settings):
            return None
        if not self.resume:
            return f"{output} exists; give --overwrite to replace it, or choose another output"
        cause = record.staleness(inputs, self.settings) if record else records.UNRECORDED
        return cause and f"{output} is stale: {cause}. Give --overwrite to replace it"

    def _review(self, item: Item) -> FileReport:
        source, output = item.source, item.output
        planned = FileReport(source, output, "planned")
        with write_errors(output):
            if not output.exists() or staging.is_interrupted(output):
                return planned
        if not output.is_file():
            raise FileError(f"{output} is not a regular file; choose another output")
        in_place = same_file(source, output)
        for guide in (*item.nearby_inputs, *frames.resolved(self.named_guides, item.frame)):
            if not in_place and same_file(guide, output):
                raise FileError(f"the output would replace the guide {guide}; choose another output")
        if not (self.resume or self.overwrite):
            raise FileError(f"{output} exists; give --overwrite to replace it, or choose another output")
        record = (records.current(output) or records.current(source)) if in_place else None
        if record and not self._asks_for_more(item, record):
            return replace(planned, status="skipped", reason=DONE_IN_PLACE)
        if in_place:
            reason = f"{source} would replace itself. Choose another output, or give --overwrite to lose the raw render"
        elif self.resume:
            record = records.current(output)
            basis = record or (records.last(output) if self.refresh else None)
            cause = basis.staleness(self._inputs_of(basis, item), self.settings) if basis else records.UNRECORDED
            if not cause:
                return self._review_passes(planned)
            if self.refresh and record and record.settings == self.settings:
                return planned
            reason = f"{output} is stale: {cause if record else records.UNRECORDED}. Give --overwrite to replace it"
            reason += record.quality_advice(self.settings) if record else ""
        return planned if self.overwrite else replace(planned, status="stale", reason=reason)

    def _review_passes(self, planned: FileReport) -> FileReport:
        """A beauty that is up to date is made again with its set, if another output of that has gone or changed."""
        assert planned.output
        others = records.set_of(planned.output)
        edited = next((it for it in others if it.exists() and not records.is_output(it)), None)
        if edited and not self.overwrite:
            reason = f"{edited} is stale: {records.UNRECORDED}. Give --overwrite to replace it"
            return replace(planned, status="stale", reason=reason)
        if edited or not all(map(Path.exists, others)):
            return planned
        return replace(planned, status="skipped", reason="it is up to date")

    def _inputs_of(self, record: Record, item: Item) -> list[Path]:
        """A beauty whose record knows nothing of sets was finished without its passes, and stays finished."""
        return self.inputs(item.without_passes() if record.set is None and not self.request.passes else item)

    def _denoised_before(self, item: Item, error: AlreadyDenoised, raising: bool = True) -> FileReport:
        """A file whose header says so is finished if it is its own output, and is no input for a batch."""
        if same_file(item.source, item.output):
            return FileReport(item.source, item.output, "skipped", DONE_IN_PLACE)
        if self.resume:
            return FileReport(item.source, None, "ignored", "its header says that it has been denoised; see --again")
        if raising:
            raise error
        return failed(item.source, item.output, error)

    def _asks_for_more(self, item: Item, record: Record) -> bool:
        """Whether a frame that was denoised in place has work left: another layer, a kept raw render, or `again`."""
        if record.settings != self.settings:
            if self.request.again:
                return True
            only_passes = record.set and record.output["sha256"] == record.inputs[0]["sha256"]
            render = Render(item, self.request, Options.of(self.options))
            if self.request.passes:
                check_passes_are_noisy(render)
            try:
                if (only_passes or all_marks(render.picture)) and render.pending:
                    return True
            except AlreadyDenoised:
                of_others = any(record.settings.get(name) != self.settings.get(name) for name in ("layer", "exclude"))
                if of_others and not (self.request.passes and has_noisy_passes(render)):
                    return False  # The record is that of a run on other layers, and these were denoised before it.
        self._check_in_place(item, record)
        return False

    def _check_in_place(self, item: Item, record: Record) -> None:
        """Raise if a frame that was denoised in place is not what is asked for now, since its noisy self is gone."""
        denoised = set(map(records.real_path, records.set_of(item.output)))

        def is_new(path: Path) -> bool:
            if records.real_path(path) in denoised:  # Rendered again with the same seed, it equals the old input.
                return not records.is_output(path)
            return path not in item.loose_guides and not any(records.unchanged(path, it) for it in record.inputs)

        new = filter(is_new, self._inputs_of(record, item)[1:])
        if cause := record.other_settings(self.settings) or next((f"without {it} as it is now" for it in new), None):
            raise FileError(
                f"{item.source} has been denoised in place {cause}, and cannot be denoised twice. "
                f"Render it again, or restore the noisy file{record.quality_advice(self.settings)}"
            )
