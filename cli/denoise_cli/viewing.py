"""The options of colour management, which denoising and `compare` share."""

from typing import Annotated

from typer import Option

View = Annotated[str | None, Option(metavar="NAME", help="An OpenColorIO view, such as AgX. Default: plain sRGB.")]
Display = Annotated[str | None, Option(metavar="NAME", help="The view's display. Default: the configuration's.")]
Ocio = Annotated[
    str | None, Option(metavar="FILE", help="An OpenColorIO configuration. Default: $OCIO, else the built-in one.")
]
Exposure = Annotated[float, Option(metavar="STOPS", help="Brightens or darkens the picture before the view.")]
