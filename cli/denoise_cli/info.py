"""`denoise info`."""

from pathlib import Path

from .apps import Argument, command, flag
from .output import print_json, print_table, printable


@command(Argument("file", "FILE", "A render.", Path), flag("--json", "As data."))
def app(file: Path, json: bool) -> None:
    """List a file's layers, and the role that each would play."""
    from denoise.files.sample_counts import count_in
    from denoise.files.set_picture import in_pass_file, origin_of
    from denoise.jobs.survey import Survey

    survey, layers = Survey(file), []
    picture = survey.picture
    for layer in picture.layers:
        row: dict[str, object] = {
            "layer": layer.label,
            "channels": " ".join([*layer.colors, *(c for c in layer.channels if c not in layer.colors)]),
            "size": f"{layer.window.columns.size}x{layer.window.rows.size}",
            "role": ", ".join(dict.fromkeys(survey.roles[layer])) or "kept",
        }
        row |= {"deep": True} if picture.is_deep(layer) else {}
        layers.append(row | ({"file": origin_of(picture, layer)[0].path} if in_pass_file(picture, layer) else {}))
    counts = [
        {"layer": layer.label, "count": count_in(told), "exact": "samples" in told}
        for layer, told in survey.samples.items()
    ]
    if json:
        print_json(
            {
                "format": picture.format,
                "layers": layers,
                "guide_files": [{"role": role, "file": name} for role, name in survey.guide_files],
                "samples": counts,
                "denoised_by": {layer.label: maker for layer, maker in survey.denoised_by.items()},
                "notices": [notice._asdict() for notice in survey.notices],
            }
        )
        return
    columns = ["layer", "channels", "size", "role", *["file"] * any("file" in row for row in layers)]
    shown = (row | {"size": f"{row['size']} deep"} if "deep" in row else row for row in layers)
    print_table([columns, *([row.get(column, "") for column in columns] for row in shown)])
    lines = [("samples", f"{'' if it['exact'] else 'at most '}{it['count']} ({it['layer']})") for it in counts]
    lines += [("denoised by", maker) for maker in dict.fromkeys(survey.denoised_by.values())]
    for label, text in (*lines, *survey.guide_files, *(("note", notice.message) for notice in survey.notices)):
        print(printable(f"{label}: {text}"))
