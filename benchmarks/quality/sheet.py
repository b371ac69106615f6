"""A labelled contact sheet."""

import numpy as np
from cases import HEIGHT, WIDTH
from PIL import Image, ImageDraw, ImageFont

ZOOM, CAPTION_HEIGHT = 2, 22


def write(path, rows):
    """Each row holds display images by their captions."""
    rows, width, height = list(rows), WIDTH * ZOOM, HEIGHT * ZOOM + CAPTION_HEIGHT
    sheet = Image.new("RGB", (width * max(map(len, rows), default=1), height * max(len(rows), 1)))
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    for line, pictures in enumerate(rows):
        for column, (caption, picture) in enumerate(pictures.items()):
            pixels = np.round(picture * 255).astype(np.uint8).repeat(ZOOM, 0).repeat(ZOOM, 1)
            sheet.paste(Image.fromarray(pixels), (column * width, line * height + CAPTION_HEIGHT))
            pen.text((column * width + 4, line * height + 4), caption, font=font)
    sheet.save(path)
