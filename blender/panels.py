"""The panels in Render Properties."""

import textwrap
from typing import Any

import bpy

from . import hook, tasks
from .lightmap import DenoiseLightmap
from .steady import Steady

LETTER_WIDTH, MARGIN = 6.2, 70
"""These are in pixels, at an interface scale of 1. Blender does not wrap a label itself."""
FOLLOW_S = 0.5

_shown: list[list[hook.Outcome]] = []


class RenderPanel:
    bl_space_type, bl_region_type, bl_context = "PROPERTIES", "WINDOW", "render"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.engine == "CYCLES")


class Main(RenderPanel, bpy.types.Panel):
    bl_idname, bl_label = "RENDER_PT_render_denoise", "Render Denoise"

    def draw_header(self, context: Any) -> None:
        self.layout.prop(context.scene.render_denoise, "enabled", text="")

    def draw(self, context: Any) -> None:
        scene, options = context.scene, context.scene.render_denoise
        column = _column(self.layout, options.enabled)
        for name in ("quality", "strength", "passes", "use_gpu"):
            column.prop(options, name)
        if not hook.available():
            _paragraph(self.layout, context, hook.UNAVAILABLE, "ERROR")
        elif options.enabled:
            if scene.cycles.use_denoising:
                _paragraph(self.layout, context, "Cycles' own denoiser is on again, which only costs time", "INFO")
            for failed, message in list(hook.outcomes.get(scene.name, {}).values()):
                _paragraph(self.layout, context, message, "ERROR" if failed else "CHECKMARK")


class Animation(RenderPanel, bpy.types.Panel):
    bl_idname, bl_label, bl_parent_id = "RENDER_PT_render_denoise_animation", "Animation", Main.bl_idname

    def draw(self, context: Any) -> None:
        options = context.scene.render_denoise
        _column(self.layout, options.enabled).prop(options, "steady")
        if options.enabled and options.steady:
            _paragraph(self.layout, context, "Frames are saved noisy. Render the animation, then steady it", "INFO")
        _button(self.layout, Steady, "RENDER_ANIMATION")


class Lightmap(RenderPanel, bpy.types.Panel):
    bl_idname, bl_label, bl_parent_id = "RENDER_PT_render_denoise_lightmap", "Lightmap", Main.bl_idname

    def draw(self, context: Any) -> None:
        _column(self.layout, True).prop(context.scene.render_denoise, "lightmap", text="Image")
        _button(self.layout, DenoiseLightmap, "TEXTURE")


def follow_renders() -> float:
    """This timer shows each render's outcome. Blender redraws no panel for it, and the render's thread may not."""
    if (outcomes := [list(it.values()) for it in list(hook.outcomes.values())]) != _shown:
        _shown[:] = outcomes
        tasks.redraw()
    return FOLLOW_S


def draw_image_menu(menu: Any, context: Any) -> None:
    if context.edit_image:
        menu.layout.operator_context = "INVOKE_DEFAULT"  # Menus would otherwise wait for the work.
        menu.layout.separator()
        menu.layout.operator(DenoiseLightmap.bl_idname)


def _column(layout: Any, active: bool) -> Any:
    column = layout.column()
    column.use_property_split, column.use_property_decorate, column.active = True, False, active
    return column


def _button(layout: Any, operator: Any, icon: str) -> None:
    """While its work runs, a button gives way to a progress bar."""
    if task := next((task for task in tasks.running if task.label == operator.bl_label), None):
        row = layout.row(align=True)
        row.progress(factor=task.fraction, text=f"{task.fraction:.0%}")
        row.operator(tasks.Cancel.bl_idname, text="", icon="X")
    else:
        layout.operator(operator.bl_idname, icon=icon)


def _paragraph(layout: Any, context: Any, text: str, icon: str) -> None:
    letters = (context.region.width / context.preferences.system.ui_scale - MARGIN) / LETTER_WIDTH
    column = layout.column(align=True)
    for number, line in enumerate(textwrap.wrap(text, max(16, int(letters)))):
        column.label(text=line, icon="BLANK1" if number else icon, translate=False)
