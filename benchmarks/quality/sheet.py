"""A labelled contact sheet: for each scene, the noisy render, OIDN's result, ours and the reference."""

import numpy as np
from cases import HEIGHT, WIDTH, scene_named
from PIL import Image, ImageDraw, ImageFont

SHOWN_SAMPLES = 4
SHOWN_FILTERS = "gaussian", "blackman-harris"  # each renderer's default
ZOOM, CAPTION_HEIGHT = 2, 22


def is_shown(case):
    as_rendered = case.scene == scene_named(case.scene.name)
    return as_rendered and case.spp == SHOWN_SAMPLES and case.filter in SHOWN_FILTERS


def write(path, results):
    shown = [result for result in results if is_shown(result.case)]
    width, height = WIDTH * ZOOM, HEIGHT * ZOOM + CAPTION_HEIGHT
    sheet = Image.new("RGB", (width * len(results[0].pictures), height * len(shown)))
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    for line, result in enumerate(shown):
        for column, (name, picture) in enumerate(result.pictures.items()):
            pixels = np.round(picture * 255).astype(np.uint8).repeat(ZOOM, 0).repeat(ZOOM, 1)
            sheet.paste(Image.fromarray(pixels), (column * width, line * height + CAPTION_HEIGHT))
            pen.text((column * width + 4, line * height + 4), caption(result, name), font=font)
    sheet.save(path)


def caption(result, name):
    if name == "reference":
        return name
    case = result.case
    title = f"{case.scene.name}, {case.filter}, {case.spp} spp, noisy" if name == "noisy" else name
    return f"{title}: {result.psnr[name]:.1f} dB"
