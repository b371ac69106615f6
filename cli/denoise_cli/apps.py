"""What all commands share: how their parameters are declared, and the layout of their help."""

import gc
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any, get_args

import click

from .stopping import INTERRUPTED

SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110}


class Argument(click.Argument):
    def __init__(self, name: str, metavar: str, help: str, kind: Any = str, **settings: Any) -> None:
        super().__init__([name], metavar=metavar, type=kind, help=help, **settings)


class Option(click.Option):
    """`names` are the flags with spaces between them. `kind` is a type, or a `Literal` of the choices."""

    heading = "Options"

    def __init__(self, names: str, metavar: str | None, help: str, kind: Any = str, **settings: Any) -> None:
        choices = get_args(kind)
        kind = click.Choice(choices) if choices else kind
        super().__init__(names.split(), metavar=metavar, help=help, type=kind, show_default=True, **settings)


def flag(names: str, help: str, **settings: Any) -> Option:
    return Option(names, None, help, bool, is_flag=True, **settings)


def under(heading: str, *options: Option) -> tuple[Option, ...]:
    for option in options:
        option.heading = heading
    return options


def command(*parameters: Argument | Option, **settings: Any) -> Callable[[Callable[..., None]], "Command"]:
    settings.setdefault("no_args_is_help", any(parameter.required for parameter in parameters))
    return click.command(cls=Command, params=list(parameters), context_settings=SETTINGS, **settings)


class Command(click.Command):
    """Its help lists each option under its heading."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would exit with 1, like a failure.
            ctx.exit(INTERRUPTED)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*(str(it.metavar) for it in self.params if isinstance(it, Argument)), "[OPTIONS]"]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups = defaultdict[str, list[tuple[str, str]]](list)
        for it in self.get_params(ctx):
            if isinstance(it, click.Option) and (record := it.get_help_record(ctx)):
                groups[getattr(it, "heading", Option.heading)].append(record)
        width = max(len(name) for rows in groups.values() for name, _ in rows)
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in rows])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The epilog holds examples, which are neither wrapped nor indented."""
        formatter.write(f"\n{self.epilog}" if self.epilog else "")


def freeze_objects() -> None:
    """Spares Python the search for cycles among the objects that exist by now."""
    if "OpenImageIO" not in sys.modules:  # Its binding reports every object that is left uncollected as a leak.
        gc.freeze()
