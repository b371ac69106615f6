"""Fits a network to examples, step by step, with held-out scores and a state that can be saved."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.graph import Network

from .. import metrics
from ..arrays.checks import Array
from ..errors import DenoiseError
from ..models.modes import MODES
from . import crops
from .examples import Example
from .network import Trainable
from .recipe import Recipe

BATCH_PIXELS = 8 * 64 * 64
EARLY_SIDE, LATE_SIDE = 64, 128
LATE_SHARE = 0.3
"""Small crops give more variety a step, but are mostly border. So the later steps take large ones."""
PRECISE_SHARE = 0.1
"""The last steps are always in float32."""
FIRST_LEAK, LEAKY_SHARE = 0.2, 0.7
"""A new model's ReLUs leak, less and less. Otherwise most of the deep channels die before they are of use."""
BIAS_RATE = 0.3
WARM_UP_STEPS = 100
WEIGHT_DECAY = 0.02
SCORED_SIDE = 512


class Trainer:
    def __init__(
        self,
        network: Network,
        recipe: Recipe,
        mode: str,
        examples: Sequence[Example],
        held_out: Sequence[Example],
        device: torch.device,
    ) -> None:
        self.step, self._recipe, self._mode, self._examples, self._device = 0, recipe, mode, examples, device
        self.model = model = Trainable(network, mode)
        if recipe.start is None:
            model.randomize(recipe.seed)
        elif recipe.start_mode != "auto":  # centred and stretched, the modes' curves are much alike
            model.load_state_dict(dict(Trainable(network, recipe.start_mode).named_parameters()), strict=False)
        model.to(device)
        graph = network.graph
        self._channels = graph.shapes[graph.nodes[0].name].channels
        self._held_out = [crops.middle(it, self._channels, SCORED_SIDE, graph.alignment, mode) for it in held_out]
        decay = WEIGHT_DECAY if recipe.start is None else 0
        self._optimizers = [
            torch.optim.Muon(model.weights.values(), weight_decay=decay, adjust_lr_fn="match_rms_adamw"),
            torch.optim.Adam(model.biases.values(), fused=True),
        ]

    def batch(self) -> Sequence[torch.Tensor]:
        """This step's `Crops`. They depend only on the seed and the step, so a resumed run is the same."""
        recipe = self._recipe
        side = LATE_SIDE if self.step >= (1 - LATE_SHARE) * recipe.steps else EARLY_SIDE
        rng, shape = np.random.default_rng([recipe.seed, self.step]), (BATCH_PIXELS // side**2, self._channels, side)
        batch = crops.random_crops(self._examples, rng, shape, self._mode, recipe.drop_guides)
        return [torch.from_numpy(it).to(self._device) for it in batch]

    def advance(self, batch: Sequence[torch.Tensor] | None = None) -> float:
        """One step, and its loss."""
        recipe, last = self._recipe, self.step >= (1 - PRECISE_SHARE) * self._recipe.steps
        inputs, targets, visibility = batch or self.batch()
        outputs = self.model(inputs, torch.bfloat16 if recipe.bfloat16 and not last else torch.float32, self._leak)
        loss = _loss(outputs - targets, visibility, recipe.even_color)
        if not math.isfinite(value := loss.item()):
            raise DenoiseError(f"training diverged at step {self.step}; start again with a lower learning rate")
        self.model.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1, foreach=True)
        warmth = min(1, (self.step + 1) / min(WARM_UP_STEPS, recipe.steps / 10))
        for optimizer, share in zip(self._optimizers, (1, BIAS_RATE), strict=True):
            optimizer.param_groups[0]["lr"] = share * recipe.rate * warmth * (1 - self.step / recipe.steps)
            optimizer.step()
        self.step += 1
        return value

    @property
    def _leak(self) -> float:
        fresh = self._recipe.start is None
        return FIRST_LEAK * max(0, 1 - self.step / (LEAKY_SHARE * self._recipe.steps)) if fresh else 0

    @property
    def exportable(self) -> bool:
        """Whether a file would compute what the model does."""
        return not self._leak

    def score(self) -> float | None:
        """The mean PSNR of the held-out examples as displayed, if there are any."""
        encoding = MODES["ldr" if self._mode == "srgb" else self._mode].encoding

        def shown(samples: Array) -> Array:
            return metrics.display(evaluate(encoding.linearize(SAMPLE), samples))

        with torch.no_grad():
            results = [
                self.model(torch.from_numpy(it.inputs).to(self._device), leak=self._leak).cpu().numpy()
                for it in self._held_out
            ]
        pairs = zip(results, self._held_out, strict=True)
        return fmean(min(metrics.psnr(shown(a), shown(b.targets)), 99) for a, b in pairs) if results else None

    def state(self) -> dict[str, Any]:
        optimizers = [optimizer.state_dict() for optimizer in self._optimizers]
        return {"step": self.step, "model": self.model.state_dict(), "optimizers": optimizers}

    def restore(self, state: dict[str, Any]) -> None:
        self.step = state["step"]
        self.model.load_state_dict(state["model"])
        for optimizer, saved in zip(self._optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)


def _loss(errors: torch.Tensor, visibility: torch.Tensor, even_color: float) -> torch.Tensor:
    """Each crop's visible error, which follows PSNR; every error, so that lamps and shadows count; tints; mottle."""
    seen = errors * visibility
    each_crop = (seen.square().mean((1, 2, 3)) + 1e-6).sqrt().mean()
    patches = functional.avg_pool2d(seen, 4)
    mottle = (patches - patches.mean(1, keepdim=True)).abs().mean()
    return each_crop + errors.abs().mean() + 0.5 * functional.avg_pool2d(patches, 4).abs().mean() + even_color * mottle
