"""Holds the frames that are being blended, for files and for images in memory alike."""

from collections.abc import Hashable, Iterable, Iterator

from denoise_kernels.cpu.warps import Neighbour, Packed

from ..arrays.checks import Array
from ..denoiser import Denoiser
from ..devices.compute import Compute
from ..lights.parts import Beauty
from ..notices import Notice
from ..options import Options
from ..progress import Monitor
from . import blend, check_options, result
from .frame import Frame, Images, packed_frame
from .links import Link, link


class Window:
    """Frames are held under keys of the caller's choice, until they are dropped. Use it from one thread at a time.

    The denoisers that it is given must be at full strength, since that option applies once, to the finished frame.
    """

    def __init__(self, options: Options) -> None:
        check_options(options)
        self._options = options
        self._frames: dict[Hashable, Frame] = {}
        self._pending: dict[Hashable, tuple[result.Pending, list[Notice]]] = {}
        self._links: dict[tuple[Hashable, Hashable], Link | Notice] = {}
        # New memory can cost as much as filling it, so the last dropped frame and the means are used again.
        self._spare: Packed | None = None
        self._means: list[Array] = []

    def add(
        self, key: Hashable, images: Images, denoiser: Denoiser, monitor: Monitor, notices: Iterable[Notice] = ()
    ) -> None:
        """Denoises the frame alone, and keeps none of its images. The `notices` are given with its result."""
        images.check()
        beauty, notices = Beauty(*images[:3], None, images.straight_alpha, images.noise), list(notices)
        alone = result.denoised(denoiser, beauty, images.lights, Monitor(monitor.follow, notices))
        spare, self._spare = self._spare, None
        self._frames[key] = packed_frame(Compute(self._options), images, alone, self._options.scale, spare)
        self._pending[key] = result.Pending.of(self._options, images, alone), notices

    def awaits(self, key: Hashable) -> bool:
        """Whether the frame is held, and its result has not been taken yet."""
        return key in self._pending

    def link(self, earlier: Hashable, later: Hashable) -> Link | Notice:
        """It is worked out once. Asking for it early frees the two frames' lone results early."""
        if (earlier, later) not in self._links:
            self._links[earlier, later] = link(Compute(self._options), self._frames[earlier], self._frames[later])
        if isinstance(found := self._links[earlier, later], Link):
            for key in self._pending.keys() & {earlier, later}:
                self._pending[key][0].alone = None
        return found

    def steadied(
        self, key: Hashable, before: Iterable[Hashable], after: Iterable[Hashable], denoiser: Denoiser, monitor: Monitor
    ) -> Array:
        """Returns the frame's result, once, as a new image of the colour's shape and type.

        The neighbours' keys come nearest first. A frame need only have been added by the time that its key is taken.
        """
        notices = monitor.notices
        notices += self._pending[key][1]
        neighbours = [*self._side(key, before, -1, notices), *self._side(key, after, 1, notices)]
        pending, _ = self._pending.pop(key)
        if neighbours or pending.alone is None:
            means, lights = blend.means(self._options, self._frames[key], neighbours, self._means)
            image = result.mixed(denoiser, pending, means, lights, monitor)
        else:
            image = pending.alone
        return result.finished(self._options, pending, image)

    def drop(self, key: Hashable) -> None:
        """Frees the frame, if it is held, and its links."""
        if frame := self._frames.pop(key, None):
            self._spare = frame.packed
        self._pending.pop(key, None)
        self._links = {pair: found for pair, found in self._links.items() if key not in pair}

    def trim(self) -> None:
        """Frees the memory that is kept only to be used again."""
        self._spare, self._means = None, []

    def _side(
        self, key: Hashable, others: Iterable[Hashable], direction: int, notices: list[Notice]
    ) -> Iterator[tuple[Neighbour, Frame]]:
        """The neighbours up to the first break. Only the frame's own two links give notices."""
        nearer = key
        for distance, other in enumerate(others, 1):
            found = self.link(*(nearer, other)[::direction])
            if distance == 1:
                notices += [found] if isinstance(found, Notice) else found.notices
            if isinstance(found, Notice):
                return
            frame, (there, back) = self._frames[other], (found.onward, found.back)[::direction]
            factor = self._frames[key].exposure / frame.exposure
            yield Neighbour(frame.packed, factor, direction * distance, there, back), frame
            nearer = other
