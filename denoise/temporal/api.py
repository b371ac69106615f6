"""`denoise_sequence` and `Stream`."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, Unpack

import numpy as np

from denoise_kernels.regions import Region, Span

from ..arrays import interop
from ..arrays.checks import check_image, check_out
from ..denoiser import Denoiser, warm_denoiser
from ..devices.engine import device_errors
from ..errors import ImageError
from ..lights.api import lights_among
from ..lights.split import check_options
from ..notices import Notice
from ..options import NoiseArguments, OptionArguments, Options
from ..progress import Monitor
from . import RADIUS
from .frame import Images
from .window import Window

ROLES = *Images._fields[:4], "passes"


def denoise_sequence(
    frames: Iterable[Any],
    *,
    straight_alpha: bool | None = None,
    samples: float | None = None,
    notices: list[Notice] | None = None,
    **options: Unpack[OptionArguments],
) -> Iterator[Any]:
    """Yield each frame's result, blended with up to three frames on each side. It reads three frames ahead.

    A frame is a colour image, or a tuple of colour, albedo, normal, motion and passes, of which all but the first may
    be `None` or left off. Motion is the renderer's pass as it is: floats, (height, width, 2 to 4). Passes are as for
    `denoise_beauty`. Images are copied when they are taken. A frame's notices are added to `notices` just before it
    is yielded.
    """
    if (shape := tuple(getattr(frames, "shape", [])))[2:] in ((3,), (4,)):
        raise ImageError(f"frames has shape {shape}, like one image; give a list of frames, or use `denoise`")
    # The sequence is made now, so that bad options fail here and not at the first frame.
    sequence = _Sequence(Options.of(options), warm_denoiser(options | {"strength": 1}), RADIUS)

    def results() -> Iterator[Any]:
        for frame in frames:
            sequence.add(frame if isinstance(frame, tuple) else (frame,), straight_alpha, samples, None)
            if len(sequence.outputs) > RADIUS:
                yield sequence.finish(notices)
        while sequence.outputs:
            yield sequence.finish(notices)
        sequence.reset()

    return results()


class Stream:
    """Denoises frames as they are drawn, blending each with up to six before it. Use it from one thread at a time."""

    def __init__(self, **options: Unpack[OptionArguments]) -> None:
        self._sequence = _Sequence(Options.of(options), Denoiser(**options | {"strength": 1}), 2 * RADIUS)

    def __call__(
        self,
        color: Any,
        albedo: Any = None,
        normal: Any = None,
        motion: Any = None,
        *,
        passes: Mapping[str, Any] | None = None,
        samples: float | None = None,
        out: Any = None,
        straight_alpha: bool | None = None,
        notices: list[Notice] | None = None,
    ) -> Any:
        """Return this frame's result, as a `Denoiser` does. The images are copied, and motion is as in a sequence."""
        self._sequence.add((color, albedo, normal, motion, passes), straight_alpha, samples, out)
        return self._sequence.finish(notices)

    def reset(self) -> None:
        """Forget the past frames, as after a cut or an edit of the scene."""
        self._sequence.reset()

    def close(self) -> None:
        """Free the frames, and the denoiser with its threads and memory."""
        self._sequence.reset()
        self._sequence.denoiser.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Sequence:
    """Numbers the caller's frames for a window, and takes their images to the host and their results back."""

    def __init__(self, options: Options, denoiser: Denoiser, past: int) -> None:
        self._options, self.denoiser, self._past = options, denoiser, past
        self.reset()

    def reset(self) -> None:
        self._window, self._count = Window(self._options), 0
        self.outputs = deque[interop.Output | None]()
        """Where each unfinished frame's result goes. With `None`, the window's own array is returned."""

    def add(self, images: Sequence[Any], straight_alpha: bool | None, samples: float | None, out: Any) -> None:
        if not 0 < len(images) <= len(ROLES) or images[0] is None:
            raise ImageError(f"a frame has no colour or too many images; give a tuple of {', '.join(ROLES)}")
        device, number = self._options.device, self._count
        with device_errors():
            named = zip(ROLES[:4], images, strict=False)
            arrays: list[Any] = [None if it is None else interop.as_array(role, it, device) for role, it in named]
            if isinstance(images[0], list) and arrays[0].ndim > 3:
                raise ImageError(f"a frame is a list of images; give a tuple of {', '.join(ROLES)}")
            check_image("color", arrays[0], images[0])
            host_arrays: list[Any] = [None if array is None else np.asarray(array) for array in arrays]
            frame = Images(*host_arrays)._replace(straight_alpha=straight_alpha, noise=NoiseArguments(samples=samples))
            notices = list[Notice]()
            if len(images) == len(ROLES) and images[-1] is not None:
                check_options(self._options)
                frame = frame._replace(lights=lights_among(self._options, frame.color, images[-1], notices))
            self._window.add(number, frame, self.denoiser, Monitor(), notices)
            color = arrays[0]
            output: interop.Output | None
            if out is not None:
                output = interop.given_output(out, device)
                check_out(output.array, color)
            else:
                as_it_is = isinstance(images[0], np.ndarray) and color.dtype.isnative
                output = None if as_it_is else interop.new_output(images[0], color, device)
        if number:
            self._window.link(number - 1, number)
        self.outputs.append(output)
        self._count += 1

    def finish(self, notices: list[Notice] | None) -> Any:
        """Returns the result of the oldest frame that has none yet."""
        number = self._count - len(self.outputs)
        output, found = self.outputs.popleft(), list[Notice]()
        before, after = range(number - 1, -1, -1)[: self._past], range(number + 1, self._count)
        with device_errors():
            result = self._window.steadied(number, before, after, self.denoiser, Monitor(None, found))
            self._window.drop(number - self._past)
            if output:
                output.array[...] = result
            if output and output.publish:
                output.publish(Region(*(Span(0, size) for size in result.shape[:2])))
        if notices is not None:
            notices += dict.fromkeys(found)
        return output.result() if output else result
