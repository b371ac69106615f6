"""One file's way through the denoiser, in three steps that a batch overlaps: read, denoise, write."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from denoise_weights import store
from denoise_weights.atomic import replacing

from .. import __version__, temporal
from ..arrays.checks import Array
from ..arrays.samples import SampleFormat, numbers_of
from ..denoiser import Denoiser
from ..devices.compute import Compute
from ..devices.engine import thread_count
from ..errors import FileError, OptionError
from ..files import layers, marks
from ..files.items import Item, PassFile
from ..files.render import Inputs, Render
from ..files.request import Request
from ..files.selection import Target
from ..files.set_picture import SetPicture, in_pass_file, origin_of
from ..formats import registry
from ..formats.output import write_errors
from ..formats.picture import Layer, Pieces, aligned, memory_errors, read_errors
from ..lights import names, split
from ..lights.parts import denoise_in_parts
from ..notices import Notice
from ..options import Options
from ..pipeline.repairs.correlated import CORRELATED
from ..pipeline.repairs.defocus import TOO_SHARP
from ..progress import Monitor, ProgressCallback
from . import pacing
from .conversion import Conversion
from .passes import Passes, check_passes_are_noisy, inputs_of
from .records import same_file
from .report import FileReport, LayerReport
from .shared_guides import SharedGuides
from .strength import weaken

if TYPE_CHECKING:
    from .window import Window

OUTPUT_MARK = ".denoised"


def check_request(request: Request, options: Options) -> None:
    if request.matte and options.exact:
        raise OptionError("exact allows no strength; drop one of them")
    if request.passes:
        split.check_options(options)
    if request.temporal:
        temporal.check_options(options)


def open_window(request: Request) -> "Window | None":
    if not request.temporal:
        return None
    from .window import Window

    return Window(request)


def default_output(source: Path) -> Path:
    return source.parent / (source.stem + OUTPUT_MARK + source.suffix)


class FileJob:
    """Constructing it reads the file and its guides. Jobs that share a `window` share their neighbours."""

    def __init__(
        self,
        item: Item,
        request: Request,
        denoiser: Denoiser,
        window: "Window | None" = None,
        progress: ProgressCallback | None = None,
    ) -> None:
        self.output, self._item, self._request, self._denoiser = item.output, item, request, denoiser
        self._window = window or open_window(request)
        self._results: dict[Layer, Array] = {}
        self._layers: list[LayerReport] = []
        self._pace = pacing.Pace(progress, pacing.frame_cost(request, self._window.unread(item) if self._window else 0))
        with read_errors(item.source):
            self._read(item.source, item.output)

    def _read(self, source: Path, output: Path) -> None:
        opened = self._window and self._window.take(self._item, self._denoiser, self._pace)
        self._render = render = opened.render if opened else Render(self._item, self._request, self._denoiser.options)
        self._picture, self._notices = render.picture, render.notices
        self._picture.threads = thread_count(self._denoiser.options.threads)
        request, mode, self._conversion = self._request, self._denoiser.options.mode, None
        if registry.is_conversion(self._picture, output, request.viewing, mode):
            self._conversion = Conversion(self._picture, output, request, mode, self._notices)
        if self._request.passes:
            check_passes_are_noisy(render)
        targets = render.pending
        if self._conversion:
            targets = [it for it in targets if it in render.beauties] or targets
            self._conversion.check([it.destination for it in targets])
        self._targets, self._makers = targets, marks.all_marks(self._picture)
        self._mattes = {target: render.matte(target) for target in targets}
        self._copies = {
            target: self._picture.added_layer(target.source, layers.noisy_name(target.source))
            for target in targets
            if self._request.keep_noisy and target.source == target.destination
        }
        if opened:
            self._inputs = [inputs for inputs in opened.inputs if inputs.target in targets]
        else:
            self._inputs = [inputs_of(render, it, request, self._denoiser.options) for it in targets]
        self._shared = SharedGuides(self._denoiser, self._inputs if request.layers and not opened else [])
        self._parts = opened.parts if opened else {}
        render.release()
        files = render.guide_files
        if guide := next((path for path in files if same_file(path, output) and not same_file(path, source)), None):
            raise FileError(f"the output would replace the guide {guide}; choose another output")
        for other in self._item.window[1:]:
            if needed := next((path for path in (source, *other.nearby_inputs) if same_file(path, output)), None):
                raise FileError(f"the output would replace {needed}, which other frames need; choose another output")

    def check_weights(self) -> None:
        """Raises if the networks for these images are neither on this machine nor may be downloaded."""
        for inputs in self._inputs if store.offline() and self._denoiser.options.strength else ():
            color, *guides = inputs.images
            self._denoiser.steps(color.dtype, sum(guide is not None for guide in guides))

    def denoise(self) -> None:
        share = 1 / len(self._inputs)
        with read_errors(self._picture.path):
            while self._inputs:
                self._denoise(self._inputs.pop(0), share)
        self._shared.release()
        self._pace.finish()

    def _denoise(self, inputs: Inputs, share: float) -> None:
        """The target is this share of the file's work."""
        target, earlier = inputs.target, len(self._notices)
        matte, copy = self._mattes.pop(target), self._copies.get(target)
        if target.destination not in self._results:  # It may have been denoised as a light pass.
            images, parts = self._denoised(inputs, share)
            self._keep(inputs, images, parts, matte, self._notices[earlier:])
        if self._request.layers and target != self._render.first_of_group(target):
            said = (
                it for it in self._notices[earlier:] if it not in self._notices[:earlier] and it.code != "all-black"
            )
            self._notices[earlier:] = [Notice(it.code, f"{target.destination.label}: {it.message}") for it in said]
        if copy:
            self._results[copy] = self._picture.read(target.source)

    def _denoised(self, inputs: Inputs, share: float) -> tuple[dict[Target, Array], tuple[str, ...]]:
        """The results for the target and for its light passes, and the parts that it was taken apart by."""
        target, (color, *guides), denoiser = inputs.target, inputs.images, self._denoiser
        passes, lights, parts = Passes(self._render, inputs), dict[Layer, Array](), tuple[str, ...]()
        with_passes = self._request.passes and target == self._render.first_of_group(target)
        if self._window:
            result = self._window.steadied(self._item, target, denoiser, self._pace, share, self._notices)
            parts = self._parts[target]
            if with_passes:  # The noisy beauty is read again, since holding it for three frames would cost more.
                passes = Passes(self._render, self._render.inputs(target))
                monitor = self._pace.step(pacing.PASSES * share, self._notices)
                result, lights, _ = self._with_passes(passes, monitor, result)
                self._render.release()
        elif with_passes:
            result, lights, parts = self._with_passes(passes, self._pace.step(share, self._notices), None)
        elif passes.wanted(denoiser.options):
            result, parts = self._in_parts(passes, self._pace.step(share, self._notices))
        else:
            extras: Any = {"mask": inputs.mask, "straight_alpha": self._picture.straight_alpha, **inputs.extras}
            out, monitor = _empty_like(color), self._pace.step(share, self._notices)
            given = self._shared.guides_for(inputs, monitor) or guides
            result = denoiser(color, *given, out=out, progress=monitor.follow, notices=self._notices, **extras)
        if result.dtype.kind != inputs.color.dtype.kind:
            result = numbers_of(result, SampleFormat(inputs.color.dtype))
        if inputs.bounds:  # The network overshoots at edges, and a compositor relies on the range of such a pass.
            np.clip(result[..., :3], *inputs.bounds, out=result[..., :3])
        wanted = {Target(it, it): image for it, image in lights.items() if not self._render.is_excluded(it)}
        return {target: result} | wanted, parts

    def _keep(
        self,
        inputs: Inputs,
        images: dict[Target, Array],
        parts: tuple[str, ...],
        matte: Array | None,
        notices: list[Notice],
    ) -> None:
        """Takes the results of one target, which cover its source's window, for the output and the report."""
        (color, *guides), options, window = inputs.images, self._denoiser.options, inputs.target.source.window
        guided = guides[0] is not None and TOO_SHARP not in notices
        used = [guide.label if guide and guided else None for guide in (inputs.albedo, inputs.normal)]
        count = sum(guide is not None for guide in guides) * guided
        correlated = options.noise == "correlated" or CORRELATED in notices
        model = self._denoiser.steps(color.dtype, count, correlated)[-1].model.name if options.strength else ""
        if matte is not None:
            self._picture.preload(it.source for it in images)
        for (source, layer), image in images.items():
            if matte is not None:
                weaken(Compute(options), image, aligned(self._picture.read(source), source.window, window), matte)
            self._results[layer] = aligned(image, window, layer.window)
            own_parts = parts * (layer == inputs.target.destination)
            self._layers.append(LayerReport(source.label, layer.label, used[0], used[1], model, own_parts))
            if options.strength:
                self._makers[layer] = f"denoise {__version__}, quality {options.quality}, {Path(model).name}"
            if not self._conversion:
                self._notices += self._picture.side_effects(layer)

    def _in_parts(self, passes: Passes, monitor: Monitor) -> tuple[Array, tuple[str, ...]]:
        """The files of a batch take turns here, so that only one holds its passes."""
        with self._denoiser.reserved():
            monitor.check()
            lights = passes.lights(self._denoiser.options)
            return denoise_in_parts(self._denoiser, passes.beauty, lights, monitor), lights.names

    def _with_passes(
        self, passes: Passes, monitor: Monitor, steadied: Array | None
    ) -> tuple[Array, dict[Layer, Array], tuple[str, ...]]:
        images = passes.read(names.of_use(passes.layers))
        result, lights, parts = split.denoise_split(self._denoiser, passes.beauty, images, monitor, steadied)
        return result, {passes.layers[name]: image for name, image in lights.items()}, parts

    def encode(self) -> Pieces:
        with write_errors(self.output), memory_errors(self._picture.path):
            if not self._conversion:
                return self._picture.rewritten(self._results, self._mark(self._picture.path))
            ((layer, pixels),) = self._results.items()
            makers = {it: maker for it, maker in self._makers.items() if it == layer}
            mark = marks.mark_text(self._picture, origin_of(self._picture, layer)[0].path, makers)
            return self._conversion.encode(layer, pixels, mark)

    def pass_files(self) -> dict[Path, PassFile]:
        """The passes in other files that are to be written, by their outputs. In place, only those that change are."""
        picture, denoised = self._picture, [target.destination for target in self._targets]
        changing = {origin_of(picture, layer)[0].path for layer in self._results or denoised}
        copies = not (self._results and same_file(self._item.source, self.output))
        files = (it for it in self._item.passes if it.path in changing or (it.always_written and copies))
        return {} if self._conversion else {it.output: it for it in files if it.output and not self._is_doubled(it)}

    def _is_doubled(self, file: PassFile) -> bool:
        """Whether the beauty's file holds that pass too. A copy of the other file would pass for a result."""
        return isinstance(self._picture, SetPicture) and not self._picture.uses(file.path)

    def keeps_raw_render(self, path: Path) -> bool:
        """Whether that file's result is made from a noisy layer that stays in it."""
        raws = (source for source, destination in self._targets if source != destination)
        return any(origin_of(self._picture, it)[0].path == path for it in raws)

    def encode_pass(self, file: PassFile) -> Pieces:
        assert isinstance(self._picture, SetPicture)
        with memory_errors(file.path):
            return self._picture.file_rewritten(file.path, self._results, self._mark(file.path))

    def _mark(self, path: Path) -> str:
        return marks.mark_text(self._picture, path, self._makers)

    def write(self, pieces: Pieces, overwrite: bool, record: Callable[[Path], None] | None = None) -> FileReport:
        """The function `record` sees the finished file under its temporary name."""
        with write_errors(self.output), replacing(self.output) as file:
            file.writelines(pieces)
            if not overwrite and self.output.exists():
                raise FileError(f"{self.output} appeared during the work; give --overwrite to replace it")
            if record:
                file.flush()
                record(Path(file.name))
        return self.report()

    def report(self) -> FileReport:
        layers, notices = tuple(self._layers), tuple(dict.fromkeys((*self._notices, *self._set_notices())))
        return FileReport(self._picture.path, self.output, "done", None, layers, notices, tuple(self.pass_files()))

    def _set_notices(self) -> Iterator[Notice]:
        picture, item = self._picture, self._item
        if doubled := [it.name for it in item.passes if it.always_written and self._is_doubled(it)]:
            listed = layers.shortened(doubled)
            yield Notice("passes-doubled", f"the files of {listed} are not used, since it has those passes as layers")
        only_passes = all(in_pass_file(picture, layer) for layer in self._results)
        if only_passes and self.pass_files() and not same_file(item.source, self.output):
            yield Notice("beauty-copied", f"{self.output} is only a copy of the beauty; to denoise it, add --layer RGB")


def _empty_like(image: Array) -> Array:
    """The result has the image's memory order, upside down if that is, so that writing it needs no reordering."""
    return np.empty_like(image)[:: -1 if image.strides[0] < 0 else 1]
