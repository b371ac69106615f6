"""Tells what denoising a file would do with each of its layers, for `denoise info`."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import FileError
from ..formats.picture import Layer, Picture, read_errors
from ..notices import Notice
from ..options import NoiseArguments
from .guides import Guide
from .pass_files import pass_roles, reason_for
from .render import Render
from .siblings import Siblings


class Survey(NamedTuple):
    picture: Picture
    roles: dict[Layer, list[str]]
    """Every layer is listed. One with no role is kept as it is."""
    guide_files: list[tuple[str, str]]
    """The role and the file of each guide that lies beside it."""
    notices: list[Notice]
    samples: dict[Layer, NoiseArguments]
    """Each denoised layer whose sample count the header states is listed with it."""


def survey(path: Path) -> Survey:
    with read_errors(path):
        siblings = Siblings()
        render = Render.open(path, siblings=siblings)
        roles: dict[Layer, list[str]] = {layer: [] for layer in render.picture.layers}
        guide_files, samples = [], dict[Layer, NoiseArguments]()

        def add(role: str, guide: Guide | None) -> None:
            if guide and guide.origin.picture is render.picture:
                roles[guide.origin.layer].append(role)
            elif guide:
                guide_files.append((role, guide.label))

        try:
            for inputs in [render.inputs(target) for target in render.targets]:  # one refusal stops the whole file
                source, destination = inputs.target
                roles[source].append("denoised" if source == destination else "noisy input")
                roles[destination] += ["replaced by the result"] * (source != destination)
                samples |= {destination: inputs.extras} if inputs.extras else {}
                add("albedo", inputs.albedo)
                add("normal", inputs.normal)
                with suppress(FileError):  # only --temporal would fail
                    add("motion", render.motion(inputs.target))
        except FileError as error:
            render.notices.append(Notice("refused", str(error)))
        if role := pass_roles([path], siblings).get(path):
            render.notices.append(Notice("pass-file", f"a batch would ignore this file, since {reason_for(role)}"))
        notices = list(dict.fromkeys(render.notices))
        return Survey(render.picture, roles, list(dict.fromkeys(guide_files)), notices, samples)
