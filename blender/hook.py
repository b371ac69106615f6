"""Denoises inside Cycles' render, so that the compositor, the render view and saved files all get the result.

Blender has no handler between the render and the compositor, so two methods of Cycles' engine are wrapped.
"""

import gc
import json
import time
import traceback
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from typing import Any, NamedTuple

import bpy
import numpy as np

import denoise

from . import library

METHODS = {"render": 2, "render_frame_finish": 1}
"""These are wrapped, if they take this many arguments."""
MARK = "denoised"
UNAVAILABLE = "This version of Blender gives no access to Cycles' passes, so your own denoising settings apply"


class Job(NamedTuple):
    """A job is one view layer, with the library's keywords for it."""

    scene: str
    layer: str
    options: dict[str, Any]


class Frame(NamedTuple):
    """This is what one frame's view layers leave for its end."""

    waiting: list[Job]
    marks: dict[str, str]


class Outcome(NamedTuple):
    failed: bool
    message: str


class Wrapping(NamedTuple):
    """Cycles' engine class, and the methods that it had."""

    cycles: Any
    render: Callable[[Any, Any], None]
    render_frame_finish: Callable[[Any], None]


outcomes: dict[str, dict[str, Outcome]] = {}
"""This tells what became of the last render of each view layer, by the scene's name and then the layer's."""
_installed: list[Wrapping] = []


class Pixels:
    """A render pass as an array with its top row first. It is copied out of Blender only if the library asks."""

    def __init__(self, render_pass: Any, height: int, width: int) -> None:
        self._pass, self.shape = render_pass, (height, width, render_pass.channels)

    def __array__(self, dtype: object = None, copy: object = None) -> Any:
        values = np.empty(self.shape, np.float32)
        self._pass.rect.foreach_get(values.reshape(-1))
        return values[::-1]

    def write(self, image: Any) -> None:
        self._pass.rect.foreach_set(np.ascontiguousarray(image[::-1]).reshape(-1))


def available() -> bool:
    """Whether Cycles has both methods, with the arguments that we know, and gives its result."""
    methods = {name: getattr(getattr(_engine_class(), name, None), "__code__", None) for name in METHODS}
    known = all(code and code.co_argcount == METHODS[name] for name, code in methods.items())
    return known and "get_result" in bpy.types.RenderEngine.bl_rna.functions


def install() -> None:
    """Wrap Cycles' methods, unless that is done. Reloading scripts makes a new class of them."""
    cycles = _engine_class()
    if not available() or (_installed and _installed[0].cycles is cycles):
        return
    _installed[:] = [wrapping := Wrapping(cycles, cycles.render, cycles.render_frame_finish)]

    # Blender passes as many arguments as a method names, so these cannot take them as a tuple.
    @wraps(wrapping.render)
    def render(engine: Any, depsgraph: Any) -> None:
        proceed = partial(wrapping.render, engine, depsgraph)
        _render(proceed, engine, depsgraph) if any(it is wrapping for it in _installed) else proceed()

    @wraps(wrapping.render_frame_finish)
    def render_frame_finish(engine: Any) -> None:
        _finish(partial(wrapping.render_frame_finish, engine), engine)

    cycles.render, cycles.render_frame_finish = render, render_frame_finish


def remove() -> None:
    """A method that another add-on has wrapped since is left in place, and only passes its calls on."""
    for wrapping in _installed:
        for name in METHODS:
            if getattr(getattr(wrapping.cycles, name), "__wrapped__", None) is getattr(wrapping, name):
                setattr(wrapping.cycles, name, getattr(wrapping, name))
    _installed.clear()


def _engine_class() -> Any:
    try:
        return getattr(import_module("cycles"), "CyclesRender", None)
    except ImportError:
        return None


