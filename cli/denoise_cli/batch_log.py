"""What the command says of each file as it finishes, and of them all at the end."""

import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from .output import describe, say, say_error

if TYPE_CHECKING:
    from denoise import FileReport

SUMMARY = {
    "done": "denoised", "planned": "to denoise", "skipped": "up to date", "stale": "stale", "failed": "failed",
    "missing": "missing", "ignored": "ignored (guides, passes or earlier outputs)",
}  # fmt: skip
MOST_IGNORED_LINES = 10
NO_DIGITS = str.maketrans("", "", "0123456789")


class BatchLog:
    def __init__(self, every_file: bool, converting: bool = False) -> None:
        """Unless `every_file` is set, only faults and news get a line."""
        self._summary = SUMMARY | ({"done": "converted", "planned": "to convert"} if converting else {})
        self._every_file, self._start = every_file, time.monotonic()
        self._reports: dict[Path, FileReport] = {}
        self._said: set[str] = set()

    @property
    def reports(self) -> list["FileReport"]:
        return [self._reports[path] for path in sorted(self._reports)]

    def add(self, report: "FileReport") -> None:
        earlier = self._reports.get(report.input)
        if earlier and (earlier.status, report.status) == ("done", "skipped"):
            return  # The batch began again after fetching weights.
        self._reports[report.input] = report
        if report.status in ("done", "planned"):
            # A sequence says the same of every frame, so only what differs in more than numbers is shown.
            news = [line for line in describe(report) if line.translate(NO_DIGITS) not in self._said]
            self._said.update(line.translate(NO_DIGITS) for line in news)
            if news or self._every_file:
                count = len(report.pass_outputs)
                others = f" and {count} {'file' if count == 1 else 'files'} of passes" if count else ""
                say(f"{report.input} -> {report.output}{others}", *news)
        elif report == earlier:
            return
        elif report.status in ("failed", "stale"):
            say_error(report.reason)
        elif report.status == "missing":
            say_error(f"{report.input}: {report.reason}")
        elif self._every_file:
            say(f"{report.input}: {report.reason}")

    def finish(self, stopped: bool) -> None:
        """Sum up, and say why if there was nothing to do."""
        counts = Counter[str](report.status for report in self._reports.values())
        if counts.keys() == {"ignored"} and not stopped:
            for report in () if self._every_file else _varied(self.reports)[:MOST_IGNORED_LINES]:
                say(f"{report.input}: {report.reason}")
            say_error("there is nothing to denoise, since every file is ignored. To denoise one, name it alone")
        tally = ", ".join(f"{counts[status]} {words}" for status, words in self._summary.items() if counts[status])
        elapsed = f"{time.monotonic() - self._start:.1f} s"
        if stopped:
            say(f"Stopped after {elapsed}: {tally or 'nothing finished'}")
        else:
            say(f"{tally or 'Nothing to do'} in {elapsed}")


def _varied(reports: list["FileReport"]) -> list["FileReport"]:
    """One file for each reason comes first, so that a set's many passes do not hide why its beauty was ignored."""
    firsts = {str(it.reason).translate(NO_DIGITS): it.input for it in reversed(reports)}.values()
    return sorted(reports, key=lambda it: it.input not in firsts)
