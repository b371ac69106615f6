"""The errors that the library raises."""


class DenoiseError(Exception):
    """The base of all our errors. A message names what was wrong and the remedy."""


class OptionError(DenoiseError, ValueError):
    """An option's value is unknown, out of range, or contradicts another."""


class ImageError(DenoiseError, ValueError):
    """An array has the wrong type, shape or size."""


class FileError(DenoiseError):
    """An image file cannot be read, understood or written."""


class WeightsError(DenoiseError):
    """Weights are missing, damaged, or not those of a network that we can run."""


class WeightsUnavailable(WeightsError):
    """An official weight file is not on this machine and could not be downloaded."""


class DeviceError(DenoiseError):
    """The device cannot do the work."""


class Cancelled(DenoiseError):
    """The progress callback returned `False`."""
