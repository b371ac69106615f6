"""The settings that shape a training run."""

from dataclasses import dataclass

from ..errors import OptionError
from ..models.oidn_unet import MAX_CHANNELS, SHALLOW_LAYERS
from ..options import Mode

DRAFT_WIDTHS = 16, 16, 32, 32, 32, 32, 16, 32, 32, 32, 32, 32, 16, 16, 16
"""The CPU works on channels in sixteens, and the layers at full resolution take most of the time."""
FRESH_RATE, TUNING_RATE = 2e-3, 2e-4


@dataclass(frozen=True)
class Recipe:
    start: str | None = None
    """A .tza file, the name of an official one, or "draft". `None` starts from random weights."""
    mode: Mode = "auto"
    start_mode: Mode = "auto"
    widths: tuple[int, ...] | None = None
    steps: int = 2000
    learning_rate: float | None = None
    clean_references: bool = False
    drop_guides: float = 0
    even_color: float = 0
    bfloat16: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if self.widths is not None and self.start is not None:
            raise OptionError("a model to start from has its widths already; drop widths or start")
        hidden = len(SHALLOW_LAYERS) - 1
        if self.widths is not None and (
            len(self.widths) != hidden or not all(3 <= width <= MAX_CHANNELS for width in self.widths)
        ):
            raise OptionError(
                f"widths needs {hidden} numbers from 3 to {MAX_CHANNELS}, one for each layer but the last"
            )
        if self.steps < 1 or not 0 <= self.seed < 1 << 63:
            raise OptionError("steps must be at least 1, and seed from 0 to below 2**63")
        if not (0 < self.rate < 1 and 0 <= self.drop_guides <= 1):
            raise OptionError("learning_rate and drop_guides must lie between 0 and 1")
        if not 0 <= self.even_color <= 100:
            raise OptionError("even_color must lie between 0 and 100")

    @property
    def rate(self) -> float:
        if self.learning_rate is not None:
            return self.learning_rate
        return FRESH_RATE if self.start is None else TUNING_RATE
