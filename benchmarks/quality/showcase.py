"""Makes the README's picture: `python benchmarks/quality/showcase.py FOLDER PYTHON_WITH_BPY`.

It shows one frame of a moving shot as rendered, after Blender's own Denoise tick, and after our default settings, with
each one's PSNR against a render of many samples.
"""

import subprocess
import sys
from pathlib import Path

SIZE, SPP, REFERENCE_SPP, FRAMES, SHOWN = (360, 270), 4, 1024, range(2, 9), 5
CROP = 0.4, 0.22, 0.8, 0.85
"""These are the left, top, right and bottom of the part that is rendered, as shares of the frame."""
ZOOM, CAPTION_HEIGHT, GAP = 2, 58, 6
PICTURE = Path(__file__).parents[2] / "docs" / "beside-blender.png"


def frame_path(folder, frame):
    return folder / "shot" / f"frame.{frame:04}.exr"


def render(folder):
    """This part runs in Blender's Python."""
    import cycles_shots

    scene = cycles_shots.load("study")
    cycles_shots.pan(scene)
    cycles_shots.enable_light_passes()
    output, (left, top, right, bottom) = scene.render, CROP
    output.resolution_x, output.resolution_y = SIZE
    output.border_min_x, output.border_max_x, output.border_min_y, output.border_max_y = (
        left,
        right,
        1 - bottom,
        1 - top,
    )
    output.use_border = output.use_crop_to_border = scene.view_layers[0].use_pass_vector = True
    for frame in FRAMES:
        scene.frame_set(frame)
        cycles_shots.render(scene, frame_path(folder, frame), SPP, frame)
    scene.frame_set(SHOWN)
    cycles_shots.render(scene, folder / "reference.exr", REFERENCE_SPP, 0)
    scene.cycles.use_denoising = True
    cycles_shots.render(scene, folder / "blender.exr", SPP, SHOWN)


def compose(folder):
    sys.path.append(str(Path(__file__).parents[1]))  # for the modules that all benchmarks share
    from PIL import Image, ImageDraw, ImageFont

    import denoise
    import inputs
    from denoise import metrics

    source = frame_path(folder, SHOWN)
    files = {f"Cycles, {SPP} samples": source, "Blender's Denoise": folder / "blender.exr"}
    for caption, temporal in ("denoise", False), ("denoise --temporal", True):
        files[caption] = folder / f"{caption}.exr"
        denoise.denoise_file(source, files[caption], overwrite=True, temporal=temporal, device="cpu")
    files[f"{REFERENCE_SPP} samples"] = folder / "reference.exr"
    shown = [metrics.display(inputs.cycles_images(path)[0]) for path in files.values()]
    height, width = (ZOOM * side for side in shown[0].shape[:2])
    sheet, font = (
        Image.new("RGB", (len(shown) * (width + GAP) - GAP, height + CAPTION_HEIGHT)),
        ImageFont.load_default(22),
    )
    for number, (caption, picture) in enumerate(zip(files, shown, strict=True)):
        score = "" if picture is shown[-1] else f"{metrics.psnr(picture, shown[-1]):.1f} dB"
        pixels = (picture * 255).round().astype("uint8").repeat(ZOOM, 0).repeat(ZOOM, 1)
        sheet.paste(Image.fromarray(pixels), (number * (width + GAP), CAPTION_HEIGHT))
        ImageDraw.Draw(sheet).text((number * (width + GAP) + 6, 2), f"{caption}\n{score}", font=font)
    sheet.save(PICTURE, optimize=True)


if __name__ == "__main__":
    folder, *bpy_python = sys.argv[1:]
    if bpy_python:
        subprocess.run([*bpy_python, __file__, folder], check=True, stdout=subprocess.DEVNULL)
    (compose if bpy_python else render)(Path(folder).resolve())
