"""Finds the albedo, normal, motion and mask that go with a colour, in its own file or in others."""

from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..arrays.checks import Array
from ..arrays.guides import albedo_is_linear, is_upside_down, screen, shows_same_view
from ..arrays.samples import Operand, SampleFormat
from ..errors import FileError
from ..formats.picture import Layer, Picture, aligned
from ..formats.registry import open_picture
from ..notices import Notice
from ..options import Options, PathLike
from . import frames, layers, names
from .content import Content, holds_pass, is_unlit
from .items import Item
from .layers import listed, pass_name, view_layer
from .names import Role, plain
from .placing import OtherSize, placed
from .request import ESTIMATE, Request
from .set_picture import in_pass_file
from .siblings import LOOSE, parse_name


class Candidate(NamedTuple):
    picture: Picture
    layer: Layer
    name: str
    """The pass's name that suggested it, in plain form. It is empty if the user named the guide."""
    looseness: int = 0
    """It is above zero if its file's name could as well belong to another picture. A pair of guides has the same."""


class Guide(NamedTuple):
    origin: Candidate
    label: str
    operand: Operand
    """Its pixels, lined up with the colour, and how they are to be read."""


class _Unfit(FileError):
    """A guide cannot be used. That fails the file only if the user named the guide."""


class GuideFinder:
    """Searches for one picture. `read` gives a layer's pixels. What is passed over, and why, goes to `notices`."""

    def __init__(
        self,
        picture: Picture,
        item: Item,
        request: Request,
        options: Options,
        read: Callable[[Picture, Layer], Array],
        notices: list[Notice],
        open_sibling: Callable[[Path, Role], Picture],
    ) -> None:
        self._picture, self._item, self._request, self._options = picture, item, request, options
        self._read, self._notices, self._open_sibling = read, notices, open_sibling
        self.files: dict[Path, Picture] = {}
        """The other files that have been opened."""

    def guides(self, color: Layer) -> tuple[Guide | None, Guide | None]:
        """The best sound albedo and normal. Under `exact`, those that the names suggest are taken as they are."""
        albedo, normal = self._best(color, "albedo", None), None
        if albedo or self._request.normal:
            # A normal's edges may hardly show in the picture, so a loosely named one goes by its albedo.
            normal = self._best(color, "normal", albedo.origin.looseness if albedo else 0)
        unread = None if albedo or normal else next(self._candidates(color, "normal", 0), None)
        if missing := [role for role, found in (("albedo", albedo), ("normal", normal or unread)) if not found]:
            advice = next(how for word, how in names.HOW_TO_RENDER.items() if word in self._picture.software.lower())
            self._note("no-guides", f"no {' or '.join(missing)} was found for {color.label}; for more detail, {advice}")
        if unread:
            name = self._label(unread[0])
            self._note("guide-skipped", f"the normal {name} is of no use without an albedo, so no guide is used")
        return albedo, normal

    def mask(self, color: Layer, named: PathLike) -> Array:
        """The file's alpha if that does the masking, otherwise its first channel."""
        image = self._lined_up(self._requested(named, color, "mask"), color)
        hidden = [int((image[..., channel] == 0).sum()) for channel in (0, -1)]
        return image[..., 3 if image.shape[2] == 4 and hidden[1] > hidden[0] / 10 else 0]

    def matte(self, color: Layer, named: PathLike) -> Array:
        return self._lined_up(self._requested(named, color, "matte"), color)

    def motion(self, color: Layer) -> Guide | None:
        """The motion pass with all its channels, if there is one that lines up."""
        named = self._request.motion
        if named == ESTIMATE:
            return None
        for group in [[self._requested(named, color, "motion")]] if named else self._candidates(color, "motion", 0):
            if len(group) > 1:
                raise layers.ambiguous(self._picture.path, "motion", ", ".join(map(self._label, group)))
            try:
                pixels = self._lined_up(found := group[0], color, vectors=True)
                if pixels.dtype.kind == "f" and pixels.shape[2] >= 2:
                    return Guide(found, self._label(found), Operand(pixels, SampleFormat(pixels.dtype)))
                raise _Unfit(
                    f"{found.picture.path}: {found.layer.label} is no motion pass; give one of two or more floats"
                )
            except _Unfit:
                if named:
                    raise
        return None

    def _best(self, color: Layer, role: Role, looseness: int | None) -> Guide | None:
        named = self._request.albedo if role == "albedo" else self._request.normal
        for group in [[self._requested(named, color, role)]] if named else self._candidates(color, role, looseness):
            sound: list[Guide] = []
            for candidate in group:
                try:
                    sound += filter(None, [self._checked(candidate, color, role)])
                except _Unfit as unfit:
                    if named:
                        raise
                    self._note("guide-skipped", str(unfit))
            if len(sound) > 1 and not sound[0].origin.looseness:  # Files that may be another's fail nothing.
                raise layers.ambiguous(self._picture.path, role, ", ".join(guide.label for guide in sound))
            if sound:
                return sound[0]
        return None

    def _checked(self, candidate: Candidate, color: Layer, role: Role) -> Guide | None:
        pixels, label, options = self._lined_up(candidate, color), self._label(candidate), self._options
        shown = color if candidate.picture is self._picture else self._beauty_of(color)
        picture = Content(aligned(self._read(self._picture, shown), shown.window, color.window), self._picture.srgb)
        if not self._bears_out_name(candidate, role, Content(pixels, candidate.picture.srgb), picture):
            return None
        srgb = role == "albedo" and candidate.picture.srgb and not options.linear_albedo
        operand = Operand(pixels, SampleFormat(pixels.dtype, signed=role == "normal", srgb=srgb))
        if options.exact:
            return Guide(candidate, label, operand)
        if isinstance(screened := screen(role, operand), str):
            self._note("guide-skipped", f"the {role} {label} {screened}, so it is not used")
            return None
        if role == "albedo" and candidate.picture is not self._picture and is_upside_down(screened, picture.operand):
            raise _Unfit(f"the albedo {label} is upside down against {self._picture.path}; save both the same way up")
        comparable = options.mode != "srgb" or self._picture.srgb  # floats in that mode have a curve of their own
        if srgb and pixels.dtype.kind == "u" and comparable and albedo_is_linear(pixels, picture.operand):
            self._note("albedo-linear", f"the colours of the albedo {label} show that it is linear, and not sRGB")
            screened = Operand(pixels, SampleFormat(pixels.dtype))
        return Guide(candidate, label, screened)

    def _beauty_of(self, color: Layer) -> Layer:
        """Another file is judged against the beauty, since a pass such as mist shows nothing of an albedo."""
        if names.role_of(pass_name(color)) == "color" or plain(pass_name(color)) == plain(names.NOISY_COLOR):
            return color
        peers = [it for it in next(layers.near(layers.images(self._picture), color)) if not self._picture.obstacle(it)]
        return next(layers.ranked(peers, "color"), [color])[0]

    def _bears_out_name(self, candidate: Candidate, role: Role, content: Content, picture: Content) -> bool:
        label = self._label(candidate)
        if candidate.name in (names.DIFF, names.DIFFUSE):
            is_albedo = names.diffuse_is_albedo(candidate.picture.software)
            if is_albedo is None and not (candidate.name == names.DIFF and is_unlit(content, picture)):
                self._note(
                    "guide-ambiguous",
                    f"{label} is a surface colour in some renderers and light in others, so it is not used; if it is "
                    f"the albedo, give --albedo {label}",
                )
                return False
        if candidate.picture is self._picture or not candidate.name:
            return True
        if not holds_pass(role, content, picture):
            doubt = "looks like a render of its own"
        elif candidate.looseness and role == "albedo" and not shows_same_view(content.operand, picture.operand):
            doubt = "does not seem to show the same view"
        else:
            return True
        self._note("guide-skipped", f"{label} {doubt}, so it is not used; if it is the {role}, give --{role} {label}")
        return False

    def _candidates(self, color: Layer, role: Role, looseness: int | None) -> Iterator[list[Candidate]]:
        """Yields what the names suggest, best first, with candidates of one rank together.

        Loosely named files are left out unless they have this `looseness`, or it is `None`.
        """
        picture = self._picture
        own = [it for it in _usable_layers(picture, role) if not in_pass_file(picture, it)]  # Files come below.
        groups = list(layers.near(own, color))
        for peers in groups:
            for group in layers.ranked(peers, role):
                yield [Candidate(picture, layer, plain(pass_name(layer))) for layer in group]
        for rank, files in groupby(self._item.guide_files.get(role, []), lambda found: found[0]):
            if looseness is None or rank // LOOSE in (0, looseness):
                found = [it for _, path in files for it in self._in_sibling(path, color, role, rank // LOOSE)]
                yield from filter(None, [found])
        is_light = names.diffuse_is_albedo(picture.software) is False
        for name in (names.DIFF, names.DIFFUSE) if role == "albedo" and not is_light else ():
            for layer in (layer for peers in groups for layer in peers if plain(pass_name(layer)) == name):
                yield [Candidate(picture, layer, name)]

    def _in_sibling(self, path: Path, color: Layer, role: Role, looseness: int) -> Iterator[Candidate]:
        try:
            picture, name = self._open(path, role), parse_name(path.stem).word or role
            is_light = name in (names.DIFF, names.DIFFUSE) and names.diffuse_is_albedo(picture.software) is False
            if is_light or has_own_guides(picture) or not (layer := _layer_for(role, picture, color)):
                return
            if looseness and not picture.obstacle(layer):
                self._read(picture, layer)  # Damage may show only in the pixels.
        except FileError as error:
            if not looseness:  # A frame without its own guide would differ from its neighbours.
                raise
            self._note("guide-skipped", str(error))
            return
        yield Candidate(picture, layer, name, looseness)

    def _requested(self, named: PathLike, color: Layer, role: Role) -> Candidate:
        own = self._picture
        if isinstance(named, str):
            for group in (*layers.near(_usable_layers(own, role), color), _usable_layers(own, role)):
                if found := layers.called(group, named):
                    return Candidate(own, layers.only(found, own.path, role), "")
        path = Path(named)
        if frames.is_pattern(path):
            if self._item.frame is None:
                raise FileError(f"{own.path} has no frame number to put into {path}; name the file itself")
            path = frames.filled(path, self._item.frame)
        if not path.exists():
            images = layers.images(own)
            layers_too = f", nor a layer of {own.path} ({listed(images)})" * (len(images) > 1)
            raise FileError(f"the {role} {path} is not a file{layers_too}; check the name")
        picture = self._open(path)
        if layer := _layer_for(role, picture, color):
            return Candidate(picture, layer, "")
        raise FileError(f"{path} has no layer that is known to be the {role}, only {listed(picture.layers)}")

    def _open(self, path: Path, sibling_role: Role | None = None) -> Picture:
        if path not in self.files:
            self.files[path] = self._open_sibling(path, sibling_role) if sibling_role else open_picture(path)
        return self.files[path]

    def _lined_up(self, candidate: Candidate, color: Layer, vectors: bool = False) -> Array:
        picture, layer = candidate.picture, candidate.layer
        if obstacle := picture.obstacle(layer):
            raise _Unfit(f"{picture.path}: {layer.label} is {obstacle}, so it cannot be a guide")
        try:
            window = placed(picture, layer, self._picture, color)
        except OtherSize as error:
            raise _Unfit(str(error)) from None
        return aligned(picture.read_vectors(layer) if vectors else self._read(picture, layer), window, color.window)

    def _label(self, candidate: Candidate) -> str:
        picture, layer = candidate.picture, candidate.layer
        if picture is self._picture:
            return layer.label
        return f"{picture.path}{f' ({layer.label})' if len(picture.layers) > 1 else ''}"

    def _note(self, code: str, message: str) -> None:
        self._notices.append(Notice(code, message))


def has_own_guides(picture: Picture) -> bool:
    """Whether a file holds a beauty, an albedo and a normal, as a whole render does and one pass does not."""
    return {"color", "albedo", "normal"} <= {names.role_of(pass_name(layer)) for layer in layers.images(picture)}


def _usable_layers(picture: Picture, role: Role) -> list[Layer]:
    """Motion may have just two channels, which make no image, and a matte just one."""
    if role == "matte":
        return layers.images(picture) or layers.lone_channels(picture)
    return list(picture.layers) if role == "motion" else layers.images(picture)


def _layer_for(role: Role, picture: Picture, color: Layer) -> Layer | None:
    """The layer of another file that has the role's name, or else its only or unnamed one."""
    found = [layer for layer in _usable_layers(picture, role) if layer.view in (color.view, "")]
    found = [layer for layer in found if view_layer(layer) == view_layer(color)] or found
    if best := next(layers.ranked(found, role), None):
        return layers.only(best, picture.path, role)
    return next((layer for layer in found if len(found) == 1 or not layer.name), None)
