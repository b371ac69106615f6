"""OpenImageIO is not published for every system, so what needs it says so when it is absent."""

from importlib.util import find_spec

from ..errors import FileError


def require_openimageio(subject: object) -> None:
    if not find_spec("OpenImageIO"):
        raise FileError(
            f"{subject} needs OpenImageIO, which is not installed. Run `pip install OpenImageIO`. On Windows for ARM "
            "that takes an x64 Python; without it, use EXR, PFM, PPM or BMP files and no OpenColorIO view"
        )
