"""The options of colour management, which denoising and `compare` share."""

from .apps import Option, under

VIEWING = under(
    "Colour on a display",
    Option("--view", "NAME", "An OpenColorIO view, such as AgX. Default: plain sRGB."),
    Option("--display", "NAME", "The view's display. Default: the configuration's."),
    Option("--ocio", "FILE", "An OpenColorIO configuration. Default: $OCIO, else the built-in one."),
    Option("--exposure", "STOPS", "Brightens or darkens the picture before the view.", float, default=0),
)
