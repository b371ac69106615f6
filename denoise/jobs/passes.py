"""Reads a beauty's light passes from its render."""

from collections.abc import Collection

from ..arrays.checks import Array
from ..arrays.samples import plain
from ..devices.compute import Compute
from ..errors import FileError
from ..files.layers import listed, pass_name
from ..files.placing import OtherSize
from ..files.render import Inputs, Render
from ..files.request import Request
from ..files.selection import Target
from ..files.set_picture import in_pass_file
from ..formats.picture import Layer, aligned, read_errors
from ..lights import found
from ..lights.lobes import albedo_of_lobe
from ..lights.names import adds_to_the_beauty, color_pass
from ..lights.parts import Beauty, compacted, takes_lights
from ..notices import Notice
from ..options import Options


class Passes:
    """The passes that lie beside one target. None is read before it is asked for."""

    def __init__(self, render: Render, inputs: Inputs) -> None:
        self._render, self._inputs = render, inputs
        self.layers: dict[str, Layer] = {}
        if inputs.target == render.first_of_group(inputs.target):
            # Rounding depends on the order of the passes, which must not depend on how they were stored.
            self.layers = dict(sorted(render.passes(inputs.target).items()))

    @property
    def beauty(self) -> Beauty:
        inputs = self._inputs
        return Beauty(*inputs.images, inputs.mask, self._render.picture.straight_alpha, inputs.extras)

    def read(self, names: Collection[str]) -> dict[str, Array]:
        self._render.picture.preload(self.layers[name] for name in names)
        return {name: self._read(name) for name in self.layers if name in names}

    def wanted(self, options: Options) -> list[str]:
        """The passes whose names promise a better beauty at this quality."""
        is_pass = self._inputs.bounds or adds_to_the_beauty(pass_name(self._inputs.target.destination))
        usable = takes_lights(options) and found.is_rgb(self._inputs.color) and not is_pass
        noisy = [name for name, layer in self.layers.items() if not self._render.denoised_by(layer)]
        return found.wanted(noisy, options.quality == "best") if usable else []

    def lights(self, options: Options) -> found.Lights:
        """The parts that those hold. Passes of another size, or damaged layers, give none, and a notice."""
        picture, notices = self._render.picture, self._render.notices
        names = self.wanted(options)
        try:
            with read_errors(picture.path):
                picture.preload(self.layers[name] for name in names)
                return compacted(Compute(options), found.find_lights(self._inputs.color, names, self._read, notices))
        except FileError as error:
            if not isinstance(error, OtherSize) and any(in_pass_file(picture, self.layers[it]) for it in names):
                raise  # The file may be unfinished, and the frame would differ from its neighbours.
            notices.append(Notice("passes-unused", f"the beauty is denoised without its light passes: {error}"))
            return found.Lights()

    def _read(self, name: str) -> Array:
        layer = self.layers[name]
        return aligned(self._render.picture.read(layer), layer.window, self._inputs.target.source.window)


def inputs_of(render: Render, target: Target, request: Request, options: Options) -> Inputs:
    """As the render gives them, but a pass that has a colour pass gets the albedo that suits it."""
    inputs = render.inputs(target)
    if not inputs.albedo or inputs.bounds or request.albedo or options.exact:
        return inputs
    others = render.passes(target)
    if not (name := color_pass(pass_name(target.destination), others)):
        return inputs
    color = aligned(render.read(others[name]), others[name].window, target.source.window)
    albedo = plain(albedo_of_lobe(Compute(options), name, color, inputs.albedo.operand))
    if not albedo.image.any():
        return inputs
    return inputs._replace(albedo=inputs.albedo._replace(label=f"from {others[name].label}", operand=albedo))


def check_passes_are_noisy(render: Render) -> None:
    """Which passes add up to a beauty shows only while all are noisy. If all are denoised, nothing is left to do."""
    for target, lights in _lights(render).items():
        done, beauty_done = list(filter(render.denoised_by, lights)), render.denoised_by(target.source)
        if lights and bool(done) != bool(beauty_done):
            raise FileError(
                f"{render.picture.path}: {listed(done or [target.source])} has been denoised, so the light "
                "passes can no longer be matched to the beauty. Give the noisy render, or name passes with --layer"
            )


def has_noisy_passes(render: Render) -> bool:
    """Whether any light pass is yet to be denoised. A black one never is."""
    lights = (layer for group in _lights(render).values() for layer in group)
    left = (layer for layer in lights if not (render.denoised_by(layer) or render.is_excluded(layer)))
    return any(render.picture.read(layer)[..., :3].any() for layer in left)


def _lights(render: Render) -> dict[Target, list[Layer]]:
    """The layers that are named as light passes, for each beauty."""
    return {
        beauty: [layer for name, layer in render.passes(beauty).items() if adds_to_the_beauty(name)]
        for beauty in dict.fromkeys(map(render.first_of_group, render.targets))
    }
