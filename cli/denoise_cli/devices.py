"""`denoise devices`."""

import platform
from typing import TYPE_CHECKING

from .apps import Option, command, flag
from .output import Bar, print_json, print_table, printable

if TYPE_CHECKING:
    from denoise.devices.checkup import Outcome
    from denoise.devices.listing import DeviceInfo


@command(
    flag("--check", "Check and time every model on each device, and print a report for a bug."),
    Option("--device", "DEVICE", "Check only this one, such as gpu:1, beside the CPU. Repeatable.", multiple=True),
    flag("--json", "The list as data."),
)
def app(check: bool, device: tuple[str, ...], json: bool) -> None:
    """List each device, and why it is or is not used."""
    from denoise import OptionError
    from denoise.devices.engine import device_errors
    from denoise.devices.listing import list_devices

    if (json and check) or (device and not check):
        raise OptionError("--device goes with --check, and --json without it")
    with device_errors():
        found = list_devices()
        if check:
            _check(found, device)
        elif json:
            print_json([{name: value for name, value in it._asdict().items() if name != "gpu"} for it in found])
        else:
            print_table([("device", "name", "details", "used"), *(it[:4] for it in found)])


def _check(found: "list[DeviceInfo]", named: tuple[str, ...]) -> None:
    """The report is Markdown. Each row is printed when it is known, so an interrupted report is still of use."""
    from denoise import DeviceError, OptionError, __version__
    from denoise.devices import checkup, self_test

    usable = {it.device: it.gpu for it in found if it.gpu and not it.gpu.unusable}
    named = tuple(f"{name}:0" if name in ("gpu", "cuda") else name for name in named)
    if unknown := sorted({*named} - {"cpu", *usable}):
        raise OptionError(f"there is no usable device {unknown[0]}; choose from {', '.join(['cpu', *usable])}")
    gpus = [gpu for name, gpu in usable.items() if (name in named if named else gpu.eligible)]
    height, width = checkup.size_for(gpus)
    print(printable(f"denoise {__version__}, Python {platform.python_version()}, {platform.platform()}"), end="\n\n")
    for it in found:
        print(printable(f"- `{it.device}`: {', '.join(filter(None, it[1:3])) or 'none'}. Used: {it.use}"))
    passing = f"{self_test.AGREEMENT_DB} dB passes"
    print(f"\nAgreement with the CPU's exact result ({passing}), and time at {width}x{height}:\n")
    _row("Model", "Mode", "cpu", *(gpu.device for gpu in gpus))
    _row(*["---"] * (3 + len(gpus)))
    passes = []
    with Bar() as bar:
        for case in checkup.cases(bar.download):
            outcomes = checkup.outcomes(case, gpus)
            _row(case.model.name, case.mode, *map(_cell, outcomes))
            passes += [outcome.passed for outcome in outcomes]
    print(f"\n{sum(passes)} of {len(passes)} checks passed.")
    if not all(passes):
        raise DeviceError("some checks failed; update the driver, and if they still fail, paste this report into a bug")


def _cell(outcome: "Outcome") -> str:
    figures = f"{outcome.agreement_db:.0f} dB, {outcome.seconds * 1e3:.1f} ms"
    return figures if outcome.passed else f"**FAILED**: {outcome.error or figures}"


def _row(*cells: str) -> None:
    print("|", " | ".join(printable(cell).replace("|", r"\|") for cell in cells), "|", flush=True)
