"""Reads a render: the layers to denoise, each with its guides, mask, motion and light passes."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import evaluate

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from ..errors import FileError, ImageError
from ..formats.picture import Layer, Picture, aligned
from ..formats.registry import EXTENSIONS
from ..models.modes import MODES
from ..notices import Notice
from ..options import NoiseArguments, Options
from . import colorless, layers, marks, names
from .content import Content
from .frames import frame_of
from .guides import Guide, GuideFinder
from .items import Item
from .matte import marks_charts, matte_layer, matte_of
from .request import OWN_ALPHA, Request
from .selection import Target, TargetFinder
from .siblings import Siblings
from .source import Source

GUIDE_ROLES: tuple[names.Role, ...] = "albedo", "normal"
LIGHTMAP_MODES = "lightmap", "directional"
SIGNED_MODES = "normal", "directional"
BLOCK_FORMATS = "jpeg", "webp", "tiff"
"""Their lossy compression smears noise into blocks. OpenEXR's is far gentler."""


class Inputs(NamedTuple):
    """What one target is denoised from. The pixels have their stored types, and are to be read only."""

    target: Target
    color: Array
    albedo: Guide | None
    normal: Guide | None
    mask: Array | None
    linear_integers: bool
    """Whether integer colour must be made floats, since the denoiser would take it for sRGB."""
    extras: NoiseArguments
    """What is known of the noise, as keywords for a call on these very images."""
    bounds: tuple[float, float] | None = None
    """A colourless pass, such as occlusion or mist, has its lowest and highest value here, and no albedo."""

    @property
    def images(self) -> tuple[Array, Array | None, Array | None]:
        """The colour, albedo and normal as the denoiser takes them."""
        albedo = self.albedo and _floats_if(self.albedo.operand.image, not self.albedo.operand.stored.srgb)
        if self.bounds and self.normal:  # No network takes a normal alone.
            albedo = np.broadcast_to(np.ones(3, np.float32), (*self.color.shape[:2], 3))
        return _floats_if(self.color, self.linear_integers), albedo, self.normal and self.normal.operand.image


