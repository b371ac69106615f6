"""The options of colour management, which denoising and `compare` share."""

from functools import partial
from typing import Annotated

from typer import Option

_option = partial(Option, rich_help_panel="Colour on a display", show_default=False)
View = Annotated[str | None, _option(metavar="NAME", help="An OpenColorIO view, such as AgX. Default: plain sRGB.")]
Display = Annotated[str | None, _option(metavar="NAME", help="The view's display. Default: the configuration's.")]
Ocio = Annotated[
    str | None, _option(metavar="FILE", help="An OpenColorIO configuration. Default: $OCIO, else the built-in one.")
]
Exposure = Annotated[float, _option(metavar="STOPS", help="Brightens or darkens the picture before the view.")]