def _render(proceed: Callable[[], None], engine: Any, depsgraph: Any) -> None:
    """Cycles calls this for each view layer."""
    job, has_strokes = Job(depsgraph.scene.name, depsgraph.view_layer.name, {}), False
    outcomes.get(job.scene, {}).pop(job.layer, None)
    try:
        job.options.update(_options_for(engine, depsgraph))
        has_strokes = bool(job.options) and any(item.type == "GREASEPENCIL" for item in depsgraph.objects)
    except Exception as error:
        _tell(engine, job, error)
    proceed()
    if job.options:
        frame = vars(engine).setdefault("render_denoise", Frame([], {}))
        # Grease Pencil is drawn over the picture next, and must stay sharp. Over tiles, it is drawn after `_finish`.
        if not (has_strokes and _denoise(engine, job, frame)):
            frame.waiting.append(job)


def _finish(proceed: Callable[[], None], engine: Any) -> None:
    """Cycles calls this after the last view layer. It frees the scene, and reads any tiles back from the disk."""
    frame = vars(engine).pop("render_denoise", None)
    proceed()
    if frame is None:
        return
    for job in frame.waiting:
        _denoise(engine, job, frame)
    if frame.marks:  # With these in their headers, saved files are not denoised a second time.
        engine.get_result().stamp_data_add_field(MARK, json.dumps(frame.marks))
    gc.collect()  # Cycles frees its memory only if no cycle of ours still refers to the engine when Blender drops it.


def _options_for(engine: Any, depsgraph: Any) -> dict[str, Any]:
    """There are none for a view layer that is to stay noisy, as frames must that will be steadied."""
    scene, layer = depsgraph.scene_eval, depsgraph.view_layer
    own = scene.render_denoise
    if engine.is_preview or not (own.enabled and layer.cycles.use_denoising) or (own.steady and engine.is_animation):
        return {}
    return library.options_of(scene) | {"max_samples": _sample_limit(scene.cycles, layer)}


def _sample_limit(cycles: Any, layer: Any) -> int:
    if not layer.samples or cycles.use_layer_samples == "IGNORE":
        return int(cycles.samples)
    return int(min(layer.samples, cycles.samples) if cycles.use_layer_samples == "BOUNDED" else layer.samples)


def _denoise(engine: Any, job: Job, frame: Frame) -> bool:
    """Returns false if the layer has no pixels, or none yet. A failure is reported, and leaves the render as it is."""

    def progress(at: Any) -> bool:
        engine.update_progress(at.fraction)
        return not engine.test_break()

    start = time.perf_counter()
    try:
        result = engine.get_result()
        views: dict[int, dict[str, Pixels]] = {}
        for each in result.layers[job.layer].passes:
            pixels = Pixels(each, result.resolution_y, result.resolution_x)
            views.setdefault(each.view_id, {})[f"{job.layer}.{each.name}"] = pixels
        if engine.test_break() or not any(np.any(it[f"{job.layer}.Combined"]) for it in views.values()):
            return False
        engine.update_stats("", f"{job.scene}, {job.layer} | Denoising")
        work = (partial(denoise.denoise_layers, it, progress=progress, **job.options) for it in views.values())
        denoised = list(map(library.with_weights, work))
        for passes, clean in zip(views.values(), denoised, strict=True):
            for name, image in clean.images.items():
                passes[name].write(image)
            frame.marks.update(json.loads(clean.mark or "{}"))
    except denoise.Cancelled:
        return True
    except Exception as error:
        _tell(engine, job, error)
        return True
    message = f"{job.layer} was denoised in {time.perf_counter() - start:.1f} s"
    outcomes.setdefault(job.scene, {})[job.layer] = Outcome(False, message)
    engine.update_stats("", f"{job.scene}, {job.layer} | Finished")
    return True


def _tell(engine: Any, job: Job, error: Exception) -> None:
    """It is reported as a warning, since an error would end an animation and keep the frame from being saved."""
    if not isinstance(error, denoise.DenoiseError):
        traceback.print_exception(error)
    message = f"{job.layer} is left noisy: {library.explained(error)}"
    outcomes.setdefault(job.scene, {})[job.layer] = Outcome(True, message)
    engine.report({"WARNING"}, f"Render Denoise: {message}")  # This reaches the console, and the next the render view.
    engine.error_set(f"Render Denoise: {message}")
