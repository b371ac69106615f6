"""Lines up a layer of one file with the colour in another."""

from denoise_kernels.regions import Region

from ..errors import FileError
from ..formats.picture import Layer, Picture


class OtherSize(FileError):
    """A guide or a pass does not have the size of its picture."""


def placed(picture: Picture, layer: Layer, own: Picture, color: Layer) -> Region:
    """The pixels that the layer covers, in the coordinates of `own`, which holds the colour.

    EXR files of one display window line up by pixel coordinates. Otherwise pixels or frames must agree.
    """
    if picture is own or (picture.display is not None and picture.display == own.display):
        return layer.window
    if _size(layer.window) == _size(color.window):
        return color.window
    frame, wanted = picture.display or layer.window, own.display or color.window
    if _size(frame) != _size(wanted):
        raise OtherSize(f"{picture.path} is {_size(frame)}, but {own.path} is {_size(wanted)}; render them alike")
    spans = zip(layer.window, frame, wanted, strict=True)
    return Region(*(span.moved(to.start - at.start) for span, at, to in spans))


def _size(region: Region) -> str:
    return f"{region.columns.size}x{region.rows.size}"
