"""`denoise info`."""

from pathlib import Path
from typing import Annotated

import typer

from .apps import Command, make_app
from .output import print_json, print_table, printable

app = make_app()


@app.command(cls=Command, no_args_is_help=True)
def info(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A render.")],
    json: Annotated[bool, typer.Option("--json", help="As data.")] = False,
) -> None:
    """List a file's layers, and the role that each would play."""
    from denoise.files.sample_counts import count_in
    from denoise.files.survey import survey

    picture, roles, guide_files, notices, samples = survey(file)
    layers = [
        {
            "layer": layer.label,
            "channels": " ".join([*layer.colors, *(c for c in layer.channels if c not in layer.colors)]),
            "size": f"{layer.window.columns.size}x{layer.window.rows.size}",
            "role": ", ".join(dict.fromkeys(played)) or "kept",
        }
        for layer, played in roles.items()
    ]
    counts = [{"layer": it.label, "count": count_in(told), "exact": "samples" in told} for it, told in samples.items()]
    if json:
        said = [notice._asdict() for notice in notices]
        files = [{"role": role, "file": name} for role, name in guide_files]
        print_json(
            {"format": picture.format, "layers": layers, "guide_files": files, "samples": counts, "notices": said}
        )
        return
    print_table([("layer", "channels", "size", "role"), *(tuple(layer.values()) for layer in layers)])
    stated = (("samples", f"{'' if it['exact'] else 'at most '}{it['count']} ({it['layer']})") for it in counts)
    for label, text in (*stated, *guide_files, *(("note", notice.message) for notice in notices)):
        print(printable(f"{label}: {text}"))
