"""Finds a folder's noisy renders and their references, and reads them as linear values."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from denoise_kernels import pixels, reference
from denoise_kernels.expressions import SAMPLE, evaluate

from ..arrays.checks import Array, size_text
from ..arrays.samples import FLOATS, Operand, SampleFormat, values_of
from ..denoiser import Denoiser
from ..devices.compute import Compute
from ..errors import FileError
from ..files.items import Item
from ..files.render import Render
from ..files.request import Request
from ..formats.picture import read_errors
from ..jobs.discovery import Batch, Destination, plan_batch
from ..models.modes import MODES
from ..options import Mode, Options
from ..pipeline.repairs.bad_pixels import find_bad_pixels, mended

REFERENCE = re.compile(r"(?i)(.+)[._](?:reference|ref|gt|target)(\.hdr|\.ldr)?")
LAST_WORD = re.compile(r"[._][^._]*$")
SMALLEST_SIDE = 32


class Example(NamedTuple):
    """Float16 planes, (channels, height, width): the colour, exposed for middle grey, and then its guides."""

    path: Path
    noisy: Array
    target: Array
    """The clean colour, and then the reference's guides if it has any."""


class View(NamedTuple):
    """The renders of one picture."""

    noisy: list[Item]
    reference: Item | None


class Values(NamedTuple):
    images: list[Array]
    """Colour, then any albedo and normal, as float32 values."""
    bounded: bool
    """Whether the colour is used as it is, without an exposure."""


def find_views(folder: Path, say: Callable[[str], None]) -> list[View]:
    """NAME.reference.exr belongs to NAME.exr, and to names that go on after a dot or an underscore.

    So does NAME.exr in a folder whose own name has that ending.
    """
    plan = plan_batch(Batch([folder], Destination.of(None, [folder]), True, None, []))
    if plan.absent:
        raise FileError(str(plan.absent[0].reason))
    references, noisy = {}, []
    for item in plan.items:
        parent, stem = item.source.parent, item.source.stem
        if named := REFERENCE.fullmatch(stem):
            references[parent, named[1]] = item
        elif parent != folder and (named := REFERENCE.fullmatch(parent.name)):
            references[parent.with_name(named[1]), stem] = item
        else:
            noisy.append(item)
    views = defaultdict[tuple[Path, str], list[Item]](list)
    for item in noisy:
        keys = ((item.source.parent, stem) for stem in _shortened(item.source.stem))
        views[next((key for key in keys if key in references), (item.source, ""))].append(item)
    if not views:
        raise FileError(f"{folder} has no noisy renders; put NAME.exr beside each NAME.reference.exr")
    if unused := [item.source for key, item in references.items() if key not in views]:
        say(f"{len(unused)} references, such as {unused[0]}, match no render's name and are not used")
    return [View(items, references.get(key)) for key, items in views.items()]


def _shortened(stem: str) -> Iterator[str]:
    yield stem
    while (stem := LAST_WORD.sub("", longer := stem)) != longer:
        yield stem


def read_view(view: View, mode: str, teacher: Callable[[], Denoiser], clean_references: bool) -> Iterator[Example]:
    """The teacher makes the target where there is no reference."""

    def taught(images: list[Array]) -> list[Array]:
        return [teacher()(*images), *images[1:]]

    clean = view.reference and _read(view.reference, mode).images
    clean = taught(clean) if clean and clean_references else clean
    scale, target = None, None
    for item in view.noisy:
        images, bounded = _read(item, mode)
        if view.reference and clean and clean[0].shape != images[0].shape:
            sizes = f"{size_text(images[0])}, but {view.reference.source} is {size_text(clean[0])}"
            raise FileError(f"{item.source} is {sizes}; render them alike")
        if scale is None or target is None:
            wanted = clean or taught(images)[:1]
            scale = 1.0 if bounded else reference.exposure(wanted[0], pixels.metered(SAMPLE))
            target = _planes(wanted, scale)
        yield Example(item.source, _planes(images, scale), target)


def _read(item: Item, mode: str) -> Values:
    spec = MODES[mode]
    with read_errors(item.source):
        render = Render(item, Request(), Options(mode=cast(Mode, mode)))
        _, color, albedo, normal, *_ = render.inputs(render.targets[0])
    if min(color.shape[:2]) < SMALLEST_SIDE:
        raise FileError(f"{item.source} is {size_text(color)}; train on at least {SMALLEST_SIDE} pixels a side")
    integers = color.dtype.kind == "u"
    curved = not spec.encoding.signed and (render.picture.srgb if integers else mode == "srgb")
    images = [_values(Operand(color, SampleFormat(color.dtype, spec.encoding.signed, curved)))]
    if curved and not integers:
        images[0] = evaluate(pixels.SRGB.inverse(SAMPLE), images[0])
    compute, given = Compute(Options()), Operand(images[0], FLOATS)
    if (bad := find_bad_pixels(compute, given, None)).holes or bad.overflowed:
        images[0] = mended(compute, given, bad, None, None)
    images += [_values(guide.operand) for guide in (albedo, normal) if guide]
    return Values(images, integers or not (spec.guided or spec.encoding.unbounded))


def _values(operand: Operand) -> Array:
    return np.broadcast_to(values_of(operand), (*operand.image.shape[:2], 3)).copy()


def _planes(images: list[Array], scale: float) -> Array:
    planes = np.concatenate([image.transpose(2, 0, 1) for image in (images[0] * np.float32(scale), *images[1:])])
    return np.ascontiguousarray(np.nan_to_num(planes).clip(-1, pixels.HALF_MAX), np.float16)
