"""The entry point: picks the subcommand, and turns errors into messages and exit statuses."""

import io
import os
import sys
from importlib import import_module

from denoise import DenoiseError, OptionError

from .apps import freeze_objects
from .output import say_error
from .stopping import INTERRUPTED, Watchdog

SUBCOMMANDS = "info", "compare", "devices", "weights", "train", "oidn"
"""Each is a module with an `app`. Anything else is a file to denoise."""
FAILED, WRONG_USAGE = 1, 2


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # OpenBLAS's idle threads would spin on our cores.
    if isinstance(sys.stdout, io.TextIOWrapper):  # Redirected on Windows, it has a code page that lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    watchdog = Watchdog()
    watchdog.status = _run(sys.argv[1:])
    freeze_objects()  # Python would otherwise search them all as it exits.
    sys.exit(watchdog.status)


def _run(arguments: list[str]) -> int:
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else None
    try:
        import_module(f".{name or 'run'}", __package__).app(arguments, prog_name=f"denoise {name or ''}".strip())
    except SystemExit as end:
        return int(end.code or 0)
    except (DenoiseError, OSError) as error:
        say_error(error)
        return WRONG_USAGE if isinstance(error, OptionError) else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
