"""The Blender extension: a thin layer over the `denoise` library. docs/blender.md is its manual."""

from typing import Any

import bpy

from . import hook, lightmap, panels, properties, steady, tasks

CLASSES = (
    properties.Settings, tasks.Cancel, steady.Steady, lightmap.DenoiseLightmap, panels.Main, panels.Animation,
    panels.Lightmap,
)  # fmt: skip


@bpy.app.handlers.persistent
def _after_edit(scene: Any, _depsgraph: Any) -> None:
    """A view layer that is added to a ticked scene needs the passes too."""
    if tasks.on_main_thread():  # A render in the interface has a thread of its own, which may not edit the scene.
        properties.apply(scene)


@bpy.app.handlers.persistent
def _before_render(scene: Any, _depsgraph: Any) -> None:
    """A script's last edits reach no other handler, and the file may come from a Blender that could denoise."""
    hook.install()
    _after_edit(scene, None)
    if scene.render_denoise.enabled and scene.render.engine == "CYCLES" and not hook.available():
        print(f"Render Denoise: {hook.UNAVAILABLE}")


HANDLERS = (bpy.app.handlers.depsgraph_update_post, _after_edit), (bpy.app.handlers.render_init, _before_render)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.render_denoise = bpy.props.PointerProperty(type=properties.Settings)
    bpy.types.Scene.render_denoise_replaced = bpy.props.StringProperty(options={"HIDDEN"})
    bpy.types.ViewLayer.render_denoise_replaced = bpy.props.StringProperty(options={"HIDDEN"})
    bpy.types.IMAGE_MT_image.append(panels.draw_image_menu)
    for handlers, handler in HANDLERS:
        handlers.append(handler)
    bpy.app.timers.register(panels.follow_renders, persistent=True)
    hook.install()


def unregister() -> None:
    tasks.stop()
    hook.remove()
    if bpy.app.timers.is_registered(panels.follow_renders):
        bpy.app.timers.unregister(panels.follow_renders)
    for handlers, handler in HANDLERS:
        handlers.remove(handler)
    bpy.types.IMAGE_MT_image.remove(panels.draw_image_menu)
    del bpy.types.Scene.render_denoise, bpy.types.Scene.render_denoise_replaced
    del bpy.types.ViewLayer.render_denoise_replaced
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
