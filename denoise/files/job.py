"""One file's way through the denoiser, in three steps that a batch overlaps: read, denoise, write."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_weights.atomic import replacing

from ..denoiser import Denoiser
from ..errors import FileError, ImageError
from ..formats import registry
from ..formats.picture import Layer, Pieces, aligned
from ..images import Array
from ..modes import MODES, Stored
from ..notices import Notice
from ..progress import Progress, ProgressCallback
from . import names
from .report import FileReport, LayerReport
from .selection import GUIDE_ROLES, Guide, Request, Selector, Target
from .siblings import Siblings

OUTPUT_MARK = ".denoised"


def default_output(source: Path) -> Path:
    return source.with_name(source.stem + OUTPUT_MARK + source.suffix)


@contextmanager
def write_errors(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write {output}: {error.strerror}. Make room, or choose another output") from None


def check_output(output: Path, overwrite: bool) -> None:
    """Refuse before the work what would fail after it."""
    registry.output_format(output)
    with write_errors(output):
        if output.exists() and not output.is_file():
            raise FileError(f"{output} is not a regular file; choose another output")
        if output.exists() and not overwrite:
            raise FileError(f"{output} exists; give --overwrite to replace it, or choose another output")
        output.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=Path(os.path.realpath(output)).parent).close()


class Work(NamedTuple):
    target: Target
    color: Array
    albedo: Guide | None
    normal: Guide | None


class FileJob:
    """Constructing it reads the file and its guides."""

    def __init__(
        self, source: Path, output: Path | None, request: Request, denoiser: Denoiser, siblings: Siblings, frame: int | None = None
    ) -> None:
        self._picture = picture = registry.open_picture(source)
        self.output = output = output or default_output(source)
        self._denoiser = denoiser
        self._selector = selector = Selector(picture, request, siblings, frame)
        self._notices = selector.notices
        self._results: dict[Layer, Array] = {}
        self._layers: list[LayerReport] = []
        self._format = registry.output_format(output)
        targets = selector.targets()
        self._spec = MODES.get(denoiser.options.mode)
        guided = self._spec is None or self._spec.guided
        if not guided and (request.albedo or request.normal):
            raise ImageError(f"mode {denoiser.options.mode!r} takes no guides; drop --albedo and --normal")
        self._check_conversion(targets)
        self._work = []
        for target in targets:
            picture.check_rewritable(target.destination)
            color = picture.read(target.source)
            judged = not denoiser.options.exact
            albedo, normal = (selector.guide(target.source, role, judged) if guided else None for role in GUIDE_ROLES)
            if normal and not albedo:
                self._note("normal-unused", f"no model takes a normal alone, so {self._describe(normal)} is not used")
                normal = None
            if guided and not request.no_guides and not normal:
                advice = next(how for word, how in names.HOW_TO_RENDER.items() if word in picture.software.lower())
                missing = "normal" if albedo else "albedo"
                self._note("no-guides", f"no {missing} was found for {target.source.label}; for more detail, {advice}")
            self._work.append(Work(target, color, albedo, normal))
        if guide_file := next((path for path in selector.guide_files if _same_file(path, output) and not _same_file(path, source)), None):
            raise FileError(f"the output would replace the guide {guide_file}; choose another output")

    @property
    def inputs(self) -> list[Path]:
        return [self._picture.path, *self._selector.guide_files]

    def denoise(self, progress: ProgressCallback | None = None) -> None:
        count = len(self._work)
        for index in range(count):
            (source, destination), color, albedo, normal = self._work.pop(0)
            guides = [self._guide_pixels(guide, guide is albedo) for guide in (albedo, normal) if guide]

            def report(at: Progress, index: int = index) -> object:
                return progress(Progress((index + at.fraction) / count)) if progress else None

            stored_type = color.dtype
            if color.dtype.kind == "u" and not self._picture.srgb and self._spec is None:  # a linear PNG
                color = evaluate(Stored(stored_type).value(), color)
            result = self._denoiser(color, *guides, out=_empty_like(color), progress=report, notices=self._notices)
            if result.dtype != stored_type:
                result = evaluate(Stored(stored_type).number(SAMPLE, True), result).astype(stored_type)
            self._results[destination] = aligned(result, source.window, destination.window)
            model = self._denoiser.steps(color.dtype, len(guides))[-1].model.name
            albedo_name, normal_name = (self._describe(guide) if guide else None for guide in (albedo, normal))
            self._layers.append(LayerReport(source.label, destination.label, albedo_name, normal_name, model))

    def encode(self) -> Pieces:
        with write_errors(self.output):
            if self._format == self._picture.format:
                return self._picture.rewritten(self._results)
            ((layer, pixels),) = self._results.items()
            signed = self._spec is not None and self._spec.encoding.signed
            return registry.encode(self._format, self._picture.raster(layer, pixels), signed)

    def write(self, pieces: Pieces, overwrite: bool) -> FileReport:
        with write_errors(self.output), replacing(self.output) as file:
            file.writelines(pieces)
            if not overwrite and self.output.exists():
                raise FileError(f"{self.output} appeared during the work; give --overwrite to replace it")
        notices = tuple(dict.fromkeys(self._notices))
        return FileReport(self._picture.path, self.output, layers=tuple(self._layers), notices=notices)

    def _note(self, code: str, message: str) -> None:
        self._notices.append(Notice(code, message))

    def _describe(self, guide: Guide) -> str:
        return self._selector.describe(guide.picture, guide.layer)

    def _guide_pixels(self, guide: Guide, is_albedo: bool) -> Array:
        if is_albedo and not guide.picture.srgb and guide.pixels.dtype.kind == "u":  # the file says linear
            return evaluate(Stored(guide.pixels.dtype).value(), guide.pixels)
        return guide.pixels

    def _check_conversion(self, targets: list[Target]) -> None:
        picture, output = self._picture, self.output
        if self._format == picture.format:
            return
        if len(targets) > 1:
            labels = ", ".join(target.destination.label for target in targets)
            raise FileError(f"{output} can hold only one of {labels}; name it with --layer, or write an EXR")
        kept = targets[0].destination
        dropped = [layer.label for layer in picture.layers if layer != kept]
        storable = {*kept.colors, *(("A", "a", "alpha") if registry.FORMATS[self._format].capacity.alpha else ())}
        dropped += [channel for channel in kept.channels if channel not in storable]
        if dropped and _same_file(picture.path, output):
            raise FileError(f"replacing {output} would lose {', '.join(dropped)}; choose another output")
        if dropped:
            self._note("layers-dropped", f"{output.name} holds only {kept.label}, and not {', '.join(dropped)}")


def _same_file(a: Path, b: Path) -> bool:
    return a.exists() and b.exists() and a.samefile(b)


def _empty_like(image: Array) -> Array:
    """In the same memory order, upside down if the image is, so that writing it back needs no reordering."""
    return np.empty_like(image)[:: -1 if image.strides[0] < 0 else 1]
