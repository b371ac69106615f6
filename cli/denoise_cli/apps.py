"""The settings and the layout of help that all commands share."""

from collections import defaultdict
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption


def make_app(help: str | None = None) -> typer.Typer:
    """Plain help starts faster than rich's, and takes no path for markup."""
    return typer.Typer(
        help=help,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


class Command(TyperCommand):
    """Its plain help lists each option under the heading of its `rich_help_panel`, with its `metavar`."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(str(it.metavar) for it in self.params if isinstance(it, TyperArgument)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups = defaultdict[str, list[tuple[str, str]]](list)
        for it in self.get_params(ctx):
            if isinstance(it, TyperArgument):
                groups["Arguments"].append((str(it.metavar), it.help or ""))
            elif isinstance(it, TyperOption) and (record := it.get_help_record(ctx)):
                groups[it.rich_help_panel or "Options"].append(record)
        width = max(len(name) for rows in groups.values() for name, _ in rows)
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in rows])

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        """The epilog holds examples, which are neither wrapped nor indented."""
        formatter.write(f"\n{self.epilog}" if self.epilog else "")
