"""Keeps the default quality from continuing a shot that was begun at another."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..files.frames import sequence_of
from ..files.items import Item
from . import records
from .processor import FileProcessor
from .report import FileReport


class Qualities:
    """It looks at all the outputs of a sequence that lie on the disk, whichever frames `items` has."""

    def __init__(self, items: Sequence[Item], processor: FileProcessor) -> None:
        self._processor = processor
        self._replaced = {it.output for it in items if processor.overwrite and not records.same_file(*it[:2])}
        self._folders: dict[Path, dict[str, list[Path]]] = {}
        self._reasons: dict[str, str | None] = {}

    def checked(self, item: Item, report: FileReport) -> FileReport:
        """Turns a planned frame into a failure if it would leave its shot half one quality and half another."""
        if report.status != "planned" or item.frame is None or self._processor.chose_quality:
            return report
        if (sequence := sequence_of(item.output)) not in self._reasons:
            kept = (it for it in self._sequences(item.output.parent).get(sequence, ()) if it not in self._replaced)
            self._reasons[sequence] = next(filter(None, map(self._reason, kept)), None)
        reason = self._reasons[sequence]
        return replace(report, status="failed", reason=f"{item.source} is not denoised, {reason}") if reason else report

    def _sequences(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._folders:
            self._folders[folder] = defaultdict(list)
            with suppress(OSError):  # The folder may not exist yet. Anything else the item's own review reports.
                for path in sorted(folder.iterdir()):
                    self._folders[folder][sequence_of(path)].append(path)
        return self._folders[folder]

    def _reason(self, output: Path) -> str | None:
        settings = self._processor.settings
        with suppress(OSError):
            # The record is read first without its output, which may have to be read whole to be recognised.
            if (record := records.last(output)) and record.quality_advice(settings) and records.is_output(output):
                quality = record.settings["quality"]
                return (
                    f"since {output} was made at quality {quality}. Give --quality {quality} to make the frames "
                    f"alike, or --quality {settings['quality']} to go on all the same"
                )
        return None
