"""One file's way through the denoiser, in three steps that a batch overlaps: read, denoise, write."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_weights.atomic import replacing

from ..denoiser import Denoiser
from ..errors import FileError, ImageError
from ..formats import registry
from ..formats.convert import keeps_profile
from ..formats.picture import Layer, Pieces, aligned, memory_errors, read_errors
from ..images import Array
from ..modes import MODES, Stored
from ..notices import Notice
from ..progress import Progress, ProgressCallback
from .records import same_file
from .report import FileReport, LayerReport
from .selection import Guide, Request, Selector, Target
from .siblings import GuideFiles

OUTPUT_MARK = ".denoised"


def default_output(source: Path) -> Path:
    return source.parent / (source.stem + OUTPUT_MARK + source.suffix)


@contextmanager
def write_errors(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(
            f"cannot write {output}: {error.strerror or error}. Make room, or choose another output"
        ) from None


def check_output(output: Path, overwrite: bool) -> None:
    """Refuse before the work what would fail after it."""
    registry.output_format(output)
    with write_errors(output):
        if blocking := next((folder for folder in output.parents if folder.is_file()), None):
            raise FileError(f"cannot write {output}: {blocking} is a file, not a folder. Choose another output")
        output.parent.mkdir(parents=True, exist_ok=True)
        if output.exists() and not output.is_file():
            raise FileError(f"{output} is not a regular file; choose another output")
        if output.exists() and not overwrite:
            raise FileError(f"{output} exists; give --overwrite to replace it, or choose another output")
        tempfile.TemporaryFile(dir=Path(os.path.realpath(output)).parent).close()


class Item(NamedTuple):
    source: Path
    output: Path
    guide_files: GuideFiles
    frame: int | None

    @property
    def nearby_inputs(self) -> list[Path]:
        return [self.source, *(path for candidates in self.guide_files.values() for _, path in candidates)]

    def absolute(self) -> "Item":
        guides = {role: [(rank, path.absolute()) for rank, path in found] for role, found in self.guide_files.items()}
        return Item(self.source.absolute(), self.output.absolute(), guides, self.frame)


class Work(NamedTuple):
    target: Target
    color: Array
    albedo: Guide | None
    normal: Guide | None
    mask: Array | None


class FileJob:
    """Constructing it reads the file and its guides."""

    def __init__(self, item: Item, request: Request, denoiser: Denoiser) -> None:
        with read_errors(item.source):
            self._read(item, request, denoiser)

    def _read(self, item: Item, request: Request, denoiser: Denoiser) -> None:
        source, output = item.source, item.output
        self.output, self._denoiser = output, denoiser
        self._picture = picture = registry.open_picture(source)
        self._selector = selector = Selector(picture, request, item.guide_files, item.frame)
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
            albedo, normal = selector.guides(target.source, not denoiser.options.exact) if guided else (None, None)
            self._work.append(Work(target, color, albedo, normal, selector.mask(target.source, color)))
            if self._format == picture.format:
                self._notices += picture.side_effects(target.destination)
        if guide_file := next(
            (path for path in selector.guide_files if same_file(path, output) and not same_file(path, source)), None
        ):
            raise FileError(f"the output would replace the guide {guide_file}; choose another output")

    def denoise(self, progress: ProgressCallback | None = None) -> None:
        with memory_errors(self._picture.path):
            self._denoise(progress)

    def _denoise(self, progress: ProgressCallback | None) -> None:
        count = len(self._work)
        for index in range(count):
            (source, destination), color, albedo, normal, mask = self._work.pop(0)
            guides = albedo and _linear_if_stated(albedo), normal and normal.pixels

            def report(at: Progress, index: int = index) -> object:
                return progress(Progress((index + at.fraction) / count)) if progress else None

            stored_type = color.dtype
            if color.dtype.kind == "u" and not self._picture.srgb and self._spec is None:  # a linear PNG
                color = evaluate(Stored(stored_type).value(), color)
            result = self._denoiser(
                color,
                *guides,
                out=_empty_like(color),
                mask=mask,
                straight_alpha=self._picture.straight_alpha,
                progress=report,
                notices=self._notices,
            )
            if result.dtype != stored_type:
                result = evaluate(Stored(stored_type).number(SAMPLE, True), result).astype(stored_type)
            self._results[destination] = aligned(result, source.window, destination.window)
            used = (albedo, normal if albedo else None)
            model = self._denoiser.steps(color.dtype, sum(map(bool, used)))[-1].model.name
            albedo_name, normal_name = (self._describe(guide) if guide else None for guide in used)
            self._layers.append(LayerReport(source.label, destination.label, albedo_name, normal_name, model))

    def encode(self) -> Pieces:
        with write_errors(self.output), memory_errors(self._picture.path):
            if self._format == self._picture.format:
                return self._picture.rewritten(self._results)
            ((layer, pixels),) = self._results.items()
            raster, capacity = self._picture.raster(layer, pixels), registry.FORMATS[self._format].capacity
            if self._denoiser.options.mode == "srgb" and capacity.types[0].startswith("uint"):
                raster = replace(raster, srgb=True)  # floats that have their curve must not get a second
            if raster.icc_profile and not keeps_profile(raster, capacity):
                self._note(
                    "profile-dropped", f"{self.output.name} cannot keep the ICC profile; sRGB primaries are assumed"
                )
            return registry.encode(self._format, raster, self._spec is not None and self._spec.encoding.signed)

    def write(self, pieces: Pieces, overwrite: bool, record: Callable[[Path], None] | None = None) -> FileReport:
        """`record` sees the finished file under its temporary name."""
        with write_errors(self.output), replacing(self.output) as file:
            file.writelines(pieces)
            if not overwrite and self.output.exists():
                raise FileError(f"{self.output} appeared during the work; give --overwrite to replace it")
            if record:
                file.flush()
                record(Path(file.name))
        notices = tuple(dict.fromkeys(self._notices))
        return FileReport(self._picture.path, self.output, layers=tuple(self._layers), notices=notices)

    def _note(self, code: str, message: str) -> None:
        self._notices.append(Notice(code, message))

    def _describe(self, guide: Guide) -> str:
        return self._selector.describe(guide.picture, guide.layer)

    def _check_conversion(self, targets: list[Target]) -> None:
        picture, output = self._picture, self.output
        if self._format == picture.format:
            return
        if len(targets) > 1:
            labels = ", ".join(target.destination.label for target in targets)
            raise FileError(f"{output} can hold only one of {labels}; name it with --layer, or write an EXR")
        kept = targets[0].destination
        limit = registry.FORMATS[self._format].max_side
        if max(span.size for span in picture.display or kept.window) > limit:
            raise FileError(f"{output} can hold only {limit} pixels a side; choose another format")
        dropped = [layer.label for layer in picture.layers if layer != kept]
        storable = {
            *kept.colors,
            *(("A", "a", "alpha", "Alpha") if registry.FORMATS[self._format].capacity.alpha else ()),
        }
        dropped += [channel for channel in kept.channels if channel not in storable]
        if dropped and same_file(picture.path, output):
            raise FileError(f"replacing {output} would lose {', '.join(dropped)}; choose another output")
        if dropped:
            self._note("layers-dropped", f"{output.name} holds only {kept.label}, and not {', '.join(dropped)}")


def _linear_if_stated(albedo: Guide) -> Array:
    """Integers would be taken for sRGB."""
    linear = albedo.pixels.dtype.kind == "u" and not albedo.picture.srgb
    return evaluate(Stored(albedo.pixels.dtype).value(), albedo.pixels) if linear else albedo.pixels


def _empty_like(image: Array) -> Array:
    """In the same memory order, upside down if the image is, so that writing it back needs no reordering."""
    return np.empty_like(image)[:: -1 if image.strides[0] < 0 else 1]
