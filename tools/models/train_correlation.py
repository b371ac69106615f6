"""Trains the network of `denoise/models/correlation.py` on FOLDER/views: `train_correlation.py FOLDER`."""

import sys
from pathlib import Path

import batches
import numpy as np
import scipy.fft
import torch
from torch.nn import functional

from denoise.models.correlation import BANDS, PATCH, SHAPES, log_odds
from denoise_weights import builtin, tza

SIDE, PAIRS, BATCHES = 96, 4, 4000
"""The pictures are made once, in this many batches, and each is kept as its patches."""
STEPS, RATE, PATCHES_PER_STEP = 4000, 8e-3, 6144
PATCH_COUNTS = 8, 24, 64
CORRELATIONS = 0.04, 0.12
"""Between these correlations of adjacent pixels' noise, the label rises from independent to correlated."""
FAINT_NOISE = 0.015, 0.04
"""Noise that is fainter than this, relative to the picture, is smaller than the tuned networks' own error."""
FAINT_SHARE = 0.6
CONVERGED_SHARE, NOISELESS_SHARE = 0.05, 0.1
"""Detail must not be taken for noise, so some pictures are references, and some are converged albedos."""


def first_weights(device):
    """The filters start as the cosine transform, and the bands as rings of its frequencies."""
    torch.manual_seed(0)
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 * (len(shape) > 1) for name, shape in SHAPES.items()}
    cosines = scipy.fft.dct(np.eye(PATCH), norm="ortho")
    down, across = np.indices((PATCH, PATCH)).reshape(2, -1, 1)
    centres = np.array([(i, j) for i in (0, 1.5, 3, 5, 7) for j in (0, 1.5, 3, 5, 7)][1 : BANDS + 1])
    weights["filters"] = torch.tensor(np.kron(cosines, cosines))
    weights["bands"] = torch.tensor(np.exp(-((down - centres[:, 0]) ** 2 + (across - centres[:, 1]) ** 2) / 3) / 2)
    weights["first"] = (weights["first"] - weights["first"].mean(0)) * 2
    weights["last"] /= 10
    return {name: it.to(device, torch.float32).requires_grad_() for name, it in weights.items()}


def blurred(pictures):
    return functional.interpolate(functional.avg_pool2d(pictures, 16), scale_factor=16, mode="bilinear")


def ramp(values, zero, one):
    return ((values - zero) / (one - zero)).clamp(0, 1)


def labelled(source, seed):
    noisy, clean = source.pairs(seed, FAINT_SHARE)
    light, truth = noisy[:, :3].sum(1), clean[:, :3].sum(1)
    noise = (light - truth) / (light + truth + 1e-3)
    noise -= blurred(noise[:, None])[:, 0]
    adjacent = (noise[:, 1:] * noise[:, :-1]).mean((1, 2)) + (noise[..., 1:] * noise[..., :-1]).mean((1, 2))
    variance, kind = noise.square().mean((1, 2)) + 1e-12, source.random()
    label = ramp(adjacent / (2 * variance), *CORRELATIONS) * ramp(variance.sqrt(), *FAINT_NOISE)
    is_noisy = kind >= NOISELESS_SHARE + CONVERGED_SHARE
    color = torch.where(is_noisy, noisy[:, :3], clean[:, :3])
    color = torch.where(kind < NOISELESS_SHARE, clean[:, 3:6].clamp(0) * blurred(clean[:, :3]), color)
    color = torch.where(source.random() < 0.3, source.displayed(color), color)
    patches = functional.unfold(color.sum(1, keepdim=True), PATCH, stride=PATCH).mT
    return patches, label * is_noisy.flatten() * source.correlated_share


def train(folder):
    views = batches.load(folder / "views")
    sources = [batches.Batches(views, PAIRS, SIDE, correlated_share) for correlated_share in (0, 1)]
    made = [labelled(sources[seed % 3 > 0], seed) for seed in range(BATCHES)]
    patches, labels = map(torch.cat, zip(*made, strict=True))
    weights, losses = first_weights(views.device), []
    rates = [{"params": it, "lr": RATE / (10 if name == "filters" else 1)} for name, it in weights.items()]
    optimizer = torch.optim.Adam(rates, betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, STEPS)
    for step in range(STEPS):
        count = PATCH_COUNTS[step % len(PATCH_COUNTS)]
        pictures = torch.randint(len(labels), (PATCHES_PER_STEP // count, 1))
        chosen = patches[pictures, torch.randint(patches.shape[1], (len(pictures), count))]
        odds = log_odds(chosen[:, None], weights, torch)
        loss = functional.binary_cross_entropy_with_logits(odds, labels[pictures[:, 0]])
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) >= STEPS / 10:
            print(f"correlation: step {step + 1}, loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
    tensors = {name: it.detach().cpu().numpy().ravel() for name, it in weights.items()}
    (folder / builtin.CORRELATION).write_bytes(tza.write(tensors))


if __name__ == "__main__":
    train(Path(sys.argv[1]))
