"""Chooses the weights for a job and turns them into a fused network."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from denoise_kernels.backend import BackendError
from denoise_kernels.fusion import fuse
from denoise_kernels.graph import Network
from denoise_weights import builtin, catalogue, store, tza
from denoise_weights.errors import BadWeights, Unobtainable

from ..errors import DeviceError, ImageError, OptionError, WeightsError, WeightsUnavailable
from ..options import Options
from .modes import MODES, official_name
from .oidn_unet import build_network, with_inputs

INPUTS = "colour alone", "colour and albedo", "colour, albedo and normal"
GUIDED = "", " with albedo", " with both guides"
ENCODED_ZERO_NORMAL = 0.5


class Model(NamedTuple):
    name: str
    network: Network

    @property
    def guide_count(self) -> int:
        graph = self.network.graph
        return graph.shapes[graph.nodes[0].name].channels // 3 - 1


class Step(NamedTuple):
    """One run of a network."""

    mode: str
    model: Model
    correlated: float = 0
    """This share of the result comes from a model for correlated noise: `model` if it is 1, and otherwise `second`."""
    second: Model | None = None


@contextmanager
def weight_errors() -> Iterator[None]:
    """Raise the weights package's errors as the library's."""
    try:
        yield
    except BackendError as error:  # from a dump of the graph
        raise DeviceError(str(error)) from None
    except BadWeights as error:
        raise WeightsError(str(error)) from None
    except Unobtainable as error:
        raise WeightsUnavailable(str(error)) from error.__cause__


def parse_model(data: bytes, name: str) -> Model:
    with weight_errors():
        network = build_network(tza.read(data, name), name)
        return Model(name, Network(fuse(network.graph), network.parameters))


def draft_name(mode: str) -> str:
    if not (name := builtin.BY_FAMILY.get(MODES[mode].family)):
        raise OptionError(f"quality 'draft' has no model for mode {mode!r}; choose quality 'fast'")
    return name


def draft_weights(mode: str, guide_count: int = 2) -> bytes:
    """It learnt with guides missing, as zeros, so leaving out their weights gives the model for fewer."""
    name = draft_name(mode)
    return tza.write(with_inputs(tza.read(builtin.read(name), name), 3 + 3 * guide_count))


def correlated_weights(start: bytes, name: str, guide_count: int) -> bytes:
    """Our trained difference, added to the file of that name. Like the draft model, it learnt with guides missing."""
    tensors, difference = tza.read(start, name), tza.read(builtin.read(builtin.difference_name(name)), name)
    summed = {key: tensor.astype(np.float32) + difference[key] for key, tensor in tensors.items()}
    return tza.write(with_inputs(summed, 3 + 3 * guide_count))


def named_weights(name: str, mode: str, progress: store.DownloadProgress | None) -> bytes:
    """A file, or if there is none so called, an official file with or without its extension, or "draft"."""
    official = name.removesuffix(".tza") + ".tza"
    with weight_errors():
        if os.path.lexists(name) or not (name == "draft" or official in catalogue.OFFICIAL):
            return store.read_file(Path(name))
        return draft_weights(mode.replace("auto", "hdr")) if name == "draft" else store.obtain(official, None, progress)


def weights_folder(options: Options) -> Path | None:
    """The folder of official files that `weights` names. Any other value of it is one model of the caller's own."""
    weights = options.weights
    if weights is None or isinstance(weights, bytes) or not os.path.isdir(weights):  # noqa: PTH112  # Path's may raise
        return None
    return Path(weights).absolute()


