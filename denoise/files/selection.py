"""Decides which layers of a file are denoised, and with which guides."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from denoise_kernels.regions import Region

from ..arrays.checks import Array
from ..arrays.guides import FAULTS, judge
from ..errors import FileError
from ..formats.picture import Layer, Picture, aligned
from ..formats.registry import open_picture
from ..notices import Notice
from ..options import PathLike
from . import frames, names
from .names import Role, plain
from .request import ESTIMATE, OWN_ALPHA, Request
from .siblings import GuideFiles

Candidate = TypeVar("Candidate", Layer, Path)


class Guide(NamedTuple):
    picture: Picture
    layer: Layer
    pixels: Array
    """Lined up with the colour."""


class Target(NamedTuple):
    source: Layer
    destination: Layer


class Selector:
    """Chooses for one file. What it passes over, and why, goes to `notices`."""

    def __init__(self, picture: Picture, request: Request, siblings: GuideFiles, frame: int | None) -> None:
        self.picture, self.notices = picture, list[Notice]()
        self.guide_files: dict[Path, Picture] = {}
        self._request, self._siblings = request, siblings
        self._frame = frame
        self._images = [layer for layer in picture.layers if layer.colors]

    def targets(self) -> list[Target]:
        """One for each view layer and stereo view."""
        if self._request.layers:
            return list(dict.fromkeys(it for name in self._request.layers for it in self._requested_targets(name)))
        found = self._beauties(self._images)
        rendered = [target for target in found if _scope(target.source) != names.COMPOSITE]
        if rendered and len(rendered) < len(found):
            self._note("composite-kept", "the compositor's result is left as it is; composite the output again")
        return rendered or found or [Target(*[self._unnamed_color()] * 2)]

    def guides(self, color: Layer, judged: bool) -> tuple[Guide | None, Guide | None]:
        """The albedo and the normal: the best candidates, or if content is `judged` the best sound ones."""
        if self._request.no_guides:
            return None, None
        albedo, normal = self._guide(color, "albedo", judged), self._guide(color, "normal", judged)
        if missing := [role for role, guide in (("albedo", albedo), ("normal", normal)) if not guide]:
            self._note(
                "no-guides",
                f"no {' or '.join(missing)} was found for {color.label}; for more detail, {self._advice(missing)}",
            )
        if normal and not albedo and not self._request.normal:
            name = self.describe(normal.picture, normal.layer)
            self._note("guide-skipped", f"the normal {name} is of no use without an albedo, so no guide is used")
            normal = None
        return albedo, normal

    def _advice(self, missing: list[str]) -> str:
        """A file that is called just albedo could belong to any picture of its folder, so it is only suggested."""
        path = self.picture.path
        beside = {role: path.with_stem(role) for role in missing}
        if flags := [
            f"--{role} {it}" for role, it in beside.items() if it not in (path, *self.guide_files) and it.is_file()
        ]:
            return f"give {' '.join(flags)} if that belongs to this picture"
        return next(how for word, how in names.HOW_TO_RENDER.items() if word in self.picture.software.lower())

    def _beauties(self, layers: Sequence[Layer]) -> list[Target]:
        found = []
        for group in dict.fromkeys((_scope(layer), layer.view) for layer in layers):
            peers = [layer for layer in layers if (_scope(layer), layer.view) == group]
            noisy = next((layer for layer in peers if plain(_pass(layer)) == plain(names.NOISY_COLOR)), None)
            if destination := self._best(self.picture, peers, "color", "layer") or noisy:
                found.append(Target(noisy or destination, destination))
        return found

    def _guide(self, color: Layer, role: Role, judged: bool) -> Guide | None:
        named = self._request.albedo if role == "albedo" else self._request.normal
        for picture, layer in [self._requested_guide(named, color, role)] if named else self._found(color, role):
            try:
                pixels = self._lined_up(picture, layer, color)
            except _Unfit as unfit:
                if named:
                    raise
                self._note("guide-skipped", str(unfit))
                continue
            verdict = judge(role, pixels) if judged else "usable"
            if verdict not in FAULTS:
                return Guide(picture, layer, pixels)
            self._note(
                "guide-skipped", f"the {role} {self.describe(picture, layer)} {FAULTS[verdict]}, so it is not used"
            )
        return None

    def mask(self, color: Layer, pixels: Array) -> Array | None:
        """Of a file, its alpha if that has zeros, otherwise its first channel."""
        named = self._request.mask
        if named == OWN_ALPHA:
            if pixels.shape[2] != 4:
                raise FileError(f"{self.picture.path} has no alpha in {color.label}; give a file as the mask")
            return pixels[..., 3]
        if not named:
            return None
        image = self._lined_up(*self._requested_guide(named, color, "mask"), color)
        return image[..., 3 if image.shape[2] == 4 and not image[..., 3].all() else 0]

    def motion(self, color: Layer) -> Array | None:
        """Every channel of the motion pass, if there is one that lines up."""
        named = self._request.motion
        if named == ESTIMATE:
            return None
        for picture, layer in (
            [self._requested_guide(named, color, "motion")] if named else self._found(color, "motion")
        ):
            try:
                pixels = self._lined_up(picture, layer, color, vectors=True)
                if pixels.dtype.kind != "f" or pixels.shape[2] < 2:
                    raise _Unfit(f"{picture.path}: {layer.label} is no motion pass; give one of two or more floats")
                return pixels
            except _Unfit:
                if named:
                    raise
        return None

    def passes(self, color: Layer, taken: Sequence[Layer]) -> dict[str, Layer]:
        """The RGB layers beside a colour that could be replaced, by their own names."""
        return {
            _pass(layer): layer
            for layer in next(self._near(color))
            if layer not in taken and layer.colors[0].lower() in ("r", "red") and not self.picture.obstacle(layer)
        }

    def describe(self, picture: Picture, layer: Layer) -> str:
        if picture is self.picture:
            return layer.label
        return f"{picture.path}{f' ({layer.label})' if len(picture.layers) > 1 else ''}"

    def _note(self, code: str, message: str) -> None:
        self.notices.append(Notice(code, message))

    def _requested_targets(self, text: str) -> list[Target]:
        """A layer, or a view layer's beauty, in every view. Blender's raw render stays the input of Combined."""
        if called := _called(self._images, text):
            return [Target(self._raw_render(layer), layer) for layer in called]
        if found := self._beauties([layer for layer in self._images if plain(_scope(layer)) == plain(text)]):
            return found
        raise FileError(f"{self.picture.path} has no colour layer {text!r}; choose from {_list(self._images)}")

    def _raw_render(self, layer: Layer) -> Layer:
        twin = plain(f"{_scope(layer)}.{names.NOISY_COLOR}".lstrip(".")), layer.view
        raw = (other for other in self._images if (plain(other.name), other.view) == twin)
        return next(raw, layer) if names.rank(_pass(layer), "color") == 0 else layer

    def _unnamed_color(self) -> Layer:
        """With no known name, light is a lone image, the only stranger if it has alpha, or Mitsuba's RGBA."""
        others = [it for it in self._images if not names.is_known(_pass(it)) and it.colors[0].lower() != "x"]
        lit = [layer for layer in others if "A" in layer.channels]
        if len(self._images) == 1 and others:
            return others[0]
        if len(lit) == 1 and (others == lit or "mitsuba" in self.picture.software.lower()):
            return lit[0]
        if not self._images:
            raise FileError(f"{self.picture.path} has no colour channels, only {_list(self.picture.layers)}")
        raise FileError(
            f"{self.picture.path} has no layer that is known to be the beauty; name one with --layer: "
            f"{_list(self._images)}"
        )

    def _best(self, picture: Picture, layers: Sequence[Layer], role: Role, option: str) -> Layer | None:
        return next(self._ranked(picture, layers, role, option), None)

    def _ranked(self, picture: Picture, layers: Sequence[Layer], role: Role, option: str) -> Iterator[Layer]:
        ranks = {layer: rank for layer in layers if (rank := names.rank(_pass(layer), role)) is not None}
        for _, group in groupby(sorted(ranks, key=ranks.__getitem__), ranks.__getitem__):
            yield _only(list(group), picture.path, role, option)

    def _near(self, color: Layer, role: Role = "color") -> Iterator[list[Layer]]:
        """The layers that may guide a colour, nearest first: of its view layer, then of none."""
        others = [layer for layer in _candidates(self.picture, role) if layer != color]
        for scope in dict.fromkeys((_scope(color), "")):
            for view in dict.fromkeys((color.view, "")):
                yield [layer for layer in others if (_scope(layer), layer.view) == (scope, view)]

    def _found(self, color: Layer, role: Role) -> Iterator[tuple[Picture, Layer]]:
        picture = self.picture
        for layers in self._near(color, role):
            yield from ((picture, layer) for layer in self._ranked(picture, layers, role, role))
        for _, group in groupby(self._siblings.get(role, []), lambda found: found[0]):
            path = _only([path for _, path in group], picture.path, role, role)
            if layer := self._in_file(self._open(path), color, role):
                yield self._open(path), layer
        diffuse = [layer for layers in self._near(color) for layer in layers if plain(_pass(layer)) == names.DIFFUSE]
        if role == "albedo" and diffuse:
            header = picture.software.lower()
            is_albedo = next((it for word, it in names.DIFFUSE_IS_ALBEDO.items() if word in header), None)
            if is_albedo:
                yield picture, diffuse[0]
            elif is_albedo is None:
                self._note(
                    "guide-ambiguous",
                    f"{diffuse[0].label} is a surface colour in some renderers and light in others, so it is not "
                    f"used; if it is the albedo, give --albedo {diffuse[0].label}",
                )

    def _requested_guide(self, named: PathLike, color: Layer, role: Role) -> tuple[Picture, Layer]:
        if isinstance(named, str):
            for layers in (*self._near(color, role), _candidates(self.picture, role)):
                if found := _called(layers, named):
                    return self.picture, _only(found, self.picture.path, role, role)
        path = Path(named)
        if frames.is_pattern(path):
            if self._frame is None:
                raise FileError(f"{self.picture.path} has no frame number to put into {path}; name the file itself")
            path = frames.filled(path, self._frame)
        if not path.exists():
            layers_too = f", nor a layer of {self.picture.path} ({_list(self._images)})" * (len(self._images) > 1)
            raise FileError(f"the {role} {path} is not a file{layers_too}; check the name")
        picture = self._open(path)
        if layer := self._in_file(picture, color, role):
            return picture, layer
        raise FileError(f"{path} has no layer that is known to be the {role}, only {_list(picture.layers)}")

    def _open(self, path: Path) -> Picture:
        if path not in self.guide_files:
            self.guide_files[path] = open_picture(path)
        return self.guide_files[path]

    def _in_file(self, picture: Picture, color: Layer, role: Role) -> Layer | None:
        layers = [layer for layer in _candidates(picture, role) if layer.view in (color.view, "")]
        layers = [layer for layer in layers if _scope(layer) == _scope(color)] or layers
        unnamed = (layer for layer in layers if len(layers) == 1 or not layer.name)
        return self._best(picture, layers, role, role) or next(unnamed, None)

    def _lined_up(self, picture: Picture, layer: Layer, color: Layer, vectors: bool = False) -> Array:
        """EXR files of one display window line up by pixel coordinates. Otherwise pixels or frames must agree."""
        if obstacle := picture.obstacle(layer):
            raise _Unfit(f"{picture.path}: {layer.label} is {obstacle}, so it cannot be a guide")
        read = picture.read_vectors if vectors else picture.read
        if picture is self.picture or (picture.display is not None and picture.display == self.picture.display):
            return aligned(read(layer), layer.window, color.window)
        if _size(layer.window) == _size(color.window):
            return read(layer)
        own, wanted = picture.display or layer.window, self.picture.display or color.window
        if _size(own) != _size(wanted):
            raise _Unfit(
                f"{picture.path} is {_size(own)}, but {self.picture.path} is {_size(wanted)}; render them alike"
            )
        window = Region(
            *(span.moved(to.start - at.start) for span, at, to in zip(layer.window, own, wanted, strict=True))
        )
        return aligned(read(layer), window, color.window)


class _Unfit(FileError):
    """A guide that cannot be used. It fails the file only if the user named it."""


def _candidates(picture: Picture, role: Role) -> list[Layer]:
    """Motion may have just two channels."""
    return [layer for layer in picture.layers if layer.colors or role == "motion"]


def _size(region: Region) -> str:
    return f"{region.columns.size}x{region.rows.size}"


def _scope(layer: Layer) -> str:
    """Blender's view layer, whose name may hold dots."""
    return layer.name.rpartition(".")[0]


def _pass(layer: Layer) -> str:
    return layer.name.rpartition(".")[2]


def _called(layers: Sequence[Layer], text: str) -> list[Layer]:
    exact = [layer for layer in layers if text in (layer.label, layer.name)]
    return exact or [layer for layer in layers if plain(text) in map(plain, (layer.label, layer.name, _pass(layer)))]


def _list(candidates: Sequence[Layer | Path]) -> str:
    return ", ".join(item.label if isinstance(item, Layer) else str(item) for item in candidates)


def _only(candidates: Sequence[Candidate], path: Path, role: Role, option: str) -> Candidate:
    if len(candidates) > 1:
        raise FileError(f"{path}: its {role} could be any of {_list(candidates)}; name one with --{option}")
    return candidates[0]
