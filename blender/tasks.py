"""Runs a button's work on a thread, with progress and cancelling, so that the interface stays alive."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import bpy

import denoise

from . import library

TICK_S = 0.1

Work = Callable[[Callable[[Any], bool]], Any]
"""It is given the library's `progress` callback, and may not touch Blender's data."""


class Refusal(denoise.DenoiseError):
    """The work cannot begin, or its result cannot be used."""


class Task:
    def __init__(self, label: str, work: Work) -> None:
        self.label, self.fraction, self.cancelled = label, 0.0, False
        self.future: Future[Any] = Future()
        self.thread = threading.Thread(target=self._run, args=(work,), name="render-denoise", daemon=True)

    def _run(self, work: Work) -> None:
        try:
            self.future.set_result(work(self._progress))
        except BaseException as error:
            self.future.set_exception(error)

    def _progress(self, at: Any) -> bool:
        self.fraction = at.fraction
        return not self.cancelled


running: list[Task] = []
"""At most one task runs at a time."""


def on_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def stop() -> None:
    while running:
        task = running.pop()
        task.cancelled = True
        task.thread.join()


class TaskOperator(bpy.types.Operator):
    """A press returns at once and reports later. A script's call waits for the result."""

    def prepare(self, context: Any) -> Work:
        """Take what the work needs from Blender, or raise `Refusal`."""
        raise NotImplementedError

    def conclude(self, result: Any) -> None:
        """Give the work's result to Blender, and report it."""
        raise NotImplementedError

    @classmethod
    def poll(cls, _context: Any) -> bool:
        return not running

    def execute(self, context: Any) -> set[str]:
        if not self._start(context):
            return {"CANCELLED"}
        try:
            self._task.thread.join()
        finally:
            stop()
        return self._end()

    def invoke(self, context: Any, _event: Any) -> set[str]:
        if not self._start(context):
            return {"CANCELLED"}
        self._timer = context.window_manager.event_timer_add(TICK_S, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type == "ESC":
            self._task.cancelled = True
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        if self._task.future.done():
            self.cancel(context)
            return self._end()
        _show(context, f"{self._task.label}: {self._task.fraction:.0%}. Press Esc to cancel")
        return {"PASS_THROUGH"}

    def cancel(self, context: Any) -> None:
        """Blender calls this too, when it opens another file or closes the window."""
        stop()
        context.window_manager.event_timer_remove(self._timer)
        _show(context, None)

    def _start(self, context: Any) -> bool:
        try:
            self._task = Task(self.bl_label, self.prepare(context))
        except Refusal as refusal:
            self.report({"ERROR"}, str(refusal))
            return False
        running.append(self._task)
        self._task.thread.start()
        return True

    def _end(self) -> set[str]:
        try:
            self.conclude(self._task.future.result())
        except denoise.Cancelled:
            self.report({"INFO"}, f"{self.bl_label} was cancelled")
        except Exception as error:
            self.report({"ERROR"}, f"{self.bl_label} failed: {library.explained(error)}")
        else:
            return {"FINISHED"}
        return {"CANCELLED"}


def _show(context: Any, status: str | None) -> None:
    if context.workspace:
        context.workspace.status_text_set(status)
    redraw()


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type in ("PROPERTIES", "IMAGE_EDITOR"):
                area.tag_redraw()


class Cancel(bpy.types.Operator):
    """Stop denoising. Frames that are finished stay"""

    bl_idname, bl_label = "render_denoise.cancel", "Cancel"

    def execute(self, _context: Any) -> set[str]:
        for task in running:
            task.cancelled = True
        return {"FINISHED"}
