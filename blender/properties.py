"""The scene's options, and the settings of Blender's that they call for."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, PointerProperty

from . import hook
from .replacing import TRACKED, replace

QUALITIES = (
    ("draft", "Draft", "The fastest, for previews"),
    ("fast", "Fast", "A small network"),
    ("balanced", "Balanced", "A medium network"),
    ("high", "High", "A large network, which takes direct and indirect light apart"),
    ("best", "Best", "The best picture, in twice the time. Light groups make it better still"),
)
TICKED_SCENE = {"cycles.use_denoising": False}
GUIDES = {"cycles.denoising_store_passes": True}
LOBES = [f"{lobe}_{part}" for lobe in ("diffuse", "glossy", "transmission") for part in ("direct", "indirect", "color")]
LIGHT_PASSES = {f"use_pass_{name}": True for name in (*LOBES, "emit", "environment")} | {
    "cycles.use_pass_volume_direct": True,
    "cycles.use_pass_volume_indirect": True,
}
STEADIED_SCENE = {
    "cycles.use_animated_seed": True,
    "render.image_settings.media_type": "MULTI_LAYER_IMAGE",
    "render.image_settings.file_format": "OPEN_EXR_MULTILAYER",
    "render.image_settings.color_mode": TRACKED,
    "render.image_settings.color_depth": TRACKED,
}
STEADIED_LAYER = {"use_pass_vector": True}


def apply(scene: Any) -> None:
    """Bring Blender's settings in line with the options. Where we cannot denoise, the user's own stay."""
    if not scene.is_editable:
        return
    options = scene.render_denoise
    own, each_layer = dict[str, object](), dict[str, object]()
    if options.enabled and hook.available():
        own |= TICKED_SCENE
        each_layer |= GUIDES
        if options.passes or options.quality in ("high", "best"):
            each_layer |= LIGHT_PASSES
        if options.steady:
            own |= STEADIED_SCENE
            each_layer |= STEADIED_LAYER
    replace(scene, own)
    for layer in scene.view_layers:
        replace(layer, each_layer)


def _changed(options: Any, _context: Any) -> None:
    apply(options.id_data)


class Settings(bpy.types.PropertyGroup):
    enabled: BoolProperty(
        name="Render Denoise",
        description="Denoise each render before it is composited and saved, in place of Cycles' own denoiser. "
        "This turns on the passes that it needs, and unticking restores your settings",
        options=set(),
        update=_changed,
    )
    quality: EnumProperty(name="Quality", items=QUALITIES, default="high", options=set(), update=_changed)
    strength: FloatProperty(
        name="Strength",
        description="Below 1, some of the grain stays",
        default=1,
        min=0,
        max=1,
        subtype="FACTOR",
        options=set(),
    )
    passes: BoolProperty(
        name="Light Passes",
        description="Denoise the light passes and light groups too, so that they add up to the denoised picture",
        options=set(),
        update=_changed,
    )
    use_gpu: BoolProperty(
        name="Use GPU",
        description="Move long work to a GPU that proves faster. Turn it off if results must repeat bit for bit",
        default=True,
        options=set(),
    )
    steady: BoolProperty(
        name="Prepare for Steadying",
        description="Turn on the Vector pass and an animated seed, and save an animation's frames noisy, "
        "as multilayer EXRs. Render the animation, then press Steady Frames",
        options=set(),
        update=_changed,
    )
    lightmap: PointerProperty(name="Lightmap", description="The image that light was baked to", type=bpy.types.Image)
