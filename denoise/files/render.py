"""Reads what there is to denoise in a file: each beauty, with its guides, mask, motion and light passes."""

from typing import NamedTuple

from denoise_kernels.expressions import evaluate

from ..arrays.checks import Array
from ..arrays.samples import SampleFormat
from ..errors import ImageError
from ..formats.picture import Layer
from ..formats.registry import open_picture
from ..models.modes import MODES
from ..options import Options
from .items import Item
from .request import Request
from .selection import Guide, Selector, Target


class Work(NamedTuple):
    target: Target
    color: Array
    albedo: Guide | None
    normal: Guide | None
    mask: Array | None
    linear_integers: bool
    """Whether the colour must be made floats, or it would be taken for sRGB."""

    @property
    def images(self) -> tuple[Array, Array | None, Array | None]:
        """As the denoiser takes them."""
        albedo = self.albedo and _floats_if(self.albedo.pixels, not self.albedo.picture.srgb)
        return _floats_if(self.color, self.linear_integers), albedo, self.normal and self.normal.pixels


class Reading:
    """Constructing it opens the file and chooses its beauties. It raises `OSError` too."""

    def __init__(self, item: Item, request: Request, options: Options) -> None:
        self.picture, self._options = open_picture(item.source), options
        self.selector = Selector(self.picture, request, item.guide_files, item.frame)
        self.targets = self.selector.targets()
        self._guided = options.mode == "auto" or MODES[options.mode].guided
        if not self._guided and (request.albedo or request.normal):
            raise ImageError(f"mode {options.mode!r} takes no guides; drop --albedo and --normal")

    def work(self, target: Target) -> Work:
        self.picture.check_rewritable(target.destination)
        color, selector = self.picture.read(target.source), self.selector
        albedo, normal = selector.guides(target.source, not self._options.exact) if self._guided else (None, None)
        linear = not self.picture.srgb and self._options.mode == "auto"
        return Work(target, color, albedo, normal, selector.mask(target.source, color), linear)

    def passes(self, work: Work) -> dict[str, Layer]:
        """The other RGB layers of the beauty's view layer, by their own names."""
        return self.selector.passes(work.target.source, [layer for target in self.targets for layer in target])


def _floats_if(image: Array, linear: bool) -> Array:
    return evaluate(SampleFormat(image.dtype).value(), image) if linear and image.dtype.kind == "u" else image
