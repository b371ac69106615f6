"""Calls the library as Blender needs it: with its own weights, and offline unless the user allows otherwise."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import bpy

import denoise

OFFLINE = "DENOISE_OFFLINE"
FORBIDDEN_BY_THE_USER = os.environ.get(OFFLINE)
OIDN_PATTERNS = "*OpenImageDenoise_core*", "*/*OpenImageDenoise_core*"
"""The library lies beside Blender's folder of data, or in a folder there: `lib`, or `blender.shared` on Windows."""
FULL_TURN = 2 * math.pi - 1e-3

Result = TypeVar("Result")


def options_of(scene: Any) -> dict[str, Any]:
    """The library's keywords for this scene's renders."""
    own = scene.render_denoise
    chosen = {"quality": own.quality, "strength": own.strength, "passes": own.passes}
    return chosen | device_of(scene) | {"wrap": "x" if _wraps_around(scene) else None}


def device_of(scene: Any) -> dict[str, Any]:
    threads = scene.render.threads if scene.render.threads_mode == "FIXED" else None
    return {"device": "auto" if scene.render_denoise.use_gpu else "cpu", "threads": threads}


def _wraps_around(scene: Any) -> bool:
    """Whether the picture's left and right edges meet, as those of a whole panorama do."""
    camera, render = scene.camera and scene.camera.data, scene.render
    if getattr(camera, "type", None) != "PANO" or (render.use_border and render.border_max_x - render.border_min_x < 1):
        return False
    spans = {
        "EQUIRECTANGULAR": camera.longitude_max - camera.longitude_min,
        "CENTRAL_CYLINDRICAL": camera.central_cylindrical_range_u_max - camera.central_cylindrical_range_u_min,
    }
    return bool(abs(spans.get(camera.panorama_type, 0)) >= FULL_TURN)


def with_weights(work: Callable[[], Result]) -> Result:
    """Do the work with cached weights, or else with those in Blender's denoiser, or else with a download."""
    bpy.utils.expose_bundled_modules()  # This gives the `bpy` module Blender's own OpenImageIO.
    with suppress(denoise.WeightsUnavailable), _network(allowed=False):
        return work()
    home = Path(bpy.utils.resource_path("LOCAL")).parent
    if found := next((path for pattern in OIDN_PATTERNS for path in home.glob(pattern)), None):
        denoise.import_weights(found)
    with _network(allowed=bpy.app.online_access):
        return work()


@contextmanager
def _network(allowed: bool) -> Iterator[None]:
    """The variable is left set while Blender is offline, since work on another thread may still depend on it."""
    _set_offline(not allowed)
    try:
        yield
    finally:
        _set_offline(not bpy.app.online_access)


def _set_offline(offline: bool) -> None:
    if setting := "1" if offline else FORBIDDEN_BY_THE_USER:
        os.environ[OFFLINE] = setting
    else:
        os.environ.pop(OFFLINE, None)


def explained(error: Exception) -> str:
    """The cause and the remedy, in Blender's terms."""
    if isinstance(error, denoise.WeightsUnavailable):
        remedy = "Check the network" if bpy.app.online_access else "Allow online access in Preferences > System"
        return f"this Blender lacks the weights. {remedy}, or choose the Draft quality"
    if isinstance(error, MemoryError):
        return "there is not enough memory. Free some, or choose a lower quality"
    return str(error) if isinstance(error, denoise.DenoiseError) else f"{type(error).__name__}: {error}"
