"""What can go wrong with weight files. Each message names the file, the cause and the remedy."""


class BadWeights(Exception):
    """A file cannot be read, or is not what its name or format promises."""


class Unobtainable(Exception):
    """An official file is not on this machine, and fetching it failed or is forbidden."""
