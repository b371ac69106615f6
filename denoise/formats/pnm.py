"""Portable pixel and grey maps: a tag, the size, the value of white, and then samples as text or as bytes.

Small renderers print these by hand, in ways that Pillow and OpenImageIO refuse: with samples above white or with
fractions, in the UTF-16 of PowerShell's redirection, or through Windows' translation of line ends.
"""

import codecs
import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from denoise_kernels.expressions import SAMPLE, evaluate

from ..arrays.checks import Array
from ..errors import FileError
from . import marks
from .pfm import MAX_TRAILING_BYTES
from .picture import Layer, Picture, Pieces, check_data_size, check_size, damaged, only_layer
from .source import SourceFile

COMMENT = re.compile(rb"#[^\r\n]*+")
GAP = rb"(?:\s|#[^\r\n]*+)++"
HEADER = re.compile(
    rb"P([2356])%s(\d{1,12})%s(\d{1,12})%s(\d{1,12})(?:\.0*)?(?:#[^\r\n]*+)?()(?:[ \t]*\r?\n|\s)" % (GAP, GAP, GAP)
)
NEXT_IMAGE = re.compile(rb"\s*P[1-6]\s")
TEXT_BLOCK = re.compile(rb".{1,262144}\S*", re.DOTALL)
"""Text is parsed in such pieces, since a list of all its words would take fifty bytes for each."""
LINE_SAMPLES = 9
"""Lines must stay within 70 characters."""


class PnmPicture(Picture):
    srgb = True

    def __init__(self, path: Path, format: str) -> None:
        self.path, self.format = path, format
        with SourceFile(path).opened() as file:
            data = file.read().removeprefix(codecs.BOM_UTF8)
        if widened := data.startswith(codecs.BOM_UTF16_LE):
            data = data.decode("utf-16", "replace").encode()
        if not (header := HEADER.match(data)):
            raise damaged(path, "its header is not a tag, a width, a height and a maximum value")
        self._is_text, (width, height, self._white) = header[1] in b"23", map(int, header.group(2, 3, 4))
        if widened and not self._is_text:
            raise FileError(f"{path} has binary pixels that a shell saved as UTF-16 text. Write the file directly")
        if not 0 < self._white < 1 << 16:
            raise damaged(path, f"its maximum value is {self._white}, and not between 1 and 65535")
        self._shape = height, width, 3 if format == "ppm" else 1
        check_size(path, height, width, 4 * self._shape[2])
        check_data_size(path, height, width, len(data), 1)
        comments = b"".join(comment + b"\n" for comment in COMMENT.findall(header[0])).decode("latin-1")
        self._comments, self.mark = marks.without(comments).encode("latin-1"), marks.found_in(comments)
        self.layers = [only_layer(height, width, "RGB" if format == "ppm" else "Y")]
        self._data, self._header = data, header

    def read(self, layer: Layer) -> Array:
        samples = (self._text_samples() if self._is_text else self._binary_samples()).reshape(self._shape)
        if np.count_nonzero(samples > self._white) > samples.size / 2:
            raise FileError(f"most of {self.path} is above its maximum value of {self._white}. Correct its header")
        return _rescaled(samples, self._white, 255 if self._white <= 255 else 65535)

    def rewritten(self, results: Mapping[Layer, Array], mark: str = "") -> Pieces:
        comments = self._comments + marks.comment(mark or self.mark)
        return encode(results[self.layers[0]], max(self._white, 255), self._is_text, comments)

    def _text_samples(self) -> Array:
        text, blocks = COMMENT.sub(b"", self._data[self._header.end() :]), [np.empty(0, np.float32)]
        self._check_single(b"P" in text)
        try:
            with np.errstate(over="ignore"):
                blocks += (np.array(block[0].split(), np.float32) for block in TEXT_BLOCK.finditer(text))
        except ValueError as error:
            raise damaged(self.path, f"it holds {str(error).partition(': b')[2][:40]} among its samples") from None
        samples = np.concatenate(blocks)
        self._check_length(len(samples) - math.prod(self._shape), "samples")
        return samples

    def _binary_samples(self) -> Array:
        dtype = np.dtype(np.uint8 if self._white <= 255 else ">u2")
        size_bytes, data, header = math.prod(self._shape) * dtype.itemsize, self._data, self._header
        if header[0].endswith(b"\r\n"):  # A file that was opened as text has a return before each line feed.
            restored = data[header.end() :].replace(b"\r\n", b"\n")
            if len(restored.removesuffix(b"\n")) <= size_bytes <= len(restored):
                data = header[0] + restored
        # White space after the first is the beginning of the pixels unless the file has room for it.
        start = max(header.end(5) + 1, min(header.end(), len(data) - size_bytes))
        self._check_single(bool(NEXT_IMAGE.match(data, start + size_bytes)))
        surplus = len(data) - start - size_bytes
        self._check_length(0 if 0 < surplus <= MAX_TRAILING_BYTES else surplus, "bytes")
        return np.frombuffer(data, dtype, math.prod(self._shape), start)

    def _check_single(self, several: bool) -> None:
        if several:
            raise FileError(f"{self.path} holds several images, which cannot be denoised. Save each as a file")

    def _check_length(self, surplus: int, unit: str) -> None:
        pixels = f"{self._shape[1]}x{self._shape[0]} pixels"
        if surplus < 0:
            raise damaged(self.path, f"it ends before its {pixels} do")
        if surplus:
            raise damaged(self.path, f"it has {surplus} {unit} more than {pixels} take")


def encode(image: Array, white: int | None = None, as_text: bool = False, comments: bytes = b"") -> Iterator[bytes]:
    """The image is (height, width, 1 | 3), of uint8 or uint16."""
    (height, width, channels), largest = image.shape, int(np.iinfo(image.dtype).max)
    samples = _rescaled(image, largest, white or largest)
    tag = (2 if channels == 1 else 3) + (0 if as_text else 3)
    yield b"P%d\n%s%d %d\n%d\n" % (tag, comments, width, height, white or largest)
    if not as_text:
        yield samples.astype(samples.dtype.newbyteorder(">"), copy=False).tobytes()
        return
    count = width * channels
    row_format = b"".join(b"%d " if at % LINE_SAMPLES and at < count else b"%d\n" for at in range(1, count + 1))
    yield from (row_format % tuple(row.ravel().tolist()) for row in samples)


def _rescaled(samples: Array, white: int, new_white: int) -> Array:
    """Samples outside the range are clipped, such as the huge negative number that C makes of a NaN."""
    dtype = np.uint8 if new_white <= 255 else np.uint16
    if samples.dtype.kind != "u" or white != new_white:
        samples = evaluate(SAMPLE.nan_to_zero().at_least(0).at_most(white) * (new_white / white) + 0.5, samples)
    return samples.astype(dtype, copy=False)
