"""The entry point: picks the subcommand, and turns errors into messages and exit statuses."""

import os
import signal
import sys
from importlib import import_module

from denoise import DenoiseError, OptionError

from .output import say_error

SUBCOMMANDS = "info", "compare", "weights", "oidn"
"""Each is a module with an `app`. Anything else is a file to denoise."""
FAILED, WRONG_USAGE, INTERRUPTED = 1, 2, 130


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin on our cores
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a farm's kill also leaves no partial file
    arguments = sys.argv[1:]
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else None
    try:
        import_module(f".{name or 'run'}", __package__).app(arguments, prog_name=f"denoise {name or ''}".strip())
    except DenoiseError as error:
        say_error(error)
        sys.exit(WRONG_USAGE if isinstance(error, OptionError) else FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