class Models:
    """The models behind one set of options. A single weight file is read at once, official ones on demand."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._folder = weights_folder(options)
        self._official: dict[str, Model] = {}
        self.custom: Model | None = None
        self._custom_identity: str | None = None
        weights = options.weights
        if isinstance(weights, bytes):
            self._adopt(weights, "the weights given as bytes")
        elif weights is not None and not self._folder:
            with weight_errors():
                self._adopt(store.read_file(Path(weights)), str(weights))

    def _adopt(self, data: bytes, name: str) -> None:
        self.custom, self._custom_identity = parse_model(data, name), catalogue.identify(data)
        if self._options.noise == "correlated":
            raise OptionError(f"noise 'correlated' runs a model of our own in place of {name}; drop noise, or weights")
        if self._custom_identity is None and self._options.mode == "auto":
            raise OptionError(
                f"{name}: a .tza file does not record the curve that it was trained with; give its mode "
                f"({', '.join(MODES)})"
            )

    def mode(self, dtype: np.dtype[np.generic]) -> str:
        return self._options.mode if self._options.mode != "auto" else "hdr" if dtype.kind == "f" else "srgb"

    def steps(
        self, dtype: np.dtype[np.generic], guide_count: int, prefiltered: bool = False, correlated: float = 0
    ) -> list[Step]:
        """`correlated` is the share of the result that is to come from the model for correlated noise."""
        options = self._options
        mode = self.mode(dtype)
        if guide_count and not MODES[mode].guided:
            raise ImageError(f"mode {mode!r} takes no guides; give the one image that is to be denoised")
        if correlated == 1:  # The prefilters would leave such noise in the guides, and this model knows it.
            return [Step("hdr" if mode == "lightmap" else mode, self.correlated(mode, guide_count), 1)]
        guides = "clean" if prefiltered else options.guides
        large = options.quality in ("high", "best") and self.custom is None and not options.exact
        lone_albedo = large and guide_count == 1 and mode == "hdr" and guides != "noisy"
        if guides == "auto":
            guides = "prefilter" if lone_albedo or (large and guide_count == 2) else "noisy"
        roles = ("albedo", "normal")[:guide_count] if guides == "prefilter" else ()
        second = self.correlated(mode, guide_count) if correlated else None
        main = self._large_without_normal() if lone_albedo else self.main(mode, guide_count, guides != "noisy")
        return [*map(self.step, roles), Step(mode, main, correlated, second)]

    def _large_without_normal(self) -> Model:
        """With the zero normal of sky and fog, the large model beats the smaller one that is made for an albedo."""
        start = official_name("hdr", 2, True, "high")
        if (name := start + GUIDED[1]) not in self._official:
            with weight_errors():
                tensors = tza.read(store.obtain(start, self._folder, self._options.download_progress), start)
            self._official[name] = parse_model(tza.write(with_inputs(tensors, 6, ENCODED_ZERO_NORMAL)), name)
        return self._official[name]

    def step(self, role: str) -> Step:
        """The prefilter for a guide."""
        return Step(role, self.official(role))

    def forget(self) -> None:
        self._official.clear()
        self.custom = None

    def main(self, mode: str, guide_count: int, clean_guides: bool) -> Model:
        if self.custom is None:
            return self.official(mode, guide_count, clean_guides)
        if self._custom_identity and not self._custom_identity.startswith(MODES[mode].family):
            raise WeightsError(
                f"{self.custom.name} is the official {self._custom_identity}, which is not for mode {mode!r}; "
                "give its own mode, or other weights"
            )
        if self.custom.guide_count != guide_count:
            raise WeightsError(
                f"{self.custom.name} takes {INPUTS[self.custom.guide_count]}, but was given "
                f"{INPUTS[guide_count]}; give those images, or other weights"
            )
        return self.custom

    def correlated(self, mode: str, guide_count: int) -> Model:
        """The model for correlated noise. It has no large size, and modes without one borrow that of a like range."""
        family, quality = "hdr" if MODES[mode].encoding.unbounded else "ldr", self._options.quality
        draft = quality == "draft"
        start = draft_name(family) if draft else official_name(family, 2, False, quality)
        name = builtin.difference_name(start) + GUIDED[guide_count]
        if name not in self._official:
            with weight_errors():
                data = (
                    builtin.read(start) if draft else store.obtain(start, self._folder, self._options.download_progress)
                )
                self._official[name] = parse_model(correlated_weights(data, start, guide_count), name)
        return self._official[name]

    def official(self, mode: str, guide_count: int = 0, clean_guides: bool = False) -> Model:
        if self._options.quality == "draft":
            name = draft_name(mode) + GUIDED[guide_count]
            if name not in self._official:
                self._official[name] = parse_model(draft_weights(mode, guide_count), name)
            return self._official[name]
        name = official_name(mode, guide_count, clean_guides, self._options.quality)
        if name not in self._official:
            with weight_errors():
                data = store.obtain(name, self._folder, self._options.download_progress)
            self._official[name] = parse_model(data, name)
        return self._official[name]
