"""The button that denoises a baked lightmap."""

from functools import partial
from typing import Any

import bpy
import numpy as np

import denoise

from . import library
from .tasks import Refusal, TaskOperator, Work


class DenoiseLightmap(TaskOperator):
    """Denoise an image that light was baked to, and keep the noisy pixels as a second image"""

    bl_idname, bl_label = "render_denoise.lightmap", "Denoise Lightmap"

    def prepare(self, context: Any) -> Work:
        image = getattr(context, "edit_image", None) or context.scene.render_denoise.lightmap
        if image is None:
            raise Refusal("Choose the image that light was baked to")
        if image.source not in ("FILE", "GENERATED"):
            raise Refusal(f"{image.name} is not a single image. Bake to one without UDIM tiles or frames")
        if not all(image.size) or image.channels != 4:
            raise Refusal(f"{image.name} has no colour pixels. Bake to it, or mend its path")
        self._image, self._noisy = image.session_uid, _pixels(image)
        is_srgb = not image.is_float and image.colorspace_settings.name == "sRGB"
        return partial(_denoised, self._noisy, is_srgb, library.device_of(context.scene))

    def conclude(self, result: tuple[Any, bool]) -> None:
        pixels, as_lightmap = result
        image = next((it for it in bpy.data.images if it.session_uid == self._image), None)
        if image is None or not np.array_equal(_pixels(image), self._noisy, equal_nan=True):
            raise Refusal("the image was changed meanwhile, and is kept as it is. Press the button again")
        noisy = bpy.data.images.new(f"{image.name} noisy", *image.size, alpha=True, float_buffer=image.is_float)
        if not image.is_float:
            noisy.colorspace_settings.name = image.colorspace_settings.name
        for target, values in (noisy, self._noisy), (image, pixels):
            target.pixels.foreach_set(values.reshape(-1))
            target.update()
            target.update_tag()
        hint = "" if as_lightmap else ". With online access, a network that is made for lightmaps would be used"
        self.report({"INFO"}, f"{image.name} is denoised, and not yet saved. {noisy.name} has its old pixels{hint}")


def _pixels(image: Any) -> Any:
    pixels = np.empty((image.size[1], image.size[0], image.channels), np.float32)
    image.pixels.foreach_get(pixels.reshape(-1))
    return pixels


def _denoised(pixels: Any, is_srgb: bool, options: dict[str, Any], progress: Any) -> tuple[Any, bool]:
    """Returns the pixels, and whether the lightmap network made them. Blender's own denoiser lacks its weights."""
    light = np.rint(pixels[..., :3] * 255).astype(np.uint8) if is_srgb else pixels[..., :3]
    run = partial(denoise.denoise, light, mask=pixels[..., 3], progress=progress, **options)
    try:
        clean, as_lightmap = library.with_weights(partial(run, mode="lightmap")), True
    except denoise.WeightsUnavailable:
        clean, as_lightmap = library.with_weights(run), False
    return np.dstack([clean / np.float32(255) if is_srgb else clean, pixels[..., 3]]), as_lightmap
