"""Places patches in a picture and collects their votes on its noise. In numpy, that takes longer than a small frame."""

from array import array
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .launcher import Launcher, start_of, views_of
from .patch_tables import LATTICE_SIDE, SCRATCH_BYTES, PatchJob, PatchSpec
from .tables import address, allocate
from .target import Target


class PatchJudge:
    """Images are (height, width, channels), in native byte order. Several threads may use it at once."""

    def __init__(
        self,
        spec: PatchSpec,
        weights: Mapping[str, NDArray[Any]],
        cache_folder: Path | None,
        target: Target | None = None,
    ) -> None:
        self._launcher, self._no_corners = Launcher(cache_folder, target), bytes(8 * (spec.rows + spec.columns))
        self._task = self._launcher.function(spec, "judge_patches")
        self._load = self._launcher.function("planes", "load_plane")
        shaped = {name: np.asarray(weights[name], np.float32).reshape(it) for name, it in spec.weight_shapes.items()}
        shaped["bands"] = shaped["bands"] ** 2
        flat = np.concatenate([it.ravel() for it in shaped.values()])
        self._weights = allocate(flat.nbytes).view(np.float32)
        self._weights[:], self._weights_at = flat, address(self._weights)

    def __call__(
        self, size: Sequence[int], left: NDArray[Any], right: NDArray[Any], image: NDArray[Any] | None
    ) -> tuple[Sequence[int], Sequence[float]]:
        """Returns a `PatchJob`'s corners for a picture of that size, and its totals if the `image` is given.

        `left` is a lattice of it, and `right` has the pixels beside those. Patches lie densest where the two differ.
        """
        images = (left, right) if image is None else (left, right, image)
        assert left.size and left.shape == right.shape and max(left.shape) <= LATTICE_SIDE and images[-1].size
        views, corners, totals = views_of(images), array("q", self._no_corners), array("f", (0, 0))
        job = PatchJob(
            start_of(views),
            len(images),
            size[0],
            size[1],
            self._load,
            self._weights_at,
            start_of(corners),
            start_of(totals),
        )
        self._launcher.run(self._task, job, (self, images, views, corners, totals), SCRATCH_BYTES)
        return corners, totals
