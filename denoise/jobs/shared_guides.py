"""Gets the guides ready once for the many layers that a user may choose, since that takes two runs of three."""

from collections import defaultdict
from collections.abc import Sequence

from ..denoiser import Denoiser
from ..files.layers import group_of
from ..files.render import Inputs
from ..notices import Notice
from ..pipeline.call import ReadyGuides
from ..progress import Monitor


class SharedGuides:
    """Layers that have the same guides take them as they suit the first, which is the beauty if that is chosen."""

    def __init__(self, denoiser: Denoiser, chosen: Sequence[Inputs]) -> None:
        alike = defaultdict[object, list[Inputs]](list)
        for inputs in chosen:
            if inputs.albedo or inputs.normal:
                alike[_kind(inputs)].append(inputs)
        self._denoiser = denoiser
        self._firsts = {kind: first for kind, (first, *others) in alike.items() if others}
        self._ready: dict[object, tuple[ReadyGuides, list[Notice]]] = {}

    def guides_for(self, inputs: Inputs, monitor: Monitor) -> list[ReadyGuides]:
        """The guides to give in place of the albedo, or nothing if no other layer has the same."""
        if (first := self._firsts.get(kind := _kind(inputs))) is None:
            return []
        if kind not in self._ready:
            own = Monitor(monitor.part(0, 0).follow)
            self._ready[kind] = self._denoiser.ready_guides(*first.images, first.mask, own, **first.extras), own.notices
        guides, notices = self._ready[kind]
        monitor.notices += notices
        return [guides]

    def release(self) -> None:
        self._firsts, self._ready = {}, {}


def _kind(inputs: Inputs) -> object:
    source, albedo = inputs.target.source, inputs.albedo and inputs.albedo.label
    return group_of(source), source.window, inputs.color.dtype.kind, inputs.bounds is None, albedo
