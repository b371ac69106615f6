"""The button that denoises a rendered animation's frames together, so that they do not flicker."""

from pathlib import Path
from typing import Any

import denoise

from . import library
from .tasks import Refusal, TaskOperator, Work

FOLDER = "steady"
ADVICE = "Tick Prepare for Steadying, and render the animation"
WARNINGS = "fixed-seed", "no-neighbours", "no-guides"
"""These notices tell of frames that were not rendered as steadying needs them."""


class Steady(TaskOperator):
    """Denoise the rendered frames together, into a folder named "steady" beside them"""

    bl_idname, bl_label = "render_denoise.steady", "Steady Frames"

    def prepare(self, context: Any) -> Work:
        scene = context.scene
        if scene.render.is_movie_format:
            raise Refusal(f"A video cannot be steadied. {ADVICE}")
        frames, options = _frames(scene), library.options_of(scene)
        if not any(path.exists() for path in frames):
            raise Refusal(f"{frames[0]} does not exist. {ADVICE}")
        self._folder = folder = frames[0].parent / FOLDER
        return lambda progress: library.with_weights(
            lambda: denoise.denoise_files(
                frames, f"{folder}/", temporal=True, overwrite=True, progress=progress, **options
            )
        )

    def conclude(self, report: Any) -> None:
        left = [file for file in report.files if file.status not in ("done", "skipped")]
        if left:
            first = left[0]
            reason = f"{first.input} is no noisy render. {ADVICE}" if first.status == "ignored" else first.reason
            raise Refusal(f"{len(left)} of {len(report.files)} frames are not steadied. {reason}")
        self.report({"INFO"}, f"{len(report.files)} steady frames are in {self._folder}")
        notices = {notice.code: notice.message for file in report.files for notice in file.notices}
        for code in notices.keys() & WARNINGS:
            self.report({"WARNING"}, f"The frames are in {self._folder}, but {notices[code]}")


def _frames(scene: Any) -> list[Path]:
    """The files that rendering the animation saves. Each stereo view may have its own."""
    render, views = scene.render, [""]
    if render.use_multiview and render.image_settings.views_format == "INDIVIDUAL":
        listed = render.stereo_views if render.views_format == "STEREO_3D" else render.views
        views = [view.name for view in listed if view.use]
    numbers = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    return [Path(render.frame_path(frame=number, view=view)) for view in views for number in numbers]
