"""What the command shows. Messages go to stderr, and users' text is never taken for markup or control codes."""

import atexit
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from denoise import FileReport, LayerReport, Progress

BAR_DELAY_S = 0.4
MOST_NAMES = 4


def printable(text: object) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def say(*lines: object) -> None:
    print(*map(printable, lines), sep="\n", file=sys.stderr)


def say_error(error: object) -> None:
    """Our own messages continue on lines that start with two spaces."""
    first, *rest = str(error).split("\n  ")
    say(f"error: {first}", *(f"  {line}" for line in rest))


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2, default=str))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def report_data(report: "FileReport") -> dict[str, Any]:
    layers, notices = ([vars(layer) for layer in report.layers], [notice._asdict() for notice in report.notices])
    return vars(report) | {"layers": layers, "notices": notices}


def describe(report: "FileReport") -> list[str]:
    """What was chosen and noticed. The layers that were denoised like another share one line after it."""
    alike = defaultdict[object, list["LayerReport"]](list)
    for layer in report.layers:
        alike[layer.destination.rpartition(".")[0], layer.albedo, layer.normal, layer.model].append(layer)
    lines = []
    for layer, *others in alike.values():
        subject = layer.source if layer.source == layer.destination else f"{layer.source} -> {layer.destination}"
        guides = [f"{role} {name}" for role, name in (("albedo", layer.albedo), ("normal", layer.normal)) if name]
        parts = ", light passes" if layer.parts else ""
        how = f"{', '.join(guides) or 'no guides'}{parts} ({layer.model})" if layer.model else "not denoised"
        lines.append(f"  {subject}: {how}")
        if names := [it.destination.rpartition(".")[2] for it in others]:
            shown = ", ".join(names[:MOST_NAMES]) + ", ..." * (len(names) > MOST_NAMES)
            lines.append(f"    and {len(names)} more {'pass' if len(names) == 1 else 'passes'}: {shown}")
    return lines + [f"  note: {notice.message}" for notice in report.notices]


class Bar:
    """A progress bar that appears on a terminal once the work has proved long."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._display: Any = None
        self._shown = self._downloading = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display:
            self._display.stop()

    def show(self, label: str, fraction: float) -> None:
        if self._display is None:
            if time.monotonic() - self._start < BAR_DELAY_S or not sys.stderr.isatty():
                return
            from rich import progress
            from rich.console import Console

            text = progress.TextColumn("{task.description}", markup=False)
            columns = (text, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn())
            console = Console(stderr=True, soft_wrap=True)  # Messages above the bar are not wrapped.
            self._display = progress.Progress(*columns, console=console, transient=True, redirect_stdout=False)
            self._task = self._display.add_task(printable(label), total=1)
            self._shown = label
            atexit.register(self._display.stop)  # The cursor must come back even if this thread cannot unwind.
            self._display.start()
        if label != self._shown:  # A download's pace says nothing of the time left to denoise.
            self._shown = label
            self._display.reset(self._task, description=printable(label))
        self._display.update(self._task, completed=fraction)

    def following(self, label: str) -> Callable[["Progress"], None]:
        return lambda progress: self.show(label, progress.fraction)

    def download(self, name: str, received_bytes: int, size_bytes: int) -> None:
        if name != self._downloading:
            self._downloading = name
            say(f"Downloading {name} ({size_bytes / 1e6:.1f} MB, Intel Open Image Denoise, Apache-2.0)")
        self.show(name, received_bytes / size_bytes)
