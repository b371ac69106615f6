"""Decides which layers of a file are denoised."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from ..errors import FileError
from ..formats.picture import Layer, Picture
from ..notices import Notice
from . import layers, marks, names
from .content import Content, holds_pass
from .layers import group_of, listed, pass_name, view_layer
from .names import plain
from .request import Request

VECTOR_CHANNELS = "u", "v", "x", "y", "z", "w"


class Target(NamedTuple):
    """The source is denoised, and the result replaces the destination. Usually they are one layer."""

    source: Layer
    destination: Layer


class TargetFinder:
    """Chooses for one picture. `content` reads one of its layers. What is passed over, and why, goes to `notices`."""

    def __init__(
        self, picture: Picture, request: Request, content: Callable[[Layer], Content], notices: list[Notice]
    ) -> None:
        self._picture, self._request, self._content, self._notices = picture, request, content, notices
        self._images, self._channels = layers.images(picture), layers.lone_channels(picture)

    def beauties(self) -> list[Target]:
        """The requested layers and view layers' beauties, or with no request, the beauty of each group.

        True beauties come first, since the others of their group are denoised with their guides.
        """
        chosen = [target for text in self._request.layers for target in self._requested(text)]
        chosen = chosen or self._rendered() or [self._target(self._unnamed_beauty())]
        usable = self._images + self._channels
        for text in self._request.excluded:
            if not layers.is_wild(text) and not any(self._is_meant(it, text) for it in usable):
                raise self._no_such_layer(text, " to exclude")
        taken = {target.destination for target in chosen}
        left = [
            target
            for target in dict.fromkeys(chosen)
            for layer in [target.destination]
            if not self.is_excluded(layer) and not (layer.whole in taken and layers.in_image(layer))
        ]
        if not left:
            excluded = listed([target.destination for target in chosen])
            raise FileError(f"{self._picture.path}: excluding {excluded} leaves nothing; name more with --layer")
        return sorted(left, key=lambda target: names.role_of(pass_name(target.destination)) != "color")

    def shadow_catchers(self, beauties: Sequence[Target]) -> list[Target]:
        """Those that hold a picture, in the groups that are denoised as a whole rather than by a layer's name."""
        found, requested = [], self._request.layers
        for layer in dict.fromkeys(self._peer(beauty.source, names.SHADOW_CATCHER) for beauty in beauties):
            if not layer or self._picture.obstacle(layer) or any(layer in beauty for beauty in beauties):
                continue
            if (not requested or layers.matches(view_layer(layer), requested)) and not self.is_excluded(layer):
                target = self._target(layer)
                if not ((content := self._content(target.source)).blank or content.data):
                    found.append(target)
        return found

    def is_excluded(self, layer: Layer) -> bool:
        return any(self._is_meant(layer, text) for text in self._request.excluded)

    def suggested(self, text: str) -> list[Layer]:
        """The layers that one of the user's texts stands for, as far as names tell."""
        if named := self._named(text):
            return named
        matched = layers.matching(self._images + self._channels, text) if layers.is_wild(text) else []
        return [layer for layer in matched if self._suits_wildcard(layer) and not self.is_excluded(layer)]

    def _named(self, text: str) -> list[Layer]:
        found = layers.called(self._images, text) or layers.called(self._channels, text)
        found = found or layers.channels_called(self._picture, text)
        return found or [layer for layer in self._images if self._is_bare_beauty(layer, text)]

    def _is_bare_beauty(self, layer: Layer, text: str) -> bool:
        """The bare R G B answer to a beauty's name that no layer has, as they lie in a file such as Image0001.exr."""
        is_bare = not (layer.name or layer.whole)
        return is_bare and names.role_of(text) == "color" and not layers.called(self._images, text)

    def _is_meant(self, layer: Layer, text: str) -> bool:
        """Whether an exclusion covers the layer, by its own name, its view layer's or its stereo view's."""
        in_scope = any(layers.matches(scope, [text]) for scope in filter(None, group_of(layer)))
        return in_scope or bool(layers.matching([layer], text)) or self._is_bare_beauty(layer, text)

    def _requested(self, text: str) -> list[Target]:
        """A name is a layer's, or else a view layer's. A wildcard leaves out guides and data."""
        found = self._named(text) or list(filter(self._holds_no_data, self.suggested(text)))
        in_view_layers = [layer for layer in self._images if layers.matches(view_layer(layer), [text])]
        if targets := list(map(self._target, found)) or self._beauties(in_view_layers):
            return targets
        if matched := layers.matching(self._images + self._channels, text):
            raise FileError(
                f"{self._picture.path}: {text!r} matches only guides, data or what is excluded: {listed(matched)}. "
                "To denoise such a layer, name it in full"
            )
        raise self._no_such_layer(text)

    def _no_such_layer(self, text: str, purpose: str = "") -> FileError:
        def likeness(layer: Layer) -> float:
            return max(SequenceMatcher(None, plain(text), plain(it)).ratio() for it in (layer.label, pass_name(layer)))

        usable = self._images + self._channels
        choices = listed(sorted(usable, key=likeness, reverse=True) if len(usable) > layers.MOST_LISTED else usable)
        return FileError(f"{self._picture.path} has no layer {text!r}{purpose}; choose from {choices}")

    def _suits_wildcard(self, layer: Layer) -> bool:
        picture, request, whole = self._picture, self._request, layer.whole or layer
        if any(names.suggests_data(pass_name(it), picture.software) for it in (layer, whole)):
            return False
        is_vector = len(whole.channels) > 1 and layer.colors[0].lower() in VECTOR_CHANNELS
        helpers = [str(it) for it in (request.albedo, request.normal, request.motion, request.matte) if it]
        is_helper = any(layers.called([layer], text) for text in helpers)
        return not (is_vector or is_helper or view_layer(layer) == names.COMPOSITE or picture.obstacle(layer))

    def _holds_no_data(self, layer: Layer) -> bool:
        """A channel of integers cannot be read as an image. Damage shows again when the file is rewritten."""
        try:
            return not self._content(layer).data
        except FileError:
            if not layer.whole:
                raise
            return False

    def check_light(self, layer: Layer) -> None:
        """Refuses data, which denoising would destroy. The user's word counts for a layer of a neutral name."""
        content, requested = self._content(layer), bool(self._request.layers)
        name = pass_name(layer.whole) if layer.whole and layer.name else pass_name(layer)
        if requested and names.role_of(name) in (None, "color"):
            return
        held = content.data
        if names.is_cryptomatte(name) and (held or len(np.unique(content.patches[..., 0])) <= 32):
            held = "Cryptomatte's IDs"
        if held:
            remedy = "choose a layer of light" if requested else f"if it is light, give --layer {layer.label}"
            modes = "; vectors need --mode normal or directional" * held.startswith("signed")
            raise FileError(
                f"{self._picture.path}: {layer.label} holds {held}, which denoising would destroy; {remedy}{modes}"
            )

    def _rendered(self) -> list[Target]:
        found = self._beauties(self._images)
        rendered = [target for target in found if view_layer(target.source) != names.COMPOSITE]
        if rendered and len(rendered) < len(found):
            message = "the compositor's result is left as it is; composite the output again"
            self._notices.append(Notice("composite-kept", message))
        return rendered or found

    def _beauties(self, images: Sequence[Layer]) -> list[Target]:
        found = []
        for group in dict.fromkeys(map(group_of, images)):
            peers = [layer for layer in images if group_of(layer) == group]
            if best := next(layers.ranked(peers, "color"), None):
                found.append(self._target(layers.only(best, self._picture.path, "color")))
            elif noisy := self._peer(peers[0], names.NOISY_COLOR):
                found.append(Target(noisy, noisy))
        return found

    def _peer(self, layer: Layer, name: str) -> Layer | None:
        peers = (other for other in self._images if group_of(other) == group_of(layer))
        return next((other for other in peers if plain(pass_name(other)) == plain(name)), None)

    def _raw(self, layer: Layer) -> Layer | None:
        name, peers = plain(layers.noisy_name(layer)), self._channels if layer.whole else self._images
        return next((it for it in peers if plain(it.name) == name and it.view == layer.view), None)

    def _target(self, layer: Layer) -> Target:
        """A denoised layer is made afresh from its kept raw render, if that really is the same picture."""
        raw = self._raw(layer)
        if raw is None or self._picture.obstacle(raw) or self._picture.obstacle(layer):
            return Target(layer, layer)
        if raw.window == layer.window:
            noisy, clean = self._content(raw), self._content(layer)
            # A sparse pass is mostly black, so it may show less grain than its result. The header tells then.
            is_rawer = marks.denoised_by(self._picture, layer) or noisy.grain.mean() >= clean.grain.mean() / 2
            if is_rawer and noisy.same_light_as(clean):
                return Target(raw, layer)
        message = f"{raw.label} is not the raw render of {layer.label}, so {layer.label} itself is denoised"
        self._notices.append(Notice("noisy-layer-skipped", message))
        return Target(layer, layer)

    def _unnamed_beauty(self) -> Layer:
        """Without a beauty's name, light is a lone image, the only unknown one if it has alpha, or Mitsuba's RGBA."""
        picture, raws = self._picture, set(map(self._raw, self._images))
        images = [layer for layer in self._images if layer not in raws]
        colors = [layer for layer in images if layer.colors[0].lower() != "x"]
        unknown = [layer for layer in colors if not names.is_known(pass_name(layer))]
        with_alpha = [layer for layer in unknown if "A" in layer.channels]
        if len(images) == 1 and unknown:
            return unknown[0]
        if len(with_alpha) == 1 and (unknown == with_alpha or "mitsuba" in picture.software.lower()):
            return with_alpha[0]
        if not unknown:  # the render's own name may happen to be that of a pass
            roles = {it: role for it in colors if (role := names.role_of(pass_name(it))) and not picture.obstacle(it)}
            others = [it for it in roles if roles[it] not in ("albedo", "normal")] or list(roles)
            lit = [it for it in others if not holds_pass(roles[it], self._content(it), None)]
            if len(lit) == 1 and (len(images) == 1 or "A" in lit[0].channels):
                return lit[0]
        if not self._images:
            raise FileError(
                f"{picture.path} has no colour channels, only {listed(picture.layers)}; name one with --layer"
            )
        raise FileError(
            f"{picture.path} has no layer that is known to be the beauty; name one with --layer: {listed(self._images)}"
        )
