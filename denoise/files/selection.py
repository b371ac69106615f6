"""Decides which layers of a file are denoised."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import FileError
from ..formats.picture import Layer, Picture
from ..notices import Notice
from . import layers, names
from .content import Content, holds_pass
from .layers import group_of, listed, pass_name, view_layer
from .names import plain


class Target(NamedTuple):
    """The source is denoised, and the result replaces the destination. Usually they are one layer."""

    source: Layer
    destination: Layer


class TargetFinder:
    """Chooses for one picture. `content` reads one of its layers. What is passed over, and why, goes to `notices`."""

    def __init__(self, picture: Picture, content: Callable[[Layer], Content], notices: list[Notice]) -> None:
        self._picture, self._content, self._notices = picture, content, notices
        self._images = layers.images(picture)

    def beauties(self, requested: Sequence[str]) -> list[Target]:
        """The requested layers and view layers' beauties, or with no request, the beauty of each group."""
        if not requested:
            return self._rendered() or [Target(*[self._unnamed_beauty()] * 2)]
        chosen = []
        for text in requested:
            found = [self._target(layer) for layer in layers.called(self._images, text)]
            if not (found := found or self._beauties([it for it in self._images if _in_view_layer(it, text)])):
                path, choices = self._picture.path, listed(self._images)
                raise FileError(f"{path} has no colour layer {text!r}; choose from {choices}")
            chosen += found
        return list(dict.fromkeys(chosen))

    def shadow_catchers(self, beauties: Sequence[Target], requested: Sequence[str]) -> list[Target]:
        """Those that hold a picture, in the groups that are denoised as a whole rather than by a layer's name."""
        found = []
        for layer in dict.fromkeys(self._peer(beauty.source, names.SHADOW_CATCHER) for beauty in beauties):
            if not layer or self._picture.obstacle(layer) or any(layer in beauty for beauty in beauties):
                continue
            if not requested or any(_in_view_layer(layer, text) for text in requested):
                target = self._target(layer)
                if not ((content := self._content(target.source)).blank or content.data):
                    found.append(target)
        return found

    def check_light(self, layer: Layer, requested: bool) -> None:
        """Refuses data, which denoising would destroy. The user's word counts for a layer of a neutral name."""
        name, content = pass_name(layer), self._content(layer)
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

    def _target(self, layer: Layer) -> Target:
        """A layer that Blender has denoised is made afresh from its raw render, if that really is the same picture."""
        raw = None
        if plain(pass_name(layer)) == plain(names.SHADOW_CATCHER):
            raw = self._peer(layer, names.NOISY_SHADOW_CATCHER)
        elif names.role_of(pass_name(layer)) == "color":
            raw = self._peer(layer, names.NOISY_COLOR)
        if raw is None or self._picture.obstacle(raw) or self._picture.obstacle(layer):
            return Target(layer, layer)
        if raw.window == layer.window:
            noisy, clean = self._content(raw), self._content(layer)
            if noisy.same_light_as(clean) and noisy.grain.mean() >= clean.grain.mean() / 2:
                return Target(raw, layer)
        message = f"{raw.label} is not the raw render of {layer.label}, so {layer.label} itself is denoised"
        self._notices.append(Notice("noisy-layer-skipped", message))
        return Target(layer, layer)

    def _unnamed_beauty(self) -> Layer:
        """Without a beauty's name, light is a lone image, the only unknown one if it has alpha, or Mitsuba's RGBA."""
        picture = self._picture
        colors = [layer for layer in self._images if layer.colors[0].lower() != "x"]
        unknown = [layer for layer in colors if not names.is_known(pass_name(layer))]
        with_alpha = [layer for layer in unknown if "A" in layer.channels]
        if len(self._images) == 1 and unknown:
            return unknown[0]
        if len(with_alpha) == 1 and (unknown == with_alpha or "mitsuba" in picture.software.lower()):
            return with_alpha[0]
        if not unknown:  # the render's own name may happen to be that of a pass
            roles = {it: role for it in colors if (role := names.role_of(pass_name(it))) and not picture.obstacle(it)}
            others = [it for it in roles if roles[it] not in ("albedo", "normal")] or list(roles)
            lit = [it for it in others if not holds_pass(roles[it], self._content(it), None)]
            if len(lit) == 1 and (len(self._images) == 1 or "A" in lit[0].channels):
                return lit[0]
        if not self._images:
            raise FileError(f"{picture.path} has no colour channels, only {listed(picture.layers)}")
        raise FileError(
            f"{picture.path} has no layer that is known to be the beauty; name one with --layer: {listed(self._images)}"
        )


def _in_view_layer(layer: Layer, name: str) -> bool:
    return plain(view_layer(layer)) == plain(name)
