"""Tells what denoising a file would do with each of its layers, for `denoise info`."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from ..devices.compute import Compute
from ..errors import FileError
from ..files import layers, marks, names
from ..files.frames import frame_of
from ..files.guides import Guide
from ..files.pass_files import pass_roles, reason_for
from ..files.render import Inputs, Render
from ..files.request import Request
from ..files.set_picture import origin_of
from ..files.siblings import Siblings
from ..formats.picture import Layer, read_errors
from ..lights import names as lights
from ..lights.found import is_rgb
from ..lights.plan import plan_light
from ..notices import Notice
from ..options import NoiseArguments, Options
from ..progress import Monitor
from .passes import Passes
from .sets import Needs, Sets


class Survey:
    """Constructing it reads the file, with its guides and passes wherever they lie."""

    def __init__(self, path: Path) -> None:
        self.roles = defaultdict[Layer, list[str]](list)
        """A layer with no role is kept as it is."""
        self.guide_files: list[tuple[str, str]] = []
        """The role and the file of each guide that lies beside it."""
        self.samples: dict[Layer, NoiseArguments] = {}
        """Each denoised layer whose sample count the header states is listed with it."""
        with read_errors(path):
            siblings = Siblings()
            sets = Sets(siblings, Needs(layers=("*",), temporal=True))
            item = sets.item(path, path, frame_of(path))
            self._render = Render(item, Request(), Options())
            self.picture, notices = self._render.picture, self._render.notices
            self.denoised_by = marks.all_marks(self.picture)
            try:
                self._add_targets()
            except FileError as error:
                notices.append(Notice("refused", str(error)))
            if beauty := sets.beauty_of(path):
                notices.append(Notice("pass-file", f"a batch takes this file as a pass of {beauty}"))
            elif role := pass_roles([path], siblings).get(path):
                notices.append(Notice("pass-file", f"a batch would ignore this file, since {reason_for(role)}"))
        self.notices, self.guide_files = list(dict.fromkeys(notices)), list(dict.fromkeys(self.guide_files))
        for layer in self.picture.layers:
            if layer in self.denoised_by or any(it.whole == layer for it in self.denoised_by if not layer.colors):
                self.roles[layer].append("denoised before")
            if not self.roles[layer] and self._is_data(layer):
                self.roles[layer].append("data")

    def _add_targets(self) -> None:
        render = self._render
        for inputs in [render.inputs(target) for target in render.targets]:  # One refusal stops the whole file.
            source, destination = inputs.target
            if source != destination:
                self.roles[source].append("noisy input")
                self.roles[destination].append("replaced by the result")
            elif source not in self.denoised_by:
                self.roles[source].append("denoised")
            self.samples |= {destination: inputs.extras} if inputs.extras else {}
            self._add_guide("albedo", inputs.albedo)
            self._add_guide("normal", inputs.normal)
            with suppress(FileError):  # Only --temporal would fail.
                self._add_guide("motion", render.motion(inputs.target))
            self._add_lights(inputs)
        _ = render.pending  # It refuses a file in which nothing is left to denoise.

    def _add_guide(self, role: str, guide: Guide | None) -> None:
        if guide is None:
            return
        file, own = origin_of(guide.origin.picture, guide.origin.layer)
        for layer in self.picture.layers:
            holder, stored = origin_of(self.picture, layer)
            self.roles[layer] += [role] * (holder.path == file.path and stored == own)
        if file.path != self.picture.path:
            self.guide_files.append((role, guide.label))

    def _add_lights(self, inputs: Inputs) -> None:
        """A pass is light by its name, or because the pixels show that it adds up to the beauty."""
        passes = Passes(self._render, inputs)
        lit = set(filter(lights.is_light, passes.layers))
        wanted = lights.of_use(passes.layers)
        if set(filter(lights.may_be_light, wanted)) - lit:
            with suppress(FileError):  # Only --passes would fail.
                images = {name: it[..., :3] for name, it in passes.read(wanted).items() if is_rgb(it)}
                if images and is_rgb(inputs.color):
                    lit.update(plan_light(Compute(Options()), inputs.color[..., :3], images, Monitor()).names.values())
        for name in lit:
            self.roles[passes.layers[name]].append("light")
        for name in set(filter(None, (lights.color_pass(it, passes.layers) for it in lit))):
            self.roles[passes.layers[name]].append("colour of light")

    def _is_data(self, layer: Layer) -> bool:
        name = layers.pass_name(layer)
        return names.suggests_data(name, self.picture.software) and not name.lower().startswith("noisy")
