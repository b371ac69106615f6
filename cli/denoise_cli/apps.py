"""The settings that all commands share."""

import typer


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
