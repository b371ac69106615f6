"""`denoise_sequence` and `Stream`."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self, Unpack

import numpy as np

from denoise_kernels.regions import Region, Span

from ..arrays import interop
from ..arrays.checks import check_out
from ..denoiser import Denoiser, warm_denoiser
from ..devices.engine import device_errors
from ..errors import ImageError
from ..notices import Notice
from ..options import OptionArguments
from . import RADIUS
from .blend import steadied
from .frame import Images, Prepared, Tools, prepare
from .links import Link, link

ROLES = Images._fields[:4]
START = Notice("sequence-break", "this is the first frame")


class Entry(NamedTuple):
    frame: Prepared
    link: Link | Notice
    """To the frame before."""
    output: interop.Output
    notices: list[Notice]


def denoise_sequence(
    frames: Iterable[Any],
    *,
    straight_alpha: bool | None = None,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> Iterator[Any]:
    """Yield each frame's result, blended with up to three frames on each side. It reads three frames ahead.

    A frame is a colour image, or a tuple of colour, albedo, normal and motion, of which the last three may be `None`
    or left off. Motion is the renderer's pass as it is: floats, (height, width, 2 to 4). Images are copied when they
    are taken. A frame's notices are added to `notices` just before it is yielded.
    """
    tools = Tools.of(warm_denoiser(options))  # now, so that bad options fail here and not at the first frame

    def results() -> Iterator[Any]:
        window, waiting = deque[Entry](), 0
        for frame in frames:
            images = frame if isinstance(frame, tuple) else (frame,)
            window.append(_entry(tools, images, straight_alpha, None, window))
            if (waiting := waiting + 1) > RADIUS:
                yield _finish(tools, list(window), len(window) - waiting, notices)
                waiting -= 1
                if len(window) > 2 * RADIUS:
                    window.popleft()
        for at in range(len(window) - waiting, len(window)):
            yield _finish(tools, list(window)[max(0, at - RADIUS) :], min(at, RADIUS), notices)

    return results()


class Stream:
    """Denoises frames as they are drawn, blending each with up to six before it. Use it from one thread at a time."""

    def __init__(self, **options: Unpack[OptionArguments]) -> None:
        self._denoiser, self._past = Denoiser(**options), deque[Entry](maxlen=2 * RADIUS)
        self._tools = Tools.of(self._denoiser)

    def __call__(
        self,
        color: Any,
        albedo: Any = None,
        normal: Any = None,
        motion: Any = None,
        *,
        out: Any = None,
        straight_alpha: bool | None = None,
        notices: list[Notice] | None = None,
    ) -> Any:
        """Return this frame's result, as a `Denoiser` does. The images are copied, and motion is as in a sequence."""
        entry = _entry(self._tools, (color, albedo, normal, motion), straight_alpha, out, self._past)
        result = _finish(self._tools, [*self._past, entry], len(self._past), notices)
        self._past.append(entry._replace(output=interop.Output(entry.frame.alone, lambda: None)))
        return result

    def reset(self) -> None:
        """Forget the past frames, as after a cut or an edit of the scene."""
        self._past.clear()

    def close(self) -> None:
        self.reset()
        self._denoiser.close()
        self._tools = Tools.of(self._denoiser)._replace(denoiser=self._denoiser)  # without the memory that it kept

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _entry(tools: Tools, images: Sequence[Any], straight: bool | None, out: Any, past: Sequence[Entry]) -> Entry:
    if not 0 < len(images) <= len(ROLES) or images[0] is None:
        raise ImageError(f"a frame has no colour or too many images; give a tuple of {', '.join(ROLES)}")
    device, notices = tools.options.device, list[Notice]()
    with device_errors():
        arrays = [
            None if it is None else interop.as_array(role, it, device) for role, it in zip(ROLES, images, strict=False)
        ]
        on_host: list[Any] = [None if array is None else np.asarray(array) for array in arrays]
        frame = prepare(tools, Images(*on_host)._replace(straight_alpha=straight), notices)
        output = interop.new_output(images[0], arrays[0], device) if out is None else interop.given_output(out, device)
        check_out(output.array, arrays[0])  # type: ignore[arg-type]
    return Entry(frame, link(past[-1].frame, frame) if past else START, output, notices)


def _finish(tools: Tools, window: Sequence[Entry], at: int, notices: list[Notice] | None) -> Any:
    frame, _, output, found = window[at]
    before = [(window[n + 1].link, window[n].frame) for n in reversed(range(at))]
    after = [(entry.link, entry.frame) for entry in window[at + 1 :]]
    with device_errors():
        output.array[...] = steadied(tools, frame, before, after, found)
        if output.publish:
            output.publish(Region(*(Span(0, size) for size in frame.color.shape[:2])))
    if notices is not None:
        notices += dict.fromkeys(found)
    return output.result()