class Render:
    """One open file. It reads each layer once, when it is first needed, and may raise `OSError` as it does."""

    def __init__(self, item: Item, request: Request, options: Options) -> None:
        self._source = (item.opener or Source)(item, request, options)
        self.picture, self.notices = self._source.picture, self._source.notices()
        self._request, self._options, self._pixels = request, options, _Pixels()
        self._stays_exr = EXTENSIONS.get(item.output.suffix.lower()) == "exr"
        self._guided = options.mode == "auto" or MODES[options.mode].guided
        if not self._guided and (request.albedo or request.normal):
            raise ImageError(f"mode {options.mode!r} takes no guides; drop --albedo and --normal")
        content = partial(self._pixels.content, self.picture)
        # A frame may lack the file of a pass that is excluded.
        excluded = [text for text in request.excluded if not any(layers.matches(it, [text]) for it in item.lacking)]
        choice = replace(request, exclude=excluded) if item.lacking else request
        self._target_finder = TargetFinder(self.picture, choice, content, self.notices)
        self._guide_finder = GuideFinder(
            self.picture, item, request, options, self._pixels.read, self.notices, self._source.sibling
        )
        self._beauties, self._targets = list[Target](), list[Target]()
        self._group_guides: dict[object, tuple[Guide | None, Guide | None]] = {}
        self._group_mattes: dict[object, Array] = {}

    @classmethod
    def open(cls, path: Path, layer: str | None = None, siblings: Siblings | None = None) -> "Render":
        """Opens a file with the default options. Guides are looked for beside it only if `siblings` is given."""
        item = Item(path, path, siblings.guides(path, motion=True) if siblings else {}, frame_of(path))
        return cls(item, Request(layer), Options())

    @property
    def beauties(self) -> list[Target]:
        """The layers that the user named, or else the beauty of each view layer and stereo view."""
        self._beauties = self._beauties or self._target_finder.beauties()
        return self._beauties

    @property
    def targets(self) -> list[Target]:
        """All that is asked for: the beauties, and then their shadow catchers."""
        if not self._targets:
            self._preload()
            self._targets = self.beauties + self._target_finder.shadow_catchers(self.beauties)
        return self._targets

    @property
    def pending(self) -> list[Target]:
        """The targets that have not been denoised before. It raises `AlreadyDenoised` if there is none."""
        done = {it: maker for it in self.targets if (maker := self.denoised_by(it.source))}
        labels = layers.listed([target.source for target in done])
        if len(done) == len(self.targets):
            raise marks.AlreadyDenoised(
                f"{self.picture.path}: its header says that {labels} has been denoised ({done[self.targets[0]]}), and "
                "a second time would only blur it. Give the noisy render, another --layer, or --again; "
                "--strength 0 only converts it"
            )
        if done:
            self.notices.append(Notice("already-denoised", f"what has been denoised before is kept: {labels}"))
        return [target for target in self.targets if target not in done]

    def denoised_by(self, layer: Layer) -> str | None:
        """What denoised the layer before, if that keeps it from being denoised now."""
        heeded = self._options.strength and not self._request.again
        return marks.denoised_by(self.picture, layer) if heeded else None

    def is_excluded(self, layer: Layer) -> bool:
        return self._target_finder.is_excluded(layer)

    @property
    def main(self) -> Target:
        """The picture that the file shows: its only image, whatever that holds, or else its first beauty."""
        images = layers.images(self.picture)
        return Target(images[0], images[0]) if len(images) == 1 else self.beauties[0]

    @property
    def guide_files(self) -> list[Path]:
        """The other files that have been opened so far."""
        return list(self._guide_finder.files)

    def read(self, layer: Layer) -> Array:
        return self._pixels.read(self.picture, layer)

    def release(self) -> None:
        """Forgets what has been read, so that pixels live only as long as the `Inputs` that hold them."""
        self._pixels.clear()
        self._group_guides.clear()
        self._group_mattes.clear()

    def inputs(self, target: Target) -> Inputs:
        picture, source, mode = self.picture, target.source, self._options.mode
        picture.check_rewritable(target.destination)
        color = self.read(source)
        if mode not in SIGNED_MODES and target in self.beauties:
            self._target_finder.check_light(source)
        if picture.format in BLOCK_FORMATS and picture.lossy(source):
            message = "lossy compression has smeared the noise, which limits the result; save renders as PNG or EXR"
            self.notices.append(Notice("lossy-input", message))
        if picture.is_deep(target.destination) and self._stays_exr:  # Deep samples keep their alpha.
            color = color[..., :3]
        linear = not picture.srgb and mode == "auto"
        guides = self._guides_of(source)
        bounds = colorless.bounds_of(color) if self._is_colorless(target) else None
        if bounds:
            guides, empty = (None, guides[1]), colorless.no_hits(target.destination, color)
            color = color if empty is None else np.where(empty, bounds[1], color)
        is_beauty = target in self.beauties and target == self._first(self.beauties, target)
        extras = self._source.noise(source, guides, is_beauty)
        return Inputs(target, color, *guides, self._mask(target), linear, extras, bounds)

    def matte(self, target: Target) -> Array | None:
        """The strength at each of the target's pixels, as (height, width, 1), if it is not the same all over."""
        matte = self._named_matte(target)
        if self._is_colorless(target):
            empty = colorless.no_hits(target.destination, self.read(target.source))
            return matte if empty is None else np.where(empty, 0, np.float32(1) if matte is None else matte)
        return matte

    def _named_matte(self, target: Target) -> Array | None:
        named, source = self._request.matte, target.source
        if named is None:
            return None
        if named == OWN_ALPHA:
            return self._own_alpha(target, "matte")
        key = layers.group_of(source), source.window
        if key not in self._group_mattes:
            if isinstance(named, str) and (layer := matte_layer(self.picture, source, named)):
                self._group_mattes[key] = aligned(matte_of(self.read(layer)), layer.window, source.window)
            else:
                self._group_mattes[key] = matte_of(self._guide_finder.matte(source, named))
        return self._group_mattes[key]

    def motion(self, target: Target) -> Guide | None:
        return self._guide_finder.motion(target.source)

    def passes(self, target: Target) -> dict[str, Layer]:
        """The other RGB layers of a beauty's group that could be replaced, by their passes' names."""
        taken = {*target, *(it.source for it in self.targets if it.source != it.destination)}
        return {
            layers.pass_name(layer): layer
            for layer in next(layers.near(layers.images(self.picture), target.source))
            if layer not in taken and layer.colors[0].lower() in ("r", "red") and not self.picture.obstacle(layer)
        }

    def _preload(self) -> None:
        """Announces the layers that the names suggest, so that a single-part EXR is decoded in one pass."""
        images, request = layers.images(self.picture), self._request
        wanted = [layer for text in request.layers for layer in self._target_finder.suggested(text)]
        chosen = set(map(layers.group_of, wanted))
        motions: list[Layer] = []
        for group in dict.fromkeys(map(layers.group_of, wanted or images)):
            if request.layers and not wanted and not layers.matches(group[0], request.layers):
                continue
            peers = [layer for layer in images if layers.group_of(layer) == group]
            if group not in chosen:
                wanted += next(layers.ranked(peers, "color"), [])
                wanted += [layer for name in names.WITH_THE_BEAUTY for layer in layers.called(peers, name)]
            if self._guided and not request.no_guides:
                albedo, normal = (
                    layers.called(peers, str(named)) if named else next(layers.ranked(peers, role), [])
                    for role, named in zip(GUIDE_ROLES, (request.albedo, request.normal), strict=True)
                )
                wanted += albedo + normal * bool(albedo)
            if request.temporal and not request.motion:
                motions += next(layers.ranked(peers, "motion"), [])
        self.picture.preload(wanted, motions)

    def first_of_group(self, target: Target) -> Target:
        """The beauty that a shadow catcher, or a second layer that the user named, lies beside."""
        return self._first(self.targets, target)

    @staticmethod
    def _first(targets: list[Target], target: Target) -> Target:
        return next(it for it in targets if layers.group_of(it.source) == layers.group_of(target.source))

    def _is_colorless(self, target: Target) -> bool:
        options = self._options
        judged = bool(self._request.layers) and options.mode == "auto" and not options.exact
        return judged and colorless.is_colorless(self.picture, target.destination)

    def _guides_of(self, source: Layer) -> tuple[Guide | None, Guide | None]:
        """The targets of one group share their guides, which are judged against the first of them."""
        if not (self._guided and self._options.strength) or self._request.no_guides:
            return None, None
        key = layers.group_of(source), source.window
        if key not in self._group_guides:
            self._group_guides[key] = self._guide_finder.guides(source)
        return self._group_guides[key]

    def _mask(self, target: Target) -> Array | None:
        named, source = self._request.mask, target.source
        if named and named != OWN_ALPHA:
            return self._guide_finder.mask(source, named)
        if named:
            return self._own_alpha(target, "mask")[..., 0]
        if self._options.mode in LIGHTMAP_MODES and not self._options.exact and marks_charts(self.read(source)):
            self.notices.append(Notice("mask-from-alpha", "the alpha marks the lightmap's charts, so it is the mask"))
            return self.read(source)[..., 3]
        return None

    def _own_alpha(self, target: Target, purpose: str) -> Array:
        """A shadow catcher, or another pass without an alpha of its own, has its beauty's."""
        source = target.source
        owner = (
            source
            if target in self.beauties and self.read(source).shape[2] == 4
            else self.first_of_group(target).source
        )
        if self.read(owner).shape[2] != 4:
            raise FileError(f"{self.picture.path} has no alpha in {owner.label}; give a file as the {purpose}")
        return aligned(self.read(owner)[..., 3:], owner.window, source.window)


class _Pixels:
    """The layers that have been read, of a render and of its guide files."""

    def __init__(self) -> None:
        self._layers: dict[tuple[Picture, Layer], Array] = {}

    def read(self, picture: Picture, layer: Layer) -> Array:
        if (picture, layer) not in self._layers:
            self._layers[picture, layer] = picture.read(layer)
        return self._layers[picture, layer]

    def content(self, picture: Picture, layer: Layer) -> Content:
        return Content(self.read(picture, layer), picture.srgb)

    def clear(self) -> None:
        self._layers.clear()


def _floats_if(image: Array, linear: bool) -> Array:
    return evaluate(SampleFormat(image.dtype).value(), image) if linear and image.dtype.kind == "u" else image
